use std::path::PathBuf;

use super::destination::Destination;
use super::output::tell;
use super::progress::Terminal;
use super::workspace::Folders;
use crate::base::error::Result;
use crate::problem::{Family, TableOptions};
use crate::questions::true_false;
use crate::sampler::Difficulty;
use crate::solver::Trace;
use crate::statements::{Json, Kind, Mix};

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the statements are about [default: sampled ones, mixed with general statements]
    problem: Option<PathBuf>,
    /// The same seed gives the same statements [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    #[command(flatten)]
    destination: Destination,
    /// Kinds of statement, in equal shares [default: all three, or instance with a problem]
    #[arg(long, value_delimiter = ',')]
    kind: Vec<Kind>,
    /// Topics to draw from (see `vsexam bank`)
    #[arg(long, value_delimiter = ',')]
    topic: Vec<String>,
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// Languages of the sampled problems [default: all]
    #[arg(long, value_delimiter = ',', conflicts_with = "problem")]
    language: Vec<Family>,
    /// Leave out the answers, for a sheet to hand out
    #[arg(long)]
    no_answers: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    folders: Folders,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.destination.check(self.problem.as_deref())?;
        let workspace = self.folders.open()?;
        let wording = &workspace.wording;
        let given = self
            .problem
            .as_deref()
            .map(|path| {
                Trace::new(workspace.problem(path, &self.table, &Terminal::default())?)
                    .map_err(|error| error.in_file(path.display()))
            })
            .transpose()?;
        let mix = Mix {
            count: self.count,
            kinds: self.kind,
            topics: self.topic,
            difficulty: self.difficulty,
            correctable: false,
            ..Mix::default()
        };
        let seed = self.seed.unwrap_or_else(crate::sampler::fresh_seed);
        let statements = mix.draw_alone(given, &self.language, seed, &workspace.bank, wording)?;
        if self.seed.is_none() {
            tell(format!("Seed {seed}."));
        }
        let (destination, answers) = (self.destination, !self.no_answers);
        match destination.format() {
            Some(format) => destination.document(&true_false::sheet(&statements, answers, wording), format, &workspace),
            None => destination.json(&Vec::from_iter(statements.iter().map(|statement| Json { statement, answers }))),
        }
    }
}
