//! The layout at the foot of a sheet, from which `vsexam read` works without a key.
//!
//! It is deflated JSON in short words of base 32, which no editor, renderer or typesetter changes.

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};

use super::COMMENT;
use super::prompts::Position;
use crate::answers::{Blank, Blanks, Form, Layout, TraceTask};
use crate::base::error::{Error, Result};
use crate::base::normal_text::Fingerprint;
use crate::base::{decoding, limits};
use crate::document::CourseWords;
use crate::problem::{Problem, ProblemFile};
use crate::reading::Submission;
use crate::reading::transcript::Line;

const START: &str = "layout code";
const END: &str = "endoflayout";
/// Opens each of the lines of JSON that the sheets of format 1 have instead.
const JSON_START: &str = "layout: ";
const WORD: usize = 8;
const WORDS_A_LINE: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored<P> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    problem: Option<ProblemFile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    task: Option<TraceTask>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    parts: Vec<P>,
}

/// The sheet's title, its questions, and any words of the course's own.
#[derive(Serialize, Deserialize)]
struct Code(
    Option<Fingerprint>,
    Vec<Stored<Blank>>,
    #[serde(default, skip_serializing_if = "CourseWords::are_usual")] CourseWords,
);

/// With no story, and with the examples only where a trace or a run is asked for.
fn public(problem: &Problem, has_steps: bool) -> ProblemFile {
    let ProblemFile { language, items, alphabet, max_length, examples, start, attributes, .. } = problem.to_file();
    let (examples, start) = if has_steps { (examples, start) } else { (Vec::new(), None) };
    ProblemFile { language, items, alphabet, max_length, examples, start, attributes, ..ProblemFile::default() }
}

pub fn write(layout: &Layout) -> String {
    let stored = |blanks: &Blanks| match blanks {
        Blanks::Trace { problem, task, parts } => {
            Stored { problem: Some(public(problem, true)), task: Some(*task), parts: parts.clone() }
        }
        Blanks::Parts { problem, parts } => {
            let problem = problem.as_ref().filter(|_| parts.iter().any(|part| part.form.needs_language()));
            let has_steps = parts.iter().any(|part| part.run_step.is_some());
            Stored { problem: problem.map(|problem| public(problem, has_steps)), task: None, parts: parts.clone() }
        }
    };
    let json =
        serde_json::to_vec(&Code(layout.title, layout.questions.iter().map(stored).collect(), layout.words.clone()))
            .unwrap_or_default();
    let mut bytes = miniz_oxide::deflate::compress_to_vec_zlib(&json, 6);
    // Five bytes make a whole word.
    bytes.resize(bytes.len().next_multiple_of(5), 0);
    let letters = BASE32_NOPAD.encode(&bytes).to_ascii_lowercase();
    let words: Vec<&str> = (0..letters.len()).step_by(WORD).map(|at| &letters[at..at + WORD]).chain([END]).collect();
    let lines = words.chunks(WORDS_A_LINE).map(|words| format!("{COMMENT} {}\n", words.join(" ")));
    [format!("{COMMENT} {START}\n")].into_iter().chain(lines).collect()
}

/// Where the layout that starts at a position ends, if one does.
pub(super) fn end(lines: &[&Line], start: Position) -> Option<Position> {
    const MOST_LINES: usize = 2_000;
    let opening = lines[start.line].text[start.byte..].trim_start();
    let rest =
        (start.line..lines.len()).take(MOST_LINES).map(|line| (line, if line == start.line { start.byte } else { 0 }));
    let mut rest = rest.map(|(line, byte)| (Position { line, byte }, &lines[line].text[byte..]));
    if opening.starts_with(START) {
        let whole =
            rest.clone().find_map(|(at, text)| Some(Position { byte: at.byte + text.find(END)? + END.len(), ..at }));
        let cut_short = || rest.take_while(|(at, text)| *at == start || text.starts_with(COMMENT)).last();
        return whole.or_else(|| cut_short().map(|(at, text)| Position { byte: at.byte + text.len(), ..at }));
    }
    opening.starts_with(JSON_START).then_some(())?;
    let mut depth = 0isize;
    let closed = rest.by_ref().take(MOST_LINES / 10).find_map(|(at, text)| {
        let mut braces = text.bytes().enumerate().filter(|(_, byte)| b"{}".contains(byte));
        let closes = braces.find(|(_, brace)| {
            depth += if *brace == b'{' { 1 } else { -1 };
            depth == 0
        });
        closes.map(|(byte, _)| Position { byte: at.byte + byte + 1, ..at })
    });
    closed.or(Some(Position { byte: lines[start.line].text.len(), ..start }))
}

/// The layout that a blank sheet has, and a filled one while it keeps its last lines.
pub fn layout_in(sheet: &Submission) -> Result<Layout> {
    let text = crate::base::normal_text::normalise(sheet.raw());
    if let Some((_, code)) = text.split_once(START) {
        let Code(title, questions, words) =
            decode(code).ok_or_else(|| missing("the sheet's layout code is damaged"))?;
        return Ok(Layout { title, questions: questions.into_iter().map(blanks).collect::<Result<_>>()?, words });
    }
    let blank = |(label, form): (String, Form)| Blank { label, form, prompt: None, run_step: None };
    let read = |json: &str| {
        let json = json.replace('\n', " ");
        let first = serde_json::Deserializer::from_str(&json).into_iter().next();
        let Stored { problem, task, parts } =
            first.and_then(std::result::Result::ok).ok_or_else(|| missing("the sheet's layout lines are damaged"))?;
        blanks(Stored { problem, task, parts: parts.into_iter().map(blank).collect() })
    };
    match sheet.raw().split(&format!("{COMMENT} {JSON_START}")).skip(1).map(read).collect::<Result<Vec<_>>>()? {
        questions if questions.is_empty() => Err(missing("the sheet has no layout lines at its end")),
        questions => Ok(Layout { title: None, questions, words: CourseWords::default() }),
    }
}

fn missing(cause: &str) -> Error {
    Error::new(cause, "name the blank answer sheet, or the problem, with `--paper`")
}

fn decode(code: &str) -> Option<Code> {
    let is_page_number = |word: &str| word.len() < 4 && word.parse::<u16>().is_ok();
    let words = code.split_whitespace().filter(|word| !is_page_number(word));
    let letters: String = words.flat_map(str::chars).filter(char::is_ascii_alphanumeric).collect();
    let bytes =
        BASE32_NOPAD.decode(letters.to_ascii_uppercase().split_once(&END.to_ascii_uppercase())?.0.as_bytes()).ok()?;
    let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes, limits::INPUT_FILE.most).ok()?;
    decoding::json(std::str::from_utf8(&json).ok()?).ok()
}

fn blanks(Stored { problem, task, parts }: Stored<Blank>) -> Result<Blanks> {
    match problem.map(ProblemFile::build).transpose()? {
        Some(problem) if (task.is_some() || parts.is_empty()) && !problem.examples.is_empty() => {
            Ok(Blanks::Trace { problem, task: task.unwrap_or_default(), parts })
        }
        problem => {
            let examples = problem.as_ref().map_or(0, |problem| problem.examples.len());
            let is_sound = parts.iter().all(|part| part.run_step.is_none_or(|step| step.example < examples) && !matches!(&part.form, Form::Options { options, .. } if !(1..=Form::MOST_OPTIONS).contains(&options.len())));
            is_sound.then_some(Blanks::Parts { problem, parts }).ok_or_else(|| missing("the sheet's layout is damaged"))
        }
    }
}
