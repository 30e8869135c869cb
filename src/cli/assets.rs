//! `pentacade assets export`: the built-in assets, written out for editing.

use std::path::PathBuf;

use super::{Error, note};
use crate::data::{Assets, files};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the built-in assets into a folder, for `--assets`. Overwrites nothing
    Export { folder: PathBuf },
}

pub fn run(Command::Export { folder }: Command) -> Result<(), Error> {
    let (kept, new): (Vec<_>, Vec<_>) =
        Assets::names().partition(|name| folder.join(name).symlink_metadata().is_ok());
    for name in &new {
        files::write(&folder.join(name), &Assets::BUILT_IN.read(name, files::MEDIA_LIMIT)?)?;
    }
    let (written, kept, folder) = (new.len(), kept.len(), folder.display());
    note(format_args!("wrote {written} files to {folder}, and kept {kept} that were there"));
    Ok(())
}
