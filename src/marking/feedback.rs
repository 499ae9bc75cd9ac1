//! A marked submission as a document for its student.

use crate::answers::Marks;
use crate::base::decoding::name_of;
use crate::document::{Block, Document, Style, Table, Text, Tone, Wording, say};
use crate::marking::{Judgement, Marked, MarkedPart, MarkedStep, Review, Standing};

pub fn feedback(marked: &Marked, title: &str, wording: &Wording) -> Document {
    let wording = wording.in_words(&marked.words);
    let score = |marks: Marks, out_of: Marks| say!(wording, "feedback.score", marks = marks, out_of = out_of);
    let row = |label: Text, about: Text, judgement: Judgement, (marks, out_of): (Marks, Marks)| {
        let is_pending = judgement == Judgement::Pending;
        let stress = |text: Text| if marks.is_all_of(out_of) || is_pending { text } else { text.styled(Style::Strong) };
        let score = if is_pending { Text::default() } else { score(marks, out_of) };
        vec![stress(label), about, stress(verdict(judgement, marks, wording)), stress(score)]
    };
    let mut blocks = Vec::new();
    if !marked.review.is_empty() {
        let line = |item: &Review| {
            if item.subject.is_confidential() { say!(wording, "record.confidential") } else { item.sentence(wording) }
        };
        let mut lines: Vec<Text> = marked.review.iter().map(line).collect();
        lines.dedup();
        blocks.push(Block::note(
            Tone::Warning,
            say!(wording, "feedback.review", marked = !marked.questions.is_empty()),
            lines,
        ));
    }
    if !marked.overrides.is_empty() {
        blocks.push(Block::note(Tone::Plain, say!(wording, "record.overrides"), marked.overrides.clone()));
    }
    for (question, number) in marked.questions.iter().zip(1usize..) {
        let heading = say!(
            wording,
            "paper.question",
            number = number,
            title = wording.title(&question.kind, question.title.as_deref())
        );
        let aside = match question.standing {
            Standing::Marked => score(question.marks, question.out_of),
            Standing::Pending => say!(wording, "feedback.question-pending"),
            Standing::Elsewhere => say!(wording, "feedback.question-elsewhere"),
        };
        blocks.push(Block::heading(1, heading, aside));
        if !(question.standing.is_marked() || question.is_pending())
            || (question.steps.is_empty() && question.parts.is_empty())
        {
            continue;
        }
        let steps = question
            .steps
            .iter()
            .zip(1usize..)
            .filter(|(step, _)| step.verdict != Judgement::Unmarked || !step.diagnosis.is_empty());
        let rows = steps.clone().map(|(step, number)| {
            row(Text::plain(number), step.example.clone(), step.verdict, (step.marks, step.out_of))
        });
        let parts = question.parts.iter().map(|part| {
            let shown = if is_long(part) { say!(wording, "feedback.written-below") } else { part.shown.clone() };
            row(Text::plain(format!("({})", part.label)), shown, part.verdict, (part.marks, part.out_of))
        });
        let header = if question.steps.is_empty() {
            ["part", "answer", "verdict", "marks"]
        } else {
            ["step", "example", "borders", "marks"]
        };
        let header = header.map(|column| say!(wording, format!("feedback.column-{column}"))).into();
        blocks.push(Block::Table(Table { widths: vec![0, 1, 0, 0], ..Table::of_text(header, rows.chain(parts)) }));
        blocks.extend(
            steps
                .filter(|(step, _)| !step.notes.is_empty() || !step.advice.is_empty())
                .map(|(step, number)| step_details(step, number, score(step.marks, step.out_of), wording)),
        );
        blocks.extend(question.parts.iter().flat_map(|part| part_details(part, wording)));
    }
    marked.words.put_symbols(&mut blocks);
    let who = if marked.name.is_empty() { &marked.submission } else { &marked.name };
    Document {
        title: say!(wording, "feedback.title", name = Text::plain(who)),
        overline: Text::plain(title),
        subtitle: standing(marked, wording),
        footer: Text::plain(&marked.submission),
        lang: say!(wording, "common.lang"),
        blocks,
        ..Document::default()
    }
}

/// The paper and its total, in a line.
pub fn standing(marked: &Marked, wording: &Wording) -> Text {
    let total = say!(
        wording,
        "feedback.subtitle",
        marks = marked.marks,
        out_of = marked.out_of,
        marked = !marked.questions.is_empty(),
        provisional = !marked.review.is_empty(),
        paper = Text::plain(&marked.paper)
    );
    let scaled = marked.scaled.map(|own| say!(wording, "feedback.scaled", marks = own.marks, out_of = own.out_of));
    let set_aside = marked.set_aside.then(|| say!(wording, "record.set-aside"));
    Text::join([total].into_iter().chain(scaled).chain(set_aside), " · ")
}

fn verdict(verdict: Judgement, marks: Marks, wording: &Wording) -> Text {
    match verdict {
        Judgement::Wrong if marks.is_some() => say!(wording, "feedback.verdict-partly"),
        _ => say!(wording, format!("feedback.verdict-{}", name_of(&verdict))),
    }
}

fn step_details(step: &MarkedStep, number: usize, score: Text, wording: &Wording) -> Block {
    let mut blocks =
        vec![Block::heading(2, say!(wording, "feedback.step", number = number, example = &step.example), score)];
    for (mistake, advice) in step.diagnosis.iter().zip(&step.advice) {
        let title = say!(
            wording,
            "feedback.mistake",
            title = say!(wording, format!("mistakes.{}", mistake.name())),
            name = mistake.name()
        );
        blocks.push(Block::note(Tone::Bad, title, vec![advice.clone()]));
    }
    let diffs = step.diffs.iter().map(|(side, lines)| Block::Diff {
        title: say!(wording, "feedback.diff", side = side.letter(), number = number),
        lines: lines.clone(),
    });
    blocks.extend(diffs.chain(step.notes.iter().cloned().map(Block::paragraph)));
    Block::group(blocks)
}

/// Whether an answer is sentences that would crowd a table.
fn is_long(part: &MarkedPart) -> bool {
    part.read.contains('\n') || (part.shown == Text::plain(&part.shown) && part.read.len() > 60)
}

fn part_details(part: &MarkedPart, wording: &Wording) -> impl Iterator<Item = Block> {
    let written = is_long(part).then(|| {
        let lines = part.shown.to_string().lines().map(Text::plain).collect();
        Block::note(Tone::Plain, say!(wording, "feedback.written", label = part.label.as_str()), lines)
    });
    let tone = if part.marks.is_all_of(part.out_of) { Tone::Plain } else { Tone::Bad };
    let title = || say!(wording, "feedback.part", label = part.label.as_str(), asks = &part.asks);
    written.into_iter().chain((!part.notes.is_empty()).then(|| Block::note(tone, title(), part.notes.clone())))
}
