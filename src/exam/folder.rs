//! The folder that `generate` writes. Files are staged first, so a run is there whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use rustc_hash::FxHashSet;

use super::paper::blank_sheet;
use super::{Manifest, Paper, Seat, manifest};
use crate::error::{Error, Result};
use crate::grading::{Key, sheet};
use crate::render::{Format, Renderer, Stack};

const STAGING: &str = ".unfinished-";
/// Keys first: papers without keys could be handed out and never marked.
const HALVES: [&str; 2] = ["keys", "papers"];
const QUIZ: &str = "quiz";
const PRINT: &str = "print.pdf";

pub struct Folder {
    path: PathBuf,
    /// Whether the folder was made for this run, and so goes if the run fails.
    is_new: bool,
    staging: Option<tempfile::TempDir>,
    force: bool,
    /// Set once a key or the seed differs from the folder's, which makes everything in it stale.
    supersedes: AtomicBool,
    /// Whether the class, or who has which paper, differs from the folder's.
    is_rearranged: bool,
    /// The file names of papers that this run redraws, each with the folder that its earlier files go to.
    redrawn: Vec<(String, PathBuf)>,
}

impl Folder {
    /// Without `force`, a seed or a key that differs from the folder's own is refused.
    pub fn open(path: &Path, manifest: &Manifest, force: bool) -> Result<Self> {
        let unwritable = |error| Error::io("write here", path, &error);
        let earlier = Self::manifest(path, force)?;
        let mut folder = Self {
            path: path.into(),
            is_new: !path.exists(),
            staging: None,
            force,
            supersedes: AtomicBool::new(false),
            is_rearranged: false,
            redrawn: Vec::new(),
        };
        if let Some(earlier) = earlier {
            folder.compare(&earlier, manifest)?;
        }
        fs::create_dir_all(path).map_err(unwritable)?;
        let abandoned = fs::read_dir(path)
            .map_err(unwritable)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGING));
        abandoned.for_each(|entry| _ = fs::remove_dir_all(entry.path()));
        folder.staging = Some(tempfile::Builder::new().prefix(STAGING).tempdir_in(path).map_err(unwritable)?);
        HALVES.iter().try_for_each(|half| fs::create_dir(folder.staged(half))).map_err(unwritable)?;
        folder.write("keys", manifest::FILE, manifest.to_toml().as_bytes())?;
        Ok(folder)
    }

    /// The manifest of the exam that is there already. With `force`, a damaged one counts as none.
    pub fn manifest(path: &Path, force: bool) -> Result<Option<Manifest>> {
        Manifest::read(&path.join("keys")).or_else(|error| if force { Ok(None) } else { Err(error) })
    }

    fn compare(&mut self, earlier: &Manifest, manifest: &Manifest) -> Result<()> {
        self.is_rearranged = earlier.to_toml() != manifest.to_toml();
        if earlier.seed != manifest.seed {
            return self.supersede("the keys here were made with another seed");
        }
        let seats = manifest.seats();
        let ids: FxHashSet<&String> = seats.iter().map(|seat| &seat.student.id).collect();
        if let Some(gone) = earlier.students.iter().find(|seat| !ids.contains(&seat.student.id)) {
            self.supersede(&format!("student {} has a paper here and none in the new exam", gone.student.id))?;
        }
        for Seat { student, file, .. } in &seats {
            if let Some(times) =
                manifest.redraws.get(&student.id).filter(|&now| Some(now) != earlier.redraws.get(&student.id))
            {
                self.redrawn.push((file.clone(), self.path.join("keys/replaced").join(format!("{file}-{times}"))));
            }
        }
        Ok(())
    }

    fn supersede(&self, cause: &str) -> Result<()> {
        self.supersedes.store(true, Ordering::Relaxed);
        let remedy = "choose another `--out`, or add `--force` to replace this exam; papers already handed out could then not be marked";
        if self.force { Ok(()) } else { Err(Error::new(cause, remedy).in_file(self.path.display())) }
    }

    fn staged(&self, name: &str) -> PathBuf {
        self.staging.as_ref().map_or(self.path.as_path(), tempfile::TempDir::path).join(name)
    }

    fn write(&self, half: &str, name: &str, bytes: &[u8]) -> Result<()> {
        fs::write(self.staged(half).join(name), bytes)
            .map_err(|error| Error::io("write", &self.path.join(half).join(name), &error))
    }

    /// Stages a key, unless it would silently replace another.
    fn write_key(&self, folder: &str, file: &str, key: &Key, may_differ: bool) -> Result<()> {
        let (name, json) = (format!("{file}.json"), key.to_json());
        let differs = || fs::read(self.path.join(folder).join(&name)).is_ok_and(|stored| stored != json.as_bytes());
        if !self.is_new && !may_differ && differs() {
            self.supersede(&format!("the key of paper {} here differs from the new one", key.paper))?;
        }
        self.write(folder, &name, json.as_bytes())
    }

    /// Stages a paper and its key. Returns the characters that no font could print.
    pub fn add(&self, seat: &Seat, paper: &Paper, formats: &[Format], renderer: &Renderer) -> Result<String> {
        let name = |extension: &str| format!("{}.{extension}", seat.file);
        self.write_key("keys", &seat.file, &paper.key, self.redrawn.iter().any(|(file, _)| *file == seat.file))?;
        self.write("keys", &name("txt"), sheet::filled(&paper.key)?.as_bytes())?;
        self.write("papers", &name("txt"), blank_sheet(&paper.key, &seat.student.name).as_bytes())?;
        let mut missing_glyphs = String::new();
        for &format in formats {
            for (half, document) in [("papers", &paper.questions), ("keys", &paper.answers)] {
                let rendered = renderer.render(document, format)?;
                self.write(half, &name(ending(format)), &rendered.bytes)?;
                missing_glyphs += &rendered.missing_glyphs;
            }
        }
        Ok(missing_glyphs)
    }

    /// Stages a quiz's files, and the keys that mark its essays.
    pub fn add_quiz<'a>(&self, files: &[(&str, Vec<u8>)], mut keys: impl Iterator<Item = &'a Key>) -> Result<PathBuf> {
        let folder = format!("{QUIZ}/keys");
        fs::create_dir_all(self.staged(&folder)).map_err(|error| Error::io("write here", &self.path, &error))?;
        keys.try_for_each(|key| self.write_key(&folder, &key.paper, key, false))?;
        files.iter().try_for_each(|(name, bytes)| self.write(QUIZ, name, bytes))?;
        Ok(self.path.join(QUIZ))
    }

    /// Joins the staged PDF papers into one file for the printer.
    pub fn add_print(&self, seats: &[Seat]) -> Result<PathBuf> {
        let mut stack = Stack::default();
        for seat in seats {
            let path = self.staged("papers").join(format!("{}.pdf", seat.file));
            stack.add(&fs::read(&path).map_err(|error| Error::io("read the file", &path, &error))?)?;
        }
        self.write("", PRINT, &stack.finish()?)?;
        Ok(self.path.join(PRINT))
    }

    /// An earlier run's file for the printer, if it no longer holds this exam's papers. Committing removes it.
    pub fn stale_print(&self) -> Option<PathBuf> {
        let is_stale = self.is_rearranged || self.supersedes.load(Ordering::Relaxed);
        Some(self.path.join(PRINT)).filter(|print| is_stale && print.exists() && !self.staged(PRINT).exists())
    }

    /// Puts a redrawn paper's earlier files away, in every format, so that none is handed out and it can still be marked.
    fn shelve(&self, file: &str, shelf: &Path) -> std::io::Result<()> {
        for half in HALVES {
            fs::create_dir_all(shelf.join(half))?;
            for ending in Format::value_variants().iter().map(|&format| ending(format)).chain(["json", "txt"]) {
                let name = Path::new(half).join(format!("{file}.{ending}"));
                if self.path.join(&name).exists() {
                    fs::rename(self.path.join(&name), shelf.join(name))?;
                }
            }
        }
        Ok(())
    }

    /// Moves the staged files into place, beside any of the same exam that are there already.
    pub fn commit(self) -> Result<()> {
        let supersedes = self.supersedes.load(Ordering::Relaxed);
        let move_all = || {
            self.redrawn.iter().try_for_each(|(file, shelf)| self.shelve(file, shelf))?;
            self.stale_print().map(fs::remove_file).transpose()?;
            let entries = [HALVES[0], HALVES[1], QUIZ, PRINT];
            for entry in entries.iter().rev().filter(|entry| supersedes && self.path.join(entry).exists()) {
                fs::rename(self.path.join(entry), self.staged(&format!("old-{entry}")))?;
            }
            let mut staged = entries.iter().filter(|entry| self.staged(entry).exists());
            staged.try_for_each(|entry| merge(&self.staged(entry), &self.path.join(entry)))
        };
        move_all().map_err(|error| Error::io("move the exam into place", &self.path, &error))
    }
}

fn merge(from: &Path, to: &Path) -> std::io::Result<()> {
    if !(from.is_dir() && to.exists()) {
        return fs::rename(from, to);
    }
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|entry| merge(&entry.path(), &to.join(entry.file_name()))))
}

fn ending(format: Format) -> &'static str {
    // `ID.txt` is the answer sheet.
    if format == Format::Text { "paper.txt" } else { format.extension() }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.staging = None;
        if self.is_new {
            // Fails, rightly, once there is an exam in it.
            _ = fs::remove_dir(&self.path);
        }
    }
}
