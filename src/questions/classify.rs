//! Classify: yes, no or maybe for new instances, with the count behind a maybe.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::between::SMALL_SPACE;
use super::draft::{Draft, unsuitable};
use super::look::skips_groups;
use super::part::verdicts;
use super::{Case, Definition, EVERY_FAMILY, Shortcut};
use crate::answers::{Form, Rule};
use crate::base::error::Result;
use crate::document::say;
use crate::language::{Instance, Side};
use crate::marking::answer_by_rule;
use crate::sampler::{self, Recipe, Stream};
use crate::solver::{Outcome, Trace, Verdict};
use crate::statements::why_verdict;

pub const CLASSIFY: Definition = Definition {
    marks: 4.0,
    recipe: Recipe { is_plain: skips_groups, ..SMALL_SPACE },
    families: EVERY_FAMILY,
    can_share: true,
    pose,
};

fn pose(draft: &mut Draft) -> Result<()> {
    let (trace, wording) = (draft.trace, draft.wording);
    let space = trace.final_space();
    if trace.outcome() == Outcome::Collapsed || space.size().exact().is_none() {
        return Err(unsuitable("a version space that has not collapsed and can be counted"));
    }
    draft.show_final_borders();
    let counts = !draft.context.asked.no_counts;
    draft.say(say!(wording, "questions.classify", counts = counts));
    let queries = if trace.problem.queries.is_empty() { sample(draft)? } else { trace.problem.queries.clone() };
    for query in &queries {
        let rule = Rule::Verdict { instance: draft.language.show_instance(query) };
        let form = verdicts(counts.then_some(Form::Number), wording);
        let answer = answer_by_rule(&rule, &space).map(|answer| answer.as_asked(&form).show(&form, None));
        let part = draft.ask(
            draft.language.instance_term(query),
            form,
            answer.into_iter().collect(),
            why_verdict(&space, query, wording),
        );
        part.case = Some(Case::Query { borders: trace.last().clone(), instance: query.clone() });
        (part.rule, part.field.short) = (Some(rule), counts.then(|| say!(wording, "questions.classify-count")));
    }
    draft.given.iter_mut().for_each(|problem| problem.queries.clone_from(&queries));
    draft.draw_space(&space);
    Ok(())
}

/// A third of the instances are maybes, which take the most work, and the others yes or no at random.
fn sample(draft: &mut Draft) -> Result<Vec<Instance>> {
    let count = draft.context.count.unwrap_or(4);
    // Examples that the student cannot see may as well be asked about.
    let trace = Trace::new(draft.given.clone().ok_or_else(|| unsuitable("a problem"))?)?;
    let mut verdicts = vec![Verdict::Maybe; (count + 1) / 3];
    // Reading every group as `?` gets each "yes" right, so there are a few more of "no".
    verdicts.resize_with(count, || if draft.stream().random_ratio(7, 15) { Verdict::Yes } else { Verdict::No });
    let mut queries: Vec<Instance> = Vec::new();
    for verdict in verdicts {
        // S may cover no further case. A "no" in its place would make "no" a safe bet.
        let in_turn = [verdict, Verdict::Maybe, Verdict::No, Verdict::Yes];
        let new_case = in_turn.into_iter().find_map(|verdict| telling_query(&trace, verdict, &queries, draft.stream()));
        let found = new_case.or_else(|| {
            in_turn.into_iter().find_map(|verdict| sampler::query(&trace, verdict, &queries, draft.stream()))
        });
        queries.push(found.ok_or_else(|| unsuitable(&format!("{count} instances that are not examples")))?);
    }
    queries.shuffle(draft.stream());
    Ok(queries)
}

/// Of a few instances with a verdict, the new case that most needs the taxonomy.
fn telling_query(trace: &Trace, verdict: Verdict, asked: &[Instance], stream: &mut Stream) -> Option<Instance> {
    const CANDIDATES: usize = 6;
    let candidates = std::iter::from_fn(|| sampler::query(trace, verdict, asked, stream)).take(CANDIDATES);
    candidates.filter(|own| !asked.iter().any(|other| is_same_case(trace, own, other))).min_by_key(|instance| {
        let case = Case::Query { borders: trace.last().clone(), instance: instance.clone() };
        Shortcut::solving(trace.problem.language(), &case, verdict.name())
    })
}

/// Whether two tuples differ only in attributes of which no hypothesis that is left asks anything.
fn is_same_case(trace: &Trace, first: &Instance, second: &Instance) -> bool {
    let attributes = trace.problem.language.attributes();
    let is_free = |slot: usize| trace.last()[Side::S].iter().all(|own| own.get(slot) == Some(&attributes[slot].top()));
    !attributes.is_empty() && (0..attributes.len()).all(|slot| first.point[slot] == second.point[slot] || is_free(slot))
}
