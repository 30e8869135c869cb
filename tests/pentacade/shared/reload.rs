//! Files that are saved while the program runs.

use std::fs;

use bevy::{prelude::*, text::TextLayoutInfo};
use image::RgbaImage;
use pentacade::{
    data::files,
    shared::{prelude::*, run::Request},
};

use crate::{cabinet::Cabinet, program::Sandbox};

const TUNING: &str = "assets/flappy/tuning.toml";

fn problems(cabinet: &mut Cabinet) -> Vec<String> {
    cabinet.world().resource::<Files>().problems().map(Fault::to_string).collect()
}

#[test]
fn tuning_follows_its_file_and_outlives_a_bad_edit() {
    let mut cabinet = Cabinet::new();
    let built_in = cabinet.start("flappy", "line", Request::default()).summary()["tuning"].clone();
    assert_eq!(cabinet.save(TUNING, "gravity = 700").summary()["tuning"]["gravity"], 700.0);
    assert_eq!(cabinet.save(TUNING, "").summary()["tuning"]["gravity"], 700.0, "half saved");

    assert_eq!(cabinet.save(TUNING, "\ngravity = 7").summary()["tuning"]["gravity"], 700.0);
    assert!(problems(&mut cabinet)[0].contains("tuning.toml:2:11: `gravity` must be"));
    assert!(cabinet.texts().iter().any(|text| text.contains("tuning.toml:2:11")));

    fs::remove_file(cabinet.sandbox.path(TUNING)).unwrap();
    assert_eq!(cabinet.frames(8).summary()["tuning"], built_in);
    assert!(problems(&mut cabinet).is_empty());
}

#[test]
fn a_file_that_is_bad_at_the_start_gives_a_banner_and_the_built_in_values() {
    let sandbox = Sandbox::new();
    sandbox.write(TUNING, "gravity = 700\nnope = 1");
    let printed = sandbox.run("-g flappy --headless --assets assets", 1);
    assert!(printed.err.contains("tuning.toml:2:1: unknown key `nope`"), "{}", printed.err);

    let mut cabinet = Cabinet::in_sandbox(sandbox);
    assert_ne!(cabinet.play("flappy", "line").frames(2).summary()["tuning"]["gravity"], 700.0);
    assert!(cabinet.texts().iter().any(|text| text.contains("unknown key `nope`")));
}

#[test]
fn controls_theme_pictures_and_sounds_reload() {
    let mut cabinet = Cabinet::new();
    cabinet.start("flappy", "pipes", Request::default()).frames(1);
    cabinet
        .save("assets/flappy/controls.toml", "flap = ['j']")
        .tap(KeyCode::Space)
        .tap(KeyCode::KeyJ);
    assert_eq!(cabinet.frames(2).summary()["flaps"], 1);

    cabinet.save("assets/shared/theme.toml", "gold = '#ff0000'");
    assert_eq!(cabinet.world().resource::<Theme>()[Ink::Gold], Color::srgb(1.0, 0.0, 0.0));

    let path = cabinet.sandbox.path("assets/flappy/ring.png");
    files::write_png(&path, &RgbaImage::new(3, 2)).unwrap();
    let ring_size = |cabinet: &mut Cabinet| {
        cabinet.world().resource::<Assets<Image>>().get(&picture("flappy/ring.png")).unwrap().size()
    };
    assert_eq!(ring_size(cabinet.frames(8)), UVec2::new(3, 2));

    for (name, content, cause) in [
        ("flappy/ring.png", "junk", "ring.png: is not a readable picture"),
        ("shared/font.ttf", "junk", "font.ttf: is not a TrueType or OpenType font"),
        ("flappy/flap.wav", "junk", "flap.wav: is not a usable WAV file"),
        (
            "flappy/controls.toml",
            "flap = ['Spase']",
            "controls.toml:1:8: unknown key or button `Spase`; did you mean `Space`?",
        ),
        ("shared/theme.toml", "gold = 'yellow'", "theme.toml:1:8: write a colour as"),
    ] {
        let problems = problems(cabinet.save(&format!("assets/{name}"), content));
        assert!(problems.iter().any(|it| it.contains(cause)), "{problems:?}");
    }
    assert_eq!(ring_size(&mut cabinet), UVec2::new(3, 2));
}

#[test]
fn text_is_set_afresh_in_a_saved_font() {
    let mut cabinet = Cabinet::new();
    let widths = |cabinet: &mut Cabinet| -> f32 {
        let world = cabinet.frames(9).world();
        world.query::<&TextLayoutInfo>().iter(world).map(|text| text.size.x).sum()
    };
    let before = widths(&mut cabinet);

    // Twice the units to the em make every letter half as wide.
    let mut font =
        fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shared/font.ttf")).unwrap();
    let magic_of_head = font.windows(4).position(|it| it == [0x5f, 0x0f, 0x3c, 0xf5]).unwrap();
    let units = &mut font[magic_of_head + 6..][..2];
    let doubled = u16::from_be_bytes([units[0], units[1]]) * 2;
    units.copy_from_slice(&doubled.to_be_bytes());
    cabinet.sandbox.write("assets/shared/font.ttf", font);
    let share = widths(&mut cabinet) / before;
    assert!((0.4..0.7).contains(&share), "{share}");
}

#[test]
fn every_sound_peaks_below_half_scale() {
    for name in pentacade::data::Assets::names().filter(|name| name.ends_with(".wav")) {
        let bytes = pentacade::data::Assets::default().read(name, files::MEDIA_LIMIT).unwrap();
        let samples: Vec<i16> =
            hound::WavReader::new(&*bytes).unwrap().samples().flatten().collect();
        assert!(samples.iter().all(|sample| sample.abs() < i16::MAX / 2), "{name}");
    }
}
