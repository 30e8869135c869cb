//! A board file that is dropped on the window starts the run afresh on that board.

use super::{Blocks, PLAYING};
use crate::{shared::prelude::*, sim::blocks as sim};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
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
                commands.trigger(Retry);
            }
            Err(fault) => _ = notices.write(Notice(fault.to_string())),
        }
    }
}
