//! What marking returns.

use serde::{Serialize, Serializer};

use super::follow_through::Followed;
use super::review::Review;
use crate::answers::{Loss, Marks, Response, Rubric};
use crate::document::{CourseWords, DiffLine, Text};
use crate::language::Side;
use crate::mistakes::Mistake;

/// One marked submission.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Marked {
    pub submission: String,
    /// The roster's id, or else the platform's or the file's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub student: String,
    /// Whether another submission counts in its place, or a marker has set it aside.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub set_aside: bool,
    /// `None` where nothing says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
    /// Empty if the key is a bare problem, or the submission matches no paper.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub paper: String,
    /// From the roster, or else as written on the sheet.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub marks: Marks,
    pub out_of: Marks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scaled: Option<Scaled>,
    /// What a person must look at. While there is any, the marks are provisional.
    pub review: Vec<Review>,
    /// Empty if the submission could not be marked at all.
    pub questions: Vec<MarkedQuestion>,
    /// A sentence for each of a marker's decisions that applied.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "plain_texts")]
    pub overrides: Vec<Text>,
    /// Misconceptions that a person saw on a handwritten paper.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub noticed: Vec<Mistake>,
    /// Those of its key.
    #[serde(skip)]
    pub words: CourseWords,
}

impl Marked {
    /// Sets the total, which every output then shows as it is.
    pub fn add_up(&mut self, rubric: &Rubric) {
        self.marks = rubric.total(self.questions.iter().map(|question| question.marks).sum(), self.out_of);
    }

    /// A misconception for each time that it showed.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> {
        let steps = self.questions.iter().flat_map(|question| &question.steps).flat_map(|step| &step.diagnosis);
        let parts = self.questions.iter().flat_map(|question| &question.parts).flat_map(|part| &part.diagnosis);
        steps.chain(parts).chain(&self.noticed).copied()
    }

    /// Turns the result of a blank sheet into a form for a person's marks.
    pub fn without_verdicts(mut self) -> Self {
        self.review.clear();
        for question in &mut self.questions {
            question.response = None;
            question.steps.iter_mut().for_each(|step| step.notes.clear());
            question.parts.iter_mut().for_each(|part| part.notes.clear());
        }
        self
    }
}

/// A total on a course platform's scale.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Scaled {
    pub marks: Marks,
    pub out_of: Marks,
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    #[default]
    Marked,
    /// A person has yet to give its marks.
    Pending,
    /// A course platform marks it, and it is no part of the total here.
    Elsewhere,
}

impl Standing {
    pub fn is_marked(&self) -> bool {
        *self == Self::Marked
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct MarkedQuestion {
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub marks: Marks,
    pub out_of: Marks,
    #[serde(skip_serializing_if = "Standing::is_marked")]
    pub standing: Standing,
    pub steps: Vec<MarkedStep>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<MarkedPart>,
    /// The student's final borders, if later questions may build on them.
    #[serde(skip)]
    pub followed: Option<Followed>,
    /// What was marked.
    #[serde(skip)]
    pub response: Option<Response>,
    /// Where marks were lost.
    #[serde(skip)]
    pub losses: Vec<Loss>,
}

/// A question, or one of its steps or parts, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Whole,
    Step(usize),
    Part(usize),
}

impl MarkedQuestion {
    pub fn verdicts(&self) -> impl Iterator<Item = Judgement> {
        self.steps.iter().map(|step| step.verdict).chain(self.parts.iter().map(|part| part.verdict))
    }

    /// What a piece earned, and what it is worth.
    pub fn score(&self, piece: Piece) -> (Marks, Marks) {
        match piece {
            Piece::Whole => (self.marks, self.out_of),
            Piece::Step(step) => (self.steps[step].marks, self.steps[step].out_of),
            Piece::Part(part) => (self.parts[part].marks, self.parts[part].out_of),
        }
    }

    /// The steps or parts that are worth anything, each with its verdict.
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Judgement)> {
        let pieces = (0..self.steps.len()).map(Piece::Step).chain((0..self.parts.len()).map(Piece::Part));
        pieces.zip(self.verdicts()).filter(|(piece, _)| self.score(*piece).1.is_some())
    }

    /// Whether some of it waits for a person.
    pub fn is_pending(&self) -> bool {
        self.verdicts().any(|verdict| verdict == Judgement::Pending)
    }

    /// Leaves a step or a part to a person, and takes back what the grader said of it.
    pub fn await_person(&mut self, piece: Piece) {
        match piece {
            Piece::Step(step) => (self.steps[step].verdict, self.steps[step].notes) = (Judgement::Pending, Vec::new()),
            Piece::Part(part) => {
                let part = &mut self.parts[part];
                (part.verdict, part.model) = (Judgement::Pending, part.notes.drain(..).next_back());
            }
            Piece::Whole => {}
        }
        self.add_up();
    }

    pub fn has_lost(&self, piece: Piece) -> bool {
        let (marks, out_of) = self.score(piece);
        !marks.is_all_of(out_of)
    }

    /// Leaves nothing but the question's own mark.
    pub fn drop_details(&mut self) {
        (self.steps, self.parts) = Default::default();
    }

    /// Puts a person's mark in place of the grader's, and drops whatever the grader said that no longer holds.
    pub fn set(&mut self, piece: Piece, marks: Marks) {
        let (before, out_of) = self.score(piece);
        let (is_same, is_full) = (before.as_printed() == marks.as_printed(), marks.is_all_of(out_of));
        let overrules = |verdict: Judgement| is_full || !(is_same || verdict == Judgement::Wrong);
        let verdict_after = |verdict: Judgement| match verdict {
            Judgement::Unmarked => Judgement::Unmarked,
            _ if is_full => Judgement::Right,
            _ => Judgement::Wrong,
        };
        match piece {
            Piece::Whole if self.is_pending() && self.steps.is_empty() && self.parts.len() == 1 => {
                self.set(Piece::Part(0), marks)
            }
            Piece::Whole => {
                if !is_same || self.response.is_none() || self.is_pending() {
                    self.drop_details();
                }
                (self.marks, self.standing) = (marks, Standing::Marked);
                return;
            }
            Piece::Step(step) => {
                let step = &mut self.steps[step];
                if overrules(step.verdict) {
                    (step.notes, step.diffs, step.advice, step.diagnosis) = Default::default();
                }
                (step.marks, step.verdict) = (marks, verdict_after(step.verdict));
            }
            Piece::Part(part) => {
                let part = &mut self.parts[part];
                if overrules(part.verdict) {
                    (part.notes, part.diagnosis) = Default::default();
                }
                part.notes.extend(part.model.take());
                (part.marks, part.verdict) = (marks, verdict_after(part.verdict));
            }
        }
        self.add_up();
    }

    pub(super) fn add_up(&mut self) {
        let sum: Marks = self.steps.iter().map(|step| step.marks).chain(self.parts.iter().map(|part| part.marks)).sum();
        self.marks = if sum.is_all_of(self.out_of) { self.out_of } else { Marks(sum.0.max(0.0)) };
        self.standing = if self.is_pending() { Standing::Pending } else { Standing::Marked };
    }
}

/// How an answer stands, before any marks are attached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    Right,
    /// Right given the student's own earlier work.
    FollowThrough,
    Wrong,
    Blank,
    Unreadable,
    /// Left undone after a collapse that followed from a slip.
    Undone,
    /// After the model answer has collapsed, or not asked for.
    Unmarked,
    /// Sentences that a person has yet to mark.
    Pending,
}

#[derive(Debug, Clone, Serialize)]
pub struct MarkedStep {
    pub marks: Marks,
    pub out_of: Marks,
    /// On G and S.
    pub verdict: Judgement,
    pub diagnosis: Vec<Mistake>,
    /// A sentence for each lost mark, and for each slip of the keys that was forgiven.
    #[serde(serialize_with = "plain_texts")]
    pub notes: Vec<Text>,
    #[serde(skip)]
    pub example: Text,
    /// The student's sets against the expected ones, where they differ.
    #[serde(skip)]
    pub diffs: Vec<(Side, Vec<DiffLine>)>,
    /// For each name in `diagnosis`, what shows it and what to do instead.
    #[serde(skip)]
    pub advice: Vec<Text>,
}

#[derive(Debug, Clone, Serialize)]
pub struct MarkedPart {
    pub label: String,
    pub marks: Marks,
    pub out_of: Marks,
    pub verdict: Judgement,
    pub diagnosis: Vec<Mistake>,
    /// The answer as it was read.
    pub read: String,
    #[serde(serialize_with = "plain_texts")]
    pub notes: Vec<Text>,
    #[serde(skip)]
    pub asks: Text,
    /// `read`, in the paper's words.
    #[serde(skip)]
    pub shown: Text,
    /// The model answer, which the student gets once a person has marked their own.
    #[serde(skip)]
    pub model: Option<Text>,
}

fn plain_texts<S: Serializer>(texts: &[Text], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(texts.iter().map(ToString::to_string))
}
