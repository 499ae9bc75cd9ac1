//! A trace as the JSON that `solve` prints and keys store.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::{Classification, Collapse, Find, Outcome, Reason, Step, Trace};
use crate::language::{Count, Hypothesis, Language, Side};

/// Borrows the trace, so that it is never held as text.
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

/// Written through a buffer that its neighbours share, because a border may have very many members.
struct Shown<'a> {
    language: &'a dyn Language,
    hypothesis: &'a Hypothesis,
    buffer: &'a RefCell<String>,
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = self.buffer.borrow_mut();
        text.clear();
        self.language.write(self.hypothesis, &mut text);
        serializer.serialize_str(&text)
    }
}

#[derive(serde::Serialize)]
struct Pruned<'a> {
    hypothesis: Shown<'a>,
    reason: Reason,
}

impl Serialize for StepJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self { language, step, ref size }, buffer) = (self, &RefCell::default());
        let shown = |hypothesis| Shown { language, hypothesis, buffer };
        let mut map = serializer.serialize_map(None)?;
        for side in Side::BOTH {
            map.serialize_entry(side.letter(), &Vec::from_iter(step.after[side].iter().map(shown)))?;
        }
        map.serialize_entry("size", size)?;
        let pruned = step.prunes().map(|(hypothesis, reason)| Pruned { hypothesis: shown(hypothesis), reason });
        map.serialize_entry("pruned", &Vec::from_iter(pruned))?;
        if !step.is_listed() {
            let counts: BTreeMap<Reason, usize> =
                Reason::ALL.into_iter().zip(step.pruned).filter(|(_, count)| *count > 0).collect();
            map.serialize_entry("pruned_counts", &counts)?;
        }
        map.end()
    }
}

impl Find<'_> {
    /// What some run holds after each example, what it may return, and how the search fails.
    pub fn to_json(self) -> crate::Result<Value> {
        let (language, levels) = (self.problem.language(), self.reachable()?);
        let result = |result: &Hypothesis| json!({ "hypothesis": language.show(result), "consistent": self.first_misfit(result).is_none() });
        let results: Vec<_> = levels[levels.len() - 1].iter().map(result).collect();
        let steps: Vec<_> = levels[1..].iter().map(|held| json!({ "hypotheses": language.show_all(held) })).collect();
        Ok(json!({ "steps": steps, "results": results, "failure": self.failure()? }))
    }
}
