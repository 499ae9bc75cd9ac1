//! The blueprint file: what a lecturer orders.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kind::AnyKind;
use super::spec_check::OWN;
use crate::answers::Rubric;
use crate::base::decoding;
use crate::base::error::{Error, Result};
use crate::base::shapes::{Several, TextOr, listed};
use crate::base::version::Version;
use crate::document::{CourseWords, Picture, Scan, picture_names};
use crate::mistakes::Mistake;
use crate::problem::{Bank, Family};
use crate::questions::own::{Alternative, Content, OwnKind, PartFile, PointFile};
use crate::questions::{Asked, Kind};
use crate::reading::Renaming;
use crate::sampler::{Difficulty, Feature};
use crate::solver::Outcome;
use crate::statements::{self, Mix};

/// An exam or exercise sheet.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Blueprint {
    /// The version of the file's format.
    pub format: Version,
    pub title: String,
    pub course: String,
    #[serde(deserialize_with = "text_or_date")]
    #[schemars(with = "String")]
    pub date: String,
    /// Such as "90 minutes".
    pub duration: String,
    /// Printed in a box above the first question; each line is a paragraph.
    pub instructions: String,
    pub rubric: Rubric,
    /// Whether the papers are made to be scanned, and how.
    pub scan: Option<Scan>,
    /// The course's own names for things.
    pub words: CourseWords,
    /// The topics that true/false questions draw from, unless they name their own.
    pub taught: Option<Several<String>>,
    /// The ids of statements that no question draws.
    pub veto: Option<Several<String>>,
    #[serde(alias = "question")]
    pub questions: Vec<QuestionSpec>,
    /// The line of each question in the file.
    #[serde(skip)]
    pub lines: Vec<usize>,
    /// Those that its texts show, by the names that they give.
    #[serde(skip)]
    pub pictures: BTreeMap<String, Picture>,
}

/// One question. Only `kind` is needed.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuestionSpec {
    pub kind: AnyKind,
    /// Names the question's random stream, which otherwise follows from its wishes. Change it to redraw the question.
    pub id: Option<String>,
    /// In place of the kind's own heading.
    pub title: Option<String>,
    pub marks: Option<f64>,
    pub language: Option<Family>,
    /// One theme, or several to draw from.
    pub theme: Option<Several<String>>,
    /// A fixed problem, the same on every paper: a name in the bank, or a file beside the blueprint.
    pub problem: Option<String>,
    /// Builds on an earlier trace, by its number, with follow-through. An essay or a choice can refer to any problem.
    pub problem_of: Option<usize>,
    /// Reuses the story and language of an earlier question, by its number, with data of its own.
    pub language_of: Option<usize>,
    pub difficulty: Option<Difficulty>,
    /// One ending, or several to draw from.
    pub ending: Option<Several<Outcome>>,
    /// What the trace must contain.
    pub contains: Option<Several<Feature>>,
    /// Misconceptions that must lead to a wrong answer.
    pub exposes: Option<Several<Mistake>>,
    /// The number of examples.
    pub examples: Option<usize>,
    /// The least and most hypotheses in the final version space.
    pub size: Option<[usize; 2]>,
    /// The least number of hypotheses that enter or leave a border; variants have up to 10% more.
    pub work: Option<usize>,
    /// The least number of candidates to examine; variants have up to 25% more.
    pub candidates: Option<usize>,
    /// The least number of reasons to give; variants have up to one more.
    pub reasons: Option<usize>,
    /// How many instances, pairs, hypotheses or statements to ask about.
    pub count: Option<usize>,
    /// For true/false: the topics to draw from.
    pub topics: Option<Several<String>>,
    /// For true/false: the kinds of statement, in equal shares.
    pub statements: Option<Several<statements::Kind>>,
    /// For true/false: whether a false statement must be put right for half its marks.
    pub corrections: Option<bool>,
    /// For true/false: whether half of each statement's marks are for a justification, which a person marks.
    pub justify: Option<bool>,
    /// For true/false: the ids of statements that every paper has.
    pub pin: Option<Several<String>>,
    /// For true/false: the ids of statements that no paper has.
    pub veto: Option<Several<String>>,
    /// For a trace: whether it ends by asking which concept was learned, which a person marks.
    pub concept: Option<bool>,
    /// For classify: whether "maybe" needs the number of hypotheses that cover the instance. By default it does.
    pub counts: Option<bool>,
    /// For an essay or a choice: what it asks, in Markdown.
    pub text: Option<String>,
    /// An essay's model answer. For a choice, the right option, or a list if all that apply are to be given.
    pub answer: Option<Several<String>>,
    /// For a choice: the explanation of its answer.
    pub why: Option<String>,
    /// For an essay: the room to write.
    pub lines: Option<usize>,
    /// For an essay: what a marker looks for.
    pub points: Option<Vec<TextOr<PointFile>>>,
    /// For a choice. They are lettered from A.
    pub options: Option<Vec<String>>,
    /// For a choice: whether each paper has the options in an order of its own.
    pub shuffle: Option<bool>,
    /// Lettered parts under the text. One with `options` is a choice, and any other an essay.
    pub parts: Option<Vec<TextOr<PartFile>>>,
    /// Each paper gets one of these. What they leave out is taken from the question.
    pub alternatives: Option<Vec<Alternative>>,
}

fn text_or_date<'de, D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<String, D::Error> {
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    })
}

impl Blueprint {
    pub fn from_toml(source: &str) -> Result<Self> {
        const MOST_QUESTIONS: usize = 200;
        let mut blueprint: Self = decoding::toml(source)?;
        let checks = [
            blueprint.rubric.check(),
            blueprint.words.check().and_then(|()| Renaming::check(&blueprint.words)),
            blueprint.check_wishes(),
        ];
        Error::gather(checks).map_err(|error| error.located_in(source))?;
        if !(1..=MOST_QUESTIONS).contains(&blueprint.questions.len()) {
            let cause =
                format!("a blueprint has 1 to {MOST_QUESTIONS} questions, and this has {}", blueprint.questions.len());
            return Err(Error::new(cause, "give each a [[questions]] table with a `kind`"));
        }
        let headers = source.lines().zip(1..).filter(|(line, _)| {
            line.trim_start()
                .strip_prefix("[[question")
                .is_some_and(|rest| rest.trim_start_matches(['s', ' ']).starts_with("]]"))
        });
        blueprint.lines = headers.map(|(_, number)| number).collect();
        Ok(blueprint)
    }

    /// The files that its texts show, each with the index of its question.
    pub fn picture_names(&self) -> Vec<(usize, String)> {
        let names = |(index, spec): (usize, &QuestionSpec)| {
            let versions = match spec.kind {
                AnyKind::Own(kind) => spec.content(kind).versions().unwrap_or_default(),
                AnyKind::Drawn(_) => Vec::new(),
            };
            let texts = versions.into_iter().flat_map(|own| own.texts());
            texts.flat_map(|text| picture_names(&text)).map(move |name| (index, name))
        };
        self.questions.iter().enumerate().flat_map(names).collect()
    }

    /// For a true/false question, the statements to draw.
    pub(super) fn mix(&self, spec: &QuestionSpec, bank: &Bank) -> Option<Mix> {
        let mix = || Mix {
            count: spec.count.unwrap_or(6),
            kinds: listed(&spec.statements),
            topics: listed(if spec.topics.is_some() { &spec.topics } else { &self.taught }),
            difficulty: spec.difficulty,
            correctable: spec.corrections.unwrap_or(false),
            pinned: listed(&spec.pin),
            vetoed: [listed(&spec.veto), listed(&self.veto)].concat(),
            avoids_find_s: spec.topics.is_none()
                && self.taught.is_some()
                && !listed(&self.taught).contains(&"find-s".into()),
        };
        (spec.kind == Kind::TrueFalse).then(|| mix().or_usual_topics(bank))
    }

    /// Puts a fault at its question, counted from 0.
    pub fn place(&self, index: usize, error: Error) -> Error {
        let error = error.at(format!("question {}", index + 1));
        self.lines.get(index).map_or(error.clone(), |&line| error.on_line(line))
    }
}

impl QuestionSpec {
    /// For an essay or a choice, what it says.
    pub(super) fn content(&self, kind: OwnKind) -> Content {
        let Self { text, answer, why, lines, points, options, shuffle, parts, alternatives, .. } = self.clone();
        let common = PartFile { text, marks: None, answer, why, lines, points, options, shuffle, parts };
        Content { kind, common, alternatives }
    }

    pub(super) fn asked(&self) -> Asked {
        let [corrections, justifications, concept] =
            [self.corrections, self.justify, self.concept].map(|wish| wish == Some(true));
        Asked { corrections, justifications, concept, no_counts: self.counts == Some(false) }
    }

    /// The fields that are set, by name.
    pub(super) fn fields(&self) -> serde_json::Map<String, serde_json::Value> {
        let serde_json::Value::Object(mut fields) = serde_json::json!(self) else { return serde_json::Map::new() };
        fields.retain(|_, value| !value.is_null());
        fields
    }

    /// Stays the same when the question moves, is retitled or reworded, or changes its marks.
    pub(super) fn identity(&self) -> String {
        let mut fields = self.fields();
        let apart = ["title", "marks", "problem_of", "language_of", "justify", "pin", "veto", "concept", "counts"];
        fields.retain(|name, _| !apart.iter().chain(&OWN).any(|own| own == name));
        fields.sort_keys();
        self.id.clone().unwrap_or_else(|| serde_json::Value::Object(fields).to_string())
    }
}
