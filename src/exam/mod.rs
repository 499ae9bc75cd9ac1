//! From a blueprint to papers and stored keys, and from submissions to a gradebook.

mod blueprint;
pub mod check;
mod folder;
pub mod follow_up;
pub mod gradebook;
pub mod inbox;
mod keys;
mod manifest;
mod paper;
pub mod quiz;
mod roster;
pub mod round;
mod slot;
mod spec_check;

pub use blueprint::{Blueprint, QuestionSpec, Several};
pub use folder::Folder;
pub use keys::Keys;
pub use manifest::{Manifest, Seat, numbered};
pub use paper::{Exam, Paper};
pub use roster::{Roster, Student};
