//! One submission, and what sorting has found out about it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::class::stem;
use super::exam::mark_sheet::MarkRow;
use super::inbox::Item;
use super::platform::moodle_quiz::Attempt;
use super::platform::{Sender, canvas};
use super::scanned::Scanned;
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::marking::Review;
use crate::reading::Submission;

/// What there is to mark.
#[derive(Clone, Default)]
pub enum Work {
    File(Item),
    /// A row of the spreadsheet for handwritten papers.
    Row(MarkRow),
    /// An attempt at a platform's quiz.
    Attempt(Attempt),
    /// Pages from scans or photos.
    Scan(Arc<Scanned>),
    /// Nothing but marks in the overrides file.
    #[default]
    Decided,
}

/// The content of [`Work::Decided`].
pub const NO_CONTENT: &str = "none";

#[derive(Clone)]
pub struct Script {
    pub name: String,
    /// Its source's path, and its own from there.
    pub path: String,
    pub work: Work,
    /// A digest of its bytes. Decisions hang on this, so that they follow a file and leave a newer one alone.
    pub content: String,
    /// The place of its source among those that the results are made from, the first named first.
    pub source: usize,
    /// How many runs had brought new files before the one that brought this.
    pub since: u32,
    pub sender: Option<Sender>,
    /// The roster's id, or else the platform's or the file's name.
    pub owner: String,
    /// The owner's place on the roster.
    pub student: Option<usize>,
    /// For a team's work, the places of its members.
    pub team: Option<Vec<usize>>,
    /// The paper, or why none can be told.
    pub paper: std::result::Result<String, String>,
    /// Doubts about whose it is or whether it should count.
    pub doubts: Vec<Review>,
    /// Whether it is the one of its owner's submissions that the gradebook takes.
    pub counts: bool,
    /// Their others, that could be the one to count.
    pub rivals: Vec<Rival>,
    pub late: Option<bool>,
    /// The places in the overrides of the decisions about it.
    pub decisions: Vec<usize>,
    /// The same for the marks that were given to an earlier upload.
    pub outdated: Vec<usize>,
    pub header: Header,
}

#[derive(Clone)]
pub struct Rival {
    pub name: String,
    pub content: String,
    pub since: u32,
    /// Whether another account on the platform uploaded it.
    pub is_anothers: bool,
}

/// What a first look at a submission shows.
#[derive(Clone, Default)]
pub struct Header {
    pub paper: Option<String>,
    pub code: Option<String>,
    pub name: Option<String>,
    /// Of the text; `None` if there is none to read.
    pub text: Option<u64>,
    /// The questions with something written under them.
    pub answered: BTreeSet<usize>,
    /// Whether it is text with no answer and no picture in it.
    pub is_blank: bool,
    /// Whether it is a few words that go with another file.
    pub is_note: bool,
    /// Kept while there is room, so that most classes are read only once.
    pub opened: Option<Result<Submission>>,
}

impl Script {
    pub fn new(name: String, work: Work, sender: Option<Sender>) -> Self {
        let owner = match (&sender, &work) {
            (Some(sender), _) => sender.id.clone(),
            (_, Work::Row(row)) => row.id.clone(),
            _ => stem(&name).into(),
        };
        Self {
            path: name.clone(),
            name,
            work,
            content: NO_CONTENT.into(),
            source: 0,
            since: 0,
            sender,
            owner,
            student: None,
            team: None,
            paper: Ok(String::new()),
            doubts: Vec::new(),
            counts: true,
            rivals: Vec::new(),
            late: None,
            decisions: Vec::new(),
            outdated: Vec::new(),
            header: Header::default(),
        }
    }

    pub fn item(&self) -> Option<&Item> {
        if let Work::File(item) = &self.work { Some(item) } else { None }
    }

    pub fn scanned(&self) -> Option<&Scanned> {
        if let Work::Scan(scanned) = &self.work { Some(scanned) } else { None }
    }

    /// Whether it is a file that neither a roster nor a platform says anything about.
    pub fn is_known_by_name_alone(&self) -> bool {
        self.item().is_some() && self.student.is_none() && self.sender.is_none()
    }

    /// Its path from its source.
    pub fn inner(&self) -> &str {
        self.item().map_or(&self.name, |item| &item.inner)
    }

    /// The path of the folder or zip that it came in, also if a wildcard named it singly.
    pub fn batch(&self) -> &str {
        self.path.strip_suffix(self.inner()).unwrap_or_default()
    }

    /// A digest of its content, and its text if it is of a kind that has any.
    pub fn read(&self) -> (String, Option<Result<Submission>>) {
        const DIGITS: usize = 12;
        match &self.work {
            Work::File(item) => match item.bytes() {
                Ok(bytes) => {
                    let content = digest(DIGITS, [&bytes]);
                    let bytes = self.sender.iter().fold(bytes, |bytes, sender| canvas::own_part(sender, bytes));
                    (content, Some(crate::intake::open(&item.inner, &bytes)))
                }
                Err(error) => (digest(DIGITS, [&item.inner]), Some(Err(error))),
            },
            Work::Row(row) => (digest(DIGITS, row.entries()), None),
            Work::Attempt(attempt) => {
                let text = attempt.sheet();
                (digest(DIGITS, [&text]), Some(Submission::from_text(&text)))
            }
            // The same reading is the same script, however often it is scanned.
            Work::Scan(scan) => {
                let said = [scan.sheet.as_ref().unwrap_or(&self.name)]
                    .into_iter()
                    .chain(scan.queries.iter().map(|own| &own.why));
                (digest(DIGITS, said), Some(scan.sheet.clone().and_then(|sheet| Submission::from_text(&sheet))))
            }
            Work::Decided => (NO_CONTENT.into(), None),
        }
    }
}

/// Whether a path is `end`, or ends in those whole names.
pub fn ends_in(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}
