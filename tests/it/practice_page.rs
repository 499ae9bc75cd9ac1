//! The practice page in Chromium. The accessibility check is axe-core, which `npm ci` installs.

use serde_json::{Value, json};
use vsexam::internals::practice::Address;
use vsexam::internals::problem::{Bank, Family};
use vsexam::internals::questions::Kind;
use vsexam::internals::sampler::Difficulty;
use vsexam::internals::solver::Trace;

use super::browser::{Browser, ENTER, TAB, wait_for};
use super::practice_load::practice;
use super::practice_site::Site;

const DESKTOP: (u32, u32) = (1280, 900);
const PHONE: (u32, u32) = (360, 740);

struct Page {
    browser: Browser,
    site: Site,
}

impl Page {
    fn at(query: &str) -> Page {
        let page = Page { site: Site::start(&[]), browser: Browser::start() };
        page.browser.resize(DESKTOP.0, DESKTOP.1);
        page.open(query);
        page
    }

    fn open(&self, query: &str) {
        self.browser.open(&format!("http://{}/{query}", self.site.address));
    }

    fn click(&self, selector: &str) {
        self.browser.find(selector).click();
    }

    fn choose(&self, menu: &str, value: &str) {
        self.click(&format!("{menu} option[value='{value}']"));
    }

    /// The texts of all that match, read in one go so that a redraw cannot come between.
    fn texts(&self, selector: &str) -> Vec<String> {
        let script =
            format!("return [...document.querySelectorAll({})].map((own) => own.textContent)", json!(selector));
        serde_json::from_value(self.browser.run(&script)).unwrap()
    }

    fn expect(&self, selector: &str, words: &str) {
        wait_for(&format!("`{words}` in {selector}"), || self.texts(selector).concat().contains(words).then_some(()));
    }

    fn tab_to(&self, id: &str) {
        let arrives = |_| {
            self.browser.press(TAB);
            self.browser.run("return document.activeElement.id") == id
        };
        assert!((0..30).any(arrives), "Tab does not reach #{id}");
    }

    fn chip(side: &str, hypothesis: &str) -> String {
        format!(".chip[aria-label='Strike out {hypothesis} from {side}']")
    }

    fn strike(&self, side: &str, hypothesis: &str, reason: &str) {
        self.click(&Self::chip(side, hypothesis));
        self.choose(&format!("{} + select", Self::chip(side, hypothesis)), reason);
    }

    /// Types a hypothesis into the border that the example refines.
    fn enter(&self, typed: &str, read: &str) {
        self.browser.find("#draft").type_text(&format!("{typed}{ENTER}"));
        self.expect(".chip.new", read);
    }

    fn check_and_go_on(&self, verdict: &str) {
        self.click("#check");
        self.expect("#verdict strong", verdict);
        self.click("#next");
    }

    /// Gives one step's right borders, without reasons, and goes on.
    fn work(&self, trace: &Trace, index: usize) {
        let (language, before, after) = (trace.problem.language(), trace.after(index), trace.after(index + 1));
        self.expect("#step", &format!("Step {}", index + 1));
        for (side, member) in before.without(after) {
            self.click(&Self::chip(side.letter(), &language.show(member).replace('\'', "\\'")));
        }
        for (_, member) in after.without(before) {
            self.enter(&language.show(member), &language.show(member));
        }
        self.click("#check");
        self.browser.find("#verdict .note");
        let verdict = self.texts("#verdict").concat();
        assert!(verdict.starts_with("Right") || verdict.contains("G and S are right"), "{verdict}");
        self.click("#next");
    }

    /// At both widths and in both colour schemes: nothing serious for axe, no sideways scroll, no console error.
    fn inspect(&self, name: &str) {
        let axe = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/node_modules/axe-core/axe.min.js"));
        self.browser.run(&axe.expect("`npm ci` has been run"));
        for ((width, height), scheme) in [(PHONE, "dark"), (DESKTOP, "light")] {
            self.browser.resize(width, height);
            self.browser.prefer_colours(scheme);
            self.browser.run("scrollTo(0, 0)");
            self.browser.screenshot(&format!("practice-{name}-{width}"));
            let serious = self.browser.run(
                "return axe.run().then(({ violations }) => violations
                    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
                    .map(({ id, nodes }) => [id, nodes.slice(0, 3).map((node) => node.html + node.failureSummary)]))",
            );
            assert_eq!(serious, json!([]), "{name} at {width}");
            let overflow = self.browser.run("return document.body.scrollWidth - document.body.clientWidth");
            assert_eq!(overflow, 0, "{name} at {width}");
        }
        assert_eq!(self.browser.console_errors(), Vec::<String>::new());
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_whole_trace_with_a_mistake_a_hint_and_a_correction() {
    let page = Page::at("");
    page.choose("#problem", "cards");
    page.inspect("welcome");
    page.click("#start");

    // By keyboard alone.
    page.expect("tr[aria-current]", "7Diamonds");
    page.tab_to("S-0");
    page.browser.press(ENTER);
    page.tab_to("draft");
    page.browser.press(&format!("<7, diamonds>{ENTER}"));
    page.expect(".chip.new", "[7, Diamonds]");
    page.tab_to("check");
    page.browser.press(ENTER);
    page.expect("#verdict strong", "Right");
    page.browser.press(ENTER);

    // By clicking a node, and keeping one specialisation of two.
    page.expect("tr[aria-current]", "AceClubs");
    page.strike("G", "[?, ?]", "covers the negative");
    page.browser.find_all(".node").into_iter().find(|node| node.text() == "Red").unwrap().click();
    page.click("#add-G");
    page.browser.find(&Page::chip("G", "[?, Red]")).hover();
    page.expect("#pointing", "examples: 1, 3, 4.");
    assert_eq!(page.texts("text.named"), ["?", "Red"]);
    page.click("#check");
    page.expect("#verdict .mistake", "Only one specialisation kept");
    page.expect("#record", "Only one specialisation kept ×1");
    for hint in ["Look at G", "comes from [?, ?]", "in every way"] {
        assert!(!page.texts("#hints").concat().contains(hint));
        page.click("#hint");
        page.expect("#hints", hint);
    }
    assert!(!page.texts("body").concat().contains("[Number, ?]"), "the answer is behind a click");
    page.browser.find(&Page::chip("G", "[?, Red]")).hover();
    page.inspect("mistake");
    page.click("#why summary");
    page.expect("#why", "you left out [Number, ?]");

    page.enter("Value = Number", "[Number, ?]");
    page.choose("#rest", "not above S");
    page.check_and_go_on("Right");

    // The work outlives a reload, and G starts from the last answer.
    page.open(page.browser.run("return location.search").as_str().unwrap());
    page.expect(".border.G .chip", "[?, Red][Number, ?]");
    page.click("#answer summary");
    page.expect("#answer", "Checks:");
    page.click("#take");
    page.inspect("answer");
    page.click("#check");
    page.expect("#verdict", "The reasons, or the ending, are not complete");
    page.enter("[Number, Red]", "[Number, Red]");
    page.strike("G", "[Number, Red]", "redundant");
    page.choose("#rest", "not above S");
    page.check_and_go_on("Right");

    page.strike("G", "[?, Diamonds]", "misses the positive");
    page.click(&Page::chip("S", "[7, Diamonds]"));
    page.enter("(number, red)", "[Number, Red]");
    page.check_and_go_on("Right");

    page.click(&Page::chip("G", "[Number, ?]"));
    page.enter("[Number, Red]", "[Number, Red]");
    page.choose("#rest", "not above S");
    page.choose("#ending", "converged");
    page.check_and_go_on("Right");
    page.expect("#result", "10 out of 10");
    assert_eq!(page.texts(".sizes b"), ["78", "9", "8", "7", "2", "1"]);
    page.click("#space-2");
    page.inspect("finished");

    page.open("");
    page.click("#record a");
    page.expect(".heading", "Chosen to catch: Only one specialisation kept");
    page.inspect("sampled");
    page.click("#print");
    assert!(std::fs::read(page.browser.downloaded("pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_drill_marks_each_statement_at_once() {
    let exercise = practice().exercise(&Address { kind: Kind::TrueFalse, n: 8, ..Address::default() }).unwrap();
    let (page, parts) = (Page::at("?kind=true-false&n=8"), &exercise.question().parts);
    for (index, part) in parts.iter().enumerate() {
        let (truth, errs) = (part.answers[0] == "true", index == 1);
        page.click(&format!("[name='1|({})'][value='{}']", part.label, truth != errs));
        let verdicts = wait_for("a verdict", || Some(page.texts(".verdict strong")).filter(|all| all.len() > index));
        assert_eq!(verdicts[index..], [if errs { "Not right" } else { "Right" }]);
    }
    page.expect("#total", "5 out of 6");
    page.inspect("drill");
}

#[test]
#[ignore = "needs Chromium"]
fn every_kind_earns_full_marks_through_its_controls() {
    let (page, practice) = (Page::at(""), practice());
    for &kind in Kind::all() {
        let address = Address { kind, difficulty: Some(Difficulty::Easy), n: 2, ..Address::default() };
        let exercise = practice.exercise(&address).unwrap();
        if exercise.question().is_trace() || kind == Kind::TrueFalse {
            continue;
        }
        page.open(&format!("?kind={}&difficulty=easy&n=2", kind.name()));
        page.browser.find("#check");
        let answers: Vec<Value> =
            exercise.question().parts.iter().map(|part| json!([part.label, part.answers[0]])).collect();
        page.browser.run(&format!(
            "for (let [label, answer] of {}) for (const control of document.getElementsByName(`1|(${{label}})`)) {{
                if (control.type !== 'radio') control.value = answer;
                else if (`${{answer}},`.replace('-', ' ').startsWith(`${{control.value}},`.replace('-', ' '))) {{
                    control.checked = true;
                    answer = answer.slice(control.value.length + 1);
                }}
            }}",
            json!(answers)
        ));
        page.click("#check");
        page.expect("#total", &format!("{0} out of {0}", exercise.question().marks));
        if kind == Kind::Classify {
            page.click("#solution summary");
            page.inspect("parts");
        }
    }
    assert_eq!(page.browser.console_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn a_trace_can_be_typed_in_every_language() {
    let (page, practice) = (Page::at(""), practice());
    for &family in Kind::Trace.definition().families {
        let address =
            Address { language: Some(family), difficulty: Some(Difficulty::Easy), n: 2, ..Address::default() };
        let trace = practice.exercise(&address).unwrap().paper.traces[0].clone().unwrap();
        let name = json!(family).as_str().unwrap().to_owned();
        page.open(&format!("?language={name}&difficulty=easy&n=2"));
        (0..2).for_each(|index| page.work(&trace, index));
        if [Family::Rectangles, Family::Itemsets, Family::InfiniteSubstrings].contains(&family) {
            page.browser.find("#S-0").hover();
            page.inspect(&name);
        }
    }
    assert_eq!(page.browser.console_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn the_sandbox_follows_the_typing() {
    let page = Page::at("?sandbox");
    page.expect("#worked", "[loam, sun, ?]");
    page.inspect("sandbox");
    page.browser.find("#examples").type_text("loam, sun, daily, perhaps");
    page.expect("#fault", "perhaps");
    page.browser.find("#examples").type_text(&format!("{}no", "\u{e003}".repeat("perhaps".len())));
    page.expect("#worked", "collapsed");
    assert_eq!(page.browser.console_errors(), Vec::<String>::new());
}

#[test]
#[ignore = "needs Chromium"]
fn a_collapse_ends_the_run_and_an_earlier_step_can_be_reopened() {
    let bank = Bank::default();
    let mut traces = bank.folder("problems").map(|(name, _)| (name, Trace::new(bank.problem(name).unwrap()).unwrap()));
    let (name, trace) = traces.find(|(_, trace)| trace.collapse().is_some()).unwrap();
    let (page, steps) = (Page::at(&format!("?problem={name}")), trace.collapse().unwrap().example);
    (0..steps).for_each(|index| page.work(&trace, index));
    page.expect("#result", "it has collapsed");
    assert_eq!(page.texts(".sizes b")[steps], "0");
    page.inspect("collapsed");

    page.click("#tab-1");
    page.click("#G-0");
    assert_eq!(page.texts(".tabs :enabled"), ["1"], "later marks no longer stand");
    page.click("#G-0");
    page.click("#check");
    page.click("#next");
    page.expect("#step", "Step 2");
    assert!(!page.texts(".chip[aria-pressed=true]").is_empty(), "the later work is still there");
}

#[test]
#[ignore = "needs Chromium"]
fn a_choice_that_cannot_be_set_is_explained_beside_the_menus() {
    let page = Page::at("?kind=mining&problem=cards");
    page.expect("#alarm", "needs itemsets or substrings");
    page.choose("#kind", "order");
    page.click("#start");
    page.expect("h1", "The generality order");
}
