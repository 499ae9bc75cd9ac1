//! Sorts what a student wrote by question.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::cue::Cue;
use super::parts::{label_of, read_value};
use super::sheet::{Item, without_prompts};
use super::submission::header_field;
use super::transcript::Line;
use super::vocabulary::Vocabulary;
use crate::answers::{Blank, Blanks, Doubt, Form, Layout, Loss, Place, Stake, Why};

/// A line of the student's own.
#[derive(Debug, Clone)]
pub struct Row<'a> {
    pub line: usize,
    pub text: Cow<'a, str>,
    /// Whether one of the sheet's prompts stands right above it.
    pub follows_prompt: bool,
}

impl<'a> Row<'a> {
    pub fn new(line: usize, text: impl Into<Cow<'a, str>>) -> Self {
        Self { line, text: text.into(), follows_prompt: false }
    }

    /// Whether it is more than a label.
    pub fn has_content(&self) -> bool {
        let answer = label_of(&self.text).map_or(&*self.text, |(_, rest)| rest);
        !answer.trim_end().ends_with(['=', ':'])
            && answer.contains(|c: char| c.is_alphanumeric() || "?⊥[{<".contains(c))
    }

    /// The row from a byte on.
    fn from(&self, start: usize) -> Self {
        let text = match &self.text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[start..]),
            Cow::Owned(text) => Cow::Owned(text[start..].to_owned()),
        };
        Self { text, ..*self }
    }

    /// Whether it starts like `G2 =` or `S:`.
    pub fn is_border(&self) -> bool {
        let name = self.text.split(['=', ':']).next().filter(|name| name.len() < self.text.len()).unwrap_or_default();
        name.trim_end_matches(|c: char| c.is_ascii_digit() || "_ []".contains(c)).len() == 1
            && name.starts_with(['G', 'S'])
    }
}

pub struct Sections<'a> {
    pub questions: Vec<Vec<Row<'a>>>,
    pub doubts: Vec<Doubt>,
    /// The first line that is neither the sheet's own nor a bare label.
    pub first_content: Option<usize>,
}

/// Where the rows go.
#[derive(Clone, Copy, PartialEq)]
enum Under {
    NoHeading,
    Question(usize),
    /// A question that the paper lacks, with the line of its heading.
    Unknown {
        number: usize,
        line: usize,
    },
}

struct Sorter<'a, 'v> {
    sections: Sections<'a>,
    under: Under,
    before: Vec<Row<'a>>,
    /// For each question that has a heading, what follows the number if that may be no more than a title.
    headings: Vec<Option<Row<'a>>>,
    /// The numbers that stand in a heading with nothing after it.
    bare_headings: Vec<usize>,
    layout: &'v Layout,
    vocabulary: &'v Vocabulary,
}

impl<'a> Sections<'a> {
    pub fn new(layout: &Layout, lines: &[&'a Line], vocabulary: &Vocabulary) -> Self {
        let count = layout.questions.len();
        let sections = Self { questions: vec![Vec::new(); count], doubts: Vec::new(), first_content: None };
        let has_free_answers = layout.questions.iter().flat_map(Blanks::parts).any(|blank| blank.form.is_free());
        let headings =
            lines.iter().filter(|_| has_free_answers).filter_map(|line| question_heading(&line.text, vocabulary));
        let mut sorter = Sorter {
            bare_headings: headings.filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number).collect(),
            sections,
            under: Under::NoHeading,
            before: Vec::new(),
            headings: vec![None; count],
            layout,
            vocabulary,
        };
        for item in without_prompts(layout, lines) {
            match item {
                Item::Row(row) => sorter.add(row),
                Item::Comment { line, may_answer } => {
                    let question = if let Under::Question(index) = sorter.under { Some(index) } else { None };
                    sorter.sections.first_content.get_or_insert(line);
                    let doubt = Doubt { question, ..Doubt::new(Place::Line(line), Why::TypedOnPrompt, Loss::Blank) };
                    sorter.sections.doubts.extend(may_answer.then_some(doubt));
                }
            }
        }
        sorter.finish()
    }
}

impl<'a> Sorter<'a, '_> {
    fn add(&mut self, mut row: Row<'a>) {
        // In a rewrapped sheet, a heading may stand in the middle of a line.
        while let Some(at) = row.text.find(" Question ").filter(|at| self.is_next_heading(&row.text[at + 1..])) {
            self.add_whole(Row::new(row.line, row.text[..at].to_owned()));
            row = row.from(at + 1);
        }
        self.add_whole(row);
    }

    fn is_next_heading(&self, text: &str) -> bool {
        let next = if let Under::Question(index) = self.under { index + 2 } else { 1 };
        let opens = |rest: &str| rest.is_empty() || label_of(rest).is_some() || Row::new(0, rest).is_border();
        question_heading(text, self.vocabulary).is_some_and(|(number, rest)| number >= next && opens(rest))
    }

    fn add_whole(&mut self, mut row: Row<'a>) {
        let count = self.headings.len();
        let is_in_essay = self.is_in_essay();
        let may_open = |number: usize| !is_in_essay || self.is_unopened(number);
        let numbered = self.lone_choice(&row.text).or_else(|| self.numbered_part(&row.text));
        let heading =
            question_heading(&row.text, self.vocabulary).filter(|(own, rest)| rest.is_empty() || may_open(*own));
        let has_begun = self.under != Under::NoHeading || self.sections.first_content.is_some();
        if header_field(&row.text).is_some() && !(is_in_essay && has_begun) {
            return;
        } else if let Some((index, text)) =
            numbered.filter(|(index, _)| may_open(index + 1) || self.is_numbered_on(*index))
        {
            (self.under, row.text) = (Under::Question(index), text.into());
            self.headings[index].get_or_insert(Row::new(row.line, ""));
        } else if let Some((number, rest)) = heading {
            row = row.from(row.text.len() - rest.len());
            // A lone question may have any number in the homework that it came from.
            let index = if count == 1 { Some(0) } else { number.checked_sub(1).filter(|&index| index < count) };
            self.under = index.map_or(Under::Unknown { number, line: row.line }, Under::Question);
            let opens_essay = index.is_some_and(|index| self.is_essay(index)) && !row.text.is_empty();
            let is_title =
                label_of(&row.text).is_none() && !row.text.contains(['=', '[', '{', '<', '⟨']) && !opens_essay;
            if let Some(index) = index {
                self.headings[index] = Some(if is_title { row.clone() } else { Row::new(row.line, "") });
            }
            if is_title {
                return;
            }
        }
        if self.sections.first_content.is_none() && row.has_content() {
            self.sections.first_content = Some(row.line);
        }
        if !is_in_essay && self.is_correction(&row.text) {
            self.sections.doubts.push(Doubt::new(Place::Line(row.line), Why::Correction, Stake::Always(None)));
        }
        match self.under {
            Under::NoHeading => self.before.push(row),
            Under::Question(index) => self.sections.questions[index].push(row),
            Under::Unknown { number, line } if row.has_content() => {
                let place = Place::Line(line);
                if self.sections.doubts.last().is_none_or(|last| last.place != place) {
                    self.sections.doubts.push(Doubt::new(place, Why::NoSuchQuestion(number), Loss::Any));
                }
            }
            Under::Unknown { .. } => {}
        }
    }

    fn is_essay(&self, index: usize) -> bool {
        matches!(self.layout.questions[index], Blanks::Parts { ref parts, .. } if parts.iter().all(|own| own.form == Form::Text))
    }

    /// Whether the rows go to sentences for a person, which may name other questions and have numbered lists.
    fn is_in_essay(&self) -> bool {
        let index = match self.under {
            Under::Question(index) => index,
            Under::NoHeading if self.headings.len() == 1 => 0,
            _ => return false,
        };
        self.layout.questions[index].parts().iter().any(|blank| blank.form.is_by_hand())
    }

    /// Whether a question has no heading so far, and no plain one further on.
    fn is_unopened(&self, number: usize) -> bool {
        number.checked_sub(1).and_then(|index| self.headings.get(index)).is_some_and(Option::is_none)
            && !self.bare_headings.contains(&number)
    }

    /// Whether the rows go to a question whose parts each carry its number, as in `2a`, `2b`.
    fn is_numbered_on(&self, index: usize) -> bool {
        self.under == Under::Question(index)
            && self.layout.questions[index].parts().len() > 1
            && !self.bare_headings.contains(&(index + 1))
    }

    /// `3. B`, for a question with no heading that is one choice among a lecturer's options.
    fn lone_choice(&self, line: &str) -> Option<(usize, String)> {
        let (digits, answer) =
            line.starts_with(|c: char| c.is_ascii_digit()).then(|| line.split_once(['.', ')', ':', ' ']))??;
        let index = digits.parse().ok().filter(|&number| self.is_unopened(number))? - 1;
        let [Blank { label, form: form @ Form::Options { .. }, .. }] = self.layout.questions[index].parts() else {
            return None;
        };
        let is_part = label_of(answer).is_some_and(|(own, rest)| own == *label && !rest.is_empty());
        read_value(form, None, answer, self.vocabulary)
            .certain()
            .filter(|_| !is_part)
            .map(|_| (index, format!("({label}) {answer}")))
    }

    /// `2a no`, `Q2(a) no` or `2.1 no`: the question, from 0, and the line under the part's own label.
    fn numbered_part(&self, line: &str) -> Option<(usize, String)> {
        static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^[Qq]?([0-9]{1,3})(?:[ .]{0,2}\(?([A-Za-z])|\.([0-9]{1,2}))(?:[).:]|\s|$)").expect("a pattern")
        });
        let found =
            line.starts_with(|c: char| c.is_ascii_digit() || "Qq".contains(c)).then(|| NUMBERED.captures(line))??;
        let index = found[1].parse::<usize>().ok()?.checked_sub(1)?;
        let Blanks::Parts { parts, .. } = self.layout.questions.get(index)? else { return None };
        let (label, answer) = (found.get(2), &line[found[0].len()..]);
        let part = match label {
            Some(letter) => parts.iter().find(|part| part.label.eq_ignore_ascii_case(letter.as_str()))?,
            None => parts.get(found[3].parse::<usize>().ok()?.checked_sub(1)?).filter(|_| !answer.trim().is_empty())?,
        };
        Some((index, format!("({}) {answer}", part.label)))
    }

    /// Whether a line changes an earlier answer in words. One that gives the answer anew is read as any other.
    fn is_correction(&self, line: &str) -> bool {
        let opening = &line[..line.floor_char_boundary(16)];
        !line.starts_with('(')
            && !line.contains('=')
            && self.vocabulary.words(opening).first().is_some_and(|word| word.is(Cue::Correction))
    }

    /// With no heading in known words, a number that stands above a question's first label is one: `2.`, `Oppgave 2`, `2(a)`.
    fn sort_by_bare_numbers(&mut self) {
        let (rows, count) = (std::mem::take(&mut self.before), self.headings.len());
        let mut current = None;
        for (at, row) in rows.iter().enumerate() {
            let is_first = |row: &Row| label_of(&row.text).is_some_and(|(label, _)| label == "a") || row.is_border();
            let words = self.vocabulary.words(&row.text[..row.text.floor_char_boundary(40)]);
            let is_title = words.len() <= 3
                && !words.iter().any(|word| word.is_any(&[Cue::Step, Cue::Example]))
                && !row.is_border()
                && label_of(&row.text).is_none();
            let is_prefixed = row.text.starts_with(|c: char| c.is_ascii_digit()) && label_of(&row.text).is_some();
            let opens = |next: &Row| is_first(next) && (label_of(&next.text).is_some() || current.is_none());
            let number = words
                .iter()
                .find_map(|word| word.number())
                .filter(|number| (1..=count).contains(number) && Some(number - 1) >= current);
            let number = number.filter(|_| is_prefixed || (is_title && rows.get(at + 1).is_some_and(opens)));
            current = number.map(|number| number - 1).or(current);
            match current {
                Some(index) if number.is_none() || is_prefixed => self.sections.questions[index].push(row.clone()),
                Some(_) => {}
                None => self.before.push(row.clone()),
            }
            current.inspect(|&index| self.headings[index] = Some(Row::new(row.line, "")));
        }
    }

    fn finish(mut self) -> Sections<'a> {
        if self.headings.len() > 1 && self.headings.iter().all(Option::is_none) {
            self.sort_by_bare_numbers();
        }
        let Self { mut sections, before, headings, layout, .. } = self;
        let is_trace = |index: &usize| matches!(layout.questions[*index], Blanks::Trace { .. });
        let has_border = before.iter().any(Row::is_border);
        let is_labelled = has_border || before.iter().any(|row| label_of(&row.text).is_some());
        let default = (0..headings.len()).find(|index| is_trace(index) && (has_border || !is_labelled)).unwrap_or(0);
        // A title page is no answer to a question that has no heading.
        let is_preamble = !is_labelled
            && headings.iter().any(Option::is_some)
            && !before.iter().any(|row| row.text.contains(['[', '{', '<', '⟨']));
        let mut stray = None;
        match headings.get(default) {
            Some(heading)
                if headings.len() == 1 && (is_trace(&0) || !is_preamble) || (heading.is_none() && !is_preamble) =>
            {
                _ = sections.questions[default].splice(..0, before)
            }
            _ => {
                stray = before
                    .iter()
                    .find(|row| row.has_content() && (row.is_border() || label_of(&row.text).is_some()))
                    .map(|row| row.line)
            }
        }
        sections.doubts.extend(stray.map(|line| Doubt::new(Place::Line(line), Why::NoHeading, Loss::Any)));
        let mut is_missing = false;
        for (rows, heading) in sections.questions.iter_mut().zip(headings) {
            is_missing |= rows.is_empty() && heading.is_none();
            // "Question 3: true" has its answer where others have a title.
            rows.extend(heading.filter(|title| title.has_content() && rows.is_empty()));
        }
        let mut questions = layout.questions.iter().zip(&sections.questions).filter(|_| is_missing);
        let misplaced = questions.find_map(|(blanks, rows)| misplaced(blanks, rows));
        sections.doubts.extend(misplaced.map(|line| Doubt::new(Place::Line(line), Why::NoHeading, Loss::Blank)));
        sections
    }
}

/// The first line under a question that looks like the start of another.
fn misplaced(blanks: &Blanks, rows: &[Row]) -> Option<usize> {
    let labels: Vec<Option<String>> = rows.iter().map(|row| label_of(&row.text).map(|(label, _)| label)).collect();
    let is_first = |row: &Row| row.is_border() && row.text.starts_with("G1");
    let is_foreign = |at: &usize| match blanks {
        Blanks::Trace { parts, .. } => {
            parts.is_empty() && (labels[*at].is_some() && !rows[*at].is_border() || rows[*at].text.contains("(a)"))
                || is_first(&rows[*at]) && rows[..*at].iter().any(|row| row.text.starts_with("G2"))
        }
        Blanks::Parts { parts, .. } => {
            let is_again = labels[*at].as_ref().is_some_and(|own| {
                own == "a" && labels[..*at].iter().any(Option::is_some) || parts.iter().all(|part| part.label != *own)
            });
            is_again || is_first(&rows[*at]) || rows[*at].text.match_indices("(a)").any(|(start, _)| start > 0)
        }
    };
    (0..rows.len()).find(is_foreign).map(|at| rows[at].line)
}

/// The number in `Question 2` or `Q2`, and what follows it.
pub fn question_heading<'t>(line: &'t str, vocabulary: &Vocabulary) -> Option<(usize, &'t str)> {
    let word = line.find(|c: char| !c.is_alphabetic()).filter(|&end| end > 1 || line.starts_with(['Q', 'q']))?;
    let rest = line[word..].trim_start_matches([' ', '.', '#', '\t']);
    let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
    let number = rest[..digits].parse().ok().filter(|_| vocabulary.means(&line[..word], Cue::Question))?;
    let after = rest[digits..].trim_start_matches([' ', '.', ':', ')', '-', '\t']);
    (word > 1
        || after.is_empty()
        || !rest[digits..].starts_with(' ')
        || label_of(after).is_some()
        || Row::new(0, after).is_border())
    .then_some((number, after))
}
