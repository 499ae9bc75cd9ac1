//! One question, as the page shows it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Practice, pointing};
use crate::answers::{Key, Question};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::document::{Block, say};
use crate::language::{Language, Side};
use crate::paper::Paper;
use crate::problem::{Borders, Problem};
use crate::questions::{present, worked};
use crate::render::Format;
use crate::solver::{Step, Trace, step};

/// A paper with one question.
pub struct Exercise {
    pub paper: Paper,
    /// For a trace, the key as far as each step, so that checking one step marks no later ones.
    keys_so_far: Vec<Key>,
}

/// G and S as the page holds them, in canonical notation.
#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Sets {
    g: Vec<String>,
    s: Vec<String>,
}

/// A step of a trace, from 1, and the student's borders before it.
#[derive(Deserialize)]
pub struct Place {
    pub step: usize,
    pub before: Sets,
}

impl Sets {
    pub fn read(&self, language: &dyn Language) -> Result<Borders> {
        limits::PRACTICE_BORDERS.check(self.g.len() + self.s.len())?;
        let read = |texts: &[String]| Error::gather(texts.iter().map(|text| language.parse(text)));
        Ok(Borders::new(read(&self.g)?, read(&self.s)?))
    }
}

fn sets(language: &dyn Language, borders: &Borders) -> Value {
    json!({ "G": language.show_all(&borders[Side::G]), "S": language.show_all(&borders[Side::S]) })
}

impl Exercise {
    pub(super) fn new(paper: Paper) -> Self {
        let question = &paper.key.questions[0];
        let so_far = |steps: usize| {
            let shortened =
                |problem: &Problem| Problem { examples: problem.examples[..steps].to_vec(), ..problem.clone() };
            let question = Question {
                problem: question.problem.as_ref().map(shortened),
                solution: None,
                steps: question.steps[..steps].to_vec(),
                ..question.clone()
            };
            Key { questions: vec![question], ..paper.key.clone() }
        };
        Self { keys_so_far: (1..=question.steps.len()).map(so_far).collect(), paper }
    }

    pub fn question(&self) -> &Question {
        &self.paper.key.questions[0]
    }

    pub(super) fn trace(&self) -> Result<&Trace> {
        let trace = self.paper.traces[0].as_ref().filter(|_| self.question().is_trace());
        trace.map(|trace| &**trace).ok_or_else(|| Error::new("this question has no steps", "answer its parts"))
    }

    /// The index of a step that is numbered from 1.
    pub(super) fn index(&self, step: usize) -> Result<usize> {
        let index = step.checked_sub(1).filter(|&index| index < self.keys_so_far.len());
        index.ok_or_else(|| Error::new(format!("this question has no step {step}"), "reload the page"))
    }

    pub(super) fn key_up_to(&self, step: usize) -> Result<&Key> {
        Ok(&self.keys_so_far[self.index(step)?])
    }

    /// The student's borders before a step, and the right step from them.
    pub(super) fn own_step(&self, place: &Place) -> Result<(Borders, Step)> {
        let problem = &self.trace()?.problem;
        let before = place.before.read(problem.language())?;
        let right = step(problem.language(), &before, &problem.examples[self.index(place.step)?])?;
        Ok((before, right))
    }
}

impl Practice {
    /// The question without its answers.
    pub(super) fn pose(&self, exercise: &Exercise) -> Result<Value> {
        let (question, wording) = (exercise.question(), self.wording);
        let story = question.problem.as_ref().map(|problem| &problem.setting.title);
        let mut posed = json!({
            "title": say!(wording, format!("titles.{}", question.kind)).to_string(),
            "story": story,
            "marks": say!(wording, "paper.marks", marks = question.marks).to_string(),
        });
        let Ok(Trace { problem, start, .. }) = exercise.trace() else {
            // The first block is the paper's own heading.
            posed["html"] = self.html(exercise.paper.questions.blocks.iter().skip(1).cloned())?.into();
            return Ok(posed);
        };
        let language = problem.language();
        let examples = problem.examples.iter().map(
            |example| json!({ "positive": example.positive, "instance": language.show_instance(&example.instance) }),
        );
        posed["html"] = self.html(present::setting(problem, wording))?.into();
        posed["trace"] = json!({
            "data": self.html(present::data(problem, wording))?,
            "examples": Vec::from_iter(examples),
            "start": sets(language, start),
            "slots": pointing::slots(language, wording),
            "items": problem.setting.items,
            "space": self.space(problem, 0, start)?,
        });
        Ok(posed)
    }

    /// The whole model answer.
    pub(super) fn solution(&self, exercise: &Exercise) -> Result<Value> {
        let worked = exercise.paper.answers.blocks.iter().flat_map(|block| match block {
            Block::Solution { blocks, .. } => &blocks[..],
            _ => &[],
        });
        Ok(json!({ "html": self.html(worked.cloned())? }))
    }

    /// One step of the model answer, and where the student has strayed, the step from their own borders.
    pub(super) fn step_answer(&self, exercise: &Exercise, place: &Place) -> Result<Value> {
        let (trace, wording, index) = (exercise.trace()?, self.wording, exercise.index(place.step)?);
        let (language, (before, own)) = (trace.problem.language(), exercise.own_step(place)?);
        let mut blocks = match trace.after(index).is_collapsed() {
            true => vec![Block::paragraph(say!(wording, "practice.collapsed-already"))],
            false => vec![worked::trace(trace, &[], wording).swap_remove(index)],
        };
        if before != *trace.after(index) && own.after != *trace.after(place.step) {
            blocks.push(Block::lead(say!(wording, "practice.own-step")));
            blocks.push(present::borders(language, &own.after, &place.step.to_string(), wording));
        }
        Ok(json!({ "html": self.html(blocks)?, "borders": sets(language, trace.after(place.step)) }))
    }

    pub(super) fn pdf(&self, exercise: &Exercise) -> Result<Vec<u8>> {
        Ok(self.renderer.render(&exercise.paper.questions, Format::Pdf)?.bytes)
    }
}
