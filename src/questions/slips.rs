//! For marking by hand: how a trace goes on after a wrong step.

use crate::answers::{Blanks, Layout, Marks, Question, Response, Rubric, StepAnswer, TraceAnswer, TraceTask};
use crate::base::error::{Error, Result};
use crate::document::{Block, Document, Table, Text, Tone, Wording, say};
use crate::language::Side;
use crate::marking::{MarkedStep, Marker};
use crate::mistakes::Mistake;
use crate::problem::Borders;
use crate::reading::{Submission, Vocabulary, read};
use crate::solver::{Trace, step};

/// Those that are easiest to make while knowing the algorithm.
const LIKELY: [Mistake; 7] = [
    Mistake::SkippedCrossPrune,
    Mistake::NoDescent,
    Mistake::MissedParent,
    Mistake::KeptRedundant,
    Mistake::OverGeneralised,
    Mistake::SkippedBorderCheck,
    Mistake::OneSpecialisation,
];
const MOST_SHOWN: usize = 4;
/// A slip that leads to wider borders would not fit in a few lines.
const MOST_MEMBERS: usize = 8;

/// The borders from a wrong step on, worked rightly, up to a collapse.
fn continuation(trace: &Trace, index: usize, wrong: Borders) -> Vec<Borders> {
    let mut examples = trace.problem.examples[index + 1..].iter();
    let next = |borders: &Borders| {
        let example = examples.next().filter(|_| !borders.is_collapsed())?;
        Some(step(trace.problem.language(), borders, example).ok()?.after)
    };
    std::iter::successors(Some(wrong), next).collect()
}

fn border(trace: &Trace, borders: &Borders, side: Side, number: usize, wording: &Wording) -> Text {
    let set = trace.problem.language.set(&borders[side]);
    say!(wording, "paper.border", side = side.letter(), index = number.to_string(), set = set)
}

/// What each step earns for G and S, for a student who is right up to `index` and then writes `run`.
///
/// The marks come from the grader itself, so that a handwritten paper earns what a typed one would.
fn marked_run(
    question: &Question,
    trace: &Trace,
    (index, run): (usize, &[Borders]),
    rubric: &Rubric,
    wording: &Wording,
) -> Result<Vec<MarkedStep>> {
    let mut whole = TraceAnswer::blank(trace.steps.len());
    let borders = (1..=index).map(|number| trace.after(number)).chain(run);
    whole.steps.iter_mut().zip(borders).for_each(|(step, borders)| *step = borders.into());
    let mut borders_only = Question { solution: None, ..question.clone() };
    borders_only.steps.iter_mut().for_each(|worth| (worth.reasons, worth.ending) = (Marks(0.0), Marks(0.0)));
    Ok(Marker::new(&borders_only, rubric, wording).mark(&Response::Trace(whole))?.steps)
}

/// A row for each of the likeliest wrong steps: the borders that then differ from the model answer's, and their marks.
pub fn likeliest(question: &Question, trace: &Trace, rubric: &Rubric, wording: &Wording) -> Result<Option<Block>> {
    let slip = |mistake: Mistake| {
        let (index, wrong) = mistake.first_shown(trace).filter(|(index, _)| !trace.after(*index).is_collapsed())?;
        let run = continuation(trace, index, wrong);
        run.iter().all(|borders| borders.members().count() <= MOST_MEMBERS).then_some((index, mistake, run))
    };
    let mut slips: Vec<(usize, Mistake, Vec<Borders>)> = Vec::new();
    for found in LIKELY.into_iter().chain(Mistake::ALL.into_iter().filter(|own| !LIKELY.contains(own))).filter_map(slip)
    {
        slips.extend(slips.iter().all(|other| other.2 != found.2).then_some(found));
        if slips.len() == MOST_SHOWN {
            break;
        }
    }
    slips.sort_by_key(|(index, ..)| *index);
    let row = |(index, mistake, run): &(usize, Mistake, Vec<Borders>)| {
        let differing = run.iter().zip(index + 1..).map(|(borders, number)| {
            let sides = Side::BOTH.into_iter().filter(|&side| borders[side] != trace.after(number)[side]);
            Text::join(sides.map(|side| border(trace, borders, side, number, wording)), ", ")
        });
        let mut lines: Vec<Text> = differing.take_while(|line| !line.is_empty()).collect();
        lines.extend(
            (lines.len() < run.len()).then(|| say!(wording, "slips.rejoins", number = index + lines.len() + 1)),
        );
        let (steps, title) = (
            marked_run(question, trace, (*index, run), rubric, wording)?,
            say!(wording, format!("mistakes.{}", mistake.name())),
        );
        let score = |steps: &[MarkedStep]| {
            let [marks, out_of]: [Marks; 2] =
                [steps.iter().map(|step| step.marks).sum(), steps.iter().map(|step| step.out_of).sum()];
            Text::plain(
                say!(wording, "feedback.score", marks = marks, out_of = out_of).to_string().replace(' ', "\u{a0}"),
            )
        };
        let name = say!(wording, "slips.slip", number = index + 1, title = title, name = mistake.name());
        Ok(vec![name, Text::join(lines, "; "), score(&steps[*index..=*index]), score(&steps)])
    };
    let header =
        ["title", "column-borders", "column-step", "column-all"].map(|column| say!(wording, format!("slips.{column}")));
    let rows = slips.iter().map(row).collect::<Result<Vec<_>>>()?;
    Ok((!rows.is_empty())
        .then(|| Block::Table(Table { widths: vec![1, 2, 0, 0], ..Table::of_text(header.into(), rows) })))
}

/// What a student's borders at one step earn, and the steps that follow from them.
///
/// `typed` gives G, S or both with the step's number. What it leaves out is taken to be right.
pub fn continued(question: &Question, rubric: &Rubric, typed: &str, wording: &Wording) -> Result<Document> {
    let trace = question.trace()?;
    let blanks = Blanks::Trace { problem: trace.problem.clone(), task: TraceTask::Borders, parts: Vec::new() };
    let answers = read(
        &Layout { title: None, questions: vec![blanks], words: wording.words().clone() },
        &Submission::from_text(typed)?,
        Vocabulary::builtin(),
    );
    let remedy = "write the borders of one step, with its number, like 'G2 = {[?, Red]}'";
    let steps = if let [Response::Trace(written)] = &answers.responses[..] { &written.steps[..] } else { &[] };
    let written: Vec<(usize, &StepAnswer)> = steps.iter().enumerate().filter(|(_, step)| !step.is_blank()).collect();
    let is_numbered = typed.split(['=', ':']).next().is_some_and(|label| label.contains(char::is_numeric));
    let (index, written) = match (&written[..], answers.doubts.first()) {
        (_, Some(doubt)) => return Err(Error::new(doubt.why.sentence(wording).to_string(), remedy)),
        ([only], _) if is_numbered => *only,
        _ => return Err(Error::new("this is not one numbered step", remedy)),
    };
    let (said, right) = (written.after(trace.after(index)), trace.after(index + 1));
    let [g, s] =
        Side::BOTH.map(|side| if written.border(side).is_some() { said[side].to_vec() } else { right[side].to_vec() });
    let wrong = Borders::new(g, s);
    let run = continuation(&trace, index, wrong);

    let steps = marked_run(question, &trace, (index, &run), rubric, wording)?;
    let mut blocks = Vec::new();
    for ((borders, marked), number) in run.iter().zip(&steps[index..]).zip(index + 1..) {
        let title = say!(wording, "feedback.step", number = number, example = &marked.example);
        let score = say!(wording, "slips.score", marks = marked.marks, out_of = marked.out_of);
        let sides = Side::BOTH.map(|side| border(&trace, borders, side, number, wording));
        blocks.extend([Block::heading(2, title, score), Block::note(Tone::Plain, Text::default(), sides.into())]);
        let names = marked.diagnosis.iter().map(|mistake| {
            let title = say!(wording, format!("mistakes.{}", mistake.name()));
            say!(wording, "feedback.mistake", title = title, name = mistake.name())
        });
        blocks.extend(names.chain(marked.notes.iter().cloned()).map(Block::paragraph));
    }
    let outcome = run.last().map_or(trace.outcome(), crate::solver::Outcome::of);
    let ending = say!(wording, "worked.ending", outcome = say!(wording, format!("paper.choice-{}", outcome.name())));
    blocks.push(Block::heading(2, ending, Text::default()));
    wording.words().put_symbols(&mut blocks);
    Ok(Document {
        title: say!(wording, "slips.continued", number = index + 1),
        subtitle: say!(wording, "slips.continued-help"),
        lang: say!(wording, "common.lang"),
        blocks,
        ..Document::default()
    })
}
