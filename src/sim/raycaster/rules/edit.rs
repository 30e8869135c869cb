//! Changes to the map that reach a run from outside: from the editor, or from a file.

use bevy_math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Arrivals, ENEMY_LIMIT, Enemy, Player, Stage};
use crate::sim::raycaster::{Cell, Level, Map, SIDE_LIMIT};

/// One change to the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Paint(Vec<(IVec2, Cell)>),
    Resize(IVec2),
    /// A new version of the map. The player stays put.
    Reload(Map),
    /// Takes the player along with cells that the next edit moves by so much.
    Shift(IVec2),
}

impl Edit {
    /// `enemies` is how many are alive. A player who ends up in a wall is moved out of it.
    pub fn apply(
        &self,
        stage: &mut Stage,
        (level, player): (&mut Level, &mut Player),
        enemies: usize,
    ) -> Arrivals {
        let mut arrivals = Arrivals::default();
        match self {
            Self::Paint(cells) => {
                for &(at, cell) in cells {
                    let is_new = level.grid().contains(at) && level.grid().get(at) != cell;
                    if is_new && enemies + arrivals.enemies.len() < ENEMY_LIMIT {
                        arrivals.enemies.extend(Enemy::from_cell((at, cell)));
                    }
                    level.set(at, cell);
                }
            }
            Self::Resize(size) => *level = Level::new(level.grid().resized(*size)),
            Self::Reload(map) => {
                let before = (player.pose, stage.ticks);
                stage.map = map.clone();
                arrivals = stage.enter(level, player);
                (player.pose, stage.ticks) = before;
            }
            Self::Shift(by) => {
                let reach = Vec2::splat(2.0 * SIDE_LIMIT as f32);
                player.pose.position = (player.pose.position + by.as_vec2()).clamp(-reach, reach);
                // Any wall that is here now is about to move as well.
                return arrivals;
            }
        }
        player.pose.position = level.free_place_near(player.pose.position);
        arrivals
    }
}
