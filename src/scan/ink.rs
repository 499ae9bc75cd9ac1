//! What a pen has added to a flattened page: marks in its boxes, writing in its fields, and anything beside them.

use super::flatten::{Page, SCALE};
use super::geometry::{Point, distance};
use super::plan::{Plan, Tick};
use crate::document::Area;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    Empty,
    /// With a cross or a tick.
    Crossed,
    /// Solid, which cancels it.
    Filled,
    Unclear {
        is_likely_crossed: bool,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct PageReading {
    /// For each of the plan's boxes on the page.
    pub marks: Vec<Mark>,
    /// For each of its fields there, whether anything is written in it.
    pub written: Vec<bool>,
    /// On a page of the grid, any writing outside the boxes.
    pub stray: Option<Area>,
    /// Whether the printed outlines of the boxes were all where they should be.
    pub is_in_place: bool,
}

type Pixel = (i32, i32);

fn pixels(length: f32) -> i32 {
    (length * SCALE).round() as i32
}

/// A page as darkness from 0 to 255, with running sums for the mean over any rectangle.
struct Ink<'a> {
    page: &'a [u8],
    size: Pixel,
    sums: Vec<u32>,
    /// The darkness of bare paper, and how much more cannot be its grain.
    paper: f32,
    faintest: f32,
}

impl<'a> Ink<'a> {
    fn new(Page(page): &'a Page) -> Self {
        let (width, mut counts) = (page.width() as usize, [0usize; 256]);
        let mut sums = vec![0u32; (width + 1) * (page.height() as usize + 1)];
        for (y, line) in page.chunks_exact(width).enumerate() {
            let ((above, own), mut along) = (sums[y * (width + 1)..].split_at_mut(width + 1), 0);
            for ((sum, above), pixel) in own[1..].iter_mut().zip(&above[1..]).zip(line) {
                along += u32::from(255 - pixel);
                *sum = above + along;
            }
        }
        page.iter().step_by(7).for_each(|pixel| counts[usize::from(255 - pixel)] += 1);
        (1..counts.len()).for_each(|darkness| counts[darkness] += counts[darkness - 1]);
        let quantile = |share: usize| counts.partition_point(|seen| seen * 100 < counts[255] * share) as f32;
        let (paper, grain) = (quantile(40), quantile(60) - quantile(20));
        Self {
            page,
            size: (page.width() as i32, page.height() as i32),
            sums,
            paper,
            faintest: (3.5 * grain).clamp(26.0, 70.0),
        }
    }

    fn at(&self, (x, y): Pixel) -> f32 {
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        if is_inside { f32::from(255 - self.page[(y * self.size.0 + x) as usize]) - self.paper } else { 0.0 }
    }

    /// Over the pixels from one corner up to another.
    fn sum(&self, from: Pixel, to: Pixel) -> f32 {
        let at = |x: i32, y: i32| {
            self.sums[(y.clamp(0, self.size.1) * (self.size.0 + 1) + x.clamp(0, self.size.0)) as usize]
        };
        (at(to.0, to.1) + at(from.0, from.1) - at(from.0, to.1) - at(to.0, from.1)) as f32
    }

    /// The mean between two squares around a point.
    fn ring(&self, (x, y): Pixel, inner: i32, outer: i32) -> f32 {
        let square = |half: i32| self.sum((x - half, y - half), (x + half, y + half));
        (square(outer) - square(inner)) / (4 * (outer * outer - inner * inner)) as f32 - self.paper
    }

    /// How much a box's outline around a point stands out from what lies within and without.
    fn outline(&self, centre: Pixel, half: i32) -> f32 {
        self.ring(centre, half - 1, half + 2)
            - (self.ring(centre, half - 4, half - 2) + self.ring(centre, half + 3, half + 5)) / 2.0
    }

    /// The darkness of an outline's faintest side but one, since painting over a streak may take one with it.
    fn faintest_side(&self, (x, y): Pixel, half: i32) -> f32 {
        let (near, far, long) = (half - 2, half + 3, half - 2);
        let sides = [
            ((-long, -far), (long, -near)),
            ((-long, near), (long, far)),
            ((-far, -long), (-near, long)),
            ((near, -long), (far, long)),
        ];
        let mean =
            |(from, to): (Pixel, Pixel)| self.sum((x + from.0, y + from.1), (x + to.0, y + to.1)) / (10 * long) as f32;
        let mut sides = sides.map(mean);
        sides.sort_by(f32::total_cmp);
        sides[1] - self.paper
    }

    /// Where each box really is. Paper that is not flat moves the middle of a page against its corners, so groups of
    /// boxes are placed from the corners inwards, each near the shift of the nearest one before it.
    fn centres(&self, boxes: &[&Tick], size: Point) -> Vec<Pixel> {
        const GROUP: f32 = 26.0;
        let printed = |at: usize| (pixels(boxes[at].x), pixels(boxes[at].y));
        let (mut order, tile) = (Vec::from_iter(0..boxes.len()), |at: &usize| {
            ((boxes[*at].x / GROUP) as i32, (boxes[*at].y / GROUP) as i32)
        });
        order.sort_by_key(tile);
        let place = |group: &[usize]| (boxes[group[group.len() / 2]].x, boxes[group[group.len() / 2]].y);
        let mut groups = Vec::from_iter(order.chunk_by(|a, b| tile(a) == tile(b)));
        let from_corner = |(x, y): Point| x.min(size.0 - x).hypot(y.min(size.1 - y));
        groups.sort_by(|a, b| from_corner(place(a)).total_cmp(&from_corner(place(b))));

        let (mut shifts, mut centres) = (Vec::<(Point, Pixel)>::new(), vec![(0, 0); boxes.len()]);
        for group in groups {
            let (here, half) = (place(group), pixels(boxes[group[0]].size / 2.0));
            let nearest =
                shifts.iter().map(|(there, shift)| (distance(here, *there), *shift)).min_by(|a, b| a.0.total_cmp(&b.0));
            let (start, reach) =
                nearest.filter(|own| own.0 < 2.5 * GROUP).map_or(((0, 0), pixels(2.4)), |own| (own.1, pixels(1.4)));
            let moved = |at: usize, shift: Pixel| (printed(at).0 + shift.0, printed(at).1 + shift.1);
            let sample = Vec::from_iter(group.iter().copied().step_by(group.len().div_ceil(6)));
            let fit = |shift: Pixel| sample.iter().map(|&at| self.outline(moved(at, shift), half)).sum::<f32>();
            let shift = best_near(best_near(start, reach, 2, fit), 1, 1, fit);
            shifts.push((here, shift));
            for &at in group {
                let expected = moved(at, shift);
                let pull = |own: Pixel| 3.0 * ((own.0 - expected.0).abs() + (own.1 - expected.1).abs()) as f32;
                let is_bare = self.ring(expected, 0, half - 5) < self.faintest;
                centres[at] = if is_bare {
                    best_near(expected, 2, 1, |own| self.outline(own, half) - pull(own))
                } else {
                    expected
                };
            }
        }
        centres
    }

    /// The mark inside a box, how dark its pen is, and the share of the box that it covers.
    fn mark(&self, (x, y): Pixel, half: i32) -> (Mark, f32, f32) {
        let inner = half - 4;
        let inside = || (-inner..inner).flat_map(|down| (-inner..inner).map(move |along| (along, down)));
        let darkness = |(along, down): Pixel| self.at((x + along, y + down));
        let (peak, all) = (inside().map(darkness).fold(0.0, f32::max), (4 * inner * inner) as f32);
        let level = self.faintest.max(0.5 * peak);
        let inked = Vec::from_iter(inside().filter(|own| darkness(*own) >= level));
        let extent = |axis: fn(&Pixel) -> i32| {
            inked.iter().map(axis).max().zip(inked.iter().map(axis).min()).map_or(0, |(most, least)| most - least + 1)
        };
        let (share, width, height) = (inked.len() as f32 / all, extent(|own| own.0), extent(|own| own.1));
        // A cross leaves wide gaps and has no wide body, which shading and a blot do not.
        let patches = |side: i32, is_ink: bool| {
            let is_even = |(left, top): &Pixel| {
                let mut patch = (0..side * side).map(|at| (left + at % side, top + at / side));
                left.max(top) + side <= inner && patch.all(|own| (darkness(own) >= level) == is_ink)
            };
            inside().filter(is_even).count() as f32 / all
        };
        let is_shaded = share > 0.36 && (patches(3, false) < 0.025 || patches(7, true) > 0.04);
        let is_central = inked.iter().any(|own| (2 * own.0 + 1).abs().max((2 * own.1 + 1).abs()) < inner + 2);
        let is_speck = width.max(height) <= pixels(1.0);
        let is_faint = inside().filter(|own| darkness(*own) >= 0.6 * self.faintest).count() as f32 > 0.3 * all;
        let mark = match () {
            () if share >= 0.88 || (share >= 0.76 && patches(3, false) < 0.01) => Mark::Filled,
            () if share > 0.72 || is_shaded => Mark::Unclear { is_likely_crossed: share < 0.6 },
            () if share >= 0.09 && is_central && width.min(height) >= pixels(0.8) && !is_speck => Mark::Crossed,
            () if (share < 0.03 || (is_speck && share < 0.13) || (!is_central && share < 0.1)) && !is_faint => {
                Mark::Empty
            }
            () => Mark::Unclear { is_likely_crossed: share >= 0.09 && is_central },
        };
        (mark, peak, share)
    }

    /// The cells of 2 mm in an area that have a pen's worth of ink outside what is `printed`.
    fn inked_cells(&self, area: Area, printed: &[Area], level: f32) -> Vec<Pixel> {
        const CELL: i32 = 12;
        let (mut cells, mut is_printed) = (Vec::new(), Vec::new());
        let [left, top, right, bottom] = [area.0, area.1, area.2, area.3].map(pixels);
        for y in (top..bottom).step_by(CELL as usize) {
            let band = Area(area.0, y as f32 / SCALE, area.2, (y + CELL) as f32 / SCALE);
            let near = Vec::from_iter(printed.iter().filter(|own| own.meets(band)));
            for x in (left..right).step_by(CELL as usize) {
                let end = (right.min(x + CELL), bottom.min(y + CELL));
                if self.sum((x, y), end) - self.paper * (((end.0 - x) * (end.1 - y)) as f32) < 4.0 * level {
                    continue;
                }
                let cell = Area(x as f32 / SCALE, band.1, end.0 as f32 / SCALE, band.3);
                is_printed.clear();
                is_printed.extend(
                    near.iter().filter(|own| own.meets(cell)).map(|own| [own.0, own.1, own.2, own.3].map(pixels)),
                );
                let is_new = |own: &Pixel| {
                    !is_printed.iter().any(|[a, b, c, d]| (*a..*c).contains(&own.0) && (*b..*d).contains(&own.1))
                };
                let all = (y..end.1).flat_map(|y| (x..end.0).map(move |x| (x, y)));
                if all.filter(|own| self.at(*own) >= level && is_new(own)).count() >= 8 {
                    cells.push((x, y));
                }
            }
        }
        cells
    }
}

fn best_near(start: Pixel, reach: i32, step: usize, score: impl Fn(Pixel) -> f32) -> Pixel {
    let steps = || (-reach..=reach).step_by(step);
    let tried = steps().flat_map(|down| steps().map(move |along| (start.0 + along, start.1 + down)));
    tried.map(|own| (score(own), own)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(start, |(_, best)| best)
}

/// The area of the cells that have so many others close by, as the strokes of a word do and specks of dust do not.
fn writing(cells: &[Pixel], company: usize) -> Option<Area> {
    let near = |own: Pixel| {
        let row = |y: i32| cells.partition_point(|other| other.1 < y);
        cells[row(own.1 - 24)..row(own.1 + 25)].iter().filter(|other| (other.0 - own.0).abs() <= 24).count()
    };
    let area = |own: &Pixel| Area::around((own.0 as f32 / SCALE + 1.0, own.1 as f32 / SCALE + 1.0), 2.0);
    cells.iter().filter(|own| near(**own) > company).map(area).reduce(Area::union)
}

fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied().unwrap_or(0.0)
}

impl PageReading {
    /// `number` is the page's, from 1.
    pub fn new(page: &Page, plan: &Plan, number: usize) -> Self {
        let (ink, boxes) = (Ink::new(page), Vec::from_iter(plan.boxes.iter().filter(|own| own.page == number)));
        let centres = ink.centres(&boxes, plan.size);
        let each = || boxes.iter().map(|own| pixels(own.size / 2.0)).zip(centres.iter().copied());
        let (mut marks, pens, shares): (Vec<Mark>, Vec<f32>, Vec<f32>) =
            each().map(|(half, centre)| ink.mark(centre, half)).collect();
        let of_crosses = |values: &[f32]| {
            Vec::from_iter((0..values.len()).filter(|&at| marks[at] == Mark::Crossed).map(|at| values[at]))
        };
        let (pen, usual_share) = (quantile(of_crosses(&pens), 0.5), quantile(of_crosses(&shares), 0.75));
        let sides = Vec::from_iter(each().map(|(half, centre)| ink.faintest_side(centre, half)));
        let outline = quantile(sides.clone(), 0.5);
        let is_lost = |at: &usize| sides[*at] < 0.3 * outline || outline < 12.0;
        let lost = (0..boxes.len()).filter(is_lost).count();
        let marked = Vec::from_iter(
            (0..boxes.len()).filter(|&at| marks[at] != Mark::Empty).map(|at| (boxes[at].x, boxes[at].y)),
        );
        for (at, (half, centre)) in each().enumerate() {
            let is_alone = || marked.iter().all(|other| distance(*other, (boxes[at].x, boxes[at].y)) > 8.0);
            let is_ringed = || {
                ink.ring(centre, half + 3, half + 5) > ink.ring(centre, half - 1, half + 2) * 0.6
                    && number >= plan.grid_from
            };
            marks[at] = match marks[at] {
                own if is_lost(&at) => Mark::Unclear { is_likely_crossed: own == Mark::Crossed },
                // What is far fainter than the student's other crosses was probably rubbed out.
                Mark::Crossed if pens[at] < 0.4 * pen => Mark::Unclear { is_likely_crossed: false },
                // And what has far more ink was probably struck out.
                Mark::Crossed if shares[at] > 1.3 * usual_share => Mark::Unclear { is_likely_crossed: true },
                Mark::Empty if is_ringed() && is_alone() => Mark::Unclear { is_likely_crossed: false },
                own => own,
            };
        }

        let printed =
            |margin: f32| Vec::from_iter(plan.ink.get(number - 1).into_iter().flatten().map(|own| own.grown(margin)));
        let (in_fields, level) = (printed(1.0), 1.3 * ink.faintest);
        let is_written = |area: Area| match area.size().0 < 5.0 {
            true => {
                ink.mark((pixels(area.centre().0), pixels(area.centre().1)), pixels(area.size().0 / 2.0)).0
                    == Mark::Crossed
            }
            false => writing(&ink.inked_cells(area.grown(-1.2), &in_fields, level), 1).is_some(),
        };
        let written = plan.fields.iter().filter(|own| own.page == number).map(|own| is_written(own.area)).collect();
        let stray = (number >= plan.grid_from).then(|| {
            let placed = each().map(|(half, (x, y))| {
                Area::around((x as f32 / SCALE, y as f32 / SCALE), 2.0 * half as f32 / SCALE + 3.4)
            });
            let known = Vec::from_iter(printed(2.4).into_iter().chain(placed));
            writing(
                &ink.inked_cells(Area(17.0, 25.0, plan.size.0 - 8.0, plan.size.1 - 18.0), &known, level.max(60.0)),
                4,
            )
        });
        Self { marks, written, stray: stray.flatten(), is_in_place: lost * 20 <= boxes.len() }
    }

    /// Whether another scan of the same page says all that this one does, and no less surely.
    pub fn adds_nothing_to(&self, other: &Self) -> bool {
        let agrees = |(own, theirs): (&Mark, &Mark)| own == theirs || matches!(own, Mark::Unclear { .. });
        (!self.is_in_place || self.marks.iter().zip(&other.marks).all(agrees)) && self.written == other.written
    }
}
