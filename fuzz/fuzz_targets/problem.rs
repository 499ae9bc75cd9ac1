//! Any bytes are refused, or give a problem that can be solved or refused.
#![no_main]

use vsexam::internals::problem::{Problem, TableOptions};
use vsexam::internals::solver::{Solution, Trace};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [name, bytes @ ..] = data else { return };
    let name = ["a.toml", "a.json", "a.csv"][usize::from(*name) % 3];
    if let Ok((problem, _)) = Problem::from_bytes(name.as_ref(), bytes, &TableOptions::default()) {
        _ = Trace::new(problem).map(|trace| drop(Solution::new(&trace)));
    }
});
