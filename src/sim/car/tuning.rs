//! The car's controls and its tuning. `assets/car/tuning.toml` gives each value's unit.

use crate::{actions, data, tuning};

actions! {
    pub enum Action {
        axes { Throttle = "throttle" ("brake", "accelerate"), Steer = "steer" ("left", "right") }
    }
}

tuning! {
    pub struct Tuning {
        car: CarTuning,
        beams: BeamTuning,
        crash: CrashTuning,
        race: RaceTuning,
        camera: CameraTuning,
        training: TrainingTuning,
    }

    /// Lengths and speeds are in car lengths, so that one tuning suits a picture of any scale.
    pub struct CarTuning {
        top_speed: f32 = 1.0..=60.0,
        reverse_speed: f32 = 0.0..=60.0,
        acceleration: f32 = 0.5..=200.0,
        braking: f32 = 0.5..=200.0,
        coasting: f32 = 0.0..=200.0,
        steering_limit: f32 = 1.0..=80.0,
        steering_rate: f32 = 1.0..=2000.0,
        centring_rate: f32 = 1.0..=2000.0,
        length: f32 = 0.05..=1.0,
        width: f32 = 0.1..=1.0,
        wheelbase: f32 = 0.3..=2.0,
    }

    pub struct BeamTuning {
        angles: Vec<f32> = -180.0..=180.0,
        range: f32 = 1.0..=12000.0,
    }

    pub struct CrashTuning {
        shortest_beam: f32 = 0.0..=300.0,
        reset_seconds: f32 = 0.0..=10.0,
    }

    pub struct RaceTuning {
        laps: u32 = 1..=99,
        rival_paces: Vec<f32> = 0.1..=2.0,
    }

    pub struct CameraTuning {
        zoom: f32 = 0.25..=3.0,
        frequency: f32 = 0.1..=10.0,
        damping: f32 = 0.1..=3.0,
        look_ahead: f32 = 0.0..=1.0,
    }

    pub struct TrainingTuning {
        population: u32 = 2..=4096,
        parents: u32 = 1..=256,
        least_mutation: f32 = 0.001..=10.0,
        most_mutation: f32 = 0.001..=10.0,
        trial_laps: u32 = 1..=20,
        speed: u32 = 1..=1000,
        patience: f32 = 1.0..=50.0,
        stall_seconds: f32 = 0.1..=30.0,
        stall_pace: f32 = 0.02..=1.0,
    }

    /// The part of the tuning that a trained driver depends on, and so takes with it.
    pub struct Rig {
        car: CarTuning,
        beams: BeamTuning,
    }
}

impl data::Tuning for Tuning {
    const FILE: &str = "car/tuning.toml";
}

impl data::Tuning for Rig {
    const FILE: &str = Tuning::FILE;
}

impl Tuning {
    pub fn rig(&self) -> Rig {
        Rig { car: self.car.clone(), beams: self.beams.clone() }
    }

    pub fn with_rig(&self, rig: &Rig) -> Self {
        Self { car: rig.car.clone(), beams: rig.beams.clone(), ..self.clone() }
    }
}
