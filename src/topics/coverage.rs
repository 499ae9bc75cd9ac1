//! Coverage space: a hypothesis as a point, negatives covered against positives covered.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{covered, labelled};
use crate::language::{Hypothesis, Instance, Slots};
use crate::problem::Problem;
use crate::sampler::{Difficulty, Stream, instance_under};

/// The negatives and the positives that a hypothesis covers.
pub type Point = [usize; 2];

pub fn point(problem: &Problem, hypothesis: &Slots) -> Point {
    [false, true].map(|class| covered(problem, hypothesis, Some(class)).len())
}

/// The most examples that the top, or a hypothesis at one of some points, gives their class.
pub fn most_correct(problem: &Problem, points: &[Point]) -> usize {
    let top = point(problem, &problem.language.top());
    let correct = |&[negatives, positives]: &Point| positives.saturating_add(top[0].saturating_sub(negatives));
    points.iter().chain([&top]).map(correct).max().unwrap_or(0)
}

/// How many specialisations a path through so many examples has.
pub fn steps(problem: &Problem) -> usize {
    if problem.examples.len() <= 10 { 2 } else { 3 }
}

/// One attempt at a greedy path down from the top: each step takes a most accurate child that sheds a negative.
pub fn path(problem: &Problem, steps: usize, stream: &mut Stream) -> Option<Vec<Hypothesis>> {
    let mut path = vec![problem.language.top()];
    for step in 0..steps {
        let [before, _] = point(problem, &path[step]);
        let mut children = problem.language.children(&path[step]);
        children.shuffle(stream);
        let scored = children.into_iter().map(|child| (point(problem, &child), child));
        let useful = scored.filter(|&([negatives, positives], _)| negatives < before && positives > 0);
        path.push(useful.max_by_key(|&([negatives, positives], _)| positives + before - negatives)?.1);
    }
    // A path that loses no positive shows no trade-off.
    (point(problem, &path[steps])[1] < point(problem, &path[0])[1]).then_some(path)
}

/// A set number of examples, split between the classes at random so that the points differ between variants.
pub fn sample(setting: &Problem, difficulty: Difficulty, stream: &mut Stream) -> Option<Problem> {
    let (language, examples) = (setting.language(), difficulty.of([10, 14, 18]));
    let mut chain = vec![language.top()];
    for step in 0..difficulty.of([2, 3, 3]) {
        let children = language.children(&chain[step]);
        chain.push(children.choose(stream).filter(|child| **child != language.bottom())?.clone());
    }
    let positives = stream.random_range(examples * 3 / 10..=examples * 7 / 10);
    let mut drawn: Vec<Instance> = Vec::new();
    for _ in 0..4 * examples {
        let levels = if drawn.len() < positives { &chain[1..] } else { &chain[..] };
        let instance = instance_under(language, levels.choose(stream)?, stream);
        if drawn.len() < examples && drawn.iter().all(|other| other.point != instance.point) {
            drawn.push(instance);
        }
    }
    let problem = labelled(setting, drawn.get(..positives)?.to_vec(), drawn.get(positives..examples)?.to_vec())?;
    // Where the path ends is drawn first, or nearly every path would end on the axis.
    let left = stream.random_range(0..=2);
    let last = path(&problem, steps(&problem), stream)?.pop()?;
    (point(&problem, &last)[0].min(2) == left).then_some(problem)
}
