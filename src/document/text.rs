//! Inline text with a few styles.
//!
//! Styles are control characters inside the string. Users' text loses its control characters on the
//! way in, so it can pass through wording templates and never turn into markup.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    /// A hypothesis, an instance or a value.
    Term = 1,
    Strong,
    Emphasis,
    Subscript,
    Superscript,
}

const STYLES: [Style; 5] = [Style::Term, Style::Strong, Style::Emphasis, Style::Subscript, Style::Superscript];
pub(super) const END: char = '\u{6}';

impl Style {
    pub(super) fn marker(self) -> char {
        char::from(self as u8)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Text(pub(super) String);

impl Text {
    pub fn plain(text: impl Display) -> Self {
        let text = text.to_string();
        let unprintable = |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
        // Each of those starts with one of these bytes, and a scan without an early exit is vectorised.
        let is_printable =
            text.bytes().fold(true, |all, byte| all & (byte >= b' ') & !matches!(byte, 0x7f | 0xc2 | 0xef))
                || !text.contains(unprintable);
        Self(if is_printable { text } else { text.replace(unprintable, " ") })
    }

    pub fn term(text: impl Display) -> Self {
        Self::plain(text).styled(Style::Term)
    }

    pub fn styled(mut self, style: Style) -> Self {
        self.0.insert(0, style.marker());
        self.0.push(END);
        self
    }

    pub fn join(parts: impl IntoIterator<Item = Text>, separator: &str) -> Self {
        let parts: Vec<String> = parts.into_iter().map(|part| part.0).filter(|part| !part.is_empty()).collect();
        Self(parts.join(separator))
    }

    /// Terms in braces.
    pub fn set(members: impl IntoIterator<Item = impl Display>) -> Self {
        Self(format!("{{{}}}", Self::join(members.into_iter().map(Self::term), ", ").0))
    }

    /// With a capital first letter, to open a sentence.
    pub fn capitalised(self) -> Self {
        let mut chars = self.0.chars();
        Self(chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The words alone, without styles.
impl Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&words(&self.0))
    }
}

impl std::ops::AddAssign for Text {
    fn add_assign(&mut self, more: Self) {
        self.0 += &more.0;
    }
}

/// Keeps the styles, for templates.
impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// For stored blocks, with their styles. Users' text comes in through [`Text::plain`].
impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self)
    }
}

impl From<Text> for tera::Value {
    fn from(text: Text) -> Self {
        text.0.into()
    }
}

impl From<&Text> for tera::Value {
    fn from(text: &Text) -> Self {
        text.0.as_str().into()
    }
}

#[derive(Debug, PartialEq)]
pub enum Span<'a> {
    Words(&'a str),
    Start(Style),
    End(Style),
}

/// A serialised [`Text`] without its styles.
pub fn words(text: &str) -> String {
    let (mut words, mut exponents) = (String::with_capacity(text.len()), Vec::new());
    for span in spans(text) {
        match span {
            Span::Words(own) => words += own,
            Span::Start(Style::Superscript) => exponents.push(words.len()),
            // Two to the tenth must not read as 210.
            Span::End(Style::Superscript) => {
                let exponent = words.split_off(exponents.pop().unwrap_or_default());
                words += &format!("^{}", operand(Text(exponent)).0);
            }
            _ => {}
        }
    }
    words
}

/// In brackets, unless it is one number or one sign.
pub(super) fn operand(text: Text) -> Text {
    let words = text.to_string();
    if words.chars().count() == 1 || words.chars().all(char::is_numeric) { text } else { Text(format!("({})", text.0)) }
}

/// Splits a serialised [`Text`] for an escape function. Every `Start` gets its `End`.
pub fn spans(mut text: &str) -> impl Iterator<Item = Span<'_>> {
    let mut open = Vec::new();
    std::iter::from_fn(move || {
        loop {
            let words = text.bytes().position(|byte| byte <= END as u8).unwrap_or(text.len());
            if words > 0 {
                let span = Span::Words(&text[..words]);
                text = &text[words..];
                return Some(span);
            }
            let Some(marker) = text.chars().next() else { return open.pop().map(Span::End) };
            text = &text[1..];
            if let Some(&style) = STYLES.iter().find(|style| style.marker() == marker) {
                open.push(style);
                return Some(Span::Start(style));
            } else if let Some(style) = open.pop() {
                return Some(Span::End(style));
            }
        }
    })
}
