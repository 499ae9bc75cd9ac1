//! The gradebook: one row per student, with marks per question.

use crate::grading::{Marked, Marks};

/// What the gradebook keeps of a marked submission.
pub struct Row {
    id: String,
    name: String,
    submission: String,
    paper: String,
    /// `None` if it could not be marked, which is not a zero.
    marks: Option<Marks>,
    out_of: Marks,
    questions: Vec<Marks>,
    pub review: usize,
}

impl Row {
    /// Where each paper is one student's own, its id is theirs; otherwise the file's name stands for them.
    pub fn new(marked: &Marked, personal: bool) -> Self {
        let stem = marked.submission.rsplit_once('.').map_or(marked.submission.as_str(), |(stem, _)| stem);
        Self {
            id: if personal && !marked.paper.is_empty() { marked.paper.clone() } else { stem.into() },
            name: marked.name.clone(),
            submission: marked.submission.clone(),
            paper: marked.paper.clone(),
            marks: (!marked.questions.is_empty()).then_some(marked.marks),
            out_of: marked.out_of,
            questions: marked.questions.iter().map(|question| question.marks).collect(),
            review: marked.review.len(),
        }
    }
}

/// A spreadsheet would run text that starts like a formula.
fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

pub fn csv(rows: &[Row]) -> Vec<u8> {
    let questions = rows.iter().map(|row| row.questions.len()).max().unwrap_or(0);
    let header = ["id", "name", "marks", "out_of", "status", "paper", "submission"]
        .map(String::from)
        .into_iter()
        .chain((1..=questions).map(|number| format!("q{number}")));
    let record = |row: &Row| {
        let status = match (row.marks, row.review) {
            (None, _) => "not marked",
            (_, 0) => "marked",
            _ => "provisional",
        };
        let shown = |marks: Option<&Marks>| marks.map(ToString::to_string).unwrap_or_default();
        let fixed = [
            inert(&row.id),
            inert(&row.name),
            shown(row.marks.as_ref()),
            row.out_of.to_string(),
            status.into(),
            inert(&row.paper),
            inert(&row.submission),
        ];
        fixed.into_iter().chain((0..questions).map(|index| shown(row.questions.get(index)))).collect::<Vec<_>>()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in [header.collect()].into_iter().chain(rows.iter().map(record)) {
        writer.write_record(record).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}
