//! Positive and negative hypotheses, alone or beside the version space of the same data.

use super::{kind, lattice, show_context};
use crate::answers::{Derivation, Form};
use crate::base::error::Result;
use crate::document::{Block, Text, say};
use crate::language::{Hypothesis, Side};
use crate::problem::Family;
use crate::questions::Definition;
use crate::questions::draft::{Draft, unsuitable};
use crate::questions::part::{DraftPart, verdicts};
use crate::solver::Outcome;
use crate::topics::concepts::{Hypotheses, Set, from_itemset, to_itemset};

pub const HYPOTHESES: Definition = kind(9.0, &[Family::Itemsets], pose);
pub const TWO_LEARNERS: Definition = kind(9.0, &[Family::Itemsets], pose_beside_version_space);

fn itemsets(sets: &[Set]) -> Vec<Hypothesis> {
    sets.iter().map(to_itemset).collect()
}

/// States the data and the definitions, and asks for the positive hypotheses.
fn open(draft: &mut Draft) -> Result<[Hypotheses; 2]> {
    let (problem, wording) = (show_context(draft, [2, 1], "neighbours.hypotheses-table")?, draft.wording);
    let both = Hypotheses::of(problem)?;
    if both[0].all.len() > 24 {
        return Err(unsuitable("at most 24 positive hypotheses"));
    }
    draft.say(say!(wording, "neighbours.hypotheses"));

    draft
        .ask_set(
            say!(wording, "neighbours.all-positive"),
            &itemsets(&both[0].all),
            say!(wording, "neighbours.all-positive-why"),
        )
        .weight = 3.0;
    draft.solution.extend(lattice::candidates(problem, &both, wording)?);
    Ok(both)
}

/// Asks for the class of a query, by its index. The first comes under a table of them all.
fn ask_class<'a>(draft: &'a mut Draft, both: &[Hypotheses; 2], index: usize) -> &'a mut DraftPart {
    let (problem, wording) = (&draft.trace.problem, draft.wording);
    let object = from_itemset(&problem.queries[index].point);
    let term = |hypothesis| problem.language.term(&to_itemset(hypothesis));
    let text = say!(wording, "neighbours.classify", number = problem.examples.len() + index + 1);
    let part = draft.ask_class(text, both.each_ref().map(|own| own.found_in(&object).map(term)));
    if index == 0 {
        part.before = vec![Block::lead(say!(wording, "neighbours.classes")), lattice::query_table(problem, wording)];
    }
    part
}

fn pose(draft: &mut Draft) -> Result<()> {
    let (both, wording) = (open(draft)?, draft.wording);
    for (own, positive) in both.iter().zip([true, false]) {
        let [text, why] =
            ["neighbours.minimal", "neighbours.minimal-why"].map(|key| say!(wording, key, positive = positive));
        let part = draft.ask_set(text, &itemsets(&own.minimal), why);
        part.field.lines = 1;
        if positive {
            part.derived(Derivation::Minimal { part: 0 }).weight = 1.0;
        }
    }
    for (index, query) in draft.trace.problem.queries.iter().enumerate() {
        let object = draft.language.show_instance(query);
        ask_class(draft, &both, index).derived(Derivation::Classified { parts: [1, 2], object });
    }
    Ok(())
}

fn pose_beside_version_space(draft: &mut Draft) -> Result<()> {
    let (trace, language, wording) = (draft.trace, draft.language, draft.wording);
    let (both, space, borders) = (open(draft)?, trace.final_space(), trace.last());
    if trace.outcome() == Outcome::Collapsed {
        return Err(unsuitable("examples that some set of attributes separates"));
    }
    let least = &borders[Side::S][0];
    let why = say!(wording, "neighbours.space-s-why");
    draft.ask(say!(wording, "neighbours.space-s"), Form::Hypothesis, vec![language.show(least)], why).before =
        vec![Block::lead(say!(wording, "neighbours.space"))];
    draft
        .ask_set(say!(wording, "neighbours.space-g"), &borders[Side::G], say!(wording, "neighbours.space-g-why"))
        .field
        .lines = 1;
    let part = draft.ask_set(
        say!(wording, "neighbours.space-both"),
        std::slice::from_ref(least),
        say!(wording, "neighbours.space-both-why"),
    );
    part.derived(Derivation::Repeated { part: 1 });
    (part.weight, part.field.lines) = (1.0, 1);
    for (index, query) in trace.problem.queries.iter().enumerate() {
        ask_class(draft, &both, index);
        let verdict = space.verdict(query).name();
        let why = say!(
            wording,
            "neighbours.space-verdict-why",
            verdict = verdict,
            covering = space.covering(query).to_string(),
            size = Text::plain(space.size())
        );
        let text = say!(wording, "neighbours.space-verdict", number = trace.problem.examples.len() + index + 1);
        draft
            .ask(text, verdicts(None, wording), vec![verdict.into()], why)
            .derived(Derivation::Verdict { parts: [2, 1], instance: language.show_instance(query) });
    }
    draft.draw_space(&space);
    Ok(())
}
