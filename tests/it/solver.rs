//! The solver against worked cases, the enumerator, and families whose answer is known in closed form.

use std::collections::BTreeSet;
use std::path::Path;

use rand::prelude::*;
use rayon::prelude::*;
use serde_json::{Value, json};
use vsexam::internals::language::{Hypothesis, Language, Move, Side};
use vsexam::internals::problem::{Bank, Borders, Problem};
use vsexam::internals::solver::{Failure, Find, Reason, Solution, Trace, step};

use crate::enumerator::{Model, sorted, split_example, strings};
use crate::random_problems::{for_each, rng, taxonomy};

pub fn read(file: &Value) -> Problem {
    Problem::from_json(&file.to_string()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn shown(language: &dyn Language, hypotheses: &[Hypothesis]) -> Vec<String> {
    sorted(language.show_all(hypotheses))
}

fn solve(problem: Problem) -> Value {
    serde_json::to_value(Solution::new(&Trace::new(problem).unwrap())).unwrap()
}

/// The fields that scripts rely on, with borders in one order.
fn essentials(solution: &Value) -> Value {
    let each = |list: &str, pick: &dyn Fn(&Value) -> Value| -> Value {
        solution[list].as_array().unwrap().iter().map(pick).collect()
    };
    json!({
        "hypotheses": solution["hypotheses"],
        "outcome": solution["outcome"],
        "steps": each("steps", &|s| json!([sorted(strings(&s["G"])), sorted(strings(&s["S"])), s["size"]])),
        "queries": each("queries", &|q| json!([q["instance"], q["verdict"], q["covering"]])),
    })
}

fn by_listing(file: &Value, model: &Model) -> Value {
    let step = |after| {
        let (g, s) = model.borders(after);
        json!([g, s, model.size(after)])
    };
    let query = |instance: &String| {
        let (verdict, covering) = model.classify(instance);
        json!([instance, verdict, covering])
    };
    json!({
        "hypotheses": model.hypothesis_count(),
        "outcome": model.outcome(),
        "steps": (1..=model.example_count()).map(step).collect::<Value>(),
        "queries": strings(&file["queries"]).iter().map(query).collect::<Value>(),
    })
}

/// Each case's name, TOML and expected values.
fn cases() -> Vec<(String, String, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let text = |path: &Path| std::fs::read_to_string(path).unwrap();
    let case = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_string();
        let expected = essentials(&serde_json::from_str(&text(&path)).unwrap());
        (name.clone(), text(&folder.join(name + ".toml")), expected)
    };
    let cases: Vec<_> = folder.join("expected").read_dir().unwrap().map(case).collect();
    assert!(cases.len() >= 16);
    cases
}

#[test]
fn the_enumerator_gives_every_case_its_expected_values() {
    for (name, source, expected) in cases() {
        let file: Value = toml::from_str(&source).unwrap();
        assert_eq!(by_listing(&file, &Model::new(&file)), expected, "{name}");
    }
}

#[test]
fn every_case_gives_its_expected_values_from_its_file_and_from_the_bank() {
    for (name, source, expected) in cases() {
        let (file, solution) = (toml::from_str(&source).unwrap(), solve(Problem::from_toml(&source).unwrap()));
        assert_eq!(essentials(&solution), expected, "{name}");
        check_pruned(&file, &Model::new(&file), &solution);
        assert_eq!(essentials(&solve(Bank::default().problem(&name).unwrap())), expected, "built-in {name}");
    }
}

/// Every reason is true, nothing pruned stays, and no former member leaves without a reason.
fn check_pruned(file: &Value, model: &Model, solution: &Value) {
    for (index, example) in strings(&file["examples"]).iter().enumerate() {
        let (positive, instance) = split_example(example);
        let ((old_g, old_s), (g, s)) = (model.borders(index), model.borders(index + 1));
        let fits = |h: &str| model.covers(h, instance) == positive;
        let above = |a: &str, b: &str| model.more_general_or_equal(a, b);
        let mut listed = BTreeSet::new();
        for pruned in solution["steps"][index]["pruned"].as_array().unwrap() {
            let h = pruned["hypothesis"].as_str().unwrap();
            let holds = match pruned["reason"].as_str().unwrap() {
                "covers-negative" => !positive && !fits(h),
                "misses-positive" => positive && !fits(h),
                "not-above-s" => !positive && fits(h) && !old_s.iter().any(|s| above(h, s)),
                "not-below-g" => positive && fits(h) && !old_g.iter().any(|g| above(g, h)),
                "redundant" if positive => fits(h) && s.iter().any(|s| s != h && above(h, s)),
                "redundant" => fits(h) && g.iter().any(|g| g != h && above(g, h)),
                _ => false,
            };
            assert!(holds, "step {}: {pruned} is untrue", index + 1);
            // What is redundant in one border may rightly be a member of the other.
            let (own, other) = if positive { (&s, &g) } else { (&g, &s) };
            let stays = |border: &[String]| border.iter().any(|member| member == h);
            assert!(!stays(own) && (pruned["reason"] == "redundant" || !stays(other)), "{pruned} stays");
            assert!(listed.insert(h), "{h} is pruned twice");
        }
        for left in old_g.iter().filter(|h| !g.contains(h)).chain(old_s.iter().filter(|h| !s.contains(h))) {
            assert!(listed.contains(left.as_str()), "step {}: {left} leaves without a reason", index + 1);
        }
    }
}

#[test]
fn random_problems_agree_with_the_enumerator_at_every_step() {
    for_each(0..4000, |file, _| {
        let (model, solution) = (Model::new(file), solve(read(file)));
        assert_eq!(essentials(&solution), by_listing(file, &model));
        check_pruned(file, &model, &solution);
        let collapse = (1..=model.example_count()).find(|&after| model.size(after) == Some(0));
        assert_eq!(solution["collapse"]["example"], json!(collapse));
    });
}

#[test]
fn allergy_step_two_has_fifteen_candidates() {
    let trace = Trace::new(Bank::default().problem("allergy").unwrap()).unwrap();
    let with = |fate| trace.steps[1].candidates().filter(|candidate| candidate.pruned == fate).count();
    assert_eq!([Some(Reason::CoversNegative), Some(Reason::NotAboveS), None].map(with), [4, 8, 3]);
    assert_eq!(trace.steps[1].candidates().count(), 15);
}

#[test]
fn colours_step_two_reaches_orange_through_poly() {
    let trace = Trace::new(Bank::default().problem("colours").unwrap()).unwrap();
    let fate = |name| {
        let found = trace.steps[1].candidates().find(|c| trace.problem.language().show(&c.hypothesis) == name);
        found.map(|candidate| (candidate.kind, candidate.pruned))
    };
    assert_eq!(fate("[mono]"), Some((Move::Direct, None)));
    assert_eq!(fate("[poly]"), Some((Move::Passed, Some(Reason::CoversNegative))));
    assert_eq!(fate("[orange]"), Some((Move::Descended, Some(Reason::NotAboveS))));
}

#[test]
fn a_shared_member_is_not_convergence() {
    let examples = ["+ \"aabb\"", "+ \"bbaa\"", "- \"ab\""];
    let solution =
        essentials(&solve(read(&json!({ "language": "substrings", "alphabet": "ab", "examples": examples }))));
    assert_eq!(solution["steps"][2], json!([["\"aa\"", "\"bb\""], ["\"aa\"", "\"bb\""], 2]));
    assert_eq!(solution["outcome"], "open");
}

#[test]
fn find_s_and_its_dual_return_what_some_run_does() {
    for_each(10_000..11_500, |file, rng| {
        let mut file = file.clone();
        file.as_object_mut().unwrap().remove("start");
        let (model, problem) = (Model::new(&file), read(&file));
        for (side, expected) in [(Side::S, model.find_s_results()), (Side::G, model.dual_find_s_results())] {
            let find = Find::new(&problem, side);
            assert_eq!(shown(problem.language(), &find.results().unwrap()), expected, "{side:?}");
            assert_eq!(find.failure().unwrap() == Some(Failure::Unnoticed), model.outcome() == "collapsed");
            let run = find.run(|choices| rng.random_range(0..choices)).unwrap();
            if let Some(last) = run.last().filter(|_| run.len() == model.example_count()) {
                assert!(expected.contains(&problem.language().show(last)));
            }
        }
    });
}

#[test]
fn members_and_best_queries_are_those_of_the_listing() {
    for_each(20_000..21_200, |file, rng| {
        let (model, trace) = (Model::new(file), Trace::new(read(file)).unwrap());
        let after = rng.random_range(0..=model.example_count());
        let (space, members) = (trace.space(after), model.version_space(after));
        if model.size(after).is_none() {
            return assert!(space.members().unwrap_err().to_string().contains("infinite"));
        }
        assert_eq!(shown(space.language, &space.members().unwrap()), members);

        let mut instances = model.instances();
        let longest = instances.last().unwrap().len() - 2;
        if file["language"] == "substrings" {
            // Nobody would be asked about the empty string.
            instances.remove(0);
        }
        if instances.len() * members.len() < 10_000 {
            let covering = |instance: &str| members.iter().filter(|h| model.covers(h, instance)).count();
            let minority = |covering: usize| covering.min(members.len() - covering);
            let best = instances.iter().map(|instance| minority(covering(instance))).max().filter(|&best| best > 0);
            let found = space.best_query(longest).unwrap();
            assert_eq!(found.as_ref().map(|(_, covering)| minority(*covering)), best);
            if let Some((instance, claimed)) = found {
                assert_eq!(covering(&space.language.show_instance(&instance)), claimed);
            }
        }
    });
}

/// Marking follows a student's own borders, which may be redundant, inconsistent or empty.
#[test]
fn a_step_from_any_borders_is_the_textbook_step() {
    for_each(30_000..31_500, |file, rng| {
        let (model, problem) = (Model::new(file), read(file));
        let language = problem.language();
        for (example, text) in problem.examples.iter().zip(strings(&file["examples"])) {
            let (positive, instance) = split_example(&text);
            let mut border = |end: Hypothesis| {
                let mut members: Vec<String> =
                    (0..rng.random_range(0..5)).map(|_| model.hypotheses().choose(rng).unwrap().clone()).collect();
                members.extend(rng.random_bool(0.4).then(|| language.show(&end)));
                sorted(BTreeSet::from_iter(members))
            };
            let (g, s) = (border(language.top()), border(language.bottom()));
            let fits = |h: &String| model.covers(h, instance) == positive;
            let (own, other) = if positive { (&s, &g) } else { (&g, &s) };
            let other: Vec<String> = other.iter().filter(|h| fits(h)).cloned().collect();
            let bounded = |h: &String| match positive {
                true => other.iter().any(|g| model.more_general_or_equal(g, h)),
                false => other.iter().any(|s| model.more_general_or_equal(h, s)),
            };
            let (mut next, wrong): (Vec<String>, Vec<String>) = own.iter().cloned().partition(fits);
            next.extend(wrong.iter().flat_map(|h| model.minimal_moves(h, positive, instance)).filter(bounded));
            // A border that the example leaves alone is not tidied either.
            if !wrong.is_empty() {
                next = if positive { model.most_specific(&next) } else { model.most_general(&next) };
            }
            let expected = if positive { [other, next] } else { [next, other] };

            let parse = |members: &[String]| members.iter().map(|h| language.parse(h).unwrap()).collect();
            let step = step(language, &Borders::new(parse(&g), parse(&s)), example).unwrap();
            assert_eq!(Side::BOTH.map(|side| shown(language, &step.raw[side])), expected, "{g:?} {s:?} {text}");
            let collapsed = expected.iter().any(Vec::is_empty);
            assert_eq!(step.after, if collapsed { Borders::default() } else { step.raw });
        }
    });
}

fn flat(slots: usize, values: &[&str]) -> Value {
    (0..slots).map(|slot| json!({ "name": format!("A{slot}"), "values": values })).collect()
}

fn tuple<'a>(slots: usize, value: impl FnMut(usize) -> &'a str) -> String {
    format!("[{}]", (0..slots).map(value).collect::<Vec<_>>().join(", "))
}

/// Haussler (1988): each negative differs from the positive in a pair of slots of its own, and so doubles G.
#[test]
fn hausslers_family_doubles_g_with_each_negative() {
    const K: usize = 11;
    let mut examples = vec![format!("+ {}", tuple(2 * K, |_| "t"))];
    examples.extend((0..K).map(|pair| format!("- {}", tuple(2 * K, |slot| if slot / 2 == pair { "f" } else { "t" }))));
    let query = tuple(2 * K, |slot| if slot == 0 { "f" } else { "t" });
    let solution =
        solve(read(&json!({ "attributes": flat(2 * K, &["t", "f"]), "examples": examples, "queries": [query] })));
    for k in 0..=K {
        let member = |choice: usize| {
            tuple(2 * K, |slot| if slot / 2 < k && slot % 2 == choice >> (slot / 2) & 1 { "t" } else { "?" })
        };
        assert_eq!(sorted(strings(&solution["steps"][k]["G"])), sorted((0..1 << k).map(member)), "after {k}");
        assert_eq!(solution["steps"][k]["size"], 3u64.pow(k as u32) * 4u64.pow((K - k) as u32));
    }
    assert_eq!(solution["queries"][0]["covering"], 3u64.pow(K as u32 - 1));

    // Each of the 1,024 former members has 12 open slots. In each, one value still covers the negative; the other
    // is not above S in 10 of them.
    let last = &solution["steps"][K];
    assert_eq!(last["pruned"].as_array().unwrap().len(), 1024);
    assert_eq!(last["pruned_counts"], json!({ "covers-negative": 1024 * 12, "not-above-s": 1024 * 10 }));
}

/// Negatives first, in a language too large to border by hand but small enough to list.
#[test]
fn borders_of_hundreds_agree_with_the_enumerator() {
    (0..4).into_par_iter().for_each(|seed| {
        let (rng, values) = (&mut rng(seed), ["a", "b", "c"]);
        let example =
            |index| format!("{} {}", if index < 30 { '-' } else { '+' }, tuple(7, |_| values.choose(rng).unwrap()));
        let file = json!({ "attributes": flat(7, &values), "examples": (0..31).map(example).collect::<Value>() });
        let (model, trace) = (Model::new(&file), Trace::new(read(&file)).unwrap());
        assert!(trace.after(30)[Side::G].len() > 300);
        for after in [10, 30, 31] {
            let [g, s] = Side::BOTH.map(|side| shown(trace.problem.language(), &trace.after(after)[side]));
            assert_eq!((g, s), model.borders(after));
            assert_eq!(trace.space(after).size().small(), model.size(after));
        }
    });
}

#[test]
fn redundancy_in_large_sets_is_that_of_comparing_all_pairs() {
    (0..16).into_par_iter().for_each(|seed| {
        let rng = &mut rng(seed);
        let file = match seed % 4 {
            0 => json!({ "language": "itemsets", "items": (0..12).map(|item| format!("i{item}")).collect::<Value>() }),
            _ => json!({ "attributes": [
                taxonomy(10, rng),
                { "name": "B", "kind": "subset", "values": ["x", "y", "z"] },
                { "name": "C", "kind": "interval", "min": 0, "max": 3 },
                { "name": "D", "kind": "square", "size": 4 },
            ] }),
        };
        let (model, problem) = (Model::new(&file), read(&file));
        let mut names = model.hypotheses().to_vec();
        let bottom = names.pop().unwrap();
        names.shuffle(rng);
        names.truncate([70, 300, 1100][seed as usize % 3]);
        if seed >= 12 {
            names[35] = bottom;
        }
        let members: Vec<Hypothesis> = names.iter().map(|h| problem.language().parse(h).unwrap()).collect();
        for (side, expected) in [(Side::G, model.most_general(&names)), (Side::S, model.most_specific(&names))] {
            let mut kept = vec![];
            for (h, by) in names.iter().zip(problem.language().redundancies(side, &members)) {
                match by.map(|by| &names[by]) {
                    None => kept.push(h.clone()),
                    Some(by) if side == Side::G => assert!(by != h && model.more_general_or_equal(by, h)),
                    Some(by) => assert!(by != h && model.more_general_or_equal(h, by)),
                }
            }
            assert_eq!(sorted(kept), expected, "seed {seed}, {side:?}");
        }
    });
}

#[test]
fn counts_above_two_to_the_53_are_strings() {
    let itemsets = |items: usize| {
        let items: Value = (0..items).map(|item| format!("i{item}")).collect();
        solve(read(&json!({ "language": "itemsets", "items": items, "examples": ["- {}"] })))
    };
    assert_eq!(itemsets(53)["hypotheses"], 1u64 << 53);
    assert_eq!(itemsets(54)["hypotheses"], (1u64 << 54).to_string());
    assert_eq!(itemsets(100)["steps"][0]["size"], ((1u128 << 100) - 1).to_string());

    let hypotheses = |file: Value| solve(read(&file))["hypotheses"].clone();
    assert_eq!(hypotheses(json!({ "attributes": flat(53, &["v"]) })), ((1u64 << 53) + 1).to_string());
    let strings = json!({ "language": "substrings", "alphabet": "ab", "max_length": 100 });
    assert_eq!(hypotheses(strings), (1u128 << 101).to_string());
    let wide = json!({ "attributes": [{ "name": "x", "kind": "interval", "min": 1, "max": 4_000_000_000u64 }] });
    assert_eq!(hypotheses(wide), (2_000_000_000u64 * 4_000_000_001 + 1).to_string());
}
