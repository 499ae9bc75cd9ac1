//! The folder that `generate` writes. Files are staged first, so a run is there whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use rustc_hash::FxHashSet;

use super::{Manifest, Paper, Seat, manifest};
use crate::error::{Error, Result};
use crate::grading::sheet;
use crate::render::{Format, Renderer};

const STAGING: &str = ".unfinished-";
/// Keys first: papers without keys could be handed out and never marked.
const HALVES: [&str; 2] = ["keys", "papers"];

pub struct Folder {
    path: PathBuf,
    /// Whether the folder was made for this run, and so goes if the run fails.
    is_new: bool,
    staging: Option<tempfile::TempDir>,
    force: bool,
    /// Set once a key or the seed differs from the folder's, which makes everything in it stale.
    supersedes: AtomicBool,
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

    /// Stages a paper and its key. Returns the characters that no font could print.
    pub fn add(&self, file: &str, paper: &Paper, formats: &[Format], renderer: &Renderer) -> Result<String> {
        let (id, key) = (&paper.key.paper, paper.key.to_json());
        let name = |extension: &str| format!("{file}.{extension}");
        if !self.is_new
            && !self.redrawn.iter().any(|(redrawn, _)| redrawn == file)
            && fs::read(self.path.join("keys").join(name("json"))).is_ok_and(|stored| stored != key.as_bytes())
        {
            self.supersede(&format!("the key of paper {id} here differs from the new one"))?;
        }
        self.write("keys", &name("json"), key.as_bytes())?;
        self.write("keys", &name("txt"), sheet::filled(&paper.key)?.as_bytes())?;
        self.write("papers", &name("txt"), sheet::blank(&paper.key).as_bytes())?;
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
            for half in HALVES.iter().rev().filter(|half| supersedes && self.path.join(half).exists()) {
                fs::rename(self.path.join(half), self.staged(&format!("old-{half}")))?;
            }
            for half in HALVES {
                let (from, to) = (self.staged(half), self.path.join(half));
                if to.exists() {
                    fs::read_dir(from)?.try_for_each(|entry| {
                        entry.and_then(|entry| fs::rename(entry.path(), to.join(entry.file_name())))
                    })?;
                } else {
                    fs::rename(from, to)?;
                }
            }
            Ok(())
        };
        move_all().map_err(|error| Error::io("move the exam into place", &self.path, &error))
    }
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
