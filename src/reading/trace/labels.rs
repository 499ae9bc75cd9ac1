//! The words that name a border, or the field for reasons or the ending.

use smallvec::SmallVec;

use super::TraceReader;
use super::piece::{Pointer, When};
use crate::language::Side;
use crate::reading::cue::Cue;
use crate::reading::words::Word;

/// `G2`, `S-set`, `General boundary G[2]`, `specific_h`, `h_3`.
#[derive(Debug, Clone)]
pub struct Label {
    pub side: Side,
    /// Several for `G_0,1,2`.
    pub when: SmallVec<When, 1>,
    pub naming: Naming,
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Naming {
    /// "General", which prose is full of.
    Adjective,
    /// `g`, which may be one member of G.
    SmallLetter,
    Name,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    /// With its step, if it says.
    Reasons(Option<usize>),
    Ending,
}

pub fn is_separator(word: &Word) -> bool {
    matches!(word.text, "=" | ":")
}

impl TraceReader<'_> {
    fn side_named(&self, word: &Word) -> Option<(Side, Naming)> {
        match word.text {
            "G" => Some((Side::G, Naming::Name)),
            "S" => Some((Side::S, Naming::Name)),
            "g" => Some((Side::G, Naming::SmallLetter)),
            "s" => Some((Side::S, Naming::SmallLetter)),
            "h" | "H" => Some((self.only_side()?, Naming::Name)),
            _ if word.is(Cue::General) => Some((Side::G, Naming::Adjective)),
            _ if word.is(Cue::Specific) => Some((Side::S, Naming::Adjective)),
            _ => self.only_side().filter(|_| word.is(Cue::Hypothesis)).map(|side| (side, Naming::Name)),
        }
    }

    /// The label that starts at a word, and its length.
    pub(super) fn label(&self, all: &[Word], start: usize) -> Option<(Label, usize)> {
        let (words, previous) = (&all[start..], start.checked_sub(1).map(|at| &all[at]));
        let (side, naming) = self.side_named(words.first()?)?;
        // The s of "Find-S" or "x_s" names nothing.
        let is_suffix = words[0].is_joined
            && previous
                .is_some_and(|previous| previous.cues.is_empty() && previous.text.is_ascii() && previous.is_lettered());
        if is_suffix || words[0].is(Cue::Algorithm) {
            return None;
        }
        let is_noun = |word: &Word| word.is_any(&[Cue::Border, Cue::Hypothesis]) || word.text.eq_ignore_ascii_case("h");
        let naming = if previous.is_some_and(is_noun) { Naming::Name } else { naming };
        let (mut label, mut at) = (Label { side, when: SmallVec::new(), naming }, 1);
        while let Some(word) = words.get(at) {
            let ends = |after: usize| words.get(after).is_none_or(is_separator);
            match word.number() {
                Some(step) if label.when.is_empty() && (word.is_joined || ends(at + 1)) => {
                    label.when.push(When::Step(step));
                    at += more_steps(&words[at + 1..], &mut label.when);
                }
                _ if word.text == "&" && label.when.is_empty() && words.get(at + 1).is_some_and(Word::is_digits) => {}
                _ if !label.when.is_empty() && word.text != "'" => break,
                // "Specific boundary after example 2:"
                _ if word.is(Cue::After)
                    && let Some((Pointer::Number(step), length)) = self.heading(all, start + at + 1)
                    && words.get(at + 1 + length).is_some_and(is_separator) =>
                {
                    label.when.push(When::Step(step));
                    at += length;
                }
                // In "S generalised" the letter is the name.
                _ if is_noun(word)
                    || self
                        .side_named(word)
                        .is_some_and(|(own, later)| own == side || later < naming && later == Naming::Adjective) =>
                {
                    label.naming = Naming::Name
                }
                _ if word.is(Cue::Final) && (word.is_joined || ends(at + 1)) => label.when.push(When::Final),
                _ if word.is(Cue::Start) && (word.is_joined || ends(at + 1)) => label.when.push(When::Start),
                // A prime, or an index such as `i` or `new`.
                _ if word.text == "'"
                    || (word.is_joined && word.is_lettered() && word.text.is_ascii() && word.text.len() <= 3) => {}
                _ => break,
            }
            at += 1;
        }
        Some((label, at))
    }

    /// Whether a line starts with a label or a field and its `=` or `:`.
    pub fn opens_with_label(&self, line: &str) -> bool {
        let start = &line[..line.floor_char_boundary(60)];
        let Some(end) = start.find(['=', ':', '←']) else { return false };
        let mut words = self.vocabulary.words(&start[..end]);
        words.push(Word { text: "=", ..Word::default() });
        let is_last = |at: usize| self.label(&words, at).is_some_and(|(_, length)| at + length + 1 == words.len());
        field(&words, 0).is_some()
            || (words[0].is_lettered() && (0..words.len()).any(is_last) && !start[..end].contains([']', '}', ')', '>']))
    }
}

/// Adds the steps in the `,1,2` of `G_0,1,2 =` or the `-3` of `G1-3 =`. Returns the number of words in them.
fn more_steps(words: &[Word], when: &mut SmallVec<When, 1>) -> usize {
    const LONGEST_RANGE: usize = 100;
    let length = words
        .chunks(2)
        .take_while(|pair| matches!(pair, [joint, step] if ",-".contains(joint.text) && step.is_digits()))
        .count()
        * 2;
    if !words.get(length).is_some_and(is_separator) {
        return 0;
    }
    for pair in words[..length].chunks(2) {
        let (Some(&When::Step(previous)), Some(step)) = (when.last(), pair[1].number()) else { continue };
        let first = if pair[0].text == "-" { previous.saturating_add(1) } else { step };
        when.extend((first..=step).take(LONGEST_RANGE).map(When::Step));
    }
    length
}

/// `Pruned 2:` or `Ending:`, and its length. Only a numbered one is seen in the middle of a clause.
pub fn field(all: &[Word], start: usize) -> Option<(Field, usize)> {
    let words = &all[start..];
    let first = words.first().filter(|first| first.is_any(&[Cue::Reasons, Cue::Ending]))?;
    let is_plain =
        |word: &&Word| word.is_digits() || word.is_any(&[Cue::Step, Cue::Example, Cue::After, Cue::Hypothesis]);
    let length = 1 + words[1..].iter().take(3).take_while(is_plain).count();
    let (step, is_separated) =
        (words[1..length].iter().find_map(Word::number), words.get(length).is_some_and(is_separator));
    let opens_clause = start == 0 || !all[start - 1].is_lettered() || first.text.starts_with(char::is_uppercase);
    match first.is(Cue::Ending) {
        true => (is_separated && opens_clause).then_some((Field::Ending, length + 1)),
        false if is_separated => (opens_clause || step.is_some()).then_some((Field::Reasons(step), length + 1)),
        false => (start == 0 && length == 2 && step.is_some()).then_some((Field::Reasons(step), length)),
    }
}
