//! One part's answer as a value, the form that it has, and its canonical notation.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::base::error::excerpt;
use crate::language::syntax::{Sign, split, unwrap};
use crate::language::{Hypothesis, Instance, Language, Reader};
use crate::topics::coverage::Point;
use crate::topics::graphs::Molecule;
use crate::topics::horn::Clause;

/// What an answer looks like. It says nothing of what is right.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Choice {
        options: Vec<String>,
        /// The options as the paper prints them, if a lecturer reworded them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        printed: Vec<String>,
        /// What may follow the choice, such as the count after "maybe".
        #[serde(default, skip_serializing_if = "Option::is_none")]
        then: Option<Box<Form>>,
    },
    /// A lecturer's own options, which are lettered from A.
    Options {
        options: Vec<String>,
        /// Whether all that apply are to be given.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        several: bool,
    },
    /// Sentences, which a person marks.
    Text,
    Number,
    /// Any of the numbers in a list, or "none".
    Numbers,
    Hypothesis,
    Hypotheses,
    /// A hypothesis that must be written as a tuple.
    Tuple,
    /// A hypothesis that must be written as a conjunction.
    Conjunction,
    Instance,
    /// A point of coverage space: negatives covered, then positives.
    Point,
    /// A Horn clause over the items.
    Clause,
    /// Molecular fragments in line notation.
    Fragments,
}

impl Form {
    /// One for each letter.
    pub const MOST_OPTIONS: usize = 26;

    pub fn needs_language(&self) -> bool {
        match self {
            Self::Choice { then, .. } => then.as_deref().is_some_and(Self::needs_language),
            Self::Options { .. } | Self::Text | Self::Number | Self::Numbers | Self::Point | Self::Fragments => false,
            _ => true,
        }
    }

    /// Whether a person marks it, or what follows its choice.
    pub fn is_by_hand(&self) -> bool {
        match self {
            Self::Choice { then, .. } => then.as_deref() == Some(&Self::Text),
            form => *form == Self::Text,
        }
    }

    /// Whether its answers are in the lecturer's or the student's own words, and not in the problem's.
    pub fn is_free(&self) -> bool {
        self.is_by_hand() || matches!(self, Self::Options { .. })
    }

    pub fn letter(option: usize) -> char {
        char::from(b'A' + option as u8)
    }

    /// An answer in canonical notation, with its choices in the words that the paper prints.
    pub fn as_printed(&self, answer: &str) -> String {
        match self {
            Self::Choice { printed, then, .. } => {
                let (name, more) = answer.split_once(", ").map_or((answer, None), |(name, more)| (name, Some(more)));
                let name = self.option(name).and_then(|option| printed.get(option)).map_or(name, String::as_str);
                more.zip(then.as_ref()).map_or(name.into(), |(more, then)| format!("{name}, {}", then.as_printed(more)))
            }
            Self::Options { options, .. } => match Answer::parse(self, None, answer) {
                Some(Answer::Options { chosen, .. }) => {
                    Vec::from_iter(chosen.iter().map(|&own| format!("{}. {}", Self::letter(own), options[own])))
                        .join("; ")
                }
                _ => answer.into(),
            },
            _ => answer.into(),
        }
    }

    /// The option of a choice that has this name. A model answer spells `more-general` with a space.
    pub fn option(&self, name: &str) -> Option<usize> {
        let Self::Choice { options, .. } = self else { return None };
        options.iter().position(|option| option == name || *option == name.replace(' ', "-"))
    }

    /// A choice with nothing after it.
    pub fn choose(&self, name: &str) -> Option<Answer> {
        self.option(name).map(|option| Answer::Choice(option, None))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    Choice(usize, Option<Box<Answer>>),
    /// Some `of` a lecturer's options, counted from 0.
    Options {
        chosen: BTreeSet<usize>,
        of: usize,
    },
    Text(String),
    Number(BigUint),
    Numbers(BTreeSet<usize>),
    Hypotheses(BTreeSet<Hypothesis>),
    /// A hypothesis in the notation that it was to be translated from.
    Untranslated,
    Instance(Instance),
    Point(Point),
    Clause(Clause),
    /// No two are isomorphic.
    Fragments(Vec<Molecule>),
}

const NONE: &str = "none";

impl Answer {
    pub fn hypothesis(hypothesis: Hypothesis) -> Self {
        Self::Hypotheses([hypothesis].into())
    }

    pub fn as_hypothesis(&self) -> Option<&Hypothesis> {
        if let Self::Hypotheses(set) = self { set.first() } else { None }
    }

    /// Without what follows a choice, if the form asks for nothing there.
    pub fn as_asked(self, form: &Form) -> Self {
        match (self, form) {
            (Self::Choice(option, _), Form::Choice { then: None, .. }) => Self::Choice(option, None),
            (answer, _) => answer,
        }
    }

    /// From canonical notation, as a key stores it.
    pub fn parse(form: &Form, language: Option<&dyn Language>, text: &str) -> Option<Self> {
        let numbers = |text: &str| text.split(", ").map(|number| number.parse().ok()).collect::<Option<Vec<usize>>>();
        Some(match form {
            Form::Choice { then, .. } => match form.choose(text) {
                Some(choice) => choice,
                None => {
                    let (option, more) = text.split_once(", ")?;
                    Self::Choice(form.option(option)?, Some(Self::parse(then.as_ref()?, language, more)?.into()))
                }
            },
            Form::Options { options, .. } => {
                let option = |letter: &str| (0..options.len()).find(|&own| letter.chars().eq([Form::letter(own)]));
                Self::Options { chosen: text.split(", ").map(option).collect::<Option<_>>()?, of: options.len() }
            }
            Form::Text => Self::Text(text.into()),
            Form::Number => Self::Number(match text.strip_prefix("2^") {
                Some(exponent) => BigUint::from(1u8) << exponent.parse::<u32>().ok().filter(|&bits| bits < 1 << 24)?,
                None => text.parse().ok()?,
            }),
            Form::Numbers if text == NONE => Self::Numbers(BTreeSet::new()),
            Form::Numbers => Self::Numbers(numbers(text)?.into_iter().collect()),
            Form::Point => Self::Point(numbers(text.strip_prefix('(')?.strip_suffix(')')?)?.try_into().ok()?),
            Form::Fragments => {
                let (fragments, faults) = Molecule::read_list(text);
                faults.is_empty().then_some(Self::Fragments(fragments))?
            }
            Form::Clause => Self::Clause(Clause::read(language?, text, &mut Reader::strict()).ok()?),
            Form::Instance => Self::Instance(language?.parse_instance(text).ok()?),
            Form::Hypotheses if text == NONE => Self::Hypotheses(BTreeSet::new()),
            Form::Hypotheses => {
                let (language, nodes) = (language?, language?.lexer().strict(text).ok()?);
                let members = split(unwrap(&nodes), &[Sign::Comma]).filter(|member| !member.is_empty());
                let members = members.map(|member| language.read(member, &mut Reader::strict()).ok());
                Self::Hypotheses(members.collect::<Option<_>>()?)
            }
            Form::Conjunction if text == "TRUE" => Self::hypothesis(language?.top()),
            Form::Conjunction if text == "FALSE" => Self::hypothesis(language?.bottom()),
            Form::Hypothesis | Form::Tuple | Form::Conjunction => Self::hypothesis(language?.parse(text).ok()?),
        })
    }

    pub fn show(&self, form: &Form, language: Option<&dyn Language>) -> String {
        match (self, form, language) {
            (Self::Choice(index, more), Form::Choice { options, then, .. }, _) => match (more, then) {
                (Some(more), Some(then)) => format!("{}, {}", options[*index], more.show(then, language)),
                _ => options[*index].clone(),
            },
            (Self::Options { chosen, .. }, ..) => {
                Vec::from_iter(chosen.iter().map(|&own| Form::letter(own).to_string())).join(", ")
            }
            (Self::Text(text), ..) => text.clone(),
            (Self::Number(number), ..) if number.bits() > 40 && number.count_ones() == 1 => {
                format!("2^{}", number.bits() - 1)
            }
            (Self::Number(number), ..) => excerpt(&number.to_string()),
            (Self::Numbers(numbers), ..) if numbers.is_empty() => NONE.into(),
            (Self::Numbers(numbers), ..) => numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
            (Self::Hypotheses(set), Form::Hypotheses, Some(language)) => {
                language.set(&Vec::from_iter(set.iter().cloned())).to_string()
            }
            (Self::Hypotheses(set), _, Some(language)) => {
                let tuples = language.as_tuples().filter(|_| *form == Form::Conjunction);
                let show = |member| tuples.map_or_else(|| language.show(member), |tuples| tuples.conjunction(member));
                set.iter().map(|member| show(member)).collect()
            }
            (Self::Instance(instance), _, Some(language)) => language.show_instance(instance),
            (Self::Point([negatives, positives]), ..) => format!("({negatives}, {positives})"),
            (Self::Clause(clause), _, Some(language)) => clause.show(language),
            (Self::Fragments(fragments), ..) => Molecule::show_list(fragments),
            _ => "(in the other notation)".into(),
        }
    }
}
