//! A game's own pages: its modes, its best runs and pause.

use bevy::prelude::*;

use super::{
    flow, leaving,
    menu::{Page, Row, dialog},
    settings, tuning_panel,
};
use crate::shared::{
    cartridge::{Cartridge, current_game},
    prelude::*,
    run::Request,
    saves::{Saver, Scores, replay_path, score_key},
};

/// A game's modes and choices.
pub fn modes(world: &World, game: &'static dyn Cartridge) -> Page {
    let (info, scores) = (game.info(), world.resource::<Scores>());
    let modes = info.modes.iter().enumerate().map(|(index, mode)| {
        let best = best_under(scores, &score_key(info.name, mode.name, ""));
        let request = Request { mode: index, ..default() };
        Row::button(sentence(mode.name), move |world| start(world, game, request.clone()))
            .with_value(best.unwrap_or_default())
            .with_note(mode.blurb)
    });
    let choices = game.choices(world).into_iter().enumerate().map(|(index, it)| {
        Row::choice(it.label, it.values, it.value, move |world, value| {
            game.choose(world, index, value)
        })
    });
    let mut rows: Vec<Row> = modes.chain(choices).collect();
    if info.has_bot {
        let request = Request { bot: true, immediate: true, ..default() };
        rows.push(Row::button("Watch the bot", move |world| start(world, game, request.clone())));
    }
    if best_under(scores, info.name).is_some() {
        rows.push(Row::link("Best runs", move |world| best_runs(world, game)));
    }
    Page::new(info.title, info.accent, rows)
}

/// The first best score whose key starts so, named by the rest of its key.
pub fn best_under(scores: &Scores, prefix: &str) -> Option<String> {
    let (key, record) = scores.best.iter().find(|(key, _)| key.starts_with(prefix))?;
    let rest = key[prefix.len()..].rsplit('.').next().unwrap_or_default();
    Some(format!("{rest} {}", record.text).trim().into())
}

fn best_runs(world: &World, game: &'static dyn Cartridge) -> Page {
    let rows = world.resource::<Scores>().best.iter().filter_map(|(key, record)| {
        let name = key.strip_prefix(game.info().name)?.strip_prefix('.')?.replace('.', ", ");
        let replay = replay_path(key, "best");
        let row = Row::button(sentence(&name), move |world| watch(world, game, Some(&replay)));
        Some(row.with_value(&record.text).with_note("Watch the replay."))
    });
    Page::new("Best runs", game.info().accent, rows.collect())
}

pub fn pause(world: &World) -> Page {
    let mut rows = vec![
        Row::button("Resume", |world| dialog(world).close()),
        Row::button("Retry", flow::retry),
        Row::link("Settings", settings::page),
    ];
    if world.resource::<Run>().pilot == Pilot::Replay {
        rows[1].label = "Rewind".into();
        rows.extend(current_game(world).map(|game| same_seed_row(world, game, "Play this seed")));
    } else {
        rows.push(Row::link("Tuning", tuning_panel::page));
        rows.push(loop_row(world));
    }
    rows.push(Row::button("Menu", leaving::go_home));
    rows.push(Row::button("Quit", leaving::quit));
    Page::new("Paused", accent(world), rows)
}

pub fn same_seed_row(world: &World, game: &'static dyn Cartridge, label: &str) -> Row {
    let seed = Some(world.resource::<Run>().seed);
    let request = Request { seed, ..world.resource::<Request>().clone() };
    Row::button(label, move |world| start(world, game, request.clone()))
}

pub fn loop_row(world: &World) -> Row {
    let is_looping = world.resource::<Run>().pilot == Pilot::Loop;
    Row::button(
        if is_looping { "Stop the loop" } else { "Loop the last 5 seconds" },
        flow::toggle_loop,
    )
}

fn start(world: &mut World, game: &dyn Cartridge, request: Request) {
    let started = game.start(world, request);
    explain_failure(world, started);
}

pub fn watch(world: &mut World, game: &dyn Cartridge, replay: Option<&str>) {
    let saver = world.resource::<Saver>();
    saver.wait();
    let path = replay.map(|replay| saver.folder().unwrap_or("".as_ref()).join(replay));
    let started = game.play(world, path.as_deref());
    explain_failure(world, started);
}

fn explain_failure(world: &mut World, started: Result<(), Fault>) {
    if let Err(fault) = started {
        world.write_message(Notice(fault.to_string()));
    }
}

pub fn accent(world: &World) -> Ink {
    current_game(world).map_or(Ink::Gold, |game| game.info().accent)
}

/// A name from a file as a label: `soft_drop` becomes "Soft drop".
pub fn sentence(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
