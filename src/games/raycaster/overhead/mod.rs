//! The map from above: small in a corner, or large for editing.

mod canvas;
mod draw;
mod tiles;

use super::{Frame, PLAYING, RaycasterState, editor::SHEET, level::Level, view::Sight};
use crate::{
    shared::{prelude::*, widgets::placed},
    sim::raycaster::cell_at,
};

/// Where the small map stands, in UI pixels.
const CORNER: Rect = Rect { min: Vec2::new(522.0, 6.0), max: Vec2::new(634.0, 94.0) };
/// The pixels along a cell that the large map can have, and that the small one has.
const ZOOMS: [f32; 10] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0];
const CORNER_ZOOM: f32 = 8.0;
/// The large map opens at the greatest zoom in this range at which it fits.
const OPENING_ZOOMS: std::ops::RangeInclusive<f32> = 4.0..=16.0;
/// The large map moves when the player walks this near its edge, in pixels.
const FOLLOW_MARGIN: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((draw::plugin, tiles::plugin))
        .add_systems(OnEnter(PLAYING), spawn_minimap)
        .add_systems(
            Update,
            aim_minimap.after(Frame::Prepare).before(Frame::Draw).run_if(in_state(PLAYING)),
        );
}

/// Which part of the level the map shows, and where.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(ImageNode, draw::Fan, tiles::Tiles)]
pub struct Minimap {
    /// On the stage, in UI pixels.
    pub place: Rect,
    /// The point of the level that is in its middle.
    pub centre: Vec2,
    /// Pixels along a cell.
    pub zoom: f32,
}

impl Minimap {
    /// The level's origin in the map's own pixels: whole ones, so that cells stay crisp.
    fn origin(&self) -> Vec2 {
        (self.place.half_size() - self.centre * self.zoom).round()
    }

    /// From the level to the map's own pixels.
    fn pixel(&self, point: Vec2) -> Vec2 {
        self.origin() + point * self.zoom
    }

    /// From UI pixels to the level.
    pub fn point_under(&self, stage: Vec2) -> Vec2 {
        (stage - self.place.min - self.origin()) / self.zoom
    }

    pub fn cell_under(&self, stage: Vec2) -> IVec2 {
        cell_at(self.point_under(stage))
    }

    /// The cells that are in view, in whole or in part.
    fn cells(&self) -> IRect {
        IRect {
            min: self.cell_under(self.place.min),
            max: self.cell_under(self.place.max - 0.5) + 1,
        }
    }

    /// Zooms in by so many steps, or out, and keeps what is under `stage` there.
    pub fn zoom_by(&mut self, steps: isize, stage: Vec2) {
        let held = self.point_under(stage);
        let now = ZOOMS.iter().position(|&zoom| zoom == self.zoom).unwrap_or_default();
        self.zoom = ZOOMS[now.saturating_add_signed(steps).min(ZOOMS.len() - 1)];
        self.centre += held - self.point_under(stage);
    }

    /// The large map of a grid: whole if it fits, and else round the player.
    fn opened(size: Vec2, player: Vec2) -> Self {
        let fits = |zoom: &f32| (size * zoom).cmple(SHEET.size()).all();
        let zoom = ZOOMS.into_iter().filter(|zoom| OPENING_ZOOMS.contains(zoom)).rfind(fits);
        let zoom = zoom.unwrap_or(*OPENING_ZOOMS.start());
        let half = (SHEET.half_size() / zoom).min(size / 2.0);
        Self { place: SHEET, centre: player.min(size - half).max(half), zoom }
    }
}

fn spawn_minimap(mut commands: Commands) {
    let minimap = Minimap { place: CORNER, centre: Vec2::ZERO, zoom: CORNER_ZOOM };
    commands.spawn((Name::new("Minimap"), DespawnOnExit(PLAYING), minimap));
}

fn aim_minimap(
    minimap: Single<(&mut Minimap, &mut Node)>,
    level: Single<Ref<Level>>,
    (sight, state): (Res<Sight>, Res<State<RaycasterState>>),
    mut last: Local<(Vec2, Vec2)>,
) {
    let (mut minimap, mut node) = minimap.into_inner();
    let (player, size) = (sight.pose.position, level.grid().size().as_vec2());
    let (last_player, last_size) = std::mem::replace(&mut *last, (player, size));
    let is_whole = (size * minimap.zoom).cmple(SHEET.size() + minimap.zoom).all();
    if **state == RaycasterState::Exploring {
        minimap.set_if_neq(Minimap { place: CORNER, centre: player, zoom: CORNER_ZOOM });
    } else if minimap.place != SHEET || level.is_added() || size != last_size && is_whole {
        *minimap = Minimap::opened(size, player);
    } else if player != last_player {
        let room = (SHEET.half_size() - FOLLOW_MARGIN) / minimap.zoom;
        minimap.centre = minimap.centre.clamp(player - room, player + room);
    }
    node.set_if_neq(placed(minimap.place));
}
