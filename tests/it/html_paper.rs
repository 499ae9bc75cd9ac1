//! The HTML paper, filled in as a student would.

use crate::browser::Browser;
use crate::command::Desk;
use crate::exam_folder::{MARKUP, SMALL};

#[test]
fn a_paper_holds_no_seed_and_asks_nothing_of_the_network() {
    let desk = Desk::with(SMALL);
    desk.generate("--seed 987654321 --format html,text,latex,latex-fragment,typst,markdown --out a");
    let reason = &desk.key("a/keys/001.json").questions[0].parts[0].why;
    assert!(desk.read("a/keys/001.paper.txt").contains(reason));
    for file in std::fs::read_dir(desk.path("a/papers")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap().replace("http://www.w3.org/2000/svg", "");
        assert!(!["987654321", reason, "Model answer", "://"].iter().any(|secret| text.contains(secret)));
    }
}

/// Types or clicks each answer of the model sheet, with each member of a set on a line of its own.
fn fill_in(browser: &Browser, model: &str) {
    let line = regex::Regex::new(r"^(?:Question (\d+)|([GS]\d+ =|Pruned \d+:|Ending:|\(\w+\)) (.+))$").unwrap();
    let mut question = String::new();
    for found in model.lines().filter_map(|text| line.captures(text)) {
        if let Some(number) = found.get(1) {
            question = number.as_str().into();
            continue;
        }
        let (named, mut answer) = (format!("[name='{question}|{}']", &found[2]), &found[3]);
        if !browser.find_all(&format!("{named}[type=radio]")).is_empty() {
            let choice;
            (choice, answer) = answer.split_once(", ").unwrap_or((answer, ""));
            browser.find(&format!("{named}[value='{choice}']")).click();
        }
        if !answer.is_empty() {
            let lines = answer.trim_matches(['{', '}']).replace("], [", "]\n[").replace("; ", "\n");
            browser.find(&format!("{named}:not([type=radio])")).type_text(&lines);
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_filled_in_paper_survives_a_reload_and_its_saved_sheet_earns_full_marks() {
    let desk = Desk::awkward();
    desk.write("class.tsv", format!("id\tname\n007\tAnn </script>{MARKUP}\n008\t\n"));
    desk.generate("--seed 3 --roster class.tsv --format html --out a");
    let browser = Browser::start();
    let open = |id: &str| browser.open(&format!("file://{}", desk.path(&format!("a/papers/{id}.html")).display()));
    let save = || {
        browser.find("#save").click();
        let file = browser.downloaded("txt");
        let sheet = std::fs::read_to_string(&file).unwrap();
        std::fs::remove_file(file).unwrap();
        sheet
    };

    open("007");
    assert_eq!(save(), desk.read("a/papers/007.txt"));
    fill_in(&browser, &desk.read("a/keys/007.txt"));

    // Another student's paper has a draft of its own, and a second click takes a choice back.
    open("008");
    browser.find(".identity input").type_text("Bo");
    (0..2).for_each(|_| browser.find("[type=radio]").click());
    assert_eq!(save(), desk.read("a/papers/008.txt").replace("Name:\n", "Name: Bo\n"));

    open("007");
    let sheet = save();
    browser.screenshot("paper");
    let marked = desk.mark("a/keys/007.json", &sheet);
    assert!(marked.marks == marked.out_of && marked.review.is_empty(), "{sheet}\n{:?}", marked.review);
    assert!(marked.name.starts_with("Ann </script>"), "{}", marked.name);

    browser.run("window.confirm = () => true");
    browser.find("#clear").click();
    open("007");
    assert_eq!(save(), desk.read("a/papers/007.txt"));
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn boxes_grow_a_draft_follows_its_fields_and_saving_names_the_blanks() {
    let desk = Desk::with("questions = [{ kind = 'trace', problem = 'colours' }, { kind = 'order', count = 2 }]");
    desk.generate("--seed 3 --format html --out a");
    let (browser, page) = (Browser::start(), desk.read("a/papers/001.html"));
    let open = || browser.open(&format!("file://{}", desk.path("a/papers/001.html").display()));
    let is_whole = "const box = document.querySelector('textarea'); return box.scrollHeight <= box.clientHeight + 1";
    open();
    browser.find("textarea").type_text(&"a line\n".repeat(20));
    browser.find("[name='2|(b)']").click();
    assert_eq!(browser.run(is_whole), true);
    browser.find("#save").click();
    let status = browser.find("[role=status]").text();
    assert!(
        status.contains("Still blank: question 1 S1, G2, ") && status.ends_with("Ending; question 2 (a)."),
        "{status}"
    );

    desk.write("a/papers/001.html", page.replacen("<main>", "<main><input name='0|Seat:'>", 1));
    open();
    let given = "return [...document.querySelectorAll('main :checked, main textarea, main input:not([type])')]
        .filter((field) => field.value).map((field) => field.name)";
    assert_eq!(browser.run(given), serde_json::json!(["1|G1 =", "2|(b)"]));
    assert_eq!(browser.run(is_whole), true);
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_examples_fit_and_labels_keep_apart_in_a_wide_font() {
    let (desk, browser) = (Desk::new(), Browser::start());
    browser.resize(390, 800);
    let faults = "const style = document.createElement('style');
        style.textContent = 'svg text { font-family: monospace; font-weight: bold }';
        document.head.append(style);
        const examples = [...document.querySelectorAll('.table')].filter((table) => table.querySelector('th:nth-child(2)').textContent == 'Class');
        const touches = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 2;
        const crowded = [...document.querySelectorAll('svg')].filter((figure) => {
            const boxes = [...figure.querySelectorAll('text')].map((label) => label.getBoundingClientRect());
            return boxes.some((a, index) => boxes.slice(0, index).some((b) => touches(a, b)));
        });
        const wide = examples.filter((table) => table.scrollWidth > table.clientWidth);
        return [examples.length, [...wide, ...crowded].map((element) => element.textContent)]";
    let mut tables = 0;
    for blueprint in ["exercise-exam", "homework"] {
        desk.ok(&format!("generate {blueprint} --seed 8 --variants 15 --format html --out {blueprint}"));
        for paper in 1..=15 {
            browser.open(&format!("file://{}", desk.path(&format!("{blueprint}/papers/{paper:03}.html")).display()));
            let found = browser.run(faults);
            assert_eq!(found[1], serde_json::json!([]), "{blueprint} {paper}");
            tables += found[0].as_u64().unwrap();
        }
    }
    assert!(tables > 90, "{tables}");
}

#[test]
#[ignore = "needs Chromium"]
fn own_options_and_sentences_are_saved_as_the_grader_reads_them() {
    let desk = crate::own_questions::every_feature();
    desk.generate("--seed 3 --format html --out a");
    let browser = Browser::start();
    browser.open(&format!("file://{}", desk.path("a/papers/001.html").display()));
    browser.find("[name='1|(a)']").type_text("It cannot.\nQuestion 2 shows why.");
    // A second click takes B back.
    ["A", "B", "C", "B"].iter().for_each(|letter| browser.find(&format!("[name='2|(a)'][value='{letter}']")).click());
    assert_eq!(browser.run("return document.querySelector('img').naturalWidth"), 40);
    browser.screenshot("own-questions");
    browser.find("#save").click();
    let marked = desk.mark("a/keys/001.json", &std::fs::read_to_string(browser.downloaded("txt")).unwrap());
    assert_eq!(marked.questions[0].parts[0].read, "It cannot.\nQuestion 2 shows why.");
    assert_eq!((&*marked.questions[1].parts[0].read, marked.marks.0), ("A, C", 2.0));
}
