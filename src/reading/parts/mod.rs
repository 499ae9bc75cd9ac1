//! A question of lettered parts: its lines are shared among the parts (`split`), and each is read by its form (`value`).

mod arithmetic;
pub(super) mod choice;
mod notation;
mod numbers;
mod options;
mod run;
mod split;
mod value;

pub use split::label_of;
pub use value::read as read_value;

use super::cue::Cue;
use super::sections::Row;
use super::vocabulary::Vocabulary;
use super::words::has;
use crate::answers::{Answer, Blank, Doubt, Form, Loss, PartAnswer, Place, Response, Stake, Why};
use crate::problem::Problem;
use split::{Labelled, split};
use value::{Reading, unexplained};

type Parts = Vec<Option<PartAnswer>>;

pub struct PartsReader<'a> {
    pub problem: Option<&'a Problem>,
    pub blanks: &'a [Blank],
    pub vocabulary: &'a Vocabulary,
}

/// Another answer that a part's text may mean.
struct Alternative {
    part: usize,
    place: Place,
    answer: Option<Answer>,
    why: Why,
    stake: fn(Response) -> Stake,
}

impl PartsReader<'_> {
    pub fn read(&self, rows: &[Row], doubts: &mut Vec<Doubt>) -> Response {
        let mut split = split(self.blanks, rows);
        let run = self.take_free_run(rows, &mut split);
        let (mut parts, mut alternatives) = (Parts::new(), Vec::new());
        for written in &split.parts {
            let answer = self.read_part(written, &parts, doubts, &mut alternatives);
            parts.push(answer);
        }
        if let Some(run) = run {
            self.read_run(&run, &mut parts, doubts);
        }
        for Alternative { part, place, answer, why, stake } in alternatives {
            let mut other = parts.clone();
            other[part] = Some(PartAnswer { place, answer, leniencies: Vec::new() });
            doubts.push(Doubt::new(place, why, stake(Response::Parts(other))));
        }
        // A line with no label may answer a blank part, above all the one after the part that it stands under.
        let may_answer = |(_, under): &&(Row, Option<usize>)| match under {
            Some(part) => split.parts.get(part + 1).is_some_and(Vec::is_empty),
            None => true,
        };
        if let Some((row, _)) = split.unlabelled.iter().find(may_answer).filter(|_| parts.contains(&None)) {
            doubts.push(Doubt::new(Place::Line(row.line), Why::NoPartLabel, Loss::Blank));
        }
        Response::Parts(parts)
    }

    /// The part after `earlier`. Of two answers to it, the later is the likelier.
    fn read_part(
        &self,
        written: &[Labelled],
        earlier: &Parts,
        doubts: &mut Vec<Doubt>,
        alternatives: &mut Vec<Alternative>,
    ) -> Option<PartAnswer> {
        let ((last, others), part) = (written.split_last()?, earlier.len());
        if self.vocabulary.means(last.text.trim_end_matches('.'), Cue::NoAnswer) {
            return None;
        }
        let form = &self.blanks[part].form;
        let goes_on = || *form == Form::Text || self.read_text(&last.text, earlier).answer.is_none();
        if form.is_by_hand() && !others.is_empty() && goes_on() {
            let text = Vec::from_iter(written.iter().map(|own| &*own.text)).join("\n");
            return self.read_part(&[Labelled { line: written[0].line, text }], earlier, doubts, alternatives);
        }
        let (place, reading) = (Place::Line(last.line), self.read_text(&last.text, earlier));
        let mut add = |answer, why, stake| alternatives.push(Alternative { part, place, answer, why, stake });
        for other in others.iter().rev().take(3).filter(|other| other.text != last.text) {
            add(self.read_text(&other.text, earlier).answer, Why::AnsweredTwice, Stake::Rival as fn(_) -> _);
        }
        reading.rivals.into_iter().for_each(|rival| add(Some(rival), Why::TwoReadings, Stake::Rival));
        reading.outsiders.into_iter().for_each(|other| add(Some(other), Why::TwoReadings, Stake::Outsider));
        let loss = if reading.is_about_follow_up { Loss::FollowUp(part) } else { Loss::Part(part) };
        let is_choice = matches!(reading.answer, Some(Answer::Choice(..)));
        match reading.fault {
            _ if reading.is_qualified => {
                doubts.push(Doubt::new(place, Why::PartlyUnderstood, Stake::Always(Some(loss))))
            }
            // A remark after a choice is only unreadable if the choice needed something after it.
            Some(fault) if is_choice => doubts.push(Doubt::new(place, Why::Unreadable(fault), loss)),
            Some(fault) => doubts.push(Doubt::new(place, Why::Unreadable(fault), Stake::Always(Some(loss)))),
            None if reading.is_unsure => doubts.push(Doubt::new(place, Why::PartlyUnderstood, loss)),
            None => {}
        }
        Some(PartAnswer { place, answer: reading.answer, leniencies: reading.leniencies })
    }

    /// In a run of Find-S, "unchanged" stands for the hypothesis before.
    fn read_text(&self, text: &str, earlier: &Parts) -> Reading {
        let blank = &self.blanks[earlier.len()];
        let reading = read_value(&blank.form, self.problem.map(Problem::language), text, self.vocabulary);
        let (Some(step), Some(problem), None) = (blank.run_step, self.problem, &reading.answer) else { return reading };
        let words = self.vocabulary.words(text);
        let words = unexplained(&words);
        let start = || Some(Answer::Hypotheses(problem.start_borders()[step.side].iter().cloned().collect()));
        let before = earlier.iter().flatten().next_back().map_or_else(start, |last| last.answer.clone());
        let names_earlier =
            matches!(words, [.., name, index] if name.text.len() == 1 && index.number() == Some(step.example));
        let is_same = (has(words, &[Cue::Unchanged, Cue::Ignored]) || names_earlier) && !has(words, &[Cue::Operator]);
        before.filter(|_| is_same).map_or(reading, Reading::from)
    }
}
