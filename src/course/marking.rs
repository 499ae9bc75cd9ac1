//! Marking a class: from keys and what was handed in to a folder of results that remembers how it was made.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use jiff::civil::DateTime;

use super::batch::{Audience, Batch};
use super::decisions::{Memory, Overrides};
use super::exam::Keys;
use super::inbox::Source;
use super::platform::PlatformSheet;
use super::progress::Progress;
use super::results::{Findings, Inputs, Results, Status, is_own_name};
use super::round::{Round, read_groups};
use super::task::Task;
use super::workspace::{Folders, Workspace};
use crate::answers::Rubric;
use crate::base::counting::{counted, some_of};
use crate::base::error::{Error, Result};
use crate::render::Format;

/// What is left out comes from the results in `out`, if there are any.
#[derive(Default)]
pub struct Marking {
    /// Files, folders and zips, beside those that `out` was made from.
    pub submissions: Vec<PathBuf>,
    /// Tables of marks or of a quiz's responses that are the marker's own, wherever they lie.
    pub tables: Vec<PathBuf>,
    pub out: Option<PathBuf>,
    pub folders: Folders,
    pub feedback: Vec<Format>,
    pub task: Task,
    /// A file with a `[rubric]` table.
    pub rubric: Option<PathBuf>,
    pub overrides: Option<PathBuf>,
    /// A platform's sheet of marks, which is filled in only by a run that names it.
    pub sheet: Option<PathBuf>,
    pub column: Option<String>,
    /// Whether totals are scaled to the maximum in that sheet.
    pub scale: bool,
    /// A class list with a column of groups that hand in together.
    pub groups: Option<PathBuf>,
    pub due: Option<DateTime>,
    /// The ids of the students whose marks may leave the results.
    pub forget: Vec<String>,
    /// Whether the results are made from nothing but this order.
    pub is_fresh: bool,
}

pub struct Summary {
    pub scripts: usize,
    pub findings: Findings,
    /// The files for a platform, in the order in which it must get them.
    pub uploads: Vec<PathBuf>,
}

/// `keys` opens the exam, or a problem that stands in for one.
pub fn mark(
    order: &Marking,
    keys: &dyn Fn(&Workspace, &Task) -> Result<Keys>,
    audience: &impl Audience,
    progress: &dyn Progress,
) -> Result<Summary> {
    let results = order.out.as_deref().map(|out| Results::open(out, order.is_fresh)).transpose()?;
    let (earlier, no_memory) = (results.as_ref().map(|results| &results.earlier), Memory::default());
    let mut inputs =
        order.over(earlier.filter(|_| !order.is_fresh).map(|earlier| earlier.inputs.clone()).unwrap_or_default())?;
    let workspace = inputs.folders.open()?;
    let keys = inputs.rubric.iter().cloned().try_fold(keys(&workspace, &inputs.task)?, Keys::with_rubric)?;
    if let Some(path) = &inputs.groups_file {
        inputs.groups = read_groups(path, &keys.class, progress)?;
    }
    let mut round = order.round(Round::new(keys, workspace.grader()), &inputs)?;

    let is_named = inputs.add_sources(order.sources());
    let scripts = round.gather(&mut inputs.sources, &|path| order.is_foreign(path))?;
    if round.keys.are_for_scanning() && order.feedback.is_empty() && inputs.feedback == [Format::Text] {
        // Plain text cannot show a student their pages.
        inputs.feedback.push(Format::Html);
    }
    let scripts = round.with_scans(scripts, results.is_some(), progress)?;
    if scripts.is_empty() && round.overrides.marked_students().next().is_none() {
        let error = Error::new("there are no submissions here", "name files, a folder or a zip that holds some");
        return Err(order
            .submissions
            .iter()
            .chain(&order.out)
            .take(1)
            .fold(error, |error, path| error.in_file(path.display())));
    }
    let memory = earlier.map_or(&no_memory, |earlier| &earlier.memory);
    let scripts = round.sort(scripts, memory, &|source| is_named[source]);
    let batch = Batch {
        round: &round,
        workspace: &workspace,
        results: results.as_ref(),
        formats: &inputs.feedback,
        tally: Mutex::default(),
    };
    let mut findings = batch.mark_all(&scripts, audience, progress)?;
    let rows = earlier.map_or(&[][..], |earlier| &earlier.rows);
    findings.complete(&round, rows);
    let Some(results) = &results else { return Ok(Summary { scripts: scripts.len(), findings, uploads: Vec::new() }) };

    order.refuse_losses(findings.losses(rows, memory), results.path())?;
    findings.sources = inputs.sources.iter().map(|source| source.path.display().to_string()).collect();
    if let Some((path, sheet)) = order.sheet.as_ref().zip(round.sheet.as_ref()) {
        let claims =
            Vec::from_iter(findings.rows.iter().filter(|row| row.status != Status::Absent).map(|row| row.claim()));
        let downloaded = path.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.try_into().ok());
        let upload =
            sheet.upload(sheet.target(inputs.column.as_deref(), &round.keys.first().title)?, &claims, downloaded);
        findings.upload = Some(upload);
    }
    let tally = batch.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    let uploads = results.add_class(&round, &findings, &tally, &inputs.feedback, &workspace.renderer)?;
    results.commit(&round, &findings, inputs, round.overrides.memory(&scripts), progress)?;
    Ok(Summary { scripts: scripts.len(), findings, uploads })
}

impl Marking {
    /// What earlier results were made from, under whatever this names.
    fn over(&self, earlier: Inputs) -> Result<Inputs> {
        let path =
            |named: &Option<PathBuf>, remembered: Option<PathBuf>, option: &str| match named.clone().or(remembered) {
                Some(path) if named.is_none() && !path.exists() => {
                    let remedy = format!("say where it is now with `{option}`, or start anew with `--fresh`");
                    Err(Error::new("the results were made with this, and it is gone", remedy).in_file(path.display()))
                }
                path => Ok(path),
            };
        let feedback =
            [&self.feedback[..], &earlier.feedback, &[Format::Text]].into_iter().find(|formats| !formats.is_empty());
        let if_there = |named: &Option<PathBuf>, remembered: Option<PathBuf>| {
            named.clone().or(remembered.filter(|path| path.exists()))
        };
        let rubric_file = if_there(&self.rubric, earlier.rubric_file);
        Ok(Inputs {
            feedback: feedback.unwrap_or_default().into(),
            task: self.task.clone().over(earlier.task),
            rubric: rubric_file.as_deref().map(Rubric::read).transpose()?.or(earlier.rubric),
            rubric_file,
            groups_file: if_there(&self.groups, earlier.groups_file),
            overrides: path(&self.overrides, earlier.overrides, "--overrides")?,
            folders: Folders {
                bank: path(&self.folders.bank, earlier.folders.bank, "--bank")?,
                templates: path(&self.folders.templates, earlier.folders.templates, "--templates")?,
            },
            sheet: self.sheet.as_deref().map(PlatformSheet::text).transpose()?.or(earlier.sheet),
            column: self.column.clone().or(earlier.column),
            scale: self.scale || earlier.scale,
            due: self.due.or(earlier.due),
            ..earlier
        })
    }

    fn round<'a>(&self, mut round: Round<'a>, inputs: &Inputs) -> Result<Round<'a>> {
        let kept = self.out.as_ref().map(|out| out.join(Overrides::FILE)).filter(|path| path.exists());
        if let Some(path) = inputs.overrides.as_ref().or(kept.as_ref()) {
            round.overrides = Overrides::read(path, &round.keys)?;
        }
        (round.due, round.groups) = (inputs.due, inputs.groups.clone());
        let Some(text) = &inputs.sheet else {
            let unscalable = Error::new("there is no maximum to scale to", "name the platform's sheet with `--sheet`");
            return if inputs.scale { Err(unscalable) } else { Ok(round) };
        };
        let in_sheet = |error: Error| self.sheet.iter().fold(error, |error, path| error.in_file(path.display()));
        let (sheet, key) = (PlatformSheet::new(text, &round.keys.class).map_err(in_sheet)?, round.keys.first());
        let (target, out_of) = (sheet.target(inputs.column.as_deref(), &key.title).map_err(in_sheet)?, key.marks());
        match target.maximum().filter(|most| (most.0 - out_of.0).abs() > 0.005) {
            Some(most) if !inputs.scale || !most.is_some() => {
                let cause =
                    format!("`{}` is out of {most} on the platform, and the paper is out of {out_of}", target.title);
                return Err(in_sheet(Error::new(
                    cause,
                    "add `--scale` to scale the marks, or change the assignment's maximum",
                )));
            }
            most => round.scale = most,
        }
        round.sheet = Some(sheet);
        Ok(round)
    }

    /// A wildcard also brings in whatever lies beside the submissions.
    fn sources(&self) -> Vec<Source> {
        let is_stray = |path: &&PathBuf| self.submissions.len() > 1 && self.is_foreign(path) && !self.is_out(path);
        let named = Vec::from_iter(self.submissions.iter().filter(|path| !is_stray(path)).cloned());
        let own = Source::all(&self.tables).into_iter().map(|source| Source { is_own: true, ..source });
        Source::all(&named).into_iter().chain(own).collect()
    }

    fn is_out(&self, folder: &Path) -> bool {
        self.out.as_deref().is_some_and(|out| is_same_file(out, folder))
    }

    /// Whether something among the submissions is results, an exam, or one of the marker's own files.
    fn is_foreign(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut own_files = [&self.sheet, &self.overrides, &self.groups].into_iter().flatten().chain(&self.tables);
        (is_own_name(&name.to_string_lossy()) && (Results::are_in(folder) || self.is_out(folder)))
            || own_files.any(|own| own.file_name() == Some(name) && is_same_file(own, path))
            || (!has_document_name(path) && (self.is_out(path) || path.join("keys/exam.toml").exists()))
    }

    fn refuse_losses(&self, mut lost: Vec<&str>, results: &Path) -> Result<()> {
        lost.retain(|id| !self.is_fresh && !self.forget.iter().any(|own| own == id));
        if lost.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "{} would lose their marks, since their submissions are gone or do not fit this exam: {}",
            counted(lost.len(), "student"),
            some_of(&lost)
        );
        let remedy = "name those submissions too, let the marks go with `--forget ID,ID`, or start anew with `--fresh`";
        Err(Error::new(cause, remedy).in_file(results.display()))
    }
}

/// Spares a look at the disk for most of a class's files.
fn has_document_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["txt", "pdf", "docx", "md", "html"].iter().any(|own| extension == *own))
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
