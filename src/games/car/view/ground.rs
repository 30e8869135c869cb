//! Keeps the ground under the camera covered with tiles, and plants trees on them.

use std::sync::Arc;

use bevy::{
    platform::collections::HashMap,
    sprite::Anchor,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{
    Lens,
    tile::{Art, Painter, Surface, TILE},
};
use crate::{
    games::car::{CarState, PLAYING, circuit::Circuit},
    shared::{
        camera::CameraSystems,
        pixels::{Pixels, rgba, to_image},
        prelude::*,
    },
    sim::{PlayRng, car::track::Walls},
};

const ART: [&str; 3] = ["car/grass.png", "car/asphalt.png", "car/verge.png"];
const TREE_FRAME: Vec2 = Vec2::splat(32.0);
const TREE_KINDS: usize = 4;
/// From a tree's trunk to the road, at least, in stage pixels.
const TREE_ROOM: f32 = 26.0;
/// Tiles this far beyond the view are painted ahead of need, on another thread.
const AHEAD: f32 = 64.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ground>()
        .add_systems(OnExit(PLAYING), |mut ground: ResMut<Ground>| *ground = default())
        .add_systems(
            PostUpdate,
            (choose_painter, lay_tiles)
                .chain()
                .after(CameraSystems)
                .before(TransformSystems::Propagate)
                .run_if(in_state(PLAYING)),
        );
}

#[derive(Resource, Default)]
struct Ground {
    tiles: HashMap<IVec2, Tile>,
    painter: Option<Arc<Painter>>,
    /// The track's hash, the zoom, and whether a start is being placed.
    painted_for: (u64, f32, bool),
}

/// When the track is redrawn, its old picture stays until the new one is ready.
#[derive(Default)]
struct Tile {
    sprite: Option<Entity>,
    painting: Option<Task<Painting>>,
}

struct Painting {
    image: Image,
    trees: Vec<(Sprite, Transform)>,
}

impl Painting {
    fn of(place: IVec2, painter: &Painter) -> Self {
        Self { image: to_image(painter.paint(place * TILE)), trees: trees(painter, place * TILE) }
    }

    fn order(place: IVec2, painter: &Arc<Painter>) -> Option<Task<Self>> {
        let painter = painter.clone();
        Some(AsyncComputeTaskPool::get().spawn(async move { Self::of(place, &painter) }))
    }
}

impl Tile {
    fn clear(&mut self, commands: &mut Commands) {
        std::mem::take(self).sprite.inspect(|&sprite| commands.entity(sprite).despawn());
    }
}

fn choose_painter(
    mut commands: Commands,
    circuit: Single<&Circuit>,
    (lens, state, theme): (Res<Lens>, Res<State<CarState>>, Res<Theme>),
    mut pixels: Pixels,
    mut ground: ResMut<Ground>,
) {
    let is_redrawn = pixels.any_redrawn(&ART) || theme.is_changed();
    let is_placing = **state == CarState::Placing;
    let wanted = (circuit.hash(), lens.zoom, is_placing);
    if ground.painted_for == wanted && !is_redrawn {
        return;
    }
    let [Some(grass), Some(asphalt), Some(verge)] = ART.map(|name| pixels.of(name)) else {
        return;
    };
    let art = Art {
        grass,
        asphalt,
        verge,
        chequers: [Ink::Cream, Ink::Night].map(|ink| rgba(theme[ink])),
    };
    let surface = match is_placing {
        true => Surface::Free(Walls::around(&circuit.layout().free)),
        false => Surface::Road(circuit.0.clone()),
    };
    let painter = Arc::new(Painter { art, lens: *lens, surface });
    if std::mem::replace(&mut ground.painted_for, wanted).1 != lens.zoom {
        ground.tiles.drain().for_each(|(_, mut tile)| tile.clear(&mut commands));
    }
    for (&place, tile) in &mut ground.tiles {
        tile.painting = Painting::order(place, &painter);
    }
    ground.painter = Some(painter);
}

fn lay_tiles(
    mut commands: Commands,
    camera: Single<&Transform, With<StageCamera>>,
    mut images: ResMut<Assets<Image>>,
    mut ground: ResMut<Ground>,
) {
    let Ground { tiles, painter: Some(painter), .. } = &mut *ground else { return };
    let centre = camera.translation.truncate() * Vec2::new(1.0, -1.0);
    let within = |margin: f32| {
        let corner = |sign: f32| ((centre + sign * (STAGE / 2.0 + margin)) / TILE as f32).floor();
        IRect::from_corners(corner(-1.0).as_ivec2(), corner(1.0).as_ivec2())
    };
    let (seen, near, kept) = (within(0.0), within(AHEAD), within(1.5 * AHEAD));
    for (_, mut tile) in tiles.extract_if(|&place, _| !kept.contains(place)) {
        tile.clear(&mut commands);
    }

    let (mut ready, mut overdue) = (Vec::new(), Vec::new());
    for place in (near.min.y..=near.max.y)
        .flat_map(|y| (near.min.x..=near.max.x).map(move |x| IVec2::new(x, y)))
    {
        let tile = tiles.entry(place).or_default();
        match tile.painting.as_mut().and_then(check_ready) {
            Some(painting) => ready.push((place, painting)),
            None if tile.sprite.is_some() => {}
            None if seen.contains(place) => overdue.push(place),
            None if tile.painting.is_none() => tile.painting = Painting::order(place, painter),
            None => {}
        }
    }
    if !overdue.is_empty() {
        ready
            .par_extend(overdue.into_par_iter().map(|place| (place, Painting::of(place, painter))));
    }
    for (place, Painting { image, trees }) in ready {
        let tile = tiles.entry(place).or_default();
        tile.clear(&mut commands);
        let sprite = commands.spawn((
            DespawnOnExit(PLAYING),
            Sprite::from_image(images.add(image)),
            Anchor::TOP_LEFT,
            Depth::Behind.at((place * TILE).as_vec2() * Vec2::new(1.0, -1.0)),
            Children::spawn(SpawnIter(trees.into_iter())),
        ));
        tile.sprite = Some(sprite.id());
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
