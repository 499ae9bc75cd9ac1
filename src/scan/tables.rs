//! The tables of boxes that take a question's answers, with the model answer's crosses.

use indexmap::IndexMap;

use super::columns::Speller;
use super::plan::{Impossible, Pick, Picks, Role, Row, Section, Table, said};
use crate::answers::{Answer, Form, Key, Part, Question};
use crate::base::error::Result;
use crate::document::{Wording, say};
use crate::language::{Hypothesis, Side};
use crate::problem::Problem;
use crate::reading::{Vocabulary, read_value};
use crate::solver::{Outcome, Reason, Trace};

/// The most rows that fit down a page.
const TALLEST: usize = 32;
/// Beyond the model answer's, for slips and second thoughts.
pub const SPARE_ROWS: usize = 2;

pub struct Keyed {
    pub table: Table,
    /// For as many rows as the model answer uses.
    pub model: Vec<Picks>,
}

/// A hypothesis of a trace: the steps, from 0, after which it is in G and in S, and why it goes.
#[derive(Default)]
struct Entry {
    steps: [Vec<usize>; 2],
    reasons: Vec<usize>,
}

fn entries(trace: &Trace) -> IndexMap<&Hypothesis, Entry> {
    let mut entries = IndexMap::<_, Entry>::new();
    for (index, step) in trace.steps.iter().enumerate().take_while(|(index, _)| !trace.after(*index).is_collapsed()) {
        for side in Side::BOTH {
            step.after[side]
                .iter()
                .for_each(|member| entries.entry(member).or_default().steps[side as usize].push(index));
        }
        let dropped = step.dropped.iter().map(|member| (member, Reason::misfit(&trace.problem.examples[index])));
        for (member, reason) in dropped.chain(step.redundant.iter().map(|(member, _)| (member, Reason::Redundant))) {
            let reasons = &mut entries.entry(member).or_default().reasons;
            reasons.extend((!reasons.contains(&(reason as usize))).then_some(reason as usize));
        }
    }
    entries
}

/// The rows that the model answer fills: those of a trace, or the members of its largest set.
pub fn rows_used(question: &Question) -> Result<usize> {
    let members = |part: &Part| if let Some(Answer::Hypotheses(set)) = part.right.first() { set.len() } else { 0 };
    Ok(if question.is_trace() {
        entries(&question.trace()?).len()
    } else {
        question.parts.iter().map(members).max().unwrap_or(0)
    })
}

pub struct Tabler<'a> {
    pub key: &'a Key,
    /// From 1.
    pub number: usize,
    /// For a trace or a set, unless the model answer needs more.
    pub rows: usize,
    pub wording: &'a Wording,
}

impl Tabler<'_> {
    /// Whatever has no table here is written by hand.
    pub fn tables(&self) -> Result<Vec<Keyed>> {
        let question = &self.key.questions[self.number - 1];
        let speller = question.problem.as_ref().and_then(|problem| Speller::new(problem, self.wording));
        if question.is_trace() {
            let trace = question.trace()?;
            return Ok(speller.and_then(|speller| self.trace(&trace, &speller)).into_iter().flatten().collect());
        }
        let mut tables: Vec<Keyed> = Vec::new();
        for (index, part) in question.parts.iter().enumerate() {
            match (self.part(index, part, question.problem.as_ref(), speller.as_ref()), tables.last_mut()) {
                (Some(own), Some(last))
                    if last.table.sections == own.table.sections
                        && own.table.rows == [Row::Part(index)]
                        && last.table.rows.len() < TALLEST
                        && matches!(last.table.rows[0], Row::Part(_)) =>
                {
                    last.table.rows.extend(own.table.rows);
                    last.model.extend(own.model);
                }
                (own, _) => tables.extend(own),
            }
        }
        Ok(tables)
    }

    fn keyed(&self, rows: Vec<Row>, sections: Vec<Section>, model: Vec<Picks>) -> Keyed {
        Keyed { table: Table { question: self.number, rows, sections }, model }
    }

    fn section(
        &self,
        role: Role,
        pick: Pick,
        phrase: &str,
        labels: impl IntoIterator<Item = impl ToString>,
    ) -> Section {
        Section::new(pick, say!(self.wording, format!("grid.{phrase}")), labels).with_role(role)
    }

    fn cancel(&self) -> Section {
        Section {
            printed: vec![say!(self.wording, "grid.cancel").to_string()],
            ..Section::new(Pick::One, "", ["cancel"]).with_role(Role::Cancel)
        }
    }

    fn trace(&self, trace: &Trace, speller: &Speller) -> Option<[Keyed; 2]> {
        let (entries, language, asks_reasons) =
            (entries(trace), trace.problem.language(), self.key.rubric.reasons > 0.0);
        let rows = self.rows.max(entries.len() + SPARE_ROWS);
        let is_spelled = |member: &&Hypothesis| {
            let text = said(&speller.sections, &speller.picks(member), Role::Answer).ok().flatten();
            text.is_some_and(|text| language.parse(&text).is_ok_and(|own| own == **member))
        };
        (rows <= TALLEST && trace.steps.len() <= 12 && entries.keys().all(is_spelled)).then_some(())?;

        let steps = |role, pick, phrase| self.section(role, pick, phrase, 1..=trace.steps.len());
        let reason =
            asks_reasons.then(|| self.section(Role::Reason, Pick::List, "reason", Reason::ALL.map(Reason::code)));
        let borders = [steps(Role::InG, Pick::List, "in-g"), steps(Role::InS, Pick::List, "in-s")];
        let sections = speller.sections.iter().cloned().chain(borders).chain(reason).chain([self.cancel()]).collect();
        let row = |(member, entry): (&&Hypothesis, &Entry)| {
            speller
                .picks(member)
                .into_iter()
                .chain(entry.steps.clone())
                .chain(asks_reasons.then(|| entry.reasons.clone()))
                .collect()
        };
        let ledger = self.keyed(vec![Row::Ledger; rows], sections, entries.iter().map(row).collect());

        let collapse = (0..trace.steps.len()).find(|&index| trace.after(index + 1).is_collapsed());
        let mut closing = vec![(steps(Role::Collapse, Pick::One, "collapse"), Vec::from_iter(collapse))];
        if asks_reasons {
            let rest = |side: Side| {
                let owes = |&index: &usize| {
                    let step = &trace.steps[index];
                    step.side == side && step.reasons_owed() > step.dropped.len() + step.redundant.len()
                };
                (0..trace.steps.len()).filter(owes).collect()
            };
            closing.push((steps(Role::RestNs, Pick::List, "rest-ns"), rest(Side::G)));
            closing.push((steps(Role::RestNg, Pick::List, "rest-ng"), rest(Side::S)));
            closing.push(self.ending(trace));
        }
        let (sections, model) = closing.into_iter().unzip();
        Some([ledger, self.keyed(vec![Row::Closing], sections, vec![model])])
    }

    fn ending(&self, trace: &Trace) -> (Section, Vec<usize>) {
        let printed =
            Outcome::ALL.map(|own| say!(self.wording, format!("paper.choice-{}", own.name())).to_string()).into();
        let section =
            Section { printed, ..self.section(Role::Ending, Pick::One, "ending", Outcome::ALL.map(Outcome::name)) };
        (section, Vec::from_iter(Outcome::ALL.iter().position(|own| *own == trace.outcome())))
    }

    /// The ticks that the question's own page has for its ending, or for one of its parts.
    pub fn ticks(&self, part: Option<usize>) -> Result<Option<Keyed>> {
        let question = &self.key.questions[self.number - 1];
        let (row, own) = match part {
            Some(index) => {
                (Row::Part(index), options(&question.parts[index].form, question.parts[index].right.first()))
            }
            None => (Row::Closing, Some(self.ending(&question.trace()?))),
        };
        Ok(own.map(|(section, model)| self.keyed(vec![row], vec![section], vec![vec![model]])))
    }

    fn part(&self, index: usize, part: &Part, problem: Option<&Problem>, speller: Option<&Speller>) -> Option<Keyed> {
        let (right, language) = (part.right.first()?, problem.map(Problem::language));
        let reads_as = |form: &Form, text: &str| read_value(form, language, text, Vocabulary::builtin()).certain();
        if let (Form::Hypotheses, Answer::Hypotheses(set), Some(speller)) = (&part.form, right, speller) {
            let mut sections = speller.sections.clone();
            let instead = sections.last_mut()?;
            [&mut instead.labels, &mut instead.printed].into_iter().for_each(|labels| labels.push("none".into()));
            let none = vec![instead.labels.len() - 1];
            let mut model = Vec::from_iter(set.iter().map(|member| speller.picks(member)));
            model.extend(set.is_empty().then(|| [vec![Vec::new(); sections.len() - 1], vec![none]].concat()));
            let members = model
                .iter()
                .map(|picks| said(&sections, picks, Role::Answer).ok().flatten())
                .collect::<Option<Vec<_>>>()?;
            let rows = self.rows.max(model.len() + SPARE_ROWS);
            (rows <= TALLEST && reads_as(&part.form, &set_of(&members)).as_ref() == Some(right)).then_some(())?;
            sections.push(self.cancel());
            return Some(self.keyed(vec![Row::Member(index); rows], sections, model));
        }
        let (mut sections, mut picks) = self.spelled(&part.form, Some(right), 3, speller)?;
        if let Form::Choice { then: Some(then), .. } = &part.form
            && !part.form.is_by_hand()
        {
            let more = if let Answer::Choice(_, more) = right { more.as_deref() } else { None };
            let (after, crossed) = self.spelled(then, more, 2, speller)?;
            let titled = |own: Section| match own.pick {
                Pick::Digit => {
                    Section { title: say!(self.wording, "grid.with-number", place = &*own.title).to_string(), ..own }
                }
                _ => own,
            };
            sections.extend(after.into_iter().map(|section| titled(section).with_role(Role::FollowUp)));
            picks.extend(crossed);
        }
        let is_read = reads_as(&part.form, &answer_in(&sections, &picks).ok()??).as_ref() == Some(right);
        is_read.then(|| self.keyed(vec![Row::Part(index)], sections, vec![picks]))
    }

    /// The sections for one value of a form, and the crosses of `answer`.
    fn spelled(
        &self,
        form: &Form,
        answer: Option<&Answer>,
        digits: usize,
        speller: Option<&Speller>,
    ) -> Option<(Vec<Section>, Picks)> {
        const LONGEST_LIST: usize = 16;
        Some(match form {
            Form::Choice { .. } | Form::Options { .. } => {
                options(form, answer).map(|(section, picks)| (vec![section], vec![picks]))?
            }
            Form::Number => {
                let number = answer.map(|own| own.show(form, None)).unwrap_or_default();
                let digit = |place: usize| {
                    let section = self.section(Role::Answer, Pick::Digit, ["units", "tens", "hundreds"][place], 0..10);
                    (
                        section,
                        Vec::from_iter(number.chars().nth_back(place).and_then(|own| Some(own.to_digit(10)? as usize))),
                    )
                };
                (0..digits).rev().map(digit).unzip()
            }
            Form::Numbers => {
                let Some(Answer::Numbers(numbers)) = answer else { return None };
                let listed = Vec::from_iter((0..LONGEST_LIST).filter(|place| numbers.contains(&(place + 1))));
                let sections = vec![
                    Section::new(Pick::List, "", 1..=LONGEST_LIST),
                    self.section(Role::Answer, Pick::Instead, "or", ["none"]),
                ];
                (sections, vec![listed, Vec::from_iter(numbers.is_empty().then_some(0))])
            }
            Form::Hypothesis | Form::Tuple | Form::Instance => {
                let speller = speller?;
                let picks = match answer {
                    Some(Answer::Instance(instance)) => speller.picks(&instance.point),
                    Some(answer) => speller.picks(answer.as_hypothesis()?),
                    None => vec![Vec::new(); speller.sections.len()],
                };
                (speller.sections.clone(), picks)
            }
            _ => return None,
        })
    }
}

fn options(form: &Form, answer: Option<&Answer>) -> Option<(Section, Vec<usize>)> {
    let section = match form {
        Form::Choice { options, printed, .. } => {
            Section { printed: printed.clone(), ..Section::new(Pick::One, "", options) }
        }
        Form::Options { options, several } => {
            Section::new(if *several { Pick::List } else { Pick::One }, "", (0..options.len()).map(Form::letter))
        }
        _ => return None,
    };
    Some(match answer {
        Some(Answer::Choice(option, _)) => (section, vec![*option]),
        Some(Answer::Options { chosen, .. }) => (section, chosen.iter().copied().collect()),
        _ => (section, Vec::new()),
    })
}

/// The boxes for a student's number, a digit a row.
pub fn student_number() -> Keyed {
    const DIGITS: usize = 10;
    let sections = vec![Section::new(Pick::One, "", 0..10)];
    Keyed { table: Table { question: 0, rows: vec![Row::Digit; DIGITS], sections }, model: Vec::new() }
}

/// A part's answer with whatever follows its choice.
pub fn answer_in(sections: &[Section], picks: &Picks) -> std::result::Result<Option<String>, Impossible> {
    match (said(sections, picks, Role::Answer)?, said(sections, picks, Role::FollowUp)?) {
        (Some(answer), Some(more)) => Ok(Some(format!("{answer}, {more}"))),
        (None, Some(_)) => Err(Impossible),
        (answer, None) => Ok(answer),
    }
}

pub fn set_of(members: &[String]) -> String {
    if members == ["none"] { "none".into() } else { format!("{{{}}}", members.join(", ")) }
}
