//! Sentences, which a person marks: an essay, a justification, or the concept after a trace.

use super::{Judgement, MarkedQuestion, Marker, Piece, Review, Subject};
use crate::answers::{Answer, Form, Part, Response};
use crate::document::say;

/// The share of a justified choice's marks that the choice earns alone.
pub const FOR_THE_CHOICE: f64 = 0.5;

/// Whether a person must read an answer. Nothing can justify a wrong choice.
pub fn needs_reading(answer: &Answer, score: f64) -> bool {
    match answer {
        Answer::Choice(_, Some(more)) => score > 0.0 && needs_reading(more, score),
        answer => matches!(answer, Answer::Text(_)),
    }
}

impl Marker<'_> {
    /// An item for each part of the question at `index` that waits for a person.
    ///
    /// A blank essay has one too, since its sentences may stand where the reader did not look for them.
    pub(super) fn items_for_a_person(self, index: usize, response: &Response, marked: &MarkedQuestion) -> Vec<Review> {
        let written = match response {
            Response::Trace(_) if response.is_blank() => return Vec::new(),
            Response::Trace(trace) => std::slice::from_ref(&trace.concept),
            Response::Parts(parts) => parts,
        };
        let item = |(place, part): (usize, &Part)| {
            let (subject, phrase) = match marked.parts[place].verdict {
                Judgement::Pending => (Subject::Sentences, "doubts.by-hand"),
                Judgement::Blank if part.form == Form::Text => (Subject::Answer, "doubts.no-sentences"),
                _ => return None,
            };
            let label = if marked.pieces().count() > 1 { &*part.label } else { "" };
            let why = say!(self.wording, phrase, question = index + 1, part = label);
            let line = written[place].as_ref().map_or(0, |own| own.place.line());
            Some(Review {
                line,
                question: Some(index + 1),
                ..Review::new(subject, why).on([(index, Piece::Part(place))])
            })
        };
        self.question.parts.iter().enumerate().filter_map(item).collect()
    }
}
