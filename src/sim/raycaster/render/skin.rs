//! All the textures that a map is drawn with: its own, and built-in ones for the rest.

use std::{collections::HashMap, path::PathBuf};

use image::{Rgba, RgbaImage, imageops};

use super::texture::{Atlas, Ground, Texture};
use crate::{
    data::{Assets, Fault},
    sim::raycaster::{Cell, Compass, Map, Surface, cub::Paint},
};

/// The built-in sprites, side by side in the order of [`Picture`].
const SHEET: &str = "raycaster/textures/sprites.png";
/// The key and the stand-in for the wall that is seen when looking each way of [`Compass::ALL`].
const WALLS: [(&str, &str); 4] =
    [("EA", "stone-east"), ("NO", "stone-north"), ("WE", "stone-west"), ("SO", "stone-south")];

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    // The props, in the order of their cells.
    Sprite,
    SecondSprite,
    ThirdSprite,
    Key,
    Health,
    Gem,
    Exit,
    Unknown,
    Crawler,
    CrawlerStep,
    CrawlerAttack,
    CrawlerHurt,
    Sentry,
    SentryStep,
    SentryAttack,
    SentryHurt,
    Bolt,
    Spark,
    Burst,
    Smoke,
}

#[derive(Clone)]
pub struct Skin {
    /// The colour of the distance.
    pub fog: [u8; 3],
    /// What could not be read, and so has a stand-in.
    pub warnings: Vec<Fault>,
    /// The files, and the names of the assets, on which it depends.
    pub sources: Vec<PathBuf>,
    pub(super) atlas: Atlas,
    pub(super) ground: Ground,
    walls: [Texture; 4],
    /// From [`Cell::Panel`] to [`Cell::LockedDoor`].
    fittings: [Texture; 4],
    sprites: Vec<Texture>,
}

impl Skin {
    /// Never fails: whatever is missing gets a warning and a stand-in.
    pub fn load(map: &Map, assets: &Assets) -> Self {
        let mut loader = Loader { map, assets, warnings: Vec::new(), sources: Vec::new() };
        let mut atlas = Atlas::default();
        // Maps often name one picture for several walls.
        let mut added = HashMap::new();
        let mut wall = |(key, stand_in): (&str, &'static str)| {
            let path = map.cub.key(key).map_or(stand_in, |key| &key.value);
            added.get(path).cloned().unwrap_or_else(|| match loader.own(key) {
                Some(picture) => added.entry(path).or_insert(atlas.add_wall(&picture)).clone(),
                None => {
                    atlas.add_wall(&loader.built_in(&format!("raycaster/textures/{stand_in}.png")))
                }
            })
        };
        let walls = WALLS.map(&mut wall);
        let fittings =
            [("", "panel"), ("", "crate"), ("DO", "door"), ("", "locked-door")].map(wall);

        let mut plane = |keys: [&str; 2], stand_in| {
            keys.into_iter().find_map(|key| loader.own(key)).unwrap_or_else(|| plain(stand_in))
        };
        let (ceiling, floor) =
            (plane(["ST", "C"], [23, 28, 54]), plane(["FT", "F"], [59, 69, 113]));
        let ground = atlas.add_ground(&ceiling, &floor);

        let sheet = loader.built_in(SHEET);
        let count = Picture::Smoke as u32 + 1;
        let width = (sheet.width() / count).max(1);
        let sprite = |index: u32| {
            let own = ["S", "SU", "SC"].get(index as usize).and_then(|key| loader.own(key));
            let left = (index * width).min(sheet.width() - 1);
            let built_in = || imageops::crop_imm(&sheet, left, 0, width, sheet.height()).to_image();
            atlas.add_sprite(&own.map_or_else(built_in, without_black))
        };
        let sprites = (0..count).map(sprite).collect();
        Self {
            fog: [13, 16, 33],
            warnings: loader.warnings,
            sources: loader.sources,
            atlas,
            ground,
            walls,
            fittings,
            sprites,
        }
    }

    /// The texture of a surface. `by_face` dresses the faces that point north in `NO`, and so on.
    #[inline(always)]
    pub(super) fn surface(&self, surface: Surface, by_face: bool) -> &Texture {
        let side: Compass = if by_face { surface.face } else { surface.face.opposite() };
        let fitting = (surface.kind as usize).checked_sub(Cell::Panel as usize);
        fitting.and_then(|index| self.fittings.get(index)).unwrap_or(&self.walls[side as usize])
    }

    pub(super) fn sprite(&self, picture: Picture) -> &Texture {
        &self.sprites[picture as usize]
    }

    pub(super) fn prop(&self, cell: Cell) -> &Texture {
        &self.sprites[cell as usize - Cell::Sprite as usize]
    }
}

struct Loader<'a> {
    map: &'a Map,
    assets: &'a Assets,
    warnings: Vec<Fault>,
    sources: Vec<PathBuf>,
}

impl Loader<'_> {
    /// The picture or the colour that the map gives under a key.
    fn own(&mut self, key: &str) -> Option<RgbaImage> {
        let key = self.map.cub.key(key)?;
        let picture = key.paint()?.and_then(|paint| match paint {
            Paint::Colour(colour) => Ok(plain(colour)),
            Paint::Picture(path) => {
                self.sources.extend(self.map.texture_places(path));
                self.sources.extend(path.starts_with("raycaster/").then(|| path.into()));
                self.map.texture(path, self.assets)
            }
        });
        let (line, column) = key.value_place;
        let warn = |cause| self.warnings.push(Fault::new(self.map.path(), cause).at(line, column));
        picture.map_err(warn).ok()
    }

    fn built_in(&mut self, name: &str) -> RgbaImage {
        self.sources.push(name.into());
        let picture = self.assets.picture(name).or_else(|fault| {
            self.warnings.push(fault);
            Assets::BUILT_IN.picture(name)
        });
        picture.unwrap_or_else(|_| plain([255, 0, 255]))
    }
}

fn plain([r, g, b]: [u8; 3]) -> RgbaImage {
    RgbaImage::from_pixel(1, 1, Rgba([r, g, b, 255]))
}

/// In the sprites of cub3D, black is transparent.
fn without_black(mut picture: RgbaImage) -> RgbaImage {
    picture.pixels_mut().filter(|pixel| pixel.0[..3] == [0; 3]).for_each(|pixel| pixel[3] = 0);
    picture
}
