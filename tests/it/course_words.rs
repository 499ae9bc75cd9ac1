//! A course's own words replace the usual ones everywhere, and are read.

use regex::Regex;

use crate::command::Desk;
use crate::course::Course;

const WORDS: &str = "[words]\nalgorithm = 'the Mitchell method'\nborder = 'fringe'\nG = 'Upper'\nS = 'L'\ntop = 'Summit'\n\
    bottom = 'Abyss'\nyes = 'positive'\nno = 'negative'\nmaybe = \"don't know\"\n";

#[test]
fn no_usual_word_is_left_in_the_tour_and_its_answers_are_read_in_either() {
    let (course, tour) = (Course::empty(), include_str!("../../problem_banks/blueprints/tour.toml"));
    course.write("usual.toml", tour);
    course.write("own.toml", format!("{tour}{WORDS}"));
    course.run("generate own.toml --seed 3 --format text,gift --out exam");
    course.write("in/right.txt", course.model("001"));
    course.write("in/blank.txt", course.blank("001"));
    course.write("in/wrong.txt", course.model("001").replacen("Upper2 = {", "Upper2 = {Summit, ", 1));
    course.run("grade exam in --out out");
    let rows = course.table("out/gradebook.csv");
    assert!(
        rows.iter().all(|row| row["status"] == "marked" && (row["marks"] == row["out_of"]) == (row["id"] == "right"))
    );

    // The names of misconceptions are identifiers, and stay.
    let usual = Regex::new(r"[Cc]andidate elimination|[ (][Bb]orders?[ ,.]|[ (][GS]\d*[ ,.]|⊥|\[\?(, \?)+\]|\bmaybe\b")
        .unwrap();
    let files =
        ["exam/papers/001.paper.txt", "exam/keys/001.paper.txt", "exam/keys/001.txt", "exam/keys/markers/guide.txt"];
    for name in files.into_iter().chain([
        "exam/quiz/quiz.gift",
        "out/feedback/blank.txt",
        "out/feedback/wrong.txt",
        "out/report.html",
    ]) {
        let text = course.read(name);
        assert_eq!(text.lines().find(|line| usual.is_match(line)), None, "{name}");
    }
    assert!(course.run("read in/right.txt --paper in/blank.txt").0.contains("Upper1 = "));

    course.run("generate usual.toml --seed 3 --format text --out usual");
    let usual = course.read("usual/keys/001.txt");
    let answers = usual.lines().filter(|line| !line.starts_with("//") && !line.starts_with("Code:"));
    course.write("usual.txt", Vec::from_iter(answers).join("\n"));
    let marked = &course.json("grade exam usual.txt")[0];
    assert_eq!(marked["marks"], marked["out_of"]);
}

#[test]
fn a_word_that_would_be_misread_is_refused() {
    for (words, message) in [
        ("bottom = 'none'", "in another sense"),
        ("yes = 'no'", "would name both"),
        ("G = 'Upper set'", "one word"),
        ("top = 'Red'", "also a name in this problem"),
        ("botom = 'Nil'", "did you mean `bottom`"),
    ] {
        let desk = Desk::with(&format!("[words]\n{words}\n[[questions]]\nkind = 'trace'\nproblem = 'cards'"));
        desk.refuses("generate exam.toml --format text --out a", message);
    }
}
