use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::ValueEnum;

use super::output::{print, tell};
use super::progress::{Terminal, stop_cleanly_on_interrupt};
use super::workspace::Folders;
use crate::base::counting::counted;
use crate::base::error::Result;
use crate::course::{Setting, set};
use crate::document::PaperSize;
use crate::quiz::QuizFormat;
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
    /// Take these students out of the class; their keys stay, and nobody else's files change
    #[arg(long, value_name = "ID", value_delimiter = ',', requires = "out")]
    drop: Vec<String>,
    /// Formats of the papers and model answers, or of a platform's quiz; answer sheets are always written
    #[arg(long, value_delimiter = ',', default_value = "pdf,html")]
    format: Vec<Output>,
    /// Also join the papers into print.pdf, each starting on a fresh sheet when printed on both sides
    #[arg(long)]
    print: bool,
    /// The size of the pages [default: the folder's, or else a4]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    paper_size: Option<PaperSize>,
    /// Make the PDF papers so that `grade` can read their scans
    #[arg(long, value_name = "HOW")]
    scan: Option<crate::document::Scan>,
    /// Set every paper in large print
    #[arg(long)]
    large_print: bool,
    /// Set these students' papers in large print, now and in later runs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    large_print_for: Vec<String>,
    /// The folder to write [default: a new one under output/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Set the exam in that folder aside, in replaced/, if its keys differ from the new ones
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    folders: Folders,
}

/// What `--format` can name.
#[derive(Clone, Copy, PartialEq)]
enum Output {
    Papers(Format),
    Quiz(QuizFormat),
}

impl ValueEnum for Output {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Output>> = LazyLock::new(|| {
            let papers = Format::value_variants().iter().copied().map(Output::Papers);
            papers.chain(QuizFormat::value_variants().iter().copied().map(Output::Quiz)).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        match self {
            Self::Papers(format) => format.to_possible_value(),
            Self::Quiz(format) => format.to_possible_value(),
        }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        stop_cleanly_on_interrupt();
        let order = Setting {
            out: self.out.unwrap_or_else(|| unused_folder(&self.blueprint)),
            formats: Format::ALL.into_iter().filter(|&own| self.format.contains(&Output::Papers(own))).collect(),
            quiz_formats: QuizFormat::ALL.into_iter().filter(|&own| self.format.contains(&Output::Quiz(own))).collect(),
            folders: self.folders.own(),
            blueprint: self.blueprint,
            seed: self.seed,
            variants: self.variants,
            roster: self.roster,
            id_column: self.id_column,
            redraw: self.redraw,
            drop: self.drop,
            print: self.print,
            paper_size: self.paper_size,
            scan: self.scan,
            large_print: self.large_print,
            large_print_for: self.large_print_for,
            force: self.force,
        };
        let set = set(&order, &Terminal::default())?;
        tell(format!("Wrote {} with seed {}.", counted(set.seats, "paper"), set.seed));
        let places = [
            ("for students: ", Some(set.papers)),
            ("to print:     ", set.print),
            ("keep private: ", Some(set.keys)),
            ("private quiz: ", set.quiz),
        ];
        for (purpose, path) in places {
            path.iter().for_each(|path| tell(format!("  {purpose} {}", path.display())));
        }
        print(format!("{}\n", order.out.display()))
    }
}

fn unused_folder(blueprint: &Path) -> PathBuf {
    let name = blueprint.file_stem().unwrap_or_default().to_string_lossy();
    (1..)
        .map(|number| Path::new("output").join(format!("{name}-{number}")))
        .find(|folder| !folder.exists())
        .unwrap_or_default()
}
