//! A simulated pen, scanner and camera.

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use vsexam::internals::scan::files::File;
use vsexam::internals::scan::{Area, Projection};

type Point = (f32, f32);

/// One printed side, and a student's pen.
#[derive(Clone)]
pub struct Sheet {
    pub image: GrayImage,
    size: Point,
    /// The shade of its ink, and half the width of its line in millimetres.
    pen: (f32, f32),
}

impl Sheet {
    /// `page` is from 1.
    pub fn printed(pdf: Vec<u8>, page: usize, size: Point) -> Self {
        Self { image: File::new(pdf).unwrap().page(page - 1).unwrap(), size, pen: (40.0, 0.2) }
    }

    pub fn blank(&self) -> Self {
        Self { image: GrayImage::from_pixel(self.image.width(), self.image.height(), Luma([255])), ..*self }
    }

    /// Anything from a hard pencil to a felt pen.
    pub fn take_a_pen(&mut self, random: &mut ChaCha8Rng) {
        self.pen = (random.random_range(10.0..125.0), random.random_range(0.14..0.3));
    }

    fn scale(&self) -> f32 {
        self.image.height() as f32 / self.size.1
    }

    fn line(&mut self, from: Point, to: Point, random: &mut ChaCha8Rng) {
        let (scale, length) = (self.scale(), (to.0 - from.0).hypot(to.1 - from.1));
        let (bow, radius, steps) =
            (random.random_range(-0.06..0.06), self.pen.1 * scale, (length * scale) as usize + 2);
        for along in (0..=steps).map(|step| step as f32 / steps as f32) {
            let aside = 4.0 * bow * along * (1.0 - along);
            let x = (from.0 + along * (to.0 - from.0) + aside * (to.1 - from.1)) * scale;
            let y = (from.1 + along * (to.1 - from.1) - aside * (to.0 - from.0)) * scale;
            let shade = self.pen.0 * random.random_range(0.8..1.25);
            for row in (y - radius - 1.0) as u32..=(y + radius + 1.0) as u32 {
                for column in (x - radius - 1.0) as u32..=(x + radius + 1.0) as u32 {
                    let cover = (radius + 0.5 - (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y)).clamp(0.0, 1.0);
                    let pixel = &mut self.image.get_pixel_mut(column, row).0[0];
                    *pixel = (*pixel).min((255.0 - cover * (255.0 - shade)) as u8);
                }
            }
        }
    }

    /// Through points that are given in halves of the area's sides, from its centre.
    fn stroke(&mut self, area: Area, points: &[Point], wobble: f32, random: &mut ChaCha8Rng) {
        let ((x, y), (width, height)) = (area.centre(), area.size());
        let mut shaken = |own: f32| own + random.random_range(-wobble..wobble);
        let points = points.iter().map(|own| (x + shaken(own.0) * width / 2.0, y + shaken(own.1) * height / 2.0));
        Vec::from_iter(points).array_windows().for_each(|[from, to]| self.line(*from, *to, random));
    }

    /// With a cross, or now and then a tick.
    pub fn cross(&mut self, area: Area, random: &mut ChaCha8Rng) {
        let area = area.grown(random.random_range(-0.6..0.3));
        if random.random_bool(0.2) {
            self.stroke(area, &[(-0.7, 0.0), (-0.2, 0.65), (0.9, -0.9)], 0.15, random);
        } else {
            self.stroke(area, &[(-1.0, -1.0), (1.0, 1.0)], 0.22, random);
            self.stroke(area, &[(1.0, -1.0), (-1.0, 1.0)], 0.22, random);
        }
    }

    /// Shades it to and fro.
    pub fn fill(&mut self, area: Area, random: &mut ChaCha8Rng) {
        let strokes = (1.1 * area.size().1 / self.pen.1) as usize;
        let turns = (0..=strokes).map(|at| ([-1.0, 1.0][at % 2], 2.0 * at as f32 / strokes as f32 - 1.0));
        self.stroke(area, &Vec::from_iter(turns), 0.04, random);
    }

    /// A word's worth of loops, starting at a point.
    pub fn write(&mut self, (x, y): Point, random: &mut ChaCha8Rng) {
        let loops = (0..14).map(|at| (at as f32 / 7.0 - 1.0, [-0.8, 0.8][at % 2]));
        self.stroke(Area(x, y - 1.8, x + 16.0, y + 1.8), &Vec::from_iter(loops), 0.12, random);
    }

    /// `place` takes a pixel, as shares of the picture's sides, to millimetres on the paper.
    fn seen(&self, (width, height): (u32, u32), ground: f32, place: impl Fn(Point) -> Point) -> GrayImage {
        let (scale, stride, pixels): (_, _, &[u8]) = (self.scale(), self.image.width() as usize, &self.image);
        let most = (self.image.width() as f32 - 1.0, self.image.height() as f32 - 1.0);
        GrayImage::from_fn(width, height, |x, y| {
            let (x, y) = place(((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32));
            let (x, y) = (x * scale - 0.5, y * scale - 0.5);
            if x < 0.0 || y < 0.0 || x >= most.0 || y >= most.1 {
                return Luma([ground as u8]);
            }
            let (at, right, down) =
                (y as usize * stride + x as usize, x - (x as usize) as f32, y - (y as usize) as f32);
            let across = |at: usize| f32::from(pixels[at]) * (1.0 - right) + f32::from(pixels[at + 1]) * right;
            Luma([(across(at) * (1.0 - down) + across(at + stride) * down) as u8])
        })
    }

    /// Printed to fit, skewed, perhaps upside down or in one bit, with dust and perhaps a streak.
    pub fn scanned(&self, random: &mut ChaCha8Rng) -> GrayImage {
        let dots = [150.0, 200.0, 200.0, 300.0][random.random_range(0..4)] / 25.4;
        let turn = random.random_range(-0.025..0.025f32) + if random.random() { std::f32::consts::PI } else { 0.0 };
        let ((sin, cos), zoom, (width, height)) = (turn.sin_cos(), random.random_range(1.0..1.07), self.size);
        let mut image = self.seen(((width * dots) as u32, (height * dots) as u32), 250.0, |(x, y)| {
            let (x, y) = ((x - 0.5) * width * zoom, (y - 0.5) * height * zoom);
            (width / 2.0 + x * cos - y * sin, height / 2.0 + x * sin + y * cos)
        });
        for _ in 0..150 {
            let (x, y) = (random.random_range(0..image.width() - 2), random.random_range(0..image.height() - 2));
            (0..4).for_each(|at| image.put_pixel(x + at % 2, y + at / 2, Luma([70])));
        }
        if random.random_bool(0.3) {
            let x = random.random_range(0..image.width());
            (0..image.height()).for_each(|y| image.get_pixel_mut(x, y).0[0] /= 2);
        }
        let paper = random.random_range(0.88..1.0);
        light(&mut image, 6, random.random(), |_| paper);
        if random.random_bool(0.3) {
            image.iter_mut().for_each(|pixel| *pixel = if f32::from(*pixel) < 185.0 * paper { 0 } else { 255 });
        }
        image
    }

    /// On a desk, in perspective, arched by up to 2 mm and partly in shadow, at 3 to 5 megapixels.
    pub fn photographed(&self, random: &mut ChaCha8Rng) -> GrayImage {
        let ((width, height), side) = (self.size, random.random_range(1_500..2_000));
        let mut corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| {
            let mut beyond = |own: f32, least: f32| own + (2.0 * own - 1.0) * random.random_range(least..least + 0.11);
            (beyond(x, 0.04) * width, beyond(y, 0.01) * height)
        });
        corners.rotate_left(2 * random.random_range(0..2));
        let (lens, arch) = (Projection::new((0.0, 0.0), (1.0, 1.0), corners), random.random_range(-2.0..2.0));
        let mut image = self.seen((side, side * 4 / 3), random.random_range(40.0..200.0), |pixel| {
            let (x, y) = lens.apply(pixel);
            let lift = 4.0 * arch * x / width * (1.0 - x / width);
            (x + 0.3 * lift, y + lift * (y / height - 0.3))
        });
        let (edge, slant, shade) =
            (random.random_range(0.2..0.9), random.random_range(-0.6..0.6), random.random_range(0.0..0.45));
        light(&mut image, 10, random.random(), |(x, y)| {
            (0.92 - 0.2 * y) * (1.0 - shade * ((x + slant * y - edge) * 25.0).clamp(0.0, 1.0))
        });
        if random.random() { image::imageops::rotate90(&image) } else { image }
    }
}

fn light(image: &mut GrayImage, noise: u32, mut state: u32, level: impl Fn(Point) -> f32) {
    let (width, height) = (image.width() as usize, image.height() as f32);
    for (y, line) in image.chunks_exact_mut(width).enumerate() {
        for (x, pixel) in line.iter_mut().enumerate() {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let grain = (((state >> 16) * (2 * noise + 1)) >> 16) as f32 - noise as f32;
            *pixel = (f32::from(*pixel) * level((x as f32 / width as f32, y as f32 / height)) + grain) as u8;
        }
    }
}

pub fn jpeg(image: &GrayImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 70).encode_image(image).unwrap();
    bytes
}
