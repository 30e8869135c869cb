//! Checks a raycaster map.

use std::path::Path;

use crate::data::Fault;

pub fn check(file: &Path, _strict: bool) -> Result<bool, Fault> {
    Err(Fault::new(file, "maps cannot be checked yet"))
}
