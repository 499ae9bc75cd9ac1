//! Hypothesis languages: matching, comparison, minimal moves, and notation.

pub mod attribute;
mod count;
mod hypothesis;
mod itemsets;
pub mod names;
pub mod notation;
mod product;
mod substrings;
pub mod syntax;
mod tuples;

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use count::Count;
pub use hypothesis::{BOTTOM, Hypothesis, Slots, is_bottom};
pub use itemsets::Itemsets;
pub use notation::Reader;
pub use substrings::Substrings;
pub use tuples::Tuples;

use crate::base::error::Result;
use crate::document::{Block, Figure, Text, Wording};
use syntax::{Lexer, Node};

/// Something to classify. Its `point` is coded like a hypothesis, so covering it is being above it.
#[derive(Debug, Clone, PartialEq)]
pub struct Instance {
    pub point: Hypothesis,
    /// Numbers as they were given, for the slots whose leaf is a range.
    pub numbers: Vec<(usize, String)>,
}

impl From<Hypothesis> for Instance {
    fn from(point: Hypothesis) -> Self {
        Self { point, numbers: Vec::new() }
    }
}

/// An instance with its class.
#[derive(Debug, Clone)]
pub struct Example {
    pub positive: bool,
    pub instance: Instance,
}

impl Example {
    pub fn sign(&self) -> &'static str {
        if self.positive { "+" } else { "−" }
    }
}

/// One of the two borders of a version space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    /// The most general hypotheses that fit the examples.
    G,
    /// The most specific ones.
    S,
}

impl Side {
    /// G, then S.
    pub const BOTH: [Side; 2] = [Side::G, Side::S];

    pub(crate) fn other(self) -> Self {
        if self == Self::G { Self::S } else { Self::G }
    }

    /// "G" or "S".
    pub fn letter(self) -> &'static str {
        if self == Self::G { "G" } else { "S" }
    }

    /// The border whose members an example replaces; it only drops members of the other.
    pub(crate) fn refined_by(example: &Example) -> Self {
        if example.positive { Self::S } else { Self::G }
    }
}

/// What the search for minimal moves came upon.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Move {
    /// Still wrong about the example, so the search went on past it.
    Passed,
    /// A minimal move.
    Direct,
    /// A minimal move that lies under something passed.
    Descended,
}

/// The hypotheses below some member of `general` and above some member of `specific` that cover no `excluded` point.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub general: &'a [Hypothesis],
    pub specific: &'a [Hypothesis],
    pub excluded: &'a [Hypothesis],
}

/// What a picture of a problem shows.
#[derive(Clone, Copy, Default)]
pub struct Scene<'a> {
    pub examples: &'a [Example],
    pub general: &'a [Hypothesis],
    pub specific: &'a [Hypothesis],
}

/// A set of hypotheses ordered by generality.
pub trait Language: Send + Sync {
    fn top(&self) -> Hypothesis;

    fn bottom(&self) -> Hypothesis {
        BOTTOM.into()
    }

    /// Whether `general` is `specific` or more general.
    fn subsumes(&self, general: &Slots, specific: &Slots) -> bool;

    /// Visits the minimal specialisations of `from`, which covers `point`, that do not cover it.
    fn specialise(&self, from: &Slots, point: &Slots, visit: &mut dyn FnMut(Move, &Slots));

    /// The minimal generalisations of `from`, which misses `point`, that cover it.
    fn generalise(&self, from: &Slots, point: &Slots) -> Result<Vec<Hypothesis>>;

    /// The nearest hypotheses below.
    fn children(&self, of: &Slots) -> Vec<Hypothesis>;

    fn count(&self, region: Region) -> Count;

    /// For each of some distinct hypotheses, another that makes it redundant in a border.
    fn redundancies(&self, side: Side, members: &[Hypothesis]) -> Vec<Option<usize>> {
        pairwise_redundancies(self, side, members)
    }

    fn instance_count(&self) -> Count;

    /// Every instance, in a fixed order; without end if they are infinitely many.
    fn instances(&self) -> Box<dyn Iterator<Item = Instance> + '_>;

    /// Some instance that a hypothesis other than ⊥ covers. `pick(n)` chooses a number below `n`.
    fn instance_under(&self, hypothesis: &Slots, pick: &mut dyn FnMut(u64) -> u64) -> Instance;

    /// Appends the canonical notation.
    fn write(&self, hypothesis: &Slots, out: &mut String);

    fn show_instance(&self, instance: &Instance) -> String {
        self.show(&instance.point)
    }

    fn lexer(&self) -> &Lexer;

    fn read(&self, nodes: &[Node], reader: &mut Reader) -> Result<Hypothesis>;

    fn read_instance(&self, nodes: &[Node], reader: &mut Reader) -> Result<Instance>;

    /// What a hypothesis asks of an instance, as clauses for a sentence.
    fn conditions(&self, hypothesis: &Slots, wording: &Wording) -> Vec<Text>;

    /// The language as a paper states it.
    fn describe(&self, wording: &Wording) -> Vec<Block>;

    /// The language in a sentence or two, for a statement that has to stand alone.
    fn summarise(&self, wording: &Wording) -> Text;

    /// A picture of examples and borders, where one helps.
    fn picture(&self, _scene: Scene, _wording: &Wording) -> Option<Figure> {
        None
    }

    /// Whether a hypothesis has only one minimal generalisation that covers an instance, so that S never has two members.
    fn generalises_one_way(&self) -> bool {
        false
    }

    /// Whether the top is written `{}`, like a border with no members.
    fn top_is_empty_set(&self) -> bool {
        false
    }

    fn as_tuples(&self) -> Option<&Tuples> {
        None
    }

    /// Empty unless it is a language of tuples.
    fn attributes(&self) -> &[Arc<dyn attribute::Attribute>] {
        self.as_tuples().map_or(&[], Tuples::attributes)
    }

    fn covers(&self, hypothesis: &Slots, instance: &Instance) -> bool {
        self.subsumes(hypothesis, &instance.point)
    }

    /// Whether a hypothesis gives an example its class.
    fn fits(&self, hypothesis: &Slots, example: &Example) -> bool {
        self.covers(hypothesis, &example.instance) == example.positive
    }

    /// Whether `outer` is `inner` or lies further toward a side's end of the order.
    fn beyond(&self, side: Side, outer: &Slots, inner: &Slots) -> bool {
        if side == Side::G { self.subsumes(outer, inner) } else { self.subsumes(inner, outer) }
    }

    fn show(&self, hypothesis: &Slots) -> String {
        let mut text = String::with_capacity(32 + 5 * hypothesis.len());
        self.write(hypothesis, &mut text);
        text
    }

    fn show_all(&self, hypotheses: &[Hypothesis]) -> Vec<String> {
        match hypotheses.len() {
            ..1024 => hypotheses.iter().map(|hypothesis| self.show(hypothesis)).collect(),
            _ => hypotheses.par_iter().map(|hypothesis| self.show(hypothesis)).collect(),
        }
    }

    fn term(&self, hypothesis: &Slots) -> Text {
        Text::term(self.show(hypothesis))
    }

    fn instance_term(&self, instance: &Instance) -> Text {
        Text::term(self.show_instance(instance))
    }

    fn set(&self, hypotheses: &[Hypothesis]) -> Text {
        Text::set(self.show_all(hypotheses))
    }

    /// The number of hypotheses, ⊥ included.
    fn size(&self) -> Count {
        self.count(Region { general: &[self.top()], specific: &[self.bottom()], excluded: &[] })
    }

    /// Reads canonical notation, as problem files and keys hold it.
    fn parse(&self, text: &str) -> Result<Hypothesis> {
        self.read(&self.lexer().strict(text)?, &mut Reader::strict())
    }

    fn parse_instance(&self, text: &str) -> Result<Instance> {
        self.read_instance(&self.lexer().strict(text)?, &mut Reader::strict())
    }
}

fn pairwise_redundancies<L: Language + ?Sized>(language: &L, side: Side, members: &[Hypothesis]) -> Vec<Option<usize>> {
    let beyond = |index: usize| {
        (0..members.len()).find(|&other| other != index && language.beyond(side, &members[other], &members[index]))
    };
    (0..members.len()).map(beyond).collect()
}

/// Every way to take one value from each list, the last list varying fastest.
pub(crate) fn combinations(lists: Vec<attribute::Values>) -> impl Iterator<Item = Hypothesis> {
    let mut next = lists.iter().all(|list| !list.is_empty()).then(|| smallvec::from_elem::<usize, 8>(0, lists.len()));
    std::iter::from_fn(move || {
        let chosen = next.as_mut()?;
        let combination = chosen.iter().zip(&lists).map(|(&index, list)| list[index]).collect();
        match (0..lists.len()).rfind(|&slot| chosen[slot] + 1 < lists[slot].len()) {
            Some(slot) => {
                chosen[slot] += 1;
                chosen[slot + 1..].fill(0);
            }
            None => next = None,
        }
        Some(combination)
    })
}
