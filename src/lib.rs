//! Sets and marks exams on version space learning.

pub mod document;
mod error;
mod grid;
mod input;
pub mod language;
mod limits;
pub mod mistakes;
pub mod problem;
pub mod sampler;
pub mod solver;
pub mod statements;

pub use error::{Error, Result};
