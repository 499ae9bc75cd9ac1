//! The projection that takes a flat page to its picture.

pub type Point = (f32, f32);

/// A plane seen in perspective.
#[derive(Clone, Copy)]
pub struct Projection {
    matrix: [f32; 8],
    origin: Point,
    size: Point,
}

impl Projection {
    /// Takes the corners of a rectangle, clockwise from its top left, to those of `quad`.
    pub fn new(origin: Point, size: Point, [a, b, c, d]: [Point; 4]) -> Self {
        let (along, down, skew) =
            ((b.0 - c.0, b.1 - c.1), (d.0 - c.0, d.1 - c.1), (a.0 - b.0 + c.0 - d.0, a.1 - b.1 + c.1 - d.1));
        let (g, h) = (cross(skew, down) / cross(along, down), cross(along, skew) / cross(along, down));
        let row = |a: f32, b: f32, d: f32| [b - a + g * b, d - a + h * d, a];
        let ([m0, m1, m2], [m3, m4, m5]) = (row(a.0, b.0, d.0), row(a.1, b.1, d.1));
        Self { matrix: [m0, m1, m2, m3, m4, m5, g, h], origin, size }
    }

    pub fn apply(&self, (x, y): Point) -> Point {
        let (u, v, m) = ((x - self.origin.0) / self.size.0, (y - self.origin.1) / self.size.1, &self.matrix);
        let depth = m[6] * u + m[7] * v + 1.0;
        ((m[0] * u + m[1] * v + m[2]) / depth, (m[3] * u + m[4] * v + m[5]) / depth)
    }
}

pub fn cross(first: Point, second: Point) -> f32 {
    first.0 * second.1 - first.1 * second.0
}

pub fn distance(first: Point, second: Point) -> f32 {
    (first.0 - second.0).hypot(first.1 - second.1)
}
