//! The palette, and the components that keep things painted in it.

use std::{collections::BTreeMap, ops::Index};

use bevy::prelude::*;
use toml::Spanned;

use super::{Files, ReloadSystems};
use crate::{
    data::{self, Fault, files::parse_toml, unknown},
    shared::hud::HudSystems,
};

const FILE: &str = "shared/theme.toml";

pub(super) fn plugin(app: &mut App) {
    let theme = app.world_mut().resource_mut::<Files>().load(FILE, Theme::load);
    app.insert_resource(theme.unwrap_or_default())
        .add_systems(PreUpdate, reload_theme.in_set(ReloadSystems))
        .add_systems(PostUpdate, (paint_tints, paint_nodes).after(HudSystems));
}

/// The sixteen colours, from the darkest ground to the brightest text and on to the accents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Ink {
    Night, Deep, Dusk, Slate, Steel, Mist, Cream,
    Gold, Violet, Red, Cyan, Green, Orange, Blue, Pink, Plum,
}

#[rustfmt::skip]
const INK_NAMES: [&str; 16] = [
    "night", "deep", "dusk", "slate", "steel", "mist", "cream",
    "gold", "violet", "red", "cyan", "green", "orange", "blue", "pink", "plum",
];

/// The colours in force: `theme[Ink::Gold]`.
#[derive(Resource, Default)]
pub struct Theme([Color; INK_NAMES.len()]);

impl Index<Ink> for Theme {
    type Output = Color;

    fn index(&self, ink: Ink) -> &Color {
        &self.0[ink as usize]
    }
}

impl Theme {
    fn load(assets: &data::Assets) -> Result<Self, Fault> {
        let built_in = Self::default().overlaid(&data::Assets::BUILT_IN);
        built_in.unwrap_or_default().overlaid(assets)
    }

    fn overlaid(mut self, assets: &data::Assets) -> Result<Self, Fault> {
        let (path, text) = (assets.path(FILE), assets.text(FILE)?);
        let fault = |offset, cause| Fault::new(&path, cause).at_offset(&text, offset);
        for (name, hex) in parse_toml::<BTreeMap<Spanned<String>, Spanned<String>>>(&path, &text)? {
            let index = INK_NAMES.iter().position(|known| known == name.get_ref());
            let unknown = || fault(name.span().start, unknown("colour", name.get_ref(), INK_NAMES));
            let colour = Srgba::hex(hex.get_ref().trim())
                .map_err(|_| fault(hex.span().start, "write a colour as \"#rrggbb\"".into()))?;
            self.0[index.ok_or_else(unknown)?] = colour.into();
        }
        Ok(self)
    }
}

/// The colour of an entity's text, sprite or UI picture. Its alpha is left alone.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Tint(pub Ink);

/// A UI node's background, and its opacity.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Node)]
pub struct Fill(pub Ink, pub f32);

/// A UI node's border.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Node)]
pub struct Edge(pub Ink);

fn reload_theme(mut files: ResMut<Files>, mut theme: ResMut<Theme>) {
    if let Some(reloaded) = files.reload(FILE, Theme::load) {
        *theme = reloaded;
    }
}

fn paint_tints(
    theme: Res<Theme>,
    tinted: Query<(Ref<Tint>, AnyOf<(&mut TextColor, &mut Sprite, &mut ImageNode)>)>,
) {
    for (tint, (text, sprite, image)) in tinted {
        if tint.is_changed() || theme.is_changed() {
            let text = text.map(|text| &mut text.into_inner().0);
            let sprite = sprite.map(|sprite| &mut sprite.into_inner().color);
            let image = image.map(|image| &mut image.into_inner().color);
            for colour in [text, sprite, image].into_iter().flatten() {
                *colour = theme[tint.0].with_alpha(colour.alpha());
            }
        }
    }
}

fn paint_nodes(
    theme: Res<Theme>,
    mut clear: ResMut<ClearColor>,
    filled: Query<(&Fill, &mut BackgroundColor)>,
    edged: Query<(&Edge, &mut BorderColor)>,
) {
    clear.0 = theme[Ink::Night];
    for (&Fill(ink, opacity), mut background) in filled {
        background.set_if_neq(BackgroundColor(theme[ink].with_alpha(opacity)));
    }
    for (&Edge(ink), mut border) in edged {
        border.set_if_neq(BorderColor::all(theme[ink]));
    }
}
