//! Pictures in the usual formats, refused by their header if they are too large.

use std::{
    io::{BufRead, BufReader, Cursor, Seek},
    path::Path,
};

use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage,
    metadata::Orientation,
};

use super::{MEDIA_LIMIT, MIB, open, read, unreadable, write};
use crate::data::Fault;

/// The most pixels along either side of a picture.
pub const PICTURE_SIDE_LIMIT: u32 = 8192;
/// The most that a decoder may unpack besides the pixels, such as a colour profile.
const METADATA_LIMIT: u64 = 64 * MIB;

/// Reads a PNG, BMP, JPEG or PNM file, whatever its extension says.
pub fn read_picture(path: &Path) -> Result<RgbaImage, Fault> {
    // The decoders seek, which a pipe cannot.
    match path.is_file() {
        true => decode(path, BufReader::new(open(path, MEDIA_LIMIT)?)),
        false => picture(path, &read(path, MEDIA_LIMIT)?),
    }
}

/// [`read_picture`], for a file that is already in memory.
pub fn picture(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Fault> {
    decode(path, Cursor::new(bytes))
}

pub fn write_png(path: &Path, picture: &RgbaImage) -> Result<(), Fault> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).map_err(|error| Fault::new(path, error))?;
    write(path, png.get_ref())
}

pub(crate) fn check_picture_size((width, height): (u32, u32)) -> Result<(), String> {
    let limit = PICTURE_SIDE_LIMIT;
    if width.max(height) > limit || width.min(height) == 0 {
        return Err(format!("is {width} x {height} pixels; use from 1 x 1 to {limit} x {limit}"));
    }
    Ok(())
}

fn decode(path: &Path, source: impl BufRead + Seek) -> Result<RgbaImage, Fault> {
    let undecodable = |error| {
        let is_foreign = matches!(error, ImageError::Unsupported(_));
        let remedy = if is_foreign { "; save it as PNG, BMP, JPEG or PGM" } else { "" };
        Fault::new(path, format!("is not a readable picture: {error}{remedy}"))
    };
    let reader = ImageReader::new(source).with_guessed_format();
    let mut reader = reader.map_err(|error| unreadable(path, error))?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(METADATA_LIMIT);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    check_picture_size(decoder.dimensions()).map_err(|cause| Fault::new(path, cause))?;
    // A camera or a phone may store a picture on its side, with a note to turn it.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
