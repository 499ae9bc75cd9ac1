//! How text and its inline styles are written in each format, so that a user's text stays text.

use std::io::{Result, Write};

use tera::{Kwargs, State, Value};

use crate::document::{Span, Style, spans, words};

pub fn html(text: &str, out: &mut dyn Write) -> Result<()> {
    let tags = |style| match style {
        Style::Term => ["<code>", "</code>"],
        Style::Strong => ["<strong>", "</strong>"],
        Style::Emphasis => ["<em>", "</em>"],
        Style::Subscript => ["<sub>", "</sub>"],
        Style::Superscript => ["<sup>", "</sup>"],
    };
    spans(text).try_for_each(|span| match span {
        Span::Words(words) => tera::escape_html(words, out),
        Span::Start(style) => out.write_all(tags(style)[0].as_bytes()),
        Span::End(style) => out.write_all(tags(style)[1].as_bytes()),
    })
}

/// One Typst expression, in which all words are string literals and so never markup.
pub fn typst(text: &str, out: &mut dyn Write) -> Result<()> {
    let (mut joint, mut scripts) = ("", 0);
    for span in spans(text) {
        match span {
            Span::Start(Style::Subscript | Style::Superscript) => scripts += 1,
            Span::End(Style::Subscript | Style::Superscript) => scripts -= 1,
            _ => {}
        }
        match span {
            // Typst would set a script in a script level with it.
            Span::Start(style @ (Style::Subscript | Style::Superscript)) if scripts > 1 => write!(
                out,
                "{joint}text(size: 0.8em, baseline: {}em, ",
                if style == Style::Subscript { 0.2 } else { -0.4 }
            )?,
            Span::Words(words) => {
                write!(out, "{joint}\"{}\"", words.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))?
            }
            Span::Start(style) => {
                write!(out, "{joint}{}(", ["term", "strong", "emph", "sub", "super"][style as usize - 1])?
            }
            Span::End(_) => out.write_all(if joint.is_empty() { b"\"\")" } else { b")" })?,
        }
        joint = if matches!(span, Span::Start(_)) { "" } else { "+" };
    }
    out.write_all(if joint.is_empty() { b"\"\"" } else { b"" })
}

pub fn text(text: &str, out: &mut dyn Write) -> Result<()> {
    if text.bytes().any(|byte| byte < b'\n') {
        out.write_all(words(text).as_bytes())
    } else {
        out.write_all(text.as_bytes())
    }
}

/// On one line, because an empty one would end the question.
pub fn gift(text: &str, out: &mut dyn Write) -> Result<()> {
    text.chars().try_for_each(|c| match c {
        '\\' | '#' | '=' | '~' | '{' | '}' | ':' => write!(out, "\\{c}"),
        '\n' => out.write_all(b"\\n"),
        _ if c.is_control() => Ok(()),
        _ => write!(out, "{c}"),
    })
}

/// A filter that lays a table out as lines of text with its columns aligned.
pub fn aligned(table: Value, _: Kwargs, _: &State) -> Vec<String> {
    const WIDEST_PADDED: usize = 60;
    let words =
        |cell: &Value| words(cell.as_str().or_else(|| cell.get_from_path("text")?.as_str()).unwrap_or_default());
    let rows = table.get_from_path("rows").and_then(Value::as_array).unwrap_or_default();
    let rows =
        table.get_from_path("header").into_iter().chain(rows).filter_map(Value::as_array).filter(|row| !row.is_empty());
    let rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(words).collect()).collect();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
            .min(WIDEST_PADDED)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut line = String::with_capacity(widths.iter().map(|width| width + 4).sum());
        for (cell, width) in row.iter().zip(&widths) {
            line += cell;
            line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.chars().count()) + 2));
        }
        line.truncate(line.trim_end().len());
        line
    };
    rows.iter().map(line).collect()
}
