//! What a player asks of one tick, whether that player is a person, a bot, a script or an agent.

use std::{fmt::Debug, marker::PhantomData};

use serde::{Deserialize, Serialize};

/// The steps from an axis's centre to either end.
const AXIS_STEPS: f32 = 10_000.0;

/// The things that a player can do in one game. Declare them with [`actions!`](crate::actions).
pub trait Action: Copy + Eq + Debug + Send + Sync + 'static {
    /// At most four.
    const AXES: &[Axis<Self>];
    /// Each with its name in scripts and controls. At most 32, the axes counted in.
    const BUTTONS: &[(Self, &str)];

    /// The axes count from 0, and the buttons follow.
    fn index(self) -> usize;

    /// Whether this press is put off to the next tick when it comes after `earlier`.
    /// A second press of one button always is.
    fn waits_after(self, _earlier: Self) -> bool {
        false
    }
}

/// For a game that has no commands.
impl Action for () {
    const AXES: &[Axis<Self>] = &[];
    const BUTTONS: &[(Self, &str)] = &[];

    fn index(self) -> usize {
        0
    }
}

/// An action with a value from -1 to 1.
pub struct Axis<A> {
    pub action: A,
    /// Its name in scripts.
    pub name: &'static str,
    /// The controls that push it towards -1 and towards 1.
    pub ends: [&'static str; 2],
}

/// Declares an enum of [`Action`]s. A last line `waits_after = function` is optional.
///
/// ```text
/// actions! {
///     pub enum Action {
///         axes { Run = "run" ("left", "right") }
///         buttons { Jump = "jump" }
///     }
/// }
/// ```
#[macro_export]
macro_rules! actions {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $(axes { $($axis:ident = $axis_name:literal ($low:literal, $high:literal)),* $(,)? })?
        $(buttons { $($button:ident = $button_name:literal),* $(,)? })?
        $(waits_after = $waits_after:expr)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name { $($($axis,)*)? $($($button,)*)? }

        impl $crate::data::Action for $name {
            const AXES: &[$crate::data::intent::Axis<Self>] = &[$($($crate::data::intent::Axis {
                action: Self::$axis,
                name: $axis_name,
                ends: [$low, $high],
            }),*)?];
            const BUTTONS: &[(Self, &str)] = &[$($((Self::$button, $button_name)),*)?];

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            $(fn waits_after(self, earlier: Self) -> bool {
                $waits_after(self, earlier)
            })?
        }
    };
}

/// One tick's input. A tap shorter than a tick is pressed without being held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Intent<A> {
    held: u32,
    pressed: u32,
    axes: [i16; 4],
    #[serde(skip)]
    actions: PhantomData<A>,
}

impl<A> Default for Intent<A> {
    fn default() -> Self {
        Self { held: 0, pressed: 0, axes: [0; 4], actions: PhantomData }
    }
}

impl<A: Action> Intent<A> {
    #[inline]
    pub fn held(self, button: A) -> bool {
        self.held >> button.index() & 1 == 1
    }

    /// Whether the button went down for this tick.
    #[inline]
    pub fn pressed(self, button: A) -> bool {
        self.pressed >> button.index() & 1 == 1
    }

    #[inline]
    pub fn axis(self, axis: A) -> f32 {
        (f32::from(self.axes[axis.index()]) / AXIS_STEPS).clamp(-1.0, 1.0)
    }

    #[inline]
    pub fn with_held(self, button: A, held: bool) -> Self {
        Self { held: self.held | u32::from(held) << button.index(), ..self }
    }

    #[inline]
    pub fn with_pressed(self, button: A, pressed: bool) -> Self {
        Self { pressed: self.pressed | u32::from(pressed) << button.index(), ..self }
    }

    /// Sets an axis to the nearest step, so that a recording holds exactly what the rules saw.
    #[inline]
    pub fn with_axis(mut self, axis: A, value: f32) -> Self {
        let steps = value.clamp(-1.0, 1.0) * AXIS_STEPS;
        self.axes[axis.index()] = (steps + 0.5_f32.copysign(steps)) as i16;
        self
    }

    /// Presses whatever is held now and was not held `before`.
    #[inline]
    pub fn following(self, before: Self) -> Self {
        Self { pressed: self.held & !before.held, ..self }
    }

    pub fn any_pressed(self) -> bool {
        self.pressed != 0
    }

    /// Whether nothing is held, pressed or pushed.
    pub fn is_idle(self) -> bool {
        self == Self::default()
    }
}
