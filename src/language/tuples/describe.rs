//! A tuple language in words and pictures.

use super::Tuples;
use crate::document::{Block, Figure, Grid, Ink, Text, Wording, say};
use crate::language::{Language, Scene, Slots, is_bottom};

impl Tuples {
    pub(super) fn description(&self, wording: &Wording) -> Vec<Block> {
        let (mut figures, mut sentences) = (Vec::new(), Vec::new());
        for attribute in &self.attributes {
            match attribute.figure(wording) {
                Some(figure) => figures.push(figure),
                None => sentences.push(attribute.describe(wording)),
            }
        }
        let drawn = figures.len();
        let opening = say!(wording, "language.tuples", slots = self.slot_names(), top = self.term(&self.top()));
        let taxonomies =
            say!(wording, "language.drawn", drawn = drawn, flat = self.taxonomies().all(|taxonomy| taxonomy.is_flat()));
        let text =
            Text::join([opening].into_iter().chain(sentences).chain([taxonomies, self.order_caveat(wording)]), " ");
        [Block::Paragraph { text, lead: drawn > 0 }].into_iter().chain(Block::figures(figures)).collect()
    }

    pub(super) fn summary(&self, wording: &Wording) -> Text {
        let opening = say!(wording, "language.tuples", slots = self.slot_names(), top = self.term(&self.top()));
        let attributes = self.attributes.iter().map(|attribute| attribute.describe(wording));
        Text::join([opening].into_iter().chain(attributes).chain([self.order_caveat(wording)]), " ")
    }

    fn slot_names(&self) -> Text {
        Text::term(format!("[{}]", self.names.all().join(", ")))
    }

    fn order_caveat(&self, wording: &Wording) -> Text {
        let doubtful = self.taxonomies().any(|taxonomy| !taxonomy.order_is_inclusion());
        if doubtful { say!(wording, "language.drawn-order") } else { Text::default() }
    }

    /// The attributes that span one or two axes, drawn as a grid.
    pub(super) fn grid(&self, scene: Scene, wording: &Wording) -> Option<Figure> {
        let extents = |slots: &Slots| -> Vec<(&str, [i64; 2])> {
            self.attributes.iter().zip(slots).flat_map(|(attribute, &value)| attribute.extents(value)).collect()
        };
        let corner = |slots: &Slots, end: usize| {
            let extents = extents(slots);
            (extents[0].1[end], extents.get(1).map_or(0, |(_, extent)| extent[end]))
        };
        let mut axes = extents(&self.top()).into_iter().map(|(name, [min, max])| (name, min..=max));
        let mut grid = Grid::new(axes.next()?, axes.next()).filter(|_| axes.next().is_none())?;
        for (members, ink) in [(scene.specific, Ink::Specific), (scene.general, Ink::General)] {
            for member in members.iter().filter(|member| !is_bottom(member)) {
                grid.outline(corner(member, 0), corner(member, 1), ink);
            }
        }
        let mut points: indexmap::IndexMap<(i64, i64), (Vec<String>, bool)> = indexmap::IndexMap::new();
        for (index, example) in scene.examples.iter().enumerate() {
            let (labels, positive) = points.entry(corner(&example.instance.point, 0)).or_insert((Vec::new(), true));
            labels.push(format!("{}{}", example.sign(), index + 1));
            *positive &= example.positive;
        }
        if points.values().any(|(labels, _)| labels.len() > 2) || scene.examples.len() > 99 {
            return None;
        }
        points.iter().for_each(|(at, (labels, positive))| grid.point(*at, labels, *positive));
        let caption =
            say!(wording, "language.grid", borders = !scene.general.is_empty(), examples = !scene.examples.is_empty());
        Some(grid.finish(caption.clone(), caption.to_string()))
    }
}
