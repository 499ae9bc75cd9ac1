//! One question of a blueprint, checked and ready to be drawn for any paper.

use std::sync::Arc;

use super::own::Own;
use super::{AnyKind, Blueprint, QuestionSpec};
use crate::answers::{Marks, Sharing};
use crate::base::decoding::name_of;
use crate::base::error::{Error, Result};
use crate::base::shapes::listed;
use crate::language::Side;
use crate::problem::{Bank, Family, Problem};
use crate::questions::{Kind, Shared};
use crate::sampler::{Plan, Sizes, Stream, Wishes};
use crate::solver::{Outcome, Trace};
use crate::statements::Mix;
use crate::topics::Sampler;

#[derive(Clone)]
pub struct Slot {
    pub spec: QuestionSpec,
    pub stream_name: String,
    pub marks: Marks,
    pub filling: Filling,
}

#[derive(Clone)]
pub enum Filling {
    Drawn(Drawn),
    Own(Own),
}

/// A question that the product writes.
#[derive(Clone)]
pub struct Drawn {
    pub kind: Kind,
    pub source: Source,
    pub mix: Option<Mix>,
}

/// Where a question's problem comes from. Other questions are named by index.
#[derive(Clone)]
pub enum Source {
    Sampled(Box<Plan>),
    InLanguageOf(usize, Box<Plan>),
    ProblemOf(usize),
    Fixed(Arc<Trace>),
}

/// Opens the problem that a blueprint names.
pub type OpenProblem<'a> = dyn Fn(&str) -> Result<Problem> + Sync + 'a;

impl Slot {
    /// The question at an index of a blueprint.
    pub fn new(blueprint: &Blueprint, index: usize, bank: &Bank, open: &OpenProblem) -> Result<Self> {
        let (spec, earlier) = (&blueprint.questions[index], &blueprint.questions[..index]);
        let mix = blueprint.mix(spec, bank);
        spec.check(earlier, mix.as_ref())?;
        let (usual_marks, filling) = match spec.kind {
            AnyKind::Drawn(kind) => (
                mix.as_ref().map_or(kind.definition().marks, |mix| mix.count as f64),
                Filling::Drawn(Drawn {
                    kind,
                    source: Source::new(kind, &blueprint.questions, index, bank, open)?,
                    mix,
                }),
            ),
            AnyKind::Own(kind) => Own::new(kind, spec).map(|own| (own.versions[0].usual_marks(), Filling::Own(own)))?,
        };
        let twins = earlier.iter().filter(|other| other.identity() == spec.identity()).count();
        let (stream_name, marks) = (format!("{twins}:{}", spec.identity()), Marks(spec.marks.unwrap_or(usual_marks)));
        Ok(Self { stream_name, marks, spec: spec.clone(), filling })
    }

    pub fn drawn(&self) -> Option<&Drawn> {
        if let Filling::Drawn(drawn) = &self.filling { Some(drawn) } else { None }
    }
}

impl Source {
    fn new(kind: Kind, specs: &[QuestionSpec], index: usize, bank: &Bank, open: &OpenProblem) -> Result<Self> {
        let (spec, earlier, mut recipe) = (&specs[index], &specs[..index], kind.definition().recipe);
        // A larger language may be too much work for a question that shares it.
        if specs.iter().any(|other| other.language_of == Some(index + 1)) {
            recipe.sizes = Sizes::Alike;
        }
        Ok(match (&spec.problem, spec.problem_of, spec.language_of) {
            (Some(name), ..) => Source::Fixed(Arc::new(Trace::new(open(name)?)?)),
            (_, Some(number), _) => Source::ProblemOf(number - 1),
            (_, _, Some(number)) => {
                let origin = origin(earlier, number - 1);
                let wishes = match &origin.problem {
                    Some(_) => wishes(kind, spec, spec, bank)?,
                    None => wishes(kind, spec, origin, bank)?,
                };
                Source::InLanguageOf(number - 1, Box::new(Plan::new(wishes, recipe)?))
            }
            _ => Source::Sampled(Box::new(Plan::new(wishes(kind, spec, spec, bank)?, recipe)?)),
        })
    }
}

impl Drawn {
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
        let endings: Vec<Outcome> = match slots[index].drawn().map(|other| &other.source) {
            Some(Source::Sampled(plan) | Source::InLanguageOf(_, plan)) => plan.endings().to_vec(),
            Some(Source::Fixed(trace)) => vec![trace.outcome()],
            Some(Source::ProblemOf(_)) | None => Vec::new(),
        };
        let recipe = self.kind.definition().recipe;
        match endings.iter().find(|ending| !recipe.endings.contains(ending)).filter(|_| recipe.examples != [1; 3]) {
            Some(ending) => {
                let cause =
                    format!("question {} may end {}, which this kind cannot build on", index + 1, ending.name());
                Err(Error::new(cause, format!("give question {} ending = \"open\", or use `language_of`", index + 1)))
            }
            None => Ok(()),
        }
    }

    /// The one theme that this question can have.
    pub fn sole_theme(&self) -> Option<&Problem> {
        let Source::Sampled(plan) = &self.source else { return None };
        if let [theme] = &plan.wishes.themes[..] { Some(&theme.whole) } else { None }
    }

    /// `earlier` holds the problems of the paper's earlier questions, and `told` those whose stories are taken.
    pub fn draw(&self, earlier: &[Option<Arc<Trace>>], told: &[&Problem], stream: &mut Stream) -> Result<Arc<Trace>> {
        let shared = |index: usize| earlier[index].as_ref().expect("only a drawn question is shared");
        match &self.source {
            Source::Sampled(plan) => self.draw_new_story(plan, told, stream).map(Arc::new),
            Source::InLanguageOf(index, plan) => plan.draw_in(&shared(*index).problem, stream).map(Arc::new),
            Source::ProblemOf(index) => Ok(shared(*index).clone()),
            Source::Fixed(trace) => Ok(trace.clone()),
        }
    }

    /// A story told twice with different values reads as a misprint. Only a draw that clashes is made again,
    /// so that other questions change this one as seldom as they can.
    fn draw_new_story(&self, plan: &Plan, told: &[&Problem], stream: &mut Stream) -> Result<Trace> {
        let mut draw = |plan: &Plan| match self.kind.sampler() {
            Some(sampler) => draw_own_examples(plan, sampler, stream),
            None => plan.draw(stream),
        };
        let is_told = |problem: &Problem| told.iter().any(|other| has_same_story(problem, other));
        let first = draw(plan)?;
        let untold = is_told(&first.problem).then(|| plan.without(|theme| is_told(&theme.whole))).flatten();
        Ok(untold.and_then(|plan| draw(&plan).ok()).unwrap_or(first))
    }

    pub fn sharing(&self) -> Sharing {
        if matches!(self.source, Source::Fixed(_)) { Sharing::ByWork } else { Sharing::ByPlace }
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

fn has_same_story(first: &Problem, second: &Problem) -> bool {
    first.setting.title == second.setting.title && first.setting.story == second.setting.story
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

/// `origin` is the question that chooses the language.
fn wishes(kind: Kind, spec: &QuestionSpec, origin: &QuestionSpec, bank: &Bank) -> Result<Wishes> {
    let named = Error::gather(listed(&origin.theme).iter().map(|name| bank.theme(name)))?;
    let offered = origin.kind.drawn().unwrap_or(kind).definition().families;
    let implied = offered.iter().find(|&&family| named.iter().all(|theme| theme.suits(family)));
    let family: Family = origin.language.or(implied.copied()).unwrap_or(offered[0]);
    let supported = kind.definition().families;
    if !supported.contains(&family) {
        let cause = format!("a {} question cannot be set in the language `{}`", kind.name(), name_of(&family));
        return Err(Error::new(cause, crate::base::error::suggest("", supported.iter().map(name_of))));
    } else if let Some(theme) = named.iter().find(|theme| !theme.suits(family)) {
        let cause = format!("the theme `{}` does not suit the language `{}`", theme.name, name_of(&family));
        return Err(Error::new(cause, crate::base::error::suggest("", theme.families().iter().map(name_of))));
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
