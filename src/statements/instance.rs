//! Statements about one problem.
//!
//! Each is drawn as a pair, a true claim and a near miss of the same shape, and a coin picks one.
//! So neither the type of a claim nor its words say anything about its truth.

use std::rc::Rc;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Claim, Kind, Statement};
use crate::base::error::Result;
use crate::document::Wording;
use crate::language::{Hypothesis, Instance, Language, Side, is_bottom};
use crate::mistakes::Mistake;
use crate::problem::Borders;
use crate::sampler::{self, Stream};
use crate::solver::{Find, Outcome, Trace, Verdict, VersionSpace};

/// Up to `count` statements that `wanted` accepts. None gives another away until the problem has no more such to offer.
pub fn about(
    trace: &Arc<Trace>,
    count: usize,
    wanted: &dyn Fn(&Claim) -> bool,
    stream: &mut Stream,
    wording: &Wording,
) -> Result<Vec<Statement>> {
    const TRIES: usize = 120;
    let mut pairs = Pairs { trace, language: trace.problem.language(), stream, mistaken: FxHashMap::default() };
    let (mut chosen, mut seen): (Vec<Claim>, FxHashSet<Claim>) = Default::default();
    let mut demand = Demand::Independent;
    while chosen.len() < count {
        let clashes = |claim: &Claim| chosen.iter().any(|other| other.gives_away(claim, trace.steps.len()));
        let fresh = |claim: &Claim| !seen.contains(claim) && (demand != Demand::Independent || !clashes(claim));
        let toss = |_| {
            let pair = pairs.draw().filter(|pair| {
                pair.iter().all(|claim| wanted(claim) && (demand == Demand::Distinct || fresh(claim)))
            })?;
            pair.choose(pairs.stream).cloned().filter(fresh)
        };
        match ((0..TRIES).find_map(toss), demand) {
            (Some(claim), _) => chosen.push(claim),
            (None, Demand::Independent) => demand = Demand::Balanced,
            (None, Demand::Balanced) => demand = Demand::Distinct,
            (None, Demand::Distinct) => break,
        }
        seen.extend(chosen.last().cloned());
    }
    let statement = |claim: Claim| {
        let (truth, why) = claim.decide(trace, wording)?;
        Ok(Statement {
            id: None,
            text: claim.text(wording),
            truth,
            why,
            kind: Kind::Instance,
            topic: claim.topic().into(),
            about: Some((trace.clone(), claim)),
        })
    };
    chosen.into_iter().map(statement).collect()
}

/// What is asked of the next statement; a small problem runs out of each in turn.
#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Independent,
    /// Its twin is new too, so the coin is fair.
    Balanced,
    Distinct,
}

struct Pairs<'a> {
    trace: &'a Trace,
    language: &'a dyn Language,
    stream: &'a mut Stream,
    /// By the number of examples.
    mistaken: FxHashMap<usize, Rc<[Borders]>>,
}

impl Pairs<'_> {
    fn draw(&mut self) -> Option<[Claim; 2]> {
        match self.stream.random_range(0..11) {
            0 => self.covers(),
            1 => self.more_general(),
            2 | 3 => self.in_border(),
            4 => self.in_version_space(),
            5 | 6 => self.size(),
            7 => self.verdict(),
            8 => self.outcome(),
            9 => self.find(Side::S),
            _ => self.find(Side::G),
        }
    }

    fn is_proper(&self, hypothesis: &Hypothesis) -> bool {
        *hypothesis != self.language.bottom() && *hypothesis != self.language.top()
    }

    fn pick(&mut self, mut hypotheses: Vec<Hypothesis>) -> Option<Hypothesis> {
        hypotheses.retain(|hypothesis| self.is_proper(hypothesis));
        hypotheses.choose(self.stream).cloned()
    }

    /// One of each, with equally many conditions where there is such a pair.
    fn alike(&mut self, mut right: Vec<Hypothesis>, mut wrong: Vec<Hypothesis>) -> Option<[String; 2]> {
        let weight = |hypothesis: &Hypothesis| match self.language.as_tuples() {
            Some(tuples) => tuples.constraints(hypothesis).count(),
            None => self.language.show(hypothesis).split(',').count() * hypothesis.len(),
        };
        right.retain(|hypothesis| self.is_proper(hypothesis));
        wrong.retain(|hypothesis| self.is_proper(hypothesis));
        let right = right.choose(self.stream)?;
        let nearest = wrong.iter().map(|other| weight(other).abs_diff(weight(right))).min()?;
        wrong.retain(|other| weight(other).abs_diff(weight(right)) == nearest);
        let wrong = wrong.choose(self.stream).filter(|_| nearest == 0 || self.stream.random_ratio(1, 4))?;
        Some([right, wrong].map(|hypothesis| self.language.show(hypothesis)))
    }

    fn instance(&mut self, under: &Hypothesis) -> Instance {
        let under = if is_bottom(under) { &self.language.top() } else { under };
        let instance = sampler::instance_under(self.language, under, self.stream);
        sampler::with_numbers(self.language, instance, self.stream)
    }

    /// A step before any collapse, counting from 1, with borders small enough to reason about.
    fn step(&mut self) -> Option<usize> {
        let live = self.trace.steps.partition_point(|step| !step.after.is_collapsed());
        let after = (live > 0).then(|| self.stream.random_range(live.min(2)..=live))?;
        [after - 1, after].iter().all(|&at| self.trace.after(at).members().nth(30).is_none()).then_some(after)
    }

    /// What students with one misconception or another would have after a step.
    fn mistaken(&mut self, after: usize) -> Rc<[Borders]> {
        let make = || {
            let plausible = Mistake::ALL
                .into_iter()
                .filter(|mistake| !matches!(mistake, Mistake::SwappedBorders | Mistake::IgnoredCollapse));
            let wrong = plausible.flat_map(|mistake| mistake.outcomes_at(self.trace, after - 1));
            wrong.chain([self.trace.after(after - 1).clone()]).collect()
        };
        self.mistaken.entry(after).or_insert_with(make).clone()
    }

    fn covers(&mut self) -> Option<[Claim; 2]> {
        let hypothesis = sampler::target(self.language, self.stream).filter(|target| self.is_proper(target))?;
        let (covered, other) = (self.instance(&hypothesis), self.instance(&self.language.top()));
        let wider = self.language.generalise(&hypothesis, &other.point).ok()?.choose(self.stream)?.clone();
        let missed = Some(self.instance(&wider)).filter(|instance| !self.language.covers(&hypothesis, instance))?;
        // Of the itemsets and strings that it misses, only one as long as a covered one is a near miss.
        let length =
            |instance: &Instance| self.language.show_instance(instance).split(',').count() * instance.point.len();
        let claim = |instance: &Instance| Claim::Covers {
            hypothesis: self.language.show(&hypothesis),
            instance: self.language.show_instance(instance),
        };
        (length(&covered) == length(&missed)).then(|| [claim(&covered), claim(&missed)])
    }

    fn more_general(&mut self) -> Option<[Claim; 2]> {
        let [general, specific, aside] =
            sampler::neighbours(self.language, self.stream)?.map(|hypothesis| self.language.show(&hypothesis));
        let wrong = match self.stream.random_ratio(1, 3) {
            true => Claim::MoreGeneral { general: specific.clone(), specific: general.clone() },
            false => Claim::MoreGeneral { general: general.clone(), specific: aside },
        };
        Some([Claim::MoreGeneral { general, specific }, wrong])
    }

    fn in_border(&mut self) -> Option<[Claim; 2]> {
        let (after, border) = (self.step()?, *Side::BOTH.choose(self.stream)?);
        let right = self.trace.after(after);
        let wrong = self
            .mistaken(after)
            .iter()
            .flat_map(|borders| borders[border].to_vec())
            .filter(|member| !right.has(border, member))
            .collect();
        Some(self.alike(right[border].to_vec(), wrong)?.map(|hypothesis| Claim::InBorder { border, after, hypothesis }))
    }

    fn in_version_space(&mut self) -> Option<[Claim; 2]> {
        let after = self.step()?;
        let mut near: Vec<Hypothesis> = self
            .mistaken(after)
            .iter()
            .flat_map(|borders| borders.members().map(|(_, member)| member.clone()))
            .collect();
        let general = self.trace.after(after)[Side::G].choose(self.stream)?;
        near.extend(self.language.children(general).into_iter().take(40));
        let (inside, outside) =
            near.into_iter().partition(|hypothesis| self.trace.after(after).admit(self.language, hypothesis));
        Some(self.alike(inside, outside)?.map(|hypothesis| Claim::InVersionSpace { after, hypothesis }))
    }

    fn size(&mut self) -> Option<[Claim; 2]> {
        const MOST_COUNTED: usize = 16;
        let after =
            self.step().filter(|&after| !self.trace.after(after)[Side::S].iter().any(|member| is_bottom(member)))?;
        let countable = |borders: &Borders| {
            VersionSpace::new(self.language, borders).size().small().filter(|size| (1..=MOST_COUNTED).contains(size))
        };
        let right = countable(self.trace.after(after))?;
        let wrong: Vec<usize> =
            self.mistaken(after).iter().filter_map(countable).filter(|&size| size != right).collect();
        // Mistakes mostly enlarge the count, which would make a large number a sign of a false statement.
        let larger = self.stream.random_ratio(1, 3);
        let wrong: Vec<usize> = wrong.into_iter().filter(|&size| (size > right) == larger).collect();
        Some([right, *wrong.choose(self.stream)?].map(|equals| Claim::Size { after, equals }))
    }

    fn verdict(&mut self) -> Option<[Claim; 2]> {
        let verdict = *[Verdict::Yes, Verdict::No, Verdict::Maybe].choose(self.stream)?;
        let other =
            if verdict == Verdict::Maybe { *[Verdict::Yes, Verdict::No].choose(self.stream)? } else { Verdict::Maybe };
        let mut claim = |actual: Verdict| {
            let instance = sampler::query(self.trace, actual, &[], self.stream)?;
            Some(Claim::Verdict { instance: self.language.show_instance(&instance), verdict })
        };
        Some([claim(verdict)?, claim(other)?])
    }

    fn outcome(&mut self) -> Option<[Claim; 2]> {
        let wrong = *Outcome::ALL
            .choose(self.stream)
            .filter(|&&outcome| outcome != self.trace.outcome() && !self.trace.steps.is_empty())?;
        Some([self.trace.outcome(), wrong].map(|outcome| Claim::Outcome { outcome }))
    }

    fn find(&mut self, side: Side) -> Option<[Claim; 2]> {
        const MOST_RESULTS: usize = 8;
        // Courses differ on where these searches start when borders are given.
        if self.trace.problem.start.is_some() || self.trace.steps.len() > 30 {
            return None;
        }
        let mut levels = Find::new(&self.trace.problem, side).reachable().ok()?;
        let results = levels.pop().filter(|results| results.len() <= MOST_RESULTS)?;
        let result = self.pick(results.clone())?;
        let mut wrong = levels.concat();
        wrong.extend(self.language.children(&result).into_iter().take(20));
        wrong.extend(
            self.step()
                .map_or(Rc::default(), |after| self.mistaken(after))
                .iter()
                .flat_map(|borders| borders[side].to_vec()),
        );
        wrong.retain(|hypothesis| !results.contains(hypothesis));
        let claim =
            |hypothesis| if side == Side::S { Claim::FindS { hypothesis } } else { Claim::DualFindS { hypothesis } };
        Some(self.alike(results, wrong)?.map(claim))
    }
}
