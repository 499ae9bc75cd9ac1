//! An exam for a marked class, in which each student practises their own misconceptions.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::exam::{Folder, Manifest, Printer, Seat};
use super::progress::Progress;
use super::results::gradebook;
use super::workspace::Folders;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::paper::follow_up::{blueprint, targets};
use crate::paper::{Exam, Student};
use crate::render::Format;
use crate::sampler::fresh_seed;

pub struct FollowUp {
    /// A folder that marking wrote.
    pub results: PathBuf,
    pub out: PathBuf,
    pub folders: Folders,
    pub seed: Option<u64>,
    pub formats: Vec<Format>,
    pub force: bool,
}

/// Returns the number of sheets, and writes nothing if there are none.
pub fn follow_up(order: &FollowUp, progress: &dyn Progress) -> Result<usize> {
    let (workspace, mut entries) = (order.folders.open()?, gradebook::read(&order.results)?);
    entries.retain(|entry| !entry.mistakes.is_empty());
    if entries.is_empty() {
        return Ok(0);
    }
    let folder = Folder::open(&order.out, order.force)?;
    let seed = order.seed.or(folder.earlier.as_ref().map(|earlier| earlier.seed));
    let mut manifest = Manifest::new(seed.unwrap_or_else(fresh_seed));
    let student =
        |entry: &gradebook::Entry| Student { id: entry.id.clone(), name: entry.name.clone(), ..Student::default() };
    manifest.enrol(entries.iter().map(student).collect());
    manifest.deal();
    let mut groups: BTreeMap<_, Vec<Seat>> = BTreeMap::new();
    for (entry, seat) in entries.iter().zip(&manifest.students) {
        groups.entry(targets(&entry.mistakes)).or_default().push(seat.clone());
    }
    let asked = entries.iter().map(|entry| serde_json::json!([entry.id, targets(&entry.mistakes)]).to_string());
    (manifest.content, manifest.layouts) = (Some(digest(16, asked)), workspace.layout_digest());

    let (drawing, formats) = (folder.compare(&manifest)?, &order.formats);
    let printer = Printer {
        folder: &folder,
        manifest: &manifest,
        drawing,
        formats,
        workspace: &workspace,
        has_more_to_do: false,
        quiz: None,
        grid_rows: Vec::new(),
    };
    progress.begin(entries.len(), "sheets");
    for (targets, seats) in groups {
        let (bank, wording) = (&workspace.bank, &workspace.wording);
        let exam = Exam::new(blueprint(&targets, wording), bank, wording, &|name| bank.problem(name))?;
        printer.print(&exam, &seats, progress)?;
    }
    folder.commit(&manifest, progress).map(|()| entries.len())
}
