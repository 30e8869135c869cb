//! `pentacade train`, and the drivers that it saves.

use std::fs;

use pentacade::{
    data::Assets,
    sim::car::{
        Course, Driver, Network, Tuning,
        drawing::Source,
        training::{Evolution, Status, record_lap},
    },
};

use super::pictures::{RING_START, course, dark_ring, tuning};
use crate::program::Sandbox;

const TRAIN: &str = "train --track t.png --start 150,40,0 --seed 3 --set training.population=70";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    dark_ring().save(sandbox.path("t.png")).unwrap();
    sandbox
}

/// The ticks of one lap from the start, driven as the game does it.
fn lap_ticks(course: &Course, network: &Network) -> Option<u32> {
    let mut car = course.car_at_start();
    let mut beams = course.beams_at(car.body.pose);
    (1..7200).find(|_| {
        let intent = network.drive(&beams, car.body.speed, &course.chassis);
        course.step(std::slice::from_mut(&mut car), &[intent], &mut beams);
        car.odometer.laps > 0
    })
}

fn small_tuning() -> Tuning {
    let mut tuning = tuning();
    tuning.training.population = 40;
    tuning
}

#[test]
fn it_learns_the_same_driver_on_any_number_of_threads() {
    let sandbox = sandbox();
    let said = sandbox.run(&format!("{TRAIN} --generations 3 --threads 1 --out a.json"), 0).err;
    assert!(said.contains("drives the course cleanly"), "{said}");
    sandbox.run(&format!("{TRAIN} --generations 3 --threads 3 --out b.json"), 0);
    assert_eq!(
        fs::read(sandbox.path("a.json")).unwrap(),
        fs::read(sandbox.path("b.json")).unwrap()
    );
    assert_eq!(image::image_dimensions(sandbox.path("a.lap.png")).unwrap(), (300, 240));
    assert!(sandbox.run("check a.json", 0).out.contains("5 beams, trained for 3 generations"));
}

#[test]
fn resuming_keeps_the_rig_the_count_and_the_log() {
    let sandbox = sandbox();
    sandbox.run(&format!("{TRAIN} --generations 2 --set beams.angles=[-30,30] --out d.json"), 0);
    sandbox.run(&format!("{TRAIN} --generations 2 --out d.json --resume"), 0);
    let driver = Driver::load(&sandbox.path("d.json")).unwrap();
    assert_eq!((driver.generations, driver.rig.beams.angles), (4, vec![-30.0, 30.0]));

    let log = fs::read_to_string(sandbox.path("d.log.csv")).unwrap();
    let column = |index| log.lines().skip(1).map(move |row| row.split(',').nth(index).unwrap());
    assert!(column(0).eq(["1", "2", "3", "4"]) && column(6).is_sorted(), "{log}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_driver() {
    let sandbox = sandbox();
    let mut training = sandbox.command(&format!("{TRAIN} --seconds 60 --threads 1 --out d.json"));
    let mut training = training.stderr(std::process::Stdio::null()).spawn().unwrap();
    let rows = || fs::read_to_string(sandbox.path("d.log.csv")).unwrap_or_default().lines().count();
    while rows() < 2 && training.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let interrupt = format!("kill -INT {}", training.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert!(training.wait().unwrap().success());
    assert_eq!(Driver::load(&sandbox.path("d.json")).unwrap().generations as usize, rows() - 1);
}

#[test]
fn mistakes_are_refused_before_anything_is_lost() {
    let sandbox = sandbox();
    let said = sandbox.run(&format!("{TRAIN} --out d.json --picture t.png"), 1).err;
    assert!(said.contains("is the track itself"), "{said}");
    let said = sandbox.run(&format!("{TRAIN} --out d.json --log ./d.json"), 1).err;
    assert!(said.contains("is the driver"), "{said}");
    assert!(sandbox.run(&format!("{TRAIN} --out t.png"), 1).err.contains("is not a driver"));
    assert!(
        sandbox.run("train --track medow --out d.json", 2).err.contains("did you mean `meadow`")
    );
    assert!(sandbox.run("train --start 1,x --out d.json", 2).err.contains("X,Y,DEG"));
    assert!(sandbox.run("train --seconds nan --out d.json", 2).err.contains("above 0"));
}

#[test]
fn a_driver_of_version_one_still_laps_and_a_damaged_one_is_refused() {
    let (sandbox, sample) = (Sandbox::new(), include_str!("driver-v1.json"));
    let driver = Driver::load(&sandbox.write("d.json", sample).path("d.json")).unwrap();
    let course =
        Course::new(course(&dark_ring(), RING_START).track, &tuning().with_rig(&driver.rig));
    assert!(lap_ticks(&course, &driver.network).is_some());

    for (good, bad, fault) in [
        ("\"version\":1", "\"version\":2", "version 2"),
        ("\"angles\":[", "\"angles\":[7,", "does not suit its beams"),
        ("\"top_speed\":", "\"top_speed\":-", "`car.top_speed` must be"),
        ("\"network\":{", "\"network\":[", "d.json:1:"),
    ] {
        let said = sandbox.write("d.json", sample.replace(good, bad)).run("check d.json", 1).out;
        assert!(said.contains(fault), "{said}");
    }
}

#[test]
fn training_is_the_same_however_its_ticks_are_split() {
    let (courses, tuning) = ([course(&dark_ring(), RING_START)], small_tuning().training);
    let [slow, fast] = [7, u32::MAX].map(|ticks| {
        let mut evolution = Evolution::new(&courses, &tuning, 1, None);
        while evolution.generations < 2 {
            evolution.advance(&courses, &tuning, ticks);
        }
        evolution
    });
    assert!(slow == fast);
}

#[test]
fn a_driver_alone_drives_exactly_as_it_did_in_the_swarm() {
    let (courses, tuning) = ([course(&dark_ring(), RING_START)], small_tuning().training);
    let mut evolution = Evolution::new(&courses, &tuning, 2, None);
    let finisher = loop {
        evolution.advance(&courses, &tuning, 10);
        if let Some(entry) = evolution.entries().find(|it| it.status == Status::Finished) {
            break entry;
        }
    };
    assert_eq!(lap_ticks(&courses[0], evolution.network(finisher)), Some(finisher.ticks));
}

#[test]
fn a_car_that_stands_circles_or_reverses_is_stopped_and_earns_nothing() {
    let picture = super::pictures::walled(900, 300, |_, _| false);
    let course = Course::new(super::pictures::track(&picture, "200,150,0", Some(10.0)), &tuning());
    let zeros = [0.0; 8];
    for biases in [[0, 0], [1, 1], [-1, 0]] {
        let network = serde_json::json!({
            "inputs": vec![zeros; 6], "hidden_biases": zeros, "outputs": [zeros, zeros], "output_biases": biases,
        });
        let run =
            record_lap(&course, &serde_json::from_value(network).unwrap(), &tuning().training);
        let end = run.last().unwrap();
        assert!(run.len() < 400 && end.crash.is_none(), "{biases:?}: {}", run.len());
        assert!(course.track.progress_at(end.pose.position).unwrap() < 0.05);
    }
}

#[test]
fn the_built_in_driver_laps_tracks_that_it_has_not_seen() {
    let driver = Driver::built_in(&Assets::BUILT_IN).unwrap();
    let unseen = (9000..9003).map(|seed| Source::Random { seed });
    for source in unseen.chain(Source::NAMES.map(|name| Source::Named(name.into()))) {
        let track = source.track(&Assets::BUILT_IN, None).unwrap();
        let course = Course::new(track.into(), &tuning().with_rig(&driver.rig));
        assert!(lap_ticks(&course, &driver.network).is_some(), "{source:?}");
    }
}

#[test]
fn a_car_that_is_slow_off_the_mark_is_not_taken_for_stalled() {
    let flags = format!("{TRAIN} --generations 3 --set car.acceleration=1 --out d.json");
    assert!(sandbox().run(&flags, 0).err.contains("drives the course cleanly"));
}
