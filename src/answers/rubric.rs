//! The lecturer's scoring policy, and how it shares a question's marks among steps.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Marks;
use crate::base::error::{Error, Result};
use crate::language::Side;
use crate::solver::Trace;

/// How answers turn into marks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Rubric {
    /// The share of a trace's marks for the reasons and the ending, from 0 to 0.9.
    pub reasons: f64,
    /// Whether work that is right given the student's own earlier answers earns its marks.
    pub follow_through: bool,
    /// The total is rounded to the nearest multiple of this.
    pub round_to: f64,
    /// The share of its marks that a wrong choice (true/false and the like) costs. No question goes below 0.
    pub penalty: f64,
}

impl Default for Rubric {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What one step of a trace is worth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepMarks {
    pub borders: Marks,
    pub reasons: Marks,
    pub ending: Marks,
}

impl StepMarks {
    pub fn total(&self) -> Marks {
        [self.borders, self.reasons, self.ending].into_iter().sum()
    }
}

impl Rubric {
    /// The `[rubric]` table of a TOML file, such as a blueprint.
    #[cfg(feature = "cli")]
    pub fn read(path: &std::path::Path) -> Result<Self> {
        use crate::base::{decoding, files};

        #[derive(Deserialize)]
        struct HasRubric {
            rubric: Rubric,
        }
        let file = decoding::toml::<HasRubric>(&files::read_text(path)?);
        file.and_then(|HasRubric { rubric }| rubric.check().map(|()| rubric))
            .map_err(|error| error.in_file(path.display()))
    }

    pub const DEFAULT: Self = Self { reasons: 0.3, follow_through: true, round_to: 0.01, penalty: 0.0 };

    pub fn check(&self) -> Result<()> {
        let fields = [
            ("reasons", self.reasons, 0.0..=0.9),
            ("round_to", self.round_to, 0.01..=10.0),
            ("penalty", self.penalty, 0.0..=1.0),
        ];
        match fields.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((name, value, range)) => {
                let remedy = format!("use a number from {} to {}", range.start(), range.end());
                Err(Error::new(format!("`{name}` cannot be {value}"), remedy).at("rubric").quoting(name))
            }
            None => Ok(()),
        }
    }

    /// The one place where a mark is rounded. Full marks stay full.
    pub fn total(&self, marks: Marks, out_of: Marks) -> Marks {
        let rounded = (marks.0 / self.round_to + 1e-6).round() * self.round_to;
        if marks.is_all_of(out_of) { out_of } else { Marks((rounded * 100.0).round() / 100.0).min(out_of) }
    }

    /// Shares a trace's marks among its steps. Those after a collapse get none.
    pub fn scheme(&self, trace: &Trace, marks: Marks, sharing: Sharing) -> Vec<StepMarks> {
        let live = (0..trace.steps.len()).take_while(|&index| !trace.after(index).is_collapsed()).count();
        let exact = marks.0 * self.reasons;
        let is_tickable = |&halves: &f64| sharing != Sharing::Exact && halves >= 1.0 && halves < marks.0;
        let for_reasons = Marks(Some((exact / HALF).round() * HALF).filter(is_tickable).unwrap_or(exact));
        let weights: Vec<f64> = (0..live).map(|index| sharing.border_weight(trace, index)).collect();
        let borders = sharing.split(Marks(marks.0 - for_reasons.0), &weights);
        let reasons = sharing.reasons_and_ending(for_reasons, trace, live);
        let step = |index: usize| match index < live {
            true => StepMarks {
                borders: borders[index],
                reasons: reasons[index],
                ending: if index + 1 == live { reasons[live] } else { Marks(0.0) },
            },
            false => StepMarks::default(),
        };
        (0..trace.steps.len()).map(step).collect()
    }

    /// How this rubric came by a paper's marks per step, which a key does not store.
    pub fn sharing_of(&self, steps: &[StepMarks], trace: &Trace, marks: Marks) -> Sharing {
        if steps == self.scheme(trace, marks, Sharing::ByPlace) { Sharing::ByPlace } else { Sharing::ByWork }
    }
}

const HALF: f64 = 0.5;

/// What decides a step's share of a trace's marks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Its work, to the last decimal.
    Exact,
    /// Its work, in round shares that a marker can tick. For a problem that is the same on every paper.
    ByWork,
    /// Its place, in halves, so that papers with different problems have the same marks per step.
    ByPlace,
}

impl Sharing {
    const MOST_COUNTED: usize = 6;

    fn border_weight(self, trace: &Trace, index: usize) -> f64 {
        let (before, after) = (trace.after(index), trace.after(index + 1));
        let [g, s] =
            Side::BOTH.map(|side| before.edits(after).filter(|(own, _)| *own == side).count().min(Self::MOST_COUNTED));
        // Copying the first positive into S takes no skill, and must not pay a guesser.
        let is_copied = before[Side::S] == [trace.problem.language.bottom()] && s > 0;
        match self {
            Self::ByPlace if is_copied && g == 0 => 1.0,
            Self::ByPlace => 3.0,
            Self::Exact | Self::ByWork => 1.0 + (g + s.saturating_sub(2 * usize::from(is_copied))) as f64 / 2.0,
        }
    }

    /// The marks for each live step's reasons, and then those for the ending.
    fn reasons_and_ending(self, total: Marks, trace: &Trace, live: usize) -> Vec<Marks> {
        let most = if self == Self::ByPlace { 1 } else { Self::MOST_COUNTED };
        let owed: Vec<f64> = trace.steps[..live].iter().map(|step| step.reasons_owed().min(most) as f64).collect();
        // The ending counts as one more reason. By place, it does so as if every step owed one.
        let ending = ((total.0 / (trace.steps.len() + 1) as f64 / HALF).floor() * HALF).max(HALF);
        match self == Self::ByPlace && ending < total.0 && owed.contains(&1.0) {
            true => [self.split(Marks(total.0 - ending), &owed), vec![Marks(ending)]].concat(),
            false => self.split(total, &[owed, vec![1.0]].concat()),
        }
    }

    fn split(self, total: Marks, weights: &[f64]) -> Vec<Marks> {
        match self {
            Self::Exact => exactly(total, weights),
            Self::ByWork | Self::ByPlace => apportion(total, weights),
        }
    }
}

fn exactly(total: Marks, weights: &[f64]) -> Vec<Marks> {
    let sum: f64 = weights.iter().sum();
    weights.iter().map(|weight| Marks(total.0 * weight / sum)).collect()
}

/// Whole units by largest remainder, ties to the later share, and at least one for every share with any weight.
fn in_units(total: Marks, weights: &[f64], unit: f64) -> Option<Vec<Marks>> {
    let (exact, units) = (exactly(total, weights), total.0 / unit);
    let exact = Vec::from_iter(exact.iter().map(|share| share.0 / unit));
    let mut whole =
        Vec::from_iter(exact.iter().map(|&share| (share + 1e-9).floor().max(f64::from(u8::from(share > 0.0)))));
    let owed = |whole: &[f64], index: usize| ((exact[index] - whole[index]) * 1e6).round() as i64;
    let left = units.round() - whole.iter().sum::<f64>();
    for _ in 0..left.abs() as usize {
        let index = match left > 0.0 {
            true => (0..whole.len()).max_by_key(|&index| owed(&whole, index))?,
            false => (0..whole.len()).filter(|&index| whole[index] > 1.0).min_by_key(|&index| owed(&whole, index))?,
        };
        whole[index] += left.signum();
    }
    ((units - units.round()).abs() < 1e-6).then(|| whole.iter().map(|units| Marks(units * unit)).collect())
}

/// Splits marks in proportion to weights: in halves if the total allows, and else in the coarsest round unit that
/// does. In those finer units, equal weights get equal shares.
pub fn apportion(total: Marks, weights: &[f64]) -> Vec<Marks> {
    let is_even = weights.iter().all(|weight| *weight == weights[0]);
    let mut splits = [0.25, 0.1, 0.05, 0.01].into_iter().filter_map(|unit| in_units(total, weights, unit));
    let finer = || splits.find(|shares| !is_even || shares.iter().all(|share| *share == shares[0]));
    in_units(total, weights, HALF).or_else(finer).unwrap_or_else(|| exactly(total, weights))
}
