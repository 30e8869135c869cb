//! Tuning files, scripts and saved data, as people write them and as they go wrong.

use std::{collections::BTreeMap, fs, path::Path};

use image::{ExtendedColorType, ImageEncoder, codecs::jpeg::JpegEncoder};
use pentacade::{
    data::{
        Assets, Intent, Tuning, files, script,
        store::{Store, StoredToml},
        tuning::Layer,
    },
    sim::{car, flappy},
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize};

use crate::program::Sandbox;

fn tuning(text: &str) -> Result<flappy::Tuning, String> {
    let path = Path::new("t.toml");
    let text = files::text(path, text.as_bytes());
    text.and_then(|text| flappy::Tuning::parse(path, &text)).map_err(|fault| fault.to_string())
}

#[test]
fn a_key_left_out_keeps_its_value_however_the_file_is_saved() {
    let mut expected = tuning("").unwrap();
    (expected.gravity, expected.pace.start) = (700.0, 90.0);
    for text in [
        "gravity = 700.0\n[pace]\nstart = 90.0\n",
        "\u{feff}gravity\t=\t700  \r\n\r\n[pace]\r\nstart = 9e1",
        "pace.start = 90\ngravity = 700 # é",
    ] {
        assert_eq!(tuning(text), Ok(expected.clone()), "{text:?}");
    }
}

#[test]
fn a_bad_tuning_names_its_place_and_cause() {
    for (text, message) in [
        ("\ngravty = 1", "t.toml:2:1: unknown key `gravty`; did you mean `gravity`?"),
        ("[pace]\nstart = nan", "t.toml:2:9: `pace.start` must be a number from 20 to 500"),
        ("gravity = -1", "t.toml:1:11: `gravity` must be a number from 50 to 3000"),
        ("gravity = \"9\"", "t.toml:1:11: `gravity` must be a number"),
        ("line.medals = []", "t.toml:1:15: `line.medals` must be a list"),
        ("flap_speed = 500", "t.toml: a flap rises too far for `line.ring_opening`"),
        ("gravity = 9,5", "t.toml:1:"),
        ("g\0", "t.toml: is not text"),
    ] {
        let fault = tuning(text).unwrap_err();
        assert!(fault.starts_with(message), "{fault}");
    }
}

#[test]
fn saving_values_keeps_comments_order_and_line_ends() {
    let mut layer = Layer::default();
    for assignment in ["gravity=700", "line.medals=[1,2]"] {
        layer.assign(&flappy::Tuning::fields(), assignment).unwrap();
    }
    let saved =
        layer.write_into("# mine\r\nflap_speed = 180\r\ngravity = 800.0  # px\r\n").unwrap();
    assert!(
        saved.starts_with("# mine\r\nflap_speed = 180\r\ngravity = 700.0  # px\r\n"),
        "{saved}"
    );
    assert_eq!(tuning(&saved).unwrap().line.medals, [1.0, 2.0]);
}

#[test]
fn a_script_presses_once_and_holds_until_its_next_line() {
    let text = "# tick held\r\n2\tflap  # go\r\n3 FLAP flap2\r\n\r\n9\r\n";
    let intents = script::parse(Path::new("s"), text).unwrap();
    let states = |button| {
        let state = |it: Intent<_>| {
            if it.pressed(button) {
                'P'
            } else if it.held(button) {
                'h'
            } else {
                '.'
            }
        };
        (0..11).map(|tick| state(intents.get(tick))).collect::<String>()
    };
    assert_eq!(states(flappy::Action::Flap), "..Phhhhhh..");
    assert_eq!(states(flappy::Action::Flap2), "...Phhhhh..");
}

#[test]
fn a_bad_script_names_its_place_and_cause() {
    for (text, message) in [
        ("0 stear=1", "s:1:3: unknown action `stear`; did you mean `steer`?"),
        ("0 steer=2", "s:1:3: `steer` takes a value from -1 to 1"),
        ("0 steer=NaN", "s:1:3: `steer` takes a value"),
        ("5\n 5", "s:2:2: tick 5 must come after tick 5"),
        ("-1", "s:1:1: a line must start with its tick"),
        ("5184001", "s:1:1: tick 5184001 is past the limit of 24 hours"),
    ] {
        let fault = script::parse::<car::Action>(Path::new("s"), text).unwrap_err().to_string();
        assert!(fault.starts_with(message), "{fault}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_script_gives_intents_or_a_fault_on_one_of_its_lines(
        text in "([0-9]{1,3}|steer=|throttle|-?0\\.5|[ \n#=é]){0,30}",
    ) {
        if let Err(fault) = script::parse::<car::Action>(Path::new("s"), &text) {
            prop_assert!(fault.place.unwrap().0 <= text.lines().count());
        }
    }

    #[test]
    fn any_tuning_that_is_accepted_is_within_its_ranges(
        text in "((gravity|pace|pace\\.start|line\\.medals) = (-?[0-9]{1,4}|inf|\\{\\}|\\[1\\]|true)\n){0,3}",
    ) {
        if let Ok(tuning) = tuning(&text) {
            prop_assert_eq!(tuning.verify(), Ok(()));
        }
    }
}

#[test]
fn a_photo_is_turned_as_its_camera_says() {
    // Exif with one entry: orientation 6, a quarter turn.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&[0; 6], 3, 2, ExtendedColorType::L8).unwrap();
    assert_eq!(files::picture(Path::new("p"), &jpeg).unwrap().dimensions(), (2, 3));
}

#[test]
fn export_writes_every_asset_and_overwrites_none() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/flappy/tuning.toml", "gravity = 700").run("assets export mine", 0);
    assert!(Assets::names().all(|name| sandbox.path("mine").join(name).is_file()));
    assert_eq!(
        fs::read_to_string(sandbox.path("mine/flappy/tuning.toml")).unwrap(),
        "gravity = 700"
    );
    sandbox.run("check mine/flappy/tuning.toml mine/car/tuning.toml", 0);
    let printed =
        sandbox.write("mine/car/tuning.toml", "x = 1").run("check mine/car/tuning.toml", 1);
    assert!(printed.out.contains("tuning.toml:1:1: unknown key `x`"), "{}", printed.out);
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    counts: BTreeMap<String, u32>,
}

impl StoredToml for Tally {
    const FORMAT: u32 = 1;
}

fn count(store: &mut Store, name: &str) {
    store.update("tally.toml", |tally: Option<Tally>| {
        let mut tally = tally.unwrap_or_default();
        *tally.counts.entry(name.into()).or_default() += 1;
        Some(tally)
    });
}

#[test]
fn two_savers_at_once_lose_nothing() {
    let home = Sandbox::new();
    std::thread::scope(|scope| {
        for name in ["one", "two"] {
            let home = home.path("");
            scope.spawn(move || (0..20).for_each(|_| count(&mut Store::open(&home), name)));
        }
    });
    let tally: Tally = Store::open(&home.path("")).read("tally.toml").unwrap();
    assert_eq!(tally.counts.into_values().collect::<Vec<_>>(), [20, 20]);
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside_and_reported() {
    let home = Sandbox::new();
    for (index, (content, cause)) in
        [("format = 1\n[cou", "tally.toml:2:"), ("format = 2", "newer")].iter().enumerate()
    {
        let mut store = Store::open(&home.write("tally.toml", content).path(""));
        count(&mut store, "one");
        assert!(store.faults[0].to_string().contains(cause), "{:?}", store.faults);
        let aside = home.path(&format!("tally.toml.kept-{}", index + 1));
        assert_eq!(fs::read_to_string(aside).unwrap(), *content);
        assert_eq!(store.read::<Tally>("tally.toml").unwrap().counts["one"], 1);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let home = Sandbox::new();
    let mut store = Store::open(&home.write("file", "").path("file/home"));
    count(&mut store, "one");
    assert!(store.faults[0].to_string().contains("cannot be written"));
}
