//! What surrounds a paper's blocks: its title, whose it is, and its answer sheet.

use serde::{Deserialize, Serialize};

use super::student::Student;
use crate::answers::Key;
use crate::document::{Block, Document, Identity, Page, Sheet, Text, Wording, say};
use crate::reading::sheet;

/// What the top of a paper shows, and its key does not hold.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    pub overline: Text,
    pub duration: Text,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Questions,
    Answers,
}

pub struct Frame<'a> {
    pub heading: &'a Heading,
    pub key: &'a Key,
    pub student: &'a Student,
    pub wording: &'a Wording,
}

impl Frame<'_> {
    /// The questions, with the answer sheet that their fields fill in.
    pub fn paper(&self, blocks: Vec<Block>) -> Document {
        let (key, blank) = (self.key, sheet::blank_for(self.key, &self.student.name));
        let sheet = Some(Sheet::new(&key.paper, &key.code, &blank, self.wording));
        Document { sheet, ..self.around(blocks, Half::Questions) }
    }

    pub fn around(&self, blocks: Vec<Block>, half: Half) -> Document {
        let Self { heading, key, student, wording } = *self;
        let wording = wording.in_words(&key.words);
        let (paper, is_named, is_key) = (Text::plain(&key.paper), !student.name.is_empty(), half == Half::Answers);
        let line = |phrase: &str, value: &str| Identity {
            label: say!(wording, phrase),
            value: Text::plain(if is_named { value } else { "" }),
        };
        let identity = [line("paper.name", &student.name), line("paper.student-number", &student.id)];
        Document {
            title: Text::plain(&key.title),
            overline: heading.overline.clone(),
            subtitle: say!(
                wording,
                "paper.subtitle",
                key = is_key,
                paper = &paper,
                questions = key.questions.len(),
                marks = key.marks(),
                duration = &heading.duration
            ),
            footer: say!(wording, "paper.footer", key = is_key, paper = &paper, code = key.code.as_str()),
            lang: say!(wording, "common.lang"),
            version: Text::default(),
            identity: if is_key && !is_named { Vec::new() } else { identity.into() },
            page: Page::default(),
            sheet: None,
            scanned: None,
            blocks,
        }
    }
}
