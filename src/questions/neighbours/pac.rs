//! The PAC sample size, from the student's own count of the hypotheses.

use num_bigint::BigUint;

use crate::document::say;
use crate::error::Result;
use crate::grading::Derivation;
use crate::language::is_bottom;
use crate::problem::Family;
use crate::questions::Definition;
use crate::questions::draft::{Draft, unsuitable};
use crate::topics::pac::{Guarantee, ln_hypotheses};

const FAMILIES: &[Family] =
    &[Family::Taxonomies, Family::Flat, Family::Overlapping, Family::Disjunction, Family::Rectangles, Family::Itemsets];

pub const PAC: Definition = Definition { can_share: true, ..super::kind(5.0, FAMILIES, pose) };

fn pose(draft: &mut Draft) -> Result<()> {
    let (language, wording) = (draft.language, draft.wording);
    let (hypotheses, instances) = (language.size(), language.instance_count());
    let (Some(hypotheses), Some(instances @ ..=100_000)) = (hypotheses.exact(), instances.small()) else {
        return Err(unsuitable("finitely many hypotheses, and at most 100,000 instances"));
    };
    let attributes = language.as_tuples().map_or(&[][..], |tuples| tuples.attributes());
    let times = |factors: Vec<u64>| factors.iter().map(u64::to_string).collect::<Vec<_>>().join(" × ");
    let entries = attributes.iter().map(|slot| slot.classes(&[]).into_iter().flatten().map(|(_, size)| size).sum());
    let bottom = is_bottom(&language.bottom());
    draft.show_language();
    draft.say(say!(wording, "neighbours.pac"));
    let why = say!(wording, "questions.count-hypotheses-why", product = times(entries.collect()), bottom = bottom);
    draft.ask_number(say!(wording, "questions.count-hypotheses", bottom = bottom), hypotheses, why);
    let guarantee = ask_sample_size(draft, hypotheses, None)?;
    let why = say!(
        wording,
        "questions.count-instances-why",
        product = times(attributes.iter().map(|slot| slot.point_count()).collect())
    );
    draft.ask_number(say!(wording, "questions.count-instances"), instances, why);
    ask_sample_size(draft, &instances.into(), Some(guarantee)).map(drop)
}

/// With the `earlier` guarantee, the count is one of instances and the language is every set of them.
fn ask_sample_size(draft: &mut Draft, count: &BigUint, earlier: Option<Guarantee>) -> Result<Guarantee> {
    let (wording, unbiased) = (draft.wording, earlier.is_some());
    let ln = ln_hypotheses(count, unbiased).ok_or_else(|| unsuitable("more than one hypothesis"))?;
    let guarantee = earlier
        .map_or_else(|| draft.search("a bound that is safe to round", |stream| Guarantee::sample(ln, stream)), Ok)?;
    let [epsilon, delta] = [guarantee.epsilon, guarantee.delta].map(|number| number.to_string());
    let text = say!(wording, "neighbours.pac-size", unbiased = unbiased, epsilon = &*epsilon, delta = &*delta);
    let why = say!(
        wording,
        "neighbours.pac-size-why",
        unbiased = unbiased,
        count = count.to_string(),
        ln = format!("{ln:.3}"),
        ln_delta = format!("{:.3}", -guarantee.delta.ln()),
        epsilon = epsilon,
        bound = format!("{:.2}", guarantee.bound(ln)),
    );
    draft
        .ask_number(text, guarantee.sample_size(ln), why)
        .derived(Derivation::SampleSize { guarantee, unbiased, count: count.to_string() })
        .weight = 1.5;
    Ok(guarantee)
}
