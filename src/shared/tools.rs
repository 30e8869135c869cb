//! Input for a game's own tools: the menus' controls, keys that repeat, and dropped files.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;

use super::prelude::*;

crate::actions! {
    /// The controls that work the menus, which are bound in every game.
    pub enum MenuKey {
        buttons {
            Up = "menu_up",
            Down = "menu_down",
            Left = "menu_left",
            Right = "menu_right",
            Confirm = "menu_confirm",
            Back = "menu_back",
        }
    }
}

impl MenuKey {
    pub const DIRECTIONS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// Repeats what is held down, as a text field does.
#[derive(SystemParam)]
pub struct Repeat<'w, 's, T: Send + Sync + 'static> {
    time: Res<'w, Time<Real>>,
    next: Local<'s, Option<(T, f32)>>,
}

impl<T: Clone + Send + Sync> Repeat<'_, '_, T> {
    const DELAY_SECONDS: f32 = 0.35;
    const SECONDS: f32 = 0.06;

    /// Call this on a press.
    pub fn start(&mut self, pressed: T) {
        *self.next = Some((pressed, self.time.elapsed_secs() + Self::DELAY_SECONDS));
    }

    /// What was last pressed, if it is still held and is due to act again.
    pub fn due(&mut self, is_held: impl FnOnce(&T) -> bool) -> Option<T> {
        let now = self.time.elapsed_secs();
        self.next.take_if(|(pressed, _)| !is_held(pressed));
        let (pressed, due) = self.next.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + Self::SECONDS;
        Some(pressed.clone())
    }
}

/// The last file that was dropped on the window, if one has been since this was last asked.
pub fn dropped_file(drops: &mut MessageReader<FileDragAndDrop>) -> Option<PathBuf> {
    let path = |drop: &FileDragAndDrop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    };
    drops.read().filter_map(path).last()
}
