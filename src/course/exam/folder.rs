//! The folder that `generate` writes. A run is there whole or not at all, and what it replaces is shelved, not deleted.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{self, KEYS, MARKERS, PAPERS, PRINT, QUIZ, QUIZ_KEYS, SHELF, SOURCES};
use super::manifest::{self, Manifest, Seat};
use super::mark_sheet;
use crate::base::error::{Error, Result};
use crate::base::files::names_in;
use crate::base::moves::Moves;
use crate::base::staging::Staging;
use crate::course::handed_out;
use crate::course::progress::Progress;
use crate::document::Picture;
use crate::quiz::{Quiz, QuizFormat};
use crate::render::{Format, Renderer, Stack};

/// Which papers a run draws.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawing {
    /// Only those that are not there yet. The stored ones are kept.
    New,
    /// All, since what they come from has changed. A key that then differs makes it another exam.
    All,
}

pub struct Folder {
    pub(super) staging: Staging,
    /// The manifest of the exam that is there already.
    pub earlier: Option<Manifest>,
    force: bool,
    /// Set once a key or the seed differs from the folder's.
    replaces_exam: AtomicBool,
    replaces_quiz: AtomicBool,
    /// Set once a paper, or who is to get it, is not what it was.
    has_changed: AtomicBool,
    spared: Mutex<Vec<String>>,
}

impl Folder {
    /// Locks the folder. Without `force`, a run that would replace the exam there is refused.
    pub fn open(path: &Path, force: bool) -> Result<Self> {
        let staging = Staging::new(path)?;
        let earlier = Manifest::read(path).or_else(|damaged| if force { Ok(None) } else { Err(damaged) })?;
        let [replaces_exam, replaces_quiz, has_changed] = Default::default();
        Ok(Self { staging, earlier, force, replaces_exam, replaces_quiz, has_changed, spared: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        self.staging.folder()
    }

    /// Tells from the manifests whether the stored papers can stand.
    pub fn compare(&self, manifest: &Manifest) -> Result<Drawing> {
        let Some(earlier) = &self.earlier else { return Ok(Drawing::All) };
        let now: FxHashMap<&str, &Seat> = manifest.students.iter().map(|seat| (&*seat.student.id, seat)).collect();
        let gone = earlier.students.iter().find(|seat| !now.contains_key(&*seat.student.id));
        let is_dealt_anew = earlier.students.iter().any(|seat| {
            let is_redrawn = manifest.redraws.contains_key(&seat.student.id);
            !is_redrawn && now.get(&*seat.student.id).is_some_and(|now| now.version != seat.version)
        });
        let order = |manifest: &Manifest| Vec::from_iter(manifest.seats().into_iter().map(|seat| seat.file));
        let (before, after) = (order(earlier), order(manifest));
        self.has_changed.store(before != after, Ordering::Relaxed);
        if earlier.seed != manifest.seed {
            self.replace_exam("the keys here were made with another seed")?;
        } else if let Some(gone) = gone {
            self.replace_exam(&format!("student {} has a paper here and none in the new exam", gone.student.id))?;
        } else if self.force && manifest.students.is_empty() && after.len() < before.len() {
            self.replace_exam("there are more papers here")?;
        }
        let is_edited = earlier.content.is_some() && earlier.content != manifest.content;
        Ok(if self.is_replacing() || is_edited || is_dealt_anew { Drawing::All } else { Drawing::New })
    }

    /// Refuses without `force`.
    pub fn replace_exam(&self, cause: &str) -> Result<()> {
        self.replaces_exam.store(true, Ordering::Relaxed);
        let remedy = "name the blueprint as it was, choose another `--out`, or add `--force` to set this exam aside for a new one";
        if self.force { Ok(()) } else { Err(Error::new(cause, remedy).in_file(self.path().display())) }
    }

    pub(super) fn is_replacing(&self) -> bool {
        self.replaces_exam.load(Ordering::Relaxed)
    }

    pub(super) fn note_change(&self) {
        self.has_changed.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    /// Keeps a file in place of its staged twin, unless the whole exam is replaced.
    pub(super) fn spare(&self, name: String) {
        self.spared.lock().unwrap_or_else(PoisonError::into_inner).push(name);
    }

    /// A file of the exam that is there.
    pub(super) fn stored(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.staging.target(name)).ok()
    }

    /// A file as it will be after this run.
    pub(super) fn current(&self, name: &str) -> Option<Vec<u8>> {
        std::fs::read(self.staging.staged(name)).ok().or_else(|| self.stored(name))
    }

    /// Stages a quiz's files and the keys that mark its essays, unless the quiz that is there must stand.
    pub fn add_quiz(&self, quiz: &Quiz, formats: &[QuizFormat], drawing: Drawing, renderer: &Renderer) -> Result<bool> {
        let keys: Vec<_> = quiz.keys().map(|key| (format!("{QUIZ_KEYS}/{}.json", key.paper), key.to_json())).collect();
        let file = |format: QuizFormat| format!("{QUIZ}/{}", format.file_name());
        if keys.par_iter().any(|(name, json)| self.stored(name).is_some_and(|stored| stored != json.as_bytes())) {
            match drawing {
                Drawing::All => self.replace_exam("the quiz here differs from the new one")?,
                Drawing::New if self.force => self.replaces_quiz.store(true, Ordering::Relaxed),
                Drawing::New if formats.iter().all(|&format| self.staging.target(file(format)).exists()) => {
                    return Ok(false);
                }
                Drawing::New => {
                    let cause = "another release set the quiz here, so it cannot be written in a new format";
                    let remedy = "add `--force` to set that quiz aside for a new one; the papers stay as they are";
                    return Err(Error::new(cause, remedy).in_file(self.path().display()));
                }
            }
        }
        let (files, keys) = rayon::join(
            || formats.iter().try_for_each(|&format| self.staging.write(&file(format), &quiz.write(format, renderer)?)),
            || keys.par_iter().try_for_each(|(name, json)| self.staging.write(name, json.as_bytes())),
        );
        files.and(keys).map(|()| true)
    }

    /// Joins the PDF papers, new or stored, into one file for the printer.
    pub fn add_print(&self, seats: &[Seat]) -> Result<()> {
        let mut stack = Stack::two_sided();
        for seat in seats {
            let name = layout::document(PAPERS, &seat.file, Format::Pdf);
            let shelved = || self.stored(&format!("{}/{name}", layout::dropped(&seat.file)));
            let pdf = self.current(&name).or_else(shelved);
            let lacking = || {
                let cause = format!("paper {} has no PDF, and none can be made of it any more", seat.student.id);
                Error::new(cause, "print the files in papers/, or give that student a new paper with `--redraw`")
            };
            stack.add(&pdf.ok_or_else(lacking)?)?;
        }
        self.staging.write(PRINT, &stack.finish()?)
    }

    pub fn add_extra_sheet(&self, pdf: &[u8]) -> Result<()> {
        self.staging.write(layout::EXTRA_SHEET, pdf)
    }

    /// Moves the staged files into place, beside any of the same exam that are there already.
    pub fn commit(&self, manifest: &Manifest, progress: &dyn Progress) -> Result<()> {
        let mut manifest = manifest.clone();
        manifest.students.retain(|seat| !(seat.dropped && self.is_replacing()));
        self.staging.write(manifest::PATH, manifest.to_toml().as_bytes())?;
        let (mut moves, mut notes) = (self.staging.moves(), Vec::new());
        let shelved = self.clear_the_way(&manifest, &mut moves);
        if let Some(shelf) = shelved.map_err(|error| Error::io("list the folder", self.path(), &error))? {
            let shelf = self.staging.target(shelf);
            notes.push(format!("note: what was replaced is now in {}, and can be marked from there", shelf.display()));
        }
        if self.is_replacing() || self.has_changed() {
            if self.staging.target(PRINT).exists() && !self.staging.staged(PRINT).exists() {
                moves.discard(PRINT);
                let print = self.staging.target(PRINT);
                notes.push(format!(
                    "note: {} was out of date and is removed; add `--print` for a new one",
                    print.display()
                ));
            }
            notes.extend(handed_out::withdraw(self.path(), &mut moves));
        }
        self.staging.publish(moves, manifest::PATH)?;
        notes.iter().for_each(|note| progress.tell(note));
        Ok(())
    }

    /// Returns the shelf of an exam or a quiz that is replaced.
    fn clear_the_way(&self, manifest: &Manifest, moves: &mut Moves) -> io::Result<Option<PathBuf>> {
        let shelf = moves.free_name("replaced/exam");
        let replaces_quiz = self.is_replacing() || self.replaces_quiz.load(Ordering::Relaxed);
        if replaces_quiz {
            let is_ours = |name: &str| name == KEYS || QuizFormat::ALL.iter().any(|format| format.file_name() == name);
            moves.empty(QUIZ, is_ours, Some(&shelf))?;
        }
        if self.is_replacing() {
            let names = names_in(&self.staging.target(KEYS))?;
            let files = names.iter().filter_map(|name| name.strip_suffix(".json")).flat_map(layout::all);
            let ours: FxHashSet<String> =
                files.chain([manifest::PATH, SOURCES, SHELF, MARKERS].map(String::from)).collect();
            for folder in [KEYS, PAPERS] {
                moves.empty(
                    folder,
                    |name| ours.contains(&format!("{folder}/{name}")) || name.starts_with(Picture::PREFIX),
                    Some(&shelf),
                )?;
            }
            moves.shelve(mark_sheet::FILE, &shelf);
        } else {
            let spared = self.spared.lock().unwrap_or_else(PoisonError::into_inner);
            spared.iter().try_for_each(|name| std::fs::remove_file(self.staging.staged(name)))?;
            self.earlier.iter().for_each(|earlier| move_single_papers(earlier, manifest, moves));
        }
        Ok(replaces_quiz.then_some(shelf))
    }
}

/// Puts away the files of papers that are redrawn or dropped, so that none is handed out, and fetches back those of
/// students who return.
fn move_single_papers(earlier: &Manifest, manifest: &Manifest, moves: &mut Moves) {
    let were_dropped: FxHashSet<&str> =
        earlier.students.iter().filter(|seat| seat.dropped).map(|seat| seat.file.as_str()).collect();
    for Seat { student, file, .. } in manifest.seats() {
        let redraws = manifest.redraws.get(&student.id);
        if let Some(times) = redraws.filter(|_| redraws != earlier.redraws.get(&student.id)) {
            let shelf = PathBuf::from(layout::redrawn(&file, *times));
            layout::all(&file).for_each(|name| moves.shelve(name, &shelf));
            moves.rename(layout::dropped(&file), shelf.join("dropped"));
        } else if were_dropped.contains(file.as_str()) {
            let shelf = PathBuf::from(layout::dropped(&file));
            layout::printed(PAPERS, &file).for_each(|name| moves.rename(shelf.join(&name), name));
        }
    }
    for Seat { file, .. } in manifest.students.iter().filter(|seat| seat.dropped && !were_dropped.contains(&*seat.file))
    {
        layout::printed(PAPERS, file).for_each(|name| moves.shelve(name, Path::new(&layout::dropped(file))));
    }
}
