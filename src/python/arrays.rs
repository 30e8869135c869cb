//! A batch's answers as new NumPy arrays, behind one trait for all the environments.

use arrayvec::ArrayVec;
use bytemuck::Pod;
use image::{RgbImage, buffer::ConvertBuffer};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::{
    IntoPyObjectExt, intern,
    prelude::*,
    types::{PyDict, PyTuple},
};

use super::{
    actions::Action,
    batch::Batch,
    env::{Env, Recording, Space},
    rows::{MOST_COUNTS, Results, Views},
};

/// A [`Batch`] of any environment. The methods that end in `one` are for a batch of one, and leave
/// out the batch's axis.
pub trait AnyBatch: Send + Sync {
    fn size(&self) -> usize;
    fn choices(&self) -> Option<u16>;
    /// The least and the most of each value of an observation.
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>>;
    fn restart(&mut self, index: usize, seed: Option<u64>);
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
    fn observe_one<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>;
    fn step_one<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>>;
    fn render<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>>;
    fn replay(&self, index: usize) -> Option<Recording>;
    fn pickle(&self) -> postcard::Result<Vec<u8>>;
}

impl<E: Env> AnyBatch for Batch<E> {
    fn size(&self) -> usize {
        self.size
    }

    fn choices(&self) -> Option<u16> {
        E::Action::CHOICES
    }

    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Space { shape, bounds } = self.env.space();
        let side = |side: usize| {
            let values = bounds.iter().map(|it| it[side]).cycle().take(shape.iter().product());
            PyArray1::from_iter(py, values).reshape(&shape[..])
        };
        (side(0)?, side(1)?).into_pyobject(py)
    }

    fn restart(&mut self, index: usize, seed: Option<u64>) {
        self.restart(index, seed);
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut shown = Shown::new(py, self, &[self.size]);
        let views = shown.views::<E>();
        py.detach(|| Batch::observe(self, views))?;
        shown.for_batch::<E>(self.size)?.into_bound_py_any(py)
    }

    fn observe_one<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut shown = Shown::new(py, self, &[]);
        self.observe(shown.views::<E>())?;
        shown.for_one::<E>()?.into_bound_py_any(py)
    }

    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, size) = (actions.py(), &[self.size]);
        let actions = E::Action::read(actions, size)?;
        let mut shown = Shown::new(py, self, size);
        let (mut rewards, mut terminated, mut truncated) =
            (Fresh::unset(py, size), Fresh::zeros(py, size), Fresh::zeros(py, size));
        let results = Results {
            rewards: rewards.values(),
            terminated: terminated.values(),
            truncated: truncated.values(),
        };
        let views = shown.views::<E>();
        py.detach(|| Batch::step(self, &actions, views, results))?;
        let (observations, info) = shown.for_batch::<E>(self.size)?;
        (observations, rewards.0, terminated.0, truncated.0, info).into_bound_py_any(py)
    }

    /// An episode that has ended stays so, and earns nothing.
    fn step_one<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, actions) = (action.py(), E::Action::read(action, &[])?);
        let mut shown = Shown::new(py, self, &[]);
        let (rewards, terminated, truncated) = (&mut [0.0], &mut [true], &mut [false]);
        if self.is_over(0) {
            self.observe(shown.views::<E>())?;
        } else {
            self.step(&actions, shown.views::<E>(), Results { rewards, terminated, truncated })?;
        }
        let (observation, info) = shown.for_one::<E>()?;
        (observation, rewards[0], terminated[0], truncated[0], info).into_bound_py_any(py)
    }

    fn render<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        let picture: RgbImage = py.detach(|| self.render(index).convert());
        let shape = [picture.height() as usize, picture.width() as usize, 3];
        Ok(PyArray1::from_vec(py, picture.into_raw()).reshape(shape)?.into_any())
    }

    fn replay(&self, index: usize) -> Option<Recording> {
        self.replay(index)
    }

    fn pickle(&self) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(self)
    }
}

/// The arrays behind [`Views`].
struct Shown<'py, T> {
    observations: Fresh<'py, T>,
    /// For a batch. One environment's go in `numbers`, and need no arrays.
    counts: ArrayVec<Fresh<'py, i64>, MOST_COUNTS>,
    numbers: [i64; MOST_COUNTS],
    masks: Option<Fresh<'py, i8>>,
}

impl<'py, T: Element + Pod> Shown<'py, T> {
    /// `size` is the batch's axis, if it has one.
    fn new<E: Env>(py: Python<'py>, batch: &Batch<E>, size: &[usize]) -> Self {
        let shape = |row: &[usize]| size.iter().chain(row).copied().collect::<ArrayVec<_, 4>>();
        let masks = || Fresh::zeros(py, &shape(&[E::MASK_LENGTH]));
        let counts = E::COUNTS.iter().filter(|_| !size.is_empty());
        Self {
            observations: Fresh::unset(py, &shape(&batch.shape)),
            counts: counts.map(|_| Fresh::unset(py, size)).collect(),
            numbers: [0; MOST_COUNTS],
            masks: (E::MASK_LENGTH > 0).then(masks),
        }
    }

    fn views<E: Env>(&mut self) -> Views<'_, T> {
        let masks = self.masks.as_mut().map(Fresh::values).unwrap_or_default();
        let counts = match &mut self.counts[..] {
            [] => self.numbers[..E::COUNTS.len()].chunks_mut(1).collect(),
            arrays => arrays.iter_mut().map(Fresh::values).collect(),
        };
        Views { observations: self.observations.values(), counts, masks }
    }

    /// The observation and its `info`.
    fn for_one<E: Env>(self) -> PyResult<(Bound<'py, PyArrayDyn<T>>, Bound<'py, PyDict>)> {
        let py = self.observations.0.py();
        let info = PyDict::new(py);
        for (name, number) in E::COUNTS.iter().zip(self.numbers) {
            info.set_item(name, number)?;
        }
        if let Some(masks) = self.masks {
            info.set_item(intern!(py, "action_mask"), masks.0)?;
        }
        Ok((self.observations.0, info))
    }

    /// In a batch's `info` each key has a twin, which says that all the episodes have a value.
    fn for_batch<E: Env>(
        self,
        size: usize,
    ) -> PyResult<(Bound<'py, PyArrayDyn<T>>, Bound<'py, PyDict>)> {
        let py = self.observations.0.py();
        let info = PyDict::new(py);
        let add = |name: &str, values| {
            let mut present = Fresh::zeros(py, &[size]);
            present.values().fill(true);
            info.set_item(name, values)?;
            info.set_item(["_", name].concat(), present.0)
        };
        for (name, counts) in E::COUNTS.iter().zip(self.counts) {
            add(name, counts.0.into_any())?;
        }
        if let Some(masks) = self.masks {
            add("action_mask", masks.0.into_any())?;
        }
        Ok((self.observations.0, info))
    }
}

/// An array that Python has not seen yet.
struct Fresh<'py, T>(Bound<'py, PyArrayDyn<T>>);

impl<'py, T: Element> Fresh<'py, T> {
    fn zeros(py: Python<'py>, shape: &[usize]) -> Self {
        Self(PyArrayDyn::zeros(py, shape, false))
    }

    /// For what an [`Env`] always writes whole. Zeros would take a tenth of a step.
    fn unset(py: Python<'py>, shape: &[usize]) -> Self
    where
        T: Pod,
    {
        // SAFETY: `T` needs no dropping, and each value is set before any is read.
        Self(unsafe { PyArrayDyn::new(py, shape, false) })
    }

    /// NumPy's own borrow checking would cost more than a single environment's step.
    fn values(&mut self) -> &mut [T] {
        // SAFETY: this is the only reference to the array, and it is borrowed for as long as the
        // slice lives.
        unsafe { self.0.as_slice_mut() }.expect("a new array is contiguous")
    }
}
