//! The one font, which stands in for Bevy's default.

use bevy::{
    prelude::*,
    text::{FontAtlasSet, FontCx},
};

use super::Files;
use crate::{
    data::{self, Fault, files::SETTINGS_LIMIT},
    shared::stage::StagePixels,
};

const FILE: &str = "shared/font.ttf";

pub(super) fn plugin(app: &mut App) {
    let glyphs_are_stale = resource_changed::<StagePixels>.or_eager(resource_changed::<Twin>);
    app.init_resource::<Twin>()
        .add_systems(Update, (refresh_font, drop_glyphs.run_if(glyphs_are_stale)).chain());
}

/// A second copy of the font. Bevy looks at its fonts afresh only when one is removed.
#[derive(Resource, Default)]
struct Twin(Option<Handle<Font>>);

fn refresh_font(mut files: ResMut<Files>, mut fonts: ResMut<Assets<Font>>, mut twin: ResMut<Twin>) {
    let Some(font) = files.refresh(FILE, decode) else { return };
    if let Some(old) = twin.0.replace(fonts.add(font.clone())) {
        fonts.remove(&old);
    }
    fonts.insert(AssetId::default(), font).ok();
}

fn decode(assets: &data::Assets) -> Result<Font, Fault> {
    let font = Font::from_bytes(assets.read(FILE, SETTINGS_LIMIT)?.into_owned());
    if FontCx::default().collection.register_fonts(font.data.clone(), None).is_empty() {
        return Err(Fault::new(assets.path(FILE), "is not a TrueType or OpenType font"));
    }
    Ok(font)
}

/// Bevy would keep a sheet of glyphs for every size that the window has ever had.
fn drop_glyphs(mut sheets: ResMut<FontAtlasSet>, texts: Query<&mut TextFont>) {
    sheets.clear();
    for mut text in texts {
        text.set_changed();
    }
}
