//! The boxes that spell a hypothesis of some language, and those that a given one crosses.

use indexmap::IndexSet;

use super::plan::{Pick, Picks, Section};
use crate::document::{Wording, say};
use crate::language::attribute::Attribute;
use crate::language::{Language, Slots, is_bottom};
use crate::problem::{AttributeKind, LanguageKind, Problem, ProblemFile};

/// The most boxes that fit across a page.
pub const WIDEST: usize = 32;

pub struct Speller<'a> {
    language: &'a dyn Language,
    file: ProblemFile,
    pub sections: Vec<Section>,
}

impl<'a> Speller<'a> {
    /// `None` for a language that is too large to cross in comfort.
    pub fn new(problem: &'a Problem, wording: &Wording) -> Option<Self> {
        let (language, file) = (problem.language(), problem.to_file());
        let (mut sections, [open, close], instead) = match file.language {
            LanguageKind::Tuples => {
                let mut slots =
                    language.attributes().iter().zip(&file.attributes).map(|(own, file)| slot(&**own, file.kind));
                let mut sections = slots.next()??;
                for later in slots {
                    let first = sections.len();
                    sections.extend(later?);
                    sections[first].around[0].insert_str(0, ", ");
                }
                (sections, ["[", "]"], &["⊥"][..])
            }
            LanguageKind::Itemsets => {
                (vec![Section::new(Pick::List, say!(wording, "grid.items"), &file.items)], ["{", "}"], &["{}"][..])
            }
            LanguageKind::Substrings => {
                let longest = problem.examples.iter().map(|example| example.instance.point.len()).max().unwrap_or(0);
                let letter = |number: usize| {
                    Section::new(Pick::Letter, say!(wording, "grid.letter", number = number), file.alphabet.chars())
                };
                (
                    (1..=file.max_length.unwrap_or(longest.max(6))).map(letter).collect(),
                    ["\"", "\""],
                    &["\"\"", "⊥"][..],
                )
            }
        };
        sections.first_mut()?.around[0].insert_str(0, open);
        sections.last_mut()?.around[1].push_str(close);
        let printed = instead.iter().map(|own| wording.words().symbols(own).into()).collect();
        sections.push(Section { printed, ..Section::new(Pick::Instead, say!(wording, "grid.or"), instead) });
        let widths = || sections.iter().map(|section| section.labels.len());
        (widths().all(|width| width <= WIDEST) && widths().sum::<usize>() <= 2 * WIDEST).then_some(Self {
            language,
            file,
            sections,
        })
    }

    pub fn picks(&self, hypothesis: &Slots) -> Picks {
        let (shown, mut picks) = (self.language.show(hypothesis), vec![Vec::new(); self.sections.len()]);
        let last = picks.len() - 1;
        if let Some(place) = self.sections[last].labels.iter().position(|label| *label == shown) {
            picks[last].push(place);
            return picks;
        }
        let labels: Vec<Vec<String>> = match self.file.language {
            _ if is_bottom(hypothesis) => Vec::new(),
            LanguageKind::Tuples => {
                let slots = self.language.attributes().iter().zip(&self.file.attributes).zip(hypothesis);
                slots.flat_map(|((own, file), &value)| slot_labels(&**own, file.kind, value)).collect()
            }
            LanguageKind::Itemsets => {
                let top = self.language.top();
                let items = self.file.items.iter().zip(hypothesis.iter().zip(top.iter()));
                vec![items.filter(|(_, (own, free))| own != free).map(|(item, _)| item.clone()).collect()]
            }
            LanguageKind::Substrings => shown.trim_matches('"').chars().map(|letter| vec![letter.into()]).collect(),
        };
        for ((picks, section), own) in picks.iter_mut().zip(&self.sections).zip(labels) {
            picks.extend((0..section.labels.len()).filter(|&place| own.contains(&section.labels[place])));
        }
        picks
    }
}

fn slot(attribute: &dyn Attribute, kind: AttributeKind) -> Option<Vec<Section>> {
    let (name, top) = (attribute.name(), attribute.top());
    (kind == AttributeKind::Square || attribute.point_count() <= WIDEST as u64).then_some(())?;
    let extents = attribute.extents(top);
    Some(match kind {
        AttributeKind::Taxonomy => {
            let (mut nodes, mut open) = (IndexSet::new(), vec![top]);
            while let Some(node) = open.pop() {
                if nodes.insert(node) {
                    open.extend(attribute.children(node).into_iter().rev());
                }
            }
            vec![Section::new(Pick::One, name, nodes.iter().map(|&node| attribute.show(node)))]
        }
        AttributeKind::Subset => {
            let values = (0..attribute.point_count()).map(|index| attribute.point(index));
            vec![Section::new(Pick::Subset, name, [top].into_iter().chain(values).map(|value| attribute.show(value)))]
        }
        AttributeKind::Interval => vec![Section::new(Pick::Range, name, extents[0].1[0]..=extents[0].1[1])],
        AttributeKind::Square => {
            let last = extents[0].1[1];
            let numbers = |title: &str, first: i64, around: [&str; 2]| Section {
                around: around.map(String::from),
                ..Section::new(Pick::One, title, first..last + first)
            };
            vec![numbers("x", 0, ["((", ""]), numbers("y", 0, [",", ")"]), numbers("s", 1, [",", ")"])]
        }
    })
}

/// For each of a slot's sections, the labels that a value crosses.
fn slot_labels(attribute: &dyn Attribute, kind: AttributeKind, value: u64) -> Vec<Vec<String>> {
    match (kind, &attribute.extents(value)[..]) {
        (AttributeKind::Interval, [(_, ends)]) => vec![ends.iter().map(ToString::to_string).collect()],
        (AttributeKind::Square, [(_, [x, right]), (_, [y, _])]) => {
            [*x, *y, right - x].map(|own| vec![own.to_string()]).into()
        }
        (AttributeKind::Subset, _) if value != attribute.top() => {
            let values = (0..attribute.point_count()).map(|index| attribute.point(index));
            vec![values.filter(|&own| attribute.subsumes(value, own)).map(|own| attribute.show(own)).collect()]
        }
        _ => vec![vec![attribute.show(value)]],
    }
}
