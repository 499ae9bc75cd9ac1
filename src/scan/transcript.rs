//! A script's crosses as the answer sheet that would say the same, and all that a person must look at.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::ink::{Mark, PageReading};
use super::plan::{Holds, Impossible, Picks, Plan, Role, Row, Table, said};
use super::tables::{answer_in, set_of};
use crate::answers::{Key, Question};
use crate::document::{Area, Wording, say};
use crate::language::{Hypothesis, Side};
use crate::marking::Piece;
use crate::solver::{Outcome, Reason, Step, step};

/// Something for a person.
#[derive(Clone)]
pub struct Query {
    pub why: String,
    /// The marks that hang on it, each with its question from 0.
    pub pieces: Vec<(usize, Piece)>,
    /// The page, from 1, and the part of it to show.
    pub places: Vec<(usize, Area)>,
    /// Whether only a person can give those marks.
    pub is_handwritten: bool,
}

pub struct Transcript {
    pub sheet: String,
    /// As crossed; empty if it is blank or unclear.
    pub student_number: String,
    pub queries: Vec<Query>,
}

/// One row of a table as it was marked.
#[derive(Clone, Default)]
struct Marked {
    picks: Picks,
    is_unclear: bool,
    has_filled: bool,
    places: BTreeMap<usize, Area>,
}

/// A row of a trace's table.
struct Entry {
    hypothesis: Hypothesis,
    steps: [Vec<usize>; 2],
    reasons: Vec<usize>,
}

struct Writer<'a> {
    key: &'a Key,
    plan: &'a Plan,
    rows: Vec<Vec<Marked>>,
    queries: Vec<Query>,
    wording: &'a Wording,
}

fn picks_for<'p>(table: &Table, row: &'p Marked, role: Role) -> &'p [usize] {
    table.sections.iter().position(|section| section.role == role).map_or(&[], |place| &row.picks[place])
}

impl Transcript {
    /// `pages` are those that came in, by number.
    pub fn new(key: &Key, plan: &Plan, pages: &BTreeMap<usize, &PageReading>, wording: &Wording) -> Self {
        let blank = |table: &Table| {
            vec![Marked { picks: vec![Vec::new(); table.sections.len()], ..Marked::default() }; table.rows.len()]
        };
        let mut writer =
            Writer { key, plan, rows: plan.tables.iter().map(blank).collect(), queries: Vec::new(), wording };
        pages.iter().for_each(|(&number, page)| writer.add_page(number, page));
        let (mut sheet, student_number) =
            (format!("Paper: {}\nCode: {}\n", key.paper, key.code), writer.student_number());
        for (question, number) in key.questions.iter().zip(1..) {
            let answers = writer.trace(question, number) + &writer.parts(question, number);
            writer.add_handwriting(number, pages, &answers);
            _ = write!(sheet, "\nQuestion {number}\n{answers}");
        }
        Self { sheet, student_number, queries: writer.queries }
    }
}

impl<'a> Writer<'a> {
    fn add_page(&mut self, number: usize, page: &PageReading) {
        for (tick, mark) in self.plan.boxes.iter().filter(|own| own.page == number).zip(&page.marks) {
            let [table, row, section, label] = tick.at;
            let row = &mut self.rows[table][row];
            row.picks[section]
                .extend(matches!(mark, Mark::Crossed | Mark::Unclear { is_likely_crossed: true }).then_some(label));
            row.is_unclear |= matches!(mark, Mark::Unclear { .. }) && page.is_in_place;
            row.has_filled |= *mark == Mark::Filled;
            row.places.entry(number).and_modify(|area| *area = area.union(tick.area())).or_insert(tick.area());
        }
        let whole = Area(0.0, 0.0, self.plan.size.0, self.plan.size.1);
        let fault = if page.is_in_place {
            page.stray.map(|area| ("grid.writing", area.grown(15.0)))
        } else {
            Some(("grid.misplaced", whole))
        };
        self.queries.extend(fault.map(|(phrase, area)| Query {
            why: say!(self.wording, phrase, page = number).to_string(),
            pieces: self.plan.questions_on(number),
            places: vec![(number, area)],
            is_handwritten: false,
        }));
    }

    fn tables(&self, question: usize) -> Vec<(&'a Table, Vec<Marked>)> {
        self.plan
            .tables
            .iter()
            .zip(&self.rows)
            .filter(|(table, _)| table.question == question)
            .map(|(table, rows)| (table, rows.clone()))
            .collect()
    }

    fn ask(&mut self, phrase: &str, (question, piece, row): (usize, Piece, usize), places: Vec<(usize, Area)>) {
        let (step, part) = match piece {
            Piece::Whole => (0, ""),
            Piece::Step(step) => (step + 1, ""),
            Piece::Part(part) => (0, &*self.key.questions[question - 1].parts[part].label),
        };
        let place = say!(self.wording, "grid.place", question = question, step = step, part = part, row = row);
        let (why, pieces) = (
            say!(self.wording, format!("grid.{phrase}"), place = place).to_string(),
            question.checked_sub(1).map(|index| (index, piece)),
        );
        self.queries.push(Query {
            why,
            pieces: pieces.into_iter().collect(),
            places,
            is_handwritten: phrase == "handwritten",
        });
    }

    /// What a row says, with a query if that is not certain. The query shows all of its table, with the headings.
    fn read<T>(
        &mut self,
        table: &Table,
        (rows, index): (&[Marked], usize),
        said: Result<Option<T>, Impossible>,
    ) -> Option<T> {
        let (row, is_cancelled) = (&rows[index], !picks_for(table, &rows[index], Role::Cancel).is_empty());
        // Among the rows of a trace or a set, one may well have been taken back whole.
        let is_listed = matches!(table.rows[index], Row::Ledger | Row::Member(_));
        let has_others = is_listed && rows.iter().any(|other| other.picks.iter().any(|own| !own.is_empty()));
        let phrase = match &said {
            _ if row.is_unclear => Some("unclear"),
            _ if is_cancelled => None,
            Err(Impossible) => Some("impossible"),
            Ok(None) if row.has_filled && !has_others => Some("only-filled"),
            Ok(_) => None,
        };
        let piece =
            if let Row::Part(part) | Row::Member(part) = table.rows[index] { Piece::Part(part) } else { Piece::Whole };
        let with_headings = |(&page, area): (&usize, &Area)| {
            let top = rows[0].places.get(&page).map_or(area.1, |first| first.1);
            (page, Area(15.0, top - 26.0, area.2 + 22.0, area.3 + 3.0))
        };
        if let Some(phrase) = phrase {
            self.ask(
                phrase,
                (table.question, piece, if is_listed { index + 1 } else { 0 }),
                row.places.iter().map(with_headings).collect(),
            );
        }
        said.ok().flatten().filter(|_| !is_cancelled)
    }

    fn student_number(&mut self) -> String {
        let (asked, mut digits) = (self.queries.len(), Vec::new());
        for (table, rows) in self.tables(0) {
            digits.extend(
                (0..rows.len())
                    .map(|at| self.read(table, (&rows, at), said(&table.sections, &rows[at].picks, Role::Answer))),
            );
            if digits.iter().skip_while(|own| own.is_none()).skip_while(|own| own.is_some()).any(Option::is_some) {
                self.read::<()>(table, (&rows, rows.len() - 1), Err(Impossible));
            }
        }
        self.queries.truncate(asked + 1);
        digits.into_iter().flatten().filter(|_| self.queries.len() == asked).collect()
    }

    fn parts(&mut self, question: &Question, number: usize) -> String {
        let mut answers = BTreeMap::<usize, (Vec<String>, bool)>::new();
        for (table, rows) in self.tables(number) {
            for (at, kind) in table.rows.iter().enumerate() {
                let (Row::Part(part) | Row::Member(part)) = *kind else { continue };
                if let Some(answer) = self.read(table, (&rows, at), answer_in(&table.sections, &rows[at].picks)) {
                    answers.entry(part).or_insert((Vec::new(), *kind == Row::Member(part))).0.push(answer);
                }
            }
        }
        let line = |(part, (own, is_set)): (usize, (Vec<String>, bool))| {
            format!("({}) {}\n", question.parts[part].label, if is_set { set_of(&own) } else { own.concat() })
        };
        answers.into_iter().map(line).collect()
    }

    fn entry(question: &Question, table: &Table, row: &Marked) -> Result<Option<Entry>, Impossible> {
        let [in_g, in_s, reasons] =
            [Role::InG, Role::InS, Role::Reason].map(|role| picks_for(table, row, role).to_vec());
        match (
            said(&table.sections, &row.picks, Role::Answer)?,
            [&in_g, &in_s, &reasons].iter().any(|own| !own.is_empty()),
        ) {
            (None, false) => Ok(None),
            (Some(text), true) => {
                let hypothesis = question
                    .problem
                    .as_ref()
                    .and_then(|problem| problem.language.parse(&text).ok())
                    .ok_or(Impossible)?;
                Ok(Some(Entry { hypothesis, steps: [in_g, in_s], reasons }))
            }
            _ => Err(Impossible),
        }
    }

    fn trace(&mut self, question: &Question, number: usize) -> String {
        let (mut entries, mut closing) = (Vec::new(), BTreeMap::<u8, Vec<usize>>::new());
        for (table, rows) in self.tables(number) {
            for (at, row) in rows.iter().enumerate() {
                if table.rows[at] == Row::Ledger {
                    entries.extend(self.read(table, (&rows, at), Self::entry(question, table, row)));
                } else if table.rows[at] == Row::Closing {
                    let is_sound =
                        [Role::Collapse, Role::Ending].iter().all(|&role| picks_for(table, row, role).len() < 2);
                    let own = is_sound
                        .then(|| row.picks.iter().any(|own| !own.is_empty()).then_some(&row.picks))
                        .ok_or(Impossible);
                    let own = self.read(table, (&rows, at), own).into_iter().flatten();
                    closing.extend(table.sections.iter().map(|section| section.role as u8).zip(own.cloned()));
                }
            }
        }
        let crossed = |role: Role| closing.get(&(role as u8)).map_or(&[][..], Vec::as_slice);
        let ending = crossed(Role::Ending).first().map(|&place| Outcome::ALL[place]);
        // One who says that the run collapses need not also say where its crosses stop.
        let last = entries.iter().flat_map(|entry| entry.steps.iter().flatten()).max();
        let collapse = crossed(Role::Collapse)
            .first()
            .copied()
            .or(last.map(|last| last + 1).filter(|_| ending == Some(Outcome::Collapsed)));
        let rest = [(Role::RestNs, Reason::NotAboveS), (Role::RestNg, Reason::NotBelowG)]
            .map(|(role, reason)| (crossed(role), reason));
        steps(question, &entries, collapse, rest)
            + &ending.map_or(String::new(), |own| format!("Ending: {}\n", own.name()))
    }

    /// A query for each step or part with handwriting that counts, and one if there is working and nothing in the grid.
    fn add_handwriting(&mut self, question: usize, pages: &BTreeMap<usize, &PageReading>, answers: &str) {
        let mut fields = Vec::new();
        for (&number, page) in pages {
            fields.extend(
                self.plan
                    .fields
                    .iter()
                    .filter(|own| own.page == number)
                    .zip(&page.written)
                    .filter(|(own, _)| own.question == question),
            );
        }
        let mut has_asked = false;
        for run in fields
            .chunk_by(|a, b| (a.0.holds, a.0.is_working) == (b.0.holds, b.0.is_working))
            .filter(|run| run.iter().any(|own| *own.1))
        {
            let (piece, label) = match run[0].0.holds {
                Holds::Step(step) => (Piece::Step(step), " = ".into()),
                Holds::Part(part) => {
                    (Piece::Part(part), format!("({}) ", self.key.questions[question - 1].parts[part].label))
                }
            };
            let on_page = run
                .chunk_by(|a, b| a.0.page == b.0.page)
                .filter_map(|own| Some((own[0].0.page, own.iter().map(|own| own.0.area).reduce(Area::union)?)));
            let places = on_page
                .map(|(page, area)| (page, Area(15.0, area.1 - 8.0, self.plan.size.0 - 10.0, area.3 + 3.0)))
                .collect();
            match piece {
                _ if !run[0].0.is_working => self.ask("handwritten", (question, piece, 0), places),
                _ if answers.contains(&label) || has_asked => {}
                Piece::Step(_) => {
                    self.ask("not-in-grid", (question, Piece::Whole, 0), places);
                    has_asked = true;
                }
                _ => self.ask("not-in-grid", (question, piece, 0), places),
            }
        }
    }
}

/// The lines of a trace's steps. A row does not say when its hypothesis was pruned, so its reason goes to each step
/// at which it leaves a border, or is a candidate that fails in the student's run or in the right one.
fn steps(question: &Question, entries: &[Entry], collapse: Option<usize>, rest: [(&[usize], Reason); 2]) -> String {
    let Some(problem) = question.problem.as_ref().filter(|_| question.is_trace()) else { return String::new() };
    let (language, mut lines, mut before) = (problem.language(), String::new(), problem.start_borders());
    let model = question.trace().ok();
    for (index, number) in (0..question.steps.len()).zip(1..) {
        let mut after = before.clone();
        for side in Side::BOTH {
            let members = BTreeSet::from_iter(
                entries
                    .iter()
                    .filter(|own| own.steps[side as usize].contains(&index))
                    .map(|own| own.hypothesis.clone()),
            );
            if !members.is_empty() || collapse == Some(index) {
                after = after.with(side, Vec::from_iter(members));
                _ = writeln!(lines, "{}{number} = {}", side.letter(), language.set(&after[side]));
            }
        }
        let stays = |member: &Hypothesis| Side::BOTH.iter().any(|&side| after.has(side, member));
        let own_step = step(language, &before, &problem.examples[index]).ok();
        let runs = || own_step.iter().chain(model.iter().map(|trace| &trace.steps[index]));
        let goes_here = |own: &Hypothesis| {
            Side::BOTH.iter().any(|&side| before.has(side, own))
                || runs().flat_map(Step::prunes).any(|(pruned, _)| pruned == own)
        };
        let named = entries
            .iter()
            .filter(|own| !stays(&own.hypothesis) && goes_here(&own.hypothesis))
            .flat_map(|own| own.reasons.iter().map(|&reason| (&own.hypothesis, Reason::ALL[reason])));
        let others = rest
            .iter()
            .filter(|(steps, _)| steps.contains(&index))
            .map(|(_, reason)| format!("the rest: {}", reason.code()));
        let reasons = Vec::from_iter(
            named.map(|(own, reason)| format!("{}: {}", language.show(own), reason.code())).chain(others),
        );
        if !reasons.is_empty() {
            _ = writeln!(lines, "Pruned {number}: {}", reasons.join("; "));
        }
        before = after;
    }
    lines
}
