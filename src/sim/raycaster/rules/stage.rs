//! Which maps a run goes through, and how far it has got.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{Enemy, Player};
use crate::{
    data::Intent,
    sim::{
        PlayRng, TICK_SECONDS,
        raycaster::{Action, Cell, Level, Map, Tuning, cell_at, maze},
    },
};

/// The assets that hold the campaign's levels.
pub const CAMPAIGN: [&str; 3] =
    ["raycaster/maps/gatehouse.cub", "raycaster/maps/foundry.cub", "raycaster/maps/reactor.cub"];

/// What a run starts from, besides its seed and tuning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// In the order of play. With none, they are mazes made from the seed.
    pub maps: Vec<Map>,
    /// Whether the run starts with the large map open.
    pub is_editing: bool,
}

impl Setup {
    pub fn of(maps: impl IntoIterator<Item = Map>) -> Self {
        Self { maps: maps.into_iter().collect(), is_editing: false }
    }

    /// How many maps the run has.
    pub fn length(&self, tuning: &Tuning) -> u32 {
        if self.maps.is_empty() { tuning.maze.count } else { self.maps.len() as u32 }
    }

    fn map(&self, number: u32, seed: u64, tuning: &Tuning) -> Map {
        self.maps.get(number as usize).cloned().unwrap_or_else(|| {
            let mut rng = PlayRng::seed_from_u64(seed ^ u64::from(number) << 48);
            let grid = maze::furnished(number, &tuning.maze, &mut rng);
            Map::made(&format!("maze-{seed}-{}.cub", number + 1), &grid)
        })
    }
}

/// The map that a run is on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stage {
    /// Counted from 0.
    pub number: u32,
    /// The map as it was entered. The level has its grid as it is now.
    #[serde(skip)]
    pub map: Map,
    seed: u64,
    /// Ticks spent on this map.
    pub ticks: u32,
    /// While the large map is open the player can walk and open doors, and all else waits.
    pub is_editing: bool,
    pub is_won: bool,
}

/// Enemies that join the level.
#[derive(Default)]
pub struct Arrivals {
    /// Whether the level is a new one, so that all earlier enemies and bolts must go.
    pub is_new_level: bool,
    pub enemies: Vec<Enemy>,
}

impl Stage {
    /// The first stage of a run. A map that cannot be played opens for editing.
    pub fn first(setup: &Setup, seed: u64, tuning: &Tuning) -> Self {
        let map = setup.map(0, seed, tuning);
        let is_editing = setup.is_editing || map.unplayable().is_some();
        Self { number: 0, map, seed, ticks: 0, is_editing, is_won: false }
    }

    /// Lays the map out afresh and puts the player at its start.
    pub fn enter(&mut self, level: &mut Level, player: &mut Player) -> Arrivals {
        *level = Level::new(self.map.cub.grid().clone());
        (player.pose, player.keys, self.ticks) = (level.start(), 0, 0);
        Arrivals { is_new_level: true, enemies: Enemy::all_in(level.grid()).collect() }
    }

    /// Counts the tick, and opens or closes the large map.
    pub fn keep_time(&mut self, intent: Intent<Action>) {
        self.is_editing ^= intent.pressed(Action::Map);
        self.ticks += 1;
    }

    /// If the player stands on an exit, pays for the stage, and enters the next or wins the run.
    pub fn leave(
        &mut self,
        (level, player): (&mut Level, &mut Player),
        setup: &Setup,
        tuning: &Tuning,
    ) -> Option<Arrivals> {
        let is_on_exit = level.grid().get(cell_at(player.pose.position)) == Cell::Exit;
        if !is_on_exit || self.is_over(player) {
            return None;
        }
        let seconds_to_spare = (tuning.rewards.par_time - self.ticks as f32 * TICK_SECONDS) as u32;
        player.earn(tuning.rewards.exit + seconds_to_spare * tuning.rewards.second_under_par);
        self.is_won = self.number + 1 >= setup.length(tuning);
        if self.is_won {
            return Some(Arrivals::default());
        }
        self.number += 1;
        self.map = setup.map(self.number, self.seed, tuning);
        Some(self.enter(level, player))
    }

    pub fn is_over(&self, player: &Player) -> bool {
        self.is_won || player.health == 0
    }
}
