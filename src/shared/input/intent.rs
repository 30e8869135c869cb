//! Turns the controls into one intent a tick. No press is lost or doubled at any frame rate.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Attention, ControlSystems, Controls, bindings::names, controls::button_named};
use crate::{
    data::{Action, Intent},
    shared::{
        game::Game,
        run::{Input, Pilot, Run, playing, tweak_loop},
        tick::{Tick, TickSystems},
    },
};

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let is_at_the_controls = |run: Res<Run>| matches!(run.pilot, Pilot::Player | Pilot::Bot);
    app.add_systems(
        PreUpdate,
        (tweak_loop::stop.run_if(takes_over::<G>), queue_presses::<G>)
            .chain()
            .in_set(ControlSystems::Queue)
            .run_if(playing::<G>),
    )
    .add_systems(
        Tick,
        take_intent::<G>
            .in_set(TickSystems::Listen)
            .run_if(playing::<G>.and_then(is_at_the_controls)),
    );
}

/// Presses that no tick has taken yet, oldest first.
#[derive(Resource, Default)]
pub(in crate::shared) struct PressQueue(VecDeque<&'static str>);

fn play_presses<A: Action>(controls: &Controls) -> impl Iterator<Item = &'static str> {
    controls.presses.iter().copied().filter(|name| names::<A>().contains(name))
}

/// A fresh press, or a stick that leaves its dead zone. What was held all along does not count.
fn takes_over<G: Game>(
    controls: Res<Controls>,
    attention: Res<Attention>,
    mut was_pushed: Local<bool>,
) -> bool {
    let is_pushed = G::Action::AXES.iter().any(|axis| controls.axis(axis.action) != 0.0);
    let is_new_push = !std::mem::replace(&mut *was_pushed, is_pushed) && is_pushed;
    *attention == Attention::Game
        && (is_new_push || play_presses::<G::Action>(&controls).next().is_some())
}

fn queue_presses<G: Game>(
    controls: Res<Controls>,
    attention: Res<Attention>,
    run: Res<Run>,
    mut queue: ResMut<PressQueue>,
) {
    if *attention == Attention::Game && run.pilot == Pilot::Player && run.is_live() {
        queue.0.extend(play_presses::<G::Action>(&controls));
    } else {
        queue.0.clear();
    }
}

fn take_intent<G: Game>(
    controls: Res<Controls>,
    run: Res<Run>,
    mut queue: ResMut<PressQueue>,
    mut input: ResMut<Input<G>>,
) {
    // A bot starts from a blank one.
    input.0 = if run.pilot == Pilot::Player { queue.take(&controls) } else { default() };
}

impl PressQueue {
    fn take<A: Action>(&mut self, controls: &Controls) -> Intent<A> {
        let mut taken = Vec::new();
        while let Some(name) = self.0.pop_front_if(|name| !must_wait::<A>(name, &taken)) {
            taken.push(name);
        }
        let mut intent = Intent::default();
        for &(button, name) in A::BUTTONS {
            // A button is not held before its press has had its tick.
            let is_held = controls.held(button) && !self.0.contains(&name);
            intent = intent.with_pressed(button, taken.contains(&name)).with_held(button, is_held);
        }
        for axis in A::AXES {
            // A tap that is over already still pushes for one tick.
            let [low, high] = axis.ends.map(|end| match controls.strength(end) {
                0.0 if taken.contains(&end) => 1.0,
                strength => strength,
            });
            intent = intent.with_axis(axis.action, high - low);
        }
        intent
    }
}

fn must_wait<A: Action>(name: &str, taken: &[&str]) -> bool {
    taken.iter().any(|&earlier| {
        let buttons = button_named::<A>(name).zip(button_named(earlier));
        name == earlier || buttons.is_some_and(|(button, earlier)| button.waits_after(earlier))
    })
}
