//! What the class answered, added up script by script so that none need be kept.

use std::collections::BTreeMap;

use crate::answers::{Answer, Form, Key, Part};
use crate::document::Text;
use crate::marking::{Judgement, Marked, MarkedPart, MarkedStep};
use crate::mistakes::Mistake;
use crate::questions::Kind;

/// What answers are counted together. Papers differ, so a step or a part goes by its place and a statement by its words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// From 0.
    Step(usize),
    Part(String),
    Statement(String),
    /// The statements about each paper's own problem that make one type of claim.
    Claim(String),
}

/// What a wrong answer was.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrong {
    Mistake(Mistake),
    Answer { given: String, right: String },
}

#[derive(Default)]
pub struct Count {
    pub right: usize,
    pub wrong: usize,
    pub blank: usize,
    pub wrongs: BTreeMap<Wrong, usize>,
    /// What the first paper asks here, and why its answer is right.
    pub asks: First<(String, String)>,
    /// Whether another paper asks something else.
    pub varies: bool,
}

/// The value from the earliest script, whichever thread comes first.
#[derive(Default)]
pub struct First<T>(Option<(usize, T)>);

impl<T> First<T> {
    fn offer(&mut self, place: usize, value: impl FnOnce() -> T) {
        if self.0.as_ref().is_none_or(|(first, _)| place < *first) {
            self.0 = Some((place, value()));
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.0.as_ref().map(|(_, value)| value)
    }
}

#[derive(Default)]
pub struct Tally {
    /// By question, from 0.
    pub(super) counts: BTreeMap<(usize, Topic), Count>,
    /// What a student's feedback says of each misconception.
    pub(super) examples: BTreeMap<Mistake, First<Text>>,
}

impl Count {
    pub fn all(&self) -> usize {
        self.right + self.wrong + self.blank
    }

    /// Unless each wrong answer is another.
    pub fn commonest(&self) -> Option<(&Wrong, usize)> {
        let (wrong, &times) = self.wrongs.iter().rev().max_by_key(|(_, times)| **times)?;
        (times > 1 || self.wrong == 1).then_some((wrong, times))
    }
}

impl Tally {
    /// `place` is the script's among all.
    pub fn add(&mut self, place: usize, key: &Key, marked: &Marked) {
        let questions = key.questions.iter().zip(&marked.questions).enumerate();
        for (index, (question, own)) in questions.filter(|(_, (_, own))| own.standing.is_marked() || own.is_pending()) {
            own.steps
                .iter()
                .enumerate()
                .for_each(|(number, step)| self.add_step(place, (index, Topic::Step(number)), step));
            for (part, marked) in question.parts.iter().zip(&own.parts) {
                let topic = match part.claim.as_ref().and_then(|claim| claim["type"].as_str()) {
                    Some(claim) => Topic::Claim(claim.into()),
                    None if question.kind == Kind::TrueFalse.name() => Topic::Statement(part.asks.clone()),
                    None => Topic::Part(part.label.clone()),
                };
                self.add_part(place, (index, topic), part, marked);
            }
        }
    }

    /// `None` for what was not asked of this student, or is not known yet.
    fn count(&mut self, topic: (usize, Topic), verdict: Judgement) -> Option<&mut Count> {
        let field: fn(&mut Count) -> &mut usize = match verdict {
            Judgement::Right | Judgement::FollowThrough => |count| &mut count.right,
            Judgement::Wrong => |count| &mut count.wrong,
            Judgement::Blank => |count| &mut count.blank,
            Judgement::Unreadable | Judgement::Undone | Judgement::Unmarked | Judgement::Pending => return None,
        };
        let count = self.counts.entry(topic).or_default();
        *field(count) += 1;
        Some(count)
    }

    fn add_step(&mut self, place: usize, topic: (usize, Topic), step: &MarkedStep) {
        if let Some(count) = self.count(topic, step.verdict) {
            step.diagnosis.iter().for_each(|&mistake| *count.wrongs.entry(Wrong::Mistake(mistake)).or_default() += 1);
        }
        for (&mistake, advice) in step.diagnosis.iter().zip(&step.advice) {
            self.examples.entry(mistake).or_default().offer(place, || advice.clone());
        }
    }

    fn add_part(&mut self, place: usize, topic: (usize, Topic), part: &Part, marked: &MarkedPart) {
        let Some(count) = self.count(topic, marked.verdict) else { return };
        let stem = stem(part);
        count.varies |= count.asks.get().is_some_and(|(asks, _)| asks != stem);
        count.asks.offer(place, || (stem.into(), part.why.clone()));
        if marked.verdict == Judgement::Wrong && !marked.read.is_empty() && !part.form.is_by_hand() {
            let [given, right] = [&marked.read, part.answers.first().unwrap_or(&marked.read)];
            // "Yes" for "maybe, 2" and for "maybe, 3" is one error.
            let [given, right] = match [given, right].map(|answer| chosen(part, answer)) {
                [Some(given), Some(right)] if given != right => [given, right],
                _ => [given, right].map(String::as_str),
            };
            *count.wrongs.entry(Wrong::Answer { given: given.into(), right: right.into() }).or_default() += 1;
        }
        for &mistake in &marked.diagnosis {
            let example = || Text::join([&marked.asks].into_iter().chain(&marked.notes).cloned(), " ");
            self.examples.entry(mistake).or_default().offer(place, example);
        }
    }
}

/// What a part asks, without the options that its prompt lists.
fn stem(part: &Part) -> &str {
    let cut = match &part.form {
        Form::Choice { options, .. } if options.first().is_some_and(|first| first == "1") => {
            part.asks.split_once(" 1. ")
        }
        Form::Options { .. } => part.asks.split_once(" A. "),
        Form::Choice { .. } => part.asks.rsplit_once(" (").filter(|(_, options)| options.contains(" / ")),
        _ => None,
    };
    cut.map_or(&part.asks, |(stem, _)| stem)
}

/// The option that an answer chooses. Numbered options are shuffled, so those go by their words.
fn chosen<'a>(part: &'a Part, answer: &'a str) -> Option<&'a str> {
    if let (Form::Options { options, .. }, Some(Answer::Options { chosen, .. })) =
        (&part.form, Answer::parse(&part.form, None, answer))
    {
        return chosen.first().filter(|_| chosen.len() == 1).map(|&only| &*options[only]);
    }
    let option = answer.split(", ").next().filter(|option| part.form.option(option).is_some())?;
    let words = |number: usize| {
        let rest = part.asks.split_once(&format!(" {number}. "))?.1;
        rest.split(&format!(" {}. ", number + 1)).next()
    };
    option.parse().ok().and_then(words).or(Some(option))
}
