//! The controls pages: what is bound to what, what conflicts, and binding afresh.

use bevy::prelude::*;

use super::{
    Menus, Place, ShellSystems,
    menu::{Page, Row},
    pages::sentence,
};
use crate::shared::{
    cartridge::Catalog,
    input::{Binding, Bindings, Labels, SHELL, Section},
    prelude::*,
};

/// Every key and button may be the answer, so waiting is the way to cancel.
const PATIENCE_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        capture_press.in_set(ShellSystems::Capture).run_if(resource_exists::<Asking>),
    );
}

/// The control that the next press will be bound to.
#[derive(Resource)]
struct Asking {
    section: &'static str,
    control: &'static str,
    bindings: Vec<Binding>,
    seconds_left: f32,
}

pub fn sections(world: &World) -> Page {
    let games =
        world.resource::<Catalog>().iter().map(|game| (game.info().name, game.info().title));
    let rows = games
        .chain([(SHELL, "Menus and tools")])
        .map(|(section, title)| Row::link(title, move |world| controls(world, section, title)));
    Page::new("Controls", Ink::Cream, rows.collect())
}

fn controls(world: &World, section: &'static str, title: &str) -> Page {
    let (all, labels) = (world.resource::<Bindings>(), world.resource::<Labels>());
    let asking = world.get_resource::<Asking>().map(|asking| asking.control);
    // What the assets bind to nothing, such as the mouse's own axis, is not for binding.
    let is_offered = |name| all[section].controls.iter().any(|it| it.0 == name && !it.1.is_empty());
    let offered = all[section].in_force(world.resource()).filter(|it| is_offered(it.0));
    let rows = offered.map(|(control, bindings)| {
        let at_hand = bindings.iter().filter(|&&binding| labels.is_at_hand(binding));
        let names: Vec<_> = at_hand.map(|&binding| labels.of(binding)).collect();
        let rivals = conflicts(all, world.resource(), section, control);
        let bindings = bindings.to_vec();
        let row = Row::button(label_of(control), move |world| {
            let bindings = bindings.clone();
            world.insert_resource(Asking {
                section,
                control,
                bindings,
                seconds_left: PATIENCE_SECONDS,
            });
        });
        if asking == Some(control) {
            let note = "Press a key or a button, or wait to leave it as it is.";
            row.with_value("press…").with_flag(Some(Ink::Gold)).with_note(note)
        } else if rivals.is_empty() {
            row.with_value(names.join(", "))
                .with_note("Choose a control to bind it to something else.")
        } else {
            let note = format!("Conflicts with: {}.", rivals.join(", "));
            row.with_value(format!("! {}", names.join(", ")))
                .with_flag(Some(Ink::Red))
                .with_note(note)
        }
    });
    let reset = Row::button("Restore the defaults", move |world| {
        Settings::change(world, move |settings| drop(settings.controls.remove(section)));
    });
    Page::new(title, Ink::Cream, rows.chain([reset]).collect())
}

/// The controls that one press would work together with this one, unless the assets mean them to.
fn conflicts(all: &Bindings, settings: &Settings, section: &str, control: &str) -> Vec<String> {
    let is_for_menus = |name: &str| name.starts_with("menu_");
    let sharers = |settings: &Settings| -> Vec<&'static str> {
        let Some((_, own)) = all[section].in_force(settings).find(|it| it.0 == control) else {
            return Vec::new();
        };
        let is_live =
            |(name, _): &(&&str, &Section)| [section, **name].contains(&SHELL) || **name == section;
        all.iter()
            .filter(is_live)
            .flat_map(|(_, section)| section.in_force(settings))
            .filter(|&(name, _)| name != control && is_for_menus(name) == is_for_menus(control))
            .filter(|(_, others)| others.iter().any(|&it| own.iter().any(|own| own.overlaps(it))))
            .map(|(name, _)| name)
            .collect()
    };
    let meant = sharers(&Settings::default());
    sharers(settings).into_iter().filter(|name| !meant.contains(name)).map(label_of).collect()
}

fn label_of(control: &str) -> String {
    // A row named "Back" would be taken for the way out of the page.
    sentence(if control == "back" { "backward" } else { control })
}

fn capture_press(
    mut commands: Commands,
    mut asking: ResMut<Asking>,
    mut controls: ResMut<Controls>,
    mut menus: ResMut<Menus>,
    time: Res<Time<Real>>,
) {
    controls.spend();
    menus[Place::Dialog].is_deaf = true;
    asking.seconds_left -= time.delta_secs();
    let press = controls.raw_presses.iter().copied().find(|press| press.name().is_some());
    if press.is_some() || asking.seconds_left <= 0.0 {
        commands.remove_resource::<Asking>();
    }
    let Some(press) = press else { return };

    // It replaces the bindings of its own kind of device, and keeps their player.
    let (same_kind, mut bindings): (Vec<Binding>, Vec<Binding>) =
        asking.bindings.iter().partition(|binding| binding.is_on_pad() == press.is_on_pad());
    bindings.push(match (press, same_kind.first()) {
        (Binding::Pad(input, _), Some(&Binding::Pad(_, player))) => Binding::Pad(input, player),
        (Binding::Pad(input, _), _) => Binding::Pad(input, None),
        _ => press,
    });
    let Asking { section, control, .. } = *asking;
    commands.queue(move |world: &mut World| {
        Settings::change(world, move |settings| {
            settings
                .controls
                .entry(section.into())
                .or_default()
                .insert(control.into(), bindings.clone());
        });
    });
}
