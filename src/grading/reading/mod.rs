//! From a student's file to answers, without judging them.
//!
//! A file becomes text (`files`), and text becomes plain lines (`markup`) sorted by question. Then
//! a trace is scanned into entries (`entries`) and resolved into steps (`trace`), while lettered
//! parts are split (`parts`) and read by their form (`answer`).

pub mod answer;
mod choice;
mod docx;
mod entries;
mod files;
mod labels;
mod markup;
mod number;
pub mod parts;
pub mod reasons;
mod tables;
mod trace;

pub use entries::says_unchanged;
pub use trace::{WrittenStep, WrittenTrace};

use std::collections::BTreeSet;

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
    /// Whether the file has pictures, which may hold answers that the text lacks.
    pub(super) has_pictures: bool,
}

impl Submission {
    /// Reads a file's content as its name says.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        limits::SUBMISSION_FILE.check(bytes.len())?;
        Ok(Self { has_pictures: files::has_pictures(name, bytes), ..Self::from_text(&files::text(name, bytes)?)? })
    }

    /// Plain text, Markdown or LaTeX.
    pub fn from_text(text: &str) -> Result<Self> {
        limits::SUBMISSION_TEXT.check(text.len())?;
        let raw = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        let mut lines = Vec::new();
        for (line, number) in raw.lines().zip(1..).filter(|(line, _)| !is_ignored(line)) {
            markup::plain_lines(line, |text| lines.push(Line { number, text }));
        }
        limits::SUBMISSION_LINES.check(lines.len())?;
        Ok(Self { lines, raw, has_pictures: false })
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

    /// The numbers of the questions under which more than labels is written; 0 stands for no heading.
    pub fn answered(&self) -> BTreeSet<usize> {
        let (mut answered, mut current) = (BTreeSet::new(), 0);
        for line in self.lines.iter().filter(|line| header_field(&line.text).is_none()) {
            let text;
            (current, text) = question_heading(&line.text).unwrap_or((current, &line.text));
            let answer = parts::label_of(text).map_or(text, |(_, rest)| rest);
            answered.extend((!answer.is_empty() && !answer.ends_with(['=', ':'])).then_some(current));
        }
        answered
    }

    /// The line of a prompt that was typed on, where nothing is read.
    pub(super) fn edited_prompt(&self, asks: &str) -> Option<usize> {
        let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric() && c != ')', "");
        let (whole, stem) = (letters(asks), letters(asks.rsplit_once(" (").map_or(asks, |(stem, _)| stem)));
        // A prompt that was wrapped or cut short is only a beginning of itself.
        let is_edited = |line: &str| line.starts_with(&stem) && !whole.starts_with(line);
        let comments = self.raw.lines().zip(1..).filter(|(line, _)| line.trim_start().starts_with(COMMENT));
        let prompts: Vec<(String, usize)> = comments.map(|(line, number)| (letters(line), number)).collect();
        let is_intact = stem.is_empty() || prompts.iter().any(|(line, _)| *line == whole);
        prompts.iter().find(|(line, _)| !is_intact && is_edited(line)).map(|(_, number)| *number)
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

/// Whether reading passes over a line as it was written.
pub(super) fn is_ignored(line: &str) -> bool {
    line.trim_start().starts_with(COMMENT) || line.trim().is_empty()
}

fn header_field(line: &str) -> Option<(&'static str, &str)> {
    line.trim_start().starts_with(['P', 'p', 'C', 'c', 'N', 'n']).then_some(())?;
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
