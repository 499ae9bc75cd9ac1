//! Values that a TOML file may write in either of two shapes.
//!
//! They are read by hand, because serde's untagged enums hide which value or field was unknown.

use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};

/// A value, or a list of them.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Several<T> {
    One(T),
    Many(Vec<T>),
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(deserializer)?;
        let read = if value.is_array() { value.try_into().map(Self::Many) } else { value.try_into().map(Self::One) };
        read.map_err(|error| D::Error::custom(error.message()))
    }
}

pub fn listed<T: Clone>(several: &Option<Several<T>>) -> Vec<T> {
    match several {
        Some(Several::One(one)) => vec![one.clone()],
        Some(Several::Many(many)) => many.clone(),
        None => Vec::new(),
    }
}

/// A table, or just its text.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TextOr<T: JsonSchema>(#[schemars(with = "EitherShape<T>")] pub T);

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum EitherShape<T> {
    Text(String),
    Table(T),
}

impl<'de, T: DeserializeOwned + JsonSchema + From<String>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Ok(Self(text.into())),
            table => table.try_into().map(Self).map_err(|error| D::Error::custom(error.message())),
        }
    }
}
