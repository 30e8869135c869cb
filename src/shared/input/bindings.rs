//! What each control is bound to: by a `controls.toml`, or over that by the settings.

use std::collections::BTreeMap;

use bevy::prelude::*;
use toml::Spanned;

use super::{Binding, ControlSystems};
use crate::{
    data::{self, Action, Fault, files::parse_toml, unknown},
    shared::{
        assets::{Files, ReloadSystems},
        run::Screen,
        saves::Settings,
    },
};

/// The section whose controls work everywhere.
pub const SHELL: &str = "shared";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bindings>().init_resource::<ActiveBindings>().add_systems(
        PreUpdate,
        (reload_controls.in_set(ReloadSystems), choose_active_bindings)
            .chain()
            .in_set(ControlSystems::Bind),
    );
}

/// The names of an action type's controls.
pub(super) fn names<A: Action>() -> Vec<&'static str> {
    let ends = A::AXES.iter().flat_map(|axis| axis.ends);
    ends.chain(A::BUTTONS.iter().map(|&(_, name)| name)).collect()
}

/// By section: the shell's, and one for each game.
#[derive(Resource, Default, Deref)]
pub struct Bindings(BTreeMap<&'static str, Section>);

#[derive(Clone)]
pub struct Section {
    name: &'static str,
    file: String,
    /// In the order of their declaration, each with the file's bindings.
    pub controls: Vec<(&'static str, Vec<Binding>)>,
}

impl Bindings {
    pub(crate) fn add_shell<A: Action, B: Action>(world: &mut World) {
        Self::add_section(world, SHELL, [names::<A>(), names::<B>()].concat());
    }

    pub(super) fn add_section(world: &mut World, name: &'static str, controls: Vec<&'static str>) {
        let controls = controls.into_iter().map(|control| (control, Vec::new())).collect();
        let unbound = Section { name, file: format!("{name}/controls.toml"), controls };
        let section = world.resource_mut::<Files>().load(&unbound.file, |it| unbound.load(it));
        world.resource_mut::<Self>().0.insert(name, section.unwrap_or(unbound));
    }
}

impl Section {
    /// Each control with its bindings, the player's own where there are any.
    pub fn in_force<'a>(
        &'a self,
        settings: &'a Settings,
    ) -> impl Iterator<Item = (&'static str, &'a [Binding])> {
        let own = settings.controls.get(self.name);
        self.controls.iter().map(move |(control, bindings)| {
            (*control, own.and_then(|own| own.get(*control)).unwrap_or(bindings).as_slice())
        })
    }

    fn load(&self, assets: &data::Assets) -> Result<Self, Fault> {
        let built_in = self.overlaid(&data::Assets::BUILT_IN);
        built_in.as_ref().unwrap_or(self).overlaid(assets)
    }

    fn overlaid(&self, assets: &data::Assets) -> Result<Self, Fault> {
        let (path, text) = (assets.path(&self.file), assets.text(&self.file)?);
        let mut section = self.clone();
        for (name, bindings) in parse_toml::<BTreeMap<Spanned<String>, _>>(&path, &text)? {
            let names = self.controls.iter().map(|(control, _)| control);
            let Some(index) = names.clone().position(|control| control == name.get_ref()) else {
                let cause = unknown("control", name.get_ref(), names);
                return Err(Fault::new(&path, cause).at_offset(&text, name.span().start));
            };
            section.controls[index].1 = bindings;
        }
        Ok(section)
    }
}

/// The bindings of the shell and of the game on screen.
#[derive(Resource, Default, PartialEq, Deref)]
pub(super) struct ActiveBindings(Vec<(&'static str, Binding)>);

fn reload_controls(mut files: ResMut<Files>, mut bindings: ResMut<Bindings>) {
    let reload = |section: &Section| files.reload(&section.file, |assets| section.load(assets));
    for section in bindings.values().filter_map(reload).collect::<Vec<_>>() {
        bindings.0.insert(section.name, section);
    }
}

pub(super) fn choose_active_bindings(
    bindings: Res<Bindings>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    mut active: ResMut<ActiveBindings>,
) {
    if !(bindings.is_changed() || settings.is_changed() || screen.is_changed()) {
        return;
    }
    let is_active = |it: &&Section| it.name == SHELL || **screen == Screen::Playing(it.name);
    let controls = bindings.values().filter(is_active).flat_map(|it| it.in_force(&settings));
    let pairs = controls.flat_map(|(control, all)| all.iter().map(move |&one| (control, one)));
    active.set_if_neq(ActiveBindings(pairs.collect()));
}
