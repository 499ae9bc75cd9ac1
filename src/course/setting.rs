//! Setting an exam, or changing one that is set: from a blueprint and a roster to a folder of papers and keys.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::exam::layout::{KEYS, PAPERS, PRINT, QUIZ};
use super::exam::{Drawing, Folder, Keys, Manifest, Printer, Seat, mark_sheet};
use super::progress::Progress;
use super::roster::Roster;
use super::workspace::Folders;
use crate::answers::Key;
use crate::base::counting::some_of;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::document::{PaperSize, Scan};
use crate::paper::Exam;
use crate::quiz::{Quiz, QuizFormat};
use crate::render::Format;
use crate::sampler::fresh_seed;
use crate::scan::{extra_sheet, rows_needed};

/// What is left out comes from the exam in the folder, if there is one.
#[derive(Default)]
pub struct Setting {
    /// A file, or a name in the bank.
    pub blueprint: PathBuf,
    pub out: PathBuf,
    pub folders: Folders,
    pub seed: Option<u64>,
    pub variants: Option<u64>,
    pub roster: Option<PathBuf>,
    pub id_column: Option<String>,
    /// The ids of the papers that get new questions.
    pub redraw: Vec<String>,
    /// The ids of the students who leave the class.
    pub drop: Vec<String>,
    pub formats: Vec<Format>,
    pub quiz_formats: Vec<QuizFormat>,
    /// Whether the papers are also joined into one PDF.
    pub print: bool,
    pub paper_size: Option<PaperSize>,
    pub scan: Option<Scan>,
    pub large_print: bool,
    pub large_print_for: Vec<String>,
    /// Whether an exam whose keys differ may be set aside.
    pub force: bool,
}

/// An exam that is set.
pub struct Set {
    pub seed: u64,
    pub seats: usize,
    pub papers: PathBuf,
    pub keys: PathBuf,
    pub print: Option<PathBuf>,
    pub quiz: Option<PathBuf>,
}

pub fn set(order: &Setting, progress: &dyn Progress) -> Result<Set> {
    limits::VARIANTS.check(order.variants.unwrap_or(1) as usize)?;
    let workspace = order.folders.clone().beside(&order.blueprint).open()?;
    let (exam, in_blueprint) =
        (workspace.exam(&order.blueprint, progress)?, |error: Error| error.in_file(order.blueprint.display()));
    let folder = Folder::open(&order.out, order.force)?;
    let manifest = Manifest {
        content: Some(workspace.content_digest(&order.blueprint, &exam.blueprint)?),
        layouts: workspace.layout_digest(),
        scan: order.scan.or(exam.blueprint.scan).or(folder.earlier.as_ref().and_then(|earlier| earlier.scan)),
        ..order.manifest(folder.earlier.as_ref(), progress)?
    };
    let drawing = match folder.compare(&manifest)? {
        Drawing::New if folder.earlier.as_ref().is_some_and(|earlier| earlier.content.is_none()) => {
            order.drawing_without_digest(&exam, &folder, &manifest, progress).map_err(in_blueprint)?
        }
        drawing => drawing,
    };

    let (seats, quiz) = (manifest.seats(), order.quiz(&exam, &manifest).map_err(in_blueprint)?);
    let is_wanted = |format: &Format| {
        order.formats.contains(format) || ((order.print || order.scan.is_some()) && *format == Format::Pdf)
    };
    let formats = &Vec::from_iter(Format::ALL.into_iter().filter(is_wanted));
    let printer = Printer {
        folder: &folder,
        manifest: &manifest,
        drawing,
        formats,
        workspace: &workspace,
        has_more_to_do: order.print || quiz.is_some(),
        quiz: quiz.as_ref(),
        grid_rows: if manifest.scan == Some(Scan::Grid) { grid_rows(&exam).map_err(in_blueprint)? } else { Vec::new() },
    };
    let write_quiz = |quiz: &Quiz| {
        let is_written = folder.add_quiz(quiz, &order.quiz_formats, drawing, &workspace.renderer)?;
        let losses = quiz.losses.iter().map(String::as_str).chain(order.quiz_formats.iter().map(|own| own.losses()));
        match is_written {
            true => losses.for_each(|loss| progress.tell(&format!("note: {loss}"))),
            false => progress.tell("note: another release set the quiz here, so it is kept as it is"),
        }
        Ok(order.out.join(QUIZ))
    };
    progress.begin(seats.len(), "papers");
    let (quiz_folder, printed) =
        rayon::join(|| quiz.as_ref().map(write_quiz).transpose(), || printer.print(&exam, &seats, progress));
    let quiz_folder = printed.map_err(in_blueprint).and(quiz_folder)?;
    order.print.then(|| folder.add_print(&seats)).transpose()?;
    if manifest.scan.is_some() {
        folder.add_extra_sheet(&extra_sheet(manifest.paper_size, &workspace.renderer, &workspace.wording)?)?;
    }
    folder.commit(&manifest, progress)?;

    if (seats.len() > 1 || !manifest.students.is_empty()) && !mark_sheet::write(&order.out)? {
        let sheet = order.out.join(mark_sheet::FILE);
        progress.tell(&format!("note: {} has marks in it, so it was left as it is", sheet.display()));
    }
    let (papers, keys, print) =
        (order.out.join(PAPERS), order.out.join(KEYS), order.print.then(|| order.out.join(PRINT)));
    Ok(Set { seed: manifest.seed, seats: seats.len(), papers, keys, print, quiz: quiz_folder })
}

/// From a pilot that is the same for every seed, so that a late student's grid is like their classmates'.
fn grid_rows(exam: &Exam) -> Result<Vec<usize>> {
    const PILOT: u64 = 40;
    let keys = (0..PILOT).into_par_iter().map(|seed| exam.paper(seed, "pilot").map(|paper| paper.key));
    rows_needed(&keys.collect::<Result<Vec<_>>>()?)
}

impl Setting {
    /// The folder's own manifest, changed as ordered.
    fn manifest(&self, earlier: Option<&Manifest>, progress: &dyn Progress) -> Result<Manifest> {
        let mut manifest = earlier.cloned().unwrap_or_else(|| Manifest::new(self.seed.unwrap_or_else(fresh_seed)));
        if let Some(seed) = self.seed.filter(|&seed| seed != manifest.seed) {
            // A new exam, for the same class.
            manifest.students.retain(|seat| !seat.dropped && self.roster.is_none());
            manifest = Manifest { students: manifest.students, ..Manifest::new(seed) };
        }
        // A count of numbered papers binds neither an exam that replaces them nor a class.
        if manifest.students.is_empty() && (self.force || self.roster.is_some()) {
            manifest.variants = None;
        }
        manifest.variants = self.variants.or(manifest.variants);
        self.roster.iter().try_for_each(|path| self.enrol(path, &mut manifest, progress))?;
        for id in &self.drop {
            manifest.drop_student(id)?;
        }
        for id in &self.redraw {
            manifest.check_id(id)?;
            *manifest.redraws.entry(id.clone()).or_default() += 1;
        }
        for id in &self.large_print_for {
            manifest.check_id(id)?;
            manifest.large_print.insert(id.clone());
        }
        (manifest.paper_size, manifest.all_large) = (self.paper_size.unwrap_or(manifest.paper_size), self.large_print);
        manifest.deal();
        Ok(manifest)
    }

    /// Those who are no longer on the roster stay, so that a wrong file costs nobody their paper.
    fn enrol(&self, path: &Path, manifest: &mut Manifest, progress: &dyn Progress) -> Result<()> {
        let roster = Roster::read_by(path, self.id_column.as_deref())?;
        roster.notes.iter().take(10).for_each(|note| progress.tell(&format!("note: {}: {note}", path.display())));
        let gone = manifest.enrol(roster.students);
        let staying = gone.iter().filter(|seat| !seat.dropped && !self.force).map(|seat| &seat.student.id);
        let staying = Vec::from_iter(staying.filter(|id| !self.drop.contains(id)));
        if !staying.is_empty() {
            progress.tell(&format!(
                "note: no longer on the roster, and kept until you `--drop` them: {}",
                some_of(&staying)
            ));
        }
        manifest.students.extend(gone.into_iter().map(|seat| Seat { dropped: seat.dropped || self.force, ..seat }));
        Ok(())
    }

    /// Release 0.1.0 stored no digest of the blueprint, so all that can be compared is the shape of a paper.
    fn drawing_without_digest(
        &self,
        exam: &Exam,
        folder: &Folder,
        manifest: &Manifest,
        progress: &dyn Progress,
    ) -> Result<Drawing> {
        let shape = |key: &Key| {
            let questions =
                Vec::from_iter(key.questions.iter().map(|question| (question.kind.clone(), question.marks)));
            (key.title.clone(), key.rubric.clone(), questions)
        };
        let Ok(stored) = Keys::open(folder.path()) else { return Ok(Drawing::All) };
        let changes_class = self.roster.is_some() || !self.drop.is_empty() || !self.redraw.is_empty();
        if shape(stored.first()) != shape(&exam.paper(manifest.seed, "001")?.key) {
            folder.replace_exam("the title, rubric or a question of the papers here differs from the blueprint's")?;
            return Ok(Drawing::All);
        } else if self.force && !changes_class {
            return Ok(Drawing::All);
        }
        progress.tell("note: an earlier release set the papers here; no change to the blueprint reaches them");
        Ok(Drawing::New)
    }

    fn quiz<'a>(&self, exam: &Exam<'a>, manifest: &Manifest) -> Result<Option<Quiz<'a>>> {
        /// A platform draws variants itself, so a large class needs no pool of its own size.
        const POOL_FOR_A_CLASS: usize = 20;
        let variants = manifest.variants.unwrap_or(manifest.students.len().clamp(1, POOL_FOR_A_CLASS) as u64);
        self.quiz_formats.first().map(|_| Quiz::new(exam, manifest.seed, variants)).transpose()
    }
}
