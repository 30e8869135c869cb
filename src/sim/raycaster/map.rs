//! A map together with where it came from, which is where its textures are looked for.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Grid,
    cub::{Cub, FILE_LIMIT},
};
use crate::data::{Assets, Fault, files};

/// The keys of a map that Pentacade makes itself: a new one in the editor, or a maze.
const NEW_MAP_KEYS: &str = "\
NO raycaster/textures/stone-north.png
SO raycaster/textures/stone-south.png
WE raycaster/textures/stone-west.png
EA raycaster/textures/stone-east.png
";

/// Where a map came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    File(PathBuf),
    Asset(String),
    /// Not saved anywhere yet. The name is a suggestion.
    Made(String),
}

/// A `.cub` file and its origin. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub origin: Origin,
    pub cub: Arc<Cub>,
}

impl Map {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let cub = Cub::parse(path, files::read(path, FILE_LIMIT)?)?;
        Ok(Self { origin: Origin::File(path.into()), cub: Arc::new(cub) })
    }

    pub fn from_asset(assets: &Assets, name: &str) -> Result<Self, Fault> {
        let cub = Cub::parse(&assets.path(name), assets.read(name, FILE_LIMIT)?.into_owned())?;
        Ok(Self { origin: Origin::Asset(name.into()), cub: Arc::new(cub) })
    }

    /// A map of the grid with built-in textures. Unless it has cells of ours, it is plain cub3D.
    pub fn made(name: &str, grid: &Grid) -> Self {
        let ground = match grid.find(|cell| cell.is_ours()).next() {
            Some(_) => "F raycaster/textures/flagstones.png\nC raycaster/textures/vault.png",
            None => "F 59,69,113\nC 23,28,54",
        };
        let parse = |source| Cub::parse(Path::new(name), source).unwrap_or_default();
        let keys = parse(format!("{NEW_MAP_KEYS}{ground}\n\n").into_bytes());
        Self { origin: Origin::Made(name.into()), cub: Arc::new(parse(keys.with_grid(grid))) }
    }

    /// The file that messages name.
    pub fn path(&self) -> &Path {
        match &self.origin {
            Origin::File(path) => path,
            Origin::Asset(name) | Origin::Made(name) => Path::new(name),
        }
    }

    /// The last part of its path.
    pub fn name(&self) -> Cow<'_, str> {
        self.path().file_name().unwrap_or_default().to_string_lossy()
    }

    /// Why it cannot be played, if it has no grid or no start.
    pub fn unplayable(&self) -> Option<Fault> {
        self.cub.missing_start().map(|finding| finding.in_file(self.path()))
    }

    /// The map, unless it is [`unplayable`](Self::unplayable).
    pub fn playable(self) -> Result<Self, Fault> {
        self.unplayable().map_or(Ok(self), Err)
    }

    /// Where saving puts it, and what it is from then on. One that has no file of its own gets a
    /// name in the working folder that is not taken.
    pub fn destination(&self, assets: &Assets) -> (PathBuf, Origin) {
        let own = match &self.origin {
            Origin::File(path) => Some(path.clone()),
            Origin::Asset(name) => assets.override_path(name),
            Origin::Made(_) => None,
        };
        own.map(|path| (path, self.origin.clone())).unwrap_or_else(|| {
            let (name, mut number) = (self.name(), 1);
            let mut path = PathBuf::from(&*name);
            while path.symlink_metadata().is_ok() {
                number += 1;
                path = format!("{}-{number}.cub", name.trim_end_matches(".cub")).into();
            }
            (path.clone(), Origin::File(path))
        })
    }

    /// A warning for each kind of thing, textures apart, that is played with a stand-in.
    pub fn stand_ins(&self) -> Vec<Fault> {
        self.cub.stand_ins().iter().map(|finding| finding.in_file(self.path())).collect()
    }
}
