//! The numbers in `raycaster/tuning.toml`, and their ranges.

crate::tuning! {
    pub struct Tuning {
        player: Player,
        view: View,
        weapon: Weapon,
        doors: Doors,
        enemies: Enemies,
        crawler: Foe,
        sentry: Foe,
        rewards: Rewards,
        maze: Maze,
    }

    pub struct Player {
        speed: f32 = 0.0..=20.0,
        turn_speed: f32 = 0.0..=1080.0,
        mouse_speed: f32 = 0.0..=2.0,
        radius: f32 = 0.1..=0.45,
        health: u32 = 1..=1000,
        reach: f32 = 0.5..=10.0,
    }

    /// How the world is drawn. None of it changes play.
    pub struct View {
        fov: f32 = 1.0..=179.0,
        rays: u32 = 0..=8192,
        distance: f32 = 0.5..=8192.0,
        fog: f32 = 0.0..=1.0,
        shading: f32 = 0.0..=1.0,
        textures_by_face: bool,
    }

    pub struct Weapon {
        interval: f32 = 0.02..=5.0,
        range: f32 = 1.0..=100.0,
        spread: f32 = 0.0..=45.0,
    }

    pub struct Doors {
        slide_time: f32 = 0.02..=5.0,
        open_time: f32 = 0.0..=600.0,
    }

    pub struct Enemies {
        radius: f32 = 0.1..=0.45,
        sight: f32 = 0.0..=24.0,
        hearing: u32 = 0..=24,
        flinch_time: f32 = 0.0..=5.0,
        bolt_speed: f32 = 0.5..=30.0,
    }

    /// One kind of enemy.
    pub struct Foe {
        health: u32 = 1..=100,
        speed: f32 = 0.0..=20.0,
        range: f32 = 0.5..=24.0,
        aim_time: f32 = 0.0..=10.0,
        rest_time: f32 = 0.0..=10.0,
        damage: u32 = 0..=1000,
        score: u32 = 0..=100_000,
    }

    pub struct Rewards {
        health: u32 = 0..=1000,
        gem: u32 = 0..=100_000,
        exit: u32 = 0..=100_000,
        par_time: f32 = 0.0..=3600.0,
        second_under_par: u32 = 0..=1000,
    }

    pub struct Maze {
        count: u32 = 1..=50,
        rooms: u32 = 2..=100,
        growth: u32 = 0..=10,
        loops: f32 = 0.0..=1.0,
        enemies: f32 = 0.0..=1.0,
    }
}

impl crate::data::Tuning for Tuning {
    const FILE: &str = "raycaster/tuning.toml";
}

impl View {
    /// This view with no fog and no shading, and so with no need for a view distance.
    pub fn flat(self) -> Self {
        Self { fog: 0.0, shading: 0.0, distance: 8192.0, ..self }
    }
}
