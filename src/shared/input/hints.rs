//! Shows controls by what they are bound to on the device that was used last.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
};

use super::{Binding, ControlSystems, Controls, bindings::ActiveBindings};
use crate::shared::{
    assets::{Ink, Tint},
    hud::{HudSystems, TextSize, label},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Labels>()
        .init_resource::<Hints>()
        .add_systems(
            PreUpdate,
            learn_labels.after(ControlSystems::Read).before(ControlSystems::Queue),
        )
        .add_systems(PostUpdate, write_hints.in_set(HudSystems));
}

/// Controls by name, and what they do: `(&["left", "right"], "move")`.
pub type Hint = (&'static [&'static str], &'static str);

/// The hints along the bottom of the screen during play. A game may change them.
#[derive(Resource, Default, PartialEq)]
pub struct Hints(pub &'static [Hint]);

/// Fills the entity's `Text` with hints.
#[derive(Component, PartialEq)]
pub struct HintLine(pub Vec<Hint>);

#[derive(Resource, Default)]
pub struct Labels {
    on_pad: bool,
    /// What each letter key typed, which is all that can be known of the layout.
    typed: HashMap<KeyCode, String>,
}

impl Labels {
    pub fn of(&self, binding: Binding) -> &str {
        match binding {
            Binding::Key(key) if self.typed.contains_key(&key) => &self.typed[&key],
            _ => binding.label(),
        }
    }

    /// Whether the binding is on the kind of device that was used last.
    pub fn is_at_hand(&self, binding: Binding) -> bool {
        binding.is_on_pad() == self.on_pad
    }
}

fn learn_labels(
    mut keys: MessageReader<KeyboardInput>,
    controls: Res<Controls>,
    mut labels: ResMut<Labels>,
) {
    for key in keys.read() {
        if let Key::Character(typed) = &key.logical_key
            && typed.chars().all(|letter| letter.is_ascii_alphabetic())
            && !labels.of(Binding::Key(key.key_code)).eq_ignore_ascii_case(typed)
        {
            labels.typed.insert(key.key_code, typed.to_uppercase());
        }
    }
    if controls.raw_presses.last().is_some_and(|&press| !labels.is_at_hand(press)) {
        labels.on_pad ^= true;
    }
}

fn write_hints(
    mut commands: Commands,
    lines: Query<(Entity, Ref<HintLine>, &TextFont, &mut Text)>,
    bindings: Res<ActiveBindings>,
    labels: Res<Labels>,
) {
    let label_of = |control: &&str| {
        let at_hand = bindings.iter().find(|it| it.0 == *control && labels.is_at_hand(it.1));
        at_hand.map(|&(_, binding)| labels.of(binding))
    };
    for (entity, line, font, mut text) in lines {
        if !(line.is_changed() || bindings.is_changed() || labels.is_changed()) {
            continue;
        }
        commands.entity(entity).despawn_children();
        // Bevy does not notice a text losing its last span.
        text.set_changed();
        let mut gap = "";
        for (controls, deed) in &line.0 {
            let keys: Vec<_> = controls.iter().filter_map(label_of).collect();
            if keys.is_empty() && !controls.is_empty() {
                continue;
            }
            let keys =
                keys.join(if keys.iter().all(|key| key.chars().count() == 1) { " " } else { "/" });
            for (text, ink) in
                [(format!("{gap}{keys} "), Ink::Cream), (deed.to_string(), Ink::Mist)]
            {
                commands.spawn((TextSpan(text), font.clone(), Tint(ink), ChildOf(entity)));
            }
            gap = "    ";
        }
    }
}

impl HintLine {
    /// UI text that keeps showing these hints.
    pub fn label(hints: &[Hint], size: TextSize) -> impl Bundle + use<> {
        (Self(hints.to_vec()), label(String::new(), size, Ink::Mist))
    }
}
