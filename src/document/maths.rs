//! Simple maths in LaTeX's notation as styled text on one line, which every format can show.

use pulldown_latex::event::{
    Content, DelimiterType, Event, Font, Grouping, ScriptPosition, ScriptType, StateChange, Visual,
};
use pulldown_latex::{Parser, Storage};
use unicode_normalization::UnicodeNormalization;

use super::text::{Style, Text, operand};
use crate::base::error::{Error, Result, excerpt};
use crate::base::limits;

pub fn set(source: &str) -> Result<Text> {
    let refuse = |cause: &str, remedy: &str| Error::new(format!("the maths `{}` {cause}", excerpt(source)), remedy);
    limits::FORMULA.check(source.len())?;
    let storage = Storage::new();
    let events = Parser::new(source, &storage).collect::<std::result::Result<Vec<_>, _>>().map_err(|error| {
        let cause = error.to_string();
        refuse(&format!("has a {}", cause.lines().next().unwrap_or_default()), "write it as LaTeX, in single quotes")
    })?;
    let mut line = Line { events: events.into_iter(), font: None, is_tight: false };
    line.row().ok_or_else(|| {
        refuse(
            "does not fit on one line",
            "write it another way, such as C(n, 2) or ¬(A ∪ B), or use a table or a picture",
        )
    })
}

/// One letter or sign with a combining mark; `None` for more than one.
fn accented(text: &Text, mark: char) -> Option<Text> {
    let base = text.to_string();
    (base.chars().count() == 1).then(|| Text(text.0.replace(&base, &String::from_iter(format!("{base}{mark}").nfc()))))
}

struct Line<'a> {
    events: std::vec::IntoIter<Event<'a>>,
    font: Option<Font>,
    /// In an index or an exponent, operators get no space.
    is_tight: bool,
}

/// What decides the space beside an element.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Operand,
    Opening,
    Closing,
    Function,
    Operator,
    Relation,
    Comma,
}

impl Line<'_> {
    /// The elements up to the end of their group; `None` for what takes more than a line.
    fn row(&mut self) -> Option<Text> {
        use Class::*;
        let (font, mut row, mut before) = (self.font, Text::default(), Opening);
        while let Some(event) = self.events.next().filter(|event| *event != Event::End) {
            let (text, class) = self.element(event)?;
            let is_sign = class == Operator && !matches!(before, Operand | Closing);
            let class = if is_sign { Opening } else { class };
            let is_spaced = matches!(
                (before, class),
                (Operator | Relation | Comma, _)
                    | (Operand | Closing, Operator | Relation | Function)
                    | (Function, Operand)
            );
            if !text.is_empty() {
                row += Text::plain(if is_spaced && !self.is_tight { " " } else { "" });
                row += text;
                before = class;
            }
        }
        self.font = font;
        Some(row)
    }

    fn next(&mut self) -> Option<(Text, Class)> {
        let event = self.events.next()?;
        self.element(event)
    }

    fn element(&mut self, event: Event) -> Option<(Text, Class)> {
        let around = |open: Option<char>, inner: Text, close: Option<char>| {
            Text::join([open.map(Text::plain), Some(inner), close.map(Text::plain)].into_iter().flatten(), "")
        };
        let text = match event {
            Event::Content(content) => return Some(self.content(content)),
            Event::Begin(Grouping::Normal) => self.row()?,
            Event::Begin(Grouping::LeftRight(open, close)) => around(open, self.row()?, close),
            Event::Script { ty, position } => return self.scripted(ty, position),
            Event::Visual(Visual::Fraction(bar)) if bar.is_none_or(|bar| bar.value > 0.0) => self.fraction()?,
            Event::Visual(Visual::SquareRoot) => around(Some('√'), operand(self.next()?.0), None),
            Event::Visual(Visual::Negation) => {
                let (text, class) = self.next()?;
                return Some((accented(&text, '\u{338}')?, class));
            }
            Event::Space { width, .. } => Text::plain(if width.is_some_and(|own| own.value > 0.0) { " " } else { "" }),
            Event::StateChange(change) => {
                if let StateChange::Font(font) = change {
                    self.font = font;
                }
                Text::default()
            }
            Event::Begin(_) | Event::End | Event::EnvironmentFlow(_) | Event::Visual(_) => return None,
        };
        Some((text, Class::Operand))
    }

    /// Bracketed whole where a factor could follow, since `1/2 x` has two readings.
    fn fraction(&mut self) -> Option<Text> {
        let (above, below) = (operand(self.next()?.0), operand(self.next()?.0));
        let fraction = Text::join([above, below], "/");
        let ends = match self.events.as_slice().first() {
            Some(Event::Content(Content::Delimiter { ty, .. })) => *ty == DelimiterType::Close,
            Some(Event::Content(next)) => matches!(next, Content::Relation { .. } | Content::Punctuation(_)),
            next => next.is_none_or(|next| *next == Event::End),
        };
        Some(if ends { fraction } else { operand(fraction) })
    }

    fn scripted(&mut self, script: ScriptType, position: ScriptPosition) -> Option<(Text, Class)> {
        const ACCENTS: [(&str, char); 5] =
            [("^", '\u{302}'), ("~", '\u{303}'), ("‾", '\u{304}'), ("¯", '\u{304}'), ("˙", '\u{307}')];
        let (mut text, class) = self.next()?;
        if position == ScriptPosition::AboveBelow && class != Class::Function {
            let sign = self.next()?.0.to_string();
            let (_, accent) = ACCENTS.iter().find(|own| own.0 == sign && script == ScriptType::Superscript)?;
            return Some((accented(&text, *accent)?, class));
        }
        let was_tight = std::mem::replace(&mut self.is_tight, true);
        let styles = match script {
            ScriptType::Subscript => &[Style::Subscript][..],
            ScriptType::Superscript => &[Style::Superscript],
            ScriptType::SubSuperscript => &[Style::Subscript, Style::Superscript],
        };
        for &style in styles {
            text += self.next()?.0.styled(style);
        }
        self.is_tight = was_tight;
        Some((text, class))
    }

    fn content(&self, content: Content) -> (Text, Class) {
        let (text, class): (String, _) = match content {
            Content::Ordinary { content, .. } if content.is_alphabetic() => {
                let letter = Text::plain(content);
                let letter = match self.font {
                    Some(Font::Bold | Font::BoldItalic | Font::BoldSymbol | Font::DoubleStruck) => {
                        letter.styled(Style::Strong)
                    }
                    Some(Font::Script | Font::BoldScript | Font::Fraktur | Font::BoldFraktur) => {
                        letter.styled(Style::Emphasis).styled(Style::Strong)
                    }
                    Some(Font::UpRight | Font::Monospace | Font::SansSerif) => letter,
                    _ => letter.styled(Style::Emphasis),
                };
                return (letter, Class::Operand);
            }
            Content::Text(text) | Content::Number(text) => (text.into(), Class::Operand),
            Content::Function(name) => (name.into(), Class::Function),
            Content::Ordinary { content, .. } => (content.into(), Class::Operand),
            Content::LargeOp { content, .. } => (content.into(), Class::Function),
            Content::BinaryOp { content, .. } => (content.into(), Class::Operator),
            Content::Relation { content, .. } => {
                (String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])).into(), Class::Relation)
            }
            Content::Delimiter { content, ty: DelimiterType::Open, .. } => (content.into(), Class::Opening),
            Content::Delimiter { content, .. } => (content.into(), Class::Closing),
            Content::Punctuation(sign) => (sign.into(), if sign == '.' { Class::Closing } else { Class::Comma }),
        };
        (Text::plain(text), class)
    }
}
