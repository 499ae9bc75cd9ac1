//! Counting and redundancy in any language that is a product of per-slot orders.

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Count, Hypothesis, Language, Region, Side, is_bottom, pairwise_redundancies};
use crate::base::limits::COUNTING_EFFORT;

pub trait Product: Language {
    fn slots(&self) -> usize;

    fn slot_subsumes(&self, slot: usize, general: u64, specific: u64) -> bool;

    /// See [`super::attribute::Attribute::classes`].
    fn slot_classes(&self, slot: usize, landmarks: &[u64]) -> Option<Vec<(u64, u64)>>;
}

/// Which of a region's bounds a partly chosen hypothesis still meets, one bit each.
type Bits = SmallVec<u64, 2>;

fn bits(length: usize, set: impl Fn(usize) -> bool) -> Bits {
    let mut words = smallvec::from_elem(0, length.div_ceil(64));
    (0..length).filter(|&bit| set(bit)).for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
    words
}

fn both(a: &Bits, b: &Bits) -> Bits {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

fn overlap(a: &Bits, b: &Bits) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

/// Counts slot by slot, merging the choices that leave the same bounds in play.
pub fn count(language: &impl Product, region: Region) -> Count {
    if region.general.is_empty() {
        return 0.into();
    }
    let with_bottom = region.specific.iter().any(|member| is_bottom(member));
    let uppers: Vec<&Hypothesis> = region.general.iter().filter(|member| !is_bottom(member)).collect();
    let lowers = if with_bottom { &[] } else { region.specific };
    let bounds: Vec<&Hypothesis> = uppers.iter().copied().chain(lowers).chain(region.excluded).collect();
    let (first_lower, first_excluded) = (uppers.len(), uppers.len() + lowers.len());
    let upper_bits = bits(bounds.len(), |bit| bit < first_lower);
    let lower_bits = bits(bounds.len(), |bit| (first_lower..first_excluded).contains(&bit));
    let viable = |met: &Bits| overlap(met, &upper_bits) && (with_bottom || overlap(met, &lower_bits));

    let mut effort = 0;
    let mut choices: Vec<FxHashMap<Bits, u128>> = Vec::new();
    for slot in 0..language.slots() {
        let mut landmarks: Vec<u64> = bounds.iter().map(|bound| bound[slot]).collect();
        landmarks.sort_unstable();
        landmarks.dedup();
        let Some(classes) = language.slot_classes(slot, &landmarks) else { return Count::TooCostly };
        effort += classes.len() * bounds.len() / 16;
        if effort > COUNTING_EFFORT {
            return Count::TooCostly;
        }
        let mut tally = FxHashMap::default();
        for (value, values) in classes {
            let met = bits(bounds.len(), |bit| match bit < first_lower {
                true => language.slot_subsumes(slot, bounds[bit][slot], value),
                false => language.slot_subsumes(slot, value, bounds[bit][slot]),
            });
            if viable(&met) {
                *tally.entry(met).or_default() += u128::from(values);
            }
        }
        choices.push(tally);
    }

    // Per slot, the excluded points that no later slot can shake off.
    let mut stuck = vec![bits(bounds.len(), |bit| bit >= first_excluded); choices.len()];
    for slot in (1..choices.len()).rev() {
        stuck[slot - 1] = choices[slot].keys().fold(stuck[slot].clone(), |stuck, met| both(&stuck, met));
    }
    let mut ways = FxHashMap::from_iter([(bits(bounds.len(), |_| true), BigUint::from(1u8))]);
    for (tally, stuck) in choices.iter().zip(&stuck) {
        effort += ways.len() * tally.len() * stuck.len();
        if effort > COUNTING_EFFORT {
            return Count::TooCostly;
        }
        let mut next: FxHashMap<Bits, BigUint> = FxHashMap::default();
        for (so_far, number) in &ways {
            for (met, &values) in tally {
                let met = both(so_far, met);
                if viable(&met) && !overlap(&met, stuck) {
                    *next.entry(met).or_default() += number * values;
                }
            }
        }
        ways = next;
    }
    Count::Exact(ways.into_values().sum::<BigUint>() + u8::from(with_bottom))
}

/// Finds redundant members through a trie of their slots, where comparing all pairs would be slow.
pub fn redundancies(language: &impl Product, side: Side, members: &[Hypothesis]) -> Vec<Option<usize>> {
    if members.len() < 64 {
        return pairwise_redundancies(language, side, members);
    }
    let bottom = members.iter().position(|member| is_bottom(member));
    if side == Side::S && bottom.is_some() {
        return (0..members.len()).map(|index| bottom.filter(|&bottom| bottom != index)).collect();
    }
    let trie = Trie::new(members, bottom);
    let beyond = |slot, outer, inner| match side {
        Side::G => language.slot_subsumes(slot, outer, inner),
        Side::S => language.slot_subsumes(slot, inner, outer),
    };
    let find = |stack: &mut Vec<(u32, usize)>, index: usize| match Some(index) == bottom {
        true => Some((index + 1) % members.len()),
        false => trie.find_other(index, &members[index], &beyond, stack),
    };
    (0..members.len()).into_par_iter().with_min_len(512).map_init(Vec::new, find).collect()
}

struct Trie(Vec<Branch>);

/// Links are indices, with 0 for none. In the last slot, `child` is the member's index instead.
struct Branch {
    value: u64,
    child: u32,
    sibling: u32,
}

impl Trie {
    fn new(members: &[Hypothesis], except: Option<usize>) -> Self {
        let mut branches = vec![Branch { value: 0, child: 0, sibling: 0 }];
        let mut order: Vec<usize> = (0..members.len()).filter(|&index| Some(index) != except).collect();
        // Once sorted, a member can only share the start of the path of the one before it.
        order.sort_by_key(|&index| &members[index]);
        let (mut path, mut previous): (Vec<usize>, &[u64]) = (vec![0], &[]);
        for index in order {
            let shared = previous.iter().zip(members[index].iter()).take_while(|(a, b)| a == b).count();
            previous = &members[index];
            path.truncate(shared + 1);
            for &value in &previous[shared..] {
                let (parent, own) = (path[path.len() - 1], branches.len());
                let sibling = std::mem::replace(&mut branches[parent].child, own as u32);
                branches.push(Branch { value, child: 0, sibling });
                path.push(own);
            }
            branches[path[path.len() - 1]].child = index as u32;
        }
        Self(branches)
    }

    fn find_other(
        &self,
        index: usize,
        member: &[u64],
        beyond: &impl Fn(usize, u64, u64) -> bool,
        stack: &mut Vec<(u32, usize)>,
    ) -> Option<usize> {
        stack.clear();
        stack.push((self.0[0].child, 0));
        while let Some((mut at, slot)) = stack.pop() {
            while at != 0 {
                let branch = &self.0[at as usize];
                if branch.value == member[slot] || beyond(slot, branch.value, member[slot]) {
                    if slot + 1 < member.len() {
                        stack.push((branch.child, slot + 1));
                    } else if branch.child as usize != index {
                        return Some(branch.child as usize);
                    }
                }
                at = branch.sibling;
            }
        }
        None
    }
}
