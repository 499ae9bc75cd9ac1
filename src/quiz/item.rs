//! One question of a platform's quiz, with its text as HTML.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use base64::Engine;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{QuizFormat, Variant};
use crate::answers::{Answer, Form, Part, Question};
use crate::base::error::Result;
use crate::document::{Block, Figure, Text, Wording, say};
use crate::paper::guide;
use crate::questions::Kind;
use crate::reading::sheet;
use crate::render::{Layout, Renderer};

#[derive(Default, Serialize)]
pub struct Item {
    pub id: String,
    pub name: Text,
    /// By Moodle's names: `truefalse`, `multichoice`, `cloze` or `essay`.
    pub kind: &'static str,
    pub html: String,
    pub images: Vec<Arc<Image>>,
    pub choices: Vec<Choice>,
    /// Whether all choices that apply are to be ticked.
    pub several: bool,
    /// HTML: the reasons for a closed question's answer, or an essay's model answer.
    pub answer: String,
    /// An essay's blank answer sheet.
    pub sheet: String,
}

impl Item {
    fn add_image(&mut self, image: Arc<Image>) {
        self.images.extend(self.images.iter().all(|other| other.name != image.name).then_some(image));
    }
}

#[derive(Serialize)]
pub struct Choice {
    html: String,
    right: bool,
    /// Of the marks, with as many decimals as Moodle knows its fractions by.
    percent: String,
}

#[derive(Serialize)]
pub struct Image {
    pub name: String,
    #[serde(skip)]
    pub bytes: Vec<u8>,
    base64: String,
}

impl Image {
    fn new(name: String, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self { name, base64: base64::prelude::BASE64_STANDARD.encode(&bytes), bytes })
    }
}

/// A variant's figures as images. Each of its items repeats them.
#[derive(Default)]
pub struct Pictures(Mutex<Vec<(Figure, Arc<Image>)>>);

/// What the template for one block sees.
#[derive(Serialize)]
struct Shown<'a> {
    block: &'a Block,
    pictures: Vec<serde_json::Value>,
    /// The address of a lecturer's own picture.
    source: Option<String>,
}

pub struct Writer<'a> {
    pub format: QuizFormat,
    pub renderer: &'a Renderer,
    pub wording: &'a Wording,
}

/// The options that are right, if the part is a choice that a platform can mark.
pub fn right_choices(part: &Part) -> Option<BTreeSet<usize>> {
    let chosen = |answer: &Answer| match answer {
        Answer::Choice(option, _) if !part.form.is_by_hand() => Some([*option].into()),
        Answer::Options { chosen, .. } => Some(chosen.clone()),
        _ => None,
    };
    chosen(part.right.first()?).filter(|right| part.right.iter().all(|answer| chosen(answer).as_ref() == Some(right)))
}

/// Whether the paper wants something after a choice, which a platform has no box for.
pub fn asks_for_more(question: &Question) -> bool {
    question.parts.iter().any(|part| matches!(part.form, Form::Choice { then: Some(_), .. }))
}

/// Whether a part is a statement that needs no problem.
pub fn is_general(question: &Question, part: &Part) -> bool {
    part.claim.is_none() && question.kind == Kind::TrueFalse.name()
}

fn is_part(block: &Block) -> bool {
    matches!(block, Block::Part { field: Some(_), .. })
}

impl Writer<'_> {
    /// One part as a question of its own, under all that it needs of the question's text.
    pub fn choice(&self, variant: &Variant, index: usize, place: usize) -> Result<Item> {
        let (question, blocks) = (&variant.paper.key.questions[index], &variant.questions[index][1..]);
        let part = &question.parts[place];
        let at = (0..blocks.len()).filter(|&at| is_part(&blocks[at])).nth(place).unwrap_or_default();
        let Block::Part { text, field: Some(field), .. } = &blocks[at] else { unreachable!("a part has a field") };
        let needed = if is_general(question, part) { &[] } else { &blocks[..at] };
        let stem = needed.iter().filter(|block| !is_part(block)).cloned().chain(self.choice_only(question));
        let own = (!text.is_empty()).then(|| Block::paragraph(text.clone()));
        let mut item = self.item(variant, &Vec::from_iter(stem.chain(own)))?;

        let right = right_choices(part).unwrap_or_default();
        for (option, number) in field.choices.iter().zip(0..) {
            let html = self.renderer.fill(Layout::Quiz, "words", &json!({ "text": option }))?;
            let is_right = right.contains(&number);
            let percent = match (is_right, field.several) {
                (true, _) => 100.0 / right.len() as f64,
                (false, true) => -100.0 / (field.choices.len() - right.len()) as f64,
                (false, false) => 0.0,
            };
            item.choices.push(Choice { html, right: is_right, percent: ((percent * 1e5).round() / 1e5).to_string() });
        }
        let is_truth = matches!(&part.form, Form::Choice { options, .. } if options == &["true", "false"]);
        let answer = self.item(variant, &[Block::paragraph(Text::plain(&part.why))])?.html;
        Ok(Item { kind: if is_truth { "truefalse" } else { "multichoice" }, several: field.several, answer, ..item })
    }

    /// A whole question, with a menu after each part.
    pub fn cloze(&self, variant: &Variant, index: usize) -> Result<Item> {
        let question = &variant.paper.key.questions[index];
        // Moodle takes only whole weights.
        let is_whole = |scale: &f64| question.parts.iter().all(|part| (part.marks.0 * scale).fract() == 0.0);
        let scale = [1.0, 2.0, 4.0].into_iter().find(is_whole).unwrap_or(100.0);
        let (mut whole, mut parts) = (Item { kind: "cloze", ..Item::default() }, question.parts.iter());
        let mut blocks = variant.questions[index][1..].to_vec();
        let first_part = blocks.iter().position(is_part).unwrap_or_default();
        blocks.splice(first_part..first_part, self.choice_only(question));
        for run in blocks.split_inclusive(is_part) {
            let Item { html, images, .. } = self.item(variant, run)?;
            // Only a gap may open with a brace.
            whole.html += &html.replace('{', "&#123;");
            whole.images.extend(images);
            let Some(part @ Part { form: Form::Choice { options, printed, .. }, .. }) = parts.next() else { continue };
            let gap = json!({
                "weight": (part.marks.0 * scale).round().max(1.0) as u64,
                "options": Vec::from_iter(if printed.is_empty() { options } else { printed }.iter().map(Text::plain)),
                "right": right_choices(part).and_then(|right| right.first().copied()),
            });
            whole.html += &self.renderer.fill(Layout::Quiz, "gap", &gap)?;
            whole.answer +=
                &self.item(variant, &[Block::paragraph(Text::plain(format!("({}) {}", part.label, part.why)))])?.html;
        }
        Ok(whole)
    }

    /// Questions that are answered on their lines of the answer sheet.
    pub fn essay(&self, variant: &Variant, questions: &[usize]) -> Result<Item> {
        // The sheet stands in for the boxes, and for the headings over them.
        let is_box = |block: &Block| match block {
            Block::Table(table) => table.boxed,
            Block::Part { field: Some(field), .. } => !field.name.starts_with('('),
            block => matches!(block, Block::Heading { level: 3, .. }),
        };
        let has_template = self.format == QuizFormat::Moodle;
        let how = say!(self.wording, if has_template { "quiz.fill-in" } else { "quiz.copy-sheet" });
        // The questions of one item follow each other, so nothing needs repeating.
        let blocks = questions
            .iter()
            .flat_map(|&index| &variant.questions[index])
            .filter(|block| !is_box(block) && !block.is_recap());
        let mut item = self.item(variant, &Vec::from_iter(blocks.cloned().chain([Block::paragraph(how)])))?;
        let listing = |sheet: &str| self.renderer.fill(Layout::Quiz, "sheet", &json!({ "text": sheet }));
        item.sheet = lines_of(&sheet::labels(&variant.paper.key, ""), questions);
        if has_template {
            let parts = questions.iter().flat_map(|&index| &variant.paper.key.questions[index].parts);
            let points = Vec::from_iter(parts.filter_map(|part| guide::points(part, self.wording)));
            item.answer = listing(&lines_of(&sheet::filled(&variant.paper.key)?, questions))?
                + &self.item(variant, &points)?.html;
        } else {
            item.html += &listing(&item.sheet)?;
        }
        Ok(Item { kind: "essay", ..item })
    }

    fn choice_only(&self, question: &Question) -> Option<Block> {
        asks_for_more(question).then(|| Block::paragraph(say!(self.wording, "quiz.choice-only")))
    }

    fn item(&self, variant: &Variant, blocks: &[Block]) -> Result<Item> {
        let folder = match self.format {
            QuizFormat::Moodle => Some("@@PLUGINFILE@@"),
            QuizFormat::Qti => Some("%24IMS-CC-FILEBASE%24/images"),
            QuizFormat::Gift => None,
        };
        self.renderer.check_replaced(Layout::Quiz, blocks)?;
        let mut item = Item::default();
        for block in blocks {
            let (mut pictures, mut source) = (Vec::new(), None);
            if let (Block::Picture(picture), Some(folder)) = (block, folder) {
                source = Some(format!("{folder}/{}", picture.file));
                item.add_image(Image::new(picture.file.clone(), picture.bytes()));
            } else if let (Block::Figures { rows, .. }, Some(folder)) = (block, folder) {
                for figure in rows.iter().flatten() {
                    let image = self.image(figure, &variant.pictures)?;
                    let words = json!({ "caption": figure.caption, "alt": figure.alt });
                    pictures.push(json!({ "figure": words, "source": format!("{folder}/{}", image.name) }));
                    item.add_image(image);
                }
            }
            item.html += self.renderer.fill(Layout::Quiz, "block", &Shown { block, pictures, source })?.trim();
        }
        Ok(item)
    }

    fn image(&self, figure: &Figure, made: &Pictures) -> Result<Arc<Image>> {
        let mut made = made.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, image)) = made.iter().find(|(own, _)| own == figure) {
            return Ok(image.clone());
        }
        let svg = self.renderer.fill(Layout::Quiz, "figure", figure)?;
        let digest: String = Sha256::digest(&svg).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        Ok(made.push_mut((figure.clone(), Image::new(format!("{digest}.svg"), svg.into()))).1.clone())
    }
}

/// A sheet's head and the lines of some questions.
fn lines_of(sheet: &str, questions: &[usize]) -> String {
    let (mut is_wanted, mut kept) = (true, Vec::new());
    for line in sheet.lines() {
        if let Some(Ok(number)) = line.strip_prefix("Question ").map(str::parse::<usize>) {
            is_wanted = questions.contains(&(number - 1));
        }
        kept.extend(is_wanted.then_some(line));
    }
    format!("{}\n", Text::plain(kept.join("\n").trim_end_matches('\n')))
}
