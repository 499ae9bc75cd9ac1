//! Documents through Tera into each format. Layout templates see only [`Document`].

mod escape;
mod pdf;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use tera::{Context, Tera};

use crate::document::{Document, TEMPLATES};
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    Pdf,
    /// One self-contained page.
    Html,
    #[value(alias = "txt")]
    Text,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Html => "html",
            Self::Text => "txt",
        }
    }

    /// Its folder of templates, and how text is made safe there.
    fn layout(self) -> (&'static str, tera::EscapeFn) {
        match self {
            Self::Pdf => ("typst", escape::typst),
            Self::Html => ("html", escape::html),
            Self::Text => ("text", escape::text),
        }
    }
}

/// A finished file.
pub struct Rendered {
    pub bytes: Vec<u8>,
    /// Characters that no font has, and that print as boxes.
    pub missing_glyphs: String,
}

/// The layouts in force: the built-in ones, under any files that a lecturer replaced.
#[derive(Default)]
pub struct Renderer {
    replaced: BTreeMap<String, String>,
    /// One per format, because each has its own escape function; compiled on first use.
    engines: [OnceLock<Result<Tera>>; 3],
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
        let source = self.source("document", document, format)?;
        match format {
            Format::Pdf => self.typesetter.get_or_init(|| pdf::Typesetter::new(self.files("typst"))).pdf(source),
            _ => Ok(Rendered { bytes: source.into_bytes(), missing_glyphs: String::new() }),
        }
    }

    /// A document's blocks as HTML, for a page of the caller's own.
    pub fn fragment(&self, document: &Document) -> Result<String> {
        self.source("fragment", document, Format::Html)
    }

    fn source(&self, template: &str, document: &Document, format: Format) -> Result<String> {
        let (folder, escape) = format.layout();
        let fault = |error: tera::Error| {
            Error::new(error.to_string(), "mend the template, or delete it to use the built-in one")
                .in_file(format!("templates/{folder}"))
        };
        let compile = || {
            let mut tera = Tera::new();
            // Every name ends in the empty suffix, so no template can be left unescaped by its name.
            tera.autoescape_on([""]);
            tera.set_escape_fn(escape);
            tera.register_filter("aligned", escape::aligned);
            let templates = self.files(folder).filter_map(|(name, source)| Some((name.strip_suffix(".tera")?, source)));
            tera.add_raw_templates(templates).map_err(fault)?;
            Ok(tera)
        };
        let tera = self.engines[format as usize].get_or_init(compile).as_ref().map_err(Error::clone)?;
        tera.render(template, &Context::from_serialize(document).map_err(fault)?).map_err(fault)
    }

    /// A folder's files, by name.
    fn files(&self, folder: &str) -> impl Iterator<Item = (&str, &str)> {
        TEMPLATES.get_dir(folder).into_iter().flat_map(include_dir::Dir::files).filter_map(|file| {
            let replaced = self.replaced.get(&file.path().to_string_lossy().replace('\\', "/"));
            Some((file.path().file_name()?.to_str()?, replaced.map(String::as_str).or(file.contents_utf8())?))
        })
    }
}
