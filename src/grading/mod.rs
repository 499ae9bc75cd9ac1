//! Reading and then marking: the one place where a submission's text and its key meet.

mod record;
#[cfg(test)]
mod tests;

pub use record::record;

use crate::answers::{Answers, Key, Layout};
use crate::base::error::Result;
use crate::document::Wording;
use crate::marking::{Marked, Review, mark_after_review};
use crate::reading::{Submission, Vocabulary, read};

#[derive(Clone, Copy)]
pub struct Grader<'a> {
    pub vocabulary: &'a Vocabulary,
    pub wording: &'a Wording,
}

impl Default for Grader<'_> {
    fn default() -> Self {
        Self::with_wording(Wording::builtin())
    }
}

impl<'a> Grader<'a> {
    /// With a course's vocabulary, or else the built-in one.
    pub fn new(vocabulary: Option<&'a Vocabulary>, wording: &'a Wording) -> Self {
        Self { vocabulary: vocabulary.unwrap_or_else(|| Vocabulary::builtin()), wording }
    }

    pub fn with_wording(wording: &'a Wording) -> Self {
        Self::new(None, wording)
    }

    pub fn grade(self, key: &Key, name: &str, submission: &Submission) -> Result<Marked> {
        self.grade_after_review(key, name, submission, &[])
    }

    /// `closed` are the items of an earlier marking that a person has settled.
    pub fn grade_after_review(
        self,
        key: &Key,
        name: &str,
        submission: &Submission,
        closed: &[Review],
    ) -> Result<Marked> {
        let answers = read(&key.layout(), submission, self.vocabulary);
        let mut marked = mark_after_review(key, answers, closed, self.wording)?;
        marked.review.iter_mut().for_each(|item| item.text = submission.raw_line(item.line));
        Ok(Marked { submission: name.into(), name: submission.field("name").unwrap_or_default(), ..marked })
    }

    /// How a sheet reads, and every doubt that could go to a person. It says nothing of what is right.
    pub fn read_back(self, layout: &Layout, submission: &Submission) -> (String, Vec<Review>) {
        let Answers { responses, doubts } = read(layout, submission, self.vocabulary);
        let mut report = String::new();
        for ((response, blanks), number) in responses.iter().zip(&layout.questions).zip(1..) {
            report += &format!("Question {number}\n");
            report.extend(
                response
                    .show(blanks)
                    .lines()
                    .map(|line| format!("  {}\n", layout.words.symbols(&layout.words.labels(line)))),
            );
        }
        let open = doubts.iter().filter(|doubt| doubt.could_matter(&responses));
        let mut review =
            Review::merged(open.map(|doubt| Review::of(doubt, self.wording.in_words(&layout.words))).collect());
        review.iter_mut().for_each(|item| item.text = submission.raw_line(item.line));
        (report, review)
    }
}
