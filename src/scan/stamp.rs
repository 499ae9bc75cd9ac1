//! What every page gets once it is typeset: four corner marks, its code twice, and the boxes of the grid.

use std::fmt::Write;

use rxing::common::HybridBinarizer;
use rxing::qrcode::QRCodeWriter;
use rxing::qrcode::cpp_port::QrReader;
use rxing::{BarcodeFormat, BinaryBitmap, DecodeHints, EncodeHints, Luma8LuminanceSource, Reader, Writer};

use super::geometry::Point;
use super::grid::Sample;
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::document::Area;

/// From each edge to the centre of a corner mark.
pub const INSET: f32 = 11.0;
/// The radii of a mark's dot, and of the inside and the outside of its ring.
pub const RADII: [f32; 3] = [1.1, 3.3, 4.5];
pub const STROKE: f32 = 0.3;

pub const STAMP_DIGITS: usize = 6;
const PAPER_DIGITS: usize = 6;

/// What a page's QR code says.
#[derive(Debug, Clone, PartialEq)]
pub struct Code {
    /// The [`paper_tag`] of its paper.
    pub paper: String,
    pub stamp: String,
    /// From 1.
    pub page: usize,
}

/// Short enough for the smallest QR code, whatever the id.
pub fn paper_tag(id: &str) -> String {
    digest(PAPER_DIGITS, [id])
}

/// Two, so that a staple or a streak costs neither.
pub fn code_areas(width: f32) -> [Area; 2] {
    [30.0, width - 30.0].map(|x| Area::around((x, 14.0), 16.0))
}

impl Code {
    pub const MOST_PAGES: usize = 255;

    /// That of every extra sheet.
    pub fn extra() -> Self {
        Self { paper: "x".repeat(PAPER_DIGITS), stamp: "x".repeat(STAMP_DIGITS), page: 1 }
    }

    fn text(&self) -> String {
        format!("V{}{}{:02X}", self.paper, self.stamp, self.page).to_uppercase()
    }

    /// From a grey picture of the code and its surroundings.
    pub fn read(pixels: Vec<u8>, side: u32) -> Option<Self> {
        let mut bitmap = BinaryBitmap::new(HybridBinarizer::new(Luma8LuminanceSource::new(pixels, side, side).ok()?));
        let found = QrReader
            .decode_with_hints(&mut bitmap, &DecodeHints { TryHarder: Some(true), ..DecodeHints::default() })
            .ok()?;
        let text = found.getText().strip_prefix('V')?.to_lowercase();
        let (paper, rest) = text.split_at_checked(PAPER_DIGITS)?;
        let (stamp, page) = rest.split_at_checked(STAMP_DIGITS)?;
        Some(Self { paper: paper.into(), stamp: stamp.into(), page: usize::from_str_radix(page, 16).ok()? })
    }
}

fn fault(error: impl std::fmt::Display) -> Error {
    Error::new(format!("the paper cannot be marked up for scanning: {error}"), "delete your own Typst templates")
}

/// `boxes` has those to draw on each page.
pub fn stamped(pdf: &[u8], code: &Code, size: Point, boxes: &[Vec<(Area, Sample)>]) -> Result<Vec<u8>> {
    let mut document = lopdf::Document::load_mem(pdf).map_err(fault)?;
    for ((id, boxes), page) in Vec::from_iter(document.page_iter()).into_iter().zip(boxes).zip(1..) {
        let own = drawing(&Code { page, ..code.clone() }, size, boxes)?;
        let content = [&b"q\n"[..], &document.get_page_content(id), b"\nQ\n", own.as_bytes()].concat();
        document.change_page_content(id, content).map_err(fault)?;
    }
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).map_err(fault)?;
    Ok(bytes)
}

/// In PDF's operators, with millimetres from the top left as their units.
fn drawing(code: &Code, (width, height): Point, boxes: &[(Area, Sample)]) -> Result<String> {
    const POINTS: f32 = 72.0 / 25.4;
    let mut out = format!("/Artifact BMC q {POINTS} 0 0 -{POINTS} 0 {} cm 1 J\n", height * POINTS);
    // A line of no length with round ends is a disc.
    for (x, y) in [INSET, width - INSET].into_iter().flat_map(|x| [(x, INSET), (x, height - INSET)]) {
        for (radius, shade) in RADII.into_iter().rev().zip([0, 1, 0]) {
            _ = writeln!(out, "{shade} G {} w {x:.2} {y:.2} m {:.2} {y:.2} l S", 2.0 * radius, x + 0.01);
        }
    }
    let hints = EncodeHints { Margin: Some("0".into()), ErrorCorrection: Some("Q".into()), ..EncodeHints::default() };
    let modules = QRCodeWriter.encode_with_hints(&code.text(), &BarcodeFormat::QR_CODE, 0, 0, &hints).map_err(fault)?;
    for area in code_areas(width) {
        _ = write!(out, "q {0} 0 0 {0} {1} {2} cm 0 g ", area.size().0 / modules.width() as f32, area.0, area.1);
        let all = (0..modules.height()).flat_map(|y| (0..modules.width()).map(move |x| (x, y)));
        all.filter(|&(x, y)| modules.get(x, y)).for_each(|(x, y)| _ = write!(out, "{x} {y} 1 1 re "));
        out += "f Q\n";
    }
    _ = writeln!(out, "0 G 0 g 0 J {STROKE} w");
    for (area, sample) in boxes {
        let (Area(left, top, right, bottom), side) = (area.grown(-0.5), area.size().0);
        _ = write!(out, "{:.2} {:.2} {side:.2} {side:.2} re ", area.0, area.1);
        _ = match sample {
            Sample::Empty => writeln!(out, "S"),
            Sample::Filled => writeln!(out, "B"),
            Sample::Crossed => writeln!(
                out,
                "{left:.2} {top:.2} m {right:.2} {bottom:.2} l {left:.2} {bottom:.2} m {right:.2} {top:.2} l S"
            ),
        };
    }
    Ok(out + "Q EMC\n")
}
