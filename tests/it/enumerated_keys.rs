//! The enumerator sits each kind of question from what the paper shows, and must earn full marks.

use rayon::prelude::*;
use regex::Regex;
use serde_json::{Value, json};
use vsexam::internals::document::Block;
use vsexam::internals::paper::Paper;
use vsexam::internals::questions::Kind;

use crate::class::{exam, mark, name_of, set};
use crate::enumerator::{BOTTOM, Model, split_example, strings};

struct Sitting {
    paper: Paper,
    problem: Value,
    model: Model,
    term: Regex,
}

impl Sitting {
    fn new(paper: Paper) -> Self {
        let problem = json!(paper.key.questions[0].problem);
        let term = match problem["language"].as_str() {
            Some("itemsets") => r"\{[^{}]*\}",
            Some("substrings") => r#""\w*"|⊥"#,
            _ => r"\[[^\]]*\]|⊥",
        };
        Self { model: Model::new(&problem), term: Regex::new(term).unwrap(), problem, paper }
    }

    fn parts(&self) -> std::ops::Range<usize> {
        0..self.paper.key.questions[0].parts.len()
    }

    fn asks(&self, part: usize) -> &str {
        &self.paper.key.questions[0].parts[part].asks
    }

    /// The hypotheses and instances that a part names.
    fn terms(&self, part: usize) -> Vec<String> {
        self.term.find_iter(self.asks(part)).map(|found| found.as_str().to_owned()).collect()
    }

    /// The number of the option that has some words.
    fn option(&self, part: usize, words: &str) -> String {
        (self.paper.looks[0][part].options.iter().position(|option| option.contains(words)).unwrap() + 1).to_string()
    }

    /// The instances in the paper's last table.
    fn table(&self) -> Vec<String> {
        let mut blocks = Block::all(&self.paper.questions.blocks).into_iter().rev();
        let table = blocks.find_map(|block| if let Block::Table(table) = block { Some(table) } else { None }).unwrap();
        let rows =
            table.rows.iter().map(|row| Vec::from_iter(row[1..].iter().map(|cell| cell.text.to_string())).join(", "));
        rows.map(|row| if self.problem["attributes"].is_array() { format!("[{row}]") } else { row }).collect()
    }

    fn instances_of(&self, class: bool) -> Vec<String> {
        let examples = strings(&self.problem["examples"]);
        let signed = examples.iter().map(|example| split_example(example));
        signed.filter(|(positive, _)| *positive == class).map(|(_, instance)| instance.to_owned()).collect()
    }

    /// The problem with one field exchanged.
    fn with(&self, field: &str, value: Value) -> Value {
        let mut problem = self.problem.clone();
        problem[field] = value;
        problem
    }
}

fn assert_full_marks(kind: Kind, answers: impl Fn(&Sitting) -> Vec<String> + Sync) {
    kind.definition().families.par_iter().for_each(|family| {
        let (kind, language) = (kind.name(), name_of(family));
        let exam = exam(&format!("questions = [{{ kind = '{kind}', language = '{language}', difficulty = 'easy' }}]"));
        for sitting in (0..8).map(|seed| Sitting::new(exam.paper(seed, "001").unwrap())) {
            let lines = answers(&sitting).into_iter().zip('a'..).map(|(answer, label)| format!("({label}) {answer}\n"));
            let sheet: String = lines.collect();
            let marked = mark(&sitting.paper.key, &sheet);
            let key = || sitting.paper.key.to_json();
            assert!(marked.marks == marked.out_of && marked.review.is_empty(), "{language}\n{sheet}{}", key());
        }
    });
}

fn which(items: &[String], has: impl Fn(&String) -> bool) -> String {
    let numbers: Vec<String> = (1..).zip(items).filter(|(_, item)| has(item)).map(|(at, _)| format!("{at}")).collect();
    if numbers.is_empty() { "none".into() } else { numbers.join(", ") }
}

fn listed(members: &[String]) -> String {
    if members.is_empty() { "none".into() } else { set(members) }
}

#[test]
fn covers() {
    assert_full_marks(Kind::Covers, |sitting| {
        let answer = |part| which(&sitting.table(), |instance| sitting.model.covers(&sitting.terms(part)[0], instance));
        sitting.parts().map(answer).collect()
    });
}

#[test]
fn order() {
    assert_full_marks(Kind::Order, |sitting| {
        let above = |a: &str, b: &str| sitting.model.more_general_or_equal(a, b);
        let answer = |part| match &sitting.terms(part)[..] {
            [a, b] if above(a, b) => "more general".into(),
            [a, b] if above(b, a) => "more specific".into(),
            [_, _] => "incomparable".into(),
            terms => which(&terms[1..], |option| above(&terms[0], option)),
        };
        sitting.parts().map(answer).collect()
    });
}

#[test]
fn moves() {
    assert_full_marks(Kind::Moves, |sitting| {
        let (model, g, negative) = (&sitting.model, &sitting.terms(0)[0], &sitting.instances_of(false)[0]);
        let mut below = model.hypotheses().to_vec();
        below.retain(|h| h != g && model.more_general_or_equal(g, h));
        let mut passed = model.most_general(&below);
        passed.retain(|child| model.covers(child, negative));
        let all = model.minimal_moves(g, false, negative);
        let kept = Vec::from_iter(all.iter().filter(|h| model.borders(1).0.contains(h)).cloned());
        let up = model.minimal_moves(&sitting.terms(3)[0], true, &sitting.terms(3)[1]);
        [passed, all, kept, up].map(|members| listed(&members)).into()
    });
}

#[test]
fn logic() {
    let slot = Regex::new(r"\{[^}]*\}|[^,\[\] ][^,\]]*").unwrap();
    assert_full_marks(Kind::Logic, |sitting| {
        let top = &sitting.model.borders(0).0[0];
        let conjunction = |h: &String| {
            let slots = sitting.problem["attributes"].as_array().unwrap().iter().zip(slot.find_iter(h));
            let strict = slots.zip(slot.find_iter(top)).filter(|((_, own), any)| own.as_str() != any.as_str());
            let literals = strict
                .map(|((attribute, own), _)| format!("{} = {}", attribute["name"].as_str().unwrap(), own.as_str()));
            match h.as_str() {
                BOTTOM => "FALSE".into(),
                _ if h == top => "TRUE".into(),
                _ => Vec::from_iter(literals).join(" ∧ "),
            }
        };
        let answer = |part| match sitting.terms(part).first() {
            Some(tuple) => conjunction(tuple),
            None => {
                let asks = sitting.asks(part).replace('∈', "=");
                let is_printed = |h: &&String| asks.starts_with(&format!("Write {} as", conjunction(h)));
                sitting.model.hypotheses().iter().find(is_printed).unwrap().clone()
            }
        };
        sitting.parts().map(answer).collect()
    });
}

#[test]
fn bias() {
    assert_full_marks(Kind::Bias, |sitting| {
        let model = &sitting.model;
        // Two numbers in one named range are one instance, which only the hypotheses can tell.
        let is_among = |instance: &String, class| {
            let is_same = |other: &String| match sitting.problem["attributes"].is_array() {
                true => model.hypotheses().iter().all(|h| model.covers(h, instance) == model.covers(h, other)),
                false => other == instance,
            };
            sitting.instances_of(class).iter().any(is_same)
        };
        let mut answers = vec![
            which(&sitting.table(), |instance| is_among(instance, true)),
            which(&sitting.table(), |instance| !is_among(instance, false)),
        ];
        if sitting.problem["language"] != "substrings" {
            answers.push(format!("2^{}", model.instances().len() - model.example_count()));
        }
        let last = answers.len();
        let says = [("S alone", "is negative"), ("G alone", "is positive"), ("version space", "undecided")];
        answers.push(sitting.option(last, says.iter().find(|(by, _)| sitting.asks(last).contains(by)).unwrap().1));
        answers
    });
}

/// The example at which no hypothesis is left, or 0.
fn collapse(model: &Model, is_allowed: impl Fn(&String) -> bool) -> usize {
    (1..=model.example_count()).find(|&after| !model.version_space(after).iter().any(&is_allowed)).unwrap_or(0)
}

#[test]
fn shift() {
    assert_full_marks(Kind::Shift, |sitting| {
        let model = &sitting.model;
        let Some(attributes) = sitting.problem["attributes"].as_array() else {
            let size = |h: &String| match h.as_str() {
                BOTTOM | "{}" => 0,
                string if string.starts_with('"') => string.len() - 2,
                items => items.split(", ").count(),
            };
            let first = (1..).find(|&most| collapse(model, |h| size(h) <= most) == 0).unwrap();
            let mut left = model.version_space(model.example_count());
            left.retain(|h| size(h) <= first);
            return vec![
                collapse(model, |h| size(h) <= 1).to_string(),
                first.to_string(),
                set(&model.most_general(&left)),
            ];
        };
        // The key holds the examples in the language of sets, and the trace holds them as the paper does.
        let flat = attributes.iter().map(|own| json!({ "name": own["name"], "values": own["values"] })).collect();
        let flat = Model::new(&sitting.with("attributes", flat));
        let printed = json!(sitting.paper.traces[0].as_ref().unwrap().problem);
        let has_groups = printed["attributes"].as_array().unwrap().iter().any(|own| own["children"].is_object());
        let first = match () {
            () if flat.outcome() != "collapsed" => "a single value",
            () if has_groups && Model::new(&printed).outcome() != "collapsed" => "any node",
            () if model.outcome() != "collapsed" => "set of values",
            () => "set of instances",
        };
        vec![sitting.option(0, first), collapse(&flat, |_| true).to_string(), model.find_s_results().remove(0)]
    });
}

#[test]
fn mining() {
    assert_full_marks(Kind::Mining, |sitting| {
        let model = &sitting.model;
        let frequency = |h: &str, class| sitting.instances_of(class).iter().filter(|own| model.covers(h, own)).count();
        let mut found = model.hypotheses().to_vec();
        found.retain(|h| frequency(h, true) == sitting.instances_of(true).len() && frequency(h, false) == 0);
        let asked = frequency(&sitting.terms(0)[0], true);
        vec![
            asked.to_string(),
            set(&model.most_specific(&found)),
            set(&model.most_general(&found)),
            found.len().to_string(),
        ]
    });
}

#[test]
fn ending() {
    assert_full_marks(Kind::Ending, |sitting| {
        let outcome = |part| {
            let mut terms = sitting.terms(part);
            let sign = if sitting.asks(part).contains("positive example") { '+' } else { '-' };
            let mut problem = sitting.with("examples", json!([format!("{sign} {}", terms.pop().unwrap())]));
            if !terms.is_empty() {
                problem["start"] = json!({ "G": terms, "S": terms });
            }
            Model::new(&problem).outcome().to_owned()
        };
        let known = sitting.asks(3).split('?').next().unwrap();
        let cause = match [known.contains("hypothesis of the language"), known.contains("right class")] {
            [false, false] => "wrong, or",
            [true, false] => "by mistake",
            [false, true] => "must lie outside",
            [true, true] => "working",
        };
        (0..3).map(outcome).chain([sitting.option(3, cause)]).collect()
    });
}

#[test]
fn counting() {
    assert_full_marks(Kind::Counting, |sitting| {
        let (model, instances) = (&sitting.model, sitting.model.instances());
        let answer = |part| match (sitting.asks(part), &sitting.terms(part)[..]) {
            (_, [first, second]) => {
                let listing =
                    Model::new(&sitting.with("examples", json!([format!("+ {first}"), format!("+ {second}")])));
                listing.version_space(2).len().to_string()
            }
            (asks, _) if asks.contains("does the language have") => model.hypothesis_count().unwrap().to_string(),
            (_, [h]) => instances.iter().filter(|instance| model.covers(h, instance)).count().to_string(),
            (asks, _) if asks.contains("concepts") => format!("2^{}", instances.len()),
            _ => instances.len().to_string(),
        };
        sitting.parts().map(answer).collect()
    });
}
