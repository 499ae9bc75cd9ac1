//! General and definition statements, read from `problem_banks/statements/` and checked by running them.

mod catalogue;
mod check;
mod claim;
mod conditions;
mod facts;
mod file;
mod listing;
mod neighbours;
mod study;
mod verify;
mod witness;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

pub use file::StatementsFile;
pub use verify::{Finding, Verified, survey, verify};

use super::Statement;
use crate::base::decoding;
use crate::base::error::{Error, Result, line_at};
use crate::document::{Text, Wording, say};
use crate::problem::Bank;
use crate::sampler::Difficulty;
use check::Check;
use file::{PointFile, StatementFile};

/// What a statement is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// One problem; never in a bank file.
    Instance,
    /// Every problem of some sort.
    General,
    /// A term or a rule of an algorithm.
    Definition,
}

/// One statement with its key.
#[derive(Clone)]
pub struct Entry {
    /// Does not reveal the truth value.
    pub id: String,
    pub kind: Kind,
    /// The name of its file.
    pub topic: String,
    pub difficulty: Difficulty,
    /// Shared by statements that give each other away.
    pub group: String,
    pub text: Text,
    pub truth: bool,
    reason: Text,
    evidence: Option<Evidence>,
    check: Option<Check>,
    origin: Origin,
}

/// What an explanation gives after its reason.
#[derive(Clone)]
enum Evidence {
    /// In the author's words.
    Example(Text),
    /// As the program tells it.
    Witness(Text),
}

impl Entry {
    /// Whether an id is its own, or that of its point.
    pub fn is_called(&self, id: &str) -> bool {
        self.id.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    pub fn mentions(&self, words: &str) -> bool {
        [&self.text, &self.reason].iter().any(|text| text.to_string().contains(words))
    }

    pub fn statement(&self, wording: &Wording) -> Statement {
        let evidence = self.evidence.as_ref().map(|evidence| match evidence {
            Evidence::Example(example) => say!(wording, "bank.example", refutes = !self.truth, example = example),
            Evidence::Witness(told) => told.clone(),
        });
        Statement {
            id: Some(self.id.clone()),
            text: self.text.clone(),
            truth: self.truth,
            why: Text::join([self.reason.clone()].into_iter().chain(evidence), " "),
            kind: self.kind,
            topic: self.topic.clone(),
            about: None,
        }
    }
}

#[derive(Clone)]
struct Origin {
    file: String,
    line: usize,
}

impl Origin {
    fn blame(&self, error: Error) -> Error {
        error.on_line(self.line).in_file(&self.file)
    }
}

/// The name of every fact that a claim's conditions may use.
pub fn fact_names() -> impl Iterator<Item = &'static str> {
    facts::names().chain(neighbours::fact_names())
}

/// The topics of a question that names none: all but those beside version spaces, which a course may leave out.
pub fn usual_topics(bank: &Bank) -> Vec<String> {
    const NEIGHBOURING: [&str; 6] = ["concepts", "coverage", "graphs", "horn", "lgg", "pac"];
    let files = bank.folder("statements").map(|(topic, _)| topic);
    files.filter(|topic| !NEIGHBOURING.contains(topic)).chain(super::Claim::TOPICS).map(Into::into).collect()
}

/// Reads every statement. Claims that differ from the built-in ones are run, and refused if their key is wrong.
pub fn load(bank: &Bank, wording: &Wording) -> Result<Vec<Entry>> {
    let builtin = Bank::default();
    let mut ids = BTreeSet::new();
    let mut results = Vec::new();
    for (topic, source) in bank.folder("statements") {
        let points = match decoding::toml::<StatementsFile>(&source.text) {
            Ok(file) => file.points,
            Err(error) => {
                results.push(Err(error.in_file(&source.path)));
                continue;
            }
        };
        let shipped = builtin.source("statement", topic).ok();
        let edited = shipped.filter(|shipped| shipped.text != source.text);
        let original = edited.map(|shipped| decoding::toml::<StatementsFile>(&shipped.text)).transpose()?;
        let shipped_points = original.as_ref().map(|file| &file.points[..]).or(shipped.map(|_| &points[..]));
        for point in &points {
            let origin = Origin { file: source.path.clone(), line: line_at(&source.text, point.span().start) };
            let point = point.get_ref();
            let shipped = shipped_points.into_iter().flatten().map(Spanned::get_ref).find(|other| other.id == point.id);
            let read = match ids.insert(point.id.clone()) {
                true => entries(point, shipped, topic, &origin, wording),
                false => Err(Error::new("the id is used twice", "give each point an id of its own")),
            };
            results.push(read.map_err(|error| origin.blame(error.at(format!("point `{}`", point.id)))));
        }
    }
    Ok(Error::gather(results)?.into_iter().flatten().collect())
}

/// `shipped` is the built-in point of the same id. The tests run its claims, so a load need not.
fn entries(
    point: &PointFile,
    shipped: Option<&PointFile>,
    topic: &str,
    origin: &Origin,
    wording: &Wording,
) -> Result<Vec<Entry>> {
    let statements = point.statements()?;
    let entry = |(&(truth, statement), suffix): (&(bool, &StatementFile), char)| {
        let check = Check::read(statement, truth)?;
        let is_tested = shipped.and_then(|point| point.twin(truth)).is_some_and(|twin| twin.has_claim_of(statement));
        let found = check.as_ref().filter(|_| !is_tested).map(Check::settle).transpose()?.flatten();
        let evidence = match (&statement.example, &check) {
            (Some(example), _) => Some(Evidence::Example(with_terms(example, wording))),
            // A shared reason cannot answer both twins, so the witness has to.
            (None, Some(check)) if statement.why.is_none() => check.tell(found, wording)?.map(Evidence::Witness),
            (None, _) => None,
        };
        Ok(Entry {
            id: if statements.len() > 1 { format!("{}.{suffix}", point.id) } else { point.id.clone() },
            kind: point.kind,
            topic: topic.to_owned(),
            difficulty: point.difficulty,
            group: point.group.clone().unwrap_or_else(|| point.id.clone()),
            text: with_terms(&statement.text, wording),
            truth,
            reason: with_terms(statement.why.as_deref().or(point.why.as_deref()).unwrap_or_default(), wording),
            evidence,
            check,
            origin: origin.clone(),
        })
    };
    Error::gather(statements.iter().zip('a'..).map(entry))
}

/// Sets what stands between backticks as a term, and the rest in the course's words.
fn with_terms(text: &str, wording: &Wording) -> Text {
    let pieces = text.trim().split('`').enumerate();
    Text::join(
        pieces.map(
            |(index, piece)| if index % 2 == 1 { Text::term(piece) } else { Text::plain(wording.words().prose(piece)) },
        ),
        "",
    )
}
