//! Takes the sheet's own text out of a submission, however its lines were wrapped or joined.

use std::sync::LazyLock;

use super::{COMMENT, ENDINGS, HOW_TO_CHECK, HOW_TO_PRUNE, HOW_TO_WRITE, KEEP_THE_CODE, code, example_prompt};
use crate::answers::{Blanks, Layout};
use crate::base::normal_text::Fingerprint;
use crate::reading::markup;
use crate::reading::parts::label_of;
use crate::reading::sections::Row;
use crate::reading::transcript::Line;

pub enum Item<'a> {
    Row(Row<'a>),
    /// Text behind `//` that the sheet did not have.
    Comment {
        line: usize,
        may_answer: bool,
    },
}

/// A byte of one of some lines.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Position {
    pub line: usize,
    pub byte: usize,
}

struct Prompts {
    /// Sorted.
    all: Vec<Fingerprint>,
    of_parts: Vec<Fingerprint>,
}

impl Prompts {
    fn new(layout: &Layout) -> Self {
        static FIXED: LazyLock<[Fingerprint; 6]> = LazyLock::new(|| {
            [HOW_TO_WRITE, HOW_TO_PRUNE, ENDINGS, HOW_TO_CHECK, KEEP_THE_CODE, ""].map(Fingerprint::of)
        });
        let mut all = FIXED.to_vec();
        let mut of_parts = Vec::new();
        for blanks in &layout.questions {
            if let Blanks::Trace { problem, .. } = blanks {
                all.extend((0..problem.examples.len()).map(|index| Fingerprint::of(&example_prompt(problem, index))));
            }
            of_parts.extend(blanks.parts().iter().filter_map(|part| part.prompt));
        }
        all.extend(layout.title.iter().chain(&of_parts));
        all.sort_unstable();
        Self { all, of_parts }
    }

    fn has(&self, print: Fingerprint) -> bool {
        self.all.binary_search(&print).is_ok()
    }

    /// The longest prompt that starts at a position, and where it ends.
    fn at(&self, lines: &[&Line], start: Position) -> Option<(Fingerprint, Position)> {
        const LONGEST: usize = 600;
        let whole = Fingerprint::EMPTY.and(&lines[start.line].text[start.byte..]);
        let end_of = |line: usize| Position { line, byte: lines[line].text.len() };
        if self.has(whole) && lines.get(start.line + 1).is_none_or(|next| !next.text.starts_with(char::is_lowercase)) {
            return Some((whole, end_of(start.line)));
        }
        let words = (start.line..lines.len()).flat_map(|line| {
            let (text, mut byte) = (&lines[line].text, if line == start.line { start.byte } else { 0 });
            text[byte..].split_inclusive(|c: char| !c.is_alphanumeric()).filter_map(move |piece| {
                let (word, start) = (piece.trim_end_matches(|c: char| !c.is_alphanumeric()), byte);
                byte += piece.len();
                (!word.is_empty()).then_some((word, Position { line, byte: start + word.len() }))
            })
        });
        let prints = words.take(LONGEST).scan(Fingerprint::EMPTY, |print, (word, end)| {
            *print = print.and(word);
            Some((*print, end))
        });
        let (print, end) = prints
            .filter(|(print, _)| self.has(*print))
            .last()
            .or(self.has(whole).then(|| (whole, end_of(start.line))))?;
        // The prompt's own closing signs, but not the bracket of a label or the next prompt's slashes.
        let rest = &lines[end.line].text[end.byte..];
        let signs = rest.find(|c: char| c.is_alphanumeric() || "©€®".contains(c)).unwrap_or(rest.len());
        let signs = rest[..signs].find(COMMENT).unwrap_or(rest[..signs].strip_suffix('(').map_or(signs, str::len));
        Some((print, Position { byte: end.byte + signs, ..end }))
    }
}

pub fn without_prompts<'a>(layout: &Layout, lines: &[&'a Line]) -> Vec<Item<'a>> {
    let prompts = std::cell::LazyCell::new(|| Prompts::new(layout));
    let (mut items, mut at) = (Vec::with_capacity(lines.len()), Position { line: 0, byte: 0 });
    // The prompt that ends right before the position.
    let mut above: Option<Fingerprint> = None;
    while let Some(line) = lines.get(at.line) {
        let (text, next_line) = (&line.text[at.byte..], Position { line: at.line + 1, byte: 0 });
        let own_text = |start: usize| {
            let start = Position { byte: at.byte + start + COMMENT.len(), ..at };
            code::end(lines, start).map(|end| (Fingerprint::EMPTY, end)).or_else(|| prompts.at(lines, start))
        };
        let mut starts = text
            .match_indices(COMMENT)
            .map(|(start, _)| start)
            .filter(|&start| start == 0 || text[..start].ends_with([' ', '\t']));
        let found = starts.by_ref().take(8).find_map(|start| Some((start, own_text(start)?)));
        let written = text[..found.map_or(text.len(), |(start, _)| start)].trim_end();
        let is_typed_on =
            at.byte > 0 && above.is_some_and(|above| prompts.of_parts.contains(&above)) && label_of(written).is_none();
        if written.is_empty() {
        } else if let Some(comment) = written.strip_prefix(COMMENT).or(is_typed_on.then_some(written)) {
            // A prompt that was changed stands above a bare label, and with no whole prompt above it.
            let is_above_blank =
                lines.get(at.line + 1).and_then(|next| label_of(&next.text)).is_some_and(|(_, rest)| rest.is_empty());
            let is_labelled = label_of(comment).is_some_and(|(_, rest)| !rest.is_empty())
                || comment.contains("= {")
                || comment.contains("= [");
            let may_answer = is_typed_on || is_labelled || (is_above_blank && above.is_none());
            items.extend(layout.title.map(|_| Item::Comment { line: line.number, may_answer }));
        } else {
            let mut follows_prompt = above.take().is_some();
            let mut add = |text| {
                items.push(Item::Row(Row {
                    line: line.number,
                    text,
                    follows_prompt: std::mem::take(&mut follows_prompt),
                }))
            };
            match line.text.starts_with(COMMENT) {
                true => markup::plain_lines(written, |text| add(text.into())),
                false => add(written.into()),
            }
        }
        (above, at) = match found {
            Some((_, (print, end))) if end.byte < lines[end.line].text.len() => (Some(print), end),
            Some((_, (print, end))) => (Some(print), Position { line: end.line + 1, byte: 0 }),
            None => (above, next_line),
        };
    }
    items
}
