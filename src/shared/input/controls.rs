//! What is pressed and held in this frame, on all devices together.

use bevy::{
    input::{gamepad::GamepadEvent, keyboard::KeyboardInput, mouse::MouseButtonInput},
    platform::collections::HashMap,
    prelude::*,
};
use leafwing_input_manager::prelude::ActionState;

use super::{
    Binding, ControlSystems,
    binding::PadInput,
    bindings::ActiveBindings,
    devices::{Control, Device},
};
use crate::{
    data::Action,
    shared::{saves::Settings, stage::Pointer},
};

/// A stick or a trigger acts as a button from this far on.
const PRESS_TRAVEL: f32 = 0.6;
/// And can press again once it is back to here, so that a tremble is one press.
const RELEASE_TRAVEL: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().add_systems(
        PreUpdate,
        (gather_desk_presses, gather_pad_presses, read_controls)
            .chain()
            .in_set(ControlSystems::Read),
    );
}

/// For menus, tools and the view. The rules get an intent instead.
#[derive(Resource, Default)]
pub struct Controls {
    /// What went down in this frame, in order, whether it is bound or not.
    pub(crate) raw_presses: Vec<Binding>,
    pub(super) presses: Vec<&'static str>,
    /// How far each control is pushed, from 0 to 1.
    travel: HashMap<&'static str, f32>,
    dead_zone: f32,
    /// Controls whose press a menu has used. They count as up until they are let go.
    spent: Vec<&'static str>,
}

impl Controls {
    /// Whether the button went down in this frame.
    pub fn pressed<A: Action>(&self, button: A) -> bool {
        self.presses.contains(&name_of(button))
    }

    /// The buttons that went down in this frame, in order.
    pub fn presses<A: Action>(&self) -> impl Iterator<Item = A> {
        self.presses.iter().filter_map(|name| button_named(name))
    }

    /// Whether a control that is none of these buttons went down in this frame.
    pub(crate) fn pressed_other_than<A: Action, B: Action>(&self) -> bool {
        let is_other =
            |name| button_named::<A>(name).is_none() && button_named::<B>(name).is_none();
        self.presses.iter().copied().any(is_other)
    }

    /// Whether the button is down.
    pub fn held<A: Action>(&self, button: A) -> bool {
        self.travel_of(name_of(button)) >= PRESS_TRAVEL
    }

    /// From -1 to 1, past the dead zone.
    pub fn axis<A: Action>(&self, axis: A) -> f32 {
        let [low, high] = A::AXES[axis.index()].ends.map(|end| self.strength(end));
        high - low
    }

    /// Keeps this frame's presses from the game: the one that starts it must not also act in it.
    pub(crate) fn spend(&mut self) {
        if !self.presses.is_empty() {
            self.spent = std::mem::take(&mut self.presses);
        }
    }

    /// Like [`held`](Self::held), but for the menu that spent the press.
    pub(crate) fn down<A: Action>(&self, button: A) -> bool {
        self.travel.get(name_of(button)).is_some_and(|&travel| travel >= PRESS_TRAVEL)
    }

    pub(super) fn strength(&self, name: &str) -> f32 {
        ((self.travel_of(name) - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0)
    }

    fn travel_of(&self, name: &str) -> f32 {
        self.travel.get(name).filter(|_| !self.spent.contains(&name)).map_or(0.0, |&it| it)
    }
}

fn name_of<A: Action>(button: A) -> &'static str {
    A::BUTTONS[button.index() - A::AXES.len()].1
}

pub(super) fn button_named<A: Action>(name: &str) -> Option<A> {
    A::BUTTONS.iter().find(|(_, known)| *known == name).map(|&(button, _)| button)
}

/// Presses come from the messages, since leafwing misses a tap that is shorter than a frame.
fn gather_desk_presses(
    mut keys: MessageReader<KeyboardInput>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut controls: ResMut<Controls>,
) {
    let keys = keys.read().filter(|key| key.state.is_pressed() && !key.repeat);
    let clicks = clicks.read().filter(|click| click.state.is_pressed());
    let keys = keys.map(|key| Binding::Key(key.key_code));
    controls.raw_presses = keys.chain(clicks.map(|click| Binding::Mouse(click.button))).collect();
}

fn gather_pad_presses(
    mut events: MessageReader<GamepadEvent>,
    devices: Query<&Device>,
    mut pushed: Local<Vec<(Entity, PadInput)>>,
    mut controls: ResMut<Controls>,
) {
    let mut presses = Vec::new();
    for event in events.read() {
        let (pad, changes) = match event {
            GamepadEvent::Button(it) => (it.entity, vec![(PadInput::Button(it.button), it.value)]),
            GamepadEvent::Axis(it) => {
                let half = |sign: f32| (PadInput::Stick(it.axis, sign), it.value * sign);
                (it.entity, vec![half(-1.0), half(1.0)])
            }
            GamepadEvent::Connection(it) => {
                pushed.retain(|&(pad, _)| pad != it.gamepad);
                continue;
            }
        };
        let Ok(&Device::Pad(player)) = devices.get(pad) else { continue };
        for (input, travel) in changes {
            if travel <= RELEASE_TRAVEL {
                pushed.retain(|&it| it != (pad, input));
            } else if travel >= PRESS_TRAVEL && !pushed.contains(&(pad, input)) {
                pushed.push((pad, input));
                presses.push((pad, input, player));
            }
        }
    }
    // A thumb that rolls from the side of a D-pad to its corner did not mean to press up.
    let is_pushed = |pad, button| pushed.contains(&(pad, PadInput::Button(button)));
    presses.retain(|&(pad, input, _)| {
        let sides = [GamepadButton::DPadLeft, GamepadButton::DPadRight];
        input != PadInput::Button(GamepadButton::DPadUp)
            || !sides.iter().any(|&it| is_pushed(pad, it))
    });
    let presses = presses.into_iter().map(|(_, input, player)| Binding::Pad(input, Some(player)));
    controls.raw_presses.extend(presses);
}

fn read_controls(
    bindings: Res<ActiveBindings>,
    states: Query<&ActionState<Control>>,
    settings: Res<Settings>,
    pointer: Res<Pointer>,
    mut controls: ResMut<Controls>,
) {
    let Controls { raw_presses, presses, travel, dead_zone, spent } = &mut *controls;
    let bound_to = |press: Binding| bindings.iter().filter(move |it| it.1.overlaps(press));
    presses.clear();
    for &press in raw_presses.iter() {
        let is_for_menu = matches!(press, Binding::Mouse(_)) && pointer.on_menu;
        if is_for_menu { &mut *spent } else { &mut *presses }
            .extend(bound_to(press).map(|it| it.0));
    }

    let farthest = |name| states.iter().map(|it| it.value(&Control(name))).fold(0.0, f32::max);
    travel.clear();
    travel.extend(bindings.iter().map(|&(name, _)| (name, farthest(name))));
    *dead_zone = settings.dead_zone.clamp(0.0, 0.9);

    // A game's controls are bound only once it has started, when that press may still be down.
    if bindings.is_changed() {
        spent.extend(travel.iter().filter(|(_, it)| **it >= PRESS_TRAVEL).map(|(name, _)| *name));
    }
    let is_down = |name: &&str| travel.get(name).is_some_and(|&it| it > RELEASE_TRAVEL);
    spent.retain(|name| is_down(name) && !presses.contains(name));
}
