//! Each game's tuning, stacked from its layers and swapped in between ticks.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    assets::{Files, ReloadSystems},
    game::Game,
    hud::Notice,
    saves::Settings,
};
use crate::data::{
    Assets, Fault, Tuning,
    replay::{TuningInForce, state_hash},
    tuning::{Field, Layer, comments},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TuningStacks>();
}

pub(super) fn game_plugin<G: Game>(app: &mut App) {
    let file = app.world_mut().resource_mut::<Files>().load(G::Tuning::FILE, G::Tuning::load);
    let on_disk = |_| app.world().resource::<Files>().assets().text(G::Tuning::FILE);
    let text = Assets::BUILT_IN.text(G::Tuning::FILE).or_else(on_disk);
    let stack = TuningStack {
        file_name: G::Tuning::FILE,
        fields: G::Tuning::fields(),
        comments: comments(&text.unwrap_or_default()),
        file: file.map(|tuning| tuning.to_layer()).unwrap_or_default(),
        ..default()
    };
    app.world_mut().resource_mut::<TuningStacks>().insert(G::INFO.name, stack);
    app.add_systems(
        PreUpdate,
        (reload_tuning::<G>.in_set(ReloadSystems), restack::<G>.run_if(layers_changed)).chain(),
    );
}

/// The tuning of this tick.
#[derive(Resource)]
pub struct Tuned<G: Game>(pub(super) TuningInForce<G::Tuning>);

impl<G: Game> Tuned<G> {
    /// The values to generate new course by. The tweak loop holds them still.
    pub fn course(&self) -> &G::Tuning {
        &self.0.course
    }
}

impl<G: Game> std::ops::Deref for Tuned<G> {
    type Target = G::Tuning;

    fn deref(&self) -> &G::Tuning {
        &self.0.play
    }
}

/// The last good tuning that the layers gave, which the next tick takes up.
#[derive(Resource)]
pub(super) struct Wanted<G: Game> {
    pub tuning: G::Tuning,
    /// Whether scores count under it.
    pub is_standard: bool,
}

impl<G: Game> Clone for Wanted<G> {
    fn clone(&self) -> Self {
        Self { tuning: self.tuning.clone(), is_standard: self.is_standard }
    }
}

/// By game.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct TuningStacks(BTreeMap<&'static str, TuningStack>);

/// One game's layers. The player's preferences lie between the file and the flags.
#[derive(Default)]
pub(crate) struct TuningStack {
    pub file_name: &'static str,
    pub fields: Vec<Field>,
    /// What the file says of each key.
    pub comments: BTreeMap<String, String>,
    pub file: Layer,
    /// From `--set`.
    pub flags: Layer,
    /// Changed in the panel, and not saved yet.
    pub panel: Layer,
}

impl TuningStack {
    pub fn merged(&self, preferences: &Layer) -> Layer {
        self.file.clone().under(preferences).under(&self.flags).under(&self.panel)
    }

    /// The game's preferences, less any that no longer fit.
    pub fn preferences(&self, game: &str, settings: &Settings) -> Layer {
        let mut layer = Layer::default();
        for (key, value) in settings.tuning.get(game).into_iter().flatten() {
            layer.set(&self.fields, key, value).ok();
        }
        layer
    }
}

/// What the layers give now.
pub(super) fn wanted<G: Game>(
    stacks: &TuningStacks,
    settings: &Settings,
) -> Result<Wanted<G>, Fault> {
    let stack = &stacks[G::INFO.name];
    let merged = stack.merged(&stack.preferences(G::INFO.name, settings));
    let tuning = G::Tuning::from_layer(&merged).map_err(|it| Fault::new(stack.file_name, it))?;
    let is_standard = G::STANDARD_TUNING.is_none_or(|hash| hash == fingerprint::<G>(&tuning));
    Ok(Wanted { tuning, is_standard })
}

/// A hash of all the values but the player's preferences.
pub fn fingerprint<G: Game>(tuning: &G::Tuning) -> u64 {
    let mut values = tuning.to_layer().0;
    values.retain(|key, _| G::INFO.preferences.iter().all(|(taste, _)| taste != key));
    state_hash(&values)
}

fn layers_changed(stacks: Res<TuningStacks>, settings: Res<Settings>) -> bool {
    stacks.is_changed() || settings.is_changed()
}

fn reload_tuning<G: Game>(
    mut files: ResMut<Files>,
    mut stacks: ResMut<TuningStacks>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(tuning) = files.reload(G::Tuning::FILE, G::Tuning::load) else { return };
    let stack = stacks.entry(G::INFO.name).or_default();
    let old = std::mem::replace(&mut stack.file, tuning.to_layer());
    for (key, value) in stack.file.0.iter().filter(|(key, value)| old.0.get(*key) != Some(value)) {
        // The newer edit wins, but not in silence.
        if let Some(unsaved) = stack.panel.0.remove(key).filter(|unsaved| unsaved != value) {
            notices
                .write(Notice(format!("{key}: the file's {value} replaces the panel's {unsaved}")));
        }
        if stack.flags.0.contains_key(key) {
            notices.write(Notice(format!("{key}: --set still overrides the file")));
        }
    }
}

fn restack<G: Game>(
    mut commands: Commands,
    stacks: Res<TuningStacks>,
    settings: Res<Settings>,
    mut files: ResMut<Files>,
) {
    let topic = format!("{} tuning in force", G::INFO.name);
    if let Some(wanted) = files.report(&topic, wanted::<G>(&stacks, &settings)) {
        commands.insert_resource(wanted);
    }
}
