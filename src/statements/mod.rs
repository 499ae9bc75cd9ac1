//! True/false statements, each with a computed or checked truth value and an explanation.

pub mod bank;
mod claim;
mod instance;
mod mix;
mod why;

use std::sync::Arc;

pub use bank::Kind;
pub use claim::Claim;
pub use instance::about;
pub use mix::{Mix, Source};
use serde::ser::{Serialize, SerializeMap, Serializer};
pub use why::{why_misfit, why_ordered, why_outcome, why_verdict};

use crate::document::Text;
use crate::solver::Trace;

#[derive(Clone)]
pub struct Statement {
    /// For one from the bank.
    pub id: Option<String>,
    pub text: Text,
    pub truth: bool,
    pub why: Text,
    pub kind: Kind,
    pub topic: String,
    /// For an instance statement: the problem, and what is said of it.
    pub about: Option<(Arc<Trace>, Claim)>,
}

/// A statement as JSON, with or without its answer.
pub struct Json<'a> {
    pub statement: &'a Statement,
    pub answers: bool,
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Statement { id, text, truth, why, kind, topic, about } = self.statement;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", &text.to_string())?;
        if self.answers {
            map.serialize_entry("truth", truth)?;
            map.serialize_entry("why", &why.to_string())?;
        }
        id.iter().try_for_each(|id| map.serialize_entry("id", id))?;
        map.serialize_entry("kind", kind)?;
        map.serialize_entry("topic", topic)?;
        if let Some((trace, claim)) = about {
            map.serialize_entry("problem", &trace.problem)?;
            map.serialize_entry("claim", claim)?;
        }
        map.end()
    }
}
