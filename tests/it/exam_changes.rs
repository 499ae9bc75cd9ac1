//! Changes to an exam that is set: they reach what they are about, and nobody else's files.

use crate::command::Desk;
use crate::course::Course;
use crate::exam_folder::SMALL;

const AGAIN: &str = "generate quiz --format text --out exam";

#[test]
fn dropping_a_student_keeps_their_key_and_everything_else() {
    for option in ["--drop 008", "--roster fewer.csv --force"] {
        let course = Course::of_three();
        course.run("generate quiz --format gift --out exam");
        course.write("fewer.csv", "id,name\n007,Ada Ash\n009,Cy Cedar\n");
        ["007", "008"].iter().for_each(|id| course.write(&format!("exam/papers/{id}.txt"), course.model(id)));
        let before = course.tree("exam");
        course.run(&format!("{AGAIN} {option}"));
        let after = course.tree("exam");
        let changed = Vec::from_iter(before.keys().filter(|name| after.get(*name) != before.get(*name)));
        assert_eq!(
            changed,
            ["keys/exam.toml", "keys/markers/guide.txt", "marks.xlsx", "papers/008.paper.txt", "papers/008.txt"]
        );

        course.run("grade exam exam/papers/007.txt --out out");
        assert_eq!(course.table("out/gradebook.csv").len(), 2);
        course.run("grade exam exam/keys/replaced/008-dropped/papers/008.txt --out out");
        course.expect("008", "10", "marked");
        course.run(&format!("{AGAIN} --roster roster.csv"));
        assert!(course.tree("exam") == before, "{option}");
    }
}

#[test]
fn a_stored_paper_is_printed_in_a_new_format_without_being_drawn() {
    let desk = Desk::with(SMALL);
    desk.write("class.csv", "id,name\n1,Ann\n2,Bo\n");
    desk.generate("--seed 1 --roster class.csv --variants 1 --format md,html,typst --out whole");
    desk.write("first.csv", "id,name\n1,An\n");
    desk.generate("--seed 1 --roster first.csv --variants 1 --format md --out exam");
    // As if another release had drawn it.
    let reword = |text: String| text.replace("Question 1", "Problem 1");
    desk.write("exam/keys/sources/1.json", reword(desk.read("exam/keys/sources/1.json")));
    desk.generate("--roster class.csv --format md,html,typst --out exam");
    for name in ["papers/1.md", "papers/2.md", "keys/1.typ", "papers/2.typ", "keys/2.html"] {
        assert_eq!(desk.read(&format!("exam/{name}")), reword(desk.read(&format!("whole/{name}"))), "{name}");
    }
    assert_eq!(desk.read("exam/papers/1.txt"), desk.read("whole/papers/1.txt"));
}

#[test]
fn an_edited_blueprint_reaches_every_format_and_outdates_the_print_file() {
    let desk = Desk::with(SMALL);
    desk.generate("--seed 1 --format md --print --out exam");
    desk.write("exam.toml", format!("# A comment.\n{SMALL}"));
    desk.generate("--format text --out exam");
    assert!(desk.path("exam/print.pdf").exists());
    let pdf = desk.bytes("exam/papers/001.pdf");
    desk.write("exam.toml", format!("instructions = 'No phones.'\n{SMALL}"));
    assert!(desk.generate("--format text --out exam").contains("out of date"));
    assert!(!desk.path("exam/print.pdf").exists() && desk.bytes("exam/papers/001.pdf") != pdf);
    assert!(desk.read("exam/papers/001.md").contains("No phones"));
}

#[test]
fn numbered_papers_can_be_marked_after_a_roster_is_added() {
    let course = Course::empty();
    course.run(&format!("{AGAIN} --seed 1 --variants 2"));
    course.write("roster.csv", "id,name\ns1,Ada Ash\ns2,Bo Birch\ns3,Cy Cedar\n");
    course.run(&format!("{AGAIN} --roster roster.csv"));
    course.write("in/s1.txt", course.model("002"));
    course.write("in/Bo Birch_7_assignsubmission_file/a.txt", course.model("002"));
    course.write("in/guest.txt", course.model("001"));
    course.run("grade exam in --out out");
    ["s1", "s2", "guest"].iter().for_each(|id| course.expect(id, "10", "marked"));
    course.expect("s3", "", "absent");
}

#[test]
fn a_script_from_before_a_redraw_is_marked_against_its_own_paper_and_a_new_seed_keeps_the_class() {
    let course = Course::of_three();
    course.write("in/a.txt", course.model("008"));
    course.run(&format!("{AGAIN} --redraw 008"));
    course.run("grade exam in --out out");
    course.expect("008", "10", "provisional");
    course.run(&format!("{AGAIN} --seed 6 --force"));
    assert_eq!(course.tree("exam/papers").len(), 6);
}
