//! Order: more general, more specific or incomparable. Counting `?` does not decide it.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::covers::LANGUAGE_ONLY;
use super::draft::Draft;
use super::look::relation;
use super::part::choice;
use super::{Case, Definition, EVERY_FAMILY, Shortcut, picking};
use crate::base::error::Result;
use crate::document::say;
use crate::language::{Hypothesis, Language};
use crate::sampler::Stream;
use crate::statements::why_ordered;

pub const ORDER: Definition =
    Definition { marks: 4.0, recipe: LANGUAGE_ONLY, families: EVERY_FAMILY, can_share: true, pose };

const RELATIONS: [&str; 3] = ["more-general", "more-specific", "incomparable"];
const WRONG_OPTIONS: usize = 3;

/// A hypothesis, one below it, and decoys that are incomparable with it.
struct Lineup {
    general: Hypothesis,
    specific: Hypothesis,
    decoys: Vec<Hypothesis>,
}

/// How closely the decoys must resemble the hypothesis that is below.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    /// No rule of thumb tells them from it.
    Exact,
    /// For a language too small for that.
    Any,
}

/// The pairs that earlier parts compare.
#[derive(Default)]
struct Asked(Vec<[Hypothesis; 2]>);

impl Asked {
    fn has(&self, first: &Hypothesis, second: &Hypothesis) -> bool {
        self.0.iter().any(|pair| pair.contains(first) && pair.contains(second))
    }
}

fn pose(draft: &mut Draft) -> Result<()> {
    draft.show_language();
    draft.say(say!(draft.wording, "questions.order"));
    let (count, mut asked) = (draft.context.count.unwrap_or(4), Asked::default());
    // The look of a pair always rules out one of its three answers, so a quarter of the parts offer four.
    let pairs = (count - count.div_ceil(4)).max(1);
    for index in 0..count {
        match (index >= pairs).then(|| lineup(draft, WRONG_OPTIONS, &asked)) {
            Some(Ok(lineup)) => ask_which_is_below(draft, lineup, &mut asked),
            _ => lineup(draft, 1, &asked).map(|lineup| ask_pair(draft, lineup, &mut asked))?,
        }
    }
    Ok(())
}

fn ask_pair(draft: &mut Draft, mut lineup: Lineup, asked: &mut Asked) {
    let (language, wording) = (draft.language, draft.wording);
    // Just under half, so that neither "incomparable" nor the direction that the look suggests is a safe bet.
    let other = if draft.stream().random_ratio(4, 9) { lineup.decoys.swap_remove(0) } else { lineup.specific };
    let mut pair = [lineup.general, other];
    pair.shuffle(draft.stream());
    asked.0.push(pair.clone());
    let [first, second] = pair;
    let text = say!(wording, "questions.order-pair", first = language.term(&first), second = language.term(&second));
    let answer = relation(language.subsumes(&first, &second), language.subsumes(&second, &first));
    let why = why_ordered(language, &first, &second, wording);
    let part = draft.ask(text, choice(&RELATIONS, None, wording), vec![answer.into()], why);
    part.case = Some(Case::Pair { first, second });
}

fn ask_which_is_below(draft: &mut Draft, lineup: Lineup, asked: &mut Asked) {
    let (language, wording) = (draft.language, draft.wording);
    let Lineup { general, specific, decoys: mut options } = lineup;
    let why = why_ordered(language, &general, &specific, wording);
    let right = draft.stream().random_range(0..=options.len());
    options.insert(right, specific);
    asked.0.extend(options.iter().map(|option| [general.clone(), option.clone()]));
    let text = say!(wording, "questions.order-below", h = language.term(&general));
    let part = draft.ask_one_of(text, options.iter().map(|option| language.term(option)).collect(), right, why);
    part.case = Some(Case::Below { general, options });
}

fn lineup(draft: &mut Draft, decoys: usize, asked: &Asked) -> Result<Lineup> {
    let language = draft.language;
    let mut search =
        |likeness| draft.search("a larger language", |stream| try_lineup(language, decoys, likeness, asked, stream));
    search(Likeness::Exact).or_else(|_| search(Likeness::Any))
}

fn try_lineup(
    language: &dyn Language,
    wanted: usize,
    likeness: Likeness,
    asked: &Asked,
    stream: &mut Stream,
) -> Option<Lineup> {
    let (depth, gap) = (stream.random_range(0..3), stream.random_range(1..=2));
    let parent = descend(language, &language.top(), depth, stream)?;
    let general = descend(language, &parent, 1, stream)?;
    let specific = descend(language, &general, gap, stream).filter(|specific| !asked.has(&general, specific))?;
    let impression = |other: &Hypothesis| {
        Shortcut::impression(language, &Case::Pair { first: general.clone(), second: other.clone() })
    };
    let mut decoys = picking::pool(4 * wanted, stream, |stream| match stream.random() {
        true => descend(language, &parent, gap + 1, stream),
        false => descend(language, &language.top(), depth + gap + 1, stream),
    });
    decoys.sort();
    decoys.dedup();
    decoys.retain(|decoy| {
        let is_incomparable = !language.subsumes(&general, decoy) && !language.subsumes(decoy, &general);
        is_incomparable
            && !asked.has(&general, decoy)
            && (likeness == Likeness::Any || impression(decoy) == impression(&specific))
    });
    decoys.shuffle(stream);
    Some(Lineup { decoys: decoys.get(..wanted)?.to_vec(), general, specific })
}

/// A random hypothesis some steps further down, short of the bottom.
fn descend(language: &dyn Language, from: &Hypothesis, steps: usize, stream: &mut Stream) -> Option<Hypothesis> {
    (0..steps).try_fold(from.clone(), |above, _| {
        language.children(&above).choose(stream).filter(|child| **child != language.bottom()).cloned()
    })
}
