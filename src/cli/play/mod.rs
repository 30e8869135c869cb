//! Playing: a game, the menu or a replay, in a window or headless.

mod args;
mod launch;

use std::path::Path;

pub use args::{Args, ReplayArgs};
use launch::Launch;

use super::{Error, check::folder_name};
use crate::{
    data::{
        Assets, Fault, files,
        replay::{Header, TICK_LIMIT},
        tuning::Layer,
        unknown,
    },
    games,
    shared::{
        cartridge::{Cartridge, Catalog},
        run::Request,
        saves::RecordTo,
        tuning::TuningStacks,
    },
};

pub fn run(args: Args) -> Result<(), Error> {
    let catalog = games::catalog();
    let game = args.game.as_deref().map(|name| find_game(&catalog, name)).transpose();
    let game = game.map_err(Error::Usage)?;
    args.game_flags.refuse_those_of_others(&catalog, game).map_err(Error::Usage)?;
    let plan = game.map(|game| plan(game, &args)).transpose().map_err(Error::Usage)?;

    let launch = Launch {
        game,
        assets: args.assets.as_deref().map(Assets::in_folder).transpose()?.unwrap_or_default(),
        headless: args.headless,
        stops_by_itself: args.ticks.is_some(),
        screenshot: args.screenshot.clone(),
    };
    launch.run(move |world| {
        if let Some(path) = args.record {
            world.insert_resource(RecordTo::new(path));
        }
        let Some((game, (request, overrides))) = game.zip(plan) else { return Ok(()) };
        let mut stacks = world.resource_mut::<TuningStacks>();
        let stack = stacks.entry(game.info().name).or_default();
        stack.flags = overrides;
        if !stack.flags.0.is_empty() {
            let together = game.check_values(&stack.merged(&Layer::default()));
            together.map_err(|cause| Error::Usage(format!("--set: {cause}")))?;
        }
        let flags = game.read_flags(world, &args.game_flags.0);
        flags.map_err(|error| Error::Usage(error.to_string()))?;
        Ok(game.start(world, request)?)
    })
}

pub fn replay(args: ReplayArgs) -> Result<(), Error> {
    let game = game_of_replay(&args.file)?;
    // Headless, nothing of the assets is used, so a bad edit to one must not matter.
    let assets = if args.headless { Assets::BUILT_IN } else { Assets::default() };
    let launch = Launch { game: Some(game), headless: args.headless, assets, ..Launch::default() };
    launch.run(move |world| Ok(game.play(world, Some(&args.file))?))
}

/// Plays it through, to see that it goes as it was recorded.
pub fn check_replay(file: &Path) -> Result<(), Fault> {
    let (game, path) = (game_of_replay(file)?, file.to_owned());
    let launch = Launch { game: Some(game), assets: Assets::BUILT_IN, ..Launch::default() };
    match launch
        .run_headless(move |world| Ok(game.play(world, Some(&path))?))
        .and_then(|it| it.verdict)
    {
        Err(Error::File(fault)) => Err(fault),
        verdict => verdict.map_err(|error| Fault::new(file, error)),
    }
}

pub fn check_tuning(file: &Path) -> Result<(), Fault> {
    let text = files::read_text(file, files::SETTINGS_LIMIT)?;
    let game = games::catalog().find(&folder_name(file));
    let cause = "is not in a folder named after its game, as in flappy/tuning.toml";
    game.ok_or_else(|| Fault::new(file, cause))?.check_tuning(file, &text)
}

fn find_game(catalog: &Catalog, name: &str) -> Result<&'static dyn Cartridge, String> {
    let names = catalog.iter().map(|game| game.info().name);
    catalog.find(name).ok_or_else(|| unknown("game", name, names))
}

fn game_of_replay(file: &Path) -> Result<&'static dyn Cartridge, Fault> {
    let header = Header::read(file)?;
    find_game(&games::catalog(), &header.game).map_err(|cause| Fault::new(file, cause))
}

/// The run that the flags ask for, and their tuning overrides.
fn plan(game: &dyn Cartridge, args: &Args) -> Result<(Request, Layer), String> {
    let info = game.info();
    let modes = || info.modes.iter().map(|mode| mode.name);
    let find_mode = |name: &str| {
        let mode = modes().position(|mode| mode.eq_ignore_ascii_case(name));
        mode.ok_or_else(|| unknown("mode", name, modes()))
    };
    if args.bot && !info.has_bot {
        return Err(format!("{} has no bot", info.name));
    }
    if args.record.is_some() && args.ticks > Some(TICK_LIMIT) {
        return Err(format!("a replay holds at most 24 hours: {TICK_LIMIT} ticks"));
    }
    let (fields, mut overrides) = (game.tuning_fields(), Layer::default());
    for assignment in &args.set {
        overrides.assign(&fields, assignment).map_err(|it| format!("--set {assignment}: {it}"))?;
    }
    let request = Request {
        mode: args.mode.as_deref().map_or(Ok(0), find_mode)?,
        seed: args.seed,
        bot: args.bot,
        script: args.inputs.clone(),
        immediate: args.ticks.is_some() || args.inputs.is_some() || args.bot || args.headless,
        tick_limit: args.ticks.or(args.headless.then_some(TICK_LIMIT)),
    };
    Ok((request, overrides))
}
