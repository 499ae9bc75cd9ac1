//! Small exams to generate, and ways to look into what comes out.

use vsexam::internals::answers::Key;
use vsexam::internals::grading::Grader;
use vsexam::internals::marking::Marked;
use vsexam::internals::reading::Submission;

use crate::command::Desk;

/// Text that is markup in every format.
pub const MARKUP: &str = r#"<b>&amp; $x$ #1 100% _a_ *b* {c} ~d^ \input [e](f) `g` = "h": |"#;

/// One question that varies, and is quick to set.
pub const SMALL: &str = r#"questions = [{ kind = "order", language = "flat" }]"#;

impl Desk {
    pub fn with(blueprint: &str) -> Self {
        let desk = Self::new();
        desk.write("exam.toml", blueprint);
        desk
    }

    /// An exam with every form of answer, and with markup in its title, story and values.
    pub fn awkward() -> Self {
        let desk = Self::with(&format!(
            r#"title = '{MARKUP}'
            instructions = '{MARKUP}'
            rubric.penalty = 0.5
            questions = [
              {{ kind = "trace", problem = "shop.toml" }},
              {{ kind = "between", problem_of = 1 }},
              {{ kind = "classify", problem = "shop.toml", marks = 3, count = 2 }},
              {{ kind = "ending", language = "flat" }},
              {{ kind = "order", language_of = 4 }},
              {{ kind = "true-false", problem = "shop.toml", count = 2, corrections = true, statements = "instance" }},
              {{ kind = "true-false", count = 3, statements = "definition" }},
            ]"#
        ));
        let problem = format!(
            r#"story = '{MARKUP} Żółć λ'
            examples = ["+ [R&D, 50%, Red]", "- [Q_A, 50%, Blue]", "- [C#, $5, Green]"]
            [[attributes]]
            name = "Team_1"
            values = ["Lab", "C#"]
            children.Lab = ["R&D", "Q_A"]
            [[attributes]]
            name = "<i>Cut"
            values = ["50%", "$5"]
            [[attributes]]
            name = "Colour"
            values = ["Red", "Blue", "Green"]"#
        );
        desk.write("shop.toml", problem);
        desk
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn key(&self, name: &str) -> Key {
        Key::from_json(&self.read(name)).unwrap()
    }

    pub fn mark(&self, key: &str, sheet: &str) -> Marked {
        Grader::default().grade(&self.key(key), "sheet", &Submission::from_text(sheet).unwrap()).unwrap()
    }

    /// The messages of a run that succeeds.
    #[track_caller]
    pub fn generate(&self, arguments: &str) -> String {
        self.ok(&format!("generate exam.toml {arguments}")).err
    }
}
