use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::output::{self, Shape, tell};
use super::workspace::Folders;
use crate::error::Result;
use crate::limits;
use crate::problem::{Family, TableOptions};
use crate::questions::true_false;
use crate::sampler::{Difficulty, Plan, Recipe, Wishes, stream};
use crate::solver::Trace;
use crate::statements::{Json, Kind, Mix, Source, bank};

#[derive(clap::Args)]
pub struct Args {
    /// The problem that the statements are about [default: sampled ones, mixed with general statements]
    problem: Option<PathBuf>,
    /// The same seed gives the same statements [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// [default: text, or what the name of --out implies]
    #[arg(long)]
    format: Option<Shape>,
    /// Write to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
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
        limits::STATEMENTS.check(self.count)?;
        let workspace = self.folders.open()?;
        let wording = &workspace.wording;
        let given = self
            .problem
            .as_deref()
            .map(|path| {
                Trace::new(workspace.problem(path, &self.table)?).map_err(|error| error.in_file(path.display()))
            })
            .transpose()?;
        let kinds = if self.kind.is_empty() && given.is_some() { vec![Kind::Instance] } else { self.kind };
        let mix = Mix { count: self.count, kinds, topics: self.topic, difficulty: self.difficulty, correctable: false };
        let mix = mix.or_usual_topics(&workspace.bank);
        let entries = if mix.needs_bank() { bank::load(&workspace.bank, wording)? } else { Vec::new() };
        mix.check(&entries)?;

        let samples = given.is_none() && mix.kinds().contains(&Kind::Instance);
        let families = if self.language.is_empty() { Family::all() } else { &self.language };
        let plan = |&family: &Family| {
            Plan::new(
                Wishes::new(family, workspace.bank.themes()?, self.difficulty.unwrap_or(Difficulty::Easy)),
                Recipe::LIGHT,
            )
        };
        let plans = if samples { families.par_iter().map(plan).collect::<Result<_>>()? } else { Vec::new() };
        let source = given.map_or(Source::Sampled(&plans), |trace| Source::Given(Arc::new(trace)));
        let seed = self.seed.unwrap_or_else(|| rand::random::<u64>() >> 1);
        let statements =
            mix.draw(&entries, &source, &mut Default::default(), &mut stream(seed, &["statements"]), wording)?;
        if self.seed.is_none() {
            tell(format!("Seed {seed}."));
        }

        let (out, answers) = (self.out.as_deref(), !self.no_answers);
        let document = Shape::choose(self.format, out)
            .format()
            .map(|format| (true_false::sheet(&statements, answers, wording), format));
        wording.check()?;
        match document {
            Some((document, format)) => output::document(&workspace.renderer.render(&document, format)?, out),
            None => {
                output::json(&statements.iter().map(|statement| Json { statement, answers }).collect::<Vec<_>>(), out)
            }
        }
    }
}
