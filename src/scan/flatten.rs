//! From a scan or a photo to an upright page in even light.

use image::GrayImage;

use super::corners;
use super::geometry::{Point, Projection, distance};
use super::stamp::{Code, INSET, code_areas};
use crate::document::Area;

/// Pixels to the millimetre on a flattened page.
pub const SCALE: f32 = 6.0;

/// A picture, and what its corner marks and its code have told.
pub struct Found {
    image: GrayImage,
    /// Clockwise from the top left of the page.
    corners: Option<[Point; 4]>,
    pub code: Option<Code>,
}

/// White where there is only paper.
pub struct Page(pub GrayImage);

fn projection(size: Point, corners: [Point; 4]) -> Projection {
    Projection::new((INSET, INSET), (size.0 - 2.0 * INSET, size.1 - 2.0 * INSET), corners)
}

impl Found {
    pub fn new(image: GrayImage) -> Self {
        /// Near enough for Letter too.
        const A4: Point = (210.0, 297.0);
        const WINDOW: f32 = 26.0;
        let mut image = reduced(image);
        remove_streaks(&mut image);
        let turn = |(quad, turns): ([Point; 4], usize)| std::array::from_fn(|at| quad[(at + turns) % 4]);
        let mut turned: Vec<[Point; 4]> =
            corners::find(&image).into_iter().flat_map(|quad| [0, 1, 2, 3].map(|turns| turn((quad, turns)))).collect();
        turned.sort_by_key(|[a, b, _, d]| distance(*a, *b) > distance(*a, *d));
        let read = |corners: [Point; 4]| {
            let window = |area: Area| sampled(&image, projection(A4, corners), Area::around(area.centre(), WINDOW));
            code_areas(A4.0)
                .into_iter()
                .map(window)
                .find_map(|own| Code::read(own.to_vec(), own.width()))
                .map(|code| (corners, code))
        };
        let (corners, code) = turned.into_iter().find_map(read).unzip();
        Self { image, corners, code }
    }

    /// The page of some size, or else the whole picture as it is.
    pub fn page(&self, size: Point) -> Page {
        let flat =
            self.corners.map(|corners| sampled(&self.image, projection(size, corners), Area(0.0, 0.0, size.0, size.1)));
        Page(levelled(flat.unwrap_or_else(|| self.image.clone())))
    }
}

/// By a whole factor, to between one and two times the pixels that a flattened page has.
fn reduced(image: GrayImage) -> GrayImage {
    let (width, factor) = (image.width() as usize, image.width().max(image.height()) as usize / 1_700);
    if factor < 2 || width < factor {
        return image;
    }
    let (mut pixels, mut sums) = (Vec::with_capacity(image.len() / (factor * factor)), vec![0u32; width]);
    for lines in image.chunks_exact(width * factor) {
        sums.fill(0);
        lines
            .chunks_exact(width)
            .for_each(|line| sums.iter_mut().zip(line).for_each(|(sum, own)| *sum += u32::from(*own)));
        let share = 1.0 / (factor * factor) as f32;
        pixels.extend(sums.chunks_exact(factor).map(|own| (own.iter().sum::<u32>() as f32 * share) as u8));
    }
    GrayImage::from_raw((width / factor) as u32, image.height() / factor as u32, pixels).unwrap_or_default()
}

/// Paints over the thin lines that dirt on a scanner's glass draws along a whole page.
fn remove_streaks(image: &mut GrayImage) {
    const SAMPLES: usize = 64;
    let (width, height) = (image.width() as usize, image.height() as usize);
    let (reach, pixels): (usize, &mut [u8]) = (width.max(height) / 300 + 2, image);
    for (lines, length, across, along) in [(width, height, 1, width), (height, width, width, 1)] {
        let is_streak = |&line: &usize| {
            let is_darker = |at: usize| {
                let at = line * across + at * length / SAMPLES * along;
                pixels[at].saturating_add(16) < pixels[at - reach * across].min(pixels[at + reach * across])
            };
            // No printed line runs through both margins.
            [1..4, SAMPLES - 3..SAMPLES].into_iter().all(|mut end| end.any(is_darker))
                && (0..SAMPLES).filter(|&at| is_darker(at)).count() * 100 >= SAMPLES * 55
        };
        let streaks = Vec::from_iter((reach + 2..lines.saturating_sub(reach + 2)).filter(is_streak));
        for run in streaks.chunk_by(|first, second| second - first <= 2) {
            let (before, after) = (run[0] - 2, run[run.len() - 1] + 2);
            for (line, at) in (before + 1..after).flat_map(|line| (0..length).map(move |at| (line, at * along))) {
                pixels[line * across + at] = pixels[before * across + at].midpoint(pixels[after * across + at]);
            }
        }
    }
}

/// An area of the page, at [`SCALE`]. What lies outside the picture is white.
fn sampled(image: &GrayImage, projection: Projection, area: Area) -> GrayImage {
    /// Over so few pixels, perspective is as good as linear.
    const RUN: usize = 16;
    let (width, height) = ((area.size().0 * SCALE).round() as usize, (area.size().1 * SCALE).round() as usize);
    let (source, stride, mut pixels): (&[u8], _, _) = (image, image.width() as usize, vec![255; width * height]);
    let (most_x, most_y) = (image.width().saturating_sub(1), image.height().saturating_sub(1));
    for (y, line) in pixels.chunks_exact_mut(width).enumerate() {
        // In 65,536ths of a pixel, from the first pixel's centre.
        let place = |x: usize| {
            let (u, v) = projection.apply((area.0 + (x as f32 + 0.5) / SCALE, area.1 + (y as f32 + 0.5) / SCALE));
            [u, v].map(|own| ((own - 0.5).clamp(-9_000.0, 9_000.0) * 65_536.0) as i32)
        };
        for (run, start) in line.chunks_mut(RUN).zip((0..).step_by(RUN)) {
            let ([mut u, mut v], end) = (place(start), place(start + RUN));
            let step = [(end[0] - u) / RUN as i32, (end[1] - v) / RUN as i32];
            for pixel in run {
                let (column, row) = ((u >> 16).cast_unsigned(), (v >> 16).cast_unsigned());
                if column < most_x && row < most_y {
                    let (at, right, down) = (row as usize * stride + column as usize, u >> 8 & 255, v >> 8 & 255);
                    let across = |at: usize| i32::from(source[at]) * (256 - right) + i32::from(source[at + 1]) * right;
                    *pixel = ((across(at) * (256 - down) + across(at + stride) * down) >> 16) as u8;
                }
                (u, v) = (u + step[0], v + step[1]);
            }
        }
    }
    GrayImage::from_raw(width as u32, height as u32, pixels).unwrap_or_default()
}

/// Divides by the light on the paper, which is the picture with all closed over that is narrower than 7 mm.
fn levelled(mut image: GrayImage) -> GrayImage {
    const CELL: usize = 3;
    const REACH: usize = 7;
    let width = image.width().max(1) as usize;
    let (across, mut light, mut sums) = (width.div_ceil(CELL), Vec::new(), vec![0u16; width]);
    for lines in image.chunks(width * CELL) {
        sums.fill(0);
        lines
            .chunks_exact(width)
            .for_each(|line| sums.iter_mut().zip(line).for_each(|(sum, own)| *sum += u16::from(*own)));
        light.extend(
            sums.chunks(CELL).map(|own| (own.iter().sum::<u16>() / (own.len() * lines.len() / width) as u16) as u8),
        );
    }
    let light = spread(spread(light, across, REACH, u8::max), across, REACH, u8::min);
    let gains: [u32; 256] = std::array::from_fn(|light| (255 << 8) / light.max(24) as u32);
    for (lines, light) in image.chunks_mut(width * CELL).zip(light.chunks_exact(across)) {
        let gains = Vec::from_iter(light.iter().flat_map(|&own| [gains[usize::from(own)]; CELL]));
        for line in lines.chunks_exact_mut(width) {
            line.iter_mut()
                .zip(&gains)
                .for_each(|(pixel, gain)| *pixel = ((u32::from(*pixel) * gain) >> 8).min(255) as u8);
        }
    }
    image
}

/// Gives each cell the extreme of the square around it.
fn spread(mut cells: Vec<u8>, across: usize, reach: usize, extreme: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    // Each pass widens the square by as much as it spans already.
    let steps = std::iter::successors(Some((0, 1)), |&(done, step)| {
        Some((done + step, (2 * (done + step) + 1).min(reach - done - step)))
    });
    for (_, step) in steps.take_while(|(_, step)| *step > 0) {
        for (length, shift) in [(across, step), (cells.len().max(1), step * across)] {
            let before = cells.clone();
            for (line, old) in
                cells.chunks_exact_mut(length).zip(before.chunks_exact(length)).filter(|_| shift < length)
            {
                line[shift..].iter_mut().zip(old).for_each(|(own, other)| *own = extreme(*own, *other));
                line.iter_mut().zip(&old[shift..]).for_each(|(own, other)| *own = extreme(*own, *other));
            }
        }
    }
    cells
}

impl Page {
    /// As the back of a sheet is, but for dust and the edges of the glass.
    pub fn is_blank(&self) -> bool {
        let (width, height) = (self.0.width() as usize, self.0.height() as usize);
        let lines = self.0.chunks_exact(width.max(1)).take(height - height / 25).skip(height / 25);
        let inked = lines.flat_map(|line| &line[width / 20..width - width / 20]).filter(|own| **own < 150).count();
        inked * 2_500 < width * height
    }
}
