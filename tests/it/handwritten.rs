//! Marking by hand: the key's wrong steps, continuations, the sheet of marks; and follow-up sheets.

use calamine::Reader;
use vsexam::internals::answers::Key;
use vsexam::internals::document::Wording;
use vsexam::internals::mistakes::Mistake;
use vsexam::internals::paper::guide;
use vsexam::internals::paper::{Exam, follow_up};
use vsexam::internals::questions::slips;
use vsexam::internals::render::{Format, Renderer};

use crate::class::{BANK, Case, mark, plain, set};
use crate::course::{Course, to_csv};

/// The sheet's rows, with each student's full marks as the key has them.
fn full_marks(course: &Course) -> Vec<Vec<String>> {
    let range = calamine::open_workbook_auto(course.path("exam/marks.xlsx")).unwrap().worksheet_range("Marks").unwrap();
    let mut rows: Vec<Vec<String>> = range.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect();
    let header = rows[0].clone();
    for row in &mut rows[1..] {
        let key = Key::from_json(&course.key(&row[0]).to_string()).unwrap();
        let steps =
            key.questions[0].steps.iter().zip(1..).map(|(worth, step)| (format!("Q1 step {step}"), worth.total()));
        for (title, worth) in
            steps.chain(key.questions[1].parts.iter().map(|part| (format!("Q2 ({})", part.label), part.marks)))
        {
            row[header.iter().position(|own| *own == title).unwrap()] = worth.to_string();
        }
    }
    rows
}

#[test]
fn the_sheet_of_marks_is_checked_and_feeds_the_gradebook() {
    let course = Course::new("id,name\n01,=A\n02,B\n03,C\n04,D\n05,E\n06,F\n07,G\n");
    let mut rows = full_marks(&course);
    let last = rows[0].len() - 4;
    rows[2][last..].clone_from_slice(&["0,5", "", "no-descent", "Neat work."].map(String::from));
    rows[3][last] = "7".into();
    rows[4][last].clear();
    rows[5][4..].fill(String::new());
    rows[6][3] = "WRONGG".into();
    // A spreadsheet has dropped the zero.
    (rows[7][0], rows[7][2]) = ("7".into(), "7".into());
    course.write("marks.csv", to_csv(rows.clone()));
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(2, 0, rows).unwrap();
    workbook.save(course.path("exam/marks.xlsx")).unwrap();
    let (_, messages) = course.run("generate quiz --format text --out exam");
    assert!(messages.contains("left as it is"), "{messages}");

    for sheet in ["marks.csv", "exam/marks.xlsx"] {
        course.run(&format!("grade exam {sheet} --out out"));
        let expected = [
            ("10", "marked"),
            ("9.5", "marked"),
            ("9", "provisional"),
            ("9", "provisional"),
            ("", "absent"),
            ("", "not marked"),
            ("10", "marked"),
        ];
        expected
            .iter()
            .zip(1..)
            .for_each(|((marks, status), number)| course.expect(&format!("0{number}"), marks, status));
        assert!(course.read("out/feedback/02.txt").contains("Neat work."));
        assert!(course.read("out/report.html").contains("No descent under a covering child"));
    }
}

#[test]
fn a_wrong_state_continues_as_the_enumerator_does() {
    let (wording, mut tried) = (Wording::builtin(), 0);
    for case in Case::many("", 12) {
        let Some(index) = (0..case.examples.len() - 1).find(|&index| case.states[index + 1].0.len() > 1) else {
            continue;
        };
        let (general, specific) = case.states[index + 1].clone();
        let typed = format!("G{} = {}", index + 1, set(&general[1..]));
        let document = slips::continued(&case.key.questions[0], &case.key.rubric, &typed, wording).unwrap();
        let text = String::from_utf8(Renderer::default().render(&document, Format::Text).unwrap().bytes).unwrap();
        let states = case.with_slip(index, (general[1..].to_vec(), specific));
        for ((general, _), number) in
            states.iter().zip(1..).skip(index).take_while(|((general, _), _)| !general.is_empty())
        {
            let line = text.lines().find(|line| line.trim().starts_with(&format!("G{number} ="))).unwrap();
            assert!(
                general.iter().all(|member| line.contains(member)) && line.matches('[').count() == general.len(),
                "{text}"
            );
        }
        tried += 1;
    }
    assert!(tried > 5);
    let course = Course::empty();
    let call = |border| course.command("continue cards").arg(border).output().unwrap();
    assert!(String::from_utf8(call("G2 = {[?, Red]}").stdout).unwrap().contains("one-specialisation"));
    for border in ["G = {[?, Red]}", "G2 = {[qq, Red]}", "G9 = {}", ""] {
        assert_eq!(call(border).status.code(), Some(1), "{border}");
    }
}

#[test]
fn the_keys_wrong_steps_are_charged_once_and_named_by_the_grader() {
    let borders = regex::Regex::new(r"[GS]\d = \{.*?\}").unwrap();
    let (exam, mut slips) = (Exam::named("practice", &BANK, Wording::builtin()).unwrap(), 0);
    for seed in 0..8 {
        let paper = exam.paper(seed, "001").unwrap();
        let text =
            |document| String::from_utf8(Renderer::default().render(document, Format::Text).unwrap().bytes).unwrap();
        assert!(![&paper.questions, &paper.answers].into_iter().any(|own| text(own).contains("vsexam")));
        let page = guide::page(&paper.key, &Default::default(), Default::default(), Wording::builtin()).unwrap();
        let case = Case::new(paper.key.clone());
        for slip in text(&page).lines().filter_map(|line| line.trim().strip_prefix("Step ")) {
            let wrong = String::from_iter(borders.find_iter(slip).map(|border| format!("{}\n", border.as_str())));
            let right = plain(&case.states[1..]);
            let others = right.split_inclusive('\n').filter(|line| !wrong.contains(&line[..4]));
            let marked = mark(&case.key, &format!("Question 1\n{}{wrong}", others.collect::<String>()));
            let (index, steps) =
                (slip.split(':').next().unwrap().parse::<usize>().unwrap() - 1, &marked.questions[0].steps);
            assert!(steps[index].diagnosis.iter().any(|mistake| slip.contains(&mistake.name())), "{slip}");
            if !slip.contains("{}") {
                assert_eq!(steps.iter().filter(|step| !step.diffs.is_empty()).count(), 1, "{slip}");
                let [step, all] = [steps[index].marks, marked.marks].map(|marks| format!("  {marks}\u{a0}/"));
                assert!(slip.contains(&step) && slip.contains(&all), "{step} {all} {slip}");
            }
            slips += 1;
        }
    }
    assert!(slips >= 24);
}

#[test]
fn a_total_stands_for_a_questions_steps_and_must_agree_with_any_that_are_given() {
    let course = Course::new("id,name\n01,A\n02,B\n03,C\n04,D\n05,E\n");
    let mut rows = full_marks(&course);
    let total = rows[0].iter().position(|title| title == "Q1 total").unwrap();
    for (row, (marks, has_steps)) in
        rows[1..].iter_mut().zip([("4,5", false), ("6", true), ("5", true), ("7", false), ("", false)])
    {
        row[total] = marks.into();
        if !has_steps {
            row[4..total].fill(String::new());
        }
    }
    course.write("marks.csv", to_csv(rows));
    course.run("grade exam marks.csv --out out");
    let expected =
        [("8.5", "marked"), ("10", "marked"), ("10", "provisional"), ("4", "provisional"), ("4", "provisional")];
    expected.iter().zip(1..).for_each(|((marks, status), number)| course.expect(&format!("0{number}"), marks, status));
    assert!(course.read("out/review.html").contains("Q1 total is 5, and the question&#39;s other cells add up to 6"));
}

#[test]
fn a_follow_up_exposes_even_a_misconception_that_needs_a_special_problem() {
    for mistake in [Mistake::MissedParent, Mistake::OneGeneralisation, Mistake::IgnoredCollapse, Mistake::MajorityVote]
    {
        let wording = Wording::builtin();
        let exam = Exam::new(follow_up::blueprint(&[mistake], wording), &BANK, wording, &|name| BANK.problem(name));
        let paper = exam.unwrap_or_else(|error| panic!("{mistake:?}: {error}")).paper(1, "a").unwrap();
        let asks_maybe = paper.key.questions[0].parts.iter().any(|part| part.answers[0].starts_with("maybe"));
        assert!(if mistake == Mistake::MajorityVote {
            asks_maybe
        } else {
            mistake.first_shown(paper.traces[0].as_ref().unwrap()).is_some()
        });
    }
}

#[test]
fn follow_up_sheets_go_to_those_with_a_misconception_and_can_be_marked() {
    let course = Course::of_three();
    let swapped = course.model("007").replace("\nG", "\n#").replace("\nS", "\nG").replace("\n#", "\nS");
    course.write("in/a.txt", swapped);
    course.write("in/b.txt", course.model("008"));
    course.run("grade exam in --out out");
    assert!(course.read("out/report.html").contains("Most went wrong at <strong>step 1</strong>"));
    course.run("follow-up out --seed 1 --format text");
    assert!(course.read("out/follow-up/papers/007.paper.txt").contains("G and S exchanged"));
    assert!(!course.path("out/follow-up/papers/008.txt").exists());
    let marked = course.json("grade out/follow-up out/follow-up/keys/007.txt");
    assert_eq!(marked[0]["marks"], marked[0]["out_of"]);
}
