//! Which track and driver are wanted: on the command line, in the menu, or by a dropped file.

use std::path::{Path, PathBuf};

use super::{
    Car, PLAYING,
    garage::{Garage, start},
};
use crate::{
    shared::{prelude::*, tools::dropped_file},
    sim::car::{Event, Start, drawing::Source},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(PLAYING), keep_listed_track)
        .add_systems(Update, take_drop.run_if(in_state(PLAYING).or_else(in_state(Screen::Menu))));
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
    pub driver: Option<PathBuf>,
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
    pub fn source(&self, seed: u64) -> Result<Source, Fault> {
        let track = self.track.as_deref().unwrap_or(TRACKS[0].as_ref());
        Source::new(track, seed).map_err(|cause| Fault::new(track, cause))
    }

    fn listed_track(&self) -> Option<usize> {
        TRACKS.iter().position(|name| self.track.as_deref() == Some(Path::new(name)))
    }
}

fn known_track(text: &str) -> Result<PathBuf, String> {
    Source::new(Path::new(text), 0).map(|_| text.into())
}

/// A dropped track is trained on, and a dropped driver is raced.
fn take_drop(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    (flags, screen): (Res<Flags<Car>>, Res<State<Screen>>),
) {
    let Some(file) = dropped_file(&mut drops) else { return };
    if file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
        commands.queue(try_flags(CarFlags { driver: Some(file), ..flags.clone() }, Event::Race));
    } else if Source::may_be_track(&file) {
        commands.queue(try_flags(CarFlags { track: Some(file), ..default() }, Event::Training));
    } else if **screen == PLAYING {
        let kinds = "Drop a PNG, BMP, JPEG or PGM picture, a ROS map or a driver";
        commands.write_message(Notice(kinds.into()));
    }
}

/// Starts the event with other flags, or says why not and changes nothing.
fn try_flags(flags: CarFlags, event: Event) -> impl FnOnce(&mut World) {
    move |world| {
        let old = std::mem::replace(&mut world.resource_mut::<Flags<Car>>().0, flags);
        let champion = world.resource_mut::<Garage>().champion.take();
        if let Err(fault) = start(world, event) {
            world.write_message(Notice(fault.to_string()));
            world.insert_resource(Flags::<Car>(old));
            world.resource_mut::<Garage>().champion = champion;
        }
    }
}

/// The menu can show a listed track and nothing else, so the rest of the flags end here.
fn keep_listed_track(mut flags: ResMut<Flags<Car>>) {
    let listed = (TRACK_CHOICE.get)(&flags);
    (TRACK_CHOICE.set)(&mut flags, listed);
}
