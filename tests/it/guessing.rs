//! The look of a paper says nothing: neither the commonest answers nor a rule of thumb pays.

use std::collections::BTreeMap;

use rayon::prelude::*;
use vsexam::internals::document::Wording;
use vsexam::internals::paper::{Exam, Guessed};
use vsexam::internals::questions::{Case, Kind, Shortcut};

use crate::class::{BANK, exam};

/// Each is guessed by someone who has seen 200 of the others.
const PAPERS: u64 = 250;

fn guessed(blueprint: &str, papers: u64) -> Guessed {
    exam(blueprint).guessed(papers, Wording::builtin()).unwrap().pop().unwrap()
}

fn resists(kind: Kind, guessed: &Guessed) -> bool {
    let is_trace = matches!(kind, Kind::Trace | Kind::Resume);
    // Only a trace's ending is held to the limit of a whole question. Any other part must just not be a given.
    let surest = if is_trace { 0.45 } else { 0.8 };
    guessed.by_habit <= if kind == Kind::TrueFalse { 0.55 } else { 0.45 }
        && guessed.by_shortcut.as_ref().is_none_or(|shortcut| shortcut.share <= 0.55)
        && guessed.surest.as_ref().is_none_or(|part| part.share <= surest)
}

#[test]
fn no_kind_can_be_guessed() {
    // These have few values, and so few answers.
    let plain = [Kind::Order, Kind::Ending, Kind::Counting, Kind::Bias, Kind::Shift, Kind::Pac]
        .into_iter()
        .flat_map(|kind| ["flat", "itemsets"].map(|language| (kind, format!("language = '{language}'"))));
    let plain = plain.chain([(Kind::Between, "language = 'itemsets'".into())]);
    let questions: Vec<_> = Kind::all().iter().map(|&kind| (kind, String::new())).chain(plain).collect();
    let faults = questions.par_iter().filter_map(|(kind, wishes)| {
        // The kinds that draw their own examples are slow, and far from the limits.
        let papers = if kind.sampler().is_some() { PAPERS / 5 } else { PAPERS };
        let guessed = guessed(&format!("[[questions]]\nkind = '{}'\n{wishes}", kind.name()), papers);
        (!resists(*kind, &guessed)).then(|| format!("{} {wishes}: {guessed}", kind.name()))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_default_paper_cannot_be_guessed() {
    let exam = Exam::named("practice", &BANK, Wording::builtin()).unwrap();
    for (question, guessed) in exam.blueprint.questions.iter().zip(exam.guessed(PAPERS, Wording::builtin()).unwrap()) {
        assert!(resists(question.kind.drawn().unwrap(), &guessed), "{}: {guessed}", question.kind.name());
    }
}

#[test]
fn classifying_after_a_trace_cannot_be_guessed() {
    let blueprint =
        "questions = [{ kind = 'trace', ending = 'open', size = [4, 7] }, { kind = 'classify', problem_of = 1 }]";
    let guessed = guessed(blueprint, PAPERS);
    assert!(resists(Kind::Classify, &guessed), "{guessed}");
}

#[test]
fn a_collapse_is_not_always_at_the_last_example() {
    let practice = Exam::named("practice", &BANK, Wording::builtin()).unwrap();
    for exam in [practice, exam("questions = [{ kind = 'trace' }]")] {
        let mut places = BTreeMap::<usize, usize>::new();
        for seed in 0..90 {
            let collapse = exam.paper(seed, "001").unwrap().traces[0].as_ref().unwrap().collapse();
            collapse.iter().for_each(|collapse| *places.entry(collapse.example).or_default() += 1);
        }
        assert!(places.len() == 2 && places.values().all(|&papers| papers >= 4), "{places:?}");
    }
}

#[test]
fn the_guesser_learns_what_is_always_the_same_and_only_from_other_papers() {
    let fixed = "questions = [{ kind = 'trace', problem = 'cards' }]";
    assert_eq!([guessed(fixed, 5).by_habit, guessed(fixed, 1).by_habit], [1.0, 0.0]);
    // Its last part has the same answer on every paper, among options in any order.
    assert_eq!(guessed("questions = [{ kind = 'find-s', problem = 'cards' }]", 20).by_habit, 1.0);
    let report = exam("questions = [{ kind = 'order' }]").check(20, Wording::builtin()).unwrap();
    assert!(report.contains("guessing: the commonest answers earn") && report.contains(" earns "), "{report}");
}

#[test]
fn each_rule_of_thumb_skips_the_taxonomy_in_its_own_way() {
    let problem = BANK.problem("cards").unwrap();
    let language = problem.language();
    let says = |first: &str, second: &str| {
        let [first, second] = [first, second].map(|text| language.parse(text).unwrap());
        Shortcut::impression(language, &Case::Pair { first, second }).map(Option::unwrap)
    };
    assert_eq!(says("[?, Red]", "[7, Spades]"), ["more general", "incomparable", "more general"]);
    assert_eq!(says("[7, Diamonds]", "[7, Red]"), ["incomparable", "incomparable", "more specific"]);
    assert_eq!(says("[?, Red]", "[7, Red]"), ["more general"; 3]);
}
