//! The kinds of question, one file each: how it is posed, and its model answer.
//!
//! A kind sees only the language's interface and writes only neutral blocks and stored parts, so it
//! needs nothing from any format and nothing of its own in marking.

pub mod bare;
mod between;
mod bias;
mod classify;
mod counting;
mod covers;
mod draft;
mod ending;
mod find;
mod in_view;
mod logic;
mod look;
mod mining;
mod moves;
pub mod neighbours;
mod order;
pub mod own;
mod part;
mod picking;
pub mod present;
mod query;
mod shift;
pub mod slips;
mod trace;
pub mod true_false;
pub mod worked;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use draft::{Asked, Context, Posed, Shared};
pub use look::{Case, Look, Shortcut};
pub use part::label;

use crate::base::error::Result;
use crate::problem::Family;
use crate::sampler::Recipe;
use crate::topics::{self, Sampler};
use draft::Draft;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize, JsonSchema, strum::VariantArray)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// G and S after every example, with reasons and the ending.
    #[default]
    Trace,
    /// A trace from given borders.
    Resume,
    /// How a run ends, and what follows from that.
    Ending,
    /// Count and list the hypotheses between the borders.
    Between,
    /// Yes, no or maybe for new instances.
    Classify,
    /// The instance that splits the version space most evenly.
    BestQuery,
    /// Which hypothesis covers which instance.
    Covers,
    /// More general, more specific or incomparable.
    Order,
    /// Minimal specialisations and generalisations, sorted by fate.
    Moves,
    /// A run of Find-S, and how it fails.
    FindS,
    /// A run of Dual Find-S.
    DualFindS,
    /// Instances, hypotheses and concepts.
    Counting,
    /// Tuples as conjunctions, and back.
    Logic,
    /// Learning without an inductive bias.
    Bias,
    /// Which of ever richer languages first succeeds.
    Shift,
    /// The version space as patterns with frequency constraints.
    Mining,
    /// True/false statements.
    #[serde(alias = "statements")]
    TrueFalse,
    /// Least general generalisation, complete against consistent, and convexity.
    Lgg,
    /// The most general hypotheses that cover no negative, on data that no conjunction separates.
    Inseparable,
    /// A path through coverage space.
    Coverage,
    /// Horn clauses that exclude a negative and keep the positives.
    Horn,
    /// The PAC sample size.
    Pac,
    /// Derivation, closure and the concept lattice of a formal context.
    Concepts,
    /// Positive and negative hypotheses, and the four classes that they give.
    Hypotheses,
    /// Those hypotheses beside the version space of the same data.
    TwoLearners,
    /// Common subgraphs of small molecules.
    Molecules,
}

/// What the rest of the product needs to know of a kind.
pub struct Definition {
    pub marks: f64,
    pub recipe: Recipe,
    /// The first is the default.
    pub families: &'static [Family],
    /// Whether it can build on another question's problem without showing that question's answer.
    pub can_share: bool,
    pose: fn(&mut Draft) -> Result<()>,
}

const EVERY_FAMILY: &[Family] = &[
    Family::Taxonomies,
    Family::Flat,
    Family::Overlapping,
    Family::Disjunction,
    Family::Intervals,
    Family::Rectangles,
    Family::Squares,
    Family::Itemsets,
    Family::Substrings,
    Family::InfiniteSubstrings,
];

impl Kind {
    pub fn all() -> &'static [Self] {
        <Self as strum::VariantArray>::VARIANTS
    }

    pub fn name(self) -> String {
        crate::base::decoding::name_of(&self)
    }

    pub fn definition(self) -> &'static Definition {
        match self {
            Self::Trace => &trace::TRACE,
            Self::Resume => &trace::RESUME,
            Self::Ending => &ending::ENDING,
            Self::Between => &between::BETWEEN,
            Self::Classify => &classify::CLASSIFY,
            Self::BestQuery => &query::BEST_QUERY,
            Self::Covers => &covers::COVERS,
            Self::Order => &order::ORDER,
            Self::Moves => &moves::MOVES,
            Self::FindS => &find::FIND_S,
            Self::DualFindS => &find::DUAL_FIND_S,
            Self::Counting => &counting::COUNTING,
            Self::Logic => &logic::LOGIC,
            Self::Bias => &bias::BIAS,
            Self::Shift => &shift::SHIFT,
            Self::Mining => &mining::MINING,
            Self::TrueFalse => &true_false::TRUE_FALSE,
            Self::Lgg => &neighbours::generalisation::LGG,
            Self::Inseparable => &neighbours::generalisation::INSEPARABLE,
            Self::Coverage => &neighbours::coverage::COVERAGE,
            Self::Horn => &neighbours::horn::HORN,
            Self::Pac => &neighbours::pac::PAC,
            Self::Concepts => &neighbours::concepts::CONCEPTS,
            Self::Hypotheses => &neighbours::hypotheses::HYPOTHESES,
            Self::TwoLearners => &neighbours::hypotheses::TWO_LEARNERS,
            Self::Molecules => &neighbours::molecules::MOLECULES,
        }
    }

    /// For a kind whose examples are not those of a trace: what draws them in a sampled language.
    pub fn sampler(self) -> Option<Sampler> {
        Some(match self {
            Self::Lgg => topics::generalisation::sample,
            Self::Inseparable => topics::generalisation::sample_inseparable,
            Self::Coverage => topics::coverage::sample,
            Self::Horn => topics::horn::sample,
            Self::Concepts => topics::concepts::sample_context,
            Self::Hypotheses => topics::concepts::sample_two_classes,
            Self::TwoLearners => topics::concepts::sample_separable,
            Self::Molecules => topics::graphs::sample,
            _ => return None,
        })
    }

    /// Whether a blueprint's `count` says how many things it asks about.
    pub fn has_count(self) -> bool {
        matches!(
            self,
            Self::Classify | Self::Covers | Self::Ending | Self::Logic | Self::Order | Self::Coverage | Self::TrueFalse
        )
    }

    /// Sets a question of this kind on the context's problem.
    pub fn pose(self, context: Context) -> Result<Posed> {
        let mut draft = Draft::new(context);
        (self.definition().pose)(&mut draft)?;
        draft.finish(self)
    }
}
