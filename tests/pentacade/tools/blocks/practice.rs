//! Painting, choosing pieces, undo and redo.

use pentacade::sim::blocks::{Action::*, Cell, Edit, Intent, Kind, Mode, Slot, bot::Advice};

use super::run::Run;

fn edit<'a>(run: &'a mut Run, edits: &[Edit]) -> &'a mut Run {
    run.game.step(run.game.rules(&run.tuning), Intent::default(), edits, &mut |_| {});
    run
}

fn paint(x: u8, y: u8) -> Edit {
    Edit::Paint { x, y, cell: Cell::Garbage }
}

#[test]
fn nothing_falls_or_locks_by_itself() {
    let mut run = Run::new(Mode::Practice, "", "T");
    assert_eq!(run.wait(300).piece().y, 19);
    assert_eq!(run.hold(&[SoftDrop], 600).piece().y, 0);
    assert_eq!(run.tally().pieces, 0);
}

#[test]
fn undo_and_redo_step_through_the_pieces() {
    let mut run = Run::new(Mode::Practice, "###....###", "IOT");
    let start = run.game.player.clone();
    let end = run.tap(&[HardDrop, Hold, HardDrop]).game.player.clone();
    assert_eq!(run.tap(&[Undo, Undo, Undo]).tally(), &start.tally);
    assert_eq!((run.rows(), run.piece().kind), ("###....###".into(), Kind::I));
    assert_eq!(run.tap(&[Redo, Redo, Redo]).game.player.field, end.field);
    assert_eq!(run.game.player.queue, end.queue);
    assert_eq!(run.tap(&[Undo, HardDrop, Redo]).rows(), "....OO.... ....OO....");
}

#[test]
fn a_stroke_of_paint_is_one_step_and_spares_the_piece() {
    let mut run = Run::new(Mode::Practice, "", "T");
    edit(&mut run, &[paint(0, 0), paint(4, 19), paint(10, 0), paint(0, 200)]);
    assert_eq!(edit(&mut run, &[paint(1, 0)]).rows(), "##........");
    assert_eq!(run.tap(&[Undo]).rows(), "");
}

#[test]
fn painted_full_rows_clear_at_the_next_lock() {
    let mut run = Run::new(Mode::Practice, &"########## ".repeat(6), "I");
    assert_eq!(run.tap(&[HardDrop]).rows(), "...IIII...");
    assert_eq!(run.tally().lines, 6);
}

#[test]
fn any_slot_can_take_another_piece_but_only_in_practice() {
    let edits = [Edit::Cycle(Slot::Hold), Edit::Cycle(Slot::Preview(0)), paint(0, 0)];
    let mut run = Run::new(Mode::Practice, "", "ZT");
    assert_eq!(edit(&mut run, &edits).tap(&[OtherPiece]).piece().kind, Kind::I);
    assert_eq!(run.game.player.queue.held, Some(Kind::I));
    assert_eq!(run.tap(&[HardDrop]).piece().kind, Kind::L);
    let mut sprint = Run::new(Mode::Sprint, "", "ZT");
    assert_eq!(edit(&mut sprint, &edits).tap(&[OtherPiece]).piece().kind, Kind::Z);
    assert_eq!(sprint.rows(), "");
}

#[test]
fn the_hint_finds_a_spin_through_hold_and_its_keys_make_it() {
    let rows = "####...... ###...#### ####.#####";
    let mut run = Run::tuned(Mode::Practice, rows, "OT", "previews=1");
    let mut advice = Advice::new(run.game.player.view(), run.rules()).unwrap();
    let (placement, keys) = advice.think(run.game.player.view(), run.rules()).unwrap();
    for key in keys {
        run.step(key.tap());
    }
    assert_eq!((run.locks()[0].piece, run.tally().attack), (placement.piece, 4));
}

#[test]
fn undo_takes_back_only_the_last_stroke() {
    let mut run = Run::new(Mode::Practice, "", "T");
    edit(&mut run, &[Edit::NewStroke, paint(0, 0), paint(1, 0), Edit::NewStroke, paint(5, 0)]);
    assert_eq!(run.tap(&[Undo]).rows(), "##........");
}

#[test]
fn erasing_what_blocks_the_start_brings_a_piece() {
    let mut run = Run::new(Mode::Practice, &"....#..... ".repeat(21), "TI");
    assert_eq!(run.game.player.falling.piece(), None);
    let erase = Edit::Paint { x: 4, y: 20, cell: Cell::Empty };
    assert_eq!(edit(&mut run, &[erase]).piece().kind, Kind::I);
}

#[test]
fn rows_to_dig_wait_for_room_under_a_high_board() {
    let run = Run::new(Mode::Dig, &"#########. ".repeat(12), "T");
    assert_eq!((run.game.player.field.board().height(), run.piece().kind), (18, Kind::T));
}
