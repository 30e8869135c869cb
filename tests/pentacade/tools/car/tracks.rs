//! Track files, through `pentacade check`.

use bevy_math::Vec2;
use image::{DynamicImage, GrayImage, Luma, Rgba, RgbaImage};
use pentacade::{
    data::Assets,
    sim::car::{Pose, drawing::Source, sketch::draw_disc},
};

use super::pictures::{BLACK, CLEAR, RING_START, WHITE, dark_ring, ring, walled};
use crate::program::Sandbox;

fn check(picture: &RgbaImage, start: &str, code: i32) -> String {
    let sandbox = Sandbox::new();
    picture.save(sandbox.path("t.png")).unwrap();
    sandbox.run(&format!("check t.png --start {start}"), code).out
}

#[test]
fn the_picture_alone_decides_what_is_wall() {
    let pale_square = Rgba([200, 235, 200, 255]);
    let styles = [
        (ring(|off| if off < 20.0 { CLEAR } else { WHITE }), "opaque"),
        (
            ring(|off| {
                [pale_square, BLACK, BLACK, BLACK].get(off as usize / 5).copied().unwrap_or(WHITE)
            }),
            "white",
        ),
        (ring(|off| if (20.0..23.0).contains(&off) { BLACK } else { WHITE }), "dark"),
        (ring(|off| if off < 20.0 { WHITE } else { BLACK }), "dark"),
    ];
    for (picture, walls) in styles {
        let said = check(&picture, RING_START, 0);
        assert!(
            said.contains(&format!("a loop 398 px long and 40 px wide; the walls are {walls}")),
            "{said}"
        );
    }
}

#[test]
fn a_track_is_the_same_in_any_format() {
    let (sandbox, picture) = (Sandbox::new(), DynamicImage::from(dark_ring()));
    picture.to_luma8().save(sandbox.path("grey.png")).unwrap();
    picture.to_luma8().save(sandbox.path("grey.pgm")).unwrap();
    picture.to_rgb16().save(sandbox.path("deep.png")).unwrap();
    picture.to_rgb8().save(sandbox.path("tracé.BMP")).unwrap();
    picture.to_rgb8().save(sandbox.path("blurred.jpg")).unwrap();
    let said = |name: &str| {
        sandbox.run(&format!("check {name} --start {RING_START}"), 0).out.replace(name, "")
    };
    for name in ["grey.pgm", "deep.png", "tracé.BMP"] {
        assert_eq!(said(name), said("grey.png"));
    }
    let jpeg = Source::file(&sandbox.path("blurred.jpg"))
        .track(&Assets::BUILT_IN, RING_START.parse().ok());
    assert!(jpeg.is_ok_and(|track| track.is_loop() && (track.road_width() - 40.0).abs() < 2.0));
}

#[test]
fn the_smallest_island_is_an_obstacle() {
    let mut picture = dark_ring();
    draw_disc(&mut picture, Vec2::new(150.0, 40.0), 1.5, WHITE);
    assert!(check(&picture, RING_START, 1).contains("is in a wall"));
}

#[test]
fn each_fault_of_a_picture_says_which_it_is() {
    let pinched = walled(600, 80, |x, y| (300..310).contains(&x) && !(40..43).contains(&y));
    let cases = [
        (ring(|_| WHITE), RING_START, "has no road"),
        (ring(|_| BLACK), RING_START, "has no road"),
        (dark_ring(), "150,120,0", "the start at 150,120 is in a wall"),
        (dark_ring(), "-5,900,0", "outside the picture, which is 300 x 240"),
        (dark_ring(), "150,20,0", "touches a wall"),
        (ring(|off| if off < 2.0 { CLEAR } else { BLACK }), RING_START, "too narrow to drive"),
        (ring(|off| if off < 2.0 { BLACK } else { WHITE }), RING_START, "too narrow to be a road"),
        (pinched, "50,40,0", "too narrow for the car near 30"),
    ];
    for (picture, start, cause) in cases {
        let said = check(&picture, start, 1);
        assert!(said.starts_with("t.png: ") && said.contains(cause), "{said}");
    }
}

#[test]
fn a_toml_file_states_start_walls_and_car() {
    let sandbox = Sandbox::new();
    dark_ring().save(sandbox.path("t.png")).unwrap();
    assert!(sandbox.run("check t.png", 1).out.contains("has no start"));
    sandbox.write(
        "t.toml",
        "\u{feff}version = 1\r\nstart = [150, 120, 90]\t\r\nwalls = \"dark\"\r\ncar_length = 8\r\n",
    );
    let said = sandbox.run("check t.toml", 0).out;
    assert!(
        said.contains("dark pixels, the car is 8.0 x 4.0 px, and it starts at 150.0,120.0,90.0"),
        "{said}"
    );

    for (text, fault) in [
        ("\nstrat = [1, 2, 3]", "t.toml:2:1: unknown field `strat`"),
        ("start = [1, nan, 3]", "t.toml:1:9: a start is X,Y,DEG"),
        ("car_length = -4", "t.toml:1:14: `car_length` must be from 1"),
        ("version = 2", "is of version 2"),
    ] {
        let said = sandbox.write("t.toml", text).run("check t.png", 1).out;
        assert!(said.contains(fault), "{said}");
    }
}

#[test]
fn saving_a_start_keeps_the_rest_of_the_toml_file() {
    let sandbox = Sandbox::new();
    dark_ring().save(sandbox.path("t.png")).unwrap();
    sandbox.write("t.toml", "# mine\r\nstart = [1, 2]  # px\r\ncar_length = 8\r\n");
    let start = Pose::new([150.0, 200.0].into(), 180.0);
    Source::file(&sandbox.path("t.png")).save_start(&Assets::BUILT_IN, start).unwrap();
    let text = std::fs::read_to_string(sandbox.path("t.toml")).unwrap();
    assert_eq!(
        text,
        "# mine\r\nstart = [150.0, 200.0, 180.0]  # px\r\ncar_length = 8\r\nversion = 1\r\n"
    );
}

#[test]
fn a_ros_map_starts_at_the_world_origin_along_the_road() {
    let sandbox = Sandbox::new();
    // A free corridor in unknown space, from row 10 to row 49.
    let map = |free: u8, unknown: u8| {
        GrayImage::from_fn(400, 100, |_, y| {
            Luma([if (10..50).contains(&y) { free } else { unknown }])
        })
    };
    sandbox.write("maps/plain.pgm", "").write("maps/negated.png", "");
    map(254, 205).save(sandbox.path("maps/plain.pgm")).unwrap();
    map(1, 50).save(sandbox.path("maps/negated.png")).unwrap();
    for (image, negate, origin, free) in [
        ("plain.pgm", "0", "-2.5, -3.5, 0", 0.196),
        // As ROS 2 saves a map.
        ("plain.pgm", "0", "-2.5, -3.5, 0", 0.25),
        ("negated.png", "true", "3.5, -2.5, 1.5707963", 0.196),
    ] {
        let yaml = format!(
            "\u{feff}image: {image}\r\nresolution:\t0.05\r\norigin: [{origin}]\r\nnegate: {negate}\r\n\
             occupied_thresh: 0.65\r\nfree_thresh: {free}\r\nmode: trinary\r\n"
        );
        let said = sandbox.write("maps/m.YAML", yaml).run("check maps/m.YAML", 0).out;
        assert!(
            said.contains("and 40 px wide")
                && said.replace("-0.0", "0.0").contains("at 50.0,30.0,0.0"),
            "{said}"
        );
    }
    let said =
        sandbox.write("bad.yaml", "image: a.png\nresolution: fine\n").run("check bad.yaml", 1).out;
    assert!(said.starts_with("bad.yaml:2:13: is not a ROS map"), "{said}");
    let said = sandbox.write("deep.yaml", "[".repeat(1 << 19)).run("check deep.yaml", 1).out;
    assert_eq!(said, "deep.yaml: is larger than the limit of 16 KiB\n");
}

#[test]
fn check_draws_what_it_found_but_never_over_the_track() {
    let sandbox = Sandbox::new();
    dark_ring().save(sandbox.path("t.png")).unwrap();
    sandbox.run(&format!("check t.png --start {RING_START} --out found.png"), 0);
    let found = image::open(sandbox.path("found.png")).unwrap().into_rgba8();
    let [line, early, late] = [(150, 25), (200, 60), (100, 60)].map(|(x, y)| found[(x, y)].0);
    assert!(line[..3].iter().all(|&it| it > 200) && early[2] > early[0] && late[0] > late[2]);

    sandbox.run(&format!("check t.png --start {RING_START} --out ./t.png"), 1);
    sandbox.run("check meadow t.png --out t.png", 2);
    assert_eq!(image::open(sandbox.path("t.png")).unwrap().into_rgba8(), dark_ring());
}

#[test]
fn the_built_in_and_random_tracks_can_be_driven() {
    let named = Source::NAMES.map(|name| Source::Named(name.into()));
    for source in named.into_iter().chain((0..3).map(|seed| Source::Random { seed })) {
        let track = source.track(&Assets::BUILT_IN, None).unwrap();
        assert_eq!(track.is_loop(), source.name() != "switchback");
        assert_eq!(track.check_passable(track.road_width() / 2.0), Ok(()), "{source:?}");
    }
}
