//! Shapes, where pieces appear, and kicks.

use std::collections::BTreeSet;

use pentacade::sim::blocks::{
    Action::*, Board, Kind, Mode, Piece, Rotation, RotationSystem::Super, Turn,
};

use super::run::{Run, field};

fn cells(piece: Piece) -> BTreeSet<(i8, i8)> {
    piece.cells().into()
}

#[test]
fn every_rotation_is_a_quarter_turn_of_the_one_before() {
    for kind in Kind::ALL {
        for index in 0..4 {
            let [before, after] = [index, (index + 1) % 4]
                .map(|index| cells(Piece { kind, rotation: Rotation::ALL[index], x: 0, y: 0 }));
            assert_eq!(after, before.iter().map(|&(x, y)| (y, -x)).collect(), "{kind:?}");
        }
    }
}

#[test]
fn pieces_appear_flat_side_down_in_the_middle() {
    let outlines = [
        "...IIII...",
        "....OO.... ....OO....",
        "....T..... ...TTT....",
        ".....L.... ...LLL....",
        "...J...... ...JJJ....",
        "....SS.... ...SS.....",
        "...ZZ..... ....ZZ....",
    ];
    for (kind, rows) in Kind::ALL.into_iter().zip(outlines) {
        let mut run = Run::new(Mode::Marathon, "", &kind.letter().to_string());
        assert_eq!(run.piece().bottom(), 19);
        assert_eq!(run.tap(&[HardDrop]).rows(), rows);
    }
}

#[test]
fn turns_in_the_open_add_up_and_leave_an_o_alone() {
    for kind in "IOTLJSZ".chars() {
        let start = Run::new(Mode::Practice, "", &kind.to_string());
        let after = |buttons: &[_]| start.clone().tap(buttons).piece();
        assert_eq!(after(&[Clockwise; 4]), start.piece());
        assert_eq!(after(&[Clockwise, Anticlockwise]), start.piece());
        assert_eq!(after(&[Clockwise, Clockwise]), after(&[HalfTurn]));
        assert_eq!(cells(after(&[Clockwise])) == cells(start.piece()), kind == 'O');
    }
}

#[test]
fn a_piece_on_the_floor_kicks_upwards() {
    let mut t = Run::new(Mode::Practice, "", "T");
    assert_eq!(t.tap(&[SonicDrop, Clockwise, HardDrop]).rows(), "...T...... ...TT..... ...T......");
    let mut i = Run::new(Mode::Practice, "", "I");
    assert_eq!(
        cells(i.tap(&[SonicDrop, Clockwise]).piece()),
        [(6, 0), (6, 1), (6, 2), (6, 3)].into()
    );
}

#[test]
fn half_turns_kick_in_their_own_order() {
    let t = |rotation, x, y| Piece { kind: Kind::T, rotation, x, y };
    let turned = |board: &Board, piece| Super.turn(board, piece, Turn::Half).map(|it| it.0);
    let [north, east, south, west] = Rotation::ALL;
    assert_eq!(turned(&Board::EMPTY, t(north, 4, 0)), Some(t(south, 4, 1)));
    assert_eq!(turned(&Board::EMPTY, t(east, 0, 5)), Some(t(west, 1, 5)));
    assert_eq!(turned(&Board::EMPTY, t(west, 9, 5)), Some(t(east, 8, 5)));
    let ledge = field(".#........ .......... .......... ..........");
    assert_eq!(turned(ledge.board(), t(south, 1, 2)), Some(t(north, 1, 1)));
    let step = field(".#........");
    assert_eq!(turned(step.board(), t(east, 0, 1)), Some(t(west, 1, 3)));
}

#[test]
fn turning_a_fresh_i_over_a_high_stack_does_not_end_the_game() {
    for button in [Clockwise, Anticlockwise, HalfTurn] {
        let mut run = Run::new(Mode::Marathon, &"#########. ".repeat(19), "I");
        assert_ne!(run.tap(&[button]).piece().rotation, Rotation::North);
        assert_eq!(run.wait(5).outcome(), None);
    }
}
