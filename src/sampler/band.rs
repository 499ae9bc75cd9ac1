//! The narrow range of load in which every variant of a question lies.

use std::ops::RangeInclusive;

/// What makes a problem hard, in three measures. The first is held within 10%.
pub type Load = [usize; 3];

#[derive(Clone, Copy)]
pub struct Band {
    pub least: Load,
    /// Widens the second and third measures.
    pub slack: usize,
}

impl Band {
    fn ranges(&self) -> [RangeInclusive<usize>; 3] {
        let [work, candidates, reasons] = self.least;
        let around =
            |least: usize, width: usize| least.saturating_sub(self.slack * width)..=least + width + self.slack * width;
        [work..=work + (work / 10).max(1), around(candidates, (candidates / 4).max(2)), around(reasons, 1)]
    }

    pub fn holds(&self, load: &Load) -> bool {
        self.ranges().iter().zip(load).all(|(range, measure)| range.contains(measure))
    }

    /// How far outside a load lies; 0 inside.
    pub fn distance(&self, load: &Load) -> usize {
        const WEIGHTS: Load = [8, 1, 2];
        let gap = |(range, measure): (RangeInclusive<usize>, &usize)| {
            range.start().saturating_sub(*measure) + measure.saturating_sub(*range.end())
        };
        self.ranges().into_iter().zip(load).map(gap).zip(WEIGHTS).map(|(gap, weight)| gap * weight).sum()
    }

    /// Whether a load that adds up over `steps` is likely to end here, from where it stands after `done` of them.
    ///
    /// Candidates come in bursts, so only the other two measures have to keep pace.
    pub fn is_in_reach(&self, load: &Load, done: usize, steps: usize) -> bool {
        let ranges = self.ranges();
        let keeps_pace = |measure: usize| load[measure] >= ranges[measure].start().saturating_sub(1) * done / steps;
        keeps_pace(0) && keeps_pace(2) && ranges.iter().zip(load).all(|(range, measure)| measure <= range.end())
    }
}
