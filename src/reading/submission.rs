//! A student's text, line by line and without its markup.

use std::collections::BTreeSet;

use super::sections::{Row, question_heading};
use super::sheet::COMMENT;
use super::transcript::{CELL_BREAK, Line, Transcript};
use super::{Vocabulary, markup, parts};
use crate::base::error::{Result, excerpt};
use crate::base::limits;
use crate::base::normal_text::normalise;

#[derive(Debug, Clone, Default)]
pub struct Submission {
    source: String,
    lines: Vec<Line>,
    has_pictures: bool,
}

const HEADER_FIELDS: [&str; 3] = ["paper", "code", "name"];

impl Submission {
    pub fn new(Transcript { source, lines, has_pictures }: Transcript) -> Result<Self> {
        limits::SUBMISSION_TEXT.check(source.len())?;
        limits::SUBMISSION_LINES.check(lines.len())?;
        let mut plain = Vec::with_capacity(lines.len());
        lines.into_iter().for_each(|line| add_plain(line, &mut plain));
        limits::SUBMISSION_LINES.check(plain.len())?;
        Ok(Self { source, lines: plain, has_pictures })
    }

    pub fn from_text(text: &str) -> Result<Self> {
        limits::SUBMISSION_TEXT.check(text.len())?;
        Self::new(Transcript::plain(text))
    }

    /// The same with a marker's lines in place of one line of the source; `None` if there is no such line.
    pub fn with_line(mut self, number: usize, text: &str) -> Option<Self> {
        let (mut source, on_one_line) = (Vec::from_iter(self.source.lines()), text.replace(['\n', '\r'], " "));
        *source.get_mut(number.checked_sub(1)?)? = &on_one_line;
        self.source = source.join("\n");
        let mut replacement = Vec::new();
        text.lines().for_each(|text| add_plain(Line::new(number, text), &mut replacement));
        self.lines.retain(|line| line.number != number);
        let at = self.lines.partition_point(|line| line.number < number);
        self.lines.splice(at..at, replacement);
        Some(self)
    }

    /// The same with a marker's words wherever the student wrote a phrase; `None` if they wrote it nowhere.
    pub fn with_phrase(&self, phrase: &regex::Regex, words: &str) -> Option<Self> {
        let has_it = |line: &Line| {
            !line.text.starts_with(COMMENT) && header_field(&line.text).is_none() && phrase.is_match(&line.text)
        };
        let (mut own, words) = (self.lines.iter().any(has_it).then(|| self.clone())?, normalise(words));
        for line in own.lines.iter_mut().filter(|line| has_it(line)) {
            line.text = phrase.replace_all(&line.text, regex::NoExpand(&words)).into();
        }
        Some(own)
    }

    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Its lines without their markup.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    pub fn has_pictures(&self) -> bool {
        self.has_pictures
    }

    /// The text as it was written, or as it came out of its file.
    pub fn raw(&self) -> &str {
        &self.source
    }

    pub fn raw_line(&self, number: usize) -> String {
        number.checked_sub(1).and_then(|index| self.source.lines().nth(index)).unwrap_or_default().trim().into()
    }

    /// The lines of the source that are not the sheet's own, each with its number.
    pub fn written(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_own = |line: &str| line.trim_start().starts_with(COMMENT) || line.trim().is_empty();
        (1..).zip(self.source.lines()).filter(move |(_, line)| !is_own(line))
    }

    /// What follows `Paper:`, `Code:` or `Name:`. If it stands above the questions, one among the answers is an answer.
    pub fn field(&self, name: &str) -> Option<String> {
        let is_heading = |line: &Line| question_heading(&line.text, Vocabulary::builtin()).is_some();
        let (head, body) = self.lines.split_at(self.lines.iter().position(is_heading).unwrap_or(0));
        let values = |lines: &[Line]| {
            let fields = lines.iter().flat_map(|line| header_fields(&line.text));
            Vec::from_iter(fields.filter(|(own, _)| *own == name).map(|(_, value)| excerpt(value)))
        };
        let values = Some(values(head)).filter(|own| !own.is_empty()).unwrap_or_else(|| values(body));
        values.into_iter().find(|value| !value.is_empty())
    }

    /// The numbers of the questions under which more than labels is written; 0 stands for no heading.
    pub fn answered(&self) -> BTreeSet<usize> {
        let (mut answered, mut current) = (BTreeSet::new(), 0);
        for line in
            self.lines.iter().filter(|line| !line.text.starts_with(COMMENT) && header_field(&line.text).is_none())
        {
            let text;
            (current, text) = question_heading(&line.text, Vocabulary::builtin()).unwrap_or((current, &line.text));
            if !answered.contains(&current) && Row::new(line.number, text).has_content() {
                answered.insert(current);
            }
        }
        answered
    }
}

fn add_plain(line: Line, plain: &mut Vec<Line>) {
    let Line { number, is_code, .. } = line;
    let mut add = |text: String| plain.push(Line { number, text, is_code });
    if line.text.contains(CELL_BREAK) {
        let pieces = || line.text.split([CELL_BREAK, '\t']);
        // A cell that holds a whole question is no cell of a trace's table.
        let opens = |piece: &str| {
            piece.starts_with(COMMENT)
                || parts::label_of(piece).is_some()
                || question_heading(piece, Vocabulary::builtin()).is_some()
        };
        let texts = if pieces().any(opens) {
            pieces().map(String::from).collect()
        } else {
            vec![line.text.replace(CELL_BREAK, "; ")]
        };
        texts.into_iter().for_each(|text| add_plain(Line { number, text, is_code }, plain));
    } else if (line.text.starts_with(COMMENT) && line.text.is_ascii()) || is_only_a_name(&line.text) {
        add(line.text);
    } else if line.text.trim_start().starts_with(COMMENT) {
        add(normalise(line.text.trim_start()));
    } else {
        markup::plain_lines(&line.text, add);
    }
}

/// A name has no markup, whatever signs it holds.
fn is_only_a_name(line: &str) -> bool {
    line.starts_with("Name:") && !line.contains(COMMENT) && !line.contains("Question ")
}

/// The field that opens a line, and the rest of the line.
pub(super) fn header_field(line: &str) -> Option<(&'static str, &str)> {
    let opening = line.trim_start().as_bytes();
    let known = HEADER_FIELDS
        .into_iter()
        .find(|known| opening.get(..known.len()).is_some_and(|own| own.eq_ignore_ascii_case(known.as_bytes())))?;
    let (name, value) = line.split_once([':', '\t', '=']).filter(|(name, _)| name.trim().len() == known.len())?;
    // "Name = Ann ∧ …" is a hypothesis.
    (known != "name" || !line[name.len()..].starts_with('=')).then_some((known, value.trim()))
}

/// The fields in a line. Where the sheet was rewrapped, they run on from each other and from a prompt.
fn header_fields(line: &str) -> impl Iterator<Item = (&'static str, &str)> {
    const NEXT: [&str; 5] = ["Paper:", "Code:", "Name:", "Question ", COMMENT];
    let next = |text: &str| NEXT.iter().filter_map(|start| text.find(start)).min();
    let is_run_on = || line.contains(':') && line.len() > 20;
    let mut rest = if header_field(line).is_some() {
        Some(line)
    } else {
        is_run_on().then(|| line.find(" Paper:").or_else(|| line.find(" Code: "))).flatten().map(|at| &line[at..])
    };
    std::iter::from_fn(move || {
        let (name, value) = header_field(rest?)?;
        let end = next(value).unwrap_or(value.len());
        rest = Some(&value[end..]);
        Some((name, value[..end].trim()))
    })
}
