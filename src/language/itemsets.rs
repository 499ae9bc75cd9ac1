//! Sets of items, where a hypothesis covers its supersets. Each item has a slot, 1 if it is in the set.

use num_bigint::BigUint;

use super::names::Names;
use super::notation::not_a;
use super::product::{self, Product};
use super::syntax::{Lexer, Node, Sign, trim, unwrap, words};
use super::{Count, Hypothesis, Instance, Language, Move, Reader, Region, Side, Slots, combinations};
use crate::base::error::Result;
use crate::base::limits;
use crate::document::{Block, Text, Wording, say};

pub struct Itemsets {
    items: Names,
    lexer: Lexer,
}

impl Itemsets {
    pub fn new(items: &[String]) -> Result<Self> {
        limits::ATTRIBUTES.check(items.len())?;
        let items = Names::distinct(items)?;
        Ok(Self { lexer: Lexer::new(items.iter()), items })
    }

    fn members<'a>(&'a self, set: &'a Slots) -> impl Iterator<Item = &'a str> {
        self.items.iter().zip(set).filter(|(_, present)| **present == 1).map(|(item, _)| item)
    }

    fn read_items(&self, nodes: &[Node], reader: &mut Reader) -> Result<Hypothesis> {
        let inner = unwrap(nodes);
        let mut set = self.top().to_vec();
        let item = |nodes: &[Node], reader: &mut Reader| {
            let written = words(nodes).ok_or_else(|| not_a("an item", nodes, &self.items[0]))?;
            self.items.read(&written, "the items", reader)
        };
        // Beside commas, a semicolon parts whole sets.
        let between = if inner.iter().any(|node| node.is(Sign::Comma)) { Sign::Comma } else { Sign::Semicolon };
        let separates = |node: &Node| node.is(between) || node.is(Sign::And) || node.is_word(&["and"]);
        for piece in inner.split(separates).map(trim).filter(|_| !inner.is_empty()) {
            match item(piece, reader) {
                Ok(item) => set[item] = 1,
                Err(_) if reader.is_tolerant() && piece.len() > 1 && piece.len() == inner.len() => {
                    piece.chunks(1).try_for_each(|word| item(word, reader).map(|item| set[item] = 1))?;
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(set.into())
    }
}

fn with_item(set: &Slots, item: usize) -> Hypothesis {
    (0..set.len()).map(|slot| if slot == item { 1 } else { set[slot] }).collect()
}

impl Product for Itemsets {
    fn slots(&self) -> usize {
        self.items.all().len()
    }

    fn slot_subsumes(&self, _slot: usize, general: u64, specific: u64) -> bool {
        general <= specific
    }

    fn slot_classes(&self, _slot: usize, _landmarks: &[u64]) -> Option<Vec<(u64, u64)>> {
        Some(vec![(0, 1), (1, 1)])
    }
}

impl Language for Itemsets {
    fn top(&self) -> Hypothesis {
        vec![0; self.slots()].into()
    }

    fn bottom(&self) -> Hypothesis {
        vec![1; self.slots()].into()
    }

    fn generalises_one_way(&self) -> bool {
        true
    }

    fn top_is_empty_set(&self) -> bool {
        true
    }

    fn subsumes(&self, general: &Slots, specific: &Slots) -> bool {
        general.iter().zip(specific).all(|(a, b)| a <= b)
    }

    fn specialise(&self, from: &Slots, point: &Slots, visit: &mut dyn FnMut(Move, &Slots)) {
        let mut moved = from.to_vec();
        for item in (0..from.len()).filter(|&item| from[item] == 0) {
            moved[item] = 1;
            visit(if point[item] == 1 { Move::Passed } else { Move::Direct }, &moved);
            moved[item] = 0;
        }
    }

    fn generalise(&self, from: &Slots, point: &Slots) -> Result<Vec<Hypothesis>> {
        Ok(vec![from.iter().zip(point).map(|(a, b)| a & b).collect()])
    }

    fn children(&self, of: &Slots) -> Vec<Hypothesis> {
        (0..of.len()).filter(|&item| of[item] == 0).map(|item| with_item(of, item)).collect()
    }

    fn count(&self, region: Region) -> Count {
        product::count(self, region)
    }

    fn redundancies(&self, side: Side, members: &[Hypothesis]) -> Vec<Option<usize>> {
        product::redundancies(self, side, members)
    }

    fn instance_count(&self) -> Count {
        Count::Exact(BigUint::from(1u8) << self.slots())
    }

    fn instances(&self) -> Box<dyn Iterator<Item = Instance> + '_> {
        Box::new(combinations(vec![[0, 1].into(); self.slots()]).map(Instance::from))
    }

    fn instance_under(&self, hypothesis: &Slots, pick: &mut dyn FnMut(u64) -> u64) -> Instance {
        hypothesis.iter().map(|&present| present | u64::from(pick(5) < 3)).collect::<Hypothesis>().into()
    }

    fn write(&self, hypothesis: &Slots, out: &mut String) {
        out.extend(["{", &self.lexer.join(&self.members(hypothesis).collect::<Vec<_>>()), "}"]);
    }

    fn lexer(&self) -> &Lexer {
        &self.lexer
    }

    fn read(&self, nodes: &[Node], reader: &mut Reader) -> Result<Hypothesis> {
        let inner = unwrap(nodes);
        if words(inner).is_none_or(|written| self.items.find(&written).is_none()) {
            if let Some(extreme) = reader.extreme(self, nodes) {
                return Ok(extreme);
            } else if reader.is_any(inner)
                || matches!(inner, [word] if reader.is_tolerant() && word.is_word(&["∅", "Ø", "ø", "φ"]))
            {
                return Ok(self.top());
            }
        }
        reader.attempt(|reader| self.read_items(nodes, reader))
    }

    fn read_instance(&self, nodes: &[Node], reader: &mut Reader) -> Result<Instance> {
        match trim(nodes) {
            [] => Err(not_a("a set of items", nodes, &format!("{{{}}}", &self.items[0]))),
            _ => self.read_items(nodes, reader).map(Instance::from),
        }
    }

    fn conditions(&self, hypothesis: &Slots, wording: &Wording) -> Vec<Text> {
        let items = wording.all_of(self.members(hypothesis).map(Text::term));
        (!items.is_empty()).then(|| say!(wording, "language.includes", items = items)).into_iter().collect()
    }

    fn describe(&self, wording: &Wording) -> Vec<Block> {
        vec![Block::paragraph(self.summarise(wording))]
    }

    fn summarise(&self, wording: &Wording) -> Text {
        say!(wording, "language.itemsets", items = wording.all_of(self.items.iter().map(Text::term)))
    }
}
