//! What every language must obey, checked on random languages of every kind.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use vsexam::internals::language::{Hypothesis, Language, Move};
use vsexam::internals::solver::Trace;

use crate::enumerator::{BOTTOM, Model, sorted, split_example, strings};
use crate::random_problems::{for_each, rng, taxonomy};
use crate::solver::{read, shown};

/// One language, as the product and as the enumerator hold it.
struct Pair<'a> {
    language: &'a dyn Language,
    model: &'a Model,
    /// Both ends of the order and a sample from between.
    sample: Vec<(String, Hypothesis)>,
    instances: Vec<String>,
}

fn for_each_language(law: impl Fn(&Pair, &mut ChaCha8Rng) + Sync) {
    for_each(40_000..40_400, |file, rng| {
        let (model, problem) = (Model::new(file), read(file));
        let language = problem.language();
        let mut names = language.show_all(&[language.top(), language.bottom()]);
        names.extend((0..14).map(|_| model.hypotheses().choose(rng).unwrap().clone()));
        let sample = names.into_iter().map(|name| (name.clone(), language.parse(&name).unwrap())).collect();
        let mut instances = strings(&file["queries"]);
        instances.extend(strings(&file["examples"]).iter().map(|example| split_example(example).1.to_string()));
        law(&Pair { language, model: &model, sample, instances }, rng);
    });
}

#[test]
fn generality_is_the_partial_order_of_the_definition() {
    for_each_language(|Pair { language, model, sample, .. }, _| {
        for (a_name, a) in sample {
            assert!(language.subsumes(&language.top(), a) && language.subsumes(a, &language.bottom()));
            for (b_name, b) in sample {
                let above = language.subsumes(a, b);
                assert_eq!(above, model.more_general_or_equal(a_name, b_name), "{a_name} {b_name}");
                assert_eq!(above && language.subsumes(b, a), a == b, "{a_name} {b_name}");
                assert!(!above || sample.iter().all(|(_, c)| !language.subsumes(b, c) || language.subsumes(a, c)));
            }
        }
    });
}

#[test]
fn minimal_moves_are_exactly_the_minimal_ones() {
    for_each_language(|Pair { language, model, sample, instances }, _| {
        for text in instances {
            let instance = language.parse_instance(text).unwrap();
            for (name, h) in sample {
                let covered = model.covers(name, text);
                assert_eq!(language.covers(h, &instance), covered, "{name} {text}");
                let mut moves = vec![];
                if covered {
                    language.specialise(h, &instance.point, &mut |kind, moved| {
                        let moved = language.show(moved);
                        assert!(moved != *name && model.more_general_or_equal(name, &moved), "{name} to {moved}");
                        assert_eq!(kind == Move::Passed, model.covers(&moved, text), "{name} to {moved} on {text}");
                        moves.extend((kind != Move::Passed).then_some(moved));
                    });
                } else {
                    moves = language.show_all(&language.generalise(h, &instance.point).unwrap());
                }
                assert_eq!(sorted(moves), model.minimal_moves(name, !covered, text), "{name} on {text}");
            }
        }
    });
}

#[test]
fn children_are_the_nearest_below() {
    for_each_language(|Pair { language, model, sample, .. }, _| {
        for (name, h) in sample {
            let mut below = model.hypotheses().to_vec();
            below.retain(|other| other != name && model.more_general_or_equal(name, other));
            // The listing of an uncapped language ends where the language does not.
            if model.hypothesis_count().is_some() || below != [BOTTOM] {
                assert_eq!(shown(*language, &language.children(h)), model.most_general(&below), "{name}");
            }
        }
    });
}

#[test]
fn notation_is_shown_as_it_was_read() {
    for_each_language(|Pair { language, model, instances, .. }, _| {
        for name in model.hypotheses() {
            assert_eq!(language.show(&language.parse(name).unwrap()), *name);
        }
        for text in instances {
            assert_eq!(language.show_instance(&language.parse_instance(text).unwrap()), *text);
        }
    });
}

#[test]
fn instances_are_listed_and_counted() {
    for_each_language(|Pair { language, model, .. }, _| {
        let mut expected = model.instances();
        let listed = |most| sorted(language.instances().take(most).map(|instance| language.show_instance(&instance)));
        if expected[0] == "\"\"" {
            expected.remove(0);
            assert_eq!(language.instance_count().small(), None);
            assert_eq!(listed(expected.len()), sorted(expected));
        } else {
            assert_eq!(language.instance_count().small(), Some(expected.len()));
            assert_eq!(listed(usize::MAX), sorted(expected));
        }
    });
}

#[test]
fn an_instance_under_a_hypothesis_is_covered_by_it() {
    for_each_language(|Pair { language, model, sample, .. }, rng| {
        for (name, h) in sample.iter().filter(|(name, _)| name != BOTTOM) {
            let instance = language.show_instance(&language.instance_under(h, &mut |n| rng.random_range(0..n)));
            assert!(model.covers(name, &instance), "{name} {instance}");
        }
    });
}

#[test]
fn the_order_of_examples_does_not_change_the_final_borders() {
    for_each(50_000..51_000, |file, rng| {
        let mut problem = read(file);
        let first = Trace::new(problem.clone()).unwrap();
        for _ in 0..3 {
            problem.examples.shuffle(rng);
            assert_eq!(Trace::new(problem.clone()).unwrap().last(), first.last());
        }
    });
}

#[test]
fn order_is_inclusion_equals_its_definition() {
    let mut answers = [0; 2];
    for seed in 0..2000 {
        let file = json!({ "attributes": [taxonomy(2 + seed as usize % 10, &mut rng(seed))] });
        let (model, problem) = (Model::new(&file), read(&file));
        let (nodes, leaves) = (model.hypotheses(), model.instances());
        let includes = |a, b| leaves.iter().all(|leaf| model.covers(a, leaf) || !model.covers(b, leaf));
        let expected = nodes.iter().all(|a| nodes.iter().all(|b| includes(a, b) == model.more_general_or_equal(a, b)));
        let taxonomy = problem.language().as_tuples().unwrap().taxonomies().next().unwrap();
        assert_eq!(taxonomy.order_is_inclusion(), expected, "{file}");
        answers[usize::from(expected)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}
