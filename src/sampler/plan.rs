//! Equally hard problems.
//!
//! Papers are drawn independently, so fairness comes from a fixed aim: a pilot run, the same for
//! every seed, finds the narrow band of load that the wishes reach most easily, and every draw
//! must fall in it. Searches are bounded by attempts, never by time.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::examples::{self, Course};
use super::{Feature, Stream, Wishes, shape, stream, with_numbers};
use crate::error::{Error, Result};
use crate::input::name_of;
use crate::problem::{Family, Problem};
use crate::solver::{Outcome, Step, Trace};

/// What makes a problem hard, in three measures. The first is held within 10%.
pub type Load = [usize; 3];

/// What a kind of question needs of its problem.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// By difficulty, unless the wishes give a number.
    pub examples: [usize; 3],
    /// Examples worked in advance, of which the student sees only the resulting borders.
    pub hidden: usize,
    /// The endings that the question can be asked about.
    pub endings: &'static [Outcome],
    /// A trace's load, or `None` if the question cannot be asked about it.
    pub load: fn(&Trace) -> Option<Load>,
    /// Whether the load differs between problems, and so needs a band.
    pub balanced: bool,
}

impl Recipe {
    /// For working a whole trace.
    pub const TRACE: Self =
        Self { examples: [4, 5, 6], hidden: 0, endings: &Outcome::ALL, load: Self::trace_load, balanced: true };

    /// For questions whose work does not depend on the trace.
    pub const LIGHT: Self = Self { examples: [3, 4, 4], load: |_| Some([0; 3]), balanced: false, ..Self::TRACE };

    /// Hypotheses entering or leaving a border, candidates to examine, and reasons to give.
    pub fn trace_load(trace: &Trace) -> Option<Load> {
        let sum = |measure: fn(&Step) -> usize| trace.steps.iter().map(measure).sum();
        Some([trace.work(), sum(|step| step.examined), sum(Step::reasons_owed)])
    }
}

/// Wishes that are known to be reachable, with the load that all draws share.
#[derive(Clone)]
pub struct Plan {
    pub wishes: Wishes,
    recipe: Recipe,
    endings: Vec<Outcome>,
    band: Band,
}

#[derive(Clone, Copy)]
struct Band {
    least: Load,
    /// Widens the second and third measures.
    slack: usize,
}

impl Band {
    fn ranges(&self) -> [RangeInclusive<usize>; 3] {
        let [work, candidates, reasons] = self.least;
        let around =
            |least: usize, width: usize| least.saturating_sub(self.slack * width)..=least + width + self.slack * width;
        [work..=work + (work / 10).max(1), around(candidates, (candidates / 4).max(2)), around(reasons, 1)]
    }

    fn holds(&self, load: &Load) -> bool {
        self.ranges().iter().zip(load).all(|(range, measure)| range.contains(measure))
    }
}

const ATTEMPTS_PER_LANGUAGE: usize = 16;
const PILOT_LANGUAGES: usize = 640;
const PILOT_SAMPLES: usize = 128;
/// Pilot samples of each ending that a band must hold, so that a draw is all but sure to find one too.
const LEAST_HITS: usize = 3;
/// Samples from which the nearest to the band is taken, in a language that may not reach it.
const NEAREST_OF: usize = 16;
const DRAW_LANGUAGES: usize = 30 * PILOT_LANGUAGES;

impl Plan {
    /// Calibrates the load, or names the wish that cannot be met.
    pub fn new(wishes: Wishes, recipe: Recipe) -> Result<Self> {
        if wishes.themes.is_empty() {
            return Err(Error::new(
                format!("no theme suits the language `{}`", name_of(&wishes.family)),
                "see `vsexam bank` for what each theme suits",
            ));
        } else if let Some(ending) = wishes.endings.iter().find(|ending| !recipe.endings.contains(ending)) {
            return Err(Error::new(
                format!("ending = \"{}\" does not suit this kind of question", ending.name()),
                "remove it",
            ));
        }
        let endings = if wishes.endings.is_empty() { recipe.endings.to_vec() } else { wishes.endings.clone() };
        let mut plan = Self {
            band: Band { least: wishes.load.map(Option::unwrap_or_default), slack: 0 },
            wishes,
            recipe,
            endings,
        };
        let fully_given = !recipe.balanced || plan.wishes.load.iter().all(Option::is_some);
        let reachable =
            |&ending: &Outcome| plan.pilot(ending).filter(|load| plan.band.holds(load)).nth(LEAST_HITS - 1).is_some();
        if fully_given && plan.endings.par_iter().all(reachable) {
            return Ok(plan);
        }
        let enough = if recipe.balanced { PILOT_SAMPLES } else { LEAST_HITS };
        let samples: Vec<Vec<Load>> =
            plan.endings.par_iter().map(|&ending| plan.pilot(ending).take(enough).collect()).collect();
        let mut pools: Vec<(Outcome, Vec<Load>)> = plan.endings.iter().copied().zip(samples).collect();
        // Endings that nobody asked for give way, the rarest first.
        pools.sort_by_key(|(_, loads)| std::cmp::Reverse(loads.len()));
        loop {
            if let Some(band) = plan.best_band(&pools) {
                plan.endings.retain(|ending| pools.iter().any(|(kept, _)| kept == ending));
                return Ok(Self { band, ..plan });
            } else if pools.len() == 1 || !plan.wishes.endings.is_empty() {
                return Err(plan.refusal(&pools));
            }
            pools.pop();
        }
    }

    pub fn endings(&self) -> &[Outcome] {
        &self.endings
    }

    /// A problem in a newly sampled language.
    pub fn draw(&self, stream: &mut Stream) -> Result<Trace> {
        let ending = self.pick_ending(stream);
        let found = self.attempts(ending, None, DRAW_LANGUAGES, &|load| self.band.holds(load), stream).next();
        Self::finish(found, stream)
    }

    /// A problem in a given language, as near the band as that language allows.
    pub fn draw_in(&self, setting: &Problem, stream: &mut Stream) -> Result<Trace> {
        let distance = |load: &Load| {
            let outside = |(range, measure): (RangeInclusive<usize>, &usize)| {
                range.start().saturating_sub(*measure) + measure.saturating_sub(*range.end())
            };
            self.band
                .ranges()
                .into_iter()
                .zip(load)
                .map(outside)
                .zip([8, 1, 2])
                .map(|(gap, weight)| gap * weight)
                .sum::<usize>()
        };
        let mut nearest: Option<(Trace, Load)> = None;
        for ending in [self.pick_ending(stream)].into_iter().chain(self.endings.clone()) {
            for found in self.attempts(ending, Some(setting), PILOT_LANGUAGES / 4, &|_| true, stream).take(NEAREST_OF) {
                nearest = nearest.into_iter().chain([found]).min_by_key(|(_, load)| distance(load));
                if nearest.as_ref().is_some_and(|(_, load)| distance(load) == 0) {
                    break;
                }
            }
            if nearest.is_some() {
                break;
            }
        }
        Self::finish(nearest, stream)
    }

    fn pick_ending(&self, stream: &mut Stream) -> Outcome {
        self.endings.choose(stream).copied().unwrap_or(Outcome::Open)
    }

    fn finish(found: Option<(Trace, Load)>, stream: &mut Stream) -> Result<Trace> {
        let (mut trace, _) = found.ok_or_else(|| {
            Error::new(
                "no problem was found that meets the wishes",
                "drop a wish, or let the question have a language of its own",
            )
        })?;
        for example in &mut trace.problem.examples {
            example.instance = with_numbers(&*trace.problem.language, example.instance.clone(), stream);
        }
        Ok(trace)
    }

    /// The traces that meet the wishes, among a bounded number of attempts.
    fn attempts<'a>(
        &'a self,
        ending: Outcome,
        setting: Option<&'a Problem>,
        languages: usize,
        wanted: &'a dyn Fn(&Load) -> bool,
        stream: &'a mut Stream,
    ) -> impl Iterator<Item = (Trace, Load)> + 'a {
        let Self { wishes, recipe, .. } = self;
        let course = Course {
            examples: wishes.examples.unwrap_or(wishes.difficulty.of(recipe.examples)) + recipe.hidden,
            ending,
            negative_first: wishes.features.contains(&Feature::NegativeFirst),
            widest_border: wishes.widest_border(),
            most_candidates: wishes.difficulty.of([16, 24, 36]) + if wishes.family == Family::Squares { 12 } else { 0 },
        };
        let mut language = None;
        (0..languages * ATTEMPTS_PER_LANGUAGE).filter_map(move |attempt| {
            if attempt % ATTEMPTS_PER_LANGUAGE == 0 {
                language = setting
                    .cloned()
                    .or_else(|| shape::sample(wishes.themes.choose(stream)?, wishes.family, wishes.difficulty, stream));
            }
            examples::sample(language.as_ref()?, course, stream, &|whole| {
                let trace =
                    if recipe.hidden > 0 { Cow::Owned(whole.resumed(recipe.hidden)) } else { Cow::Borrowed(whole) };
                let load = (recipe.load)(&trace).filter(|load| wanted(load) && wishes.are_met_by(&trace))?;
                Some((trace.into_owned(), load))
            })
        })
    }

    fn pilot(&self, ending: Outcome) -> impl Iterator<Item = Load> {
        const BATCH: usize = 2;
        let given = |load: &Load| {
            let least = [0, 1, 2].map(|measure| self.wishes.load[measure].unwrap_or(load[measure]));
            Band { least, slack: 0 }.holds(load)
        };
        let batch = move |number: usize| {
            let mut stream = stream(number as u64, &["pilot", ending.name()]);
            self.attempts(ending, None, BATCH, &given, &mut stream).map(|(_, load)| load).collect::<Vec<_>>()
        };
        // An ending that nobody asked for is not worth a long search: it would be rare, and so contrived.
        let wishes = &self.wishes;
        let asked = !wishes.endings.is_empty()
            || !wishes.features.is_empty()
            || !wishes.exposes.is_empty()
            || ending == Outcome::Open;
        let languages =
            if asked { PILOT_LANGUAGES } else { PILOT_LANGUAGES / if self.recipe.balanced { 4 } else { 32 } };
        (0..languages / BATCH).flat_map(batch)
    }

    /// The band that holds the most samples of the ending that it serves worst, leaving out the lighter problems.
    fn best_band(&self, pools: &[(Outcome, Vec<Load>)]) -> Option<Band> {
        let mut loads: Vec<Load> = pools.iter().flat_map(|(_, loads)| loads).copied().collect();
        loads.sort_unstable();
        let hits = |band: &Band| {
            pools.iter().map(|(_, loads)| loads.iter().filter(|load| band.holds(load)).count()).min().unwrap_or(0)
        };
        let best = |lightest: usize, slack: usize| {
            let band = |load: &Load| Band {
                least: [0, 1, 2].map(|measure| self.wishes.load[measure].unwrap_or(load[measure])),
                slack,
            };
            loads[lightest..].iter().map(band).max_by_key(hits).filter(|band| hits(band) >= LEAST_HITS)
        };
        (0..3).find_map(|slack| best(loads.len() / 2, slack).or_else(|| best(0, slack)))
    }

    /// Names a wish that fails alone or, failing that, the wishes that fail together.
    fn refusal(&self, pools: &[(Outcome, Vec<Load>)]) -> Error {
        let bare = Wishes {
            features: Vec::new(),
            exposes: Vec::new(),
            endings: Vec::new(),
            examples: None,
            size: None,
            load: [None; 3],
            ..self.wishes.clone()
        };
        let wishes = &self.wishes;
        let mut single: Vec<(String, Wishes)> = Vec::new();
        single.extend(wishes.features.iter().map(|&feature| {
            (format!("contains = \"{}\"", name_of(&feature)), Wishes { features: vec![feature], ..bare.clone() })
        }));
        single.extend(wishes.exposes.iter().map(|&mistake| {
            (format!("exposes = \"{}\"", name_of(&mistake)), Wishes { exposes: vec![mistake], ..bare.clone() })
        }));
        single.extend(
            wishes.examples.map(|examples| {
                (format!("examples = {examples}"), Wishes { examples: Some(examples), ..bare.clone() })
            }),
        );
        single
            .extend(wishes.size.map(|size| (format!("size = {size:?}"), Wishes { size: Some(size), ..bare.clone() })));
        for (measure, name) in ["work", "candidates", "reasons"].into_iter().enumerate() {
            let load = [0, 1, 2].map(|other| wishes.load[other].filter(|_| other == measure));
            single.extend(load[measure].map(|least| {
                (format!("{name} = {least}"), Wishes { load, examples: wishes.examples, ..bare.clone() })
            }));
        }
        let rare = pools.iter().filter(|(_, loads)| loads.len() < PILOT_SAMPLES).map(|(ending, _)| *ending);
        let named_endings: Vec<Outcome> = wishes
            .endings
            .iter()
            .copied()
            .filter(|ending| wishes.endings.len() == 1 || rare.clone().any(|other| other == *ending))
            .collect();
        single.extend(named_endings.into_iter().map(|ending| {
            (format!("ending = \"{}\"", ending.name()), Wishes { endings: vec![ending], ..bare.clone() })
        }));

        let fails_alone = |(_, wishes): &&(String, Wishes)| {
            let plan = Self { wishes: wishes.clone(), ..self.clone() };
            let endings = if wishes.endings.is_empty() { self.recipe.endings } else { &wishes.endings };
            endings.par_iter().all(|&ending| plan.pilot(ending).nth(2 * LEAST_HITS).is_none())
        };
        let setting = format!("{} {} problems", name_of(&wishes.difficulty), name_of(&wishes.family));
        let names: Vec<&str> = single.iter().map(|(name, _)| name.as_str()).collect();
        let cause = match single.iter().find(fails_alone) {
            Some((name, _)) => format!("the wish `{name}` cannot be met by {setting}"),
            None if names.is_empty() => {
                format!("this question cannot be set evenly on {setting} from the chosen themes")
            }
            None => format!("the wishes `{}` cannot be met together by {setting}", names.join("`, `")),
        };
        Error::new(
            cause,
            "drop a wish, or choose another language, theme or difficulty; docs/setting.md says what each language offers",
        )
    }
}
