//! `Maze-v0`: walk and turn to the exit of an empty maze, seen through the raycaster.

use std::{cell::RefCell, sync::LazyLock};

use bevy_math::UVec2;
use fearless_simd::{dispatch, prelude::*, u8x16};
use image::RgbaImage;
use pyo3::{PyResult, exceptions::PyValueError};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Assets, Intent, files::PICTURE_SIDE_LIMIT, replay::Header},
    python::{
        actions::Stick,
        env::{Env, Outcomes, Recording, Space},
        options::Options,
        pictures,
        rows::Views,
    },
    sim::{
        PlayRng,
        raycaster::{
            Action, Cell, Grid, Level, Map, Pose, Tuning, cell_at, maze,
            render::{Frame, Renderer, Scene, Skin},
            rules::{Edit, Paths, Setup, State},
        },
    },
};

const DEFAULT_SIZE: [u32; 2] = [84, 84];

/// All mazes look alike.
static SKIN: LazyLock<Skin> = LazyLock::new(|| Skin::load(&map(&grid(2, 0)), &Assets::BUILT_IN));

thread_local! {
    /// A frame, with its size, and the renderer's working memory.
    static EASEL: RefCell<(UVec2, Frame, Renderer)> =
        RefCell::new((UVec2::ZERO, Frame::new(UVec2::ZERO), Renderer::default()));
}

#[derive(Serialize, Deserialize)]
pub struct Maze {
    tuning: Tuning,
    /// Of an observation.
    size: UVec2,
}

/// All that changes in a maze with no doors, enemies or things to pick up.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(Grid, Pose)", into = "(Grid, Pose)")]
pub struct Walk {
    level: Level,
    pose: Pose,
}

impl Maze {
    fn draw<T>(&self, walk: &Walk, size: UVec2, look: impl FnOnce(&Frame) -> T) -> T {
        let (level, pose, view) = (&walk.level, walk.pose, &self.tuning.view);
        EASEL.with_borrow_mut(|(frame_size, frame, renderer)| {
            if *frame_size != size {
                (*frame_size, *frame) = (size, Frame::new(size));
            }
            frame.draw(renderer, Scene { level, skin: &SKIN, sprites: &[], pose, view });
            look(frame)
        })
    }
}

impl Env for Maze {
    type State = Walk;
    type States = Vec<Walk>;
    type Action = Stick;
    type Value = u8;

    const BLOCK: usize = 2;
    const LEAST_SHARE: usize = 4;

    fn new(options: &mut Options) -> PyResult<Self> {
        let wanted = format!("(width, height), each from 1 to {PICTURE_SIDE_LIMIT}");
        let size = options.get("size", &wanted)?.unwrap_or(DEFAULT_SIZE);
        if !size.iter().all(|side| (1..=PICTURE_SIDE_LIMIT).contains(side)) {
            return Err(PyValueError::new_err(format!("`size` must be {wanted}, not {size:?}")));
        }
        Ok(Self { tuning: options.tuning()?, size: size.into() })
    }

    fn space(&self) -> Space<u8> {
        let shape = vec![self.size.y as usize, self.size.x as usize, 3];
        Space { shape, bounds: vec![[0, u8::MAX]; 3] }
    }

    fn start(&self, seed: u64) -> Walk {
        let level = Level::new(grid(self.tuning.maze.rooms, seed));
        Walk { pose: level.start(), level }
    }

    fn step(&self, walks: &mut Vec<Walk>, sticks: &[Stick], mut outcomes: Outcomes<u8>) {
        for (index, (Walk { level, pose }, &stick)) in walks.iter_mut().zip(sticks).enumerate() {
            pose.walk(intent(stick), level, &self.tuning.player);
            let is_out = level.grid().get(cell_at(pose.position)) == Cell::Exit;
            outcomes.set(index, is_out.into(), is_out);
        }
    }

    fn show(&self, walks: &Vec<Walk>, first: usize, views: Views<u8>) {
        let mut rows = views.observations.chunks_exact_mut(3 * self.size.x as usize);
        for walk in &walks[first..] {
            self.draw(walk, self.size, |frame| {
                dispatch!(fearless_simd::Level::new(), simd => for (rgba, rgb) in frame.rows().zip(&mut rows) {
                    drop_alpha(simd, rgba, rgb);
                });
            });
        }
    }

    fn render(&self, _: u64, walk: &Walk) -> RgbaImage {
        self.draw(walk, pictures::SIZE, Frame::to_image)
    }

    fn replay(&self, seed: u64, sticks: &[Stick]) -> Recording {
        let setup =
            Setup { maps: vec![map(&grid(self.tuning.maze.rooms, seed))], ..Setup::default() };
        let (mut state, paths) = (State::new(&setup, seed, &self.tuning), &mut Paths::default());
        let intents = sticks.iter().copied().map(intent);
        intents.clone().for_each(|it| state.step(it, (&setup, paths), &self.tuning, |_| {}));
        let (over, score) = (state.stage.is_won, state.player.score.into());
        let (game, mode) = ("raycaster".into(), "maze".into());
        let header = Header { game, mode, seed, over, score, ..Header::default() };
        Recording::new::<_, Edit>(header, setup, &self.tuning, intents)
    }
}

fn grid(rooms: u32, seed: u64) -> Grid {
    maze::carve(rooms, &mut PlayRng::seed_from_u64(seed))
}

fn map(grid: &Grid) -> Map {
    Map::made("maze.cub", grid)
}

fn intent(Stick([forward, turn]): Stick) -> Intent<Action> {
    Intent::default().with_axis(Action::Forward, forward).with_axis(Action::Turn, turn)
}

#[inline(always)]
fn drop_alpha<S: Simd>(simd: S, rgba: &[[u8; 4]], rgb: &mut [u8]) {
    let colours = u8x16::from_fn(simd, |byte| (byte + byte / 3) as u8);
    let ((quads, last), (packed, rest)) = (rgba.as_chunks::<4>(), rgb.as_chunks_mut::<12>());
    for (quad, packed) in quads.iter().zip(packed) {
        let bytes = u8x16::from_slice(simd, quad.as_flattened()).swizzle_dyn(colours);
        packed.copy_from_slice(&bytes.as_slice()[..12]);
    }
    rest.chunks_exact_mut(3).zip(last).for_each(|(rgb, rgba)| rgb.copy_from_slice(&rgba[..3]));
}

impl From<(Grid, Pose)> for Walk {
    fn from((grid, pose): (Grid, Pose)) -> Self {
        Self { level: Level::new(grid), pose }
    }
}

impl From<Walk> for (Grid, Pose) {
    fn from(walk: Walk) -> Self {
        (walk.level.grid().clone(), walk.pose)
    }
}
