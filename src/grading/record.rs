//! What an appeal needs: the answer as it came and as it was read, the rubric and the version.

use crate::answers::{Key, Response};
use crate::document::{Block, Text, Tone, Wording, say};
use crate::marking::Marked;
use crate::reading::Submission;

/// `raw` is the answer before any lines that a marker corrected.
pub fn record(key: &Key, marked: &Marked, raw: Option<&Submission>, wording: &Wording) -> Vec<Block> {
    let (rubric, wording) = (&key.rubric, wording.in_words(&key.words));
    let percent = |share: f64| crate::answers::Marks(share * 100.0);
    let how = say!(
        wording,
        "record.rubric",
        version = env!("CARGO_PKG_VERSION"),
        reasons = percent(rubric.reasons),
        follow_through = rubric.follow_through,
        penalty = percent(rubric.penalty),
        round_to = crate::answers::Marks(rubric.round_to)
    );
    let mut blocks = vec![Block::heading(1, say!(wording, "record.title"), Text::default()), Block::paragraph(how)];
    let Some(raw) = raw else { return blocks };
    let lines = raw.written().map(|(number, line)| Text::plain(format_args!("{number:3}\u{2002}{line}")));
    blocks.push(Block::note(Tone::Plain, say!(wording, "record.raw"), lines.collect()));
    for ((question, marked), number) in key.questions.iter().zip(&marked.questions).zip(1usize..) {
        if let (Some(problem), Some(Response::Trace(written))) = (&question.problem, &marked.response) {
            let lines = written
                .show(problem.language())
                .lines()
                .map(|line| Text::plain(key.words.symbols(&key.words.labels(line.trim()))))
                .collect();
            blocks.push(Block::note(Tone::Plain, say!(wording, "record.read", number = number), lines));
        }
    }
    blocks
}
