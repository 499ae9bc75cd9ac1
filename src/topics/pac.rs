//! The PAC bound for a consistent learner over finitely many hypotheses.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::sampler::Stream;

/// An error of at most `epsilon`, with probability at least 1 − `delta`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Guarantee {
    pub epsilon: f64,
    pub delta: f64,
}

impl Guarantee {
    /// (ln|H| + ln(1/δ)) / ε, before rounding.
    pub fn bound(self, ln_hypotheses: f64) -> f64 {
        (ln_hypotheses - self.delta.ln()) / self.epsilon
    }

    /// The least number of examples that meets the bound.
    pub fn sample_size(self, ln_hypotheses: f64) -> f64 {
        self.bound(ln_hypotheses).ceil()
    }

    /// All for the bound rounded up, allowing for logarithms taken to a few decimals; half for it rounded down.
    pub fn credit(self, ln_hypotheses: f64, examples: f64) -> f64 {
        let bound = self.bound(ln_hypotheses);
        let slack = f64::max(0.2, bound * 3e-4);
        match () {
            () if ((bound - slack).ceil()..=(bound + slack).ceil()).contains(&examples) => 1.0,
            () if examples == bound.floor() => 0.5,
            () => 0.0,
        }
    }

    /// One attempt at a guarantee whose bound is so far from a whole number that rounding on the way does no harm.
    pub fn sample(ln_hypotheses: f64, stream: &mut Stream) -> Option<Self> {
        let epsilon = *[0.05, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25].choose(stream)?;
        let guarantee = Self { epsilon, delta: *[0.01, 0.02, 0.04, 0.05, 0.1].choose(stream)? };
        (0.25..=0.75).contains(&guarantee.bound(ln_hypotheses).fract()).then_some(guarantee)
    }
}

/// ln|H| from a count: of the hypotheses or, if `unbiased`, of the instances, each set of which is a hypothesis.
pub fn ln_hypotheses(count: &BigUint, unbiased: bool) -> Option<f64> {
    const LN_2: f64 = std::f64::consts::LN_2;
    // Only the leading bits of a huge count fit a float.
    let dropped = count.bits().saturating_sub(64);
    let ln = if unbiased { count.to_f64()? * LN_2 } else { (count >> dropped).to_f64()?.ln() + dropped as f64 * LN_2 };
    (ln.is_finite() && ln > 0.0).then_some(ln)
}
