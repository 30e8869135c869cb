//! The track and the drivers that the flags name: loading them, watching them, and dropped files.

use std::{
    path::{Path, PathBuf, absolute},
    sync::Arc,
};

use bevy::window::FileDragAndDrop;

use super::{Car, PLAYING};
use crate::{
    data,
    shared::{assets::FileSystems, cartridge::Cartridge, prelude::*, run::Request},
    sim::car::{
        self as sim, Driver, Edit, Event, Start, Track,
        drawing::{Layout, Source},
        track::TrackError,
    },
};

pub(super) fn plugin(app: &mut App) {
    let takes_drops = in_state(PLAYING).or_else(in_state(Screen::Menu));
    app.init_resource::<Garage>()
        .add_systems(OnExit(PLAYING), close_garage)
        .add_systems(PreUpdate, reload_track.after(FileSystems).run_if(in_state(PLAYING)))
        .add_systems(Update, take_drops.run_if(takes_drops));
}

#[derive(clap::Args, Clone, Default)]
pub struct CarFlags {
    /// meadow, kidney, harbour, switchback, serpent, random, a picture or a ROS map
    #[arg(long, value_name = "NAME_OR_FILE", value_parser = known_track)]
    track: Option<PathBuf>,
    /// Pixels from the top left, and degrees anticlockwise from east
    #[arg(long, value_name = "X,Y,DEG", allow_hyphen_values = true)]
    pub start: Option<Start>,
    /// A file from `pentacade train`, or `random`. It drives for you, joins a race, or is trained on
    #[arg(long, value_name = "FILE")]
    driver: Option<PathBuf>,
}

const TRACKS: [&str; 6] = {
    let [a, b, c, d, e] = Source::NAMES;
    [a, b, c, d, e, "random"]
};

pub const TRACK_CHOICE: Choice<CarFlags> = Choice {
    label: "Track",
    values: &TRACKS,
    get: |flags| flags.listed_track().unwrap_or(0),
    set: |flags, choice| *flags = CarFlags { track: Some(TRACKS[choice].into()), ..default() },
};

impl CarFlags {
    fn listed_track(&self) -> Option<usize> {
        TRACKS.iter().position(|name| self.track.as_deref() == Some(Path::new(name)))
    }
}

fn known_track(text: &str) -> Result<PathBuf, String> {
    Source::new(Path::new(text), 0).map(|_| text.into())
}

/// What lasts from one run to the next, until the player leaves for the menu.
#[derive(Resource, Default)]
pub struct Garage {
    /// Kept, so that a retry does not read the picture again.
    pub loaded: Option<Loaded>,
    pub champion: Option<Driver>,
    pub wants_new_start: bool,
}

pub struct Loaded {
    pub source: Source,
    start: Option<Start>,
    watched: Vec<PathBuf>,
    track: Arc<Track>,
    /// What was wrong with the start, if the track has a guess in its place.
    doubt: Option<TrackError>,
}

impl Loaded {
    fn read(source: Source, start: Option<Start>, assets: &data::Assets) -> Result<Self, Fault> {
        let layout = source.layout(assets)?;
        let layout = Layout { start: start.or(layout.start), ..layout };
        let (track, doubt) = match Track::new(layout.clone()) {
            Err(error) if error.is_about_start() => {
                (Track::with_guessed_start(layout), Some(error))
            }
            track => (track, None),
        };
        let blame = |error| doubt.clone().filter(|it| *it != TrackError::NoStart).unwrap_or(error);
        let track = Arc::new(track.map_err(|error| source.fault(assets, blame(error)))?);
        let watched = source.files(assets).iter().filter_map(|it| absolute(it).ok()).collect();
        Ok(Self { source, start, watched, track, doubt })
    }
}

impl Garage {
    /// Watches the files of `loaded` in place of those of the last track.
    pub fn keep(&mut self, loaded: Option<Loaded>, files: &mut Files) {
        self.loaded.iter().flat_map(|old| &old.watched).for_each(|file| files.forget(file));
        loaded.iter().flat_map(|new| &new.watched).for_each(|file| files.watch(file));
        self.loaded = loaded;
    }

    fn fetch(
        &mut self,
        source: Source,
        start: Option<Start>,
        files: &mut Files,
    ) -> Result<&Loaded, Fault> {
        if self.loaded.as_ref().is_none_or(|it| (&it.source, it.start) != (&source, start)) {
            let loaded = Loaded::read(source, start, files.assets())?;
            self.keep(Some(loaded), files);
        }
        Ok(self.loaded.as_ref().expect("a track was just kept"))
    }
}

pub fn load(world: &mut World, run: &Run) -> Result<sim::Setup, Fault> {
    let CarFlags { track, start, driver } = world.resource::<Flags<Car>>().0.clone();
    let track = track.unwrap_or(TRACKS[0].into());
    let source = Source::new(&track, run.seed).map_err(|cause| Fault::new(&track, cause))?;
    let drives_at_random =
        driver.as_ref().is_some_and(|it| it.as_os_str().eq_ignore_ascii_case("random"));
    let guest = driver.filter(|_| !drives_at_random).map(|it| Driver::load(&it)).transpose()?;
    let event = Event::of_mode(run.mode).unwrap_or(Event::TimeTrial);

    world.resource_scope(|world, mut garage: Mut<Garage>| {
        let mut files = world.resource_mut::<Files>();
        let bot = files.load(Driver::BUILT_IN, Driver::built_in)?;
        let wants_new_start = std::mem::take(&mut garage.wants_new_start);
        let loaded = garage.fetch(source, start, &mut files)?;
        let (name, track) = (loaded.source.name(), loaded.track.clone());
        let is_placing = wants_new_start || loaded.doubt.is_some();
        if let Some(doubt) = &loaded.doubt {
            let fault = loaded.source.fault(files.assets(), doubt);
            // A run of so many ticks has nobody to ask, and a bad `--start` is the user's to mend.
            if run.tick_limit.is_some() || start.is_some() && !wants_new_start {
                return Err(fault);
            }
            if *doubt != TrackError::NoStart {
                world.write_message(Notice(fault.to_string()));
            }
        }
        let champion = match event {
            Event::TimeTrial => None,
            // Once, so that a retry starts from nothing.
            Event::Training if !is_placing => garage.champion.take(),
            _ => garage.champion.clone(),
        };
        Ok(sim::Setup {
            event,
            name,
            track,
            is_placing,
            ends_at_crash: run.tick_limit.is_some(),
            bot,
            guest: champion.or(guest),
            drives_at_random,
        })
    })
}

/// Starts an event on the same track. Unlike a retry it keeps the seed of a random one.
pub fn restart_as(event: Event) -> impl FnOnce(&mut World) {
    move |world| {
        if let Err(fault) = start(world, event) {
            world.write_message(Notice(fault.to_string()));
        }
    }
}

fn start(world: &mut World, event: Event) -> Result<(), Fault> {
    let (run, last) = (world.resource::<Run>(), world.resource::<Request>());
    let is_random = world.resource::<Flags<Car>>().track.as_deref() == Some(Path::new("random"));
    let bot = last.bot && run.game == Car::INFO.name && run.mode == event.mode();
    let seed = is_random.then_some(run.seed);
    Cartridge::start(
        &Car,
        world,
        Request { mode: event as usize, seed, bot, immediate: bot, ..default() },
    )
}

fn reload_track(
    mut garage: ResMut<Garage>,
    mut files: ResMut<Files>,
    mut edits: ResMut<Edits<Car>>,
) {
    let Some(old) = &garage.loaded else { return };
    // Under running cars, a start that has been painted over is a bad edit like any other.
    let read = |assets: &data::Assets| {
        let new = Loaded::read(old.source.clone(), old.start, assets)?;
        match new.doubt.as_ref().filter(|_| old.doubt.is_none()) {
            Some(doubt) => Err(new.source.fault(assets, doubt)),
            None => Ok(new),
        }
    };
    if let Some(new) = old.watched.iter().find_map(|file| files.reload(file, read)) {
        edits.send(Edit::Track(new.track.clone()));
        garage.keep(Some(new), &mut files);
    }
}

/// A dropped track is trained on, and a dropped driver is raced.
fn take_drops(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: file, .. } = drop.clone() else { continue };
        let is_driver = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        if !is_driver && !Source::may_be_track(&file) {
            // In the menu, it may be meant for another game.
            if **screen == PLAYING {
                let kinds = "Drop a PNG, BMP, JPEG or PGM picture, a ROS map or a driver";
                commands.write_message(Notice(kinds.into()));
            }
            continue;
        }
        commands.queue(move |world: &mut World| {
            let old = world.resource::<Flags<Car>>().0.clone();
            let champion = world.resource_mut::<Garage>().champion.take();
            let (flags, event) = match is_driver {
                true => (CarFlags { driver: Some(file), ..old.clone() }, Event::Race),
                false => (CarFlags { track: Some(file), ..default() }, Event::Training),
            };
            world.insert_resource(Flags::<Car>(flags));
            if let Err(fault) = start(world, event) {
                world.write_message(Notice(fault.to_string()));
                world.insert_resource(Flags::<Car>(old));
                world.resource_mut::<Garage>().champion = champion;
            }
        });
    }
}

/// The menu can show a listed track and nothing else, so the rest of the flags end here.
fn close_garage(
    mut garage: ResMut<Garage>,
    mut files: ResMut<Files>,
    mut flags: ResMut<Flags<Car>>,
) {
    garage.keep(None, &mut files);
    *garage = Garage::default();
    let listed = (TRACK_CHOICE.get)(&flags);
    (TRACK_CHOICE.set)(&mut flags, listed);
}
