//! Results go to standard output or a file; progress and messages go to standard error.

use std::fmt::Display;
use std::io::{BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};
use crate::files;
use crate::render::{Format, Rendered};

/// The forms that one document can take.
#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Shape {
    Text,
    Json,
    Html,
    Pdf,
    #[value(alias = "tex")]
    Latex,
    LatexFragment,
    #[value(alias = "typ")]
    Typst,
    #[value(alias = "md")]
    Markdown,
}

impl Shape {
    /// The one asked for, or else the one that the output file's name implies.
    pub fn choose(asked: Option<Self>, out: Option<&Path>) -> Self {
        let implied = || clap::ValueEnum::from_str(out?.extension()?.to_str()?, true).ok();
        asked.or_else(implied).unwrap_or(Self::Text)
    }

    /// `None` for JSON, which is data and has no template.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Text => Some(Format::Text),
            Self::Json => None,
            Self::Html => Some(Format::Html),
            Self::Pdf => Some(Format::Pdf),
            Self::Latex => Some(Format::Latex),
            Self::LatexFragment => Some(Format::LatexFragment),
            Self::Typst => Some(Format::Typst),
            Self::Markdown => Some(Format::Markdown),
        }
    }
}

pub fn tell(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{message}");
}

pub fn warn_of_missing(glyphs: &str) {
    warn_of_missing_in(glyphs, "the PDF");
}

pub fn warn_of_missing_in(glyphs: &str, place: &str) {
    let distinct: std::collections::BTreeSet<char> = glyphs.chars().collect();
    if !distinct.is_empty() {
        tell(format!(
            "warning: no installed font has {}, so {place} shows boxes there; install one that does, such as Noto",
            String::from_iter(distinct)
        ));
    }
}

/// Writes to standard output. A reader that has stopped listening, like `head`, is no fault.
pub fn to_stdout(write: impl FnOnce(&mut BufWriter<std::io::StdoutLock>) -> std::io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    to_stdout(|out| out.write_all(text.as_ref()))
}

pub fn json(value: &impl serde::Serialize, out: Option<&Path>) -> Result<()> {
    fn write(value: &impl serde::Serialize, out: &mut impl Write) -> std::io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, value)?;
        out.write_all(b"\n")
    }
    let Some(path) = out else { return to_stdout(|out| write(value, out)) };
    let mut bytes = Vec::new();
    write(value, &mut bytes).map_err(|error| Error::io("write", path, &error))?;
    files::replace(path, &bytes)
}

pub fn document(rendered: &Rendered, out: Option<&Path>) -> Result<()> {
    warn_of_missing(&rendered.missing_glyphs);
    match out {
        Some(path) => files::replace(path, &rendered.bytes),
        None if rendered.bytes.starts_with(b"%PDF") && std::io::stdout().is_terminal() => {
            Err(Error::new("a PDF cannot be shown in the terminal", "add `--out FILE.pdf`"))
        }
        None => print(&rendered.bytes),
    }
}

/// Shown only on a terminal, and only for more than one item.
pub fn progress(items: usize, what: &str) -> ProgressBar {
    if items > 1 {
        explain_interrupt();
    }
    if items < 2 || !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(&format!("{{bar:30}} {{pos}}/{{len}} {what}, {{eta}} left"))
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(items as u64).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Long runs stage their files, so Ctrl-C loses only the run itself; this says so.
fn explain_interrupt() {
    static LISTENING: std::sync::Once = std::sync::Once::new();
    let listen = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build();
        if runtime.is_ok_and(|runtime| runtime.block_on(tokio::signal::ctrl_c()).is_ok()) {
            tell("\ninterrupted: this run is unfinished, and earlier results are as they were; run it again to finish");
            std::process::exit(130);
        }
    };
    LISTENING.call_once(|| _ = std::thread::spawn(listen));
}
