//! What must hold of every mark, over generated papers and simulated students.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use vsexam::internals::answers::{Key, Rubric};
use vsexam::internals::marking::Marked;
use vsexam::internals::mistakes::Mistake::{self, IgnoredCollapse, MajorityVote, MissedParent, SwappedBorders};
use vsexam::internals::reading::sheet;

use crate::class::{BANK, CASES, Case, State, exam, mark, plain, set, settled};
use crate::diagnosis::student;
use crate::random_problems::rng;

fn share(marked: &Marked) -> f64 {
    marked.marks.0 / marked.out_of.0
}

fn mean(score: impl Fn(&Case) -> f64 + Sync + Send) -> f64 {
    CASES.par_iter().map(score).sum::<f64>() / CASES.len() as f64
}

#[test]
fn the_model_answer_earns_all_and_a_blank_none() {
    let exam =
        vsexam::internals::paper::Exam::named("practice", &BANK, vsexam::internals::document::Wording::builtin())
            .unwrap();
    exam.check(1000, vsexam::internals::document::Wording::builtin()).unwrap();
    for case in CASES.iter() {
        assert_eq!(share(&mark(&case.key, &sheet::filled(&case.key).unwrap())), 1.0);
        assert_eq!(share(&mark(&case.key, "")), 0.0);
        assert_eq!(mark(&case.key, &plain(&case.states[1..])).marks.0, 7.0, "G and S alone earn 70%");
    }
}

#[test]
fn marks_follow_the_work_and_stop_at_a_collapse() {
    for case in CASES.iter() {
        let edits = |now: &[String], before: &[String]| {
            (now.iter().filter(|h| !before.contains(h)).count() + before.iter().filter(|h| !now.contains(h)).count())
                .min(6)
        };
        let copied = |pair: &[State]| 2 * usize::from(pair[0].1 == case.states[0].1 && pair[1].1 != pair[0].1);
        let weight = |pair: &[State]| {
            1.0 + (edits(&pair[1].0, &pair[0].0) + edits(&pair[1].1, &pair[0].1) - copied(pair)) as f64 / 2.0
        };
        let weights: Vec<f64> = case.states.windows(2).filter(|pair| !pair[0].0.is_empty()).map(weight).collect();
        for (step, weight) in case.bare.questions[0].steps.iter().zip(&weights) {
            assert!((step.borders.0 - 10.0 * weight / weights.iter().sum::<f64>()).abs() < 1e-6);
        }
    }
    let mut problem = BANK.problem("allergy-disjunction").unwrap();
    problem.examples.push(problem.examples[0].clone());
    assert_eq!(Key::for_problem(problem).unwrap().questions[0].steps[3].total().0, 0.0);
}

/// One hypothesis lost, added or exchanged for a neighbour, in a border that stays non-empty.
fn slips(case: &Case, seed: u64) -> Vec<(usize, State)> {
    let mut rng = rng(seed);
    let all = case.model.hypotheses();
    let mut slip = |index: usize| {
        let mut state = case.states[index + 1].clone();
        let border = if rng.random() { &mut state.0 } else { &mut state.1 };
        let at = rng.random_range(0..border.len().max(1));
        let member = border.get(at)?.clone();
        let related = |h: &&String| **h != member && *h != "⊥" && strsim::levenshtein(h, &member) <= member.len() / 2;
        let near = (*all.iter().filter(related).collect::<Vec<_>>().choose(&mut rng)?).clone();
        match rng.random_range(0..3) {
            0 if border.len() > 1 => _ = border.remove(at),
            1 => border.push(near),
            _ => border[at] = near,
        }
        Some((index, settled(state))).filter(|(_, state)| *state != case.states[index + 1])
    };
    (0..case.examples.len()).flat_map(|index| [index; 2]).filter_map(&mut slip).collect()
}

#[test]
fn a_slip_is_charged_once_and_explained() {
    let checked: usize = CASES
        .par_iter()
        .enumerate()
        .map(|(seed, case)| {
            let slips = slips(case, seed as u64);
            for (index, wrong) in &slips {
                let states = case.with_slip(*index, wrong.clone());
                let marked = mark(&case.bare, &plain(&states));
                let context = format!(
                    "slip at {} in\n{}against\n{}{marked:#?}",
                    index + 1,
                    plain(&states),
                    plain(&case.states[1..])
                );
                assert!(marked.review.is_empty(), "{context}");
                for (at, step) in marked.questions[0].steps.iter().enumerate() {
                    let is_full = step.marks.is_all_of(step.out_of);
                    assert!(is_full || !step.notes.is_empty(), "step {}: {context}", at + 1);
                    assert_eq!(!step.diffs.is_empty(), at == *index, "step {}: {context}", at + 1);
                    assert!(at > *index || is_full == (at < *index), "step {}: {context}", at + 1);
                }
                let (written, right) = (&states[*index], &case.states[index + 1]);
                let differing =
                    [(&written.0, &right.0), (&written.1, &right.1), (&right.0, &written.0), (&right.1, &written.1)];
                for h in differing.iter().flat_map(|(own, other)| own.iter().filter(|h| !other.contains(h))) {
                    assert!(
                        marked.questions[0].steps[*index]
                            .notes
                            .iter()
                            .any(|note| note.to_string().starts_with(h.as_str())),
                        "{h}: {context}"
                    );
                }
            }
            slips.len()
        })
        .sum();
    assert!(checked > 800, "{checked}");
}

/// One misconception, one member left out, or one member miscopied in one slot.
fn honest_slips(case: &Case, index: usize) -> Vec<State> {
    let right = &case.states[index + 1];
    let misconceptions = Mistake::ALL
        .into_iter()
        .filter(|own| ![MajorityVote, MissedParent, IgnoredCollapse, SwappedBorders].contains(own));
    let mut slips: Vec<State> = misconceptions.map(|mistake| student(case, mistake, index)).collect();
    let language = case.bare.questions[0].problem.as_ref().unwrap().language();
    let miscopy = |member: &String| {
        let is_near =
            |other: &&String| language.parse(other).unwrap().is_one_slot_from(&language.parse(member).unwrap());
        case.model.hypotheses().iter().find(is_near).cloned()
    };
    let slipped = |border: &[String], before: &[String]| {
        let Some(at) = border.iter().position(|member| !before.contains(member)) else { return Vec::new() };
        let without = [&border[..at], &border[at + 1..]].concat();
        let miscopied = miscopy(&border[at]).map(|wrong| [&without[..], &[wrong]].concat());
        miscopied.into_iter().chain(Some(without).filter(|rest| !rest.is_empty())).collect()
    };
    slips.extend(
        slipped(&right.0, &case.states[index].0).into_iter().map(|general| settled((general, right.1.clone()))),
    );
    slips.extend(
        slipped(&right.1, &case.states[index].1).into_iter().map(|specific| settled((right.0.clone(), specific))),
    );
    slips.retain(|slip| slip != right);
    slips
}

#[test]
fn after_one_slip_the_later_steps_lose_little_and_need_no_person() {
    let losses = CASES.par_iter().flat_map_iter(|case| {
        let slips = (0..case.examples.len())
            .flat_map(|index| honest_slips(case, index).into_iter().map(move |slip| (index, slip)));
        slips.map(|(index, slip)| {
            let text = plain(&case.with_slip(index, slip));
            let marked = mark(&case.bare, &text);
            assert!(marked.review.is_empty(), "{text}{:?}", marked.review);
            marked.questions[0].steps[index + 1..].iter().map(|step| step.out_of.0 - step.marks.0).sum::<f64>()
                / marked.out_of.0
        })
    });
    let losses: Vec<f64> = losses.collect();
    let (mean, free) =
        (losses.iter().sum::<f64>() / losses.len() as f64, losses.iter().filter(|loss| **loss < 1e-9).count());
    println!(
        "after {} slips, later steps lose {:.1}% on average, and nothing after {free}",
        losses.len(),
        100.0 * mean
    );
    assert!(mean <= 0.04 && losses.len() > 1000, "{mean}");
}

#[test]
fn returning_to_the_reference_is_free_and_follow_through_can_be_turned_off() {
    let (mut strict_loses, strict) = (0, Rubric { reasons: 0.0, follow_through: false, ..Rubric::default() });
    for (seed, case) in CASES.iter().enumerate().step_by(3) {
        for (index, wrong) in slips(case, seed as u64) {
            let mut states = case.states[1..].to_vec();
            states[index] = wrong.clone();
            let steps = mark(&case.bare, &plain(&states)).questions.remove(0).steps;
            // A step that stands still, or that is empty, shows no work of its own.
            let is_spared =
                |at: usize| at == index || (at == index + 1 && (states[at] == wrong || states[at].0.is_empty()));
            assert!(
                steps.iter().enumerate().all(|(at, step)| is_spared(at) || step.marks.is_all_of(step.out_of)),
                "{}",
                plain(&states)
            );
            let carried = plain(&case.with_slip(index, wrong));
            let marks = |follow_through| {
                mark(&case.bare.clone().with_rubric(&Rubric { follow_through, ..strict.clone() }).unwrap(), &carried)
                    .marks
            };
            strict_loses += usize::from(marks(false) < marks(true));
        }
    }
    assert!(strict_loses > 50, "{strict_loses}");
}

#[test]
fn knowing_nothing_earns_next_to_nothing() {
    fn positives(case: &Case, after: usize) -> Vec<String> {
        let lift = |instance: &str| {
            case.model.minimal_moves(&case.states[0].1[0], true, instance).pop().unwrap_or(case.states[0].1[0].clone())
        };
        case.examples[..after].iter().filter(|(positive, _)| *positive).map(|(_, instance)| lift(instance)).collect()
    }
    type Guess = fn(&Case, usize) -> State;
    let guesses: [(&str, Guess); 6] = [
        ("nothing ever changes", |case, _| case.states[0].clone()),
        ("it collapses at once", |_, _| State::default()),
        ("list everything", |case, _| {
            (
                case.model.hypotheses()[..].iter().take(40).cloned().collect(),
                case.model.hypotheses().iter().rev().take(40).cloned().collect(),
            )
        }),
        ("copy the positives", |case, step| {
            (
                case.states[0].0.clone(),
                Some(positives(case, step)).filter(|all| !all.is_empty()).unwrap_or(case.states[0].1.clone()),
            )
        }),
        ("the first positive throughout", |case, _| {
            (positives(case, case.examples.len())[..1].to_vec(), positives(case, case.examples.len())[..1].to_vec())
        }),
        ("the final sets throughout", |case, _| case.states[case.examples.len()].clone()),
    ];
    for (name, guess) in guesses {
        let sheet = |case: &Case| plain(&(1..=case.examples.len()).map(|step| guess(case, step)).collect::<Vec<_>>());
        let with_reasons = |case: &Case| {
            sheet(case)
                + &(1..=case.examples.len()).map(|step| format!("Pruned {step}: the rest: NS\n")).collect::<String>()
                + "Ending: open"
        };
        let (bare, whole) = (
            mean(|case| share(&mark(&case.bare, &sheet(case)))),
            mean(|case| share(&mark(&case.key, &with_reasons(case)))),
        );
        println!("{name}: {:.1}% on G and S, {:.1}% with guessed reasons", 100.0 * bare, 100.0 * whole);
        assert!(bare < 0.15 && whole < 0.15, "{name}: {bare}, {whole}");
    }
    let last = mean(|case| {
        let (g, s) = &case.states[case.examples.len()];
        share(&mark(&case.bare, &format!("G = {}\nS = {}", set(g), set(s))))
    });
    println!("the final sets alone: {:.1}%", 100.0 * last);
    assert!(0.1 < last && last < 0.3, "{last}");
}

#[test]
fn an_unreadable_line_goes_to_review_and_costs_no_other_step() {
    for case in CASES.iter().step_by(3) {
        let right = plain(&case.states[1..]);
        for (index, line) in right.lines().enumerate() {
            let marked =
                mark(&case.bare, &right.replace(line, &format!("{} {{[zzz, %%, !!, qq, 9x, 1, 2]}}", &line[..4])));
            assert_eq!(marked.review.iter().map(|item| item.line).max(), Some(index + 1));
            let steps = &marked.questions[0].steps;
            assert!(
                steps.iter().enumerate().all(|(at, step)| at == index / 2 || step.marks.is_all_of(step.out_of)),
                "{line}: {marked:#?}"
            );
        }
    }
    let prose = mark(&CASES[0].bare, "I ran out of time, sorry.");
    assert_eq!((prose.marks.0, prose.review.len()), (0.0, 1));
}

#[test]
fn reasons_are_read_in_codes_and_everyday_words() {
    let phrasings = [
        ["MP", "CN", "NS", "NG", "RD"],
        [
            "does not cover the positive example",
            "matches the negative example",
            "do not generalise S",
            "are not below G",
            "subsumed by another member",
        ],
        [
            "doesn't match the positive",
            "still covers the negative",
            "not more general than S",
            "not a specialisation of any member of G",
            "is redundant",
        ],
        ["inconsistent with the example", "inconsistent", "inconsistent with S", "more general than G", "not maximal"],
    ];
    let model = ["misses the positive", "covers the negative", "not above S", "not below G", "redundant"];
    for case in CASES.iter() {
        let filled = sheet::filled(&case.key).unwrap();
        let reworded = |words: [&str; 5], joint: &str| {
            model
                .iter()
                .zip(words)
                .fold(filled.clone(), |text, (from, to)| text.replace(&format!(": {from}"), &format!("{joint}{to}")))
        };
        for (words, joint) in phrasings.into_iter().zip([": ", " ", " - ", ": "]) {
            let marked = mark(&case.key, &reworded(words, joint));
            assert_eq!((share(&marked), &marked.review[..]), (1.0, &[][..]), "{}\n{marked:#?}", reworded(words, joint));
        }
        let ending = case.key.questions[0].steps.iter().map(|step| step.ending.0).sum::<f64>();
        for heap in ["CN, MP, NS, NG, RD", "covers the negative, misses the positive, redundant, not above S"] {
            let marked = mark(&case.key, &reworded([heap; 5], ": "));
            assert!((marked.marks.0 - 7.0 - ending).abs() < 0.011, "{}", reworded([heap; 5], ": "));
            assert!(
                marked.questions[0]
                    .steps
                    .iter()
                    .all(|step| step.marks.is_all_of(step.out_of) || !step.notes.is_empty())
            );
        }
    }
}

#[test]
fn reasons_follow_through_from_a_slip() {
    let key = exam("[[questions]]\nkind = 'trace'\nproblem = 'cards'").paper(0, "001").unwrap().key;
    // Without [Number, ?] in G2, the student's third step has no redundant candidate, and their fourth drops another member.
    let text = "G1 = [?,?]\nS1 = [7, Diamonds]\nG2 = [?, Red]\nPruned 2: the rest: NS\nG3 = [Number, Red], [?, Diamonds]\nPruned 3: the rest: NS\n\
                G4 = [Number, Red]\nS4 = [Number, Red]\nPruned 4: [?, Diamonds]: MP\nG5 = G4\nEnding: converged";
    let steps = mark(&key, text).questions.remove(0).steps;
    assert_eq!(
        steps.iter().map(|step| step.marks.is_all_of(step.out_of)).collect::<Vec<_>>(),
        [true, false, true, true, true],
        "{steps:#?}"
    );
}

#[test]
fn the_model_answers_reasons_earn_in_full_after_a_slip() {
    for case in CASES.iter().filter(|case| !case.states[3].0.is_empty()) {
        let filled = sheet::filled(&case.key).unwrap();
        let line = filled.lines().find(|line| line.starts_with("S1 =")).unwrap();
        let marked = mark(&case.key, &filled.replace(line, &format!("S1 = {}", set(&case.states[0].0))));
        assert!(
            marked.questions[0].steps[1..3].iter().all(|step| step.marks.is_all_of(step.out_of)),
            "{filled}{marked:#?}"
        );
    }
}

#[test]
fn the_rubric_rounds_once_and_penalises_only_if_asked() {
    let paper = |rubric: &str| {
        exam(&format!("{rubric}\n[[questions]]\nkind = 'true-false'\ncount = 4\nmarks = 3\nstatements = 'general'"))
            .paper(1, "001")
            .unwrap()
            .key
    };
    let one_wrong = |key: &Key| {
        let answer = |(index, part): (usize, &vsexam::internals::answers::Part)| {
            format!("({}) {}\n", part.label, (part.answers[0] == "true") != (index == 0))
        };
        mark(key, &key.questions[0].parts.iter().enumerate().map(answer).collect::<String>()).marks.0
    };
    assert_eq!(
        ["", "rubric.penalty = 1", "rubric.round_to = 1"].map(|rubric| one_wrong(&paper(rubric))),
        [2.5, 2.0, 3.0]
    );
}
