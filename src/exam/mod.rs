//! From a blueprint to papers and stored keys, and from submissions to a gradebook.

mod blueprint;
pub mod check;
mod folder;
pub mod gradebook;
pub mod inbox;
mod keys;
mod paper;
mod slot;

pub use blueprint::{Blueprint, QuestionSpec, Several};
pub use folder::{Folder, Manifest};
pub use keys::Keys;
pub use paper::{Exam, Paper};
