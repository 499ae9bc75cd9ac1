//! One thing that a person must look at.

use std::fmt::Display;

use serde::Serialize;

use super::Piece;
use crate::answers::Doubt;
use crate::document::{Area, Text, Wording, say};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Review {
    /// From 1; 0 for the file as a whole.
    pub line: usize,
    pub why: String,
    /// The line as it was written.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// From 1, if it is about one question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<usize>,
    #[serde(skip)]
    pub subject: Subject,
    /// The marks that hang on it, each with its question from 0. A person who gives them all has settled it.
    #[serde(skip)]
    pub pieces: Vec<(usize, Piece)>,
    /// On a scanned script: the pages, from 1, and the areas of them that it is about.
    #[serde(skip)]
    pub places: Vec<(usize, Area)>,
}

/// What an item is about, which says how it can be settled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Subject {
    /// What the student wrote.
    Answer,
    /// Whose it is, or which paper it answers.
    Owner,
    /// The same, where nothing says.
    Unmatched,
    /// Which of a student's files counts.
    Rivals,
    /// Whether it should count as it is: a draft, or answers that fit another paper.
    Merit,
    /// Marks that only a person can give. Looking does not settle it.
    Unmarked,
    /// Sentences that a person reads and marks.
    Sentences,
    /// Marks that a person gave for an earlier upload.
    Outdated,
    /// A decision that cannot be carried out. Only mending it settles it.
    Decision,
}

impl Subject {
    /// Whether it may name another student or is the marker's own business, and so stays out of the feedback.
    pub fn is_confidential(self) -> bool {
        !matches!(self, Self::Answer | Self::Unmatched | Self::Unmarked | Self::Sentences)
    }
}

impl Review {
    /// About the file as a whole.
    pub fn new(subject: Subject, why: impl Display) -> Self {
        Self {
            line: 0,
            why: why.to_string(),
            text: String::new(),
            question: None,
            subject,
            pieces: Vec::new(),
            places: Vec::new(),
        }
    }

    pub fn of(doubt: &Doubt, wording: &Wording) -> Self {
        let (line, question) = (doubt.place.line(), doubt.question.map(|index| index + 1));
        Self { line, question, ..Self::new(Subject::Answer, doubt.why.sentence(wording)) }
    }

    pub fn on(self, pieces: impl IntoIterator<Item = (usize, Piece)>) -> Self {
        Self { pieces: pieces.into_iter().collect(), ..self }
    }

    /// In the order of their lines, and one for each line. Reading a line's sentences settles any doubt about it.
    pub fn merged(mut items: Vec<Self>) -> Vec<Self> {
        items.sort_by_key(|item| (item.line, item.question, item.subject != Subject::Sentences));
        items.dedup_by(|later, first| {
            let is_same = (later.line, later.question) == (first.line, first.question);
            if is_same {
                first.pieces.append(&mut later.pieces);
                first.pieces.sort_unstable();
                first.pieces.dedup();
            }
            is_same
        });
        items
    }

    pub(super) fn closes(closed: &[Self], doubt: &Doubt) -> bool {
        let place = (doubt.place.line(), doubt.question.map(|index| index + 1));
        closed.iter().any(|item| (item.line, item.question) == place)
    }

    pub fn sentence(&self, wording: &Wording) -> Text {
        say!(wording, "feedback.review-item", line = self.line, why = Text::plain(&self.why))
    }
}
