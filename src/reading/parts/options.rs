//! Some of a lecturer's own options, by their letters or their words.

use std::collections::BTreeSet;

use super::choice::boxes;
use super::value::Reading;
use crate::answers::{Answer, Form};
use crate::base::error::{Error, excerpt};
use crate::reading::cue::Cue;
use crate::reading::vocabulary::{Phrase, Vocabulary};
use crate::reading::words::Word;

pub struct OwnOptions<'a> {
    pub texts: &'a [String],
    pub several: bool,
    pub vocabulary: &'a Vocabulary,
}

/// What the words of an answer come to.
#[derive(Default)]
struct Scan {
    chosen: BTreeSet<usize>,
    has_other_words: bool,
    is_qualified: bool,
}

impl OwnOptions<'_> {
    pub fn read(&self, text: &str) -> Reading {
        let ticked = boxes(text)
            .filter(|boxes| boxes.iter().any(|own| own.0))
            .map(|boxes| Vec::from_iter(boxes.iter().filter(|own| own.0).map(|own| own.1)).join("\n"));
        let Scan { chosen, has_other_words, is_qualified } =
            self.scan(&self.vocabulary.words(ticked.as_deref().unwrap_or(text)));
        if chosen.is_empty() || (chosen.len() > 1 && !self.several) {
            let (amount, last) =
                (if self.several { "letters" } else { "one letter" }, Form::letter(self.texts.len() - 1));
            let cause = format!("`{}` is not one clear choice", excerpt(text));
            return Error::new(cause, format!("write {amount} from A to {last}")).into();
        }
        Reading { is_unsure: has_other_words, is_qualified, ..Answer::Options { chosen, of: self.texts.len() }.into() }
    }

    fn scan(&self, words: &[Word]) -> Scan {
        let phrases = Vec::from_iter(self.texts.iter().map(|text| Phrase::literal(text.trim_end_matches('.'))));
        let (mut scan, mut at) = (Scan::default(), 0);
        while let [word, after @ ..] = &words[at..] {
            let spelled =
                (0..phrases.len()).filter_map(|option| Some((phrases[option].opens(&words[at..])?, option))).max();
            let lettered =
                self.letters(word, after.first().filter(|_| phrases.iter().all(|own| own.opens(after).is_none())));
            match spelled {
                _ if at > 0 && words[at - 1].is(Cue::Not) && scan.is_qualified => {}
                Some((_, option)) => _ = scan.chosen.insert(option),
                None if !lettered.is_empty() => scan.chosen.extend(lettered),
                // What is given as a reason may name any option.
                None if word.is(Cue::Because) && !scan.chosen.is_empty() => {
                    scan.has_other_words = true;
                    break;
                }
                None => {
                    const HEDGES: [Cue; 6] =
                        [Cue::Not, Cue::Or, Cue::If, Cue::Qualifier, Cue::Operator, Cue::Correction];
                    let is_range = word.text == "-" || word.text.eq_ignore_ascii_case("to");
                    let is_idle = word.is_any(&[Cue::Filler, Cue::Becomes, Cue::And, Cue::So]);
                    scan.is_qualified |= word.is_any(&HEDGES) && !is_idle && word.text != ">";
                    scan.has_other_words |=
                        (word.is_lettered() || word.is_digits()) && !is_idle || (is_range && self.several);
                }
            }
            at += spelled.map_or(1, |(length, _)| length);
        }
        scan
    }

    /// The options that a word names by letter. Before another word, "a" and "I" are words themselves.
    fn letters(&self, word: &Word, next: Option<&Word>) -> Vec<usize> {
        let goes_on = next.is_some_and(|next| {
            next.is_lettered() && next.text.len() > 1 && !next.is_any(&[Cue::And, Cue::Or, Cue::Because, Cue::Becomes])
        });
        let option = |letter: char| (0..self.texts.len()).find(|&own| Form::letter(own) == letter.to_ascii_uppercase());
        let letters = word.text.chars().map(option).collect::<Option<Vec<usize>>>().unwrap_or_default();
        let is_run = self.several && letters.is_sorted_by(|a, b| a < b) && word.cues.is_empty();
        let is_word = goes_on && ["a", "A", "i", "I"].contains(&word.text);
        if (letters.len() == 1 && !is_word) || (letters.len() > 1 && is_run) { letters } else { Vec::new() }
    }
}
