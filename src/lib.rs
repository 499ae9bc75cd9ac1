//! Sets and marks exams on version space learning.
//!
//! Solve a problem:
//!
//! ```
//! use vsexam::language::Side;
//! use vsexam::problem::Bank;
//! use vsexam::solver::{Outcome, Trace};
//!
//! let trace = Trace::new(Bank::default().problem("cards")?)?;
//! assert_eq!(trace.outcome(), Outcome::Converged);
//! assert_eq!(trace.problem.language.show(&trace.last()[Side::S][0]), "[Number, Red]");
//! # Ok::<(), vsexam::Error>(())
//! ```
//!
//! Set a paper, and mark an answer to it:
//!
//! ```
//! use vsexam::document::Wording;
//! use vsexam::exam::Exam;
//! use vsexam::grading::{grade, reading::Submission, sheet};
//! use vsexam::problem::Bank;
//!
//! let wording = Wording::builtin();
//! let paper = Exam::named("quiz", &Bank::default(), wording)?.paper(7, "001")?;
//! let answers = Submission::from_text(&sheet::filled(&paper.key)?)?;
//! let marked = grade(&paper.key, "model", &answers, wording)?;
//! assert_eq!(marked.marks, marked.out_of);
//! # Ok::<(), vsexam::Error>(())
//! ```

#[doc(hidden)]
pub mod cli;
pub mod document;
mod error;
pub mod exam;
mod files;
pub mod grading;
mod grid;
mod input;
pub mod language;
mod limits;
pub mod mistakes;
pub mod practice;
pub mod problem;
pub mod questions;
pub mod render;
pub mod sampler;
pub mod solver;
pub mod statements;
pub mod topics;

pub use error::{Error, Result};
