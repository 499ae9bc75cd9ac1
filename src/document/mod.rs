//! A paper, key or report as neutral blocks that every format can lay out.
//!
//! Exam folders store blocks, so a new field needs `#[serde(default)]`, and none may be renamed.

mod course_words;
mod figure;
mod frame;
mod graph;
mod grid;
mod markdown;
mod maths;
mod scanning;
mod text;
mod walk;
mod wording;

pub use course_words::CourseWords;
pub use figure::{Figure, Ink, label_width};
pub use frame::{Identity, Page, PaperSize, Sheet};
pub use graph::Graph;
pub use grid::Grid;
pub use markdown::{Markdown, picture_names, reference_names, unindented};
pub use scanning::{Area, Caption, Places, Scan, Setting};
pub use text::{Span, Style, Text, spans, words};
pub(crate) use wording::say;
pub use wording::{TEMPLATES, Wording};

use figure::PAGE_WIDTH;
use serde::{Deserialize, Serialize};

/// Everything a layout template sees.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Document {
    pub title: Text,
    /// Above the title: the course, the date.
    pub overline: Text,
    /// Below the title: the kind of document, the marks.
    pub subtitle: Text,
    /// At the foot of every page, so that loose sheets can be matched.
    pub footer: Text,
    /// The language of the wording, as a BCP 47 tag.
    pub lang: Text,
    /// The letter of the version that several students share, if they do.
    pub version: Text,
    /// Lines under the title that say whose paper it is.
    pub identity: Vec<Identity>,
    pub blocks: Vec<Block>,
    pub page: Page,
    /// On a paper: the answer sheet that its fields fill in.
    pub sheet: Option<Sheet>,
    /// On a paper that will be scanned: the words on each page of its grid, if it has one.
    pub scanned: Option<Vec<Vec<Caption>>>,
}

impl Document {
    /// With its title at the foot of each page too.
    pub fn titled(title: Text, subtitle: Text, blocks: Vec<Block>, wording: &Wording) -> Self {
        Self { footer: title.clone(), title, subtitle, lang: say!(wording, "common.lang"), blocks, ..Self::default() }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Block {
    Heading {
        level: u8,
        text: Text,
        aside: Text,
    },
    /// With `lead`, it introduces the next block and stays on its page.
    Paragraph {
        text: Text,
        lead: bool,
    },
    Note {
        tone: Tone,
        title: Text,
        lines: Vec<Text>,
    },
    Table(Table),
    /// Rows that each fit the page.
    Figures {
        rows: Vec<Vec<Figure>>,
        /// For those that an earlier question has shown already.
        #[serde(default)]
        small: bool,
        /// What a page shrinks them by, if anything.
        #[serde(default)]
        scale: Option<f64>,
    },
    /// A lecturer's own picture.
    Picture(Picture),
    /// Bullets or numbers.
    List {
        items: Vec<ListItem>,
    },
    /// Maths on a line of its own.
    Formula {
        text: Text,
    },
    /// Lists side by side, such as each replaced member's candidates.
    Columns {
        columns: Vec<Column>,
        per_row: usize,
    },
    /// A lettered part of a question, with room for its answer on a paper, or the answer in a key.
    Part {
        label: Text,
        text: Text,
        aside: Text,
        field: Option<Field>,
        answer: Text,
    },
    /// Lines of a comparison between an answer and the expected one.
    Diff {
        title: Text,
        lines: Vec<DiffLine>,
    },
    /// Blocks that belong together. If `short`, they stay on one page.
    Group {
        blocks: Vec<Block>,
        short: bool,
        /// How many of the first blocks are printed again on each page that the others run on to.
        #[serde(default)]
        in_view: usize,
    },
    /// Room for rough work, which only a printed page has.
    Rough {
        title: Text,
        lines: usize,
    },
    /// A worked answer: folded on screen, open in print.
    Solution {
        title: Text,
        blocks: Vec<Block>,
    },
}

impl Block {
    pub fn heading(level: u8, text: Text, aside: Text) -> Self {
        Self::Heading { level, text, aside }
    }

    pub fn paragraph(text: Text) -> Self {
        Self::Paragraph { text, lead: false }
    }

    pub fn lead(text: Text) -> Self {
        Self::Paragraph { text, lead: true }
    }

    pub fn note(tone: Tone, title: Text, lines: Vec<Text>) -> Self {
        Self::Note { tone, title, lines }
    }

    pub fn group(blocks: Vec<Block>) -> Self {
        const MOST_LINES: usize = 36;
        Self::Group { short: Self::lines(&blocks) <= MOST_LINES, blocks, in_view: 0 }
    }

    /// Roughly how many lines of print some blocks take. A page has about 50.
    pub fn lines(blocks: &[Block]) -> usize {
        const LINE: f64 = 14.0;
        let lines = |text: &Text| 1 + text.0.len() / 90;
        let tallest = |row: &Vec<Figure>| row.iter().map(|figure| 2 + (figure.height / LINE) as usize).max();
        let room = |field: &Field| 1 + field.lines * 4 / 3 + if field.stacked { field.choices.len() } else { 0 };
        let height = |block: &Block| match block {
            Self::Paragraph { text, .. } => lines(text),
            Self::Note { lines: own, .. } => 1 + own.iter().map(lines).sum::<usize>(),
            Self::Columns { columns, per_row } => {
                columns.chunks(*per_row).filter_map(|row| row.iter().map(|column| 2 + column.items.len()).max()).sum()
            }
            Self::Diff { lines, .. } => 2 + lines.len(),
            Self::Table(table) if table.boxed => {
                table.rows.iter().flatten().filter_map(|cell| cell.field.as_ref()).map(room).max().unwrap_or(0)
            }
            Self::Table(table) => 2 + table.rows.len(),
            Self::Part { text, field, .. } => 1 + text.0.len() / 60 + field.as_ref().map_or(0, room),
            Self::List { items } => items.len(),
            Self::Rough { lines, .. } => 1 + lines * 4 / 3,
            Self::Figures { rows, .. } => rows.iter().filter_map(tallest).sum(),
            Self::Picture(picture) => 1 + (picture.height / LINE) as usize,
            _ => 2,
        };
        blocks.iter().map(height).sum()
    }

    pub fn figures(figures: Vec<Figure>) -> Option<Self> {
        Self::figures_in_rows(figures, false)
    }

    /// The figures among some blocks once more, at a smaller size.
    pub fn recap(blocks: Vec<Self>) -> Option<Self> {
        let figures = |block| if let Self::Figures { rows, .. } = block { rows.concat() } else { Vec::new() };
        Self::figures_in_rows(blocks.into_iter().flat_map(figures).collect(), true)
    }

    /// Figures that nearly fit one row are shrunk into it.
    fn figures_in_rows(figures: Vec<Figure>, small: bool) -> Option<Self> {
        const GAP: f64 = 14.0;
        const SMALL: f64 = 0.8;
        let width = |row: &[Figure]| row.iter().map(|figure| figure.width + GAP).sum::<f64>() - GAP;
        let fitting = (100.0 * PAGE_WIDTH / width(&figures)).floor() / 100.0;
        let scale = if small { SMALL } else { Some(fitting).filter(|own| (SMALL..1.0).contains(own)).unwrap_or(1.0) };
        let mut rows: Vec<Vec<Figure>> = Vec::new();
        for figure in figures {
            match rows.last_mut().filter(|row| width(row) + GAP + figure.width <= PAGE_WIDTH / scale) {
                Some(row) => row.push(figure),
                None => rows.push(vec![figure]),
            }
        }
        (!rows.is_empty()).then_some(Self::Figures { rows, small, scale: (scale < 1.0).then_some(scale) })
    }

    pub fn is_recap(&self) -> bool {
        matches!(self, Self::Figures { small: true, .. })
    }

    /// As many side by side as fit; those without items are left out.
    pub fn columns(mut columns: Vec<Column>) -> Option<Self> {
        columns.retain(|column| !column.items.is_empty());
        let widest = columns
            .iter()
            .flat_map(|column| &column.items)
            .map(|item| label_width(&item.text.to_string()))
            .reduce(f64::max)?;
        Some(Self::Columns { columns, per_row: ((PAGE_WIDTH / (widest + 12.0)) as usize).clamp(1, 4) })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Picture {
    /// For a format that needs a file beside it: a name made from the content.
    pub file: String,
    /// `png` or `jpeg`.
    pub encoding: String,
    pub base64: std::sync::Arc<str>,
    /// In points, as it is printed.
    pub width: f64,
    pub height: f64,
    pub alt: Text,
    #[serde(default)]
    pub remarks: Vec<Remark>,
}

/// A marker's note on a picture.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Remark {
    /// Its right end and its middle, in per cent of the picture.
    pub x: f32,
    pub y: f32,
    pub text: Text,
    pub tone: Tone,
}

impl Picture {
    pub const PREFIX: &str = "picture-";

    /// At 96 pixels to the inch, or as much smaller as leaves room on its page for an answer.
    pub fn new(bytes: &[u8], encoding: &str, (width, height): (u32, u32)) -> Self {
        const TALLEST: f64 = 250.0;
        let (width, height) = (f64::from(width), f64::from(height));
        let scale = f64::min(PAGE_WIDTH / width, TALLEST / height).min(0.75);
        Self {
            file: format!("{}{}.{encoding}", Self::PREFIX, crate::base::digest::digest(16, [bytes])),
            encoding: encoding.into(),
            base64: data_encoding::BASE64.encode(bytes).into(),
            width: (width * scale).ceil(),
            height: (height * scale).ceil(),
            alt: Text::default(),
            remarks: Vec::new(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        data_encoding::BASE64.decode(self.base64.as_bytes()).unwrap_or_default()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ListItem {
    /// How many lists lie around its own.
    pub depth: usize,
    /// Its number, or `None` for a bullet.
    pub number: Option<u64>,
    pub text: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Warning,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Table {
    pub header: Vec<Text>,
    /// Each column's share of the page; 0 is as wide as its content.
    pub widths: Vec<u8>,
    pub rows: Vec<Vec<Cell>>,
    /// Ruled all round, as a form to write in.
    pub boxed: bool,
}

impl Table {
    /// A table of text, as narrow as its content.
    pub fn of_text(header: Vec<Text>, rows: impl IntoIterator<Item = Vec<Text>>) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()).collect();
        Self { widths: vec![0; header.len()], header, rows, boxed: false }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Cell {
    pub text: Text,
    pub field: Option<Field>,
}

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self { text, field: None }
    }
}

/// Room for one answer.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Field {
    /// The number of the question that it belongs to.
    pub question: usize,
    /// The answer's label on the answer sheet, such as `G2` or `(b)`.
    pub name: String,
    /// Lines of handwriting.
    pub lines: usize,
    /// Words to tick instead of writing.
    pub choices: Vec<Text>,
    /// Whether the choices are sentences, one under another.
    pub stacked: bool,
    /// The prompt of a small box on the choices' line, or alone, for a number.
    pub short: Option<Text>,
    /// What the answer sheet takes for each stacked choice, if not its number.
    #[serde(default)]
    pub letters: Vec<String>,
    /// Whether any number of the choices may be ticked.
    #[serde(default)]
    pub several: bool,
    /// Whether it is for sentences, which are written on lines.
    #[serde(default)]
    pub ruled: bool,
    /// On a paper that will be scanned: what its boxes are called, so that their places can be found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spot: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Column {
    pub title: Text,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Item {
    pub text: Text,
    pub struck: bool,
    pub note: Text,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DiffLine {
    pub change: Change,
    pub text: Text,
    pub note: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Same,
    Missing,
    Extra,
}
