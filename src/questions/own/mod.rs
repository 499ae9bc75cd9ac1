//! A lecturer's own questions: essays and choices, written in Markdown.

mod file;
mod options;
mod references;

use std::collections::BTreeMap;

pub use self::file::{Alternative, Content, OwnKind, PartFile, PointFile, Version};
pub use self::references::gives_answer;
use super::part::{DraftPart, Holder, Parts};
use super::{Posed, in_view, label, present};
use crate::answers::{Form, MarkingPoint, Marks, Question};
use crate::base::decoding::name_of;
use crate::base::error::{Error, Result};
use crate::document::{Block, Field, Markdown, Picture, Style, Text, Wording, say};
use crate::problem::Problem;
use crate::sampler::Stream;
use crate::solver::Trace;

/// What one paper's version of the question is set with.
pub struct Setter<'a> {
    pub kind: OwnKind,
    pub number: usize,
    pub marks: Marks,
    /// The earlier question that it is about, by number.
    pub about: Option<usize>,
    /// The problem that this question shows. `None` for a trial, in which each reference stands for itself.
    pub problem: Option<&'a Problem>,
    pub pictures: &'a BTreeMap<String, Picture>,
    pub wording: &'a Wording,
}

impl Setter<'_> {
    pub fn pose(&self, version: &Version, stream: &mut Stream) -> Result<Posed> {
        let trace = self.problem.cloned().map(Trace::new).transpose()?;
        let reference = |name: &str| references::value(name, self.about, trace.as_ref(), self.wording);
        let markdown = Markdown { pictures: self.pictures, reference: &reference };
        let mut stem = markdown.blocks(&version.text).map_err(|error| error.at("text"))?;
        if let Some(Block::Paragraph { lead, .. }) = stem.last_mut() {
            *lead = true;
        }
        let is_undivided = version.parts.len() == 1 && version.parts[0].text.is_none();
        let shares = version.shares(self.marks)?;
        let part = |(index, (file, &marks)): (usize, (&PartFile, &Marks))| {
            let part = self.part(file, marks, markdown, stream);
            part.map_err(|error| if is_undivided { error } else { error.at(format!("part ({})", label(index))) })
        };
        let parts = Error::gather(version.parts.iter().zip(&shares).enumerate().map(part))?;
        let holder = Holder { number: self.number, language: None, is_undivided, wording: self.wording };
        let Parts { paper, answers, mut stored, looks } = holder.finish(parts, shares)?;
        let opening = self.wording.words().symbols(&Block::in_words(&stem)).into_owned();
        stored[0].asks = format!("{opening} {}", stored[0].asks).trim().into();

        let prompt = [self.recap(), stem.clone()].concat();
        let solution = Block::Solution { title: say!(self.wording, "paper.solution"), blocks: answers };
        Ok(Posed {
            needed: in_view::needed(&prompt, false),
            independent: 0,
            paper: [prompt.clone(), paper].concat(),
            answer: [stem, vec![solution]].concat(),
            looks,
            key: Question {
                kind: name_of(&self.kind),
                title: None,
                marks: self.marks,
                problem: None,
                solution: None,
                steps: Vec::new(),
                parts: stored,
                follows: self.about,
                final_only: false,
            },
        })
    }

    /// The earlier question's taxonomies and data once more.
    fn recap(&self) -> Vec<Block> {
        let Some((number, problem)) = self.about.zip(self.problem) else { return Vec::new() };
        let opening = Block::lead(say!(self.wording, "paper.about-problem", number = number));
        let language = present::recap(problem.language(), self.wording);
        [opening].into_iter().chain(language).chain(present::data(problem, self.wording)).collect()
    }

    fn part(&self, file: &PartFile, marks: Marks, markdown: Markdown, stream: &mut Stream) -> Result<DraftPart> {
        let mut under = markdown.blocks(file.text.as_deref().unwrap_or_default()).map_err(|error| error.at("text"))?;
        let text = match under.first() {
            Some(Block::Paragraph { text, .. }) => Some(text.clone()),
            _ => None,
        };
        under.drain(..usize::from(text.is_some()));
        let mut part = match &file.options {
            Some(options) => self.choice(text.unwrap_or_default(), options, file, markdown, stream)?,
            None => self.essay(text.unwrap_or_default(), marks, file, markdown)?,
        };
        part.under = under;
        Ok(part)
    }

    fn essay(&self, text: Text, marks: Marks, file: &PartFile, markdown: Markdown) -> Result<DraftPart> {
        let model = markdown.blocks(file.model_answer()?).map_err(|error| error.at("answer"))?;
        let in_words = |text: String| self.wording.words().symbols(&text).into_owned();
        let mut part = DraftPart::new(text, Form::Text, vec![in_words(Block::in_words(&model))], Text::default());
        let point =
            |(text, marks): (&str, Marks)| Ok(MarkingPoint { text: in_words(markdown.line(text)?.to_string()), marks });
        part.points =
            Error::gather(file.marking_points(marks)?.into_iter().map(point)).map_err(|error| error.at("points"))?;
        part.field.lines = file.lines.unwrap_or(((2.0 * marks.0).ceil() as usize).clamp(3, 20));
        let points = part.points.iter().map(|point| Block::paragraph(Text::plain(&point.text)));
        part.model = Some(if model.is_empty() { points.collect() } else { model });
        Ok(part)
    }

    fn choice(
        &self,
        text: Text,
        options: &[String],
        file: &PartFile,
        markdown: Markdown,
        stream: &mut Stream,
    ) -> Result<DraftPart> {
        let (right, several) = file.right_options(options)?;
        let options = options::unlettered(options);
        let order = match file.shuffle {
            Some(true) => options::shuffled(&options, stream)?,
            _ => Vec::from_iter(0..options.len()),
        };
        let texts = Error::gather(order.iter().map(|&index| markdown.line(options[index])))
            .map_err(|error| error.at("options"))?;
        let words =
            Vec::from_iter(texts.iter().map(|text| self.wording.words().symbols(&text.to_string()).into_owned()));
        let form = Form::Options { options: words.clone(), several };
        options::check_told_apart(&form, &words)?;

        let letters = Vec::from_iter((0..order.len()).map(|place| Form::letter(place).to_string()));
        let lettered = Vec::from_iter(
            letters.iter().zip(texts).map(|(letter, text)| Text::join([Text::plain(format!("{letter}.")), text], " ")),
        );
        let places = Vec::from_iter((0..order.len()).filter(|&place| right.contains(&order[place])));
        let why = file
            .why
            .as_deref()
            .map(|why| markdown.line(why))
            .transpose()
            .map_err(|error| error.at("why"))?
            .unwrap_or_default();
        let model = Text::join(places.iter().map(|&place| lettered[place].clone()), "; ");
        let model = Block::paragraph(say!(self.wording, "paper.answer", answer = model, why = &why));
        let how = several.then(|| say!(self.wording, "questions.all-that-apply").styled(Style::Emphasis));
        let answer = Vec::from_iter(places.iter().map(|&place| &*letters[place])).join(", ");
        let mut part = DraftPart::new(Text::join([text].into_iter().chain(how), " "), form, vec![answer], why);
        part.field = Field { choices: lettered, stacked: true, letters, several, ..Field::default() };
        part.model = Some(vec![model]);
        Ok(part)
    }
}
