//! A hypothesis as a small value, without its language.

use std::cmp::Ordering;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

/// A hypothesis as numbers that only its language can read: a value per attribute, or a string's letters.
pub type Slots = [u64];

/// ⊥, in the languages that have one.
pub const BOTTOM: &Slots = &[u64::MAX];

pub fn is_bottom(hypothesis: &Slots) -> bool {
    matches!(hypothesis, [u64::MAX])
}

/// An owned hypothesis, cheap to clone.
#[derive(Clone)]
pub struct Hypothesis(Store);

/// A paper's hypotheses are short, and the sampler makes thousands for each one that it keeps.
const SHORT: usize = 4;

#[derive(Clone)]
enum Store {
    Short(u8, [u64; SHORT]),
    Long(Arc<Slots>),
}

impl Hypothesis {
    /// Whether one slot differs or, between strings, one letter is left out at an end.
    pub fn is_one_slot_from(&self, other: &Self) -> bool {
        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        match long.len() - short.len() {
            _ if is_bottom(self) || is_bottom(other) => false,
            0 => self.iter().zip(other.iter()).filter(|(own, other)| own != other).count() == 1,
            1 => long.starts_with(short) || long.ends_with(short),
            _ => false,
        }
    }
}

impl Deref for Hypothesis {
    type Target = Slots;

    #[inline]
    fn deref(&self) -> &Slots {
        match &self.0 {
            Store::Short(length, slots) => &slots[..usize::from(*length)],
            Store::Long(slots) => slots,
        }
    }
}

impl From<&Slots> for Hypothesis {
    #[inline]
    fn from(slots: &Slots) -> Self {
        Self(match slots.len() {
            ..=SHORT => Store::Short(slots.len() as u8, std::array::from_fn(|at| slots.get(at).map_or(0, |&own| own))),
            _ => Store::Long(slots.into()),
        })
    }
}

impl From<Vec<u64>> for Hypothesis {
    fn from(slots: Vec<u64>) -> Self {
        slots.as_slice().into()
    }
}

impl FromIterator<u64> for Hypothesis {
    fn from_iter<I: IntoIterator<Item = u64>>(slots: I) -> Self {
        SmallVec::<u64, 8>::from_iter(slots).as_slice().into()
    }
}

impl PartialEq for Hypothesis {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Hypothesis {}

impl Ord for Hypothesis {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl PartialOrd for Hypothesis {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Hypothesis {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl Debug for Hypothesis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(out)
    }
}
