//! Candidate elimination, Find-S, and what can be asked of a version space.

mod find;
mod json;
mod space;
mod step;
mod trace;

pub use find::{Failure, Find};
pub use json::Solution;
pub use space::{Classification, Verdict, VersionSpace};
pub use step::{Candidate, Procedure, Reason, Replacement, Step, Textbook, step};
pub use trace::{Collapse, Outcome, Trace};
