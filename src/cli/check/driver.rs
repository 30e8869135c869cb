//! Checks a car's driver.

use std::path::Path;

use super::Report;
use crate::{
    data::{Fault, files},
    sim::car::Driver,
};

/// `train --out` takes any name, so a driver goes by its content as well.
pub(super) fn is_driver(file: &Path) -> bool {
    file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        || files::read_text(file, files::SETTINGS_LIMIT)
            .is_ok_and(|text| text.contains("\"network\""))
}

pub(super) fn check(file: &Path) -> Result<Report, Fault> {
    let Driver { generations, rig, .. } = Driver::load(file)?;
    let beams = rig.beams.angles.len();
    let summary = format!("ok, a driver with {beams} beams, trained for {generations} generations");
    Ok(Report::pass(file, summary))
}
