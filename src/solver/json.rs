//! A trace as the JSON that `solve` prints and keys store.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Classification, Collapse, Outcome, Reason, Step, Trace};
use crate::language::{Count, Hypothesis, Language, Side};

/// Borrows the trace, so that large borders are written out without a second copy.
#[derive(serde::Serialize)]
pub struct Solution<'a> {
    hypotheses: Count,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    collapse: Option<Collapse>,
    steps: Vec<StepJson<'a>>,
    queries: Vec<Classification>,
}

impl<'a> Solution<'a> {
    pub fn new(trace: &'a Trace) -> Self {
        let language = trace.problem.language();
        let space = trace.final_space();
        Self {
            hypotheses: language.size(),
            outcome: trace.outcome(),
            collapse: trace.collapse(),
            steps: trace
                .steps
                .iter()
                .zip(trace.sizes())
                .map(|(step, size)| StepJson { language, step, size })
                .collect(),
            queries: trace.problem.queries.iter().map(|query| space.classify(query)).collect(),
        }
    }
}

struct StepJson<'a> {
    language: &'a dyn Language,
    step: &'a Step,
    size: Count,
}

#[derive(serde::Serialize)]
struct Pruned {
    hypothesis: String,
    reason: Reason,
}

/// A sequence made while it is written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl Serialize for StepJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { language, step, size } = self;
        let show = |hypothesis: &Hypothesis| language.show(hypothesis);
        let mut map = serializer.serialize_map(None)?;
        for side in Side::BOTH {
            map.serialize_entry(side.letter(), &Lazy(|| step.after[side].iter().map(show)))?;
        }
        map.serialize_entry("size", size)?;
        map.serialize_entry(
            "pruned",
            &Lazy(|| step.prunes().map(|(hypothesis, reason)| Pruned { hypothesis: show(hypothesis), reason })),
        )?;
        if !step.is_listed() {
            let counts: BTreeMap<Reason, usize> =
                Reason::ALL.into_iter().zip(step.pruned).filter(|(_, count)| *count > 0).collect();
            map.serialize_entry("pruned_counts", &counts)?;
        }
        map.end()
    }
}
