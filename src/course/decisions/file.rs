//! The file of a marker's decisions, which every regrade reads and none writes.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::memory::{Memory, Tie};
use crate::answers::Marks;
use crate::base::digest::digest;
use crate::base::error::{Error, Result, line_at};
use crate::base::normal_text::normalise;
use crate::base::version::Version;
use crate::base::{decoding, files};
use crate::course::exam::Keys;
use crate::course::script::{NO_CONTENT, Script};

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Reading,
    Mark,
    Void,
    Accept,
    Assign,
    Ignore,
    Checked,
    Phrase,
}

impl Kind {
    /// The fields that it needs, where `a|b` takes either, and those that it may have beside `comment`.
    fn fields(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Reading => (&["student|submission", "line", "read"], &["was", "content"]),
            Self::Mark => (&["student|submission", "question", "marks|points"], &["step", "part", "line", "content"]),
            Self::Void => (&["question|asks"], &["step", "part", "code"]),
            Self::Accept => (&["part|asks", "question|asks", "answer"], &["code"]),
            Self::Assign => (&["submission", "student|paper"], &["content"]),
            Self::Ignore => (&["submission"], &["content"]),
            Self::Checked => (&["student|submission"], &["line", "was", "content"]),
            Self::Phrase => (&["written", "read"], &[]),
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Decision {
    pub student: Option<String>,
    pub submission: Option<String>,
    /// The digest of the file that it is about.
    pub content: Option<String>,
    pub paper: Option<String>,
    pub line: Option<usize>,
    /// The line as it was when the decision was made, so that it is not applied to a new upload.
    pub was: Option<String>,
    /// Words to read as `read` in every script.
    pub written: Option<String>,
    pub read: Option<String>,
    pub question: Option<usize>,
    pub step: Option<usize>,
    pub part: Option<String>,
    /// Words of a part, which find it on every paper that has it.
    pub asks: Option<String>,
    /// The code of a paper, which limits a decision to those who sat that version.
    pub code: Option<String>,
    pub answer: Option<String>,
    pub marks: Option<Marks>,
    /// The numbers of the marking points that an essay makes.
    pub points: Option<BTreeSet<usize>>,
    pub comment: Option<String>,
    #[serde(skip)]
    pub kind: Kind,
    /// Its line in the overrides file.
    #[serde(skip)]
    pub place: usize,
    #[serde(skip)]
    pub(super) pattern: Option<Regex>,
    #[serde(skip)]
    pub(super) tie: Tie,
    #[serde(skip)]
    fate: Mutex<Fate>,
}

/// What became of a decision in this run. A later one here outweighs an earlier one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// Most likely it is mistyped.
    #[default]
    Idle,
    /// Its `submission` fits several files.
    Ambiguous,
    Applied,
    /// Its student has uploaded another file since.
    Outdated,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct File {
    #[serde(rename = "format")]
    _format: Version,
    reading: Vec<Spanned<Decision>>,
    mark: Vec<Spanned<Decision>>,
    void: Vec<Spanned<Decision>>,
    accept: Vec<Spanned<Decision>>,
    assign: Vec<Spanned<Decision>>,
    ignore: Vec<Spanned<Decision>>,
    checked: Vec<Spanned<Decision>>,
    phrase: Vec<Spanned<Decision>>,
}

#[derive(Default)]
pub struct Overrides {
    /// In the file's order.
    pub(super) all: Vec<Decision>,
    /// The places of those that are about every script.
    general: Vec<usize>,
}

impl Overrides {
    pub const FILE: &str = "overrides.toml";
    /// What a new file holds: an example of each decision, commented out.
    pub const TEMPLATE: &str = include_str!("overrides.toml");

    pub fn read(path: &Path, keys: &Keys) -> Result<Self> {
        Self::from_toml(&files::read_text(path)?, keys).map_err(|error| error.in_file(path.display()))
    }

    fn from_toml(source: &str, keys: &Keys) -> Result<Self> {
        let unfilled =
            source.lines().position(|line| line.split('#').next().is_some_and(|code| code.trim_end().ends_with("= …")));
        if let Some(index) = unfilled {
            return Err(Error::new("this entry still has `…` in it", "put your own value there").on_line(index + 1));
        }
        let file: File = decoding::toml(source)?;
        let tables = [
            (Kind::Reading, file.reading),
            (Kind::Mark, file.mark),
            (Kind::Void, file.void),
            (Kind::Accept, file.accept),
            (Kind::Assign, file.assign),
            (Kind::Ignore, file.ignore),
            (Kind::Checked, file.checked),
            (Kind::Phrase, file.phrase),
        ];
        let placed = tables.into_iter().flat_map(|(kind, table)| table.into_iter().map(move |entry| (kind, entry)));
        let mut decisions = Error::gather(placed.map(|(kind, entry)| {
            let pattern = entry.get_ref().pattern();
            let decision = Decision { kind, pattern, place: line_at(source, entry.span().start), ..entry.into_inner() };
            let checked = decision.check_fields().and_then(|()| decision.check_against(keys));
            let place = decision.place;
            checked.map(|()| decision).map_err(|error| error.at(decoding::name_of(&kind)).on_line(place))
        }))?;
        decisions.sort_by_key(|decision| decision.place);
        let is_general = |&index: &usize| matches!(decisions[index].kind, Kind::Void | Kind::Accept | Kind::Phrase);
        Ok(Self { general: (0..decisions.len()).filter(is_general).collect(), all: decisions })
    }

    /// Those of a kind that is about every script.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Decision> {
        self.among(&self.general, kind)
    }

    pub fn about<'a>(&'a self, kind: Kind, script: &'a Script) -> impl Iterator<Item = &'a Decision> {
        self.among(&script.decisions, kind)
    }

    fn among<'a>(&'a self, places: &'a [usize], kind: Kind) -> impl Iterator<Item = &'a Decision> {
        places.iter().map(|&index| &self.all[index]).filter(move |decision| decision.kind == kind)
    }

    pub fn assignment<'a>(&'a self, script: &'a Script) -> Option<&'a Decision> {
        self.about(Kind::Assign, script).inspect(|decision| decision.set_fate(Fate::Applied)).last()
    }

    pub fn ignores(&self, script: &Script) -> bool {
        self.about(Kind::Ignore, script).inspect(|decision| decision.set_fate(Fate::Applied)).count() > 0
    }

    /// The students who are given marks that are not for a file, and so may have handed in none.
    pub fn marked_students(&self) -> impl Iterator<Item = &str> {
        let is_for_no_file = |own: &&Decision| {
            own.submission.is_none() && own.tie.content.as_ref().is_none_or(|content| content == NO_CONTENT)
        };
        self.all
            .iter()
            .filter(|own| own.kind == Kind::Mark)
            .filter(is_for_no_file)
            .filter_map(|own| own.student.as_deref())
    }

    /// The lines in the file of those that met some fate.
    pub fn lines_with(&self, fate: Fate) -> Vec<usize> {
        let met_it = |decision: &&Decision| *decision.fate.lock().unwrap_or_else(PoisonError::into_inner) == fate;
        self.all.iter().filter(met_it).map(|decision| decision.place).collect()
    }
}

impl Decision {
    /// Finds its phrase as whole words, in any case and spacing.
    fn pattern(&self) -> Option<Regex> {
        let written = normalise(self.written.as_ref()?.trim());
        let words = Vec::from_iter(written.split_whitespace().map(regex::escape)).join(r"\s+");
        let edge = |end: Option<char>| if end.is_some_and(char::is_alphanumeric) { r"\b" } else { "" };
        let whole = format!("{}{words}{}", edge(written.chars().next()), edge(written.chars().last()));
        // A reason that is passed over takes its subject along, which would be unreadable on its own.
        let is_passed_over = self.read.as_ref().is_some_and(|read| read.trim().is_empty());
        let whole = if is_passed_over { format!(r"[^:;]*:\s*{whole}[\s.]*(?:;|$)|{whole}") } else { whole };
        RegexBuilder::new(&whole).case_insensitive(true).build().ok().filter(|_| !words.is_empty())
    }

    pub(super) fn set_fate(&self, fate: Fate) {
        let mut own = self.fate.lock().unwrap_or_else(PoisonError::into_inner);
        *own = fate.max(*own);
    }

    /// Whether a file was there when it was made.
    pub fn has_seen(&self, script: &Script) -> bool {
        script.since <= self.tie.since
    }

    /// Stays the same when the entry moves in its file or gets another comment.
    pub(super) fn digest(&self) -> String {
        let Self { kind, student, submission, content, paper, line, read, question, step, part, marks, .. } = self;
        let fields =
            serde_json::json!([kind, student, submission, content, paper, line, read, question, step, part, marks]);
        digest(
            16,
            [fields.to_string()]
                .into_iter()
                .chain(self.points.iter().map(|points| serde_json::json!(points).to_string())),
        )
    }

    /// Takes up its tie from an earlier run, or else starts one. `latest` is [`Memory::latest`].
    pub(super) fn recall(&mut self, memory: &Memory, latest: Option<u32>) {
        let new = || Tie { content: self.content.clone(), since: latest.unwrap_or(0), ..Tie::default() };
        self.tie = memory.ties.get(&self.digest()).cloned().unwrap_or_else(new);
    }

    fn check_fields(&self) -> Result<()> {
        let (given, (needed, optional)) = (serde_json::json!(self), self.kind.fields());
        let has = |name: &str| !given[name].is_null();
        if let Some(names) = needed.iter().find(|names| !names.split('|').any(has)) {
            return Err(Error::new(format!("`{}` is missing", names.replace('|', "` or `")), "add it"));
        }
        let known = || needed.iter().chain(optional).flat_map(|names| names.split('|')).chain(["comment"]);
        let mut names = given.as_object().into_iter().flat_map(|fields| fields.keys());
        match names.find(|name| has(name) && known().all(|known| known != *name)) {
            Some(name) => Err(Error::new(format!("`{name}` has no effect here"), "remove it")),
            None if has("marks") && has("points") => {
                Err(Error::new("`points` says what the essay earns, and so does `marks`", "remove one of them"))
            }
            None if has("step") && (has("part") || has("asks")) => {
                Err(Error::new("a decision is about a step or a part, not both", "remove one of them"))
            }
            None if self.asks.as_ref().is_some_and(|asks| asks.trim().is_empty()) => {
                Err(Error::new("`asks` is empty", "give words of the part, as the answer sheet has them"))
            }
            None if self.written.is_some() && self.pattern.is_none() => {
                Err(Error::new("`written` is empty or too long", "give a few words, as the students wrote them"))
            }
            None => Ok(()),
        }
    }

    fn check_against(&self, keys: &Keys) -> Result<()> {
        let (class, questions) = (&keys.class, &keys.first().questions);
        // Someone who is not on the roster may have answered a numbered paper.
        let must_be_listed = !class.is_empty() && (self.content.is_none() || self.kind == Kind::Assign);
        if let Some(id) = self.student.as_ref().filter(|id| must_be_listed && class.with_id(id).is_none()) {
            return Err(Error::unknown("student", id, class.students.iter().map(|student| &student.id)));
        }
        if let Some(paper) = self.paper.as_ref().filter(|paper| keys.paper(paper).is_none()) {
            return Err(Error::unknown("paper", paper, keys.papers()));
        }
        let is_for_everyone = matches!(self.kind, Kind::Void | Kind::Accept);
        if is_for_everyone
            && self.part.is_some()
            && self.asks.is_none()
            && self.code.is_none()
            && keys.papers().len() > 1
        {
            return Err(Error::new(
                "this exam has several papers, and a part's letter may mean something else on each",
                "add `asks` with words of the part, as the answer sheet has them, or the `code` of one paper",
            ));
        }
        let Some(number) = self.question else { return Ok(()) };
        let question = questions.get(number.wrapping_sub(1)).ok_or_else(|| {
            Error::new(format!("there is no question {number}"), format!("use a number from 1 to {}", questions.len()))
        })?;
        match self.marks.filter(|marks| !(0.0..=question.marks.0).contains(&marks.0)) {
            Some(marks) => Err(Error::new(
                format!("question {number} cannot earn {marks}"),
                format!("use a number from 0 to {}", question.marks),
            )),
            None => Ok(()),
        }
    }
}
