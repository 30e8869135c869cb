//! The file that holds a replay. Playing one takes the engine, and is tested with it.

use std::{
    io::{Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pentacade::{
    data::{
        replay::{Header, Replay},
        store::Stored,
    },
    sim::flappy,
};
use proptest::prelude::*;

use crate::{
    program::Sandbox,
    tools::chance::{mistyped, seeded},
};

type FlappyReplay = Replay<flappy::Action, flappy::Tuning, flappy::Setup, ()>;

const SAMPLE: &[u8] = include_bytes!("../../../samples/format-1/flappy.replay");

fn sample_json() -> String {
    let mut json = String::new();
    GzDecoder::new(SAMPLE).read_to_string(&mut json).unwrap();
    json
}

fn pack(json: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(json.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn header(bytes: &[u8]) -> Result<Header, String> {
    let sandbox = Sandbox::new();
    Header::read(&sandbox.write("r", bytes).path("r")).map_err(|fault| fault.message)
}

#[test]
fn the_header_is_found_in_any_order_and_nothing_after_it_is_read() {
    let json = sample_json();
    let mut sorted: serde_json::Value = serde_json::from_str(&json).unwrap();
    sorted.sort_all_objects();
    let opening = &json[..json.find("\"setup\"").unwrap()];
    for json in [&sorted.to_string(), opening] {
        assert_eq!(header(&pack(json)).unwrap().game, "flappy");
    }
    assert!(FlappyReplay::decode(Path::new("r"), &pack(opening)).is_err());
}

#[test]
fn what_is_past_a_limit_is_refused_by_the_header() {
    let ticks = format!("\"ticks\":{}", header(SAMPLE).unwrap().ticks);
    let claims_4_gib = [&SAMPLE[..SAMPLE.len() - 4], &[255; 4]].concat();
    for (bytes, cause) in [
        (pack(&sample_json().replace(&ticks, "\"ticks\":5184001")), "the limit of 24 hours"),
        (claims_4_gib, "the limit of 1024 MiB"),
        (pack("{\"format\":2,\"replay\":[]}"), "needs a newer version"),
        (pack("{\"format\":1}"), "is not a whole replay: no header"),
    ] {
        let fault = header(&bytes).unwrap_err();
        assert!(fault.contains(cause), "{fault}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_replay_that_is_accepted_survives_being_saved(json in mistyped(&sample_json())) {
        let resave = |bytes: &[u8]| {
            FlappyReplay::decode(Path::new("r"), bytes).map(|replay| replay.encode().unwrap())
        };
        if let Ok(saved) = resave(&pack(&json)) {
            prop_assert_eq!(resave(&saved), Ok(saved));
        }
    }
}
