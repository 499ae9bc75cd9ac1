//! A language with its examples, from TOML, JSON or a table; and the banks of them.

mod bank;
mod file;
mod lines;
mod table;
mod theme;

use std::path::Path;
use std::sync::Arc;

pub use bank::{BANKS, Bank};
pub use file::{AttributeFile, AttributeKind, BordersFile, LanguageKind, ProblemFile};
pub use table::TableOptions;
pub use theme::{Family, Theme};

use self::lines::{Lines, Source};
use crate::error::{Error, Result};
use crate::input;
use crate::language::{Example, Hypothesis, Instance, Language, Region, Side};

/// G and S, each sorted and without repeats. They need not be right, nor even bracket each other.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Borders {
    general: Arc<[Hypothesis]>,
    specific: Arc<[Hypothesis]>,
}

impl Borders {
    pub fn new(general: Vec<Hypothesis>, specific: Vec<Hypothesis>) -> Self {
        Self::default().with(Side::G, general).with(Side::S, specific)
    }

    /// The whole language.
    pub fn initial(language: &dyn Language) -> Self {
        Self::new(vec![language.top()], vec![language.bottom()])
    }

    /// The same, but for one side.
    pub fn with(mut self, side: Side, mut members: Vec<Hypothesis>) -> Self {
        members.sort();
        members.dedup();
        *(if side == Side::G { &mut self.general } else { &mut self.specific }) = members.into();
        self
    }

    pub fn swapped(&self) -> Self {
        Self { general: self.specific.clone(), specific: self.general.clone() }
    }

    pub fn is_collapsed(&self) -> bool {
        self.general.is_empty() || self.specific.is_empty()
    }

    /// Both empty if either is.
    pub fn settled(self) -> Self {
        if self.is_collapsed() { Self::default() } else { self }
    }

    pub fn has(&self, side: Side, hypothesis: &Hypothesis) -> bool {
        self[side].binary_search(hypothesis).is_ok()
    }

    /// Each member with its side, G first.
    pub fn members(&self) -> impl Iterator<Item = (Side, &Hypothesis)> {
        Side::BOTH.into_iter().flat_map(move |side| self[side].iter().map(move |member| (side, member)))
    }

    /// The members that `other` lacks.
    pub fn without<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Side, &'a Hypothesis)> {
        self.members().filter(|(side, member)| !other.has(*side, member))
    }

    /// The members that enter or leave on the way to `other`.
    pub fn edits<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Side, &'a Hypothesis)> {
        self.without(other).chain(other.without(self))
    }

    pub fn region(&self) -> Region<'_> {
        Region { general: &self.general, specific: &self.specific, excluded: &[] }
    }

    /// Whether some member of one side is a hypothesis or lies beyond it.
    pub fn bounds(&self, language: &dyn Language, side: Side, hypothesis: &[u64]) -> bool {
        self[side].iter().any(|member| language.beyond(side, member, hypothesis))
    }

    /// Whether a hypothesis lies between the borders.
    pub fn admit(&self, language: &dyn Language, hypothesis: &[u64]) -> bool {
        Side::BOTH.iter().all(|&side| self.bounds(language, side, hypothesis))
    }
}

impl std::ops::Index<Side> for Borders {
    type Output = [Hypothesis];
    fn index(&self, side: Side) -> &[Hypothesis] {
        if side == Side::G { &self.general } else { &self.specific }
    }
}

/// A learning problem, checked and ready to solve.
#[derive(Clone)]
pub struct Problem {
    /// The file's language and story, without examples, queries or borders.
    pub setting: Arc<ProblemFile>,
    pub language: Arc<dyn Language>,
    /// Borders to resume from, if not the whole language.
    pub start: Option<Borders>,
    pub examples: Vec<Example>,
    pub queries: Vec<Instance>,
}

impl Problem {
    pub fn from_toml(source: &str) -> Result<Self> {
        input::toml::<ProblemFile>(source)?.build_at(&Lines::new(Source::Toml(source)))
    }

    pub fn from_json(source: &str) -> Result<Self> {
        input::json::<ProblemFile>(source)?.build_at(&Lines::new(Source::Json(source)))
    }

    /// Reads a file's content as its name says. Also returns notes on what was left out of a table.
    pub fn from_bytes(name: &Path, bytes: &[u8], options: &TableOptions) -> Result<(Self, Vec<String>)> {
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = || input::decode_exactly(bytes);
        let read = || match extension.as_str() {
            "toml" => Ok((Self::from_toml(&text()?)?, Vec::new())),
            "json" => Ok((Self::from_json(&text()?)?, Vec::new())),
            "csv" | "tsv" | "txt" | "tab" | "data" => table::read(crate::grid::from_text(&text()?)?, options),
            "xlsx" | "xlsm" | "xls" | "ods" => table::read(crate::grid::first_sheet(bytes)?, options),
            _ => Err(Error::new(
                "the file's name does not say what kind of problem it is",
                "end it in .toml, .json, .csv, .tsv or .xlsx",
            )),
        };
        read().map_err(|error: Error| error.in_file(name.display()))
    }

    pub fn language(&self) -> &dyn Language {
        &*self.language
    }

    pub fn start_borders(&self) -> Borders {
        self.start.clone().unwrap_or_else(|| Borders::initial(self.language()))
    }

    /// The same language and story with nothing to learn from yet.
    pub fn emptied(&self) -> Self {
        Self {
            setting: self.setting.clone(),
            language: self.language.clone(),
            start: None,
            examples: Vec::new(),
            queries: Vec::new(),
        }
    }

    pub fn to_file(&self) -> ProblemFile {
        let language = self.language();
        let signed = |example: &Example| {
            format!("{} {}", if example.positive { '+' } else { '-' }, language.show_instance(&example.instance))
        };
        ProblemFile {
            examples: self.examples.iter().map(signed).collect(),
            queries: self.queries.iter().map(|query| language.show_instance(query)).collect(),
            start: self.start.as_ref().map(|start| BordersFile::new(language, start)),
            ..(*self.setting).clone()
        }
    }
}

impl serde::Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.to_file().serialize(serializer)
    }
}
