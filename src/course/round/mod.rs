//! A round of marking: from what was handed in to marked scripts.
//!
//! Submissions are gathered (`gather`) and sorted (`sorting`): whose each is (`owners`, `teams`), and which of a
//! student's counts (`attempts`). That keeps only a few words of each. Then each is marked on its own (`mark`).

mod attempts;
mod context;
mod copies;
mod essays;
mod gather;
mod lookalikes;
mod mark;
mod owners;
mod pile;
mod sorting;
mod teams;

pub use context::{Groups, Round};
pub use mark::Outcome;
pub use teams::read_groups;
