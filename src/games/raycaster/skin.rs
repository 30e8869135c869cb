//! Keeps the level's textures loaded, wherever they are and whenever they are saved.

use super::{Frame, PLAYING, level::Stage};
use crate::{
    shared::prelude::*,
    sim::raycaster::{Map, Origin, render},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(PLAYING), drop_skin).add_systems(
        Update,
        (load_skin, (reload_skin, tint_fog).run_if(resource_exists::<Skin>))
            .chain()
            .in_set(Frame::Prepare),
    );
}

#[derive(Resource, Deref)]
pub struct Skin {
    #[deref]
    skin: render::Skin,
    /// The map that it was loaded for.
    map: Map,
}

impl Skin {
    /// Textures depend on a map's keys, and on its folder if it has one.
    fn fits(&self, map: &Map) -> bool {
        let is_file = |map: &Map| matches!(map.origin, Origin::File(_));
        self.map.cub.keys() == map.cub.keys()
            && (self.map.origin == map.origin || !is_file(&self.map) && !is_file(map))
    }

    fn watch(&self, files: &mut Files) {
        self.sources.iter().for_each(|source| files.watch(source));
    }

    fn forget(&self, files: &mut Files) {
        self.sources.iter().for_each(|source| files.forget(source));
    }
}

fn load_skin(
    mut commands: Commands,
    stage: Single<&Stage>,
    old: Option<Res<Skin>>,
    mut files: ResMut<Files>,
) {
    if old.as_ref().is_some_and(|old| old.fits(&stage.map)) {
        return;
    }
    let skin =
        Skin { skin: render::Skin::load(&stage.map, files.assets()), map: stage.map.clone() };
    skin.warnings.iter().for_each(|fault| warn!("{fault}"));
    old.inspect(|old| old.forget(&mut files));
    skin.watch(&mut files);
    commands.insert_resource(skin);
}

fn reload_skin(mut skin: ResMut<Skin>, mut files: ResMut<Files>) {
    let load = |assets: &_| {
        let new = render::Skin::load(&skin.map, assets);
        // A texture that was good stays, rather than give way to a stand-in.
        let was_bad = |fault: &Fault| skin.warnings.iter().any(|old| old.place == fault.place);
        new.warnings.iter().find(|fault| !was_bad(fault)).cloned().map_or(Ok(new), Err)
    };
    if let Some(new) = skin.sources.iter().find_map(|source| files.reload(source, load)) {
        skin.forget(&mut files);
        skin.skin = new;
        skin.watch(&mut files);
    }
}

fn tint_fog(mut skin: ResMut<Skin>, theme: Res<Theme>) {
    let night = theme[Ink::Night].to_srgba().to_u8_array_no_alpha();
    skin.reborrow().map_unchanged(|skin| &mut skin.skin.fog).set_if_neq(night);
}

fn drop_skin(world: &mut World) {
    if let Some(skin) = world.remove_resource::<Skin>() {
        skin.forget(&mut world.resource_mut());
    }
}
