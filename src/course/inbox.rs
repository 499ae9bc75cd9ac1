//! The files that students handed in: given singly, in folders or in zips. Nothing is unpacked to disk.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::{files, limits};

/// A file, a folder or a zip that was named.
#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    pub path: PathBuf,
    /// A file's name, or what opens the names of the files inside; empty for a folder or a zip that was named alone.
    pub name: String,
    /// Whether the marker has said that it is their own table, and no student's upload.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_own: bool,
}

impl Source {
    /// The paths of one command.
    pub fn all(paths: &[PathBuf]) -> Vec<Self> {
        let mut namesakes = FxHashMap::<_, usize>::default();
        paths.iter().for_each(|path| *namesakes.entry(path.file_name()).or_default() += 1);
        let source = |path: &PathBuf| {
            let name = match path.file_name().filter(|_| namesakes[&path.file_name()] == 1) {
                _ if paths.len() == 1 && (path.is_dir() || is_zip(path)) => "".into(),
                name => name.unwrap_or(path.as_os_str()).to_string_lossy(),
            };
            Self { path: path.clone(), name: name.into(), is_own: false }
        };
        paths.iter().map(source).collect()
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into()
    }

    /// Every file in it, in a fixed order, but for those that `is_foreign` picks.
    ///
    /// A path that does not exist is an error; a file that cannot be read is an item.
    pub fn items(&self, is_foreign: &dyn Fn(&Path) -> bool) -> Result<Vec<Item>> {
        let metadata = self.path.metadata().map_err(|error| Error::io("read the submission", &self.path, &error))?;
        let mut walk = Walk { source: self, is_foreign, items: Vec::new() };
        match metadata.is_dir() {
            true => walk.folder(&self.path, "")?,
            false => walk.file(self.path.clone(), ""),
        }
        Ok(walk.items)
    }
}

/// One submitted file, not opened yet.
#[derive(Clone)]
pub struct Item {
    /// Its source's name, and its path from there.
    pub name: String,
    /// Its path from its source, or else its file name.
    pub inner: String,
    /// Its source's path, and its own from there.
    pub path: String,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    File(PathBuf),
    Zipped(Arc<Archive>, usize),
    Unreadable(Error),
}

struct Archive {
    path: PathBuf,
    zip: Mutex<zip::ZipArchive<File>>,
}

impl Item {
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.bytes_up_to(&limits::SUBMISSION_FILE)
    }

    pub fn bytes_up_to(&self, limit: &limits::Limit) -> Result<Vec<u8>> {
        match &self.origin {
            Origin::File(path) => files::read(path, limit),
            Origin::Unreadable(error) => Err(error.clone()),
            Origin::Zipped(archive, index) => {
                let mut zip = archive.zip.lock().unwrap_or_else(PoisonError::into_inner);
                let entry = zip.by_index(*index).map_err(|error| damaged_zip(&error))?;
                // Its header may understate its size.
                let (size, mut bytes) = (entry.size(), Vec::new());
                entry.take(size).read_to_end(&mut bytes).map_err(|error| damaged_zip(&error))?;
                Ok(bytes)
            }
        }
    }

    /// The zip or the folder that it lies in.
    pub fn container(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => path.parent(),
            Origin::Zipped(archive, _) => Some(&archive.path),
            Origin::Unreadable(_) => None,
        }
    }

    /// When it was last saved. A zip's times have no zone, and count as UTC.
    pub fn saved(&self) -> Option<Timestamp> {
        match &self.origin {
            Origin::File(path) => path.metadata().ok()?.modified().ok()?.try_into().ok(),
            Origin::Zipped(archive, index) => {
                let time = archive.zip.lock().ok()?.by_index_raw(*index).ok()?.last_modified()?;
                let [month, day, hour, minute, second] =
                    [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(u8::cast_signed);
                let civil = jiff::civil::DateTime::new(time.year().cast_signed(), month, day, hour, minute, second, 0);
                jiff::tz::Offset::UTC.to_timestamp(civil.ok()?).ok()
            }
            Origin::Unreadable(_) => None,
        }
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn damaged_zip(error: &dyn std::fmt::Display) -> Error {
    Error::new(format!("the zip cannot be read: {error}"), "download it again, or unpack it by hand")
}

/// What systems and editors leave beside real files.
fn is_litter(name: &str) -> bool {
    name.split('/').any(|part| {
        // Moodle starts a folder's name with the student's, which may start with a dot.
        let is_hidden = part.starts_with("._") || part.starts_with('.') && !part.contains("_assignsubmission_");
        is_hidden && part != "." && part != ".."
            || part.starts_with("~$")
            || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part)
    })
}

pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { [folder, name].concat() } else { [folder, "/", name].concat() }
}

struct Walk<'a> {
    source: &'a Source,
    is_foreign: &'a dyn Fn(&Path) -> bool,
    items: Vec<Item>,
}

impl Walk<'_> {
    /// `inner` is empty for the source itself.
    fn add(&mut self, inner: String, origin: Origin) {
        let path = joined(self.source.path.to_string_lossy().replace('\\', "/").trim_end_matches('/'), &inner);
        let or_own = |name: String| if name.is_empty() { self.source.file_name() } else { name };
        self.items.push(Item { name: or_own(joined(&self.source.name, &inner)), inner: or_own(inner), path, origin });
    }

    fn folder(&mut self, folder: &Path, inner: &str) -> Result<()> {
        let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        let mut entries = entries.map_err(|error| Error::io("list the folder", folder, &error))?;
        entries.sort_by_cached_key(std::fs::DirEntry::file_name);
        for entry in entries {
            let (own, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let inner = joined(inner, &own);
            match entry.file_type() {
                _ if is_litter(&own) || (self.is_foreign)(&path) => {}
                Ok(kind) if kind.is_dir() => self.folder(&path, &inner)?,
                Ok(kind) if kind.is_file() || path.is_file() => self.file(path, &inner),
                _ => self
                    .add(inner, Origin::Unreadable(Error::new("this is not an ordinary file", "replace it with one"))),
            }
        }
        Ok(())
    }

    fn file(&mut self, path: PathBuf, inner: &str) {
        if !is_zip(&path) {
            return self.add(inner.into(), Origin::File(path));
        }
        match zipped(path) {
            Ok(entries) => entries.into_iter().for_each(|(name, origin)| self.add(joined(inner, &name), origin)),
            Err(error) => self.add(inner.into(), Origin::Unreadable(error)),
        }
    }
}

fn zipped(path: PathBuf) -> Result<Vec<(String, Origin)>> {
    let file = File::open(&path).map_err(|error| Error::io("read the zip", &path, &error))?;
    let mut zip = zip::ZipArchive::new(file).map_err(|error| damaged_zip(&error))?;
    let (mut entries, mut total) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged_zip(&error))?;
        let name = entry.name().map_err(|error| damaged_zip(&error))?.replace('\\', "/");
        if entry.is_file() && !is_litter(&name) {
            let fits = limits::SUBMISSION_FILE.check(entry.size() as usize);
            total += if fits.is_ok() { entry.size() as usize } else { 0 };
            entries.push((name, index, fits));
        }
    }
    limits::ARCHIVE.check(total)?;
    if entries.is_empty() {
        return Err(Error::new("the zip is empty", "ask for it again"));
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    let archive = Arc::new(Archive { path, zip: Mutex::new(zip) });
    let origin =
        |index, fits: Result<()>| fits.map_or_else(Origin::Unreadable, |()| Origin::Zipped(archive.clone(), index));
    Ok(entries.into_iter().map(|(name, index, fits)| (name, origin(index, fits))).collect())
}
