//! A lecturer's essays and choices, from the blueprint to a final gradebook.

use std::collections::BTreeMap;
use std::process::Command;

use crate::command::Desk;
use crate::course::{Course, with_line};

const EXAMPLE: &str = include_str!("../../docs/example/exam.toml");

/// The manual's example, beside its theme.
pub fn example() -> Course {
    let course = Course::empty();
    course.write("exam.toml", EXAMPLE);
    course.write(
        "problem_banks/themes/harbour.toml",
        include_str!("../../docs/example/problem_banks/themes/harbour.toml"),
    );
    course
}

pub fn every_feature() -> Desk {
    let desk = Desk::with(
        r#"[[questions]]
        kind = "essay"
        text = """
        Can a learner with **no bias** classify <b>anything</b> & #more, if $|H| = 2^{10}$?

        1. Use `[Sunny, ?]`.
           - Not $h_1$.

        $$h_1 \\geq h_2$$

        ![Two nested boxes](boxes.png)
        """
        answer = "Half of the hypotheses say yes."
        points = ["Half say yes", "So no verdict"]
        [[questions]]
        kind = "choice"
        marks = 2
        text = "Which are borders?"
        options = ["G", "H", "S", "X"]
        answer = ["G", "S"]
        [[questions]]
        kind = "essay"
        text = "Think of Find-S."
        parts = [{ text = "Does it use negatives?", options = ["Yes", "No"], answer = "No", why = "It skips them." }, "Why not?"]"#,
    );
    image::RgbImage::from_pixel(40, 20, [200, 30, 30].into()).save(desk.path("boxes.png")).unwrap();
    desk
}

#[test]
fn the_manuals_example_goes_through_to_a_final_gradebook() {
    assert!(EXAMPLE.lines().count() < 60 && include_str!("../../docs/own-questions.md").contains(EXAMPLE));
    let course = example();
    course.write("class.csv", "id,name\n007,Ada Ash\n008,Bo Birch\n");
    course.run("generate exam.toml --seed 1 --roster class.csv --format text --out exam");
    course.write("in/007.txt", course.model("007"));
    course.write("in/008.txt", with_line(&course.blank("008"), "(a)", "(a) The data must be noisy.").0);
    course.run("grade exam in --out out");
    // The trace, the choice and three verdicts.
    course.expect("007", "13", "provisional");
    let row = &course.table("out/gradebook.csv")[0];
    assert_eq!(["q1", "q2", "q3", "q4"].map(|column| &*row[column]), ["8", "", "2", ""]);
    let review = course.read("out/review.html");
    assert!(
        ["The data must be noisy.", "A richer language would help", "points = …"]
            .iter()
            .all(|own| review.contains(own))
    );
    assert!(!course.read("out/feedback/008.txt").contains("richer language"));

    course.decide("[[checked]]\nstudent = '007'");
    course.expect("007", "13", "provisional");
    let part = |(label, marks)| format!("[[mark]]\nstudent = '007'\nquestion = 4\npart = '{label}'\nmarks = {marks}\n");
    let parts = [("a", 2.0), ("b", 1.5), ("c", 1.0)].map(part).concat();
    let essays = "[[mark]]\nstudent = '007'\nquestion = 2\npoints = [1, 2]\n[[mark]]\nstudent = '008'\nquestion = 2\nmarks = 0.5";
    course.decide(&(parts + essays));
    course.expect("007", "17.5", "marked");
    course.expect("008", "0.5", "marked");
    assert_eq!(course.table("out/gradebook.csv")[0]["q2"], "3");
    assert!(
        course.read("out/feedback/007.txt").contains("makes these points: No hypothesis fits all the examples; So")
    );
    assert!(course.read("out/feedback/008.txt").contains("Try a richer language"));

    course.decide("[[mark]]\nstudent = '008'\nquestion = 2\npoints = [4]");
    course.expect("008", "0", "provisional");
    assert!(course.read("out/review.html").contains("names a marking point"));
}

#[test]
fn references_differ_by_paper_and_alternatives_are_dealt_evenly() {
    let course = example();
    course.run("generate exam.toml --seed 2 --variants 6 --format text --out exam");
    let mut dealt = BTreeMap::<bool, usize>::new();
    for key in (1..=6).map(|number| course.key(&format!("00{number}"))) {
        let [trace, essay, choice, _] = &key["questions"].as_array().unwrap()[..] else { panic!("{key}") };
        let instance = trace["problem"]["examples"][1].as_str().unwrap().split_once(' ').unwrap().1;
        assert!(essay["parts"][0]["asks"].as_str().unwrap().contains(instance));
        let collapse = format!("After example {} ", trace["solution"]["collapse"]["example"]);
        assert!(essay["parts"][0]["answers"][0].as_str().unwrap().starts_with(&collapse));
        let part = &choice["parts"][0];
        let right = format!("{}. Only remove members", part["answers"][0].as_str().unwrap());
        assert!(part["asks"].as_str().unwrap().contains(&right));
        *dealt.entry(part["asks"].as_str().unwrap().contains("positive")).or_default() += 1;
    }
    assert_eq!(Vec::from_iter(dealt.into_values()), [3, 3]);

    course.write("exam.toml", EXAMPLE.replace("{{ example2 }}", "{{ G2 }}"));
    assert!(course.run("check exam.toml --seeds 2").1.contains("prints some of the answer to question 1"));
}

#[test]
fn own_text_reaches_every_format_and_its_answers_only_the_key() {
    let desk = every_feature();
    desk.generate("--seed 1 --format pdf,html,text,markdown,typst,latex,moodle,gift,qti --out a");
    let pdf = pdf_extract::extract_text(desk.path("a/papers/001.pdf")).unwrap();
    assert!(pdf.contains("<b>anything</b> & #more") && pdf.contains("Why not?"), "{pdf}");
    assert!(desk.bytes("a/papers/001.pdf").windows(6).any(|name| name == b"/Image"));
    for (name, bytes) in desk.tree("a/papers") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!["Half", "skips"].iter().any(|secret| text.contains(secret)), "{name}");
    }
    assert_eq!(desk.tree("a/papers").keys().filter(|name| name.starts_with("picture-")).count(), 1);
    assert!(desk.read("a/papers/001.html").contains("&lt;b&gt;anything"));
    insta::assert_snapshot!("own-paper", desk.read("a/papers/001.paper.txt"));
    insta::assert_snapshot!("own-guide", desk.read("a/keys/markers/guide.txt"));
    insta::assert_snapshot!("own-gift", desk.read("a/quiz/quiz.gift"));
    let moodle = desk.read("a/quiz/moodle.xml");
    assert!(moodle.contains("<single>false</single>") && moodle.contains("<file name=\"picture-"));
    assert_eq!(["\"50\"", "\"-50\""].map(|share| moodle.matches(&format!("fraction={share}")).count()), [2, 2]);

    // A picture is part of what a paper asks.
    image::RgbImage::new(40, 20).save(desk.path("boxes.png")).unwrap();
    let before = desk.read("a/papers/001.html");
    desk.generate("--format html --out a");
    assert_ne!(desk.read("a/papers/001.html"), before);
}

#[test]
#[ignore = "needs pdflatex"]
fn own_questions_compile_as_latex() {
    let desk = every_feature();
    desk.generate("--seed 1 --format latex --out a");
    for (folder, name) in [("a/papers", "001"), ("a/keys", "001"), ("a/keys/markers", "guide")] {
        let mut command = Command::new("pdflatex");
        let run = command
            .current_dir(desk.path(folder))
            .args(["-interaction=nonstopmode", "-halt-on-error", name])
            .output()
            .unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    }
}

#[test]
fn a_layout_from_before_own_questions_is_refused_where_it_would_drop_something() {
    let desk = every_feature();
    desk.write("templates/text/document.tera", "{% for block in blocks %}{{ block.type }} {% endfor %}");
    desk.refuses("generate exam.toml --format text --out a", "does not set \"list\"");
}

#[test]
fn a_faulty_question_is_refused_with_its_place() {
    let choice = "kind = 'choice'\ntext = 'Which?'\n";
    for (question, message) in [
        ("kind = 'essay'".into(), "has no `text`"),
        ("kind = 'esay'".into(), "did you mean `essay`"),
        ("kind = 'essay'\ntext = 'See {{ G }}'".into(), "add `problem_of`"),
        ("kind = 'essay'\nproblem_of = 1\ntext = '{{ example9 }}'".into(), "question 1 has"),
        ("kind = 'essay'\nproblem_of = 1\ntext = '{{ exmaple1 }}'".into(), "refers to nothing"),
        ("kind = 'essay'\ntext = '![](gone.png)'".into(), "`gone.png` cannot be used"),
        ("kind = 'essay'\ntext = '![](exam.toml)'".into(), "PNG or JPEG"),
        ("kind = 'essay'\ntext = \"Is $\\top$ in G?\"".into(), "single quotes"),
        ("kind = 'essay'\ntext = 'Why?'\nmarks = 3\npoints = [{ text = 'So', marks = 1 }]".into(), "at least 3"),
        ("kind = 'essay'\nmarks = 3\nparts = [{ text = 'Why?', marks = 2 }]".into(), "do not add up"),
        ("kind = 'essay'\nalternatives = ['Why?', { txet = 'How?' }]".into(), "did you mean `text`"),
        ("kind = 'essay'\ntext = '$\\binom{n}{2}$'".into(), "C(n, 2)"),
        ("kind = 'essay'\ntext = '$\\overline{A \\cup B}$'".into(), "does not fit"),
        (format!("{choice}options = ['G', 'S', 'Both A and B']\nanswer = 'C'\nshuffle = true"), "names letters"),
        (format!("{choice}options = ['G', 'S']"), "has no `answer`"),
        (format!("{choice}options = ['G', 'S']\nanswer = 'Both'"), "no option called `Both`"),
        (format!("{choice}options = ['B', 'S']\nanswer = 'S'"), "cannot be told from"),
        (format!("{choice}options = ['G', 'g']\nanswer = 'G'"), "cannot be told from"),
        (
            format!("{choice}options = ['G', 'S']\nalternatives = [{{ answer = 'G' }}, {{ answer = 'H' }}]"),
            "alternative 2",
        ),
    ] {
        let desk = Desk::with(&format!("[[questions]]\nkind = 'trace'\nproblem = 'cards'\n[[questions]]\n{question}"));
        desk.refuses("generate exam.toml --format text --out a", message);
        assert!(!desk.path("a/papers").exists());
    }
}

#[test]
fn pasted_text_prints_as_it_was_meant() {
    let desk = Desk::with(
        r"[[questions]]
        kind = 'choice'
        title = 'Noise & bias'
        text = '''Is 2*3*4 below $2^{2^n}$ for $\hat{c}$? <!-- it is -->

        ![Ovals](my ovals.png)'''
        options = ['A) red', 'B) blue', 'C) green', 'D) None of the above']
        answer = 'D'
        shuffle = true",
    );
    image::RgbImage::new(4, 2).save(desk.path("my ovals.png")).unwrap();
    desk.generate("--seed 1 --variants 6 --format text --out a");
    for number in 1..=6 {
        let paper = desk.read(&format!("a/papers/00{number}.paper.txt"));
        assert!(paper.contains("Is 2*3*4 below 2^(2^n) for ĉ?\n  [Ovals]"), "{paper}");
        assert!(paper.contains("D. None of the above") && !paper.contains("A)"), "{paper}");
    }
    assert!(desk.read("a/keys/markers/guide.txt").contains("Noise & bias"));
    desk.ok("grade a a/keys/001.txt --format text --out b");
    assert!(desk.tree("b/feedback").values().all(|file| String::from_utf8_lossy(file).contains("Noise & bias")));
}
