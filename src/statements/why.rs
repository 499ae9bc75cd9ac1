//! Sentences that say why a hypothesis, a verdict or an ending is what it is.

use crate::document::{Text, Wording, say};
use crate::language::{Example, Hypothesis, Instance, Language, Side};
use crate::solver::{Trace, Verdict, VersionSpace};

/// Why a hypothesis is inside or outside the version space after some examples.
pub fn why_placed(trace: &Trace, after: usize, hypothesis: &Hypothesis, wording: &Wording) -> Text {
    let (language, borders) = (trace.problem.language(), trace.after(after));
    let bound = |side: Side| {
        borders[side]
            .iter()
            .find(|member| language.beyond(side, member, hypothesis))
            .map(|member| language.term(member))
    };
    let h = language.term(hypothesis);
    match bound(Side::G).zip(bound(Side::S)) {
        Some((g, s)) => say!(wording, "statements.why-inside", h = h, after = after, g = g, s = s),
        None => why_misfit(language, &trace.problem.examples[..after], hypothesis, wording)
            .unwrap_or_else(|| say!(wording, "statements.why-outside", h = h)),
    }
}

/// The first of some examples that a hypothesis gets wrong, if any.
pub fn why_misfit(
    language: &dyn Language,
    examples: &[Example],
    hypothesis: &Hypothesis,
    wording: &Wording,
) -> Option<Text> {
    let (example, number) = examples.iter().zip(1usize..).find(|(example, _)| !language.fits(hypothesis, example))?;
    let h = language.term(hypothesis);
    Some(say!(wording, "statements.why-misfit", h = h, number = number, positive = example.positive))
}

pub fn final_borders(trace: &Trace, wording: &Wording) -> Text {
    let [g, s] = Side::BOTH.map(|side| trace.problem.language.set(&trace.last()[side]));
    say!(wording, "statements.final-borders", g = g, s = s)
}

/// A condition of `own` that `other` does not imply, or all of them where none stands out.
pub fn unmet(language: &dyn Language, own: &Hypothesis, other: &Hypothesis, wording: &Wording) -> Text {
    let attributes = language.attributes();
    let mut slots = attributes.iter().zip(own.iter().zip(other.iter()));
    match slots.find(|(attribute, (own, other))| !attribute.subsumes(**own, **other)) {
        Some((attribute, (own, _))) => attribute.condition(*own, wording),
        None => wording.all_of(language.conditions(own, wording)),
    }
}

/// How two hypotheses are ordered.
pub fn why_ordered(language: &dyn Language, first: &Hypothesis, second: &Hypothesis, wording: &Wording) -> Text {
    let [a, b] = [first, second].map(|hypothesis| language.term(hypothesis));
    let stricter = |own, other| unmet(language, own, other, wording);
    match (language.subsumes(first, second), language.subsumes(second, first)) {
        (true, true) => say!(wording, "statements.why-same"),
        (true, false) => {
            say!(wording, "statements.why-above", upper = a, lower = b, condition = stricter(second, first))
        }
        (false, true) => {
            say!(wording, "statements.why-above", upper = b, lower = a, condition = stricter(first, second))
        }
        (false, false) => say!(
            wording,
            "statements.why-incomparable",
            a = a,
            b = b,
            only_a = stricter(first, second),
            only_b = stricter(second, first)
        ),
    }
}

/// Why a version space says what it does of an instance.
pub fn why_verdict(space: &VersionSpace, instance: &Instance, wording: &Wording) -> Text {
    let language = space.language;
    let first = |side: Side, covers: bool| {
        space.borders[side]
            .iter()
            .find(|member| language.covers(member, instance) == covers)
            .map(|member| language.term(member))
    };
    match space.verdict(instance) {
        Verdict::Maybe => {
            let (g, s) = (first(Side::G, true).unwrap_or_default(), first(Side::S, false).unwrap_or_default());
            say!(
                wording,
                "statements.why-maybe",
                g = g,
                s = s,
                covering = space.covering(instance).to_string(),
                size = space.size().to_string()
            )
        }
        verdict => say!(wording, format!("statements.why-{}", verdict.name())),
    }
}

/// How a run ends, and why.
pub fn why_outcome(trace: &Trace, wording: &Wording) -> Text {
    match trace.collapse() {
        Some(collapse) => {
            let [first, second] = collapse.contradiction.unwrap_or_default();
            say!(wording, "statements.why-collapsed", number = collapse.example, first = first, second = second)
        }
        None => Text::join(
            [final_borders(trace, wording), say!(wording, format!("statements.why-{}", trace.outcome().name()))],
            " ",
        ),
    }
}
