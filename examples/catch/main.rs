//! A sixth game on the shared plugin: catch the falling stars. `cargo run --example catch`
//!
//! This file, two TOML files and a card are all of it. The menu, pads, pause, results, best score, tuning
//! panel, tweak loop and replays come with implementing [`Game`].

use std::path::Path;

use pentacade::{
    app, data,
    shared::{cartridge::Catalog, prelude::*},
    sim::{self, PlayRng},
};
use rand::{RngExt, SeedableRng};
use serde::Serialize;

const PLAYING: Screen = Screen::Playing("catch");
const BASKET_Y: f32 = -140.0;
/// Half the width that things move in.
const REACH: f32 = 150.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/catch/assets");
    app::windowed(Catalog(vec![&Catch]), data::Assets::in_folder(&folder)?)?.run();
    Ok(())
}

pentacade::actions! {
    enum Action {
        axes { Move = "move" ("left", "right") }
    }
}

pentacade::tuning! {
    struct Tuning {
        basket_speed: f32 = 50.0..=800.0,
        basket_width: f32 = 10.0..=200.0,
        fall_speed: f32 = 20.0..=600.0,
        seconds_apart: f32 = 0.1..=5.0,
    }
}

impl data::Tuning for Tuning {
    const FILE: &str = "catch/tuning.toml";
}

#[derive(Component, Clone, Serialize)]
#[require(InRun, Sprite, Tint(Ink::Pink), Transform = Depth::Ground.transform())]
struct Basket {
    caught: u32,
    rng: PlayRng,
}

#[derive(Component)]
#[require(InRun, Transform = Depth::Actors.transform())]
#[require(Sprite::from_image(picture("shared/star.png")))]
struct Star;

/// What the rules tell the view.
#[derive(Message)]
struct Caught(Vec2);

/// All that the next tick depends on. Replays, seeking and the tweak loop rest on it.
#[derive(Clone, Serialize)]
struct Snapshot {
    basket: (Basket, Vec2),
    stars: Vec<Vec2>,
}

#[derive(clap::Args, Default)]
struct NoFlags;

struct Catch;

impl Game for Catch {
    const INFO: Info = Info {
        name: "catch",
        aliases: &[],
        title: "Catch",
        blurb: "Let no star touch the ground.",
        accent: Ink::Pink,
        modes: &[Mode { name: "play", blurb: "One miss ends it." }],
        has_bot: false,
        hints: &[(&["left", "right"], "move")],
        preferences: &[],
    };

    type Plugin = CatchPlugin;
    type Action = Action;
    type Command = ();
    type Tuning = Tuning;
    type Flags = NoFlags;
    type Setup = ();
    type Edit = ();
    type Snapshot = Snapshot;

    fn load(_: &mut World, _: &Run) -> Result<(), Fault> {
        Ok(())
    }

    fn start(run: &Run, _: &(), _: &Tuning) -> Result<Snapshot, Fault> {
        let basket = Basket { caught: 0, rng: PlayRng::seed_from_u64(run.seed) };
        Ok(Snapshot { basket: (basket, Vec2::Y * BASKET_Y), stars: Vec::new() })
    }

    fn capture(world: &mut World) -> Snapshot {
        let mut stars = world.query_filtered::<&Pose, With<Star>>();
        let mut stars: Vec<_> = stars.iter(world).map(|pose| pose.position).collect();
        // A query's order is no part of the state.
        stars.sort_by(|a, b| a.y.total_cmp(&b.y));
        let (basket, pose) =
            world.query::<(&Basket, &Pose)>().single(world).expect("a run has a basket");
        Snapshot { basket: (basket.clone(), pose.position), stars }
    }

    fn restore(world: &mut World, Snapshot { basket: (basket, at), stars }: Snapshot) {
        world.spawn((basket, Pose::at(at)));
        world.spawn_batch(stars.into_iter().map(|at| (Star, Pose::at(at))));
    }

    fn report(_: &Run, snapshot: &Snapshot, _: &Tuning) -> Report {
        let score = snapshot.basket.0.caught.into();
        let record = Some(Record { merit: score, text: format!("{score} stars") });
        let figures = vec![("Caught", score.to_string())];
        Report { score, record, headline: "Missed".into(), figures, ..default() }
    }
}

#[derive(Default)]
struct CatchPlugin;

impl Plugin for CatchPlugin {
    fn build(&self, app: &mut App) {
        let rules = (
            (move_basket, drop_stars).chain().in_set(TickSystems::Move),
            catch_stars.in_set(TickSystems::Collide),
        );
        app.add_message::<Caught>()
            .add_systems(OnEnter(PLAYING), spawn_scenery)
            .add_systems(Tick, rules.run_if(in_state(PLAYING)))
            .add_systems(Update, (draw_basket, show_score, cheer).run_if(in_state(PLAYING)));
    }
}

fn move_basket(
    mut basket: Single<&mut Pose, With<Basket>>,
    input: Res<Input<Catch>>,
    tuning: Res<Tuned<Catch>>,
) {
    let x = basket.position.x + input.axis(Action::Move) * tuning.basket_speed * TICK_SECONDS;
    basket.position.x = x.clamp(-REACH, REACH);
}

fn drop_stars(
    mut commands: Commands,
    mut basket: Single<&mut Basket>,
    stars: Query<&mut Pose, With<Star>>,
    run: Res<Run>,
    tuning: Res<Tuned<Catch>>,
) {
    for mut pose in stars {
        pose.position.y -= tuning.fall_speed * TICK_SECONDS;
    }
    if run.tick.is_multiple_of(sim::ticks(tuning.seconds_apart)) {
        let x = basket.rng.random_range(-REACH..REACH);
        commands.spawn((Star, Pose::at(Vec2::new(x, STAGE.y / 2.0))));
    }
}

fn catch_stars(
    basket: Single<(&mut Basket, &Pose)>,
    stars: Query<(Entity, &Pose), With<Star>>,
    tuning: Res<Tuned<Catch>>,
    mut swept: ResMut<SweptList>,
    mut run: ResMut<Run>,
    mut caught: MessageWriter<Caught>,
) {
    let (mut basket, at) = basket.into_inner();
    for (star, pose) in stars.iter().filter(|(_, pose)| pose.position.y < BASKET_Y) {
        if (pose.position.x - at.position.x).abs() > tuning.basket_width / 2.0 {
            run.over = true;
        } else if swept.mark(star) {
            basket.caught += 1;
            caught.write(Caught(pose.position));
        }
    }
}

fn spawn_scenery(mut commands: Commands) {
    commands.spawn((DespawnOnExit(PLAYING), Sprite::from_image(picture("shared/backdrop.png"))));
    let score = (Counter::DIGITS, label("", TextSize::Huge, Ink::Cream));
    commands.spawn((DespawnOnExit(PLAYING), score, pinned(12.0, 6.0)));
}

fn draw_basket(mut basket: Single<&mut Sprite, With<Basket>>, tuning: Res<Tuned<Catch>>) {
    basket.custom_size = Some(Vec2::new(tuning.basket_width, 6.0));
}

fn show_score(mut counter: Single<&mut Counter>, basket: Single<&Basket>) {
    Counter::set(&mut counter, basket.caught);
}

fn cheer(mut commands: Commands, mut caught: MessageReader<Caught>) {
    for &Caught(at) in caught.read() {
        commands.trigger(Burst::new(at, Ink::Gold, 12));
        commands.trigger(Sound::varied("shared/confirm.wav"));
    }
}
