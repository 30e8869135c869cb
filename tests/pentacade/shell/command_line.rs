//! The flags for playing, and what mistakes in them get.

use std::process::Stdio;

use crate::program::{Sandbox, expect_exit};

#[test]
fn a_mistake_gets_one_line_that_names_it() {
    let sandbox = Sandbox::new();
    for (flags, code, message) in [
        ("-g raycastr", 2, "did you mean `raycaster`?"),
        ("-g flappy --mode pipe", 2, "did you mean `pipes`?"),
        ("-g flappy --set gravty=3", 2, "did you mean `gravity`?"),
        ("-g flappy --set gravity=nan", 2, "`gravity` must be a number"),
        ("-g flappy --headless --set flap_speed=400", 2, "--set: a flap rises too far"),
        ("-g flappy --set gravity", 2, "KEY=VALUE"),
        ("-g blocks --players 2", 2, "--players goes with --game flappy"),
        ("-g world --bot", 2, "world has no bot"),
        ("-g flappy --headless --inputs none.txt", 1, "none.txt: cannot be read"),
        ("-g flappy --headless --assets none", 1, "none: is not a folder"),
        ("replay none.replay", 1, "none.replay: cannot be read"),
        #[cfg(target_os = "linux")]
        ("-g flappy", 1, "no display"),
    ] {
        let err = sandbox.run(flags, code).err;
        assert!(err.contains(message) && err.lines().count() == 1, "{flags}: {err}");
    }
}

#[test]
fn set_wins_over_the_file_and_headless_saves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/flappy/tuning.toml", "gravity = 700\nflap_speed = 180");
    let summary = sandbox.run("-g FLAPPY --headless --assets mine --set gravity=750", 0).json();
    assert_eq!(
        (&summary["tuning"]["gravity"], &summary["tuning"]["flap_speed"]),
        (&750.0.into(), &180.0.into())
    );
    assert_eq!(summary["over"], true);
    assert!(!sandbox.path("home").exists());
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("-g tetris --headless --ticks 0");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    expect_exit(child.wait_with_output().unwrap(), 0);
}
