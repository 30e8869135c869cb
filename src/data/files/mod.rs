//! Reading and writing files, within the limits that keep a bad one from taking the machine down.

mod pictures;
mod toml_text;

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

pub(crate) use pictures::check_picture_size;
pub use pictures::{PICTURE_SIDE_LIMIT, picture, read_picture, write_png};
pub(crate) use toml_text::edit_toml;
pub use toml_text::parse_toml;

use super::Fault;

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
/// The most bytes in a tuning file, a driver or any other file of settings.
pub const SETTINGS_LIMIT: u64 = 16 * MIB;
/// The most bytes in a picture or a sound: the largest picture at 16 bits a channel, unpacked.
pub const MEDIA_LIMIT: u64 = 520 * MIB;

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    // A pipe has no length to go by.
    let mut source = open(path, limit)?.take(limit + 1);
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    check_length(path, bytes.len() as u64, limit).map(|()| bytes)
}

fn open(path: &Path, limit: u64) -> Result<File, Fault> {
    let file = File::open(path).map_err(|error| unreadable(path, error))?;
    let length = file.metadata().map_err(|error| unreadable(path, error))?.len();
    check_length(path, length, limit).map(|()| file)
}

fn unreadable(path: &Path, error: io::Error) -> Fault {
    Fault::new(path, format!("cannot be read: {error}"))
}

fn check_length(path: &Path, length: u64, limit: u64) -> Result<(), Fault> {
    if length <= limit {
        return Ok(());
    }
    let (count, unit) = if limit < MIB { (limit / KIB, "KiB") } else { (limit / MIB, "MiB") };
    Err(Fault::new(path, format!("is larger than the limit of {count} {unit}")))
}

/// The text of the file at `path`, without a byte-order mark.
pub fn text(path: &Path, bytes: &[u8]) -> Result<String, Fault> {
    if bytes.contains(&0) {
        return Err(Fault::new(path, "is not text, since it holds NUL bytes; save it as UTF-8"));
    }
    Ok(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned())
}

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Fault> {
    text(path, &read(path, limit)?)
}

/// Whether two paths lead to one file, or will once it is written.
pub fn is_same(one: &Path, other: &Path) -> bool {
    resolve(one).is_ok_and(|one| resolve(other).is_ok_and(|other| one == other))
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// Replaces the file whole or not at all, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    write_atomically(path, bytes).map_err(|error| unwritable(path, &error))
}

/// Gives only the kind of error, since its text may name a temporary file.
pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Fault {
    Fault::new(path, format!("cannot be written: {}", error.kind()))
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, so that the link survives.
    let path = resolve(path)?;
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
