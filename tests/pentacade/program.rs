//! Runs the built program as a user would, with no display and a home of its own.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use tempfile::TempDir;

/// A folder for one test's files, which the program runs in.
pub struct Sandbox(TempDir);

/// What a run of the program printed.
pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Printed {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// The program with the given arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let built = env!("CARGO_BIN_EXE_pentacade");
        let mut command = Command::new(std::env::var_os("PENTACADE").unwrap_or(built.into()));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("PENTACADE_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs the program, which must exit with `code` and not panic.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Printed {
        expect_exit(self.command(arguments).output().unwrap(), code)
    }
}

#[track_caller]
pub fn expect_exit(output: Output, code: i32) -> Printed {
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(!err.contains("panicked"), "{err}");
    assert_eq!(output.status.code(), Some(code), "{out}{err}");
    Printed { out, err }
}
