//! Internal disjunction: a slot holds any non-empty set of values, coded as bits.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{Attribute, Values};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::document::{Text, Wording, say};
use crate::language::names::{Names, fold};
use crate::language::notation::not_a;
use crate::language::syntax::{Bracket, Lexer, Node, Sign, unwrap, words};
use crate::language::{Move, Reader};

pub struct Subset {
    name: String,
    values: Names,
    /// Names for sets of values, which are read and never written.
    groups: Vec<(String, u64)>,
    lexer: Lexer,
}

impl Subset {
    pub fn new(name: &str, values: &[String]) -> Result<Self> {
        limits::SUBSET_VALUES.check(values.len())?;
        if values.iter().any(|value| value == "?") {
            return Err(Error::new("`?` stands for all values and cannot be one", "give the value another name"));
        }
        let values = Names::distinct(values)?;
        Ok(Self { name: name.into(), lexer: Lexer::new(values.iter()), values, groups: Vec::new() })
    }

    pub fn with_groups(mut self, groups: &IndexMap<String, Vec<String>>) -> Result<Self> {
        for (name, members) in groups {
            let bit = |member: &String| Ok(1 << self.values.read(member, &self.name, &mut Reader::strict())?);
            let set = members.iter().try_fold(0, |set, member| bit(member).map(|bit: u64| set | bit));
            self.groups.push((fold(name), set.map_err(|error: Error| error.quoting(name))?));
        }
        self.groups.retain(|(_, set)| *set != 0);
        Ok(self)
    }

    fn members(&self, set: u64) -> impl Iterator<Item = &str> {
        self.values.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, value)| value)
    }

    fn read_one(&self, nodes: &[Node], reader: &mut Reader) -> Result<u64> {
        let written =
            words(nodes).ok_or_else(|| not_a(&format!("a value of {}", self.name), nodes, &self.values[0]))?;
        if let Some((_, set)) = self.groups.iter().find(|(name, _)| *name == fold(&written)) {
            return Ok(*set);
        }
        match self.values.read(&written, &self.name, reader) {
            Err(_) if reader.is_tolerant() && written.contains(['/', '+']) => {
                let each = written.split(['/', '+']).map(|value| self.values.read(value.trim(), &self.name, reader));
                each.into_iter().try_fold(0, |set, bit| Ok(set | 1 << bit?))
            }
            bit => Ok(1 << bit?),
        }
    }
}

impl Attribute for Subset {
    fn name(&self) -> &str {
        &self.name
    }

    fn top(&self) -> u64 {
        (1 << self.point_count()) - 1
    }

    fn subsumes(&self, general: u64, specific: u64) -> bool {
        specific & !general == 0
    }

    fn specialise(&self, from: u64, point: u64, visit: &mut dyn FnMut(Move, u64)) {
        if from != point {
            visit(Move::Direct, from & !point);
        }
    }

    fn generalise(&self, from: u64, point: u64) -> Values {
        [from | point].into()
    }

    fn children(&self, of: u64) -> Values {
        (0..self.point_count()).map(|bit| of & !(1 << bit)).filter(|&set| set != of && set != 0).collect()
    }

    /// Values that stand in the same landmarks form a block; a set holds none, some or all of each block.
    fn classes(&self, landmarks: &[u64]) -> Option<Vec<(u64, u64)>> {
        let mut blocks: FxHashMap<Vec<bool>, u64> = FxHashMap::default();
        for bit in 0..self.point_count() {
            *blocks.entry(landmarks.iter().map(|set| set >> bit & 1 == 1).collect()).or_default() |= 1 << bit;
        }
        let mut classes = vec![(0, 1)];
        for block in blocks.into_values() {
            let parts = [(0, 1), (block.isolate_lowest_one(), (1 << block.count_ones()) - 2), (block, 1)];
            let extend = |&(set, size): &(u64, u64)| parts.map(|(part, ways)| (set | part, size * ways));
            classes = classes.iter().flat_map(extend).filter(|&(_, size)| size > 0).collect();
            if classes.len() > limits::COUNTING_EFFORT / 8 {
                return None;
            }
        }
        Some(classes.split_off(1))
    }

    fn point_count(&self) -> u64 {
        self.values.all().len() as u64
    }

    fn point(&self, index: u64) -> u64 {
        1 << index
    }

    fn write(&self, value: u64, out: &mut String) {
        match value.count_ones() {
            _ if value == self.top() => out.push('?'),
            1 => self.write_point(value, out),
            _ => out.extend(["{", &self.lexer.join(&self.members(value).collect::<Vec<_>>()), "}"]),
        }
    }

    fn write_point(&self, point: u64, out: &mut String) {
        out.push_str(&self.values[point.trailing_zeros() as usize]);
    }

    fn words(&self) -> &[String] {
        self.values.all()
    }

    fn exact(&self, nodes: &[Node]) -> Option<u64> {
        Some(1 << self.values.find(&words(nodes)?)?)
    }

    fn read(&self, nodes: &[Node], reader: &mut Reader) -> Result<u64> {
        let bracketed = matches!(nodes, [Node::Group(bracket, _)] if *bracket != Bracket::Angle);
        let separates = |node: &Node| {
            node.is(Sign::Or)
                || node.is_word(&["or"])
                || (bracketed && (node.is(Sign::Comma) || node.is(Sign::Semicolon)))
        };
        let inner = if bracketed { unwrap(nodes) } else { nodes };
        inner.split(separates).try_fold(0, |set, piece| match self.read_one(piece, reader) {
            Err(fault) if bracketed && reader.is_tolerant() && piece.len() > 1 => piece
                .chunks(1)
                .try_fold(set, |set, word| Ok(set | self.read_one(word, reader).map_err(|_| fault.clone())?)),
            value => Ok(set | value?),
        })
    }

    fn read_point(&self, nodes: &[Node], reader: &mut Reader) -> Result<(u64, Option<String>)> {
        match self.read_one(nodes, reader)? {
            point if point.is_power_of_two() => Ok((point, None)),
            _ => Err(not_a(&format!("one value of {}", self.name), nodes, &self.values[0])),
        }
    }

    fn condition(&self, value: u64, wording: &Wording) -> Text {
        let values = wording.one_of(self.members(value).map(Text::term));
        say!(
            wording,
            if value.is_power_of_two() { "language.is" } else { "language.is-either" },
            name = Text::plain(&self.name),
            value = values
        )
    }

    fn describe(&self, wording: &Wording) -> Text {
        let values = wording.one_of(self.values.iter().map(Text::term));
        say!(wording, "language.subset", name = Text::plain(&self.name), values = values)
    }
}
