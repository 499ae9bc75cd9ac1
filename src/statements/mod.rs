//! True/false statements.

pub mod bank;
