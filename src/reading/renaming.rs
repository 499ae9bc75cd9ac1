//! Turns a course's own words in an answer back into those that the rest of the reader knows.

use std::borrow::Cow;

use super::cue::Cue;
use super::sections::Row;
use super::vocabulary::{Phrase, Vocabulary};
use super::words::{Word, cut};
use crate::base::error::{Error, Result};
use crate::document::CourseWords;

pub struct Renaming(Vec<Name>);

struct Name {
    own: String,
    phrase: Phrase,
    usual: &'static str,
}

impl Renaming {
    /// The verdicts are not among them: a choice has its own printed options.
    pub fn new(words: &CourseWords, vocabulary: &Vocabulary) -> Self {
        // `∅` is the bottom in one place and an empty border in another, which the reader tells apart by itself.
        let bottom = words.bottom.clone().filter(|name| !vocabulary.means(name, Cue::Bottom));
        let names = [
            (words.algorithm.clone(), "candidate elimination"),
            (words.border.clone(), "border"),
            (words.plural(), "borders"),
            (words.general.clone(), "G"),
            (words.specific.clone(), "S"),
            (words.top.clone().filter(|name| name != "?"), "⊤"),
            (bottom, "⊥"),
        ];
        let name = |(own, usual): (Option<String>, _)| own.map(|own| Name { phrase: Phrase::new(&own), own, usual });
        Self(names.into_iter().filter_map(name).collect())
    }

    /// Refuses a name for a border or a hypothesis that an answer also needs in its usual sense.
    pub fn check(words: &CourseWords) -> Result<()> {
        const TAKEN: [Cue; 6] = [Cue::Nothing, Cue::Empty, Cue::Unchanged, Cue::Reasons, Cue::Ending, Cue::Question];
        let vocabulary = Vocabulary::builtin();
        let Self(names) = Self::new(words, vocabulary);
        match names.iter().find(|name| TAKEN.iter().any(|&cue| vocabulary.means(&name.own, cue))) {
            Some(Name { own, .. }) => {
                let cause = format!("students write `{own}` in another sense, so their answers would be misread");
                Err(Error::new(cause, "choose another word").at("words").quoting(&format!("\"{own}\"")))
            }
            None => Ok(()),
        }
    }

    /// The first of the course's names that a text has.
    pub fn found_in(&self, text: &str) -> Option<&str> {
        let words = Vec::from_iter(cut(text));
        (0..words.len()).find_map(|at| self.opening(&words[at..])).map(|(name, _)| &*name.own)
    }

    pub(super) fn undo<'r, 'a>(&self, rows: &'r [Row<'a>]) -> Cow<'r, [Row<'a>]> {
        let usual = |row: &Row| Row {
            line: row.line,
            text: self.in_usual_words(&row.text).into(),
            follows_prompt: row.follows_prompt,
        };
        if self.0.is_empty() { rows.into() } else { rows.iter().map(usual).collect() }
    }

    fn in_usual_words(&self, text: &str) -> String {
        let (words, mut usual, mut at, mut done) = (Vec::from_iter(cut(text)), String::new(), 0, 0);
        while at < words.len() {
            let found = self.opening(&words[at..]);
            if let Some((name, length)) = found {
                usual.extend([&text[done..words[at].offset], name.usual]);
                done = words[at + length - 1].end();
            }
            at += found.map_or(1, |(_, length)| length);
        }
        usual + &text[done..]
    }

    /// The longest name that some words start with, and its length. A single letter counts only in its own case.
    fn opening(&self, words: &[Word]) -> Option<(&Name, usize)> {
        let names = self.0.iter().filter(|name| name.own.chars().count() > 1 || name.own == words[0].text);
        names.filter_map(|name| Some((name, name.phrase.opens(words)?))).max_by_key(|(_, length)| *length)
    }
}
