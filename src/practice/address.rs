//! What the page's address says, and the one-question exam that it stands for.

use rand::RngExt;
use serde::Deserialize;

use crate::base::error::Result;
use crate::base::shapes::Several;
use crate::document::{Wording, say};
use crate::mistakes::Mistake;
use crate::paper::{AnyKind, Blueprint, Exam, QuestionSpec};
use crate::problem::{Bank, Family};
use crate::questions::Kind;
use crate::sampler::{Difficulty, stream};
use crate::statements::Claim;

/// The query of an address. It settles the question wholly.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default)]
pub struct Address {
    pub kind: Kind,
    pub language: Option<Family>,
    pub difficulty: Option<Difficulty>,
    /// A problem in the bank, by name.
    pub problem: Option<String>,
    /// For true/false: the topic to draw from.
    pub topic: Option<String>,
    /// A misconception that must lead to a wrong answer.
    pub exposes: Option<Mistake>,
    /// Which of the questions that fit.
    pub n: u32,
}

/// An address less its number: what an exam is calibrated for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Choice(Address);

impl Address {
    pub(super) fn choice(&self) -> Choice {
        Choice(Self { n: 0, ..self.clone() })
    }

    /// Two locks keep a real paper out of reach: nobody chooses this seed, and no file can be named by this id.
    pub fn seed_and_id(&self) -> (u64, String) {
        (stream(self.n.into(), &["practice"]).random(), format!("practice/{}", self.n))
    }
}

impl Choice {
    pub fn calibrate(&self, bank: &Bank, wording: &'static Wording) -> Result<Exam<'static>> {
        let Address { kind, language, difficulty, problem, topic, exposes, .. } = self.0.clone();
        let suited = exposes.and_then(needs_family).filter(|family| kind.definition().families.contains(family));
        // The menus keep their choices, also those that this question has no use for.
        let has_problem = topic.as_deref().is_none_or(|topic| Claim::TOPICS.contains(&topic));
        let question = QuestionSpec {
            kind: AnyKind::Drawn(kind),
            language: language.or(suited).filter(|_| has_problem),
            difficulty: difficulty.filter(|_| problem.is_none() || kind == Kind::TrueFalse),
            problem: problem.filter(|_| has_problem),
            topics: topic.map(Several::One),
            exposes: exposes.map(Several::One),
            ..QuestionSpec::default()
        };
        let title = say!(wording, "page.title").to_string();
        let blueprint = Blueprint { title, questions: vec![question], ..Blueprint::default() };
        // A name is looked up in the bank and never on disk.
        Exam::new(blueprint, bank, wording, &|name| bank.problem(name))
    }
}

/// Over trees a hypothesis has one minimal generalisation and a value one parent, so these cannot show there.
fn needs_family(mistake: Mistake) -> Option<Family> {
    match mistake {
        Mistake::OneGeneralisation => Some(Family::Substrings),
        Mistake::MissedParent => Some(Family::Overlapping),
        _ => None,
    }
}
