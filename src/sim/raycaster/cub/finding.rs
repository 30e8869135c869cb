//! What a check can find in a map, and how its findings are summed up.

use std::path::Path;

use crate::data::Fault;

/// Whether a finding fails the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// An extension, or a case on which evaluators disagree.
    Warning,
}

/// One thing that is wrong with a map, or doubtful.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    /// Line and column, both counted from 1.
    pub place: (usize, usize),
    pub message: String,
}

impl Finding {
    pub(super) fn error(place: (usize, usize), message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, place, message: message.into() }
    }

    pub(in crate::sim::raycaster) fn warning(
        place: (usize, usize),
        message: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, place, message: message.into() }
    }

    /// As a fault of the file at `path`.
    pub fn in_file(&self, path: &Path) -> Fault {
        Fault::new(path, &self.message).at(self.place.0, self.place.1)
    }
}

/// Sums up a check, as in "fails with 1 fault and 2 warnings".
pub fn verdict(faults: usize, warnings: usize) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match (faults, warnings) {
        (0, 0) => "passes".into(),
        (0, _) => format!("passes with {}", counted(warnings, "warning")),
        (_, 0) => format!("fails with {}", counted(faults, "fault")),
        _ => format!("{} and {}", verdict(faults, 0), counted(warnings, "warning")),
    }
}
