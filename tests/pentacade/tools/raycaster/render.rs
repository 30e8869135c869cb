//! `pentacade render`.

use image::{Rgba, RgbaImage};

use super::{KEYS, QUARTERS};
use crate::program::Sandbox;

const ROOM: &str = "11111\n10001\n10N01\n10001\n11111";
const COLOURS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];

fn sandbox(map: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("w.xpm", QUARTERS).write("m.cub", map);
    sandbox
}

fn render(sandbox: &Sandbox, flags: &str) -> RgbaImage {
    sandbox.run(&format!("render m.cub --out f.png --fov 90 --flat {flags}"), 0);
    image::open(sandbox.path("f.png")).unwrap().into_rgba8()
}

fn wall_height(frame: &RgbaImage, x: u32) -> usize {
    (0..frame.height()).filter(|&y| frame[(x, y)].0 != [9, 9, 9, 255]).count()
}

#[test]
fn a_wall_two_cells_away_is_a_quarter_of_the_width_tall_in_every_column() {
    let sandbox = sandbox(&format!("{KEYS}{}\nN{}", "1".repeat(13), "0".repeat(12)));
    for (size, height) in [("1920x1080", 480), ("200x301", 50)] {
        let frame = render(&sandbox, &format!("--pose 6.5,3,90 --size {size}"));
        assert!((0..frame.width()).step_by(7).all(|x| wall_height(&frame, x) == height), "{size}");
    }
}

#[test]
fn a_texture_reads_the_right_way_round_on_every_face() {
    let sandbox = sandbox(&format!("{KEYS}{ROOM}"));
    for heading in [0, 90, 180, 270] {
        let frame = render(&sandbox, &format!("--pose 2.5,2.5,{heading} --size 120x60"));
        assert_eq!([(50, 20), (70, 20), (50, 40), (70, 40)].map(|at| frame[at].0), COLOURS);
    }
}

#[test]
fn no_is_the_wall_to_the_north_unless_asked_otherwise() {
    let sandbox = sandbox(&format!("NO n.bmp\n{KEYS}{ROOM}"));
    RgbaImage::from_pixel(3, 5, Rgba([7, 8, 90, 255])).save(sandbox.path("n.bmp")).unwrap();
    let shows_no = |flags| render(&sandbox, &format!("--size 9x9 {flags}"))[(4, 4)][2] == 90;
    assert!(shows_no("") && !shows_no("--textures-by-face"));
    assert!(shows_no("--textures-by-face --pose 2.5,2.5,-90"));
}

#[test]
fn a_sprite_shows_its_edge_but_not_through_a_wall_or_where_it_is_black() {
    let sandbox = sandbox(&format!("S s.xpm\n{KEYS}2000\n0000\n0100\n0N00"));
    sandbox.write("s.xpm", r#""1 2 2 1" "k c black" "y c #FFFF00" "k" "y""#);
    let yellow = |pose| {
        let frame = render(&sandbox, &format!("--size 80x80 --pose {pose}"));
        let rows = frame.enumerate_pixels().filter(|it| it.2.0 == [255, 255, 0, 255]);
        assert!(frame.pixels().all(|pixel| pixel.0 != [0, 0, 0, 255]));
        rows.inspect(|it| assert!(it.1 >= 40)).count()
    };
    assert_eq!(yellow("1.75,1.5,90"), 10 * 20);
    assert_eq!(yellow("1.9,3.3,110"), 0);
}

#[test]
fn a_fine_pattern_is_an_even_grey_in_the_distance() {
    let sandbox =
        sandbox(&format!("NO c.png\nF c.png\n{KEYS}{}\nN{}", "1".repeat(40), "0".repeat(39)));
    let checks = |x, y| if (x + y) % 2 == 0 { Rgba([0, 0, 0, 255]) } else { Rgba([255; 4]) };
    RgbaImage::from_fn(64, 64, checks).save(sandbox.path("c.png")).unwrap();
    let frame = render(&sandbox, "--size 320x60 --pose 20.3,7,80");
    assert!(frame.rows().skip(28).flatten().all(|pixel| pixel[0].abs_diff(128) < 4));
}

#[test]
fn what_is_missing_gets_a_warning_and_a_stand_in() {
    let sandbox = sandbox("NO gone.xpm\nF 300\n111\n1Z1\n1N1\n111");
    let said = sandbox.run("render m.cub --out f.png --size 1x1", 0).err;
    for expected in
        ["1:4: no texture", "2:3: bad colour", "4:2: unknown cell `Z`", "`SO` is missing"]
    {
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn frames_are_timed_and_mistakes_are_refused() {
    let sandbox = sandbox(&format!("{KEYS}{ROOM}"));
    let timing = sandbox.run("render m.cub --out f.png --size 64x64 --frames 3 --threads 2", 0);
    assert!(timing.json()["ms_per_frame"].as_f64().unwrap() > 0.0);
    for flags in
        ["--size 8193x1", "--size 0x4", "--fov 180", "--pose 1,nan,0", "--pose 1,2", "--frames 0"]
    {
        sandbox.run(&format!("render m.cub --out f.png {flags}"), 2);
    }
    assert!(
        sandbox.write("m.cub", KEYS).run("render m.cub --out f.png", 1).err.contains("no grid")
    );
}

#[test]
fn a_frame_never_replaces_the_map_or_a_texture() {
    let map = format!("{KEYS}{ROOM}");
    let sandbox = sandbox(&map);
    for (name, content) in [("m.cub", map.as_str()), ("w.xpm", QUARTERS)] {
        sandbox.run(&format!("render m.cub --size 8x8 --out ./{name}"), 1);
        assert_eq!(std::fs::read_to_string(sandbox.path(name)).unwrap(), content);
    }
}
