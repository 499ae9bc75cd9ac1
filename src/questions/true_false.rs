//! True or false, plain or with a correction that the grader can verify.

use std::sync::Arc;

use super::draft::Draft;
use super::part::{choice, verdicts};
use super::{Definition, EVERY_FAMILY, present};
use crate::answers::Form;
use crate::base::error::Result;
use crate::document::{Block, Document, Field, Text, Wording, say};
use crate::language::Side;
use crate::sampler::Recipe;
use crate::solver::{Find, Outcome, Trace};
use crate::statements::{Claim, Statement};

pub const TRUE_FALSE: Definition =
    Definition { marks: 6.0, recipe: Recipe::LIGHT, families: EVERY_FAMILY, can_share: false, pose };

fn pose(draft: &mut Draft) -> Result<()> {
    let (statements, asked, wording) = (draft.context.statements, draft.context.asked, draft.wording);
    let about_problem = statements.iter().filter(|statement| statement.about.is_some()).count();
    if about_problem > 0 {
        draft.show_problem(&draft.trace.problem);
    }
    draft.say(say!(
        wording,
        "questions.true-false",
        problem = about_problem > 0,
        penalty = (draft.context.rubric.penalty * 100.0).round() as u64
    ));
    if asked.justifications {
        draft.say(say!(wording, "questions.true-false-justify"));
    }
    for (index, statement) in statements.iter().enumerate() {
        let claim = statement.about.as_ref().map(|(_, claim)| claim);
        let correction = claim
            .filter(|_| asked.corrections)
            .map(|claim| correction(claim, draft.trace, wording))
            .transpose()?
            .flatten();
        let (request, then, rights) = correction.map_or((Text::default(), None, Vec::new()), |(key, form, rights)| {
            (say!(wording, key), Some(form), rights)
        });
        let answers = match statement.truth || rights.is_empty() {
            true => vec![statement.truth.to_string()],
            false => rights.iter().map(|right| format!("false, {right}")).collect(),
        };
        let part = draft.ask(
            Text::join([statement.text.clone(), request], " "),
            choice(&["true", "false"], then.or(asked.justifications.then_some(Form::Text)), wording),
            answers,
            statement.why.clone(),
        );
        part.claim = claim.and_then(|claim| serde_json::to_value(claim).ok());
        part.statement.clone_from(&statement.id);
        if index == about_problem && index > 0 {
            part.before.push(Block::lead(say!(wording, "questions.true-false-general")));
        }
    }
    Ok(())
}

/// The phrase that asks for a correction, its form, and every right one.
fn correction(claim: &Claim, trace: &Trace, wording: &Wording) -> Result<Option<(&'static str, Form, Vec<String>)>> {
    let language = trace.problem.language();
    let results = |side| {
        Find::new(&trace.problem, side)
            .results()
            .map(|results| ("statements.correct-find", Form::Hypothesis, language.show_all(&results)))
    };
    Ok(Some(match claim {
        Claim::Size { after, .. } => {
            ("statements.correct-size", Form::Number, vec![trace.space(*after).size().to_string()])
        }
        Claim::Verdict { instance, .. } => {
            let verdict = trace.final_space().verdict(&language.parse_instance(instance)?);
            ("statements.correct-verdict", verdicts(None, wording), vec![verdict.name().into()])
        }
        Claim::Outcome { .. } => (
            "statements.correct-outcome",
            choice(&Outcome::ALL.map(Outcome::name), None, wording),
            vec![trace.outcome().name().into()],
        ),
        Claim::InBorder { border, after, .. } => {
            ("statements.correct-border", Form::Hypothesis, language.show_all(&trace.after(*after)[*border]))
        }
        Claim::InVersionSpace { after, hypothesis } => {
            let hypothesis = language.parse(hypothesis)?;
            let misfits =
                (1..=*after).filter(|number| !language.fits(&hypothesis, &trace.problem.examples[number - 1]));
            ("statements.correct-version-space", Form::Number, misfits.map(|number| number.to_string()).collect())
        }
        Claim::FindS { .. } => results(Side::S)?,
        Claim::DualFindS { .. } => results(Side::G)?,
        Claim::Covers { .. } | Claim::MoreGeneral { .. } => return Ok(None),
    }))
}

/// A sheet of statements under their problems, with or without answers.
pub fn sheet(statements: &[Statement], answers: bool, wording: &Wording) -> Document {
    let problem = |statement: &Statement| statement.about.as_ref().map(|(trace, _)| Arc::as_ptr(trace));
    let choices = ["true", "false"].map(|option| say!(wording, format!("paper.choice-{option}")));
    let (mut blocks, mut number) = (Vec::new(), 0usize);
    for (group, place) in statements.chunk_by(|a, b| problem(a) == problem(b)).zip(1usize..) {
        match &group[0].about {
            Some((trace, _)) => {
                blocks.push(Block::heading(
                    1,
                    say!(
                        wording,
                        "statements.problem",
                        number = place,
                        title = Text::plain(&trace.problem.setting.title)
                    ),
                    Text::default(),
                ));
                blocks.extend(
                    [present::setting(&trace.problem, wording), present::data(&trace.problem, wording)].concat(),
                );
                blocks.push(Block::lead(say!(
                    wording,
                    "statements.about",
                    first = number + 1,
                    last = number + group.len()
                )));
            }
            None => blocks.push(Block::heading(1, say!(wording, "statements.in-general"), Text::default())),
        }
        for statement in group {
            number += 1;
            let field =
                (!answers).then(|| Field { name: format!("{number}."), choices: choices.to_vec(), ..Field::default() });
            let answer = if answers {
                say!(wording, "paper.answer", answer = &choices[usize::from(!statement.truth)], why = &statement.why)
            } else {
                Text::default()
            };
            let id = statement.id.as_ref().filter(|_| answers);
            let id = id.map(|id| say!(wording, "statements.id", id = Text::plain(id))).unwrap_or_default();
            blocks.push(Block::Part {
                label: Text::plain(format!("{number}.")),
                text: statement.text.clone(),
                aside: Text::default(),
                field,
                answer: Text::join([answer, id], " "),
            });
        }
    }
    let title = say!(wording, "statements.title");
    let subtitle = say!(wording, "statements.subtitle", count = statements.len(), answers = answers);
    Document::titled(title, subtitle, blocks, wording)
}
