//! What a paper that will be scanned has beyond its blocks. Lengths are in millimetres from a page's top left.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Text;

/// How a paper's answers get from a scan into the grader.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Scan {
    /// Ticks are read, and what is written is cut out for a marker
    Handwriting,
    /// Answers are crossed into a grid at the end, and marked by machine
    Grid,
}

/// Words on a page of the grid.
#[derive(Debug, Clone, Serialize)]
pub struct Caption {
    pub x: f32,
    pub y: f32,
    pub text: Text,
    pub setting: Setting,
    /// The room that it has along its line.
    pub room: f32,
}

/// How a caption stands at its point.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Title,
    Prose,
    /// Small, from the point on.
    Left,
    /// Small, and centred on the point.
    Centred,
    /// Small, and read upwards from the point.
    Upright,
}

/// Left, top, right and bottom.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Area(pub f32, pub f32, pub f32, pub f32);

impl Area {
    pub fn around((x, y): (f32, f32), side: f32) -> Self {
        Self(x, y, x, y).grown(side / 2.0)
    }

    pub fn grown(self, by: f32) -> Self {
        Self(self.0 - by, self.1 - by, self.2 + by, self.3 + by)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1), self.2.max(other.2), self.3.max(other.3))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 < other.2 && other.0 < self.2 && self.1 < other.3 && other.1 < self.3
    }

    pub fn centre(self) -> (f32, f32) {
        ((self.0 + self.2) / 2.0, (self.1 + self.3) / 2.0)
    }

    pub fn size(self) -> (f32, f32) {
        (self.2 - self.0, self.3 - self.1)
    }

    pub fn rounded(self) -> Self {
        let [left, top, right, bottom] = [self.0, self.1, self.2, self.3].map(|length| (length * 10.0).round() / 10.0);
        Self(left, top, right, bottom)
    }
}

/// Where things came to stand on a typeset page.
#[derive(Debug, Default)]
pub struct Places {
    pub size: (f32, f32),
    /// The boxes of answer fields, each under the name that its layout gave it.
    pub spots: Vec<(String, Area)>,
    /// Words and rules.
    pub ink: Vec<Area>,
}
