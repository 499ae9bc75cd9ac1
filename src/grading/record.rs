//! What an appeal needs: the answer as it came and as it was read, the rubric and the version.

use super::Key;
use super::reading::{Submission, WrittenTrace};
use super::sheet::COMMENT;
use crate::document::{Block, Text, Tone, Wording, say};
use crate::grading::Question;

/// `read` is `raw` with any lines that a marker corrected.
pub fn record(key: &Key, raw: Option<&Submission>, read: Option<&Submission>, wording: &Wording) -> Vec<Block> {
    let rubric = &key.rubric;
    let percent = |share: f64| super::Marks(share * 100.0);
    let how = say!(
        wording,
        "record.rubric",
        version = env!("CARGO_PKG_VERSION"),
        reasons = percent(rubric.reasons),
        follow_through = rubric.follow_through,
        penalty = percent(rubric.penalty),
        round_to = super::Marks(rubric.round_to)
    );
    let mut blocks = vec![Block::heading(1, say!(wording, "record.title"), Text::default()), Block::paragraph(how)];
    let (Some(raw), Some(read)) = (raw, read) else { return blocks };

    let written = (1..).zip(raw.raw().lines());
    let written = written.filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with(COMMENT));
    let lines = written.map(|(number, line): (usize, _)| Text::plain(format!("{number:3}\u{2002}{line}")));
    blocks.push(Block::note(Tone::Plain, say!(wording, "record.raw"), lines.collect()));
    let (sections, _) = read.sections(key.questions.len(), key.questions.iter().position(Question::is_trace));
    for ((question, lines), number) in key.questions.iter().zip(sections).zip(1usize..) {
        if let Some(problem) = question.problem.as_ref().filter(|_| question.is_trace()) {
            let reading = WrittenTrace::read(problem, &lines).show(problem.language());
            let lines = reading.lines().map(|line| Text::plain(line.trim())).collect();
            blocks.push(Block::note(Tone::Plain, say!(wording, "record.read", number = number), lines));
        }
    }
    blocks
}
