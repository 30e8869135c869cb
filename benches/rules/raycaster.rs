//! The raycaster: pictures of many kinds of scene, and maps small and large.

use std::path::Path;

use bevy_math::{IVec2, UVec2};
use divan::Bencher;
use image::{Rgba, RgbaImage};
use pentacade::{
    data::{Assets, Intent, Tuning as _},
    sim::{
        PlayRng,
        raycaster::{
            Action, Cell, Compass, Grid, Level, Map, Pose, Tuning, centre_of,
            cub::Cub,
            editor::{Body, Draft},
            maze,
            render::{Frame, Renderer, Scene, Skin},
            rules::{Paths, Setup, State},
        },
    },
};
use rand::SeedableRng;

/// Each scene differs from `textured` in one way.
const SCENES: [&str; 9] = [
    "plain",
    "textured",
    "fog",
    "512 px textures",
    "500 sprites",
    "4K",
    "84 x 84",
    "4096 x 4096 rooms",
    "4096 x 4096 open",
];

fn tuning() -> Tuning {
    Tuning::load(&Assets::BUILT_IN).unwrap()
}

/// Rooms of `room` cells a side with doorways between them, and `sprites` round the middle.
fn rooms(side: i32, room: i32, sprites: usize) -> Grid {
    let mut sprites = 0..sprites;
    Grid::from_fn(IVec2::splat(side), |at| {
        let is_rim = at.min_element() == 0 || at.max_element() == side - 1;
        let is_wall =
            (at % room).min_element() == 0 && !(3..5).contains(&(at % room).max_element());
        match () {
            _ if is_rim || is_wall => Cell::Wall,
            _ if at == IVec2::splat(side / 2 + 3) => Cell::StartEast,
            _ if sprites.next().is_some() => Cell::Sprite,
            _ => Cell::Floor,
        }
    })
}

fn skin(side: u32, has_ground: bool) -> Skin {
    let folder = tempfile::tempdir().unwrap();
    let mut text = String::from(if has_ground { "" } else { "F 9,9,9\nC 5,5,5\n" });
    for (index, key) in ["NO", "SO", "WE", "EA", "F", "C"].into_iter().enumerate() {
        let picture =
            RgbaImage::from_fn(side, side, |x, y| Rgba([x as u8, y as u8, index as u8, 255]));
        picture.save(folder.path().join(format!("{key}.png"))).unwrap();
        text += &format!("{key} {key}.png\n");
    }
    std::fs::write(folder.path().join("m.cub"), text).unwrap();
    Skin::load(&Map::read(&folder.path().join("m.cub")).unwrap(), &Assets::BUILT_IN)
}

/// One frame on one thread. A sample is a full turn.
#[divan::bench(args = SCENES, sample_size = 24, sample_count = 20)]
fn frame(bencher: Bencher, name: &str) {
    let skin = skin(if name == "512 px textures" { 512 } else { 64 }, name != "plain");
    let level = Level::new(match name {
        "500 sprites" => rooms(25, 25, 500),
        "4096 x 4096 rooms" => rooms(4096, 8, 0),
        "4096 x 4096 open" => rooms(4096, 4096, 0),
        _ => rooms(33, 8, 0),
    });
    let size = match name {
        "4K" => UVec2::new(3840, 2160),
        "84 x 84" => UVec2::splat(84),
        _ => UVec2::new(1920, 1080),
    };
    let view = if name == "fog" { tuning().view } else { tuning().view.flat() };
    let (mut renderer, mut frame) = (Renderer::default(), Frame::new(size));
    let mut pose = Pose { position: centre_of(level.grid().size() / 2 + 3), heading: 7.0 };
    bencher.bench_local(|| {
        pose.heading += 15.0;
        frame.draw(
            &mut renderer,
            Scene { level: &level, skin: &skin, sprites: &[], pose, view: &view },
        );
    });
}

#[divan::bench(args = [64, 512], sample_count = 5)]
fn load_textures(side: u32) -> Skin {
    skin(side, true)
}

#[divan::bench(args = [33, 4096], max_time = 2)]
fn read_and_check(bencher: Bencher, side: i32) {
    let map = Map::made("m.cub", &rooms(side, 8, 0));
    let read = || Cub::parse(Path::new("m.cub"), map.cub.source().to_vec()).unwrap();
    bencher.bench(|| read().check(|_| Ok(())));
}

/// The editor turns all the floor into wall.
#[divan::bench(args = [33, 4096], max_time = 2)]
fn fill(bencher: Bencher, side: i32) {
    let map = Map::made("m.cub", &rooms(side, 8, 0));
    let player = Body { position: centre_of(IVec2::ONE), radius: 0.25 };
    let bencher = bencher.with_inputs(|| Draft::new(map.clone()));
    bencher.bench_refs(|draft| draft.fill(IVec2::ONE, Cell::Wall, player));
}

#[divan::bench(args = [33, 4096], max_time = 2)]
fn move_edge(bencher: Bencher, side: i32) {
    let map = Map::made("m.cub", &rooms(side, 8, 0));
    let bencher = bencher.with_inputs(|| Draft::new(map.clone()));
    bencher.bench_refs(|draft| draft.move_edge(Compass::West, -1));
}

#[divan::bench(args = [5, 100])]
fn carve_maze(bencher: Bencher, rooms: u32) {
    let mut rng = PlayRng::seed_from_u64(1);
    bencher.bench_local(|| maze::carve(rooms, &mut rng));
}

/// Walking in circles and firing, in a maze that has an enemy in most rooms.
#[divan::bench(args = [6, 100])]
fn tick(bencher: Bencher, rooms: u32) {
    let (setup, mut tuning, mut paths) = (Setup::default(), tuning(), Paths::default());
    (tuning.maze.rooms, tuning.maze.enemies) = (rooms, 1.0);
    let mut state = State::new(&setup, 1, &tuning);
    let intent = Intent::default().with_axis(Action::Forward, 1.0).with_axis(Action::Turn, 0.3);
    let intent = intent.with_held(Action::Fire, true);
    bencher.bench_local(|| state.step(intent, (&setup, &mut paths), &tuning, drop));
}
