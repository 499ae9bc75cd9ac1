//! Find-S and Dual Find-S: any legal run, whether its result is consistent, and how the search fails.

use rand::RngExt;

use super::draft::{Draft, unsuitable};
use super::part::choice;
use super::{Definition, EVERY_FAMILY, worked};
use crate::answers::{Form, Rule};
use crate::base::decoding::name_of;
use crate::base::error::Result;
use crate::document::say;
use crate::language::{Hypothesis, Side};
use crate::problem::Problem;
use crate::sampler::{Load, Recipe};
use crate::solver::{Find, Trace};

pub const FIND_S: Definition = Definition {
    marks: 5.0,
    recipe: Recipe { examples: [4, 4, 5], load: |trace| load(trace, Side::S), ..Recipe::BALANCED },
    families: EVERY_FAMILY,
    can_share: true,
    pose: |draft| pose(draft, Side::S),
};

pub const DUAL_FIND_S: Definition = Definition {
    marks: 4.0,
    recipe: Recipe { load: |trace| load(trace, Side::G), is_plain: has_solution, shuffled: true, ..FIND_S.recipe },
    pose: |draft| pose(draft, Side::G),
    ..FIND_S
};

const FAILURES: [&str; 4] = ["none", "choice", "bad-choice", "unnoticed"];

/// True of two endings in three.
fn has_solution(trace: &Trace) -> bool {
    !trace.last().is_collapsed()
}

/// Every paper has equally many examples that the search acts on.
fn load(trace: &Trace, side: Side) -> Option<Load> {
    let acted_on = trace.steps.iter().filter(|step| step.side == side).count();
    Find::new(&trace.problem, side)
        .results()
        .ok()
        .filter(|results| !results.is_empty())
        .map(|_| [2 * acted_on, 0, 0, 0])
}

fn pose(draft: &mut Draft, side: Side) -> Result<()> {
    const MOST_EXAMPLES: usize = 40;
    let (language, wording, dual) = (draft.language, draft.wording, side == Side::G);
    let problem = Problem { start: None, ..draft.trace.problem.clone() };
    if !(1..=MOST_EXAMPLES).contains(&problem.examples.len()) {
        return Err(unsuitable(&format!("1 to {MOST_EXAMPLES} examples")));
    }
    let search = Find::new(&problem, side);
    let whole_run = |stream: &mut crate::sampler::Stream| {
        search.run(|choices| stream.random_range(0..choices)).ok().filter(|run| run.len() == problem.examples.len())
    };
    let (run, levels) =
        (draft.search("examples on which the search can run to the end", whole_run)?, search.reachable()?);
    draft.show_problem(&problem);
    draft.say(say!(wording, "questions.find", dual = dual, start = language.term(&levels[0][0])));
    for (index, (example, held)) in problem.examples.iter().zip(&run).enumerate() {
        let from = index.checked_sub(1).map_or(&levels[0][0], |before| &run[before]);
        let others: Vec<_> = search.choices(from, example)?.into_iter().filter(|other| other != held).collect();
        let acts = Side::refined_by(example) == side;
        let why = say!(
            wording,
            "questions.find-why",
            dual = dual,
            ignored = !acts,
            same = from == held,
            others = wording.one_of(others.iter().map(|other| language.term(other)))
        );
        let answers = [held]
            .into_iter()
            .chain(levels[index + 1].iter().filter(|other| *other != held))
            .map(|answer| language.show(answer));
        let part = draft.ask(
            say!(wording, "questions.find-step", number = index + 1),
            Form::Hypothesis,
            answers.collect(),
            why,
        );
        // Copying the first positive, and passing over an example, must not pay a guesser.
        let is_work = acts && *from != language.bottom();
        (part.rule, part.weight) = (Some(Rule::Move { side, example: index }), if is_work { 1.5 } else { 0.25 });
    }
    let results = &levels[run.len()];
    if dual {
        ask_whether_any_run_fits(draft, search, results);
        return Ok(());
    }
    ask_whether_consistent(draft, search, &run[run.len() - 1]);
    ask_failure(draft, search, results)
}

fn ask_whether_consistent(draft: &mut Draft, search: Find, result: &Hypothesis) {
    let wording = draft.wording;
    let consistent = if search.first_misfit(result).is_none() { "yes" } else { "no" };
    let (text, why) = (say!(wording, "questions.find-consistent"), worked::find_result(search, result, wording));
    draft.ask(text, choice(&["yes", "no"], None, wording), vec![consistent.into()], why).rule = Some(Rule::Consistent);
}

/// The dual has so many choices that a run taken at random nearly always misses a positive. Whether
/// the student's own does could be told without looking.
fn ask_whether_any_run_fits(draft: &mut Draft, search: Find, results: &[Hypothesis]) {
    let (language, wording) = (draft.language, draft.wording);
    let fitting = results.iter().find(|result| search.first_misfit(result).is_none());
    let why = say!(wording, "questions.find-any-why", h = fitting.map(|h| language.term(h)).unwrap_or_default());
    let answer = if fitting.is_some() { "yes" } else { "no" };
    draft.ask(say!(wording, "questions.find-any"), choice(&["yes", "no"], None, wording), vec![answer.into()], why);
}

fn ask_failure(draft: &mut Draft, search: Find, results: &[Hypothesis]) -> Result<()> {
    let (language, wording) = (draft.language, draft.wording);
    let failure = search.failure()?.map_or("none".into(), |failure| name_of(&failure));
    let why = say!(
        wording,
        "questions.find-failure-why",
        results = wording.one_of(results.iter().map(|result| language.term(result))),
        failure = failure.as_str()
    );
    let options = FAILURES.map(|failure| say!(wording, format!("questions.failure-{failure}")));
    let right = FAILURES.iter().position(|known| *known == failure).unwrap_or_default();
    draft.ask_shuffled(say!(wording, "questions.find-failure"), options.into(), right, why);
    Ok(())
}
