//! The keyword arguments of an environment, and faults as Python exceptions.

use std::path::{Path, PathBuf};

use pyo3::{
    exceptions::{PyFileNotFoundError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyMapping},
};
use serde_json::Value;

use crate::data::{
    Assets, Fault, Tuning, files,
    tuning::{Field, Layer},
    unknown,
};

/// Those that every environment has, and Python has taken out already.
const COMMON: [&str; 2] = ["render_mode", "max_episode_steps"];

pub struct Options<'py> {
    given: Bound<'py, PyDict>,
    known: Vec<&'static str>,
}

impl<'py> Options<'py> {
    pub fn new(given: Bound<'py, PyDict>) -> Self {
        Self { given, known: Vec::new() }
    }

    /// The option, unless it is left out or `None`. `wanted` describes it for an error.
    pub fn get<T: FromPyObjectOwned<'py>>(
        &mut self,
        name: &'static str,
        wanted: &str,
    ) -> PyResult<Option<T>> {
        self.known.push(name);
        let wrong = |value: &Bound<PyAny>| {
            PyValueError::new_err(format!("`{name}` must be {wanted}, not {value:?}"))
        };
        let value = self.given.get_item(name)?.filter(|value| !value.is_none());
        value.map(|value| value.extract().map_err(|_| wrong(&value))).transpose()
    }

    /// One of `modes`, by its name. The first is the default.
    pub fn mode<M: Copy>(&mut self, modes: &[M], name_of: fn(M) -> &'static str) -> PyResult<M> {
        let Some(name) = self.get::<String>("mode", "a name")? else { return Ok(modes[0]) };
        let mode = modes.iter().find(|&&mode| name_of(mode).eq_ignore_ascii_case(&name));
        let names = modes.iter().copied().map(name_of);
        mode.copied().ok_or_else(|| PyValueError::new_err(unknown("mode", &name, names)))
    }

    /// The built-in tuning, under the values of a dictionary or a tuning file.
    pub fn tuning<T: Tuning>(&mut self) -> PyResult<T> {
        let built_in = T::load(&Assets::BUILT_IN).map_err(exception)?;
        let overrides = match self.get("tuning", "a dictionary or the path of a tuning file")? {
            None => return Ok(built_in),
            Some(Overrides::File(path)) => {
                let text = files::read_text(&path, files::SETTINGS_LIMIT);
                return text.and_then(|text| T::parse(&path, &text)).map_err(exception);
            }
            Some(Overrides::Values(overrides)) => overrides,
        };
        let mut layer = Layer::default();
        set_values(&mut layer, &T::fields(), "", &overrides)?;
        built_in.with(&layer).map_err(bad_tuning)
    }

    /// Refuses any option that nothing has asked for.
    pub fn finish(self) -> PyResult<()> {
        let known = || self.known.iter().chain(&COMMON);
        let mut names = self.given.keys().into_iter().map(|name| name.to_string());
        match names.find(|name| !self.known.contains(&name.as_str())) {
            Some(name) => Err(PyTypeError::new_err(unknown("option", &name, known()))),
            None => Ok(()),
        }
    }
}

#[derive(FromPyObject)]
enum Overrides<'py> {
    Values(Bound<'py, PyMapping>),
    File(PathBuf),
}

/// Keys may be dotted, nested or both.
fn set_values(
    layer: &mut Layer,
    fields: &[Field],
    prefix: &str,
    values: &Bound<PyMapping>,
) -> PyResult<()> {
    for item in values.items()? {
        let (name, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let (key, inner) = (format!("{prefix}{name}"), format!("{prefix}{name}."));
        match value.cast() {
            Ok(table) if fields.iter().any(|field| field.key.starts_with(&inner)) => {
                set_values(layer, fields, &inner, table)?;
            }
            _ => layer.set(fields, &key, &plain(&value)).map_err(bad_tuning)?,
        }
    }
    Ok(())
}

/// What is none of a tuning's types becomes null, which every field refuses in its own words.
fn plain(value: &Bound<PyAny>) -> Value {
    let switch = value.extract::<bool>().map(Value::from);
    let list = |_| value.extract::<Vec<f64>>().map(Value::from);
    switch.or_else(list).or_else(|_| value.extract::<f64>().map(Value::from)).unwrap_or_default()
}

fn bad_tuning(cause: String) -> PyErr {
    PyValueError::new_err(format!("tuning: {cause}"))
}

/// The exception for a file that could not be used.
pub fn exception(fault: Fault) -> PyErr {
    if fault.message.starts_with("cannot be read") && !Path::new(&fault.file).exists() {
        PyFileNotFoundError::new_err(fault.to_string())
    } else {
        PyValueError::new_err(fault.to_string())
    }
}
