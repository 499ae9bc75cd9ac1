//! Paper in, answers out: pages that a machine can find its way on, and the reading of their scans and photos.
//!
//! Setting: a key gives `tables` of boxes, `grid` places them, and `stamp` draws them with the corner marks and the
//! code. All of it is stored as a [`Plan`]. Reading: `files` gives images, `corners` and `flatten` turn each into an
//! upright page, `ink` tells what is in its boxes, and `transcript` writes a script's crosses as an answer sheet.

mod columns;
mod corners;
pub mod files;
mod flatten;
mod geometry;
mod grid;
mod ink;
mod plan;
mod setting;
mod stamp;
mod tables;
mod transcript;

pub use flatten::{Found, Page};
pub use geometry::Projection;
pub use ink::{Mark, PageReading};
pub use plan::Plan;
pub use setting::{Scannable, extra_sheet, rows_needed};
pub use stamp::{Code, paper_tag};
pub use transcript::{Query, Transcript};
