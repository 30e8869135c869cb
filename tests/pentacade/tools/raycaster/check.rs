//! `pentacade check` on maps.

use super::{KEYS, QUARTERS};
use crate::program::Sandbox;

const ROOM: &str = "1111\n1N01\n1111\n";

fn check(map: impl AsRef<[u8]>, flags: &str, code: i32) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("w.xpm", QUARTERS).write("m.cub", map);
    sandbox.run(&format!("check m.cub {flags}"), code).out
}

#[test]
fn good_maps_pass_without_a_word() {
    let plain = format!("{KEYS}{ROOM}");
    for map in [
        plain.clone(),
        format!("\u{feff}{}", plain.replace('\n', " \r\n")),
        format!("\n  C 0, 00255 ,1  \n\n{}{ROOM}\n\n", KEYS.replace("C 9,9,9\n", "")),
        format!("R 99999999999999999999 1\nS w.xpm\n{KEYS}11111\n1N021\n11111"),
        format!("{KEYS}  111\n111011\n1S0001\n111111"),
    ] {
        assert_eq!(check(&map, "--strict", 0), "m.cub: passes\n", "{map}");
    }
}

#[test]
fn each_fault_is_named_at_its_place() {
    let with = |old: &str, new: &str| format!("{KEYS}{ROOM}").replacen(old, new, 1);
    for (map, expected) in [
        (with("EA w.xpm\n", ""), "7:1: error: the key `EA` is missing"),
        (with("F", "NO w.xpm\nF"), "5:1: error: `NO` is repeated"),
        (with("9,9,9", "9,256,9"), "5:3: error: bad colour: `256`"),
        (with("9,9,9", "9,+9,9"), "5:3: error: bad colour: `+9`"),
        (with("9,9,9", "9,9"), "5:3: error: bad colour: it has 2 parts"),
        (with("9,9,9", "9,9,9,"), "5:3: error: bad colour: a number is missing"),
        (with("F", "R 0 10\nF"), "5:3: error: `R` takes two positive integers"),
        (with("F", "S w.xpm\nF"), "9:1: error: the key `R` is missing"),
        (with("w.xpm", ""), "1:3: error: `NO` needs the path"),
        (with("w.xpm", "gone.xpm"), "1:4: error: no texture `gone.xpm`"),
        (with("w.xpm", "."), "1:4: error: the texture `.` is a folder"),
        (with("w.xpm", "m.cub"), "1:4: error: bad texture"),
        (with("1N", "10"), "8:1: error: there is no start"),
        (with("N0", "NW"), "9:3: error: a second start"),
        (with("1N01\n", "1N01\n \n"), "10:1: error: a blank line within the grid"),
        (with("C 9,9,9\n", "") + "C 9,9,9", "10:1: error: `C` is within or after the grid"),
        (with(ROOM, ""), "1:1: error: there is no grid"),
        (with("N01", "N0"), "9:3: error: a leak"),
        (with("N0", "NX"), "9:3: error: unknown cell `X`"),
        (with("N0", "Né"), "9:3: error: unknown cell `é`"),
        (with("1111", ".1111\n1111"), "8:1: error: unknown cell `.`"),
        (format!("{KEYS}{ROOM}\nhello"), "12:1: error: this line is neither"),
        (with("F", "oops\nF"), "5:1: error: this line is neither"),
        (with("NO", "PENTACADE 2\nNO"), "1:11: error: this Pentacade reads `PENTACADE 1`"),
    ] {
        let said = check(&map, "", 1);
        assert!(said.contains(&format!("m.cub:{expected}")), "{said}");
        assert!(said.contains("fails with 1 fault"), "{said}");
    }
}

#[test]
fn disputed_maps_pass_unless_strict() {
    for (map, expected) in [
        (format!("{KEYS} 11\n1N01\n1111"), "9:2: warning: a corner wall"),
        (format!("{KEYS}1111\n1N10\n1111"), "9:4: warning: a leak that the player cannot reach"),
        (format!("{KEYS}1111\n1N 1\n1111"), "9:2: warning: floor touches a walled-in space"),
        (format!("{KEYS}\t111\n    1N1\n\t111"), "8:1: warning: a tab"),
        (format!("{KEYS}1 1 1\n1 S 1\n1 1 1"), "8:1: warning: spaces between cells"),
        (format!("{KEYS}111111111\n1NDdco-|1\n111111111"), "9:3: warning: doors"),
        (format!("{KEYS}####\n{ROOM}"), "8:1: warning: comments"),
        (
            format!("{KEYS}{ROOM}").replace("w.xpm", "raycaster/textures/crate.png"),
            "1:4: warning: only Pentacade has",
        ),
        (format!("MUSIC theme.ogg\n{KEYS}{ROOM}"), "1:1: warning: the key `MUSIC` is unknown"),
        (format!("{KEYS}{ROOM}").replace("9,9,9", "w.xpm"), "5:1: warning: a picture for `F`"),
    ] {
        let said = check(&map, "", 0);
        assert!(said.contains(expected) && said.contains("an evaluator may refuse"), "{said}");
        check(&map, "--strict", 1);
    }
}

#[test]
fn all_faults_are_listed_and_leaks_are_drawn() {
    let said = check(format!("{}11011\n1N001\n1110", KEYS.replace("F 9", "F x")), "", 1);
    assert!(said.contains("fails with 3 faults"), "{said}");
    assert!(said.contains("    8 | 11*11\n    9 | 1N0~1\n   10 | 111*\n"), "{said}");
}

#[test]
fn textures_are_found_above_the_map() {
    let sandbox = Sandbox::new();
    sandbox.write("é/w.xpm", QUARTERS).write("é/maps/good/M.CUB", format!("{KEYS}{ROOM}"));
    sandbox.run("check --strict é/maps/good/M.CUB", 0);
    assert_eq!(sandbox.run("check é/w.xpm", 0).out, "é/w.xpm: ok, a texture of 2 x 2 pixels\n");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert!(check("1".repeat(4097), "", 1).contains("limit of 4096 x 4096"));
    assert!(check("1\n".repeat(4097), "", 1).contains("m.cub:4097:1: the grid is larger"));
    assert!(check(format!("1N1{}", " ".repeat(1 << 16)), "", 1).contains("m.cub:1:1: the line is"));
    assert!(check(b"1\0N", "", 1).contains("is not text"));
    let open = check(format!("{KEYS}N{}", "0".repeat(4095)), "", 1);
    assert!(open.contains("and 3595 more like it") && open.lines().count() < 520, "{open}");
}
