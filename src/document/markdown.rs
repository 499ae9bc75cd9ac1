//! A lecturer's own Markdown as blocks. HTML in it stays text, but for comments, which are left out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use regex::Regex;

use super::{Block, ListItem, Picture, Style, Table, Text, Tone, maths};
use crate::base::error::{Error, Result};

/// What Markdown may call on.
#[derive(Clone, Copy)]
pub struct Markdown<'a> {
    /// By the name that the text gives.
    pub pictures: &'a BTreeMap<String, Picture>,
    /// The value of `{{ name }}`; `None` for a name that is not known.
    pub reference: &'a dyn Fn(&str) -> Option<Result<Text>>,
}

/// A name in double braces. Without spaces, one that is not known is a set of itemsets.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{( *)([\w. ]*?[\w.]) *\}\}").expect("a pattern"));

fn events(source: &str) -> impl Iterator<Item = Event<'_>> {
    let parser = Parser::new_ext(source, Options::ENABLE_MATH | Options::ENABLE_TABLES);
    TextMergeStream::new(parser.into_offset_iter().map(|(event, at)| match event {
        // The stars in `2*3*4` multiply.
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
            if source[..at.start].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ')') =>
        {
            Event::Text(source[at.start..=at.start].into())
        }
        event => event,
    }))
}

/// Without its comments, and with pictures' names in the brackets that a space in them needs.
fn prepared(source: &str) -> String {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s) ?<!--.*?-->").expect("a pattern"));
    static PICTURE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(!\[[^\]]*\])\( *([^()<>"\n]*\.\w+) *\)"#).expect("a pattern"));
    PICTURE.replace_all(&COMMENT.replace_all(&unindented(source), ""), "$1(<$2>)").into()
}

/// Text that is indented as a whole, to line up in its TOML, is no code.
pub fn unindented(source: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = |skipped| source.lines().skip(skipped).filter(|line| !line.trim().is_empty()).map(indent).min();
    // A sentence that starts right after its quotes has no indent to share.
    let later = least(1).filter(|&later| later >= 4 && source.starts_with(char::is_alphabetic));
    let least = later.or(least(0)).unwrap_or(0);
    Vec::from_iter(source.lines().map(|line| &line[indent(line).min(least)..])).join("\n")
}

/// The files that a text shows.
pub fn picture_names(source: &str) -> Vec<String> {
    let name =
        |event| if let Event::Start(Tag::Image { dest_url, .. }) = event { Some(dest_url.to_string()) } else { None };
    events(&prepared(source)).filter_map(name).collect()
}

/// The names in a text's double braces.
pub fn reference_names(source: &str) -> impl Iterator<Item = &str> {
    REFERENCE.captures_iter(source).filter_map(|found| Some(found.get(2)?.as_str()))
}

/// In TOML's double quotes, `\top` is a tab and "op".
fn check_backslashes(source: &str) -> Result<()> {
    static EATEN: LazyLock<Regex> = LazyLock::new(|| {
        let commands =
            r"[\x08\x0c]|\t(?:op|imes|o|ext\w*|heta)\b|\n(?:eg|eq?|ot(?:in)?)\b|\r(?:ightarrow|angle|ight)\b";
        Regex::new(&format!(r"[\x08\x0c]|\$[^$]*(?:{commands})[^$]*\$")).expect("a pattern")
    });
    match EATEN.is_match(source) {
        true => {
            Err(Error::new("double quotes have swallowed a backslash in this maths", "put the text in single quotes"))
        }
        false => Ok(()),
    }
}

impl Markdown<'_> {
    pub fn blocks(self, source: &str) -> Result<Vec<Block>> {
        check_backslashes(source)?;
        let mut writer = Writer::default();
        events(&prepared(source)).try_for_each(|event| writer.add(event, self))?;
        Ok(writer.blocks)
    }

    /// For a text that must fit a line, where `1.` or `+` starts no list.
    pub fn line(self, source: &str) -> Result<Text> {
        const OPENING: &str = "\u{a0}";
        match &self.blocks(&format!("{OPENING}{}", source.trim()))?[..] {
            [Block::Paragraph { text, .. }] => Ok(Text(text.0.replacen(OPENING, "", 1))),
            _ => Err(Error::new("this takes one paragraph, without pictures", "put the rest in the question's `text`")),
        }
    }

    fn with_references(self, words: &str) -> Result<Text> {
        let (mut text, mut done) = (Text::default(), 0);
        for found in REFERENCE.captures_iter(words) {
            let value = match (self.reference)(&found[2]) {
                Some(value) => value?,
                None if found[1].is_empty() && !found[2].contains('.') => continue,
                None => {
                    let remedy = "use example3, instance3, G, S, G3, S3, ending, collapse, size or concept";
                    return Err(Error::new(format!("`{}` refers to nothing", &found[0]), remedy));
                }
            };
            text += Text::plain(&words[done..found.get_match().start()]);
            text += value;
            done = found.get_match().end();
        }
        text += Text::plain(&words[done..]);
        Ok(text)
    }
}

#[derive(Default)]
struct Writer {
    blocks: Vec<Block>,
    line: Text,
    /// What stood before each style, link or picture that is open.
    outer: Vec<Text>,
    /// The address of each open link or picture.
    targets: Vec<String>,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    /// Whether the line is the first of an item.
    opens_item: bool,
    /// The lines of an open quotation or listing.
    note: Option<Vec<Text>>,
    is_listing: bool,
    rows: Vec<Vec<Text>>,
}

impl Writer {
    fn add(&mut self, event: Event, markdown: Markdown) -> Result<()> {
        match event {
            Event::Text(words) if self.is_listing => {
                for line in words.lines() {
                    self.line = markdown.with_references(&line.replace("  ", "\u{a0}\u{a0}"))?.styled(Style::Term);
                    self.end_line();
                }
            }
            Event::Text(words) | Event::InlineHtml(words) | Event::Html(words) => {
                self.line += markdown.with_references(&words.replace('\n', " "))?
            }
            Event::Code(words) => self.line += Text::term(markdown.with_references(&words)?),
            Event::InlineMath(source) | Event::DisplayMath(source)
                if REFERENCE.captures(&source).is_some_and(|own| !own[1].is_empty()) =>
            {
                return Err(Error::new("maths cannot hold a reference", "put the `{{ … }}` outside the dollar signs"));
            }
            Event::DisplayMath(source) if self.is_free() => {
                self.end_line();
                self.blocks.push(Block::Formula { text: maths::set(&source)? });
            }
            Event::InlineMath(source) | Event::DisplayMath(source) => self.line += maths::set(&source)?,
            Event::HardBreak if self.outer.is_empty() => self.end_line(),
            Event::SoftBreak | Event::HardBreak => self.line += Text::plain(" "),
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag, markdown)?,
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
        Ok(())
    }

    /// Whether a block can start here.
    fn is_free(&self) -> bool {
        self.outer.is_empty() && self.rows.is_empty() && self.note.is_none() && !self.opens_item
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Emphasis | Tag::Strong => self.outer.push(std::mem::take(&mut self.line)),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.outer.push(std::mem::take(&mut self.line));
                self.targets.push(dest_url.to_string());
            }
            Tag::List(first) => {
                self.end_line();
                self.lists.push(first);
            }
            Tag::Item => self.opens_item = true,
            Tag::BlockQuote(_) | Tag::CodeBlock(_) => {
                self.end_line();
                self.is_listing = matches!(tag, Tag::CodeBlock(_));
                self.note.get_or_insert_default();
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    /// The text since the innermost opening, which the line then goes on from.
    fn inner(&mut self) -> Text {
        std::mem::replace(&mut self.line, self.outer.pop().unwrap_or_default())
    }

    fn close(&mut self, tag: TagEnd, markdown: Markdown) -> Result<()> {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => {
                let inner = self.inner();
                self.line += inner.styled(if tag == TagEnd::Strong { Style::Strong } else { Style::Emphasis });
            }
            // Paper cannot be clicked, so the address is printed.
            TagEnd::Link => {
                let (inner, target) = (self.inner(), self.targets.pop().unwrap_or_default());
                let address = if inner.to_string() == target { String::new() } else { format!(" ({target})") };
                self.line += Text::join([inner, Text::plain(address)], "");
            }
            TagEnd::Image => {
                let (alt, name) = (self.inner(), self.targets.pop().unwrap_or_default());
                let unknown =
                    || Error::new(format!("there is no picture `{name}`"), "put it beside the blueprint's file");
                let picture =
                    Picture { alt: Text::plain(alt), ..markdown.pictures.get(&name).ok_or_else(unknown)?.clone() };
                if !self.is_free() {
                    return Err(Error::new(
                        format!("`{name}` stands inside other text"),
                        "give it a paragraph of its own",
                    ));
                }
                self.end_line();
                self.blocks.push(Block::Picture(picture));
            }
            TagEnd::Heading(_) => self.blocks.push(Block::lead(std::mem::take(&mut self.line).styled(Style::Strong))),
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock => {
                self.is_listing = false;
                self.blocks.extend(self.note.take().map(|lines| Block::note(Tone::Plain, Text::default(), lines)));
            }
            TagEnd::TableCell => {
                self.rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut self.line)))
            }
            TagEnd::Table => {
                let mut rows = std::mem::take(&mut self.rows).into_iter();
                self.blocks.push(Block::Table(Table::of_text(rows.next().unwrap_or_default(), rows)));
            }
            _ => self.end_line(),
        }
        Ok(())
    }

    fn end_line(&mut self) {
        let text = Text(std::mem::take(&mut self.line).0.trim_matches(' ').into());
        if text.is_empty() {
        } else if let Some(lines) = &mut self.note {
            lines.push(text);
        } else if let Some(next) = self.lists.last_mut().filter(|_| std::mem::take(&mut self.opens_item)) {
            let number = std::mem::replace(next, next.map(|number| number + 1));
            let item = ListItem { depth: self.lists.len() - 1, number, text };
            match self.blocks.last_mut() {
                Some(Block::List { items }) => items.push(item),
                _ => self.blocks.push(Block::List { items: vec![item] }),
            }
        } else {
            self.blocks.push(Block::paragraph(text));
        }
    }
}
