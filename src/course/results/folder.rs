//! The folder that `grade --out` writes. It replaces only what it wrote itself, and a failed run leaves that whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::findings::Findings;
use super::record::{self, Inputs, Record};
use super::report::Tally;
use super::{gradebook, review};
use crate::base::counting::some_of;
use crate::base::error::{Error, Result};
use crate::base::file_names::safe_name;
use crate::base::files::names_in;
use crate::base::staging::Staging;
use crate::course::decisions::{Memory, Overrides};
use crate::course::handed_out;
use crate::course::platform::moodle;
use crate::course::progress::Progress;
use crate::course::round::Round;
use crate::course::script::Script;
use crate::render::{Format, Renderer};

const FEEDBACK: &str = "feedback";
const WORKBOOK: &str = "gradebook.xlsx";
const REVIEW: &str = "review.html";
const REPORT: &str = "report.html";
const UPLOAD: &str = "upload.csv";
const MOODLE_ZIP: &str = "moodle-feedback.zip";
/// The last two are in the order in which Moodle must get them.
pub(super) const FILES: [&str; 6] = [gradebook::FILE, WORKBOOK, REVIEW, REPORT, UPLOAD, MOODLE_ZIP];
/// Opens the name of a folder of files that somebody had changed.
const EDITED: &str = "edited";

pub fn feedback(name: &str, format: Format) -> String {
    format!("{FEEDBACK}/{name}.{}", format.extension())
}

/// Whether a name in a results folder is one of the results.
pub fn is_own_name(name: &str) -> bool {
    FILES.contains(&name)
        || [FEEDBACK, record::FILE, Overrides::FILE, handed_out::FOLDER, "follow-up"].contains(&name)
        || name.strip_prefix(EDITED).is_some_and(|number| number.parse::<i32>().is_ok())
}

pub struct Results {
    staging: Staging,
    /// Of the results that were there before.
    pub earlier: Record,
    written: Mutex<BTreeMap<String, Option<u32>>>,
}

impl Results {
    /// Locks the folder. With `is_fresh`, a damaged record counts as none.
    pub fn open(path: &Path, is_fresh: bool) -> Result<Self> {
        let staging = Staging::new(path)?;
        let earlier = Record::read(path)
            .or_else(|damaged| if is_fresh { Ok(Record::of_gradebook(path)) } else { Err(damaged) })?;
        let results = Self { staging, earlier: earlier.unwrap_or_default(), written: Mutex::default() };
        results.refuse_foreign(FILES[..4].iter().copied().filter(|name| path.join(name).exists()))?;
        Ok(results)
    }

    /// Whether a folder holds results.
    pub fn are_in(folder: &Path) -> bool {
        folder.join(record::FILE).exists()
    }

    pub fn path(&self) -> &Path {
        self.staging.folder()
    }

    /// `names` are of files that are there, and that this run would replace.
    fn refuse_foreign<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        match &Vec::from_iter(names.filter(|name| !self.earlier.written.contains_key(*name)))[..] {
            [] => Ok(()),
            foreign => {
                let cause = format!("marking would replace what it did not write: {}", some_of(foreign));
                Err(Error::new(cause, "move that away, or choose another `--out`").in_file(self.path().display()))
            }
        }
    }

    /// A distinct, harmless file name for the feedback of each script that counts.
    pub fn feedback_names(scripts: &[Script]) -> Vec<Option<String>> {
        let mut taken = FxHashSet::default();
        let name = |(script, number): (&Script, usize)| {
            let stem = safe_name(&script.owner);
            let numbered = (number..).map(|number| format!("{stem}-{number}"));
            let mut names = [stem.clone()].into_iter().chain(numbered).take_while(|_| script.counts);
            names.find(|name| taken.insert(name.to_lowercase()))
        };
        scripts.iter().zip(1..).map(name).collect()
    }

    pub fn add_feedback(&self, name: &str, format: Format, bytes: &[u8]) -> Result<()> {
        self.write(feedback(name, format), bytes)
    }

    fn write(&self, name: impl Into<String>, bytes: &[u8]) -> Result<()> {
        let (name, checksum) = (name.into(), crc32fast::hash(bytes));
        self.staging.write(&name, bytes)?;
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(name, Some(checksum));
        Ok(())
    }

    /// Stages what needs the whole class. Returns the files for a platform, in the order in which it must get them.
    pub fn add_class(
        &self,
        round: &Round,
        findings: &Findings,
        tally: &Tally,
        formats: &[Format],
        renderer: &Renderer,
    ) -> Result<Vec<PathBuf>> {
        let (key, wording) = (round.keys.first(), round.grader.wording.in_words(&round.keys.first().words));
        let table =
            gradebook::Table { rows: &findings.rows, questions: key.questions.len(), is_scaled: round.scale.is_some() };
        let write_others = || {
            self.write(gradebook::FILE, &table.csv())?;
            findings.upload.iter().try_for_each(|upload| self.write(UPLOAD, &upload.csv))?;
            self.zip_for_moodle(round, findings, formats)?;
            let uploads =
                Vec::from_iter([UPLOAD, MOODLE_ZIP].into_iter().filter(|name| self.staging.staged(name).exists()));
            let pages = [
                (REVIEW, review::document(findings, &uploads, &key.title, wording)),
                (REPORT, tally.document(&findings.rows, key, wording)),
            ];
            wording.check()?;
            pages.iter().try_for_each(|(name, page)| self.write(*name, &renderer.render(page, Format::Html)?.bytes))?;
            Ok(uploads.iter().map(|name| self.staging.target(name)).collect())
        };
        let (workbook, uploads) = rayon::join(|| self.write(WORKBOOK, &table.xlsx()?), write_others);
        workbook.and(uploads)
    }

    /// Each Moodle participant's feedback, under the name that their submission came with or that the worksheet gives.
    fn zip_for_moodle(&self, round: &Round, findings: &Findings, formats: &[Format]) -> Result<()> {
        let (mut taken, mut files) = (FxHashSet::default(), Vec::new());
        let split = FxHashSet::from_iter(findings.split_teams());
        for row in findings.rows.iter().filter(|row| !row.feedback.is_empty() && !split.contains(&*row.submission)) {
            let uploaded = row.sender.as_ref().and_then(|sender| sender.return_prefix.clone());
            let prefix = uploaded.or_else(|| round.sheet.as_ref()?.return_prefix(&row.claim()));
            let Some(prefix) = prefix.filter(|prefix| taken.insert(prefix.clone())) else { continue };
            let file = |&format: &Format| {
                (
                    format!("{prefix}feedback.{}", format.extension()),
                    self.staging.staged(feedback(&row.feedback, format)),
                )
            };
            files.extend(BTreeSet::from_iter(formats).into_iter().map(file));
        }
        if !files.is_empty() {
            let zipped = moodle::write_zip(&self.staging.staged(MOODLE_ZIP), files);
            zipped.map_err(|error| Error::io("write", &self.staging.target(MOODLE_ZIP), &error))?;
            self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(MOODLE_ZIP.into(), None);
        }
        Ok(())
    }

    /// Moves it all into place, with the record of how it was made.
    pub fn commit(
        &self,
        round: &Round,
        findings: &Findings,
        inputs: Inputs,
        memory: Memory,
        progress: &dyn Progress,
    ) -> Result<()> {
        let written = std::mem::take(&mut *self.written.lock().unwrap_or_else(PoisonError::into_inner));
        let unlisted = |error| Error::io("list the folder", self.path(), &error);
        let in_feedback = names_in(&self.staging.target(FEEDBACK)).map_err(unlisted)?;
        let in_feedback = in_feedback.iter().map(|name| format!("{FEEDBACK}/{name}"));
        let present = Vec::from_iter(
            FILES.map(String::from).into_iter().filter(|name| self.staging.target(name).exists()).chain(in_feedback),
        );
        self.refuse_foreign(present.iter().filter(|name| written.contains_key(*name)).map(String::as_str))?;

        let (mut moves, mut notes) = (self.staging.moves(), Vec::new());
        let edited: Vec<&String> = present.par_iter().filter(|name| self.is_edited(name)).collect();
        if !edited.is_empty() {
            let shelf = moves.free_name(EDITED);
            edited.iter().for_each(|name| moves.shelve(name, &shelf));
            let shelf = self.staging.target(shelf);
            notes.push(format!("note: changed by hand, and so kept in {}: {}", shelf.display(), some_of(&edited)));
        }
        let is_ours = |name: &str| self.earlier.written.contains_key(name);
        moves.empty(FEEDBACK, |name| is_ours(&format!("{FEEDBACK}/{name}")), None).map_err(unlisted)?;
        for name in present.iter().take_while(|name| FILES.contains(&name.as_str())) {
            if is_ours(name) && !written.contains_key(name) && !edited.contains(&name) {
                moves.discard(name);
                notes.push(format!(
                    "note: {} was from the earlier run, and is removed",
                    self.staging.target(name).display()
                ));
            }
        }
        let is_feedback = |(name, _): &(&String, &Option<u32>)| name.starts_with(FEEDBACK);
        if !written.iter().filter(is_feedback).eq(self.earlier.written.iter().filter(is_feedback)) {
            notes.extend(handed_out::withdraw(self.path(), &mut moves));
        }
        if !self.staging.target(Overrides::FILE).exists() {
            self.staging.write(Overrides::FILE, Overrides::TEMPLATE.as_bytes())?;
        }
        let (title, rows) = (round.keys.first().title.clone(), findings.kept(&round.keys.class));
        let record = Record { title, inputs, rows, memory, written, ..Record::default() };
        self.staging.write(record::FILE, &record.into_json(self.path())?)?;
        self.staging.publish(moves, record::FILE)?;
        notes.iter().for_each(|note| progress.tell(note));
        Ok(())
    }

    fn is_edited(&self, name: &str) -> bool {
        let checksum = self.earlier.written.get(name).copied().flatten();
        checksum.is_some_and(|own| {
            std::fs::read(self.staging.target(name)).is_ok_and(|bytes| crc32fast::hash(&bytes) != own)
        })
    }
}
