//! The practice server, through its requests.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use vsexam::internals::document::Wording;
use vsexam::internals::grading::Grader;
use vsexam::internals::mistakes::Mistake;
use vsexam::internals::paper::{Blueprint, Exam};
use vsexam::internals::practice::Address;
use vsexam::internals::problem::Bank;
use vsexam::internals::questions::Kind;
use vsexam::internals::reading::{Submission, sheet::filled};
use vsexam::internals::sampler::Difficulty;

use super::practice_load::{self, STUDENTS, Task, practice, sheet};
use super::practice_site::{Site, request};

const CARDS: &str = "kind=trace&problem=cards";

fn fetch(site: &Site, path: &str, body: Option<Value>) -> (u16, String) {
    let (status, body) = site.connect().unwrap().send(&request(path, body.as_ref())).unwrap();
    (status, String::from_utf8_lossy(&body).into_owned())
}

fn ask(site: &Site, name: &str, query: &str, body: Option<Value>) -> Value {
    let (status, reply) = fetch(site, &format!("/api/{name}?{query}"), body);
    assert_eq!(status, 200, "{name}?{query}: {reply}");
    serde_json::from_str(&reply).unwrap()
}

#[test]
fn every_kind_is_offered_and_its_model_answer_earns_full_marks() {
    let (site, practice) = (Site::start(&[]), practice());
    let offered = ask(&site, "catalogue", "", None);
    assert_eq!(offered["kinds"].as_array().unwrap().len(), Kind::all().len());
    for &kind in Kind::all() {
        let query = format!("kind={}&difficulty=easy&n=5", kind.name());
        let address = Address { kind, difficulty: Some(Difficulty::Easy), n: 5, ..Address::default() };
        let exercise = practice.exercise(&address).unwrap();
        let posed = ask(&site, "question", &query, None);
        let html = posed["html"].as_str().unwrap();
        assert_eq!(posed["trace"].is_object(), exercise.question().is_trace(), "{query}");
        assert!(!html.contains("class=\"answer\"") && !html.contains("<details"), "{query} shows an answer");
        for part in &exercise.question().parts {
            assert!(
                html.contains(&format!("name=\"1|({})\"", part.label)),
                "{query} has no control for {}",
                part.label
            );
        }
        let mark = |sheet: String| ask(&site, "mark", &query, Some(json!({ "sheet": sheet })));
        let marked = mark(filled(&exercise.paper.key).unwrap());
        assert_eq!((&marked["marks"], &marked["unread"]), (&marked["out_of"], &json!([])), "{query}");
        assert_eq!(mark(String::new())["marks"], 0, "{query}");
        assert_ne!(ask(&site, "solution", &query, None)["html"], "", "{query}");
    }
}

#[test]
fn every_topic_on_offer_fills_a_round_of_the_drill() {
    let site = Site::start(&[]);
    for topic in ask(&site, "catalogue", "", None)["topics"].as_array().unwrap() {
        let posed = ask(&site, "question", &format!("kind=true-false&topic={}", topic["name"].as_str().unwrap()), None);
        assert_eq!(posed["html"].as_str().unwrap().matches("value=\"true\"").count(), 6, "{topic}");
    }
}

#[test]
fn each_mistake_has_problems_that_expose_it() {
    let practice = practice();
    for mistake in Mistake::ALL {
        let kind = if mistake == Mistake::MajorityVote { Kind::Classify } else { Kind::Trace };
        let exercise = practice.exercise(&Address { kind, exposes: Some(mistake), ..Address::default() }).unwrap();
        assert!(
            kind == Kind::Classify || mistake.first_shown(exercise.paper.traces[0].as_ref().unwrap()).is_some(),
            "{mistake:?}"
        );
    }
}

#[test]
fn a_step_gets_the_mark_and_diagnosis_that_the_whole_sheet_would_give_it() {
    let (site, practice, mut named) = (Site::start(&[]), practice(), BTreeSet::new());
    for name in ["cards", "allergy", "conifers", "substrings"] {
        let exercise = practice.exercise(&Address { problem: Some(name.into()), ..Address::default() }).unwrap();
        let trace = exercise.paper.traces[0].as_ref().unwrap();
        for written in Mistake::ALL.map(|mistake| mistake.trace(trace, |_| 0)) {
            for step in 1..=written.len() {
                let sheet = sheet(trace, &written[..step]);
                let marked = Grader::default().grade(&exercise.paper.key, "", &Submission::from_text(&sheet).unwrap());
                let expected = &marked.unwrap().questions[0].steps[step - 1];
                let checked =
                    ask(&site, "check", &format!("problem={name}"), Some(json!({ "step": step, "sheet": sheet })));
                // Work that a slip took away is forgiven by the work so far, which is all of it only at the end.
                let fields = ["out_of", "diagnosis", "marks", "verdict"];
                for field in &fields[..if step == trace.steps.len() { 4 } else { 2 }] {
                    assert_eq!(checked[field], json!(expected)[field], "{name}: {sheet}");
                }
                named.extend(expected.diagnosis.clone());
            }
        }
    }
    assert!(named.len() >= 8, "{named:?}");
}

#[test]
fn no_address_gives_a_paper_of_generate() {
    let (bank, practice) = (Bank::default(), practice());
    let blueprint = Blueprint::from_toml("[[questions]]\nkind = \"trace\"").unwrap();
    let exam = Exam::new(blueprint, &bank, Wording::builtin(), &|name| bank.problem(name)).unwrap();
    let shown = |paper: &vsexam::internals::paper::Paper| json!(paper.traces[0].as_ref().unwrap().problem).to_string();
    for n in 1..=4 {
        let address = Address { n, ..Address::default() };
        let (practised, (seed, id)) = (shown(&practice.exercise(&address).unwrap().paper), address.seed_and_id());
        assert_eq!(shown(&exam.paper(seed, &id).unwrap()), practised, "the blueprint is the page's own");
        assert!(id.contains('/'), "no file can be named {id}");
        // Either the seed or the id is enough to keep them apart.
        for (seed, id) in [(n.into(), id), (seed, n.to_string()), (n.into(), format!("{n:03}"))] {
            assert_ne!(shown(&exam.paper(seed, &id).unwrap()), practised);
        }
    }
}

#[test]
fn hints_follow_the_algorithm_and_give_no_new_hypothesis_away() {
    let site = Site::start(&[]);
    let before = json!({ "G": ["[?, ?]"], "S": ["[7, Diamonds]"] });
    let hints = |general: &[&str]| {
        let now = json!({ "G": general, "S": before["S"] });
        let hints = ask(&site, "hints", CARDS, Some(json!({ "step": 2, "before": before, "now": now })));
        serde_json::from_value::<Vec<String>>(hints).unwrap()
    };
    let cases: [(&[&str], &str, &str); 5] = [
        (&["[?, ?]"], "[?, ?]", "minimal specialisations"),
        (&["[?, Red]"], "[?, ?]", "in every way"),
        (&["[?, Red]", "[?, Black]"], "[?, Black]", "must exclude a negative"),
        (&["[?, Red]", "[Picture, ?]"], "[Picture, ?]", "as some member of S"),
        (&["[?, Red]", "[Number, ?]", "[7, ?]"], "[7, ?]", "redundant"),
    ];
    for (general, member, rule) in cases {
        let hints = hints(general);
        assert!(hints[0].contains("<strong>G</strong>") && !hints[0].contains('['), "{hints:?}");
        assert!(hints[1].contains(member) && hints[2].contains(rule), "{hints:?}");
        assert!(!hints.concat().contains("[Number, ?]"), "{hints:?}");
    }
    assert!(hints(&["[?, Red]", "[Number, ?]"]).concat().contains("are right"));
}

#[test]
fn a_hypothesis_is_read_in_any_notation_with_what_it_covers() {
    let site = Site::start(&[]);
    let read = |query: &str, text: &str| ask(&site, "read", query, Some(json!({ "text": text })));
    for text in ["[?, Red]", "⟨*, red⟩", "Kind = Red", "('?', 'Red')"] {
        let member = &read(CARDS, text)["members"][0];
        assert_eq!(member["text"], "[?, Red]", "{text}");
        assert_eq!(member["examples"], json!([true, false, true, true, false]));
        let covered: BTreeSet<String> = serde_json::from_value(member["nodes"][1]["covered"].clone()).unwrap();
        assert_eq!(covered, ["Diamonds", "Hearts", "Red"].map(String::from).into());
    }
    assert_eq!(read(CARDS, "[7, ?], [?, Red]")["members"].as_array().unwrap().len(), 2);
    assert_eq!(read(CARDS, "⊥")["members"][0]["examples"], json!([false; 5].to_vec()));
    assert!(read(CARDS, "[?, Purple]")["fault"].as_str().unwrap().contains("Purple"));
    assert_eq!(read("problem=baskets", "{}")["members"][0]["text"], "{}");
}

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let site = Site::start(&["--no-sandbox"]);
    let many: Vec<&str> = vec!["[?, ?]"; 65];
    let cards = |name: &str| format!("/api/{name}?{CARDS}");
    let refusals = [
        ("/api/question?kind=essay".into(), None, 400, "essay"),
        ("/api/question?n=-1".into(), None, 400, "n"),
        ("/api/question?problem=tests/cases/cards.toml".into(), None, 400, "there is no problem"),
        (format!("/api/question?problem={}", "x".repeat(300)), None, 400, "limit"),
        ("/Cargo.toml".into(), None, 404, ""),
        (cards("check"), Some(json!({ "step": 0, "sheet": "" })), 400, "no step 0"),
        (cards("check"), Some(json!({ "step": 6, "sheet": "" })), 400, "no step 6"),
        (cards("check"), Some(json!({ "step": 1, "sheet": "x".repeat(17_000) })), 413, "limit"),
        (cards("space"), Some(json!({ "step": 1, "borders": { "G": many, "S": [] } })), 400, "limit"),
        ("/api/sandbox".into(), Some(json!({ "text": "a,b\nx,yes" })), 404, ""),
    ];
    for (path, body, status, words) in refusals {
        let refusal = fetch(&site, &path, body);
        assert!(refusal.0 == status && refusal.1.contains(words), "{path}: {refusal:?}");
    }
    assert_eq!(ask(&site, "catalogue", "", None)["samples"], json!([]));
    let (status, pdf) = fetch(&site, &cards("question.pdf"), None);
    assert!(status == 200 && pdf.starts_with("%PDF"));
}

#[test]
fn the_sandbox_solves_its_samples_keeps_text_as_text_and_bounds_its_work() {
    let site = Site::start(&[]);
    let solve = |text: &str| ask(&site, "sandbox", "", Some(json!({ "text": text })));
    for sample in ask(&site, "catalogue", "", None)["samples"].as_array().unwrap() {
        assert_eq!(solve(sample["text"].as_str().unwrap())["fault"], Value::Null, "{}", sample["name"]);
    }
    let solved = solve("Sky\tWind\tPlay\n<b>sun\tcalm\tyes\nrain\tgale\tno\n");
    let sizes: Vec<&Value> = solved["spaces"].as_array().unwrap().iter().map(|space| &space["size"]).collect();
    assert_eq!(sizes, ["10", "4", "3"]);
    assert!(solved.to_string().contains("&lt;b&gt;sun") && !solved.to_string().contains("<b>sun"));
    assert!(solve("examples = [\n\"+ [a]\"\nx")["fault"].as_str().unwrap().contains("problem.toml:3"));

    // Each negative doubles G, which would end with a million members.
    let row = |pair: usize| (0..40).map(|slot| if slot / 2 == pair { "b," } else { "a," }).collect::<String>();
    let doubling: String = [row(20) + "yes\n"].into_iter().chain((0..20).map(|pair| row(pair) + "no\n")).collect();
    assert!(solve(&doubling)["fault"].as_str().unwrap().contains("limit of 64"));
}

#[test]
fn a_port_in_use_is_bad_input() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_vsexam"));
    let ended = command.args(["practice", "--listen", &taken.local_addr().unwrap().to_string()]).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("choose another address or port"));
}

#[test]
fn no_request_of_a_whole_class_fails() {
    let run = practice_load::run(&Site::start(&[]), &practice_load::class(6), &[Task::StaticFile, Task::Check], 3);
    assert_eq!(run.failures, Vec::<String>::new());
    assert_eq!(run.times.len(), STUDENTS as usize * 6);
}
