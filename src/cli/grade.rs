use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::output::{counted, progress, tell, to_stdout, warn_of_missing};
use super::workspace::{Folders, Workspace};
use crate::error::{Error, Result};
use crate::exam::gradebook::{self, Row};
use crate::exam::{Keys, inbox};
use crate::grading::{Key, Rubric, feedback};
use crate::problem::TableOptions;
use crate::render::Format;
use crate::{files, input};

#[derive(clap::Args)]
pub struct Args {
    /// A folder that `generate` wrote, or a problem, which stands for one trace marked on G and S alone
    key: PathBuf,
    /// Files, folders or zips
    #[arg(required = true)]
    submission: Vec<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Report,
    /// Also write gradebook.csv and feedback/ here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Formats of the feedback files
    #[arg(long, value_delimiter = ',', default_value = "text", requires = "out")]
    feedback: Vec<Format>,
    /// A TOML file with a [rubric] table, such as the blueprint, to use instead of the keys' own
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Report {
    /// Each student's feedback, or with --out a line each
    Text,
    Json,
}

/// Submissions marked between two writes to standard output, which bounds memory.
const BATCH: usize = 512;

impl Args {
    pub fn run(self) -> Result<()> {
        let workspace = self.folders.open()?;
        let keys = self.keys(&workspace)?;
        let items = inbox::collect(&self.submission)?;
        let staging = self.out.as_deref().map(stage).transpose()?;
        let names = feedback_names(&items);

        let bar = progress(items.len(), "submissions");
        let mark = |(item, name): (&inbox::Item, &String)| {
            let marked = keys.mark(item, &workspace.wording)?;
            let document = (staging.is_some() || self.format == Report::Text)
                .then(|| feedback(&marked, keys.title(), &workspace.wording));
            let mut printed = match (self.format, &document, &staging) {
                (Report::Text, Some(document), None) => workspace.renderer.render(document, Format::Text)?.bytes,
                (Report::Text, Some(document), Some(_)) => {
                    format!("{}: {}", crate::error::excerpt(&item.name), document.subtitle).into_bytes()
                }
                _ => serde_json::to_vec_pretty(&marked).unwrap_or_default(),
            };
            printed.extend((self.format == Report::Text).then_some(b'\n'));
            for ((staging, document), &format) in
                staging.iter().zip(&document).flat_map(|pair| self.feedback.iter().map(move |format| (pair, format)))
            {
                let (rendered, path) = (
                    workspace.renderer.render(document, format)?,
                    staging.path().join(format!("{name}.{}", format.extension())),
                );
                warn_of_missing(&rendered.missing_glyphs);
                std::fs::write(&path, rendered.bytes).map_err(|error| Error::io("write", &path, &error))?;
            }
            bar.inc(1);
            Ok::<_, Error>((Row::new(&marked, keys.are_personal()), printed))
        };
        let mut rows = Vec::new();
        for (items, names) in items.chunks(BATCH).zip(names.chunks(BATCH)) {
            let marked = match items {
                // One submission is not worth starting threads for.
                [item] => vec![mark((item, &names[0]))?],
                _ => items.par_iter().zip(names).map(mark).collect::<Result<_>>()?,
            };
            workspace.wording.check()?;
            let mut printed = Vec::new();
            for (row, text) in marked {
                printed.extend(
                    if self.format == Report::Text {
                        ""
                    } else if rows.is_empty() {
                        "[\n"
                    } else {
                        ",\n"
                    }
                    .bytes()
                    .chain(text),
                );
                rows.push(row);
            }
            bar.suspend(|| to_stdout(|out| out.write_all(&printed)))?;
        }
        drop(bar);
        to_stdout(|out| out.write_all(if self.format == Report::Json { b"\n]\n" } else { b"" }))?;

        let to_review = rows.iter().filter(|row| row.review > 0).count();
        if let Some((out, staging)) = self.out.as_deref().zip(staging) {
            publish(out, staging.path())?;
            files::replace(&out.join("gradebook.csv"), &gradebook::csv(&rows))?;
            tell(format!("Marked {} into {}.", counted(rows.len(), "submission"), out.join("gradebook.csv").display()));
        }
        if to_review > 0 {
            tell(format!(
                "{} a person's review; the marks there are provisional.",
                counted(to_review, "submission") + if to_review == 1 { " needs" } else { " need" }
            ));
        }
        Ok(())
    }

    fn keys(&self, workspace: &Workspace) -> Result<Keys> {
        #[derive(serde::Deserialize)]
        struct HasRubric {
            rubric: Rubric,
        }
        let is_key = |path: &Path| {
            let has_format =
                |text: String| input::json::<serde_json::Value>(&text).is_ok_and(|value| value.get("format").is_some());
            path.extension().is_some_and(|extension| extension == "json")
                && files::read_text(path).is_ok_and(has_format)
        };
        let keys = match self.key.is_dir() || is_key(&self.key) {
            true => Keys::open(&self.key)?,
            false => Keys::single(
                Key::for_problem(workspace.problem(&self.key, &self.table)?)
                    .map_err(|error| error.in_file(self.key.display()))?,
            ),
        };
        let Some(path) = &self.rubric else { return Ok(keys) };
        let rubric =
            input::toml(&files::read_text(path)?).and_then(|HasRubric { rubric }| rubric.check().map(|()| rubric));
        keys.with_rubric(rubric.map_err(|error| error.in_file(path.display()))?)
    }
}

/// A distinct, harmless file name for each submission's feedback.
fn feedback_names(items: &[inbox::Item]) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let name = |item: &inbox::Item| {
        let stem = files::safe_name(item.name.rsplit_once('.').map_or(&item.name, |(stem, _)| stem));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        [stem.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    items.iter().map(name).collect()
}

/// Feedback is written aside first, so that a failed run leaves the earlier results whole.
fn stage(out: &Path) -> Result<tempfile::TempDir> {
    let make =
        || std::fs::create_dir_all(out).and_then(|()| tempfile::Builder::new().prefix(".unfinished-").tempdir_in(out));
    make().map_err(|error| Error::io("write here", out, &error))
}

fn publish(out: &Path, staged: &Path) -> Result<()> {
    let feedback = out.join("feedback");
    let merge = || {
        std::fs::read_dir(staged)?.try_for_each(|entry| {
            entry.and_then(|entry| std::fs::rename(entry.path(), feedback.join(entry.file_name())))
        })
    };
    if feedback.exists() { merge() } else { std::fs::rename(staged, &feedback) }
        .map_err(|error| Error::io("write", &feedback, &error))
}
