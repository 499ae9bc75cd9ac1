//! `keys/exam.toml`: the seed, the class, and who has which paper.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rand::RngExt;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::staging::Staging;
use crate::base::version::Version;
use crate::base::{decoding, files};
use crate::document::{Page, PaperSize, Scan, Text};
use crate::paper::{Student, numbered};
use crate::questions::label;
use crate::sampler::stream;

const FILE: &str = "exam.toml";
/// From the exam's folder.
pub const PATH: &str = "keys/exam.toml";

/// All that is needed, beside the blueprint, to add a paper to the exam.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub format: Version,
    /// Stored as text, because TOML's integers stop at 2^63.
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    pub seed: u64,
    /// With a class, the versions dealt among it, if not one to each student. Without, the numbered papers.
    pub variants: Option<u64>,
    #[serde(default)]
    pub paper_size: PaperSize,
    /// How the papers are made to be scanned, if they are.
    pub scan: Option<Scan>,
    /// The ids of the papers that are set in large print.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub large_print: BTreeSet<String>,
    /// Whether the last run set every paper in large print.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_large: bool,
    /// A digest of the blueprint, bank and wording that the papers came from. Release 0.1.0 stored none.
    pub content: Option<String>,
    /// A digest of the lecturer's own layouts.
    pub layouts: Option<String>,
    /// How often each paper has been redrawn, by id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub redraws: BTreeMap<String, u32>,
    /// Empty for an exam without a roster.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Seat>,
}

/// A paper and whom it is for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Seat {
    #[serde(flatten)]
    pub student: Student,
    /// The name of the paper's files, before the extension: the id, where that is safe.
    pub file: String,
    /// The version that the student shares with others, if versions were dealt.
    pub version: Option<String>,
    /// Whether they have left the class. Their key stays, so a script of theirs can still be marked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
}

impl Seat {
    pub fn version_number(&self) -> Option<usize> {
        self.version.as_ref()?.parse().ok()
    }

    /// A for the first version, and nothing for a paper that is one student's alone.
    pub fn letter(&self) -> Text {
        self.version_number()
            .and_then(|number| number.checked_sub(1))
            .map(|index| Text::plain(label(index).to_uppercase()))
            .unwrap_or_default()
    }
}

fn write_seed<S: serde::Serializer>(seed: &u64, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

fn read_seed<'de, D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<u64, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(|_| serde::de::Error::custom("the seed is not a number"))
}

impl Manifest {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// The manifest of an exam's folder, or of its `keys` folder, if it has one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        Staging::settle(folder)?;
        let read = |path: std::path::PathBuf| {
            decoding::toml(&files::read_text(&path)?).map_err(|error| error.in_file(path.display()))
        };
        let keys =
            if folder.ends_with("keys") && !folder.join("keys").is_dir() { folder } else { &folder.join("keys") };
        Some(keys.join(FILE)).filter(|path| path.exists()).map(read).transpose()
    }

    pub fn to_toml(&self) -> String {
        let fields = toml::to_string(self).expect("a manifest is plain data");
        format!("# Keep this private: the seed makes every paper and key again.\n{fields}")
    }

    /// Makes `students` the class. Returns those of the earlier class who are not among them.
    pub fn enrol(&mut self, students: Vec<Student>) -> Vec<Seat> {
        let ids: FxHashSet<&String> = students.iter().map(|student| &student.id).collect();
        let gone = self.students.iter().filter(|seat| !ids.contains(&seat.student.id)).cloned().collect();
        self.students = students.into_iter().map(|student| Seat { student, ..Seat::default() }).collect();
        gone
    }

    pub fn drop_student(&mut self, id: &str) -> Result<()> {
        let Some(seat) = self.students.iter().position(|seat| seat.student.id == id) else {
            return Err(match self.students.is_empty() {
                true => Error::new("this exam has no class to drop a student from", "leave out `--drop`"),
                false => Error::unknown("student", id, self.students.iter().map(|seat| &seat.student.id)),
            });
        };
        self.students[seat].dropped = true;
        Ok(())
    }

    /// Refuses an id that no paper has.
    pub fn check_id(&self, id: &str) -> Result<()> {
        let seats = self.seats();
        let ids = seats.iter().map(|seat| &seat.student.id);
        if ids.clone().any(|known| known == id) { Ok(()) } else { Err(Error::unknown("paper", id, ids)) }
    }

    /// Gives each student a file name and a version, from nothing but the seed and their own id.
    pub fn deal(&mut self) {
        for seat in &mut self.students {
            let id = &seat.student.id;
            let versions = self.variants.filter(|_| !self.redraws.contains_key(id));
            seat.version = versions.map(|count| numbered(stream(self.seed, &["version", id]).random_range(1..=count)));
            seat.file = file_name(id);
        }
    }

    /// Every paper that is handed out: the class's, or else numbered ones.
    pub fn seats(&self) -> Vec<Seat> {
        let nameless =
            |id: String| Seat { file: id.clone(), student: Student { id, ..Student::default() }, ..Seat::default() };
        match self.students.is_empty() {
            true => (1..=self.variants.unwrap_or(1)).map(numbered).map(nameless).collect(),
            false => self.students.iter().filter(|seat| !seat.dropped).cloned().collect(),
        }
    }

    pub fn page(&self, seat: &Seat) -> Page {
        Page {
            size: self.paper_size,
            large: self.all_large || self.large_print.contains(&seat.student.id),
            dense: false,
        }
    }

    /// The name of the random streams that a seat's questions come from.
    pub fn variant(&self, seat: &Seat) -> String {
        let id = &seat.student.id;
        // No id has a line break, so a redraw is never another student's paper.
        let own = || self.redraws.get(id).map_or_else(|| id.clone(), |times| format!("{id}\n{times}"));
        seat.version.clone().unwrap_or_else(own)
    }
}

/// The id itself, or else its harmless characters and a digest that keeps it apart from other ids.
fn file_name(id: &str) -> String {
    let (mut name, lower) = (crate::base::file_names::safe_name(id), id.to_lowercase());
    let stem = lower.split('.').next().unwrap_or_default();
    let is_device = matches!(stem.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    // `ID.paper.txt` and `ID.fragment.tex` are files of the paper ID.
    let is_ambiguous = [".", ".paper", ".fragment", super::layout::BOXES].iter().any(|end| lower.ends_with(end))
        || id.starts_with('-');
    if name != id || is_device || is_ambiguous {
        name = name.trim_start_matches('-').replace('.', "_");
        name += &format!("-{:08x}", stream(0, &["file", id]).random::<u32>());
    }
    name
}
