//! Tuples with one slot per attribute, and ⊥ under them all.

mod describe;
mod read;
mod shorthand;

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::attribute::{Attribute, Taxonomy};
use super::names::Names;
use super::product::{self, Product};
use super::syntax::{Lexer, Node};
use super::{BOTTOM, Count, Hypothesis, Instance, Language, Move, Reader, Region, Scene, Side, Slots};
use super::{combinations, is_bottom};
use crate::base::error::Result;
use crate::base::limits;
use crate::document::{Block, Figure, Text, Wording};

pub struct Tuples {
    attributes: Vec<Arc<dyn Attribute>>,
    names: Names,
    top: Hypothesis,
    /// Whether every top is written `?`.
    has_plain_tops: bool,
    lexer: OnceLock<Lexer>,
}

impl Tuples {
    pub fn new(attributes: Vec<Arc<dyn Attribute>>) -> Result<Self> {
        limits::ATTRIBUTES.check(attributes.len())?;
        let names = Names::distinct(attributes.iter().map(|attribute| attribute.name()))?;
        Ok(Self::named(attributes, names))
    }

    fn named(attributes: Vec<Arc<dyn Attribute>>, names: Names) -> Self {
        let top = attributes.iter().map(|attribute| attribute.top()).collect();
        let has_plain_tops = attributes.iter().all(|attribute| attribute.show(attribute.top()) == "?");
        Self { attributes, names, top, has_plain_tops, lexer: OnceLock::new() }
    }

    pub fn attributes(&self) -> &[Arc<dyn Attribute>] {
        &self.attributes
    }

    pub fn taxonomies(&self) -> impl Iterator<Item = &Taxonomy> {
        self.attributes.iter().filter_map(|attribute| attribute.as_taxonomy())
    }

    /// The same language with one attribute exchanged.
    pub fn with(&self, slot: usize, attribute: Arc<dyn Attribute>) -> Self {
        let mut attributes = self.attributes.clone();
        attributes[slot] = attribute;
        Self::named(attributes, self.names.clone())
    }

    /// An instance's values, one per attribute.
    pub fn cells(&self, instance: &Instance) -> Vec<String> {
        let mut cells = vec![String::new(); self.attributes.len()];
        self.attributes
            .iter()
            .zip(instance.point.iter())
            .zip(&mut cells)
            .for_each(|((attribute, &point), cell)| attribute.write_point(point, cell));
        instance.numbers.iter().for_each(|(slot, number)| cells[*slot].clone_from(number));
        cells
    }

    /// The slots that say more than "any value".
    pub fn constraints<'a>(&'a self, hypothesis: &'a Slots) -> impl Iterator<Item = (&'a dyn Attribute, u64)> {
        let slots = self.attributes.iter().map(AsRef::as_ref).zip(hypothesis.iter().copied());
        slots.filter(move |&(attribute, value)| !is_bottom(hypothesis) && value != attribute.top())
    }

    /// `Sky = Sunny ∧ Wind = Strong`.
    pub fn conjunction(&self, hypothesis: &Slots) -> String {
        let literal = |(attribute, value): (&dyn Attribute, u64)| {
            let shown = attribute.show(value);
            let several = attribute.as_taxonomy().is_none() && (shown.contains("..") || shown.starts_with('{'));
            format!("{} {} {shown}", attribute.name(), if several { '∈' } else { '=' })
        };
        match self.constraints(hypothesis).map(literal).collect::<Vec<_>>() {
            literals if literals.is_empty() => if is_bottom(hypothesis) { "FALSE" } else { "TRUE" }.into(),
            literals => literals.join(" ∧ "),
        }
    }
}

impl Product for Tuples {
    fn slots(&self) -> usize {
        self.attributes.len()
    }

    fn slot_subsumes(&self, slot: usize, general: u64, specific: u64) -> bool {
        general == specific || general == self.top[slot] || self.attributes[slot].subsumes(general, specific)
    }

    fn slot_classes(&self, slot: usize, landmarks: &[u64]) -> Option<Vec<(u64, u64)>> {
        self.attributes[slot].classes(landmarks)
    }
}

impl Language for Tuples {
    fn top(&self) -> Hypothesis {
        self.top.clone()
    }

    fn subsumes(&self, general: &Slots, specific: &Slots) -> bool {
        let slotwise = || {
            let mut slots = general.iter().zip(specific).zip(self.top.iter()).zip(&self.attributes);
            // One test for both easy cases: which of them holds is too random for a processor to foretell.
            slots.all(|(((a, b), top), attribute)| (a ^ top).min(a ^ b) == 0 || attribute.subsumes(*a, *b))
        };
        is_bottom(specific) || (!is_bottom(general) && slotwise())
    }

    fn specialise(&self, from: &Slots, point: &Slots, visit: &mut dyn FnMut(Move, &Slots)) {
        let mut moved = SmallVec::<u64, 40>::from(from);
        let mut found = false;
        for (slot, attribute) in self.attributes.iter().enumerate().filter(|(slot, _)| from[*slot] != point[*slot]) {
            attribute.specialise(from[slot], point[slot], &mut |kind, value| {
                found |= kind != Move::Passed;
                moved[slot] = value;
                visit(kind, &moved);
            });
            moved[slot] = from[slot];
        }
        if !found {
            visit(Move::Direct, BOTTOM);
        }
    }

    fn generalise(&self, from: &Slots, point: &Slots) -> Result<Vec<Hypothesis>> {
        let from = if is_bottom(from) { point } else { from };
        let moves = self
            .attributes
            .iter()
            .zip(from)
            .zip(point)
            .map(|((attribute, &from), &point)| attribute.generalise(from, point));
        let moves: Vec<_> = moves.collect();
        let number = moves.iter().fold(1usize, |number, values| number.saturating_mul(values.len()));
        limits::BORDER.check(number)?;
        limits::BORDER_SLOTS.check(number * moves.len())?;
        Ok(combinations(moves).collect())
    }

    fn children(&self, of: &Slots) -> Vec<Hypothesis> {
        if is_bottom(of) {
            return Vec::new();
        }
        let (mut moved, mut children) = (SmallVec::<u64, 8>::from(of), Vec::with_capacity(16));
        for (slot, attribute) in self.attributes.iter().enumerate() {
            for value in attribute.children(of[slot]) {
                moved[slot] = value;
                children.push(moved.as_slice().into());
            }
            moved[slot] = of[slot];
        }
        if children.is_empty() { vec![self.bottom()] } else { children }
    }

    fn count(&self, region: Region) -> Count {
        product::count(self, region)
    }

    fn redundancies(&self, side: Side, members: &[Hypothesis]) -> Vec<Option<usize>> {
        product::redundancies(self, side, members)
    }

    fn instance_count(&self) -> Count {
        Count::Exact(self.attributes.iter().map(|attribute| BigUint::from(attribute.point_count())).product())
    }

    fn instances(&self) -> Box<dyn Iterator<Item = Instance> + '_> {
        let total = self.instance_count().small().map_or(u64::MAX, |total| total as u64);
        Box::new((0..total).map(|mut number| {
            let mut point = vec![0; self.attributes.len()];
            for (slot, attribute) in self.attributes.iter().enumerate().rev() {
                point[slot] = attribute.point(number % attribute.point_count());
                number /= attribute.point_count();
            }
            Hypothesis::from(point).into()
        }))
    }

    fn instance_under(&self, hypothesis: &Slots, pick: &mut dyn FnMut(u64) -> u64) -> Instance {
        let slots = self.attributes.iter().zip(hypothesis);
        slots.map(|(attribute, &value)| attribute.point_under(value, pick)).collect::<Hypothesis>().into()
    }

    fn write(&self, hypothesis: &Slots, out: &mut String) {
        if is_bottom(hypothesis) {
            return out.push('⊥');
        } else if self.lexer().has_commas() {
            let slots = self.attributes.iter().zip(hypothesis).map(|(attribute, &value)| attribute.show(value));
            return out.extend(["[", &self.lexer().join(&slots.collect::<Vec<_>>()), "]"]);
        }
        for (slot, (attribute, &value)) in self.attributes.iter().zip(hypothesis).enumerate() {
            // Most slots of a large border hold the top, and copying text of a fixed length is far quicker.
            if slot > 0 && self.has_plain_tops && value == self.top[slot] {
                *out += ", ?";
            } else {
                if slot == 0 {
                    out.push('[')
                } else {
                    *out += ", "
                }
                attribute.write(value, out);
            }
        }
        out.push(']');
    }

    fn show_instance(&self, instance: &Instance) -> String {
        format!("[{}]", self.lexer().join(&self.cells(instance)))
    }

    fn lexer(&self) -> &Lexer {
        let words = self.attributes.iter().flat_map(|attribute| attribute.words());
        self.lexer.get_or_init(|| Lexer::new(words.map(String::as_str).chain(self.names.iter())))
    }

    fn read(&self, nodes: &[Node], reader: &mut Reader) -> Result<Hypothesis> {
        self.read_hypothesis(nodes, reader)
    }

    fn read_instance(&self, nodes: &[Node], reader: &mut Reader) -> Result<Instance> {
        self.read_points(nodes, reader)
    }

    fn conditions(&self, hypothesis: &Slots, wording: &Wording) -> Vec<Text> {
        self.constraints(hypothesis).map(|(attribute, value)| attribute.condition_on_instance(value, wording)).collect()
    }

    fn describe(&self, wording: &Wording) -> Vec<Block> {
        self.description(wording)
    }

    fn summarise(&self, wording: &Wording) -> Text {
        self.summary(wording)
    }

    fn picture(&self, scene: Scene, wording: &Wording) -> Option<Figure> {
        self.grid(scene, wording)
    }

    fn generalises_one_way(&self) -> bool {
        self.attributes.iter().all(|attribute| attribute.generalises_one_way())
    }

    fn as_tuples(&self) -> Option<&Tuples> {
        Some(self)
    }
}
