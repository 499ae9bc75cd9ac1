use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::output::{counted, print, progress, tell, warn_of_missing};
use super::workspace::Folders;
use crate::error::{Error, Result};
use crate::exam::round::ticks;
use crate::exam::{Folder, Manifest, Roster, Seat};
use crate::limits;
use crate::render::Format;

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file, or the name of a built-in blueprint (see `vsexam bank`)
    #[arg(default_value = "practice")]
    blueprint: PathBuf,
    /// The same seed gives the same papers [default: the folder's, or else a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many different papers to write, or to deal among a roster [default: the folder's, or else 1, or one per student]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    variants: Option<u64>,
    /// A class list (CSV or xlsx) with ids and, optionally, names [default: the folder's]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The roster's column of ids, by title or by number from 1 [default: told from the titles]
    #[arg(long, value_name = "COLUMN", requires = "roster")]
    id_column: Option<String>,
    /// Give this student, or this paper, new questions and leave the others as they are
    #[arg(long, value_name = "ID", value_delimiter = ',', requires = "out")]
    redraw: Vec<String>,
    /// Formats of the papers and model answers; answer sheets are always written
    #[arg(long, value_delimiter = ',', default_value = "pdf,html")]
    format: Vec<Format>,
    /// The folder to write [default: a new one under output/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an exam in that folder even though its keys differ
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    folders: Folders,
}

impl Args {
    pub fn run(self) -> Result<()> {
        limits::VARIANTS.check(self.variants.unwrap_or(1) as usize)?;
        let workspace = self.folders.clone().beside(&self.blueprint).open()?;
        let exam = workspace.exam(&self.blueprint)?;
        let out = self.out.clone().unwrap_or_else(|| unused_folder(&self.blueprint));
        let manifest = self.manifest(&out)?;
        let (seed, seats) = (manifest.seed, manifest.seats());
        let folder = Folder::open(&out, &manifest, self.force)?;

        let bar = progress(seats.len(), "papers");
        let write = |seat: &Seat| {
            let paper = exam
                .paper_for(seed, &manifest.variant(seat), &seat.student)
                .map_err(|error| error.in_file(self.blueprint.display()))?;
            let missing_glyphs = folder.add(&seat.file, &paper, &self.format, &workspace.renderer)?;
            bar.inc(1);
            Ok::<_, Error>((paper.measures(), missing_glyphs))
        };
        let (measures, missing_glyphs): (Vec<_>, Vec<String>) = seats.par_iter().map(write).collect::<Result<_>>()?;
        drop(bar);
        folder.commit()?;
        if (seats.len() > 1 || !manifest.students.is_empty()) && !ticks::write(&out)? {
            tell(format!("note: {} has marks in it, so it was left as it is", out.join(ticks::FILE).display()));
        }

        warn_of_missing(&missing_glyphs.concat());
        let mut dealt = FxHashSet::default();
        let distinct = measures.into_iter().zip(&seats).filter(|(_, seat)| dealt.insert(manifest.variant(seat)));
        let measures: Vec<_> = distinct.map(|(measures, _)| measures).collect();
        for (question, repeats) in exam.repeats(&measures) {
            tell(format!(
                "warning: question {question} repeats another paper's on {}; allow more themes or drop a wish for more variety",
                counted(repeats, "paper")
            ));
        }
        let (papers, keys) = (out.join("papers"), out.join("keys"));
        tell(format!(
            "Wrote {} with seed {seed}.\n  for students:  {}\n  keep private:  {}",
            counted(seats.len(), "paper"),
            papers.display(),
            keys.display()
        ));
        print(format!("{}\n", out.display()))
    }

    /// The folder's own manifest, changed by what the command line says.
    fn manifest(&self, out: &Path) -> Result<Manifest> {
        let earlier = Folder::manifest(out, self.force)?.filter(|own| self.seed.is_none_or(|seed| seed == own.seed));
        // Below 2^63, so that it fits wherever a lecturer notes it down.
        let fresh = || Manifest::new(self.seed.unwrap_or_else(|| rand::random::<u64>() >> 1));
        let mut manifest = earlier.unwrap_or_else(fresh);
        if let Some(path) = &self.roster {
            let roster = Roster::read_by(path, self.id_column.as_deref())?;
            roster.notes.iter().take(10).for_each(|note| tell(format!("note: {}: {note}", path.display())));
            if self.force || manifest.students.is_empty() {
                manifest.variants = None;
            }
            let gone = manifest.enrol(roster.students);
            if !self.force && !gone.is_empty() {
                let ids: Vec<&str> = gone.iter().map(|seat| seat.student.id.as_str()).collect();
                tell(format!("note: no longer on the roster, and kept until you add `--force`: {}", ids.join(", ")));
                manifest.students.extend(gone);
            }
        }
        manifest.variants = self.variants.or(manifest.variants);
        for id in &self.redraw {
            manifest.check_id(id)?;
            *manifest.redraws.entry(id.clone()).or_default() += 1;
        }
        manifest.deal();
        Ok(manifest)
    }
}

fn unused_folder(blueprint: &Path) -> PathBuf {
    let name = blueprint.file_stem().unwrap_or_default().to_string_lossy();
    (1..)
        .map(|number| Path::new("output").join(format!("{name}-{number}")))
        .find(|folder| !folder.exists())
        .unwrap_or_default()
}
