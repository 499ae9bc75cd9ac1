//! Places tables of boxes on the pages of the answer grid.

use super::plan::{Pick, Role, Row, Section, Table, Tick};
use super::tables::Keyed;
use crate::answers::Key;
use crate::document::{Area, Caption, Setting, Style, Text, Wording, label_width, say};

pub const BOX: f32 = 3.8;
const PITCH: f32 = 5.0;
/// Between two sections, and after every few rows, so that the eye keeps its place.
const GAP: f32 = 2.6;
const ROW_GAP: f32 = 1.2;
const ROWS_TOGETHER: usize = 4;
const LEFT: f32 = 19.0;
const ROW_LABELS: f32 = 7.0;
const TOP: f32 = 27.0;
const BOTTOM: f32 = 22.0;
const LINE: f32 = 4.2;
const TALLEST_LABEL: f32 = 24.0;

/// A box that is printed with its mark, as an example.
#[derive(Clone, Copy)]
pub enum Sample {
    Empty,
    Crossed,
    Filled,
}

/// Some of a page, from its own top down.
#[derive(Default)]
pub struct Strip {
    pub captions: Vec<Caption>,
    pub boxes: Vec<Tick>,
    pub samples: Vec<(Area, Sample)>,
    height: f32,
}

impl Strip {
    fn write(&mut self, (x, y): (f32, f32), text: Text, setting: Setting, room: f32) {
        self.captions.extend((!text.is_empty()).then_some(Caption { x, y, text, setting, room }));
    }

    fn line(&mut self, text: Text, setting: Setting, lines: f32, width: f32) {
        self.write((LEFT, self.height + 2.0), text, setting, width - 2.0 * LEFT);
        self.height += lines * LINE + 1.0;
    }

    fn append(&mut self, other: Strip) {
        let down = self.height;
        self.captions.extend(other.captions.into_iter().map(|own| Caption { y: own.y + down, ..own }));
        self.boxes.extend(other.boxes.into_iter().map(|own| Tick { y: ((own.y + down) * 10.0).round() / 10.0, ..own }));
        self.samples.extend(
            other.samples.into_iter().map(|(own, look)| (Area(own.0, own.1 + down, own.2, own.3 + down), look)),
        );
        self.height += other.height;
    }
}

pub struct Grid<'a> {
    pub key: &'a Key,
    pub size: (f32, f32),
    pub wording: &'a Wording,
}

fn printed(section: &Section) -> &[String] {
    if section.printed.is_empty() { &section.labels } else { &section.printed }
}

/// In millimetres, at the size of a small caption.
fn width_of(text: &str) -> f32 {
    label_width(text) as f32 * 0.3
}

fn room_for(section: &Section) -> f32 {
    (section.labels.len() as f32 * PITCH).max(width_of(&section.title).min(48.0)) + GAP
}

impl Grid<'_> {
    /// A question's tables stay on one page if they can.
    pub fn pages(&self, tables: &[Keyed], first_index: usize) -> Vec<Strip> {
        let new_page = || Strip { height: TOP, ..Strip::default() };
        let (mut pages, mut index, bottom) = (vec![new_page()], first_index, self.size.1 - BOTTOM);
        pages[0].append(self.instructions(tables));
        for question in tables.chunk_by(|first, second| first.table.question == second.table.question) {
            let bands = question.iter().zip(index..).flat_map(|(own, index)| self.bands(own, index));
            let mut strips = Vec::from_iter(bands);
            index += question.len();
            let mut opening = self.title(&question[0].table);
            opening.append(strips.remove(0));
            strips.insert(0, opening);
            let height: f32 = strips.iter().map(|strip| strip.height).sum();
            for (at, strip) in strips.into_iter().enumerate() {
                let needed = if at == 0 && TOP + height <= bottom { height } else { strip.height };
                pages.extend(pages.last().filter(|page| page.height + needed > bottom).map(|_| new_page()));
                pages.last_mut().expect("the first page").append(strip);
            }
        }
        pages
    }

    fn title(&self, table: &Table) -> Strip {
        let mut strip = Strip { height: 1.5, ..Strip::default() };
        let title = match table.question.checked_sub(1) {
            Some(index) => {
                let title = self.key.questions[index].title(self.wording);
                say!(self.wording, "paper.question", number = table.question, title = title)
            }
            None => say!(self.wording, "grid.student-number"),
        };
        strip.line(title, Setting::Title, 1.0, self.size.0);
        strip
    }

    fn instructions(&self, tables: &[Keyed]) -> Strip {
        let (mut strip, has_trace) = (Strip::default(), tables.iter().any(|own| own.table.rows[0] == Row::Ledger));
        if tables.iter().all(|own| own.table.question == 0) {
            return strip;
        }
        strip.line(say!(self.wording, "grid.title"), Setting::Title, 1.0, self.size.0);
        let has = |pick| tables.iter().flat_map(|own| &own.table.sections).any(|section| section.pick == pick);
        let how = say!(self.wording, "grid.how", trace = has_trace, ranges = has(Pick::Range));
        strip.line(how, Setting::Prose, if has_trace { 4.6 } else { 2.0 }, self.size.0);
        if has_trace {
            strip.append(self.example());
        }
        strip
    }

    /// One row of a trace about teas, with a box that was cancelled.
    fn example(&self) -> Strip {
        let phrase = |name: &str| say!(self.wording, format!("grid.{name}")).to_string();
        let slot = |name: &str| {
            let words = phrase(name);
            let (title, values) = words.split_once(": ").unwrap_or_default();
            Section::new(Pick::One, title, values.split(", "))
        };
        let steps = |name: &str| Section::new(Pick::List, phrase(name), 1..=3);
        let sections = vec![
            slot("example-first"),
            slot("example-second"),
            steps("in-g"),
            steps("in-s"),
            Section::new(Pick::List, phrase("reason"), ["CN", "MP"]),
        ];
        let model = vec![vec![vec![1], vec![0], vec![0, 1], vec![], vec![1]]];
        let mut strip =
            self.band(&Keyed { table: Table { question: 0, rows: vec![Row::Closing], sections }, model }, 0, 0..5);
        let right = strip.boxes.last().map_or(LEFT, |last| last.x + 2.0 * PITCH);
        strip.write((right, 3.0), say!(self.wording, "grid.example"), Setting::Prose, self.size.0 - LEFT - right);
        let sample = |tick: Tick| match tick.at {
            [_, _, 0, 2] => (tick.area(), Sample::Filled),
            _ => (tick.area(), if tick.crossed { Sample::Crossed } else { Sample::Empty }),
        };
        strip.samples = std::mem::take(&mut strip.boxes).into_iter().map(sample).collect();
        strip
    }

    /// A table that is wider than a page goes on below, with the same rows. A trace's steps start a band of their own.
    fn bands(&self, keyed: &Keyed, index: usize) -> Vec<Strip> {
        let (sections, room) = (&keyed.table.sections, self.size.0 - 2.0 * LEFT - ROW_LABELS + GAP + 1.0);
        let fits = |from: usize, to: usize| sections[from..to].iter().map(room_for).sum::<f32>() <= room;
        let steps = sections
            .iter()
            .position(|own| own.role == Role::InG)
            .filter(|&steps| fits(0, steps) && !fits(0, sections.len()));
        let (mut bands, mut from) = (Vec::new(), 0);
        while from < sections.len() {
            let to = (from + 1..=sections.len()).take_while(|&to| fits(from, to)).last().unwrap_or(from + 1);
            let to = steps.filter(|_| from == 0).unwrap_or(to);
            bands.push(self.band(keyed, index, from..to));
            from = to;
        }
        bands
    }

    fn band(&self, Keyed { table, model }: &Keyed, index: usize, sections: std::ops::Range<usize>) -> Strip {
        let (mut strip, own) = (Strip::default(), &table.sections[sections.clone()]);
        let is_upright = |section: &Section| printed(section).iter().any(|label| width_of(label) > PITCH - 0.8);
        let longest = own.iter().filter(|section| is_upright(section)).flat_map(printed).map(|label| width_of(label));
        let labels = longest.fold(2.5, f32::max).min(TALLEST_LABEL);
        let foot = labels + if own.iter().all(|section| section.title.is_empty()) { 0.5 } else { LINE };
        let middle = |row: usize| foot + 0.6 + PITCH * (row as f32 + 0.5) + ROW_GAP * (row / ROWS_TOGETHER) as f32;
        for (row, kind) in table.rows.iter().enumerate() {
            let label = match *kind {
                Row::Member(_) if row > 0 => String::new(),
                Row::Part(part) | Row::Member(part) => {
                    format!("({})", self.key.questions[table.question - 1].parts[part].label)
                }
                Row::Ledger | Row::Digit => (row + 1).to_string(),
                Row::Closing => String::new(),
            };
            strip.write((LEFT, middle(row)), Text::plain(label), Setting::Left, ROW_LABELS - 1.0);
        }
        let mut left = LEFT + ROW_LABELS;
        for (section, place) in own.iter().zip(sections) {
            strip.write(
                (left + 0.6, 2.0),
                Text::plain(&section.title).styled(Style::Strong),
                Setting::Left,
                room_for(section) - 1.5,
            );
            for (column, label) in printed(section).iter().enumerate() {
                let x = ((left + PITCH * (column as f32 + 0.5)) * 10.0).round() / 10.0;
                match is_upright(section) {
                    true => strip.write((x, foot), Text::plain(label), Setting::Upright, labels),
                    false => strip.write((x, foot - 1.0), Text::plain(label), Setting::Centred, 2.0 * PITCH),
                }
                strip.boxes.extend((0..table.rows.len()).map(|row| Tick {
                    page: 0,
                    x,
                    y: middle(row),
                    size: BOX,
                    question: table.question,
                    crossed:
                        model.get(row).and_then(|picks| picks.get(place)).is_some_and(|picks| picks.contains(&column)),
                    at: [index, row, place, column],
                }));
            }
            left += room_for(section);
        }
        strip.height = middle(table.rows.len() - 1) + PITCH / 2.0 + 2.0;
        strip
    }
}
