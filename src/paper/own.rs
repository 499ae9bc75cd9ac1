//! A lecturer's own question, ready for any paper: its alternatives, and which paper gets which.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Blueprint, QuestionSpec};
use crate::answers::{Marks, Question};
use crate::base::error::{Error, Result};
use crate::document::{Wording, reference_names};
use crate::questions::own::{OwnKind, Setter, Version, gives_answer};
use crate::sampler::stream;

#[derive(Clone)]
pub struct Own {
    kind: OwnKind,
    /// The number of the question that it refers to.
    about: Option<usize>,
    /// At least one.
    pub versions: Vec<Version>,
}

impl Own {
    pub fn new(kind: OwnKind, spec: &QuestionSpec) -> Result<Self> {
        Ok(Self { kind, about: spec.problem_of, versions: spec.content(kind).versions()? })
    }

    /// `earlier` are the questions before it on one paper.
    pub fn setter<'a>(
        &self,
        marks: Marks,
        earlier: &'a [Question],
        blueprint: &'a Blueprint,
        wording: &'a Wording,
    ) -> Setter<'a> {
        let problem = self.about.and_then(|number| earlier.get(number - 1)?.problem.as_ref());
        Setter {
            kind: self.kind,
            number: earlier.len() + 1,
            marks,
            about: self.about,
            problem,
            pictures: &blueprint.pictures,
            wording,
        }
    }

    /// Tries every alternative, so that a fault in one does not wait for the paper that is dealt it.
    pub fn check(&self, marks: Marks, blueprint: &Blueprint, wording: &Wording) -> Result<()> {
        let setter = self.setter(marks, &[], blueprint, wording);
        let tried = |(version, number): (&Version, usize)| {
            let placed =
                |error: Error| if self.versions.len() > 1 { error.at(format!("alternative {number}")) } else { error };
            setter.pose(version, &mut stream(0, &["trial"])).map(drop).map_err(placed)
        };
        Error::gather(self.versions.iter().zip(1..).map(tried)).map(drop)
    }

    /// Numbered papers get the alternatives in shuffled rounds, so that each is used as often as the others.
    pub fn dealt(&self, seed: u64, variant: &str, stream_name: &str) -> &Version {
        let count = self.versions.len();
        let any = || stream(seed, &["alternative", variant, stream_name]).random_range(0..count as u32) as usize;
        let turn = variant.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).unwrap_or_else(any);
        let mut order = Vec::from_iter(&self.versions);
        order.shuffle(&mut stream(seed, &["alternatives", &(turn / count).to_string(), stream_name]));
        order[turn % count]
    }

    /// The trace that it refers to, and a reference that prints some of that trace's answer on the paper.
    pub fn gives_away(&self, blueprint: &Blueprint) -> Option<(usize, &str)> {
        let number = self.about.filter(|number| blueprint.questions[number - 1].kind.is_trace())?;
        let mut names = self.versions.iter().flat_map(Version::shown).flat_map(|text| reference_names(text));
        Some((number, names.find(|name| gives_answer(name))?))
    }
}
