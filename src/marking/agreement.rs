//! Partial credit for one answer, by its form.

use crate::answers::Answer;

/// How far an answer agrees with a right one, from 0 to 1.
pub fn agreement(answer: &Answer, right: &Answer) -> f64 {
    let whole = |same: bool| f64::from(u8::from(same));
    match (answer, right) {
        (Answer::Choice(chosen, _), Answer::Choice(right, _)) if chosen != right => 0.0,
        (Answer::Choice(_, more), Answer::Choice(_, Some(right))) => {
            0.5 + more.as_ref().map_or(0.0, |more| agreement(more, right) / 2.0)
        }
        (Answer::Choice(..), Answer::Choice(..)) => 1.0,
        // Ticking everything earns as little as ticking nothing.
        (Answer::Options { chosen, of }, Answer::Options { chosen: right, .. }) => {
            let share = |count: usize, all: usize| count as f64 / all.max(1) as f64;
            (share(chosen.intersection(right).count(), right.len())
                - share(chosen.difference(right).count(), of - right.len()))
            .max(0.0)
        }
        (Answer::Number(number), Answer::Number(right)) => whole(number == right),
        (Answer::Instance(instance), Answer::Instance(right)) => whole(instance.point == right.point),
        // A wrong pick cancels a right one, so that picking everything does not pay.
        (Answer::Numbers(picked), Answer::Numbers(right)) if picked != right => {
            picked.intersection(right).count().saturating_sub(picked.difference(right).count()) as f64
                / right.len().max(1) as f64
        }
        (Answer::Hypotheses(set), Answer::Hypotheses(right)) if set != right => {
            set.intersection(right).count() as f64 / set.union(right).count() as f64
        }
        (Answer::Numbers(_), Answer::Numbers(_)) | (Answer::Hypotheses(_), Answer::Hypotheses(_)) => 1.0,
        // One right coordinate is too easily guessed, but two in the wrong order are not.
        (Answer::Point(point), Answer::Point(right)) => {
            whole(point == right).max(whole([point[1], point[0]] == *right) / 2.0)
        }
        (Answer::Clause(clause), Answer::Clause(right)) => whole(clause == right),
        (Answer::Fragments(set), Answer::Fragments(right)) => {
            let shared = set.iter().filter(|fragment| right.contains(fragment)).count();
            if set.is_empty() {
                whole(right.is_empty())
            } else {
                shared as f64 / (set.len() + right.len() - shared) as f64
            }
        }
        _ => 0.0,
    }
}

/// Whether a wrong answer is near enough to a right one to have been worked out, and not invented.
pub fn is_slip(answer: &Answer, right: &Answer) -> bool {
    match (answer, right) {
        // One wrong factor in a product.
        (Answer::Number(number), Answer::Number(right)) => number * 3u8 > *right && *number < right * 3u8,
        (Answer::Numbers(picked), Answer::Numbers(right)) => picked.symmetric_difference(right).count() == 1,
        (Answer::Hypotheses(set), Answer::Hypotheses(right)) => {
            set.len() == 1 && set.iter().any(|own| right.iter().any(|member| member.is_one_slot_from(own)))
        }
        (Answer::Point(point), Answer::Point(right)) => point[0].abs_diff(right[0]) + point[1].abs_diff(right[1]) == 1,
        _ => false,
    }
}
