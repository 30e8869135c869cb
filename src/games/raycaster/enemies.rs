//! Enemies and their bolts.

use bevy::ecs::system::SystemParam;

use super::{
    Phase, Raycaster,
    feedback::Moment,
    level::{Level, Paths},
    player::{Player, shoot},
};
use crate::{
    shared::prelude::*,
    sim::raycaster::{
        self as sim,
        rules::{self, Arrivals},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            (chase_player, fly_bolts, attack_player).chain().after(shoot).in_set(Phase::Fight),
            place_enemies_and_bolts.in_set(TickSystems::Decorate),
        ),
    );
}

#[derive(Component, Deref, DerefMut)]
#[require(InRun)]
pub struct Enemy(pub rules::Enemy);

#[derive(Component, Deref, DerefMut)]
#[require(InRun)]
pub struct Bolt(pub rules::Bolt);

impl Enemy {
    pub fn bundle(enemy: rules::Enemy) -> (Pose, Self) {
        (Pose::at(enemy.position), Self(enemy))
    }
}

impl Bolt {
    pub fn bundle(bolt: rules::Bolt) -> (Pose, Self) {
        (Pose::at(bolt.position), Self(bolt))
    }
}

/// The enemies that an edit has not marked to be swept.
#[derive(SystemParam)]
pub struct Crowd<'w, 's> {
    enemies: Query<'w, 's, (Entity, &'static mut Enemy)>,
    swept: Res<'w, SweptList>,
}

impl Crowd<'_, '_> {
    pub fn in_turn(&mut self) -> Vec<&mut rules::Enemy> {
        let present = self.enemies.iter_mut().filter(|it| !self.swept.contains(it.0));
        let mut enemies: Vec<_> = present.map(|it| &mut it.1.into_inner().0).collect();
        enemies.sort_by_key(|enemy| enemy.turn());
        enemies
    }
}

/// All who come and go.
#[derive(SystemParam)]
pub struct Cast<'w, 's> {
    commands: Commands<'w, 's>,
    enemies: Query<'w, 's, (Entity, &'static Enemy)>,
    bolts: Query<'w, 's, (Entity, &'static Bolt)>,
    swept: ResMut<'w, SweptList>,
}

impl Cast<'_, '_> {
    pub fn enemies_alive(&self) -> usize {
        self.enemies.iter().filter(|it| !self.swept.contains(it.0)).count()
    }

    /// Marks whatever is gone, and spawns the newcomers.
    pub fn admit(&mut self, Arrivals { is_new_level, enemies }: Arrivals, level: &sim::Level) {
        let gone = self.enemies.iter().filter(|it| is_new_level || it.1.is_gone(level));
        let spent = self.bolts.iter().filter(|it| is_new_level || it.1.is_spent());
        for entity in gone.map(|it| it.0).chain(spent.map(|it| it.0)) {
            self.swept.mark(entity);
        }
        for enemy in enemies {
            self.commands.spawn(Enemy::bundle(enemy));
        }
    }
}

fn chase_player(
    mut crowd: Crowd,
    player: Single<&Player>,
    level: Single<(&mut Level, &Paths)>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    let ((mut level, paths), report) = (level.into_inner(), Moment::to(&mut moments));
    rules::move_enemies(&mut crowd.in_turn(), &player, (&mut level, paths), &tuning, report);
}

fn fly_bolts(
    bolts: Query<(Entity, &mut Bolt)>,
    mut player: Single<&mut Player>,
    level: Single<&Level>,
    swept: Res<SweptList>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    for (_, mut bolt) in bolts.into_iter().filter(|it| !swept.contains(it.0)) {
        moments.write_batch(bolt.fly(&mut player, &level, &tuning).map(Moment));
    }
}

fn attack_player(
    mut commands: Commands,
    mut crowd: Crowd,
    mut player: Single<&mut Player>,
    level: Single<&Level>,
    tuning: Res<Tuned<Raycaster>>,
    mut moments: MessageWriter<Moment>,
) {
    for enemy in crowd.in_turn() {
        if let Some(bolt) = enemy.think(&mut player, &level, &tuning, Moment::to(&mut moments)) {
            commands.spawn(Bolt::bundle(bolt));
        }
    }
}

fn place_enemies_and_bolts(posed: Query<(AnyOf<(&Enemy, &Bolt)>, &mut Pose)>) {
    for ((enemy, bolt), mut pose) in posed {
        let position = enemy.map(|it| it.position).or(bolt.map(|it| it.position));
        pose.position = position.unwrap_or_default();
    }
}
