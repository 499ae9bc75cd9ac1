//! What every other module stands on. Nothing here knows of version spaces.

pub mod counting;
pub mod decoding;
pub mod digest;
pub mod error;
pub mod file_names;
#[cfg(feature = "intake")]
pub mod files;
pub mod limits;
#[cfg(feature = "cli")]
pub mod moves;
pub mod normal_text;
pub mod shapes;
#[cfg(feature = "cli")]
pub mod staging;
pub mod tables;
pub mod version;
#[cfg(feature = "intake")]
pub mod workbook;
