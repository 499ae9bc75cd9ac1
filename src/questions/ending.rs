//! Ending: what one more example would do, what a collapse shows, and why convergence is not the end.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::draft::{Draft, unsuitable};
use super::look::{names_group, skips_groups};
use super::part::choice;
use super::{Case, Definition, EVERY_FAMILY, Shortcut, between, picking};
use crate::base::error::Result;
use crate::document::{Text, say};
use crate::language::{Example, Language, Side, is_bottom};
use crate::problem::{Borders, Problem};
use crate::sampler::{Load, Recipe, Stream, instance_under, near_miss, with_numbers};
use crate::solver::{Outcome, Trace, step};

pub const ENDING: Definition = Definition {
    marks: 4.0,
    recipe: Recipe { load, is_plain: skips_groups, ..between::SMALL_SPACE },
    families: EVERY_FAMILY,
    can_share: false,
    pose,
};

/// So few hypotheses that one example can leave one of them.
fn load(trace: &Trace) -> Option<Load> {
    let size = trace.final_space().size().small().filter(|size| (3..=5).contains(size))?;
    Some([size, trace.last().members().count(), 0, 0])
}

/// What is known of a run that collapses, and the cause that then follows.
struct Collapse {
    phrase: &'static str,
    cause: usize,
}

const CAUSES: [&str; 5] = ["either", "noise", "language", "slip", "order"];
const COLLAPSES: [Collapse; 4] = [
    Collapse { phrase: "questions.collapse", cause: 0 },
    Collapse { phrase: "questions.collapse-expressible", cause: 1 },
    Collapse { phrase: "questions.collapse-clean", cause: 2 },
    Collapse { phrase: "questions.collapse-impossible", cause: 3 },
];

/// One more example, between the borders that it meets and those that it leaves.
struct Next {
    before: Borders,
    example: Example,
    after: Borders,
}

impl Next {
    fn case(&self) -> Case {
        Case::Next { borders: self.before.clone(), example: self.example.clone() }
    }

    /// Two examples that agree in this are the same case to a student.
    fn gist(&self) -> (bool, Outcome) {
        (self.example.positive, Outcome::of(&self.after))
    }
}

fn pose(draft: &mut Draft) -> Result<()> {
    let (trace, language, wording) = (draft.trace, draft.language, draft.wording);
    let open =
        (0..=trace.steps.len()).map(|after| trace.after(after)).rfind(|borders| Outcome::of(borders) == Outcome::Open);
    let borders = open.ok_or_else(|| unsuitable("borders with several hypotheses between them"))?;
    draft.show_problem(&Problem { start: Some(borders.clone()), ..trace.problem.emptied() });
    draft.say(say!(wording, "questions.ending"));
    let mut asked: Vec<Next> = Vec::new();
    for _ in 0..draft.context.count.unwrap_or(2) {
        let next = draft.search("more instances", |stream| next_example(language, borders, &asked, stream))?;
        let (positive, instance) = (next.example.positive, language.instance_term(&next.example.instance));
        let text = say!(wording, "questions.ending-example", positive = positive, instance = instance);
        ask_outcome(draft, text, &next);
        asked.push(next);
    }

    let members = borders[Side::S].iter().chain(&borders[Side::G]).filter(|member| !is_bottom(member));
    let members = picking::preferring(members.collect(), |member| names_group(language, member));
    let learned = *members.first().ok_or_else(|| unsuitable("a hypothesis other than ⊥"))?;
    let converged = Borders::new(vec![learned.clone()], vec![learned.clone()]);
    let mut search = |asked| draft.search("more instances", |stream| next_example(language, &converged, asked, stream));
    let next = search(&asked[..]).or_else(|_| search(&[]))?;
    let (positive, instance) = (next.example.positive, language.instance_term(&next.example.instance));
    let h = language.term(learned);
    let text = say!(wording, "questions.ending-later", h = h, positive = positive, instance = instance);
    ask_outcome(draft, text, &next);

    let Collapse { phrase, cause } = COLLAPSES[draft.stream().random_range(0..COLLAPSES.len())];
    let causes = CAUSES.map(|cause| say!(wording, format!("questions.collapse-{cause}")));
    draft.ask_shuffled(say!(wording, phrase), causes.into(), cause, say!(wording, format!("{phrase}-why")));
    Ok(())
}

fn ask_outcome(draft: &mut Draft, text: Text, next: &Next) {
    let (outcome, wording) = (Outcome::of(&next.after), draft.wording);
    let [g, s] = Side::BOTH.map(|side| draft.language.set(&next.after[side]));
    let why = say!(wording, "questions.ending-why", collapsed = outcome == Outcome::Collapsed, g = g, s = s);
    let form = choice(&Outcome::ALL.map(Outcome::name), None, wording);
    draft.ask(text, form, vec![outcome.name().into()], why).case = Some(next.case());
}

/// Each outcome that a sign allows is as likely, so the sign tells as little as it can.
fn next_example(language: &dyn Language, borders: &Borders, asked: &[Next], stream: &mut Stream) -> Option<Next> {
    const TRIES: usize = 56;
    let sources = borders.members().map(|(_, member)| member.clone()).chain([language.top()]);
    let sources: Vec<_> = sources.filter(|member| !is_bottom(member)).collect();
    let mut found = picking::pool(TRIES, stream, |stream| {
        let draw = if stream.random() { instance_under } else { near_miss };
        let instance = draw(language, sources.choose(stream)?, stream);
        let example = Example { positive: stream.random(), instance };
        Some(Next { before: borders.clone(), after: step(language, borders, &example).ok()?.after, example })
    });
    found.retain(|next| asked.iter().all(|other| other.example.instance.point != next.example.instance.point));
    let is_new = |next: &Next| asked.iter().all(|other| other.before != next.before || other.gist() != next.gist());
    let found = picking::preferring(found, is_new);
    let found = picking::of_one_answer(found, Next::gist, stream);
    let solving = |next: &Next| Shortcut::solving(language, &next.case(), Outcome::of(&next.after).name());
    let mut next = found.into_iter().min_by_key(solving)?;
    next.example.instance = with_numbers(language, next.example.instance, stream);
    Some(next)
}
