//! Text as CommonMark with GitHub's tables.

use std::io::{Result, Write};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::document::{Span, Style, spans};

pub fn escape(text: &str, out: &mut dyn Write) -> Result<()> {
    let spans: Vec<Span> = spans(text.trim_start()).collect();
    let mut rest = &spans[..];
    while let [first, others @ ..] = rest {
        let opens_text = rest.len() == spans.len();
        rest = others;
        match (first, others) {
            // A code span has no escapes, so only a harmless term goes into one.
            (Span::Start(Style::Term), [Span::Words(words), Span::End(_), after @ ..])
                if !words.contains(['`', '|', '\n']) =>
            {
                write!(out, "`{words}`")?;
                rest = after;
            }
            // Two runs that touch would have their signs misread.
            (Span::End(style), [Span::Start(next), after @ ..]) if style == next && *style != Style::Term => {
                rest = after
            }
            (Span::Words(words), _) => out.write_all(inert(words, opens_text).as_bytes())?,
            (Span::Start(style), _) => out.write_all(marks(*style)[0].as_bytes())?,
            (Span::End(style), _) => out.write_all(marks(*style)[1].as_bytes())?,
        }
    }
    Ok(())
}

fn marks(style: Style) -> [&'static str; 2] {
    match style {
        Style::Term => ["<code>", "</code>"],
        Style::Strong => ["**", "**"],
        Style::Emphasis => ["*", "*"],
        Style::Subscript => ["<sub>", "</sub>"],
        Style::Superscript => ["<sup>", "</sup>"],
    }
}

/// Brackets stay bare unless they could make a link, because some viewers take `\[` for mathematics.
fn inert(words: &str, opens_text: bool) -> String {
    static SIGNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"[\\`*_<>|#&~$^]|\][(\[:]", r"^(?:[-+=]|\d+[.)](?: |$))"]
            .map(|pattern| Regex::new(pattern).expect("a pattern"))
    });
    let escape_last = |found: &Captures| {
        let (before, sign) = found[0].split_at(found[0].trim_end().len() - 1);
        format!("{before}\\{sign}")
    };
    let words = SIGNS[0].replace_all(words, escape_last).replace('\n', " ");
    if opens_text { SIGNS[1].replace(&words, escape_last).into() } else { words }
}
