//! Finds, reads and checks the textures that a map names.

use std::{collections::HashMap, path::PathBuf};

use image::RgbaImage;

use super::{Map, Origin, cub::Finding, xpm};
use crate::data::Assets;

impl Map {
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

    /// Where a texture is looked for, up to where it is. Its path is relative to wherever the
    /// author ran their program: the map's folder, or any folder above it.
    pub(super) fn texture_places(&self, texture: &str) -> Vec<PathBuf> {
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
            Some(file) => xpm::read_texture(file),
            None if assets.path(texture).is_file() && texture.starts_with("raycaster/")
                || Assets::names().any(|name| name == texture) =>
            {
                assets.picture(texture)
            }
            None => {
                let texture = texture.replace(char::is_control, "?");
                return Err(match places.iter().any(|place| place.is_dir()) {
                    true => format!("the texture `{texture:.200}` is a folder; name a file in it"),
                    false => format!("no texture `{texture:.200}` in the map's folder or above it"),
                });
            }
        };
        picture.map_err(|fault| format!("bad texture: {fault}"))
    }
}
