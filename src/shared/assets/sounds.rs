//! The WAV files of each asset folder, and playing them.

use bevy::{audio::Volume, prelude::*};
use rand::RngExt;

use crate::{
    data::{self, Fault, files::MEDIA_LIMIT},
    shared::{effects::DecorRng, saves::Settings},
};

/// How many of one sound may overlap.
const MOST_VOICES: usize = 3;
/// With no sound device a sound never ends by itself.
const LONGEST_SOUND_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    super::keep_loaded(app, ".wav", decode);
    app.add_systems(Update, (retire_voices, start_loops, steer_loops)).add_observer(play_sound);
}

/// Trigger this to play a sound once.
#[derive(Event, Clone, Copy)]
pub struct Sound {
    name: &'static str,
    /// From 0 to 1, before the player's settings.
    pub volume: f32,
    /// 2 is an octave up.
    pub pitch: f32,
    is_varied: bool,
}

impl Sound {
    /// By its name, such as `flappy/flap.wav`.
    pub fn new(name: &'static str) -> Self {
        Self { name, volume: 1.0, pitch: 1.0, is_varied: false }
    }

    /// A little higher or lower each time, as a frequent sound should be.
    pub fn varied(name: &'static str) -> Self {
        Self { is_varied: true, ..Self::new(name) }
    }

    pub fn with_volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    pub fn with_pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    fn loudness(&self, settings: &Settings) -> Volume {
        let is_menu = self.name.starts_with("shared/");
        let group = if is_menu { settings.menu_volume } else { settings.game_volume };
        Volume::Linear((self.volume * group * settings.volume).clamp(0.0, 1.0))
    }
}

/// Plays a sound over and over, following its volume and pitch. It is silent while paused.
#[derive(Component, Deref, DerefMut)]
pub struct SoundLoop(pub Sound);

#[derive(Component)]
struct Voice {
    name: &'static str,
    started: f32,
}

fn decode(assets: &data::Assets, name: &str) -> Result<AudioSource, Fault> {
    let bytes = assets.read(name, MEDIA_LIMIT)?;
    // Bevy panics on playing what its decoder refuses, so that has to be found out here.
    let fault = |cause| Fault::new(assets.path(name), format!("is not a usable WAV file: {cause}"));
    let spec = hound::WavReader::new(&*bytes).map_err(|error| fault(error.to_string()))?.spec();
    if spec.sample_rate == 0 || ![8, 16, 24, 32].contains(&spec.bits_per_sample) {
        return Err(fault("save it as 16-bit PCM".into()));
    }
    Ok(AudioSource { bytes: bytes.into() })
}

fn play_sound(
    sound: On<Sound>,
    mut commands: Commands,
    voices: Query<(Entity, &Voice)>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut rng: ResMut<DecorRng>,
) {
    let same = || voices.iter().filter(|(_, voice)| voice.name == sound.name);
    let oldest = same().min_by(|(_, a), (_, b)| a.started.total_cmp(&b.started));
    if let Some((oldest, _)) = oldest.filter(|_| same().count() >= MOST_VOICES) {
        commands.entity(oldest).try_despawn();
    }
    let pitch = sound.pitch * if sound.is_varied { rng.random_range(0.96..1.04) } else { 1.0 };
    commands.spawn((
        Voice { name: sound.name, started: time.elapsed_secs() },
        AudioPlayer::new(super::handle(sound.name)),
        PlaybackSettings::DESPAWN.with_volume(sound.loudness(&settings)).with_speed(pitch),
    ));
}

fn retire_voices(mut commands: Commands, voices: Query<(Entity, &Voice)>, time: Res<Time<Real>>) {
    for (entity, voice) in voices {
        if time.elapsed_secs() - voice.started > LONGEST_SOUND_SECONDS {
            commands.entity(entity).try_despawn();
        }
    }
}

fn start_loops(
    mut commands: Commands,
    loops: Query<(Entity, Ref<SoundLoop>)>,
    mut changes: MessageReader<AssetEvent<AudioSource>>,
) {
    let any_reloaded = changes.read().count() > 0;
    for (entity, sound) in loops.iter().filter(|(_, sound)| sound.is_added() || any_reloaded) {
        let player = AudioPlayer::new(super::handle(sound.name));
        let playback = PlaybackSettings::LOOP.with_volume(Volume::SILENT);
        commands.entity(entity).try_remove::<AudioSink>().try_insert((player, playback));
    }
}

fn steer_loops(
    loops: Query<(&SoundLoop, &mut AudioSink)>,
    settings: Res<Settings>,
    time: Res<Time<Virtual>>,
) {
    for (sound, mut sink) in loops {
        sink.set_volume(if time.is_paused() { Volume::SILENT } else { sound.loudness(&settings) });
        sink.set_speed(sound.pitch.max(0.05));
    }
}
