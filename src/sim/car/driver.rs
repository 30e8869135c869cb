//! A trained driver and its JSON file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Network, Rig};
use crate::data::{Assets, Fault, Tuning as _, files};

const VERSION: u32 = 1;

/// A network, and all that it needs to drive as it did in training.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    /// How many generations it took.
    pub generations: u32,
    /// The car and the beams that it was trained with.
    pub rig: Rig,
    pub network: Network,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u32,
    #[serde(flatten)]
    driver: &'a Driver,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Driver {
    /// The asset that holds the driver of `--bot`.
    pub const BUILT_IN: &str = "car/driver.json";

    /// The driver of `--bot`.
    pub fn built_in(assets: &Assets) -> Result<Self, Fault> {
        Self::parse(&assets.path(Self::BUILT_IN), &assets.text(Self::BUILT_IN)?)
    }

    pub fn load(file: &Path) -> Result<Self, Fault> {
        Self::parse(file, &files::read_text(file, files::SETTINGS_LIMIT)?)
    }

    pub fn save(&self, file: &Path) -> Result<(), Fault> {
        let json = serde_json::to_string_pretty(&Versioned { version: VERSION, driver: self });
        files::write(file, (json.map_err(|error| Fault::new(file, error))? + "\n").as_bytes())
    }

    /// Checks a driver that came from a file or a replay.
    pub fn verify(&self) -> Result<(), String> {
        self.rig.verify()?;
        if !self.network.suits(self.rig.beams.angles.len()) {
            return Err("its network does not suit its beams; train it again".into());
        }
        Ok(())
    }

    fn parse(file: &Path, text: &str) -> Result<Self, Fault> {
        let malformed = |error: serde_json::Error| {
            let (line, column) = (error.line(), error.column());
            let cause = error.to_string().replace(&format!(" at line {line} column {column}"), "");
            let message = format!("is not a driver: {cause}; `pentacade train` makes one");
            Fault::new(file, message).at(line, column.max(1))
        };
        let Header { version } = serde_json::from_str(text).map_err(malformed)?;
        if version != VERSION {
            let cause = format!("is a driver of version {version}; update Pentacade to read it");
            return Err(Fault::new(file, cause));
        }
        let driver: Self = serde_json::from_str(text).map_err(malformed)?;
        driver.verify().map_err(|cause| Fault::new(file, cause))?;
        Ok(driver)
    }
}
