//! Practice aimed at a student's own misconceptions.

use super::{AnyKind, Blueprint, QuestionSpec};
use crate::base::shapes::Several;
use crate::document::{Wording, say};
use crate::mistakes::Mistake;
use crate::problem::Family;
use crate::questions::Kind;
use crate::solver::Outcome;

/// A sheet longer than this is not done.
const MOST_QUESTIONS: usize = 2;

/// The misconceptions that a student's sheet is about, from theirs in order of frequency.
pub fn targets(mistakes: &[Mistake]) -> Vec<Mistake> {
    let mut targets: Vec<Mistake> = mistakes.iter().copied().take(MOST_QUESTIONS).collect();
    targets.sort();
    targets
}

/// One question for each misconception, on which it leads to a wrong answer.
pub fn blueprint(targets: &[Mistake], wording: &Wording) -> Blueprint {
    let question = |&mistake: &Mistake| {
        let needs_overlap = matches!(mistake, Mistake::MissedParent | Mistake::OneGeneralisation);
        QuestionSpec {
            kind: AnyKind::Drawn(if mistake == Mistake::MajorityVote { Kind::Classify } else { Kind::Trace }),
            marks: Some(10.0),
            language: needs_overlap.then_some(Family::Overlapping),
            ending: (mistake == Mistake::IgnoredCollapse).then_some(Several::One(Outcome::Collapsed)),
            exposes: Some(Several::One(mistake)),
            ..QuestionSpec::default()
        }
    };
    let pitfall = |(mistake, number): (&Mistake, usize)| {
        let title = say!(wording, format!("mistakes.{}", mistake.name()));
        format!("{}\n", say!(wording, "record.follow-up-pitfall", number = number, mistake = title))
    };
    Blueprint {
        title: say!(wording, "record.follow-up").to_string(),
        instructions: targets.iter().zip(1..).map(pitfall).collect(),
        questions: targets.iter().map(question).collect(),
        ..Blueprint::default()
    }
}
