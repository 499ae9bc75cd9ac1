//! What the binary, the tests and the fuzz targets reach. It is no API, and may change in any release.

pub use crate::cli::run;

pub mod document {
    pub use crate::document::{Block, Document, Text, Wording};
}

pub mod exam {
    pub use crate::exam::{Blueprint, Exam, Keys, Manifest, Paper, Roster, follow_up, round};
}

pub mod grading {
    pub use crate::grading::{
        Form, Judgement, Key, Marked, MarkedPart, MarkedStep, Part, Rubric, grade, reading, sheet,
    };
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
    pub use crate::problem::{Bank, Borders, Family, Problem, TableOptions};
}

pub mod questions {
    pub use crate::questions::{Kind, slips};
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
