//! Reads XPM pictures. They are C source, but only the quoted strings matter.

mod colour;

use std::{collections::HashMap, path::Path};

use image::{Rgba, RgbaImage};

use crate::data::{Fault, files};

/// Reads an XPM file, or any picture that [`files::picture`] reads, whatever its extension says.
pub fn read_texture(path: &Path) -> Result<RgbaImage, Fault> {
    texture(path, &files::read(path, files::MEDIA_LIMIT)?)
}

/// [`read_texture`], for a file that is already in memory.
pub fn texture(path: &Path, bytes: &[u8]) -> Result<RgbaImage, Fault> {
    if image::guess_format(bytes).is_ok() {
        return files::picture(path, bytes);
    }
    decode(bytes).map_err(|(offset, cause)| {
        let before = String::from_utf8_lossy(&bytes[..offset]);
        Fault::new(path, cause).at_offset(&before, before.len())
    })
}

/// A fault comes with its byte offset.
fn decode(source: &[u8]) -> Result<RgbaImage, (usize, String)> {
    let mut strings = Strings { source, offset: 0 };
    let header = strings.next().and_then(|(offset, text)| Some((offset, numbers(text)?)));
    let Some((offset, [width, height, colours, letters @ (1..)])) = header else {
        return Err((0, "is not a picture; use a PNG, BMP or XPM file".into()));
    };
    files::check_picture_size((width, height)).map_err(|cause| (offset, cause))?;
    let letters = letters as usize;
    let mut next = |length: usize, what: &str| match strings.next() {
        Some((offset, text)) if text.len() >= length => Ok((offset, text)),
        Some((offset, _)) => Err((offset, format!("this {what} is shorter than the header says"))),
        None => Err((source.len(), format!("has fewer {what}s than its header says"))),
    };

    let mut palette = HashMap::new();
    for _ in 0..colours {
        let (offset, text) = next(letters, "colour")?;
        let (code, definition) = text.split_at(letters);
        let colour = colour::parse(&String::from_utf8_lossy(definition));
        palette.insert(code, colour.map_err(|cause| (offset + letters, cause))?);
    }

    let mut pixels = Vec::new();
    let mut last: (&[u8], _) = (&[], Rgba([0; 4]));
    for _ in 0..height {
        let (offset, row) = next(width as usize * letters, "row")?;
        for (x, code) in row.chunks(letters).take(width as usize).enumerate() {
            if code != last.0 {
                let undefined =
                    || (offset + x * letters, "this pixel has no colour defined".into());
                last = (code, *palette.get(code).ok_or_else(undefined)?);
            }
            pixels.extend(last.1.0);
        }
    }
    Ok(RgbaImage::from_raw(width, height, pixels).unwrap_or_default())
}

/// The width, height, number of colours and letters a pixel.
fn numbers(header: &[u8]) -> Option<[u32; 4]> {
    let mut numbers = str::from_utf8(header).ok()?.split_whitespace().map(|it| it.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??, numbers.next()??])
}

/// The quoted strings that stand outside comments, each with its offset.
struct Strings<'a> {
    source: &'a [u8],
    offset: usize,
}

impl<'a> Iterator for Strings<'a> {
    type Item = (usize, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.source.get(self.offset..)?;
            let length_up_to = |skip: usize, end: &[u8]| {
                Some(skip + rest[skip..].windows(end.len()).position(|it| it == end)? + end.len())
            };
            let length = match rest {
                [b'/', b'*', ..] => length_up_to(2, b"*/")?,
                [b'/', b'/', ..] => length_up_to(2, b"\n")?,
                [b'"', ..] => length_up_to(1, b"\"")?,
                _ => 1,
            };
            let start = self.offset + 1;
            self.offset += length;
            if rest.first()? == &b'"' {
                return Some((start, &rest[1..length - 1]));
            }
        }
    }
}
