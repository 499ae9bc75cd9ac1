//! Trace and resume: G and S after every example, what was pruned and why, and the ending.

use super::draft::{Draft, unsuitable};
use super::{Definition, EVERY_FAMILY, worked};
use crate::answers::{Form, Marks};
use crate::base::error::Result;
use crate::base::limits;
use crate::document::{Block, Cell, Field, Table, Text, Tone, say};
use crate::language::Side;
use crate::sampler::{Load, Recipe};
use crate::solver::{Outcome, Reason, Trace};

pub const TRACE: Definition =
    Definition { marks: 10.0, recipe: Recipe::TRACE, families: EVERY_FAMILY, can_share: true, pose };

pub const RESUME: Definition = Definition {
    marks: 8.0,
    recipe: Recipe { examples: [2, 3, 3], hidden: 2, load: resumed_load, ..Recipe::BALANCED },
    can_share: false,
    ..TRACE
};

fn resumed_load(trace: &Trace) -> Option<Load> {
    Recipe::trace_load(trace).filter(|_| trace.start[Side::G] != [trace.problem.language.top()])
}

fn pose(draft: &mut Draft) -> Result<()> {
    let (trace, wording, rubric) = (draft.trace, draft.wording, draft.context.rubric);
    if trace.steps.is_empty() {
        return Err(unsuitable("a problem with examples"));
    }
    limits::PRINTED_TRACE.check(trace.steps.iter().map(|step| step.after.members().count() + 1).sum())?;
    let (with_reasons, question) = (rubric.reasons > 0.0, draft.context.number);
    draft.show_problem(&trace.problem);
    let task = say!(
        wording,
        "questions.trace",
        resumed = trace.problem.start.is_some(),
        bottom = draft.language.term(&draft.language.bottom()),
        top = draft.language.term(&draft.language.top()),
        reasons = with_reasons
    );
    draft.prompt.push(Block::paragraph(task));

    let for_concept = if draft.context.asked.concept { concept_marks(draft.context.marks) } else { Marks(0.0) };
    draft.steps = rubric.scheme(trace, Marks(draft.context.marks.0 - for_concept.0), draft.context.sharing);
    draft.boxes.push(rules(draft));
    for index in 0..trace.steps.len() {
        draft.boxes.extend(step_boxes(draft, index));
    }
    if with_reasons {
        let choices =
            Outcome::ALL.iter().map(|outcome| say!(wording, format!("paper.choice-{}", outcome.name()))).collect();
        let field = Some(Field { question, name: "Ending:".into(), choices, ..Field::default() });
        draft.boxes.push(Block::Part {
            label: Text::default(),
            text: say!(wording, "questions.box-ending"),
            aside: Text::default(),
            field,
            answer: Text::default(),
        });
    }
    if draft.context.asked.concept {
        let answer = worked::concept(trace, wording);
        let part = draft.ask(say!(wording, "questions.concept"), Form::Text, vec![answer.to_string()], Text::default());
        part.model = Some(vec![Block::paragraph(answer)]);
    }
    draft.rough.push(Block::Rough { title: say!(wording, "questions.rough"), lines: 4 });
    if draft.context.is_worked {
        draft.solution = worked::trace(trace, &draft.steps, wording);
    }
    Ok(())
}

/// About an eighth, in halves.
fn concept_marks(total: Marks) -> Marks {
    Marks(((total.0 / 4.0).round() / 2.0).max(0.5)).min(total.times(0.25))
}

/// How to give reasons, and how the steps are marked. A paper says most of it once.
fn rules(draft: &Draft) -> Block {
    let (wording, rubric, earlier) = (draft.wording, draft.context.rubric, draft.context.explained_in);
    let code = |reason: Reason| {
        say!(
            wording,
            "questions.code",
            code = reason.code(),
            meaning = say!(wording, format!("common.{}", reason.name()))
        )
    };
    let reasons = || match earlier {
        Some(number) => vec![say!(wording, "questions.trace-reasons-again", number = number)],
        None => vec![
            say!(wording, "questions.trace-reasons", codes = Text::join(Reason::ALL.map(code), "; ")),
            say!(wording, "questions.trace-reasons-example"),
        ],
    };
    let marking = say!(
        wording,
        "questions.trace-marking",
        borders = draft.steps.iter().map(|step| step.borders).sum::<Marks>(),
        reasons = draft.steps.iter().flat_map(|step| [step.reasons, step.ending]).sum::<Marks>(),
        follow_through = rubric.follow_through
    );
    let lines = (rubric.reasons > 0.0).then(reasons).into_iter().flatten().chain([marking]);
    Block::note(Tone::Plain, Text::default(), lines.collect())
}

/// An example, and the room for its G, its S and its reasons. The last two share the height of the first.
fn step_boxes(draft: &Draft, index: usize) -> [Block; 2] {
    let (wording, example, number) = (draft.wording, &draft.trace.problem.examples[index], index + 1);
    let cell = |name: String, text: Text, lines: usize| Cell {
        text,
        field: Some(Field { question: draft.context.number, name, lines, ..Field::default() }),
    };
    let border = |side: Side, lines: usize| {
        let label = say!(wording, "questions.box-border", side = side.letter(), number = number);
        cell(format!("{}{number} =", wording.words().side(side.letter())), label, lines)
    };
    let for_s = if draft.language.generalises_one_way() { 1 } else { 3 };
    let for_g = draft.context.widest_border.clamp(for_s + 2, 10);
    let mut cells = vec![border(Side::G, for_g), border(Side::S, for_s)];
    let reasons = || cell(format!("Pruned {number}:"), say!(wording, "questions.box-pruned"), for_g - for_s);
    cells.extend((draft.context.rubric.reasons > 0.0).then(reasons));
    let instance = draft.language.instance_term(&example.instance);
    let title = say!(wording, "paper.example", number = number, sign = example.sign(), instance = instance);
    let table = Table { header: Vec::new(), widths: vec![1; cells.len()], rows: vec![cells], boxed: true };
    [Block::heading(3, title, Text::default()), Block::Table(table)]
}
