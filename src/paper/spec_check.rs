//! Which of a question's fields go together, and which earlier questions it can build on.

use super::{AnyKind, Blueprint, QuestionSpec};
use crate::base::error::{Error, Result};
use crate::questions::Kind;
use crate::statements::{self, Mix};

const WISHES: [&str; 8] = ["ending", "contains", "exposes", "examples", "size", "work", "candidates", "reasons"];
/// What says where a question's problem comes from.
const SOURCES: [&str; 5] = ["problem", "problem_of", "language_of", "language", "theme"];
pub const OWN: [&str; 9] = ["text", "answer", "why", "lines", "points", "options", "shuffle", "parts", "alternatives"];

impl Blueprint {
    /// Refuses a field of the whole exam that would have no effect.
    pub(super) fn check_wishes(&self) -> Result<()> {
        let true_false = || self.questions.iter().filter(|spec| spec.kind == Kind::TrueFalse);
        let idle = [
            ("veto", self.veto.is_some() && true_false().next().is_none(), "without a true-false question"),
            (
                "taught",
                self.taught.is_some() && true_false().all(|spec| spec.topics.is_some()),
                "unless a true-false question has no `topics` of its own",
            ),
        ];
        match idle.into_iter().find(|(_, is_idle, _)| *is_idle) {
            Some((name, _, because)) => {
                Err(Error::new(format!("`{name}` has no effect {because}"), "remove it").quoting(&format!("{name} =")))
            }
            None => Ok(()),
        }
    }
}

impl QuestionSpec {
    /// Refuses a field that would have no effect, or that would give an answer away.
    pub(super) fn check(&self, earlier: &[QuestionSpec], mix: Option<&Mix>) -> Result<()> {
        self.check_effects(mix)?;
        self.check_ranges()?;
        self.check_sharing(earlier)
    }

    fn check_effects(&self, mix: Option<&Mix>) -> Result<()> {
        let (kind, asked) = (self.kind.drawn(), self.asked());
        let with_wishes = |names: &[&'static str]| [&WISHES[..], names].concat();
        let has_no_problem = mix.is_some_and(|mix| !mix.kinds().contains(&statements::Kind::Instance));
        let is_fixed = self.problem.is_some() || self.problem_of.is_some();
        let on_kind = format!("on a question of the kind `{}`", self.kind.name());
        let rules = [
            (kind.is_none(), with_wishes(&["problem", "language_of", "language", "theme", "difficulty"]), &*on_kind),
            (kind.is_some(), OWN.into(), "outside an essay or a choice"),
            (self.problem.is_some(), with_wishes(&SOURCES[1..]), "beside a fixed `problem`"),
            (self.problem_of.is_some(), with_wishes(&SOURCES[2..]), "beside `problem_of`"),
            (self.language_of.is_some(), SOURCES[3..].into(), "beside `language_of`"),
            (is_fixed && mix.is_none(), vec!["difficulty"], "where the problem is given"),
            (
                kind.and_then(Kind::sampler).is_some(),
                with_wishes(&["problem_of", "language_of"]),
                "on a kind that draws examples of its own",
            ),
            (self.kind == Kind::Molecules, vec!["theme"], "on compounds"),
            (
                mix.is_none(),
                vec!["topics", "statements", "corrections", "justify", "pin", "veto"],
                "outside a true-false question",
            ),
            (
                has_no_problem && asked.corrections,
                vec!["corrections"],
                "without instance statements, since only those can be put right",
            ),
            (
                has_no_problem && (self.statements.is_some() || self.topics.is_some()),
                with_wishes(&SOURCES),
                "without instance statements, since no problem is shown",
            ),
            (asked.corrections && asked.justifications, vec!["corrections"], "beside `justify`"),
            (!self.kind.is_trace(), vec!["concept"], "outside a trace"),
            (self.kind != Kind::Classify, vec!["counts"], "outside a classify question"),
            (!kind.is_some_and(Kind::has_count), vec!["count"], &on_kind),
        ];
        let fields = self.fields();
        let mut idle = rules
            .iter()
            .filter(|rule| rule.0)
            .flat_map(|(_, names, because)| names.iter().map(move |name| (name, because)));
        match idle.find(|(name, _)| fields.contains_key(**name)) {
            Some((name, because)) => Err(Error::new(format!("`{name}` has no effect {because}"), "remove it")),
            None => Ok(()),
        }
    }

    fn check_ranges(&self) -> Result<()> {
        let ranges = [
            ("marks", self.marks, 0.01, 1000.0),
            ("count", self.count.map(|count| count as f64), 1.0, 200.0),
            ("examples", self.examples.map(|examples| examples as f64), 1.0, 12.0),
        ];
        match ranges
            .iter()
            .find(|(_, value, least, most)| value.is_some_and(|value| !(*least..=*most).contains(&value)))
        {
            Some((name, _, least, most)) => {
                Err(Error::new(format!("`{name}` is out of range"), format!("use a number from {least} to {most}")))
            }
            None => Ok(()),
        }
    }

    fn check_sharing(&self, earlier: &[QuestionSpec]) -> Result<()> {
        let Some(number) = self.problem_of.or(self.language_of) else { return Ok(()) };
        let other = number.checked_sub(1).and_then(|index| earlier.get(index)).ok_or_else(|| {
            Error::new(format!("question {number} does not come before this one"), "name an earlier question")
        })?;
        let shows_language = other.kind.drawn().is_some_and(|kind| kind != Kind::TrueFalse && kind.sampler().is_none());
        match self.kind {
            _ if !shows_language => Err(Error::new(
                format!(
                    "question {number}, of the kind `{}`, need not show a language, so none can share it",
                    other.kind.name()
                ),
                "name another question",
            )),
            AnyKind::Drawn(_) if self.problem_of.is_some() && !other.kind.is_trace() => Err(Error::new(
                format!("question {number} is not a trace, so there is nothing to build on"),
                "use `language_of` instead",
            )),
            AnyKind::Drawn(kind) if self.problem_of.is_some() && !kind.definition().can_share => Err(Error::new(
                format!("this kind would give away the answer to question {number}"),
                "use `language_of` instead",
            )),
            _ => Ok(()),
        }
    }
}
