//! From a key and typed [`Answers`] to verdicts, marks and a sentence for every lost mark. Marking sees no text.

mod agreement;
mod by_hand;
mod consequence;
mod derivation;
mod doubts;
mod edits;
mod explain;
mod feedback;
mod follow_through;
mod order;
mod part_notes;
mod parts;
mod reasons;
mod result;
mod review;
mod run;
#[cfg(test)]
mod tests;
mod trace;

pub use consequence::answer_by_rule;
pub use feedback::{feedback, standing};
pub use result::{Judgement, Marked, MarkedPart, MarkedQuestion, MarkedStep, Piece, Scaled, Standing};
pub use review::{Review, Subject};

use crate::answers::{Answers, Key, Leniency, Loss, Question, Response, Rubric};
use crate::base::error::{Error, Result};
use crate::document::{Text, Wording, say};
use follow_through::Followed;

pub fn mark(key: &Key, answers: Answers, wording: &Wording) -> Result<Marked> {
    mark_after_review(key, answers, &[], wording)
}

/// The doubts behind the `closed` items make no new ones, and what they left in doubt is explained like the rest.
pub fn mark_after_review(key: &Key, answers: Answers, closed: &[Review], wording: &Wording) -> Result<Marked> {
    let (Answers { responses, doubts }, mut questions, mut review) =
        (answers, Vec::<MarkedQuestion>::new(), Vec::new());
    let wording = wording.in_words(&key.words);
    for (index, (question, response)) in key.questions.iter().zip(responses).enumerate() {
        let followed = question.follows.and_then(|number| questions.get(number.checked_sub(1)?)?.followed.as_ref());
        let marker = Marker { followed, ..Marker::new(question, &key.rubric, wording) };
        let own = doubts.iter().filter(|doubt| doubt.question == Some(index));
        let marked = marker.mark_with_doubts(&response, own, closed, &mut review)?;
        review.extend(marker.items_for_a_person(index, &response, &marked));
        questions.push(MarkedQuestion { response: Some(response), ..marked });
    }
    let general = doubts.iter().filter(|doubt| doubt.question.is_none() && !Review::closes(closed, doubt));
    review.extend(general.filter_map(|doubt| doubts::about_the_paper(doubt, &questions, wording)));
    let review = Review::merged(review);
    let mut marked = Marked { paper: key.paper.clone(), out_of: key.marks(), review, questions, ..Marked::default() };
    marked.words.clone_from(&key.words);
    marked.add_up(&key.rubric);
    Ok(marked)
}

/// Marks one question.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    question: &'a Question,
    rubric: &'a Rubric,
    /// The student's final borders in the trace that this question builds on.
    followed: Option<&'a Followed>,
    wording: &'a Wording,
    /// Losses that may come from misreading. They are not explained as mistakes.
    in_doubt: &'a [Loss],
    /// Whether a person has looked at all that could not be read.
    is_reviewed: bool,
}

impl<'a> Marker<'a> {
    pub fn new(question: &'a Question, rubric: &'a Rubric, wording: &'a Wording) -> Self {
        Self { question, rubric, followed: None, wording, in_doubt: &[], is_reviewed: false }
    }

    pub fn mark(self, response: &Response) -> Result<MarkedQuestion> {
        let mut marked = match response {
            Response::Trace(trace) if self.question.steps.len() == trace.steps.len() => {
                let (mut marked, after) =
                    (self.mark_trace(trace)?, self.mark_parts(std::slice::from_ref(&trace.concept)));
                marked.parts = after.parts;
                marked
            }
            Response::Parts(parts) if self.question.parts.len() == parts.len() => self.mark_parts(parts),
            _ => {
                return Err(Error::new(
                    "the key's marks do not belong to its problem",
                    "restore it as `generate` wrote it",
                ));
            }
        };
        marked.title = self.question.title.clone();
        (marked.kind, marked.out_of) = (self.question.kind.clone(), self.question.marks);
        marked.add_up();
        marked.losses.extend((!marked.marks.is_all_of(marked.out_of)).then_some(Loss::Any));
        Ok(marked)
    }

    fn unreadable(self) -> Text {
        say!(self.wording, if self.is_reviewed { "feedback.unreadable-reviewed" } else { "feedback.unreadable" })
    }

    fn leniency(self, leniency: &Leniency) -> Text {
        match leniency {
            Leniency::Typo { typed, name } => {
                say!(self.wording, "feedback.slip", slip = Text::term(typed), name = Text::term(name))
            }
            Leniency::Padding => say!(self.wording, "feedback.padding"),
        }
    }
}
