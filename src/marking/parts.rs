//! Marks a question of lettered parts, following through from the student's earlier answers.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::agreement::{agreement, is_slip};
use super::by_hand::{FOR_THE_CHOICE, needs_reading};
use super::consequence::{answer_by_rule, covering, evenness};
use super::derivation::Work;
use super::run::Turn;
use super::{Judgement, MarkedPart, MarkedQuestion, Marker};
use crate::answers::{Answer, Form, Loss, Part, PartAnswer, Rule};
use crate::document::Text;
use crate::language::Hypothesis;
use crate::mistakes::Mistake;
use crate::problem::{Borders, Problem};
use crate::solver::{Find, Trace, VersionSpace};

/// An earlier part of the same question.
pub struct Earlier {
    pub answer: Option<Answer>,
    /// Whether the key has it.
    pub is_right: bool,
    /// Whether it was worked out, if perhaps with a slip. Nothing follows from an answer that was invented.
    pub is_earned: bool,
}

/// The shares of its marks that an answer earns.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub by_key: f64,
    /// Given the student's own earlier work.
    pub by_own: f64,
    /// Whether it follows from that work, but there is too little of it to earn in full.
    pub is_discounted: bool,
}

impl Score {
    fn best(self) -> f64 {
        self.by_key.max(self.by_own)
    }
}

pub struct PartMarker<'a> {
    pub marker: Marker<'a>,
    pub part: &'a Part,
    pub earlier: &'a [Earlier],
}

impl Marker<'_> {
    pub(super) fn mark_parts(self, answers: &[Option<PartAnswer>]) -> MarkedQuestion {
        let (mut marked, mut earlier) = (MarkedQuestion::default(), Vec::new());
        for (index, (part, written)) in self.question.parts.iter().zip(answers).enumerate() {
            let (marker, answer) = (
                PartMarker { marker: self, part, earlier: &earlier },
                written.as_ref().and_then(|own| own.answer.as_ref()),
            );
            let score = answer.map(|answer| marker.score(answer)).unwrap_or_default();
            let lost = [
                (Loss::Part(index), true),
                (Loss::FollowUp(index), score.best() > 0.0),
                (Loss::Blank, written.is_none()),
            ];
            let is_pending = answer.is_some_and(|answer| needs_reading(answer, score.best()));
            let lost = lost.into_iter().filter(|(_, applies)| *applies && score.best() < 1.0 && !is_pending);
            let lost = lost.map(|(loss, _)| loss);
            let verdict = match () {
                () if is_pending => Judgement::Pending,
                () if lost.clone().any(|loss| self.doubts(loss)) => Judgement::Unreadable,
                () if written.is_none() => Judgement::Blank,
                () if answer.is_none() => Judgement::Unreadable,
                () if score.by_key == 1.0 => Judgement::Right,
                () if score.best() == 1.0 => Judgement::FollowThrough,
                () => Judgement::Wrong,
            };
            marked.losses.extend(lost);
            marked.parts.push(marker.marked(written.as_ref(), score, verdict));
            let is_earned = answer.is_some_and(|answer| marker.is_earned(answer, score));
            earlier.push(Earlier { answer: answer.cloned(), is_right: score.by_key == 1.0, is_earned });
        }
        marked
    }
}

impl PartMarker<'_> {
    pub fn problem(&self) -> Option<&Problem> {
        self.marker.question.problem.as_ref()
    }

    fn marked(&self, written: Option<&PartAnswer>, score: Score, verdict: Judgement) -> MarkedPart {
        let (part, answer) = (self.part, written.and_then(|own| own.answer.as_ref()));
        let is_wrong = verdict == Judgement::Wrong && score.best() == 0.0;
        let is_penalised = is_wrong
            && !score.is_discounted
            && matches!(part.form, Form::Choice { .. } | Form::Options { several: false, .. });
        let is_maybe =
            |answer: &Answer| matches!(answer, Answer::Choice(option, _) if Some(*option) == part.form.option("maybe"));
        let is_vote = matches!(part.rule, Some(Rule::Verdict { .. }))
            && part.right.iter().any(is_maybe)
            && !answer.is_some_and(is_maybe);
        let diagnosis = Vec::from_iter((is_wrong && is_vote && !score.is_discounted).then_some(Mistake::MajorityVote));
        let mut notes: Vec<Text> =
            written.iter().flat_map(|own| &own.leniencies).map(|own| self.marker.leniency(own)).collect();
        notes.extend(self.notes(answer, score, verdict, &diagnosis));
        let read = written.map(|own| own.show(&part.form, self.problem().map(Problem::language))).unwrap_or_default();
        MarkedPart {
            shown: if part.form.is_free() {
                Text::plain(part.form.as_printed(&read))
            } else {
                Text::term(part.form.as_printed(&read))
            },
            model: (verdict == Judgement::Pending).then(|| self.expected()).filter(|model| !model.is_empty()),
            label: part.label.clone(),
            marks: part.marks.times(if is_penalised { -self.marker.rubric.penalty } else { score.best() }),
            out_of: part.marks,
            verdict,
            read,
            notes,
            diagnosis,
            asks: Text::plain(&part.asks),
        }
    }

    pub fn run_step(&self) -> Option<Turn<'_>> {
        let (Some(Rule::Move { side, example }), Some(problem)) = (&self.part.rule, self.problem()) else {
            return None;
        };
        (*example < problem.examples.len()).then(|| Turn::new(Find::new(problem, *side), *example, self.earlier))
    }

    fn is_earned(&self, answer: &Answer, score: Score) -> bool {
        if let Some(step) = self.run_step() {
            return score.by_key == 1.0
                || step.is_continued(answer)
                || answer.as_hypothesis().is_some_and(|held| step.is_slip(held));
        }
        // Counting the hypotheses in place of the instances is a known confusion.
        let confused = || self.marker.question.parts.iter().flat_map(|other| &other.right).any(|right| right == answer);
        score.best() > 0.0
            || self.part.right.iter().any(|right| is_slip(answer, right))
            || (matches!(answer, Answer::Number(number) if number.bits() > 4) && confused())
    }

    /// The hypothesis that the student's run ends with, if some of the run was worked out.
    pub fn own_result(&self) -> Option<&Hypothesis> {
        self.earlier.last()?.answer.as_ref()?.as_hypothesis().filter(|_| self.earlier.iter().any(|part| part.is_earned))
    }

    /// The count for the student's own query on some borders.
    pub fn own_count(&self, borders: &Borders) -> Option<Answer> {
        let Answer::Instance(query) = self.earlier.last()?.answer.as_ref()? else { return None };
        covering(&VersionSpace::new(self.problem()?.language(), borders), query)
    }

    pub fn model_borders(&self) -> Option<Borders> {
        Trace::new(self.problem()?.clone()).ok().map(|trace| trace.last().clone())
    }

    /// An answer that a marker has accepted for everyone is right, whatever the part's rule says.
    fn score(&self, answer: &Answer) -> Score {
        let accepted = self.part.right.iter().skip(self.part.answers.len());
        let (score, accepted) = (self.score_by_rule(answer), accepted.map(|right| agreement(answer, right)));
        let most = if self.part.form.is_by_hand() { FOR_THE_CHOICE } else { 1.0 };
        Score { by_key: accepted.fold(score.by_key, f64::max).min(most), ..score }
    }

    fn score_by_rule(&self, answer: &Answer) -> Score {
        let against = |right: Option<Answer>| right.map_or(0.0, |right| agreement(answer, &right));
        let by_key = self.part.right.iter().map(|right| agreement(answer, right)).fold(0.0, f64::max);
        let whole = |holds: bool| f64::from(u8::from(holds));
        let (by_key, by_own) = match (&self.part.rule, self.problem(), answer) {
            (Some(Rule::Derived(derivation)), problem, _) => {
                let work = Work { problem, form: &self.part.form, earlier: self.earlier };
                (
                    by_key.max(derivation.verify(answer, problem).unwrap_or(0.0)),
                    derivation.follow(answer, work).unwrap_or(0.0),
                )
            }
            (Some(Rule::Move { .. }), ..) => match self.run_step().zip(answer.as_hypothesis()) {
                Some((step, held)) => (by_key * whole(step.may_join(held)), whole(step.follows(held))),
                None => (0.0, 0.0),
            },
            // This asks about the student's own run, so the key's answer is right only for the key's run.
            (Some(Rule::Consistent), Some(problem), _) => {
                let fits =
                    |result: &Hypothesis| problem.examples.iter().all(|example| problem.language.fits(result, example));
                let right = |result: &Hypothesis| self.part.form.choose(if fits(result) { "yes" } else { "no" });
                (against(self.own_result().and_then(right)), 0.0)
            }
            (Some(Rule::PowerOfTwo), _, Answer::Number(number)) => {
                let exponent =
                    self.earlier.first().filter(|first| first.is_earned).and_then(|first| first.answer.as_ref());
                let exponent = if let Some(Answer::Number(exponent)) = exponent { exponent.to_u32() } else { None };
                (by_key, whole(exponent.is_some_and(|bits| bits < 1 << 20 && *number == BigUint::from(1u8) << bits)))
            }
            (Some(rule), Some(problem), _) => return self.score_on_borders(rule, problem, answer, by_key),
            _ => (by_key, 0.0),
        };
        Score { by_key, by_own: by_own * whole(self.marker.rubric.follow_through), is_discounted: false }
    }

    /// For a rule about the final borders, which may be the student's own from an earlier question.
    fn score_on_borders(&self, rule: &Rule, problem: &Problem, answer: &Answer, by_key: f64) -> Score {
        let on = |borders: &Borders| {
            let space = VersionSpace::new(problem.language(), borders);
            let score = match (rule, answer) {
                (Rule::Query { longest }, Answer::Instance(query)) => evenness(&space, query, *longest),
                (Rule::Covering, _) => self.own_count(borders).map(|right| agreement(answer, &right)),
                _ => answer_by_rule(rule, &space).map(|right| agreement(answer, &right.as_asked(&self.part.form))),
            };
            score.unwrap_or(0.0)
        };
        let on_model = || self.model_borders().map_or(0.0, |borders| on(&borders));
        let by_key = match rule {
            Rule::Query { .. } => by_key.max(on_model()),
            Rule::Covering => on_model(),
            _ => by_key,
        };
        let followed = self.marker.followed.filter(|_| by_key < 1.0);
        let (own, rate) = followed.map_or((0.0, 1.0), |followed| (on(&followed.borders), followed.rate));
        Score { by_key, by_own: own * rate, is_discounted: own > by_key && rate < 1.0 }
    }
}
