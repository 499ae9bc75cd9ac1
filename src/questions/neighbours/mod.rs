//! Questions on the topics that are taught beside version spaces.

pub(super) mod concepts;
pub(super) mod coverage;
pub(super) mod generalisation;
pub(super) mod horn;
pub(super) mod hypotheses;
pub mod lattice;
pub(super) mod molecules;
pub(super) mod pac;

use super::Definition;
use super::covers::LANGUAGE_ONLY;
use super::draft::{Draft, unsuitable};
use super::part::{DraftPart, choice_worded_in};
use crate::answers::{Derivation, Rule};
use crate::base::error::Result;
use crate::document::{Block, Table, Text, Wording, say};
use crate::problem::{Family, Problem};
use crate::topics::concepts::Class;
use crate::topics::numbered;

/// A kind that takes only a language from the general sampler.
const fn kind(marks: f64, families: &'static [Family], pose: fn(&mut Draft) -> Result<()>) -> Definition {
    Definition { marks, recipe: LANGUAGE_ONLY, families, can_share: false, pose }
}

/// The question's problem, if it has so many positives and negatives and starts from nothing.
fn with_examples<'a>(draft: &Draft<'a>, least: [usize; 2]) -> Result<&'a Problem> {
    let problem = &draft.trace.problem;
    let enough =
        [true, false].into_iter().zip(least).all(|(class, least)| numbered(problem, Some(class)).count() >= least);
    let needs =
        || format!("at least {} positive and {} negative examples, and no starting borders", least[0], least[1]);
    (enough && problem.start.is_none()).then_some(problem).ok_or_else(|| unsuitable(&needs()))
}

/// States the story and the examples of an itemset problem as a cross table.
fn show_context<'a>(draft: &mut Draft<'a>, least: [usize; 2], lead: &str) -> Result<&'a Problem> {
    let (problem, wording, classes) = (with_examples(draft, least)?, draft.wording, least[1] > 0);
    let file = &problem.setting;
    if !(2..=10).contains(&file.items.len()) || problem.examples.len() > 16 {
        return Err(unsuitable("itemsets over 2 to 10 items, and at most 16 examples"));
    }
    let concept = Text::plain(if classes { &*file.concept } else { "" });
    draft.say(say!(
        wording,
        "paper.story",
        story = Text::plain(&file.story),
        concept = concept,
        credit = Text::plain(&file.credit)
    ));
    draft.say(say!(wording, lead));
    draft.prompt.push(lattice::cross_table(problem, classes, wording));
    draft.given = Some(problem.clone());
    Ok(problem)
}

fn numbered_table(heading: Text, rows: impl IntoIterator<Item = Text>, wording: &Wording) -> Block {
    let rows = rows.into_iter().zip(1usize..).map(|(row, number)| vec![Text::plain(number), row]);
    Block::Table(Table::of_text(vec![say!(wording, "paper.column-number"), heading], rows))
}

/// "1, 2 and 4", or nothing.
fn numbers(numbers: &[usize], wording: &Wording) -> Text {
    wording.all_of(numbers.iter().map(Text::plain))
}

impl Draft<'_> {
    fn ask_numbers(&mut self, text: Text, numbers: &[usize], why: Text) -> &mut DraftPart {
        self.ask_which(
            text,
            (1..=numbers.iter().copied().max().unwrap_or(0)).map(|number| numbers.contains(&number)),
            why,
        )
    }

    /// Asks for one of the four classes. `found` holds a hypothesis of each kind that the object has.
    fn ask_class(&mut self, text: Text, found: [Option<Text>; 2]) -> &mut DraftPart {
        let (wording, class) = (self.wording, Class::of(found.each_ref().map(Option::is_some)));
        let form = choice_worded_in("neighbours", &Class::ALL.map(Class::name), None, wording);
        let [positive, negative] = found.map(Option::unwrap_or_default);
        self.ask(
            text,
            form,
            vec![class.name()],
            say!(wording, "neighbours.class-why", positive = positive, negative = negative),
        )
    }
}

impl DraftPart {
    fn derived(&mut self, derivation: Derivation) -> &mut Self {
        self.rule = Some(Rule::Derived(derivation));
        self
    }
}
