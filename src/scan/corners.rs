//! Finds a page's corner marks: each a dot in a ring, which no answer resembles.

use image::GrayImage;

use super::geometry::{Point, cross, distance};

/// Tells ink from paper by the light around it.
struct Inked<'a> {
    image: &'a GrayImage,
    /// For each block of pixels, the level under which one is ink.
    levels: Vec<u8>,
    across: usize,
}

const BLOCK: usize = 32;

impl<'a> Inked<'a> {
    fn new(image: &'a GrayImage) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let (across, down) = (width.div_ceil(BLOCK), height.div_ceil(BLOCK));
        let mut sums = vec![(0usize, 0usize); across * down];
        for (y, line) in image.chunks_exact(width).enumerate().step_by(4) {
            for (sum, block) in sums[y / BLOCK * across..].iter_mut().zip(line.chunks(BLOCK)) {
                *sum = (sum.0 + block.iter().map(|&own| usize::from(own)).sum::<usize>(), sum.1 + block.len());
            }
        }
        let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        let level = |index: usize| {
            let blocks = near(index / across, down).flat_map(|y| &sums[y * across..][near(index % across, across)]);
            let (sum, count) = blocks.fold((0, 0), |all, own| (all.0 + own.0, all.1 + own.1));
            (sum * 3 / (4 * count.max(1))) as u8
        };
        Self { image, levels: (0..sums.len()).map(level).collect(), across }
    }

    fn at(&self, (x, y): Point) -> Option<bool> {
        let pixel = self.image.get_pixel_checked(x as u32, y as u32).filter(|_| x >= 0.0 && y >= 0.0)?;
        Some(pixel.0[0] < self.levels[y as usize / BLOCK * self.across + x as usize / BLOCK])
    }

    /// The distances from a dot's centre at which ink ends, begins and ends again.
    fn ray(&self, from: Point, way: Point, reach: f32) -> Option<[f32; 3]> {
        let mut steps = (0..(2.0 * reach) as usize).map(|step| step as f32 / 2.0);
        let mut next =
            |is_ink| steps.find(|far| self.at((from.0 + way.0 * far, from.1 + way.1 * far)).unwrap_or(false) == is_ink);
        Some([next(false)?, next(true)?, next(false)?])
    }

    /// The centre and the radius of a mark around a point, if there is one.
    fn mark(&self, (x, y): Point, radius: f32) -> Option<(Point, f32)> {
        const WAYS: usize = 8;
        let dot = |way: f32| Some(self.ray((x, y), (0.0, way), 2.0 * radius)?[0]);
        let from = (x, y + (dot(1.0)? - dot(-1.0)?) / 2.0);
        let diameter = |index: usize| {
            let (down, along) = (std::f32::consts::PI * index as f32 / WAYS as f32).sin_cos();
            let [out, back] = [1.0, -1.0].map(|sign| self.ray(from, (sign * along, sign * down), 2.0 * radius));
            let (out, back) = (out?, back?);
            let [dot, inside, outside] = [0, 1, 2].map(|edge| out[edge] + back[edge]);
            let shift = (out[1] + out[2] - back[1] - back[2]) / 4.0;
            let is_mark = (0.12..0.37).contains(&(dot / outside))
                && (0.55..0.87).contains(&(inside / outside))
                && shift.abs() < 0.1 * outside;
            is_mark.then_some(((shift * along, shift * down), outside))
        };
        let found = Vec::from_iter((0..WAYS).filter_map(diameter));
        let (count, widths) = (found.len() as f32, found.iter().map(|own| own.1));
        let is_round = widths.clone().fold(0.0, f32::max) < 1.6 * widths.clone().fold(f32::MAX, f32::min);
        let shift =
            found.iter().fold((0.0, 0.0), |sum, (own, _)| (sum.0 + 2.0 * own.0 / count, sum.1 + 2.0 * own.1 / count));
        (found.len() >= WAYS - 2 && is_round)
            .then(|| ((from.0 + shift.0, from.1 + shift.1), widths.sum::<f32>() / count / 2.0))
    }

    /// Tries each place where a line runs through ring, gap, dot, gap and ring in about their proportions.
    fn marks(&self) -> Vec<(Point, f32)> {
        const MOST: usize = 200;
        let (mut marks, mut edges) = (Vec::<(Point, f32)>::new(), Vec::new());
        for (y, line) in self.image.chunks_exact(self.image.width() as usize).enumerate().step_by(2) {
            edges.clear();
            for ((block, &level), start) in
                line.chunks(BLOCK).zip(&self.levels[y / BLOCK * self.across..]).zip((0..).step_by(BLOCK))
            {
                for (pixel, x) in block.iter().zip(start..) {
                    if (*pixel < level) != (edges.len() % 2 == 1) {
                        edges.push(x as f32);
                    }
                }
            }
            for [a, b, c, d, e, f] in edges.array_windows().step_by(2) {
                let (whole, middle) = (f - a, ((c + d) / 2.0, y as f32 + 0.5));
                let is_like =
                    whole >= 16.0 && [c - b, d - c, e - d].iter().all(|own| (0.12..0.38).contains(&(own / whole)));
                if is_like
                    && marks.len() < MOST
                    && marks.iter().all(|(centre, radius)| distance(*centre, middle) > *radius)
                {
                    marks.extend(self.mark(middle, whole / 2.0));
                }
            }
        }
        marks
    }
}

/// The centres of the marks, clockwise from any of them. One that is torn off or hidden is placed by the other three.
pub fn find(image: &GrayImage) -> Option<[Point; 4]> {
    const MOST_WEIGHED: usize = 10;
    let mut marks = Inked::new(image).marks();
    marks.sort_by(|first, second| second.1.total_cmp(&first.1));
    let least = 0.55 * marks.get(2)?.1;
    let points = Vec::from_iter(marks.iter().take(MOST_WEIGHED).filter(|own| own.1 >= least).map(|own| own.0));
    let triples = subsets(&points, 3).into_iter().map(|mut own| {
        let far = |at: usize| distance(own[(at + 1) % 3], own[(at + 2) % 3]);
        let corner = (0..3).max_by(|&a, &b| far(a).total_cmp(&far(b))).unwrap_or(0);
        let [right_angle, one, other] = [0, 1, 2].map(|step| own[(corner + step) % 3]);
        own.push((one.0 + other.0 - right_angle.0, one.1 + other.1 - right_angle.1));
        (own, 0.65)
    });
    // Four marks that were seen outweigh three and a guess, unless one of the four lies well inside the page.
    let quads = subsets(&points, 4)
        .into_iter()
        .map(|own| (own, 1.0))
        .chain(triples)
        .filter_map(|(own, weight)| Some((clockwise(own)?, weight)));
    quads.max_by(|a, b| (area(a.0) * a.1).total_cmp(&(area(b.0) * b.1))).map(|(quad, _)| quad)
}

fn subsets(points: &[Point], size: u32) -> Vec<Vec<Point>> {
    let chosen = (0..1u32 << points.len()).filter(|bits| bits.count_ones() == size);
    chosen.map(|bits| (0..points.len()).filter(|at| bits >> at & 1 == 1).map(|at| points[at]).collect()).collect()
}

fn clockwise(mut points: Vec<Point>) -> Option<[Point; 4]> {
    let middle = points.iter().fold((0.0, 0.0), |sum, own| (sum.0 + own.0 / 4.0, sum.1 + own.1 / 4.0));
    let angle = |own: &Point| (own.1 - middle.1).atan2(own.0 - middle.0);
    points.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    points.try_into().ok()
}

fn area([a, b, c, d]: [Point; 4]) -> f32 {
    cross((c.0 - a.0, c.1 - a.1), (d.0 - b.0, d.1 - b.1)).abs()
}
