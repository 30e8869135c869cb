//! Copies `assets/` to where the crate embeds it from, and asks the linker for a small program.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

/// Packed relocations, and one copy of functions that are alike. They take a fifth off the
/// program, on the disk and in memory.
const SHRINKING: [&str; 2] = ["-Wl,-z,pack-relative-relocs", "-Wl,--icf=all"];

fn main() -> io::Result<()> {
    // A development build reads the checkout's files anyway. Leaving its copy alone when they
    // change spares a rebuild for each tweak, and keeps good values to fall back on.
    let trigger = if env::var("PROFILE").is_ok_and(|it| it == "debug") { "src" } else { "assets" };
    println!("cargo::rerun-if-changed={trigger}");

    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    // A wheel has to load on systems that are older than this one.
    if cfg!(all(feature = "app", target_os = "linux")) && env::var("HOST") == env::var("TARGET") {
        for option in SHRINKING.into_iter().filter(|option| works(option, &out).unwrap_or(false)) {
            println!("cargo::rustc-link-arg={option}");
        }
    }

    let copy = out.join("assets");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    copy_folder(Path::new("assets"), &copy)
}

/// Whether an empty program links and runs with the option. Older linkers and C libraries refuse.
fn works(option: &str, out: &Path) -> io::Result<bool> {
    let (source, program) = (out.join("trial.rs"), out.join("trial"));
    fs::write(&source, "fn main() {}")?;
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_default());
    rustc
        .args(flags.split_terminator('\x1f'))
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .arg(format!("-Clink-arg={option}"))
        .args([&source, Path::new("-o"), &program]);
    Ok(rustc.output()?.status.success() && Command::new(program).output()?.status.success())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        } else if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
