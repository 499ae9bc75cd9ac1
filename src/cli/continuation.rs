use super::key::KeyArgs;
use super::output::print;
use super::workspace::Folders;
use crate::base::error::{Error, Result};
use crate::questions::slips;
use crate::render::Format;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    /// What the student wrote at their first wrong step, such as 'G2 = {[?, Red]}'; a border left out is taken as right
    #[arg(required = true)]
    border: Vec<String>,
    /// The paper's id [default: the only one]
    #[arg(long, value_name = "ID")]
    paper: Option<String>,
    /// The question's number [default: the first trace]
    #[arg(long, value_name = "N")]
    question: Option<usize>,
    #[command(flatten)]
    folders: Folders,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let workspace = self.folders.open()?;
        let keys = self.key.open(&workspace)?;
        let key = match &self.paper {
            Some(written) => keys.key(keys.paper(written).unwrap_or(written))?,
            None if keys.papers().len() == 1 => keys.first().clone(),
            None => return Err(Error::new("this exam has several papers", "name one with `--paper`")),
        };
        let mut traces = key.questions.iter().zip(1..).filter(|(question, _)| question.is_trace());
        let (question, _) = traces
            .find(|(_, number)| self.question.is_none_or(|wanted| wanted == *number))
            .ok_or_else(|| Error::new("the paper has no such trace", "give `--question` the number of a trace"))?;
        let document =
            slips::continued(question, &key.rubric, &self.border.join("\n"), workspace.wording.in_words(&key.words))?;
        workspace.wording.check()?;
        print(workspace.renderer.render(&document, Format::Text)?.bytes)
    }
}
