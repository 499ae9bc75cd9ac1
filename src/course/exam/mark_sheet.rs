//! The spreadsheet of students by steps, in which a person enters the marks of handwritten papers.

use std::path::Path;

use indexmap::IndexSet;
use rayon::prelude::*;
use rust_xlsxwriter::{Color, Format};
use rustc_hash::FxHashMap;

use super::keys::Keys;
use crate::answers::Marks;
use crate::base::error::{Error, Result, excerpt};
use crate::base::{files, limits, tables};
use crate::course::spreadsheet::{number, workbook};
use crate::document::Text;
use crate::marking::{Marked, MarkedQuestion, Piece, Review, Subject};
use crate::mistakes::Mistake;

pub const FILE: &str = "marks.xlsx";
const BEFORE: [&str; 4] = ["id", "name", "paper", "code"];
const AFTER: [&str; 2] = ["mistakes", "comment"];

#[derive(Clone)]
pub struct MarkRow {
    /// In the file, from 1.
    pub line: usize,
    pub id: String,
    pub paper: String,
    pub code: String,
    name: String,
    /// The column's title and what was typed, for each mark that is not blank.
    cells: Vec<(String, String)>,
    mistakes: String,
    comment: String,
}

fn step_title(question: usize, step: usize) -> String {
    format!("Q{} step {}", question + 1, step + 1)
}

fn part_title(question: usize, label: &str) -> String {
    format!("Q{} ({label})", question + 1)
}

fn total_title(question: usize) -> String {
    format!("Q{} total", question + 1)
}

/// Writes the sheet into an exam's folder, unless one with marks in it is there. Returns whether it did.
pub fn write(folder: &Path) -> Result<bool> {
    let path = folder.join(FILE);
    if path.exists() && !is_blank(&path) {
        return Ok(false);
    }
    files::replace(&path, &blank(&Keys::open(folder)?)?).map(|()| true)
}

pub fn is_blank(path: &Path) -> bool {
    matches!(read(path), Ok(Some(rows)) if !rows.iter().any(MarkRow::is_filled))
}

fn blank(keys: &Keys) -> Result<Vec<u8>> {
    let present = keys.class.students.iter().enumerate().filter(|(place, _)| !keys.class.dropped.contains(place));
    let listed = present.map(|(_, student)| (student.id.as_str(), student.name.as_str()));
    let numbered = keys.papers().filter(|_| keys.class.is_empty()).map(|paper| (paper, ""));
    let people: Vec<(&str, &str)> = listed.chain(numbered).collect();
    let scheme = |&(id, _): &(&str, &str)| {
        let (outline, mut worths) = (keys.outline(id)?, Vec::new());
        for (index, question) in outline.questions.iter().enumerate() {
            let steps = question.steps.iter().enumerate().map(|(step, worth)| (step_title(index, step), worth.total()));
            let parts = question.parts.iter().map(|part| (part_title(index, &part.label), part.marks));
            let mut pieces = Vec::from_iter(steps.chain(parts));
            let total = (total_title(index), pieces.iter().map(|(_, worth)| *worth).sum());
            pieces.drain(..usize::from(pieces.len() == 1 && question.steps.is_empty()));
            worths.extend(pieces.into_iter().chain([total]).map(|(title, worth)| ((index, title), worth)));
        }
        Ok((outline.code, worths))
    };
    let schemes: Vec<_> = people.par_iter().map(scheme).collect::<Result<_>>()?;
    // Papers may differ in their number of steps.
    let mut columns: IndexSet<&(usize, String)> =
        schemes.iter().flat_map(|(_, own)| own).map(|(column, _)| column).collect();
    columns.sort_by_key(|(question, title)| (*question, *title == total_title(*question)));
    workbook(|workbook| {
        let sheet = workbook.add_worksheet().set_name("Marks")?.set_freeze_panes(1, 2)?;
        let titles = BEFORE.into_iter().chain(columns.iter().map(|(_, title)| title.as_str())).chain(AFTER);
        sheet.write_row_with_format(0, 0, titles, &Format::new().set_bold())?;
        let (first, end) = (BEFORE.len() as u16, (BEFORE.len() + columns.len()) as u16);
        sheet.set_column_range_width(0, end, 11)?.set_column_width(1, 28)?.set_column_range_width(end, end + 1, 28)?;
        let (text, mut formats) = (Format::new().set_num_format("@"), FxHashMap::default());
        for (((id, name), (code, worths)), row) in people.iter().zip(&schemes).zip(1..) {
            sheet.write_row_with_format(row, 0, [id, name, id, code.as_str()], &text)?;
            for (column, worth) in worths.iter().filter(|(_, worth)| worth.is_some()) {
                // A typed 1.5 shows as "1.5 / 2", since a step's worth differs from paper to paper.
                let shown = || {
                    Format::new()
                        .set_num_format(format!("General\" / {worth}\""))
                        .set_background_color(Color::RGB(0xfff9e5))
                };
                let place = first + columns.get_index_of(&column).unwrap_or(0) as u16;
                sheet.write_blank(row, place, formats.entry(worth.0.to_bits()).or_insert_with(shown))?;
            }
        }
        Ok(())
    })
}

/// The rows of a sheet of marks; `None` for any other file.
pub fn read(path: &Path) -> Result<Option<Vec<MarkRow>>> {
    let extension = crate::base::file_names::extension(path);
    let bytes = || files::read(path, &limits::INPUT_FILE);
    let sheets = match extension.as_str() {
        "xlsx" | "xlsm" | "xls" | "ods" => bytes().and_then(|bytes| crate::base::workbook::sheets(&bytes)),
        "csv" | "tsv" => bytes().and_then(|bytes| Ok(vec![tables::from_text(&crate::base::decoding::decode(&bytes))?])),
        _ => return Ok(None),
    };
    let is_mark = |title: &str| {
        let rest = title.strip_prefix(['Q', 'q']).unwrap_or_default().trim_start_matches(|c: char| c.is_ascii_digit());
        rest.starts_with(" (") || rest.to_lowercase().starts_with(" step ") || rest.eq_ignore_ascii_case(" total")
    };
    let is_header = |row: &tables::Row| {
        row.cells.iter().any(|cell| cell.eq_ignore_ascii_case("id")) && row.cells.iter().any(|cell| is_mark(cell))
    };
    // A file that cannot be read is reported as a submission.
    let sheets = sheets.unwrap_or_default();
    let mut tables = sheets.iter().filter_map(|rows| rows[rows.iter().position(is_header)?..].split_first());
    let Some((header, rows)) = tables.next() else { return Ok(None) };
    if tables.next().is_some() {
        return Err(Error::new("the workbook has marks on several sheets", "save each as a file of its own"));
    }
    let mut titles = IndexSet::new();
    if let Some(title) = header.cells.iter().find(|title| is_mark(title) && !titles.insert(title.to_lowercase())) {
        return Err(Error::new(format!("there are two columns `{title}`"), "remove one").on_line(header.line));
    }
    let marks_in = |row: &tables::Row| {
        let cells = || header.cells.iter().zip(&row.cells);
        let cell = |name: &str| {
            cells()
                .find(|(title, _)| title.eq_ignore_ascii_case(name))
                .map(|(_, cell)| cell.clone())
                .unwrap_or_default()
        };
        let marks = cells().filter(|(title, cell)| is_mark(title) && !cell.is_empty());
        let cells: Vec<_> = marks.map(|(title, cell)| (title.clone(), cell.clone())).collect();
        let ([id, name, paper, code], [mistakes, comment]) = (BEFORE.map(cell), AFTER.map(cell));
        MarkRow { line: row.line, id, paper, code, name, cells, mistakes, comment }
    };
    Ok(Some(rows.iter().filter(|row| !is_header(row)).map(marks_in).collect()))
}

/// Whether a sheet has every paper's code, which no one student knows.
pub fn has_every_code(rows: &[MarkRow], keys: &Keys) -> bool {
    let codes: FxHashMap<&str, &str> =
        rows.iter().filter_map(|row| Some((keys.paper(&row.paper)?, row.code.as_str()))).collect();
    let is_right = |(paper, code): (&&str, &&str)| keys.outline(paper).is_ok_and(|own| own.code == *code);
    let expected = if keys.class.is_empty() { keys.papers().len() } else { keys.class.students.len() };
    codes.len() >= (expected - keys.class.dropped.len()).max(2) && codes.par_iter().all(is_right)
}

/// A cell for some marks.
struct Entry<'a> {
    piece: Piece,
    title: String,
    cell: Option<&'a str>,
}

impl Entry<'_> {
    fn marks(&self, out_of: Marks) -> std::result::Result<Marks, (Piece, String)> {
        // The sheet shows a third of a mark as 0.33.
        let (title, most) = (&self.title, out_of.0.max(out_of.as_printed()));
        match self.cell.map(|cell| (cell, number(cell.split(" / ").next().unwrap_or_default()))) {
            Some((_, Some(marks))) if marks == out_of.as_printed() => Ok(out_of),
            Some((_, Some(marks))) if (0.0..=most + 1e-9).contains(&marks) => Ok(Marks(marks).min(out_of)),
            Some((cell, _)) => {
                Err((self.piece, format!("{title} has `{}`; enter a number from 0 to {out_of}", excerpt(cell))))
            }
            None => Err((self.piece, format!("{title} is empty; enter 0 if it earns nothing"))),
        }
    }
}

/// Gives a question the marks of its pieces, or its total, or both if they agree. Returns what is wrong with them.
fn enter(question: &mut MarkedQuestion, pieces: &[Entry], total: &Entry) -> Vec<(Piece, String)> {
    let (mut faults, has_pieces) = (Vec::new(), pieces.iter().any(|entry| entry.cell.is_some()));
    for entry in pieces.iter().filter(|_| has_pieces) {
        match entry.marks(question.score(entry.piece).1) {
            Ok(marks) => question.set(entry.piece, marks),
            Err(_) if entry.cell.is_none() && !question.score(entry.piece).1.is_some() => {}
            Err(fault) => faults.push(fault),
        }
    }
    match total.marks(question.out_of) {
        Err(_) if total.cell.is_none() && has_pieces => {}
        Err(fault) => faults.push(fault),
        Ok(marks) if !has_pieces => question.set(Piece::Whole, marks),
        // The total says that the cells that were left empty earn nothing.
        Ok(marks) if (marks.0 - question.marks.0).abs() < 0.011 => {
            faults.retain(|(piece, _)| pieces.iter().any(|own| own.piece == *piece && own.cell.is_some()))
        }
        Ok(marks) => {
            let why = format!(
                "{} is {marks}, and the question's other cells add up to {}; empty one or the other",
                total.title, question.marks
            );
            faults = vec![(Piece::Whole, why)];
        }
    }
    faults
}

impl MarkRow {
    pub fn is_filled(&self) -> bool {
        !self.cells.is_empty() || !self.mistakes.is_empty() || !self.comment.is_empty()
    }

    /// All that was entered.
    pub fn entries(&self) -> impl Iterator<Item = &String> {
        let cells = self.cells.iter().flat_map(|(title, cell)| [title, cell]);
        [&self.id, &self.paper, &self.mistakes, &self.comment].into_iter().chain(cells)
    }

    /// Puts the marks into a blank result. One that is missing or impossible goes to review.
    pub fn fill(&self, mut marked: Marked, told: &mut Vec<Text>) -> Marked {
        let mut unused: Vec<&(String, String)> = self.cells.iter().collect();
        for (index, question) in marked.questions.iter_mut().enumerate() {
            let mut take = |title: &str| {
                unused.iter().position(|(own, _)| own.eq_ignore_ascii_case(title)).map(|at| &*unused.remove(at).1)
            };
            let steps = (0..question.steps.len()).map(|step| (Piece::Step(step), step_title(index, step)));
            let parts =
                question.parts.iter().enumerate().map(|(part, own)| (Piece::Part(part), part_title(index, &own.label)));
            let pieces =
                Vec::from_iter(steps.chain(parts).map(|(piece, title)| Entry { piece, cell: take(&title), title }));
            let total = Entry { piece: Piece::Whole, cell: take(&total_title(index)), title: total_title(index) };
            let item = |(piece, why)| Review {
                question: Some(index + 1),
                ..Review::new(Subject::Answer, why).on([(index, piece)])
            };
            marked.review.extend(enter(question, &pieces, &total).into_iter().map(item));
        }
        let strays = unused.iter().filter(|(_, cell)| number(cell) != Some(0.0));
        marked.review.extend(
            strays
                .map(|(title, _)| Review::new(Subject::Answer, format!("this paper has no {title}; empty that cell"))),
        );
        for name in self.mistakes.split([' ', ',', ';']).filter(|name| !name.is_empty()) {
            match Mistake::called(name) {
                Some(mistake) => marked.noticed.push(mistake),
                None => marked.review.push(Review::new(
                    Subject::Answer,
                    Error::unknown("misconception", name, Mistake::ALL.map(|known| known.name())).brief(),
                )),
            }
        }
        told.extend((!self.comment.is_empty()).then(|| Text::plain(&self.comment)));
        Marked { name: self.name.clone(), ..marked }
    }
}
