//! A class of simulated students on the practice server at once, each with a connection and a problem of their own.

use std::sync::Barrier;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use vsexam::internals::document::Wording;
use vsexam::internals::language::Side;
use vsexam::internals::mistakes::Mistake;
use vsexam::internals::practice::{Address, Practice};
use vsexam::internals::problem::{Bank, Borders};
use vsexam::internals::render::Renderer;
use vsexam::internals::solver::Trace;

use super::practice_site::{Site, request};

pub const STUDENTS: u32 = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    StaticFile,
    Check,
}

/// What one student sends.
pub struct Student {
    question: String,
    /// One per step.
    checks: Vec<String>,
}

#[derive(Default)]
pub struct Run {
    pub failures: Vec<String>,
    /// How long each answered request took.
    pub times: Vec<(Task, Duration)>,
}

/// The same questions as the server's, made in this process.
pub fn practice() -> Practice {
    Practice::new(Bank::default(), Wording::builtin(), Renderer::default())
}

/// The answer sheet for some steps, without reasons.
pub fn sheet(trace: &Trace, steps: &[Borders]) -> String {
    let line = |side: Side, borders: &Borders, number: usize| {
        format!("{}{number} = {}\n", side.letter(), trace.problem.language.set(&borders[side]))
    };
    steps.iter().zip(1..).flat_map(|(borders, number)| Side::BOTH.map(|side| line(side, borders, number))).collect()
}

/// Two in three have a misconception. None gives reasons, so most checks write feedback on lost marks.
pub fn class(problems: u32) -> Vec<Student> {
    let practice = practice();
    let student = |seat: u32| {
        let n = seat % problems;
        let trace = practice.exercise(&Address { n, ..Address::default() }).unwrap().paper.traces[0].clone().unwrap();
        let steps = match seat % 3 {
            0 => trace.steps.iter().map(|step| step.after.clone()).collect(),
            _ => Mistake::ALL[seat as usize % Mistake::ALL.len()].trace(&trace, |_| 0),
        };
        let check = |step: usize| {
            let body: Value = json!({ "step": step, "sheet": sheet(&trace, &steps[..step]) });
            request(&format!("/api/check?n={n}"), Some(&body))
        };
        Student {
            question: request(&format!("/api/question?n={n}"), None),
            checks: (1..=steps.len()).map(check).collect(),
        }
    };
    (0..STUDENTS).map(student).collect()
}

/// All connect and ask for their question in the same instant. Then each does the tasks in turn, without a pause.
pub fn run(site: &Site, class: &[Student], tasks: &[Task], rounds: usize) -> Run {
    let (together, file) = (Barrier::new(class.len()), request("/page.css", None));
    let work = |student: &Student| {
        together.wait();
        let (mut run, mut connection) = (Run::default(), site.connect());
        let mut send = |request: &str| {
            let (start, connection) = (Instant::now(), connection.as_mut().map_err(|error| error.to_string())?);
            match connection.send(request).map_err(|error| error.to_string())? {
                (200, body) if !body.is_empty() => Ok(start.elapsed()),
                (status, body) => Err(format!("{status}: {}", String::from_utf8_lossy(&body))),
            }
        };
        run.failures.extend(send(&student.question).err());
        together.wait();
        for check in student.checks.iter().cycle().take(rounds) {
            for &task in tasks {
                match send(if task == Task::Check { check } else { &file }) {
                    Ok(time) => run.times.push((task, time)),
                    Err(failure) => run.failures.push(failure),
                }
            }
        }
        run
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = class.iter().map(|student| scope.spawn(|| work(student))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).fold(Run::default(), |mut all, run| {
            all.failures.extend(run.failures);
            all.times.extend(run.times);
            all
        })
    })
}
