//! The settings page.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{
    menu::{Page, Row, Turn},
    rebinding, tuning_panel,
};
use crate::shared::{cartridge::Catalog, prelude::*, tuning::TuningStacks};

/// Sliders move in whole twentieths.
const STEP: f32 = 0.05;

pub fn page(world: &World) -> Page {
    let settings = world.resource::<Settings>();
    let mut rows = vec![
        slider("Volume", settings, 0.0..=1.0, |it| &mut it.volume),
        slider("Game sounds", settings, 0.0..=1.0, |it| &mut it.game_volume),
        slider("Menu sounds", settings, 0.0..=1.0, |it| &mut it.menu_volume),
        switch("Full screen", settings, |it| &mut it.full_screen),
        switch("Reduced motion", settings, |it| &mut it.reduced_motion),
        slider("Mouse sensitivity", settings, 0.1..=4.0, |it| &mut it.mouse_sensitivity),
        slider("Stick dead zone", settings, 0.0..=0.5, |it| &mut it.dead_zone),
        Row::link("Controls", rebinding::sections),
    ];
    for info in world.resource::<Catalog>().iter().map(|game| game.info()) {
        if !info.preferences.is_empty() {
            rows.push(Row::link(info.title, move |world| preferences(world, info)));
        }
    }
    Page::new("Settings", Ink::Cream, rows)
}

/// The part of a game's tuning that is a matter of taste.
fn preferences(world: &World, info: &'static Info) -> Page {
    let stack = &world.resource::<TuningStacks>()[info.name];
    let values = stack.file.clone().under(&stack.preferences(info.name, world.resource()));
    let rows = info.preferences.iter().flat_map(|&(key, label)| {
        let field = stack.fields.iter().find(|field| field.key == key)?;
        let rows = tuning_panel::rows(label, field, values.0.get(key)?, move |world, value| {
            Settings::change(world, move |settings| {
                settings
                    .tuning
                    .entry(info.name.into())
                    .or_default()
                    .insert(key.into(), value.clone());
            });
        });
        Some(rows)
    });
    let reset = Row::button("Restore the defaults", |world| {
        Settings::change(world, |settings| drop(settings.tuning.remove(info.name)));
    });
    Page::new(info.title, info.accent, rows.flatten().chain([reset]).collect())
}

type Lens<T> = fn(&mut Settings) -> &mut T;

fn set<T: Copy + Send + 'static>(world: &mut World, lens: Lens<T>, value: T) {
    Settings::change(world, move |settings| *lens(settings) = value);
}

fn switch(label: &str, settings: &Settings, lens: Lens<bool>) -> Row {
    Row::switch(label, *lens(&mut settings.clone()), move |world, is_on| set(world, lens, is_on))
}

fn slider(label: &str, settings: &Settings, range: RangeInclusive<f32>, lens: Lens<f32>) -> Row {
    let ((low, high), value) = (range.into_inner(), *lens(&mut settings.clone()));
    let row = Row::slider(label, f32::inverse_lerp(low, high, value), move |world, turn| {
        let turned = match turn {
            Turn::By(steps) => value + steps as f32 * STEP,
            Turn::To(share) => low.lerp(high, share),
        };
        let turned = ((turned / STEP).round() / STEP.recip()).clamp(low, high);
        if turned != value {
            set(world, lens, turned);
        }
    });
    row.with_value(format!("{:.0}%", value * 100.0))
}
