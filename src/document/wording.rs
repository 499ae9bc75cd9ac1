//! Every sentence the product writes, as small Tera templates in `templates/wording/`.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;
use tera::{Context, Tera};

use super::CourseWords;
use super::text::{END, Style, Text};
use crate::base::error::{Error, Result};

/// The built-in `templates/` folder.
pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// `say!(wording, "topic.phrase", name = value, …)` fills in a phrase.
macro_rules! say {
    ($wording:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut context = tera::Context::new();
        $(context.insert_value(stringify!($name), tera::Value::from($value));)*
        $wording.phrase(&$key, &context)
    }};
}
pub(crate) use say;

/// The phrases in force: the built-in ones, under any that a lecturer replaced.
pub struct Wording {
    topics: FxHashMap<&'static str, Topic>,
    /// Each as the lecturer wrote it, and in this wording's words.
    replaced: FxHashMap<String, (String, Phrase)>,
    words: CourseWords,
    /// The same phrases in the next other words that were asked for, so that a class's scripts share them.
    renamed: OnceLock<Box<Wording>>,
    fault: OnceLock<Error>,
}

/// Parsed on first use, like each phrase in it, so that a small command starts at once.
struct Topic {
    source: &'static str,
    phrases: OnceLock<FxHashMap<String, Phrase>>,
}

struct Phrase {
    source: String,
    compiled: OnceLock<std::result::Result<Tera, String>>,
}

impl Phrase {
    fn new(source: &str, words: &CourseWords) -> Self {
        Self { source: words.prose(&mark_styles(source.trim())).into(), compiled: OnceLock::new() }
    }

    fn compiled(&self) -> std::result::Result<&Tera, String> {
        let compile = || {
            let mut tera = Tera::new();
            tera.add_raw_template("phrase", &self.source).map(|()| tera).map_err(|error| error.to_string())
        };
        self.compiled.get_or_init(compile).as_ref().map_err(ToString::to_string)
    }

    fn render(&self, context: &Context) -> std::result::Result<String, String> {
        if !self.source.contains('{') {
            return Ok(self.source.clone());
        }
        self.compiled()?.render("phrase", context).map_err(|error| error.to_string())
    }
}

impl Default for Wording {
    fn default() -> Self {
        let files = TEMPLATES.get_dir("wording").into_iter().flat_map(Dir::files);
        let topics = files.filter_map(|file| {
            let topic = Topic { source: file.contents_utf8()?, phrases: OnceLock::new() };
            Some((file.path().file_stem()?.to_str()?, topic))
        });
        let (replaced, words, renamed, fault) = Default::default();
        Self { topics: topics.collect(), replaced, words, renamed, fault }
    }
}

impl Wording {
    /// The built-in English wording.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Wording> = LazyLock::new(Wording::default);
        &BUILTIN
    }

    /// Replaces the phrases that a lecturer's `wording/TOPIC.toml` gives.
    pub fn replace(&mut self, topic: &str, source: &str) -> Result<()> {
        let mut known: Vec<&str> = self.topics.keys().copied().collect();
        known.sort_unstable();
        let builtin = self.topic(topic).ok_or_else(|| Error::unknown("wording file", topic, known))?;
        let phrases: BTreeMap<String, String> = crate::base::decoding::toml(source)?;
        let checked = Error::gather(phrases.iter().map(|(name, text)| {
            let unknown = || Error::unknown("phrase", name, builtin.keys().collect::<std::collections::BTreeSet<_>>());
            let phrase = Phrase::new(text, &self.words);
            let valid = builtin.get(name).ok_or_else(unknown).and_then(|_| {
                phrase.compiled().map_err(|cause| Error::new(cause, "mend the phrase's Tera syntax").at(name))
            });
            valid.map_err(|error| error.quoting(name).located_in(source))?;
            Ok((format!("{topic}.{name}"), (text.clone(), phrase)))
        }))?;
        self.replaced.extend(checked);
        Ok(())
    }

    /// The same phrases in a course's own words.
    pub fn in_words(&self, words: &CourseWords) -> &Self {
        let reworded =
            |(key, (text, _)): (&String, &(String, _))| (key.clone(), (text.clone(), Phrase::new(text, words)));
        let renamed =
            || Self { replaced: self.replaced.iter().map(reworded).collect(), words: words.clone(), ..Self::default() };
        if self.words == *words { self } else { self.renamed.get_or_init(|| renamed().into()).in_words(words) }
    }

    pub fn words(&self) -> &CourseWords {
        &self.words
    }

    /// What a paper calls a version space's `yes`, `no` or `maybe`.
    pub fn verdict(&self, name: &str) -> Text {
        self.words.verdict(name).map_or_else(|| say!(self, format!("paper.choice-{name}")), Text::plain)
    }

    /// Fills in a phrase. A failure is kept for [`Wording::check`], which callers run before they write.
    pub(crate) fn phrase(&self, key: &str, context: &Context) -> Text {
        let builtin = || key.split_once('.').and_then(|(topic, name)| self.topic(topic)?.get(name));
        let phrase =
            self.replaced.get(key).map(|(_, own)| own).or_else(builtin).ok_or_else(|| "no such phrase".to_owned());
        Text(phrase.and_then(|phrase| phrase.render(context)).unwrap_or_else(|cause| {
            debug_assert!(self.replaced.contains_key(key), "built-in phrase {key}: {cause}");
            let remedy = "use only the variables that the built-in phrase has";
            _ = self.fault.set(Error::new(cause, remedy).at(format!("phrase `{key}`")));
            String::new()
        }))
    }

    /// The first phrase that could not be filled in, if any.
    pub fn check(&self) -> Result<()> {
        self.fault.get().cloned().map_or_else(|| self.renamed.get().map_or(Ok(()), |next| next.check()), Err)
    }

    /// "a, b and c".
    pub fn all_of(&self, parts: impl IntoIterator<Item = Text>) -> Text {
        self.list("common.and", parts)
    }

    /// A question's own title, or else its kind's.
    pub fn title(&self, kind: &str, own: Option<&str>) -> Text {
        own.map_or_else(|| super::say!(self, format!("titles.{kind}")), Text::plain)
    }

    /// "a, b or c".
    pub fn one_of(&self, parts: impl IntoIterator<Item = Text>) -> Text {
        self.list("common.or", parts)
    }

    fn list(&self, conjunction: &str, parts: impl IntoIterator<Item = Text>) -> Text {
        let mut parts: Vec<Text> = parts.into_iter().collect();
        let last = parts.pop().unwrap_or_default();
        Text::join([Text::join(parts, ", "), last], &format!(" {} ", say!(self, conjunction)))
    }

    fn topic(&self, name: &str) -> Option<&FxHashMap<String, Phrase>> {
        let topic = self.topics.get(name)?;
        Some(topic.phrases.get_or_init(|| {
            let phrases: BTreeMap<String, String> = toml::from_str(topic.source).expect("built-in wording is TOML");
            phrases.into_iter().map(|(name, text)| (name, Phrase::new(&text, &self.words))).collect()
        }))
    }
}

/// Turns `` `term` ``, `**strong**`, `*emphasis*` and `~subscript~` outside Tera's tags into style markers.
fn mark_styles(mut source: &str) -> String {
    const MARKUP: [(&str, Style); 4] =
        [("`", Style::Term), ("**", Style::Strong), ("*", Style::Emphasis), ("~", Style::Subscript)];
    let (mut marked, mut open) = (String::new(), Vec::new());
    while let Some(first) = source.chars().next() {
        let tag_end = [("{{", "}}"), ("{%", "%}")]
            .iter()
            .find_map(|(start, end)| source.starts_with(start).then(|| source.find(end))?);
        let mut taken = tag_end.map_or(first.len_utf8(), |end| end + 2);
        match MARKUP.iter().find(|(sign, _)| source.starts_with(sign)) {
            Some(&(sign, style)) => {
                taken = sign.len();
                if open.pop_if(|last| *last == style).is_some() {
                    marked.push(END);
                } else {
                    open.push(style);
                    marked.push(style.marker());
                }
            }
            None => marked.push_str(&source[..taken]),
        }
        source = &source[taken..];
    }
    marked
}
