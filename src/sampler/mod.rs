//! From a seed and a lecturer's wishes to problems that are worth setting and equally hard.

mod examples;
mod plan;
mod shape;
mod wishes;

use rand::{RngExt, SeedableRng};
use sha2::{Digest, Sha256};

pub use plan::{Load, Plan, Recipe};
pub use wishes::{Difficulty, Feature, Wishes};

use crate::language::{Instance, Language, Slots};

/// A source of random numbers whose values never change for a seed.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream for one purpose, such as a question of a paper. Streams with different names are independent.
pub fn stream(seed: u64, names: &[&str]) -> Stream {
    let mut hash = Sha256::new_with_prefix(seed.to_le_bytes());
    for name in names {
        hash.update((name.len() as u64).to_le_bytes());
        hash.update(name);
    }
    Stream::from_seed(hash.finalize().into())
}

/// A random instance that a hypothesis other than ⊥ covers.
pub fn instance_under(language: &dyn Language, hypothesis: &Slots, stream: &mut Stream) -> Instance {
    language.instance_under(hypothesis, &mut |bound| stream.random_range(0..bound))
}

/// Gives an instance a number wherever its leaf stands for a range.
pub fn with_numbers(language: &dyn Language, mut instance: Instance, stream: &mut Stream) -> Instance {
    let attributes = language.as_tuples().map_or(&[][..], |tuples| tuples.attributes());
    let mut number = |slot: usize| {
        let taxonomy = attributes[slot].as_taxonomy()?;
        let [low, high] = taxonomy.range(instance.point[slot])?;
        let whole = low.ceil() as i64..=high.floor() as i64;
        let number = if whole.is_empty() { low.to_string() } else { stream.random_range(whole).to_string() };
        (!attributes[slot].words().contains(&number)).then_some((slot, number))
    };
    instance.numbers = (0..attributes.len()).filter_map(&mut number).collect();
    instance
}
