//! A target concept, and examples of it of which every one changes the borders.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Stream, instance_under};
use crate::language::{Example, Hypothesis, Instance, Language, Side, is_bottom};
use crate::problem::{Borders, Problem};
use crate::solver::{Outcome, Step, Trace, step};

/// The outline of one attempt.
#[derive(Clone, Copy)]
pub struct Course {
    pub examples: usize,
    pub ending: Outcome,
    pub negative_first: bool,
    pub widest_border: usize,
    pub most_candidates: usize,
}

/// Tries for one example before the attempt is given up.
const TRIES: usize = 8;

/// One attempt at a trace in a language; most fail, cheaply.
pub fn sample(setting: &Problem, course: Course, stream: &mut Stream) -> Option<Trace> {
    let language = setting.language();
    let target = target(language, stream)?;
    let start = Borders::initial(language);
    let (mut examples, mut steps) = (Vec::<Example>::new(), Vec::<Step>::new());
    for (index, positive) in signs(course, stream).into_iter().enumerate() {
        let before = steps.last().map_or(&start, |step| &step.after);
        let wanted = if index + 1 == course.examples { course.ending } else { Outcome::Open };
        let (example, step) = (0..TRIES).find_map(|_| {
            let instance = match (wanted, positive) {
                (Outcome::Collapsed, _) => noise(language, before, positive, stream)?,
                (_, true) => instance_under(language, &target, stream),
                (_, false) => negative(language, before, &target, course.ending == Outcome::Converged, stream)?,
            };
            let example = Example { positive, instance };
            let is_news = before[Side::refined_by(&example)].iter().any(|member| !language.fits(member, &example));
            if !is_news || examples.iter().any(|earlier| earlier.instance.point == example.instance.point) {
                return None;
            }
            let step = step(language, before, &example).ok()?;
            let small = step.examined <= course.most_candidates
                && Side::BOTH.iter().all(|&side| step.after[side].len() <= course.widest_border);
            (small && Outcome::of(&step.after) == wanted).then_some((example, step))
        })?;
        examples.push(example);
        steps.push(step);
    }
    Some(Trace { problem: Problem { examples, ..setting.emptied() }, start, steps })
}

/// The least generalisation of two or three instances, each near the last, so that few examples can pin it down.
pub fn target(language: &dyn Language, stream: &mut Stream) -> Option<Hypothesis> {
    let top = language.top();
    let mut above = top.clone();
    for _ in 0..stream.random_range(1..=3) {
        let children = language.children(&above);
        above = children.choose(stream).filter(|child| !is_bottom(child)).cloned().unwrap_or(above);
    }
    let mut target = language.bottom();
    for _ in 0..stream.random_range(2..=3) {
        let instance = instance_under(language, &above, stream);
        target = language.generalise(&target, &instance.point).ok()?.choose(stream)?.clone();
    }
    (target != top && language.children(&target) != [language.bottom()]).then_some(target)
}

/// Two or more of each class where there is room, in random order after the first.
fn signs(course: Course, stream: &mut Stream) -> Vec<bool> {
    let positives = match course.examples {
        0..=2 => 1,
        3 => stream.random_range(1..=2),
        examples => stream.random_range(2..=examples.div_ceil(2)),
    };
    let mut signs: Vec<bool> = (0..course.examples).map(|index| index < positives).collect();
    if course.negative_first {
        signs.reverse();
    }
    if let Some((_, rest)) = signs.split_first_mut() {
        rest.shuffle(stream);
    }
    signs
}

/// An instance outside the target that G still covers. A near miss lies just outside.
fn negative(
    language: &dyn Language,
    before: &Borders,
    target: &Hypothesis,
    converging: bool,
    stream: &mut Stream,
) -> Option<Instance> {
    let mut above = before[Side::G].choose(stream).filter(|member| *member != target && !is_bottom(member))?.clone();
    let depth = if converging { [1, 2, usize::MAX, usize::MAX] } else { [0, 1, 2, usize::MAX] };
    for _ in 0..*depth.choose(stream)? {
        let mut closer = language.children(&above);
        closer.retain(|child| child != target && language.subsumes(child, target));
        let Some(child) = closer.choose(stream) else { break };
        above = child.clone();
    }
    (0..TRIES).map(|_| instance_under(language, &above, stream)).find(|instance| !language.covers(target, instance))
}

/// An example whose class no remaining hypothesis agrees with.
fn noise(language: &dyn Language, before: &Borders, positive: bool, stream: &mut Stream) -> Option<Instance> {
    let under = if positive {
        language.top()
    } else {
        before[Side::S].choose(stream).filter(|member| !is_bottom(member))?.clone()
    };
    Some(instance_under(language, &under, stream))
}
