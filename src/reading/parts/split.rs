//! Shares a question's lines among its lettered parts.

use rustc_hash::FxHashSet;

use crate::answers::{Blank, Form};
use crate::reading::sections::Row;

/// The label that opens a line, as in `(a)`, `a)`, `a.`, `a:` or `2(a)`, and the rest of the line.
pub fn label_of(line: &str) -> Option<(String, &str)> {
    // What AutoCorrect makes of three labels.
    const SYMBOLS: [(char, &str); 3] = [('©', "c"), ('€', "e"), ('®', "r")];
    fn answer(rest: &str) -> &str {
        let rest = rest.trim_start_matches([':', '=', '|', ' ', '\t']).trim_end_matches(['|', ' ', '\t']);
        if ["->", ">", "→"].contains(&rest) { "" } else { rest }
    }
    let line = line.trim_start_matches(['|', ' ', '\t']);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches(['.', ' ']);
    if let Some((label, rest)) =
        SYMBOLS.iter().find_map(|(symbol, label)| Some((label, unnumbered.strip_prefix(*symbol)?)))
    {
        return Some((label.to_string(), answer(rest)));
    }
    let inner = unnumbered.strip_prefix('(').unwrap_or(unnumbered);
    let letters = inner.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(inner.len());
    let closers: &[char] = if inner.len() < unnumbered.len() { &[')'] } else { &[')', '.', ':', '\t'] };
    let rest = inner[letters..].strip_prefix(closers).filter(|_| (1..=2).contains(&letters))?;
    Some((inner[..letters].to_ascii_lowercase(), answer(rest)))
}

/// `3. true`, where parts are numbered instead of lettered.
fn number_of(line: &str) -> Option<(usize, &str)> {
    let (digits, rest) = line.strip_prefix('(').unwrap_or(line).split_once(['.', ')', ':', '\t'])?;
    (!rest.starts_with(|c: char| c.is_ascii_digit())).then_some((digits.parse().ok()?, rest.trim()))
}

/// Without what is struck out, and cut before each `(b)` that follows `(a)` and has no answer on a line of its own.
fn one_part_a_row(labels: &[&str], rows: &[Row]) -> Vec<Row<'static>> {
    let opened: Vec<Option<(String, &str)>> = rows.iter().map(|row| label_of(&row.text)).collect();
    let answered: FxHashSet<&str> =
        opened.iter().flatten().filter(|(_, rest)| !rest.is_empty()).map(|(label, _)| label.as_str()).collect();
    let mut cut = Vec::with_capacity(rows.len());
    for (row, opened) in rows.iter().zip(&opened) {
        let pieces: Vec<&str> = row.text.split("~~").collect();
        let text = if pieces.len() % 2 == 1 { pieces.into_iter().step_by(2).collect() } else { row.text.to_string() };
        // The rest of a wrapped line may have any label in it.
        let own = opened.as_ref().and_then(|(own, _)| labels.iter().position(|label| label == own));
        let (mut rest, mut follows_prompt) = (text.as_str(), row.follows_prompt);
        for label in labels[own.map_or(0, |own| own + 1)..].iter().filter(|label| !answered.contains(*label)) {
            let is_label = |at: &usize| label_of(&rest[*at..]).is_some_and(|(found, _)| found == *label);
            let starts = rest.match_indices([' ', '\t']).map(|(at, _)| at);
            let closed = |at: &usize| rest[at + 1..].chars().take(4).any(|c| ")©€®".contains(c));
            // In `(x, b)` the bracket closes a tuple.
            let outside = |at: &usize| rest[..*at].rfind('(') <= rest[..*at].rfind(')');
            if let Some(at) = starts.filter(closed).filter(is_label).find(outside) {
                let text = rest[..at].trim_end_matches([' ', ',', ';']).to_owned().into();
                cut.push(Row { line: row.line, text, follows_prompt: std::mem::take(&mut follows_prompt) });
                rest = &rest[at + 1..];
            }
        }
        cut.push(Row { line: row.line, text: rest.to_owned().into(), follows_prompt });
    }
    cut.retain(|row| !row.text.trim().is_empty());
    cut
}

/// `(b), (c): yes` and `(a)-(f) false` answer several parts, and so does a lone `T F T` with a word for each.
fn with_a_label_each<'r>(labels: &[&str], rows: &[Row<'r>]) -> Vec<Row<'r>> {
    let labelled =
        |row: &Row<'r>, part: usize, answer: &str| Row { text: format!("({}) {answer}", labels[part]).into(), ..*row };
    if let [only] = rows
        && label_of(&only.text).is_none()
        && only.text.chars().all(|c| c.is_alphabetic() || " ,;".contains(c))
    {
        let words: Vec<&str> = only.text.split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
        if words.len() == labels.len()
            && words.len() > 2
            && FxHashSet::from_iter(&words).len() <= (words.len() - 1).min(3)
        {
            return words.iter().enumerate().map(|(part, word)| labelled(only, part, word)).collect();
        }
    }
    let each = |row: &Row<'r>| match shared_answer(labels, &row.text) {
        Some((parts, answer)) => parts.into_iter().map(|part| labelled(row, part, answer)).collect(),
        None => vec![row.clone()],
    };
    rows.iter().flat_map(each).collect()
}

/// The parts that a line opens with, if they are several, and the answer after them.
fn shared_answer<'t>(labels: &[&str], line: &'t str) -> Option<(Vec<usize>, &'t str)> {
    let opening = |text: &'t str| {
        label_of(text).and_then(|(label, rest)| Some((labels.iter().position(|known| *known == label)?, rest)))
    };
    let (first, mut rest) = opening(line)?;
    let mut parts = vec![first];
    while let Some((joint, after)) =
        ["-", "to ", ", and ", ",", "and ", "&"].into_iter().find_map(|joint| Some((joint, rest.strip_prefix(joint)?)))
    {
        let (last, Some((next, after))) = (parts[parts.len() - 1], opening(after)) else { break };
        parts.extend(if ["-", "to "].contains(&joint) { last + 1 } else { next }..=next);
        rest = after;
    }
    // In `(a) - (b) true` the dash may be the first part's answer.
    (parts.len() > 1 && !line.contains(") - (")).then_some((parts, rest))
}

/// What stands after one part's label.
#[derive(Debug, Clone)]
pub struct Labelled {
    pub line: usize,
    pub text: String,
}

#[derive(Default)]
pub struct Split {
    /// For each part, what stands after each of its labels, leaving out blanks.
    pub parts: Vec<Vec<Labelled>>,
    /// The rows that have no label, with the part that each was taken to go on with.
    pub unlabelled: Vec<(Row<'static>, Option<usize>)>,
}

/// The part that each row opens, with the rest of the row.
///
/// An essay has lists of its own, and `A.` is an option, so among such answers only a part's plainest label counts.
fn openings<'r>(blanks: &[Blank], rows: &'r [Row]) -> Vec<Option<(usize, &'r str)>> {
    let has_options = blanks.iter().any(|blank| matches!(blank.form, Form::Options { .. }));
    let is_free = blanks.iter().any(|blank| blank.form.is_free());
    let labelled = |row: &'r Row| {
        let (label, rest) = label_of(&row.text)?;
        let (part, is_bracketed) =
            (blanks.iter().position(|blank| blank.label == label)?, row.text.starts_with(&format!("({label})")));
        let is_capital = row.text.chars().find(char::is_ascii_alphabetic).is_some_and(|first| first.is_uppercase());
        let is_option = has_options && !is_bracketed && (is_capital || (rest.is_empty() && blanks.len() == 1));
        let plainness = if is_free && is_bracketed { 1 + u8::from(row.follows_prompt) } else { 0 };
        (!is_option).then_some((part, rest, plainness))
    };
    let (found, mut plainest) = (Vec::from_iter(rows.iter().map(labelled)), vec![0; blanks.len()]);
    found.iter().flatten().for_each(|&(part, _, plainness)| plainest[part] = plainness.max(plainest[part]));
    found
        .into_iter()
        .map(|own| own.filter(|own| own.2 == plainest[own.0]).map(|(part, rest, _)| (part, rest)))
        .collect()
}

pub fn split(blanks: &[Blank], rows: &[Row]) -> Split {
    let labels = &Vec::from_iter(blanks.iter().map(|blank| blank.label.as_str()));
    let numbered = |line| number_of(line).filter(|(number, _)| (1..=labels.len()).contains(number));
    let rows = one_part_a_row(labels, &with_a_label_each(labels, rows));
    let (lettered, is_free) = (openings(blanks, &rows), blanks.iter().any(|blank| blank.form.is_free()));
    let uses_letters = lettered.iter().any(Option::is_some);
    let uses_numbers = rows.iter().all(|row| numbered(&row.text).is_some());
    let mut split = Split { parts: vec![Vec::new(); labels.len()], ..Split::default() };
    let mut current = None;
    for (position, row) in rows.iter().enumerate() {
        let opened = match () {
            // All that stands under a question with one free answer is that answer.
            () if is_free && labels.len() == 1 => lettered[position].or(current.is_none().then_some((0, &*row.text))),
            () if uses_letters => lettered[position],
            () if uses_numbers => numbered(&row.text).map(|(number, rest)| (number - 1, rest)),
            () if labels.len() == 1 => (position == 0).then_some((0, &*row.text)),
            () => (rows.len() == labels.len() && !row.text.contains('=')).then_some((position, &*row.text)),
        };
        if let Some((index, text)) = opened {
            split.parts[index].push(Labelled { line: row.line, text: text.into() });
            current = Some(index);
            continue;
        }
        // A prompt ends the answer above it.
        current = current.filter(|_| !row.follows_prompt || (is_free && labels.len() == 1));
        if let Some(answer) = current.and_then(|index: usize| split.parts[index].last_mut()) {
            answer.text.extend([if answer.text.is_empty() { "" } else { "\n" }, &row.text]);
        }
        split.unlabelled.push((row.clone(), current));
    }
    split.parts.iter_mut().for_each(|answers| answers.retain(|answer| !answer.text.is_empty()));
    split
}
