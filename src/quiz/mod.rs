//! An exam as a course platform's quiz: pools of variants, from each of which a student draws one.

mod item;
mod pools;

use std::io::{Cursor, Write};

use rayon::prelude::*;
use serde::Serialize;

use crate::answers::Key;
use crate::base::error::{Error, Result};
use crate::base::normal_text::one_line;
use crate::document::{Block, Text, Wording};
use crate::paper::{Exam, Paper, numbered};
use crate::render::{Layout, Renderer};
use pools::Pool;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum QuizFormat {
    /// Moodle XML
    #[value(alias = "moodle-xml")]
    Moodle,
    /// GIFT, a quiz as plain text
    Gift,
    /// QTI 1.2, as Canvas imports it
    #[value(alias = "canvas")]
    Qti,
}

impl QuizFormat {
    pub const ALL: [Self; 3] = [Self::Moodle, Self::Gift, Self::Qti];

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Moodle => "moodle.xml",
            Self::Gift => "quiz.gift",
            Self::Qti => "qti.zip",
        }
    }

    /// What the format cannot carry, for the lecturer.
    pub fn losses(self) -> &'static str {
        match self {
            Self::Moodle => {
                "Moodle XML holds questions and no quiz: add one random question from each category, with the marks in its name"
            }
            Self::Gift => {
                "GIFT holds no pictures, marks or answer templates: figures are put in words, each category's name gives its marks, and students copy the answer sheet"
            }
            Self::Qti => "QTI holds no answer templates: students copy the answer sheet into an essay's box",
        }
    }
}

pub struct Quiz<'a> {
    /// What no platform can carry of this exam, for the lecturer.
    pub losses: Vec<String>,
    variants: Vec<Variant>,
    /// Whether its keys are those of the numbered papers too.
    is_faithful: bool,
    instructions: Text,
    wording: &'a Wording,
}

struct Variant {
    paper: Paper,
    /// Each question's blocks, from its heading on.
    questions: Vec<Vec<Block>>,
    pictures: item::Pictures,
}

/// Everything that a quiz's templates see.
#[derive(Serialize)]
struct Export {
    /// Differs between exams, so that a platform does not take one for a new edition of another.
    id: String,
    title: Text,
    /// The title as a part of a path of categories.
    category: Text,
    instructions: Text,
    pools: Vec<Pool>,
}

impl<'a> Quiz<'a> {
    pub fn new(exam: &Exam<'a>, seed: u64, variants: u64) -> Result<Self> {
        let blueprint = &exam.blueprint;
        let has_penalty = blueprint.rubric.penalty > 0.0;
        let has_corrections = blueprint.questions.iter().any(|question| question.corrections == Some(true));
        let exam = exam.for_quiz();
        let variant = |index: usize| {
            let mut paper = exam.paper(seed, &numbered(index as u64 + 1))?;
            let mut questions: Vec<Vec<Block>> = Vec::new();
            for block in std::mem::take(&mut paper.questions.blocks) {
                if matches!(block, Block::Heading { level: 1, .. }) {
                    questions.push(Vec::new());
                }
                if let Some(question) = questions.last_mut() {
                    question.push(block);
                }
            }
            Ok(Variant { paper, questions, pictures: Default::default() })
        };
        let variants: Vec<Variant> =
            (0..variants.max(1) as usize).into_par_iter().with_max_len(1).map(variant).collect::<Result<_>>()?;

        let (closed, essays): (Vec<_>, Vec<_>) =
            pools::groups(&variants).into_iter().partition(|group| group.is_closed);
        let essays: Vec<String> =
            essays.iter().flat_map(|group| &group.questions).map(|index| (index + 1).to_string()).collect();
        let has_counts =
            closed.iter().any(|group| item::asks_for_more(&variants[0].paper.key.questions[group.questions[0]]));
        let essays_loss = format!(
            "a platform cannot mark question {}: each is an essay on the answer sheet, for `vsexam grade` with the quiz folder as its key",
            essays.join(", ")
        );
        let losses = [
            (!essays.is_empty(), essays_loss.as_str()),
            (has_counts, "the quiz marks a choice alone, without the count after \"maybe\""),
            (has_corrections, "the quiz asks for no corrections of false statements"),
            (has_penalty, "the quiz has no penalty for a wrong choice"),
        ];
        Ok(Self {
            losses: losses.iter().filter(|(applies, _)| *applies).map(|(_, loss)| loss.to_string()).collect(),
            variants,
            is_faithful: !has_penalty && !has_corrections,
            instructions: Text::plain(&exam.blueprint.instructions),
            wording: exam.wording,
        })
    }

    /// The keys that mark the essays.
    pub fn keys(&self) -> impl ParallelIterator<Item = &Key> {
        self.variants.par_iter().map(|variant| &variant.paper.key)
    }

    /// A numbered paper, if the quiz has drawn it with the same key. It has no documents to print.
    pub fn drawn(&self, id: &str) -> Option<&Paper> {
        let paper = &self.variants.get(id.parse::<usize>().ok()?.checked_sub(1)?)?.paper;
        (self.is_faithful && paper.key.paper == id).then_some(paper)
    }

    pub fn write(&self, format: QuizFormat, renderer: &Renderer) -> Result<Vec<u8>> {
        let Key { title, code, .. } = &self.variants[0].paper.key;
        let export = Export {
            id: format!("vsexam_{code}"),
            title: Text::plain(title),
            // A slash would start a subcategory, Moodle strips what looks like a tag, and GIFT has no escapes here.
            category: Text::plain(format!("{} {code}", one_line(&title.replace(|c| "/<>\\#=~{}:".contains(c), " ")))),
            instructions: self.instructions.clone(),
            pools: pools::pools(&self.variants, &item::Writer { format, renderer, wording: self.wording })?,
        };
        self.wording.check()?;
        match format {
            QuizFormat::Moodle => renderer.fill(Layout::Quiz, "moodle", &export).map(String::into_bytes),
            QuizFormat::Gift => renderer.fill(Layout::Gift, "quiz", &export).map(String::into_bytes),
            QuizFormat::Qti => package(&export, renderer),
        }
    }
}

fn package(export: &Export, renderer: &Renderer) -> Result<Vec<u8>> {
    let mut files = std::collections::BTreeMap::new();
    let images: std::collections::BTreeMap<&String, &Vec<u8>> = (export.pools.iter())
        .flat_map(|pool| pool.items.iter().flat_map(|item| &item.images))
        .map(|image| (&image.name, &image.bytes))
        .collect();
    let contents = serde_json::json!({ "id": export.id, "images": Vec::from_iter(images.keys()) });
    files.insert("imsmanifest.xml".to_owned(), renderer.fill(Layout::Quiz, "qti-manifest", &contents)?);
    files.insert(format!("{0}/{0}.xml", export.id), renderer.fill(Layout::Quiz, "qti", export)?);
    files.insert(format!("{}/assessment_meta.xml", export.id), renderer.fill(Layout::Quiz, "qti-settings", export)?);
    let texts = files.iter().map(|(name, text)| (name.clone(), text.as_bytes()));
    let files = std::collections::BTreeMap::from_iter(
        texts.chain(images.iter().map(|(name, bytes)| (format!("images/{name}"), &bytes[..]))),
    );
    let pack = || {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &files {
            archive.start_file(name, zip::write::SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        archive.finish().map(Cursor::into_inner)
    };
    pack().map_err(|error| Error::new(format!("the QTI package cannot be written: {error}"), "ask for fewer variants"))
}
