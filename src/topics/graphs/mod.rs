//! Labelled graphs, as in predictive toxicology: small molecules and the connected subgraphs that they share.

mod drawing;
mod notation;
mod sampler;
mod study;

use petgraph::algo::is_isomorphic_matching;
use petgraph::graph::{EdgeReference, NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

pub use sampler::sample;
pub use study::Study;

/// A connected graph of atoms without the hydrogens. A bond's label is its order. Isomorphic ones are equal.
#[derive(Debug, Clone)]
pub struct Molecule {
    graph: UnGraph<&'static str, u8>,
    /// Each atom with the labels around it, sorted. It tells most molecules apart without a search.
    outline: Vec<(&'static str, u64)>,
}

impl PartialEq for Molecule {
    fn eq(&self, other: &Self) -> bool {
        self.outline == other.outline && is_isomorphic_matching(&self.graph, &other.graph, |a, b| a == b, |a, b| a == b)
    }
}

impl Molecule {
    fn new(graph: UnGraph<&'static str, u8>) -> Self {
        let surroundings = |atom: NodeIndex| {
            let code =
                |bond: EdgeReference<u8>| (label_code(graph[bond.target()]) * 4 + u64::from(*bond.weight())).pow(3);
            (graph[atom], graph.edges(atom).map(code).sum())
        };
        let mut outline: Vec<_> = graph.node_indices().map(surroundings).collect();
        outline.sort_unstable();
        Self { graph, outline }
    }

    pub fn atoms(&self) -> Vec<&'static str> {
        self.graph.node_weights().copied().collect()
    }

    /// Each bond's two atoms and its order.
    pub fn bonds(&self) -> Vec<(usize, usize, u8)> {
        self.graph
            .edge_references()
            .map(|bond| (bond.source().index(), bond.target().index(), *bond.weight()))
            .collect()
    }

    pub fn bond_count(&self) -> usize {
        self.graph.edge_count()
    }

    /// Each bond as a number that depends on its order and its two atoms alone.
    fn bond_codes(&self) -> Vec<u64> {
        let code = |bond: EdgeReference<u8>| {
            (label_code(self.graph[bond.source()]) * label_code(self.graph[bond.target()])).pow(2)
                * u64::from(*bond.weight())
        };
        self.graph.edge_references().map(code).collect()
    }

    /// Every connected subgraph with a number of bonds, with repeats; with a `sum`, those whose bonds' codes add up to it.
    fn pieces(&self, bonds: usize, sum: Option<u64>) -> Vec<Self> {
        let keep = |atoms: u32, chosen: u32| {
            Self::new(self.graph.filter_map(
                |atom, &label| (atoms >> atom.index() & 1 == 1).then_some(label),
                |bond, &order| (chosen >> bond.index() & 1 == 1).then_some(order),
            ))
        };
        if bonds == 0 {
            return (0..self.graph.node_count()).map(|atom| keep(1 << atom, 0)).collect();
        }
        let ends: Vec<u32> = self.bonds().iter().map(|(a, b, _)| 1 << a | 1 << b).collect();
        let connected = |chosen: u32| {
            let touched = || (0..ends.len()).filter(move |bond| chosen >> bond & 1 == 1).map(|bond| ends[bond]);
            let spread =
                |reached: u32| touched().fold(reached, |all, ends| if all & ends != 0 { all | ends } else { all });
            let reached = (0..bonds).fold(touched().next()?, |reached, _| spread(reached));
            touched().all(|ends| reached & ends != 0).then(|| keep(reached, chosen))
        };
        // Each set of bonds' sum extends that of the set without its lowest bond.
        let (codes, mut sums, mut pieces) = (self.bond_codes(), vec![0; 1 << ends.len()], Vec::new());
        for chosen in 1..sums.len() {
            sums[chosen] = sums[chosen & (chosen - 1)] + codes[chosen.trailing_zeros() as usize];
            if chosen.count_ones() as usize == bonds && sum.is_none_or(|sum| sum == sums[chosen]) {
                pieces.extend(connected(chosen as u32));
            }
        }
        pieces
    }

    /// Whether a fragment is a subgraph of this one, which may have further bonds between the same atoms.
    pub fn contains(&self, fragment: &Self) -> bool {
        self.pieces(fragment.bond_count(), Some(fragment.bond_codes().iter().sum())).contains(fragment)
    }

    /// Every connected subgraph once, the largest first.
    pub fn fragments(&self) -> Vec<Self> {
        (0..=self.bond_count()).rev().flat_map(|bonds| distinct(self.pieces(bonds, None))).collect()
    }
}

fn label_code(symbol: &str) -> u64 {
    symbol.bytes().map(u64::from).sum()
}

fn distinct(molecules: Vec<Molecule>) -> Vec<Molecule> {
    let mut kept = Vec::new();
    for molecule in molecules {
        if !kept.contains(&molecule) {
            kept.push(molecule);
        }
    }
    kept
}

/// Those of some distinct fragments that no other contains, the largest first.
pub fn maximal(mut fragments: Vec<Molecule>) -> Vec<Molecule> {
    fragments.sort_by_key(|fragment| std::cmp::Reverse(fragment.bond_count()));
    let mut kept: Vec<Molecule> = Vec::new();
    for fragment in fragments {
        if !kept.iter().any(|larger| larger.contains(&fragment)) {
            kept.push(fragment);
        }
    }
    kept
}

/// The maximal connected subgraphs that all of some molecules contain.
pub fn similarity(molecules: &[Molecule]) -> Vec<Molecule> {
    let mut common = molecules.first().map(Molecule::fragments).unwrap_or_default();
    common.retain(|fragment| molecules[1..].iter().all(|other| other.contains(fragment)));
    maximal(common)
}
