//! The entries that would settle a review item, ready to paste. Each does what its first line says, and no more.

use super::apply::{place, worth};
use crate::answers::{Key, Response};
use crate::course::class::Class;
use crate::course::script::{NO_CONTENT, Rival, Script};
use crate::document::{Text, Wording, say};
use crate::marking::{Marked, Piece, Review, Subject};

/// One way to settle an item.
pub struct Offer {
    pub purpose: Text,
    /// TOML, with `…` where the marker must fill something in.
    pub entries: String,
}

/// JSON's strings are TOML's too. A browser would merge two spaces into one.
fn quoted(text: &str) -> String {
    serde_json::json!(text).to_string().replace("  ", " \\u0020").replace('\u{7f}', " ")
}

fn about_file(kind: &str, name: &str, content: &str) -> String {
    format!("[[{kind}]]\nsubmission = {}\ncontent = \"{content}\"\n", quoted(name))
}

pub fn phrase_offer(phrase: &str, wording: &Wording) -> Offer {
    let entries = format!("[[phrase]]\nwritten = {}\nread = …\n", quoted(phrase));
    Offer { purpose: say!(wording, "review.offer-phrase"), entries }
}

pub struct Offerer<'a> {
    pub item: &'a Review,
    pub script: &'a Script,
    pub key: &'a Key,
    pub marked: &'a Marked,
    pub class: &'a Class,
    pub wording: &'a Wording,
}

impl Offerer<'_> {
    pub fn offers(&self) -> Vec<Offer> {
        let offers = match self.item.subject {
            Subject::Answer => vec![self.reading(), self.marks(), self.checked()],
            Subject::Outdated => vec![self.marks(), self.checked()],
            Subject::Unmarked => vec![self.reading(), self.marks(), self.ignore()],
            Subject::Sentences => vec![self.points(), self.marks()],
            Subject::Merit => vec![self.checked(), self.nothing_earned(), self.ignore()],
            Subject::Rivals => {
                [self.with_the_rest(), self.this_one(), self.ignore()].into_iter().chain(self.anothers()).collect()
            }
            Subject::Owner | Subject::Unmatched => {
                self.assignments().into_iter().chain([self.nothing_earned(), self.ignore()]).collect()
            }
            Subject::Decision => Vec::new(),
        };
        offers.into_iter().flatten().collect()
    }

    fn offer(&self, purpose: &str, entries: String) -> Option<Offer> {
        (!entries.is_empty()).then(|| Offer { purpose: say!(self.wording, format!("review.offer-{purpose}")), entries })
    }

    fn about_script(&self, kind: &str) -> String {
        format!("[[{kind}]]\nstudent = {}\ncontent = \"{}\"\n", quoted(&self.script.owner), self.script.content)
    }

    fn reading(&self) -> Option<Offer> {
        let Review { line, text, .. } = self.item;
        let entry = format!("{}line = {line}\nread = {}\n", self.about_script("reading"), quoted(text));
        self.offer("reading", entry).filter(|_| *line > 0)
    }

    /// An entry that ends in `award`.
    fn mark(&self, (question, piece): (usize, Piece), award: &str) -> String {
        let own = match piece {
            Piece::Whole => String::new(),
            Piece::Step(step) => format!("step = {}\n", step + 1),
            Piece::Part(part) => format!("part = {}\n", quoted(&self.key.questions[question].parts[part].label)),
        };
        format!("{}question = {}\n{own}{award}\n", self.about_script("mark"), question + 1)
    }

    /// For the marker to fill in.
    fn open_mark(&self, (question, piece): (usize, Piece)) -> String {
        let (place, out_of) =
            (place(self.key, (question, piece), self.wording), worth(&self.key.questions[question], piece));
        self.mark(
            (question, piece),
            &format!("marks = … # {}", say!(self.wording, "review.offer-worth", place = place, out_of = out_of)),
        )
    }

    fn marks(&self) -> Option<Offer> {
        let is_within_whole = |(question, piece): &(usize, Piece)| {
            *piece != Piece::Whole && self.item.pieces.contains(&(*question, Piece::Whole))
        };
        self.offer(
            "marks",
            self.item.pieces.iter().filter(|own| !is_within_whole(own)).map(|&own| self.open_mark(own)).collect(),
        )
    }

    fn points(&self) -> Option<Offer> {
        let &[(question, piece @ Piece::Part(part))] = &self.item.pieces[..] else { return None };
        let count = self.key.questions[question].parts[part].points.len();
        let award = format!("points = … # {}", say!(self.wording, "review.offer-numbers", count = count));
        self.offer("points", self.mark((question, piece), &award)).filter(|_| count > 0)
    }

    fn checked(&self) -> Option<Offer> {
        let entry = format!("{}line = {}\n", self.about_script("checked"), self.item.line);
        self.offer("checked", entry).filter(|_| !self.marked.questions.is_empty())
    }

    fn nothing_earned(&self) -> Option<Offer> {
        let zeros: String =
            (0..self.marked.questions.len()).map(|question| self.mark((question, Piece::Whole), "marks = 0")).collect();
        self.offer("zero", zeros + &self.about_script("checked")).filter(|_| !self.marked.questions.is_empty())
    }

    fn ignore(&self) -> Option<Offer> {
        let Script { name, content, .. } = self.script;
        self.offer("ignore", about_file("ignore", name, content)).filter(|_| content != NO_CONTENT)
    }

    fn without_rivals(&self) -> String {
        self.script.rivals.iter().map(|rival| about_file("ignore", &rival.name, &rival.content)).collect()
    }

    fn this_one(&self) -> Option<Offer> {
        self.offer("this-one", self.without_rivals())
    }

    /// For answers that are spread over several files.
    fn with_the_rest(&self) -> Option<Offer> {
        let is_blank =
            |question: &usize| self.marked.questions[*question].response.as_ref().is_some_and(Response::is_blank);
        let blanks =
            (0..self.marked.questions.len()).filter(is_blank).map(|question| self.open_mark((question, Piece::Whole)));
        let marks: String = blanks.collect();
        self.offer("rest", self.without_rivals() + &marks).filter(|_| !marks.is_empty())
    }

    fn anothers(&self) -> impl Iterator<Item = Option<Offer>> {
        let entry = |rival: &Rival| about_file("assign", &rival.name, &rival.content) + "student = \"…\"\n";
        let rivals = self
            .script
            .rivals
            .iter()
            .filter(|_| !self.class.is_empty() || self.script.is_known_by_name_alone())
            .take(3);
        rivals.map(move |rival| self.offer("anothers", entry(rival)))
    }

    fn assignments(&self) -> Vec<Option<Offer>> {
        let (script, entry) = (self.script, about_file("assign", &self.script.name, &self.script.content));
        let student = match script.team {
            None if script.student.is_some() => format!("student = {}\n", quoted(&script.owner)),
            _ => String::new(),
        };
        let confirmed = script.paper.as_ref().ok().map(|paper| {
            let purpose =
                say!(self.wording, "review.offer-confirm", id = Text::plain(&script.owner), paper = Text::plain(paper));
            Offer { purpose, entries: format!("{entry}{student}paper = {}\n", quoted(paper)) }
        });
        let field = if self.class.is_empty() || script.team.is_some() { "paper" } else { "student" };
        vec![confirmed, self.offer(field, format!("{entry}{field} = \"…\"\n"))]
    }
}
