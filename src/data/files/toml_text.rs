//! TOML as people write it: read with a place for each fault, and changed without disturbing it.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;
use toml_edit::DocumentMut;

use crate::data::Fault;

/// Reads the `text` of the file at `path`.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Fault> {
    toml::from_str(text).map_err(|error| Fault::from_toml(path, text, &error))
}

/// Sets numbers, switches and lists by their dotted keys. Comments, order and line ends stay.
pub(crate) fn edit_toml<'a>(
    text: &str,
    values: impl IntoIterator<Item = (&'a str, &'a Value)>,
) -> Result<String, String> {
    let mut document = text.parse::<DocumentMut>().map_err(|error| error.to_string())?;
    for (key, value) in values {
        let item = key.split('.').try_fold(document.as_item_mut(), |it, name| it.get_mut(name));
        let item = item.ok_or_else(|| format!("has no table for `{key}`"))?;
        let value = value.to_string().replace(',', ", ").parse::<toml_edit::Value>();
        let mut value = value.map_err(|error| error.to_string())?;
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = value.into();
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(document.to_string().lines().flat_map(|line| [line, newline]).collect())
}
