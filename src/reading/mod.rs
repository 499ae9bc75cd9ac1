//! From a student's text to typed [`Answers`], without judging them. Reading sees the paper, and never a right answer.
//!
//! The sheet's own prompts are taken out (`sheet`), the rest is sorted by question (`sections`), and each question is
//! read as a trace (`trace`) or as lettered parts (`parts`). Every word is read, or is prose that cannot change a
//! mark, or becomes a [`Doubt`].

mod cue;
mod markup;
mod parts;
mod renaming;
mod sections;
pub mod sheet;
mod submission;
#[cfg(test)]
mod tests;
mod trace;
mod transcript;
mod vocabulary;
mod words;

pub use parts::read_value;
pub use renaming::Renaming;
pub use submission::Submission;
pub use transcript::{CELL_BREAK, Line, Transcript};
pub use vocabulary::Vocabulary;

use crate::answers::{Answers, Blank, Blanks, Doubt, Layout, Leniency, Loss, Place, Response, Stake, Why};
use parts::PartsReader;
use sections::{Row, Sections};
use trace::{Task, TraceReader};

/// The one reading of a submission, for `vsexam read` and for marking alike.
pub fn read(layout: &Layout, submission: &Submission, vocabulary: &Vocabulary) -> Answers {
    let (code, text): (Vec<&Line>, Vec<&Line>) = submission.lines().iter().partition(|line| line.is_code);
    let mut answers = read_lines(layout, &text, vocabulary);
    // A program's source holds data and starting values, so it is looked at only where nothing else answers.
    if let Some(first) = code.first().filter(|_| answers.responses.iter().any(|own| own.has_blank() || own.is_unread()))
    {
        let with_code = read_lines(layout, &Vec::from_iter(submission.lines()), vocabulary);
        if answers.responses.iter().all(Response::is_unread) {
            answers = with_code;
        } else {
            let doubt = |(other, index)| Doubt {
                question: Some(index),
                ..Doubt::new(Place::Line(first.number), Why::InCode, Stake::Outsider(other))
            };
            answers.doubts.extend(with_code.responses.into_iter().zip(0..).map(doubt));
        }
    }
    if submission.has_pictures() {
        answers.doubts.push(Doubt::new(Place::File, Why::Pictures, Loss::Blank));
    }
    answers.doubts.sort_by_key(|doubt| doubt.place);
    answers
}

fn read_lines(layout: &Layout, lines: &[&Line], vocabulary: &Vocabulary) -> Answers {
    let Sections { questions, mut doubts, first_content } = Sections::new(layout, lines, vocabulary);
    let mut responses = Vec::with_capacity(questions.len());
    let renaming = Renaming::new(&layout.words, vocabulary);
    for (index, (blanks, rows)) in layout.questions.iter().zip(&questions).enumerate() {
        let mut own = Vec::new();
        let response = read_question(blanks, rows, (vocabulary, &renaming), &mut own);
        let is_refused = own.iter().any(|doubt| matches!(doubt.stake, Stake::Always(_)));
        if let Some(row) = rows.iter().find(|row| row.has_content()).filter(|_| response.is_blank() && !is_refused) {
            own = vec![Doubt::new(Place::Line(row.line), Why::NoAnswers, Stake::Always(Some(Loss::Any)))];
        }
        doubts.extend(own.into_iter().map(|doubt| Doubt { question: Some(index), ..doubt }));
        responses.push(response);
    }
    if let Some(line) = first_content.filter(|_| doubts.is_empty() && responses.iter().all(Response::is_blank)) {
        doubts.push(Doubt::new(Place::Line(line), Why::NoAnswers, Stake::Always(None)));
    }
    Answers { responses, doubts }
}

fn read_question(
    blanks: &Blanks,
    rows: &[Row],
    (vocabulary, renaming): (&Vocabulary, &Renaming),
    doubts: &mut Vec<Doubt>,
) -> Response {
    let parts = PartsReader { problem: blanks.problem(), blanks: blanks.parts(), vocabulary };
    match blanks {
        _ if rows.is_empty() => Response::blank(blanks),
        Blanks::Trace { problem, task, .. } => {
            let (steps, after) = rows.split_at(start_of_part(parts.blanks, rows, renaming).unwrap_or(rows.len()));
            let mut trace =
                TraceReader::new(problem, Task::Elimination(*task), vocabulary).read(&renaming.undo(steps), doubts);
            if !after.is_empty()
                && let Response::Parts(mut answers) = parts.read(after, doubts)
            {
                trace.concept = answers.pop().flatten();
            }
            Response::Trace(trace)
        }
        Blanks::Parts { parts: own, .. } if own.iter().any(|blank| blank.form.is_free()) => parts.read(rows, doubts),
        Blanks::Parts { .. } => parts.read(&renaming.undo(rows), doubts),
    }
}

/// The row at which the part after a trace begins: the last with its label, unless steps come after that.
fn start_of_part(blanks: &[Blank], rows: &[Row], renaming: &Renaming) -> Option<usize> {
    let label = &blanks.first()?.label;
    let is_label = |row: &Row| parts::label_of(&row.text).is_some_and(|(own, _)| own == *label);
    let prompted = rows.iter().position(|row| row.follows_prompt && is_label(row));
    let is_last = |&at: &usize| at > 0 && !renaming.undo(&rows[at..]).iter().any(Row::is_border);
    prompted.or_else(|| rows.iter().rposition(is_label).filter(is_last))
}

fn typos(corrections: &[(String, String)]) -> Vec<Leniency> {
    const MOST_NAMED: usize = 10;
    let typo = |(typed, name): &(String, String)| Leniency::Typo { typed: typed.clone(), name: name.clone() };
    corrections.iter().take(MOST_NAMED).map(typo).collect()
}
