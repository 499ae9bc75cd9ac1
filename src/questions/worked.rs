//! Worked solutions, for keys and for `solve`.

use super::present;
use crate::answers::StepMarks;
use crate::base::error::Result;
use crate::document::{Block, Column, Document, Item, Table, Text, Tone, Wording, say};
use crate::language::{Count, Hypothesis, Instance, Language, Move, Side};
use crate::problem::Problem;
use crate::solver::{Find, Outcome, Reason, Step, Trace, VersionSpace};
use crate::statements::{why_misfit, why_outcome, why_verdict};

/// Every step with its candidates, then the ending. `marks` is empty where nothing is marked.
pub fn trace(trace: &Trace, marks: &[StepMarks], wording: &Wording) -> Vec<Block> {
    let language = trace.problem.language();
    let live = (0..trace.steps.len()).take_while(|&index| !trace.after(index).is_collapsed());
    let mut blocks = Vec::new();
    for (index, size) in live.zip(trace.sizes()) {
        let (step, example, number) = (&trace.steps[index], &trace.problem.examples[index], index + 1);
        let aside = marks
            .get(index)
            .map(|marks| say!(wording, "worked.step-marks", borders = marks.borders, reasons = marks.reasons));
        let title = say!(
            wording,
            "paper.example",
            number = number,
            sign = example.sign(),
            instance = language.instance_term(&example.instance)
        );
        let mut group =
            vec![Block::heading(2, title, aside.unwrap_or_default()), Block::lead(changes(language, step, wording))];
        group.extend(candidates(language, step, wording));
        group.push(present::borders(language, &step.after, &number.to_string(), wording));
        if !step.after.is_collapsed() {
            let known = size != Count::TooCostly;
            group.push(Block::paragraph(say!(wording, "worked.checks", size = size.to_string(), known = known)));
        }
        blocks.push(Block::group(group));
    }
    blocks.push(ending(trace, marks, wording));
    blocks.extend(
        present::picture(&trace.problem, trace.steps.len(), trace.last(), wording)
            .filter(|_| trace.outcome() != Outcome::Collapsed),
    );
    blocks.extend(diagram(&trace.final_space(), wording));
    blocks
}

fn terms<'a>(
    language: &dyn Language,
    hypotheses: impl ExactSizeIterator<Item = &'a Hypothesis>,
    wording: &Wording,
) -> Text {
    match hypotheses.len() {
        count @ 13.. => say!(wording, "worked.many", count = count),
        _ => wording.all_of(hypotheses.map(|hypothesis| language.term(hypothesis))),
    }
}

fn changes(language: &dyn Language, step: &Step, wording: &Wording) -> Text {
    say!(
        wording,
        "worked.changes",
        positive = step.side == Side::S,
        dropped = terms(language, step.dropped.iter(), wording),
        dropped_count = step.dropped.len(),
        replaced = terms(language, step.replaced.iter().map(|replacement| &replacement.member), wording),
        replaced_count = step.replaced.len(),
        listed = step.is_listed(),
        examined = step.examined,
    )
}

/// A step's candidates in a column per fate.
pub fn candidates(language: &dyn Language, step: &Step, wording: &Wording) -> Option<Block> {
    let column = |fate: Option<Reason>| {
        let mut seen = rustc_hash::FxHashSet::default();
        let found = step.candidates().filter(|found| found.pruned == fate && seen.insert(&found.hypothesis));
        let item = |found: &crate::solver::Candidate| {
            let note = match step.redundant.iter().find(|(member, _)| *member == found.hypothesis) {
                Some((_, other)) => say!(
                    wording,
                    "worked.redundant-beside",
                    other = language.term(other),
                    general = step.side == Side::G
                ),
                None if found.kind == Move::Descended && fate.is_none() => say!(wording, "worked.descended"),
                None => Text::default(),
            };
            Item { text: language.term(&found.hypothesis), struck: fate.is_some(), note }
        };
        let items: Vec<Item> = found.map(item).collect();
        let title = || {
            fate.map_or_else(
                || say!(wording, "worked.kept"),
                |reason| say!(wording, format!("worked.{}", reason.name()), code = reason.code()),
            )
        };
        (!items.is_empty()).then(|| Column { title: title(), items })
    };
    Block::columns(Reason::ALL.map(Some).into_iter().chain([None]).filter_map(column).collect())
}

/// What the final borders say, in sentences.
fn readings(trace: &Trace, wording: &Wording) -> Vec<Text> {
    const MOST_READ_OUT: usize = 4;
    let converged = trace.outcome() == Outcome::Converged;
    let sides: &[Side] = if converged { &[Side::S] } else { &[Side::S, Side::G] };
    let members =
        sides.iter().flat_map(|&side| trace.last()[side].iter().take(MOST_READ_OUT).map(move |member| (side, member)));
    let read_out = |(side, member): (Side, &Hypothesis)| {
        let sentence = present::sentence(&trace.problem, member, wording);
        say!(wording, "worked.reading", sentence = sentence, side = side.letter(), converged = converged)
    };
    members.map(read_out).collect()
}

/// Which concept a run has learned, or what it leaves open.
pub fn concept(trace: &Trace, wording: &Wording) -> Text {
    match trace.outcome() {
        Outcome::Converged => present::sentence(&trace.problem, &trace.last()[Side::S][0], wording),
        outcome => Text::join(
            [say!(wording, format!("worked.concept-{}", outcome.name()))].into_iter().chain(readings(trace, wording)),
            " ",
        ),
    }
}

fn ending(trace: &Trace, marks: &[StepMarks], wording: &Wording) -> Block {
    let outcome = trace.outcome();
    let mut lines = vec![match outcome {
        Outcome::Collapsed => why_outcome(trace, wording),
        _ => say!(wording, format!("worked.{}", outcome.name())),
    }];
    lines.extend(readings(trace, wording));
    let worth: crate::answers::Marks = marks.iter().map(|step| step.ending).sum();
    let aside = if worth.is_some() { say!(wording, "paper.marks", marks = worth) } else { Text::default() };
    let heading = Block::heading(
        2,
        say!(wording, "worked.ending", outcome = say!(wording, format!("paper.choice-{}", outcome.name()))),
        aside,
    );
    Block::group(vec![heading, Block::note(Tone::Good, Text::default(), lines)])
}

/// The Hasse diagram of a version space that is small enough.
pub fn diagram(space: &VersionSpace, wording: &Wording) -> Option<Block> {
    space.size().small().filter(|size| (2..=present::MOST_DRAWN).contains(size))?;
    Block::figures(vec![present::hasse(space.language, space.borders, &space.members().ok()?, wording)?])
}

/// Why an instance is the best query.
pub fn best_query(space: &VersionSpace, (instance, covering): &(Instance, usize), wording: &Wording) -> Text {
    let (members, language) = (space.members().unwrap_or_default(), space.language);
    let covers: Vec<&Hypothesis> = members.iter().filter(|member| language.covers(member, instance)).collect();
    say!(
        wording,
        "worked.best-query",
        instance = language.instance_term(instance),
        covering = *covering,
        size = members.len(),
        covers = terms(language, covers.into_iter(), wording)
    )
}

/// The hypotheses that a worked trace shows.
pub fn listed(trace: &Trace) -> usize {
    trace.steps.iter().map(|step| 1 + step.after.members().count() + step.candidates().count()).sum()
}

/// What `solve` is asked for beside the trace.
#[derive(Default)]
pub struct Extras {
    pub members: Option<Vec<Hypothesis>>,
    /// The inner `None` says that no instance splits the version space.
    pub best_query: Option<Option<(Instance, usize)>>,
}

fn document(problem: &Problem, subtitle: Text, solution: Vec<Block>, wording: &Wording) -> Document {
    let title = say!(wording, "worked.title", title = Text::plain(&problem.setting.title));
    let blocks = [present::setting(problem, wording), present::data(problem, wording), solution].concat();
    Document::titled(title, subtitle, blocks, wording)
}

/// A problem and its whole solution by candidate elimination.
pub fn elimination(run: &Trace, extras: &Extras, wording: &Wording) -> Document {
    let (problem, space) = (&run.problem, run.final_space());
    let language = problem.language();
    let heading = |key: &str| Block::heading(2, say!(wording, key), Text::default());
    let mut blocks = trace(run, &[], wording);
    if !problem.queries.is_empty() {
        let row = |query: &Instance| {
            vec![
                language.instance_term(query),
                Text::plain(space.verdict(query).name()),
                why_verdict(&space, query, wording),
            ]
        };
        let header = ["paper.column-instance", "worked.column-verdict", "worked.column-why"]
            .map(|key| say!(wording, key))
            .into();
        blocks.extend([
            heading("worked.queries"),
            Block::Table(Table { widths: vec![0, 0, 1], ..Table::of_text(header, problem.queries.iter().map(row)) }),
        ]);
    }
    if let Some(members) = &extras.members {
        blocks.extend([
            heading("worked.members"),
            Block::note(Tone::Plain, Text::default(), members.iter().map(|member| language.term(member)).collect()),
        ]);
    }
    if let Some(best) = &extras.best_query {
        let text =
            best.as_ref().map_or_else(|| say!(wording, "worked.no-query"), |best| best_query(&space, best, wording));
        blocks.extend([heading("titles.best-query"), Block::paragraph(text)]);
    }
    document(problem, say!(wording, "worked.subtitle", hypotheses = language.size().to_string()), blocks, wording)
}

/// A problem and every run of Find-S, or of its dual, on it.
pub fn find(search: Find, wording: &Wording) -> Result<Document> {
    let (problem, dual) = (search.problem, search.side == Side::G);
    let (language, levels) = (problem.language(), search.reachable()?);
    let rows = problem.examples.iter().zip(&levels[1..]).zip(1usize..).map(|((example, held), number)| {
        vec![
            Text::plain(number),
            Text::term(format!("{} {}", example.sign(), language.show_instance(&example.instance))),
            wording.one_of(held.iter().map(|member| language.term(member))),
        ]
    });
    let header =
        ["paper.column-number", "feedback.column-example", "worked.column-held"].map(|key| say!(wording, key)).into();
    let results = levels[levels.len() - 1].iter().map(|result| find_result(search, result, wording));
    let failure = say!(
        wording,
        format!(
            "questions.failure-{}",
            search.failure()?.map_or("none".into(), |failure| crate::base::decoding::name_of(&failure))
        )
    );
    let name = say!(wording, if dual { "titles.dual-find-s" } else { "titles.find-s" });
    let blocks = vec![
        Block::heading(2, name.clone(), Text::default()),
        Block::Table(Table { widths: vec![0, 0, 1], ..Table::of_text(header, rows) }),
        Block::note(Tone::Good, Text::default(), results.chain([failure]).collect()),
    ];
    Ok(document(problem, name, blocks, wording))
}

/// Whether a result of Find-S or its dual is consistent.
pub fn find_result(search: Find, result: &Hypothesis, wording: &Wording) -> Text {
    let language = search.problem.language();
    why_misfit(language, &search.problem.examples, result, wording)
        .unwrap_or_else(|| say!(wording, "worked.consistent", h = language.term(result)))
}
