//! The folder that `grade --out` writes. Files are staged first, so that a failed run leaves earlier results whole.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Findings, Overrides, Round, Script, report};
use crate::error::{Error, Result};
use crate::exam::gradebook::{self, Entry};
use crate::files;
use crate::render::{Format, Renderer};

const FEEDBACK: &str = "feedback";
const UPLOAD: &str = "upload.csv";
const MOODLE_ZIP: &str = "moodle-feedback.zip";

pub struct Results {
    path: PathBuf,
    staging: tempfile::TempDir,
    /// The gradebook that was there before.
    pub earlier: Vec<Entry>,
}

impl Results {
    pub fn open(path: &Path) -> Result<Self> {
        let stage = || {
            fs::create_dir_all(path)?;
            let staging = tempfile::Builder::new().prefix(".unfinished-").tempdir_in(path)?;
            fs::create_dir(staging.path().join(FEEDBACK)).map(|()| staging)
        };
        let staging = stage().map_err(|error| Error::io("write here", path, &error))?;
        Ok(Self { path: path.into(), staging, earlier: gradebook::read(path).unwrap_or_default() })
    }

    /// A distinct, harmless file name for the feedback of each script that counts.
    pub fn feedback_names(scripts: &[Script]) -> Vec<Option<String>> {
        let mut taken = FxHashSet::default();
        let name = |(script, number): (&Script, usize)| {
            let stem = files::safe_name(&script.owner);
            let numbered = (number..).map(|number| format!("{stem}-{number}"));
            let mut names = [stem.clone()].into_iter().chain(numbered).take_while(|_| script.counts);
            names.find(|name| taken.insert(name.to_lowercase()))
        };
        scripts.iter().zip(1..).map(name).collect()
    }

    pub fn add_feedback(&self, name: &str, format: Format, bytes: &[u8]) -> Result<()> {
        self.write(&format!("{FEEDBACK}/{name}.{}", format.extension()), bytes)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::write(self.staging.path().join(name), bytes)
            .map_err(|error| Error::io("write", &self.path.join(name), &error))
    }

    /// Writes what needs the whole class, and moves it all into place. Returns the names of the files to upload.
    pub fn finish(
        self,
        round: &Round,
        findings: &mut Findings,
        formats: &[Format],
        renderer: &Renderer,
    ) -> Result<Vec<&'static str>> {
        let (key, mut uploads) = (round.keys.first(), Vec::new());
        self.write(gradebook::FILE, &gradebook::csv(&findings.rows, key.questions.len()))?;
        self.write("gradebook.xlsx", &gradebook::xlsx(&findings.rows, key.questions.len())?)?;
        if let Some(sheet) = &round.sheet {
            let (filled, left_out) = sheet.filled(&findings.rows);
            findings.left_out = left_out;
            self.write(UPLOAD, &filled)?;
            uploads.push(UPLOAD);
        }
        let zipped = self.zip_for_moodle(findings, formats);
        uploads.extend(zipped.map_err(|error| Error::io("write", &self.path.join(MOODLE_ZIP), &error))?);
        let pages = [
            ("review.html", findings.document(&key.title, round.wording)),
            ("report.html", report::document(&findings.rows, key, round.wording)),
        ];
        round.wording.check()?;
        for (name, page) in pages {
            self.write(name, &renderer.render(&page, Format::Html)?.bytes)?;
        }
        self.publish().map_err(|error| Error::io("move the results into place", &self.path, &error))?;
        Ok(uploads)
    }

    /// Each Moodle participant's feedback, under the name that their submission came with.
    fn zip_for_moodle(&self, findings: &Findings, formats: &[Format]) -> std::io::Result<Option<&'static str>> {
        let prefixes = findings.rows.iter().filter_map(|row| Some((row, &row.sender.as_ref()?.return_prefix)));
        let mut taken = FxHashSet::default();
        let returned: Vec<_> = prefixes.filter(|(_, prefix)| !prefix.is_empty() && taken.insert(*prefix)).collect();
        if returned.is_empty() {
            return Ok(None);
        }
        let staged = self.staging.path();
        let mut zip = zip::ZipWriter::new(std::io::BufWriter::new(File::create(staged.join(MOODLE_ZIP))?));
        let extensions: std::collections::BTreeSet<&str> = formats.iter().map(|format| format.extension()).collect();
        for (row, prefix) in returned {
            for extension in &extensions {
                zip.start_file(format!("{prefix}feedback.{extension}"), zip::write::SimpleFileOptions::default())?;
                zip.write_all(&fs::read(staged.join(FEEDBACK).join(format!("{}.{extension}", row.feedback)))?)?;
            }
        }
        zip.finish()?.flush().map(|()| Some(MOODLE_ZIP))
    }

    fn publish(&self) -> std::io::Result<()> {
        let (staged, feedback) = (self.staging.path(), self.path.join(FEEDBACK));
        let names_in = |folder: &Path| {
            fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()
        };
        // A spreadsheet program may hold one of these open; find out before anything has moved.
        for name in names_in(staged)?.into_iter().filter(|name| name != FEEDBACK && self.path.join(name).exists()) {
            File::options().write(true).open(self.path.join(name))?;
        }
        // The earlier run's files would give old marks. Anything else in the folder is the user's.
        let uploads = [UPLOAD, MOODLE_ZIP].into_iter().filter(|_| !self.earlier.is_empty());
        let mut stale: Vec<PathBuf> = uploads.map(|name| self.path.join(name)).collect();
        if feedback.exists() {
            let earlier: FxHashSet<&str> = self.earlier.iter().map(|entry| entry.feedback.as_str()).collect();
            let is_earlier = |path: &PathBuf| {
                path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| earlier.contains(stem))
            };
            stale.extend(names_in(&feedback)?.into_iter().map(|name| feedback.join(name)).filter(is_earlier));
        }
        stale.iter().filter(|path| path.is_file()).try_for_each(fs::remove_file)?;
        let move_all = |from: &Path, to: &Path| {
            names_in(from)?.into_iter().try_for_each(|name| fs::rename(from.join(&name), to.join(name)))
        };
        if feedback.exists() {
            move_all(&staged.join(FEEDBACK), &feedback)?;
            fs::remove_dir(staged.join(FEEDBACK))?;
        }
        move_all(staged, &self.path)?;
        match File::create_new(self.path.join(Overrides::FILE)) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => Ok(()),
            file => file?.write_all(Overrides::TEMPLATE.as_bytes()),
        }
    }
}
