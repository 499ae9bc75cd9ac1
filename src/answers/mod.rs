//! What is asked and what was said: the stored key, and a student's answers as typed values.
//!
//! Reading makes [`Answers`] from a [`Layout`], which holds nothing that the paper does not show. Marking takes them
//! with the [`Key`].

mod answer;
mod doubt;
mod key;
mod layout;
mod marks;
mod response;
mod rubric;
mod rule;

pub use answer::{Answer, Form};
pub use doubt::{Doubt, Loss, Place, Stake, Why};
pub use key::{Key, MarkingPoint, Part, Question};
pub use layout::{Blank, Blanks, Layout, RunStep, TraceTask};
pub use marks::Marks;
pub use response::{Answers, Border, Claim, Leniency, PartAnswer, Response, StepAnswer, TraceAnswer, Written};
pub use rubric::{Rubric, Sharing, StepMarks, apportion};
pub use rule::{Derivation, Rule};
