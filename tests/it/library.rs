//! The public API gives what the commands give.

use serde_json::Value;
use vsexam::{Exam, Format, Key, Problem, Side};

use crate::command::Desk;
use crate::exam_folder::SMALL;

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_problem_is_solved_and_marked_as_by_the_commands() {
    let (desk, trace) = (Desk::new(), "G1 = {[?, ?]}\nS1 = {[7, Diamonds]}\nG2 = {[?, Red]}\nG3 = {[what");
    desk.write("cards.toml", desk.ok("bank cards").out);
    desk.write("ada.txt", trace);
    let problem = Problem::read(desk.path("cards.toml")).unwrap();
    let solution = problem.solve().unwrap();
    assert_eq!(parsed(&solution.to_json()), desk.ok("solve cards --format json").json());
    assert_eq!(solution.render(Format::Text).unwrap(), desk.ok("solve cards").out.as_bytes());
    assert_eq!((solution.border(Side::S, 0), solution.border(Side::G, 99)), (Some(vec!["⊥".into()]), None));

    let (marked, printed) =
        (problem.key().unwrap().grade("ada.txt", trace).unwrap(), desk.ok("grade cards ada.txt --format json").json());
    assert_eq!(parsed(&marked.to_json())["questions"], printed[0]["questions"]);
    assert_eq!((marked.marks(), marked.review()[0].0), (printed[0]["marks"].as_f64().unwrap(), 4));
    assert_eq!(marked.mistakes(), ["one-specialisation"]);
    assert!(String::from_utf8(marked.feedback(Format::Text).unwrap()).unwrap().contains("one-specialisation"));

    let statement = &problem.statements(3, 2).unwrap()[1];
    let printed = &desk.ok("statements cards --seed 3 --count 2 --format json").json()[1];
    assert_eq!((printed["text"].as_str(), printed["truth"].as_bool()), (Some(&*statement.text), Some(statement.truth)));
}

#[test]
fn a_paper_is_the_one_that_generate_writes() {
    let desk = Desk::with(SMALL);
    desk.ok("generate exam.toml --seed 9 --variants 2 --format html --out exam");
    let paper = Exam::from_toml(SMALL).unwrap().paper(9, "002").unwrap();
    assert_eq!(paper.questions(Format::Html).unwrap(), desk.bytes("exam/papers/002.html"));
    assert_eq!(paper.answers(Format::Html).unwrap(), desk.bytes("exam/keys/002.html"));
    assert_eq!(paper.key().to_json(), desk.read("exam/keys/002.json"));
    assert_eq!(paper.key().blank_sheet(), desk.read("exam/papers/002.txt"));

    let other = Key::from_json(&desk.read("exam/keys/001.json")).unwrap();
    let refusal = other.grade("a.txt", paper.key().model_sheet().unwrap()).err().unwrap();
    assert!(refusal.to_string().contains("has the code"), "{refusal}");
}

#[test]
fn a_quiz_alone_writes_the_same_keys_as_papers_do() {
    let desk = Desk::new();
    desk.ok("generate --seed 4 --variants 3 --format moodle --out quiz");
    desk.ok("generate --seed 4 --variants 3 --format text --out papers");
    let mut keys = desk.tree("papers/keys");
    keys.retain(|name, _| !name.ends_with(".paper.txt") && !name.contains('/'));
    assert!(desk.tree("quiz/keys") == keys);
}

#[test]
fn general_statements_come_with_their_reasons() {
    let statements = vsexam::statements(1, 20).unwrap();
    assert!(statements.len() == 20 && statements.iter().all(|statement| !statement.why.is_empty()));
    assert!([true, false].iter().all(|&truth| statements.iter().any(|statement| statement.truth == truth)));
}
