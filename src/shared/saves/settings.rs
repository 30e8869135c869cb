//! The player's settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize};

use super::Saver;
use crate::{data::store::StoredToml, shared::input::Binding};

/// Change them with [`Settings::change`], which also saves.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to 1, as are the two that it scales.
    pub volume: f32,
    pub game_volume: f32,
    pub menu_volume: f32,
    pub full_screen: bool,
    /// No screen shake, and fewer particles.
    pub reduced_motion: bool,
    /// A factor on each game's own rate.
    pub mouse_sensitivity: f32,
    /// The share of a stick's or a trigger's travel that does nothing.
    pub dead_zone: f32,
    /// Bindings that replace those of the assets, by game and by control.
    pub controls: BTreeMap<String, BTreeMap<String, Vec<Binding>>>,
    /// Tuning that is a matter of taste, by game and by key.
    #[serde(deserialize_with = "savable")]
    pub tuning: Preferences,
}

type Preferences = BTreeMap<String, BTreeMap<String, serde_json::Value>>;

/// Leaves out `inf` and `nan`: they read as null, with which no later change could be saved.
fn savable<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Preferences, D::Error> {
    let mut games = Preferences::deserialize(deserializer)?;
    for values in games.values_mut() {
        values.retain(|_, value| toml::Value::try_from(&*value).is_ok());
    }
    Ok(games)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 0.8,
            game_volume: 1.0,
            menu_volume: 1.0,
            full_screen: false,
            reduced_motion: false,
            mouse_sensitivity: 1.0,
            dead_zone: 0.2,
            controls: default(),
            tuning: default(),
        }
    }
}

impl StoredToml for Settings {
    const FORMAT: u32 = 1;
}

impl Settings {
    pub(super) const FILE: &str = "settings.toml";

    /// Makes a change here and in the file, where another copy of the program may have made others.
    pub fn change(world: &mut World, change: impl Fn(&mut Self) + Send + 'static) {
        change(&mut world.resource_mut());
        world.resource::<Saver>().save(move |store| {
            store.update(Self::FILE, |saved: Option<Self>| {
                let mut settings = saved.unwrap_or_default();
                change(&mut settings);
                Some(settings)
            });
        });
    }
}
