//! The names in an exam's folder.

use crate::render::Format;

pub const KEYS: &str = "keys";
pub const PAPERS: &str = "papers";
/// What each paper and its model answer show, apart from any format.
pub const SOURCES: &str = "keys/sources";
/// The earlier files of papers that were redrawn, and those of students who were dropped.
pub const SHELF: &str = "keys/replaced";
/// Apart from the model answers, which students may be given.
pub const MARKERS: &str = "keys/markers";
pub const QUIZ: &str = "quiz";
pub const QUIZ_KEYS: &str = "quiz/keys";
pub const PRINT: &str = "print.pdf";
pub const EXTRA_SHEET: &str = "extra-sheet.pdf";

/// Ends the name of a plan, before its extension.
pub const BOXES: &str = ".boxes";

pub fn plan(file: &str) -> String {
    key(&format!("{file}{BOXES}"))
}

pub fn key(file: &str) -> String {
    format!("{KEYS}/{file}.json")
}

pub fn source(file: &str) -> String {
    format!("{SOURCES}/{file}.json")
}

/// The answer sheet: blank among the papers, and filled in among the keys.
pub fn sheet(folder: &str, file: &str) -> String {
    format!("{folder}/{file}.txt")
}

pub fn document(folder: &str, file: &str, format: Format) -> String {
    format!("{folder}/{file}.{}", if format == Format::Text { "paper.txt" } else { format.extension() })
}

pub fn guide(format: Format) -> String {
    format!("{MARKERS}/guide.{}", format.extension())
}

/// Every name that one paper's documents and sheet can have in a folder.
pub fn printed(folder: &str, file: &str) -> impl Iterator<Item = String> {
    Format::ALL.into_iter().map(|format| document(folder, file, format)).chain([sheet(folder, file)])
}

/// Every name that one paper's files can have.
pub fn all(file: &str) -> impl Iterator<Item = String> {
    printed(PAPERS, file).chain(printed(KEYS, file)).chain([key(file), source(file), plan(file)])
}

/// Where a paper's files go when it is redrawn for a first or later time.
pub fn redrawn(file: &str, times: u32) -> String {
    format!("{SHELF}/{file}-{times}")
}

/// Where a dropped student's papers wait.
pub fn dropped(file: &str) -> String {
    format!("{SHELF}/{file}-dropped")
}
