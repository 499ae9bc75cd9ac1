//! How many hypotheses or instances there are.

use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;

/// An exact number, or why there is none.
#[derive(Debug, Clone, PartialEq)]
pub enum Count {
    Exact(BigUint),
    Infinite,
    TooCostly,
}

impl Count {
    pub fn small(&self) -> Option<usize> {
        self.exact()?.to_usize()
    }

    pub fn exact(&self) -> Option<&BigUint> {
        if let Self::Exact(number) = self { Some(number) } else { None }
    }
}

impl From<usize> for Count {
    fn from(number: usize) -> Self {
        Self::Exact(number.into())
    }
}

impl Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(number) => number.fmt(out),
            Self::Infinite => out.write_str("∞"),
            Self::TooCostly => out.write_str("?"),
        }
    }
}

/// A number while JSON readers hold it exactly, then a string of digits.
impl Serialize for Count {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.exact().map(|number| (number, number.to_u64())) {
            Some((_, Some(small))) if small <= 1 << 53 => serializer.serialize_u64(small),
            Some((large, _)) => serializer.collect_str(large),
            None => serializer.serialize_none(),
        }
    }
}
