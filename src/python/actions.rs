//! The two kinds of action, read from Python and checked before any of them is played.

use fearless_simd::{Level, dispatch};
use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyTuple};
use serde::{Deserialize, Serialize};

use super::env::Portable;

pub trait Action: Portable + Copy {
    /// How many there are to choose from, or `None` for a [`Stick`].
    const CHOICES: Option<u16>;

    /// Reads an array of actions, whose shape is `[]` for one and `[n]` for a batch.
    fn read(actions: &Bound<PyAny>, shape: &[usize]) -> PyResult<Vec<Self>>;
}

/// One of `N` actions, counted from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Choice<const N: u16>(pub u16);

impl<const N: u16> Action for Choice<N> {
    const CHOICES: Option<u16> = Some(N);

    fn read(actions: &Bound<PyAny>, shape: &[usize]) -> PyResult<Vec<Self>> {
        if shape.is_empty()
            && let Some(choice) = actions.extract().ok().filter(|&choice| choice < N)
        {
            return Ok(vec![Self(choice)]);
        }
        let wanted = || format!("whole numbers from 0 to {}", N - 1);
        let array = as_array::<i64>(actions, shape, b"biu", wanted)?.try_readonly()?;
        let numbers = array.as_slice()?;
        // Negative outside the space, so that one pass with no branch finds whether any is.
        let margin = |number: i64| number | (i64::from(N) - 1).wrapping_sub(number);
        let mut choices = vec![Self(0); numbers.len()];
        let signs = dispatch!(Level::new(), _ => {
            let mut signs = 0;
            for (choice, &number) in choices.iter_mut().zip(numbers) {
                (*choice, signs) = (Self(number as u16), signs | margin(number));
            }
            signs
        });
        if signs < 0 {
            let index = numbers.iter().position(|&number| margin(number) < 0).unwrap_or(0);
            return Err(outside(numbers[index], index, shape, &wanted()));
        }
        Ok(choices)
    }
}

/// Two axes, each from -1 to 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stick(pub [f32; 2]);

impl Action for Stick {
    const CHOICES: Option<u16> = None;

    fn read(actions: &Bound<PyAny>, shape: &[usize]) -> PyResult<Vec<Self>> {
        let wanted = || "numbers from -1 to 1".to_owned();
        let array = as_array::<f32>(actions, &[shape, &[2]].concat(), b"biuf", wanted)?;
        let array = array.try_readonly()?;
        let (pairs, _) = array.as_slice()?.as_chunks::<2>();
        let is_inside = |pair: &[f32; 2]| pair.iter().all(|axis| axis.abs() <= 1.0);
        if let Some(index) = pairs.iter().position(|pair| !is_inside(pair)) {
            return Err(outside(pairs[index], index, shape, &wanted()));
        }
        Ok(pairs.iter().copied().map(Self).collect())
    }
}

/// Converts whatever NumPy takes for an array of one of these `kinds` of type.
fn as_array<'py, T: Element>(
    actions: &Bound<'py, PyAny>,
    shape: &[usize],
    kinds: &[u8],
    wanted: impl Fn() -> String,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let is_ready = |it: &&Bound<PyArrayDyn<T>>| it.is_c_contiguous() && it.is_aligned();
    let py = actions.py();
    let array = match actions.cast().ok().filter(is_ready) {
        Some(array) => array.clone(),
        None => {
            let array = py.import("numpy")?.call_method1("asarray", (actions,))?;
            let dtype = array.cast::<PyUntypedArray>()?.dtype();
            if !kinds.contains(&dtype.kind()) {
                let (wanted, found) = (wanted(), actions.repr()?.to_string());
                let cause = format!("actions must be {wanted}, not {dtype}: {found:.80}");
                return Err(PyValueError::new_err(cause));
            }
            array.call_method1("astype", (numpy::dtype::<T>(py), "C"))?.cast_into()?
        }
    };
    if array.shape() != shape {
        let (wanted, found) = (PyTuple::new(py, shape)?, PyTuple::new(py, array.shape())?);
        let cause = format!("actions must have the shape {wanted}, not {found}");
        return Err(PyValueError::new_err(cause));
    }
    Ok(array)
}

fn outside(action: impl std::fmt::Debug, index: usize, shape: &[usize], wanted: &str) -> PyErr {
    let whose = if shape.is_empty() { String::new() } else { format!(" of environment {index}") };
    let cause = format!("the action {action:?}{whose} is outside the action space; use {wanted}");
    PyValueError::new_err(cause)
}
