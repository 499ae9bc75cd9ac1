//! One lettered part while it is put together, and then as the paper, the model answer and the key have it.

use super::look::{Case, Look};
use crate::answers::{Answer, Form, MarkingPoint, Marks, Part, Rule};
use crate::base::error::{Error, Result, excerpt};
use crate::document::{Block, Field, Text, Wording, say};
use crate::language::Language;
use crate::reading::{Vocabulary, read_value};

pub(super) struct DraftPart {
    /// Stands between this part and the one before.
    pub before: Vec<Block>,
    /// Stands between its text and the room for its answer.
    pub under: Vec<Block>,
    /// In place of the first of `answers`, for the reader of the model answer.
    pub model: Option<Vec<Block>>,
    pub weight: f64,
    pub rule: Option<Rule>,
    pub field: Field,
    pub claim: Option<serde_json::Value>,
    pub statement: Option<String>,
    pub points: Vec<MarkingPoint>,
    pub case: Option<Case>,
    /// What is printed after each number or letter, where the answer is one of them.
    pub options: Vec<String>,
    text: Text,
    form: Form,
    answers: Vec<String>,
    why: Text,
}

/// A question's parts, finished.
#[derive(Default)]
pub(super) struct Parts {
    pub paper: Vec<Block>,
    pub answers: Vec<Block>,
    pub stored: Vec<Part>,
    pub looks: Vec<Look>,
}

/// The question that some parts belong to.
pub(super) struct Holder<'a> {
    pub number: usize,
    pub language: Option<&'a dyn Language>,
    /// Whether its one part is all of it, and so needs no letter and no marks of its own on the page.
    pub is_undivided: bool,
    pub wording: &'a Wording,
}

/// A choice among words that the answer sheet knows.
pub(super) fn choice(options: &[&str], then: Option<Form>, wording: &Wording) -> Form {
    choice_worded_in("paper", options, then, wording)
}

pub(super) fn choice_worded_in(
    section: &str,
    options: &[impl AsRef<str>],
    then: Option<Form>,
    wording: &Wording,
) -> Form {
    choice_printed(options, then, |option| say!(wording, format!("{section}.choice-{option}")))
}

/// What a version space says of an instance.
pub(super) fn verdicts(then: Option<Form>, wording: &Wording) -> Form {
    choice_printed(&["yes", "no", "maybe"], then, |option| wording.verdict(option))
}

fn choice_printed(options: &[impl AsRef<str>], then: Option<Form>, print: impl Fn(&str) -> Text) -> Form {
    let options: Vec<String> = options.iter().map(|option| option.as_ref().into()).collect();
    let printed: Vec<String> = options.iter().map(|option| print(option).to_string()).collect();
    Form::Choice { printed: if printed == options { Vec::new() } else { printed }, options, then: then.map(Box::new) }
}

impl DraftPart {
    /// The first of `answers` is the model answer.
    pub fn new(text: Text, form: Form, answers: Vec<String>, why: Text) -> Self {
        let field = match &form {
            Form::Choice { options, printed, then } => Field {
                choices: if printed.is_empty() { options } else { printed }.iter().map(Text::plain).collect(),
                lines: match then.as_deref() {
                    None | Some(Form::Number) => 0,
                    Some(Form::Text) => 3,
                    Some(_) => 1,
                },
                short: (then.as_deref() == Some(&Form::Number)).then(Text::default),
                ruled: form.is_by_hand(),
                ..Field::default()
            },
            Form::Number | Form::Numbers | Form::Point => Field { short: Some(Text::default()), ..Field::default() },
            Form::Hypotheses => Field { lines: 3, ..Field::default() },
            Form::Text => Field { lines: 3, ruled: true, ..Field::default() },
            _ => Field { lines: 1, ..Field::default() },
        };
        let (before, under, model, rule, claim, statement, points, case, options) = Default::default();
        Self {
            before,
            under,
            model,
            weight: 1.0,
            rule,
            field,
            claim,
            statement,
            points,
            case,
            options,
            text,
            form,
            answers,
            why,
        }
    }

    /// What the answer sheet says above its label.
    fn asks(&self) -> String {
        let options = Text::join(self.field.choices.iter().cloned(), if self.field.stacked { " " } else { " / " });
        let options =
            if self.field.stacked || options.is_empty() { options } else { Text::plain(format!("({options})")) };
        Text::join([self.text.clone(), Text::plain(Block::in_words(&self.under)), options], " ").to_string()
    }

    /// The first lines of its model answer, and any blocks after them.
    fn model_answer(&self, wording: &Wording) -> (Text, &[Block]) {
        let numbered = self.answers[0].parse().ok().filter(|_| self.field.stacked);
        let numbered = numbered.and_then(|number: usize| self.field.choices.get(number - 1).cloned());
        match self.model.as_deref() {
            Some([Block::Paragraph { text, .. }, rest @ ..]) => (text.clone(), rest),
            Some(blocks) => (Text::default(), blocks),
            None => {
                let answer = numbered.unwrap_or_else(|| Text::plain(self.form.as_printed(&self.answers[0])));
                (say!(wording, "paper.answer", answer = answer, why = &self.why), &[])
            }
        }
    }

    /// Its text with a field or an answer, around any blocks that stand between.
    fn blocks(&self, [label, aside]: [Text; 2], field: Option<Field>, answer: Text) -> Vec<Block> {
        let (text, none) = (self.text.clone(), Text::default);
        let own = match &self.under[..] {
            [] => vec![Block::Part { label, text, aside, field, answer }],
            under => [
                &[Block::Part { label, text, aside, field: None, answer: none() }],
                under,
                &[Block::Part { label: none(), text: none(), aside: none(), field, answer }],
            ]
            .concat(),
        };
        [self.before.clone(), own].concat()
    }
}

impl Holder<'_> {
    pub fn finish(&self, parts: Vec<DraftPart>, shares: Vec<Marks>) -> Result<Parts> {
        let (mut done, wording) = (Parts::default(), self.wording);
        for ((index, part), marks) in parts.into_iter().enumerate().zip(shares) {
            let name = format!("({})", label(index));
            let margins = || match self.is_undivided {
                true => Default::default(),
                false => [Text::plain(&name), say!(wording, "paper.part-marks", marks = marks)],
            };
            let (field, (model, more)) =
                (Field { question: self.number, name: name.clone(), ..part.field.clone() }, part.model_answer(wording));
            done.paper.extend(part.blocks(margins(), Some(field), Text::default()));
            done.answers.extend(part.blocks(margins(), None, model).into_iter().chain(more.iter().cloned()));
            let (asks, why) = (part.asks(), part.why.to_string());
            let [asks, why] = [asks, why].map(|text| wording.words().symbols(&text).into_owned());
            let DraftPart { form, answers, rule, claim, statement, points, case, options, .. } = part;
            done.looks.push(Look { case, options });
            let stored = Part {
                label: label(index),
                marks,
                asks,
                form,
                answers,
                right: Vec::new(),
                rule,
                why,
                claim,
                statement,
                points,
            };
            prove_readable(done.stored.push_mut(stored), self.language)?;
        }
        Ok(done)
    }
}

/// Types a part's answers, and refuses one that the reader would not read back as itself.
fn prove_readable(part: &mut Part, language: Option<&dyn Language>) -> Result<()> {
    let read = |text: &str| read_value(&part.form, language, text, Vocabulary::builtin()).certain();
    let typed = |text: &String| {
        Answer::parse(&part.form, language, text).filter(|answer| read(text).as_ref() == Some(answer)).ok_or_else(
            || {
                let cause =
                    format!("the answer `{}` to part ({}) would not be read as it is meant", excerpt(text), part.label);
                Error::new(cause, "rename any value that reads like another or like a symbol")
            },
        )
    };
    part.right = part.answers.iter().map(typed).collect::<Result<_>>()?;
    Ok(())
}

/// a to z, then aa, ab and so on.
pub fn label(index: usize) -> String {
    let letter = |index: usize| char::from(b'a' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(letter).into_iter().chain([letter(index)]).collect()
}
