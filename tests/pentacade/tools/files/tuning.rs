//! Tuning files and `--set`, as people write them and as they go wrong.

use std::{fs, path::Path};

use pentacade::{
    data::{
        Assets, Tuning, files,
        tuning::{Layer, comments},
    },
    sim::flappy,
};
use proptest::prelude::*;

use crate::{
    program::Sandbox,
    tools::chance::{mistyped, seeded},
};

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
fn a_key_has_the_paragraph_above_it_with_either_line_end() {
    let text =
        "# The file.\n\n# How hard\n  # it pulls.\n  gravity = 1  # px\n\n# Apart.\n \nx = 2";
    for text in [text.into(), text.replace('\n', "\r\n")] {
        assert_eq!(Vec::from_iter(comments(&text).into_values()), ["How hard it pulls. px", ""]);
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_assignment_that_is_accepted_can_be_saved(
        assignment in prop_oneof![mistyped("pace.start=150.5"), mistyped("line.medals=[10,20]")],
    ) {
        let (mut layer, fields) = (Layer::default(), flappy::Tuning::fields());
        if layer.assign(&fields, &assignment).is_ok() {
            let saved = layer.write_into("[pace]\n").unwrap();
            prop_assert_eq!(Layer::parse(&fields, Path::new("t.toml"), &saved), Ok(layer));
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
