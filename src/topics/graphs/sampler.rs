//! Small compounds that respect valence, each class built around a functional group.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Molecule, similarity};
use crate::language::{Example, Hypothesis, Instance};
use crate::problem::{LanguageKind, Problem, ProblemFile};
use crate::sampler::{Difficulty, Stream};
use crate::topics::concepts::Class;

/// Atoms that hang from a carbon, with the order of their bond.
type Group = (&'static str, u8);

const GROUPS: [Group; 7] = [("O", 1), ("O", 2), ("N", 1), ("S", 1), ("Cl", 1), ("Br", 1), ("F", 1)];
const TRIES: usize = 40;

/// A random carbon skeleton, now and then with a ring or a double bond, that carries each group on a carbon of its own.
fn compound(atoms: usize, groups: &[Group], stream: &mut Stream) -> Option<Molecule> {
    let carbons = atoms.checked_sub(groups.len()).filter(|&carbons| carbons >= groups.len().max(2))?;
    let mut graph = petgraph::graph::UnGraph::default();
    let mut skeleton: Vec<_> = (0..carbons).map(|_| graph.add_node("C")).collect();
    let ring = if carbons >= 3 && stream.random_ratio(1, 5) { stream.random_range(3..=carbons) } else { 0 };
    let double = stream.random_range(1..4 * carbons);
    for carbon in 1..carbons {
        let parent =
            if carbon < ring || stream.random_ratio(2, 3) { carbon - 1 } else { stream.random_range(0..carbon) };
        graph.add_edge(skeleton[parent], skeleton[carbon], if carbon == double && ring == 0 { 2 } else { 1 });
    }
    if ring > 0 {
        graph.add_edge(skeleton[0], skeleton[ring - 1], 1);
    }
    skeleton.shuffle(stream);
    for (&(symbol, order), &carbon) in groups.iter().zip(&skeleton) {
        let atom = graph.add_node(symbol);
        graph.add_edge(carbon, atom, order);
    }
    let is_sound = |&carbon: &_| {
        let orders: Vec<u8> = graph.edges(carbon).map(|bond| *bond.weight()).collect();
        orders.iter().sum::<u8>() <= 4 && orders.iter().filter(|&&order| order > 1).count() <= 1
    };
    skeleton.iter().all(is_sound).then(|| Molecule::new(graph))
}

/// Different compounds with the same groups, and their similarity, which has two fragments of a bond or more.
fn class(count: usize, atoms: usize, groups: &[Group], stream: &mut Stream) -> Option<(Vec<Molecule>, Vec<Molecule>)> {
    (0..TRIES).find_map(|_| {
        let drawn = (0..count).map(|_| compound(atoms, groups, stream)).collect::<Option<_>>()?;
        let compounds = Some(super::distinct(drawn)).filter(|compounds| compounds.len() == count)?;
        let shared = similarity(&compounds);
        let first_two_share_more = count == 2 || {
            let pair = similarity(&compounds[..2]);
            pair != shared && (2..=3).contains(&pair.len())
        };
        (shared.len() == 2 && first_two_share_more).then_some((compounds, shared))
    })
}

/// Three positives and two or three negatives, each class with one minimal hypothesis, and three new compounds.
pub fn sample(_: &Problem, difficulty: Difficulty, stream: &mut Stream) -> Option<Problem> {
    let [atoms, negatives] = difficulty.of([[6, 2], [6, 3], [7, 3]]);
    let mut groups = GROUPS;
    groups.shuffle(stream);
    // The classes have one group in common, so that no single atom settles everything.
    let [common, positive, negative, ..] = groups;
    let (positives, in_positives) = class(3, atoms, &[common, positive], stream)?;
    let (negatives, in_negatives) = class(negatives, atoms, &[common, negative], stream)?;
    let has =
        |compound: &Molecule, hypothesis: &[Molecule]| hypothesis.iter().all(|fragment| compound.contains(fragment));
    let mut compounds: Vec<Molecule> = [positives, negatives].concat();
    let examples = compounds.len();
    // Every new compound has all three groups, so only its structure decides. Classes are drawn once all are in reach.
    let mut pools: [Vec<Molecule>; 4] = Default::default();
    for (tried, new) in
        (0..2 * TRIES).filter_map(|_| compound(atoms + 2, &[common, positive, negative], stream)).enumerate()
    {
        let fewest = pools.iter().map(Vec::len).min()?;
        if fewest >= 3 || (fewest == 0 && tried >= TRIES / 2) {
            break;
        }
        let pool = &mut pools[Class::of([has(&new, &in_positives), has(&new, &in_negatives)]) as usize];
        pool.extend((!pool.contains(&new)).then_some(new));
    }
    pools.iter().all(|pool| pool.len() >= 2).then_some(())?;
    while compounds.len() < examples + 3 {
        compounds.extend(pools[*[0, 1, 2, 3].choose(stream)?].pop());
    }
    let items: Vec<String> = compounds.iter().map(ToString::to_string).collect();
    let alone =
        |item: usize| Instance::from((0..compounds.len()).map(|slot| u64::from(slot == item)).collect::<Hypothesis>());
    Some(Problem {
        examples: (0..examples).map(|item| Example { positive: item < 3, instance: alone(item) }).collect(),
        queries: (examples..compounds.len()).map(alone).collect(),
        ..ProblemFile { language: LanguageKind::Itemsets, items, ..ProblemFile::default() }.build().ok()?
    })
}
