//! Times the commands as whole processes, each beside its baseline in the same run.
//!
//! `cargo bench --bench speed` runs every group; `-- solve grade` runs those named.

mod inputs;
mod typst_alone;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use inputs::{haussler, table, taxonomy};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use vsexam::{Exam, Format, Problem};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const VSEXAM: &str = env!("CARGO_BIN_EXE_vsexam");

struct Bench<'a>(&'a Path);

impl Bench<'_> {
    fn command(&self, program: &str, arguments: &str) -> Command {
        _ = fs::remove_dir_all(self.0.join("out"));
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.0).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// The median of some runs, each with a fresh `out` folder.
    fn time(&self, runs: usize, program: &str, arguments: &str) -> Duration {
        let run = |_| {
            let mut command = self.command(program, arguments);
            let start = Instant::now();
            assert!(command.status().unwrap().success(), "{program} {arguments}");
            start.elapsed()
        };
        let mut times: Vec<Duration> = (0..runs).map(run).collect();
        times.sort();
        times[runs / 2]
    }

    /// Prints a time, and its ratio to a baseline's.
    fn report(&self, label: &str, runs: usize, arguments: &str, baseline: Option<Duration>) -> Duration {
        let time = self.time(runs, VSEXAM, arguments);
        let ratio =
            baseline.map_or(String::new(), |baseline| format!("{:6.1}×", time.as_secs_f64() / baseline.as_secs_f64()));
        println!("{label:58} {:9.1} ms {ratio}", time.as_secs_f64() * 1e3);
        time
    }

    /// Prints a run's time and its peak resident memory, where `/proc` tells it.
    fn report_memory(&self, label: &str, arguments: &str) {
        let (mut child, start, mut peak) = (self.command(VSEXAM, arguments).spawn().unwrap(), Instant::now(), None);
        while child.try_wait().unwrap().is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.trim().trim_end_matches(" kB").parse::<u64>().ok());
            peak = kilobytes.or(peak);
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(child.wait().unwrap().success(), "{arguments}");
        println!(
            "{label:58} {:9.1} ms, {} MB",
            start.elapsed().as_secs_f64() * 1e3,
            peak.map_or("?".into(), |peak| (peak / 1024).to_string())
        );
    }

    fn write(&self, name: &str, text: impl ToString) {
        fs::write(self.0.join(name), text.to_string()).unwrap();
    }

    fn start_up(&self) {
        self.write(
            "trace.txt",
            "G1 = {[?, ?]}\nS1 = {[7, Diamonds]}\nG2 = {[?, Red]}\nG3 = {[Number, Red], [?, Diamonds]}",
        );
        let version = Some(self.report("--version", 101, "--version", None));
        self.report("solve cards, JSON, against --version", 101, "solve cards --format json", version);
        self.report("solve cards, text, against --version", 101, "solve cards", version);
        self.report("grade one trace, JSON, against --version", 101, "grade cards trace.txt --format json", version);
        self.report("grade one trace, text, against --version", 101, "grade cards trace.txt", version);
    }

    fn generate(&self) {
        let papers =
            |count: usize, format: &str| format!("generate --seed 1 --variants {count} --format {format} --out out");
        self.report("generate 1 paper, PDF and HTML", 5, &papers(1, "pdf,html"), None);
        let hundred = Some(self.report("generate 100 papers, HTML", 5, &papers(100, "html"), None));
        self.report("generate 1,000 papers, HTML, against 100", 3, &papers(1000, "html"), hundred);
        self.report("generate 100 papers, Moodle XML", 5, &papers(100, "moodle"), None);
        self.time(1, VSEXAM, "generate --seed 1 --variants 100 --format typst --out sources");
        let alone = self.time(3, std::env::current_exe().unwrap().to_str().unwrap(), "--typeset sources out");
        self.report("generate 100 papers, PDF, against Typst alone", 3, &papers(100, "pdf"), Some(alone));
        self.report_memory("generate 500 papers, PDF", &papers(500, "pdf"));
        self.report("statements, 10", 5, "statements --seed 1 --format json", None);
        self.report("statements, 10,000", 3, "statements --seed 1 --count 10000 --format json", None);
    }

    fn solve(&self) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut pair = |labels: [&str; 2], name: &str, write: &mut dyn FnMut(usize, &mut ChaCha8Rng) -> String| {
            let mut baseline = None;
            for (size, label) in labels.into_iter().enumerate() {
                self.write(name, write(size, &mut rng));
                baseline = Some(self.report(label, 5, &format!("solve {name} --format json"), baseline));
            }
        };
        pair(
            ["solve Haussler's family, k = 12", "solve Haussler's family, k = 16, against 12"],
            "p.json",
            &mut |size, _| haussler([12, 16][size]),
        );
        pair(["solve 10,000 rows", "solve 100,000 rows, against 10,000"], "p.csv", &mut |size, rng| {
            table([10_000, 100_000][size], rng)
        });
        pair(
            ["solve a taxonomy of 1,000 nodes", "solve a taxonomy of 10,000 nodes, against 1,000"],
            "p.json",
            &mut |size, rng| taxonomy([1_000, 10_000][size], rng),
        );
    }

    /// Every student has a paper of their own, and every other one makes a mistake.
    fn grade(&self) {
        let mut baseline = None;
        for students in [1_000, 10_000] {
            self.time(
                1,
                VSEXAM,
                &format!("generate --seed 2 --variants {students} --format text --out exam-{students}"),
            );
            let (exam, class) =
                (self.0.join(format!("exam-{students}/keys")), self.0.join(format!("class-{students}")));
            ["keys", "sheets"].iter().for_each(|half| fs::create_dir_all(class.join(half)).unwrap());
            for number in 1..=students {
                let sheet = fs::read_to_string(exam.join(format!("{number:03}.txt"))).unwrap();
                let sheet = if number % 2 == 0 {
                    sheet.replacen("], [", "]} and not {[", 1).replace("(a) true", "(a) false")
                } else {
                    sheet
                };
                let sheet: String =
                    sheet.lines().map(|line| line.split(" and not ").next().unwrap().to_owned() + "\n").collect();
                fs::write(class.join(format!("sheets/{number:03}.txt")), sheet).unwrap();
                fs::copy(exam.join(format!("{number:03}.json")), class.join(format!("keys/{number:03}.json"))).unwrap();
            }
            let grade = format!("grade class-{students} class-{students}/sheets --out out");
            let copy = self.time(5, "cp", &format!("-r class-{students} out"));
            let time = self.report(&format!("grade {students} sheets, against cp -r"), 5, &grade, Some(copy));
            if let Some(smaller) = baseline.replace(time) {
                println!("{:58} {:19.1}×", "  against a tenth as many", time.as_secs_f64() / smaller.as_secs_f64());
                self.report_memory("  memory", &grade);
            }
        }
    }
}

/// The same work through the library, on one thread, without start-up or files.
fn library(_: &Bench) {
    fn each<T>(label: &str, runs: u32, work: impl Fn(u32) -> T) {
        work(runs);
        let start = Instant::now();
        (0..runs).for_each(|run| _ = std::hint::black_box(work(run)));
        println!("{label:58} {:9.3} ms", (start.elapsed() / runs).as_secs_f64() * 1e3);
    }
    let (cards, exam) = (Problem::built_in("cards").unwrap(), Exam::built_in("practice").unwrap());
    let files = |run: u32, format: Format| {
        let paper = exam.paper(1, &run.to_string()).unwrap();
        [paper.questions(format), paper.answers(format)].map(Result::unwrap)
    };
    let key = exam.paper(1, "001").unwrap().key().clone();
    let sheet = key.model_sheet().unwrap();
    each("library: solve cards, with its JSON", 10_000, |_| cards.solve().unwrap().to_json());
    each("library: a paper and its model answer, HTML", 500, |run| files(run, Format::Html));
    each("library: a paper and its model answer, PDF", 20, |run| files(run, Format::Pdf));
    each("library: mark a sheet", 5_000, |_| key.grade("a.txt", &sheet).unwrap().marks());
}

fn main() {
    if let [_, flag, sources, out] = &Vec::from_iter(std::env::args())[..]
        && flag == "--typeset"
    {
        return typst_alone::typeset(sources.as_ref(), out.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let groups = [
        ("start-up", Bench::start_up as fn(&_)),
        ("solve", Bench::solve),
        ("generate", Bench::generate),
        ("grade", Bench::grade),
        ("library", library),
    ];
    for (_, group) in
        groups.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        group(&Bench(folder.path()));
    }
}
