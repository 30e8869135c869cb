//! Each district's sky and skylines, which fade into the next one's.

use super::ViewSystems;
use crate::{
    games::world::{
        District, PLAYING,
        chunks::{Chunk, Town},
    },
    shared::{prelude::*, widgets::shown_if},
};

const FADE_SECONDS: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PLAYING), spawn_backdrops).add_systems(
        Update,
        (locate_player.in_set(ViewSystems::Dress), fade_backdrops.in_set(ViewSystems::Animate)),
    );
}

/// The district that the player is in.
#[derive(Component, Clone, Copy, PartialEq, Deref)]
pub struct Whereabouts(District);

#[derive(Component)]
struct Backdrop {
    district: District,
    opacity: f32,
}

impl District {
    pub(super) fn title(self) -> &'static str {
        ["Old Town", "The Docks", "Neon Heights", "The Foundry"][self as usize]
    }

    /// The name of one of its pictures.
    pub(super) fn art(self, part: &str) -> String {
        format!("{}-{part}", ["old-town", "docks", "neon", "foundry"][self as usize])
    }
}

fn spawn_backdrops(mut commands: Commands) {
    let layers = [
        ("sky", Depth::Sky, Vec2::ZERO),
        ("far", Depth::Far, Vec2::new(0.08, 0.08)),
        ("middle", Depth::Middle, Vec2::new(0.2, 0.18)),
        ("near", Depth::Near, Vec2::new(0.42, 0.36)),
    ];
    for district in District::ALL {
        for (part, depth, share) in layers {
            let (name, z) = (format!("world/{}.png", district.art(part)), depth.z());
            let layer = parallax(&name, z + f32::from(district as u8), share, 0.0);
            commands.spawn((DespawnOnExit(PLAYING), Backdrop { district, opacity: -1.0 }, layer));
        }
    }
    let fog = parallax("world/fog.png", Depth::Front.z(), Vec2::ONE, 0.0);
    commands.spawn((DespawnOnExit(PLAYING), fog));
}

fn locate_player(
    mut commands: Commands,
    town: Single<(Entity, &Town, Option<&Whereabouts>)>,
    chunks: Query<&Chunk>,
) {
    let (entity, town, known) = *town;
    let here = chunks.iter().find(|chunk| chunk.index == town.origin);
    if let Some(here) = here.map(|it| Whereabouts(it.district)).filter(|here| Some(here) != known) {
        commands.entity(entity).insert(here);
    }
}

fn fade_backdrops(
    backdrops: Query<(&mut Backdrop, &mut Visibility, &Children)>,
    mut sprites: Query<&mut Sprite>,
    here: Single<Ref<Whereabouts>>,
    time: Res<Time>,
) {
    let step = if here.is_added() { 2.0 } else { time.delta_secs() / FADE_SECONDS };
    for (mut backdrop, mut visibility, copies) in backdrops {
        let step = if backdrop.district == ***here { step } else { -step };
        let opacity = (backdrop.opacity + step).clamp(0.0, 1.0);
        if std::mem::replace(&mut backdrop.opacity, opacity) == opacity {
            continue;
        }
        *visibility = shown_if(opacity > 0.0);
        let mut copies = sprites.iter_many_mut(copies);
        while let Some(mut sprite) = copies.fetch_next() {
            // Both districts are nearly opaque halfway, so the picture does not dim between them.
            sprite.color.set_alpha(EaseFunction::CubicOut.sample_clamped(opacity));
        }
    }
}
