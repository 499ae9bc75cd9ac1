//! Contexts whose lattices and hypotheses have a set size.

use rand::seq::IndexedRandom;

use super::{Class, Context, Hypotheses, from_itemset};
use crate::language::{Instance, Side};
use crate::problem::Problem;
use crate::sampler::{self, Difficulty, Stream};
use crate::solver::Trace;
use crate::topics::{random_itemsets, size};

/// Whether every attribute tells some objects apart.
fn is_lively(context: &Context) -> bool {
    context.columns.iter().all(|column| !column.is_clear() && !column.is_full())
}

/// Objects without classes, and a set number of concepts.
pub fn sample_context(setting: &Problem, difficulty: Difficulty, stream: &mut Stream) -> Option<Problem> {
    let [objects, concepts] = difficulty.of([[4, 8], [5, 11], [6, 14]]);
    let problem = random_itemsets(setting, [objects, 0], &setting.language.top(), stream)?;
    let context = Context::of(&problem, None);
    (is_lively(&context) && context.concepts().ok()?.len() == concepts).then_some(problem)
}

/// Two classes with two minimal hypotheses each, and new objects whose classes are drawn independently.
pub fn sample_two_classes(setting: &Problem, difficulty: Difficulty, stream: &mut Stream) -> Option<Problem> {
    let [positives, negatives, hypotheses] = difficulty.of([[3, 3, 4], [4, 3, 6], [4, 4, 8]]);
    let problem = random_itemsets(setting, [positives, negatives], &setting.language.top(), stream)?;
    let both = Hypotheses::of(&problem).ok()?;
    let is_right_size = both[0].all.len() == hypotheses && both.iter().all(|own| own.minimal.len() == 2);
    (is_right_size && is_lively(&Context::of(&problem, None))).then_some(())?;
    let mut pools = Class::ALL.map(|class| unseen(&problem, &both, class));
    pools.iter().all(|pool| pool.len() >= 2).then_some(())?;
    let mut queries = Vec::new();
    while queries.len() < 3 {
        let pool = &mut pools[*[0, 1, 2, 3].choose(stream)?];
        if let Some(query) = pool.choose(stream).cloned() {
            pool.retain(|other| other.point != query.point);
            queries.push(query);
        }
    }
    Some(Problem { queries, ..problem })
}

/// Two classes that a conjunction separates, and a new object that the version space and the hypotheses may differ on.
pub fn sample_separable(setting: &Problem, difficulty: Difficulty, stream: &mut Stream) -> Option<Problem> {
    let [negatives, shared, general, hypotheses] = difficulty.of([[2, 2, 1, 4], [3, 3, 2, 5], [4, 3, 2, 7]]);
    let target = sampler::target(setting.language(), stream).filter(|target| size(target) == shared)?;
    let problem = random_itemsets(setting, [3, negatives], &target, stream)?;
    let trace = Trace::new(problem.clone()).ok()?;
    let borders = trace.last();
    (borders[Side::S] == [target] && borders[Side::G].len() == general && borders[Side::G] != borders[Side::S])
        .then_some(())?;
    let both = Hypotheses::of(&problem).ok().filter(|[positive, _]| positive.all.len() == hypotheses)?;
    let query = unseen(&problem, &both, *Class::ALL.choose(stream)?).choose(stream)?.clone();
    Some(Problem { queries: vec![query], ..problem })
}

/// The itemsets of a class that are no examples, and neither nearly empty nor full.
fn unseen(problem: &Problem, both: &[Hypotheses; 2], class: Class) -> Vec<Instance> {
    let fits = |instance: &Instance| {
        (2..instance.point.len()).contains(&size(&instance.point))
            && problem.examples.iter().all(|example| example.instance.point != instance.point)
            && Hypotheses::classify(both, &from_itemset(&instance.point)) == class
    };
    problem.language.instances().filter(fits).collect()
}
