//! A slider for each tuning value, made from its declared kind and range.

use bevy::prelude::*;
use serde_json::Value;

use super::{
    Menus, Place, ShellAction, ShellSystems,
    menu::{Page, Row, Turn},
    pages::accent,
    pressed,
};
use crate::{
    data::{
        files,
        tuning::{Field, Kind, Layer},
    },
    shared::{
        cartridge::current_game,
        prelude::*,
        tuning::{TuningStack, TuningStacks},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Menu), |mut menus: ResMut<Menus>| menus[Place::Side].close())
        .add_systems(
            PreUpdate,
            (
                toggle_panel.run_if(pressed(ShellAction::Panel)),
                save.run_if(pressed(ShellAction::PanelSave)),
            )
                .in_set(ShellSystems::Shortcuts)
                .run_if(not(in_state(Screen::Menu))),
        );
}

fn toggle_panel(mut menus: ResMut<Menus>) {
    let side = &mut menus[Place::Side];
    if side.is_open() { side.close() } else { side.open(page) }
}

pub fn page(world: &World) -> Page {
    let game = world.resource::<Run>().game;
    let stack = &world.resource::<TuningStacks>()[game];
    let values = stack.merged(&stack.preferences(game, world.resource()));
    let sliders = stack.fields.iter().flat_map(|field| {
        let key = field.key.clone();
        let value = values.0.get(&key).unwrap_or_default();
        let in_file = stack.file.0.get(&key).unwrap_or_default();
        let mut note = stack.comments.get(&key).cloned().unwrap_or_default();
        if value != in_file {
            note = format!("The file has {in_file} · {note}");
        }
        let rows = rows(&field.key, field, value, move |world, value| {
            current_stack(world).panel.0.insert(key.clone(), value);
        });
        let flag = (value != in_file).then_some(Ink::Orange);
        rows.into_iter().map(move |row| row.with_flag(flag).with_note(&note))
    });
    let changes = stack.panel.0.len();
    let buttons = [
        Row::button("Save to the file", save).with_value(format!("{changes} changed")),
        Row::button("Drop the changes", |world| current_stack(world).panel = default()),
    ];
    Page::new("Tuning", accent(world), sliders.chain(buttons).collect())
}

/// The rows that change one field: a switch, a slider, or a slider for each number of a list.
pub fn rows(
    label: &str,
    field: &Field,
    value: &Value,
    set: impl Fn(&mut World, Value) + Clone + Send + Sync + 'static,
) -> Vec<Row> {
    match value {
        Value::Bool(is_on) => {
            vec![Row::switch(label, *is_on, move |world, it| set(world, it.into()))]
        }
        Value::Array(list) => (0..list.len())
            .map(|index| {
                let (set, whole) = (set.clone(), value.clone());
                slider(
                    &format!("{label} {}", index + 1),
                    field,
                    &list[index],
                    move |world, number| {
                        let mut whole = whole.clone();
                        whole[index] = number;
                        set(world, whole);
                    },
                )
            })
            .collect(),
        _ => vec![slider(label, field, value, set)],
    }
}

fn slider(
    label: &str,
    field: &Field,
    value: &Value,
    set: impl Fn(&mut World, Value) + Send + Sync + 'static,
) -> Row {
    let (field, value) = (field.clone(), value.as_f64().unwrap_or_default());
    let (low, high) = field.range.clone().into_inner();
    let row = Row::slider(label, ((value - low) / (high - low)) as f32, move |world, turn| {
        let turned = match turn {
            Turn::By(steps) => value + f64::from(steps) * step_near(value, &field),
            Turn::To(share) => low + (high - low) * f64::from(share),
        };
        let step = step_near(turned, &field);
        // By way of text, or a tenth would come out as 0.30000000000000004.
        let turned = format!("{:.6}", (turned / step).round() * step).parse().unwrap_or(value);
        let turned: f64 = turned.clamp(low, high);
        set(world, if field.kind == Kind::Whole { (turned as u32).into() } else { turned.into() });
    });
    row.with_value(value.to_string())
}

/// The power of ten that moves a value by 1% to 10%, and does not crawl near zero.
fn step_near(value: f64, field: &Field) -> f64 {
    let span = field.range.end() - field.range.start();
    let scale = value.abs().clamp(span / 100.0, span).max(0.001);
    let step = 10_f64.powi(scale.log10().floor() as i32 - 1);
    if field.kind == Kind::Whole { step.max(1.0) } else { step }
}

fn current_stack(world: &mut World) -> &mut TuningStack {
    let game = world.resource::<Run>().game;
    world.resource_mut::<TuningStacks>().into_inner().entry(game).or_default()
}

/// The file then reloads, which clears the panel's layer.
fn save(world: &mut World) {
    let stack = &world.resource::<TuningStacks>()[world.resource::<Run>().game];
    let notice = match write_changes(world, stack) {
        Ok(()) => format!("Saved {}", stack.file_name),
        Err(fault) => format!("Not saved: {fault}"),
    };
    world.write_message(Notice(notice));
}

/// Changes only the panel's keys, in the file as it is at this moment.
fn write_changes(world: &World, stack: &TuningStack) -> Result<(), Fault> {
    let (assets, name) = (world.resource::<Files>().assets(), stack.file_name);
    let cause = "is built in; run `pentacade assets export DIR`, then play with `--assets DIR`";
    let path = assets.override_path(name).ok_or_else(|| Fault::new(name, cause))?;
    let text = assets.text(name)?;
    // A file that is in the middle of an edit is left to its editor.
    Layer::parse(&stack.fields, &path, &text)?;
    let text = stack.panel.write_into(&text).map_err(|error| Fault::new(&path, error))?;
    current_game(world).map_or(Ok(()), |game| game.check_tuning(&path, &text))?;
    files::write(&path, text.as_bytes())
}
