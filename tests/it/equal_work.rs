//! Papers are equal in the eyes of a student: in what they add, what they repeat, and what each step is worth.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::json;
use vsexam::internals::answers::{Key, Rubric};
use vsexam::internals::document::Wording;
use vsexam::internals::language::Side;
use vsexam::internals::paper::{Exam, Paper};
use vsexam::internals::questions::Case;

use crate::class::{self, BANK, exam};

fn papers(exam: &Exam, count: u64) -> Vec<Paper> {
    (0..count).into_par_iter().map(|seed| exam.paper(seed, "001").unwrap()).collect()
}

fn papers_of(question: &str, count: u64) -> Vec<Paper> {
    papers(&exam(&format!("[[questions]]\n{question}")), count)
}

#[test]
fn papers_add_as_much_to_g_as_each_other() {
    for question in ["kind = 'resume'\nlanguage = 'overlapping'\ncontains = 'several-in-s'", "kind = 'trace'"] {
        let additions = |paper: Paper| {
            let states = class::Case::new(paper.key).states;
            states.windows(2).map(|pair| pair[1].0.iter().filter(|g| !pair[0].0.contains(g)).count()).sum()
        };
        let counts: BTreeSet<usize> = papers_of(question, 40).into_iter().map(additions).collect();
        let (least, most) = (*counts.first().unwrap(), *counts.last().unwrap());
        assert!(least > 0 && most <= least + 1, "{question}: {counts:?}");
    }
}

#[test]
fn steps_are_worth_the_same_halves_on_every_paper_that_has_them_all() {
    for name in ["practice", "quiz"] {
        let papers = papers(&Exam::named(name, &BANK, Wording::builtin()).unwrap(), 40);
        let mut splits = BTreeSet::new();
        for Paper { key, traces, .. } in &papers {
            let steps = &key.questions[0].steps;
            let shares = || steps.iter().flat_map(|step| [step.borders.0, step.reasons.0, step.ending.0]);
            assert!(shares().all(|marks| marks % 0.5 == 0.0) && shares().sum::<f64>() == key.questions[0].marks.0);
            for (marks, step) in steps.iter().zip(&traces[0].as_ref().unwrap().steps) {
                assert_eq!(marks.reasons.is_some(), step.reasons_owed() > 0);
            }
            let last = steps[steps.len() - 1];
            if last.borders.is_some() {
                splits.insert(json!([Vec::from_iter(steps.iter().map(|step| step.borders)), last.ending]).to_string());
            }
        }
        assert_eq!(splits.len(), 1, "{name}: {splits:?}");
    }
}

#[test]
fn another_rubric_shares_marks_as_the_paper_would_have() {
    for question in ["{ kind = 'trace' }", "{ kind = 'trace', problem = 'allergy' }"] {
        let key = |rubric: &str| exam(&format!("{rubric}\nquestions = [{question}]")).paper(0, "001").unwrap().key;
        let stored = Key::from_json(&key("").to_json()).unwrap();
        let changed = stored.with_rubric(&Rubric { reasons: 0.5, ..Rubric::default() }).unwrap();
        assert_eq!(changed.questions[0].steps, key("rubric.reasons = 0.5").questions[0].steps, "{question}");
    }
}

#[test]
fn no_two_parts_are_the_same_case() {
    let assert_distinct = |kind: &str, gists: &dyn Fn(&Paper) -> Vec<String>| {
        for gists in papers_of(&format!("kind = '{kind}'"), 60).iter().map(gists) {
            assert!(gists.len() > 1 && BTreeSet::from_iter(&gists).len() == gists.len(), "{kind}: {gists:?}");
        }
    };
    let answers = |paper: &Paper| paper.key.questions[0].parts.iter().map(|part| part.answers[0].clone()).collect();
    let cases = |paper: &Paper| Vec::from_iter(paper.looks[0].iter().filter_map(|look| look.case.clone()));
    assert_distinct("covers", &answers);
    assert_distinct("moves", &|paper| answers(paper)[..3].to_vec());
    assert_distinct("ending", &|paper| {
        let sign = |case: Case| matches!(case, Case::Next { example, .. } if example.positive);
        cases(paper)
            .into_iter()
            .zip(answers(paper))
            .take(2)
            .map(|(case, end)| format!("{} {end}", sign(case)))
            .collect()
    });
    assert_distinct("ending", &|paper| {
        let instance =
            |case| if let Case::Next { example, .. } = case { example.instance.point } else { unreachable!() };
        cases(paper).into_iter().map(|case| format!("{:?}", instance(case))).collect()
    });
    assert_distinct("order", &|paper| {
        let pairs = |case| match case {
            Case::Pair { first, second } => vec![[first, second]],
            Case::Below { general, options } => options.into_iter().map(|option| [general.clone(), option]).collect(),
            _ => unreachable!(),
        };
        cases(paper).into_iter().flat_map(pairs).map(|pair| format!("{:?}", BTreeSet::from(pair))).collect()
    });
    assert_distinct("classify", &|paper| {
        let (problem, mut gists) = (paper.key.questions[0].problem.as_ref().unwrap(), Vec::new());
        let (top, specific) = (problem.language.top(), &paper.traces[0].as_ref().unwrap().last()[Side::S][0]);
        for query in &problem.queries {
            let telling = (0..top.len()).filter(|&slot| specific[slot] != top[slot]).map(|slot| query.point[slot]);
            gists.push(format!("{:?}", Vec::from_iter(telling)));
        }
        gists
    });
}

#[test]
fn a_language_of_varied_size_stays_small_enough_to_share() {
    let exam = exam("questions = [{ kind = 'counting', language = 'flat' }, { kind = 'moves', language_of = 1 }]");
    assert_eq!(papers(&exam, 40).len(), 40);
}

#[test]
fn no_story_is_told_twice_while_another_is_left() {
    let free = "{ kind = 'covers' }, ".repeat(6);
    let exam = exam(&format!("questions = [{free}{{ kind = 'order', theme = 'city-trees' }}]"));
    for paper in papers(&exam, 30) {
        let titles: BTreeSet<&String> =
            paper.traces.iter().flatten().map(|trace| &trace.problem.setting.title).collect();
        assert_eq!(titles.len(), 7, "{titles:?}");
    }
    let twice = "questions = [{ kind = 'covers', theme = 'city-trees' }, { kind = 'order', theme = 'city-trees' }]";
    assert!(class::exam(twice).paper(0, "001").is_ok());
}
