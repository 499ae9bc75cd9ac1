//! Judges what was read, and explains every lost mark.

mod agreement;
mod explain;
mod parts;
mod reasons;
mod standing;
mod trace;

pub use parts::{answer_by_rule, mark_parts};
pub use trace::mark_trace;
