//! Each neighbouring topic's solver against brute force, on seeded small cases.

use std::collections::BTreeSet;

use rand::RngExt;
use serde_json::json;
use vsexam::internals::problem::Problem;
use vsexam::internals::sampler::{Stream, stream};
use vsexam::internals::topics::concepts::{Class, Context, Hypotheses, Set, set_of};
use vsexam::internals::topics::graphs::{Molecule, Study, similarity};
use vsexam::internals::topics::{coverage, generalisation, horn, pac};

use crate::enumerator::{Model, sorted, split_example};

const ITEMS: [&str; 5] = ["a", "b", "c", "d", "e"];

fn streams(name: &str, count: u64) -> impl Iterator<Item = Stream> {
    (0..count).map(move |seed| stream(seed, &[name]))
}

fn within(part: u32, whole: u32) -> bool {
    part & whole == part
}

fn mask(set: &Set) -> u32 {
    set.ones().map(|member| 1 << member).sum()
}

fn itemset(mask: u32) -> String {
    let items: Vec<&str> = (0..5).filter(|item| mask >> item & 1 == 1).map(|item| ITEMS[item]).collect();
    format!("{{{}}}", items.join(", "))
}

/// Positives and negatives as bit masks, and the same as a problem.
fn labelled_sets(stream: &mut Stream) -> ([Vec<u32>; 2], Problem) {
    let classes =
        [(); 2].map(|()| (0..stream.random_range(1..=4)).map(|_| stream.random_range(0..32)).collect::<Vec<u32>>());
    let examples: Vec<String> = classes
        .iter()
        .zip(['+', '-'])
        .flat_map(|(sets, sign)| sets.iter().map(move |&set| format!("{sign} {}", itemset(set))))
        .collect();
    (
        classes,
        Problem::from_json(&json!({ "language": "itemsets", "items": ITEMS, "examples": examples }).to_string())
            .unwrap(),
    )
}

#[test]
fn lattices_equal_those_found_by_trying_every_set_of_attributes() {
    let mut largest = 0;
    for mut stream in streams("contexts", 150) {
        let (objects, attributes) = (stream.random_range(0..=8), stream.random_range(0..=7usize));
        let rows: Vec<u32> = (0..objects).map(|_| stream.random_range(0..1 << attributes)).collect();
        let sets = rows.iter().map(|row| set_of((0..attributes).map(|bit| row >> bit & 1 == 1))).collect();
        let lattice =
            Context::new(vec![String::new(); objects], vec![String::new(); attributes], sets).lattice().unwrap();
        let extent = |intent: u32| {
            (0..objects).filter(|&object| within(intent, rows[object])).map(|object| 1u32 << object).sum::<u32>()
        };
        let closure =
            |set: u32| rows.iter().filter(|&&row| within(set, row)).fold((1 << attributes) - 1, |all, row| all & row);
        let intents: Vec<u32> = lattice.concepts.iter().map(|concept| mask(&concept.intent)).collect();
        let expected: BTreeSet<u32> = (0..1 << attributes).map(closure).collect();
        assert_eq!((BTreeSet::from_iter(intents.clone()), intents.len()), (expected.clone(), expected.len()));
        let above = |upper: u32, lower: u32| upper != lower && within(upper, lower);
        for (index, &own) in intents.iter().enumerate() {
            assert_eq!(mask(&lattice.concepts[index].extent), extent(own));
            let is_next = |&lower: &usize| {
                above(own, intents[lower]) && !intents.iter().any(|&mid| above(own, mid) && above(mid, intents[lower]))
            };
            assert_eq!(lattice.lower[index], (0..intents.len()).filter(is_next).collect::<Vec<_>>());
            assert_eq!(
                lattice.own_attributes[index],
                (0..attributes).filter(|bit| closure(1 << bit) == own).collect::<Vec<_>>()
            );
            assert_eq!(
                lattice.own_objects[index],
                (0..objects).filter(|&object| rows[object] == own).collect::<Vec<_>>()
            );
        }
        largest = largest.max(intents.len());
    }
    assert!(largest > 20);
}

/// Everything that a contranominal scale leaves out is a concept, which is the most that a context can have.
#[test]
fn a_lattice_past_the_limit_is_refused() {
    let scale = |size: usize| {
        let rows = (0..size).map(|object| set_of((0..size).map(|attribute| attribute != object))).collect();
        Context::new(vec![String::new(); size], vec![String::new(); size], rows).concepts()
    };
    assert_eq!(scale(10).unwrap().len(), 1024);
    assert!(scale(40).unwrap_err().to_string().contains("concepts in a lattice"));
}

#[test]
fn hypotheses_and_classes_equal_those_from_every_group_of_examples() {
    let mut seen = BTreeSet::new();
    for mut stream in streams("hypotheses", 100) {
        let (classes, problem) = labelled_sets(&mut stream);
        let both = Hypotheses::of(&problem).unwrap();
        let expected = [0, 1].map(|own| {
            let shared = |group: u32| {
                (0..classes[own].len()).filter(|at| group >> at & 1 == 1).fold(31, |all, at| all & classes[own][at])
            };
            (1..1 << classes[own].len())
                .map(shared)
                .filter(|&set| !classes[1 - own].iter().any(|&other| within(set, other)))
                .collect::<BTreeSet<u32>>()
        });
        for (found, all) in both.iter().zip(&expected) {
            assert_eq!(&found.all.iter().map(mask).collect::<BTreeSet<_>>(), all);
            let minimal =
                all.iter().copied().filter(|&set| !all.iter().any(|&other| other != set && within(other, set)));
            assert_eq!(found.minimal.iter().map(mask).collect::<BTreeSet<_>>(), minimal.collect());
        }
        for object in 0..32u32 {
            let class = Hypotheses::classify(&both, &set_of((0..5).map(|bit| object >> bit & 1 == 1)));
            let [positive, negative] =
                expected.each_ref().map(|all| usize::from(all.iter().any(|&set| within(set, object))));
            assert_eq!(class.name(), [["undetermined", "negative"], ["positive", "contradictory"]][positive][negative]);
            seen.insert(class.name());
        }
    }
    assert_eq!(seen.len(), Class::ALL.len());
}

#[test]
fn horn_clauses_equal_those_found_from_truth_tables() {
    // A clause is the set of the 32 examples that it excludes.
    let table = |body: u32, head: Option<usize>| {
        (0..32)
            .filter(|&set| within(body, set) && head.is_none_or(|head| set >> head & 1 == 0))
            .map(|set| 1u32 << set)
            .sum::<u32>()
    };
    let all: Vec<u32> =
        (0..32).flat_map(|body| (0..5).map(Some).chain([None]).map(move |head| table(body, head))).collect();
    let of = |clause: &horn::Clause| {
        table(clause.body.iter().zip(0..).map(|(has, bit)| (*has as u32) << bit).sum(), clause.head)
    };
    for mut stream in streams("horn", 100) {
        let ([positives, negatives], problem) = labelled_sets(&mut stream);
        let sound: Vec<u32> =
            all.iter().copied().filter(|clause| positives.iter().all(|set| clause >> set & 1 == 0)).collect();
        for (negative, example) in negatives.iter().zip(&problem.examples[positives.len()..]) {
            let excludes = |clause: &&u32| *clause >> negative & 1 == 1;
            assert_eq!(horn::excluding(&example.instance.point).unwrap().len(), all.iter().filter(excludes).count());
            let best = sound
                .iter()
                .filter(excludes)
                .filter(|&&own| !sound.iter().any(|&other| other != own && within(own, other)));
            let found = horn::most_specific(&problem, &example.instance.point).unwrap();
            assert_eq!(found.iter().map(of).collect::<BTreeSet<_>>(), best.copied().collect());
        }
        let kept = (0..32).filter(|set| !positives.contains(set) && sound.iter().all(|clause| clause >> set & 1 == 0));
        assert_eq!(sorted(problem.language.show_all(&horn::unavoidable(&problem).unwrap())), sorted(kept.map(itemset)));
    }
}

#[test]
fn generalisations_and_coverage_equal_the_enumerator() {
    for mut stream in streams("generalisation", 25) {
        let mut example = |sign: char| {
            format!("{sign} [{}]", [(); 3].map(|()| ["p", "q", "r"][stream.random_range(0..3)]).join(", "))
        };
        let examples = ['+', '-', '+', '-', '+'].map(&mut example);
        for kind in ["taxonomy", "subset"] {
            let file = |kind: &str| json!({ "examples": examples, "attributes": (["A", "B", "C"].map(|name| json!({ "name": name, "kind": kind, "values": ["p", "q", "r"] }))) });
            let (model, flat) = (Model::new(&file(kind)), Problem::from_json(&file("taxonomy").to_string()).unwrap());
            let problem = if kind == "subset" { generalisation::with_disjunction(&flat).unwrap() } else { flat };
            let count = |h: &str, class: bool| {
                examples
                    .iter()
                    .map(|text| split_example(text))
                    .filter(|(own, x)| *own == class && model.covers(h, x))
                    .count()
            };
            let with = |class: bool, covered: usize| {
                model.hypotheses().iter().filter(|h| count(h, class) == covered).cloned().collect::<Vec<_>>()
            };
            let shown = |found: vsexam::Result<Vec<_>>| sorted(problem.language.show_all(&found.unwrap()));
            assert_eq!(shown(generalisation::least_general(&problem)), sorted(model.most_specific(&with(true, 3))));
            assert_eq!(
                shown(generalisation::most_general_consistent(&problem)),
                sorted(model.most_general(&with(false, 0)))
            );
            for h in model.hypotheses().iter().step_by(7) {
                assert_eq!(
                    coverage::point(&problem, &problem.language.parse(h).unwrap()),
                    [count(h, false), count(h, true)]
                );
            }
        }
    }
}

#[test]
fn the_sample_size_is_the_first_at_which_the_chance_of_failure_is_small_enough() {
    for mut stream in streams("pac", 200) {
        let hypotheses: u32 = stream.random_range(2..100_000);
        let guarantee =
            pac::Guarantee { epsilon: stream.random_range(0.02..0.5), delta: stream.random_range(0.001..0.3) };
        let first =
            (0..).map(f64::from).find(|m| f64::from(hypotheses) * (-guarantee.epsilon * m).exp() <= guarantee.delta);
        assert_eq!(Some(guarantee.sample_size(pac::ln_hypotheses(&hypotheses.into(), false).unwrap())), first);
    }
    let power = pac::ln_hypotheses(&(num_bigint::BigUint::from(1u8) << 2000), false).unwrap();
    assert!((power - pac::ln_hypotheses(&2000u32.into(), true).unwrap()).abs() < 1e-9);
}

fn random_molecule(stream: &mut Stream) -> Molecule {
    loop {
        let pieces = ["C", "C", "C", "C", "N", "O", "=C", "(C)", "(=O)", "C1", "C1", "C2"];
        let text: String =
            (0..stream.random_range(1..=6)).map(|_| pieces[stream.random_range(0..pieces.len())]).collect();
        if let Ok(molecule) = Molecule::parse(&text) {
            return molecule;
        }
    }
}

/// Tries every way to place the fragment's atoms.
fn embeds(fragment: &Molecule, whole: &Molecule, placed: &mut Vec<usize>) -> bool {
    let (atoms, bonds) = (whole.atoms(), whole.bonds());
    let Some(&label) = fragment.atoms().get(placed.len()) else {
        let has = |a: usize, b: usize, order: u8| bonds.contains(&(a, b, order)) || bonds.contains(&(b, a, order));
        return fragment.bonds().iter().all(|&(a, b, order)| has(placed[a], placed[b], order));
    };
    (0..atoms.len()).any(|atom| {
        let is_free = atoms[atom] == label && !placed.contains(&atom);
        placed.push(atom);
        let fits = is_free && embeds(fragment, whole, placed);
        placed.pop();
        fits
    })
}

fn is_in(fragment: &Molecule, whole: &Molecule) -> bool {
    embeds(fragment, whole, &mut Vec::new())
}

#[test]
fn subgraphs_and_similarity_equal_those_found_by_placing_atoms() {
    let (mut rings, mut several) = (0, 0);
    for mut stream in streams("graphs", 150) {
        let pair = [(); 2].map(|()| random_molecule(&mut stream));
        let [a, b] = &pair;
        let respelt = Molecule::parse(&a.to_string()).unwrap();
        assert!(is_in(a, &respelt) && is_in(&respelt, a) && respelt == *a, "{a}");
        assert_eq!((a.contains(b), a == b), (is_in(b, a), is_in(b, a) && is_in(a, b)), "{a} {b}");
        let mut common = a.fragments();
        assert!(common.iter().all(|fragment| is_in(fragment, a)));
        assert!(b.fragments().iter().all(|fragment| common.contains(fragment) == is_in(fragment, a)), "{a} {b}");
        common.retain(|fragment| is_in(fragment, b));
        let maximal = common.iter().filter(|own| common.iter().filter(|other| is_in(own, other)).count() == 1);
        let found = similarity(&pair);
        assert_eq!(sorted(found.iter().map(ToString::to_string)), sorted(maximal.map(ToString::to_string)), "{a} {b}");
        rings += usize::from(a.bonds().len() >= a.atoms().len());
        several += usize::from(found.len() > 1);
    }
    assert!(rings > 3 && several > 10, "{rings} {several}");
}

#[test]
fn compounds_get_the_class_that_every_group_of_examples_gives() {
    let mut seen = BTreeSet::new();
    for mut stream in streams("compounds", 40) {
        let classes = [(); 2].map(|()| [(); 3].map(|()| random_molecule(&mut stream)));
        let examples = classes
            .iter()
            .zip([true, false])
            .flat_map(|(own, class)| own.iter().map(move |compound| (compound.clone(), class)));
        let study = Study::new(examples.collect(), Vec::new()).unwrap();
        for query in [(); 5].map(|()| random_molecule(&mut stream)) {
            let has = |own: usize, group: usize| {
                let members: Vec<Molecule> =
                    (0..3).filter(|at| group >> at & 1 == 1).map(|at| classes[own][at].clone()).collect();
                let shared = similarity(&members);
                let holds = |compound: &Molecule| shared.iter().all(|fragment| is_in(fragment, compound));
                holds(&query) && !classes[1 - own].iter().any(holds)
            };
            assert_eq!(study.classify(&query), Class::of([0, 1].map(|own| (1..8).any(|group| has(own, group)))));
            seen.insert(study.classify(&query).name());
        }
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn line_notation_refuses_what_it_cannot_mean() {
    for text in ["", "C-", "-C", "C(C", "C)C", "C1C", "C11", "C1C1", "CH3", "c1ccccc1", "C==C", "CCCCCCCCCCC", "C-é"] {
        assert!(Molecule::parse(text).is_err(), "{text}");
    }
}
