//! A replay's file: JSON in gzip. It is parsed as it is unpacked, and so is never whole in memory.

use std::{
    fmt,
    io::{self, BufReader, BufWriter, Read},
    path::Path,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, Visitor},
};

use super::{Header, Inputs, Replay, TICK_LIMIT};
use crate::data::{
    Fault, Tuning,
    files::{self, MIB},
    store::{Stored, check_format},
};

const FORMAT: u32 = 1;
/// The most bytes in a replay, packed or unpacked.
const SIZE_LIMIT: u64 = 1024 * MIB;

#[derive(Serialize, Deserialize)]
struct Envelope<R> {
    format: u32,
    replay: R,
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
        serde_json::to_writer(BufWriter::new(&mut packer), &envelope)?;
        packer.finish()
    }

    fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let replay: Self = unpack(path, bytes)?;
        let Inputs { intents, tunings, edits } = &replay.inputs;
        if !(intents.is_in_order() && tunings.is_in_order() && edits.is_in_order()) {
            return Err(Fault::new(path, "is damaged: its inputs are out of order"));
        }
        let later = tunings.values().flat_map(|tuning| [&tuning.play, &tuning.course]);
        let verdict = later.chain([&replay.tuning]).try_for_each(T::verify);
        verdict.map_err(|cause| Fault::new(path, format!("holds a bad tuning: {cause}")))?;
        Ok(replay)
    }
}

impl Header {
    /// Unpacks only as much of a replay as says which game it is of.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        Self::unpack(path, &files::read(path, SIZE_LIMIT)?)
    }

    /// Refuses a replay that is from a newer version or past a limit.
    fn unpack(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        // Gzip ends with its unpacked length. A file that was cut ends with anything.
        if bytes.last_chunk().is_some_and(|&end| u64::from(u32::from_le_bytes(end)) > SIZE_LIMIT) {
            let limit = SIZE_LIMIT / MIB;
            let cause = format!("it is damaged, or unpacks to more than the limit of {limit} MiB");
            return Err(damaged(path, cause));
        }
        let mut opening = Opening::default();
        // Even a good file gives an error here, for the braces that are left open.
        let stop = opening.deserialize(&mut serde_json::Deserializer::from_reader(json(bytes)));
        check_format(path, opening.format.unwrap_or(FORMAT), FORMAT)?;
        let Opening { format: Some(_), header: Some(header) } = opening else {
            let cause = stop.map_or_else(|error| error.to_string(), |()| "no header".into());
            return Err(damaged(path, cause));
        };
        if header.ticks > TICK_LIMIT {
            return Err(Fault::new(path, "is longer than the limit of 24 hours"));
        }
        Ok(header)
    }
}

/// Reads a replay of any game to its end, without making sense of it.
pub fn check_whole(path: &Path) -> Result<(), Fault> {
    unpack::<IgnoredAny>(path, &files::read(path, SIZE_LIMIT)?).map(drop)
}

fn unpack<R: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<R, Fault> {
    Header::unpack(path, bytes)?;
    let envelope = serde_json::from_reader::<_, Envelope<R>>(json(bytes));
    Ok(envelope.map_err(|error| damaged(path, error))?.replay)
}

fn json(bytes: &[u8]) -> BufReader<impl Read> {
    BufReader::new(GzDecoder::new(bytes).take(SIZE_LIMIT))
}

fn damaged(path: &Path, cause: impl fmt::Display) -> Fault {
    Fault::new(path, format!("is not a whole replay: {cause}"))
}

/// Walks into the JSON until it has seen these two, which Pentacade writes first.
#[derive(Default)]
struct Opening {
    format: Option<u32>,
    header: Option<Header>,
}

impl<'de> DeserializeSeed<'de> for &mut Opening {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut Opening {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a replay")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while self.format.is_none() || self.header.is_none() {
            match map.next_key::<String>()?.as_deref() {
                Some("format") => self.format = Some(map.next_value()?),
                Some("header") => self.header = Some(map.next_value()?),
                Some("replay") => map.next_value_seed(&mut *self)?,
                Some(_) => _ = map.next_value::<IgnoredAny>()?,
                None => break,
            }
        }
        Ok(())
    }
}
