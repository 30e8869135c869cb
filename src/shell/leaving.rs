//! The ways out of a game, which ask first if anything would be lost.

use bevy::prelude::*;

use super::menu::{Page, Row, dialog};
use crate::shared::{prelude::*, run::lifecycle};

pub fn go_home(world: &mut World) {
    ask_then(world, |world| {
        dialog(world).close();
        lifecycle::leave(world);
    });
}

pub fn quit(world: &mut World) {
    ask_then(world, |world| {
        world.write_message(AppExit::Success);
    });
}

fn ask_then(world: &mut World, deed: fn(&mut World)) {
    let Some(Unsaved(what)) = world.get_resource::<Unsaved>() else { return deed(world) };
    let note = format!("This would lose {what}.");
    let stay = |world: &mut World| dialog(world).back();
    dialog(world).open(move |_| {
        let rows = [Row::button("Stay", stay), Row::button("Leave anyway", deed)];
        Page::new("Not saved", Ink::Red, rows.map(|row| row.with_note(&note)).into()).on_back(stay)
    });
}
