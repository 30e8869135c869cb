//! Keeps the ground under the camera covered with tiles, and plants trees on them.

use bevy::{asset::RenderAssetUsages, platform::collections::HashMap, sprite::Anchor};
use image::RgbaImage;
use rand::{RngExt, SeedableRng};

use super::{
    Lens,
    tile::{Art, Painter, TILE},
};
use crate::{
    games::car::{CarState, PLAYING, circuit::Circuit},
    shared::{camera::CameraSystems, prelude::*},
    sim::{PlayRng, car::track::Walls},
};

const ART: [&str; 3] = ["car/grass.png", "car/asphalt.png", "car/verge.png"];
const TREE_FRAME: Vec2 = Vec2::splat(32.0);
const TREE_KINDS: usize = 4;
/// From a tree's trunk to the road, at least, in stage pixels.
const TREE_ROOM: f32 = 26.0;
/// Tiles this far beyond the view are painted ahead of need, one a frame.
const AHEAD: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ground>()
        .add_systems(OnExit(PLAYING), |mut ground: ResMut<Ground>| *ground = default())
        .add_systems(
            PostUpdate,
            (clear_stale_ground, lay_tiles)
                .chain()
                .after(CameraSystems)
                .before(TransformSystems::Propagate)
                .run_if(in_state(PLAYING)),
        );
}

#[derive(Resource, Default)]
struct Ground {
    tiles: HashMap<IVec2, Entity>,
    art: Option<Art>,
    /// The track's hash, the zoom, and whether a start is being placed.
    painted_for: (u64, f32, bool),
    /// While a start is being placed, every free region is shown and not only the road.
    all_walls: Option<Walls>,
}

pub fn to_image(picture: RgbaImage) -> Image {
    Image::from_dynamic(picture.into(), true, RenderAssetUsages::RENDER_WORLD)
}

fn clear_stale_ground(
    mut commands: Commands,
    circuit: Single<&Circuit>,
    (lens, state, theme): (Res<Lens>, Res<State<CarState>>, Res<Theme>),
    images: Res<Assets<Image>>,
    mut changes: MessageReader<AssetEvent<Image>>,
    mut ground: ResMut<Ground>,
) {
    let is_art =
        |change: &&AssetEvent<Image>| ART.iter().any(|it| change.is_modified(&picture(it)));
    let is_redrawn = changes.read().filter(is_art).count() > 0 || theme.is_changed();
    let is_placing = **state == CarState::Placing;
    let wanted = (circuit.hash(), lens.zoom, is_placing);
    if ground.painted_for == wanted && ground.art.is_some() && !is_redrawn {
        return;
    }
    let read =
        |name| Some(images.get(&picture(name))?.clone().try_into_dynamic().ok()?.into_rgba8());
    let [Some(grass), Some(asphalt), Some(verge)] = ART.map(read) else { return };
    ground.tiles.values().for_each(|&tile| commands.entity(tile).despawn());
    *ground = Ground {
        tiles: HashMap::new(),
        art: Some(Art { grass, asphalt, verge }),
        painted_for: wanted,
        all_walls: is_placing.then(|| Walls::around(&circuit.layout().free)),
    };
}

fn lay_tiles(
    mut commands: Commands,
    camera: Single<&Transform, With<StageCamera>>,
    circuit: Single<&Circuit>,
    (lens, theme): (Res<Lens>, Res<Theme>),
    mut images: ResMut<Assets<Image>>,
    mut ground: ResMut<Ground>,
) {
    let Ground { tiles, art: Some(art), all_walls, .. } = &mut *ground else { return };
    let walls = all_walls.as_ref().unwrap_or(circuit.walls());
    let track = all_walls.is_none().then_some(&*circuit.0);
    let painter = Painter { art, theme: &theme, lens: *lens, walls, track };

    let centre = camera.translation.truncate() * Vec2::new(1.0, -1.0);
    let within = |margin: f32| {
        let corner = |sign: f32| ((centre + sign * (STAGE / 2.0 + margin)) / TILE as f32).floor();
        IRect::from_corners(corner(-1.0).as_ivec2(), corner(1.0).as_ivec2())
    };
    let (seen, near, kept) = (within(0.0), within(AHEAD), within(2.0 * AHEAD));
    for (_, tile) in tiles.extract_if(|&place, _| !kept.contains(place)) {
        commands.entity(tile).despawn();
    }
    let places = (near.min.y..=near.max.y)
        .flat_map(|y| (near.min.x..=near.max.x).map(move |x| IVec2::new(x, y)));
    let (needed, soon): (Vec<_>, Vec<_>) =
        places.filter(|place| !tiles.contains_key(place)).partition(|&place| seen.contains(place));
    for place in needed.into_iter().chain(soon.into_iter().take(1)) {
        let corner = place * TILE;
        let tile = commands.spawn((
            DespawnOnExit(PLAYING),
            Sprite::from_image(images.add(to_image(painter.paint(corner)))),
            Anchor::TOP_LEFT,
            Depth::Behind.at(corner.as_vec2() * Vec2::new(1.0, -1.0)),
            Children::spawn(SpawnIter(trees(&painter, corner).into_iter())),
        ));
        tiles.insert(place, tile.id());
    }
}

/// The same trees each time that a tile is painted.
fn trees(painter: &Painter, corner: IVec2) -> Vec<(Sprite, Transform)> {
    let mut rng = PlayRng::seed_from_u64((corner.x as u64) << 32 ^ corner.y as u32 as u64);
    let tree = |index: u8| {
        let offset = IVec2::new(rng.random_range(0..TILE), rng.random_range(0..TILE));
        let rect = frame(TREE_FRAME, rng.random_range(0..TREE_KINDS));
        let spiral =
            (0..48).map(|it| Vec2::from_angle(it as f32 * 2.4) * (it as f32 / 47.0).sqrt());
        let has_room = spiral
            .into_iter()
            .all(|it| !painter.is_road(corner + offset + (it * TREE_ROOM).as_ivec2()));
        let place = Vec3::new(offset.x as f32, -offset.y as f32, 1.0 + f32::from(index) / 8.0);
        let sprite = Sprite { rect, ..Sprite::from_image(picture("car/trees.png")) };
        has_room.then(|| (sprite, Transform::from_translation(place)))
    };
    (0..if painter.lens.shows_all { 0 } else { 2 }).filter_map(tree).collect()
}
