//! The page that a marker has beside one version of a paper: answers, marks, and what likely wrong steps earn.

use crate::answers::{Form, Key, Marks, Part, Question};
use crate::base::error::Result;
use crate::document::{Block, Document, ListItem, Page, Style, Table, Text, Wording, say};
use crate::language::Side;
use crate::questions::slips;
use crate::reading::sheet::model_reasons;

/// `version` is its letter, if several students share it.
pub fn page(key: &Key, version: &Text, page: Page, wording: &Wording) -> Result<Document> {
    let (wording, mut blocks) = (wording.in_words(&key.words), Vec::new());
    for (question, number) in key.questions.iter().zip(1usize..) {
        let title = say!(wording, "paper.question", number = number, title = question.title(wording));
        blocks.push(Block::heading(2, title, say!(wording, "paper.marks", marks = question.marks)));
        if question.is_trace() {
            blocks.extend(trace(key, question, wording)?);
        }
        blocks.extend(parts(&question.parts, wording));
    }
    blocks.extend(key.questions.iter().any(Question::is_trace).then(|| {
        Block::paragraph(
            Text::join(["guide.earnings", "slips.help"].map(|phrase| say!(wording, phrase)), " ")
                .styled(Style::Emphasis),
        )
    }));
    key.words.put_symbols(&mut blocks);
    let title = say!(wording, "guide.title", version = version, paper = Text::plain(&key.paper));
    let subtitle = say!(wording, "guide.subtitle", code = key.code.as_str(), marks = key.marks());
    Ok(Document {
        overline: Text::plain(&key.title),
        page: Page { dense: true, ..page },
        ..Document::titled(title, subtitle, blocks, wording)
    })
}

/// Several versions' pages in one document, each under its title.
pub fn joined(pages: Vec<Document>, wording: &Wording) -> Document {
    let (title, page) = pages.first().map(|first| (first.overline.clone(), first.page)).unwrap_or_default();
    let blocks =
        pages.into_iter().flat_map(|own| [Block::heading(1, own.title, own.subtitle)].into_iter().chain(own.blocks));
    Document { page, ..Document::titled(title, say!(wording, "guide.whole"), blocks.collect(), wording) }
}

fn trace(key: &Key, question: &Question, wording: &Wording) -> Result<Vec<Block>> {
    let trace = question.trace()?;
    let (language, asks_reasons) = (trace.problem.language(), key.rubric.reasons > 0.0);
    let row = |index: usize| {
        let (step, worth) = (&trace.steps[index], question.steps[index]);
        let example = Text::plain(format!("{}\u{a0}{}", index + 1, trace.problem.examples[index].sign()));
        let reasons = [Text::plain(model_reasons(language, step, &key.words)), Text::plain(worth.reasons)];
        let border = |side: Side| {
            say!(wording, "paper.border", side = side.letter(), index = "", set = language.set(&step.after[side]))
        };
        let borders = [example, Text::join(Side::BOTH.map(border), "\u{2003}"), Text::plain(worth.borders)];
        borders.into_iter().chain(reasons.into_iter().filter(|_| asks_reasons)).collect()
    };
    let columns = [
        ("paper.column-number", 0),
        ("feedback.column-borders", 5),
        ("feedback.column-marks", 0),
        ("guide.column-reasons", 3),
        ("feedback.column-marks", 0),
    ];
    let columns = columns.into_iter().take(if asks_reasons { 5 } else { 3 });
    let (header, widths) = columns.map(|(title, width)| (say!(wording, title), width)).unzip();
    let live = (0..trace.steps.len()).take_while(|&index| !trace.after(index).is_collapsed());
    let outcome = say!(wording, format!("paper.choice-{}", trace.outcome().name()));
    let ending = say!(
        wording,
        "guide.ending",
        outcome = outcome,
        marks = question.steps.iter().map(|step| step.ending).sum::<Marks>()
    );
    let steps = Block::Table(Table { widths, ..Table::of_text(header, live.map(row)) });
    Ok([steps, Block::paragraph(ending)]
        .into_iter()
        .chain(slips::likeliest(question, &trace, &key.rubric, wording)?)
        .collect())
}

/// Short answers share a line, and those that a person must weigh have lines of their own.
fn parts(parts: &[Part], wording: &Wording) -> Vec<Block> {
    const MOST_ANSWERS: usize = 4;
    let line = |part: &Part| {
        let answers = part.answers.iter().take(MOST_ANSWERS).map(|answer| Text::plain(part.form.as_printed(answer)));
        let answers = wording.one_of(answers.chain((part.answers.len() > MOST_ANSWERS).then(|| Text::plain("…"))));
        say!(
            wording,
            "guide.answer",
            label = part.label.as_str(),
            answer = if part.form == Form::Text { answers } else { answers.styled(Style::Term) },
            why = Text::plain(if part.form.is_by_hand() { &part.why } else { "" }),
            id = Text::plain(part.statement.as_deref().unwrap_or_default()),
            marks = part.marks
        )
    };
    let blocks = |run: &[Part]| {
        let text = Block::paragraph(Text::join(run.iter().map(line), "\u{2003}"));
        [text].into_iter().chain(points(&run[0], wording))
    };
    parts.chunk_by(|first, second| !first.form.is_by_hand() && !second.form.is_by_hand()).flat_map(blocks).collect()
}

/// An essay's marking points, by the numbers that a decision gives them.
pub fn points(part: &Part, wording: &Wording) -> Option<Block> {
    let items = part.points.iter().zip(1..).map(|(point, number)| ListItem {
        depth: 0,
        number: Some(number),
        text: say!(wording, "guide.point", text = Text::plain(&point.text), marks = point.marks),
    });
    (!part.points.is_empty()).then(|| Block::List { items: items.collect() })
}
