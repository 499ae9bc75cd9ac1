//! Every hypothesis and instance of a small language, so that version spaces follow from their definition alone.

use crate::language::{Hypothesis, Instance, Language, Side};
use crate::problem::{Borders, Problem, ProblemFile};

/// A set of hypotheses or of instances, by their positions in a listing.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Set(u128);

impl Set {
    pub fn of(size: usize, member: impl Fn(usize) -> bool) -> Self {
        (0..size).filter(|&index| member(index)).collect()
    }

    pub fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

/// An example: its class, and its instance's position.
pub type Labelled = (bool, usize);

/// The hypotheses that fit some examples, with the most general and the most specific of them.
#[derive(Clone, Copy)]
pub struct Space {
    pub members: Set,
    pub general: Set,
    pub specific: Set,
}

pub struct Listing {
    /// The language, without examples.
    pub blank: Problem,
    /// From the top downward.
    pub hypotheses: Vec<Hypothesis>,
    pub instances: Vec<Instance>,
    /// For each hypothesis, the instances that it covers.
    pub covered: Vec<Set>,
    /// For each instance, the hypotheses that cover it.
    pub covering: Vec<Set>,
    /// For each hypothesis, itself and the more general ones.
    pub above: Vec<Set>,
    /// For each hypothesis, itself and the more specific ones.
    pub below: Vec<Set>,
}

impl Listing {
    pub fn new(file: ProblemFile) -> Self {
        // Strings are endless; one letter past the cap is enough for a positive to have several generalisations.
        let longest = file.max_length.map_or(usize::MAX, |cap| cap + 1);
        let blank = file.build().expect("the catalogue's languages are valid");
        let language = blank.language();
        let instances: Vec<Instance> = language.instances().take_while(|one| one.point.len() <= longest).collect();
        let mut hypotheses = vec![language.top()];
        let mut done = 0;
        while let Some(parent) = hypotheses.get(done) {
            for child in language.children(parent) {
                if !hypotheses.contains(&child) {
                    hypotheses.push(child);
                }
            }
            done += 1;
        }
        assert!(hypotheses.len().max(instances.len()) <= u128::BITS as usize, "a listed language must fit a Set");
        let table = |rows: usize, columns: usize, cell: &dyn Fn(usize, usize) -> bool| {
            (0..rows).map(|row| Set::of(columns, |column| cell(row, column))).collect::<Vec<_>>()
        };
        let size = hypotheses.len();
        let covered = table(size, instances.len(), &|h, x| language.covers(&hypotheses[h], &instances[x]));
        let below = table(size, size, &|h, k| language.subsumes(&hypotheses[h], &hypotheses[k]));
        let covering = table(instances.len(), size, &|x, h| covered[h].has(x));
        let above = table(size, size, &|h, k| below[k].has(h));
        Self { blank, hypotheses, instances, covered, covering, above, below }
    }

    pub fn language(&self) -> &dyn Language {
        self.blank.language()
    }

    /// The most general or the most specific members of a set.
    pub fn border(&self, side: Side, set: Set) -> Set {
        let beyond = if side == Side::G { &self.above } else { &self.below };
        set.iter().filter(|&h| beyond[h].and(set).count() == 1).collect()
    }

    pub fn space(&self, examples: &[Labelled]) -> Space {
        let members = examples.iter().fold(Set::of(self.hypotheses.len(), |_| true), |left, &(positive, x)| {
            if positive { left.and(self.covering[x]) } else { left.without(self.covering[x]) }
        });
        Space { members, general: self.border(Side::G, members), specific: self.border(Side::S, members) }
    }

    /// The nearest hypotheses on one side.
    pub fn neighbours(&self, side: Side, h: usize) -> Set {
        let beyond =
            if side == Side::G { self.above[h].without(self.below[h]) } else { self.below[h].without(self.above[h]) };
        self.border(side.other(), beyond)
    }

    pub fn generalisations(&self, h: usize, x: usize) -> Set {
        self.border(Side::S, self.above[h].and(self.covering[x]))
    }

    pub fn specialisations(&self, h: usize, x: usize) -> Set {
        self.border(Side::G, self.below[h].without(self.covering[x]))
    }

    /// The least general hypotheses above both.
    pub fn joins(&self, h: usize, k: usize) -> Set {
        self.border(Side::S, self.above[h].and(self.above[k]))
    }

    /// The most general hypotheses below both.
    pub fn meets(&self, h: usize, k: usize) -> Set {
        self.border(Side::G, self.below[h].and(self.below[k]))
    }

    pub fn positions(&self, hypotheses: &[Hypothesis]) -> Set {
        Set::of(self.hypotheses.len(), |h| hypotheses.contains(&self.hypotheses[h]))
    }

    pub fn members(&self, set: Set) -> Vec<Hypothesis> {
        set.iter().map(|h| self.hypotheses[h].clone()).collect()
    }

    pub fn borders(&self, space: Space) -> Borders {
        Borders::new(self.members(space.general), self.members(space.specific))
    }
}
