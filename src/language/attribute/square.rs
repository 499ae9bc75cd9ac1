//! Squares on a grid, edges included. A point is coded as a square of side 0.

use std::fmt::Write;

use super::{Attribute, Values};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::document::{Text, Wording, say};
use crate::language::notation::not_a;
use crate::language::syntax::{Node, Sign};
use crate::language::{Move, Reader};

pub struct Square {
    name: String,
    /// Points per side of the grid.
    size: u64,
}

fn pack(x: u64, y: u64, side: u64) -> u64 {
    x << 16 | y << 8 | side
}

fn unpack(value: u64) -> (u64, u64, u64) {
    (value >> 16, value >> 8 & 0xff, value & 0xff)
}

/// Every square of one side whose corner lies between two points.
fn squares(from: (u64, u64), to: (u64, u64), side: u64) -> impl Iterator<Item = u64> {
    (from.0..=to.0).flat_map(move |x| (from.1..=to.1).map(move |y| pack(x, y, side)))
}

/// The whole numbers in some nodes, however they are bracketed.
fn numbers(nodes: &[Node], found: &mut Vec<u64>) -> Option<()> {
    nodes.iter().try_for_each(|node| match node {
        Node::Word(word) => word.parse().ok().map(|number| found.push(number)),
        Node::Group(_, inner) => numbers(inner, found),
        Node::Sign(Sign::Comma | Sign::Semicolon) => Some(()),
        _ => None,
    })
}

impl Square {
    pub fn new(name: &str, size: usize) -> Result<Self> {
        if size < 2 {
            return Err(Error::new("no square fits a grid with under 2 points per side", "raise `size`"));
        }
        limits::SQUARE_SIZE.check(size)?;
        Ok(Self { name: name.into(), size: size as u64 })
    }

    fn read_numbers(&self, nodes: &[Node]) -> Vec<u64> {
        let mut found = Vec::new();
        let read = numbers(nodes, &mut found).is_some() && found.iter().all(|&number| number < self.size);
        if read && matches!(nodes, [Node::Group(..)]) { found } else { Vec::new() }
    }
}

impl Attribute for Square {
    fn name(&self) -> &str {
        &self.name
    }

    fn top(&self) -> u64 {
        pack(0, 0, self.size - 1)
    }

    fn subsumes(&self, general: u64, specific: u64) -> bool {
        let ((x, y, side), (inner_x, inner_y, inner)) = (unpack(general), unpack(specific));
        x <= inner_x && y <= inner_y && inner_x + inner <= x + side && inner_y + inner <= y + side
    }

    /// A square that misses the point lies wholly in the strip left of, right of, below or above it.
    fn specialise(&self, from: u64, point: u64, visit: &mut dyn FnMut(Move, u64)) {
        let ((x, y, side), (at_x, at_y, _)) = (unpack(from), unpack(point));
        let widest = |room: u64| (room >= 2).then(|| (room - 1, side + 1 - room));
        let mut found = Vec::new();
        for (start, room) in [(x, at_x - x), (at_x + 1, x + side - at_x)] {
            found
                .extend(widest(room).into_iter().flat_map(|(side, play)| squares((start, y), (start, y + play), side)));
        }
        for (start, room) in [(y, at_y - y), (at_y + 1, y + side - at_y)] {
            found
                .extend(widest(room).into_iter().flat_map(|(side, play)| squares((x, start), (x + play, start), side)));
        }
        found.sort_unstable();
        found.dedup();
        let largest = |&&square: &&u64| !found.iter().any(|&other| other != square && self.subsumes(other, square));
        found.iter().filter(largest).for_each(|&square| visit(Move::Direct, square));
    }

    fn generalise(&self, from: u64, point: u64) -> Values {
        let ((x, y, side), (at_x, at_y, _)) = (unpack(from), unpack(point));
        let (left, low, right, high) = (x.min(at_x), y.min(at_y), at_x.max(x + side), at_y.max(y + side));
        let side = (right - left).max(high - low).max(1);
        let last = self.size - 1 - side;
        squares((right.saturating_sub(side), high.saturating_sub(side)), (left.min(last), low.min(last)), side)
            .collect()
    }

    fn generalises_one_way(&self) -> bool {
        false
    }

    fn children(&self, of: u64) -> Values {
        let (x, y, side) = unpack(of);
        if side > 1 { squares((x, y), (x + 1, y + 1), side - 1).collect() } else { Values::new() }
    }

    fn classes(&self, _landmarks: &[u64]) -> Option<Vec<(u64, u64)>> {
        let of_side = |side| squares((0, 0), (self.size - 1 - side, self.size - 1 - side), side);
        Some((1..self.size).flat_map(of_side).map(|square| (square, 1)).collect())
    }

    fn point_count(&self) -> u64 {
        self.size * self.size
    }

    fn point(&self, index: u64) -> u64 {
        pack(index / self.size, index % self.size, 0)
    }

    fn write(&self, value: u64, out: &mut String) {
        let (x, y, side) = unpack(value);
        _ = if side == 0 { write!(out, "({x},{y})") } else { write!(out, "(({x},{y}),{side})") };
    }

    fn exact(&self, nodes: &[Node]) -> Option<u64> {
        match self.read_numbers(nodes)[..] {
            [x, y, side] if side > 0 && x.max(y) + side < self.size => Some(pack(x, y, side)),
            _ => None,
        }
    }

    fn read(&self, nodes: &[Node], _reader: &mut Reader) -> Result<u64> {
        self.exact(nodes).ok_or_else(|| not_a("a square that fits the grid", nodes, &self.show(self.top())))
    }

    fn read_point(&self, nodes: &[Node], _reader: &mut Reader) -> Result<(u64, Option<String>)> {
        match self.read_numbers(nodes)[..] {
            [x, y] => Ok((pack(x, y, 0), None)),
            _ => Err(not_a(&format!("a point with coordinates from 0 to {}", self.size - 1), nodes, "(0,1)")),
        }
    }

    fn condition(&self, value: u64, wording: &Wording) -> Text {
        let (x, y, side) = unpack(value);
        say!(wording, "language.in-square", x = x, y = y, side = side)
    }

    fn describe(&self, wording: &Wording) -> Text {
        say!(wording, "language.square", name = Text::plain(&self.name), last = self.size - 1)
    }

    fn extents(&self, value: u64) -> Vec<(&str, [i64; 2])> {
        let (x, y, side) = unpack(value);
        [("x", x), ("y", y)].map(|(axis, start)| (axis, [start as i64, (start + side) as i64])).into()
    }
}
