//! Sets and marks exams on version space learning.

pub mod document;
mod error;
pub mod grading;
mod grid;
mod input;
pub mod language;
mod limits;
pub mod mistakes;
pub mod problem;
pub mod questions;
pub mod sampler;
pub mod solver;
pub mod statements;

pub use error::{Error, Result};
