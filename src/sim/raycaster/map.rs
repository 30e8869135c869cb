//! A map together with where it came from, which is where its textures are looked for.

use std::{
    borrow::Cow,
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::{
    Grid,
    cub::{Cub, FILE_LIMIT, Finding},
    xpm,
};
use crate::data::{Assets, Fault, files};

/// The keys of a map that Pentacade makes itself: a new one in the editor, or a maze.
const NEW_MAP_KEYS: &str = "\
NO raycaster/textures/stone-north.png
SO raycaster/textures/stone-south.png
WE raycaster/textures/stone-west.png
EA raycaster/textures/stone-east.png
";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    File(PathBuf),
    Asset(String),
    /// Not saved anywhere yet. The name is a suggestion.
    Made(String),
}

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

    /// Everything that is wrong with the map or its textures.
    pub fn check(&self, assets: &Assets) -> Vec<Finding> {
        let mut tried = HashMap::new();
        let mut found = self.cub.check(|path| {
            tried
                .entry(path.to_owned())
                .or_insert_with(|| self.texture(path, assets).map(drop))
                .clone()
        });
        let is_for_others = matches!(self.origin, Origin::File(_)) && !self.cub.is_ours();
        for key in self.cub.keys().iter().filter(|_| is_for_others) {
            let is_on_disk = || self.texture_places(&key.value).iter().any(|it| it.is_file());
            if tried.get(&key.value).is_some_and(Result::is_ok) && !is_on_disk() {
                let cause = "only Pentacade has this texture; name a file of your own";
                found.push(Finding::warning(key.value_place, cause));
            }
        }
        found.sort_by_key(|finding| finding.place);
        found
    }

    /// A warning for each kind of thing, textures apart, that is played with a stand-in.
    pub fn stand_ins(&self) -> Vec<Fault> {
        self.cub.stand_ins().iter().map(|finding| finding.in_file(self.path())).collect()
    }

    /// Where a texture is looked for, up to where it is. Its path is relative to wherever the
    /// author ran their program: the map's folder, or any folder above it.
    pub fn texture_places(&self, texture: &str) -> Vec<PathBuf> {
        let Origin::File(map) = &self.origin else { return Vec::new() };
        // A map that is a link has two folders: the link's and the file's.
        let maps = [std::path::absolute(map), map.canonicalize()];
        let folders = maps.iter().flatten().flat_map(|map| map.ancestors().skip(1));
        let mut places: Vec<_> = folders.map(|folder| folder.join(texture)).collect();
        places.truncate(places.iter().position(|it| it.is_file()).map_or(usize::MAX, |it| it + 1));
        places
    }

    /// Reads a texture that the map names. If no folder has it, it may be one of the assets.
    pub fn texture(&self, texture: &str, assets: &Assets) -> Result<RgbaImage, String> {
        let places = self.texture_places(texture);
        let picture = match places.last().filter(|place| place.is_file()) {
            Some(file) => {
                files::read(file, files::MEDIA_LIMIT).and_then(|it| xpm::texture(file, &it))
            }
            None if assets.path(texture).is_file() && texture.starts_with("raycaster/")
                || Assets::names().any(|name| name == texture) =>
            {
                assets.picture(texture)
            }
            None => {
                let texture = texture.escape_debug().to_string();
                return Err(match places.iter().any(|place| place.is_dir()) {
                    true => format!("the texture `{texture:.200}` is a folder; name a file in it"),
                    false => format!("no texture `{texture:.200}` in the map's folder or above it"),
                });
            }
        };
        picture.map_err(|fault| format!("bad texture: {fault}"))
    }
}
