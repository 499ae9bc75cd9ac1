//! The pages in a scanner's or a camera's file, as grey pictures.

use std::io::Cursor;
use std::panic::AssertUnwindSafe;

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Stream;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};
use tiff::ColorType;
use tiff::decoder::Decoder;

use crate::base::error::{Error, Result, contain_panic};
use crate::base::limits;

pub const EXTENSIONS: [&str; 6] = ["pdf", "jpg", "jpeg", "png", "tif", "tiff"];

pub enum File {
    Pdf(Box<Pdf>),
    Tiff(Vec<u8>),
    Picture(Vec<u8>),
}

fn fault(error: impl std::fmt::Display) -> Error {
    Error::new(format!("the picture cannot be opened: {error}"), "scan it again as PDF, JPEG, PNG or TIFF")
}

impl File {
    /// `None` for a PDF that cannot be opened.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        match image::guess_format(&bytes) {
            Ok(ImageFormat::Tiff) => Some(Self::Tiff(bytes)),
            Ok(_) => Some(Self::Picture(bytes)),
            Err(_) => contain_panic(|| Pdf::new(bytes).ok())?.map(|pdf| Self::Pdf(pdf.into())),
        }
    }

    pub fn pages(&self) -> usize {
        match self {
            Self::Pdf(pdf) => pdf.pages().len(),
            Self::Tiff(bytes) => Decoder::new(Cursor::new(bytes)).map_or(1, |mut decoder| {
                1 + std::iter::from_fn(|| decoder.more_images().then(|| decoder.next_image().ok())?).count()
            }),
            Self::Picture(_) => 1,
        }
    }

    /// Counted from 0. How it is turned does not matter, since the corner marks and the code say which way is up.
    pub fn page(&self, index: usize) -> Result<GrayImage> {
        let decode = || match self {
            Self::Pdf(pdf) => drawn(pdf, index),
            Self::Tiff(bytes) => from_tiff(bytes, index),
            Self::Picture(bytes) => {
                let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(fault)?;
                let decoder = reader.into_decoder().map_err(fault)?;
                check_size(decoder.dimensions())?;
                Ok(grey(DynamicImage::from_decoder(decoder).map_err(fault)?))
            }
        };
        contain_panic(AssertUnwindSafe(decode)).unwrap_or_else(|| Err(fault("it is damaged")))
    }
}

fn check_size((width, height): (u32, u32)) -> Result<()> {
    limits::PICTURE_PIXELS.check(width as usize * height as usize)
}

/// By the darkest channel, so that a pen of any colour is dark.
fn darkest(samples: &[u8], channels: usize, (width, height): (u32, u32)) -> GrayImage {
    let pixels = samples.chunks_exact(channels).map(|pixel| pixel[0].min(pixel[1]).min(pixel[2]));
    GrayImage::from_raw(width, height, pixels.collect()).unwrap_or_default()
}

fn grey(image: DynamicImage) -> GrayImage {
    let size = (image.width(), image.height());
    if image.color().has_color() { darkest(&image.into_rgb8(), 3, size) } else { image.into_luma8() }
}

/// A photo's page in a PDF may have any size, so the longer side is fixed, at what A4 has at about 200 dpi.
fn drawn(pdf: &Pdf, index: usize) -> Result<GrayImage> {
    const LONGER_SIDE: f32 = 2_340.0;
    let page = &pdf.pages()[index];
    let objects = &page.resources().x_objects;
    for image in objects.keys().filter_map(|name| objects.get::<Stream>(name)) {
        check_size(image.dict().get("Width").zip(image.dict().get("Height")).unwrap_or_default())?;
    }
    let scale = LONGER_SIDE / f32::max(page.render_dimensions().0, page.render_dimensions().1);
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
    let pixmap = hayro::render(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &size);
    Ok(darkest(pixmap.data_as_u8_slice(), 4, (pixmap.width().into(), pixmap.height().into())))
}

fn from_tiff(bytes: &[u8], index: usize) -> Result<GrayImage> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(fault)?;
    decoder.seek_to_image(index).map_err(fault)?;
    let ((width, height), colours) = (decoder.dimensions().map_err(fault)?, decoder.colortype().map_err(fault)?);
    check_size((width, height))?;
    let mut samples = decoder.read_image().map_err(fault)?;
    let (buffer, row) = (samples.as_buffer(0), width as usize);
    let samples = buffer.as_bytes();
    let from = |pixels: Vec<u8>| GrayImage::from_raw(width, height, pixels).ok_or_else(|| fault("it is cut short"));
    match colours {
        ColorType::Gray(1) => {
            let lines = samples.chunks(row.div_ceil(8));
            from(lines.flat_map(|line| (0..row).map(|x| 255 * (line[x / 8] >> (7 - x % 8) & 1))).collect())
        }
        ColorType::Gray(8) => from(samples.into()),
        ColorType::YCbCr(8) => from(samples.iter().step_by(3).copied().collect()),
        ColorType::RGB(8) => Ok(darkest(samples, 3, (width, height))),
        ColorType::RGBA(8) => Ok(darkest(samples, 4, (width, height))),
        other => Err(fault(format!("its colours are {other:?}"))),
    }
}
