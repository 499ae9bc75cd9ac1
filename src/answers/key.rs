//! The stored key: all that marking needs, so that nothing is ever generated again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Answer, Form, Marks, Rubric, Rule, Sharing, StepMarks};
use crate::base::decoding;
use crate::base::error::{Error, Result, excerpt};
use crate::base::version::Version;
use crate::document::{CourseWords, Text, Wording};
use crate::language::{Language, Side};
use crate::problem::{Problem, ProblemFile};
use crate::solver::{Solution, Step, Trace};

#[derive(Clone, Serialize, Deserialize)]
pub struct Key {
    pub format: Version,
    pub paper: String,
    /// A digest of the questions, also printed on the answer sheet, that tells one exam's paper from another's.
    #[serde(default)]
    pub code: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub rubric: Rubric,
    #[serde(default, skip_serializing_if = "CourseWords::are_usual")]
    pub words: CourseWords,
    #[serde(deserialize_with = "read_questions")]
    pub questions: Vec<Question>,
}

/// A trace, marked by `steps`, or lettered `parts`, or a trace with a part after it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Question<P = Problem> {
    pub kind: String,
    /// The lecturer's own, in place of the kind's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub marks: Marks,
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "on_one_line",
        bound(serialize = "P: Serialize")
    )]
    pub problem: Option<P>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solution: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<StepMarks>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// The trace question, from 1, whose final borders the student may build on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<usize>,
    /// For a trace: whether the last G and S are all that is asked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub final_only: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Part {
    pub label: String,
    pub marks: Marks,
    pub asks: String,
    pub form: Form,
    /// The right answers in canonical notation. The first is the model answer.
    pub answers: Vec<String>,
    /// The same as values, which is what marking uses, and then any that a marker has accepted.
    #[serde(skip)]
    pub right: Vec<Answer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    pub why: String,
    /// For a true/false statement about the problem: what it says, as data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<serde_json::Value>,
    /// For a statement from the bank: its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub statement: Option<String>,
    /// What a person looks for in an essay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<MarkingPoint>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MarkingPoint {
    pub text: String,
    pub marks: Marks,
}

/// Spread over lines, the problems would be half of a key's bytes.
fn on_one_line<S: serde::Serializer>(value: &impl Serialize, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serde_json::value::to_raw_value(value).map_err(serde::ser::Error::custom)?.serialize(serializer)
}

/// A paper's questions often share a language, which is then built once.
fn read_questions<'de, D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Vec<Question>, D::Error> {
    let mut questions: Vec<Question> = Vec::new();
    for stored in Vec::<Question<ProblemFile>>::deserialize(deserializer)? {
        let Question { kind, title, marks, problem, solution, steps, mut parts, follows, final_only } = stored;
        let problem = problem.map(|file| match questions.iter().rev().find_map(|earlier| earlier.problem.as_ref()) {
            Some(earlier) => file.build_beside(earlier),
            None => file.build(),
        });
        let refuse = |error: Error| serde::de::Error::custom(error.brief());
        let problem = problem.transpose().map_err(refuse)?;
        let language = problem.as_ref().map(Problem::language);
        parts.iter_mut().try_for_each(|part| part.parse_answers(language)).map_err(refuse)?;
        questions.push(Question { kind, title, marks, problem, solution, steps, parts, follows, final_only });
    }
    Ok(questions)
}

impl Key {
    pub const BARE_MARKS: Marks = Marks(10.0);
    pub const BARE_RUBRIC: Rubric = Rubric { reasons: 0.0, ..Rubric::DEFAULT };

    /// One trace out of 10, marked on G and S alone.
    pub fn for_problem(problem: Problem) -> Result<Self> {
        if problem.examples.is_empty() {
            return Err(Error::new("the problem has no examples, so there is no trace to mark", "add `examples`"));
        }
        let steps = Self::BARE_RUBRIC.scheme(&Trace::new(problem.clone())?, Self::BARE_MARKS, Sharing::Exact);
        Ok(Self::bare(Question {
            kind: "trace".into(),
            title: None,
            marks: Self::BARE_MARKS,
            problem: Some(problem),
            solution: None,
            steps,
            parts: Vec::new(),
            follows: None,
            final_only: false,
        }))
    }

    /// The key of one question that no paper printed.
    pub fn bare(question: Question) -> Self {
        Self {
            format: Version::default(),
            paper: String::new(),
            code: String::new(),
            title: question.problem.as_ref().map(|problem| problem.setting.title.clone()).unwrap_or_default(),
            rubric: Self::BARE_RUBRIC,
            words: CourseWords::default(),
            questions: vec![question],
        }
    }

    pub fn from_json(source: &str) -> Result<Self> {
        let key: Self = decoding::json(source)?;
        key.rubric.check()?;
        Ok(key)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a key is plain data") + "\n"
    }

    pub fn marks(&self) -> Marks {
        self.questions.iter().map(|question| question.marks).sum()
    }

    /// Refuses the code of a sheet that came with other questions.
    pub fn check_code(&self, written: Option<String>) -> Result<()> {
        match written.filter(|code| !self.code.is_empty() && !code.eq_ignore_ascii_case(&self.code)) {
            Some(code) => Err(Error::new(
                format!("the sheet has the code {code}, but paper {} of this exam has {}", self.paper, self.code),
                "mark it against the exam that it came from, or correct its `Paper:` or `Code:` line",
            )),
            None => Ok(()),
        }
    }

    /// Shares each trace's marks out again under another rubric.
    pub fn with_rubric(mut self, rubric: &Rubric) -> Result<Self> {
        let is_moved = |own: &&mut Question| own.is_trace() && !own.final_only && rubric.reasons != self.rubric.reasons;
        for question in self.questions.iter_mut().filter(is_moved) {
            let of_parts: Marks = question.parts.iter().map(|part| part.marks).sum();
            let (trace, marks) = (question.trace()?, Marks(question.marks.0 - of_parts.0));
            question.steps = rubric.scheme(&trace, marks, self.rubric.sharing_of(&question.steps, &trace, marks));
        }
        Ok(Self { rubric: rubric.clone(), ..self })
    }
}

impl Part {
    /// Fills in [`Part::right`].
    pub fn parse_answers(&mut self, language: Option<&dyn Language>) -> Result<()> {
        let parse = |text: &String| {
            Answer::parse(&self.form, language, text).ok_or_else(|| {
                let cause = format!("`{}` is no answer to part ({})", excerpt(text), self.label);
                Error::new(cause, "restore the key as `generate` wrote it, and accept other answers in the overrides")
            })
        };
        self.right = self.answers.iter().map(parse).collect::<Result<_>>()?;
        Ok(())
    }
}

impl Question {
    pub fn title(&self, wording: &Wording) -> Text {
        wording.title(&self.kind, self.title.as_deref())
    }

    pub fn is_trace(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn solution_of(trace: &Trace) -> Option<Box<RawValue>> {
        serde_json::value::to_raw_value(&Solution::new(trace)).ok()
    }

    /// The reference trace, which must be the one that the key stores.
    pub fn trace(&self) -> Result<Trace> {
        #[derive(Deserialize)]
        struct Stored {
            steps: Vec<StoredStep>,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "UPPERCASE")]
        struct StoredStep {
            g: Vec<String>,
            s: Vec<String>,
        }
        let edited = || {
            Error::new(
                "the key's solution and marks do not belong to its problem",
                "restore the key as `generate` wrote it",
            )
        };
        let trace = Trace::new(self.problem.clone().ok_or_else(edited)?)?;
        if let Some(solution) = &self.solution {
            let stored: Stored = decoding::json(solution.get())?;
            let is_shown = |stored: &[String], step: &Step, side| {
                let shown = trace.problem.language.show_all(&step.after[side]);
                stored == shown || BTreeSet::from_iter(stored) == BTreeSet::from_iter(&shown)
            };
            let agrees = |(stored, step): (&StoredStep, &Step)| {
                is_shown(&stored.g, step, Side::G) && is_shown(&stored.s, step, Side::S)
            };
            if stored.steps.len() != trace.steps.len() || !stored.steps.iter().zip(&trace.steps).all(agrees) {
                return Err(edited());
            }
        }
        if self.is_trace() && self.steps.len() != trace.steps.len() { Err(edited()) } else { Ok(trace) }
    }
}
