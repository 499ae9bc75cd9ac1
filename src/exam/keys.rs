//! The keys to mark against, and which of them a submission belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inbox::Item;
use crate::document::Wording;
use crate::error::{Error, Result};
use crate::files;
use crate::grading::reading::Submission;
use crate::grading::{Key, Marked, Review, Rubric, grade};

pub struct Keys {
    /// By paper id. Each is read when a submission needs it, so memory does not grow with the class.
    files: BTreeMap<String, PathBuf>,
    /// The first key, which also says what an unmatched submission is out of.
    first: Arc<Key>,
    rubric: Option<Rubric>,
}

impl Keys {
    /// One key for every submission.
    pub fn single(key: Key) -> Self {
        Self { files: BTreeMap::new(), first: Arc::new(key), rubric: None }
    }

    /// An exam's folder, its `keys` folder, or one key in it.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_file() {
            return read(path).map(Self::single);
        }
        let folder = Some(path.join("keys")).filter(|keys| keys.is_dir()).unwrap_or_else(|| path.into());
        let paths = std::fs::read_dir(&folder)
            .map_err(|error| Error::io("list the keys", &folder, &error))?
            .flatten()
            .map(|entry| entry.path());
        let keys = paths.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
        let files: BTreeMap<String, PathBuf> =
            keys.filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path))).collect();
        let no_keys = || {
            Error::new("there are no keys here", "name a folder that `vsexam generate` wrote and finished")
                .in_file(path.display())
        };
        let first = Arc::new(read(files.values().next().ok_or_else(no_keys)?)?);
        Ok(Self { files, first, rubric: None })
    }

    /// Marks by another rubric than the one that the keys store.
    pub fn with_rubric(self, rubric: Rubric) -> Result<Self> {
        Ok(Self { first: Arc::new((*self.first).clone().with_rubric(&rubric)?), rubric: Some(rubric), ..self })
    }

    pub fn title(&self) -> &str {
        &self.first.title
    }

    /// Whether each paper is one student's own.
    pub fn are_personal(&self) -> bool {
        self.files.len() > 1
    }

    /// Marks one file. Whatever is wrong with the file goes to review; only a faulty key is an error.
    pub fn mark(&self, item: &Item, wording: &Wording) -> Result<Marked> {
        let unmarked = |error: Error| Marked {
            submission: item.name.clone(),
            out_of: self.first.marks(),
            review: vec![Review::new(0, error.brief())],
            ..Marked::default()
        };
        let submission = match item.open() {
            Ok(submission) => submission,
            Err(error) => return Ok(unmarked(error)),
        };
        let (id, conflict) = match self.identify(&item.name, &submission) {
            Ok(found) => found,
            Err(error) => return Ok(unmarked(error)),
        };
        let key = match self.files.get(id).filter(|_| id != self.first.paper) {
            Some(path) => Arc::new(read(path).and_then(|key| self.rubric.iter().try_fold(key, Key::with_rubric))?),
            None => self.first.clone(),
        };
        if let Some(code) =
            submission.field("code").filter(|code| !key.code.is_empty() && !code.eq_ignore_ascii_case(&key.code))
        {
            let cause = format!("the sheet has the code {code}, but paper {id} of this exam has {}", key.code);
            return Ok(unmarked(Error::new(
                cause,
                "mark it against the exam that it came from, or correct its `Paper:` or `Code:` line",
            )));
        }
        let mut marked = grade(&key, &item.name, &submission, wording)
            .map_err(|error| self.files.get(id).map_or(error.clone(), |path| error.in_file(path.display())))?;
        marked.review.splice(..0, conflict);
        Ok(marked)
    }

    /// The paper that the sheet names, or else the file's name; and a note if the two disagree.
    fn identify(&self, name: &str, submission: &Submission) -> Result<(&str, Option<Review>)> {
        let known = |id: &str| self.files.get_key_value(id).map(|(id, _)| id.as_str());
        let padded = |id: &str| known(id).or_else(|| known(&format!("{:03}", id.parse::<u32>().ok()?)));
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let mut in_name: Vec<&str> = stem.rsplit('/').next().and_then(known).into_iter().collect();
        if in_name.is_empty() {
            in_name = stem.split(|c: char| !c.is_alphanumeric()).filter_map(known).collect();
            in_name.dedup();
        }
        match (submission.field("paper"), &in_name[..]) {
            (Some(written), _)
                if self.files.is_empty() && !self.first.paper.is_empty() && written != self.first.paper =>
            {
                Err(Error::new(
                    format!("the sheet is for paper {written}, and the key for paper {}", self.first.paper),
                    "name the exam's folder as the key",
                ))
            }
            _ if self.files.is_empty() => Ok((&self.first.paper, None)),
            (Some(written), _) => {
                let id = padded(&written).ok_or_else(|| {
                    Error::new(format!("this exam has no paper {written}"), "correct the sheet's `Paper:` line")
                })?;
                let other = in_name.first().filter(|_| !in_name.contains(&id));
                Ok((
                    id,
                    other.map(|other| {
                        Review::new(0, format!("the sheet says paper {id}, but the file's name says {other}"))
                    }),
                ))
            }
            (None, [id]) => Ok((id, None)),
            (None, _) if self.files.len() == 1 => Ok((&self.first.paper, None)),
            (None, _) => Err(Error::new(
                "neither the sheet nor the file's name says which paper this answers",
                "add a line such as `Paper: 001`",
            )),
        }
    }
}

fn read(path: &Path) -> Result<Key> {
    Key::from_json(&files::read_text(path)?).map_err(|error| error.in_file(path.display()))
}
