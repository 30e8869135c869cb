//! The world's tuning.

use super::town::{LOWEST_JUMP, Reach};
use crate::data;

crate::tuning! {
    pub struct Tuning {
        gravity: f32 = 500.0..=4000.0,
        max_fall_speed: f32 = 150.0..=1200.0,
        rush_seconds: f32 = 5.0..=600.0,
        run: Running,
        jump: Jump,
        bounce: Bounce,
        lives: Lives,
        points: Points,
        enemies: Enemies,
        town: Planning,
        camera: Following,
    }

    pub struct Running {
        speed: f32 = 60.0..=480.0,
        acceleration: f32 = 300.0..=6000.0,
        friction: f32 = 300.0..=6000.0,
        air_control: f32 = 0.3..=1.0,
    }

    pub struct Jump {
        speed: f32 = 200.0..=800.0,
        release_gravity: f32 = 1.0..=6.0,
        fall_gravity: f32 = 1.0..=3.0,
        apex_gravity: f32 = 0.3..=1.0,
        apex_speed: f32 = 0.0..=100.0,
        grace_seconds: f32 = 0.0..=0.5,
        buffer_seconds: f32 = 0.0..=0.5,
        nudge: f32 = 0.0..=8.0,
    }

    pub struct Bounce {
        spring_speed: f32 = 200.0..=1000.0,
        stomp_speed: f32 = 100.0..=600.0,
        held_speed: f32 = 0.0..=200.0,
        chain_speed: f32 = 0.0..=50.0,
        chain_limit: u32 = 0..=8,
    }

    pub struct Lives {
        start: u32 = 1..=12,
        most: u32 = 1..=12,
        coins_each: u32 = 1..=1000,
        safe_seconds: f32 = 0.2..=10.0,
        knockback: f32 = 0.0..=480.0,
        respawn_seconds: f32 = 0.1..=3.0,
    }

    pub struct Points {
        coin: u32 = 0..=1000,
        gem: u32 = 1..=100,
        stomp: u32 = 0..=1000,
        checkpoint: u32 = 0..=1000,
    }

    pub struct Enemies {
        density: f32 = 0.0..=3.0,
        walker_speed: f32 = 0.0..=200.0,
        spiked_speed: f32 = 0.0..=200.0,
        bouncer_speed: f32 = 0.0..=200.0,
        bouncer_hop: f32 = 50.0..=500.0,
        bouncer_gravity: f32 = 200.0..=2000.0,
        flier_seconds: f32 = 1.0..=20.0,
        top_pace: f32 = 1.0..=3.0,
    }

    pub struct Planning {
        reach: f32 = 0.3..=0.95,
        easy_gaps: f32 = 0.0..=1.0,
        hardest_at: f32 = 1000.0..=200_000.0,
        platform_speed: f32 = 30.0..=200.0,
        district_chunks: u32 = 1..=32,
        checkpoint_chunks: u32 = 1..=32,
    }

    pub struct Following {
        ease: f32 = 0.05..=1.0,
        frequency: f32 = 0.5..=5.0,
        damping: f32 = 0.2..=2.0,
        look_ahead: f32 = 0.0..=0.8,
    }
}

impl data::Tuning for Tuning {
    const FILE: &str = "world/tuning.toml";

    fn check(&self) -> Result<(), String> {
        if Reach::new(self).jump_height() < LOWEST_JUMP {
            let remedy = "raise `jump.speed` or lower `gravity`";
            return Err(format!(
                "a jump must rise {LOWEST_JUMP} pixels to clear a crate; {remedy}"
            ));
        }
        Ok(())
    }
}
