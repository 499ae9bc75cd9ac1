//! The gradebook: one row per student, with marks per question.

use std::path::Path;

use rust_xlsxwriter::Format;
use serde::Serialize;

use crate::answers::Marks;
use crate::base::error::{Error, Result};
use crate::base::staging::Staging;
use crate::base::{decoding, files, tables};
use crate::course::decisions::Offer;
use crate::course::platform::{Claim, Sender};
use crate::course::round::Outcome;
use crate::course::script::Script;
use crate::course::spreadsheet::{inert, to_csv, workbook};
use crate::document::Block;
use crate::marking::{Judgement, MarkedQuestion, Review, Scaled};
use crate::mistakes::Mistake;
use crate::paper::Student;

pub const FILE: &str = "gradebook.csv";

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Marked,
    /// Marked, with something still to review.
    Provisional,
    #[serde(rename = "not marked")]
    NotMarked,
    /// A submission that belongs to no paper.
    Unmatched,
    #[default]
    Absent,
}

/// What is kept of a marked submission.
#[derive(Default)]
pub struct Row {
    pub id: String,
    pub name: String,
    /// Their place on the roster.
    pub student: Option<usize>,
    pub sender: Option<Sender>,
    pub status: Status,
    pub submission: String,
    pub path: String,
    pub content: String,
    pub paper: String,
    /// `None` if nothing was marked, which is not a zero.
    pub marks: Option<Marks>,
    pub out_of: Marks,
    pub scaled: Option<Scaled>,
    pub late: Option<bool>,
    /// `None` for one that is not marked here, or not yet.
    pub questions: Vec<Option<QuestionRow>>,
    /// The most frequent first.
    pub mistakes: Vec<Mistake>,
    /// The name of the feedback's files, before the extension.
    pub feedback: String,
    pub items: Vec<Item>,
    /// The places in the overrides of the decisions about it.
    pub decisions: Vec<usize>,
    /// Whether a marker has said whose it is.
    pub is_assigned: bool,
    /// Whether it has no marks, and the code of another exam.
    pub is_misfit: bool,
    pub is_by_hand: bool,
}

/// An open review item among its neighbouring lines, with the ways to settle it.
pub struct Item {
    pub review: Review,
    pub context: Vec<(usize, String)>,
    /// For sentences that a person marks: what was asked and written, and what to look for.
    pub brief: Vec<Block>,
    pub offers: Vec<Offer>,
    /// The pieces of its line that are not the sheet's own words.
    pub phrases: Vec<String>,
}

pub struct QuestionRow {
    pub marks: Marks,
    pub is_blank: bool,
    /// For each step of a trace that counts, whether it has a mistake of its own.
    pub went_wrong: Vec<bool>,
}

impl QuestionRow {
    fn new(question: &MarkedQuestion) -> Option<Self> {
        let steps = question.steps.iter().filter(|step| step.verdict != Judgement::Unmarked);
        question.standing.is_marked().then(|| Self {
            marks: question.marks,
            is_blank: !question.marks.is_some() && question.response.as_ref().is_some_and(|own| own.is_blank()),
            went_wrong: steps.map(|step| step.verdict == Judgement::Wrong).collect(),
        })
    }
}

impl Row {
    pub fn new(script: &Script, Outcome { marked, is_by_hand, .. }: &Outcome) -> Self {
        let status = match () {
            () if script.paper.is_err() && script.student.is_none() => Status::Unmatched,
            () if marked.questions.is_empty() => Status::NotMarked,
            () if marked.review.is_empty() => Status::Marked,
            () => Status::Provisional,
        };
        let shown: Vec<Mistake> = marked.mistakes().collect();
        let mut mistakes: Vec<Mistake> = Mistake::ALL.into_iter().filter(|mistake| shown.contains(mistake)).collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(shown.iter().filter(|other| *other == mistake).count()));
        Self {
            // A platform's number must not pass for a student's.
            id: if status == Status::Unmatched { script.name.clone() } else { script.owner.clone() },
            name: marked.name.clone(),
            student: script.student,
            sender: script.sender.clone(),
            status,
            submission: marked.submission.clone(),
            paper: marked.paper.clone(),
            marks: (!marked.questions.is_empty()).then_some(marked.marks),
            out_of: marked.out_of,
            late: marked.late,
            questions: marked.questions.iter().map(QuestionRow::new).collect(),
            mistakes,
            path: script.path.clone(),
            content: script.content.clone(),
            scaled: marked.scaled,
            decisions: script.decisions.clone(),
            is_by_hand: *is_by_hand,
            ..Self::default()
        }
    }

    pub fn absent(place: usize, student: &Student, out_of: Marks) -> Self {
        Self { id: student.id.clone(), name: student.name.clone(), student: Some(place), out_of, ..Self::default() }
    }

    /// What goes to a platform.
    pub fn claim(&self) -> Claim<'_> {
        let marks = self.scaled.map(|scaled| scaled.marks).or(self.marks).filter(|_| self.status == Status::Marked);
        Claim { id: &self.id, student: self.student, sender: self.sender.as_ref(), marks }
    }

    fn cells(&self, questions: usize, is_scaled: bool) -> Vec<Value> {
        let text = |text: &str| Value::Text(text.into());
        let marks = |marks: Option<Marks>| marks.map_or(text(""), Value::Marks);
        let mistakes: Vec<String> = self.mistakes.iter().map(|mistake| mistake.name()).collect();
        let before = [
            text(&self.id),
            text(&self.name),
            marks(self.marks),
            marks(Some(self.out_of)),
            text(&decoding::name_of(&self.status)),
            text(self.late.map_or("", |late| if late { "yes" } else { "no" })),
        ];
        let after = [text(&self.paper), text(&self.submission), text(&self.feedback), text(&mistakes.join(" "))];
        let questions =
            (0..questions).map(|index| marks(self.questions.get(index).and_then(|own| Some(own.as_ref()?.marks))));
        let scaled = is_scaled.then(|| marks(self.scaled.map(|scaled| scaled.marks)));
        before.into_iter().chain(questions).chain(after).chain(scaled).collect()
    }
}

enum Value {
    Text(String),
    Marks(Marks),
}

pub struct Table<'a> {
    pub rows: &'a [Row],
    pub questions: usize,
    /// Whether it has a column for the total on a platform's scale.
    pub is_scaled: bool,
}

const BEFORE: [&str; 6] = ["id", "name", "marks", "out_of", "status", "late"];
const AFTER: [&str; 4] = ["paper", "submission", "feedback", "mistakes"];

impl Table<'_> {
    fn values(&self) -> impl Iterator<Item = Vec<Value>> {
        let questions = (1..=self.questions).map(|number| format!("q{number}"));
        let after = AFTER.into_iter().chain(self.is_scaled.then_some("scaled")).map(String::from);
        let header = BEFORE.map(String::from).into_iter().chain(questions).chain(after).map(Value::Text).collect();
        [header].into_iter().chain(self.rows.iter().map(|row| row.cells(self.questions, self.is_scaled)))
    }

    pub fn csv(&self) -> Vec<u8> {
        let cell = |value| match value {
            Value::Text(text) => inert(&text),
            Value::Marks(marks) => marks.to_string(),
        };
        to_csv(self.values().map(|values| values.into_iter().map(cell).collect()), b',')
    }

    /// Text goes in as text, so no cell is ever a formula and ids keep their leading zeros.
    pub fn xlsx(&self) -> Result<Vec<u8>> {
        const LONGEST_CELL: usize = 2_000;
        workbook(|workbook| {
            let sheet = workbook.add_worksheet().set_name("Gradebook")?.set_freeze_panes(1, 2)?;
            sheet.set_row_format(0, &Format::new().set_bold())?;
            for (values, row) in self.values().zip(0..) {
                for (value, column) in values.into_iter().zip(0..) {
                    match value {
                        Value::Text(text) => {
                            sheet.write_string(row, column, &text[..text.floor_char_boundary(LONGEST_CELL)])?
                        }
                        Value::Marks(marks) => sheet.write_number(row, column, marks.as_printed())?,
                    };
                }
            }
            sheet.set_column_width(0, 14)?.set_column_width(1, 28)?.set_column_width(4, 12)?;
            sheet.set_column_range_width(6 + self.questions as u16, 9 + self.questions as u16, 24).map(drop)
        })
    }
}

/// A row of an earlier run's gradebook.
pub struct Entry {
    pub id: String,
    pub name: String,
    /// As printed; empty if there were none.
    pub marks: String,
    pub submission: String,
    pub feedback: String,
    pub mistakes: Vec<Mistake>,
}

/// The gradebook in a folder that `grade --out` wrote.
pub fn read(folder: &Path) -> Result<Vec<Entry>> {
    Staging::settle(folder)?;
    let path = folder.join(FILE);
    let rows = tables::from_text(&files::read_text(&path)?)?;
    let header = rows.first().map_or(&[][..], |header| &header.cells);
    let column = |title: &str| header.iter().position(|cell| cell == title);
    if ["id", "marks"].iter().chain(&AFTER).any(|title| column(title).is_none()) {
        return Err(Error::new("this is not a gradebook", "run `vsexam grade --out` again").in_file(path.display()));
    }
    let entry = |row: &tables::Row| {
        let cell = |title: &str| {
            let text = column(title).and_then(|column| row.cells.get(column)).map_or("", String::as_str);
            text.strip_prefix('\'').filter(|own| inert(own) == text).unwrap_or(text).to_owned()
        };
        let mistakes = cell("mistakes").split(' ').filter_map(Mistake::called).collect();
        Entry {
            id: cell("id"),
            name: cell("name"),
            marks: cell("marks"),
            submission: cell("submission"),
            feedback: cell("feedback"),
            mistakes,
        }
    };
    Ok(rows[1..].iter().map(entry).collect())
}
