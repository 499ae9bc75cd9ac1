//! Counting: instances, hypotheses and concepts.

use num_bigint::BigUint;

use super::covers::LANGUAGE_ONLY;
use super::draft::Draft;
use super::look::{pattern_size, points_covered};
use super::part::DraftPart;
use super::{Definition, EVERY_FAMILY, picking};
use crate::answers::Rule;
use crate::base::error::Result;
use crate::document::say;
use crate::language::attribute::{Attribute, Taxonomy};
use crate::language::{Hypothesis, Language, Side, is_bottom};
use crate::problem::Borders;
use crate::sampler::{self, Recipe, Sizes};
use crate::solver::VersionSpace;

/// For questions whose answers are the size of the language.
pub const ANY_SIZE: Recipe = Recipe { sizes: Sizes::Varied, ..LANGUAGE_ONLY };

/// How many cases are drawn, to choose one whose count is not the usual one.
const CASES: usize = 10;

pub const COUNTING: Definition =
    Definition { marks: 4.0, recipe: ANY_SIZE, families: EVERY_FAMILY, can_share: true, pose };

/// "3 × 4 × 2", for a language that is a product of attributes.
fn product(language: &dyn Language, factor: impl Fn(usize, &dyn Attribute) -> u64) -> String {
    let attributes = language.attributes();
    attributes
        .iter()
        .enumerate()
        .map(|(slot, attribute)| factor(slot, &**attribute).to_string())
        .collect::<Vec<_>>()
        .join(" × ")
}

/// How many of an attribute's values cover all of some points.
fn values(attribute: &dyn Attribute, points: &[u64]) -> u64 {
    let classes = attribute.classes(points).unwrap_or_default();
    classes
        .iter()
        .filter(|(value, _)| points.iter().all(|&point| attribute.subsumes(*value, point)))
        .map(|(_, size)| size)
        .sum()
}

pub(super) fn ask_instances<'a>(draft: &'a mut Draft, instances: usize) -> &'a mut DraftPart {
    let (language, wording) = (draft.language, draft.wording);
    let has_ranges = language.as_tuples().is_some_and(|tuples| tuples.taxonomies().any(Taxonomy::has_ranges));
    let product = product(language, |_, attribute| attribute.point_count());
    draft.ask_number(
        say!(wording, "questions.count-instances", ranges = has_ranges),
        instances,
        say!(wording, "questions.count-instances-why", product = product),
    )
}

pub(super) fn ask_hypotheses(draft: &mut Draft, hypotheses: &BigUint) {
    let (language, wording) = (draft.language, draft.wording);
    let (product, bottom) = (product(language, |_, attribute| values(attribute, &[])), is_bottom(&language.bottom()));
    draft.ask_number(
        say!(wording, "questions.count-hypotheses", bottom = bottom),
        hypotheses,
        say!(wording, "questions.count-hypotheses-why", product = product, bottom = bottom),
    );
}

fn pose(draft: &mut Draft) -> Result<()> {
    const MOST_INSTANCES: usize = 1 << 19;
    let (language, wording) = (draft.language, draft.wording);
    draft.show_language();
    let instances = language.instance_count().small().filter(|&instances| instances <= MOST_INSTANCES);
    if let Some(instances) = instances {
        ask_instances(draft, instances).weight = 0.5;
        let [text, why] = ["questions.count-concepts", "questions.count-concepts-why"].map(|key| say!(wording, key));
        let part = draft.ask_number(text, format!("2^{instances}"), why);
        (part.rule, part.weight) = (Some(Rule::PowerOfTwo), 0.5);
    }
    if let Some(hypotheses) = language.size().exact() {
        ask_hypotheses(draft, hypotheses);
    }
    ask_covering_both(draft)?;
    if instances.is_some() {
        ask_covered(draft);
    }
    Ok(())
}

/// Of two instances, because in flat tuples the same number of hypotheses covers any one.
fn ask_covering_both(draft: &mut Draft) -> Result<()> {
    let (language, wording, top) = (draft.language, draft.wording, draft.language.top());
    let first = sampler::instance_under(language, &top, draft.stream());
    let above = Borders::initial(language).with(Side::S, language.generalise(&language.bottom(), &first.point)?);
    let (second, covering) = draft.search("a language that can be counted, with several instances", |stream| {
        let seconds = picking::pool(CASES, stream, |stream| {
            let second =
                Some(sampler::instance_under(language, &top, stream)).filter(|own| own.point != first.point)?;
            let covering = VersionSpace::new(language, &above).covering(&second).exact()?.clone();
            Some((second, covering))
        });
        picking::of_one_answer(seconds, |(_, covering)| covering.clone(), stream).pop()
    })?;
    let product = product(language, |slot, attribute| values(attribute, &[first.point[slot], second.point[slot]]));
    let why = say!(wording, "questions.count-both-why", product = product, bottom = is_bottom(&language.bottom()));
    let [first, second] =
        [first, second].map(|own| language.instance_term(&sampler::with_numbers(language, own, draft.stream())));
    draft.ask_number(say!(wording, "questions.count-both", first = first, second = second), covering, why);
    Ok(())
}

/// Asks nothing in a language too small to have a hypothesis worth asking about.
fn ask_covered(draft: &mut Draft) {
    let (language, wording) = (draft.language, draft.wording);
    let free_items = |h: &Hypothesis| h.len() - pattern_size(language, h);
    let covered = |h: &Hypothesis| match language.attributes() {
        [] => 1 << free_items(h),
        attributes => attributes.iter().zip(h.iter()).map(|(own, &value)| points_covered(&**own, value)).product(),
    };
    let hypotheses = picking::pool(2 * CASES, draft.stream(), |stream| sampler::target(language, stream));
    let Some(h) = picking::of_one_answer(hypotheses, covered, draft.stream()).pop() else { return };
    let product = product(language, |slot, attribute| points_covered(attribute, h[slot]));
    let why = say!(wording, "questions.count-covered-why", product = product, free = free_items(&h));
    draft.ask_number(say!(wording, "questions.count-covered", h = language.term(&h)), covered(&h), why);
}
