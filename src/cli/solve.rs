use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::lattice;
use super::output::{self, Shape};
use super::workspace::{Folders, Workspace};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::language::Side;
use crate::limits;
use crate::problem::{Problem, TableOptions};
use crate::questions::neighbours;
use crate::questions::worked::{self, Extras};
use crate::solver::{Find, Solution, Trace};
use crate::topics::concepts::{Context, Hypotheses};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML or JSON file, a table (CSV, TSV, xlsx), a formal context (.cxt or a cross table), or the name of a built-in problem
    problem: PathBuf,
    /// [default: text, or what the name of --out implies]
    #[arg(long)]
    format: Option<Shape>,
    /// Write to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: concepts for a formal context, otherwise candidate-elimination]
    #[arg(long)]
    algorithm: Option<Algorithm>,
    /// Also list every hypothesis of the final version space, or every concept's extent and intent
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Algorithm {
    CandidateElimination,
    FindS,
    DualFindS,
    /// The concept lattice of a context, or of an itemsets problem with its positive and negative hypotheses
    Concepts,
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
        let wants_concepts = self.algorithm == Some(Algorithm::Concepts);
        let has_labels = self.table.label.is_some() || self.table.positive.is_some();
        if !has_labels && let Some(context) = lattice::read(&self.problem, wants_concepts)? {
            return self.lattice(&context, None, &workspace);
        }
        let problem = workspace.problem(&self.problem, &self.table)?;
        let (shape, out) = (Shape::choose(self.format, self.out.as_deref()), self.out.as_deref());
        let typeset = |hypotheses: usize| {
            if matches!(shape, Shape::Pdf | Shape::Html) { limits::PRINTED_TRACE.check(hypotheses) } else { Ok(()) }
        };
        let side = match self.algorithm {
            None | Some(Algorithm::CandidateElimination) => None,
            Some(Algorithm::FindS) => Some(Side::S),
            Some(Algorithm::DualFindS) => Some(Side::G),
            Some(Algorithm::Concepts) => {
                let (context, both) = lattice::of_problem(&problem)?;
                return self.lattice(&context, both.as_ref().map(|both| (&problem, both)), &workspace);
            }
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
        self.write(&document, shape, &workspace)
    }

    fn lattice(
        &self,
        context: &Context,
        labelled: Option<(&Problem, &[Hypotheses; 2])>,
        workspace: &Workspace,
    ) -> Result<()> {
        const LISTED_UNASKED: usize = 200;
        if self.best_query || self.algorithm.is_some_and(|algorithm| algorithm != Algorithm::Concepts) {
            let remedy =
                "leave out `--best-query` and `--algorithm`, or name a table's classes with `--label` and `--positive`";
            return Err(Error::new("a formal context has no version space", remedy));
        }
        let (whole, shape) = (context.lattice()?, Shape::choose(self.format, self.out.as_deref()));
        if shape == Shape::Json {
            return output::json(&lattice::Solution::new(context, &whole, self.list, labelled), self.out.as_deref());
        } else if self.list && shape != Shape::Text {
            limits::PRINTED_CONCEPTS.check(whole.concepts.len())?;
        }
        let list = self.list || whole.concepts.len() <= LISTED_UNASKED;
        self.write(
            &neighbours::lattice::document(context, &whole, list, labelled, &workspace.wording)?,
            shape,
            workspace,
        )
    }

    fn write(&self, document: &Document, shape: Shape, workspace: &Workspace) -> Result<()> {
        workspace.wording.check()?;
        let format = shape.format().unwrap_or(crate::render::Format::Text);
        output::document(&workspace.renderer.render(document, format)?, self.out.as_deref())
    }
}

fn find_json(search: Find) -> Result<serde_json::Value> {
    let (language, levels) = (search.problem.language(), search.reachable()?);
    let result = |result: &crate::language::Hypothesis| json!({ "hypothesis": language.show(result), "consistent": search.first_misfit(result).is_none() });
    let results: Vec<_> = levels[levels.len() - 1].iter().map(result).collect();
    let steps: Vec<_> = levels[1..].iter().map(|held| json!({ "hypotheses": language.show_all(held) })).collect();
    Ok(json!({ "steps": steps, "results": results, "failure": search.failure()? }))
}
