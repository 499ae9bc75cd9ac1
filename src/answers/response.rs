//! What a student said, typed, each piece with its place.

use std::fmt::Write;

use super::{Answer, Blank, Blanks, Doubt, Layout, Place};
use crate::language::{Hypothesis, Language, Side};
use crate::problem::Borders;
use crate::solver::{Outcome, Reason};

/// The likeliest reading of a submission, and what is uncertain about it.
#[derive(Debug, Clone, Default)]
pub struct Answers {
    /// One per question.
    pub responses: Vec<Response>,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    Trace(TraceAnswer),
    /// One per part; `None` for a blank.
    Parts(Vec<Option<PartAnswer>>),
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct TraceAnswer {
    /// One per example.
    pub steps: Vec<StepAnswer>,
    pub ending: Option<Outcome>,
    /// The examples, from 0, in the order in which the student says that they took them, if it is not the paper's.
    pub order: Option<Vec<usize>>,
    /// The answer to the part after the trace, if the paper has one and it is not blank.
    pub concept: Option<PartAnswer>,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct StepAnswer {
    /// G, then S.
    pub borders: [Option<Border>; 2],
    pub claims: Vec<Claim>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Border {
    pub place: Place,
    pub written: Written,
    pub leniencies: Vec<Leniency>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Written {
    /// As in the step before.
    Unchanged,
    /// Sorted.
    Set(Vec<Hypothesis>),
    /// These members, and something that could not be read.
    Partly(Vec<Hypothesis>),
}

/// Something that was read kindly, which costs nothing and which the feedback names.
#[derive(Debug, Clone, PartialEq)]
pub enum Leniency {
    /// A slip of the keys.
    Typo { typed: String, name: String },
    /// G had a row per attribute, with the unused ones all `?`.
    Padding,
}

/// Why a student says that something was pruned.
#[derive(Debug, Clone, PartialEq)]
pub struct Claim {
    pub place: Place,
    /// `None` for "the rest".
    pub hypothesis: Option<Hypothesis>,
    /// `None` for "inconsistent with the example", whichever its class.
    pub reason: Option<Reason>,
    /// Given in the field for reasons, not in passing.
    pub in_field: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PartAnswer {
    pub place: Place,
    /// `None` if nothing of it could be read.
    pub answer: Option<Answer>,
    pub leniencies: Vec<Leniency>,
}

impl Answers {
    /// What a sheet with nothing on it says.
    pub fn blank(layout: &Layout) -> Self {
        Self { responses: layout.questions.iter().map(Response::blank).collect(), doubts: Vec::new() }
    }
}

impl Response {
    pub fn blank(blanks: &Blanks) -> Self {
        match blanks {
            Blanks::Trace { problem, .. } => Self::Trace(TraceAnswer::blank(problem.examples.len())),
            Blanks::Parts { parts, .. } => Self::Parts(vec![None; parts.len()]),
        }
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::Trace(trace) => {
                trace.ending.is_none() && trace.concept.is_none() && trace.steps.iter().all(StepAnswer::is_blank)
            }
            Self::Parts(parts) => parts.iter().all(Option::is_none),
        }
    }

    /// Whether no hypothesis or answer in it could be read.
    pub fn is_unread(&self) -> bool {
        match self {
            Self::Trace(trace) => trace
                .steps
                .iter()
                .flat_map(|step| step.borders.iter().flatten())
                .all(|border| border.written == Written::Partly(Vec::new())),
            Self::Parts(parts) => parts.iter().flatten().all(|part| part.answer.is_none()),
        }
    }

    pub fn has_blank(&self) -> bool {
        match self {
            Self::Trace(trace) => trace.steps.iter().any(StepAnswer::is_blank),
            Self::Parts(parts) => parts.contains(&None),
        }
    }

    /// In canonical notation, a piece a line, for a student to check.
    pub fn show(&self, blanks: &Blanks) -> String {
        let line = |(blank, answer): (&Blank, &Option<PartAnswer>)| {
            let shown = answer.as_ref().map(|answer| answer.show(&blank.form, blanks.language()));
            format!("({}) {}\n", blank.label, shown.as_deref().unwrap_or("(blank)"))
        };
        match (self, blanks) {
            (Self::Trace(trace), Blanks::Trace { problem, parts, .. }) => {
                trace.show(problem.language()) + &String::from_iter(parts.iter().zip([&trace.concept]).map(line))
            }
            (Self::Parts(answers), Blanks::Parts { parts, .. }) => parts.iter().zip(answers).map(line).collect(),
            _ => String::new(),
        }
    }
}

impl PartAnswer {
    pub fn show(&self, form: &super::Form, language: Option<&dyn Language>) -> String {
        self.answer.as_ref().map_or("(unreadable)".into(), |answer| answer.show(form, language))
    }
}

impl Written {
    pub fn members(&self) -> Option<&[Hypothesis]> {
        match self {
            Self::Unchanged => None,
            Self::Set(members) | Self::Partly(members) => Some(members),
        }
    }
}

impl StepAnswer {
    pub fn border(&self, side: Side) -> Option<&Border> {
        self.borders[side as usize].as_ref()
    }

    pub fn is_blank(&self) -> bool {
        self.borders.iter().all(Option::is_none)
    }

    /// The borders that it leaves, as far as they were read. One that is left out is unchanged.
    pub fn after(&self, before: &Borders) -> Borders {
        Side::BOTH.into_iter().fold(before.clone(), |borders, side| {
            match self.border(side).and_then(|border| border.written.members()) {
                Some(members) => borders.with(side, members.to_vec()),
                None => borders,
            }
        })
    }
}

impl From<&Borders> for StepAnswer {
    fn from(borders: &Borders) -> Self {
        let border = |side: Side| {
            Some(Border { place: Place::File, written: Written::Set(borders[side].to_vec()), leniencies: Vec::new() })
        };
        Self { borders: Side::BOTH.map(border), claims: Vec::new() }
    }
}

impl TraceAnswer {
    pub fn blank(steps: usize) -> Self {
        Self { steps: vec![StepAnswer::default(); steps], ..Self::default() }
    }

    pub fn show(&self, language: &dyn Language) -> String {
        let mut text = String::new();
        for (step, number) in self.steps.iter().zip(1..) {
            for side in Side::BOTH {
                _ = write!(text, "{}{number} = ", side.letter());
                _ = match step.border(side).map(|border| &border.written) {
                    Some(Written::Set(members)) => writeln!(text, "{}", language.set(members)),
                    Some(Written::Partly(members)) => {
                        writeln!(text, "{} and something unreadable", language.set(members))
                    }
                    _ => writeln!(text, "{}", if step.is_blank() { "(blank)" } else { "(unchanged)" }),
                };
            }
            for claim in &step.claims {
                let subject = claim.hypothesis.as_ref().map_or("the rest".into(), |member| language.show(member));
                let reason = claim.reason.map_or("wrong about the example", Reason::phrase);
                _ = writeln!(text, "Pruned {number}: {subject}: {reason}");
            }
        }
        text + &self.ending.map_or(String::new(), |ending| format!("Ending: {}\n", ending.name()))
    }
}
