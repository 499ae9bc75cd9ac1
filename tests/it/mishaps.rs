//! A run that is stopped, cannot write, or meets files that it did not make loses nothing, and says what happened.

use std::process::Stdio;

use crate::command::Desk;
use crate::exam_folder::SMALL;

fn with_exam() -> Desk {
    let desk = Desk::with(SMALL);
    desk.ok("generate exam.toml --seed 1 --variants 2 --format html,moodle --out exam");
    desk
}

#[test]
fn typed_answers_survive_another_run() {
    let desk = with_exam();
    let typed = desk.read("exam/keys/001.txt");
    desk.write("exam/papers/001.txt", &typed);
    let told = desk.ok("generate exam.toml --format markdown --out exam").err;
    assert!(told.contains("have answers in them: 001.txt\n"), "{told}");
    assert_eq!(desk.read("exam/papers/001.txt"), typed);
}

#[test]
fn force_replaces_the_exam_and_leaves_the_users_own_files() {
    let (desk, own) = (with_exam(), ["papers/my.pdf", "papers/scans/001.txt", "keys/notes.txt", "quiz/notes.txt"]);
    own.iter().for_each(|name| desk.write(&format!("exam/{name}"), "mine"));
    desk.ok("generate exam.toml --seed 2 --format markdown --out exam --force");
    desk.ok("generate exam.toml --seed 2 --format markdown --out fresh");
    let mut expected = desk.tree("fresh");
    expected.extend(own.map(|name| (name.to_owned(), b"mine".to_vec())));
    let mut found = desk.tree("exam");
    found.remove("marks.xlsx");
    assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(expected.keys()));
    assert!(found == expected);
}

#[test]
fn a_result_never_replaces_its_problem_or_poses_as_another_kind_of_file() {
    let desk = Desk::new();
    let problem = desk.ok("bank cards").out;
    desk.write("cards.toml", &problem);
    desk.refuses("solve cards.toml --format text --out ./cards.toml", "would replace the problem");
    desk.refuses("statements cards.toml --out a.docx", "writes no docx");
    assert_eq!(desk.tree(""), [("cards.toml".to_owned(), problem.into_bytes())].into());
}

#[test]
fn every_stored_file_of_a_newer_format_is_refused_by_its_number() {
    let newer = "a_new_field = true\nformat = 2\n";
    for (file, command) in [
        ("exam.toml", "generate exam.toml"),
        ("exam/keys/exam.toml", "grade exam exam/keys/001.txt"),
        ("exam/keys/exam.toml", "generate exam.toml --out exam"),
        ("own.toml", "solve own.toml"),
        ("own.toml", "grade exam exam/keys/001.txt --overrides own.toml"),
        ("bank/themes/own.toml", "bank themes --bank bank"),
        ("bank/statements/own.toml", "statements --bank bank"),
    ] {
        let desk = with_exam();
        desk.write(file, newer);
        desk.refuses(command, "has format 2, and this vsexam reads format 1");
    }
    Desk::with(&format!("format = 1\n{SMALL}")).ok("generate exam.toml --format text");
}

#[test]
fn a_closed_pipe_does_not_stop_the_marking() {
    let desk = with_exam();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk.command("grade exam exam/keys/001.txt --out marked").stdout(writer).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("output was closed"));
    assert!(desk.read("marked/gradebook.csv").contains("001,,4,4,marked"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_folder_as_it_was() {
    let desk = with_exam();
    let before = desk.tree("exam");
    let mut run = desk.command("generate exam.toml --variants 90000 --format html --out exam");
    let mut child = run.stderr(Stdio::piped()).spawn().unwrap();
    while desk.tree("exam").len() < before.len() + 10 {
        assert!(child.try_wait().unwrap().is_none());
    }
    assert!(
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stderr).trim().starts_with("interrupted"));
    assert!(desk.tree("exam") == before);
}

/// A cap on the size of files makes a write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_earlier_results_whole() {
    let desk = with_exam();
    desk.ok("grade exam exam/keys/001.txt --out marked");
    desk.ok("solve cards --out cards.html");
    let before = desk.tree("");
    for arguments in [
        "generate exam.toml --seed 2 --force --format html --out exam",
        "generate exam.toml --format html --out new",
        "grade exam exam/keys/002.txt --out marked",
        "solve enjoysport --out cards.html",
    ] {
        let capped = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &capped, env!("CARGO_BIN_EXE_vsexam")]).current_dir(desk.path("")).output().unwrap();
        let told = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && told.contains("cannot write"), "{arguments}: {told}");
        assert!(desk.tree("") == before && !desk.path("new").exists(), "{arguments}");
    }
}
