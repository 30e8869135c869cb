//! Some tuning values, each checked against its field, to lay over others.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;
use serde_json::Value;
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::Field;
use crate::data::{Fault, files, unknown};

/// Values by their dotted keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer(pub BTreeMap<String, Value>);

impl Layer {
    /// Reads the values that a tuning file gives.
    pub fn parse(fields: &[Field], file: &Path, text: &str) -> Result<Self, Fault> {
        let table = DeTable::parse(text).map_err(|error| Fault::from_toml(file, text, &error))?;
        let mut layer = Self::default();
        layer
            .set_table(fields, "", table.into_inner())
            .map_err(|(offset, cause)| Fault::new(file, cause).at_offset(text, offset))?;
        Ok(layer)
    }

    /// Refuses a key that is unknown, or a value that does not fit it.
    pub fn set(&mut self, fields: &[Field], key: &str, value: &Value) -> Result<(), String> {
        self.0.insert(key.into(), find(fields, key)?.accept(value)?);
        Ok(())
    }

    /// Takes `KEY=VALUE`, with the value as the file would spell it.
    pub fn assign(&mut self, fields: &[Field], assignment: &str) -> Result<(), String> {
        let (key, value) = assignment.split_once('=').ok_or("write it as KEY=VALUE")?;
        let value = ValueDeserializer::parse(value.trim()).and_then(Value::deserialize);
        self.set(fields, key.trim(), &value.unwrap_or_default())
    }

    /// This layer with `upper` laid over it.
    pub fn under(mut self, upper: &Self) -> Self {
        self.0.extend(upper.0.clone());
        self
    }

    /// Writes these values into a tuning file's text, keeping its comments and its order.
    pub fn write_into(&self, text: &str) -> Result<String, String> {
        files::edit_toml(text, self.0.iter().map(|(key, value)| (key.as_str(), value)))
    }

    pub(super) fn nested(&self) -> Value {
        let mut values = Value::Object(Default::default());
        for (key, value) in &self.0 {
            *key.split('.').fold(&mut values, |table, name| &mut table[name]) = value.clone();
        }
        values
    }

    /// A fault comes with its byte offset.
    fn set_table(
        &mut self,
        fields: &[Field],
        prefix: &str,
        table: DeTable,
    ) -> Result<(), (usize, String)> {
        for (name, value) in table {
            let key = format!("{prefix}{}", name.get_ref());
            let inner = format!("{key}.");
            let is_group = fields.iter().any(|field| field.key.starts_with(&inner));
            let span = value.span();
            match value.into_inner() {
                DeValue::Table(table) if is_group => self.set_table(fields, &inner, table)?,
                value => {
                    find(fields, &key).map_err(|cause| (name.span().start, cause))?;
                    let offset = span.start;
                    let value = ValueDeserializer::from(Spanned::new(span, value));
                    let value = Value::deserialize(value).unwrap_or_default();
                    self.set(fields, &key, &value).map_err(|cause| (offset, cause))?;
                }
            }
        }
        Ok(())
    }
}

fn find<'a>(fields: &'a [Field], key: &str) -> Result<&'a Field, String> {
    let keys = fields.iter().map(|field| &field.key);
    fields.iter().find(|field| field.key == key).ok_or_else(|| unknown("key", key, keys))
}
