//! Where a typeset page's answer boxes and its print came to stand.

use typst::layout::{Frame, FrameItem, Point, Rect, Transform};

use crate::document::{Area, Places};

pub fn of(page: &Frame) -> Places {
    let mut places = Places { size: (page.width().to_mm() as f32, page.height().to_mm() as f32), ..Places::default() };
    add(page, Transform::identity(), &mut places);
    places
}

fn add(frame: &Frame, outer: Transform, places: &mut Places) {
    /// A shape that is larger both ways is a box to write in, and not ink.
    const THICKEST_RULE: f32 = 1.5;
    for (at, item) in frame.items() {
        let here = outer.pre_concat(Transform::translate(at.x, at.y));
        match item {
            FrameItem::Group(group) => {
                let (inner, whole) =
                    (here.pre_concat(group.transform), Rect::new(Point::zero(), group.frame.size().to_point()));
                places.spots.extend(group.label.map(|label| (label.resolve().to_string(), area(whole, inner))));
                add(&group.frame, inner, places);
            }
            FrameItem::Text(text) if !text.text.trim().is_empty() => places.ink.push(area(text.bbox(), here)),
            FrameItem::Shape(shape, _) => {
                let own = area(shape.bbox(true), here);
                places.ink.extend((own.size().0.min(own.size().1) <= THICKEST_RULE).then_some(own));
            }
            _ => {}
        }
    }
}

fn area(rect: Rect, transform: Transform) -> Area {
    let [first, second] = [rect.min, rect.max].map(|corner| corner.transform(transform));
    let point = |own: Point| Area::around((own.x.to_mm() as f32, own.y.to_mm() as f32), 0.0);
    point(first).union(point(second)).rounded()
}
