//! A simulated course in a scratch folder, run through the command line.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub type Record = BTreeMap<String, String>;

pub struct Course(tempfile::TempDir);

impl Course {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the quiz set in `exam/` for a roster.
    pub fn new(roster: impl AsRef<[u8]>) -> Self {
        let course = Self::empty();
        course.write("roster.csv", roster);
        course.run("generate quiz --seed 5 --roster roster.csv --format text --out exam");
        course
    }

    pub fn of_three() -> Self {
        Self::new("id,name\n007,Ada Ash\n008,Bo Birch\n009,Cy Cedar\n")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn model(&self, id: &str) -> String {
        self.read(&format!("exam/keys/{id}.txt"))
    }

    pub fn key(&self, id: &str) -> Value {
        serde_json::from_str(&self.read(&format!("exam/keys/{id}.json"))).unwrap()
    }

    pub fn call<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Output {
        Command::new(env!("CARGO_BIN_EXE_vsexam")).args(arguments).current_dir(self.0.path()).output().unwrap()
    }

    /// Standard output and standard error of a command that must succeed.
    pub fn run(&self, line: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.call(line.split(' '));
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(status.success(), "{line}\n{stderr}");
        (stdout, stderr)
    }

    pub fn refused(&self, line: &str) -> String {
        let output = self.call(line.split(' '));
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        serde_json::from_str(&self.run(&format!("{line} --format json")).0).unwrap()
    }

    pub fn table(&self, name: &str) -> Vec<Record> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// A student's marks and status in `out/gradebook.csv`.
    pub fn standing(&self, id: &str) -> (String, String) {
        let rows = self.table("out/gradebook.csv");
        let [row] = &Vec::from_iter(rows.iter().filter(|row| row["id"] == id))[..] else { panic!("{id} in {rows:?}") };
        (row["marks"].clone(), row["status"].clone())
    }

    #[track_caller]
    pub fn expect(&self, id: &str, marks: &str, status: &str) {
        assert_eq!(self.standing(id), (marks.into(), status.into()), "{id}");
    }

    pub fn zip(&self, name: &str, entries: &[(String, Vec<u8>)]) {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(self.path(name)).unwrap());
        for (name, bytes) in entries {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
    }

    pub fn unzip(&self, name: &str) -> BTreeMap<String, String> {
        let mut zip = zip::ZipArchive::new(std::fs::File::open(self.path(name)).unwrap()).unwrap();
        let count = zip.len();
        let entry = |index| {
            let (mut entry, mut text) = (zip.by_index(index).unwrap(), String::new());
            entry.read_to_string(&mut text).unwrap();
            (entry.name().unwrap().to_string(), text)
        };
        (0..count).map(entry).collect()
    }
}

pub fn to_csv(records: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    records.into_iter().for_each(|record| writer.write_record(record).unwrap());
    writer.into_inner().unwrap()
}

/// A sheet with the line that starts with `label` replaced, and that line's number.
pub fn with_line(sheet: &str, label: &str, line: &str) -> (String, usize) {
    let mut lines: Vec<&str> = sheet.lines().collect();
    let index = lines.iter().position(|own| own.starts_with(label)).unwrap();
    lines[index] = line;
    (lines.join("\n"), index + 1)
}

pub fn without_header(sheet: &str) -> String {
    with_line(&with_line(sheet, "Paper:", "").0, "Code:", "").0
}
