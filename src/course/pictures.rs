//! The pictures that a blueprint's own questions show.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::base::error::{Error, Result};
use crate::base::{files, limits};
use crate::document::Picture;
use crate::paper::Blueprint;

/// Opens each from beside the blueprint's file.
pub fn load(blueprint: &mut Blueprint, file: &Path) -> Result<()> {
    let open = |(index, name): (usize, String)| {
        let picture = files::read(&file.with_file_name(&name), &limits::INPUT_FILE).and_then(|bytes| decoded(&bytes));
        let picture = picture.map_err(|error| {
            blueprint.place(index, Error::new(format!("the picture `{name}` cannot be used"), error.brief()))
        })?;
        Ok((name, picture))
    };
    blueprint.pictures = Error::gather(blueprint.picture_names().into_iter().map(open))?.into_iter().collect();
    Ok(())
}

/// Upright, and no finer than a printer shows, since every paper holds a copy. Whatever else the file says is left out.
fn decoded(bytes: &[u8]) -> Result<Picture> {
    const LONGEST_SIDE: u32 = 1_600;
    let fault = |error: image::ImageError| Error::new(error.to_string(), "save it as PNG or JPEG");
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| fault(error.into()))?;
    let (format, encoding) = if reader.format() == Some(ImageFormat::Jpeg) {
        (ImageFormat::Jpeg, "jpeg")
    } else {
        (ImageFormat::Png, "png")
    };
    let mut decoder = reader.into_decoder().map_err(fault)?;
    let ((width, height), orientation) = (decoder.dimensions(), decoder.orientation().map_err(fault)?);
    limits::PICTURE_PIXELS.check(width as usize * height as usize)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(fault)?;
    if width.max(height) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    image.apply_orientation(orientation);
    let mut encoded = Cursor::new(Vec::new());
    image.write_to(&mut encoded, format).map_err(fault)?;
    Ok(Picture::new(encoded.get_ref(), encoding, (image.width(), image.height())))
}
