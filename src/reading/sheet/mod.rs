//! The plain answer sheet: blank or filled in, and how its own text is told from the student's.

mod code;
mod prompts;

pub use code::layout_in;
pub(super) use prompts::{Item, without_prompts};

use std::fmt::Write;

use crate::answers::{Form, Key, Question};
use crate::base::error::Result;
use crate::base::normal_text::one_line;
use crate::document::CourseWords;
use crate::language::{Language, Side};
use crate::problem::Problem;
use crate::solver::{Reason, Step, Trace};

/// Opens a line that reading passes over.
pub const COMMENT: &str = "//";

// Sheets that are already handed out have these words, so they stay as they are.
const HOW_TO_WRITE: &str = "Write each answer after its label. Lines that start with // are ignored.";
const HOW_TO_PRUNE: &str = "After Pruned, write   hypothesis: reason; hypothesis: reason; the rest: reason";
const ENDINGS: &str = "converged, open or collapsed";
const HOW_TO_CHECK: &str =
    "To see how your answers will be read, run `vsexam read` on this file. It needs the lines below.";
/// New sheets have this in place of the one above, since few students have the program.
const KEEP_THE_CODE: &str = "Leave the lines below as they are. They describe this sheet, and hold no answers.";

fn example_prompt(problem: &Problem, index: usize) -> String {
    let example = &problem.examples[index];
    let sign = if example.positive { '+' } else { '-' };
    format!("Example {}: {sign} {}", index + 1, problem.language.show_instance(&example.instance))
}

/// The sheet that a student fills in.
pub fn blank(key: &Key) -> String {
    blank_for(key, "")
}

/// The same with their name on it.
pub fn blank_for(key: &Key, name: &str) -> String {
    format!("{}\n{COMMENT} {KEEP_THE_CODE}\n{}", labels(key, name), code::write(&key.layout()))
}

/// The blank sheet without the layout that only `vsexam read` needs.
pub fn labels(key: &Key, name: &str) -> String {
    write(key, name, &vec![None; key.questions.len()], false)
}

/// The sheet with the model answers.
pub fn filled(key: &Key) -> Result<String> {
    let trace =
        |question: &Question| question.problem.clone().filter(|_| question.is_trace()).map(Trace::new).transpose();
    Ok(write(key, "", &key.questions.iter().map(trace).collect::<Result<Vec<_>>>()?, true))
}

fn write(key: &Key, name: &str, traces: &[Option<Trace>], answers: bool) -> String {
    let mut sheet = format!("{COMMENT} {}\n", one_line(&key.title));
    _ = writeln!(sheet, "{COMMENT} {HOW_TO_WRITE}");
    _ = writeln!(
        sheet,
        "Paper: {}\nCode: {}\nName:{}{name}",
        key.paper,
        key.code,
        if name.is_empty() { "" } else { " " }
    );
    for ((question, trace), number) in key.questions.iter().zip(traces).zip(1..) {
        _ = writeln!(sheet, "\nQuestion {number}");
        if let Some(problem) = question.problem.as_ref().filter(|_| question.is_trace()) {
            write_steps(&mut sheet, key, problem, trace.as_ref());
        }
        for part in &question.parts {
            let model = |answer: &String| match part.form {
                Form::Options { .. } | Form::Text => answer.clone(),
                _ if part.form.is_by_hand() => format!("{}. {}", part.form.as_printed(answer), one_line(&part.why)),
                _ => key.words.symbols(&part.form.as_printed(answer)).into(),
            };
            _ = writeln!(sheet, "{COMMENT} {}", one_line(&part.asks));
            _ = writeln!(
                sheet,
                "({}) {}",
                part.label,
                part.answers.first().filter(|_| answers).map(model).unwrap_or_default()
            );
        }
    }
    sheet
}

fn write_steps(sheet: &mut String, key: &Key, problem: &Problem, trace: Option<&Trace>) {
    let (language, asks_reasons, words) = (problem.language(), key.rubric.reasons > 0.0, &key.words);
    let line = |sheet: &mut String, label: &str, answer: Option<String>| {
        _ = writeln!(sheet, "{label} {}", words.symbols(&answer.unwrap_or_default()))
    };
    if asks_reasons {
        _ = writeln!(sheet, "{COMMENT} {HOW_TO_PRUNE}");
    }
    for index in 0..problem.examples.len() {
        let (step, number) = (trace.map(|trace| &trace.steps[index]), index + 1);
        _ = writeln!(sheet, "\n{COMMENT} {}", example_prompt(problem, index));
        for side in Side::BOTH {
            let border = step.map(|step| language.set(&step.after[side]).to_string());
            line(sheet, &format!("{}{number} =", words.side(side.letter())), border);
        }
        if asks_reasons {
            line(sheet, &format!("Pruned {number}:"), step.map(|step| model_reasons(language, step, words)));
        }
    }
    if asks_reasons {
        _ = writeln!(sheet, "\n{COMMENT} {ENDINGS}");
        line(sheet, "Ending:", trace.map(|trace| trace.outcome().name().to_owned()));
    }
}

/// The reasons that a step owes, as a student would write them.
pub fn model_reasons(language: &dyn Language, step: &Step, words: &CourseWords) -> String {
    let misfit = if step.side == Side::S { Reason::MissesPositive } else { Reason::CoversNegative };
    let named = step
        .dropped
        .iter()
        .map(|member| (member, misfit))
        .chain(step.redundant.iter().map(|(member, _)| (member, Reason::Redundant)));
    let mut clauses: Vec<String> =
        named.map(|(member, reason)| format!("{}: {}", language.show(member), reason.phrase())).collect();
    if step.reasons_owed() > clauses.len() {
        clauses.push(format!("the rest: {}", words.prose(Reason::unbounded(step.side).phrase())));
    }
    if clauses.is_empty() { "none".into() } else { clauses.join("; ") }
}
