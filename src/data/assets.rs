//! The assets built into the program, and the folder whose files override them one by one.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use image::RgbaImage;
use include_dir::{Dir, DirEntry, File, include_dir};

use super::{Fault, files};

static BUILT_IN: Dir = include_dir!("$OUT_DIR/assets");

/// Where assets come from. They go by their path inside `assets/`, such as `car/tuning.toml`.
#[derive(Clone, Debug)]
pub struct Assets {
    folder: Option<PathBuf>,
}

/// The checkout's `assets/` while that exists, and the built-in files elsewhere.
impl Default for Assets {
    fn default() -> Self {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        Self { folder: checkout.is_dir().then_some(checkout) }
    }
}

impl Assets {
    /// With no folder to override them.
    pub const BUILT_IN: Self = Self { folder: None };

    /// The built-in assets, overridden by the files of a folder that must exist.
    pub fn in_folder(folder: &Path) -> Result<Self, Fault> {
        if !folder.is_dir() {
            let cause = "is not a folder; `pentacade assets export` makes one";
            return Err(Fault::new(folder, cause));
        }
        Ok(Self { folder: Some(folder.to_owned()) })
    }

    /// The file that overrides the asset, whether or not it exists yet.
    pub fn override_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    /// The file that a message about the asset should name.
    pub fn path(&self, name: &str) -> PathBuf {
        self.override_path(name).filter(|path| path.exists()).unwrap_or_else(|| name.into())
    }

    /// The bytes of an asset. A file that overrides it may have at most `limit`.
    pub fn read(&self, name: &str, limit: u64) -> Result<Cow<'static, [u8]>, Fault> {
        if let Some(path) = self.override_path(name).filter(|path| path.exists()) {
            return Ok(files::read(&path, limit)?.into());
        }
        let file = BUILT_IN.get_file(name).ok_or_else(|| Fault::new(name, "is not an asset"))?;
        Ok(file.contents().into())
    }

    pub fn text(&self, name: &str) -> Result<String, Fault> {
        files::text(&self.path(name), &self.read(name, files::SETTINGS_LIMIT)?)
    }

    pub fn picture(&self, name: &str) -> Result<RgbaImage, Fault> {
        files::picture(&self.path(name), &self.read(name, files::MEDIA_LIMIT)?)
    }

    /// The assets that lie directly in a game's folder or in `shared/`, built in or not.
    pub fn top_level_names(&self) -> BTreeSet<String> {
        let entries = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten();
        let on_disk = self.folder.clone().into_iter().flat_map(entries).flat_map(|folder| {
            entries(folder.path()).map(move |file| {
                format!("{}/{}", folder.file_name().display(), file.file_name().display())
            })
        });
        Self::names()
            .filter(|name| name.split('/').count() == 2)
            .map(String::from)
            .chain(on_disk)
            .collect()
    }

    /// The names of all the built-in assets.
    pub fn names() -> impl Iterator<Item = &'static str> {
        files_in(&BUILT_IN).into_iter().filter_map(|file| file.path().to_str())
    }
}

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let files = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => files_in(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(files).collect()
}
