//! What the binary, the tests and the fuzz targets reach. It is no API, and may change in any release.

#[cfg(feature = "cli")]
pub use crate::cli::run;

pub mod document {
    pub use crate::document::{Block, Document, Text, Wording};
}

#[cfg(feature = "cli")]
pub mod course {
    pub use crate::course::*;
}

pub mod answers {
    pub use crate::answers::*;
}

pub mod grading {
    pub use crate::grading::Grader;
}

#[cfg(feature = "intake")]
pub mod intake {
    pub use crate::intake::open;
}

pub mod marking {
    pub use crate::marking::{Judgement, Marked, MarkedPart, MarkedStep, Marker, mark};
}

pub mod paper {
    pub use crate::paper::{Blueprint, Exam, Guessed, Paper, follow_up, guide};
}

pub mod reading {
    pub use crate::reading::*;
}

pub mod language {
    pub use crate::language::{Hypothesis, Language, Move, Side, notation};
}

pub mod mistakes {
    pub use crate::mistakes::Mistake;
}

pub mod practice {
    pub use crate::practice::{Address, Practice};
}

pub mod problem {
    pub use crate::problem::{Bank, Borders, Family, FirstColumn, Problem, TableOptions};
}

pub mod questions {
    pub use crate::questions::{Case, Kind, Shortcut, bare, slips};
}

pub mod render {
    pub use crate::render::{Format, Renderer};
}

pub mod sampler {
    pub use crate::sampler::{Difficulty, Plan, Recipe, Stream, Wishes, stream};
}

pub mod solver {
    pub use crate::solver::{Failure, Find, Reason, Solution, Trace, step};
}

pub mod statements {
    pub use crate::statements::{Json, Kind, Mix, Source, bank};
}

pub mod topics {
    pub use crate::topics::{concepts, coverage, generalisation, graphs, horn, pac};
}

#[cfg(feature = "cli")]
pub mod scan {
    pub use crate::document::Area;
    pub use crate::scan::*;
}
