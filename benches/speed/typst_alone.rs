//! The baseline for PDFs: Typst's library and nothing else, in one process with a warm cache, on every core.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

struct Shared {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
}

struct OneFile<'a>(&'a Shared, Source);

impl World for OneFile<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.0.library
    }
    fn book(&self) -> &LazyHash<FontBook> {
        &self.0.book
    }
    fn main(&self) -> FileId {
        self.1.id()
    }
    fn source(&self, _: FileId) -> FileResult<Source> {
        Ok(self.1.clone())
    }
    fn file(&self, _: FileId) -> FileResult<Bytes> {
        Err(FileError::AccessDenied)
    }
    fn font(&self, index: usize) -> Option<Font> {
        self.0.fonts.get(index).cloned()
    }
    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}

/// Writes a PDF into `out` for each Typst file of an exam's folder.
pub fn typeset(exam: &Path, out: &Path) {
    let fonts: Vec<Font> = typst_assets::fonts().flat_map(|data| Font::iter(Bytes::new(data))).collect();
    let shared = &Shared {
        library: LazyHash::new(Library::default()),
        book: LazyHash::new(FontBook::from_fonts(&fonts)),
        fonts,
    };
    let entries = ["papers", "keys"].into_iter().flat_map(|half| fs::read_dir(exam.join(half)).unwrap());
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "typ"));
    // A paper and its key have much in common, so the cache serves best with them side by side.
    paths.sort_by_key(|path| path.file_name().map(ToOwned::to_owned));
    fs::create_dir(out).unwrap();
    let queue = Mutex::new(paths.iter().enumerate());
    let next = || queue.lock().unwrap().next();
    rayon::broadcast(|_| {
        while let Some((number, path)) = next() {
            let world = OneFile(shared, Source::detached(fs::read_to_string(path).unwrap()));
            let document: PagedDocument = typst::compile(&world).output.unwrap();
            let pdf = typst_pdf::pdf(&document, &typst_pdf::PdfOptions::default()).unwrap();
            fs::write(out.join(format!("{number}.pdf")), pdf).unwrap();
            comemo::evict(4);
        }
    });
}
