//! Coverage space: a hypothesis as a point, negatives covered against positives covered.

use rand::seq::IndexedRandom;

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
    if problem.examples.len() <= 8 { 2 } else { 3 }
}

/// One attempt at a path down from the top, on which each step sheds a negative and two positives stay to the end.
pub fn path(problem: &Problem, steps: usize, stream: &mut Stream) -> Option<Vec<Hypothesis>> {
    let mut path = vec![problem.language.top()];
    for step in 0..steps {
        let [before, _] = point(problem, &path[step]);
        let mut children = problem.language.children(&path[step]);
        children.retain(
            |child| matches!(point(problem, child), [negatives, positives] if negatives < before && positives >= 2),
        );
        path.push(children.choose(stream)?.clone());
    }
    // A path that loses no positive shows no trade-off.
    (point(problem, &path[steps])[1] < point(problem, &path[0])[1]).then_some(path)
}

/// Positives that crowd under a chain of hypotheses, and negatives that thin out along it.
pub fn sample(setting: &Problem, difficulty: Difficulty, stream: &mut Stream) -> Option<Problem> {
    let (language, each) = (setting.language(), difficulty.of([4, 5, 6]));
    let mut chain = vec![language.top()];
    for step in 0..difficulty.of([2, 3, 3]) {
        chain
            .push(language.children(&chain[step]).choose(stream).filter(|child| **child != language.bottom())?.clone());
    }
    let mut draw = |levels: &[Hypothesis]| {
        (0..each)
            .map(|_| Some(instance_under(language, levels.choose(stream)?, stream)))
            .collect::<Option<Vec<Instance>>>()
    };
    let problem = labelled(setting, draw(&chain[1..])?, draw(&chain[..chain.len() - 1])?)?;
    path(&problem, steps(&problem), stream).map(|_| problem)
}
