//! A paper as the guesser meets it: the lines of its answer sheet, each with what the paper shows beside it.

use std::fmt::Write;

use crate::answers::{Key, Question};
use crate::document::CourseWords;
use crate::language::{Example, Side};
use crate::paper::Paper;
use crate::questions::{Case, Look, Shortcut};
use crate::reading::sheet::model_reasons;
use crate::solver::{Trace, Verdict};

pub struct Specimen {
    pub(super) key: Key,
    lines: Vec<Line>,
}

pub(super) struct Line {
    /// Counted from 0.
    pub question: usize,
    pub label: String,
    /// The signs of the question's examples, and of any that the part adds.
    pub signs: String,
    pub look: Look,
    /// The model answer, which is learnt from other papers only.
    pub right: String,
    /// Whether it is a lettered part or an ending, and not a step's working.
    pub is_part: bool,
}

impl Specimen {
    pub fn new(paper: Paper) -> Self {
        let Paper { key, traces, looks, .. } = paper;
        let mut lines = Vec::new();
        for (index, (question, looks)) in key.questions.iter().zip(looks).enumerate() {
            match traces[index].as_ref().filter(|_| question.is_trace()) {
                Some(trace) => lines.extend(trace_lines(index, trace)),
                None => lines.extend(part_lines(index, question, looks)),
            }
        }
        Self { key, lines }
    }

    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub(super) fn lines_of(&self, question: usize) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.question == question)
    }

    pub(super) fn by_shortcut(&self, shortcut: Shortcut, line: &Line) -> Option<String> {
        let language = self.key.questions[line.question].problem.as_ref()?.language();
        let answer = shortcut.answer(language, line.look.case.as_ref()?)?;
        // Half of a "maybe" is its count, which is worth a guess.
        Some(if answer == Verdict::Maybe.name() { format!("{answer}, 1") } else { answer })
    }

    /// The answer sheet, with each line that has an answer.
    pub(super) fn sheet(&self, answer: &dyn Fn(&Line) -> Option<String>) -> String {
        let mut sheet = String::new();
        for question in 0..self.key.questions.len() {
            _ = writeln!(sheet, "Question {}", question + 1);
            for line in self.lines_of(question) {
                _ = writeln!(sheet, "{} {}", line.label, answer(line).unwrap_or_default());
            }
        }
        sheet
    }
}

fn part_lines(index: usize, question: &Question, looks: Vec<Look>) -> impl Iterator<Item = Line> {
    question.parts.iter().zip(looks).map(move |(part, look)| {
        let own = if let Some(Case::Next { example, .. }) = &look.case { Some(example) } else { None };
        let signs =
            question.problem.iter().flat_map(|problem| &problem.examples).chain(own).map(Example::sign).collect();
        let (label, right) = (format!("({})", part.label), part.answers[0].clone());
        Line { question: index, label, signs, look, right, is_part: true }
    })
}

fn trace_lines(question: usize, trace: &Trace) -> Vec<Line> {
    let (language, signs) =
        (trace.problem.language(), String::from_iter(trace.problem.examples.iter().map(Example::sign)));
    let line =
        |label, right| Line { question, label, signs: signs.clone(), look: Look::default(), right, is_part: false };
    let mut lines = Vec::new();
    for (step, number) in trace.steps.iter().zip(1..) {
        let border =
            |side: Side| line(format!("{}{number} =", side.letter()), language.set(&step.after[side]).to_string());
        lines.extend(Side::BOTH.map(border));
        lines.push(line(format!("Pruned {number}:"), model_reasons(language, step, &CourseWords::default())));
    }
    lines.push(Line { is_part: true, ..line("Ending:".into(), trace.outcome().name().into()) });
    lines
}
