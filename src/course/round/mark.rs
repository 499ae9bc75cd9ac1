//! Marks one script. Whatever is wrong with it goes to review; only a faulty key is an error.

use std::borrow::Cow;
use std::sync::Arc;

use super::context::Round;
use super::essays;
use crate::answers::{Key, Marks};
use crate::base::error::{Error, Result};
use crate::course::decisions::Decider;
use crate::course::exam::mark_sheet::MarkRow;
use crate::course::scanned::Scanned;
use crate::course::script::{Script, Work};
use crate::document::{Document, Wording, say};
use crate::grading::record;
use crate::marking::{Marked, Piece, Review, Scaled, Standing, Subject, feedback};
use crate::reading::Submission;

/// A marked script, with all that its feedback needs.
pub struct Outcome<'a> {
    pub marked: Marked,
    pub key: Arc<Key>,
    /// As it was handed in.
    pub submission: Option<Cow<'a, Submission>>,
    /// Whether it answers the paper of a classmate who is not in the student's team.
    pub is_borrowed: bool,
    /// Whether a person gave all of its marks in the overrides.
    pub is_by_hand: bool,
    pub scanned: Option<&'a Scanned>,
}

impl Outcome<'_> {
    /// With `for_appeal`, it ends with the raw answer, its reading, the rubric and the version.
    pub fn feedback(&self, for_appeal: bool, wording: &Wording) -> Document {
        let mut document = feedback(&self.marked, &self.key.title, wording);
        if for_appeal {
            document.blocks.splice(..0, self.scanned.iter().flat_map(|own| own.marked_pages(&self.marked, wording)));
            document.blocks.extend(record(&self.key, &self.marked, self.submission.as_deref(), wording));
        }
        document
    }
}

/// Where a script's marks come from.
enum Basis<'a> {
    Answers(&'a Submission),
    Row(&'a MarkRow),
    /// The overrides.
    Hand,
    /// There are none yet, for this reason.
    Nothing(Review),
}

impl Round<'_> {
    pub fn mark<'a>(&self, script: &'a Script) -> Result<Outcome<'a>> {
        let mut decider = Decider::new(&self.overrides, script, self.grader.wording);
        let mut key = script.paper.as_ref().map_or(Ok(self.keys.first().clone()), |paper| self.keys.key(paper))?;
        let (submission, unopened) = open(script).map_or_else(|error| (None, Some(error)), |opened| (opened, None));
        let corrected = submission.as_ref().and_then(|submission| decider.reread(submission));
        let read = corrected.as_ref().or(submission.as_deref());
        let replaced = self.replaced_key(script, &key)?;
        let redrawn = replaced.is_some().then(|| {
            Review::new(Subject::Merit, "this answers the paper from before the redraw, and is marked against that")
        });
        key = replaced.map_or(key, Arc::new);
        let unfit = match &script.work {
            Work::Attempt(attempt) => essays::assemble(attempt, &self.keys, &mut key)?,
            _ => self.check_paper(script, &key, read),
        };
        let basis = match (&script.paper, unopened.or(unfit.err()).map(|error| error.brief()), read, &script.work) {
            (Err(why), fault, ..) => Basis::Nothing(Review::new(Subject::Unmatched, fault.as_ref().unwrap_or(why))),
            (_, None, Some(answers), _) => Basis::Answers(answers),
            (_, None, _, Work::Row(row)) => Basis::Row(row),
            (_, Some(fault), ..) if !decider.gives_marks() => {
                Basis::Nothing(cannot_be_marked(script, &key, &fault, read))
            }
            _ => Basis::Hand,
        };
        if let Basis::Answers(_) = basis {
            decider.accept(&mut key, self.grader.vocabulary);
        }
        decider.prepare(&key, submission.as_deref());
        let mut marked = self.mark_on(&basis, script, &key, redrawn, decider)?;
        if let Work::Attempt(attempt) = &script.work {
            essays::leave_to_platform(attempt, &mut marked);
        }
        let (is_borrowed, is_by_hand) = (self.is_borrowed(script, &key)?, matches!(basis, Basis::Hand));
        self.keep_answers_back(script, is_borrowed, &mut marked);
        self.finish(script, &key, &mut marked);
        Ok(Outcome { marked, key, submission, is_borrowed, is_by_hand, scanned: script.scanned() })
    }

    /// With the marker's decisions carried out. `doubt` joins the script's own.
    fn mark_on(
        &self,
        basis: &Basis,
        script: &Script,
        key: &Key,
        doubt: Option<Review>,
        mut decider: Decider,
    ) -> Result<Marked> {
        let form = || self.grade(key, script, &Submission::default(), &[]).map(Marked::without_verdicts);
        let mut marked = match basis {
            Basis::Answers(answers) => self.mark_answers(script, key, answers, &decider)?,
            Basis::Row(row) => row.fill(form()?, &mut decider.told),
            Basis::Hand => Marked { review: awaiting_marks(script, key).collect(), ..form()? },
            Basis::Nothing(item) => Marked {
                submission: script.name.clone(),
                paper: script.paper.clone().unwrap_or_default(),
                out_of: key.marks(),
                review: vec![item.clone()],
                ..Marked::default()
            },
        };
        marked.review.splice(..0, script.doubts.iter().cloned().chain(doubt));
        decider.settle(key, &mut marked);
        if let Basis::Hand | Basis::Row(_) = basis {
            for (question, _) in marked.review.iter().flat_map(|item| &item.pieces) {
                marked.questions[*question].standing = Standing::Pending;
            }
        }
        Ok(Marked { overrides: decider.told, ..marked })
    }

    fn grade(&self, key: &Key, script: &Script, answers: &Submission, closed: &[Review]) -> Result<Marked> {
        self.grader
            .grade_after_review(key, &script.name, answers, closed)
            .map_err(|error| self.keys.blame(&key.paper, error))
    }

    fn mark_answers(&self, script: &Script, key: &Key, answers: &Submission, decider: &Decider) -> Result<Marked> {
        let mut marked = self.grade(key, script, answers, &[])?;
        let closed = Vec::from_iter(marked.review.iter().filter(|item| decider.closes(key, item)).cloned());
        if !closed.is_empty() {
            marked = self.grade(key, script, answers, &closed)?;
        }
        match &script.work {
            Work::Attempt(attempt) => marked.review.extend(essays::check_for_cuts(attempt, &marked)),
            Work::Scan(scanned) => scanned.add_items(&mut marked),
            // A student who leaves a sheet blank still hands in its labels.
            _ if answers.raw().trim().is_empty() && (script.sender.is_some() || script.student.is_some()) => {
                let item = Review::new(Subject::Answer, "the file is empty, so its upload may have failed");
                marked.review.push(item.on(whole_questions(script, key)));
            }
            _ => {}
        }
        marked.review.splice(..0, self.lookalikes.check(&self.keys, key, &marked, answers, self.grader));
        Ok(marked)
    }

    /// The key of the paper that a sheet answers, if that has since been redrawn.
    fn replaced_key(&self, script: &Script, key: &Key) -> Result<Option<Key>> {
        let code =
            script.header.code.as_ref().filter(|code| script.paper.is_ok() && !code.eq_ignore_ascii_case(&key.code));
        code.map_or(Ok(None), |code| self.keys.replaced(&key.paper, code))
    }

    /// Refuses a sheet that belongs to another paper or another exam than the key.
    fn check_paper(&self, script: &Script, key: &Key, read: Option<&Submission>) -> Result<()> {
        let code = read.map_or_else(|| script.header.code.clone(), |read| read.field("code"));
        if script.paper.is_err() || key.paper.is_empty() {
            return Ok(());
        }
        let is_only_paper = self.keys.class.is_empty() && self.keys.papers().len() < 2;
        let written = read.filter(|_| is_only_paper).and_then(|read| read.field("paper"));
        if let Some(written) = written.filter(|written| self.keys.paper(written).is_none()) {
            let cause = format!("the sheet is for paper {written}, and the key for paper {}", key.paper);
            return Err(Error::new(cause, "name the folder of the exam that it came from as the key"));
        }
        key.check_code(code)
    }

    fn is_borrowed(&self, script: &Script, key: &Key) -> Result<bool> {
        let holder = script.paper.as_ref().ok().and_then(|paper| self.keys.class.with_id(paper));
        let Some((student, holder)) = script.student.zip(holder) else { return Ok(false) };
        let is_theirs = student == holder
            || script.team.as_ref().is_some_and(|team| team.contains(&holder))
            || self.overrides.assignment(script).is_some_and(|decision| decision.paper.is_some());
        // Students who were dealt one version have the same questions.
        Ok(!is_theirs && self.keys.key(&script.owner)?.code != key.code)
    }

    /// Explanations give a paper's answers away, so they go only to someone who is known to have sat it.
    fn keep_answers_back(&self, script: &Script, is_borrowed: bool, marked: &mut Marked) {
        let is_in_doubt = marked.review.iter().any(|item| match item.subject {
            Subject::Rivals => script.rivals.iter().any(|rival| rival.is_anothers),
            subject => subject == Subject::Owner,
        });
        if (is_borrowed || is_in_doubt) && !marked.questions.is_empty() {
            marked.questions.iter_mut().for_each(|question| question.drop_details());
            marked.overrides.extend((!is_in_doubt).then(|| say!(self.grader.wording, "record.borrowed")));
        }
    }

    fn finish(&self, script: &Script, key: &Key, marked: &mut Marked) {
        if !marked.questions.is_empty() {
            marked.add_up(&key.rubric);
            let share = marked.marks.0 / marked.out_of.0;
            marked.scaled = self.scale.map(|out_of| Scaled { marks: Marks(out_of.times(share).as_printed()), out_of });
        }
        let listed = script.student.map(|student| &self.keys.class.students[student].name);
        let names =
            [listed, script.team.is_none().then_some(&marked.name), script.sender.as_ref().map(|sender| &sender.name)];
        let name = names.into_iter().flatten().find(|name| !name.is_empty()).cloned();
        marked.name = name.unwrap_or_default();
        (marked.student, marked.late, marked.set_aside) = (script.owner.clone(), script.late, !script.counts);
    }
}

/// Those that are ours to mark.
fn whole_questions(script: &Script, key: &Key) -> impl Iterator<Item = (usize, Piece)> {
    let is_ours = |&index: &usize| !matches!(&script.work, Work::Attempt(attempt) if !attempt.asks(index));
    (0..key.questions.len()).filter(is_ours).map(|index| (index, Piece::Whole))
}

/// An item for each question of a script that a person marks. Those that have their marks are closed with the rest.
fn awaiting_marks(script: &Script, key: &Key) -> impl Iterator<Item = Review> {
    whole_questions(script, key).map(|(index, piece)| {
        let why = format!("this is being marked by hand, and question {} has no mark of its own yet", index + 1);
        Review { question: Some(index + 1), ..Review::new(Subject::Unmarked, why).on([(index, piece)]) }
    })
}

/// If there is text, its `Code:` line is what is wrong, and a marker may correct that.
fn cannot_be_marked(script: &Script, key: &Key, why: &str, read: Option<&Submission>) -> Review {
    let is_code = |(_, line): &(usize, &str)| line.trim_start().to_lowercase().starts_with("code:");
    let (line, text) = read.and_then(|read| read.written().find(is_code)).unwrap_or_default();
    Review { line, text: text.into(), ..Review::new(Subject::Unmarked, why).on(whole_questions(script, key)) }
}

fn open(script: &Script) -> Result<Option<Cow<'_, Submission>>> {
    match &script.header.opened {
        _ if script.sender.as_ref().is_some_and(|sender| sender.is_receipt) => Err(Error::new(
            "this attempt has no file, only Blackboard's receipt",
            "look in it for a typed answer, and mark that by hand",
        )),
        Some(opened) => opened.as_ref().map(|submission| Some(Cow::Borrowed(submission))).map_err(Error::clone),
        None => script.read().1.map(|opened| opened.map(Cow::Owned)).transpose(),
    }
}
