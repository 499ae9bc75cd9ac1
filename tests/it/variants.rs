//! Variants are different, equally hard, independent of each other, and what was wished for.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::json;
use vsexam::internals::document::Wording;
use vsexam::internals::paper::Exam;
use vsexam::internals::sampler::Recipe;
use vsexam::internals::solver::Trace;

use crate::class::{BANK, CASES, Case, exam, try_exam};
use crate::enumerator::{sorted, strings};

#[test]
fn five_hundred_default_papers_differ_and_weigh_the_same() {
    let exam = Exam::named("practice", &BANK, Wording::builtin()).unwrap();
    let papers: Vec<_> = (1..=500).into_par_iter().map(|id| exam.paper(77, &format!("{id:03}")).unwrap()).collect();
    assert_eq!(exam.repeats(&papers.iter().map(|paper| paper.measures()).collect::<Vec<_>>()), []);
    assert!(papers.iter().all(|paper| paper.key.marks().0 == 20.0));
    for (measure, tolerance) in [(0, 0.1), (1, 0.25), (2, 0.0)] {
        let mut loads: Vec<usize> = papers
            .iter()
            .map(|paper| Recipe::trace_load(paper.traces[0].as_ref().unwrap()).unwrap()[measure])
            .collect();
        loads.sort_unstable();
        let median = loads[250];
        assert!(
            loads.iter().all(|load| load.abs_diff(median) as f64 <= f64::max(1.0, tolerance * median as f64)),
            "{loads:?}"
        );
    }
    let is_busy = |trace: &Trace| (0..6).all(|step| trace.edits(step) > 0 || trace.after(step).is_collapsed());
    assert!(papers.iter().all(|paper| is_busy(paper.traces[0].as_ref().unwrap())));

    // No answer at any position is right much more often than chance.
    let commonest = |answer: &dyn Fn(&vsexam::internals::paper::Paper) -> String| {
        let mut tally: BTreeMap<String, usize> = BTreeMap::new();
        papers.iter().for_each(|paper| *tally.entry(answer(paper)).or_default() += 1);
        tally.into_values().max().unwrap() as f64 / 500.0
    };
    assert!(commonest(&|paper| paper.traces[0].as_ref().unwrap().outcome().name().into()) < 0.4);
    for (question, parts, most) in [(1, 4, 0.45), (2, 6, 0.57)] {
        for part in 0..parts {
            let share = commonest(&|paper| paper.key.questions[question].parts[part].answers[0][..2].to_owned());
            assert!(share < most, "question {}, part {part}: {share}", question + 1);
        }
    }
    let trues: BTreeSet<usize> = papers
        .iter()
        .map(|paper| paper.key.questions[2].parts.iter().filter(|part| part.answers[0] == "true").count())
        .collect();
    assert!(trues.len() >= 6);
    let shapes: BTreeSet<String> = papers
        .iter()
        .map(|paper| json!(paper.key.questions[0].problem)["attributes"].to_string().replace(char::is_alphanumeric, ""))
        .collect();
    assert!(shapes.len() > 200, "{}", shapes.len());
}

#[test]
fn generated_keys_equal_the_enumerator_and_drawn_order_is_inclusion() {
    for case in CASES.iter() {
        let solution = json!(case.key.questions[0].solution);
        for (step, (g, s)) in solution["steps"].as_array().unwrap().iter().zip(&case.states[1..]) {
            assert_eq!((&sorted(strings(&step["G"])), &sorted(strings(&step["S"]))), (g, s));
        }
        let language = case.key.questions[0].problem.as_ref().unwrap().language();
        assert!(
            language.as_tuples().is_none_or(|tuples| tuples.taxonomies().all(|taxonomy| taxonomy.order_is_inclusion()))
        );
    }
}

#[test]
fn adding_or_moving_a_question_changes_no_other() {
    let (trace, count, order) = (
        "[[questions]]\nkind = 'trace'\ndifficulty = 'easy'\n",
        "[[questions]]\nkind = 'counting'\n",
        "[[questions]]\nkind = 'order'\n",
    );
    let questions = |blueprint: String| json!(exam(&blueprint).paper(5, "002").unwrap().key.questions);
    let (short, long) = (questions([trace, count].concat()), questions([order, count, trace, trace].concat()));
    assert_eq!((&short[0], &short[1]), (&long[2], &long[1]));
    assert_ne!(long[2], long[3]);
}

#[test]
fn wishes_are_granted() {
    let dropped = |case: &Case, positive: bool| {
        let side = |state: &crate::class::State| if positive { state.0.len() } else { state.1.len() };
        (0..case.examples.len()).any(|at| {
            case.examples[at].0 == positive && (1..side(&case.states[at])).contains(&side(&case.states[at + 1]))
        })
    };
    for case in Case::many(
        "language = 'overlapping'\nending = 'open'\ncontains = ['several-in-s', 'drop-from-g', 'drop-from-s', 'find-s-failure']\nexamples = 6",
        6,
    ) {
        assert!(
            case.model.outcome() == "open" && case.examples.len() == 6 && dropped(&case, true) && dropped(&case, false)
        );
        assert!(case.model.find_s_results().iter().any(|result| !case.model.version_space(6).contains(result)));
    }
    for case in Case::many(
        "ending = 'converged'\ncontains = ['negative-first', 'redundancy', 'descent']\ndifficulty = 'hard'",
        6,
    ) {
        assert!(case.model.outcome() == "converged" && !case.examples[0].0);
        assert!(json!(case.key.questions[0].solution).to_string().contains("redundant"));
    }
}

#[test]
fn every_wish_that_cannot_be_met_is_named() {
    let blueprint = "[[questions]]\nkind = 'trace'\nlanguage = 'flat'\ndifficulty = 'easy'\ncontains = ['drop-from-g', 'descent']\n\n\
                     [[questions]]\nkind = 'logic'\nlanguage = 'itemsets'\n\n[[questions]]\nkind = 'trace'\ntheme = 'nowhere'";
    let message = try_exam(blueprint).err().unwrap().to_string();
    for expected in [
        "line 1: question 1: the wish `contains = \"descent\"` cannot be met",
        "line 7: question 2: a logic question",
        "question 3: there is no theme",
    ] {
        assert!(message.contains(expected), "{message}");
    }
    let message = try_exam("[[questions]]\nkind = 'trace'\ncontains = 'descend'").err().unwrap().to_string();
    assert!(message.contains("did you mean `descent`?"), "{message}");
}
