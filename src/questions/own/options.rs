//! A choice's options as one paper shows them.

use std::sync::LazyLock;

use rand::seq::SliceRandom;
use regex::Regex;

use crate::answers::{Answer, Form};
use crate::base::error::{Error, Result};
use crate::reading::{Vocabulary, read_value};
use crate::sampler::Stream;

/// Without the `A)` or `(a)` that each may have been pasted with.
pub fn unlettered(options: &[String]) -> Vec<&str> {
    static LETTER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\(?([A-Za-z])[.):] +").expect("a pattern"));
    let bare = options.iter().enumerate().map(|(place, option)| {
        let found = LETTER.captures(option).filter(|own| own[1].to_uppercase().starts_with(Form::letter(place)))?;
        Some(&option[found[0].len()..])
    });
    bare.collect::<Option<_>>().unwrap_or_else(|| options.iter().map(String::as_str).collect())
}

/// A random order, in which an option such as "None of the above" keeps its place.
pub fn shuffled(options: &[&str], stream: &mut Stream) -> Result<Vec<usize>> {
    static LETTERS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b([A-Z])\)? (?:and|or|nor|&|but not) \(?([A-Z])\b").expect("a pattern"));
    static OTHERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^(?:all|none|both|neither|any) (?:of )?(?:the )?(?:above|these|them|others?|previous)\b")
            .expect("a pattern")
    });
    let is_letter = |name: &str| name.chars().all(|own| own <= Form::letter(options.len() - 1));
    let names_letters =
        |option: &&&str| LETTERS.captures_iter(option).any(|own| is_letter(&own[1]) && is_letter(&own[2]));
    if let Some(option) = options.iter().find(names_letters) {
        let remedy = "remove `shuffle`; or, if the letters name something else, write them like $A$";
        return Err(Error::new(format!("`{option}` names letters, which shuffling would change"), remedy).at("options"));
    }
    let mut order = Vec::from_iter(0..options.len());
    order.split_mut(|&index| OTHERS.is_match(options[index])).for_each(|run| run.shuffle(stream));
    Ok(order)
}

/// Refuses options of which one, or its letter, would be read as another.
pub fn check_told_apart(form: &Form, options: &[String]) -> Result<()> {
    for (place, option) in options.iter().enumerate() {
        let is_another = |text: &str| match read_value(form, None, text, Vocabulary::builtin()).answer {
            Some(Answer::Options { chosen, .. }) => !chosen.iter().eq([&place]),
            _ => true,
        };
        if is_another(option) || is_another(&Form::letter(place).to_string()) {
            let cause = format!(
                "option {}, `{option}`, cannot be told from another option or from a letter",
                Form::letter(place)
            );
            return Err(Error::new(
                cause,
                "word each option in its own way, and write a lone letter as, say, `the set B`",
            )
            .at("options"));
        }
    }
    Ok(())
}
