//! The track and the drivers that the flags name: loading them, and keeping them between runs.

use std::{
    path::{PathBuf, absolute},
    sync::Arc,
};

use bevy::tasks::Task;

use super::{
    Car, PLAYING,
    swarm::{HISTORY, Swarm},
};
use crate::{
    data,
    shared::{cartridge::Cartridge, prelude::*, run::Request},
    sim::car::{
        self as sim, Driver, Event, Start, Track,
        drawing::{Layout, Source},
        track::TrackError,
        training::Report,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Garage>().add_systems(OnExit(PLAYING), close_garage);
}

/// What lasts from one run to the next, until the player leaves for the menu.
#[derive(Resource, Default)]
pub struct Garage {
    /// Kept, so that a retry does not read the picture again.
    pub loaded: Option<Loaded>,
    pub champion: Option<Graduate>,
    pub wants_new_start: bool,
    /// The generations that led to the champion that this training goes on from.
    earlier: Vec<Report>,
    /// A file that was saved, and the track as it is being read again.
    pub reloading: Option<(PathBuf, Task<Result<Loaded, Fault>>)>,
}

/// The champion of a training that has been left, and how its generations went.
#[derive(Clone)]
pub struct Graduate {
    pub driver: Driver,
    pub history: Vec<Report>,
}

pub struct Loaded {
    pub source: Source,
    pub start: Option<Start>,
    pub watched: Vec<PathBuf>,
    pub track: Arc<Track>,
    /// What was wrong with the start, if the track has a guess in its place.
    pub doubt: Option<TrackError>,
}

impl Loaded {
    pub fn read(
        source: Source,
        start: Option<Start>,
        assets: &data::Assets,
    ) -> Result<Self, Fault> {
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
        (self.loaded, self.reloading) = (loaded, None);
    }

    /// The latest generations, those before a race included.
    pub fn history(&self, swarm: &Swarm) -> Vec<Report> {
        let surplus = (self.earlier.len() + swarm.history.len()).saturating_sub(HISTORY);
        self.earlier.iter().chain(&swarm.history).skip(surplus).copied().collect()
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
    let flags = world.resource::<Flags<Car>>();
    let (source, start, driver) = (flags.source(run.seed)?, flags.start, flags.driver.clone());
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
        garage.earlier = champion.iter().flat_map(|it| it.history.clone()).collect();
        Ok(sim::Setup {
            event,
            name,
            track,
            is_placing,
            ends_at_crash: run.tick_limit.is_some(),
            bot,
            guest: champion.map(|it| it.driver).or(guest),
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

pub fn start(world: &mut World, event: Event) -> Result<(), Fault> {
    let (run, last) = (world.resource::<Run>(), world.resource::<Request>());
    let is_random = matches!(world.resource::<Flags<Car>>().source(0), Ok(Source::Random { .. }));
    let bot = last.bot && run.game == Car::INFO.name && run.mode == event.mode();
    let seed = is_random.then_some(run.seed);
    Cartridge::start(
        &Car,
        world,
        Request { mode: event as usize, seed, bot, immediate: bot, ..default() },
    )
}

fn close_garage(mut garage: ResMut<Garage>, mut files: ResMut<Files>) {
    garage.keep(None, &mut files);
    *garage = Garage::default();
}
