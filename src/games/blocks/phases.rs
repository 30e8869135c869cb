//! A tick: each system takes every side through one phase of the rules.

use super::{
    Blocks, BlocksState, PLAYING,
    player::{
        AutoShift, Bot, Buttons, Clock, Falling, Field, Garbage, Queue, Rival, Rulebook, Side,
        Tally, You, can_end, mode_of,
    },
};
use crate::{
    shared::prelude::*,
    sim::blocks::{self as sim, bot::Skill},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Moment>().add_systems(
        Tick,
        (
            let_bot_play.in_set(TickSystems::Decide).run_if(bot_plays),
            (take_input, let_rival_play, hold_piece, turn_piece, shift_piece, tick_fall_timer)
                .chain()
                .in_set(TickSystems::Move),
            (lock_piece, enter_piece, trade_garbage).chain().in_set(TickSystems::Collide),
            (tick_clock, judge_outcome).chain().in_set(TickSystems::Resolve),
        )
            .run_if(in_state(PLAYING)),
    );
}

/// What has just happened on one side, for sound and effects.
#[derive(Message, Clone, Copy)]
pub struct Moment {
    pub side: Entity,
    pub event: sim::Event,
}

fn report(moments: &mut MessageWriter<Moment>, side: Entity) -> impl FnMut(sim::Event) {
    move |event| _ = moments.write(Moment { side, event })
}

fn let_bot_play(
    you: Single<(Side, &mut Bot), With<You>>,
    book: Rulebook,
    mut input: ResMut<Input<Blocks>>,
) {
    let ((side, mut bot), rules) = (you.into_inner(), book.rules());
    input.0 = bot.play(side.view(), Skill::of_player(rules.tuning), rules);
}

fn take_input(mut buttons: Single<&mut Buttons, With<You>>, input: Res<Input<Blocks>>) {
    buttons.0 = input.0;
}

fn let_rival_play(rival: Single<(Side, &Rival, &mut Bot, &mut Buttons)>, book: Rulebook) {
    let ((side, rival, mut bot, mut buttons), rules) = (rival.into_inner(), book.rules());
    buttons.0 = bot.play(side.view(), Skill::of_rival(rival.strength, rules.tuning), rules);
}

fn hold_piece(
    sides: Query<(Entity, &mut Falling, &mut Queue, &Field, &Buttons)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    for (side, mut falling, mut queue, field, buttons) in sides {
        let report = &mut report(&mut moments, side);
        falling.hold(&mut queue, field.board(), buttons.0, book.rules(), report);
    }
}

fn turn_piece(
    sides: Query<(Entity, &mut Falling, &Field, &Buttons)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    for (side, mut falling, field, buttons) in sides {
        falling.turn(field.board(), buttons.0, book.rules(), &mut report(&mut moments, side));
    }
}

fn shift_piece(
    sides: Query<(Entity, &mut Falling, &mut AutoShift, &Field, &Buttons)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    for (side, mut falling, mut auto_shift, field, buttons) in sides {
        let report = &mut report(&mut moments, side);
        falling.shift(&mut auto_shift, field.board(), buttons.0, book.rules(), report);
    }
}

fn tick_fall_timer(
    sides: Query<(Entity, &mut Falling, &mut Tally, &Field, &Buttons)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    for (side, mut falling, mut tally, field, buttons) in sides {
        let report = &mut report(&mut moments, side);
        falling.fall(field.board(), &mut tally, buttons.0, book.rules(), report);
    }
}

fn lock_piece(
    sides: Query<(Entity, &mut Falling, &mut Field, &mut Tally, &mut Garbage)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    for (side, mut falling, mut field, mut tally, mut garbage) in sides {
        let report = &mut report(&mut moments, side);
        sim::lock_piece(&mut falling, &mut field, &mut tally, &mut garbage, book.rules(), report);
    }
}

fn enter_piece(
    sides: Query<(Entity, &mut Falling, &mut Queue, &Field)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    for (side, mut falling, mut queue, field) in sides {
        falling.enter(&mut queue, field.board(), book.rules(), &mut report(&mut moments, side));
    }
}

fn trade_garbage(
    mut sides: Query<(Entity, &mut Garbage)>,
    book: Rulebook,
    mut moments: MessageWriter<Moment>,
) {
    if let Some([(one, mut ones), (other, mut others)]) = sides.iter_combinations_mut().fetch_next()
    {
        ones.receive(&mut others, book.rules(), &mut report(&mut moments, one));
        others.receive(&mut ones, book.rules(), &mut report(&mut moments, other));
    }
}

fn tick_clock(mut clock: Single<&mut Clock>, mut state: ResMut<NextState<BlocksState>>) {
    if clock.countdown == 1 {
        state.set(BlocksState::Stacking);
    }
    clock.tick();
}

fn judge_outcome(
    you: Single<(&Falling, &Tally, &Garbage, &Clock)>,
    rival: Option<Single<&Falling, With<Rival>>>,
    tuning: Res<Tuned<Blocks>>,
    mut run: ResMut<Run>,
    mut state: ResMut<NextState<BlocksState>>,
) {
    let (falling, tally, garbage, clock) = *you;
    let rival = rival.map(|rival| &rival.into_inner().0);
    let rules = sim::Rules { mode: mode_of(&run), tuning: &tuning };
    if sim::Outcome::of(falling, tally, garbage, rival, clock.0, rules).is_some() && can_end(&run) {
        run.over = true;
        state.set(BlocksState::Ended);
    }
}
