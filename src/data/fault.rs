//! What is wrong with a file, and where.

use std::{fmt, path::Path};

/// Prints as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub file: String,
    /// Line and column, both counted from 1.
    pub place: Option<(usize, usize)>,
    /// The cause and, where there is one, the remedy.
    pub message: String,
}

impl Fault {
    /// A fault of the file as a whole.
    pub fn new(file: impl AsRef<Path>, message: impl fmt::Display) -> Self {
        let file = file.as_ref().display().to_string();
        Self { file, place: None, message: message.to_string() }
    }

    /// Places the fault at a line and column, both counted from 1.
    pub fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    /// Places the fault at a byte offset into the file's text.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }

    pub(super) fn from_toml(file: impl AsRef<Path>, text: &str, error: &toml::de::Error) -> Self {
        let fault = Self::new(file, error.message().trim().replace('\n', "; "));
        match error.span() {
            Some(span) => fault.at_offset(text, span.start),
            None => fault,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// The message for a name that is not among the `known` ones: it suggests the nearest.
pub fn unknown<S: AsRef<str>>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let name: String = name.chars().take(60).collect();
    let known: Vec<String> = known.into_iter().map(|it| it.as_ref().to_owned()).collect();
    let likeness =
        |it: &str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &it.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let remedy = match nearest {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
        _ if known.len() > 12 => format!("use one such as {}", known[..6].join(", ")),
        _ => format!("use one of {}", known.join(", ")),
    };
    format!("unknown {kind} `{}`; {remedy}", name.escape_debug())
}
