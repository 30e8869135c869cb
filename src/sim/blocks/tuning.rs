//! The numbers in `assets/blocks/tuning.toml`, where each is explained, with their ranges.

crate::tuning! {
    pub struct Tuning {
        countdown: f32 = 0.0..=10.0,
        previews: u32 = 0..=5,
        handling: Handling,
        gravity: Gravity,
        lock: Locking,
        classic: Classic,
        goals: Goals,
        score: Score,
        attack: Attack,
        garbage: Rising,
        versus: Versus,
        bot: BotTuning,
    }

    pub struct Handling {
        auto_shift_delay: f32 = 0.0..=0.5,
        auto_shift_repeat: f32 = 0.0..=0.2,
        soft_drop_factor: f32 = 1.0..=INSTANT_SOFT_DROP,
        act_at_spawn: bool,
    }

    pub struct Gravity {
        first_row_time: f32 = 0.01..=10.0,
        base: f32 = 0.1..=1.0,
        step: f32 = 0.0..=0.05,
        lines_per_level: u32 = 1..=100,
        top_level: u32 = 1..=40,
        most_rows: u32 = 1..=40,
    }

    pub struct Locking {
        delay: f32 = 0.0..=5.0,
        restarts: u32 = 0..=100,
        drop_guard: f32 = 0.0..=1.0,
        entry_delay: f32 = 0.0..=2.0,
        clear_delay: f32 = 0.0..=2.0,
    }

    pub struct Classic {
        row_time: f32 = 0.01..=10.0,
        repeat: f32 = 0.01..=1.0,
        previews: u32 = 0..=5,
    }

    pub struct Goals {
        marathon_lines: u32 = 1..=1000,
        sprint_lines: u32 = 1..=1000,
        ultra_time: f32 = 1.0..=3600.0,
        dig_rows: u32 = 1..=1000,
        dig_rows_shown: u32 = 1..=18,
    }

    pub struct Score {
        plain: Vec<f32> = 0.0..=100_000.0,
        mini: Vec<f32> = 0.0..=100_000.0,
        spin: Vec<f32> = 0.0..=100_000.0,
        perfect: Vec<f32> = 0.0..=100_000.0,
        perfect_back_to_back: f32 = 0.0..=100_000.0,
        back_to_back: f32 = 1.0..=10.0,
        combo: f32 = 0.0..=1000.0,
        soft_drop: u32 = 0..=100,
        hard_drop: u32 = 0..=100,
    }

    pub struct Attack {
        plain: Vec<f32> = 0.0..=40.0,
        mini: Vec<f32> = 0.0..=40.0,
        spin: Vec<f32> = 0.0..=40.0,
        combo: Vec<f32> = 0.0..=40.0,
        back_to_back: u32 = 0..=40,
        perfect: u32 = 0..=40,
    }

    pub struct Rising {
        wait: f32 = 0.0..=10.0,
        most_rows: u32 = 1..=40,
    }

    pub struct Versus {
        nodes: Vec<f32> = 1.0..=1024.0,
        pause: Vec<f32> = 0.0..=5.0,
        key_time: Vec<f32> = 0.0..=1.0,
    }

    pub struct BotTuning {
        nodes: u32 = 1..=1024,
        pause: f32 = 0.0..=5.0,
        key_time: f32 = 0.0..=1.0,
        safe_height: u32 = 0..=20,
        weights: Weights,
    }

    pub struct Weights {
        attack: f32 = -50.0..=50.0,
        plain_clear: f32 = -50.0..=50.0,
        plain_line: f32 = -50.0..=50.0,
        wasted_t: f32 = -50.0..=50.0,
        back_to_back: f32 = -50.0..=50.0,
        hole: f32 = -50.0..=50.0,
        holed_row: f32 = -50.0..=50.0,
        cover: f32 = -50.0..=50.0,
        edge: f32 = -50.0..=50.0,
        step: f32 = -50.0..=50.0,
        step_squared: f32 = -50.0..=50.0,
        height: f32 = -50.0..=50.0,
        danger: f32 = -50.0..=50.0,
        well: f32 = -50.0..=50.0,
        slot: Vec<f32> = -50.0..=50.0,
    }
}

/// The soft drop factor that stands for "at once".
pub(super) const INSTANT_SOFT_DROP: f32 = 40.0;

impl crate::data::Tuning for Tuning {
    const FILE: &str = "blocks/tuning.toml";
}

/// An entry of a tuning list, whose last entry goes on for ever.
#[inline]
pub(super) fn entry(list: &[f32], index: u32) -> f32 {
    list.get(index as usize).or(list.last()).copied().unwrap_or_default()
}
