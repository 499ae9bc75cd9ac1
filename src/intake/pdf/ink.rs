//! What a page draws: glyphs, straight strokes and pictures. Lengths are in points, from the top left corner.

use std::panic::{AssertUnwindSafe, resume_unwind};

use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, PathSeg, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, Paint, SoftMask, TransformExt, font, interpret_page,
};

use super::bitmap_fonts;
use crate::base::error::{Result, contain_panic};
use crate::base::limits;
use crate::intake::writer::Style;
use crate::intake::{by_hand, symbol_fonts};

pub const UNKNOWN: &str = "\u{fffd}";

/// The units of a glyph's own space in one em.
const EM: f64 = 1_000.0;

#[derive(Debug, Clone)]
pub struct Glyph {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    pub style: Style,
    pub follows_space: bool,
    /// Its place in the order of drawing, which is nearly always that of reading.
    pub order: usize,
}

/// A straight stroke, as the box around it.
pub struct Stroke {
    pub area: Rect,
    pub glyphs_before: usize,
}

/// Counts what all pages draw, since forms that draw each other can go on without end.
#[derive(Default)]
pub struct Budget(usize);

#[derive(Default)]
pub struct Ink {
    pub glyphs: Vec<Glyph>,
    pub strokes: Vec<Stroke>,
    pub has_pictures: bool,
    /// The box around all shapes and pictures.
    extent: Option<Rect>,
    is_after_space: bool,
    drawn: usize,
}

pub fn of_page<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, budget: &mut Budget) -> Result<Ink> {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let mut context =
        Context::new(page.initial_transform(true).to_kurbo(), area, cache, page.xref(), InterpreterSettings::default());
    // Pages can share their content, which is then read again for each.
    let mut ink = Ink { drawn: budget.0 + 1 + page.page_stream().map_or(0, <[u8]>::len) / 100, ..Ink::default() };
    limits::DOCUMENT_PIECES.check(ink.drawn)?;
    let finished = contain_panic(AssertUnwindSafe(|| interpret_page(page, &mut context, &mut ink)));
    budget.0 = ink.drawn;
    limits::DOCUMENT_PIECES.check(ink.drawn)?;
    finished.map(|()| ink).ok_or_else(|| by_hand("the PDF cannot be opened"))
}

impl Ink {
    fn count(&mut self) {
        self.drawn += 1;
        if self.drawn > limits::DOCUMENT_PIECES.most {
            // The interpreter has no other way to be stopped. This runs no panic hook.
            resume_unwind(Box::new(()));
        }
    }

    fn cover(&mut self, area: Rect) {
        self.count();
        self.extent = Some(self.extent.map_or(area, |extent| extent.union(area)));
    }

    fn stroke(&mut self, area: Rect) {
        const THICKEST: f64 = 2.5;
        if area.is_finite() && area.size().min_side() <= THICKEST && area.size().max_side() > THICKEST {
            self.strokes.push(Stroke { area, glyphs_before: self.glyphs.len() });
        }
    }

    /// A Type 3 font does not give its widths, so they are taken from the ink, with equal room on both sides.
    fn drawn_right<'a>(&mut self, glyph: &font::Type3Glyph<'a>, placing: Affine, paint: &Paint<'a>) -> f64 {
        let mut ink = Ink { drawn: self.drawn, ..Ink::default() };
        let finished = contain_panic(AssertUnwindSafe(|| glyph.interpret(&mut ink, Affine::IDENTITY, placing, paint)));
        self.drawn = ink.drawn;
        let left = placing.translation().x;
        finished.and(ink.extent).map_or(left, |extent| extent.x1 + (extent.x0 - left).max(0.0))
    }

    fn add_glyph<'a>(&mut self, glyph: &font::Glyph<'a>, placing: Affine, paint: &Paint<'a>) {
        self.count();
        let by_code = || matches!(glyph, font::Glyph::Type3(_)).then(|| bitmap_fonts::letter(glyph.char_code()))?;
        let text = match glyph.as_unicode() {
            Some(BfString::Char(character)) => character.to_string(),
            Some(BfString::String(text)) => text,
            None => by_code().unwrap_or_else(|| UNKNOWN.into()),
        };
        let origin = placing * Point::ZERO;
        let size = (placing * Point::new(0.0, EM) - origin).y.abs();
        let right = match glyph {
            font::Glyph::Outline(glyph) => {
                (placing * Point::new(glyph.advance_width().map_or(EM / 2.0, f64::from), 0.0)).x
            }
            font::Glyph::Type3(glyph) => self.drawn_right(glyph, placing, paint),
        };
        // Bold is sometimes made by drawing twice.
        let is_again =
            |last: &Glyph| last.text == text && origin.distance(Point::new(last.left, last.baseline)) < size / 20.0;
        if text.trim().is_empty() {
            self.is_after_space |= !text.is_empty();
        } else if !(size > 0.0 && (size + right + origin.x + origin.y).is_finite()) {
            // Text on its side is not put into lines, so a person should look.
            self.has_pictures = true;
        } else if !self.glyphs.last().is_some_and(is_again) {
            self.glyphs.push(Glyph {
                text: symbol_fonts::shown(&text, None),
                left: origin.x,
                right: right.max(origin.x),
                baseline: origin.y,
                size,
                style: Style::PLAIN,
                follows_space: std::mem::take(&mut self.is_after_space),
                order: self.glyphs.len(),
            });
        }
    }
}

impl<'a> Device<'a> for Ink {
    fn draw_glyph_run(&mut self, run: &font::GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        run.glyphs().iter().for_each(|glyph| self.add_glyph(glyph, props.transform * glyph.transform(), &props.paint));
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let path = props.transform * path;
        self.cover(path.bounding_box());
        if matches!(mode, DrawMode::Stroke(_) | DrawMode::FillAndStroke(..)) {
            let straight = path.segments().filter(|segment| matches!(segment, PathSeg::Line(_)));
            straight.for_each(|segment| self.stroke(Shape::bounding_box(&segment)));
        } else {
            let shapes = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            shapes.for_each(|shape| self.stroke(shape.bounding_box()));
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, ImageDrawProps { transform, .. }: ImageDrawProps<'a>) {
        self.has_pictures = true;
        self.cover(transform.transform_rect_bbox(Rect::new(0.0, 0.0, image.width().into(), image.height().into())));
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.count();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
    fn pop_clip(&mut self) {}
}
