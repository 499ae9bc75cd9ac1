//! The small orders that tuples are a product of. A new kind is one file here.

mod interval;
mod square;
mod subset;
mod taxonomy;

pub use interval::Interval;
pub use square::Square;
pub use subset::Subset;
pub use taxonomy::{Outline, Taxonomy};

use super::syntax::{Bracket, Node, Sign, trim};
use super::{Move, Reader};
use crate::base::error::Result;
use crate::document::{Figure, Text, Wording};

/// A few of an attribute's values.
pub type Values = smallvec::SmallVec<u64, 6>;

/// The values in `{a, b}` or `a or b`; `None` for anything else.
fn alternatives<'n, 'a>(nodes: &'n [Node<'a>]) -> Option<Vec<&'n [Node<'a>]>> {
    let is_or = |node: &Node| node.is(Sign::Or) || node.is_word(&["or"]);
    match nodes {
        [Node::Group(Bracket::Brace, inner)] if !inner.iter().any(Node::is_group) => {
            Some(inner.split(|node| is_or(node) || node.is(Sign::Comma)).map(trim).collect())
        }
        _ => nodes.iter().any(is_or).then(|| nodes.split(is_or).map(trim).collect()),
    }
}

/// One slot of a tuple. Its values and the points that instances hold are both coded as numbers.
pub trait Attribute: Send + Sync {
    fn name(&self) -> &str;

    fn top(&self) -> u64;

    /// Whether `general` is, or lies above, a value or point.
    fn subsumes(&self, general: u64, specific: u64) -> bool;

    /// Visits the most general values under `from` that miss `point`.
    fn specialise(&self, from: u64, point: u64, visit: &mut dyn FnMut(Move, u64));

    /// The most specific values that lie above both `from` and `point`.
    fn generalise(&self, from: u64, point: u64) -> Values;

    /// Whether that never gives more than one value.
    fn generalises_one_way(&self) -> bool {
        true
    }

    fn children(&self, of: u64) -> Values;

    /// Groups of values that compare alike with every landmark, as one value and the group's size.
    /// `None` if there would be too many.
    fn classes(&self, landmarks: &[u64]) -> Option<Vec<(u64, u64)>>;

    fn point_count(&self) -> u64;

    /// One of the points, numbered from 0.
    fn point(&self, index: u64) -> u64;

    /// Some point that a value covers. `pick(n)` chooses a number below `n`.
    fn point_under(&self, value: u64, pick: &mut dyn FnMut(u64) -> u64) -> u64 {
        let mut covered =
            (0..self.point_count()).map(|index| self.point(index)).filter(|&point| self.subsumes(value, point));
        let chosen = pick(covered.clone().count() as u64);
        covered.nth(chosen as usize).unwrap_or(value)
    }

    fn write(&self, value: u64, out: &mut String);

    fn write_point(&self, point: u64, out: &mut String) {
        self.write(point, out);
    }

    /// The words that its values are written with.
    fn words(&self) -> &[String] {
        &[]
    }

    /// Whether the nodes name a value outright, which then goes before any symbol spelt the same.
    fn exact(&self, nodes: &[Node]) -> Option<u64>;

    fn read(&self, nodes: &[Node], reader: &mut Reader) -> Result<u64>;

    /// A point, and the number as written if the point is a range that holds it.
    fn read_point(&self, nodes: &[Node], reader: &mut Reader) -> Result<(u64, Option<String>)>;

    /// "Size is Medium or Large".
    fn condition(&self, value: u64, wording: &Wording) -> Text;

    /// The same, in the values that an instance can have.
    fn condition_on_instance(&self, value: u64, wording: &Wording) -> Text {
        self.condition(value, wording)
    }

    /// The attribute in a sentence.
    fn describe(&self, wording: &Wording) -> Text;

    /// A drawing that stands in for the sentence.
    fn figure(&self, _wording: &Wording) -> Option<Figure> {
        None
    }

    /// The grid axes that it spans, each with the stretch that a value covers on it.
    fn extents(&self, _value: u64) -> Vec<(&str, [i64; 2])> {
        Vec::new()
    }

    fn as_taxonomy(&self) -> Option<&Taxonomy> {
        None
    }

    fn show(&self, value: u64) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }
}
