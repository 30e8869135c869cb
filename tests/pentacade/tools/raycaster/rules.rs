//! Doors, keys, enemies, the campaign and mazes.

use bevy_math::{IVec2, Vec2};
use pentacade::{
    data::{Assets, Intent, Tuning as _, tuning::Layer},
    sim::{
        PlayRng,
        raycaster::{
            Action, Cell, Compass, Grid, Map, Tuning, cell_at, centre_of,
            cub::{Severity, leaks},
            maze,
            rules::{CAMPAIGN, Event, Mood, Paths, Setup, State},
        },
    },
};
use rand::{RngExt, SeedableRng};

use super::{map, tuning};

struct Run {
    state: State,
    setup: Setup,
    paths: Paths,
    tuning: Tuning,
    events: Vec<Event>,
}

impl Run {
    fn new(setup: Setup, seed: u64, tuning: Tuning) -> Self {
        let state = State::new(&setup, seed, &tuning);
        Self { state, setup, paths: Paths::default(), tuning, events: Vec::new() }
    }

    fn on(rows: &str) -> Self {
        Self::new(Setup::of([map(rows)]), 0, tuning())
    }

    fn play(&mut self, intent: Intent<Action>, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let report = |event| self.events.push(event);
            self.state.step(intent, (&self.setup, &mut self.paths), &self.tuning, report);
        }
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.play(Intent::default(), ticks)
    }

    fn walk(&mut self, ticks: u32) -> &mut Self {
        self.play(Intent::default().with_axis(Action::Forward, 1.0), ticks)
    }

    fn tap(&mut self, button: Action) -> &mut Self {
        self.play(Intent::default().with_pressed(button, true), 1)
    }

    fn cell(&self) -> IVec2 {
        cell_at(self.state.player.pose.position)
    }

    /// Plays one tick: shoots what is in sight, or else makes for health, a key or the exit.
    fn play_well(&mut self) {
        let State { level, player, enemies, .. } = &self.state;
        let (grid, pose) = (level.grid(), player.pose);
        let is_threat =
            |&at: &Vec2| at.distance(pose.position) < 7.0 && level.is_in_sight(pose.position, at);
        let threats = enemies.iter().map(|enemy| enemy.position).filter(is_threat);
        let threat = threats.min_by_key(|at| (100.0 * at.distance(pose.position)) as u32);
        let way_to = |goal| first_step(grid, self.cell(), goal, player.keys > 0);
        let goals = [Cell::Health, Cell::Key, Cell::Exit];
        let next = goals[usize::from(player.health > 50)..]
            .iter()
            .copied()
            .find_map(way_to)
            .expect("there is no way out");
        let way = threat.unwrap_or(centre_of(next)) - pose.position;
        let error = pose.forward().angle_to(way).to_degrees();
        let intent = Intent::default()
            .with_axis(Action::Look, error.clamp(-6.0, 6.0) / 90.0)
            .with_axis(Action::Forward, f32::from(threat.is_none() && error.abs() < 30.0))
            .with_held(Action::Fire, threat.is_some())
            .with_pressed(Action::Use, threat.is_none() && grid.get(next).is_door());
        self.play(intent, 1);
    }
}

/// The first step of the shortest way to a cell of the `goal` kind.
fn first_step(grid: &Grid, from: IVec2, goal: Cell, has_key: bool) -> Option<IVec2> {
    let mut seen = vec![false; grid.size().element_product() as usize];
    let mut queue: std::collections::VecDeque<_> =
        grid.find(|it| it == goal).map(|it| (it.0, it.0)).collect();
    while let Some((at, next)) = queue.pop_front() {
        let is_shut = grid.get(at).is_wall() || grid.get(at) == Cell::LockedDoor && !has_key;
        if at == from {
            return Some(next);
        } else if !is_shut && !std::mem::replace(&mut seen[grid.index(at)?], true) {
            queue.extend(Compass::ALL.map(|side| (at + side.step(), at)));
        }
    }
    None
}

#[test]
fn positive_is_forward_and_to_the_right_and_diagonals_are_no_faster() {
    let mut run = Run::on("N0");
    run.play(Intent::default().with_axis(Action::Forward, 1.0).with_axis(Action::Strafe, 1.0), 60);
    let moved = run.state.player.pose.position - 0.5;
    assert!(moved.abs_diff_eq(Vec2::new(1.0, -1.0).normalize() * run.tuning.player.speed, 1e-3));
    run.play(Intent::default().with_axis(Action::Look, 0.5), 1);
    assert_eq!(run.state.player.pose.heading, 45.0);
}

#[test]
fn a_door_opens_when_used_and_never_closes_on_anyone() {
    let mut run = Run::on("11111/1ED01/11111");
    assert_eq!(run.walk(60).cell().x, 1);
    assert_eq!(run.tap(Action::Use).wait(30).walk(10).wait(900).cell().x, 2);
    assert!(!run.state.level.is_solid(IVec2::new(2, 1)));
    assert_eq!(run.walk(60).wait(60).cell().x, 3);
    assert_eq!(run.state.level.doors.openness(IVec2::new(2, 1)), 0.0);
}

#[test]
fn a_key_opens_one_locked_door() {
    let mut run = Run::on("1111111/1EKL0L0/1111111");
    run.walk(60).tap(Action::Use).walk(90).tap(Action::Use).walk(60);
    assert_eq!(run.events, [Event::Took(Cell::Key), Event::Unlocked, Event::NeedsKey]);
    assert_eq!(run.cell().x, 4);
}

#[test]
fn health_is_only_taken_when_it_is_needed() {
    let mut run = Run::on("111/EH1/111");
    assert_eq!(run.walk(60).events, []);
    run.state.player.health = 90;
    assert_eq!(run.wait(1).state.player.health, 100);
}

#[test]
fn an_enemy_sleeps_until_it_hears_then_comes_round_corners_and_through_doors() {
    let mut run = Run::on("11111/1W001/111D1/1M001/11111");
    run.tuning.enemies.hearing = 6;
    assert_eq!(run.wait(120).state.enemies[0].mood, Mood::Asleep);
    assert!(run.tap(Action::Fire).wait(300).state.player.health < 100);
    assert_eq!(run.wait(600).state.player.health, 0);
}

#[test]
fn shots_hit_the_nearest_enemy_and_stop_at_walls() {
    let mut run = Run::on("E00M0M1M");
    run.play(Intent::default().with_held(Action::Fire, true), 20);
    assert_eq!(run.state.enemies.iter().map(|it| it.home.x).collect::<Vec<_>>(), [5, 7]);
    assert_eq!(run.state.player.score, run.tuning.crawler.score);

    let mut run = Run::on("1111/1E11/11M1/1111");
    run.state.player.pose.heading = 315.0;
    run.play(Intent::default().with_held(Action::Fire, true), 200);
    assert_eq!((run.state.enemies.len(), run.state.player.health), (1, 100));
}

#[test]
fn a_bolt_hurts_unless_it_is_dodged() {
    for (strafe, health) in [(0.0, 88), (1.0, 100)] {
        let mut run = Run::on("E0000T");
        assert_eq!(run.wait(40).state.bolts.len(), 1);
        run.play(Intent::default().with_axis(Action::Strafe, strafe), 60);
        assert_eq!(run.state.player.health, health);
    }
}

#[test]
fn all_waits_while_the_map_is_open() {
    let mut run = Run::on("EGXM");
    assert_eq!(run.tap(Action::Map).walk(300).events, []);
}

#[test]
fn the_campaign_and_a_run_of_mazes_can_be_won() {
    let campaign =
        Setup::of(CAMPAIGN.map(|name| Map::from_asset(&Assets::BUILT_IN, name).unwrap()));
    for map in &campaign.maps {
        assert!(map.check(&Assets::BUILT_IN).iter().all(|it| it.severity == Severity::Warning));
        assert_eq!(leaks(map.cub.grid()), []);
    }
    for setup in [campaign, Setup::default()] {
        let mut run = Run::new(setup, 5, tuning());
        assert_eq!(run.wait(600).state.player.health, 100, "the start is not safe");
        for _ in 0..20_000 {
            if !run.state.stage.is_over(&run.state.player) {
                run.play_well();
            }
        }
        let State { stage, player, .. } = &run.state;
        assert!(
            stage.is_won && stage.number == 2 && player.kills > 3,
            "{} {player:?}",
            stage.number
        );
    }
}

#[test]
fn a_seed_gives_one_closed_maze_in_which_every_room_is_reached() {
    let carve = |seed| maze::carve(7, &mut PlayRng::seed_from_u64(seed));
    for seed in 0..20 {
        let grid = carve(seed);
        let reached = grid.flood([IVec2::ONE], |at| !grid.get(at).is_wall());
        assert_eq!(reached.iter().filter(|&&it| it).count(), 2 * 49 - 1);
        assert_eq!(grid.find(|cell| cell == Cell::Exit).count(), 1);
        assert!(leaks(&grid).is_empty() && grid == carve(seed) && grid != carve(seed + 1));
    }
}

#[test]
fn any_tuning_in_range_keeps_everyone_out_of_the_walls() {
    let (mut rng, fields) = (PlayRng::seed_from_u64(3), Tuning::fields());
    for seed in 0..16 {
        let mut layer = Layer::default();
        for field in
            fields.iter().filter(|it| !["maze.rooms", "view.textures_by_face"].contains(&&*it.key))
        {
            let end = if rng.random() { field.range.start() } else { field.range.end() };
            layer.set(&fields, &field.key, &(*end).into()).unwrap();
        }
        let mut run = Run::new(Setup::default(), seed, tuning().with(&layer).unwrap());
        for _ in 0..30 {
            let intent = Intent::default()
                .with_axis(Action::Forward, 1.0)
                .with_held(Action::Fire, rng.random());
            let State { level, player, enemies, .. } =
                &run.play(intent.with_axis(Action::Turn, rng.random()), 10).state;
            for at in enemies.iter().map(|it| it.position).chain([player.pose.position]) {
                assert!(
                    level.grid().contains(cell_at(at)) && !level.is_solid(cell_at(at)),
                    "{layer:?}"
                );
            }
        }
    }
}
