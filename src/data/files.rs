//! Reading and writing files, within the limits that keep a bad one from taking the machine down.

use std::{
    fs::{self, File},
    io::{self, Cursor, Read, Write},
    path::Path,
};

use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, metadata::Orientation,
};
use serde::de::DeserializeOwned;

use super::Fault;

pub const MIB: u64 = 1 << 20;
/// The most bytes in a tuning file, a driver or any other file of settings.
pub const SETTINGS_LIMIT: u64 = 16 * MIB;
/// The most pixels along either side of a picture.
pub const PICTURE_SIDE_LIMIT: u32 = 8192;
/// The most bytes in a picture or a sound: the largest picture at 16 bits a channel, unpacked.
pub const MEDIA_LIMIT: u64 = 520 * MIB;

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let unreadable = |error| Fault::new(path, format!("cannot be read: {error}"));
    let too_large = || Fault::new(path, format!("is larger than the limit of {} MiB", limit / MIB));
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > limit {
        return Err(too_large());
    }
    // A pipe has no length to go by.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The text of the file at `path`, without a byte-order mark.
pub fn text(path: &Path, bytes: &[u8]) -> Result<String, Fault> {
    if bytes.contains(&0) {
        return Err(Fault::new(path, "is not text, since it holds NUL bytes; save it as UTF-8"));
    }
    Ok(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned())
}

pub fn read_text(path: &Path, limit: u64) -> Result<String, Fault> {
    text(path, &read(path, limit)?)
}

pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Fault> {
    toml::from_str(text).map_err(|error| Fault::from_toml(path, text, &error))
}

/// Decodes the PNG, BMP, JPEG or PNM file at `path`, whatever its extension says.
pub fn picture(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Fault> {
    let unreadable = |error| Fault::new(path, format!("is not a readable picture: {error}"));
    let format = image::guess_format(bytes).map_err(unreadable)?;
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > PICTURE_SIDE_LIMIT || width.min(height) == 0 {
        let limit = PICTURE_SIDE_LIMIT;
        let cause = format!("is {width} x {height} pixels; use from 1 x 1 to {limit} x {limit}");
        return Err(Fault::new(path, cause));
    }
    // A camera or a phone may store a picture on its side, with a note to turn it.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

pub fn read_picture(path: &Path) -> Result<RgbaImage, Fault> {
    picture(path, &read(path, MEDIA_LIMIT)?)
}

pub fn write_png(path: &Path, picture: &RgbaImage) -> Result<(), Fault> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).map_err(|error| Fault::new(path, error))?;
    write(path, png.get_ref())
}

/// Replaces the file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    write_atomically(path, bytes)
        .map_err(|error| Fault::new(path, format!("cannot be written: {}", error.kind())))
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, so that the link survives.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    draft.write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
