//! A trace as the JSON that `solve` prints and keys store.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Classification, Collapse, Outcome, Reason, Step, Trace};
use crate::language::{Count, Hypothesis, Language, Side};

/// Borrows the trace, so that only one step at a time is held as text.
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

impl Serialize for StepJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { language, step, size } = self;
        let mut map = serializer.serialize_map(None)?;
        for side in Side::BOTH {
            map.serialize_entry(side.letter(), &language.show_all(&step.after[side]))?;
        }
        map.serialize_entry("size", size)?;
        let (pruned, reasons): (Vec<Hypothesis>, Vec<Reason>) =
            step.prunes().map(|(hypothesis, reason)| (hypothesis.clone(), reason)).unzip();
        let pruned = language
            .show_all(&pruned)
            .into_iter()
            .zip(reasons)
            .map(|(hypothesis, reason)| Pruned { hypothesis, reason });
        map.serialize_entry("pruned", &pruned.collect::<Vec<_>>())?;
        if !step.is_listed() {
            let counts: BTreeMap<Reason, usize> =
                Reason::ALL.into_iter().zip(step.pruned).filter(|(_, count)| *count > 0).collect();
            map.serialize_entry("pruned_counts", &counts)?;
        }
        map.end()
    }
}
