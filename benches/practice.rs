//! `cargo bench --bench practice`: 300 simulated students on one practice server, over loopback.
//!
//! Fails if a request does, or if checking a step is over 5 times as slow as serving a static file in the mixed run.

#[path = "../tests/it/practice_load.rs"]
mod practice_load;
#[path = "../tests/it/practice_site.rs"]
mod practice_site;

use std::process::ExitCode;

use practice_load::{Run, STUDENTS, Task, class, run};
use practice_site::Site;

/// Unoptimised, as under `cargo test --all-targets`, it only shows that the benchmark runs.
const TIMED: bool = !cfg!(debug_assertions);
const ROUNDS: usize = if TIMED { 200 } else { 4 };
const SLOWEST: f64 = 5.0;

/// Prints one task's times, and returns their mean in milliseconds.
fn report(run: &Run, task: Task, name: &str) -> f64 {
    let own = run.times.iter().filter(|(own, _)| *own == task);
    let mut times: Vec<f64> = own.map(|(_, time)| time.as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let [median, slow] = [50, 99].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or(f64::NAN));
    println!(
        "  {name:12} {:6} requests   mean {mean:6.2} ms   median {median:6.2} ms   99% {slow:6.2} ms",
        times.len()
    );
    mean
}

fn compare(title: &str, files: &Run, checks: &Run) -> f64 {
    println!("{title}");
    let file = report(files, Task::StaticFile, "static file");
    let ratio = report(checks, Task::Check, "check a step") / file;
    println!("  a check takes {ratio:.2} times as long");
    ratio
}

fn main() -> ExitCode {
    let (site, class) = (Site::start(&[]), class(STUDENTS));
    let tasks: [&[Task]; 3] = [&[Task::StaticFile, Task::Check], &[Task::StaticFile], &[Task::Check]];
    let runs = tasks.map(|tasks| run(&site, &class, tasks, ROUNDS));
    let [mixed, files, checks] = &runs;
    let ratio = compare(&format!("{STUDENTS} students, files and checks mixed"), mixed, mixed);
    // In the mixed run both wait in one queue, which hides what each costs.
    compare("The same students, all on files and then all on checks", files, checks);
    let failures: Vec<&String> = runs.iter().flat_map(|run| &run.failures).collect();
    println!("{} requests failed", failures.len());
    failures.iter().take(5).for_each(|failure| println!("  {failure}"));
    if failures.is_empty() && (ratio <= SLOWEST || !TIMED) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
