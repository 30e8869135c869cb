//! Input scripts.

use std::path::Path;

use pentacade::{
    data::{Intent, script},
    sim::{car, flappy},
};
use proptest::prelude::*;

use crate::tools::chance::seeded;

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
    #![proptest_config(seeded(256))]

    #[test]
    fn any_script_gives_intents_or_a_fault_on_one_of_its_lines(
        text in "([0-9]{1,3}|steer=|throttle|-?0\\.5|[ \n#=é]){0,30}",
    ) {
        if let Err(fault) = script::parse::<car::Action>(Path::new("s"), &text) {
            prop_assert!(fault.place.unwrap().0 <= text.lines().count());
        }
    }
}
