//! All that a person should know after marking.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::gradebook::{Item, Row, Status};
use super::phrases;
use super::record::Kept;
use super::review::brief;
use crate::course::class::Class;
use crate::course::decisions::{Fate, Memory, Offerer};
use crate::course::platform::Upload;
use crate::course::round::{Outcome, Round};
use crate::course::script::{NO_CONTENT, Script};
use crate::marking::Review;
use crate::paper::Student;

/// What is kept of one marked script.
pub struct Finding {
    row: Row,
    counts: bool,
}

#[derive(Default)]
pub struct Findings {
    /// The gradebook: the roster in its order, then everyone else.
    pub rows: Vec<Row>,
    /// Submissions that another one replaces, or that the overrides set aside.
    pub set_aside: Vec<Row>,
    /// An id with its earlier and its present marks.
    pub moved: Vec<[String; 3]>,
    /// An id that is gone, and the new one whose file has the same bytes.
    pub renamed: Vec<[String; 2]>,
    /// Lines of the overrides that applied to nothing.
    pub idle: Vec<usize>,
    /// Those whose `submission` fits several files.
    pub ambiguous: Vec<usize>,
    /// Those whose student has uploaded another file since.
    pub outdated: Vec<usize>,
    /// The platform's sheet, filled in.
    pub upload: Option<Upload>,
    /// The files, folders and zips that were marked.
    pub sources: Vec<String>,
}

impl Finding {
    pub fn new(round: &Round, script: &Script, outcome: &Outcome, feedback: Option<&str>) -> Self {
        const MOST_ITEMS: usize = 60;
        const LONGEST_LINE: usize = 1_000;
        let Outcome { marked, key, submission, .. } = outcome;
        let raw = submission.as_ref().map_or("", |submission| submission.raw());
        let item = |review: &Review| {
            let around = (1..).zip(raw.lines()).take(review.line + 2).skip(review.line.saturating_sub(3));
            let pictures = outcome.scanned.iter().flat_map(|own| own.pictures(review));
            let brief =
                Vec::from_iter(pictures.chain(brief(review, outcome, round.grader.wording.in_words(&key.words))));
            let shown = around.filter(|(_, text)| review.line > 0 && brief.is_empty() && !text.trim().is_empty());
            let context = shown.map(|(number, text)| (number, text[..text.floor_char_boundary(LONGEST_LINE)].into()));
            let offerer =
                Offerer { item: review, script, key, marked, class: &round.keys.class, wording: round.grader.wording };
            Item {
                review: review.clone(),
                context: context.collect(),
                brief,
                offers: offerer.offers(),
                phrases: phrases::of(review, key),
            }
        };
        let items = marked.review.iter().filter(|_| script.counts).take(MOST_ITEMS).map(item).collect();
        let is_assigned = round.overrides.assignment(script).is_some();
        let is_misfit = outcome.marked.questions.is_empty() && key.check_code(script.header.code.clone()).is_err();
        let row = Row {
            items,
            is_assigned,
            is_misfit,
            feedback: feedback.unwrap_or_default().into(),
            ..Row::new(script, outcome)
        };
        Self { row, counts: script.counts }
    }
}

impl Findings {
    pub fn add(&mut self, Finding { row, counts }: Finding) {
        if counts { self.rows.push(row) } else { self.set_aside.push(row) }
    }

    /// Adds the absent students, and compares with earlier results.
    pub fn complete(&mut self, round: &Round, earlier: &[Kept]) {
        let class = &round.keys.class;
        let present: FxHashSet<usize> = self.rows.iter().filter_map(|row| row.student).collect();
        let absent =
            (0..class.students.len()).filter(|place| !present.contains(place) && !class.dropped.contains(place));
        self.rows.extend(absent.map(|place| Row::absent(place, &class.students[place], round.keys.first().marks())));
        self.rows.sort_by_key(|row| row.student.unwrap_or(usize::MAX));
        [self.idle, self.ambiguous, self.outdated] =
            [Fate::Idle, Fate::Ambiguous, Fate::Outdated].map(|fate| round.overrides.lines_with(fate));
        if earlier.is_empty() {
            return;
        }
        let before: FxHashMap<&str, &str> = earlier.iter().map(|row| (&*row.student.id, &*row.marks)).collect();
        let mut now: FxHashMap<&str, &Row> = self.rows.iter().map(|row| (&*row.id, row)).collect();
        let printed = |row: &Row| row.marks.map(|marks| marks.to_string()).unwrap_or_default();
        let unlisted = |row: &&Row| row.marks.is_some() && row.student.is_none() && !before.contains_key(&*row.id);
        let mut new: FxHashMap<&str, Vec<&Row>> = FxHashMap::default();
        self.rows.iter().rev().filter(unlisted).for_each(|row| new.entry(&row.content).or_default().push(row));
        for gone in earlier {
            if let Entry::Vacant(place) = now.entry(&gone.student.id)
                && let Some(row) = new.get_mut(&*gone.content).and_then(Vec::pop)
            {
                self.renamed.push([gone.student.id.clone(), place.insert(row).id.clone()]);
            }
        }
        let changed = earlier.iter().map(|row| (&*row.student.id, now.get(&*row.student.id).map(|row| printed(row))));
        let arrived = self.rows.iter().filter(|row| row.student.is_some() && !before.contains_key(&*row.id));
        let change = |(id, after): (&str, Option<String>)| {
            [id.into(), before.get(id).copied().unwrap_or_default().replace(',', "."), after.unwrap_or_default()]
        };
        let all = changed.chain(arrived.map(|row| (&*row.id, Some(printed(row)))));
        self.moved = all.map(change).filter(|[_, before, after]| before != after).collect();
    }

    /// The ids whose marks would go, though nobody asked for that and nothing newer has come in.
    pub fn losses<'a>(&self, earlier: &'a [Kept], memory: &Memory) -> Vec<&'a str> {
        if earlier.is_empty() {
            return Vec::new();
        }
        let now: FxHashMap<&str, &Row> =
            self.rows.iter().filter(|row| row.status != Status::Absent).map(|row| (&*row.id, row)).collect();
        // Results from release 0.1.0 know a file only by its name.
        let marks_of = |row: &'_ Row| [row.content.clone(), row.submission.clone()];
        let decided = self.set_aside.iter().chain(self.rows.iter().filter(|row| row.is_assigned));
        let decided: FxHashSet<String> = decided.flat_map(marks_of).collect();
        let renamed: FxHashSet<&str> = self.renamed.iter().map(|[before, _]| &**before).collect();
        let counted: FxHashSet<_> = self.rows.iter().map(|row| (&*row.submission, &*row.content)).collect();
        let known: FxHashSet<&str> = memory.contents().collect();
        let is_lost = |row: &&Kept| {
            let is_decided = decided.contains(if row.content.is_empty() { &row.submission } else { &row.content });
            let had_no_file = row.is_by_hand && [NO_CONTENT, ""].contains(&&*row.content);
            match now.get(&*row.student.id) {
                _ if row.marks.is_empty() => false,
                Some(own) if own.is_misfit && !own.is_assigned && own.content != row.content => true,
                _ if is_decided => false,
                Some(own) if own.content == row.content => own.marks.is_none() && !row.is_by_hand,
                Some(own) if own.content == NO_CONTENT => !had_no_file,
                // An older upload of theirs would count again. One who has changed teams loses nothing.
                Some(own) => {
                    known.contains(&*own.content)
                        && !own.is_assigned
                        && !counted.contains(&(&*row.submission, &*row.content))
                }
                None => !had_no_file && !renamed.contains(&*row.student.id),
            }
        };
        earlier.iter().filter(is_lost).map(|row| &*row.student.id).collect()
    }

    pub(super) fn kept(&self, class: &Class) -> Vec<Kept> {
        let kept = |row: &Row| {
            let aliases = row.sender.iter().flat_map(|sender| &sender.aliases).cloned().collect();
            let unlisted = || Student { id: row.id.clone(), name: row.name.clone(), other_ids: aliases };
            Kept {
                student: row.student.map_or_else(unlisted, |place| class.students[place].clone()),
                submission: row.submission.clone(),
                content: row.content.clone(),
                marks: row.marks.map(|marks| marks.to_string()).unwrap_or_default(),
                is_by_hand: row.is_by_hand,
                feedback: row.feedback.clone(),
            }
        };
        self.rows.iter().filter(|row| row.status != Status::Absent).map(kept).collect()
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.status == status)
    }

    /// The submissions of Moodle teams in which a decision is about only some members. Moodle shows a team one file, so
    /// none goes back.
    pub fn split_teams(&self) -> Vec<&str> {
        let (mut first, mut split) = (FxHashMap::<&str, &Row>::default(), BTreeSet::new());
        for row in self.rows.iter().filter(|row| row.sender.as_ref().is_some_and(|own| own.return_prefix.is_some())) {
            if first.entry(&row.submission).or_insert(row).decisions != row.decisions {
                split.insert(row.submission.as_str());
            }
        }
        Vec::from_iter(split)
    }

    /// The rows with open items. A team's are there once.
    pub fn to_review(&self) -> impl Iterator<Item = &Row> {
        let mut seen = FxHashSet::default();
        self.rows.iter().filter(move |row| {
            !row.items.is_empty()
                && seen.insert((&row.submission, Vec::from_iter(row.items.iter().map(|item| &item.review.why))))
        })
    }
}
