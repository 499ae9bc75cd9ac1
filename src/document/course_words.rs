//! A course's own names for the algorithm, the borders, the two extreme hypotheses and the verdicts.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, NoExpand, Regex};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Block, Text};
use crate::base::error::{Error, Result};

/// Each replaces the usual word on papers, in keys and in feedback, and students may answer in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CourseWords {
    /// For "candidate elimination", with any article: "the version space algorithm".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<String>,
    /// For "border".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub border: Option<String>,
    /// Its plural, if that is irregular.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub borders: Option<String>,
    /// One word for G.
    #[serde(rename = "G", alias = "g", skip_serializing_if = "Option::is_none")]
    pub general: Option<String>,
    /// One word for S.
    #[serde(rename = "S", alias = "s", skip_serializing_if = "Option::is_none")]
    pub specific: Option<String>,
    /// For the tuple that is all `?`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<String>,
    /// For ⊥.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bottom: Option<String>,
    /// The verdict on an instance that every hypothesis covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yes: Option<String>,
    /// On one that none covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no: Option<String>,
    /// On any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maybe: Option<String>,
}

/// What is renamed in a sentence. Tera's tags and terms are matched first, so that nothing inside them is.
static USUAL: LazyLock<Regex> = LazyLock::new(|| {
    let pieces = [
        r"\{\{ (?<variable>side|own|other) \}\}",
        r"\{\{.*?\}\}|\{%.*?%\}|\x01[^\x06]*\x06|Find-S",
        r"(?<algorithm>[Cc]andidate[ -]elimination)",
        r"\b(?<article>[Aa] )?(?<border>[Bb]orders?)\b",
        r"\b(?<letter>[GS])(?<index>[0-9]*)\b",
        r"(?<open>[\x03“])(?<verdict>yes|no|maybe)(?<close>[\x06”])",
    ];
    Regex::new(&pieces.join("|")).expect("a pattern")
});

impl CourseWords {
    pub fn are_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn check(&self) -> Result<()> {
        const LONGEST: usize = 60;
        let serde_json::Value::Object(given) = serde_json::json!(self) else { return Ok(()) };
        let usual =
            [("G", "G"), ("S", "S"), ("top", "⊤"), ("bottom", "⊥"), ("yes", "yes"), ("no", "no"), ("maybe", "maybe")];
        let check = |(field, name): (&String, &serde_json::Value)| {
            let name = name.as_str().unwrap_or_default();
            let mut names =
                given.iter().map(|(own, name)| (own.as_str(), name.as_str().unwrap_or_default())).chain(usual);
            let is_anothers = |(own, other): &(&str, &str)| {
                own != field && *own != "borders" && field != "borders" && other.to_lowercase() == name.to_lowercase()
            };
            let fault = if name.trim() != name || !(1..=LONGEST).contains(&name.chars().count()) {
                Error::new(
                    format!("`{field}` is no name"),
                    format!("use 1 to {LONGEST} characters, with no space around them"),
                )
            } else if name.contains(|c: char| c.is_control() || "{}".contains(c)) {
                Error::new(format!("`{field}` has a brace or a line break in it"), "leave it out; braces enclose a set")
            } else if ["G", "S"].contains(&field.as_str()) && !name.chars().all(char::is_alphabetic) {
                Error::new(format!("`{field}` must be one word, since a step's number follows it"), "use letters only")
            } else if field == "borders" && self.border.is_none() {
                Error::new("`borders` is the plural of `border`, which is not given", "add `border`")
            } else if let Some((other, _)) = names.find(is_anothers) {
                Error::new(format!("`{name}` would name both `{field}` and `{other}`"), "choose another word")
            } else {
                return Ok(());
            };
            Err(fault.at("words").quoting(&format!("\n{field} ")))
        };
        Error::gather(given.iter().map(check)).map(drop)
    }

    pub fn verdict(&self, name: &str) -> Option<&str> {
        [("yes", &self.yes), ("no", &self.no), ("maybe", &self.maybe)].iter().find(|own| own.0 == name)?.1.as_deref()
    }

    /// The name of the border with this letter.
    pub fn side<'a>(&'a self, letter: &'a str) -> &'a str {
        if letter == "G" { &self.general } else { &self.specific }.as_deref().unwrap_or(letter)
    }

    pub fn plural(&self) -> Option<String> {
        let regular = |border: &String| match border.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel)) {
            Some(stem) => format!("{stem}ies"),
            None => format!("{border}s"),
        };
        self.borders.clone().or_else(|| self.border.as_ref().map(regular))
    }

    /// One of the product's own sentences, or a phrase's template, in these words.
    pub fn prose<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.are_usual() {
            return text.into();
        }
        USUAL.replace_all(text, |found: &Captures| self.renamed(found).unwrap_or_else(|| found[0].into()))
    }

    fn renamed(&self, found: &Captures) -> Option<String> {
        let cased = |name: String| match found[0].starts_with(char::is_uppercase) {
            true => Text::plain(name).capitalised().to_string(),
            false => name,
        };
        if let Some(variable) = found.name("variable").map(|name| name.as_str()) {
            let (g, s) = (self.side("G"), self.side("S"));
            Some(format!(
                "{{% if {variable} == 'G' %}}{g}{{% elif {variable} == 'S' %}}{s}{{% else %}}{}{{% endif %}}",
                &found[0]
            ))
        } else if found.name("algorithm").is_some() {
            self.algorithm.clone().map(cased)
        } else if let Some(border) = found.name("border") {
            let name = if border.as_str().ends_with('s') { self.plural() } else { self.border.clone() }?;
            let article = found.name("article").map_or("", |_| if name.starts_with(is_vowel) { "an " } else { "a " });
            Some(cased(format!("{article}{name}")))
        } else if let Some(letter) = found.name("letter") {
            Some(format!("{}{}", self.side(letter.as_str()), &found["index"]))
        } else {
            Some(format!("{}{}{}", found.name("open")?.as_str(), self.verdict(&found["verdict"])?, &found["close"]))
        }
    }

    /// A line that opens like `G2 =`, with the border under its name.
    pub fn labels<'t>(&self, line: &'t str) -> Cow<'t, str> {
        static LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^([GS])([0-9]+ =)").expect("a pattern"));
        LABEL.replace(line, |found: &Captures| format!("{}{}", self.side(&found[1]), &found[2]))
    }

    /// With the top and the bottom under their names. Neither sign means anything else, so any text may pass through.
    pub fn symbols<'t>(&self, text: &'t str) -> Cow<'t, str> {
        static TOP: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[\?(?:, \?)*\]").expect("a pattern"));
        let text = self.top.as_ref().map_or(text.into(), |top| TOP.replace_all(text, NoExpand(top)));
        self.bottom.as_ref().map_or(text.clone(), |bottom| text.replace('⊥', bottom).into())
    }

    /// The same for whole blocks.
    pub fn put_symbols(&self, blocks: &mut [Block]) {
        if self.top.is_some() || self.bottom.is_some() {
            blocks.iter_mut().flat_map(Block::texts).for_each(|text| text.0 = self.symbols(&text.0).into());
        }
    }
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter.to_ascii_lowercase())
}
