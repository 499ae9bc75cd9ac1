//! A set of statements of several kinds, each true or false by the toss of a coin.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bank::Entry;
use super::{Claim, Kind, Statement, about};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::document::Wording;
use crate::problem::{Bank, Family};
use crate::sampler::{Difficulty, Plan, Recipe, Stream, Wishes, stream};
use crate::solver::Trace;

/// Where instance statements get their problems.
pub enum Source<'a> {
    /// All are about this one.
    Given(Arc<Trace>),
    /// A few at a time share a problem drawn from one of these.
    Sampled(&'a [Plan]),
}

/// Which statements to draw.
#[derive(Clone, Default)]
pub struct Mix {
    pub count: usize,
    /// In equal shares; all three if empty.
    pub kinds: Vec<Kind>,
    /// Any if empty.
    pub topics: Vec<String>,
    /// With none, the three take turns, so that every draw has the same mix.
    pub difficulty: Option<Difficulty>,
    /// Only instance statements whose correction can be verified.
    pub correctable: bool,
    /// The ids of statements that are in every draw. A point's id stands for either of its twins.
    pub pinned: Vec<String>,
    /// The ids of those that are in none.
    pub vetoed: Vec<String>,
    /// Whether to leave out what other topics say of Find-S.
    pub avoids_find_s: bool,
}

impl Mix {
    pub fn kinds(&self) -> Vec<Kind> {
        let all =
            if self.correctable { &[Kind::Instance][..] } else { &[Kind::Instance, Kind::General, Kind::Definition] };
        let has_claims =
            self.topics.is_empty() || self.topics.iter().any(|topic| Claim::TOPICS.contains(&topic.as_str()));
        match self.kinds.is_empty() {
            true => all.iter().copied().filter(|&kind| kind != Kind::Instance || has_claims).collect(),
            false => self.kinds.clone(),
        }
    }

    /// With no topics named, leaves out the neighbouring ones, which a course may not have taught.
    pub fn or_usual_topics(mut self, bank: &Bank) -> Self {
        if self.topics.is_empty() && self.kinds().iter().any(|&kind| kind != Kind::Instance) {
            self.topics = super::bank::usual_topics(bank);
        }
        self
    }

    pub fn needs_bank(&self) -> bool {
        !(self.topics.is_empty() && self.pinned.is_empty() && self.vetoed.is_empty())
            || self.kinds().iter().any(|&kind| kind != Kind::Instance)
    }

    /// Refuses a topic or an id that no statement has.
    pub fn check(&self, bank: &[Entry]) -> Result<()> {
        if let Some(id) =
            self.pinned.iter().chain(&self.vetoed).find(|id| !bank.iter().any(|entry| entry.is_called(id)))
        {
            let points =
                std::collections::BTreeSet::from_iter(bank.iter().filter_map(|entry| entry.id.split('.').next()));
            return Err(Error::unknown("statement", id, points));
        }
        let known: std::collections::BTreeSet<&str> =
            bank.iter().map(|entry| entry.topic.as_str()).chain(Claim::TOPICS).collect();
        self.topics
            .iter()
            .find(|topic| !known.contains(topic.as_str()))
            .map_or(Ok(()), |topic| Err(Error::unknown("topic", topic, &known)))
    }

    /// Adds the groups of the pinned statements to those that a paper's other questions have pinned.
    pub fn reserve(&self, bank: &[Entry], groups: &mut FxHashSet<String>) -> Result<()> {
        if self.pinned.len() > self.count {
            return Err(Error::new(
                format!("{} statements are pinned, and `count` is {}", self.pinned.len(), self.count),
                "raise `count`",
            ));
        }
        self.pinned.iter().try_for_each(|id| match self.twins(id, bank).first() {
            None => Err(Error::new(format!("`{id}` is both pinned and vetoed"), "remove one of the two")),
            Some(entry) if groups.insert(entry.group.clone()) => Ok(()),
            Some(_) => Err(Error::new(
                format!("`{id}` and another pinned statement give each other away"),
                "pin only one of them",
            )),
        })
    }

    fn twins<'a>(&self, id: &str, bank: &'a [Entry]) -> Vec<&'a Entry> {
        bank.iter().filter(|entry| entry.is_called(id) && !self.is_vetoed(entry)).collect()
    }

    fn is_vetoed(&self, entry: &Entry) -> bool {
        self.vetoed.iter().any(|id| entry.is_called(id))
    }

    fn has_topic(&self, topic: &str) -> bool {
        self.topics.is_empty() || self.topics.iter().any(|wanted| wanted == topic)
    }

    /// A set that stands alone: about one problem, or else about sampled ones in some languages, or in all.
    pub fn draw_alone(
        mut self,
        given: Option<Trace>,
        families: &[Family],
        seed: u64,
        bank: &Bank,
        wording: &Wording,
    ) -> Result<Vec<Statement>> {
        limits::STATEMENTS.check(self.count)?;
        if self.kinds.is_empty() && given.is_some() {
            self.kinds = vec![Kind::Instance];
        }
        let mix = self.or_usual_topics(bank);
        let plan = |&family: &Family| {
            Plan::new(Wishes::new(family, bank.themes()?, mix.difficulty.unwrap_or(Difficulty::Easy)), Recipe::LIGHT)
        };
        let families = match families {
            _ if given.is_some() || !mix.kinds().contains(&Kind::Instance) => &[],
            [] => Family::all(),
            named => named,
        };
        let load = || if mix.needs_bank() { super::bank::load(bank, wording) } else { Ok(Vec::new()) };
        let (entries, plans) = rayon::join(load, || families.par_iter().map(plan).collect::<Result<Vec<_>>>());
        let (entries, plans) = (entries?, plans?);
        mix.check(&entries)?;
        let source = given.map_or(Source::Sampled(&plans), |trace| Source::Given(Arc::new(trace)));
        let statements =
            mix.draw(&entries, &source, &mut Default::default(), &mut stream(seed, &["statements"]), wording)?;
        wording.check().map(|()| statements)
    }

    /// Instance statements come first, grouped by problem. `used` holds the groups already on the paper.
    pub fn draw(
        &self,
        bank: &[Entry],
        source: &Source,
        used: &mut FxHashSet<String>,
        stream: &mut Stream,
        wording: &Wording,
    ) -> Result<Vec<Statement>> {
        let kinds = self.kinds();
        let bank_kinds: Vec<Kind> = kinds.iter().copied().filter(|&kind| kind != Kind::Instance).collect();
        let pinned = self.pinned.iter().filter_map(|id| Some(self.twins(id, bank).choose(stream)?.statement(wording)));
        let mut from_bank = Vec::from_iter(pinned);
        for (turn, kind) in
            kinds.iter().cycle().take(self.count - from_bank.len()).filter(|&&kind| kind != Kind::Instance).enumerate()
        {
            let difficulty = self
                .difficulty
                .unwrap_or([Difficulty::Medium, Difficulty::Easy, Difficulty::Hard][turn / bank_kinds.len() % 3]);
            let near_enough =
                [(&[*kind][..], Some(difficulty)), (&[*kind], self.difficulty), (&bank_kinds, self.difficulty)];
            let Some(entry) = near_enough
                .into_iter()
                .find_map(|(kinds, difficulty)| self.pick(bank, kinds, difficulty, used, stream))
            else {
                break;
            };
            used.insert(entry.group.clone());
            from_bank.push(entry.statement(wording));
        }
        from_bank.shuffle(stream);

        let wanted = |claim: &Claim| self.has_topic(claim.topic()) && (!self.correctable || claim.is_correctable());
        let missing = if kinds.contains(&Kind::Instance) { self.count - from_bank.len() } else { 0 };
        let mut statements = Vec::new();
        match source {
            Source::Given(trace) => statements = about(trace, missing, &wanted, stream, wording)?,
            Source::Sampled(plans) => {
                let (group, mut barren) = (if (1..3).contains(&self.topics.len()) { 1 } else { 3 }, 0);
                while let Some(plan) = plans.choose(stream).filter(|_| statements.len() < missing && barren < 50) {
                    let more = about(
                        &Arc::new(plan.draw(stream)?),
                        group.min(missing - statements.len()),
                        &wanted,
                        stream,
                        wording,
                    )?;
                    barren = if more.is_empty() { barren + 1 } else { 0 };
                    statements.extend(more);
                }
            }
        }
        statements.append(&mut from_bank);
        match statements.len() {
            found if found < self.count => Err(Error::new(
                format!("only {found} different statements fit the choice, and {} were asked for", self.count),
                "ask for fewer, or allow more topics, kinds or difficulties",
            )),
            _ => Ok(statements),
        }
    }

    fn pick<'a>(
        &self,
        bank: &'a [Entry],
        kinds: &[Kind],
        difficulty: Option<Difficulty>,
        used: &FxHashSet<String>,
        stream: &mut Stream,
    ) -> Option<&'a Entry> {
        let fits = |entry: &&Entry| {
            kinds.contains(&entry.kind)
                && difficulty.is_none_or(|wanted| wanted == entry.difficulty)
                && self.has_topic(&entry.topic)
        };
        let truth: bool = stream.random();
        let mut pool: Vec<&Entry> = bank.iter().filter(fits).collect();
        // Shuffled before the used ones are skipped, so that another question changes this one only by a clash.
        pool.shuffle(stream);
        pool.retain(|entry| {
            !used.contains(&entry.group) && !self.is_vetoed(entry) && !(self.avoids_find_s && entry.mentions("Find-S"))
        });
        pool.iter().find(|entry| entry.truth == truth).or(pool.first()).copied()
    }
}
