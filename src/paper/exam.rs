//! A blueprint made ready, and the papers that it gives.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::frame::{Frame, Half, Heading};
use super::slot::{Drawn, Filling, OpenProblem, Slot};
use super::{Blueprint, Student};
use crate::answers::{Key, Question};
use crate::base::error::{Error, Result};
use crate::document::{Block, CourseWords, Document, Text, Tone, Wording, say};
use crate::problem::{Bank, Problem};
use crate::questions::{Context, Look, Posed, Shared};
use crate::reading::{Renaming, Vocabulary};
use crate::sampler::{Stream, stream};
use crate::solver::Trace;
use crate::statements::{self, bank::Entry};

/// Makes papers. Each depends only on the seed and its own id.
#[derive(Clone)]
pub struct Exam<'a> {
    pub blueprint: Blueprint,
    pub(super) slots: Vec<Slot>,
    statements: Arc<[Entry]>,
    /// The groups of the statements that some question pins, and so no question draws.
    pinned: FxHashSet<String>,
    pub(crate) wording: &'a Wording,
    /// In a quiz a question that reuses a language states it again, and there is no worked solution or answer sheet.
    is_quiz: bool,
}

/// One variant.
pub struct Paper {
    pub key: Key,
    /// For the student: it is built without the answers.
    pub questions: Document,
    pub answers: Document,
    /// Each question's problem, solved; `None` for an essay or a choice.
    pub traces: Vec<Option<Arc<Trace>>>,
    /// What each question's parts show.
    pub looks: Vec<Vec<Look>>,
}

/// A paper's questions so far.
struct Earlier {
    questions: Vec<Question>,
    traces: Vec<Option<Arc<Trace>>>,
    /// The groups of their statements.
    used: FxHashSet<String>,
}

impl<'a> Exam<'a> {
    /// Checks every question and calibrates its load, or reports all that cannot be set.
    pub fn new(blueprint: Blueprint, bank: &Bank, wording: &'a Wording, open: &OpenProblem) -> Result<Self> {
        let wording = wording.in_words(&blueprint.words);
        let slot =
            |index: usize| Slot::new(&blueprint, index, bank, open).map_err(|error| blueprint.place(index, error));
        let slots = || {
            bank.themes()?;
            Error::gather((0..blueprint.questions.len()).into_par_iter().map(slot).collect::<Vec<_>>())
        };
        let needs_bank =
            blueprint.questions.iter().filter_map(|spec| blueprint.mix(spec, bank)).any(|mix| mix.needs_bank());
        let load = || if needs_bank { statements::bank::load(bank, wording) } else { Ok(Vec::new()) };
        let (slots, statements) = rayon::join(slots, load);
        let (slots, statements, mut pinned) = (slots?, statements?, FxHashSet::default());
        let mut check = |slot: &Slot| match &slot.filling {
            Filling::Own(own) => own.check(slot.marks, &blueprint, wording),
            Filling::Drawn(drawn) => {
                drawn.check_shared(&slots)?;
                drawn
                    .mix
                    .iter()
                    .try_for_each(|mix| mix.check(&statements).and_then(|()| mix.reserve(&statements, &mut pinned)))
            }
        };
        Error::gather(
            slots.iter().enumerate().map(|(index, slot)| check(slot).map_err(|error| blueprint.place(index, error))),
        )?;
        Ok(Self { blueprint, slots, statements: statements.into(), pinned, wording, is_quiz: false })
    }

    /// What a lecturer should know of a blueprint that can be set.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.slots.iter().zip(1..).filter_map(|(slot, number)| {
            let Filling::Own(own) = &slot.filling else { return None };
            let (trace, name) = own.gives_away(&self.blueprint)?;
            Some(format!(
                "`{{{{ {name} }}}}` in question {number} prints some of the answer to question {trace} on the paper"
            ))
        })
    }

    /// One of the bank's blueprints, whose fixed problems are the bank's too.
    pub fn named(name: &str, bank: &Bank, wording: &'a Wording) -> Result<Self> {
        Self::new(Blueprint::from_toml(&bank.source("blueprint", name)?.text)?, bank, wording, &|name| {
            bank.problem(name)
        })
    }

    /// The exam as a platform's quiz can set it: each question is drawn apart from the others, and a choice is
    /// marked alone, with no correction after it and no penalty.
    pub fn for_quiz(&self) -> Self {
        let mut quiz = Self { is_quiz: true, ..self.clone() };
        quiz.blueprint.rubric.penalty = 0.0;
        quiz.slots.iter_mut().for_each(|slot| slot.spec.corrections = None);
        quiz
    }

    pub fn paper(&self, seed: u64, id: &str) -> Result<Paper> {
        self.paper_for(seed, id, &Student { id: id.into(), ..Student::default() })
    }

    /// The questions of `variant`, under the student's own id and name.
    pub fn paper_for(&self, seed: u64, variant: &str, student: &Student) -> Result<Paper> {
        let (blueprint, wording) = (&self.blueprint, self.wording);
        let instructions = blueprint
            .instructions
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(Text::plain)
            .collect::<Vec<_>>();
        let mut paper =
            Vec::from_iter((!instructions.is_empty()).then(|| Block::note(Tone::Plain, Text::default(), instructions)));
        let (mut answers, mut looks) = (Vec::new(), Vec::new());
        let mut earlier = Earlier { questions: Vec::new(), traces: Vec::new(), used: self.pinned.clone() };
        for (index, slot) in self.slots.iter().enumerate() {
            let (trace, mut posed) =
                self.question(slot, (seed, variant), &mut earlier).map_err(|error| blueprint.place(index, error))?;
            if !self.is_quiz {
                posed.keep_in_view();
            }
            posed.key.title = slot.spec.title.clone();
            let heading = Block::heading(
                1,
                say!(wording, "paper.question", number = index + 1, title = posed.key.title(wording)),
                say!(wording, "paper.marks", marks = slot.marks),
            );
            paper.extend([heading.clone()].into_iter().chain(posed.paper));
            answers.extend([heading].into_iter().chain(posed.answer));
            looks.push(posed.looks);
            earlier.questions.push(posed.key);
            earlier.traces.push(trace);
        }
        let Earlier { questions, traces, .. } = earlier;
        [&mut paper, &mut answers].into_iter().for_each(|blocks| blueprint.words.put_symbols(blocks));
        let title =
            if blueprint.title.is_empty() { say!(wording, "paper.title").to_string() } else { blueprint.title.clone() };
        let key = Key {
            format: Default::default(),
            paper: student.id.clone(),
            code: code(&questions),
            title,
            rubric: blueprint.rubric.clone(),
            words: blueprint.words.clone(),
            questions,
        };
        if !key.words.are_usual() {
            super::check::marks_fairly(&key, wording).map_err(|error| error.at("words"))?;
        }
        let frame = Frame { heading: &self.heading(), key: &key, student, wording };
        let questions = if self.is_quiz { frame.around(paper, Half::Questions) } else { frame.paper(paper) };
        let answers = frame.around(answers, Half::Answers);
        wording.check()?;
        Ok(Paper { key, questions, answers, traces, looks })
    }

    fn question(
        &self,
        slot: &Slot,
        (seed, id): (u64, &str),
        earlier: &mut Earlier,
    ) -> Result<(Option<Arc<Trace>>, Posed)> {
        const DRAWS: usize = 20;
        let mut stream = stream(seed, &["paper", id, &slot.stream_name]);
        let drawn = match &slot.filling {
            Filling::Drawn(drawn) => drawn,
            Filling::Own(own) => {
                let setter = own.setter(slot.marks, &earlier.questions, &self.blueprint, self.wording);
                return Ok((None, setter.pose(own.dealt(seed, id, &slot.stream_name), &mut stream)?));
            }
        };
        let later = self.slots[earlier.questions.len() + 1..].iter().filter_map(|slot| slot.drawn()?.sole_theme());
        let told =
            Vec::from_iter(earlier.questions.iter().filter_map(|question| question.problem.as_ref()).chain(later));
        let mut attempt = || {
            let (trace, mut used) = (drawn.draw(&earlier.traces, &told, &mut stream)?, earlier.used.clone());
            let posed = self.pose(slot, drawn, &trace, &earlier.questions, &mut used, &mut stream);
            Ok::<_, Error>(posed.map(|posed| (trace, posed, used)))
        };
        // The odd problem is too small for its question, and the next draw will do.
        let mut result = attempt()?;
        for _ in 1..DRAWS {
            if result.is_err() {
                result = attempt()?;
            }
        }
        let (trace, posed);
        (trace, posed, earlier.used) = result?;
        Ok((Some(trace), posed))
    }

    fn pose(
        &self,
        slot: &Slot,
        drawn: &Drawn,
        trace: &Arc<Trace>,
        earlier: &[Question],
        used: &mut FxHashSet<String>,
        stream: &mut Stream,
    ) -> Result<Posed> {
        check_names(&trace.problem, &self.blueprint.words)?;
        let source = statements::Source::Given(trace.clone());
        let statements = drawn.mix.as_ref().map(|mix| mix.draw(&self.statements, &source, used, stream, self.wording));
        drawn.kind.pose(Context {
            number: earlier.len() + 1,
            trace,
            shared: match drawn.shared() {
                Shared::Language(_) if self.is_quiz => Shared::Nothing,
                shared => shared,
            },
            is_worked: !self.is_quiz,
            marks: slot.marks,
            sharing: drawn.sharing(),
            count: slot.spec.count,
            widest_border: drawn.widest_border(trace),
            statements: &statements.transpose()?.unwrap_or_default(),
            asked: slot.spec.asked(),
            explained_in: earlier.iter().position(Question::is_trace).filter(|_| !self.is_quiz).map(|index| index + 1),
            rubric: &self.blueprint.rubric,
            stream,
            wording: self.wording,
        })
    }

    pub fn heading(&self) -> Heading {
        let Blueprint { course, date, duration, .. } = &self.blueprint;
        Heading { overline: Text::join([course, date].map(Text::plain), " · "), duration: Text::plain(duration) }
    }
}

/// Refuses a problem with a value that has one of the course's names.
fn check_names(problem: &Problem, words: &CourseWords) -> Result<()> {
    if words.are_usual() {
        return Ok(());
    }
    let file = problem.to_file();
    let groups =
        file.attributes.iter().flat_map(|own| &own.children).flat_map(|(group, members)| members.iter().chain([group]));
    let values = file.attributes.iter().flat_map(|own| own.values.iter().chain(&own.top).chain([&own.name]));
    let values = Vec::from_iter(values.chain(groups).chain(&file.items).map(String::as_str)).join("; ");
    match Renaming::new(words, Vocabulary::builtin()).found_in(&values) {
        Some(name) => Err(Error::new(
            format!("`{name}` is one of the `words`, and also a name in this problem"),
            "change one of the two",
        )),
        None => Ok(()),
    }
}

/// A digest of what the paper shows and of nothing else, so that it cannot be used to test guesses at the answers.
fn code(questions: &[Question]) -> String {
    const LETTERS: &[u8; 24] = b"ABCDEFGHJKLMNPQRSTUVWXYZ";
    let mut hash = Sha256::new();
    for question in questions {
        let shown = question.problem.as_ref().map(|problem| problem.to_file()).map(|file| (file.examples, file.start));
        hash.update(serde_json::json!([question.kind, shown]).to_string());
        question.parts.iter().for_each(|part| hash.update(&part.asks));
    }
    hash.finalize().iter().take(6).map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()
}
