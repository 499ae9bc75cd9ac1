//! What `{{ name }}` in a lecturer's text stands for, in the problem of an earlier question.

use crate::base::error::{Error, Result};
use crate::document::{Text, Wording, say};
use crate::language::Side;
use crate::questions::worked;
use crate::solver::Trace;

/// Examples and steps count from 1.
enum Reference {
    Example(usize),
    Instance(usize),
    /// After a step, or else at the end.
    Border(Side, Option<usize>),
    Ending,
    Collapse,
    Size,
    Concept,
}

impl Reference {
    fn called(name: &str) -> Option<Self> {
        let (word, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let number = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
        Some(match (word.trim_end(), number) {
            ("example", Some(number)) => Self::Example(number),
            ("instance", Some(number)) => Self::Instance(number),
            ("G", step) => Self::Border(Side::G, step),
            ("S", step) => Self::Border(Side::S, step),
            ("ending", None) => Self::Ending,
            ("collapse", None) => Self::Collapse,
            ("size", None) => Self::Size,
            ("concept", None) => Self::Concept,
            _ => return None,
        })
    }

    fn value(&self, trace: &Trace, wording: &Wording) -> std::result::Result<Text, (String, &'static str)> {
        let (language, count) = (trace.problem.language(), trace.steps.len());
        let too_few =
            || (format!("has {count} examples"), "name an earlier one, or give that question more `examples`");
        let example = |number: usize| trace.problem.examples.get(number.wrapping_sub(1)).ok_or_else(too_few);
        Ok(match *self {
            Self::Example(number) => example(number)
                .map(|own| Text::term(format!("{} {}", own.sign(), language.show_instance(&own.instance))))?,
            Self::Instance(number) => language.instance_term(&example(number)?.instance),
            Self::Border(_, Some(step)) if step > count => return Err(too_few()),
            Self::Border(side, step) => language.set(&trace.after(step.unwrap_or(count))[side]),
            Self::Ending => say!(wording, format!("paper.choice-{}", trace.outcome().name())),
            Self::Collapse => {
                let step = (1..=count).find(|&step| trace.after(step).is_collapsed());
                Text::plain(
                    step.ok_or(("does not always collapse".into(), "give that question ending = \"collapsed\""))?,
                )
            }
            Self::Size => Text::plain(trace.final_space().size()),
            Self::Concept => worked::concept(trace, wording),
        })
    }
}

/// `None` for a name that is no reference. With no trace, a reference stands for itself.
pub(super) fn value(
    name: &str,
    about: Option<usize>,
    trace: Option<&Trace>,
    wording: &Wording,
) -> Option<Result<Text>> {
    let reference = Reference::called(name)?;
    Some(match (about, trace) {
        (None, _) => Err(Error::new(
            format!("`{{{{ {name} }}}}` does not say which question it is about"),
            "add `problem_of` with that question's number",
        )),
        (_, None) => Ok(Text::plain(format!("⟨{name}⟩"))),
        (Some(number), Some(trace)) => reference.value(trace, wording).map_err(|(because, remedy)| {
            Error::new(format!("`{{{{ {name} }}}}` has no value, since question {number} {because}"), remedy)
        }),
    })
}

/// Whether a name stands for something that a student works out in a trace.
pub fn gives_answer(name: &str) -> bool {
    Reference::called(name).is_some_and(|own| {
        !matches!(own, Reference::Example(_) | Reference::Instance(_) | Reference::Border(_, Some(0)))
    })
}
