//! Sets and marks exams on version space learning.
//!
//! Solve a problem:
//!
//! ```
//! use vsexam::{Outcome, Problem, Side, Verdict};
//!
//! let solution = Problem::built_in("cards")?.solve()?;
//! assert_eq!(solution.outcome(), Outcome::Converged);
//! assert_eq!(solution.border(Side::S, solution.steps()).unwrap(), ["[Number, Red]"]);
//! assert_eq!(solution.classify("[8, Hearts]")?, Verdict::Yes);
//! # Ok::<(), vsexam::Error>(())
//! ```
//!
//! Set a paper, and mark an answer to it:
//!
//! ```
//! use vsexam::{Exam, Format};
//!
//! let paper = Exam::built_in("quiz")?.paper(7, "001")?;
//! assert!(paper.questions(Format::Pdf)?.starts_with(b"%PDF"));
//!
//! let marked = paper.key().grade("answers.txt", paper.key().model_sheet()?)?;
//! assert_eq!(marked.marks(), marked.out_of());
//! assert!(marked.review().is_empty());
//! # Ok::<(), vsexam::Error>(())
//! ```
//!
//! Rosters, course platforms, and banks or templates of your own are for the `vsexam` command.

#![cfg_attr(doc, warn(missing_docs))]

mod api;
mod cli;
mod document;
mod error;
mod exam;
mod files;
mod grading;
mod grid;
mod input;
#[cfg(not(doc))]
#[doc(hidden)]
pub mod internals;
mod language;
mod limits;
mod mistakes;
mod practice;
mod problem;
mod questions;
mod render;
mod sampler;
mod solver;
mod staging;
mod statements;
mod topics;
mod typed;
mod version;

pub use api::{Exam, Key, Marked, Paper, Problem, Solution, Statement, statements};
pub use error::{Error, Result};
pub use language::Side;
pub use render::Format;
pub use solver::{Outcome, Verdict};
