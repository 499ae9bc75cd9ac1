//! What marking returns.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::document::{DiffLine, Text};
use crate::language::Side;
use crate::mistakes::Mistake;
use crate::problem::Borders;

/// A number of marks. It prints with at most two decimals.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Deserialize, JsonSchema)]
pub struct Marks(pub f64);

impl Marks {
    pub fn times(self, share: f64) -> Self {
        Self(self.0 * share)
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn is_all_of(self, out_of: Self) -> bool {
        self.0 >= out_of.0 - 1e-6
    }

    pub fn is_some(self) -> bool {
        self.0 > 0.0
    }
}

impl std::iter::Sum for Marks {
    fn sum<I: Iterator<Item = Self>>(marks: I) -> Self {
        Self(marks.fold(0.0, |sum, marks| sum + marks.0))
    }
}

impl Display for Marks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(out)
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Sheds the noise of floating point, and no more.
        let marks = (self.0 * 1e9).round() / 1e9;
        if marks.fract() == 0.0 { serializer.serialize_i64(marks as i64) } else { serializer.serialize_f64(marks) }
    }
}

impl From<Marks> for tera::Value {
    fn from(marks: Marks) -> Self {
        marks.to_string().into()
    }
}

/// One marked submission.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Marked {
    pub submission: String,
    /// Empty if the key is a bare problem, or the submission matches no paper.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub paper: String,
    /// As written on the sheet.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub marks: Marks,
    pub out_of: Marks,
    /// What a person must look at. While there is any, the marks are provisional.
    pub review: Vec<Review>,
    /// Empty if the submission could not be marked at all.
    pub questions: Vec<MarkedQuestion>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Review {
    /// From 1; 0 for the file as a whole.
    pub line: usize,
    pub why: String,
    /// The line as it was written.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
}

impl Review {
    pub fn new(line: usize, why: impl Display) -> Self {
        Self { line, why: why.to_string(), text: String::new() }
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct MarkedQuestion {
    pub kind: String,
    pub marks: Marks,
    pub out_of: Marks,
    pub steps: Vec<MarkedStep>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<MarkedPart>,
    /// The student's final borders, if later questions may build on them.
    #[serde(skip)]
    pub borders: Option<Borders>,
}

/// How an answer stands, before any marks are attached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    Right,
    /// Right given the student's own earlier work.
    FollowThrough,
    Wrong,
    Blank,
    Unreadable,
    /// Left undone after a collapse that followed from a slip.
    Undone,
    /// After the reference has collapsed.
    Unmarked,
}

#[derive(Debug, Clone, Serialize)]
pub struct MarkedStep {
    pub marks: Marks,
    pub out_of: Marks,
    /// On G and S.
    pub verdict: Judgement,
    pub diagnosis: Vec<Mistake>,
    /// A sentence for each lost mark, and for each slip of the keys that was forgiven.
    #[serde(serialize_with = "plain_texts")]
    pub notes: Vec<Text>,
    #[serde(skip)]
    pub example: Text,
    /// The student's sets against the expected ones, where they differ.
    #[serde(skip)]
    pub diffs: Vec<(Side, Vec<DiffLine>)>,
    /// For each name in `diagnosis`, what shows it and what to do instead.
    #[serde(skip)]
    pub advice: Vec<Text>,
}

#[derive(Debug, Clone, Serialize)]
pub struct MarkedPart {
    pub label: String,
    pub marks: Marks,
    pub out_of: Marks,
    pub verdict: Judgement,
    pub diagnosis: Vec<Mistake>,
    /// The answer as it was read.
    pub read: String,
    #[serde(serialize_with = "plain_texts")]
    pub notes: Vec<Text>,
    #[serde(skip)]
    pub asks: Text,
}

fn plain_texts<S: Serializer>(texts: &[Text], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(texts.iter().map(ToString::to_string))
}
