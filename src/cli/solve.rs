use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::output::{self, Shape};
use super::workspace::Folders;
use crate::error::Result;
use crate::language::Side;
use crate::limits;
use crate::problem::TableOptions;
use crate::questions::worked::{self, Extras};
use crate::solver::{Find, Solution, Trace};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML or JSON file, a table (CSV, TSV, xlsx), or the name of a built-in problem
    problem: PathBuf,
    /// [default: text, or what the name of --out implies]
    #[arg(long)]
    format: Option<Shape>,
    /// Write to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[arg(long, default_value = "candidate-elimination")]
    algorithm: Algorithm,
    /// Also list every hypothesis of the final version space
    #[arg(long)]
    list: bool,
    /// Also find an instance that splits the final version space most evenly
    #[arg(long)]
    best_query: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    folders: Folders,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Algorithm {
    CandidateElimination,
    FindS,
    DualFindS,
}

#[derive(Serialize)]
struct WithExtras<'a> {
    #[serde(flatten)]
    solution: Solution<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    version_space: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_query: Option<serde_json::Value>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.solve().map_err(|error| error.in_file(self.problem.display()))
    }

    fn solve(&self) -> Result<()> {
        let workspace = self.folders.open()?;
        let problem = workspace.problem(&self.problem, &self.table)?;
        let (shape, out) = (Shape::choose(self.format, self.out.as_deref()), self.out.as_deref());
        let typeset = |hypotheses: usize| {
            if matches!(shape, Shape::Pdf | Shape::Html) { limits::PRINTED_TRACE.check(hypotheses) } else { Ok(()) }
        };
        let side = match self.algorithm {
            Algorithm::CandidateElimination => None,
            Algorithm::FindS => Some(Side::S),
            Algorithm::DualFindS => Some(Side::G),
        };
        let document = if let Some(side) = side {
            let search = Find::new(&problem, side);
            if shape == Shape::Json {
                return output::json(&find_json(search)?, out);
            }
            typeset(search.reachable()?.iter().map(Vec::len).sum())?;
            worked::find(search, &workspace.wording)?
        } else {
            let trace = Trace::new(problem)?;
            let (space, language) = (trace.final_space(), trace.problem.language());
            let extras = Extras {
                members: self.list.then(|| space.members()).transpose()?,
                best_query: self.best_query.then(|| space.best_query(space.query_length())).transpose()?,
            };
            if shape == Shape::Json {
                let best_query =
                    extras.best_query.map(|best| json!(best.map(|(instance, _)| space.classify(&instance))));
                let version_space = extras.members.map(|members| language.show_all(&members));
                return output::json(&WithExtras { solution: Solution::new(&trace), version_space, best_query }, out);
            }
            let listed = |step: &crate::solver::Step| 1 + step.after.members().count() + step.candidates().count();
            typeset(trace.steps.iter().map(listed).sum::<usize>() + extras.members.as_ref().map_or(0, Vec::len))?;
            worked::elimination(&trace, &extras, &workspace.wording)
        };
        workspace.wording.check()?;
        output::document(
            &workspace.renderer.render(&document, shape.format().unwrap_or(crate::render::Format::Text))?,
            out,
        )
    }
}

fn find_json(search: Find) -> Result<serde_json::Value> {
    let (language, levels) = (search.problem.language(), search.reachable()?);
    let result = |result: &crate::language::Hypothesis| json!({ "hypothesis": language.show(result), "consistent": search.first_misfit(result).is_none() });
    let results: Vec<_> = levels[levels.len() - 1].iter().map(result).collect();
    let steps: Vec<_> = levels[1..].iter().map(|held| json!({ "hypotheses": language.show_all(held) })).collect();
    Ok(json!({ "steps": steps, "results": results, "failure": search.failure()? }))
}
