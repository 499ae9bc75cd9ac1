//! The text in each kind of file that students hand in. Table cells come out parted by tabs.

use std::io::{Cursor, Read};

use html2text::render::RichAnnotation;
use quick_xml::events::Event;

use crate::error::{Error, Result};
use crate::grid::{self, Row};
use crate::{input, limits};

pub fn text(name: &str, bytes: &[u8]) -> Result<String> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
    let plain = || {
        let text = input::decode(bytes);
        match text.contains('\0')
            || text.matches('\u{fffd}').count() > 8 + text.len() / 20
            || text.starts_with("{\\rtf")
        {
            true => Err(by_hand("the file is not text, Markdown, LaTeX, HTML, docx, a spreadsheet or a PDF")),
            false => limits::SUBMISSION_TEXT.check(text.len()).map(|()| text.into_owned()),
        }
    };
    match extension.as_str() {
        "jpg" | "jpeg" | "png" | "heic" | "heif" | "gif" | "webp" | "tif" | "tiff" | "bmp" | "svg" => {
            Err(by_hand("the file is a photo or a scan"))
        }
        "pdf" => pdf(bytes),
        "docx" => docx(bytes),
        "xlsx" | "xlsm" | "xls" | "ods" => Ok(grid::sheets(bytes)?.iter().map(|rows| table(rows)).collect()),
        "csv" | "tsv" => delimited(&plain()?),
        "html" | "htm" => html(&plain()?),
        "tex" => Ok(tex_body(&plain()?)),
        _ => plain(),
    }
}

fn by_hand(cause: impl Into<String>) -> Error {
    Error::new(cause, "mark it by hand, or ask for it as text")
}

/// Keeps each row on the line that has its number.
fn table(rows: &[Row]) -> String {
    let (mut text, mut line) = (String::new(), 1);
    for row in rows {
        text += &"\n".repeat(row.line.saturating_sub(line));
        text += row.cells.iter().map(|cell| cell.replace(['\n', '\r'], "; ")).collect::<Vec<_>>().join("\t").trim_end();
        text.push('\n');
        line = row.line + 1;
    }
    text
}

/// A file that is only named like a table, with commas inside its brackets, is left whole.
fn delimited(text: &str) -> Result<String> {
    let rows = grid::from_text(text)?;
    let whole = |cell: &String| cell.matches(['[', '{', '(']).count() == cell.matches([']', '}', ')']).count();
    Ok(if rows.iter().flat_map(|row| &row.cells).all(whole) { table(&rows) } else { text.to_owned() })
}

/// Blanks the preamble and comments, so that line numbers hold.
fn tex_body(source: &str) -> String {
    let start = source.find("\\begin{document}").unwrap_or(0);
    let uncommented = |line: &'_ str| {
        let comment = line.match_indices('%').find(|(at, _)| !line[..*at].ends_with('\\'));
        line[..comment.map_or(line.len(), |(at, _)| at)].to_owned() + "\n"
    };
    "\n".repeat(source[..start].matches('\n').count()) + &source[start..].lines().map(uncommented).collect::<String>()
}

fn html(source: &str) -> Result<String> {
    let lines = html2text::config::rich()
        .unicode_strikeout(false)
        .allow_width_overflow()
        .lines_from_read(source.as_bytes(), 2_000);
    let lines = lines.map_err(|error| by_hand(format!("the HTML cannot be read: {error}")))?;
    let mut text = String::new();
    for line in lines {
        for piece in line.tagged_strings() {
            let strike = if piece.tag.contains(&RichAnnotation::Strikeout) { "~~" } else { "" };
            text.extend([strike, &piece.s, strike]);
        }
        text.push('\n');
    }
    Ok(text.replace("~~~~", "").replace('│', "|"))
}

fn pdf(bytes: &[u8]) -> Result<String> {
    // The extractor panics on some damaged files, and one file must not end the batch.
    let text = crate::error::contain_panic(|| pdf_extract::extract_text_from_mem(bytes).ok()).flatten();
    match text.ok_or_else(|| by_hand("the PDF cannot be opened"))? {
        text if text.trim().is_empty() => Err(by_hand("the PDF has no text layer, so it is probably a scan")),
        text => Ok(text),
    }
}

fn docx(bytes: &[u8]) -> Result<String> {
    let damaged = |error: &dyn std::fmt::Display| by_hand(format!("the docx file cannot be opened: {error}"));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let has_pictures =
        archive.index_for_path("word/media/image1.png").or(archive.index_for_path("word/media/image1.jpeg")).is_some();
    let mut xml = String::new();
    let entry = archive.by_name("word/document.xml").map_err(|error| damaged(&error))?;
    entry.take(limits::SUBMISSION_FILE.most as u64 + 1).read_to_string(&mut xml).map_err(|error| damaged(&error))?;
    limits::SUBMISSION_FILE.check(xml.len())?;
    let mut reader = quick_xml::Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let mut writer = DocxText::default();
    loop {
        match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(tag) => {
                let value = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == "val");
                writer.start(tag.local_name().as_ref(), value.map(|value| value.value.into_owned()));
            }
            Event::End(tag) => writer.end(tag.local_name().as_ref()),
            Event::Text(text) if writer.in_text => writer.text += &text.xml10_content(),
            Event::GeneralRef(name) if writer.in_text => {
                writer.text += &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default()
            }
            Event::Eof if writer.text.trim().is_empty() && has_pictures => {
                return Err(by_hand("the docx file holds only pictures"));
            }
            Event::Eof => return Ok(writer.text.replace("~~~~", "").replace("; \t", "\t")),
            _ => {}
        }
    }
}

/// Follows WordprocessingML far enough for paragraphs, tables, struck-out runs and equations.
#[derive(Default)]
struct DocxText {
    text: String,
    in_text: bool,
    struck: bool,
    cells: usize,
    /// The brackets of each open equation group, and whether the first is still to be written.
    brackets: Vec<(String, String, bool)>,
}

impl DocxText {
    fn start(&mut self, tag: &str, value: Option<String>) {
        match (tag, self.brackets.last_mut()) {
            ("r", _) => self.struck = false,
            ("strike" | "dstrike", _) => self.struck = !matches!(value.as_deref(), Some("0" | "false")),
            ("t", _) => {
                self.in_text = true;
                self.text += if self.struck { "~~" } else { "" };
            }
            ("tab", _) => self.text.push(' '),
            ("br" | "cr", _) => self.end("p"),
            ("tc", _) => self.cells += 1,
            ("sup", _) => self.text.push('^'),
            ("d", _) => self.brackets.push(("(".into(), ")".into(), true)),
            ("begChr", Some((open, ..))) => *open = value.unwrap_or_default(),
            ("endChr", Some((_, close, _))) => *close = value.unwrap_or_default(),
            ("e", Some((open, _, pending))) if *pending => {
                *pending = false;
                self.text += open;
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: &str) {
        match tag {
            "t" => {
                self.in_text = false;
                self.text += if self.struck { "~~" } else { "" };
            }
            "p" => self.text += if self.cells > 0 { "; " } else { "\n" },
            "tc" => {
                self.cells = self.cells.saturating_sub(1);
                self.text.push('\t');
            }
            "tr" => self.text.push('\n'),
            "d" => self.text.extend(self.brackets.pop().map(|(_, close, _)| close)),
            _ => {}
        }
    }
}
