//! Ways through all of a document's blocks.

use super::{Block, Field, Picture, Text};

impl Block {
    /// Each block, and then any that it holds.
    pub fn all(blocks: &[Block]) -> Vec<&Block> {
        let mut all = Vec::new();
        for block in blocks {
            all.push(block);
            if let Self::Group { blocks, .. } | Self::Solution { blocks, .. } = block {
                all.extend(Self::all(blocks));
            }
        }
        all
    }

    /// Its answer fields, and those of any blocks that it holds.
    pub fn fields(&mut self) -> Vec<&mut Field> {
        match self {
            Self::Part { field, .. } => field.iter_mut().collect(),
            Self::Table(table) => table.rows.iter_mut().flatten().filter_map(|cell| cell.field.as_mut()).collect(),
            Self::Group { blocks, .. } => blocks.iter_mut().flat_map(Self::fields).collect(),
            _ => Vec::new(),
        }
    }

    /// The pictures among some blocks.
    pub fn pictures(blocks: &[Block]) -> impl Iterator<Item = &Picture> {
        Self::all(blocks).into_iter().filter_map(|block| if let Self::Picture(own) = block { Some(own) } else { None })
    }

    /// What a lecturer's own blocks say, on one line.
    pub fn in_words(blocks: &[Block]) -> String {
        let mut blocks = blocks.to_vec();
        let words = Text::join(blocks.iter_mut().flat_map(Self::texts).map(std::mem::take), " ");
        crate::base::normal_text::one_line(&words.to_string())
    }

    /// In reading order, and but for those in figures, whose room is fixed.
    pub(super) fn texts(&mut self) -> Vec<&mut Text> {
        match self {
            Self::Heading { text, .. } | Self::Paragraph { text, .. } | Self::Formula { text } => vec![text],
            Self::Note { title, lines, .. } => [title].into_iter().chain(lines).collect(),
            Self::Table(table) => {
                table.header.iter_mut().chain(table.rows.iter_mut().flatten().map(|cell| &mut cell.text)).collect()
            }
            Self::Picture(picture) => vec![&mut picture.alt],
            Self::List { items } => items.iter_mut().map(|item| &mut item.text).collect(),
            Self::Columns { columns, .. } => columns
                .iter_mut()
                .flat_map(|own| &mut own.items)
                .flat_map(|own| [&mut own.text, &mut own.note])
                .collect(),
            Self::Part { text, field, answer, .. } => {
                [text].into_iter().chain(field.iter_mut().flat_map(|own| &mut own.choices)).chain([answer]).collect()
            }
            Self::Diff { lines, .. } => lines.iter_mut().flat_map(|line| [&mut line.text, &mut line.note]).collect(),
            Self::Group { blocks, .. } | Self::Solution { blocks, .. } => {
                blocks.iter_mut().flat_map(Self::texts).collect()
            }
            Self::Figures { .. } | Self::Rough { .. } => Vec::new(),
        }
    }
}
