//! A question's `kind`: one that is drawn, or one that the lecturer writes.

use schemars::JsonSchema;
use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use crate::base::decoding::name_of;
use crate::questions::Kind;
use crate::questions::own::OwnKind;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum AnyKind {
    Drawn(Kind),
    Own(OwnKind),
}

impl AnyKind {
    pub fn drawn(self) -> Option<Kind> {
        if let Self::Drawn(kind) = self { Some(kind) } else { None }
    }

    pub fn name(self) -> String {
        name_of(&self)
    }

    pub fn is_trace(self) -> bool {
        matches!(self, Self::Drawn(Kind::Trace | Kind::Resume))
    }
}

impl Default for AnyKind {
    fn default() -> Self {
        Self::Drawn(Kind::default())
    }
}

impl PartialEq<Kind> for AnyKind {
    fn eq(&self, kind: &Kind) -> bool {
        *self == Self::Drawn(*kind)
    }
}

/// By hand, so that an unknown name is answered with all the known ones.
impl<'de> Deserialize<'de> for AnyKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let name = || IntoDeserializer::<serde::de::value::Error>::into_deserializer(name.as_str());
        let kind = OwnKind::deserialize(name()).map(Self::Own).or_else(|_| Kind::deserialize(name()).map(Self::Drawn));
        kind.map_err(|unknown| D::Error::custom(format!("{unknown}, `essay`, `choice`")))
    }
}
