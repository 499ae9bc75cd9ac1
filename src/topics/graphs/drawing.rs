//! A molecule as a figure, laid out by stress majorisation.

use std::f64::consts::TAU;

use petgraph::algo::dijkstra;

use super::Molecule;
use crate::document::{Figure, Ink, Text};

type Point = (f64, f64);

const BOND: f64 = 25.0;
const MARGIN: f64 = 9.0;
/// Room for a caption, and so at most four figures to a row.
const LEAST_WIDTH: f64 = 100.0;

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1).max(1e-6)
}

impl Molecule {
    /// Where each atom lies, in bond lengths, with the long axis level.
    pub fn layout(&self) -> Vec<Point> {
        let atoms = self.graph.node_count();
        // The distances along a chain that zigzags at 120°.
        let wanted_from = |atom| {
            let hops = dijkstra(&self.graph, atom, None, |_| 1u8);
            self.graph
                .node_indices()
                .map(|other| f64::from(hops[&other]))
                .map(|hops| (0.75 * hops * hops + 0.25 * (hops % 2.0)).sqrt())
                .collect()
        };
        let wanted: Vec<Vec<f64>> = self.graph.node_indices().map(wanted_from).collect();
        let others = |atom: usize| (0..atoms).filter(move |&other| other != atom);
        let relax = |start: usize| {
            let angle = |atom: usize| TAU * (0.2 + atom as f64 * (0.5 - 0.07 * start as f64));
            let mut places: Vec<Point> =
                (0..atoms).map(|atom| (angle(atom).cos() / 3.0 + 0.7 * atom as f64, angle(atom).sin() / 2.0)).collect();
            for atom in (0..atoms).cycle().take(if atoms > 1 { 60 * atoms } else { 0 }) {
                let (mut sum, mut weights) = ((0.0, 0.0), 0.0);
                for other in others(atom) {
                    let (own, theirs, weight) = (places[atom], places[other], wanted[atom][other].powi(-3));
                    let stretch = wanted[atom][other] / distance(own, theirs);
                    sum.0 += weight * (theirs.0 + stretch * (own.0 - theirs.0));
                    sum.1 += weight * (theirs.1 + stretch * (own.1 - theirs.1));
                    weights += weight;
                }
                places[atom] = (sum.0 / weights, sum.1 / weights);
            }
            let strain =
                |atom: usize, other: usize| (distance(places[atom], places[other]) / wanted[atom][other] - 1.0).powi(2);
            let stress: f64 = (0..atoms)
                .flat_map(|atom| others(atom).map(move |other| (atom, other)))
                .map(|(a, b)| strain(a, b))
                .sum();
            // Rounded, so that a last digit cannot pick another of two mirror images.
            ((stress * 100.0).round() as u64, places)
        };
        let (_, places) = (0..6).map(relax).min_by_key(|(stress, _)| *stress).unwrap_or_default();
        let turned = |step: u8| {
            let (sin, cos) = (f64::from(step) * TAU / 72.0).sin_cos();
            places.iter().map(|(x, y)| (x * cos - y * sin, x * sin + y * cos)).collect::<Vec<Point>>()
        };
        (0..36).map(turned).min_by_key(|places| (bounds(places).1.1 * 100.0).round() as u64).unwrap_or_default()
    }

    pub fn draw(&self, caption: Text) -> Figure {
        let places: Vec<Point> = self.layout().into_iter().map(|(x, y)| (x * BOND, y * BOND)).collect();
        let (corner, size) = bounds(&places);
        let width = f64::max(size.0 + 2.0 * MARGIN, LEAST_WIDTH);
        let place =
            |atom: usize| (places[atom].0 - corner.0 + (width - size.0) / 2.0, places[atom].1 - corner.1 + MARGIN);
        let alt = format!("{caption}: {self}");
        let mut figure = Figure { essential: true, ..Figure::new(caption, alt, (width, size.1 + 2.0 * MARGIN)) };
        let atoms = self.atoms();
        for (a, b, order) in self.bonds() {
            let (from, to) = (place(a), place(b));
            let along = ((to.0 - from.0) / distance(from, to), (to.1 - from.1) / distance(from, to));
            for stroke in 0..order {
                let aside = 2.6 * (f64::from(stroke) - f64::from(order - 1) / 2.0);
                let end = |atom: usize, inward: f64| {
                    let (at, clear) = (place(atom), inward * (4.5 + 1.5 * atoms[atom].len() as f64));
                    (at.0 + clear * along.0 - aside * along.1, at.1 + clear * along.1 + aside * along.0)
                };
                figure.line(end(a, 1.0), end(b, -1.0), Ink::Plain);
            }
        }
        atoms.iter().enumerate().for_each(|(atom, symbol)| figure.label(place(atom), symbol, Ink::Plain));
        figure
    }
}

/// The top left corner and the size of the box around some points.
fn bounds(places: &[Point]) -> (Point, Point) {
    let extreme = |pick: fn(f64, f64) -> f64| {
        places.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
    };
    let (least, most) = (extreme(f64::min), extreme(f64::max));
    (least, (most.0 - least.0, most.1 - least.1))
}
