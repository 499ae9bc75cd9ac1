//! A course's files, from a roster to the marks that go back to a platform.
//!
//! [`set`], [`mark`], [`follow_up`] and [`hand_out`] are the whole jobs. Each locks the folder that it writes, reports
//! to a [`Progress`] and prints nothing. Under them, each of these uses only those before it: `roster` and `class`,
//! `exam`, `inbox` and `platform`, `script`, `decisions`, `round`, `results`.

mod batch;
mod class;
mod decisions;
mod exam;
mod follow_up;
pub mod gradescope;
mod handed_out;
mod handout;
mod inbox;
mod marking;
mod pictures;
mod platform;
mod progress;
mod results;
mod roster;
mod round;
mod scanned;
mod script;
mod setting;
mod spreadsheet;
mod task;
mod workspace;

pub use batch::Audience;
pub use exam::{Keys, Manifest};
pub use follow_up::{FollowUp, follow_up};
pub use handout::{HandedOut, Handout, hand_out};
pub use marking::{Marking, Summary, mark};
pub use platform::deadline;
pub use progress::Progress;
pub use results::{Findings, Status};
pub use roster::Roster;
pub use round::Outcome;
pub use setting::{Set, Setting, set};
pub use task::Task;
pub use workspace::{Folders, Workspace};
