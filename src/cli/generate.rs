use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::output::{counted, print, progress, tell, warn_of_missing};
use super::workspace::Folders;
use crate::error::{Error, Result};
use crate::exam::{Folder, Manifest};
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
    /// How many different papers to write
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    variants: u64,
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
        limits::VARIANTS.check(self.variants as usize)?;
        let workspace = self.folders.beside(&self.blueprint).open()?;
        let exam = workspace.exam(&self.blueprint)?;
        let out = self.out.unwrap_or_else(|| unused_folder(&self.blueprint));
        let seed = match self.seed {
            Some(seed) => seed,
            // Below 2^63, so that it fits wherever a lecturer notes it down.
            None => Manifest::seed(&out)?.unwrap_or_else(|| rand::random::<u64>() >> 1),
        };
        let folder = Folder::open(&out, seed, self.force)?;

        let bar = progress(self.variants as usize, "papers");
        let write = |number: u64| {
            let paper =
                exam.paper(seed, &format!("{number:03}")).map_err(|error| error.in_file(self.blueprint.display()))?;
            let missing_glyphs = folder.add(&paper, &self.format, &workspace.renderer)?;
            bar.inc(1);
            Ok::<_, Error>((paper.measures(), missing_glyphs))
        };
        let (measures, missing_glyphs): (Vec<_>, Vec<String>) =
            (1..=self.variants).into_par_iter().map(write).collect::<Result<_>>()?;
        drop(bar);
        folder.commit()?;

        warn_of_missing(&missing_glyphs.concat());
        for (question, repeats) in exam.repeats(&measures) {
            tell(format!(
                "warning: question {question} repeats another paper's on {}; allow more themes or drop a wish for more variety",
                counted(repeats, "paper")
            ));
        }
        let (papers, keys) = (out.join("papers"), out.join("keys"));
        tell(format!(
            "Wrote {} with seed {seed}.\n  for students:  {}\n  keep private:  {}",
            counted(measures.len(), "paper"),
            papers.display(),
            keys.display()
        ));
        print(format!("{}\n", out.display()))
    }
}

fn unused_folder(blueprint: &Path) -> PathBuf {
    let name = blueprint.file_stem().unwrap_or_default().to_string_lossy();
    (1..)
        .map(|number| Path::new("output").join(format!("{name}-{number}")))
        .find(|folder| !folder.exists())
        .unwrap_or_default()
}
