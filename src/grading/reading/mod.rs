//! From a student's file to answers, without judging them.
//!
//! A file becomes text (`files`), and text becomes plain lines (`markup`) sorted by question. Then
//! a trace is scanned into entries (`entries`) and resolved into steps (`trace`), while lettered
//! parts are split (`parts`) and read by their form (`answer`).

pub mod answer;
mod entries;
mod files;
mod labels;
mod markup;
mod number;
pub mod parts;
pub mod reasons;
mod tables;
mod trace;

pub use trace::{Written, WrittenStep, WrittenTrace};

use super::Review;
use super::sheet::COMMENT;
use crate::error::{Result, excerpt};
use crate::limits;

/// A line without markup, and its number in the file.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

/// A student's answers as text.
#[derive(Debug, Clone, Default)]
pub struct Submission {
    raw: String,
    lines: Vec<Line>,
}

impl Submission {
    /// Reads a file's content as its name says.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        limits::SUBMISSION_FILE.check(bytes.len())?;
        Self::from_text(&files::text(name, bytes)?)
    }

    /// Plain text, Markdown or LaTeX.
    pub fn from_text(text: &str) -> Result<Self> {
        limits::SUBMISSION_TEXT.check(text.len())?;
        let raw = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        let lines =
            raw.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with(COMMENT) && !line.trim().is_empty());
        let lines = lines
            .flat_map(|(line, number)| markup::plain_lines(line).into_iter().map(move |text| Line { number, text }));
        let lines: Vec<Line> = lines.collect();
        limits::SUBMISSION_LINES.check(lines.len())?;
        Ok(Self { lines, raw })
    }

    /// The text as it was written, or as it came out of its file.
    pub fn raw(&self) -> &str {
        &self.raw
    }

    pub fn raw_line(&self, number: usize) -> String {
        number.checked_sub(1).and_then(|index| self.raw.lines().nth(index)).map(excerpt).unwrap_or_default()
    }

    /// What follows `Paper:`, `Code:` or `Name:`.
    pub fn field(&self, name: &str) -> Option<String> {
        let named = self.lines.iter().filter_map(|line| header_field(&line.text)).filter(|(own, _)| *own == name);
        named.map(|(_, value)| excerpt(value)).find(|value| !value.is_empty())
    }

    /// Each question's lines. Those before any heading belong to `default`, unless it has a heading of its own.
    pub fn sections(&self, questions: usize, default: Option<usize>) -> (Vec<Vec<Line>>, Vec<Review>) {
        let (mut sections, mut review) = (vec![Vec::new(); questions + 1], Vec::new());
        let (mut current, mut headed) = (Some(questions), vec![false; questions]);
        for line in self.lines.iter().filter(|line| header_field(&line.text).is_none()) {
            let mut text = line.text.as_str();
            if let Some((number, rest)) = question_heading(text) {
                // A lone question may have any number in the homework that it came from.
                current =
                    if questions == 1 { Some(0) } else { number.checked_sub(1).filter(|&index| index < questions) };
                match current {
                    Some(index) => headed[index] = true,
                    None => review.push(Review::new(line.number, format!("the paper has no question {number}"))),
                }
                text = rest;
            }
            if let Some(index) = current.filter(|_| !text.is_empty()) {
                sections[index].push(Line { number: line.number, text: text.into() });
            }
        }
        let before = sections.pop().unwrap_or_default();
        match default.unwrap_or(0) {
            index if questions == 1 || headed.get(index) == Some(&false) => _ = sections[index].splice(..0, before),
            _ => {
                let stray =
                    before.iter().find(|line| parts::label_of(&line.text).is_some() || labels::starts_line(&line.text));
                review
                    .extend(stray.map(|line| Review::new(line.number, "this answer is under no `Question N` heading")));
            }
        }
        (sections, review)
    }
}

fn header_field(line: &str) -> Option<(&'static str, &str)> {
    let (name, value) = line.split_once([':', '\t', '='])?;
    let known = ["paper", "code", "name"].into_iter().find(|known| name.trim().eq_ignore_ascii_case(known))?;
    // "Name = Ann ∧ …" is a hypothesis.
    (known != "name" || !line[name.len()..].starts_with('=')).then_some((known, value.trim()))
}

/// The number in `Question 2` or `Q2`, and what follows it.
fn question_heading(line: &str) -> Option<(usize, &str)> {
    let word = line.find(|c: char| !c.is_ascii_alphabetic())?;
    ["question", "q", "exercise", "problem", "task"].iter().find(|known| line[..word].eq_ignore_ascii_case(known))?;
    let rest = line[word..].trim_start_matches([' ', '.', '#', '\t']);
    let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    let after = rest[digits..].trim_start_matches([' ', '.', ':', ')', '-', '\t']);
    // A title after the number is no answer.
    let answers = parts::label_of(after).is_some() || labels::starts_line(after);
    let is_heading = answers || word > 1 || after.is_empty() || rest[digits..].starts_with([':', '.']);
    is_heading.then_some((rest[..digits].parse().ok()?, if answers { after } else { "" }))
}
