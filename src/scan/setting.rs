//! Sets a paper so that it can be scanned, and notes where everything on it stands.

use super::grid::{BOX, Grid, Sample};
use super::plan::{Field, Holds, Plan, Row, Tick};
use super::stamp::{Code, STAMP_DIGITS, paper_tag, stamped};
use super::tables::{Keyed, SPARE_ROWS, Tabler, rows_used, student_number};
use crate::answers::Key;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::document::{Area, Block, Document, Page, PaperSize, Places, Scan, Text, Tone, Wording, say};
use crate::render::{Format, Rendered, Renderer};

/// The rows to give each question, so that none of some papers needs more, and a grid's size gives nothing away.
pub fn rows_needed(keys: &[Key]) -> Result<Vec<usize>> {
    let most = |index: usize| keys.iter().try_fold(0, |most, key| Ok(rows_used(&key.questions[index])?.max(most)));
    (0..keys.first().map_or(0, |key| key.questions.len()))
        .map(|index| most(index).map(|rows: usize| rows + SPARE_ROWS))
        .collect()
}

fn millimetres(size: PaperSize) -> (f32, f32) {
    if size == PaperSize::Letter { (215.9, 279.4) } else { (210.0, 297.0) }
}

/// A page for any student who runs out of room.
pub fn extra_sheet(size: PaperSize, renderer: &Renderer, wording: &Wording) -> Result<Vec<u8>> {
    let room = vec![Block::Rough { title: say!(wording, "grid.extra-identity"), lines: 20 }];
    let sheet = Document::titled(say!(wording, "grid.extra-title"), say!(wording, "grid.extra-how"), room, wording);
    let sheet = Document { page: Page { size, ..Page::default() }, scanned: Some(Vec::new()), ..sheet };
    stamped(&renderer.render(&sheet, Format::Pdf)?.bytes, &Code::extra(), millimetres(size), &[Vec::new()])
}

pub struct Scannable<'a> {
    pub scan: Scan,
    pub key: &'a Key,
    /// From [`rows_needed`].
    pub rows: &'a [usize],
    /// Whether nothing on the paper says whose it is.
    pub needs_number: bool,
    pub wording: &'a Wording,
}

/// A box of an answer field, from the name that the layout gave it.
struct Spot {
    page: usize,
    area: Area,
    question: usize,
    /// `None` for a trace's ending.
    holds: Option<Holds>,
    /// For a tick box, its option.
    option: Option<usize>,
}

impl Scannable<'_> {
    pub fn set(&self, paper: &Document, renderer: &Renderer) -> Result<(Rendered, Plan)> {
        let size = millimetres(paper.page.size);
        let mut tables = Vec::from_iter(self.needs_number.then(student_number));
        for number in (1..=self.key.questions.len()).filter(|_| self.scan == Scan::Grid) {
            tables.extend(self.tabler(number).tables()?);
        }
        let grid = if tables.is_empty() {
            Vec::new()
        } else {
            Grid { key: self.key, size, wording: self.wording }.pages(&tables, 0)
        };

        let mut paper =
            Document { scanned: Some(grid.iter().map(|page| page.captions.clone()).collect()), ..paper.clone() };
        let opening = say!(self.wording, "grid.opening", grid = self.scan == Scan::Grid);
        paper.blocks.insert(0, Block::note(Tone::Plain, Text::default(), vec![opening]));
        let fields = paper.blocks.iter_mut().flat_map(Block::fields);
        let named = fields.map(|field| field.spot = Some(format!("{}|{}", field.question, field.name))).count();
        let rendered = renderer.render(&paper, Format::Pdf)?;
        let (pages, spots) = (rendered.places.len(), self.spots(&rendered.places));
        if spots.len() < named || pages > Code::MOST_PAGES {
            let cause = "the layout does not say where its answer boxes are, or has too many pages";
            return Err(Error::new(cause, "delete your own Typst templates, or split the exam"));
        }

        let (grid_from, mut boxes) = (pages - grid.len() + 1, Vec::new());
        let mut drawn = vec![Vec::new(); grid_from - 1];
        for (strip, page) in grid.into_iter().zip(grid_from..) {
            drawn.push(strip.boxes.iter().map(|own| (own.area(), Sample::Empty)).chain(strip.samples).collect());
            boxes.extend(strip.boxes.into_iter().map(|own| Tick { page, ..own }));
        }
        let fields = self.add_spots(&spots, &mut tables, &mut boxes)?;
        let ink = |page: usize| {
            let (places, drawn) = (&rendered.places[page - 1], &drawn[page - 1]);
            let matters = |area: &Area| {
                page >= grid_from || fields.iter().any(|own| own.page == page && own.area.meets(area.grown(1.0)))
            };
            let samples =
                drawn.iter().skip(boxes.iter().filter(|own| own.page == page).count()).map(|(area, _)| area.rounded());
            places.ink.iter().copied().filter(matters).chain(samples).collect()
        };
        let ink = (1..=pages).map(ink).collect();
        let tables = tables.into_iter().map(|own| own.table).collect();
        let mut plan = Plan {
            format: Default::default(),
            stamp: String::new(),
            size,
            pages,
            boxes,
            tables,
            fields,
            ink,
            grid_from,
        };
        plan.stamp =
            digest(STAMP_DIGITS, [&self.key.paper, &self.key.code, &serde_json::to_string(&plan).unwrap_or_default()]);
        let code = Code { paper: paper_tag(&self.key.paper), stamp: plan.stamp.clone(), page: 0 };
        Ok((Rendered { bytes: stamped(&rendered.bytes, &code, size, &drawn)?, ..rendered }, plan))
    }

    fn tabler(&self, number: usize) -> Tabler<'_> {
        Tabler { key: self.key, number, rows: self.rows.get(number - 1).copied().unwrap_or(0), wording: self.wording }
    }

    fn spots(&self, pages: &[Places]) -> Vec<Spot> {
        let spot = |(name, area): &(String, Area), page: usize| {
            let [question, field, what] = Vec::from_iter(name.split('|'))[..] else { return None };
            let question: usize = question.parse().ok()?;
            let part = self
                .key
                .questions
                .get(question - 1)?
                .parts
                .iter()
                .position(|part| field == format!("({})", part.label));
            let step = field
                .trim_matches(|c: char| !c.is_ascii_digit())
                .parse()
                .ok()
                .map(|number: usize| Holds::Step(number - 1));
            // A short box is drawn above and below its line of text.
            let area = if what == "short" { Area(area.0, area.1 - 1.8, area.2, area.3 + 1.8) } else { *area };
            Some(Spot {
                page,
                area: area.rounded(),
                question,
                holds: part.map(Holds::Part).or(step),
                option: what.parse().ok(),
            })
        };
        pages
            .iter()
            .zip(1..)
            .flat_map(|(places, page)| places.spots.iter().filter_map(move |own| spot(own, page)))
            .collect()
    }

    /// The ticks that the grid does not replace become tables, and all else fields.
    fn add_spots(&self, spots: &[Spot], tables: &mut Vec<Keyed>, boxes: &mut Vec<Tick>) -> Result<Vec<Field>> {
        let (mut fields, of_grid) = (Vec::<Field>::new(), tables.len());
        for run in spots
            .chunk_by(|a, b| (a.question, a.holds, a.option.is_some()) == (b.question, b.holds, b.option.is_some()))
        {
            let Spot { question, holds, option, .. } = run[0];
            let part = if let Some(Holds::Part(part)) = holds { Some(part) } else { None };
            let takes_it = |row: &Row| {
                if let Row::Part(own) | Row::Member(own) = *row { part == Some(own) } else { part.is_none() }
            };
            let is_in_grid = tables[..of_grid]
                .iter()
                .any(|own| own.table.question == question && own.table.rows.iter().any(takes_it));
            if option.is_some() && !is_in_grid {
                let Some(keyed) = self.tabler(question).ticks(part)? else { continue };
                boxes.extend(run.iter().zip(0..).map(|(spot, option)| {
                    let (x, y) = spot.area.centre();
                    let (crossed, at) = (keyed.model[0][0].contains(&option), [tables.len(), 0, 0, option]);
                    Tick { page: spot.page, x, y, size: BOX, question, crossed, at }
                }));
                tables.push(keyed);
            } else if let Some(holds) = holds {
                let is_by_hand = option.is_none()
                    && part.is_some_and(|part| self.key.questions[question - 1].parts[part].form.is_by_hand());
                let field = |spot: &Spot| Field {
                    page: spot.page,
                    area: spot.area,
                    question,
                    holds,
                    is_working: is_in_grid && !is_by_hand,
                };
                for own in run.iter().map(field) {
                    match fields.last_mut().filter(|last| {
                        is_by_hand
                            && (last.page, last.question, last.holds, last.is_working)
                                == (own.page, question, holds, false)
                    }) {
                        Some(last) => last.area = last.area.union(own.area),
                        None => fields.push(own),
                    }
                }
            }
        }
        Ok(fields)
    }
}
