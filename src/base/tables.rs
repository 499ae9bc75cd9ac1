//! Rows of cells from delimited text.

use crate::base::error::Result;
use crate::base::limits;

/// A row that is not empty, with its cells trimmed.
#[derive(Debug, Clone)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

pub(super) fn row(line: usize, cells: impl Iterator<Item = String>) -> Option<Row> {
    let cells: Vec<String> = cells.collect();
    cells.iter().any(|cell| !cell.is_empty()).then_some(Row { line, cells })
}

/// Splits at whichever of the common separators cuts the most rows to one width.
pub fn from_text(text: &str) -> Result<Vec<Row>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let records = |separator: u8| {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
        reader.from_reader(text.as_bytes()).into_records().map_while(std::result::Result::ok)
    };
    let regularity = |&separator: &u8| {
        let widths: Vec<usize> =
            records(separator).take(200).map(|record| record.len()).filter(|&width| width > 1).collect();
        widths.iter().map(|&width| (widths.iter().filter(|&&other| other == width).count(), width)).max()
    };
    let separator = (*b",|;\t").into_iter().max_by_key(regularity).filter(|best| regularity(best).is_some());
    let Some(separator) = separator else {
        return Ok(text
            .lines()
            .zip(1..)
            .filter_map(|(text, line)| row(line, text.split_whitespace().map(Into::into)))
            .collect());
    };
    limits::TABLE_CELLS.check(text.bytes().filter(|&byte| byte == separator).count())?;
    // A space before the opening quote hides the quotes from the CSV reader.
    let unquoted =
        |cell: &str| cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell).trim().to_owned();
    let start = |position: &csv::Position| {
        position.line() as usize
            + text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
    };
    Ok(records(separator)
        .filter_map(|record| row(record.position().map_or(0, start), record.iter().map(unquoted)))
        .collect())
}
