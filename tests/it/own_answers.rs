//! How students' letters, options and sentences are read and marked.

use vsexam::internals::answers::Key;
use vsexam::internals::document::Wording;
use vsexam::internals::grading::Grader;
use vsexam::internals::marking::{Judgement, Marked};
use vsexam::internals::paper::{Blueprint, Exam};
use vsexam::internals::problem::Bank;
use vsexam::internals::reading::{Submission, sheet};

use crate::course::with_line;

pub fn key(blueprint: &str) -> Key {
    let bank = Bank::default();
    let exam =
        Exam::new(Blueprint::from_toml(blueprint).unwrap(), &bank, Wording::builtin(), &|name| bank.problem(name));
    Key::from_json(&exam.unwrap().paper(1, "001").unwrap().key.to_json()).unwrap()
}

pub fn mark(key: &Key, text: &str) -> Marked {
    Grader::default().grade(key, "sheet", &Submission::from_text(text).unwrap()).unwrap()
}

/// The marks, or `None` if a person must look.
fn outcome(key: &Key, text: &str) -> Option<f64> {
    Some(mark(key, text)).filter(|marked| marked.review.is_empty()).map(|marked| marked.marks.0)
}

const CHOICE: &str =
    "[[questions]]\nkind = 'choice'\nmarks = 2\ntext = 'Which?'\noptions = ['G', 'S', 'Both', 'A new border']\n";

#[test]
fn a_choice_is_given_by_letter_or_by_text_and_a_hedge_goes_to_a_person() {
    let key = key(&format!("{CHOICE}answer = 'S'"));
    let right = [
        "B",
        "b",
        "(B)",
        "B.",
        "b)",
        "S",
        "s",
        "B. S",
        "B (S)",
        "Option B",
        "The answer is B",
        "**B**",
        "B, because G only shrinks",
        "[ ] A. G [x] B. S",
    ];
    let wrong = ["A", "a", "A.", "a)", "(A)", "G", "both", "C. Both", "A new border", "a new border.", "D"];
    let unclear = ["A or B", "B or C", "not B", "B. G", "A, B", "E", "2", "neither", "A, because S grows"];
    for (answers, expected) in [(&right[..], Some(2.0)), (&wrong, Some(0.0)), (&unclear, None)] {
        for answer in answers {
            for text in
                [with_line(&sheet::blank(&key), "(a)", &format!("(a) {answer}")).0, format!("Question 1\n{answer}")]
            {
                assert_eq!(outcome(&key, &text), expected, "{text}");
                assert_ne!(mark(&key, &text).questions[0].parts[0].verdict, Judgement::Blank, "{text}");
            }
        }
    }
}

#[test]
fn choices_are_found_under_bare_numbers() {
    let key = key(&format!("{CHOICE}answer = 'S'\n{CHOICE}answer = 'G'"));
    for text in ["1. B\n2. A", "1) S\n2) G", "Q1: B\nQ2: A", "Question 1: B\nQuestion 2: A", "1a B\n2a A"] {
        assert_eq!(outcome(&key, text), Some(4.0), "{text}");
    }
}

#[test]
fn choosing_all_that_apply_pays_for_right_ones_and_charges_wrong_ones() {
    let key = key(&format!("{CHOICE}answer = ['G', 'S']"));
    let expected = [
        ("A, B", 2.0),
        ("B and A", 2.0),
        ("AB", 2.0),
        ("G, S", 2.0),
        ("A", 1.0),
        ("A B C", 1.0),
        ("A, B, C, D", 0.0),
        ("C", 0.0),
    ];
    assert_eq!(mark(&key, "(a) A, B (not C)").marks.0, 2.0);
    for (answer, marks) in expected {
        assert_eq!(outcome(&key, &format!("(a) {answer}")), Some(marks), "{answer}");
    }
}

#[test]
fn an_essay_keeps_all_its_lines_and_takes_none_from_other_questions() {
    let key = key(&format!(
        "[[questions]]\nkind = 'trace'\nproblem = 'cards'\n[[questions]]\nkind = 'essay'\ntext = 'Why?'\n{CHOICE}answer = 'S'"
    ));
    let essay = "Two reasons:\na) the data\nName: a bias\nPaper: Mitchell 1980\nb) the language\nQuestion 1 shows that G2 = {} is possible.\n3. A third point.\nWait, there is more.";
    let marked = mark(&key, &with_line(&sheet::filled(&key).unwrap(), "(a)", &format!("(a) {essay}")).0);
    assert_eq!(marked.questions[1].parts[0].read, essay);
    assert_eq!(marked.name, "");
    assert_eq!((marked.marks.0, marked.review.len()), (12.0, 1), "{:?}", marked.review);
    assert_eq!(mark(&key, &sheet::blank(&key)).review.len(), 1);
}

#[test]
fn a_justification_goes_to_a_person_only_after_a_right_verdict() {
    let key = key("[[questions]]\nkind = 'true-false'\ncount = 1\nmarks = 2\njustify = true\nstatements = 'general'");
    let right = &key.questions[0].parts[0].answers[0];
    let wrong = if right == "true" { "false" } else { "true" };
    for (answer, marks, items) in [
        (format!("{right}, because it is not {wrong} for any G"), 1.0, 1),
        (format!("{right}.\nTake two examples."), 1.0, 1),
        (format!("Every example removes some, so this is {right}"), 1.0, 1),
        (format!("{right}\n(a) because it collapses"), 1.0, 1),
        (right.clone(), 1.0, 0),
        (format!("{wrong}, since examples remove hypotheses"), 0.0, 0),
        (format!("{wrong} or {right}"), 0.0, 1),
        ("It depends on the examples".into(), 0.0, 1),
    ] {
        let marked = mark(&key, &format!("(a) {answer}"));
        assert_eq!((marked.marks.0, marked.review.len()), (marks, items), "{answer}");
    }
}

#[test]
fn the_concept_after_a_trace_waits_for_a_person_and_leaves_the_steps_alone() {
    let key = key("[[questions]]\nkind = 'trace'\nproblem = 'cards'\nconcept = true\nmarks = 8");
    let model = sheet::filled(&key).unwrap();
    for sheet in [model.clone(), with_line(&model, "(a)", "(a) Not [?, Red], but S = {[7, Diamonds]} is dropped").0] {
        let marked = mark(&key, &sheet);
        assert_eq!(
            (marked.marks.0, marked.review.len(), marked.questions[0].parts[0].verdict),
            (7.0, 1, Judgement::Pending)
        );
    }
    assert_eq!(outcome(&key, &sheet::blank(&key)), Some(0.0));
    let rubric = toml::from_str("reasons = 0").unwrap();
    assert_eq!(mark(&key.with_rubric(&rubric).unwrap(), &model).marks.0, 7.0);
}

#[test]
fn a_verdict_after_or_is_a_hedge_in_any_words() {
    let words = "[words]\nyes = 'accept'\nno = 'reject'\n";
    let key = key(&format!("{words}[[questions]]\nkind = 'classify'\nproblem = 'enjoysport'\ncounts = false"));
    let model = sheet::filled(&key).unwrap();
    for hedge in ["can't accept or reject", "cannot reject or accept", "not yes or no"] {
        assert_eq!(outcome(&key, &with_line(&model, "(a)", &format!("(a) {hedge}")).0), None, "{hedge}");
    }
}

#[test]
fn an_essay_of_several_parts_can_be_set_in_a_courses_words() {
    let key = key("[words]\nborder = 'frontier'\n[[questions]]\nkind = 'essay'\nparts = ['Why?', 'How?']");
    assert_eq!(mark(&key, "(a) So.\n(b) Thus.").review.len(), 2);
}
