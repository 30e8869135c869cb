//! The folder of saved data, which no crash, full disk or second copy of the program may spoil.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Fault, files};

/// A file format that carries its version.
pub trait Stored: Sized {
    /// The most bytes in a file.
    const SIZE_LIMIT: u64;

    fn encode(&self) -> io::Result<Vec<u8>>;
    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Fault>;

    fn read(path: &Path) -> Result<Self, Fault> {
        Self::decode(path, &files::read(path, Self::SIZE_LIMIT)?)
    }

    fn write(&self, path: &Path) -> Result<(), Fault> {
        files::write(path, &self.encode().map_err(|error| Fault::new(path, error))?)
    }
}

/// A TOML file whose first line is its `format`.
pub trait StoredToml: Serialize + DeserializeOwned {
    /// The version that is written, and the newest that is read.
    const FORMAT: u32;
}

impl<T: StoredToml> Stored for T {
    const SIZE_LIMIT: u64 = files::SETTINGS_LIMIT;

    fn encode(&self) -> io::Result<Vec<u8>> {
        let body = toml::to_string(self).map_err(io::Error::other)?;
        Ok(format!("format = {}\n{body}", T::FORMAT).into_bytes())
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let text = files::text(path, bytes)?;
        check_format(path, files::parse_toml::<Version>(path, &text)?.format, T::FORMAT)?;
        files::parse_toml(path, &text)
    }
}

pub(super) fn check_format(path: &Path, found: u32, newest: u32) -> Result<(), Fault> {
    if found > newest {
        let cause = format!("has format {found}, and needs a newer version of Pentacade");
        return Err(Fault::new(path, cause));
    }
    Ok(())
}

/// One use of the saved data. Other copies of the program wait until it is dropped.
pub struct Store {
    folder: PathBuf,
    _lock: Option<File>,
    /// What went wrong so far, for the player to be told.
    pub faults: Vec<Fault>,
}

impl Store {
    /// Makes the folder if need be, and waits for its lock.
    pub fn open(folder: &Path) -> Self {
        // A folder that cannot be locked cannot be written either, and each write will say so.
        let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
        let lock = lock.and_then(|file| file.lock().map(|()| file));
        Self { folder: folder.to_owned(), _lock: lock.ok(), faults: Vec::new() }
    }

    /// The file's content, if it has any that can be used.
    pub fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        self.read_or_set_aside(name).ok()?
    }

    /// Writes what `change` makes of the file as it is now, unless that is `None`.
    pub fn update<T: Stored>(&mut self, name: &str, change: impl FnOnce(Option<T>) -> Option<T>) {
        if let Some(new) = self.read_or_set_aside(name).ok().and_then(change) {
            self.faults.extend(new.write(&self.folder.join(name)).err());
        }
    }

    /// Fails if the file is unusable and still in the way.
    fn read_or_set_aside<T: Stored>(&mut self, name: &str) -> Result<Option<T>, ()> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = files::read(&path, T::SIZE_LIMIT).map_err(|fault| self.faults.push(fault))?;
        T::decode(&path, &bytes).map(Some).or_else(|mut fault| {
            let mut names = (1..).map(|count| path.with_added_extension(format!("kept-{count}")));
            let aside = names.find(|name| !name.exists()).unwrap_or_default();
            let moved = fs::rename(&path, &aside);
            if moved.is_ok() {
                fault.message += &format!("; it is kept as {}", aside.display());
            }
            self.faults.push(fault);
            moved.map(|()| None).map_err(drop)
        })
    }
}
