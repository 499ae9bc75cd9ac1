//! Writes and reads the answer sheet, and turns answers into verdicts and marks.
//!
//! No template takes part in reading or scoring, so restyling a paper cannot change a mark.

mod derivation;
mod feedback;
mod key;
pub mod marking;
mod marks;
pub mod reading;
mod record;
mod result;
mod rubric;
pub mod sheet;

pub use derivation::Derivation;
pub use feedback::feedback;
pub use key::{Form, Key, Part, Question, Rule};
pub use marks::Marks;
pub use record::record;
pub use result::{Judgement, Marked, MarkedPart, MarkedQuestion, MarkedStep, Piece, Review};
pub use rubric::{Rubric, StepMarks, apportion};

use crate::document::Wording;
use crate::error::Result;
use marking::{mark_parts, mark_trace};
use reading::Submission;

/// Marks one submission against its key.
pub fn grade(key: &Key, name: &str, submission: &Submission, wording: &Wording) -> Result<Marked> {
    let (sections, mut review) =
        submission.sections(key.questions.len(), key.questions.iter().position(Question::is_trace));
    let mut questions: Vec<MarkedQuestion> = Vec::new();
    for (question, lines) in key.questions.iter().zip(&sections) {
        let earlier_items = review.len();
        let followed = question.follows.and_then(|number| questions.get(number.checked_sub(1)?)?.borders.as_ref());
        questions.push(match question.is_trace() {
            true => mark_trace(question, &key.rubric, lines, wording, &mut review)?,
            false => mark_parts(question, &key.rubric, lines, followed, wording, &mut review),
        });
        let parts = question.parts.iter().zip(&questions[questions.len() - 1].parts);
        let blanks = parts.filter(|(_, marked)| marked.verdict == Judgement::Blank);
        let edited = blanks.filter_map(|(part, _)| submission.edited_prompt(&part.asks));
        review.extend(edited.map(|line| Review::new(line, "this prompt was typed on, and its part has no answer")));
        review[earlier_items..].iter_mut().for_each(|item| item.question = Some(questions.len()));
    }
    let has_blanks = |question: &MarkedQuestion| question.verdicts().any(|verdict| verdict == Judgement::Blank);
    if submission.has_pictures && questions.iter().any(has_blanks) {
        review.push(Review::new(0, "the file has pictures, which may hold the answers that its text lacks"));
    }
    review.sort_by_key(|item| item.line);
    review.dedup();
    review.iter_mut().for_each(|item| item.text = submission.raw_line(item.line));
    let mut marked = Marked {
        submission: name.into(),
        paper: key.paper.clone(),
        name: submission.field("name").unwrap_or_default(),
        out_of: key.marks(),
        review,
        questions,
        ..Marked::default()
    };
    marked.add_up(&key.rubric);
    Ok(marked)
}
