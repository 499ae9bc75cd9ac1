//! Which questions a platform can mark, and which items a student draws among.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::item::{Item, Writer, is_general, right_choices};
use super::{QuizFormat, Variant};
use crate::answers::{Form, Marks, Question};
use crate::base::error::Result;
use crate::document::{Text, say};
use crate::questions::Kind;

/// A question and those that build on its answer. They are drawn together, so that follow-through still works.
pub struct Group {
    /// Counted from 0.
    pub questions: Vec<usize>,
    /// Whether it is one question of nothing but choices.
    pub is_closed: bool,
}

#[derive(Serialize)]
pub struct Pool {
    name: Text,
    marks: Marks,
    pub items: Vec<Item>,
}

pub fn groups(variants: &[Variant]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (index, first) in variants[0].paper.key.questions.iter().enumerate() {
        let followed = |group: &&mut Group| group.questions.iter().any(|earlier| first.follows == Some(earlier + 1));
        if let Some(group) = groups.iter_mut().find(followed) {
            group.questions.push(index);
            group.is_closed = false;
            continue;
        }
        let shares = |question: &Question| Vec::from_iter(question.parts.iter().map(|part| part.marks));
        let is_closed = variants.iter().map(|variant| &variant.paper.key.questions[index]).all(|question| {
            !question.is_trace()
                && shares(question) == shares(first)
                && question.parts.iter().all(|part| right_choices(part).is_some())
        });
        groups.push(Group { questions: vec![index], is_closed });
    }
    groups
}

pub fn pools(variants: &[Variant], writer: &Writer) -> Result<Vec<Pool>> {
    let (mut pools, mut stated) = (Vec::new(), FxHashSet::default());
    for Group { questions, is_closed } in groups(variants) {
        let (index, key) = (questions[0], &variants[0].paper.key);
        let first = &key.questions[index];
        let number = Text::join(questions.iter().map(|index| Text::plain(index + 1)), ", ");
        let mut add =
            |part: &str, marks: Marks, from: &[&Variant], item: &(dyn Fn(&Variant) -> Result<Item> + Sync)| {
                let named = |variant: &&Variant| {
                    let paper = variant.paper.key.paper.as_str();
                    let name = say!(writer.wording, "quiz.item", number = &number, part = part, paper = paper);
                    Ok(Item { id: format!("q{}{part}_{paper}", index + 1), name, ..item(variant)? })
                };
                let name = say!(writer.wording, "quiz.pool", number = &number, part = part, marks = marks);
                from.par_iter().map(named).collect::<Result<_>>().map(|items| pools.push(Pool { name, marks, items }))
            };
        let all: Vec<&Variant> = variants.iter().collect();
        // Only Moodle's own format has a question with several marked parts whose text may hold brackets.
        let stays_whole = writer.format == QuizFormat::Moodle
            && first.parts.len() > 1
            && first.kind != Kind::TrueFalse.name()
            && !is_own(first);
        if !is_closed {
            let marks = questions.iter().map(|&index| key.questions[index].marks).sum();
            add("", marks, &all, &|variant| writer.essay(variant, &questions))?;
        } else if stays_whole {
            add("", first.marks, &all, &|variant| writer.cloze(variant, index))?;
        } else {
            for (place, from) in sources(variants, index, &mut stated).iter().enumerate() {
                let part = &first.parts[place];
                add(&part.label, part.marks, from, &|variant| writer.choice(variant, index, place))?;
            }
        }
    }
    Ok(pools)
}

fn is_own(question: &Question) -> bool {
    question.parts.iter().any(|part| matches!(part.form, Form::Options { .. }))
}

/// For each part of a question, the variants that go into its pool. A general statement goes into one pool only,
/// so that nobody draws it twice, and a lecturer's own choice goes in once however many papers have it.
fn sources<'a>(variants: &'a [Variant], index: usize, stated: &mut FxHashSet<&'a str>) -> Vec<Vec<&'a Variant>> {
    // No two statements of one paper are alike, so the first paper leaves no pool empty.
    let own = variants[0].paper.key.questions.iter().flat_map(|question| &question.parts);
    stated.extend(own.map(|part| part.asks.as_str()));
    let mut sources = vec![vec![&variants[0]]; variants[0].paper.key.questions[index].parts.len()];
    let version =
        |question: &'a Question| Vec::from_iter(question.parts.iter().map(|part| (&part.asks, &part.answers)));
    let mut versions = FxHashSet::from_iter([version(&variants[0].paper.key.questions[index])]);
    for variant in &variants[1..] {
        let question = &variant.paper.key.questions[index];
        if is_own(question) && !versions.insert(version(question)) {
            continue;
        }
        for (part, source) in question.parts.iter().zip(&mut sources) {
            if !is_general(question, part) || stated.insert(&part.asks) {
                source.push(variant);
            }
        }
    }
    sources
}
