//! Lists of rows, worked by keyboard, pad or mouse.
//!
//! A page is a function of the world. It is called every frame, and drawn again when it differs.

mod draw;
mod navigation;
mod page;

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use bevy::prelude::*;

pub(super) use navigation::Repeater;
pub(super) use page::{Page, Row, Turn};

use crate::shared::run::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menus>().add_plugins((navigation::plugin, draw::plugin));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// In the middle, with the game paused.
    Dialog,
    /// At the side, while play goes on.
    Side,
}

impl Place {
    const ALL: [Self; 2] = [Self::Dialog, Self::Side];
}

#[derive(Resource, Default)]
pub struct Menus([Menu; 2]);

#[derive(Default)]
pub struct Menu {
    /// The open pages, each with its selected row. The last is shown.
    stack: Vec<(Arc<dyn Fn(&World) -> Page + Send + Sync>, usize)>,
    shown: Option<Page>,
    /// Whether it ignores this frame's input.
    pub(super) is_deaf: bool,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// The title of the page on screen, and the label of its selected row.
    pub fn selection(&self) -> Option<(&str, &str)> {
        let page = self.shown.as_ref()?;
        Some((&page.title, &page.rows.get(self.stack.last()?.1)?.label))
    }

    pub(super) fn open(&mut self, page: impl Fn(&World) -> Page + Send + Sync + 'static) {
        self.stack.push((Arc::new(page), 0));
    }

    pub(super) fn back(&mut self) {
        self.stack.pop();
    }

    pub(super) fn close(&mut self) {
        self.stack.clear();
    }

    /// The top page as the world now makes it, and its selected row.
    fn page(&self, world: &World) -> Option<(Page, usize)> {
        let (make, selected) = self.stack.last()?;
        let mut page = make(world);
        // For the mouse. Pause has its own way back, and the side panel has its key.
        let is_nested = self.stack.len() > 1 || **world.resource::<State<Screen>>() == Screen::Menu;
        if is_nested && page.on_back.is_none() {
            page.rows.push(Row::button("Go back", |world| dialog(world).back()));
        }
        let selected = page.rows.len().saturating_sub(1).min(*selected);
        Some((page, selected))
    }
}

impl Index<Place> for Menus {
    type Output = Menu;

    fn index(&self, place: Place) -> &Menu {
        &self.0[place as usize]
    }
}

impl IndexMut<Place> for Menus {
    fn index_mut(&mut self, place: Place) -> &mut Menu {
        &mut self.0[place as usize]
    }
}

pub(super) fn dialog(world: &mut World) -> &mut Menu {
    &mut world.resource_mut::<Menus>().into_inner()[Place::Dialog]
}

pub(super) fn dialog_is_open(menus: Res<Menus>) -> bool {
    menus[Place::Dialog].is_open()
}
