//! What `--track` may name, and the files that each kind is read from.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Layout,
    notes::{self, Notes},
    random,
    ros::RosMap,
};
use crate::{
    data::{Assets, Fault, files, unknown},
    sim::car::{Course, Pose, Start, Track, Tuning},
};

/// What a track's TOML file may stand beside. A ROS map comes before its picture.
const EXTENSIONS: [&str; 7] = ["yaml", "yml", "png", "bmp", "jpg", "jpeg", "pgm"];

/// Where a track comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A picture in `assets/car/tracks`.
    Named(String),
    /// A picture, or the YAML file of a ROS map.
    File(PathBuf),
    Random {
        seed: u64,
    },
}

impl Source {
    /// The built-in tracks, from easy to hard.
    pub const NAMES: [&str; 5] = ["meadow", "kidney", "harbour", "switchback", "serpent"];

    /// Takes a track's name, `random`, or a path. A bare word that is none of them is an error.
    pub fn new(track: &Path, seed: u64) -> Result<Self, String> {
        let name = track.to_string_lossy().to_lowercase();
        if name == "random" {
            Ok(Self::Random { seed })
        } else if Self::NAMES.contains(&name.as_str()) {
            Ok(Self::Named(name))
        } else if track.exists() || name.contains(['.', '/', '\\']) {
            Ok(Self::file(track))
        } else {
            Err(unknown("track", &name, Self::NAMES.iter().chain(&["random"])))
        }
    }

    /// A TOML file stands for the picture beside it.
    pub fn file(path: &Path) -> Self {
        let spellings = EXTENSIONS.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]);
        let mut siblings = spellings.map(|extension| path.with_extension(extension));
        let picture = has_extension(path, &["toml"]).then(|| siblings.find(|it| it.exists()));
        Self::File(picture.flatten().unwrap_or_else(|| path.to_owned()))
    }

    /// Whether the file is of a kind that tracks come in.
    pub fn may_be_track(path: &Path) -> bool {
        has_extension(path, &EXTENSIONS)
    }

    /// The name to show for the track.
    pub fn name(&self) -> String {
        match self {
            Self::Named(name) => name.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into(),
            Self::Random { seed } => format!("random {seed}"),
        }
    }

    /// Reads the track and works it out. `start` overrides the one in its files.
    pub fn track(&self, assets: &Assets, start: Option<Start>) -> Result<Track, Fault> {
        let layout = self.layout(assets)?;
        let layout = Layout { start: start.or(layout.start), ..layout };
        Track::new(layout).map_err(|error| self.fault(assets, error))
    }

    /// Puts a car on this source's `track`, and refuses a road that is somewhere too narrow for it.
    pub fn fit_car(
        &self,
        assets: &Assets,
        track: Arc<Track>,
        tuning: &Tuning,
    ) -> Result<Course, Fault> {
        let course = Course::new(track, tuning);
        let passable = course.track.check_passable(course.chassis.size.y);
        passable.map(|()| course).map_err(|error| self.fault(assets, error))
    }

    /// Reads the track's files, without working anything out.
    pub fn layout(&self, assets: &Assets) -> Result<Layout, Fault> {
        let notes = || self.notes(assets).and_then(|(file, text)| files::parse_toml(&file, &text));
        let (layout, notes): (_, Notes) = match self {
            Self::Random { seed } => return Ok(random::layout(*seed)),
            Self::File(path) if is_ros_map(path) => (RosMap::read(path)?.layout()?, notes()?),
            Self::File(path) if has_extension(path, &["toml"]) && path.exists() => {
                let cause = "is not the TOML file of a track: no picture of that name is beside it";
                return Err(Fault::new(path, cause));
            }
            Self::File(path) => {
                let (picture, notes) = (files::read_picture(path)?, notes()?);
                (Layout::from_picture(&picture, notes.walls), notes)
            }
            Self::Named(name) => {
                let (picture, notes) = (assets.picture(&asset(name, "png"))?, notes()?);
                (Layout::from_picture(&picture, notes.walls), notes)
            }
        };
        Ok(Layout { start: notes.start.or(layout.start), car_length: notes.car_length, ..layout })
    }

    /// The files whose change would change the track, whether or not they exist.
    pub fn files(&self, assets: &Assets) -> Vec<PathBuf> {
        match self {
            Self::Random { .. } => Vec::new(),
            Self::Named(name) => ["png", "toml"]
                .iter()
                .filter_map(|it| assets.override_path(&asset(name, it)))
                .collect(),
            Self::File(path) => {
                let map = is_ros_map(path).then(|| RosMap::read(path).ok()).flatten();
                [path.clone(), notes_beside(path)]
                    .into_iter()
                    .chain(map.map(|it| it.image))
                    .collect()
            }
        }
    }

    /// Refuses an `output` that would replace one of the track's own files.
    pub fn protect(&self, assets: &Assets, output: &Path) -> Result<(), Fault> {
        if self.files(assets).iter().any(|own| files::is_same(own, output)) {
            return Err(Fault::new(output, "is the track itself; write to another file"));
        }
        Ok(())
    }

    /// Keeps a start in the TOML file beside a user's picture. Other tracks keep their own.
    pub fn save_start(&self, assets: &Assets, start: Pose) -> Result<(), Fault> {
        let Self::File(_) = self else { return Ok(()) };
        let (file, text) = self.notes(assets)?;
        notes::save_start(&file, &text, start)
    }

    /// A fault of the track as a whole.
    pub fn fault(&self, assets: &Assets, cause: impl std::fmt::Display) -> Fault {
        match self {
            Self::Named(name) => Fault::new(assets.path(&asset(name, "png")), cause),
            Self::File(path) => Fault::new(path, cause),
            Self::Random { .. } => Fault::new(self.name(), cause),
        }
    }

    /// The TOML file and its text, which is empty if there is none.
    fn notes(&self, assets: &Assets) -> Result<(PathBuf, String), Fault> {
        match self {
            Self::Named(name) => {
                let name = asset(name, "toml");
                Ok((assets.path(&name), assets.text(&name)?))
            }
            Self::File(path) => {
                let file = notes_beside(path);
                let text = file.exists().then(|| files::read_text(&file, files::SETTINGS_LIMIT));
                Ok((file, text.transpose()?.unwrap_or_default()))
            }
            Self::Random { .. } => Ok(Default::default()),
        }
    }
}

fn asset(name: &str, extension: &str) -> String {
    format!("car/tracks/{name}.{extension}")
}

fn notes_beside(picture: &Path) -> PathBuf {
    let (usual, loud) = (picture.with_extension("toml"), picture.with_extension("TOML"));
    if !usual.exists() && loud.exists() { loud } else { usual }
}

fn is_ros_map(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS[..2])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
