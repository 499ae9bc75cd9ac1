//! The bank, wording and layouts in force, and the files that commands are given.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::base::{decoding, files, limits};
use crate::document::Wording;
use crate::grading::Grader;
use crate::paper::{Blueprint, Exam};
use crate::problem::{Bank, Problem, TableOptions};
use crate::reading::Vocabulary;
use crate::render::Renderer;

/// A lecturer's own folders, whose files replace the built-in ones of the same name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Folders {
    pub bank: Option<PathBuf>,
    pub templates: Option<PathBuf>,
}

#[derive(Default)]
pub struct Workspace {
    pub bank: Bank,
    pub wording: Wording,
    pub renderer: Renderer,
    /// `None` for the built-in one.
    pub vocabulary: Option<Vocabulary>,
    /// A digest of each of the lecturer's own files that has a say in what a paper asks.
    contents: Vec<String>,
    /// The same for those that only lay it out.
    layouts: Vec<String>,
}

impl Folders {
    /// Fills in the folders that lie beside a blueprint's file.
    pub fn beside(mut self, blueprint: &Path) -> Self {
        let sibling =
            |name: &str| Some(blueprint.with_file_name(name)).filter(|folder| blueprint.is_file() && folder.is_dir());
        self.bank = self.bank.or_else(|| sibling("problem_banks"));
        self.templates = self.templates.or_else(|| sibling("templates"));
        self
    }

    pub fn open(&self) -> Result<Workspace> {
        let mut workspace = Workspace::default();
        for (folder, path) in files_under(self.bank.as_deref())?
            .into_iter()
            .filter(|(_, path)| path.extension().is_some_and(|extension| extension == "toml"))
        {
            const KNOWN: [&str; 4] = ["blueprints", "problems", "statements", "themes"];
            if !KNOWN.contains(&folder.as_str()) {
                return Err(Error::new(
                    "a bank's files go in its subfolders",
                    format!("move it into one of: {}", KNOWN.join(", ")),
                )
                .in_file(path.display()));
            }
            let (name, source) = (path.file_stem().unwrap_or_default().to_string_lossy(), files::read_text(&path)?);
            workspace.contents.push(digest_of(&name, &source));
            workspace.bank.insert(&folder, &name, path.display().to_string(), source);
        }
        let replace = |(folder, path): (String, PathBuf)| {
            let (source, name) = (files::read_text(&path)?, path.file_name().unwrap_or_default().to_string_lossy());
            let replaced = match (name.strip_suffix(".toml"), folder.as_str()) {
                (Some(topic), "wording") => {
                    workspace.contents.push(digest_of(topic, &source));
                    workspace.wording.replace(topic, &source)
                }
                (Some(_), "vocabulary") => {
                    workspace.vocabulary.get_or_insert_with(|| Vocabulary::builtin().clone()).extend(&source)
                }
                _ => {
                    workspace.layouts.push(digest_of(&name, &source));
                    workspace.renderer.replace(&format!("{folder}/{name}"), source)
                }
            };
            replaced.map_err(|error| error.in_file(path.display()))
        };
        let is_template = |(_, path): &(String, PathBuf)| {
            path.extension().is_some_and(|extension| ["toml", "tera", "typ"].iter().any(|known| extension == *known))
        };
        Error::gather(files_under(self.templates.as_deref())?.into_iter().filter(is_template).map(replace))?;
        Ok(workspace)
    }
}

/// The files in a folder and one level down, each with its subfolder's name.
fn files_under(root: Option<&Path>) -> Result<Vec<(String, PathBuf)>> {
    let list = |folder: &Path| {
        let entries = std::fs::read_dir(folder).map_err(|error| Error::io("list the folder", folder, &error))?;
        Ok::<Vec<PathBuf>, Error>(
            entries
                .flatten()
                .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
                .map(|entry| entry.path())
                .collect(),
        )
    };
    let mut found = Vec::new();
    for path in root.map(list).transpose()?.unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_dir() {
            found.extend(list(&path)?.into_iter().map(|file| (name.clone(), file)))
        } else {
            found.push((String::new(), path))
        }
    }
    found.sort();
    Ok(found)
}

const DIGITS: usize = 16;

/// Comments and spacing in TOML make no difference.
fn digest_of(name: &str, source: &str) -> String {
    let values = decoding::toml::<serde_json::Value>(source).map(|mut values| {
        values.sort_all_objects();
        values.to_string()
    });
    digest(DIGITS, [name, values.as_deref().unwrap_or(source)])
}

/// Whether an argument means a file, even one that is not there, rather than a name in the bank.
fn is_path(argument: &Path) -> bool {
    argument.is_file() || argument.extension().is_some() || argument.components().count() > 1
}

impl Workspace {
    pub fn grader(&self) -> Grader<'_> {
        Grader::new(self.vocabulary.as_ref(), &self.wording)
    }

    /// A problem file, a table, or a name in the bank.
    pub fn problem(&self, argument: &Path, table: &TableOptions, progress: &dyn Progress) -> Result<Problem> {
        if !is_path(argument) {
            return self.bank.problem(&argument.to_string_lossy());
        }
        let (problem, notes) = Problem::from_bytes(argument, &files::read(argument, &limits::INPUT_FILE)?, table)?;
        notes.iter().take(10).for_each(|note| progress.tell(&format!("note: {}: {note}", argument.display())));
        Ok(problem)
    }

    /// A blueprint file or a name in the bank, and what to call it in a message.
    pub fn blueprint(&self, argument: &Path) -> Result<(Blueprint, String)> {
        let (source, path) = match is_path(argument) {
            true => (files::read_text(argument)?, argument.display().to_string()),
            false => self
                .bank
                .source("blueprint", &argument.to_string_lossy())
                .map(|source| (source.text.to_string(), source.path.clone()))?,
        };
        Ok((Blueprint::from_toml(&source).map_err(|error| error.in_file(&path))?, path))
    }

    pub fn exam(&self, argument: &Path, progress: &dyn Progress) -> Result<Exam<'_>> {
        let (mut blueprint, path) = self.blueprint(argument)?;
        super::pictures::load(&mut blueprint, Path::new(&path)).map_err(|error| error.in_file(&path))?;
        let open = |name: &str| {
            let beside = argument.with_file_name(name);
            self.problem(
                if is_path(Path::new(name)) { &beside } else { Path::new(name) },
                &TableOptions::default(),
                progress,
            )
        };
        let exam = Exam::new(blueprint, &self.bank, &self.wording, &open).map_err(|error| error.in_file(&path))?;
        exam.warnings().for_each(|warning| progress.tell(&format!("warning: {path}: {warning}")));
        Ok(exam)
    }

    /// Changes with whatever the lecturer can change about what a paper asks, and not with the release.
    pub fn content_digest(&self, argument: &Path, blueprint: &Blueprint) -> Result<String> {
        let own = if is_path(argument) { files::read_text(argument)? } else { argument.display().to_string() };
        let mut parts = vec![digest_of("", &own)];
        let problems = blueprint.questions.iter().filter_map(|question| question.problem.as_ref());
        for name in problems.filter(|name| is_path(Path::new(name))) {
            parts.push(digest(DIGITS, [files::read(&argument.with_file_name(name), &limits::INPUT_FILE)?]));
        }
        parts.extend(blueprint.pictures.values().map(|picture| picture.file.clone()));
        Ok(digest(DIGITS, parts.iter().chain(&self.contents)))
    }

    /// `None` for the built-in layouts.
    pub fn layout_digest(&self) -> Option<String> {
        (!self.layouts.is_empty()).then(|| digest(DIGITS, &self.layouts))
    }
}
