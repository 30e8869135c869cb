//! XPM pictures, in the spellings that real files have.

use std::path::Path;

use pentacade::sim::raycaster::xpm::texture;
use proptest::prelude::*;

use super::QUARTERS;
use crate::tools::chance::seeded;

fn pixels(source: &str) -> Result<Vec<u8>, String> {
    let picture = texture(Path::new("t.xpm"), source.as_bytes());
    picture.map(|it| it.into_raw()).map_err(|fault| fault.to_string())
}

#[test]
fn every_spelling_gives_the_same_picture() {
    let expected = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]].concat();
    for source in [
        QUARTERS,
        &format!("\u{feff}{}", QUARTERS.replace('\n', "\r\n").replace(" c ", "\tc\t")),
        &QUARTERS
            .replace("/* XPM */", "// a \"quote\n/* \"and\" more */")
            .replace("*t[", "*a b (1)["),
        r#""2 2 4 1 0 0" "  c Red" ". m white c GREEN" "/ s sky c blue 1" "* g Grey100" " ." "/*""#,
        r##""2 2 4 3" "c c c #F00" "/*  c #0000ffff0000" "    c #000000FFF" "*/, c #ffffffff"
            "c c/* " "   */,""##,
    ] {
        assert_eq!(pixels(source).as_ref(), Ok(&expected), "{source}");
    }
}

#[test]
fn none_is_transparent() {
    assert_eq!(pixels(r#""2 1 2 1" "a c None" "b c #None" "ab""#), Ok(vec![0; 8]));
}

#[test]
fn a_fault_has_its_place() {
    for (old, new, expected) in [
        ("#00FF00", "gren", "t.xpm:2:49: unknown colour `gren`; did you mean `green`?"),
        ("\"bw\"", "\"bz\"", "t.xpm:3:9: this pixel has no colour defined"),
        ("\"bw\"", "\"b\"", "t.xpm:3:8: this row is shorter than the header says"),
        ("2 2 4", "2 3 4", "t.xpm:4:1: has fewer rows than its header says"),
        ("2 2 4", "60000 2 4", "t.xpm:2:22: is 60000 x 2 pixels; use from 1 x 1 to 8192 x 8192"),
    ] {
        assert_eq!(pixels(&QUARTERS.replace(old, new)), Err(expected.into()));
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_damaged_file_gives_a_picture_or_a_fault(at in 0..QUARTERS.len(), noise in "[\"/*#c é0-9]{0,4}", cut in 0..4_usize) {
        let source = [&QUARTERS[..at], &noise, QUARTERS.get(at + cut..).unwrap_or_default()].concat();
        match pixels(&source) {
            Ok(pixels) => prop_assert!((4..=16).contains(&pixels.len())),
            Err(fault) => prop_assert!(fault.starts_with("t.xpm:")),
        }
    }
}
