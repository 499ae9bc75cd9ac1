//! One of a few options: written out, abbreviated, ticked, or said in a sentence.

use std::ops::Range;

use super::notation::is_notation;
use crate::reading::cue::Cue;
use crate::reading::vocabulary::{Phrase, Vocabulary};
use crate::reading::words::{Word, has};

pub struct Options<'a> {
    pub names: &'a [String],
    /// As the paper prints them, if that differs.
    pub printed: &'a [String],
    /// Whether another choice may follow this one, as in "false, yes".
    pub has_correction: bool,
    pub vocabulary: &'a Vocabulary,
}

#[derive(Debug, PartialEq)]
pub enum Finding {
    Nothing,
    Several,
    One(Chosen),
}

#[derive(Debug, PartialEq)]
pub struct Chosen {
    pub option: usize,
    /// The words that say so.
    pub span: Range<usize>,
    /// Whether the other words cannot mean that another option was meant.
    pub is_sure: bool,
    /// Whether they put a condition or a limit on it.
    pub is_qualified: bool,
}

struct Hit {
    option: usize,
    span: Range<usize>,
    /// Whether it counts only by itself.
    is_weak: bool,
}

fn parts_clauses(word: &Word) -> bool {
    let is_sign = !word.is_lettered() && !word.is_digits();
    is_sign || word.is_any(&[Cue::Because, Cue::So, Cue::And, Cue::Or, Cue::Operator])
}

fn is_filler(word: &Word) -> bool {
    word.is_any(&[Cue::Filler, Cue::Becomes, Cue::Example, Cue::Ending, Cue::Stays])
}

impl Hit {
    fn before<'w, 'a>(&self, words: &'w [Word<'a>]) -> &'w [Word<'a>] {
        words[..self.span.start].rsplit(parts_clauses).next().unwrap_or_default()
    }

    fn after<'w, 'a>(&self, words: &'w [Word<'a>]) -> &'w [Word<'a>] {
        words[self.span.end..].split(parts_clauses).next().unwrap_or_default()
    }

    /// Whether its clause says nothing else, bar a count.
    fn stands_alone(&self, words: &[Word]) -> bool {
        let is_sign = !words[self.span.start].is_lettered() && !words[self.span.start].is_digits();
        // A sign may be a dash or an arrow, unless it opens the answer and little follows.
        let rest = &words[self.span.end..];
        let opens = self.span.start == 0
            && rest.first().is_none_or(|next| ",;(\n".contains(next.text) || next.is(Cue::Because));
        (opens || !is_sign)
            && self.before(words).iter().all(is_filler)
            && self.after(words).first().is_none_or(Word::is_digits)
    }

    /// "No hypothesis rejects it" does not answer "no".
    fn is_determiner(&self, words: &[Word]) -> bool {
        let next = self.after(words).first();
        self.span.len() == 1
            && words[self.span.start].is(Cue::Not)
            && next.is_some_and(|next| next.is_lettered() && (!next.is(Cue::Filler) || next.text.len() > 4))
    }

    fn is_negated(&self, words: &[Word]) -> bool {
        self.before(words).iter().rfind(|word| !is_filler(word)).is_some_and(|word| word.is(Cue::Not))
    }
}

impl Options<'_> {
    /// The longest phrase for an option at each place.
    fn hits(&self, words: &[Word]) -> Vec<Hit> {
        let own = self.names.iter().enumerate().chain(self.printed.iter().enumerate());
        let own: Vec<(usize, Phrase)> = own.map(|(option, name)| (option, Phrase::new(name))).collect();
        let mut phrases: Vec<(usize, &Phrase, bool)> =
            own.iter().map(|(option, name)| (*option, name, false)).collect();
        for (option, name) in self.names.iter().enumerate() {
            let Some(synonyms) = self.vocabulary.synonyms(name) else { continue };
            phrases.extend(synonyms.anywhere.iter().map(|phrase| (option, phrase, false)));
            phrases.extend(synonyms.alone.iter().map(|phrase| (option, phrase, true)));
        }
        let (mut hits, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let found = phrases.iter().filter_map(|&(option, phrase, is_weak)| {
                Some(Hit { option, span: at..at + phrase.opens(&words[at..])?, is_weak })
            });
            let longest = found.max_by_key(|hit| (hit.span.end, !hit.is_weak));
            at = longest.as_ref().map_or(at + 1, |hit| hit.span.end);
            hits.extend(longest);
        }
        hits
    }

    pub fn find(&self, words: &[Word]) -> Finding {
        let mut hits = self.hits(words);
        let named: Vec<usize> = hits.iter().filter(|hit| !hit.is_weak).map(|hit| hit.option).collect();
        let is_idle = |hit: &Hit| hit.is_weak && words[hit.span.clone()].iter().all(is_filler);
        hits.retain(|hit| !hit.is_determiner(words) && !is_idle(hit));
        let mut is_denied = false;
        hits.retain_mut(|hit| match (hit.is_negated(words), self.names.len()) {
            (false, _) => !hit.is_weak || hit.stands_alone(words),
            (true, 2) => {
                hit.option = 1 - hit.option;
                hit.span.start = words[..hit.span.start].iter().rposition(|word| word.is(Cue::Not)).unwrap_or(0);
                !hit.is_weak || hit.stands_alone(words)
            }
            (true, _) => {
                is_denied = true;
                false
            }
        });
        let alone: Vec<&Hit> = hits.iter().filter(|hit| hit.stands_alone(words)).collect();
        let concluded = || hits.last().filter(|last| has(&words[..last.span.start], &[Cue::So]));
        let agreed = hits.first().filter(|first| hits.iter().all(|hit| hit.option == first.option));
        let Some(hit) = alone.first().copied().or(agreed).or_else(concluded) else {
            return if hits.is_empty() { Finding::Nothing } else { Finding::Several };
        };
        let mut next = words[hit.span.end..].iter().filter(|word| !",;(".contains(word.text));
        let next = next.next();
        let is_paired =
            |other: &Hit| other.span.start == hit.span.end + 1 && other.option != hit.option && !self.has_correction;
        let hedges = words[..hit.span.start].last().is_some_and(|word| word.is(Cue::Or))
            || next.is_some_and(|word| {
                word.is(Cue::Or) || word.text == "?" || (word.is(Cue::And) && hits.iter().any(is_paired))
            });
        let is_corrected = self.has_correction && !hedges;
        let differs = |other: &Hit| other.option != hit.option && !is_corrected;
        // "False, 1" goes on with a number, which is no way to say "true" there.
        let is_count = |other: &Hit| other.is_weak && words[other.span.start].is_digits();
        if hedges || alone.iter().any(|other| differs(other) && !is_count(other)) {
            return Finding::Several;
        }
        let others = || words[..hit.span.start].iter().chain(&words[hit.span.end..]);
        let is_plain = !is_denied && !others().any(|word| word.is_unknown() || word.is_any(&[Cue::Not, Cue::If]));
        let is_sure = (is_plain || !alone.is_empty()) && !hits.iter().any(|other| differs(other) && !other.is_weak);
        let mut clause = hit.before(words).iter().chain(hit.after(words));
        let names_another =
            named.iter().any(|option| *option != hit.option) && named.contains(&hit.option) && !is_corrected;
        let compares_by_name =
            hit.after(words).first().is_some_and(|word| word.is(Cue::Preposition)) && words.iter().any(is_notation);
        let is_qualified = clause.any(|word| word.is(Cue::If) || (word.is(Cue::Qualifier) && word.is_lettered()))
            || compares_by_name
            || next.is_some_and(|word| word.is(Cue::Operator) && word.is_lettered() && !is_corrected)
            || (names_another && (alone.is_empty() || has(words, &[Cue::Qualifier])));
        Finding::One(Chosen { option: hit.option, span: hit.span.clone(), is_sure, is_qualified })
    }

    /// The option beside the one tick in `[x] true [ ] false`; `None` if there are no boxes.
    pub fn ticked(&self, text: &str) -> Option<Finding> {
        let mut ticks = boxes(text)?.into_iter().filter(|(is_ticked, _)| *is_ticked);
        let ((_, beside), None) = (ticks.next()?, ticks.next()) else { return Some(Finding::Several) };
        Some(self.find(&self.vocabulary.words(beside)))
    }
}

/// Whether each box in a text is ticked, and the words beside it; `None` if there are no boxes.
pub fn boxes(text: &str) -> Option<Vec<(bool, &str)>> {
    const TICKS: [&str; 9] = ["[x]", "[X]", "(x)", "(X)", "[✓]", "☒", "☑", "[*]", "✅"];
    const EMPTY: [&str; 4] = ["[ ]", "( )", "[]", "☐"];
    let mut boxes: Vec<(usize, &str)> = TICKS.iter().chain(&EMPTY).flat_map(|sign| text.match_indices(sign)).collect();
    boxes.sort_unstable();
    let end_of = |index: usize| boxes[index].0 + boxes[index].1.len();
    // Boxes stand before their words, unless the line opens with a word.
    let stand_before = text[..boxes.first()?.0].trim().is_empty();
    let beside = |index: usize| match stand_before {
        true => &text[end_of(index)..boxes.get(index + 1).map_or(text.len(), |next| next.0)],
        false => &text[index.checked_sub(1).map_or(0, end_of)..boxes[index].0],
    };
    Some((0..boxes.len()).map(|index| (TICKS.contains(&boxes[index].1), beside(index))).collect())
}
