//! A board file that is dropped on the window starts the run afresh on that board.

use super::{Blocks, PLAYING, practice::Painted};
use crate::{shared::prelude::*, sim::blocks as sim};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(OnExit(PLAYING), forget_board)
        .add_systems(Update, open_dropped_board.run_if(in_state(PLAYING)));
}

fn open_dropped_board(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut flags: ResMut<Flags<Blocks>>,
    mut notices: MessageWriter<Notice>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = drop else { continue };
        let board = path_buf.display().to_string();
        match sim::Setup::read_board(&board) {
            Ok(_) => {
                flags.board = Some(board);
                commands.remove_resource::<Painted>();
                commands.remove_resource::<Unsaved>();
                commands.trigger(Retry);
            }
            Err(fault) => _ = notices.write(Notice(fault.to_string())),
        }
    }
}

/// So that the menu starts every mode on an empty field.
fn forget_board(mut commands: Commands, mut flags: ResMut<Flags<Blocks>>) {
    (flags.board, flags.queue) = (None, None);
    commands.remove_resource::<Painted>();
}
