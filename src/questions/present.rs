//! A problem as a paper states it.

use crate::document::{Block, Figure, Graph, Ink, Table, Text, Tone, Wording, say};
use crate::language::{Example, Hypothesis, Instance, Language, Scene, Side};
use crate::problem::{Borders, Problem};

/// The story and the hypothesis language.
pub fn setting(problem: &Problem, wording: &Wording) -> Vec<Block> {
    let file = &problem.setting;
    let story = say!(
        wording,
        "paper.story",
        story = Text::plain(&file.story),
        concept = Text::plain(&file.concept),
        credit = Text::plain(&file.credit)
    );
    (!story.is_empty()).then(|| Block::paragraph(story)).into_iter().chain(problem.language.describe(wording)).collect()
}

/// Any starting borders, the examples, and a picture of both.
pub fn data(problem: &Problem, wording: &Wording) -> Vec<Block> {
    let language = problem.language();
    let mut blocks = Vec::new();
    if let Some(start) = &problem.start {
        blocks.extend([Block::lead(say!(wording, "paper.given-borders")), borders(language, start, "", wording)]);
    }
    if !problem.examples.is_empty() {
        blocks.push(Block::lead(say!(
            wording,
            "paper.examples",
            count = problem.examples.len(),
            resumed = problem.start.is_some()
        )));
        let mut table = instances(language, problem.examples.iter().map(|example| &example.instance), wording);
        add_classes(&mut table, &problem.examples, wording);
        blocks.push(Block::Table(table));
    }
    blocks.extend(picture(problem, problem.examples.len(), &problem.start.clone().unwrap_or_default(), wording));
    blocks
}

/// Numbered instances, with a column per attribute where that fits the page.
pub fn instances<'a>(
    language: &dyn Language,
    instances: impl Iterator<Item = &'a Instance>,
    wording: &Wording,
) -> Table {
    let tuples = language.as_tuples().filter(|tuples| tuples.attributes().len() <= 6);
    let names = tuples.map_or_else(
        || vec![say!(wording, "paper.column-instance")],
        |tuples| tuples.attributes().iter().map(|attribute| Text::plain(attribute.name())).collect(),
    );
    let row = |(instance, number): (&Instance, usize)| {
        let cells = tuples.map_or_else(|| vec![language.show_instance(instance)], |tuples| tuples.cells(instance));
        [Text::plain(number)].into_iter().chain(cells.iter().map(Text::plain)).collect()
    };
    Table::of_text(
        [say!(wording, "paper.column-number")].into_iter().chain(names).collect(),
        instances.zip(1..).map(row),
    )
}

/// Before the values, so that a narrow screen never hides the class.
pub fn add_classes(table: &mut Table, examples: &[Example], wording: &Wording) {
    let signs = [false, true].map(|positive| say!(wording, "paper.class", positive = positive, short = true));
    table.header.insert(1, say!(wording, "paper.column-class"));
    table.widths.insert(1, 0);
    for (row, example) in table.rows.iter_mut().zip(examples) {
        row.insert(1, signs[usize::from(example.positive)].clone().into());
    }
}

/// `G = {…}` over `S = {…}`.
pub fn borders(language: &dyn Language, borders: &Borders, index: &str, wording: &Wording) -> Block {
    let line = |side: Side| {
        say!(wording, "paper.border", side = side.letter(), index = index, set = language.set(&borders[side]))
    };
    Block::note(Tone::Plain, Text::default(), Side::BOTH.map(line).into())
}

/// The first examples and some borders, where the language has a picture and it would not be crowded.
pub fn picture(problem: &Problem, examples: usize, borders: &Borders, wording: &Wording) -> Option<Block> {
    let shown = |side: Side| if borders.members().count() <= 8 { &borders[side] } else { &[] };
    let scene = Scene { examples: &problem.examples[..examples], general: shown(Side::G), specific: shown(Side::S) };
    Block::figures(vec![
        problem.language.picture(scene, wording).filter(|_| examples > 0 || !scene.general.is_empty())?,
    ])
}

/// The hypotheses in a Hasse diagram that can still be read.
pub const MOST_DRAWN: usize = 24;

/// The version space as a Hasse diagram, if it fits.
pub fn hasse(language: &dyn Language, borders: &Borders, members: &[Hypothesis], wording: &Wording) -> Option<Figure> {
    let mut graph = Graph::default();
    for member in members {
        let ink = [(Side::S, Ink::Specific), (Side::G, Ink::General)]
            .into_iter()
            .find(|(side, _)| borders.has(*side, member));
        graph.add(vec![language.show(member)], Some(ink.map_or(Ink::Faint, |(_, ink)| ink)));
    }
    for (parent, member) in members.iter().enumerate() {
        let children = language.children(member);
        (0..members.len())
            .filter(|&child| children.contains(&members[child]))
            .for_each(|child| graph.link(parent, child));
    }
    graph.draw_down(say!(wording, "paper.hasse"), language.set(members).to_string())
}

/// What a hypothesis says, as a sentence.
pub fn sentence(problem: &Problem, hypothesis: &Hypothesis, wording: &Wording) -> Text {
    let conditions = wording.all_of(problem.language.conditions(hypothesis, wording));
    let nothing = crate::language::is_bottom(hypothesis);
    say!(
        wording,
        "paper.sentence",
        concept = Text::plain(&problem.setting.concept).capitalised(),
        conditions = conditions,
        nothing = nothing
    )
}

/// An earlier question's language once more, so that nobody has to turn back: its figures, and its words unless those
/// say it all.
pub fn recap(language: &dyn Language, wording: &Wording) -> Vec<Block> {
    let (words, figures): (Vec<_>, Vec<_>) =
        language.describe(wording).into_iter().partition(|own| matches!(own, Block::Paragraph { .. }));
    let figures = Block::recap(figures);
    let is_all_drawn = matches!(&figures, Some(Block::Figures { rows, .. }) if rows.iter().flatten().count() == language.attributes().len());
    words.into_iter().filter(|_| !is_all_drawn).chain(figures).collect()
}
