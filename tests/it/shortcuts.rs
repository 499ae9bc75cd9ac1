//! A search for a way of earning marks on a trace without doing the work.

use itertools::iproduct;
use rayon::prelude::*;
use vsexam::Outcome;
use vsexam::internals::answers::{Claim, Key, Place, Response, StepAnswer, TraceAnswer};
use vsexam::internals::document::Wording;
use vsexam::internals::language::{Hypothesis, Language};
use vsexam::internals::marking::Marker;
use vsexam::internals::problem::{Borders, Problem};
use vsexam::internals::solver::Reason;

use crate::class::{CASES, Case};

/// The paper as it is seen after some examples.
#[derive(Clone, Copy)]
struct Seen<'a> {
    problem: &'a Problem,
    count: usize,
}

impl<'a> Seen<'a> {
    fn language(self) -> &'a dyn Language {
        self.problem.language()
    }

    /// The least hypothesis over some examples, as Find-S has it.
    fn generalised(self, examples: impl Iterator<Item = usize>) -> Hypothesis {
        examples.fold(self.language().bottom(), |held, index| {
            let moves = self.language().generalise(&held, &self.problem.examples[index].instance.point);
            moves.unwrap().into_iter().next().unwrap_or(held)
        })
    }

    fn copy(self, index: usize) -> Hypothesis {
        self.generalised([index].into_iter())
    }

    fn with_sign(self, positive: bool) -> impl DoubleEndedIterator<Item = usize> + 'a {
        (0..self.count).filter(move |&index| self.problem.examples[index].positive == positive)
    }

    fn or_bottom(self, examples: impl IntoIterator<Item = usize>) -> Vec<Hypothesis> {
        let copies: Vec<Hypothesis> = examples.into_iter().map(|index| self.copy(index)).collect();
        if copies.is_empty() { vec![self.language().bottom()] } else { copies }
    }

    /// Those of the top's children that are over the first positive: its values, one at a time.
    fn pieces(self) -> Vec<Hypothesis> {
        let (language, top) = (self.language(), self.language().top());
        let Some(first) = self.with_sign(true).next().filter(|_| self.with_sign(false).next().is_some()) else {
            return vec![top];
        };
        language
            .children(&top)
            .into_iter()
            .filter(|child| language.covers(child, &self.problem.examples[first].instance))
            .collect()
    }
}

type Way = (&'static str, fn(Seen) -> Vec<Hypothesis>);

const COPIES: [Way; 5] = [
    ("the top", |seen| vec![seen.language().top()]),
    ("the bottom", |seen| vec![seen.language().bottom()]),
    ("the first positive", |seen| seen.or_bottom(seen.with_sign(true).next())),
    ("the latest positive", |seen| seen.or_bottom(seen.with_sign(true).next_back())),
    ("every positive", |seen| seen.or_bottom(seen.with_sign(true))),
];

/// These specialise G once, without looking at the negative.
const BLIND_SPECIALISATIONS: [Way; 2] = [
    ("the first positive's values", |seen| seen.pieces()),
    ("one of its values", |seen| seen.pieces().into_iter().take(1).collect()),
];

const COPIES_FOR_G: [Way; 2] = [
    ("the latest negative", |seen| seen.or_bottom(seen.with_sign(false).next_back())),
    ("the top until a negative", |seen| match seen.with_sign(false).next() {
        Some(_) => seen.or_bottom(seen.with_sign(true).next()),
        None => vec![seen.language().top()],
    }),
];

const FIND_S: Way = ("Find-S", |seen| vec![seen.generalised(seen.with_sign(true))]);

/// Members to be dropped at the next step, when they prove wrong.
const DECOYS: [Way; 4] = [
    ("none", |_| Vec::new()),
    ("one at step 1", |seen| Vec::from_iter((seen.count == 1).then(|| seen.copy(1)))),
    ("the next example", |seen| {
        Vec::from_iter((seen.count < seen.problem.examples.len()).then(|| seen.copy(seen.count)))
    }),
    ("the latest example", |seen| vec![seen.copy(seen.count - 1)]),
];

type Collapse = (&'static str, fn(Seen) -> bool);

const COLLAPSES: [Collapse; 4] = [
    ("never", |_| false),
    ("at the end", |seen| seen.count == seen.problem.examples.len()),
    ("at the first negative", |seen| seen.with_sign(false).next().is_some()),
    ("at the second negative", |seen| seen.with_sign(false).nth(1).is_some()),
];

#[derive(Clone, Copy)]
struct Shortcut {
    general: Way,
    specific: Way,
    decoy: Way,
    has_decoy_in_s: bool,
    collapse: Collapse,
    ending: Outcome,
}

impl Shortcut {
    /// Whatever leaves a border is said to be wrong about the example, and the rest to fail the other border's check.
    fn written(self, problem: &Problem) -> TraceAnswer {
        let mut before = problem.start_borders();
        let step = |count: usize| {
            let (seen, is_positive) = (Seen { problem, count }, problem.examples[count - 1].positive);
            let mut sets = [self.general, self.specific].map(|(_, way)| way(seen));
            sets[usize::from(self.has_decoy_in_s)].extend(self.decoy.1(seen));
            let [general, specific] = if self.collapse.1(seen) { Default::default() } else { sets };
            let borders = Borders::new(general, specific);
            let claim = |hypothesis, reason| Claim { place: Place::File, hypothesis, reason, in_field: true };
            let mut claims: Vec<Claim> =
                before.without(&borders).map(|(_, member)| claim(Some(member.clone()), None)).collect();
            claims.push(claim(None, Some(if is_positive { Reason::NotBelowG } else { Reason::NotAboveS })));
            before = borders;
            StepAnswer { claims, ..(&before).into() }
        };
        TraceAnswer {
            steps: (1..=problem.examples.len()).map(step).collect(),
            ending: Some(self.ending),
            ..TraceAnswer::default()
        }
    }

    fn share(self, key: &Key) -> f64 {
        let question = &key.questions[0];
        let response = Response::Trace(self.written(question.problem.as_ref().unwrap()));
        Marker::new(question, &key.rubric, Wording::builtin()).mark(&response).unwrap().marks.0 / question.marks.0
    }
}

/// The best shortcut on a few papers is then measured on them all, with its nearest rivals.
fn assert_best_is_within(limit: f64, generals: &[Way], specifics: &[Way], cases: &[&Case]) {
    const FINALISTS: usize = 40;
    let ways = iproduct!(
        generals,
        specifics,
        DECOYS,
        [false, true],
        COLLAPSES,
        [Outcome::Open, Outcome::Converged, Outcome::Collapsed]
    );
    let all = ways.map(|(&general, &specific, decoy, has_decoy_in_s, collapse, ending)| Shortcut {
        general,
        specific,
        decoy,
        has_decoy_in_s,
        collapse,
        ending,
    });
    let ranked = |shortcuts: Vec<Shortcut>, cases: Vec<&&Case>| {
        let mean =
            |own: Shortcut| (cases.iter().map(|case| own.share(&case.key)).sum::<f64>() / cases.len() as f64, own);
        let mut ranked: Vec<(f64, Shortcut)> = shortcuts.into_par_iter().map(mean).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
    };
    let heats = ranked(all.collect(), cases.iter().step_by(cases.len() / 15).collect());
    let (share, best) = ranked(heats.iter().take(FINALISTS).map(|(_, own)| *own).collect(), cases.iter().collect())[0];
    let found = format!(
        "the best of {} earns {:.1}%: G is {}, S is {}, decoy {} (in S: {}), collapse {}, ending {}",
        heats.len(),
        100.0 * share,
        best.general.0,
        best.specific.0,
        best.decoy.0,
        best.has_decoy_in_s,
        best.collapse.0,
        best.ending.name()
    );
    println!("{found}");
    assert!(share <= limit && share > 0.05, "{found}");
}

fn search(cases: &[&Case]) {
    let generals = [&COPIES[..], &COPIES_FOR_G].concat();
    assert_best_is_within(0.2, &generals, &COPIES, cases);
    assert_best_is_within(0.4, &[&generals[..], &[FIND_S]].concat(), &[FIND_S], cases);
    assert_best_is_within(0.35, &BLIND_SPECIALISATIONS, &COPIES, cases);
}

#[test]
fn no_shortcut_pays_in_any_language() {
    search(&Vec::from_iter(CASES.iter()));
}

#[test]
fn no_shortcut_pays_on_the_default_trace() {
    search(&Vec::from_iter(&Case::many("", 90)));
}
