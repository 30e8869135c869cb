//! What a menu shows, and what its rows do.

use std::sync::Arc;

use bevy::prelude::*;

use crate::shared::assets::Ink;

#[derive(Clone, PartialEq)]
pub struct Page {
    pub title: String,
    pub accent: Ink,
    /// A picture, and the part of it to show.
    pub badge: Option<(Handle<Image>, Option<Rect>)>,
    pub figures: Vec<(&'static str, String)>,
    pub rows: Vec<Row>,
    /// What going back does, if not to show the page before.
    pub(super) on_back: Option<Deed>,
}

impl Page {
    pub fn new(title: impl Into<String>, accent: Ink, rows: Vec<Row>) -> Self {
        Self { title: title.into(), accent, badge: None, figures: Vec::new(), rows, on_back: None }
    }

    pub fn on_back(self, deed: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { on_back: Some(Deed(Arc::new(move |world, _| deed(world)))), ..self }
    }
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Shown under the list while the row is selected.
    pub note: String,
    /// The colour of a value that needs a look.
    pub flag: Option<Ink>,
    pub(super) kind: Kind,
    pub(super) deed: Deed,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Button,
    Choice,
    /// How far along it is, from 0 to 1.
    Slider(f32),
}

/// What is done to a choice or a slider.
#[derive(Clone, Copy)]
pub enum Turn {
    By(i32),
    /// To a share of its range.
    To(f32),
}

#[derive(Clone)]
pub(super) struct Deed(pub Arc<dyn Fn(&mut World, Turn) + Send + Sync>);

/// Deeds cannot be seen, so they never make a page differ.
impl PartialEq for Deed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Row {
    pub fn button(
        label: impl Into<String>,
        press: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::new(label, Kind::Button, move |world, _| press(world))
    }

    /// A button that opens a page.
    pub fn link(
        label: impl Into<String>,
        page: impl Fn(&World) -> Page + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::button(label, move |world| super::dialog(world).open(page.clone()))
    }

    pub fn choice(
        label: impl Into<String>,
        values: &[&str],
        chosen: usize,
        choose: impl Fn(&mut World, usize) + Send + Sync + 'static,
    ) -> Self {
        let count = values.len();
        let row = Self::new(label, Kind::Choice, move |world, turn| {
            let step = if matches!(turn, Turn::By(..0)) { count - 1 } else { 1 };
            choose(world, (chosen + step) % count);
        });
        row.with_value(values.get(chosen).copied().unwrap_or_default())
    }

    pub fn switch(
        label: impl Into<String>,
        is_on: bool,
        set: impl Fn(&mut World, bool) + Send + Sync + 'static,
    ) -> Self {
        Self::choice(label, &["off", "on"], is_on.into(), move |world, it| set(world, it == 1))
    }

    pub fn slider(
        label: impl Into<String>,
        share: f32,
        turn: impl Fn(&mut World, Turn) + Send + Sync + 'static,
    ) -> Self {
        Self::new(label, Kind::Slider(share.clamp(0.0, 1.0)), turn)
    }

    pub fn with_value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn with_flag(self, flag: Option<Ink>) -> Self {
        Self { flag, ..self }
    }

    fn new(
        label: impl Into<String>,
        kind: Kind,
        deed: impl Fn(&mut World, Turn) + Send + Sync + 'static,
    ) -> Self {
        let (label, deed) = (label.into(), Deed(Arc::new(deed)));
        Self { label, value: String::new(), note: String::new(), flag: None, kind, deed }
    }
}
