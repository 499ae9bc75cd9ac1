//! Typst source to PDF. Only this file and `places.rs` know Typst's API.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::layout::{Frame, FrameItem};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Coverage, Font, FontBook, FontInfo};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

use super::Rendered;
use crate::base::error::{Error, Result};

pub struct Typesetter {
    library: LazyHash<Library>,
    /// The `.typ` files that a document may import. It can read nothing else.
    imports: Vec<Source>,
}

struct Fonts {
    book: LazyHash<FontBook>,
    loaded: Vec<OnceLock<Option<Font>>>,
    /// For each font that is not built in: its file and its index there.
    system: Vec<(std::path::PathBuf, u32)>,
}

/// The font's entry in a book. The mathematical and monospaced fonts have letters of Arabic and of Indian scripts
/// that they join badly or not at all, so those are left to the system's fonts.
fn without_joining_scripts(font: &Font) -> FontInfo {
    const ARABIC_TO_KHMER: std::ops::RangeInclusive<u32> = 0x600..=0x17ff;
    let kept = font.info().coverage.iter().filter(|code| !ARABIC_TO_KHMER.contains(code));
    FontInfo { coverage: Coverage::from_vec(kept.collect()), ..font.info().clone() }
}

static BUILT_IN: LazyLock<Fonts> = LazyLock::new(|| {
    let fonts: Vec<Font> = typst_assets::fonts().flat_map(|data| Font::iter(Bytes::new(data))).collect();
    Fonts {
        book: LazyHash::new(FontBook::from_infos(fonts.iter().map(without_joining_scripts))),
        loaded: fonts.into_iter().map(|font| Some(font).into()).collect(),
        system: Vec::new(),
    }
});

/// Searched only for a document that the built-in fonts cannot set, so that others look the same on every machine.
static WITH_SYSTEM: LazyLock<Fonts> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let (mut book, mut loaded, mut system) = ((*BUILT_IN.book).clone(), BUILT_IN.loaded.clone(), Vec::new());
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| &face.post_script_name);
    for face in faces {
        if let (fontdb::Source::File(path), Some(Some(info))) =
            (&face.source, database.with_face_data(face.id, FontInfo::new))
        {
            book.push(info);
            loaded.push(OnceLock::new());
            system.push((path.clone(), face.index));
        }
    }
    Fonts { book: LazyHash::new(book), loaded, system }
});

fn source(name: &str, text: String) -> Source {
    let path = VirtualPath::new(name).expect("template names are plain");
    Source::new(RootedPath::new(VirtualRoot::Project, path).intern(), text)
}

impl Typesetter {
    pub fn new<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let imports = files.filter(|(name, _)| name.ends_with(".typ")).map(|(name, text)| source(name, text.into()));
        Self { library: LazyHash::new(Library::default()), imports: imports.collect() }
    }

    /// Typst uses Rayon, whose threads take up other jobs while they wait. On a caller's pool those would be other
    /// documents, piling up on one stack, so each calling thread has a pool of its own and waits for it idly.
    pub fn pdf(&self, text: String, with_places: bool) -> Result<Rendered> {
        const STACK: usize = 16 << 20;
        thread_local! {
            static POOL: std::result::Result<ThreadPool, ThreadPoolBuildError> =
                ThreadPoolBuilder::new().num_threads(1).stack_size(STACK).build();
        }
        POOL.with(|pool| {
            let no_thread = |error| Error::new(format!("cannot start a thread: {error}"), "close other programs");
            let pool = pool.as_ref().map_err(no_thread)?;
            let finished =
                std::thread::scope(|scope| scope.spawn(|| pool.install(|| self.typeset(text, with_places))).join());
            finished.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn typeset(&self, text: String, with_places: bool) -> Result<Rendered> {
        let main = source("document.typ", text);
        let typeset = |fonts: &Fonts| {
            let document: PagedDocument = typst::compile(&Job { typesetter: self, fonts, main: &main })
                .output
                .map_err(|faults| fault(&faults))?;
            let mut missing = BTreeSet::new();
            document.pages().iter().for_each(|page| find_missing(&page.frame, &mut missing));
            Ok::<_, Error>((document, missing))
        };
        let (document, missing) =
            typeset(&BUILT_IN).and_then(|set| if set.1.is_empty() { Ok(set) } else { typeset(&WITH_SYSTEM) })?;
        let bytes = typst_pdf::pdf(&document, &typst_pdf::PdfOptions::default()).map_err(|faults| fault(&faults));
        // Typst's cache would otherwise grow by megabytes with every document.
        comemo::evict(4);
        let places =
            document.pages().iter().filter(|_| with_places).map(|page| super::places::of(&page.frame)).collect();
        Ok(Rendered { bytes: bytes?, missing_glyphs: missing.into_iter().collect(), beside: Vec::new(), places })
    }
}

fn fault(faults: &[SourceDiagnostic]) -> Error {
    let cause = faults.iter().map(|fault| fault.message.as_str()).collect::<Vec<_>>().join("; ");
    Error::new(
        format!("Typst cannot set the document: {cause}"),
        "mend the template, or delete it to use the built-in one",
    )
    .in_file("templates/typst")
}

/// Typst prints a character that no font has as glyph 0, without a warning.
fn find_missing(frame: &Frame, missing: &mut BTreeSet<char>) {
    for (_, item) in frame.items() {
        match item {
            FrameItem::Group(group) => find_missing(&group.frame, missing),
            FrameItem::Text(text) => missing.extend(
                text.glyphs.iter().filter(|glyph| glyph.id == 0).flat_map(|glyph| text.text[glyph.range()].chars()),
            ),
            _ => {}
        }
    }
}

struct Job<'a> {
    typesetter: &'a Typesetter,
    fonts: &'a Fonts,
    main: &'a Source,
}

impl World for Job<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.typesetter.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.fonts.book
    }

    fn main(&self) -> FileId {
        self.main.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        self.typesetter
            .imports
            .iter()
            .chain([self.main])
            .find(|source| source.id() == id)
            .cloned()
            .ok_or(FileError::AccessDenied)
    }

    fn file(&self, _: FileId) -> FileResult<Bytes> {
        Err(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        let load = || {
            let (path, face) = self.fonts.system.get(index.checked_sub(BUILT_IN.loaded.len())?)?;
            Font::new(Bytes::new(std::fs::read(path).ok()?), *face)
        };
        self.fonts.loaded.get(index)?.get_or_init(load).clone()
    }

    /// No date, so that the same seed gives the same bytes.
    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
