//! Each seat's files. A paper is drawn once and stored as blocks, and any release prints it from those.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::folder::{Drawing, Folder};
use super::layout::{self, KEYS, PAPERS};
use super::manifest::{Manifest, Seat};
use crate::answers::Key;
use crate::base::counting::{counted, some_of};
use crate::base::error::{Error, Result};
use crate::base::version::Version;
use crate::base::{decoding, files};
use crate::course::progress::Progress;
use crate::course::workspace::Workspace;
use crate::document::{Block, Document, Page, Scan, Text, say};
use crate::paper::{Exam, Frame, Half, Heading, Paper};
use crate::quiz::Quiz;
use crate::reading::sheet;
use crate::render::{Format, Rendered, missing_glyphs_warning};
use crate::scan::Scannable;

/// A file in `keys/sources/`.
#[derive(Serialize, Deserialize)]
struct Source<'a> {
    format: Version,
    heading: Heading,
    questions: Cow<'a, [Block]>,
    answers: Cow<'a, [Block]>,
}

pub struct Printer<'a> {
    pub folder: &'a Folder,
    pub manifest: &'a Manifest,
    pub drawing: Drawing,
    pub formats: &'a [Format],
    pub workspace: &'a Workspace,
    /// Whether the run has other work, so that it is no failure if every paper lacks a format.
    pub has_more_to_do: bool,
    /// Spares drawing a numbered paper again where no document is asked for.
    pub quiz: Option<&'a Quiz<'a>>,
    /// For a grid: how many rows each question has.
    pub grid_rows: Vec<usize>,
}

/// The exam that was in the folder, by seat.
#[derive(Default)]
struct Earlier {
    seats: FxHashMap<String, Seat>,
    /// A file with each version's questions.
    versions: FxHashMap<String, String>,
}

/// What became of one seat.
#[derive(Default)]
struct Report {
    measures: Option<Vec<Option<crate::paper::check::Measure>>>,
    missing_glyphs: String,
    is_written: bool,
    /// Whether it lacks a document that cannot be made any more.
    is_lacking: bool,
    /// Whether its answer sheet was left as it is, because somebody has typed into it.
    is_spared: bool,
}

impl Printer<'_> {
    /// Stages all that some seats lack, and whatever of theirs is out of date.
    pub fn print(&self, exam: &Exam, seats: &[Seat], progress: &dyn Progress) -> Result<()> {
        let earlier = self.earlier();
        let print = |seat: &Seat| self.seat(exam, seat, &earlier).inspect(|_| progress.advance());
        let reports: Vec<Report> = seats.par_iter().with_max_len(1).map(print).collect::<Result<_>>()?;
        let those = |holds: fn(&Report) -> bool| -> Vec<&str> {
            seats.iter().zip(&reports).filter(|(_, own)| holds(own)).map(|(seat, _)| &*seat.student.id).collect()
        };
        let (lacking, spared) = (those(|own| own.is_lacking), those(|own| own.is_spared));
        if !lacking.is_empty() {
            let (papers, ids) = (counted(lacking.len(), "paper"), some_of(&lacking));
            let cause = format!("{papers} from another release cannot be printed anew or in another format: {ids}");
            if !reports.iter().any(|own| own.is_written) && !self.folder.has_changed() && !self.has_more_to_do {
                let remedy = "use the files that are in papers/, or the release that set them";
                return Err(Error::new(cause, remedy).in_file(self.folder.path().display()));
            }
            progress.tell(&format!("note: {cause}; their files are kept as they are"));
        }
        if !spared.is_empty() {
            progress.tell(&format!(
                "note: left as they are, because they have answers in them: sheets {}",
                some_of(&spared)
            ));
        }
        let glyphs: String = reports.iter().map(|own| own.missing_glyphs.as_str()).collect();
        let place = format!("paper {}", some_of(&those(|own| !own.missing_glyphs.is_empty())));
        missing_glyphs_warning(&glyphs, &place).iter().for_each(|warning| progress.tell(warning));

        let mut dealt = rustc_hash::FxHashSet::default();
        let distinct = reports.into_iter().zip(seats).filter(|(_, seat)| dealt.insert(self.manifest.variant(seat)));
        for (question, repeats) in exam.repeats(&Vec::from_iter(distinct.filter_map(|(own, _)| own.measures))) {
            let (papers, remedy) = (counted(repeats, "paper"), "allow more themes or drop a wish for more variety");
            progress.tell(&format!("warning: question {question} repeats another paper's on {papers}; {remedy}"));
        }
        self.add_guide(exam, seats)
    }

    fn earlier(&self) -> Earlier {
        let Some(manifest) = self.folder.earlier.as_ref().filter(|_| !self.folder.is_replacing()) else {
            return Earlier::default();
        };
        let seats = if manifest.students.is_empty() { manifest.seats() } else { manifest.students.clone() };
        let has_source = |seat: &&Seat| self.folder.staging.target(layout::source(&seat.file)).exists();
        let versioned = seats.iter().filter(|seat| seat.version.is_some()).filter(has_source);
        let versions = versioned.filter_map(|seat| Some((seat.version.clone()?, seat.file.clone()))).collect();
        Earlier { seats: seats.into_iter().map(|seat| (seat.file.clone(), seat)).collect(), versions }
    }

    fn seat(&self, exam: &Exam, seat: &Seat, earlier: &Earlier) -> Result<Report> {
        let id = &seat.student.id;
        let is_redrawn =
            self.folder.earlier.as_ref().is_some_and(|own| own.redraws.get(id) != self.manifest.redraws.get(id));
        let stored = self.folder.stored(&layout::key(&seat.file)).filter(|_| !is_redrawn);
        let twin = seat.version.as_ref().and_then(|version| earlier.versions.get(version));
        match (self.drawing, stored, twin) {
            (Drawing::New, Some(stored), _) => self.keep(exam, seat, &stored, earlier.seats.get(&seat.file)),
            (Drawing::New, None, Some(twin)) => self.copy(seat, twin),
            (_, stored, _) => self.draw(exam, seat, stored.as_deref(), earlier.seats.get(&seat.file)),
        }
    }

    pub(super) fn drawn(&self, exam: &Exam, seat: &Seat) -> Result<Paper> {
        exam.paper_for(self.manifest.seed, &self.manifest.variant(seat), &seat.student)
    }

    /// A new paper, or one whose blueprint has changed. `stored` is the key that is there.
    fn draw(&self, exam: &Exam, seat: &Seat, stored: Option<&[u8]>, earlier: Option<&Seat>) -> Result<Report> {
        let may_come_from_quiz =
            self.formats.is_empty() && stored.is_none() && self.manifest.variant(seat) == seat.file;
        if let Some(paper) = self.quiz.filter(|_| may_come_from_quiz).and_then(|quiz| quiz.drawn(&seat.student.id)) {
            self.add_key(seat, &paper.key, &paper.key.to_json())?;
            return Ok(Report { measures: Some(paper.measures()), is_written: true, ..Report::default() });
        }
        let paper = self.drawn(exam, seat)?;
        let (json, source) = (paper.key.to_json(), self.add_source(exam, seat, &paper)?);
        if stored.is_some_and(|stored| stored != json.as_bytes()) {
            self.folder.replace_exam(&format!("the key of paper {} here differs from the new one", seat.student.id))?;
        }
        let is_same = stored == Some(json.as_bytes());
        if !is_same
            || self.is_restyled(seat, earlier)
            || self.folder.stored(&layout::source(&seat.file)) != Some(source)
        {
            self.folder.note_change();
        }
        self.add_key(seat, &paper.key, &json)?;
        let is_spared = is_same && !self.folder.is_replacing() && self.is_typed_into(seat);
        if is_spared {
            self.folder.spare(layout::sheet(PAPERS, &seat.file));
        }
        let formats =
            self.formats_where(|format| self.formats.contains(&format) || (is_same && self.has(seat, format)));
        let measures = Some(paper.measures());
        Ok(Report {
            measures,
            is_spared,
            ..self.add_documents(seat, &paper.key, [paper.questions, paper.answers], &formats)?
        })
    }

    /// A late student's version, as their classmates have it.
    fn copy(&self, seat: &Seat, twin: &str) -> Result<Report> {
        let (key, source) = (self.read::<Key>(&layout::key(twin))?, self.read::<Source>(&layout::source(twin))?);
        let key = Key { paper: seat.student.id.clone(), ..key };
        self.add_key(seat, &key, &key.to_json())?;
        self.folder.staging.write(&layout::source(&seat.file), &to_json(&source))?;
        self.add_documents(seat, &key, self.documents(seat, &key, source), self.formats)
    }

    /// A stored paper, which gets only the files that it lacks, unless its name, page or layout has changed.
    fn keep(&self, exam: &Exam, seat: &Seat, stored: &[u8], earlier: Option<&Seat>) -> Result<Report> {
        let is_restyled = self.is_restyled(seat, earlier);
        let formats = self.formats_where(|format| match self.has(seat, format) {
            true => is_restyled,
            false => self.formats.contains(&format),
        });
        let (key, source) = (|| self.read::<Key>(&layout::key(&seat.file)), layout::source(&seat.file));
        let is_renamed = is_renamed(seat, earlier);
        let is_spared = is_renamed && self.is_typed_into(seat);
        if (is_renamed && !is_spared) || self.handed_out(seat, &layout::sheet(PAPERS, &seat.file)).is_none() {
            self.add_blank_sheet(seat, &key()?)?;
        }
        if formats.is_empty() {
            return Ok(Report { is_spared, ..Report::default() });
        }
        let documents = if self.folder.staging.target(&source).exists() {
            self.documents(seat, &key()?, self.read(&source)?)
        } else if let Some(paper) = self.drawn(exam, seat).ok().filter(|paper| paper.key.to_json().as_bytes() == stored)
        {
            self.add_source(exam, seat, &paper)?;
            [paper.questions, paper.answers]
        } else if self.earlier_page(seat).is_some_and(|page| page != self.manifest.page(seat)) {
            let cause = format!("paper {} is from another release, so its pages cannot be set anew", seat.student.id);
            return Err(Error::new(cause, "leave the size as it is, or give that student a new paper with `--redraw`"));
        } else {
            return Ok(Report { is_spared, is_lacking: true, ..Report::default() });
        };
        if is_restyled {
            self.folder.note_change();
        }
        Ok(Report { is_spared, ..self.add_documents(seat, &key()?, documents, &formats)? })
    }

    fn earlier_page(&self, seat: &Seat) -> Option<Page> {
        self.folder.earlier.as_ref().map(|manifest| manifest.page(seat))
    }

    fn is_restyled(&self, seat: &Seat, earlier: Option<&Seat>) -> bool {
        is_renamed(seat, earlier)
            || self.folder.earlier.as_ref().is_some_and(|own| own.scan != self.manifest.scan)
            || self.earlier_page(seat) != Some(self.manifest.page(seat))
            || self
                .folder
                .earlier
                .as_ref()
                .is_some_and(|own| own.content.is_some() && own.layouts != self.manifest.layouts)
    }

    fn formats_where(&self, is_wanted: impl Fn(Format) -> bool) -> Vec<Format> {
        Format::ALL.into_iter().filter(|&format| is_wanted(format)).collect()
    }

    /// Where one of a seat's files in `papers/` is, also if the student is coming back after being dropped.
    fn handed_out(&self, seat: &Seat, name: &str) -> Option<std::path::PathBuf> {
        let places = [name.to_owned(), format!("{}/{name}", layout::dropped(&seat.file))];
        places.into_iter().map(|place| self.folder.staging.target(place)).find(|path| path.exists())
    }

    fn has(&self, seat: &Seat, format: Format) -> bool {
        self.handed_out(seat, &layout::document(PAPERS, &seat.file, format)).is_some()
    }

    /// A sheet that cannot be opened counts too, since nobody can tell what it holds.
    fn is_typed_into(&self, seat: &Seat) -> bool {
        let bytes = self.handed_out(seat, &layout::sheet(PAPERS, &seat.file)).and_then(|path| std::fs::read(path).ok());
        bytes.is_some_and(|bytes| !crate::intake::open("", &bytes).is_ok_and(|sheet| sheet.answered().is_empty()))
    }

    fn read<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<T> {
        let path = self.folder.staging.target(name);
        decoding::json(&files::read_text(&path)?).map_err(|error| error.in_file(path.display()))
    }

    fn documents(&self, seat: &Seat, key: &Key, Source { heading, questions, answers, .. }: Source) -> [Document; 2] {
        let frame = Frame { heading: &heading, key, student: &seat.student, wording: &self.workspace.wording };
        [frame.paper(questions.into_owned()), frame.around(answers.into_owned(), Half::Answers)]
    }

    fn add_source(&self, exam: &Exam, seat: &Seat, paper: &Paper) -> Result<Vec<u8>> {
        let [questions, answers] = [&paper.questions, &paper.answers].map(|document| Cow::from(&document.blocks));
        let json = to_json(&Source { format: Version::default(), heading: exam.heading(), questions, answers });
        self.folder.staging.write(&layout::source(&seat.file), &json).map(|()| json)
    }

    fn add_key(&self, seat: &Seat, key: &Key, json: &str) -> Result<()> {
        self.folder.staging.write(&layout::key(&seat.file), json.as_bytes())?;
        self.folder.staging.write(&layout::sheet(KEYS, &seat.file), sheet::filled(key)?.as_bytes())?;
        self.add_blank_sheet(seat, key)
    }

    fn add_blank_sheet(&self, seat: &Seat, key: &Key) -> Result<()> {
        self.folder
            .staging
            .write(&layout::sheet(PAPERS, &seat.file), sheet::blank_for(key, &seat.student.name).as_bytes())
    }

    fn add_documents(
        &self,
        seat: &Seat,
        key: &Key,
        [mut paper, mut answers]: [Document; 2],
        formats: &[Format],
    ) -> Result<Report> {
        paper.page = self.manifest.page(seat);
        // Large print is for the student.
        answers.page = Page { large: false, ..paper.page };
        let wording = &self.workspace.wording;
        for document in [&mut paper, &mut answers].into_iter().filter(|_| seat.version.is_some()) {
            document.version = seat.letter();
            document.footer =
                Text::join([say!(wording, "paper.version", letter = seat.letter()), document.footer.clone()], " · ");
        }
        wording.check()?;
        let mut missing_glyphs = String::new();
        for &format in formats {
            for (folder, document) in [(PAPERS, &paper), (KEYS, &answers)] {
                let rendered = match self.manifest.scan.filter(|_| (folder, format) == (PAPERS, Format::Pdf)) {
                    Some(scan) => self.for_scanning(scan, seat, key, document)?,
                    None => self.workspace.renderer.render(document, format)?,
                };
                self.folder.staging.write(&layout::document(folder, &seat.file, format), &rendered.bytes)?;
                for (name, bytes) in &rendered.beside {
                    self.folder.staging.write(&format!("{folder}/{name}"), bytes)?;
                }
                missing_glyphs += &rendered.missing_glyphs;
            }
        }
        Ok(Report { missing_glyphs, is_written: true, ..Report::default() })
    }

    /// Also stages the plan of its boxes.
    fn for_scanning(&self, scan: Scan, seat: &Seat, key: &Key, paper: &Document) -> Result<Rendered> {
        let (wording, needs_number) = (self.workspace.wording.in_words(&key.words), self.manifest.students.is_empty());
        let (rendered, plan) = Scannable { scan, key, rows: &self.grid_rows, needs_number, wording }
            .set(paper, &self.workspace.renderer)?;
        wording.check()?;
        self.folder
            .staging
            .write(&layout::plan(&seat.file), &serde_json::to_vec(&plan).expect("a plan is plain data"))?;
        Ok(rendered)
    }
}

fn is_renamed(seat: &Seat, earlier: Option<&Seat>) -> bool {
    earlier.is_none_or(|earlier| earlier.student.name != seat.student.name)
}

fn to_json(source: &Source) -> Vec<u8> {
    serde_json::to_vec(source).expect("blocks are plain data")
}
