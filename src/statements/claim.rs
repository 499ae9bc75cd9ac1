//! What an instance statement says, as data; the solver decides it, and both sentences are made from it.

use serde::Serialize;

use crate::document::{Text, Wording, say};
use crate::error::Result;
use crate::language::{Hypothesis, Language, Side};
use crate::solver::{Find, Outcome, Trace, Verdict, VersionSpace};

/// `after` counts the examples processed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Claim {
    Covers { hypothesis: String, instance: String },
    MoreGeneral { general: String, specific: String },
    InBorder { border: Side, after: usize, hypothesis: String },
    InVersionSpace { after: usize, hypothesis: String },
    Size { after: usize, equals: usize },
    Verdict { instance: String, verdict: Verdict },
    Outcome { outcome: Outcome },
    FindS { hypothesis: String },
    DualFindS { hypothesis: String },
}

impl Claim {
    pub const TOPICS: [&str; 8] =
        ["languages", "order", "elimination", "borders", "counting", "classifying", "endings", "find-s"];

    /// Whether a student can put a false one right in a way that the grader can verify.
    pub fn is_correctable(&self) -> bool {
        !matches!(self, Self::Covers { .. } | Self::MoreGeneral { .. })
    }

    /// The topic of the statement bank that it belongs with.
    pub fn topic(&self) -> &'static str {
        match self {
            Self::Covers { .. } => "languages",
            Self::MoreGeneral { .. } => "order",
            Self::InBorder { .. } => "elimination",
            Self::InVersionSpace { .. } => "borders",
            Self::Size { .. } => "counting",
            Self::Verdict { .. } => "classifying",
            Self::Outcome { .. } => "endings",
            Self::FindS { .. } | Self::DualFindS { .. } => "find-s",
        }
    }

    pub fn text(&self, wording: &Wording) -> Text {
        let term = Text::term;
        match self {
            Self::Covers { hypothesis, instance } => {
                say!(wording, "statements.covers", h = term(hypothesis), instance = term(instance))
            }
            Self::MoreGeneral { general, specific } => {
                say!(wording, "statements.more-general", general = term(general), specific = term(specific))
            }
            Self::InBorder { border, after, hypothesis } => {
                say!(wording, "statements.in-border", side = border.letter(), after = *after, h = term(hypothesis))
            }
            Self::InVersionSpace { after, hypothesis } => {
                say!(wording, "statements.in-version-space", after = *after, h = term(hypothesis))
            }
            Self::Size { after, equals } => say!(wording, "statements.size", after = *after, size = *equals),
            Self::Verdict { instance, verdict } => {
                say!(wording, "statements.verdict", instance = term(instance), verdict = verdict.name())
            }
            Self::Outcome { outcome } => say!(wording, "statements.outcome", outcome = outcome.name()),
            Self::FindS { hypothesis } => say!(wording, "statements.find", h = term(hypothesis), dual = false),
            Self::DualFindS { hypothesis } => say!(wording, "statements.find", h = term(hypothesis), dual = true),
        }
    }

    /// Whether it is true, and why.
    pub fn decide(&self, trace: &Trace, wording: &Wording) -> Result<(bool, Text)> {
        let language = trace.problem.language();
        Ok(match self {
            Self::Covers { hypothesis, instance } => {
                let (hypothesis, instance) = (language.parse(hypothesis)?, language.parse_instance(instance)?);
                let truth = language.covers(&hypothesis, &instance);
                let unmet = language.as_tuples().and_then(|tuples| {
                    let slots = tuples.attributes().iter().zip(hypothesis.iter()).zip(instance.point.iter());
                    slots
                        .filter(|((attribute, value), point)| !attribute.subsumes(**value, **point))
                        .map(|((attribute, value), _)| attribute.condition(*value, wording))
                        .next()
                });
                let conditions = unmet.unwrap_or_else(|| wording.all_of(language.conditions(&hypothesis, wording)));
                (truth, say!(wording, "statements.why-covers", truth = truth, conditions = conditions))
            }
            Self::MoreGeneral { general, specific } => {
                let (general, specific) = (language.parse(general)?, language.parse(specific)?);
                (
                    general != specific && language.subsumes(&general, &specific),
                    why_ordered(language, &general, &specific, wording),
                )
            }
            Self::InBorder { border, after, hypothesis } => {
                let (hypothesis, borders) = (language.parse(hypothesis)?, trace.after(*after));
                let truth = borders.has(*border, &hypothesis);
                let cause = if truth { Text::default() } else { why_placed(trace, *after, &hypothesis, wording) };
                (
                    truth,
                    say!(
                        wording,
                        "statements.why-border",
                        side = border.letter(),
                        after = *after,
                        set = language.set(&borders[*border]),
                        cause = cause
                    ),
                )
            }
            Self::InVersionSpace { after, hypothesis } => {
                let hypothesis = language.parse(hypothesis)?;
                (trace.after(*after).admit(language, &hypothesis), why_placed(trace, *after, &hypothesis, wording))
            }
            Self::Size { after, equals } => {
                let (space, borders) = (trace.space(*after), trace.after(*after));
                let size = space.size();
                let members = size
                    .small()
                    .filter(|&size| size <= 8)
                    .and_then(|_| space.members().ok())
                    .map(|members| wording.all_of(members.iter().map(|member| language.term(member))));
                let why = say!(
                    wording,
                    "statements.why-size",
                    g = language.set(&borders[Side::G]),
                    s = language.set(&borders[Side::S]),
                    size = size.to_string(),
                    members = members.unwrap_or_default()
                );
                (size.small() == Some(*equals), why)
            }
            Self::Verdict { instance, verdict } => {
                let (instance, space) = (language.parse_instance(instance)?, trace.final_space());
                (
                    space.verdict(&instance) == *verdict,
                    Text::join([final_borders(trace, wording), why_verdict(&space, &instance, wording)], " "),
                )
            }
            Self::Outcome { outcome } => (trace.outcome() == *outcome, why_outcome(trace, wording)),
            Self::FindS { hypothesis } | Self::DualFindS { hypothesis } => {
                let dual = matches!(self, Self::DualFindS { .. });
                let results = Find::new(&trace.problem, if dual { Side::G } else { Side::S }).results()?;
                let listed = wording.one_of(results.iter().map(|result| language.term(result)));
                (
                    results.contains(&language.parse(hypothesis)?),
                    say!(wording, "statements.why-find", dual = dual, results = listed, several = results.len() > 1),
                )
            }
        })
    }

    /// Whether knowing that one is true or false would settle, or strongly hint at, the other.
    pub fn gives_away(&self, other: &Self, examples: usize) -> bool {
        let about_end = |claim: &Self| match claim {
            Self::InBorder { after, .. } | Self::InVersionSpace { after, .. } | Self::Size { after, .. } => {
                *after == examples
            }
            _ => matches!(claim, Self::Verdict { .. } | Self::Outcome { .. }),
        };
        let shared = self.subjects().iter().any(|subject| other.subjects().contains(subject));
        shared
            || match (self, other) {
                (Self::Outcome { .. }, claim) | (claim, Self::Outcome { .. }) => about_end(claim),
                (Self::Size { .. } | Self::FindS { .. } | Self::DualFindS { .. }, _)
                    if self.topic() == other.topic() =>
                {
                    true
                }
                (Self::Size { after, equals: 1 }, claim) | (claim, Self::Size { after, equals: 1 }) => {
                    about_end(claim) || claim.after() >= Some(*after)
                }
                // One member of a border says much about what else lies between the borders.
                (
                    Self::InBorder { .. } | Self::InVersionSpace { .. },
                    Self::InBorder { .. } | Self::InVersionSpace { .. },
                ) => self.after() == other.after(),
                _ => false,
            }
    }

    fn after(&self) -> Option<usize> {
        match self {
            Self::InBorder { after, .. } | Self::InVersionSpace { after, .. } | Self::Size { after, .. } => {
                Some(*after)
            }
            _ => None,
        }
    }

    fn subjects(&self) -> Vec<&String> {
        match self {
            Self::Covers { hypothesis: a, instance: b } | Self::MoreGeneral { general: a, specific: b } => vec![a, b],
            Self::InBorder { hypothesis, .. }
            | Self::InVersionSpace { hypothesis, .. }
            | Self::FindS { hypothesis }
            | Self::DualFindS { hypothesis } => vec![hypothesis],
            Self::Verdict { instance, .. } => vec![instance],
            Self::Size { .. } | Self::Outcome { .. } => Vec::new(),
        }
    }
}

/// Why a hypothesis is inside or outside the version space after some examples.
fn why_placed(trace: &Trace, after: usize, hypothesis: &Hypothesis, wording: &Wording) -> Text {
    let (language, borders) = (trace.problem.language(), trace.after(after));
    let bound = |side: Side| {
        borders[side]
            .iter()
            .find(|member| language.beyond(side, member, hypothesis))
            .map(|member| language.term(member))
    };
    let misfit = trace.problem.examples[..after].iter().position(|example| !language.fits(hypothesis, example));
    let h = language.term(hypothesis);
    match (bound(Side::G).zip(bound(Side::S)), misfit) {
        (Some((g, s)), _) => say!(wording, "statements.why-inside", h = h, after = after, g = g, s = s),
        (_, Some(index)) => say!(
            wording,
            "statements.why-misfit",
            h = h,
            number = index + 1,
            positive = trace.problem.examples[index].positive
        ),
        _ => say!(wording, "statements.why-outside", h = h),
    }
}

fn final_borders(trace: &Trace, wording: &Wording) -> Text {
    let [g, s] = Side::BOTH.map(|side| trace.problem.language.set(&trace.last()[side]));
    say!(wording, "statements.final-borders", g = g, s = s)
}

/// How two hypotheses are ordered.
pub fn why_ordered(language: &dyn Language, first: &Hypothesis, second: &Hypothesis, wording: &Wording) -> Text {
    let [a, b] = [first, second].map(|hypothesis| language.term(hypothesis));
    // The condition that one makes and the other does not imply.
    let stricter = |own: &Hypothesis, other: &Hypothesis| {
        let slot = language.as_tuples().and_then(|tuples| {
            let slots = tuples.attributes().iter().zip(own.iter().zip(other.iter()));
            slots
                .filter(|(attribute, (own, other))| !attribute.subsumes(**own, **other))
                .map(|(attribute, (own, _))| attribute.condition(*own, wording))
                .next()
        });
        slot.unwrap_or_else(|| wording.all_of(language.conditions(own, wording)))
    };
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
pub fn why_verdict(space: &VersionSpace, instance: &crate::language::Instance, wording: &Wording) -> Text {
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
