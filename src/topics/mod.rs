//! The topics that courses teach beside version spaces: for each, a solver and a sampler.

pub mod concepts;
pub mod coverage;
pub mod generalisation;
pub mod graphs;
pub mod horn;
pub mod pac;

use rustc_hash::FxHashSet;

use crate::language::{Example, Instance, Slots};
use crate::problem::Problem;
use crate::sampler::{Difficulty, Stream, instance_under};

/// One attempt at examples in a language. It keeps only data of a size that the difficulty fixes, so that
/// variants are equally hard.
pub type Sampler = fn(&Problem, Difficulty, &mut Stream) -> Option<Problem>;

/// The examples of one class, or of both, each with its number from 1.
pub fn numbered(problem: &Problem, class: Option<bool>) -> impl Iterator<Item = (usize, &Instance)> {
    (1..)
        .zip(&problem.examples)
        .filter(move |(_, example)| class.is_none_or(|class| class == example.positive))
        .map(|(number, example)| (number, &example.instance))
}

/// The numbers of the examples of one class, or of both, that a hypothesis covers.
pub fn covered(problem: &Problem, hypothesis: &Slots, class: Option<bool>) -> Vec<usize> {
    numbered(problem, class)
        .filter(|(_, instance)| problem.language.covers(hypothesis, instance))
        .map(|(number, _)| number)
        .collect()
}

/// Random instances that a hypothesis covers.
fn instances(setting: &Problem, under: &Slots, count: usize, stream: &mut Stream) -> Vec<Instance> {
    (0..count).map(|_| instance_under(setting.language(), under, stream)).collect()
}

/// The positives and then the negatives as a problem, unless an instance is there twice.
fn labelled(setting: &Problem, positives: Vec<Instance>, negatives: Vec<Instance>) -> Option<Problem> {
    let class =
        |instances: Vec<Instance>, positive| instances.into_iter().map(move |instance| Example { positive, instance });
    let examples: Vec<Example> = class(positives, true).chain(class(negatives, false)).collect();
    let distinct = examples.iter().map(|example| &example.instance.point).collect::<FxHashSet<_>>().len();
    (distinct == examples.len()).then(|| Problem { examples, ..setting.emptied() })
}

/// Random examples of each class. An itemset among them has two items or more, and lacks one.
fn random_itemsets(
    setting: &Problem,
    [positives, negatives]: [usize; 2],
    under: &Slots,
    stream: &mut Stream,
) -> Option<Problem> {
    let mut draw = |under: &Slots, count: usize| {
        let mut drawn = instances(setting, under, 3 * count, stream);
        drawn.retain(|instance| (2..instance.point.len()).contains(&size(&instance.point)));
        drawn.get(..count).map(<[Instance]>::to_vec)
    };
    labelled(setting, draw(under, positives)?, draw(&setting.language.top(), negatives)?)
}

/// The number of items in an itemset.
pub fn size(itemset: &Slots) -> usize {
    itemset.iter().filter(|&&present| present == 1).count()
}
