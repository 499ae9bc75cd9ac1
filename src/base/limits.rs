//! Every limit on input, each far above classroom use. `docs/limits.md` lists them for users.

use crate::base::error::{Error, Result};

/// A bound on some size, with the words that explain a refusal.
pub struct Limit {
    pub most: usize,
    what: &'static str,
    remedy: &'static str,
}

impl Limit {
    /// Refuses an `amount` past the limit.
    pub fn check(&self, amount: usize) -> Result<()> {
        if amount > self.most { Err(self.exceeded()) } else { Ok(()) }
    }

    pub fn exceeded(&self) -> Error {
        Error::new(format!("past the limit of {} {}", self.most, self.what), self.remedy)
    }
}

const fn limit(most: usize, what: &'static str, remedy: &'static str) -> Limit {
    Limit { most, what, remedy }
}

const SMALLER_PROBLEM: &str = "use fewer attributes, or put more positive examples first";

pub const BORDER: Limit = limit(300_000, "hypotheses in a border", SMALLER_PROBLEM);
pub const BORDER_SLOTS: Limit = limit(12_000_000, "slots in a border's hypotheses together", SMALLER_PROBLEM);
pub const TRACE: Limit = limit(5_000_000, "border members over a whole trace", SMALLER_PROBLEM);
pub const ATTRIBUTES: Limit = limit(1_000, "attributes or items", "leave out those that do not matter");
pub const TAXONOMY_NODES: Limit = limit(200_000, "nodes in a taxonomy", "merge or leave out some values");
pub const TAXONOMY_DEPTH: Limit = limit(200, "levels in a taxonomy", "merge some levels");
pub const TAXONOMY_PAIRS: Limit = limit(20_000_000, "ancestor pairs in a taxonomy", "give nodes fewer parents");
pub const SUBSET_VALUES: Limit = limit(63, "values in a subset attribute", "group them in a taxonomy instead");
pub const INTERVAL_WIDTH: Limit = limit(4_000_000_000, "values in an interval attribute", "use a coarser unit");
pub const SQUARE_SIZE: Limit = limit(64, "points per side of a grid", "use a smaller grid");
pub const STRING_LENGTH: Limit = limit(200, "letters in a string", "use shorter strings");
pub const NESTING: Limit = limit(16, "brackets open at once", "close each bracket");
pub const LISTING: Limit = limit(100_000, "hypotheses or runs in a listing", "add examples that narrow it down");
pub const QUERY_SEARCH: Limit =
    limit(50_000_000, "tests in the search for a best query", "add examples that narrow it down");
pub const PRINTED_TRACE: Limit =
    limit(3_000, "hypotheses in a typeset trace", "use `--format text` or `--format json`");
pub const INPUT_FILE: Limit = limit(64 << 20, "bytes in a problem, key or blueprint", "split the file");
pub const SUBMISSION_FILE: Limit = limit(32 << 20, "bytes in a submission", "ask for the answers as plain text");
pub const SUBMISSION_TEXT: Limit = limit(1 << 20, "bytes of text in a submission", "ask for the answer sheet alone");
pub const SUBMISSION_LINES: Limit = limit(10_000, "lines of text in a submission", "ask for the answer sheet alone");
pub const ANSWER_TEXT: Limit = limit(100_000, "bytes in one line or answer", "ask for the answer sheet alone");
pub const ANSWER_MEMBERS: Limit = limit(5_000, "hypotheses in one answer", "mark this answer by hand");
pub const ARCHIVE: Limit = limit(1 << 30, "bytes in an unpacked archive", "unpack it and mark the folder");
pub const UNPACKED_DOCUMENT: Limit =
    limit(256 << 20, "bytes in an unpacked docx or xlsx file", "save it as plain text or CSV");
const PLAIN_TEXT: &str = "ask for the answers as plain text";
pub const DOCUMENT_DEPTH: Limit = limit(200, "levels of nesting in a document", PLAIN_TEXT);
pub const DOCUMENT_PIECES: Limit = limit(1_000_000, "elements or drawn shapes in a document", PLAIN_TEXT);
pub const UNPACKED_PDF: Limit = limit(256 << 20, "bytes in an unpacked PDF", PLAIN_TEXT);
pub const MACRO_TEXT: Limit = limit(4 << 20, "bytes made by a document's macros", PLAIN_TEXT);
pub const TABLE_CELLS: Limit = limit(20_000_000, "cells in a table", "split the table");
pub const FORMULA: Limit = limit(500, "bytes in a formula", "split it, or use a picture");
pub const PICTURE_PIXELS: Limit = limit(100_000_000, "pixels in a picture", "save it at a smaller size");
pub const SCAN_FILE: Limit = limit(1 << 30, "bytes in a file of scans", "scan the pile in several batches");
pub const VARIANTS: Limit = limit(100_000, "variants", "ask for fewer");
pub const STATEMENTS: Limit = limit(100_000, "statements", "ask for fewer");
const SMALLER_CONTEXT: &str = "use fewer objects or attributes";
pub const CONCEPTS: Limit = limit(500_000, "concepts in a lattice", SMALLER_CONTEXT);
pub const CONCEPT_CELLS: Limit = limit(2_000_000_000, "objects and attributes over all concepts", SMALLER_CONTEXT);
pub const PRINTED_CONCEPTS: Limit =
    limit(1_000, "concepts in a typeset list", "use `--format text` or `--format json`");
pub const ATOMS: Limit = limit(10, "atoms in a compound", "leave out the hydrogens, or use a smaller compound");
pub const BONDS: Limit = limit(11, "bonds in a compound", "use a compound with fewer rings");
pub const COMPOUNDS: Limit = limit(24, "compounds in a problem", "use fewer");

const USE_SOLVE: &str = "make the problem smaller, or use `vsexam solve`";

pub const PRACTICE_REQUEST: Limit = limit(16 << 10, "bytes in a request to the practice page", "send less");
pub const PRACTICE_NAME: Limit = limit(200, "bytes of names in a practice address", "choose from the page's menus");
pub const PRACTICE_BORDERS: Limit = limit(64, "hypotheses in G and S on the practice page", USE_SOLVE);
pub const SANDBOX_EXAMPLES: Limit = limit(40, "examples and queries in the sandbox", USE_SOLVE);
pub const SANDBOX_VALUES: Limit = limit(200, "values, items or letters in the sandbox", USE_SOLVE);
pub const SANDBOX_LISTED: Limit = limit(3_000, "hypotheses in the sandbox's solution", USE_SOLVE);

/// Work after which a count is reported as too costly instead of refused.
pub const COUNTING_EFFORT: usize = 4_000_000;

/// Candidates in a step past which only former members are listed as pruned.
pub const LISTED_CANDIDATES: usize = 1_000;
