//! The folder that `generate` writes. Files are staged first, so a run is there whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::Paper;
use crate::error::{Error, Result};
use crate::grading::{FORMAT, sheet};
use crate::render::{Format, Renderer};
use crate::{files, input};

const MANIFEST: &str = "exam.toml";
const STAGING: &str = ".unfinished-";
/// Keys first: papers without keys could be handed out and never marked.
const HALVES: [&str; 2] = ["keys", "papers"];

/// What is stored beside the keys.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    /// As text, because TOML's integers stop at 2^63.
    pub seed: String,
}

impl Manifest {
    /// The seed that an exam folder was made with, if it is one.
    pub fn seed(folder: &Path) -> Result<Option<u64>> {
        let path = folder.join("keys").join(MANIFEST);
        if !path.exists() {
            return Ok(None);
        }
        let manifest: Self = input::toml(&files::read_text(&path)?).map_err(|error| error.in_file(path.display()))?;
        let damaged =
            || Error::new("the seed is not a number", "restore the file, or give `--seed`").in_file(path.display());
        manifest.seed.parse().map(Some).map_err(|_| damaged())
    }
}

pub struct Folder {
    path: PathBuf,
    /// Whether the folder was made for this run, and so goes if the run fails.
    is_new: bool,
    staging: Option<tempfile::TempDir>,
    force: bool,
    /// Set once a key or the seed differs from the folder's, which makes everything in it stale.
    supersedes: AtomicBool,
}

impl Folder {
    /// Without `force`, a seed or a key that differs from the folder's own is refused.
    pub fn open(path: &Path, seed: u64, force: bool) -> Result<Self> {
        let unwritable = |error| Error::io("write here", path, &error);
        let folder_seed = if force { Manifest::seed(path).ok().flatten() } else { Manifest::seed(path)? };
        let mut folder = Self {
            path: path.into(),
            is_new: !path.exists(),
            staging: None,
            force,
            supersedes: AtomicBool::new(false),
        };
        if folder_seed.is_some_and(|own| own != seed) {
            folder.supersede("the keys here were made with another seed")?;
        }
        fs::create_dir_all(path).map_err(unwritable)?;
        let abandoned = fs::read_dir(path)
            .map_err(unwritable)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGING));
        abandoned.for_each(|entry| _ = fs::remove_dir_all(entry.path()));
        folder.staging = Some(tempfile::Builder::new().prefix(STAGING).tempdir_in(path).map_err(unwritable)?);
        HALVES.iter().try_for_each(|half| fs::create_dir(folder.staged(half))).map_err(unwritable)?;
        let manifest = toml::to_string(&Manifest { format: FORMAT, seed: seed.to_string() }).unwrap_or_default();
        folder.write(
            "keys",
            MANIFEST,
            format!("# Keep this private: the seed makes every paper and key again.\n{manifest}").as_bytes(),
        )?;
        Ok(folder)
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
    pub fn add(&self, paper: &Paper, formats: &[Format], renderer: &Renderer) -> Result<String> {
        let (id, key) = (&paper.key.paper, paper.key.to_json());
        let name = |extension: &str| format!("{id}.{extension}");
        if !self.is_new
            && fs::read(self.path.join("keys").join(name("json"))).is_ok_and(|stored| stored != key.as_bytes())
        {
            self.supersede(&format!("the key of paper {id} here differs from the new one"))?;
        }
        self.write("keys", &name("json"), key.as_bytes())?;
        self.write("keys", &name("txt"), sheet::filled(&paper.key)?.as_bytes())?;
        self.write("papers", &name("txt"), sheet::blank(&paper.key).as_bytes())?;
        let mut missing_glyphs = String::new();
        for &format in formats {
            // `ID.txt` is the answer sheet.
            let extension = if format == Format::Text { "paper.txt" } else { format.extension() };
            for (half, document) in [("papers", &paper.questions), ("keys", &paper.answers)] {
                let rendered = renderer.render(document, format)?;
                self.write(half, &name(extension), &rendered.bytes)?;
                missing_glyphs += &rendered.missing_glyphs;
            }
        }
        Ok(missing_glyphs)
    }

    /// Moves the staged files into place, beside any of the same exam that are there already.
    pub fn commit(self) -> Result<()> {
        let supersedes = self.supersedes.load(Ordering::Relaxed);
        let move_all = || {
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

impl Drop for Folder {
    fn drop(&mut self) {
        self.staging = None;
        if self.is_new {
            // Fails, rightly, once there is an exam in it.
            _ = fs::remove_dir(&self.path);
        }
    }
}
