//! The bank of general and definition statements: its keys, its balance, and a lecturer's additions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use vsexam::internals::document::Wording;
use vsexam::internals::problem::Bank;
use vsexam::internals::statements::bank::{Entry, StatementsFile, fact_names, load, survey, verify};

const DOC: &str = include_str!("../../docs/statement-bank.md");
const BEST_GUESS: f64 = 0.52;

static BUILTIN: LazyLock<Vec<Entry>> =
    LazyLock::new(|| load(&Bank::default(), Wording::builtin()).unwrap_or_else(|error| panic!("{error}")));

fn why_of(entry: &Entry) -> String {
    entry.statement(Wording::builtin()).unwrap().why.to_string()
}

#[test]
fn every_claim_survives_a_search_that_is_not_vacuous_and_finds_no_smaller_witness() {
    let findings = survey(&BUILTIN, 400).unwrap_or_else(|error| panic!("{error}"));
    let mut faults = Vec::new();
    for finding in &findings {
        faults.extend(finding.better_witness.iter().map(|witness| format!("{}: witness = {witness}", finding.id)));
        if finding.varied_examples && !finding.witnessed && finding.cases < 30 {
            faults.push(format!("{}: only {} cases", finding.id, finding.cases));
        }
        let entry = BUILTIN.iter().find(|entry| entry.id == finding.id).unwrap();
        let why = why_of(entry);
        if finding.witnessed != why.contains(if entry.truth { "Example." } else { "Counterexample." }) {
            faults.push(format!("{}: the explanation does not match the witness", finding.id));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));

    let checked: BTreeSet<&str> = findings.iter().map(|finding| finding.id.as_str()).collect();
    let unchecked = BUILTIN.iter().filter(|entry| !checked.contains(entry.id.as_str()));
    let points: BTreeSet<&str> = unchecked.filter_map(|entry| entry.id.split('.').next()).collect();
    let section = DOC.split("\n## ").find(|section| section.starts_with("What no program checks")).unwrap();
    assert_eq!(section.split('`').skip(1).step_by(2).collect::<BTreeSet<_>>(), points);
    let witnessed = findings.iter().filter(|finding| finding.witnessed).count();
    println!("{} statements, {} run, {witnessed} with a witness", BUILTIN.len(), findings.len());
}

#[test]
fn the_bank_is_large_and_half_true_in_every_part() {
    assert!(BUILTIN.iter().map(|entry| &entry.group).collect::<BTreeSet<_>>().len() >= 150);
    assert_eq!(BUILTIN.iter().map(|entry| entry.text.to_string()).collect::<BTreeSet<_>>().len(), BUILTIN.len());
    let mut parts = BTreeMap::<String, [usize; 2]>::new();
    for entry in BUILTIN.iter() {
        let part = format!("{} {:?} {:?}", entry.topic, entry.kind, entry.difficulty);
        parts.entry(part).or_default()[usize::from(entry.truth)] += 1;
    }
    for (part, [wrong, right]) in parts {
        assert!(wrong.abs_diff(right) <= 1, "{part}: {right} true, {wrong} false");
    }
}

/// The best score of a guesser or its opposite, drawing a statement, or a group and then a statement.
fn score(guess: impl Fn(&str) -> bool) -> f64 {
    let mut groups = BTreeMap::<&str, [f64; 2]>::new();
    for entry in BUILTIN.iter() {
        let [right, total] = groups.entry(&entry.group).or_default();
        *right += f64::from(guess(&entry.text.to_string()) == entry.truth);
        *total += 1.0;
    }
    let by_statement = groups.values().map(|[right, _]| right).sum::<f64>() / BUILTIN.len() as f64;
    let by_group = groups.values().map(|[right, total]| right / total).sum::<f64>() / groups.len() as f64;
    [by_statement, 1.0 - by_statement, by_group, 1.0 - by_group].into_iter().fold(0.0, f64::max)
}

#[test]
fn telltale_words_do_not_reveal_the_key() {
    let absolute = ["always", "never", "only", "must", "all", "every"];
    let hedged = ["can", "may", "some", "sometimes"];
    for words in [&absolute[..], &hedged, &["not", "no", "cannot"], &["sometimes"]] {
        let score =
            score(|text| text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word)));
        println!("{words:?}: {score:.3}");
        assert!(score <= BEST_GUESS, "{words:?} scores {score}");
    }
}

#[test]
fn length_and_id_do_not_reveal_the_key() {
    let measures: [fn(&str) -> usize; 2] = [|text| text.chars().count(), |text| text.split(' ').count()];
    for measure in measures {
        let lengths: BTreeSet<usize> = BUILTIN.iter().map(|entry| measure(&entry.text.to_string())).collect();
        let best = lengths.into_iter().map(|limit| score(|text| measure(text) > limit)).fold(0.0, f64::max);
        println!("length: {best:.3}");
        assert!(best <= BEST_GUESS, "a threshold scores {best}");
    }
    let by_id = BUILTIN.iter().filter(|entry| entry.id.ends_with(".a") == entry.truth).count();
    assert!((40..=60).contains(&(100 * by_id / BUILTIN.len())), "{by_id} ids match their key");
}

#[test]
fn the_docs_and_the_schema_name_what_a_lecturer_can_write() {
    let missing: Vec<&str> = fact_names().filter(|name| !DOC.contains(&format!("`{name}`"))).collect();
    assert!(missing.is_empty(), "{missing:?}");
    let schema = serde_json::to_value(schemars::schema_for!(StatementsFile)).unwrap();
    assert!(schema["$defs"]["PointFile"]["properties"]["false"]["description"].is_string());
}

fn load_own(source: &str) -> Result<Vec<Entry>, String> {
    let mut bank = Bank::default();
    bank.insert("statements", "own", "own.toml".into(), source.into());
    let entries = load(&bank, Wording::builtin()).map_err(|error| error.to_string())?;
    Ok(entries.into_iter().filter(|entry| entry.topic == "own").collect())
}

fn point(fields: &str) -> String {
    format!("\n[[point]]\nid = 'mine'\nkind = 'general'\nwhy = 'Because.'\n{fields}\n")
}

#[test]
fn the_documented_example_loads_and_gains_a_witness() {
    let example = DOC.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let entries = load_own(&(example.to_owned() + &point("true.text = 'Plain.'"))).unwrap();
    let wrong = entries.iter().find(|entry| !entry.truth).unwrap();
    assert!(why_of(wrong).contains("Counterexample."), "{}", why_of(wrong));
    let verified = verify(&entries, 5).unwrap();
    assert_eq!((verified.checked, verified.unchecked), (2, vec!["mine".to_owned()]));
}

#[test]
fn every_language_can_be_listed_after_a_shift_of_bias() {
    let entries = load_own(&point("true = { text = 'Richer.', all = 'richer_hypotheses >= hypotheses' }")).unwrap();
    assert_eq!(survey(&entries, 0).unwrap()[0].cases, 35);
}

#[test]
fn a_wrong_key_is_refused_with_a_witness_that_can_be_pasted() {
    let claim = "true.text = 'G is single.'\ntrue.languages = ['flat']\ntrue.all = 'g <= 1'";
    let message = load_own(&point(claim)).err().unwrap();
    assert!(message.contains("own.toml:2: point `mine`: the statement is marked true"), "{message}");
    let witness = &message[message.find("false.witness").unwrap()..];
    let entries = load_own(&point(&format!("{}\n{witness}", claim.replace("true.", "false.")))).unwrap();
    assert!(why_of(&entries[0]).contains("G = {[green], [blue]}"), "{}", why_of(&entries[0]));
}

#[test]
fn an_edit_to_a_built_in_topic_is_checked() {
    let mut bank = Bank::default();
    let edited =
        bank.source("statement", "borders").unwrap().text.replacen("true.all = \"", "true.all = \"false and ", 1);
    bank.insert("statements", "borders", "borders.toml".into(), edited);
    let message = load(&bank, Wording::builtin()).err().unwrap().to_string();
    assert!(message.contains("borders.toml:") && message.contains("is marked true"), "{message}");
}

#[test]
fn each_fault_is_told_with_its_place() {
    let faults = [
        ("all = 'sise > 0'", "did you mean `size`"),
        ("all = 'size >'", "a condition cannot be run"),
        ("all = 'size / 0 > 1'", "a condition cannot be run"),
        ("all = 'size >= 0', languages = ['flat/2']", "none of"),
        ("all = 'g', given = 'size < 0', languages = ['flat/2']", "no small problem meets `given`"),
        ("all = 'g', languages = ['flot']", "did you mean `flat`"),
        ("all = 'g', some = 'g'", "exactly one of"),
        ("given = 'g'", "exactly one of"),
        ("all = 'g', mistake = 'no-descent'", "only the `run_` facts"),
        ("some = 'g', witness = { language = 'flat/2' }", "remove `witness`"),
        ("all = 'g < 2', witness = { language = 'flat/2' }, languages = ['flat']", "write false.witness = {"),
        ("all = 'h_in_g', witness = { language = 'flat/2' }", "does not pick out"),
        ("all = 'g', witness = { language = 'flat/2', examples = ['+ [huge]'] }", "huge"),
        ("al = 'g'", "unknown field `al`"),
    ];
    for (fields, expected) in faults {
        let message = load_own(&point(&format!("false = {{ text = 'Text.', {fields} }}"))).err().expect(fields);
        assert!(message.contains("own.toml:") && message.contains(expected), "{fields}: {message}");
    }
    let several = point("true.text = 'A `term.'").replace("general", "instance") + &point("true.text = 'Again.'");
    let message = load_own(&several).err().unwrap();
    for expected in ["cannot hold instance", "backtick", "own.toml:8: point `mine`: the id is used twice"] {
        assert!(message.contains(expected), "{message}");
    }
}
