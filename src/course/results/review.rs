//! `review.html`: what needs a person, how to settle it, and what else they should know.

use rustc_hash::FxHashMap;

use super::findings::Findings;
use super::gradebook::{Item, Row, Status};
use super::phrases;
use crate::course::decisions::{Offer, phrase_offer};
use crate::course::round::Outcome;
use crate::document::{Block, Change, DiffLine, Document, Style, Table, Text, Tone, Wording, say};
use crate::marking::{Piece, Review, Subject};
use crate::paper::guide;

/// `uploads` are the names of the files for a platform, in the order in which it must get them.
pub fn document(findings: &Findings, uploads: &[&str], title: &str, wording: &Wording) -> Document {
    let mut page = Page { wording, blocks: Vec::new() };
    page.open_items(&Vec::from_iter(findings.to_review()));
    page.decisions(findings);
    page.uploads(findings, uploads);
    page.students(findings);
    page.list("sources", &["source"], findings.sources.iter().map(|source| [source]));
    let count = |status| findings.with_status(status).count();
    Document {
        title: say!(wording, "review.title"),
        overline: Text::plain(title),
        subtitle: say!(
            wording,
            "review.subtitle",
            marked = count(Status::Marked),
            provisional = count(Status::Provisional),
            unmarked = count(Status::NotMarked),
            unmatched = count(Status::Unmatched),
            absent = count(Status::Absent)
        ),
        lang: say!(wording, "common.lang"),
        blocks: page.blocks,
        ..Document::default()
    }
}

struct Page<'a> {
    wording: &'a Wording,
    blocks: Vec<Block>,
}

impl Page<'_> {
    fn section(&mut self, name: &str, count: usize) {
        let heading = Block::heading(1, say!(self.wording, format!("review.{name}")), Text::plain(count));
        self.blocks.extend([heading, Block::lead(say!(self.wording, format!("review.{name}-help")))]);
    }

    /// A section with a table, unless that has no rows.
    fn list<const N: usize>(
        &mut self,
        name: &str,
        columns: &[&str; N],
        rows: impl IntoIterator<Item = [impl ToString; N]>,
    ) {
        let cell = |cell: String| Text::plain(if cell.is_empty() { "–" } else { &cell });
        let rows = Vec::from_iter(rows.into_iter().map(|row| row.iter().map(|own| cell(own.to_string())).collect()));
        if !rows.is_empty() {
            self.section(name, rows.len());
            let header = columns.iter().map(|column| say!(self.wording, format!("review.column-{column}"))).collect();
            self.blocks.push(Block::Table(Table { widths: vec![1; N], ..Table::of_text(header, rows) }));
        }
    }

    fn open_items(&mut self, rows: &[&Row]) {
        let wording = self.wording;
        if rows.is_empty() {
            return self.blocks.push(Block::note(Tone::Good, Text::default(), vec![say!(wording, "review.nothing")]));
        }
        let shared =
            phrases::shared(&Vec::from_iter(rows.iter().flat_map(|row| &row.items).map(|item| &item.phrases[..])));
        if !shared.is_empty() {
            self.section("phrases", shared.len());
            for (phrase, items) in shared {
                let title = say!(wording, "review.phrase", phrase = Text::term(phrase), items = items);
                self.blocks.push(Block::Solution { title, blocks: vec![offer(&phrase_offer(phrase, wording))] });
            }
        }
        self.section("open", rows.len());
        self.blocks.extend(rows.iter().map(|row| submission(row, wording)));
    }

    fn decisions(&mut self, findings: &Findings) {
        for (name, lines) in
            [("unused", &findings.idle), ("ambiguous", &findings.ambiguous), ("outdated", &findings.outdated)]
        {
            self.list(name, &["line"], lines.iter().map(|line| [line]));
        }
    }

    fn uploads(&mut self, findings: &Findings, uploads: &[&str]) {
        if let [sheet, zip] = uploads {
            let order = say!(self.wording, "review.upload-order", sheet = Text::term(sheet), zip = Text::term(zip));
            self.section("uploads", uploads.len());
            self.blocks.push(Block::note(Tone::Warning, Text::default(), vec![order]));
        }
        self.list("split-teams", &["source"], findings.split_teams().into_iter().map(|name| [name]));
        if let Some(upload) = &findings.upload {
            self.list("left-out", &["id"], upload.left_out.iter().map(|id| [id]));
            self.list("excused", &["id"], upload.excused.iter().map(|id| [id]));
            self.list("replaced", &["id", "before", "after"], upload.replaced.iter().map(<[_; 3]>::each_ref));
        }
    }

    fn students(&mut self, findings: &Findings) {
        fn person(row: &Row) -> [&str; 2] {
            [&row.id, &row.name]
        }
        self.list("moved", &["id", "before", "after"], findings.moved.iter().map(<[_; 3]>::each_ref));
        self.list("renamed", &["before", "after"], findings.renamed.iter().map(<[_; 2]>::each_ref));
        self.list("absent", &["id", "name"], findings.with_status(Status::Absent).map(person));
        let counted: FxHashMap<&str, &str> = findings.rows.iter().map(|row| (&*row.id, &*row.submission)).collect();
        let replaced =
            findings.set_aside.iter().map(|row| [&*row.id, &row.submission, counted.get(&*row.id).unwrap_or(&"")]);
        self.list("set-aside", &["id", "set-aside", "counts"], replaced);
        self.list("late", &["id", "name"], findings.rows.iter().filter(|row| row.late == Some(true)).map(person));
    }
}

fn submission(row: &Row, wording: &Wording) -> Block {
    let marks = row.marks.map(|marks| marks.to_string()).unwrap_or_default();
    let standing = say!(wording, "review.standing", marks = marks, unmatched = row.status == Status::Unmatched);
    let mut blocks = vec![
        Block::heading(2, Text::join([&row.id, &row.name].map(Text::plain), " · "), standing),
        Block::lead(Text::term(&row.path)),
    ];
    for Item { review, context, brief, offers, .. } in &row.items {
        let line = |(number, text): &(usize, String)| DiffLine {
            change: if *number == review.line { Change::Extra } else { Change::Same },
            text: Text::plain(format!("{number}\u{2003}{text}")),
            note: Text::default(),
        };
        blocks.push(Block::note(Tone::Warning, Text::default(), vec![review.sentence(wording)]));
        let lines = Vec::from_iter(context.iter().map(line));
        blocks.extend((!lines.is_empty()).then(|| Block::Diff { title: Text::default(), lines }));
        blocks.extend(brief.iter().cloned());
        let offers = Vec::from_iter(offers.iter().map(offer));
        blocks.extend(
            (!offers.is_empty()).then(|| Block::Solution { title: say!(wording, "review.entries"), blocks: offers }),
        );
    }
    Block::group(blocks)
}

/// For each part that an item wants read: the question, the student's sentences, and what to look for in them.
pub(super) fn brief(item: &Review, Outcome { marked, key, .. }: &Outcome, wording: &Wording) -> Vec<Block> {
    let blocks = |&(question, piece): &(usize, Piece)| {
        let Piece::Part(place) = piece else { return None };
        let (part, own) = (&key.questions[question].parts[place], marked.questions.get(question)?.parts.get(place)?);
        let written =
            Block::note(Tone::Plain, Text::default(), own.shown.to_string().lines().map(Text::plain).collect());
        let wanted = own.model.clone().map(Block::paragraph).into_iter().chain(guide::points(part, wording)).collect();
        Some([
            Block::lead(own.asks.clone().styled(Style::Emphasis)),
            written,
            Block::Solution { title: say!(wording, "review.wanted"), blocks: wanted },
        ])
    };
    item.pieces.iter().filter(|_| item.subject == Subject::Sentences).filter_map(blocks).flatten().collect()
}

/// Its purpose is a comment, so that the whole box can be copied.
fn offer(Offer { purpose, entries }: &Offer) -> Block {
    let purpose = Text::plain(format!("# {}", purpose.to_string().replace('\n', " ")));
    Block::note(Tone::Plain, Text::default(), [purpose].into_iter().chain(entries.lines().map(Text::term)).collect())
}
