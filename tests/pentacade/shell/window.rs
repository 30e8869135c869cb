//! A real window, under Xvfb.

use std::{
    collections::HashSet,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use pentacade::games;

use crate::program::{Sandbox, expect_exit};

struct Display {
    server: Child,
    name: String,
}

impl Display {
    fn new() -> Self {
        let flags = "-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24".split(' ');
        let server =
            Command::new("Xvfb").args(flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = server.expect("Xvfb is needed: scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, name: format!(":{number}") }
    }

    fn xdotool(&self, words: &str) -> bool {
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).output();
        output.unwrap().status.success()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

#[test]
fn every_game_draws_and_ends_as_it_does_headless() {
    let (sandbox, display) = (Sandbox::new(), Display::new());
    sandbox.write("still.txt", "");
    for name in games::catalog().iter().map(|game| game.info().name) {
        let flags = format!("-g {name} --seed 1 --ticks 15 --inputs still.txt");
        let mut command = sandbox.command(&format!("{flags} --screenshot shot.png"));
        let shown = expect_exit(command.env("DISPLAY", &display.name).output().unwrap(), 0).json();
        let headless = sandbox.run(&format!("{flags} --headless"), 0).json();
        assert_eq!(shown["state_hash"], headless["state_hash"], "{name}");
        let shot = image::open(sandbox.path("shot.png")).unwrap().into_rgb8();
        assert!(shot.pixels().collect::<HashSet<_>>().len() > 20, "{name} is nearly blank");
    }
}

#[test]
fn a_real_key_reaches_the_game() {
    let (sandbox, display) = (Sandbox::new(), Display::new());
    let mut command = sandbox.command("-g flappy --mode pipes --ticks 300 --set max_fall_speed=30");
    let mut game = command.env("DISPLAY", &display.name).stdout(Stdio::piped()).spawn().unwrap();
    while game.try_wait().unwrap().is_none() {
        display.xdotool("search --onlyvisible --name Pentacade windowfocus key space");
        thread::sleep(Duration::from_millis(300));
    }
    assert!(expect_exit(game.wait_with_output().unwrap(), 0).json()["flaps"].as_u64() > Some(0));
}

#[test]
fn no_graphics_driver_gets_a_message() {
    let (sandbox, display) = (Sandbox::new(), Display::new());
    let mut command = sandbox.command("-g flappy");
    command.env("DISPLAY", &display.name).env("VK_ICD_FILENAMES", sandbox.path("none.json"));
    assert!(expect_exit(command.output().unwrap(), 1).err.contains("no graphics driver"));
}
