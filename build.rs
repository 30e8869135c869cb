//! Copies `assets/` to where the crate embeds it from.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // A development build reads the checkout's files anyway. Leaving its copy alone when they
    // change spares a rebuild for each tweak, and keeps good values to fall back on.
    let trigger = if env::var("PROFILE").is_ok_and(|it| it == "debug") { "src" } else { "assets" };
    println!("cargo::rerun-if-changed={trigger}");

    let copy = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("assets");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    copy_folder(Path::new("assets"), &copy)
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
