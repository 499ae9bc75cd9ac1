//! How the class did: what to teach again, the misconceptions, the spread of marks, and each question and step.

mod plot;
mod tally;
mod topics;

pub use tally::Tally;

use super::gradebook::{QuestionRow, Row};
use crate::answers::{Key, Marks};
use crate::document::{Block, Document, Table, Text, Tone, Wording, say};
use crate::mistakes::Mistake;
use plot::Bar;
use topics::Topics;

impl Tally {
    pub fn document(&self, rows: &[Row], key: &Key, wording: &Wording) -> Document {
        let marked: Vec<&Row> = rows.iter().filter(|row| row.marks.is_some()).collect();
        let report = Report { marked: &marked, tally: self, key, wording };
        let sections = [
            ("again", Report::to_teach_again as fn(&_) -> Vec<Block>),
            ("mistakes", Report::mistakes),
            ("spread", Report::spread),
            ("questions", Report::questions),
            ("parts", Report::parts),
            ("steps", Report::steps),
        ];
        let mut blocks = Vec::new();
        for (name, section) in sections.into_iter().filter(|_| !marked.is_empty()) {
            let content = section(&report);
            let heading = Block::heading(1, say!(wording, format!("report.{name}")), Text::default());
            blocks.extend((!content.is_empty()).then_some(heading).into_iter().chain(content));
        }
        Document {
            title: say!(wording, "report.title"),
            overline: Text::plain(&key.title),
            subtitle: say!(wording, "report.subtitle", marked = marked.len(), others = rows.len() - marked.len()),
            lang: say!(wording, "common.lang"),
            blocks,
            ..Document::default()
        }
    }
}

struct Report<'a> {
    marked: &'a [&'a Row],
    tally: &'a Tally,
    key: &'a Key,
    wording: &'a Wording,
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let (mean_a, mean_b) = (mean(a), mean(b));
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / a.len() as f64
}

/// Pearson's; `None` where either side is the same for everyone.
fn correlation(a: &[f64], b: &[f64]) -> Option<f64> {
    let spreads = [covariance(a, a), covariance(b, b)];
    spreads.iter().all(|spread| *spread > 1e-12).then(|| covariance(a, b) / (spreads[0] * spreads[1]).sqrt())
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

impl Report<'_> {
    fn topics(&self) -> Topics<'_> {
        Topics { tally: self.tally, key: self.key, wording: self.wording }
    }

    fn to_teach_again(&self) -> Vec<Block> {
        if self.tally.counts.is_empty() { Vec::new() } else { self.topics().to_teach_again() }
    }

    fn title(&self, index: usize) -> String {
        format!("{}. {}", index + 1, self.key.questions[index].title(self.wording))
    }

    /// The scripts in which a question is marked.
    fn answers(&self, index: usize) -> impl Iterator<Item = (&Row, &QuestionRow)> {
        self.marked.iter().filter_map(move |row| Some((*row, row.questions.get(index)?.as_ref()?)))
    }

    /// Whether a script has marks for all the questions that are marked here.
    fn is_whole(&self, row: &Row) -> bool {
        let marked = self.key.questions.iter().zip(&row.questions).filter(|(_, own)| own.is_some());
        marked.map(|(question, _)| question.marks).sum::<Marks>().is_all_of(row.out_of)
    }

    fn parts(&self) -> Vec<Block> {
        let question = |index: usize| {
            let table = self.topics().table(index);
            (!table.is_empty())
                .then(|| Block::heading(2, Text::plain(self.title(index)), Text::default()))
                .into_iter()
                .chain(table)
        };
        let help = (!self.tally.counts.is_empty()).then(|| Block::paragraph(say!(self.wording, "report.parts-help")));
        help.into_iter().chain((0..self.key.questions.len()).flat_map(question)).collect()
    }

    fn spread(&self) -> Vec<Block> {
        const BINS: usize = 10;
        let whole = Vec::from_iter(self.marked.iter().filter(|row| self.is_whole(row)));
        let Some(out_of) = whole.first().map(|row| row.out_of) else { return Vec::new() };
        let mut totals: Vec<f64> = whole.iter().filter_map(|row| Some(row.marks?.0)).collect();
        totals.sort_by(f64::total_cmp);
        let count = totals.len();
        let bin = |total: &f64| ((total / out_of.0 * BINS as f64 + 1e-9) as usize).min(BINS - 1);
        let bar = |index: usize| {
            let students = totals.iter().filter(|total| bin(total) == index).count();
            (format!("{}–{}", index * 10, index * 10 + 10), students as f64, students.to_string())
        };
        let summary = say!(
            self.wording,
            "report.summary",
            mean = Marks(mean(&totals)),
            median = Marks(mean(&totals[(count - 1) / 2..=count / 2])),
            deviation = Marks(covariance(&totals, &totals).sqrt()),
            lowest = Marks(totals[0]),
            highest = Marks(totals[count - 1]),
            out_of = out_of
        );
        let bars: Vec<Bar> = (0..BINS).map(bar).collect();
        let histogram = plot::upright(say!(self.wording, "report.histogram"), &bars, 110.0);
        [Block::paragraph(summary)].into_iter().chain(Block::figures(vec![histogram])).collect()
    }

    fn questions(&self) -> Vec<Block> {
        const FEWEST_FOR_CORRELATION: usize = 5;
        let wording = self.wording;
        let (mut rows, mut bars) = (Vec::new(), Vec::new());
        for (index, question) in self.key.questions.iter().enumerate() {
            let marks: Vec<f64> = self.answers(index).map(|(_, own)| own.marks.0).collect();
            if marks.is_empty() {
                continue;
            }
            let total = |row: &Row| row.questions.iter().flatten().map(|question| question.marks.0).sum::<f64>();
            let whole = self.answers(index).filter(|(row, _)| self.is_whole(row));
            let (own, rest): (Vec<f64>, Vec<f64>) =
                whole.map(|(row, own)| (own.marks.0, total(row) - own.marks.0)).unzip();
            let discrimination = correlation(&own, &rest).filter(|_| own.len() >= FEWEST_FOR_CORRELATION);
            let (share, title) = (mean(&marks) / question.marks.0, self.title(index));
            rows.push(vec![
                Text::plain(&title),
                Text::plain(marks.len()),
                Text::plain(self.answers(index).filter(|(_, own)| own.is_blank).count()),
                say!(wording, "feedback.score", marks = Marks(mean(&marks)), out_of = question.marks),
                Text::plain(percent(share)),
                Text::plain(discrimination.map_or("–".into(), |r| format!("{:.2}", Marks(r).as_printed()))),
            ]);
            bars.push((title, share, percent(share)));
        }
        let header = ["question", "scripts", "blank", "mean", "difficulty", "discrimination"];
        let header = header.map(|column| say!(wording, format!("report.column-{column}"))).into();
        let table = Block::Table(Table { widths: vec![1, 0, 0, 0, 0, 0], ..Table::of_text(header, rows) });
        let figure = Block::figures(vec![plot::sideways(say!(wording, "report.shares"), &bars)]);
        [table, Block::paragraph(say!(wording, "report.questions-help"))].into_iter().chain(figure).collect()
    }

    fn steps(&self) -> Vec<Block> {
        let trace = |index: usize| {
            let traces = || self.answers(index).map(|(_, own)| &own.went_wrong);
            // Later steps of a student who is lost would all count, so each student counts where they first slip.
            let mut first_slips = vec![0usize; traces().map(Vec::len).max()?];
            traces().filter_map(|steps| steps.iter().position(|&wrong| wrong)).for_each(|step| first_slips[step] += 1);
            let (worst, &students) = first_slips.iter().enumerate().rev().max_by_key(|(_, students)| **students)?;
            let sentence = say!(
                self.wording,
                "report.worst-step",
                question = index + 1,
                step = worst + 1,
                students = students,
                all = first_slips.iter().sum::<usize>()
            );
            let bar = |(students, step): (&usize, usize)| (step.to_string(), *students as f64, students.to_string());
            let bars: Vec<Bar> = first_slips.iter().zip(1..).map(bar).collect();
            let figure = (students > 0).then(|| plot::upright(say!(self.wording, "report.first-slips"), &bars, 70.0));
            Some([Block::lead(sentence)].into_iter().chain(Block::figures(Vec::from_iter(figure))))
        };
        (0..self.key.questions.len()).filter_map(trace).flatten().collect()
    }

    fn mistakes(&self) -> Vec<Block> {
        let bar = |mistake: Mistake| {
            let students = self.marked.iter().filter(|row| row.mistakes.contains(&mistake)).count();
            let value = format!("{students} ({})", percent(students as f64 / self.marked.len() as f64));
            (say!(self.wording, format!("mistakes.{}", mistake.name())).to_string(), students as f64, value)
        };
        let mut shown =
            Vec::from_iter(Mistake::ALL.map(|own| (bar(own), own)).into_iter().filter(|(bar, _)| bar.1 > 0.0));
        shown.sort_by(|(a, _), (b, _)| b.1.total_cmp(&a.1));
        let bars: Vec<Bar> = shown.iter().map(|(bar, _)| bar.clone()).collect();
        let figure = (!bars.is_empty()).then(|| plot::sideways(say!(self.wording, "report.frequencies"), &bars));
        let help = Block::lead(say!(self.wording, "report.mistakes-help", any = figure.is_some()));
        let explained = |(_, mistake): &(Bar, Mistake)| {
            let example = self.tally.examples.get(mistake).and_then(|example| example.get());
            let example = example.map(|example| say!(self.wording, "report.example", example = example));
            let lines = [say!(self.wording, format!("mistakes.{}-meaning", mistake.name()))].into_iter().chain(example);
            Block::note(Tone::Plain, say!(self.wording, format!("mistakes.{}", mistake.name())), lines.collect())
        };
        [help].into_iter().chain(Block::figures(Vec::from_iter(figure))).chain(shown.iter().map(explained)).collect()
    }
}
