//! The keys to mark against, and the class that they were set for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::layout;
use super::manifest::Manifest;
use crate::answers::{Key, Marks, Rubric, StepMarks};
use crate::base::error::{Error, Result};
use crate::base::{decoding, files};
use crate::course::class::Class;
use crate::scan::Plan;

pub struct Keys {
    /// By paper id. Each is read when a submission needs it, so memory does not grow with the class.
    files: BTreeMap<String, PathBuf>,
    /// Papers by what is left of their id without case and leading zeros, unless several have that.
    loosely: FxHashMap<String, Option<String>>,
    /// The first key, which also says what an unmatched submission is out of.
    first: Arc<Key>,
    /// The first keys that were read, for a class in which many sat the same paper.
    kept: Mutex<FxHashMap<String, Arc<Key>>>,
    rubric: Option<Rubric>,
    pub class: Class,
}

/// The little of a key that can be read without building its problems.
#[derive(Deserialize)]
pub struct Outline {
    pub paper: String,
    #[serde(default)]
    pub code: String,
    pub questions: Vec<QuestionOutline>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct QuestionOutline {
    pub steps: Vec<StepMarks>,
    pub parts: Vec<PartOutline>,
    solution: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
pub struct PartOutline {
    pub label: String,
    pub marks: Marks,
}

impl Outline {
    /// Every member of every border in the model traces.
    pub fn borders(&self) -> String {
        let traces = self.questions.iter().filter(|question| !question.steps.is_empty());
        let solutions =
            traces.filter_map(|trace| decoding::json::<serde_json::Value>(trace.solution.as_ref()?.get()).ok());
        let members = |solution: serde_json::Value| {
            let borders = solution["steps"].as_array()?.iter().flat_map(|step| [&step["G"], &step["S"]]);
            let members = borders.filter_map(|border| border.as_array()).flatten().filter_map(|member| member.as_str());
            Some(members.collect::<String>())
        };
        solutions.filter_map(members).collect()
    }
}

fn loose(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

impl Keys {
    /// One key for every submission.
    pub fn single(key: Key) -> Self {
        Self::new(BTreeMap::from([(key.paper.clone(), PathBuf::new())]), key, Class::default())
    }

    fn new(files: BTreeMap<String, PathBuf>, first: Key, class: Class) -> Self {
        let mut loosely = FxHashMap::default();
        for id in files.keys() {
            loosely.entry(loose(id)).and_modify(|only| *only = None).or_insert_with(|| Some(id.clone()));
        }
        Self { files, loosely, first: Arc::new(first), kept: Mutex::default(), rubric: None, class }
    }

    /// An exam's folder, its `keys` folder, or one key in it.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_file() {
            return read(path).map(Self::single);
        }
        let seats = Manifest::read(path)?.map(|manifest| manifest.students).unwrap_or_default();
        let folder = Some(path.join("keys")).filter(|keys| keys.is_dir()).unwrap_or_else(|| path.into());
        let names = files::names_in(&folder).map_err(|error| Error::io("list the keys", &folder, &error))?;
        // Numbered papers that were set before the class was known can still be marked.
        let seated: FxHashSet<&str> = seats.iter().map(|seat| seat.file.as_str()).collect();
        let stems = names.iter().filter_map(|name| name.strip_suffix(".json"));
        let numbered = stems.filter(|stem| {
            !stem.starts_with('.')
                && !stem.ends_with(layout::BOXES)
                && !seated.contains(stem)
                && (seats.is_empty() || stem.parse::<u64>().is_ok())
        });
        let papers = numbered.map(|stem| (stem, stem)).chain(seats.iter().map(|seat| (&*seat.student.id, &*seat.file)));
        let files: BTreeMap<String, PathBuf> =
            papers.map(|(id, file)| (id.to_owned(), folder.join(format!("{file}.json")))).collect();
        let no_keys = || {
            Error::new("there are no keys here", "name a folder that `vsexam generate` wrote and finished")
                .in_file(path.display())
        };
        let first = read(files.values().next().ok_or_else(no_keys)?)?;
        let mut class = Class::new(seats.iter().map(|seat| seat.student.clone()).collect());
        class.dropped.extend((0..seats.len()).filter(|&place| seats[place].dropped));
        // A lone key goes by the id inside it, whatever its file is called.
        let files = if files.len() == 1 && seats.is_empty() {
            files.into_values().map(|path| (first.paper.clone(), path)).collect()
        } else {
            files
        };
        Ok(Self::new(files, first, class))
    }

    /// Marks by another rubric than the one that the keys store.
    pub fn with_rubric(self, rubric: Rubric) -> Result<Self> {
        Ok(Self { first: Arc::new((*self.first).clone().with_rubric(&rubric)?), rubric: Some(rubric), ..self })
    }

    pub fn first(&self) -> &Arc<Key> {
        &self.first
    }

    pub fn papers(&self) -> impl ExactSizeIterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn exact_paper(&self, id: &str) -> Option<&str> {
        self.files.get_key_value(id).map(|(id, _)| id.as_str()).filter(|id| !id.is_empty())
    }

    /// The paper that a person means, who may have changed the case or dropped leading zeros.
    pub fn paper(&self, written: &str) -> Option<&str> {
        self.exact_paper(written).or_else(|| self.loosely.get(&loose(written))?.as_deref())
    }

    pub fn key(&self, paper: &str) -> Result<Arc<Key>> {
        const MOST_KEPT: usize = 300;
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(key) =
            (paper == self.first.paper).then(|| self.first.clone()).or_else(|| kept().get(paper).cloned())
        {
            return Ok(key);
        }
        let key = self.rubric.iter().try_fold(read(self.file(paper)?)?, Key::with_rubric);
        let (key, mut kept) = (Arc::new(key.map_err(|error| self.blame(paper, error))?), kept());
        if kept.len() < MOST_KEPT {
            kept.insert(paper.into(), key.clone());
        }
        Ok(key)
    }

    /// The key with some code that a paper had before it was redrawn.
    pub fn replaced(&self, paper: &str, code: &str) -> Result<Option<Key>> {
        let Some(path) = self.files.get(paper) else { return Ok(None) };
        let Some((exam, file)) = path.parent().and_then(Path::parent).zip(path.file_stem()) else { return Ok(None) };
        let file = file.to_string_lossy();
        let shelved = (1..).map(|times| exam.join(layout::redrawn(&file, times)).join(layout::key(&file)));
        let keys = shelved.take_while(|path| path.exists()).map(|path| read(&path)).collect::<Result<Vec<_>>>()?;
        let key = keys.into_iter().find(|key| key.code.eq_ignore_ascii_case(code));
        key.map(|key| self.rubric.iter().try_fold(key, Key::with_rubric)).transpose()
    }

    pub fn are_for_scanning(&self) -> bool {
        self.files.values().take(3).any(|path| plan_beside(path).exists())
    }

    /// Where the boxes of a paper stand, if it was set for scanning.
    pub fn plan(&self, paper: &str) -> Option<Plan> {
        decoding::json(&files::read_text(&plan_beside(self.files.get(paper)?)).ok()?).ok()
    }

    pub fn outline(&self, paper: &str) -> Result<Outline> {
        decoding::json(&files::read_text(self.file(paper)?)?).map_err(|error| self.blame(paper, error))
    }

    fn file(&self, paper: &str) -> Result<&PathBuf> {
        self.files.get(paper).ok_or_else(|| Error::unknown("paper", paper, self.papers()))
    }

    /// Puts a fault in the file of a paper's key.
    pub fn blame(&self, paper: &str, error: Error) -> Error {
        match self.files.get(paper).filter(|path| path.is_file()) {
            Some(path) => error.in_file(path.display()),
            None => error,
        }
    }
}

fn plan_beside(key: &Path) -> PathBuf {
    key.with_extension(format!("{}.json", &layout::BOXES[1..]))
}

fn read(path: &Path) -> Result<Key> {
    Key::from_json(&files::read_text(path)?).map_err(|error| error.in_file(path.display()))
}
