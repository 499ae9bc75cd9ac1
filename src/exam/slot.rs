//! One question of a blueprint, checked and ready to be drawn for any paper.

use std::sync::Arc;

use super::blueprint::{QuestionSpec, listed};
use crate::error::{Error, Result};
use crate::grading::Marks;
use crate::input::name_of;
use crate::language::Side;
use crate::problem::{Bank, Family, Problem};
use crate::questions::{Kind, Shared};
use crate::sampler::{Plan, Stream, Wishes};
use crate::solver::{Outcome, Trace};
use crate::statements::Mix;
use crate::topics::Sampler;

pub struct Slot {
    pub spec: QuestionSpec,
    pub stream_name: String,
    pub marks: Marks,
    pub source: Source,
    pub mix: Option<Mix>,
}

/// Where a question's problem comes from. Other questions are named by index.
pub enum Source {
    Sampled(Box<Plan>),
    InLanguageOf(usize, Box<Plan>),
    ProblemOf(usize),
    Fixed(Arc<Trace>),
}

/// Opens the problem that a blueprint names.
pub type OpenProblem<'a> = dyn Fn(&str) -> Result<Problem> + Sync + 'a;

const WISHES: [&str; 8] = ["ending", "contains", "exposes", "examples", "size", "work", "candidates", "reasons"];

impl Slot {
    /// `specs` ends with this question.
    pub fn new(specs: &[QuestionSpec], bank: &Bank, open: &OpenProblem) -> Result<Self> {
        let (spec, earlier) = specs.split_last().expect("a slot has a question");
        check_fields(spec, earlier)?;
        let source = match (&spec.problem, spec.problem_of, spec.language_of) {
            (Some(name), ..) => Source::Fixed(Arc::new(Trace::new(open(name)?)?)),
            (_, Some(number), _) => Source::ProblemOf(number - 1),
            (_, _, Some(number)) => {
                let origin = origin(earlier, number - 1);
                let wishes = match &origin.problem {
                    Some(_) => wishes(spec, spec, bank)?,
                    None => wishes(spec, origin, bank)?,
                };
                Source::InLanguageOf(number - 1, Box::new(Plan::new(wishes, spec.kind.definition().recipe)?))
            }
            _ => Source::Sampled(Box::new(Plan::new(wishes(spec, spec, bank)?, spec.kind.definition().recipe)?)),
        };
        let mix = (spec.kind == Kind::TrueFalse).then(|| Mix {
            count: spec.count.unwrap_or(6),
            kinds: listed(&spec.statements),
            topics: listed(&spec.topics),
            difficulty: spec.difficulty,
            correctable: spec.corrections.unwrap_or(false),
        });
        let mix = mix.map(|mix| mix.or_usual_topics(bank));
        let twins = earlier.iter().filter(|other| other.identity() == spec.identity()).count();
        let default_marks = mix.as_ref().map_or(spec.kind.definition().marks, |mix| mix.count as f64);
        Ok(Self {
            stream_name: format!("{twins}:{}", spec.identity()),
            marks: Marks(spec.marks.unwrap_or(default_marks)),
            spec: spec.clone(),
            source,
            mix,
        })
    }

    pub fn shared(&self) -> Shared {
        match self.source {
            Source::InLanguageOf(index, _) => Shared::Language(index + 1),
            Source::ProblemOf(index) => Shared::Problem(index + 1),
            _ => Shared::Nothing,
        }
    }

    /// Refuses to build on a problem that may end in a way that this question cannot be asked about.
    pub fn check_shared(&self, slots: &[Slot]) -> Result<()> {
        let Source::ProblemOf(index) = self.source else { return Ok(()) };
        let endings: Vec<Outcome> = match &slots[index].source {
            Source::Sampled(plan) | Source::InLanguageOf(_, plan) => plan.endings().to_vec(),
            Source::Fixed(trace) => vec![trace.outcome()],
            Source::ProblemOf(_) => Vec::new(),
        };
        let recipe = self.spec.kind.definition().recipe;
        match endings.iter().find(|ending| !recipe.endings.contains(ending)).filter(|_| recipe.examples != [1; 3]) {
            Some(ending) => {
                let cause =
                    format!("question {} may end {}, which this kind cannot build on", index + 1, ending.name());
                Err(Error::new(cause, format!("give question {} ending = \"open\", or use `language_of`", index + 1)))
            }
            None => Ok(()),
        }
    }

    /// `earlier` holds the problems of the paper's earlier questions.
    pub fn draw(&self, earlier: &[Arc<Trace>], stream: &mut Stream) -> Result<Arc<Trace>> {
        match &self.source {
            Source::Sampled(plan) => match self.spec.kind.sampler() {
                Some(sampler) => draw_own_examples(plan, sampler, stream).map(Arc::new),
                None => plan.draw(stream).map(Arc::new),
            },
            Source::InLanguageOf(index, plan) => plan.draw_in(&earlier[*index].problem, stream).map(Arc::new),
            Source::ProblemOf(index) => Ok(earlier[*index].clone()),
            Source::Fixed(trace) => Ok(trace.clone()),
        }
    }

    /// The same for every variant, and rounded up for a fixed problem, so that a box's size gives no count away.
    pub fn widest_border(&self, trace: &Trace) -> usize {
        let widest =
            trace.steps.iter().flat_map(|step| Side::BOTH.map(|side| step.after[side].len())).max().unwrap_or(0);
        match &self.source {
            Source::Sampled(plan) | Source::InLanguageOf(_, plan) => plan.wishes.widest_border(),
            _ => widest.next_multiple_of(4),
        }
    }
}

/// Takes languages from the plan until a kind's own sampler finds examples in one.
fn draw_own_examples(plan: &Plan, sampler: Sampler, stream: &mut Stream) -> Result<Trace> {
    const LANGUAGES: usize = 2_000;
    const ATTEMPTS_PER_LANGUAGE: usize = 25;
    for _ in 0..LANGUAGES {
        let setting = plan.draw(stream)?.problem;
        if let Some(problem) =
            (0..ATTEMPTS_PER_LANGUAGE).find_map(|_| sampler(&setting, plan.wishes.difficulty, stream))
        {
            return Trace::new(problem);
        }
    }
    Err(Error::new(
        "the chosen themes are too small for this kind of question",
        "choose another theme, or an easier difficulty",
    ))
}

/// The question whose language another has, through any chain of sharing.
fn origin(specs: &[QuestionSpec], index: usize) -> &QuestionSpec {
    let shared = specs[index].problem_of.or(specs[index].language_of).filter(|number| (1..=index).contains(number));
    shared.map_or(&specs[index], |number| origin(specs, number - 1))
}

fn check_fields(spec: &QuestionSpec, earlier: &[QuestionSpec]) -> Result<()> {
    let fields = spec.fields();
    let refuse = |names: &[&str], because: &str| match names.iter().find(|name| fields.contains_key(**name)) {
        Some(name) => Err(Error::new(format!("`{name}` has no effect {because}"), "remove it")),
        None => Ok(()),
    };
    if spec.problem.is_some() {
        refuse(
            &[&WISHES[..], &["problem_of", "language_of", "language", "theme"]].concat(),
            "beside a fixed `problem`",
        )?;
    } else if spec.problem_of.is_some() {
        refuse(&[&WISHES[..], &["language_of", "language", "theme"]].concat(), "beside `problem_of`")?;
    } else if spec.language_of.is_some() {
        refuse(&["language", "theme"], "beside `language_of`")?;
    }
    if spec.kind.sampler().is_some() {
        refuse(&[&WISHES[..], &["problem_of", "language_of"]].concat(), "on a kind that draws examples of its own")?;
    }
    if spec.kind == Kind::Molecules {
        refuse(&["theme"], "on compounds")?;
    }
    if spec.kind != Kind::TrueFalse {
        refuse(&["topics", "statements", "corrections"], "outside a true-false question")?;
    }
    let ranges = [
        ("marks", spec.marks, 0.01, 1000.0),
        ("count", spec.count.map(|count| count as f64), 1.0, 200.0),
        ("examples", spec.examples.map(|examples| examples as f64), 1.0, 12.0),
    ];
    if let Some((name, _, least, most)) =
        ranges.iter().find(|(_, value, least, most)| value.is_some_and(|value| !(*least..=*most).contains(&value)))
    {
        return Err(Error::new(format!("`{name}` is out of range"), format!("use a number from {least} to {most}")));
    }
    let Some(number) = spec.problem_of.or(spec.language_of) else { return Ok(()) };
    let other = number.checked_sub(1).and_then(|index| earlier.get(index));
    match other
        .ok_or_else(|| {
            Error::new(format!("question {number} does not come before this one"), "name an earlier question")
        })?
        .kind
    {
        kind if kind == Kind::TrueFalse || kind.sampler().is_some() => Err(Error::new(
            format!("a {} question need not show a language, so none can share it", kind.name()),
            "name another question",
        )),
        _ if spec.problem_of.is_none() => Ok(()),
        Kind::Trace | Kind::Resume if spec.kind.definition().can_share => Ok(()),
        Kind::Trace | Kind::Resume => Err(Error::new(
            format!("this kind would give away the answer to question {number}"),
            "use `language_of` instead",
        )),
        _ => Err(Error::new(
            format!("question {number} is not a trace, so there is nothing to build on"),
            "use `language_of` instead",
        )),
    }
}

/// `origin` is the question that chooses the language.
fn wishes(spec: &QuestionSpec, origin: &QuestionSpec, bank: &Bank) -> Result<Wishes> {
    let named = Error::gather(listed(&origin.theme).iter().map(|name| bank.theme(name)))?;
    let offered = origin.kind.definition().families;
    let implied = offered.iter().find(|&&family| named.iter().all(|theme| theme.suits(family)));
    let family: Family = origin.language.or(implied.copied()).unwrap_or(offered[0]);
    let supported = spec.kind.definition().families;
    if !supported.contains(&family) {
        let cause = format!("a {} question cannot be set in the language `{}`", spec.kind.name(), name_of(&family));
        return Err(Error::new(cause, crate::error::suggest("", supported.iter().map(name_of))));
    } else if let Some(theme) = named.iter().find(|theme| !theme.suits(family)) {
        let cause = format!("the theme `{}` does not suit the language `{}`", theme.name, name_of(&family));
        return Err(Error::new(cause, crate::error::suggest("", theme.families().iter().map(name_of))));
    }
    let themes = if named.is_empty() { bank.themes()? } else { &named };
    Ok(Wishes {
        endings: listed(&spec.ending),
        features: listed(&spec.contains),
        exposes: listed(&spec.exposes),
        examples: spec.examples,
        size: spec.size,
        load: [spec.work, spec.candidates, spec.reasons],
        ..Wishes::new(family, themes, spec.difficulty.or(origin.difficulty).unwrap_or_default())
    })
}
