//! Motion in answer to drops, locks, spins, clears and garbage. None of it holds up play.

use bevy::sprite::Anchor;

use super::{
    BlocksState, Show,
    layout::{CELL, FIELD, Layer, centre_of},
    phases::Moment,
    player::{Falling, You},
    tiles::{Face, ink_of},
};
use crate::{
    shared::prelude::*,
    sim::blocks::{Event, HEIGHT, Lock, Piece, Stage, WIDTH},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (answer_moments, fade_flashes).chain().in_set(Show::Draw))
        .add_systems(OnEnter(BlocksState::Ended), throw_confetti);
}

/// Fades from this opacity over its lifetime, and thins if it is `thinning`.
#[derive(Component)]
struct Flash {
    opacity: f32,
    thinning: bool,
}

/// Makes effects on one side.
struct Effects<'a, 'w, 's> {
    commands: &'a mut Commands<'w, 's>,
    side: Entity,
    origin: Vec2,
    /// The rival's side does not shake the screen.
    is_yours: bool,
}

fn answer_moments(
    mut commands: Commands,
    mut moments: MessageReader<Moment>,
    sides: Query<(&Transform, &Falling, Has<You>)>,
) {
    for &Moment { side, event } in moments.read() {
        let Ok((transform, falling, is_yours)) = sides.get(side) else { continue };
        let origin = transform.translation.truncate();
        let mut effects = Effects { commands: &mut commands, side, origin, is_yours };
        match (event, falling.piece()) {
            (Event::Turned { into_spin: true }, Some(piece)) => effects.twinkle(piece),
            (Event::Dropped { to, rows: rows @ 1.. }, _) => effects.streak(to, rows),
            (Event::Locked(lock), _) => effects.lock(lock),
            (Event::Threatened(rows), _) => {
                let top = Vec2::new(-8.0, (rows as f32 * CELL).min(FIELD.y));
                effects.sparks(top, Ink::Red, 4 + 2 * rows.min(8), 90.0);
            }
            (Event::Rose(rows), _) => {
                (0..rows as i8).for_each(|y| effects.flash_row(y, Ink::Red, 0.4));
                effects.shake(1.0 + 0.5 * rows as f32);
            }
            (Event::ToppedOut, _) => {
                effects.sparks(Vec2::new(FIELD.x / 2.0, FIELD.y), Ink::Red, 30, 190.0);
                effects.shake(5.0);
            }
            _ => {}
        }
    }
}

impl Effects<'_, '_, '_> {
    fn twinkle(&mut self, piece: Piece) {
        self.sparks(centre_of((piece.x, piece.y)), Ink::Pink, 10, 120.0);
    }

    /// Above each column of a piece that has come down at once.
    fn streak(&mut self, piece: Piece, rows: u32) {
        let cells = piece.cells();
        for (x, y) in cells.into_iter().filter(|&(x, y)| !cells.contains(&(x, y + 1))) {
            let custom_size = Some(Vec2::new(CELL - 1.0, rows.min(8) as f32 * CELL));
            let sprite = Sprite { custom_size, ..picture("blocks/streak.png").into() };
            let place = Layer::Glow.at(centre_of((x, y)) + Vec2::new(-CELL, CELL) / 2.0);
            let look = (sprite, Anchor::BOTTOM_LEFT, Tint(ink_of(piece.kind)), place);
            self.flash(look, Flash { opacity: 0.45, thinning: false }, 0.2);
        }
    }

    fn lock(&mut self, Lock { piece, rows, clear, .. }: Lock) {
        if rows == 0 {
            for cell in piece.cells() {
                let look = (Face::Flash.sprite(), Layer::Flashes.at(centre_of(cell)));
                self.flash(look, Flash { opacity: 0.45, thinning: false }, 0.15);
            }
        }
        let ink = if clear.is_difficult() { ink_of(piece.kind) } else { Ink::Cream };
        let (count, speed) = if clear.is_difficult() { (3, 170.0) } else { (1, 80.0) };
        for y in (0..HEIGHT as i8).filter(|y| rows >> y & 1 == 1).take(4) {
            self.flash_row(y, Ink::Cream, 0.55);
            for x in (y % 2..WIDTH as i8).step_by(2) {
                self.sparks(centre_of((x, y)), ink, count, speed);
            }
        }
        if clear.is_difficult() {
            self.shake(2.0);
        }
        if clear.perfect {
            self.sparks(FIELD / 2.0, Ink::Gold, 50, 260.0);
        }
    }

    fn flash_row(&mut self, y: i8, ink: Ink, opacity: f32) {
        let bar = Sprite::sized(Vec2::new(FIELD.x, CELL));
        let place = Layer::Flashes.at(centre_of((0, y)).with_x(FIELD.x / 2.0));
        self.flash((bar, Tint(ink), place), Flash { opacity, thinning: true }, 0.22);
    }

    fn flash(&mut self, look: impl Bundle, flash: Flash, seconds: f32) {
        self.commands.spawn((look, flash, Lifetime::seconds(seconds), ChildOf(self.side)));
    }

    fn sparks(&mut self, at: Vec2, ink: Ink, count: u32, speed: f32) {
        self.commands.trigger(Burst { speed, ..Burst::new(self.origin + at, ink, count) });
    }

    fn shake(&mut self, pixels: f32) {
        if self.is_yours {
            self.commands.trigger(Shake(pixels));
        }
    }
}

fn fade_flashes(flashes: Query<(&Flash, &Lifetime, &mut Sprite, &mut Transform)>) {
    for (flash, lifetime, mut sprite, mut transform) in flashes {
        let left = lifetime.share_left();
        sprite.color.set_alpha(flash.opacity * left * left);
        transform.scale.y = if flash.thinning { left } else { 1.0 };
    }
}

/// Over each side that is still standing at the end.
fn throw_confetti(mut commands: Commands, sides: Query<(&Transform, &Falling)>) {
    for (transform, _) in sides.iter().filter(|(_, it)| it.stage() != Stage::ToppedOut) {
        let at = transform.translation.truncate() + FIELD * Vec2::new(0.5, 0.6);
        for ink in [Ink::Cyan, Ink::Gold, Ink::Violet, Ink::Green, Ink::Pink] {
            commands.trigger(Burst {
                speed: 240.0,
                seconds: 1.4,
                size: 6.0,
                ..Burst::new(at, ink, 16)
            });
        }
    }
}
