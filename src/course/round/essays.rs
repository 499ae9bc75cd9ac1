//! An attempt at a platform's quiz, in which each essay comes from a paper of its own and the rest is not ours to mark.

use std::sync::Arc;

use crate::answers::{Key, Marks};
use crate::base::error::{Error, Result};
use crate::course::exam::Keys;
use crate::course::platform::moodle_quiz::Attempt;
use crate::marking::{Marked, Piece, Review, Standing, Subject};
use crate::reading::Submission;

/// Gives `key` each essay's questions from the paper that was drawn for it.
///
/// The outer error is a faulty key, and the inner one an essay that fits none.
pub fn assemble(attempt: &Attempt, keys: &Keys, key: &mut Arc<Key>) -> Result<Result<()>> {
    let first = key.clone();
    for essay in attempt.essays.iter().filter(|essay| !essay.text.is_empty()) {
        let Ok(sheet) = Submission::from_text(&essay.text) else { continue };
        let written = sheet.field("paper");
        let own = match written.as_ref().and_then(|written| keys.paper(written)) {
            // A student in a class has one paper, and a lone essay's has been settled already.
            _ if !keys.class.is_empty() || keys.papers().len() < 2 || attempt.essays.len() < 2 => first.clone(),
            Some(paper) => keys.key(paper)?,
            None => {
                let number = essay.questions.first().map_or(0, |first| first + 1);
                let cause = format!("the essay for question {number} does not say which paper it answers");
                return Ok(Err(Error::new(cause, "look at the attempt on the platform, and mark it by hand")));
            }
        };
        if let Err(fault) = own.check_code(sheet.field("code")) {
            return Ok(Err(fault));
        }
        for &index in essay.questions.iter().filter(|&&index| index < own.questions.len().min(first.questions.len())) {
            Arc::make_mut(key).questions[index] = own.questions[index].clone();
        }
    }
    Ok(Ok(()))
}

/// An item if marks were lost where the download may have cut an answer out.
pub fn check_for_cuts(attempt: &Attempt, marked: &Marked) -> Option<Review> {
    let lost =
        marked.questions.iter().enumerate().filter(|(index, own)| attempt.asks(*index) && own.has_lost(Piece::Whole));
    let why = "Moodle leaves whatever is in angle brackets out of this download, and there are gaps here; \
        download the responses as an HTML table, and mark that";
    Some(Review::new(Subject::Answer, why).on(lost.map(|(index, _)| (index, Piece::Whole))))
        .filter(|item| attempt.may_be_cut && !item.pieces.is_empty())
}

/// Takes the questions that the platform marks out of the total.
pub fn leave_to_platform(attempt: &Attempt, marked: &mut Marked) {
    for (index, question) in marked.questions.iter_mut().enumerate() {
        // An essay that was left empty does not say which paper's answers would explain it.
        if !attempt.essays.iter().any(|essay| essay.questions.contains(&index) && !essay.text.is_empty()) {
            question.drop_details();
            question.response = None;
        }
        if !attempt.asks(index) {
            marked.review.retain(|item| item.question != Some(index + 1) || item.line > 0);
            marked.out_of.0 -= question.out_of.0;
            (question.standing, question.marks, question.out_of) = (Standing::Elsewhere, Marks(0.0), Marks(0.0));
        }
    }
}
