//! One tuning value's key, kind and range.

use std::ops::RangeInclusive;

use serde_json::Value;

/// The most numbers in a list.
const LIST_LIMIT: usize = 64;

/// The type of a tuning value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Whole,
    Switch,
    /// Numbers, each within the range.
    List,
}

/// What one tuning value may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// With dots between tables, as in `jump.height`.
    pub key: String,
    pub kind: Kind,
    pub range: RangeInclusive<f64>,
}

impl Field {
    /// This field's value among a whole tuning's.
    pub fn read<'a>(&self, values: &'a Value) -> &'a Value {
        self.key.split('.').fold(values, |table, name| &table[name])
    }

    /// The value in this field's own type, or why it does not fit.
    pub fn accept(&self, value: &Value) -> Result<Value, String> {
        let number = |value: &Value| value.as_f64().filter(|number| self.range.contains(number));
        let accepted = match self.kind {
            Kind::Number => number(value).map(Value::from),
            Kind::Whole => number(value).filter(|n| n.fract() == 0.0).map(|n| (n as u32).into()),
            Kind::Switch => value.as_bool().map(Value::from),
            Kind::List => value
                .as_array()
                .filter(|list| (1..=LIST_LIMIT).contains(&list.len()))
                .and_then(|list| list.iter().map(number).collect()),
        };
        accepted.ok_or_else(|| format!("`{}` must be {}", self.key, self.expectation()))
    }

    fn expectation(&self) -> String {
        let range = format!("from {} to {}", self.range.start(), self.range.end());
        match self.kind {
            Kind::Number => format!("a number {range}"),
            Kind::Whole => format!("a whole number {range}"),
            Kind::Switch => "true or false".into(),
            Kind::List => format!("a list of 1 to {LIST_LIMIT} numbers {range}"),
        }
    }
}

/// A type that can stand in a tuning struct.
pub trait Tunable {
    /// Adds the field, or the fields, that a value of this type under `key` stands for.
    fn describe(key: &str, range: RangeInclusive<f64>, fields: &mut Vec<Field>);
}

macro_rules! tunable {
    ($($type:ty => $kind:ident),*) => {$(
        impl Tunable for $type {
            fn describe(key: &str, range: RangeInclusive<f64>, fields: &mut Vec<Field>) {
                fields.push(Field { key: key.into(), kind: Kind::$kind, range });
            }
        }
    )*};
}

tunable!(f32 => Number, u32 => Whole, bool => Switch, Vec<f32> => List);
