//! Runs the app from its first tick to its summary.

use std::{
    path::PathBuf,
    sync::{Mutex, mpsc},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    window::ExitSystems,
};

use crate::{
    app,
    cli::{Error, say},
    data::{self, Fault, files},
    games,
    shared::{
        assets::Files,
        cartridge::{Cartridge, Catalog, current_game},
        run::{Run, Screen, lifecycle},
        saves::{RecordTo, Saver},
        tick::fast_forward,
    },
};

/// Pictures, glyphs and pipelines each take a frame or two to reach the screen.
const FRAMES_BEFORE_SCREENSHOT: u32 = 6;

#[derive(Default)]
pub struct Launch {
    pub game: Option<&'static dyn Cartridge>,
    pub assets: data::Assets,
    pub headless: bool,
    /// Whether the window closes, and a summary is printed, when the run stops.
    pub stops_by_itself: bool,
    pub screenshot: Option<PathBuf>,
}

pub struct Ending {
    summary: Option<serde_json::Value>,
    pub verdict: Result<(), Error>,
}

/// Starts the first run.
pub trait Start: FnOnce(&mut World) -> Result<(), Error> + Send + 'static {}
impl<F: FnOnce(&mut World) -> Result<(), Error> + Send + 'static> Start for F {}

/// Carries the ending out of the app, which is gone by the time that `App::run` returns.
#[derive(Resource)]
struct Outbox(mpsc::Sender<Result<Ending, Error>>);

impl Launch {
    pub fn run(self, start: impl Start) -> Result<(), Error> {
        let prints_summary = self.headless || self.stops_by_itself;
        let ending = if self.headless { self.run_headless(start) } else { self.run_window(start) }?;
        if let Some(summary) = ending.summary.filter(|_| prints_summary) {
            say(summary)?;
        }
        ending.verdict
    }

    pub fn run_headless(self, start: impl Start) -> Result<Ending, Error> {
        let catalog = Catalog(self.game.into_iter().collect());
        let mut app = app::offscreen(catalog, self.assets, Saver::default());
        let world = app.world_mut();
        start(world)?;
        if let Some(fault) = world.resource::<Files>().problems().next() {
            return Err(fault.clone().into());
        }
        fast_forward(world, u32::MAX);
        Ok(end(world))
    }

    fn run_window(self, start: impl Start) -> Result<Ending, Error> {
        let mut app = app::windowed(games::catalog(), self.assets).map_err(Error::Failed)?;
        let (outbox, endings) = mpsc::channel();
        let start = Mutex::new(Some(start));
        app.insert_resource(Outbox(outbox))
            .add_systems(PostStartup, move |world: &mut World| {
                let start = start.lock().ok().and_then(|mut start| start.take());
                if let Some(Err(error)) = start.map(|start| start(world)) {
                    fail(world, error);
                }
            })
            .add_systems(Last, post_ending.after(ExitSystems).run_if(on_message::<AppExit>));
        if self.stops_by_itself {
            app.add_systems(Update, exit_when_stopped(self.screenshot));
        }
        app.run();
        endings.try_recv().unwrap_or(Err(Error::Failed("the window closed on an error".into())))
    }
}

/// Files the last run, and sums it up.
fn end(world: &mut World) -> Ending {
    let is_playing = **world.resource::<State<Screen>>() != Screen::Menu;
    let summary = current_game(world).filter(|_| is_playing).map(|game| game.summary(world));
    lifecycle::finish(world);
    let unsaved = world.get_resource::<RecordTo>().and_then(|record| record.fault.clone());
    let verdict = match (unsaved, world.resource::<Run>().diverged_at) {
        (Some(fault), _) => Err(fault.into()),
        (None, Some(tick)) => Err(Error::Failed(format!("the replay diverged by tick {tick}"))),
        (None, None) => Ok(()),
    };
    Ending { summary, verdict }
}

fn post_ending(world: &mut World) {
    let ending = end(world);
    world.resource::<Outbox>().0.send(Ok(ending)).ok();
}

fn fail(world: &mut World, error: Error) {
    world.resource::<Outbox>().0.send(Err(error)).ok();
    world.write_message(AppExit::error());
}

fn exit_when_stopped(screenshot: Option<PathBuf>) -> impl FnMut(Commands, Res<Run>) {
    let mut frames = 0;
    move |mut commands, run| {
        if run.is_live() {
            return;
        }
        frames += 1;
        let Some(path) = screenshot.clone() else {
            commands.write_message(AppExit::Success);
            return;
        };
        if frames == FRAMES_BEFORE_SCREENSHOT {
            commands.spawn(Screenshot::primary_window()).observe(save_and_exit(path));
        }
    }
}

fn save_and_exit(path: PathBuf) -> impl FnMut(On<ScreenshotCaptured>, Commands) {
    move |shot, mut commands| {
        let frame = shot.image.clone().try_into_dynamic().map_err(|it| Fault::new(&path, it));
        // By way of RGB, since the alpha channel of a frame is not its opacity.
        let opaque = frame.map(|frame| image::DynamicImage::from(frame.into_rgb8()).into_rgba8());
        if let Err(fault) = opaque.and_then(|frame| files::write_png(&path, &frame)) {
            commands.queue(|world: &mut World| fail(world, fault.into()));
        }
        commands.write_message(AppExit::Success);
    }
}
