//! One part's answer, read by its form.

use super::choice::{Finding, Options};
use super::options::OwnOptions;
use super::{notation, numbers};
use crate::answers::{Answer, Form, Leniency};
use crate::base::error::{Error, excerpt};
use crate::base::limits;
use crate::language::Language;
use crate::reading::cue::Cue;
use crate::reading::vocabulary::Vocabulary;
use crate::reading::words::Word;

/// As much of an answer as could be read.
#[derive(Debug, Default)]
pub struct Reading {
    pub answer: Option<Answer>,
    /// Why it, or some of it, could not be read.
    pub fault: Option<Error>,
    /// Other answers that the text may just as well mean.
    pub rivals: Vec<Answer>,
    /// Those that it could mean at a stretch.
    pub outsiders: Vec<Answer>,
    /// Whether words that were passed over might change it.
    pub is_unsure: bool,
    /// Whether they might just as well make a right answer wrong: "not 18", "yes, but only for G".
    pub is_qualified: bool,
    /// Whether only what follows a choice is in doubt.
    pub is_about_follow_up: bool,
    pub leniencies: Vec<Leniency>,
}

impl From<Answer> for Reading {
    fn from(answer: Answer) -> Self {
        Self { answer: Some(answer), ..Self::default() }
    }
}

impl From<Error> for Reading {
    fn from(fault: Error) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }
}

impl Reading {
    /// The answer, if nothing about it is in doubt.
    pub fn certain(self) -> Option<Answer> {
        self.answer.filter(|_| self.fault.is_none() && self.rivals.is_empty() && !self.is_unsure && !self.is_qualified)
    }
}

/// The words before any "because", or any remark in brackets.
pub fn unexplained<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let opens_remark = |at: usize| {
        words[at].text == "(" && words.get(at + 1).is_some_and(|next| next.text.len() > 1 && next.is_lettered())
    };
    &words[..(1..words.len()).find(|&at| words[at].is(Cue::Because) || opens_remark(at)).unwrap_or(words.len())]
}

pub fn read(form: &Form, language: Option<&dyn Language>, text: &str, vocabulary: &Vocabulary) -> Reading {
    if let Some(plain) = form.choose(text) {
        return plain.into();
    } else if *form == Form::Text {
        return Answer::Text(text.into()).into();
    } else if let Err(fault) = limits::ANSWER_TEXT.check(text.len()) {
        return fault.into();
    }
    let words = || vocabulary.words(text);
    let or_else = |reading: Option<Reading>, what: &str, example: &str| {
        let fault = || Error::new(format!("`{}` is not {what}", excerpt(text)), format!("write it like {example}"));
        reading.unwrap_or_else(|| fault().into())
    };
    match form {
        Form::Choice { options, printed, then } => {
            let has_correction = matches!(then.as_deref(), Some(Form::Choice { .. }));
            let options = Options { names: options, printed, has_correction, vocabulary };
            if form.is_by_hand() {
                justified(&options, text)
            } else {
                choice(&options, then.as_deref(), language, text)
            }
        }
        Form::Options { options, several } => OwnOptions { texts: options, several: *several, vocabulary }.read(text),
        Form::Number => or_else(numbers::count(&words(), vocabulary), "one whole number", "24, 3*8 or 2^24"),
        Form::Numbers => or_else(numbers::list(&words()), "a list of numbers", "1, 3 or none"),
        Form::Point => or_else(numbers::point(&words()), "a point", "(2, 3)"),
        _ => notation::read(form, language, text, vocabulary),
    }
}

fn choice(options: &Options, then: Option<&Form>, language: Option<&dyn Language>, text: &str) -> Reading {
    let (words, ticked) = (options.vocabulary.words(text), options.ticked(text));
    let is_ticked = ticked.is_some();
    let Finding::One(chosen) = ticked.unwrap_or_else(|| options.find(&words)) else {
        let remedy = format!(
            "write one of: {}",
            if options.printed.is_empty() { options.names } else { options.printed }.join(", ")
        );
        return Error::new(format!("`{}` is not one clear choice", excerpt(text)), remedy).into();
    };
    let with = |more: Option<Answer>| Answer::Choice(chosen.option, more.map(Box::new));
    // What goes with a choice follows it, or else leads up to it: "2 of 6, so maybe".
    let around = match is_ticked {
        true => [text.rsplit_once(',').map_or("", |(_, more)| more), ""],
        false => [&text[words[chosen.span.end - 1].end()..], &text[..words[chosen.span.start].offset]],
    };
    let around = around.map(|text| text.trim_matches([' ', ',', ';', ':', '.', '\n', '\t']).trim_start_matches("- "));
    let mut said =
        around.into_iter().filter(|text| text.contains(|c: char| c.is_alphanumeric() || "?⊥{\"".contains(c)));
    let more = then.zip(said.next()).map(|(then, text)| read(then, language, text, options.vocabulary));
    let more = more.unwrap_or_default();
    Reading {
        answer: Some(with(more.answer)),
        rivals: more.rivals.into_iter().map(Some).map(with).collect(),
        outsiders: more.outsiders.into_iter().map(Some).map(with).collect(),
        is_unsure: more.is_unsure || !chosen.is_sure,
        is_qualified: more.is_qualified || chosen.is_qualified,
        is_about_follow_up: chosen.is_sure && !chosen.is_qualified,
        ..more
    }
}

/// A verdict and the sentences that argue for it. Those may deny and compare at will, so an opening verdict decides.
fn justified(options: &Options, text: &str) -> Reading {
    let words = options.vocabulary.words(text);
    let ends_clause = |word: &Word| ",.;:(-\n".contains(word.text) || word.is(Cue::Because);
    let (opening, rest) =
        text.split_at(words.iter().skip(1).find(|word| ends_clause(word)).map_or(text.len(), |end| end.offset));
    let verdict = choice(options, None, None, opening).certain().filter(|_| options.ticked(text).is_none());
    let whole = choice(options, None, None, text);
    let Some(Answer::Choice(option, _)) = verdict.clone().or(whole.answer.clone()) else { return whole };
    let is_argued = match verdict {
        Some(_) => rest.contains(char::is_alphanumeric) || words.len() > 5,
        None => words.iter().filter(|word| word.is_lettered()).count() > 3,
    };
    let argument = if verdict.is_some() && rest.contains(char::is_alphanumeric) { rest } else { text };
    let argument = Answer::Text(argument.trim_start_matches([',', '.', ';', ':', '-', ' ', '\n']).into());
    Reading {
        is_unsure: if verdict.is_some() { whole.answer != verdict } else { whole.is_unsure || whole.is_qualified },
        ..Answer::Choice(option, is_argued.then(|| argument.into())).into()
    }
}
