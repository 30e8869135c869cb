//! How the raycaster plugs into the shared plugin.

use std::path::PathBuf;

use bevy::window::PrimaryWindow;
use serde_json::json;

use super::{
    Command, RaycasterPlugin, RaycasterState,
    editor::Editor,
    enemies::{Bolt, Enemy},
    level::{Level, Stage},
    player::Player,
};
use crate::{
    data,
    shared::prelude::*,
    sim::raycaster::{
        self as sim, Map, Origin, editor,
        rules::{self, CAMPAIGN, State},
    },
};

pub struct Raycaster;

#[derive(clap::Args, Default)]
pub struct RaycasterFlags {
    /// Play this .cub file. In mode `editor` it need not exist yet
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

impl Game for Raycaster {
    const INFO: Info = Info {
        name: "raycaster",
        aliases: &[],
        title: "Raycaster",
        blurb: "Find the key and fight your way out, or draw a map of your own.",
        accent: Ink::Red,
        modes: &[
            Mode { name: "campaign", blurb: "Three levels, each with a way out." },
            Mode { name: "maze", blurb: "Ever larger mazes, made from the seed." },
            Mode { name: "editor", blurb: "Draw a map, or drop a .cub file on the window." },
        ],
        has_bot: false,
        hints: &[
            (&["forward", "strafe_left", "back", "strafe_right"], "walk"),
            (&["turn_left", "turn_right"], "turn"),
            (&["fire"], "fire"),
            (&["use"], "open"),
            (&["map"], "map"),
        ],
        preferences: &[
            ("view.fov", "Field of view"),
            ("view.textures_by_face", "NO is the face that points north"),
        ],
    };
    const STANDARD_TUNING: Option<u64> = Some(0x3f04370be0de7ac6);

    type Plugin = RaycasterPlugin;
    type Action = sim::Action;
    type Command = Command;
    type Tuning = sim::Tuning;
    type Flags = RaycasterFlags;
    type Setup = rules::Setup;
    type Edit = rules::Edit;
    type Snapshot = State;

    /// A retry plays maps as they stand in the editor, saved or not.
    fn load(world: &mut World, run: &Run) -> Result<rules::Setup, Fault> {
        let mut maps = match world.get_resource::<Editor>().and_then(Editor::chosen) {
            Some(map) => vec![map.clone()],
            None => maps_of(world, run)?,
        };
        if let Some(editor) = world.get_resource::<Editor>() {
            maps = maps.into_iter().map(|map| editor.as_edited(map)).collect::<Result<_, _>>()?;
        }
        // In a window, such a map opens in the editor.
        let has_window = world.query::<&PrimaryWindow>().iter(world).next().is_some();
        if let Some(fault) = maps.iter().find_map(Map::unplayable).filter(|_| !has_window) {
            return Err(fault);
        }
        maps.iter().flat_map(Map::stand_ins).for_each(|fault| warn!("{fault}"));
        let was_editing = world.query::<&Stage>().iter(world).next().map(|stage| stage.is_editing);
        Ok(rules::Setup { maps, is_editing: was_editing.unwrap_or(run.mode == "editor") })
    }

    fn start(run: &Run, setup: &rules::Setup, tuning: &sim::Tuning) -> Result<State, Fault> {
        Ok(State::new(setup, run.seed, tuning))
    }

    fn capture(world: &mut World) -> State {
        let (stage, level) =
            world.query::<(&Stage, &Level)>().single(world).expect("a run has one");
        let (stage, level) = (stage.0.clone(), level.0.clone());
        let player = world.query::<&Player>().single(world).expect("a run has one").0.clone();
        let enemies = world.query::<&Enemy>().iter(world).map(|it| it.0.clone()).collect();
        let bolts = world.query::<&Bolt>().iter(world).map(|it| it.0.clone()).collect();
        let mut state = State { stage, level, player, enemies, bolts };
        state.sort();
        state
    }

    fn restore(world: &mut World, State { stage, level, player, enemies, bolts }: State) {
        world.insert_resource(NextState::Pending(RaycasterState::of(&stage)));
        world.spawn((Name::new("Level"), Stage(stage), Level(level)));
        world.spawn(Player::bundle(player));
        world.spawn_batch(enemies.into_iter().map(Enemy::bundle));
        world.spawn_batch(bolts.into_iter().map(Bolt::bundle));
    }

    fn report(run: &Run, State { stage, player, .. }: &State, _: &sim::Tuning) -> Report {
        let (score, pose) = (i64::from(player.score), player.pose);
        Report {
            score,
            record: (score > 0).then(|| Record { merit: score, text: format!("{score} points") }),
            headline: if stage.is_won { "Out alive" } else { "Overrun" }.into(),
            figures: vec![
                ("Score", score.to_string()),
                ("Level", (stage.number + 1).to_string()),
                ("Time", clock(run.tick)),
                ("Enemies", player.kills.to_string()),
                ("Gems", player.gems.to_string()),
            ],
            badge: None,
            summary: json!({
                "x": pose.position.x,
                "y": pose.position.y,
                "heading": pose.heading,
                "health": player.health,
                "level": stage.number + 1,
                "won": stage.is_won,
            }),
        }
    }

    /// Only mazes and the campaign as it was built in keep a best score.
    fn category(_: &Run, setup: &rules::Setup) -> Option<String> {
        let built_in =
            CAMPAIGN.iter().flat_map(|name| Map::from_asset(&data::Assets::BUILT_IN, name));
        (setup.maps.is_empty() || built_in.eq(setup.maps.iter().cloned())).then(String::new)
    }
}

/// Back at the menu, each mode means its own maps again.
pub(super) fn forget_map(mut flags: ResMut<Flags<Raycaster>>) {
    flags.map = None;
}

/// The maps that the flags and the mode ask for.
fn maps_of(world: &mut World, run: &Run) -> Result<Vec<Map>, Fault> {
    let file = world.resource::<Flags<Raycaster>>().map.clone();
    // The editor keeps up with its file, so a retry need not read that again.
    let open = world.get_resource::<Editor>().map(|editor| editor.draft.saved());
    if let Some(map) = open.filter(|map| Some(map.path()) == file.as_deref()) {
        return Ok(vec![map.clone()]);
    }
    match (file, run.mode) {
        (Some(file), "editor") if !file.exists() => {
            Ok(vec![Map { origin: Origin::File(file), ..editor::blank() }])
        }
        (Some(file), _) => Ok(vec![Map::read(&file)?]),
        (None, "editor") => Ok(vec![editor::blank()]),
        (None, "maze") => Ok(Vec::new()),
        (None, _) => {
            let mut files = world.resource_mut::<Files>();
            let load = |name| files.load(name, |assets| Map::from_asset(assets, name)?.playable());
            CAMPAIGN.map(load).into_iter().collect()
        }
    }
}
