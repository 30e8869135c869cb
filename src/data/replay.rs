//! A run, recorded: what it started from, all that reached its rules, and how it went.
//!
//! The file is JSON in gzip.

use std::{
    io::{self, Read},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Fault, Intent, Timeline, Tuning, files, store::Stored};
use crate::sim::TICKS_PER_SECOND;

/// The longest replay or script: 24 hours.
pub const TICK_LIMIT: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;

const FORMAT: u32 = 1;

/// A replay of a game with actions `A`, tuning `T`, setup `S` and edits `E`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize, S: Serialize, E: Serialize"))]
#[serde(bound(deserialize = "T: Deserialize<'de>, S: Deserialize<'de>, E: Deserialize<'de>"))]
pub struct Replay<A, T, S, E> {
    pub header: Header,
    /// The map, the track or whatever else the run started from.
    pub setup: S,
    /// The tuning at the start.
    pub tuning: T,
    pub inputs: Inputs<A, T, E>,
    /// The state's hash after each second. Playback compares as many as there are.
    pub hashes: Vec<u64>,
}

/// The part of a replay that is the same for every game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub game: String,
    pub mode: String,
    pub seed: u64,
    /// Whether the run skipped its countdown or its wait for a first press.
    pub immediate: bool,
    pub ticks: u32,
    pub over: bool,
    pub score: i64,
    /// What the run is ranked by, if it is ranked. More is better.
    pub merit: Option<i64>,
    pub state_hash: Option<u64>,
}

/// All that reaches the rules.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize, E: Serialize"))]
#[serde(bound(deserialize = "T: Deserialize<'de>, E: Deserialize<'de>"))]
pub struct Inputs<A, T, E> {
    pub intents: Timeline<Intent<A>>,
    pub tunings: Timeline<TuningInForce<T>>,
    pub edits: Timeline<E>,
}

impl<A, T, E> Default for Inputs<A, T, E> {
    fn default() -> Self {
        let (intents, tunings, edits) = Default::default();
        Self { intents, tunings, edits }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TuningInForce<T> {
    pub play: T,
    /// What new course is made by. It differs only in the tweak loop, where it stands still.
    pub course: T,
}

impl<T: Clone> TuningInForce<T> {
    pub fn new(tuning: T) -> Self {
        Self { play: tuning.clone(), course: tuning }
    }
}

/// The hash that summaries and replays hold of a snapshot.
pub fn state_hash(snapshot: &impl Serialize) -> u64 {
    let bytes = postcard::to_stdvec(snapshot).expect("a snapshot's lists have known lengths");
    xxhash_rust::xxh3::xxh3_64(&bytes)
}

#[derive(Serialize, Deserialize)]
struct Envelope<R> {
    format: u32,
    replay: R,
}

impl Header {
    /// Reads only as much of a replay as says which game it is of.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct AnyReplay {
            header: Header,
        }
        Ok(unpack::<AnyReplay>(path, &files::read(path, SIZE_LIMIT)?)?.header)
    }
}

impl<A, T, S, E> Stored for Replay<A, T, S, E>
where
    T: Tuning,
    S: Serialize + DeserializeOwned,
    E: Serialize + DeserializeOwned,
{
    const SIZE_LIMIT: u64 = SIZE_LIMIT;

    fn encode(&self) -> io::Result<Vec<u8>> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        let envelope = Envelope { format: FORMAT, replay: self };
        serde_json::to_writer(io::BufWriter::new(&mut packer), &envelope)?;
        packer.finish()
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let replay: Self = unpack(path, bytes)?;
        let Inputs { intents, tunings, edits } = &replay.inputs;
        if replay.header.ticks > TICK_LIMIT {
            return Err(Fault::new(path, "is longer than the limit of 24 hours"));
        }
        if !(intents.is_in_order() && tunings.is_in_order() && edits.is_in_order()) {
            return Err(Fault::new(path, "is damaged: its inputs are out of order"));
        }
        let later = tunings.values().flat_map(|tuning| [&tuning.play, &tuning.course]);
        let verdict = later.chain([&replay.tuning]).try_for_each(T::verify);
        verdict.map_err(|cause| Fault::new(path, format!("holds a bad tuning: {cause}")))?;
        Ok(replay)
    }
}

/// The most bytes in a replay, packed or unpacked.
const SIZE_LIMIT: u64 = 1024 * files::MIB;

fn unpack<R: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<R, Fault> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let damaged = |error| Fault::new(path, format!("is not a whole replay: {error}"));
    let mut json = Vec::new();
    GzDecoder::new(bytes).take(SIZE_LIMIT).read_to_end(&mut json).map_err(damaged)?;
    let Version { format } = serde_json::from_slice(&json).map_err(|it| damaged(it.into()))?;
    super::store::check_format(path, format, FORMAT)?;
    let envelope: Envelope<R> = serde_json::from_slice(&json).map_err(|it| damaged(it.into()))?;
    Ok(envelope.replay)
}
