//! Seeded random problem files in every language, made with the enumerator and without the product.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::enumerator::{BOTTOM, Model, split_example, strings};

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Runs a check on the problem of each seed, and prints any problem on which it fails.
pub fn for_each(seeds: std::ops::Range<u64>, check: impl Fn(&Value, &mut ChaCha8Rng) + Sync) {
    struct Report<'a>(u64, &'a Value);
    impl Drop for Report<'_> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("seed {}: {}", self.0, self.1);
            }
        }
    }
    seeds.into_par_iter().for_each(|seed| {
        let file = problem(seed);
        let _report = Report(seed, &file);
        check(&file, &mut rng(!seed));
    });
}

/// A valid problem file with at most a few hundred hypotheses.
pub fn problem(seed: u64) -> Value {
    let rng = &mut rng(seed);
    let mut file = language(rng);
    // An uncapped language is listed only as far as the problem's strings reach.
    let mut listed = file.clone();
    if file["language"] == "substrings" {
        listed["queries"] = json!(["\"aa\""]);
    }
    let model = Model::new(&listed);
    let mut target = model.hypotheses().choose(rng).unwrap().clone();
    // Most hypotheses are narrow, and a narrow target leaves few positives to choose from.
    for _ in 0..rng.random_range(0..3) {
        target = relatives(&model, &target, true, rng).remove(0);
    }
    if rng.random_bool(0.2) {
        file["start"] = start(&model, &target, rng);
    }

    let instances = match file["alphabet"].as_str() {
        Some(alphabet) => (0..24).map(|_| word(alphabet, rng)).collect(),
        None => model.instances(),
    };
    let (inside, outside): (Vec<_>, Vec<_>) = instances.iter().partition(|instance| model.covers(&target, instance));
    let noise = *[0.0, 0.0, 0.0, 0.25].choose(rng).unwrap();
    let mut examples: Vec<String> = vec![];
    for _ in 0..rng.random_range(0..=9) {
        let positive = outside.is_empty() || (!inside.is_empty() && rng.random_bool(0.45));
        let instance = with_numbers(if positive { &inside } else { &outside }.choose(rng).unwrap(), &file, rng);
        let fresh = format!("{} {instance}", if positive != rng.random_bool(noise) { '+' } else { '-' });
        examples.push(examples.choose(rng).filter(|_| rng.random_bool(0.08)).cloned().unwrap_or(fresh));
    }
    if rng.random_bool(0.25) {
        examples.sort_by_key(|example| example.starts_with('+'));
    }
    file["examples"] = json!(examples);
    let queries: Vec<_> = (0..3).map(|_| with_numbers(instances.choose(rng).unwrap(), &file, rng)).collect();
    file["queries"] = json!(queries);
    file
}

fn language(rng: &mut ChaCha8Rng) -> Value {
    match rng.random_range(0..10) {
        0 => json!({ "language": "itemsets", "items": names("i", rng.random_range(1..=7)) }),
        1 => json!({ "language": "substrings", "alphabet": (["a", "ab", "ba"].choose(rng)) }),
        2 => {
            let alphabet = ["a", "ab", "ab", "cab"].choose(rng);
            json!({ "language": "substrings", "alphabet": alphabet, "max_length": rng.random_range(0..=4) })
        }
        _ => {
            let (mut attributes, mut size) = (vec![], 1);
            for name in names("A", rng.random_range(1..=5)) {
                let (mut attribute, nodes) = attribute(rng);
                if size * nodes <= 400 {
                    size *= nodes;
                    attribute["name"] = json!(name);
                    attributes.push(attribute);
                }
            }
            json!({ "attributes": attributes })
        }
    }
}

/// An attribute without a name, and how many values its slot can hold.
fn attribute(rng: &mut ChaCha8Rng) -> (Value, usize) {
    let n = rng.random_range(1..=4);
    match rng.random_range(0..9) {
        0 => (json!({ "kind": "subset", "values": names("s", n) }), (1 << n) - 1),
        1 => {
            let (min, n) = (rng.random_range(-4..=3), n + rng.random_range(0..3));
            (json!({ "kind": "interval", "min": min, "max": min + n as i64 - 1 }), n * (n + 1) / 2)
        }
        2 => {
            let size = n + rng.random_range(1..4);
            (json!({ "kind": "square", "size": size }), (1..size).map(|k| k * k).sum())
        }
        3..=5 => (json!({ "values": names("v", n) }), n + 1),
        _ => {
            let nodes = rng.random_range(2..=11);
            (taxonomy(nodes, rng), nodes)
        }
    }
}

/// Parents are any earlier nodes, which yields chains, transitive edges and nodes with the same leaves.
pub fn taxonomy(nodes: usize, rng: &mut ChaCha8Rng) -> Value {
    let extra = *[0.0, 0.15, 0.4].choose(rng).unwrap();
    let names = names("n", nodes);
    let mut children: Vec<Vec<&String>> = vec![vec![]; nodes];
    for (node, name) in names.iter().enumerate().skip(1) {
        let inner = node.min(nodes.div_ceil(2) + 1);
        let first = rng.random_range(0..inner);
        (0..inner).filter(|&p| p == first || rng.random_bool(extra)).for_each(|parent| children[parent].push(name));
    }
    children.iter_mut().for_each(|list| list.shuffle(rng));
    let mut attribute = json!({ "name": "A", "values": children[0] });
    let ranged = rng.random_bool(0.2);
    for node in 1..nodes {
        if !children[node].is_empty() {
            attribute["children"][&names[node]] = json!(children[node]);
        } else if ranged {
            let low = node as i64 * 10 - 40;
            attribute["ranges"][&names[node]] = json!([low, low + rng.random_range(0..10)]);
        }
    }
    if rng.random_bool(0.2) {
        attribute["top"] = json!("Anything");
    }
    attribute
}

fn names(stem: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{stem}{number}")).collect()
}

fn word(alphabet: &str, rng: &mut ChaCha8Rng) -> String {
    let letters: Vec<char> = alphabet.chars().collect();
    format!("\"{}\"", (0..rng.random_range(0..=6)).map(|_| letters.choose(rng).unwrap()).collect::<String>())
}

/// Writes most leaves that stand for a range as a number, at either end of it or between.
fn with_numbers(instance: &str, file: &Value, rng: &mut ChaCha8Rng) -> String {
    let Some(attributes) = file["attributes"].as_array() else { return instance.into() };
    let slot = |(value, attribute): (&str, &Value)| match attribute["ranges"][value].as_array() {
        Some(ends) if rng.random_bool(0.8) => {
            let (low, high) = (ends[0].as_f64().unwrap(), ends[1].as_f64().unwrap());
            [low, high, (low + high) / 2.0].choose(rng).unwrap().to_string()
        }
        _ => value.to_string(),
    };
    let slots: Vec<_> = instance[1..instance.len() - 1].split(", ").zip(attributes).map(slot).collect();
    format!("[{}]", slots.join(", "))
}

/// Up to three hypotheses at or above one, or at or below it.
fn relatives(model: &Model, of: &str, above: bool, rng: &mut ChaCha8Rng) -> Vec<String> {
    let related =
        |h: &&String| if above { model.more_general_or_equal(h, of) } else { model.more_general_or_equal(of, h) };
    let all: Vec<&String> = model.hypotheses().iter().filter(related).collect();
    (0..rng.random_range(1..=3)).map(|_| all.choose(rng).unwrap().to_string()).collect()
}

/// Borders around one or two hypotheses. They bracket each other, though no examples need lead to them.
fn start(model: &Model, target: &String, rng: &mut ChaCha8Rng) -> Value {
    let middles = [target, model.hypotheses().choose(rng).unwrap()];
    let middles = &middles[..rng.random_range(1..=2)];
    let mut side = |above| middles.iter().flat_map(|h| relatives(model, h, above, rng)).collect::<Vec<_>>();
    json!({ "G": model.most_general(&side(true)), "S": model.most_specific(&side(false)) })
}

/// The awkward situations that a problem holds.
fn features(file: &Value) -> Vec<(&'static str, bool)> {
    let model = Model::new(file);
    let examples = strings(&file["examples"]);
    let borders: Vec<_> = (1..=examples.len()).map(|after| model.borders(after)).collect();
    let attributes = file["attributes"].as_array().cloned().unwrap_or_default();
    let any = |test: &dyn Fn(&Value) -> bool| attributes.iter().any(test);
    let groups = |a: &Value| a["children"].as_object().into_iter().flatten().map(|g| strings(g.1)).collect::<Vec<_>>();
    let verdict = |verdict| strings(&file["queries"]).iter().any(|query| model.classify(query).0 == verdict);
    let too_long = |cap| examples.iter().any(|e| e.starts_with('+') && split_example(e).1.len() as u64 > cap + 2);
    let same_sign = |sign| examples.iter().take(3).filter(|example| example.starts_with(sign)).count() == 3;
    vec![
        ("converged", model.outcome() == "converged"),
        ("open", model.outcome() == "open"),
        ("collapsed", model.outcome() == "collapsed"),
        ("yes", verdict("yes")),
        ("no", verdict("no")),
        ("maybe", verdict("maybe")),
        ("several in both borders", borders.iter().any(|(g, s)| g.len() > 1 && s.len() > 1)),
        ("G is the bottom", borders.iter().any(|(g, _)| *g == [BOTTOM])),
        ("a shared member, yet open", borders.iter().any(|(g, s)| g.len() > 1 && g.iter().any(|h| s.contains(h)))),
        ("Find-S has a choice", model.find_s_results().len() > 1),
        ("infinite after an example", !examples.is_empty() && model.size(1).is_none()),
        ("negatives first", same_sign('-') && examples.iter().any(|example| example.starts_with('+'))),
        ("repeated example", (1..examples.len()).any(|i| examples[..i].contains(&examples[i]))),
        ("noise", examples.iter().any(|e| e.starts_with('+') && examples.contains(&e.replacen('+', "-", 1)))),
        ("no examples", examples.is_empty()),
        ("start with several members", strings(&file["start"]["S"]).len() > 1),
        ("positive past the cap", file["max_length"].as_u64().is_some_and(too_long)),
        ("itemsets", file["language"] == "itemsets"),
        ("subset", any(&|a| a["kind"] == "subset")),
        ("interval", any(&|a| a["kind"] == "interval")),
        ("square", any(&|a| a["kind"] == "square")),
        ("mixed kinds", any(&|a| a["kind"] != attributes[0]["kind"])),
        ("ranges", any(&|a| a["ranges"].is_object())),
        ("named top", any(&|a| a["top"].is_string())),
        ("one value", any(&|a| strings(&a["values"]).len() == 1 && a["children"].is_null())),
        ("single child", any(&|a| groups(a).iter().any(|group| group.len() == 1))),
        ("transitive edge", any(&|a| groups(a).concat().iter().any(|node| strings(&a["values"]).contains(node)))),
    ]
}

/// Agreement on random problems says little unless they reach the awkward situations.
#[test]
fn the_problems_vary() {
    let mut counts = BTreeMap::new();
    for (feature, present) in (0..1000).into_par_iter().flat_map(|seed| features(&problem(seed))).collect::<Vec<_>>() {
        *counts.entry(feature).or_insert(0) += usize::from(present);
    }
    assert!(counts.values().all(|&count| count >= 10), "{counts:#?}");
}
