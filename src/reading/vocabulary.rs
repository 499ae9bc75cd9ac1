//! The reader's words: the built-in ones, and any that a course adds.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use smallvec::SmallVec;

use super::cue::Cue;
use super::words::{Word, cut};
use crate::base::decoding;
use crate::base::error::{Error, Result};
use crate::base::normal_text::normalise;
use crate::base::version::Version;

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct File {
    #[serde(rename = "format")]
    _format: Version,
    cues: BTreeMap<Cue, Vec<String>>,
    numbers: BTreeMap<String, usize>,
    ordinals: BTreeMap<String, usize>,
    choices: BTreeMap<String, SynonymsFile>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct SynonymsFile {
    anywhere: Vec<String>,
    alone: Vec<String>,
}

/// Words in lower case.
#[derive(Debug, Clone)]
pub struct Phrase(SmallVec<Pattern, 1>);

#[derive(Debug, Clone)]
struct Pattern {
    text: String,
    is_stem: bool,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let (text, mut patterns) = (normalise(text).to_lowercase(), SmallVec::<Pattern, 1>::new());
        for word in cut(&text) {
            match patterns.last_mut().filter(|_| word.text == "*" && word.is_joined) {
                Some(last) => last.is_stem = true,
                None => patterns.push(Pattern { text: word.text.into(), is_stem: false }),
            }
        }
        Self(patterns)
    }

    /// For a text in which a star is a star.
    pub fn literal(text: &str) -> Self {
        let text = normalise(text).to_lowercase();
        Self(cut(&text).map(|word| Pattern { text: word.text.into(), is_stem: false }).collect())
    }

    /// Its length in words, if some words start with it.
    pub fn opens(&self, words: &[Word]) -> Option<usize> {
        let fits = |(pattern, word): (&Pattern, &Word)| {
            if word.text.is_ascii() {
                let (word, text) = (word.text.as_bytes(), pattern.text.as_bytes());
                return if pattern.is_stem { word.get(..text.len()).unwrap_or(word) } else { word }
                    .eq_ignore_ascii_case(text);
            }
            let mut letters = word.lowered();
            pattern.text.chars().all(|c| letters.next() == Some(c)) && (pattern.is_stem || letters.next().is_none())
        };
        Some(self.0.len()).filter(|length| (1..=words.len()).contains(length) && self.0.iter().zip(words).all(fits))
    }
}

/// Other ways to say one option of a choice.
#[derive(Clone, Default)]
pub struct Synonyms {
    pub anywhere: Vec<Phrase>,
    /// Too common in other senses to count inside a sentence.
    pub alone: Vec<Phrase>,
}

/// A word's first letters, by which phrases are filed.
type Start = [char; 3];

fn start(mut letters: impl Iterator<Item = char>) -> Start {
    std::array::from_fn(|_| letters.next().unwrap_or_default())
}

fn look_up(table: &FxHashMap<String, usize>, word: &Word) -> Option<usize> {
    let is_lower = word.text.bytes().all(|byte| byte.is_ascii_lowercase());
    let lowered = if is_lower { Cow::Borrowed(word.text) } else { word.text.to_lowercase().into() };
    table.get(&*lowered).copied()
}

#[derive(Clone)]
pub struct Vocabulary {
    cues: FxHashMap<Start, Vec<(Phrase, Cue)>>,
    numbers: FxHashMap<String, usize>,
    ordinals: FxHashMap<String, usize>,
    choices: FxHashMap<String, Synonyms>,
}

impl Vocabulary {
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Vocabulary> = LazyLock::new(|| {
            let (cues, numbers, ordinals, choices) = Default::default();
            let mut vocabulary = Vocabulary { cues, numbers, ordinals, choices };
            vocabulary
                .extend(include_str!("../../templates/vocabulary/words.toml"))
                .expect("the built-in file is valid");
            vocabulary
        });
        &BUILTIN
    }

    /// Adds the phrases of a file. None is ever taken away, so a course's file cannot unteach the paper's own words.
    pub fn extend(&mut self, source: &str) -> Result<()> {
        let file: File = decoding::toml(source)?;
        for (cue, text) in file.cues.iter().flat_map(|(cue, phrases)| phrases.iter().map(move |text| (*cue, text))) {
            let phrase = Phrase::new(text);
            let is_filed = |first: &&Pattern| !first.is_stem || first.text.chars().count() >= 3;
            let first = phrase.0.first().filter(is_filed).ok_or_else(|| {
                let fault = Error::new(format!("`{text}` is too short for a phrase"), "put three letters before a `*`");
                fault.quoting(&format!("\"{text}\"")).located_in(source)
            })?;
            self.cues.entry(start(first.text.chars())).or_default().push((phrase, cue));
        }
        for (table, words) in [(&mut self.numbers, file.numbers), (&mut self.ordinals, file.ordinals)] {
            table.extend(words.into_iter().map(|(word, number)| (word.to_lowercase(), number)));
        }
        let is_builtin = self.choices.is_empty();
        for (option, added) in file.choices {
            if !is_builtin && !self.choices.contains_key(&option) {
                let known: std::collections::BTreeSet<&String> = self.choices.keys().collect();
                return Err(Error::unknown("choice", &option, known).quoting(&option).located_in(source));
            }
            let synonyms = self.choices.entry(option).or_default();
            synonyms.anywhere.extend(added.anywhere.iter().map(|text| Phrase::new(text)));
            synonyms.alone.extend(added.alone.iter().map(|text| Phrase::new(text)));
        }
        Ok(())
    }

    pub fn words<'a>(&self, text: &'a str) -> Vec<Word<'a>> {
        let mut words: Vec<Word> = cut(text).collect();
        self.annotate(&mut words);
        words
    }

    /// Gives each word the cues of the phrases that it is part of.
    pub fn annotate(&self, words: &mut [Word]) {
        for at in 0..words.len() {
            for (phrase, cue) in self.cues.get(&start(words[at].lowered())).into_iter().flatten() {
                let length = phrase.opens(&words[at..]).unwrap_or(0);
                words[at..at + length].iter_mut().for_each(|word| word.cues.add(*cue));
            }
        }
    }

    /// Whether a text is one word or phrase with a cue.
    pub fn means(&self, text: &str, cue: Cue) -> bool {
        const LONGEST_PHRASE: usize = 40;
        let words = if text.len() <= LONGEST_PHRASE { self.words(text) } else { Vec::new() };
        !words.is_empty() && words.iter().all(|word| word.is(cue))
    }

    /// The number in `three`.
    pub fn number(&self, word: &Word) -> Option<usize> {
        look_up(&self.numbers, word)
    }

    /// The number in `third`.
    pub fn ordinal(&self, word: &Word) -> Option<usize> {
        look_up(&self.ordinals, word)
    }

    pub fn synonyms(&self, option: &str) -> Option<&Synonyms> {
        self.choices.get(option)
    }
}
