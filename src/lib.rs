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
//! assert!(paper.questions(Format::Html)?.starts_with(b"<!"));
//!
//! let marked = paper.key().grade_text(&paper.key().model_sheet()?)?;
//! assert_eq!(marked.marks(), marked.out_of());
//! assert!(marked.review().is_empty());
//! # Ok::<(), vsexam::Error>(())
//! ```
//!
//! The default features add PDF output (`pdf`), students' documents and spreadsheets (`intake`) and the command
//! (`cli`). Rosters, course platforms, and banks or templates of your own are for the `vsexam` command.

#![cfg_attr(doc, warn(missing_docs))]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "the command alone uses some of the core"))]

mod answers;
mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod course;
mod document;
mod grading;
#[cfg(feature = "intake")]
mod intake;
#[cfg(not(doc))]
#[doc(hidden)]
pub mod internals;
mod language;
mod marking;
mod mistakes;
mod paper;
mod practice;
mod problem;
mod questions;
#[cfg(feature = "cli")]
mod quiz;
mod reading;
mod render;
mod sampler;
#[cfg(feature = "cli")]
mod scan;
mod solver;
mod statements;
mod topics;

pub use api::{Exam, Key, Marked, Paper, Problem, Solution, Statement, statements};
pub use base::error::{Error, Result};
pub use language::Side;
pub use render::Format;
pub use solver::{Outcome, Verdict};
