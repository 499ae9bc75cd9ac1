//! Closed intervals of whole numbers.

use std::fmt::Write;

use super::{Attribute, Values};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::document::{Text, Wording, say};
use crate::language::notation::not_a;
use crate::language::syntax::{Bracket, Node, Sign, split, words};
use crate::language::{Move, Reader};

/// A value holds its two ends as distances from `min`, so that one number codes both.
pub struct Interval {
    name: String,
    unit: String,
    min: i64,
    last: u64,
}

fn pack(low: u64, high: u64) -> u64 {
    low << 32 | high
}

fn ends(value: u64) -> (u64, u64) {
    (value >> 32, value & 0xffff_ffff)
}

impl Interval {
    pub fn new(name: &str, unit: &str, min: i64, max: i64) -> Result<Self> {
        if min > max {
            return Err(Error::new(format!("`min` ({min}) is above `max` ({max})"), "exchange them"));
        }
        limits::INTERVAL_WIDTH.check(usize::try_from(max.abs_diff(min).saturating_add(1)).unwrap_or(usize::MAX))?;
        Ok(Self { name: name.into(), unit: unit.into(), min, last: max.abs_diff(min) })
    }

    fn numbers(&self, value: u64) -> [i64; 2] {
        [ends(value).0, ends(value).1].map(|offset| self.min + offset as i64)
    }

    /// `3..4`, `3-4`, `3 to 4`, `[3, 4]` or `3`.
    fn written_ends(nodes: &[Node]) -> Option<[i64; 2]> {
        if let [Node::Group(Bracket::Square | Bracket::Round, inner)] = nodes {
            let mut ends = split(inner, &[Sign::Comma, Sign::Semicolon]).map(|end| words(end)?.parse().ok());
            return ends.next()?.zip(ends.next()?).filter(|_| ends.next().is_none()).map(Into::into);
        }
        let text = words(nodes)?;
        let text = text.trim();
        let dash =
            || text.char_indices().skip(1).find(|(_, c)| *c == '-').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let halves = ["...", "..", " to "].iter().find_map(|sign| text.split_once(sign)).or_else(dash);
        let (low, high) = halves.unwrap_or((text, text));
        Some([low.trim().parse().ok()?, high.trim().parse().ok()?])
    }
}

impl Attribute for Interval {
    fn name(&self) -> &str {
        &self.name
    }

    fn top(&self) -> u64 {
        pack(0, self.last)
    }

    fn subsumes(&self, general: u64, specific: u64) -> bool {
        ends(general).0 <= ends(specific).0 && ends(specific).1 <= ends(general).1
    }

    fn specialise(&self, from: u64, point: u64, visit: &mut dyn FnMut(Move, u64)) {
        let ((low, high), (at, _)) = (ends(from), ends(point));
        if low < at {
            visit(Move::Direct, pack(low, at - 1));
        }
        if at < high {
            visit(Move::Direct, pack(at + 1, high));
        }
    }

    fn generalise(&self, from: u64, point: u64) -> Values {
        [pack(ends(from).0.min(ends(point).0), ends(from).1.max(ends(point).1))].into()
    }

    fn children(&self, of: u64) -> Values {
        let (low, high) = ends(of);
        if low < high { [pack(low, high - 1), pack(low + 1, high)].into() } else { Values::new() }
    }

    /// The landmarks' ends cut the line into stretches; a class is a choice of stretch for each end.
    fn classes(&self, landmarks: &[u64]) -> Option<Vec<(u64, u64)>> {
        let cuts = landmarks.iter().map(|&mark| ends(mark)).flat_map(|(low, high)| [low, low + 1, high, high + 1]);
        let mut cuts: Vec<u64> = cuts.chain([0, self.last + 1]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        if cuts.len() * cuts.len() > limits::COUNTING_EFFORT {
            return None;
        }
        let stretches: Vec<(u64, u64)> = cuts.windows(2).map(|pair| (pair[0], pair[1] - pair[0])).collect();
        let mut classes = Vec::new();
        for (index, &(low, lows)) in stretches.iter().enumerate() {
            classes.push((pack(low, low), lows * (lows + 1) / 2));
            classes.extend(stretches[index + 1..].iter().map(|&(high, highs)| (pack(low, high), lows * highs)));
        }
        Some(classes)
    }

    fn point_count(&self) -> u64 {
        self.last + 1
    }

    fn point(&self, index: u64) -> u64 {
        pack(index, index)
    }

    fn point_under(&self, value: u64, pick: &mut dyn FnMut(u64) -> u64) -> u64 {
        let (low, high) = ends(value);
        self.point(low + pick(high - low + 1))
    }

    fn write(&self, value: u64, out: &mut String) {
        let [low, high] = self.numbers(value);
        _ = write!(out, "{low}..{high}");
    }

    fn write_point(&self, point: u64, out: &mut String) {
        _ = write!(out, "{}", self.numbers(point)[0]);
    }

    fn exact(&self, nodes: &[Node]) -> Option<u64> {
        self.read(nodes, &mut Reader::strict()).ok()
    }

    fn read(&self, nodes: &[Node], _reader: &mut Reader) -> Result<u64> {
        let [min, max] = self.numbers(self.top());
        match Self::written_ends(nodes) {
            Some([low, high]) if min <= low && low <= high && high <= max => {
                Ok(pack(low.abs_diff(min), high.abs_diff(min)))
            }
            _ => {
                Err(not_a(&format!("an interval of {} within {min}..{max}", self.name), nodes, &self.show(self.top())))
            }
        }
    }

    fn read_point(&self, nodes: &[Node], _reader: &mut Reader) -> Result<(u64, Option<String>)> {
        let [min, max] = self.numbers(self.top());
        let point = self.exact(nodes).filter(|&value| ends(value).0 == ends(value).1);
        let what = || format!("a whole number of {} from {min} to {max}", self.name);
        Ok((point.ok_or_else(|| not_a(&what(), nodes, &min.to_string()))?, None))
    }

    fn condition(&self, value: u64, wording: &Wording) -> Text {
        let [low, high] = self.numbers(value);
        say!(wording, "language.between", name = Text::plain(&self.name), low = low, high = high)
    }

    fn describe(&self, wording: &Wording) -> Text {
        let [min, max] = self.numbers(self.top());
        say!(
            wording,
            "language.interval",
            name = Text::plain(&self.name),
            unit = Text::plain(&self.unit),
            min = min,
            max = max
        )
    }

    fn extents(&self, value: u64) -> Vec<(&str, [i64; 2])> {
        vec![(&self.name, self.numbers(value))]
    }
}
