//! Instance statements are right, and nothing about their words gives them away.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use rayon::prelude::*;
use serde_json::{Value, json};
use vsexam::internals::document::Wording;
use vsexam::internals::problem::Family;
use vsexam::internals::sampler::{Difficulty, Plan, Recipe, Wishes, stream};
use vsexam::internals::statements::{Json, Kind, Mix, Source, bank};

use crate::class::{BANK, exam};
use crate::enumerator::Model;

static PLANS: LazyLock<Vec<Plan>> = LazyLock::new(|| {
    Family::all()
        .par_iter()
        .map(|&family| Plan::new(Wishes::new(family, BANK.themes().unwrap(), Difficulty::Easy), Recipe::LIGHT).unwrap())
        .collect()
});

/// A hundred seeds' worth, each with a hundred and two statements.
static INSTANCES: LazyLock<Vec<Vec<Value>>> = LazyLock::new(|| {
    let (mix, plans) = (Mix { count: 102, kinds: vec![Kind::Instance], ..Mix::default() }, &*PLANS);
    let draw = |seed: u64| {
        mix.draw(&[], &Source::Sampled(plans), &mut Default::default(), &mut stream(seed, &[]), Wording::builtin())
            .unwrap()
    };
    (0..100)
        .into_par_iter()
        .map(|seed| draw(seed).iter().map(|statement| json!(Json { statement, answers: true })).collect())
        .collect()
});

fn holds(claim: &Value, model: &Model) -> bool {
    let text = |field: &str| claim[field].as_str().unwrap().to_owned();
    let after = || claim["after"].as_u64().unwrap() as usize;
    match claim["type"].as_str().unwrap() {
        "covers" => model.covers(&text("hypothesis"), &text("instance")),
        "more-general" => {
            text("general") != text("specific") && model.more_general_or_equal(&text("general"), &text("specific"))
        }
        "in-border" => if claim["border"] == "G" { model.borders(after()).0 } else { model.borders(after()).1 }
            .contains(&text("hypothesis")),
        "in-version-space" => model.version_space(after()).contains(&text("hypothesis")),
        "size" => json!(model.size(after())) == claim["equals"],
        "verdict" => model.classify(&text("instance")).0 == text("verdict"),
        "outcome" => model.outcome() == text("outcome"),
        "find-s" => model.find_s_results().contains(&text("hypothesis")),
        "dual-find-s" => model.dual_find_s_results().contains(&text("hypothesis")),
        other => panic!("unknown claim {other}"),
    }
}

#[test]
fn ten_thousand_claims_agree_with_the_enumerator() {
    INSTANCES.par_iter().for_each(|statements| {
        for group in statements.chunk_by(|a, b| a["problem"] == b["problem"]) {
            let model = Model::new(&group[0]["problem"]);
            for statement in group {
                assert_eq!(json!(holds(&statement["claim"], &model)), statement["truth"], "{statement:#}");
                let names = ["hypothesis", "instance", "general", "specific"]
                    .map(|field| statement["claim"][field].as_str().unwrap_or_default());
                assert!(names.iter().all(|name| statement["text"].as_str().unwrap().contains(name)), "{statement:#}");
            }
        }
    });
    let types: BTreeSet<&str> =
        INSTANCES.iter().flatten().map(|statement| statement["claim"]["type"].as_str().unwrap()).collect();
    assert_eq!(types.len(), 9);
}

#[test]
fn neither_length_nor_words_give_an_instance_statement_away() {
    let labelled = |seeds: &[Vec<Value>]| -> Vec<(String, bool)> {
        seeds
            .iter()
            .flatten()
            .map(|statement| (statement["text"].as_str().unwrap().to_lowercase(), statement["truth"] == true))
            .collect()
    };
    let (training, test) = (labelled(&INSTANCES[..60]), labelled(&INSTANCES[60..]));
    let accuracy = |set: &[(String, bool)], guess: &dyn Fn(&str) -> bool| {
        set.iter().filter(|(text, truth)| guess(text) == *truth).count() as f64 / set.len() as f64
    };
    let words = |text: &str| {
        text.replace('?', " ? ")
            .split(|c: char| !c.is_alphanumeric() && c != '?')
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect::<Vec<_>>()
    };

    let mut counts: HashMap<String, [f64; 2]> = HashMap::new();
    let mut totals = [0.0; 2];
    for (word, truth) in
        training.iter().flat_map(|(text, truth)| words(text).into_iter().map(move |word| (word, usize::from(*truth))))
    {
        counts.entry(word).or_insert([1.0; 2])[truth] += 1.0;
        totals[truth] += 1.0;
    }
    let odds =
        |word: &String| counts.get(word).map_or(0.0, |count| (count[1] / totals[1]).ln() - (count[0] / totals[0]).ln());
    let by_length = |(cut, long): (usize, bool)| move |text: &str| (text.len() > cut) == long;
    let cuts = (20..140).flat_map(|cut| [(cut, true), (cut, false)]);
    let best_cut = cuts
        .max_by(|a, b| accuracy(&training, &by_length(*a)).total_cmp(&accuracy(&training, &by_length(*b))))
        .unwrap();
    let absolutes = ["always", "never", "only", "must", "all", "every"].map(String::from);
    let scores = [
        ("always true", accuracy(&test, &|_| true)),
        ("absolute words", accuracy(&test, &|text| !words(text).iter().any(|word| absolutes.contains(word)))),
        ("length", accuracy(&test, &by_length(best_cut))),
        ("word counts", accuracy(&test, &|text| words(text).iter().map(odds).sum::<f64>() > 0.0)),
    ];
    println!("{scores:.3?}");
    assert!(scores.iter().all(|(_, score)| (0.45..=0.55).contains(score)), "{scores:?}");
}

#[test]
fn twins_never_share_a_paper() {
    let entries = bank::load(&BANK, Wording::builtin()).unwrap();
    let question = "[[questions]]\nkind = 'true-false'\ncount = 25\nstatements = ['general', 'definition']\n";
    let exam = exam(&question.repeat(2));
    for seed in 0..10 {
        let key = exam.paper(seed, "001").unwrap().key;
        let group =
            |asks: &str| entries.iter().find(|entry| asks.starts_with(&entry.text.to_string())).unwrap().group.clone();
        let groups: BTreeSet<String> =
            key.questions.iter().flat_map(|question| &question.parts).map(|part| group(&part.asks)).collect();
        assert_eq!(groups.len(), 50);
    }
}

#[test]
fn statements_can_be_chosen_by_topic_kind_and_difficulty() {
    let entries = bank::load(&BANK, Wording::builtin()).unwrap();
    let draw = |mix: Mix| {
        mix.draw(&entries, &Source::Sampled(&PLANS), &mut Default::default(), &mut stream(3, &[]), Wording::builtin())
    };
    let mixed = draw(Mix { count: 9, topics: vec!["find-s".into()], ..Mix::default() }).unwrap();
    assert!(mixed.iter().all(|statement| statement.topic == "find-s"));
    assert_eq!(
        [Kind::Instance, Kind::General, Kind::Definition]
            .map(|kind| mixed.iter().filter(|statement| statement.kind == kind).count()),
        [3; 3]
    );
    for statement in
        draw(Mix { count: 8, kinds: vec![Kind::General], difficulty: Some(Difficulty::Hard), ..Mix::default() })
            .unwrap()
    {
        assert_eq!(entries.iter().find(|entry| entry.text == statement.text).unwrap().difficulty, Difficulty::Hard);
    }
    assert!(draw(Mix { count: 500, kinds: vec![Kind::Definition], ..Mix::default() }).is_err());
}
