//! What a blueprint can ask of statements and counts, and the refusal of a wish that would do nothing.

use std::collections::BTreeSet;

use vsexam::internals::reading::sheet;

use crate::command::Desk;
use crate::own_answers::{key, mark};

#[test]
fn statements_are_pinned_vetoed_and_kept_to_what_was_taught() {
    let desk = Desk::with(
        "taught = ['endings', 'bias']\nveto = ['converged', 'collapsed.a']\n\
        [[questions]]\nkind = 'true-false'\ncount = 8\nstatements = ['general', 'definition']\n\
        [[questions]]\nkind = 'true-false'\ncount = 2\nstatements = 'definition'\npin = ['data-run-out']",
    );
    desk.generate("--seed 1 --variants 40 --format text --out a");
    let topics = [
        include_str!("../../problem_banks/statements/endings.toml"),
        include_str!("../../problem_banks/statements/bias.toml"),
    ]
    .concat();
    let mut drawn = BTreeSet::new();
    for key in (1..=40).map(|number| desk.key(&format!("a/keys/{number:03}.json"))) {
        let pinned = |question: usize| {
            key.questions[question]
                .parts
                .iter()
                .filter(|part| part.statement.as_ref().unwrap().starts_with("data-run-out."))
                .count()
        };
        assert_eq!([pinned(0), pinned(1)], [0, 1]);
        for part in key.questions.iter().flat_map(|question| &question.parts) {
            let id = part.statement.clone().unwrap();
            assert!(
                topics.contains(&format!("id = \"{}\"", id.split('.').next().unwrap()))
                    && !part.asks.contains("Find-S"),
                "{id}"
            );
            drawn.insert(id);
        }
    }
    assert_eq!(
        ["converged.a", "converged.b", "collapsed.a", "collapsed.b"].map(|id| drawn.contains(id)),
        [false, false, false, true]
    );
    assert!(drawn.contains("data-run-out.a") && drawn.contains("data-run-out.b"));
}

#[test]
fn a_maybe_needs_no_count_where_none_is_asked_also_from_the_students_own_borders() {
    let key = key(
        "[[questions]]\nkind = 'trace'\nending = 'open'\nsize = [4, 7]\n[[questions]]\nkind = 'classify'\nproblem_of = 1\ncounts = false",
    );
    let model = sheet::filled(&key).unwrap();
    assert!(model.lines().any(|line| line.ends_with(") maybe")) && !model.contains("maybe, "));
    assert_eq!(mark(&key, &model).marks.0, 14.0);

    // With S left at the step before, some verdict follows from the student's borders and not from the key's.
    let followed = ["maybe", "yes", "no"].map(|verdict| {
        let last = model.lines().rfind(|line| line.starts_with('S')).unwrap();
        let (trace, _) = model.split_once("Question 2").unwrap();
        let first =
            model.lines().find(|line| line.starts_with('S') && line.contains('[')).unwrap().split_once('=').unwrap().1;
        let trace = trace.replace(last, &format!("{}={first}", last.split_once('=').unwrap().0));
        mark(&key, &format!("{trace}Question 2\n(a)-(d) {verdict}")).questions[1].parts.clone()
    });
    let earning = Vec::from_iter(followed.iter().flatten().filter(|part| part.marks.is_some()));
    assert!(earning.len() > 4 && earning.iter().all(|part| part.marks == part.out_of), "{earning:?}");
}

#[test]
fn a_wish_with_no_effect_is_refused() {
    for (blueprint, name) in [
        ("[[questions]]\nkind = 'true-false'\nstatements = 'definition'\ncorrections = true", "corrections"),
        ("[[questions]]\nkind = 'true-false'\ntopics = 'pac'\ncorrections = true", "corrections"),
        ("[[questions]]\nkind = 'true-false'\ncorrections = true\njustify = true", "corrections"),
        ("[[questions]]\nkind = 'true-false'\nstatements = 'general'\nlanguage = 'flat'", "language"),
        ("[[questions]]\nkind = 'trace'\ncount = 3", "count"),
        ("[[questions]]\nkind = 'trace'\nproblem = 'cards'\ndifficulty = 'hard'", "difficulty"),
        ("[[questions]]\nkind = 'trace'\ntext = 'Go'", "text"),
        ("[[questions]]\nkind = 'order'\nconcept = true", "concept"),
        ("[[questions]]\nkind = 'essay'\ntext = 'Why?'\nshuffle = true", "shuffle"),
        ("[[questions]]\nkind = 'essay'\ntext = 'Why?'\ntheme = 'birdsong'", "theme"),
        ("taught = 'order'\n[[questions]]\nkind = 'trace'", "taught"),
    ] {
        Desk::with(blueprint).refuses("check exam.toml", &format!("`{name}` has no effect"));
    }
    for (wishes, message) in [
        ("pin = 'convergd'", "did you mean `converged`"),
        ("pin = 'converged'\nveto = 'converged'", "both pinned and vetoed"),
    ] {
        Desk::with(&format!("[[questions]]\nkind = 'true-false'\n{wishes}")).refuses("check exam.toml", message);
    }
}
