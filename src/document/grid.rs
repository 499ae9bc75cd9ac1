//! Points and rectangles on a grid of whole numbers.

use std::ops::RangeInclusive;

use super::Text;
use super::figure::{Figure, Ink, Point, label_width};

/// A grid under construction. With one row it is a number line.
pub struct Grid {
    figure: Figure,
    columns: RangeInclusive<i64>,
    rows: RangeInclusive<i64>,
    origin: Point,
    pitch: f64,
    outlines: usize,
}

/// An axis: its name and its values.
pub type Axis<'a> = (&'a str, RangeInclusive<i64>);

impl Grid {
    /// An empty grid, if it fits a page.
    pub fn new(x: Axis, y: Option<Axis>) -> Option<Self> {
        const MARGIN: f64 = 14.0;
        let ((x_name, columns), (y_name, rows)) = (x, y.clone().unwrap_or(("", 0..=0)));
        let widest = |range: &RangeInclusive<i64>| {
            label_width(&range.start().to_string()).max(label_width(&range.end().to_string()))
        };
        let pitch = f64::max(if columns.end() - columns.start() < 6 { 26.0 } else { 19.0 }, widest(&columns) + 4.0);
        let length = |range: &RangeInclusive<i64>| (range.end() - range.start()) as f64 * pitch;
        if length(&columns) > 390.0 || length(&rows) > 390.0 {
            return None;
        }
        let (left, top) = match y {
            Some(_) => (f64::max(widest(&rows) + MARGIN + 2.0, label_width(y_name) / 2.0), 2.0 * MARGIN),
            None => (MARGIN, MARGIN + 4.0),
        };
        let (right, bottom) = (left + length(&columns), top + length(&rows));
        let mut figure = Figure::new(Text::default(), String::new(), (right + MARGIN, bottom + 38.0));
        for column in columns.clone() {
            let at = left + (column - columns.start()) as f64 * pitch;
            figure.line((at, top - 3.0), (at, bottom + 3.0), Ink::Faint);
            figure.label((at, bottom + 19.0), &column.to_string(), Ink::Faint);
        }
        for row in rows.clone() {
            let at = bottom - (row - rows.start()) as f64 * pitch;
            figure.line((left - 3.0, at), (right + 3.0, at), Ink::Faint);
            if y.is_some() {
                figure.label((left - MARGIN - widest(&rows) / 2.0, at), &row.to_string(), Ink::Faint);
            }
        }
        figure.label(((left + right) / 2.0, bottom + 31.0), x_name, Ink::Plain);
        figure.label((left, 6.0), y_name, Ink::Plain);
        Some(Self { figure, columns, rows, origin: (left, bottom), pitch, outlines: 0 })
    }

    fn place(&self, (x, y): (i64, i64)) -> Point {
        let steps = |value: i64, range: &RangeInclusive<i64>| (value - range.start()) as f64 * self.pitch;
        (self.origin.0 + steps(x, &self.columns), self.origin.1 - steps(y, &self.rows))
    }

    /// A rectangle just outside its corner points, each a little larger so that shared edges show.
    pub fn outline(&mut self, lower_left: (i64, i64), upper_right: (i64, i64), ink: Ink) {
        let (a, b) = (self.place(lower_left), self.place(upper_right));
        let margin = 17.0 + 2.6 * (self.outlines % 4) as f64;
        self.outlines += 1;
        let centre = ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0);
        self.figure.frame(centre, (b.0 - a.0 + margin, a.1 - b.1 + margin), 3.0, false, ink);
    }

    /// A point with its labels one under another; a round one is positive and a square one negative.
    pub fn point(&mut self, at: (i64, i64), labels: &[String], round: bool) {
        const LINE: f64 = 9.0;
        let (centre, extra) = (self.place(at), LINE * (labels.len() as f64 - 1.0));
        let width = labels.iter().map(|label| label_width(label) + 1.0).fold(14.0, f64::max);
        self.figure.frame(centre, (width, 14.0 + extra), if round { 7.0 } else { 0.0 }, true, Ink::Plain);
        for (row, label) in labels.iter().enumerate() {
            self.figure.label((centre.0, centre.1 - extra / 2.0 + LINE * row as f64), label, Ink::Plain);
        }
    }

    pub fn finish(self, caption: Text, alt: String) -> Figure {
        Figure { caption, alt, ..self.figure }
    }
}
