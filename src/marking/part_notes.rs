//! Why a part lost marks, in terms of what the student wrote.

use super::Judgement;
use super::parts::{PartMarker, Score};
use crate::answers::{Answer, Form, Rule};
use crate::document::{Text, say};
use crate::mistakes::Mistake;

impl PartMarker<'_> {
    pub(super) fn notes(
        &self,
        answer: Option<&Answer>,
        score: Score,
        verdict: Judgement,
        diagnosis: &[Mistake],
    ) -> Vec<Text> {
        let wording = self.marker.wording;
        match verdict {
            Judgement::Right | Judgement::FollowThrough | Judgement::Pending => return Vec::new(),
            Judgement::Unreadable if self.marker.is_reviewed => return vec![self.marker.unreadable(), self.expected()],
            Judgement::Unreadable => return vec![self.marker.unreadable()],
            _ => {}
        }
        let mut notes = Vec::from_iter(answer.and_then(|answer| self.difference(answer)));
        let is_bare = self.part.form.is_by_hand() && score.by_key > 0.0;
        notes.extend(is_bare.then(|| say!(wording, "feedback.unjustified")));
        notes.extend(score.is_discounted.then(|| say!(wording, "feedback.own-borders")));
        notes.push(self.about_own_work(answer).unwrap_or_else(|| self.expected()));
        notes.extend(diagnosis.iter().map(|mistake| say!(wording, format!("mistakes.{}-advice", mistake.name()))));
        notes.retain(|note| !note.is_empty());
        notes
    }

    pub(super) fn expected(&self) -> Text {
        let part = self.part;
        let answer = part.form.as_printed(part.answers.first().map_or("", String::as_str));
        if part.form == Form::Text {
            return say!(self.marker.wording, "feedback.model", answer = Text::plain(answer));
        }
        say!(
            self.marker.wording,
            "feedback.expected",
            answer = Text::term(answer.trim_end_matches('.')),
            several = part.right.len() > 1 || part.form == Form::Clause,
            own_choice = matches!(part.rule, Some(Rule::Covering | Rule::Consistent)),
            why = Text::plain(&part.why)
        )
    }

    /// For a part that is marked on the student's own run or query, what is right for that.
    fn about_own_work(&self, answer: Option<&Answer>) -> Option<Text> {
        let (problem, wording) = (self.problem()?, self.marker.wording);
        match self.part.rule.as_ref()? {
            Rule::Move { .. } => self.run_step()?.explain(answer.and_then(Answer::as_hypothesis), wording),
            Rule::Consistent => {
                let result = self.own_result()?;
                let misfit = problem.examples.iter().position(|example| !problem.language.fits(result, example));
                Some(say!(
                    wording,
                    "feedback.run-result",
                    h = problem.language.term(result),
                    misfit = misfit.map_or(0, |index| index + 1)
                ))
            }
            Rule::Covering => {
                let count = self.own_count(&self.model_borders()?)?.show(&Form::Number, None);
                Some(say!(wording, "feedback.own-query", count = count))
            }
            _ => None,
        }
    }

    /// What a set lacks or has too much of, or what is wrong with a clause.
    fn difference(&self, answer: &Answer) -> Option<Text> {
        const MOST_NAMED: usize = 12;
        let wording = self.marker.wording;
        let sets = |own: Vec<Text>, right: Vec<Text>| {
            let only = |a: &[Text], b: &[Text]| {
                wording.all_of(a.iter().filter(|term| !b.contains(term)).take(MOST_NAMED).cloned())
            };
            say!(wording, "feedback.set-difference", missing = only(&right, &own), extra = only(&own, &right))
        };
        match (answer, self.part.right.first()?, &self.part.rule) {
            (Answer::Untranslated, ..) => Some(say!(wording, "feedback.untranslated")),
            (Answer::Hypotheses(own), Answer::Hypotheses(right), _) if self.part.form == Form::Hypotheses => {
                let language = self.problem()?.language();
                Some(sets(
                    own.difference(right).map(|h| language.term(h)).collect(),
                    right.difference(own).map(|h| language.term(h)).collect(),
                ))
            }
            (Answer::Fragments(own), Answer::Fragments(right), _) => {
                let only =
                    |a: &[_], b: &[_]| a.iter().filter(|fragment| !b.contains(*fragment)).map(Text::term).collect();
                Some(sets(only(own, right), only(right, own)))
            }
            (Answer::Clause(clause), _, Some(Rule::Derived(derivation))) => {
                derivation.fault(clause, self.problem()?, wording)
            }
            _ => None,
        }
    }
}
