//! Boards in and out: a file that is dropped on the window, and the fumen that practice exports.

use super::{
    Blocks, PLAYING, Show,
    player::{Field, History},
    practice::{Painted, Tool},
};
use crate::{
    data::files,
    shared::{prelude::*, saves::Saver, tools::dropped_file},
    sim::blocks::{self as sim, fumen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(PLAYING), forget_board).add_systems(
        Update,
        (
            open_dropped_board.after(Show::Draw).run_if(in_state(PLAYING)),
            export_board.run_if(has_attention).in_set(Show::Draw),
        ),
    );
}

/// Starts the run afresh on that board. One that was painted is exported first, so as not to be lost.
fn open_dropped_board(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut flags: ResMut<Flags<Blocks>>,
    (painted, unsaved): (Option<Res<Painted>>, Option<Res<Unsaved>>),
    saver: Res<Saver>,
) {
    let Some(board) = dropped_file(&mut drops).map(|path| path.display().to_string()) else {
        return;
    };
    if let Err(fault) = sim::Setup::read_board(&board) {
        commands.write_message(Notice(fault.to_string()));
    } else if unsaved.and(painted).is_none_or(|painted| export(&painted.0, &saver, &mut commands)) {
        flags.board = Some(board);
        commands.remove_resource::<Painted>();
        commands.trigger(Retry);
    }
}

fn export_board(
    mut commands: Commands,
    field: Single<&Field, With<History>>,
    (controls, saver): (Res<Controls>, Res<Saver>),
) {
    if controls.pressed(Tool::Export) {
        export(&field, &saver, &mut commands);
    }
}

/// Tells the player how it went, and says whether it is saved.
fn export(field: &sim::Field, saver: &Saver, commands: &mut Commands) -> bool {
    let Some(fumen) = fumen::encode(field) else {
        commands.write_message(Notice(format!("A fumen holds only {} rows", fumen::ROWS)));
        return false;
    };
    info!("{fumen}");
    // Named after its content, so that one board never replaces another.
    let name = format!("boards/{:08x}.fumen", xxhash_rust::xxh3::xxh3_64(fumen.as_bytes()) as u32);
    let path = saver.folder().unwrap_or(".".as_ref()).join(name);
    if let Err(fault) = files::write(&path, format!("{fumen}\n").as_bytes()) {
        commands.write_message(Notice(fault.to_string()));
        return false;
    }
    commands.write_message(Notice(format!("Saved the fumen as {}", path.display())));
    commands.remove_resource::<Unsaved>();
    true
}

/// So that the menu starts every mode on an empty field.
fn forget_board(mut commands: Commands, mut flags: ResMut<Flags<Blocks>>) {
    (flags.board, flags.queue) = (None, None);
    commands.remove_resource::<Painted>();
}
