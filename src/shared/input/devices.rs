//! Sets up leafwing: one `InputMap` for the keyboard and mouse, and one for each pad.

use bevy::{input::InputSystems, prelude::*};
use leafwing_input_manager::{InputControlKind, prelude::*};

use super::{
    Binding, ControlSystems,
    binding::PadInput,
    bindings::{ActiveBindings, choose_active_bindings},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Control>::default()).add_systems(
        PreUpdate,
        (seat_pads, fill_input_maps)
            .chain()
            .in_set(ControlSystems::Bind)
            .after(InputSystems)
            .after(choose_active_bindings),
    );
    app.world_mut().spawn((Name::new("Keyboard and mouse"), Device::Desk));
}

/// The other end of a button's axis. No device has it.
const NO_BUTTON: GamepadButton = GamepadButton::Other(u8::MAX);

/// A control as leafwing knows it: by name, and as an axis from 0 to 1.
///
/// Never as a button, since leafwing searches all pairs of those for clashes, twice a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub(super) struct Control(pub &'static str);

impl Actionlike for Control {
    fn input_control_kind(&self) -> InputControlKind {
        InputControlKind::Axis
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Device {
    Desk,
    /// With the player that it belongs to when there are two.
    Pad(usize),
}

fn seat_pads(
    mut commands: Commands,
    arrivals: Query<Entity, (With<Gamepad>, Without<Device>)>,
    devices: Query<(Entity, &Device, Has<Gamepad>)>,
) {
    let mut seated = [0; 2];
    for (entity, device, is_connected) in devices {
        match (device, is_connected) {
            (Device::Pad(player), true) => seated[*player] += 1,
            (Device::Pad(_), false) => {
                commands
                    .entity(entity)
                    .remove::<(Device, InputMap<Control>, ActionState<Control>)>();
            }
            (Device::Desk, _) => {}
        }
    }
    for pad in arrivals {
        let player = usize::from(seated[1] < seated[0]);
        seated[player] += 1;
        commands.entity(pad).insert(Device::Pad(player));
    }
}

fn fill_input_maps(
    mut commands: Commands,
    bindings: Res<ActiveBindings>,
    devices: Query<(Entity, Ref<Device>)>,
) {
    for (entity, device) in devices.iter().filter(|it| it.1.is_added() || bindings.is_changed()) {
        let mut map = InputMap::default().with_gamepad(entity);
        for &(name, binding) in bindings.iter() {
            let control = Control(name);
            match (binding, *device) {
                (Binding::Key(key), Device::Desk) => map.insert_axis(control, travel_of(key)),
                (Binding::Mouse(button), Device::Desk) => {
                    map.insert_axis(control, travel_of(button))
                }
                (Binding::Pad(_, Some(owner)), Device::Pad(player)) if owner != player => continue,
                (Binding::Pad(PadInput::Button(button), _), Device::Pad(_)) => {
                    map.insert_axis(control, travel_of(button))
                }
                (Binding::Pad(PadInput::Stick(axis, sign), _), Device::Pad(_)) => {
                    let half = GamepadControlAxis::new(axis).sensitivity(sign).at_least(0.0);
                    map.insert_axis(control, half)
                }
                _ => continue,
            };
        }
        // A fresh state, or an action that is no longer bound would stay as it last was.
        commands.entity(entity).insert((map, ActionState::<Control>::default()));
    }
}

fn travel_of(button: impl Buttonlike) -> VirtualAxis {
    VirtualAxis::new(NO_BUTTON, button)
}
