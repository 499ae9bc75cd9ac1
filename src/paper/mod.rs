//! From a blueprint to papers and their keys.

mod blueprint;
pub mod check;
mod exam;
pub mod follow_up;
mod frame;
mod guesser;
pub mod guide;
mod kind;
mod own;
mod slot;
mod spec_check;
mod student;

pub use blueprint::{Blueprint, QuestionSpec};
pub use exam::{Exam, Paper};
pub use frame::{Frame, Half, Heading};
pub use guesser::Guessed;
pub use kind::AnyKind;
pub use student::{Student, numbered};
