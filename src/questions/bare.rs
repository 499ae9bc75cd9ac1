//! The key of a problem that no paper printed, for marking work that was set some other way.

use std::sync::Arc;

use super::{Asked, Context, Kind, Shared};
use crate::answers::{Key, Rule, Sharing, StepMarks};
use crate::base::error::Result;
use crate::document::Wording;
use crate::problem::Problem;
use crate::solver::Trace;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Algorithm {
    CandidateElimination,
    FindS,
    DualFindS,
}

/// How much of a run is marked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Extent {
    EveryStep,
    FinalOnly,
}

/// One question out of 10, on the hypotheses alone.
pub fn key(problem: Problem, algorithm: Algorithm, extent: Extent, wording: &Wording) -> Result<Key> {
    let kind = match algorithm {
        Algorithm::CandidateElimination => return trace_key(problem, extent),
        Algorithm::FindS => Kind::FindS,
        Algorithm::DualFindS => Kind::DualFindS,
    };
    let context = Context {
        number: 1,
        trace: &Arc::new(Trace::new(problem)?),
        shared: Shared::Nothing,
        is_worked: false,
        marks: Key::BARE_MARKS,
        sharing: Sharing::Exact,
        count: None,
        widest_border: 0,
        statements: &[],
        asked: Asked::default(),
        explained_in: None,
        rubric: &Key::BARE_RUBRIC,
        stream: &mut crate::sampler::stream(0, &["bare"]),
        wording,
    };
    let mut question = kind.pose(context)?.key;
    question.parts.retain(|part| matches!(part.rule, Some(Rule::Move { .. })));
    if extent == Extent::FinalOnly {
        question.parts.drain(..question.parts.len() - 1);
    }
    let total: f64 = question.parts.iter().map(|part| part.marks.0).sum();
    question.parts.iter_mut().for_each(|part| part.marks = Key::BARE_MARKS.times(part.marks.0 / total));
    Ok(Key::bare(question))
}

fn trace_key(problem: Problem, extent: Extent) -> Result<Key> {
    let mut key = Key::for_problem(problem)?;
    if let ([question], Extent::FinalOnly) = (&mut key.questions[..], extent) {
        question.final_only = true;
        question.steps.fill(StepMarks::default());
        question.steps.last_mut().into_iter().for_each(|last| last.borders = Key::BARE_MARKS);
    }
    Ok(key)
}
