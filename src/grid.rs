//! Rows of cells, from delimited text or a workbook.

use std::io::{Cursor, Read};

use calamine::Reader;

use crate::error::{Error, Result};
use crate::limits;

/// A row that is not empty, with its cells trimmed.
#[derive(Debug, Clone)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

fn row(line: usize, cells: impl Iterator<Item = String>) -> Option<Row> {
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
    let separator =
        [b',', b'|', b';', b'\t'].into_iter().max_by_key(regularity).filter(|best| regularity(best).is_some());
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

/// Every sheet's rows.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Vec<Row>>> {
    let unreadable = |error: &dyn std::fmt::Display| {
        Error::new(format!("the workbook cannot be read: {error}"), "save it again as xlsx or CSV")
    };
    check_unpacked_size(bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|error| unreadable(&error))?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        if let calamine::Sheets::Xlsx(xlsx) = &mut workbook
            && let Ok(mut cells) = xlsx.worksheet_cells_reader(&name)
        {
            // One stray cell far from the rest would make a dense range of billions.
            let mut corner = (0, 0);
            while let Ok(Some(cell)) = cells.next_cell() {
                if *cell.get_value() != calamine::DataRef::Empty {
                    corner = (corner.0.max(cell.get_position().0), corner.1.max(cell.get_position().1));
                }
            }
            limits::TABLE_CELLS.check((corner.0 as usize + 1) * (corner.1 as usize + 1))?;
        }
        let range = workbook.worksheet_range(&name).map_err(|error| unreadable(&error))?;
        let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
        let rows = range
            .rows()
            .zip(first..)
            .filter_map(|(cells, line)| row(line, cells.iter().map(|cell| cell.to_string().trim().to_owned())));
        sheets.push(rows.collect());
    }
    Ok(sheets)
}

/// The rows of the one sheet that holds a table.
pub fn first_sheet(bytes: &[u8]) -> Result<Vec<Row>> {
    let is_table =
        |rows: &Vec<Row>| rows.iter().any(|row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1);
    let mut tables = sheets(bytes)?.into_iter().filter(is_table);
    match (tables.next(), tables.next()) {
        (Some(_), Some(_)) => Err(Error::new(
            "the workbook has tables on several sheets",
            "save the one that you mean as a file of its own",
        )),
        (first, _) => Ok(first.unwrap_or_default()),
    }
}

/// Refuses a zipped document that inflates past the limit, whatever its headers claim.
pub fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let mut total = 0;
    for index in 0..archive.len() {
        let Ok(entry) = archive.by_index(index) else { continue };
        let room = (limits::UNPACKED_DOCUMENT.most - total) as u64 + 1;
        total += std::io::copy(&mut entry.take(room), &mut std::io::sink()).unwrap_or(0) as usize;
        limits::UNPACKED_DOCUMENT.check(total)?;
    }
    Ok(())
}
