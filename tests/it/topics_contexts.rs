//! Formal contexts and compounds from files, through the commands.

use serde_json::json;

use crate::command::Desk;

const PETS: &str = "B\n\n4\n3\n\ncat\nhen\ncarp\nduck\nlegs\neggs\nswims\nX..\nXX.\n.XX\nXXX\n";

#[test]
fn a_context_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("pets.cxt", PETS);
    let clean = desk.ok("solve pets.cxt --format json --list").json();
    assert_eq!([&clean["concepts"], &clean["edges"]], [6, 7]);
    assert_eq!(
        clean["lattice"][5],
        json!({ "own_objects": ["duck"], "lower": [], "extent": ["duck"], "intent": ["legs", "eggs", "swims"] })
    );
    let table = ",legs,eggs,swims\ncat,X,,\nhen,X,X,\ncarp,,X,X\nduck,X,X,X\n";
    for (name, text, options) in [
        ("windows.CXT", format!("\u{feff}{}\r\n", PETS.replace('\n', "\r\n").replace('X', "x")), ""),
        ("named.cxt", PETS.replacen("B\n\n", "B\nPets\n", 1), ""),
        ("dated.cxt", PETS.replacen("B\n\n", "B\n2024\n", 1), ""),
        ("tight.cxt", PETS.replace("\n\n", "\n"), ""),
        ("fenced.csv", format!("```csv\n{table}```\n"), ""),
        ("plain.csv", table.into(), ""),
        ("titled.csv", format!("Pets;;;\n;;;\nName{}", table.replace(',', ";").replace('X', "×")), ""),
        ("ragged.tsv", table.replace(",,\n", "\n").replace(',', "\t"), ""),
        (
            "bits.csv",
            "name,legs,eggs,swims\ncat,1,0,0\nhen,1,1,0\ncarp,0,1,1\nduck,1,1,1".into(),
            "--algorithm concepts",
        ),
    ] {
        desk.write(name, text);
        assert_eq!(desk.ok(&format!("solve {name} --format json --list {options}")).json(), clean, "{name}");
    }
    assert!(desk.ok("solve bits.csv --format json").json()["concepts"].is_null());
    assert!(desk.ok("solve pets.cxt").out.contains("6 concepts"));
    let page = desk.ok("solve pets.cxt --format html").out;
    assert!(page.contains(">[carp]</text>") && page.matches(">swims</text>").count() == 1);
}

#[test]
fn a_faulty_context_is_refused_at_its_line() {
    let desk = Desk::new();
    for (text, expected) in [
        (String::new(), "bad.cxt:1: a Burmeister context opens with B"),
        (PETS.replace("XX.", "XX"), "bad.cxt:14: the row has 2 marks"),
        (PETS.replace("XX.", "X?."), "bad.cxt:14: `?` is neither"),
        (PETS.replace("hen\n", ""), "bad.cxt:3: 4 objects and 3 attributes need 11 lines"),
        (PETS.replace('4', "18446744073709551615"), "past the limit"),
    ] {
        desk.write("bad.cxt", text);
        desk.refuses("solve bad.cxt", expected);
    }
    desk.write("pets.cxt", PETS);
    desk.refuses("solve pets.cxt --algorithm find-s", "no version space");
    desk.refuses("solve cards --algorithm concepts", "not a formal context");
}

#[test]
fn an_itemsets_problem_gets_its_hypotheses_and_classes() {
    let desk = Desk::new();
    let problem = "language = 'itemsets'\nitems = ['a', 'b', 'c', 'd']\nexamples = ['+ {a, b}', '+ {a, c}', '- {b, d}']\nqueries = ['{a, b, d}', '{c}']";
    desk.write("sets.toml", problem);
    let solved = desk.ok("solve sets.toml --algorithm concepts --format json").json();
    assert_eq!(
        [&solved["positive_hypotheses"]["minimal"], &solved["negative_hypotheses"]["all"]],
        [&json!(["{a}"]), &json!(["{b, d}"])]
    );
    assert_eq!([&solved["queries"][0]["class"], &solved["queries"][1]["class"]], ["contradictory", "undetermined"]);
    assert!(desk.ok("solve sets.toml --algorithm concepts").out.contains("{a, b, d} is contradictory"));
}

#[test]
fn the_manuals_compounds_make_a_question() {
    let desk = Desk::new();
    desk.write(
        "compounds.toml",
        include_str!("../../docs/topics.md").split("```toml\n").nth(1).unwrap().split("```").next().unwrap(),
    );
    desk.write("exam.toml", "[[questions]]\nkind = 'molecules'\nproblem = 'compounds.toml'");
    desk.ok("generate exam.toml --format html --out exam");
    desk.write("answers.txt", "(b) ClCC, CC=O\n(c) N-C-C; O-C-C\n(d) positive");
    let parts = &desk.ok("grade exam answers.txt --format json").json()[0]["questions"][0]["parts"];
    assert!((1..4).all(|part| parts[part]["marks"] == parts[part]["out_of"]), "{parts}");
}
