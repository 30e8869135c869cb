//! The numbers that shape play: declared once with their ranges, and filled in from layers.
//!
//! Later layers win: built in, the file, `--set`, the panel.

mod comments;
mod field;
mod layer;

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub use comments::comments;
pub use field::{Field, Kind, Tunable};
pub use layer::Layer;

use super::{Assets, Fault};

/// All of one game's tuning. Declare the struct with [`tuning!`](crate::tuning).
pub trait Tuning:
    Tunable + Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static
{
    /// The asset that holds the values.
    const FILE: &str;

    /// Refuses values that are each in range, but do not go together.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    /// Every value, in the order of its declaration.
    fn fields() -> Vec<Field> {
        let mut fields = Vec::new();
        Self::describe("", 0.0..=0.0, &mut fields);
        fields
    }

    /// Reads [`FILE`](Self::FILE) from the assets.
    fn load(assets: &Assets) -> Result<Self, Fault> {
        let file = assets.path(Self::FILE);
        Self::parse(&file, &assets.text(Self::FILE)?)
    }

    /// Reads a tuning file. Keys that it leaves out take their built-in values.
    fn parse(file: &Path, text: &str) -> Result<Self, Fault> {
        let layer = Layer::parse(&Self::fields(), file, text)?;
        // A development build may have embedded a half-edited file, which a whole one makes good.
        let built_in = Assets::BUILT_IN.text(Self::FILE);
        let built_in = built_in.and_then(|text| Layer::parse(&Self::fields(), file, &text));
        Self::from_layer(&built_in.unwrap_or_default().under(&layer))
            .map_err(|cause| Fault::new(file, cause))
    }

    /// From a layer that holds every key.
    fn from_layer(layer: &Layer) -> Result<Self, String> {
        let tuning = Self::deserialize(layer.nested()).map_err(|error| error.to_string())?;
        tuning.check()?;
        Ok(tuning)
    }

    /// A layer that holds every key.
    fn to_layer(&self) -> Layer {
        let values = self.values();
        Layer(Self::fields().iter().map(|it| (it.key.clone(), it.read(&values).clone())).collect())
    }

    /// These values with `layer` on top.
    fn with(&self, layer: &Layer) -> Result<Self, String> {
        Self::from_layer(&self.to_layer().under(layer))
    }

    /// The values as nested objects, shaped like the file.
    fn values(&self) -> Value {
        // By way of text, where an `f32` of 0.3 stays 0.3 and does not become 0.30000001.
        serde_json::to_string(self).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
    }

    /// Checks values that did not come through a layer, such as those in a replay.
    fn verify(&self) -> Result<(), String> {
        let values = self.values();
        Self::fields().iter().try_for_each(|field| field.accept(field.read(&values)).map(drop))?;
        self.check()
    }
}

/// Declares a struct of tuning values, each number with its range.
///
/// A field is an `f32`, a `u32`, a `bool`, a `Vec<f32>` or another such struct, which is a table
/// in the file.
///
/// ```text
/// tuning! {
///     pub struct Tuning {
///         gravity: f32 = 100.0..=4000.0,
///         jump: JumpTuning,
///     }
/// }
/// ```
#[macro_export]
macro_rules! tuning {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$field_meta:meta])* $field:ident: $type:ty $(= $range:expr)?),* $(,)?
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $vis struct $name { $($(#[$field_meta])* pub $field: $type),* }

        impl $crate::data::tuning::Tunable for $name {
            fn describe(
                key: &str,
                _: std::ops::RangeInclusive<f64>,
                fields: &mut Vec<$crate::data::tuning::Field>,
            ) {$(
                let key_of_field = format!("{key}.{}", stringify!($field));
                <$type as $crate::data::tuning::Tunable>::describe(
                    key_of_field.trim_start_matches('.'),
                    $crate::tuning!(@range $($range)?),
                    fields,
                );
            )*}
        }
    )*};
    (@range) => { 0.0..=1.0 };
    (@range $range:expr) => { f64::from(*$range.start())..=f64::from(*$range.end()) };
}
