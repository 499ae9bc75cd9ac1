//! A question while it is being put together.

use std::ops::Range;
use std::sync::Arc;

use rand::seq::SliceRandom;

use super::look::{Look, numbers_of};
use super::part::{DraftPart, Holder, Parts};
use super::{Kind, in_view, present, worked};
use crate::answers::{Form, Marks, Question, Rubric, Sharing, StepMarks, apportion};
use crate::base::error::{Error, Result};
use crate::document::{Block, Field, Text, Wording, say};
use crate::language::{Hypothesis, Language};
use crate::problem::Problem;
use crate::sampler::Stream;
use crate::solver::{Trace, VersionSpace};
use crate::statements::Statement;

/// What a question has in common with an earlier one, by that question's number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shared {
    Nothing,
    Language(usize),
    Problem(usize),
}

/// What a blueprint can add to a kind's usual task, or take from it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Asked {
    /// A false statement must be put right.
    pub corrections: bool,
    /// Each verdict on a statement must be argued for.
    pub justifications: bool,
    /// A trace ends by saying which concept was learned.
    pub concept: bool,
    /// A "maybe" needs no count after it.
    pub no_counts: bool,
}

/// What a question is set on.
pub struct Context<'a> {
    /// The question's number on the paper.
    pub number: usize,
    pub trace: &'a Arc<Trace>,
    pub shared: Shared,
    /// Whether anyone will read the worked solution.
    pub is_worked: bool,
    pub marks: Marks,
    /// How a trace shares them among its steps.
    pub sharing: Sharing,
    /// How many instances, pairs or the like to ask about.
    pub count: Option<usize>,
    /// The most members that any variant's border has; answer boxes are sized by it, not by the answer.
    pub widest_border: usize,
    /// For a true/false question.
    pub statements: &'a [Statement],
    pub asked: Asked,
    /// The number of an earlier trace that has said how to give reasons, and how steps are marked.
    pub explained_in: Option<usize>,
    pub rubric: &'a Rubric,
    pub stream: &'a mut Stream,
    pub wording: &'a Wording,
}

/// A question in its three forms. The student's blocks are built apart from the others, so no template can leak an answer.
pub struct Posed {
    pub paper: Vec<Block>,
    /// The blocks of `paper` that a student looks at while they write.
    pub needed: Range<usize>,
    /// How many of its last blocks can do without them.
    pub independent: usize,
    pub answer: Vec<Block>,
    pub key: Question,
    /// One for each lettered part.
    pub looks: Vec<Look>,
}

pub(super) struct Draft<'a> {
    pub context: Context<'a>,
    pub trace: &'a Trace,
    pub language: &'a dyn Language,
    pub wording: &'a Wording,
    /// Shown to the student and repeated in the key.
    pub prompt: Vec<Block>,
    /// For the student only.
    pub boxes: Vec<Block>,
    /// For the student only, after all else.
    pub rough: Vec<Block>,
    /// For the key only, after the parts' answers.
    pub solution: Vec<Block>,
    /// The problem that the key stores: what the student was given.
    pub given: Option<Problem>,
    pub steps: Vec<StepMarks>,
    parts: Vec<DraftPart>,
}

pub(super) fn unsuitable(needs: &str) -> Error {
    Error::new(format!("this kind of question needs {needs}"), "choose another problem or kind")
}

impl<'a> Draft<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let (trace, wording) = (&**context.trace, context.wording);
        let (prompt, boxes, rough, solution, steps, parts) = Default::default();
        Self {
            trace,
            language: trace.problem.language(),
            wording,
            given: None,
            context,
            prompt,
            boxes,
            rough,
            solution,
            steps,
            parts,
        }
    }

    pub fn stream(&mut self) -> &mut Stream {
        self.context.stream
    }

    /// The first success among a bounded number of random tries.
    pub fn search<T>(&mut self, needs: &str, mut attempt: impl FnMut(&mut Stream) -> Option<T>) -> Result<T> {
        (0..400).find_map(|_| attempt(self.context.stream)).ok_or_else(|| unsuitable(needs))
    }

    /// States the story and the language, or points to the question that did.
    pub fn show_language(&mut self) {
        self.given = Some(self.trace.problem.emptied());
        match self.context.shared {
            Shared::Nothing => self.prompt.extend(present::setting(&self.trace.problem, self.wording)),
            Shared::Language(number) | Shared::Problem(number) => {
                self.say(say!(self.wording, "paper.same-language", number = number));
                self.recap();
            }
        }
    }

    /// States a problem in the question's language: any starting borders, and the examples.
    pub fn show_problem(&mut self, problem: &Problem) {
        if let Shared::Problem(number) = self.context.shared {
            self.say(say!(self.wording, "paper.same-problem", number = number));
            self.recap();
            self.prompt.extend(present::data(problem, self.wording));
        } else {
            self.show_language();
            self.prompt.extend(present::data(problem, self.wording));
        }
        self.given = Some(problem.clone());
    }

    /// States the final borders, or sends the student to their own.
    pub fn show_final_borders(&mut self) {
        match self.context.shared {
            Shared::Problem(number) => {
                self.say(say!(
                    self.wording,
                    "paper.own-borders",
                    number = number,
                    follow_through = self.context.rubric.follow_through
                ));
                self.recap();
                self.given = Some(self.trace.problem.clone());
            }
            _ => self.show_problem(&Problem { start: Some(self.trace.last().clone()), ..self.trace.problem.emptied() }),
        }
    }

    fn recap(&mut self) {
        self.prompt.extend(present::recap(self.language, self.wording));
    }

    /// Draws the version space in the key, unless the question that this builds on has.
    pub fn draw_space(&mut self, space: &VersionSpace) {
        if self.context.is_worked && !matches!(self.context.shared, Shared::Problem(_)) {
            self.solution.extend(worked::diagram(space, self.wording));
        }
    }

    /// Adds a sentence that stays on the page of what follows it.
    pub fn say(&mut self, text: Text) {
        match self.prompt.last_mut() {
            Some(Block::Paragraph { text: earlier, lead: true }) => *earlier = Text::join([earlier.clone(), text], " "),
            _ => self.prompt.push(Block::lead(text)),
        }
    }

    /// Adds a lettered part. The first of `answers` is the model answer.
    pub fn ask(&mut self, text: Text, form: Form, answers: Vec<String>, why: Text) -> &mut DraftPart {
        self.parts.push_mut(DraftPart::new(text, form, answers, why))
    }

    pub fn ask_number(&mut self, text: Text, number: impl ToString, why: Text) -> &mut DraftPart {
        self.ask(text, Form::Number, vec![number.to_string()], why)
    }

    /// Asks which of some numbered things have a property.
    pub fn ask_which(&mut self, text: Text, has: impl IntoIterator<Item = bool>, why: Text) -> &mut DraftPart {
        self.ask(text, Form::Numbers, vec![numbers_of(has)], why)
    }

    pub fn ask_set(&mut self, text: Text, members: &[Hypothesis], why: Text) -> &mut DraftPart {
        let answer = if members.is_empty() { "none".into() } else { self.language.set(members).to_string() };
        let part = self.ask(text, Form::Hypotheses, vec![answer], why);
        part.weight = 2.0;
        part
    }

    /// Asks for one of several numbered sentences.
    pub fn ask_one_of(&mut self, text: Text, options: Vec<Text>, right: usize, why: Text) -> &mut DraftPart {
        let form = Form::Choice {
            options: (1..=options.len()).map(|number| number.to_string()).collect(),
            printed: Vec::new(),
            then: None,
        };
        let part = self.ask(text, form, vec![(right + 1).to_string()], why);
        part.options = options.iter().map(Text::to_string).collect();
        let numbered = options
            .into_iter()
            .zip(1..)
            .map(|(option, number): (_, usize)| Text::join([Text::plain(format!("{number}.")), option], " "));
        part.field = Field { choices: numbered.collect(), stacked: true, ..Field::default() };
        part
    }

    /// As [`Draft::ask_one_of`], in an order that says nothing.
    pub fn ask_shuffled(&mut self, text: Text, options: Vec<Text>, right: usize, why: Text) -> &mut DraftPart {
        let mut order: Vec<usize> = (0..options.len()).collect();
        order.shuffle(self.stream());
        let shuffled = order.iter().map(|&index| options[index].clone()).collect();
        self.ask_one_of(text, shuffled, order.iter().position(|&index| index == right).unwrap_or_default(), why)
    }

    pub fn finish(self, kind: Kind) -> Result<Posed> {
        let Self { context, wording, prompt, boxes, rough, solution, given, steps, parts, .. } = self;
        let of_steps: Marks = steps.iter().map(StepMarks::total).sum();
        let shares =
            apportion(Marks(context.marks.0 - of_steps.0), &Vec::from_iter(parts.iter().map(|part| part.weight)));
        let general = parts.iter().filter(|part| part.statement.is_some());
        let independent = rough.len() + general.map(|part| part.before.len() + 1).sum::<usize>();
        let language = given.as_ref().map(Problem::language);
        let Parts { paper, answers, stored, looks } =
            Holder { number: context.number, language, is_undivided: false, wording }.finish(parts, shares)?;
        // A part that follows a trace comes after its steps.
        let (paper, answers) = match steps.is_empty() {
            true => ([prompt.clone(), paper, boxes, rough].concat(), [answers, solution].concat()),
            false => ([prompt.clone(), boxes, paper, rough].concat(), [solution, answers].concat()),
        };
        let needed = in_view::needed(&prompt, !steps.is_empty());
        let answer = prompt
            .into_iter()
            .filter(|block| !block.is_recap())
            .chain([Block::Solution { title: say!(wording, "paper.solution"), blocks: answers }])
            .collect();
        let solution = match steps.is_empty() {
            true => given.clone().and_then(|problem| Trace::new(problem).ok()).as_ref().and_then(Question::solution_of),
            false => Question::solution_of(context.trace),
        };
        let follows = if let Shared::Problem(number) = context.shared { Some(number) } else { None };
        Ok(Posed {
            paper,
            needed,
            independent,
            answer,
            looks,
            key: Question {
                title: None,
                kind: kind.name(),
                marks: context.marks,
                problem: given,
                solution,
                steps,
                parts: stored,
                follows,
                final_only: false,
            },
        })
    }
}
