//! What each of a marker's decisions does to a script.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::file::{Decision, Fate, Kind, Overrides};
use crate::answers::{Key, MarkingPoint, Marks, Part, Question};
use crate::base::counting::some_of;
use crate::base::error::excerpt;
use crate::course::script::Script;
use crate::document::{Text, Wording, say};
use crate::marking::{Judgement, Marked, Piece, Review, Subject};
use crate::reading::{Submission, Vocabulary, read_value};

/// The decisions about one script, and a sentence for its student about each that applied.
pub struct Decider<'a> {
    overrides: &'a Overrides,
    script: &'a Script,
    wording: &'a Wording,
    /// The marks to give, with those for whole questions last.
    awards: Vec<Award<'a>>,
    /// The `checked` entries that still fit.
    checks: Vec<&'a Decision>,
    pub told: Vec<Text>,
    /// About decisions that cannot be carried out on this script.
    faults: Vec<Review>,
}

struct Award<'a> {
    /// From 0.
    question: usize,
    piece: Piece,
    marks: Marks,
    decision: &'a Decision,
}

/// What a piece of a question is worth.
pub(super) fn worth(question: &Question, piece: Piece) -> Marks {
    match piece {
        Piece::Whole => question.marks,
        Piece::Step(step) => question.steps[step].total(),
        Piece::Part(part) => question.parts[part].marks,
    }
}

/// Such as "question 2 (b)".
pub(super) fn place(key: &Key, (question, piece): (usize, Piece), wording: &Wording) -> Text {
    let (step, part) = match piece {
        Piece::Whole => (0, ""),
        Piece::Step(step) => (step + 1, ""),
        Piece::Part(part) => (0, key.questions[question].parts[part].label.as_str()),
    };
    say!(wording, "record.place", question = question + 1, step = step, part = part)
}

impl Decision {
    fn is_about(&self, part: &Part) -> bool {
        let words = |text: &str| crate::base::normal_text::one_line(text).to_lowercase();
        self.part.as_ref().is_none_or(|label| label.trim_matches(['(', ')']).to_lowercase() == part.label)
            && self.asks.as_ref().is_none_or(|asks| words(&part.asks).contains(&words(asks)))
    }

    /// The questions, counted from 0, and the pieces of them that it names.
    fn pieces(&self, key: &Key) -> Vec<(usize, Piece)> {
        let is_its_paper = self.code.as_ref().is_none_or(|code| code.eq_ignore_ascii_case(&key.code));
        let questions = key.questions.iter().enumerate().filter(|_| is_its_paper);
        let named = questions.filter(|(index, _)| self.question.is_none_or(|number| number == index + 1));
        let pieces = named.flat_map(|(index, question)| {
            let pieces = match (self.step, self.part.is_some() || self.asks.is_some()) {
                (Some(step), _) => {
                    Vec::from_iter((1..=question.steps.len()).contains(&step).then(|| Piece::Step(step - 1)))
                }
                (_, true) => (0..question.parts.len())
                    .filter(|&part| self.is_about(&question.parts[part]))
                    .map(Piece::Part)
                    .collect(),
                _ => vec![Piece::Whole],
            };
            pieces.into_iter().map(move |piece| (index, piece))
        });
        pieces.collect()
    }

    /// The marking points that it says an essay makes; `None` if the essay does not have them all.
    fn points_made<'k>(&self, question: &'k Question, piece: Piece) -> Option<Vec<&'k MarkingPoint>> {
        let points = match (piece, &question.parts[..]) {
            (Piece::Part(part), parts) => &parts[part].points[..],
            (Piece::Whole, [only]) if !question.is_trace() => &only.points,
            _ => &[],
        };
        let made = self.points.iter().flatten().map(|number| points.get(number.checked_sub(1)?));
        made.collect::<Option<_>>().filter(|_| self.points.is_none() || !points.is_empty())
    }

    /// Whether its line is as it quotes it, if it does. Release 0.1.0 quoted only the start of a long line.
    fn quotes(&self, submission: Option<&Submission>) -> bool {
        let line = submission.zip(self.line).map(|(submission, line)| submission.raw_line(line));
        self.was.as_ref().is_none_or(|was| line.is_some_and(|line| line == was.trim() || excerpt(&line) == *was))
    }
}

impl<'a> Decider<'a> {
    pub fn new(overrides: &'a Overrides, script: &'a Script, wording: &'a Wording) -> Self {
        let (awards, checks, told, faults) = Default::default();
        Self { overrides, script, wording, awards, checks, told, faults }
    }

    fn tell(&mut self, decision: &Decision, sentence: Text) {
        decision.set_fate(Fate::Applied);
        let comment = Text::plain(decision.comment.as_deref().unwrap_or_default());
        self.told.push(Text::join([sentence, comment], " "));
    }

    fn refuse(&mut self, decision: &Decision, subject: Subject, why: &str) {
        decision.set_fate(Fate::Applied);
        self.faults
            .push(Review::new(subject, format!("the decision on line {} of the overrides {why}", decision.place)));
    }

    /// The submission with corrected lines and phrases, if it has any. A later reading of a line replaces an earlier one.
    pub fn reread(&mut self, submission: &Submission) -> Option<Submission> {
        let (mut corrected, mut readings) = (None::<Submission>, Vec::<&Decision>::new());
        for decision in self.overrides.about(Kind::Reading, self.script) {
            let fits = decision.quotes(Some(submission)) || decision.quotes(corrected.as_ref());
            let (line, read) = (decision.line.unwrap_or(0), decision.read.as_deref().unwrap_or_default());
            match fits.then(|| corrected.as_ref().unwrap_or(submission).clone().with_line(line, read)).flatten() {
                Some(own) => {
                    corrected = Some(own);
                    decision.set_fate(Fate::Applied);
                    readings.retain(|earlier| earlier.line != decision.line);
                    readings.push(decision);
                }
                None => self.refuse(decision, Subject::Outdated, "is about a line that this file does not have"),
            }
        }
        for decision in readings {
            let (line, read) =
                (decision.line.unwrap_or(0), decision.read.as_deref().unwrap_or_default().replace('\n', " "));
            self.tell(decision, say!(self.wording, "record.reading", line = line, read = Text::term(read)));
        }
        for decision in self.overrides.of_kind(Kind::Phrase) {
            let [written, read] = [&decision.written, &decision.read].map(|text| text.as_deref().unwrap_or_default());
            let so_far = corrected.as_ref().unwrap_or(submission);
            if let Some(own) = decision.pattern.as_ref().and_then(|pattern| so_far.with_phrase(pattern, read)) {
                corrected = Some(own);
                let phrase = if read.trim().is_empty() { "record.phrase-ignored" } else { "record.phrase" };
                self.tell(decision, say!(self.wording, phrase, written = Text::term(written), read = Text::term(read)));
            }
        }
        corrected
    }

    /// Adds the answers that were accepted for everyone.
    pub fn accept(&mut self, key: &mut Arc<Key>, vocabulary: &Vocabulary) {
        for decision in self.overrides.of_kind(Kind::Accept) {
            let accepted = decision.answer.as_deref().unwrap_or_default();
            for (index, piece) in decision.pieces(key) {
                let (Piece::Part(part), question) = (piece, &key.questions[index]) else { continue };
                let language = question.problem.as_ref().map(|problem| problem.language());
                let Some(answer) = read_value(&question.parts[part].form, language, accepted, vocabulary).certain()
                else {
                    let why = format!("accepts `{accepted}`, which is no answer to question {}", index + 1);
                    self.refuse(decision, Subject::Decision, &why);
                    continue;
                };
                Arc::make_mut(key).questions[index].parts[part].right.push(answer);
                let place = place(key, (index, piece), self.wording);
                self.tell(decision, say!(self.wording, "record.accept", place = place, answer = Text::term(accepted)));
            }
        }
    }

    pub fn gives_marks(&self) -> bool {
        self.overrides.about(Kind::Mark, self.script).next().is_some()
    }

    /// Works out which marks are given and which lines are checked, so that [`Decider::closes`] can tell.
    pub fn prepare(&mut self, key: &Key, submission: Option<&Submission>) {
        self.checks.extend(self.overrides.about(Kind::Checked, self.script).filter(|own| own.quotes(submission)));
        for decision in self.overrides.about(Kind::Mark, self.script).chain(self.overrides.of_kind(Kind::Void)) {
            let pieces = decision.pieces(key);
            if pieces.is_empty() && decision.kind == Kind::Mark {
                self.refuse(decision, Subject::Decision, "names a step or a part that this paper does not have");
            }
            pieces.into_iter().for_each(|(question, piece)| self.add_award(key, question, piece, decision));
        }
        self.awards.sort_by_key(|award| award.piece == Piece::Whole);
        let outdated = Vec::from_iter(self.script.outdated.iter().map(|&index| &self.overrides.all[index]));
        if !outdated.is_empty() {
            let lines = some_of(&Vec::from_iter(outdated.iter().map(|decision| format!("line {}", decision.place))));
            let why = format!("the overrides give marks for an earlier upload, and not for this one: {lines}");
            let pieces = BTreeSet::from_iter(outdated.iter().flat_map(|decision| decision.pieces(key)));
            self.faults.push(Review::new(Subject::Outdated, why).on(pieces));
        }
    }

    fn add_award(&mut self, key: &Key, question: usize, piece: Piece, decision: &'a Decision) {
        let out_of = worth(&key.questions[question], piece);
        let Some(made) = decision.points_made(&key.questions[question], piece) else {
            return self.refuse(
                decision,
                Subject::Decision,
                "names a marking point that this question or part does not have",
            );
        };
        let by_points =
            decision.points.as_ref().map(|_| made.iter().map(|point| point.marks).sum::<Marks>().min(out_of));
        // Feedback shows a third of a mark as 0.33.
        let marks = decision.marks.or(by_points).filter(|marks| marks.0 != out_of.as_printed()).unwrap_or(out_of);
        let clashes = |other: &&Award| {
            let overlaps =
                if other.piece == piece { other.marks != marks } else { [other.piece, piece].contains(&Piece::Whole) };
            decision.kind == Kind::Mark && other.question == question && overlaps
        };
        if !out_of.is_all_of(marks) {
            return self.refuse(decision, Subject::Decision, &format!("gives {marks} for what is worth {out_of}"));
        } else if let Some(other) = self.awards.iter().find(clashes).map(|other| other.decision.place) {
            let why = format!("and the one on line {other} both give marks for question {}; remove one", question + 1);
            self.refuse(decision, Subject::Decision, &why);
        }
        self.awards.push(Award { question, piece, marks, decision });
    }

    fn has_given(&self, key: &Key, (question, piece): (usize, Piece)) -> bool {
        let (own, has) = (&key.questions[question], |piece| {
            self.awards.iter().any(|own| (own.question, own.piece) == (question, piece))
        });
        let mut all = (0..own.steps.len()).map(Piece::Step).chain((0..own.parts.len()).map(Piece::Part));
        has(Piece::Whole)
            || has(piece)
            || (piece == Piece::Whole && all.all(|piece| has(piece) || !worth(own, piece).is_some()))
    }

    /// Whether a person has settled an item.
    pub fn closes(&self, key: &Key, item: &Review) -> bool {
        let is_given = || !item.pieces.is_empty() && item.pieces.iter().all(|&piece| self.has_given(key, piece));
        let is_checked = || self.checks.iter().any(|check| check.line.is_none_or(|line| line == item.line));
        let wholly = || self.checks.iter().filter(|check| check.line.is_none());
        match item.subject {
            Subject::Answer => {
                is_given() || is_checked() || self.awards.iter().any(|own| own.decision.line == Some(item.line))
            }
            Subject::Outdated => is_given() || is_checked(),
            Subject::Merit => is_checked(),
            Subject::Owner => wholly().next().is_some(),
            Subject::Rivals => {
                wholly().any(|check| self.script.rivals.iter().all(|rival| rival.since <= check.tie.since))
            }
            Subject::Unmarked | Subject::Sentences => is_given(),
            Subject::Unmatched | Subject::Decision => false,
        }
    }

    /// Gives the marks, and closes the items that are settled.
    pub fn settle(&mut self, key: &Key, marked: &mut Marked) {
        marked.review.append(&mut self.faults);
        if !marked.questions.is_empty() {
            marked.review.retain(|item| !self.closes(key, item));
            for Award { question, piece, marks, decision } in std::mem::take(&mut self.awards) {
                let (before, out_of) = marked.questions[question].score(piece);
                // What sentences had before a person read them was no mark.
                let before = if marked.questions[question]
                    .pieces()
                    .any(|(own, verdict)| verdict == Judgement::Pending && [own, Piece::Whole].contains(&piece))
                {
                    Marks(0.0)
                } else {
                    before
                };
                marked.questions[question].set(piece, marks);
                let phrase = if decision.kind == Kind::Void { "record.void" } else { "record.mark" };
                let place = place(key, (question, piece), self.wording);
                let given = say!(self.wording, phrase, place = place, marks = marks, before = before, out_of = out_of);
                let made = decision.points_made(&key.questions[question], piece).into_iter().flatten();
                let made = Text::join(made.map(|point| Text::plain(point.text.trim_end_matches('.'))), "; ");
                self.tell(decision, Text::join([given, say!(self.wording, "record.points", points = made)], " "));
            }
            for decision in std::mem::take(&mut self.checks) {
                self.tell(decision, say!(self.wording, "record.checked", line = decision.line.unwrap_or(0)));
            }
        }
        if let Some(decision) = self.overrides.assignment(self.script) {
            self.tell(decision, say!(self.wording, "record.assign", submission = Text::plain(&self.script.name)));
        }
    }
}
