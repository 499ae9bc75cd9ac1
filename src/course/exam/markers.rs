//! The markers' guide: a page for each version of the exam, made from its keys.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::layout;
use super::manifest::Seat;
use super::papers::Printer;
use crate::answers::Key;
use crate::base::decoding;
use crate::base::error::Result;
use crate::document::{Document, Page};
use crate::paper::{Exam, guide, numbered};
use crate::render::{Format, Stack};

impl Printer<'_> {
    /// Stages the guide in each format that is asked for or is there already, unless that one is up to date.
    pub(super) fn add_guide(&self, exam: &Exam, seats: &[Seat]) -> Result<()> {
        let is_stale = self.folder.has_changed() || self.folder.is_replacing();
        let formats = Vec::from_iter(Format::ALL.into_iter().filter(|&format| {
            match self.folder.staging.target(layout::guide(format)).exists() && !self.folder.is_replacing() {
                true => is_stale,
                false => self.formats.contains(&format),
            }
        }));
        if formats.is_empty() || seats.is_empty() {
            return Ok(());
        }
        let (versions, (renderer, wording)) =
            (self.versions(seats), (&self.workspace.renderer, &self.workspace.wording));
        let page = |seat: &Seat| {
            let page = Page { size: self.manifest.paper_size, ..Page::default() };
            guide::page(&self.key_of(exam, seat)?, &seat.letter(), page, wording)
        };
        let pages = versions.par_iter().map(page).collect::<Result<Vec<Document>>>()?;
        for format in formats {
            let render = |page: &Document| renderer.render(page, format).map(|rendered| rendered.bytes);
            let bytes = match (&pages[..], format) {
                ([only], _) => render(only)?,
                (_, Format::Pdf) => {
                    let mut stack = Stack::one_sided();
                    let pdfs = pages.par_iter().with_max_len(1).map(render).collect::<Result<Vec<_>>>()?;
                    pdfs.iter().try_for_each(|pdf| stack.add(pdf)).and_then(|()| stack.finish())?
                }
                _ => render(&guide::joined(pages.clone(), wording))?,
            };
            self.folder.staging.write(&layout::guide(format), &bytes)?;
        }
        wording.check()
    }

    /// A seat for each version, in order, and then those with a paper of their own.
    fn versions(&self, seats: &[Seat]) -> Vec<Seat> {
        // A version that chance has dealt to nobody may still go to a late student.
        let count = self.manifest.variants.filter(|&count| count as usize <= self.manifest.students.len());
        let all = (1..=count.unwrap_or(0)).map(|number| Seat { version: Some(numbered(number)), ..Seat::default() });
        let mut seen = FxHashSet::default();
        let mut versions =
            Vec::from_iter(seats.iter().cloned().chain(all).filter(|seat| seen.insert(self.manifest.variant(seat))));
        versions.sort_by_key(|seat| seat.version_number().unwrap_or(usize::MAX));
        versions
    }

    fn key_of(&self, exam: &Exam, seat: &Seat) -> Result<Key> {
        match self.folder.current(&layout::key(&seat.file)).filter(|_| !seat.file.is_empty()) {
            Some(json) => Key::from_json(&decoding::decode(&json)),
            None => Ok(self.drawn(exam, seat)?.key),
        }
    }
}
