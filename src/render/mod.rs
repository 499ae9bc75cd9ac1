//! Documents through Tera into each format. Layout templates see only [`Document`].

mod escape;
mod latex;
mod markdown;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod places;
#[cfg(feature = "cli")]
mod stack;

#[cfg(feature = "cli")]
pub use stack::Stack;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tera::{Context, Tera};

use crate::base::error::{Error, Result};
use crate::document::{Block, Document, Places, TEMPLATES};

/// The kinds of file that a document can become.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Tagged, and ready to print
    Pdf,
    /// One self-contained page
    Html,
    /// Plain text
    #[cfg_attr(feature = "cli", value(alias = "txt"))]
    Text,
    /// A whole LaTeX document
    #[cfg_attr(feature = "cli", value(alias = "tex"))]
    Latex,
    /// LaTeX to \input into a document of your own class
    LatexFragment,
    /// The PDF's source, in one file
    #[cfg_attr(feature = "cli", value(alias = "typ"))]
    Typst,
    /// With tables as GitHub has them
    #[cfg_attr(feature = "cli", value(alias = "md"))]
    Markdown,
}

impl Format {
    pub(crate) const ALL: [Self; 7] =
        [Self::Pdf, Self::Html, Self::Text, Self::Latex, Self::LatexFragment, Self::Typst, Self::Markdown];

    /// The usual end of such a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Html => "html",
            Self::Text => "txt",
            Self::Latex => "tex",
            Self::LatexFragment => "fragment.tex",
            Self::Typst => "typ",
            Self::Markdown => "md",
        }
    }

    /// Refuses to typeset more hypotheses than anyone would page through.
    pub(crate) fn check_room(self, hypotheses: usize) -> Result<()> {
        if matches!(self, Self::Pdf | Self::Html) {
            crate::base::limits::PRINTED_TRACE.check(hypotheses)
        } else {
            Ok(())
        }
    }

    fn layout(self) -> Layout {
        match self {
            Self::Pdf | Self::Typst => Layout::Typst,
            Self::Html => Layout::Html,
            Self::Text => Layout::Text,
            Self::Latex | Self::LatexFragment => Layout::Latex,
            Self::Markdown => Layout::Markdown,
        }
    }
}

/// A folder of templates that all write one language.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    Typst,
    Html,
    Text,
    Latex,
    Markdown,
    /// HTML that needs no style sheet, and the XML around it.
    Quiz,
    Gift,
}

impl Layout {
    const COUNT: usize = Self::Gift as usize + 1;

    /// The folder's name, and how text is made safe there.
    fn folder(self) -> (&'static str, tera::EscapeFn) {
        match self {
            Self::Typst => ("typst", escape::typst),
            Self::Html => ("html", escape::html),
            Self::Text => ("text", escape::text),
            Self::Latex => ("latex", latex::escape),
            Self::Markdown => ("markdown", markdown::escape),
            Self::Quiz => ("quiz", escape::html),
            Self::Gift => ("gift", escape::gift),
        }
    }
}

/// A finished file.
pub struct Rendered {
    pub bytes: Vec<u8>,
    /// Characters that no font has, and that print as boxes.
    pub missing_glyphs: String,
    /// The files that it needs in its folder, by name.
    pub beside: Vec<(String, Vec<u8>)>,
    /// For each page of a PDF that will be scanned.
    pub places: Vec<Places>,
}

/// What to tell a person about [`Rendered::missing_glyphs`], if there are any.
pub fn missing_glyphs_warning(glyphs: &str, place: &str) -> Option<String> {
    let distinct = String::from_iter(std::collections::BTreeSet::from_iter(glyphs.chars()));
    let remedy = "install one that does, such as Noto";
    (!distinct.is_empty())
        .then(|| format!("warning: no installed font has {distinct}, so {place} shows boxes there; {remedy}"))
}

/// The layouts in force: the built-in ones, under any files that a lecturer replaced.
#[derive(Default)]
pub struct Renderer {
    replaced: BTreeMap<String, String>,
    /// One per layout, because each has its own escape function; compiled on first use.
    engines: [OnceLock<Result<Tera>>; Layout::COUNT],
    #[cfg(feature = "pdf")]
    typesetter: OnceLock<pdf::Typesetter>,
}

impl Renderer {
    /// Replaces a file of `templates/`, such as `html/style.css`.
    pub fn replace(&mut self, path: &str, source: String) -> Result<()> {
        if TEMPLATES.get_file(path).is_none() {
            let known = TEMPLATES.dirs().flat_map(include_dir::Dir::files).filter_map(|file| file.path().to_str());
            return Err(Error::unknown("template", path, known));
        }
        self.replaced.insert(path.into(), source);
        Ok(())
    }

    pub fn render(&self, document: &Document, format: Format) -> Result<Rendered> {
        let template = if format == Format::LatexFragment { "fragment" } else { "document" };
        self.check_replaced(format.layout(), &document.blocks)?;
        let mut source = self.fill(format.layout(), template, document)?;
        match format {
            #[cfg(not(feature = "pdf"))]
            Format::Pdf => return Err(Error::new("this build cannot typeset PDF", "turn on the `pdf` feature")),
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                return self
                    .typesetter
                    .get_or_init(|| pdf::Typesetter::new(self.files("typst")))
                    .pdf(source, document.scanned.is_some());
            }
            Format::Typst => {
                // One style file builds on another, and each is needed once.
                for (name, imported) in self.files("typst") {
                    let import = format!("#import \"{name}\": *");
                    source = source.replacen(&import, imported, 1).replace(&import, "");
                }
            }
            _ => {}
        }
        let pictures = (format.layout() == Layout::Latex).then(|| Block::pictures(&document.blocks));
        let beside = pictures.into_iter().flatten().map(|picture| (picture.file.clone(), picture.bytes())).collect();
        Ok(Rendered { bytes: source.into_bytes(), missing_glyphs: String::new(), beside, places: Vec::new() })
    }

    /// Refuses a lecturer's copy of a template that would leave some of a question out in silence.
    pub(crate) fn check_replaced(&self, layout: Layout, blocks: &[Block]) -> Result<()> {
        let needs = |block: &Block| match block {
            Block::Picture(_) => Some("\"picture\""),
            Block::List { .. } => Some("\"list\""),
            Block::Formula { .. } => Some("\"formula\""),
            Block::Part { field: Some(field), .. } if !field.letters.is_empty() => Some("field.letters"),
            _ => None,
        };
        for (path, own) in self.replaced.iter().filter(|(path, _)| path.starts_with(layout.folder().0)) {
            let builtin = TEMPLATES.get_file(path).and_then(include_dir::File::contents_utf8).unwrap_or_default();
            if let Some(need) = Block::all(blocks)
                .into_iter()
                .filter_map(needs)
                .find(|need| builtin.contains(need) && !own.contains(need))
            {
                let remedy = "copy that branch from the template that `vsexam init` writes, or delete yours";
                return Err(Error::new(format!("this template does not set {need}, which a question has"), remedy)
                    .in_file(format!("templates/{path}")));
            }
        }
        Ok(())
    }

    /// A document's blocks as HTML, for a page of the caller's own.
    pub fn fragment(&self, document: &Document) -> Result<String> {
        self.fill(Layout::Html, "fragment", document)
    }

    pub(crate) fn fill(&self, layout: Layout, template: &str, values: &impl Serialize) -> Result<String> {
        let (folder, escape) = layout.folder();
        let fault = |error: tera::Error| {
            Error::new(error.to_string(), "mend the template, or delete it to use the built-in one")
                .in_file(format!("templates/{folder}"))
        };
        let compile = || {
            let mut tera = Tera::new();
            if layout == Layout::Latex {
                tera.set_delimiters(latex::delimiters()).map_err(fault)?;
            }
            // Every name ends in the empty suffix, so no template can be left unescaped by its name.
            tera.autoescape_on([""]);
            tera.set_escape_fn(escape);
            tera.register_filter("aligned", escape::aligned);
            let templates = self.files(folder).filter_map(|(name, source)| Some((name.strip_suffix(".tera")?, source)));
            // The script is no template, so restyling a paper cannot spoil the sheet that it saves.
            let script = (layout == Layout::Html).then_some(("sheet.js", include_str!("sheet.js")));
            tera.add_raw_templates(templates.chain(script)).map_err(fault)?;
            Ok(tera)
        };
        let tera = self.engines[layout as usize].get_or_init(compile).as_ref().map_err(Error::clone)?;
        tera.render(template, &Context::from_serialize(values).map_err(fault)?).map_err(fault)
    }

    /// A folder's files, by name.
    fn files(&self, folder: &str) -> impl Iterator<Item = (&str, &str)> {
        TEMPLATES.get_dir(folder).into_iter().flat_map(include_dir::Dir::files).filter_map(|file| {
            let replaced = self.replaced.get(&file.path().to_string_lossy().replace('\\', "/"));
            Some((file.path().file_name()?.to_str()?, replaced.map(String::as_str).or(file.contents_utf8())?))
        })
    }
}
