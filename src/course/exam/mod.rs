//! An exam's folder: who has which paper, the keys, what each paper shows, and the files made from that.

mod folder;
mod keys;
pub mod layout;
mod manifest;
pub mod mark_sheet;
mod markers;
mod papers;

pub use folder::{Drawing, Folder};
pub use keys::{Keys, Outline};
pub use manifest::{Manifest, Seat};
pub use papers::Printer;
