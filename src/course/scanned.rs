//! A script that came in on paper: its reading, and the pictures of its pages.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use image::GrayImage;
use image::codecs::jpeg::JpegEncoder;
use tempfile::TempDir;

use crate::base::error::{Error, Result};
use crate::document::{Area, Block, Picture, Remark, Text, Tone, Wording, say};
use crate::marking::{Judgement, Marked, Piece, Review, Standing, Subject};
use crate::scan::{Plan, Query};

/// A flattened page on disk, so that memory does not grow with the pile.
#[derive(Clone)]
pub struct Kept {
    path: PathBuf,
    _folder: Arc<TempDir>,
}

#[derive(Clone)]
pub struct Scanned {
    /// The answer sheet that its crosses make, or why there is none.
    pub sheet: Result<String>,
    pub queries: Vec<Query>,
    pub plan: Option<Arc<Plan>>,
    /// By number. There are none unless results are written.
    pub pages: BTreeMap<usize, Kept>,
}

fn jpeg(image: &GrayImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    _ = JpegEncoder::new_with_quality(&mut bytes, 55).encode_image(image);
    bytes
}

impl Kept {
    pub fn new(image: &GrayImage, folder: &Arc<TempDir>, name: &str) -> Result<Self> {
        let path = folder.path().join(name);
        std::fs::write(&path, jpeg(image)).map_err(|error| Error::io("keep a page", &path, &error))?;
        Ok(Self { path, _folder: folder.clone() })
    }

    /// Some of a page that is so many millimetres wide, or else all of it.
    fn picture(&self, cut: Option<(Area, f32)>, alt: Text) -> Option<Picture> {
        // In points. A whole page leaves room for a title above it and marks beside it.
        let widest = if cut.is_some() { 540.0 } else { 400.0 };
        let bytes = std::fs::read(&self.path).ok()?;
        let page = image::load_from_memory(&bytes).ok()?.into_luma8();
        let (bytes, size) = match cut {
            Some((area, width)) => {
                let [left, top, right, bottom] =
                    [area.0, area.1, area.2, area.3].map(|own| (own * page.width() as f32 / width) as u32);
                let own = image::imageops::crop_imm(&page, left, top, right - left, bottom - top).to_image();
                (jpeg(&own), own.dimensions())
            }
            None => (bytes, page.dimensions()),
        };
        let [width, height] = [size.0, size.1].map(|own| (f64::from(own) * widest / f64::from(page.width())).ceil());
        Some(Picture { width, height, alt, ..Picture::new(&bytes, "jpeg", size) })
    }
}

impl Scanned {
    /// Adds an item for each query. What is handwritten waits for a person, and is not called blank.
    pub fn add_items(&self, marked: &mut Marked) {
        for query in &self.queries {
            let (subject, question) =
                (if query.is_handwritten { Subject::Unmarked } else { Subject::Answer }, query.pieces.first());
            for &(index, piece) in query.pieces.iter().filter(|_| query.is_handwritten) {
                marked.review.retain(|item| item.pieces != [(index, piece)] || !item.places.is_empty());
                marked.questions[index].await_person(piece);
            }
            let item = Review {
                question: question.map(|(index, _)| index + 1),
                places: query.places.clone(),
                ..Review::new(subject, &query.why)
            };
            marked.review.push(item.on(query.pieces.iter().copied()));
        }
    }

    /// What an item is about, as it was scanned.
    pub fn pictures(&self, item: &Review) -> Vec<Block> {
        let alt = || Text::plain(&item.why);
        let cut = |(page, area): &(usize, Area)| {
            self.pages.get(page)?.picture(Some((*area, self.plan.as_ref()?.size.0)), alt())
        };
        let whole = self.pages.values().filter(|_| self.sheet.is_err()).filter_map(|page| page.picture(None, alt()));
        item.places.iter().filter_map(cut).chain(whole).map(Block::Picture).collect()
    }

    /// The pages that have answers, with the marks beside them.
    pub fn marked_pages(&self, marked: &Marked, wording: &Wording) -> Vec<Block> {
        let Some(plan) = &self.plan else { return Vec::new() };
        let page = |(&number, kept): (&usize, &Kept)| {
            let picture = kept.picture(None, say!(wording, "grid.page", page = number))?;
            Some(Block::Picture(Picture { remarks: remarks(plan, number, marked, wording), ..picture }))
        };
        // Pages past the last are only there for an item, and may be someone else's.
        let pages = Vec::from_iter(
            self.pages.range(..=plan.pages).filter(|(number, _)| plan.has_answers_on(**number)).filter_map(page),
        );
        let heading = (!pages.is_empty()).then(|| Block::heading(1, say!(wording, "grid.pages"), Text::default()));
        heading.into_iter().chain(pages).collect()
    }
}

fn remarks(plan: &Plan, page: usize, marked: &Marked, wording: &Wording) -> Vec<Remark> {
    let remark = |(index, piece, y): (usize, Piece, f32)| {
        let question = marked.questions.get(index).filter(|own| own.standing != Standing::Elsewhere)?;
        question.pieces().find(|(own, verdict)| *own == piece && *verdict != Judgement::Pending)?;
        let (marks, out_of) = question.score(piece);
        let text = match piece {
            Piece::Step(step) => say!(wording, "grid.step-marks", step = step + 1, marks = marks, out_of = out_of),
            _ => say!(wording, "feedback.score", marks = marks, out_of = out_of),
        };
        Some(Remark {
            x: 109.0,
            y: (1_000.0 * y / plan.size.1).round() / 10.0,
            text,
            tone: if marks.is_all_of(out_of) { Tone::Good } else { Tone::Bad },
        })
    };
    plan.anchors(page).into_iter().filter_map(remark).collect()
}
