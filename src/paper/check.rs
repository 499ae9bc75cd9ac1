//! Tries an exam over many seeds: does every paper come out, mark fairly, weigh the same, and resist guessing?

use std::fmt::Write;
use std::hash::BuildHasher;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::guesser::{Guessed, Specimen, guess};
use super::slot::{Filling, Source};
use super::{Exam, Paper};
use crate::answers::{Form, Key, Question};
use crate::base::counting::counted;
use crate::base::error::{Error, Result};
use crate::document::Wording;
use crate::grading::Grader;
use crate::marking::{Judgement, Marked, Piece, Review};
use crate::reading::Submission;
use crate::reading::sheet;
use crate::sampler::{Load, Recipe};
use crate::solver::{Outcome, Trace};

/// A guesser learns too little from fewer papers, and nothing new from more.
const GUESSED_PAPERS: std::ops::RangeInclusive<u64> = 20..=1000;

/// What one paper's question is like.
pub struct Measure {
    load: Load,
    outcome: Outcome,
    /// The same for two papers that set the same problem.
    fingerprint: u64,
}

impl Paper {
    pub fn measures(&self) -> Vec<Option<Measure>> {
        let measure = |(trace, question): (&Option<Arc<Trace>>, &Question)| {
            let (trace, file) = trace.as_ref().map(|trace| (trace, trace.problem.to_file()))?;
            let asked: Vec<&String> = question.parts.iter().map(|part| &part.asks).collect();
            let start = file.start.map(|start| (start.general, start.specific));
            Some(Measure {
                load: Recipe::trace_load(trace).unwrap_or_default(),
                outcome: trace.outcome(),
                fingerprint: FxBuildHasher.hash_one((file.examples, start, asked)),
            })
        };
        self.traces.iter().zip(&self.key.questions).map(measure).collect()
    }
}

impl Exam<'_> {
    /// For each sampled question that some papers have in common: its number, and how many papers repeat another's.
    pub fn repeats(&self, papers: &[Vec<Option<Measure>>]) -> Vec<(usize, usize)> {
        let sampled = self.slots.iter().enumerate().filter(|(_, slot)| {
            slot.drawn().is_some_and(|own| matches!(own.source, Source::Sampled(_) | Source::InLanguageOf(..)))
        });
        let distinct = |index: usize| {
            papers.iter().flat_map(|paper| &paper[index]).map(|own| own.fingerprint).collect::<FxHashSet<_>>().len()
        };
        sampled
            .map(|(index, _)| (index + 1, papers.len() - distinct(index)))
            .filter(|(_, repeats)| *repeats > 0)
            .collect()
    }

    /// What guessing earns on each question, over the papers of some seeds.
    pub fn guessed(&self, seeds: u64, wording: &Wording) -> Result<Vec<Guessed>> {
        let papers = (0..seeds).into_par_iter().map(|seed| self.paper(seed, "001").map(Specimen::new));
        guess(&papers.collect::<Result<Vec<_>>>()?, wording)
    }

    /// A report on the spread over some seeds, or every distinct fault.
    pub fn check(&self, seeds: u64, wording: &Wording) -> Result<String> {
        let try_seed = |seed: u64| {
            let paper = self.paper(seed, "001")?;
            marks_fairly(&paper.key, wording).map_err(|error| error.at(format!("seed {seed}")))?;
            Ok((paper.measures(), (seed < *GUESSED_PAPERS.end()).then(|| Specimen::new(paper))))
        };
        let mut results: Vec<Result<_>> = (0..seeds).into_par_iter().map(try_seed).collect();
        let mut seen = FxHashSet::default();
        results.retain(|result| result.as_ref().map_or_else(|error| seen.insert(error.brief()), |_| true));
        let (papers, specimens): (Vec<_>, Vec<_>) = Error::gather(results)?.into_iter().unzip();
        let specimens: Vec<Specimen> = specimens.into_iter().flatten().collect();
        let guessed = if seeds < *GUESSED_PAPERS.start() { Vec::new() } else { guess(&specimens, wording)? };

        let repeats = self.repeats(&papers);
        let mut report = String::new();
        for (index, slot) in self.slots.iter().enumerate() {
            _ = write!(report, "question {}, {}, {} marks", index + 1, slot.spec.kind.name(), slot.marks);
            if let Filling::Own(own) = &slot.filling {
                _ = writeln!(report, "; your own, in {}", counted(own.versions.len(), "version"));
                continue;
            } else if slot.spec.kind.is_trace() {
                let measures = || papers.iter().flat_map(|paper| &paper[index]);
                for (measure, name) in ["work", "candidates", "reasons", "additions"].iter().enumerate() {
                    let mut values: Vec<usize> = measures().map(|own| own.load[measure]).collect();
                    values.sort_unstable();
                    _ = write!(
                        report,
                        "; {name} {} to {} (median {})",
                        values[0],
                        values[values.len() - 1],
                        values[values.len() / 2]
                    );
                }
                let ended = |outcome: Outcome| {
                    format!("{} {}", measures().filter(|own| own.outcome == outcome).count(), outcome.name())
                };
                _ = write!(report, "; {}", Outcome::ALL.map(ended).join(", "));
            }
            _ = writeln!(
                report,
                "; {} repeats",
                repeats.iter().find(|(number, _)| *number == index + 1).map_or(0, |(_, repeats)| *repeats)
            );
            if let Some(guessed) = guessed.get(index) {
                _ = writeln!(report, "  guessing: {guessed}");
            }
        }
        Ok(report)
    }
}

/// Through the stored key, the filled sheet must earn everything and the blank one nothing, but for what a person marks.
pub fn marks_fairly(key: &Key, wording: &Wording) -> Result<()> {
    let stored = Key::from_json(&key.to_json())?;
    for (what, sheet, is_filled) in
        [("model answer", sheet::filled(key)?, true), ("blank sheet", sheet::blank(key), false)]
    {
        let mut marked = Grader::with_wording(wording).grade(&stored, "sheet", &Submission::from_text(&sheet)?)?;
        act_as_marker(key, &mut marked, is_filled);
        let short = marked
            .questions
            .iter()
            .position(|own| if is_filled { !own.marks.is_all_of(own.out_of) } else { own.marks.is_some() });
        if short.is_some() || !marked.review.is_empty() {
            let review =
                marked.review.first().map_or(String::new(), |item| format!(": {} (`{}`)", item.why, item.text));
            let cause = format!("the {what} earns {} of {}{review}", marked.marks, marked.out_of);
            let error = Error::new(cause, "rename any value that reads like another or like a symbol");
            return Err(short.map_or(error.clone(), |index| error.at(format!("question {}", index + 1))));
        }
    }
    Ok(())
}

/// Settles the items for sentences: in full where the sheet has the model answer, which for an essay may be nothing.
fn act_as_marker(key: &Key, marked: &mut Marked, is_filled: bool) {
    let for_a_person = |&(question, piece): &(usize, Piece)| match piece {
        Piece::Part(part) => key.questions[question].parts[part].form.is_by_hand().then_some((question, part)),
        _ => None,
    };
    let is_settled =
        |item: &mut Review| !item.pieces.is_empty() && item.pieces.iter().all(|own| for_a_person(own).is_some());
    let settled = Vec::from_iter(marked.review.extract_if(.., is_settled));
    for (question, place) in settled.iter().flat_map(|item| &item.pieces).filter_map(for_a_person).filter(|_| is_filled)
    {
        let (part, own) = (&key.questions[question].parts[place], &mut marked.questions[question]);
        if own.parts[place].verdict == Judgement::Pending || (part.form == Form::Text && part.answers[0].is_empty()) {
            own.set(Piece::Part(place), part.marks);
        }
    }
    marked.add_up(&key.rubric);
}
