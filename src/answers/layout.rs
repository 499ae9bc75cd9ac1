//! What a paper asks for, with nothing that it does not show. It is all that reading knows of a key.

use serde::{Deserialize, Serialize};

use super::{Form, Key, Part, Question, Rule};
use crate::base::normal_text::Fingerprint;
use crate::document::CourseWords;
use crate::language::{Language, Side};
use crate::problem::Problem;

pub struct Layout {
    /// Of the sheet's first line. `None` here and for the parts if the layout is from a sheet that does not say.
    pub title: Option<Fingerprint>,
    pub questions: Vec<Blanks>,
    pub words: CourseWords,
}

/// The places for one question's answers.
pub enum Blanks {
    Trace { problem: Problem, task: TraceTask, parts: Vec<Blank> },
    Parts { problem: Option<Problem>, parts: Vec<Blank> },
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TraceTask {
    /// G and S after every example, with reasons and the ending.
    #[default]
    Explained,
    Borders,
    FinalBorders,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blank {
    pub label: String,
    pub form: Form,
    /// What the sheet asks, in the line above the label.
    pub prompt: Option<Fingerprint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_step: Option<RunStep>,
}

/// A step of Find-S, on side S, or of its dual.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RunStep {
    pub side: Side,
    /// From 0.
    pub example: usize,
}

impl Blanks {
    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Trace { problem, .. } => Some(problem),
            Self::Parts { problem, .. } => problem.as_ref(),
        }
    }

    pub fn parts(&self) -> &[Blank] {
        let (Self::Trace { parts, .. } | Self::Parts { parts, .. }) = self;
        parts
    }

    pub fn language(&self) -> Option<&dyn Language> {
        self.problem().map(Problem::language)
    }
}

impl Part {
    pub fn blank(&self) -> Blank {
        let run_step = match self.rule {
            Some(Rule::Move { side, example }) => Some(RunStep { side, example }),
            _ => None,
        };
        Blank {
            label: self.label.clone(),
            form: self.form.clone(),
            prompt: Some(Fingerprint::of(&self.asks)),
            run_step,
        }
    }
}

impl Key {
    pub fn layout(&self) -> Layout {
        let parts = |question: &Question| question.parts.iter().map(Part::blank).collect();
        let blanks = |question: &Question| match question.problem.clone() {
            Some(problem) if question.is_trace() => {
                let task = match (question.final_only, self.rubric.reasons > 0.0) {
                    (true, _) => TraceTask::FinalBorders,
                    (_, true) => TraceTask::Explained,
                    _ => TraceTask::Borders,
                };
                Blanks::Trace { problem, task, parts: parts(question) }
            }
            problem => Blanks::Parts { problem, parts: parts(question) },
        };
        Layout {
            title: Some(Fingerprint::of(&self.title)),
            questions: self.questions.iter().map(blanks).collect(),
            words: self.words.clone(),
        }
    }
}
