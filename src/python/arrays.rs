//! A batch's answers as new NumPy arrays, behind one trait for all the environments.

use bytemuck::Pod;
use image::{RgbImage, buffer::ConvertBuffer};
use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::{
    IntoPyObjectExt, intern,
    prelude::*,
    types::{PyDict, PyEllipsis, PyTuple},
};

use super::{
    actions::Action,
    batch::{Batch, Results, Views},
    env::{Env, Recording, Space},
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
        self.size()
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
        let mut shown = Shown::new(py, self, &[self.size()]);
        let views = shown.views();
        py.detach(|| Batch::observe(self, views))?;
        shown.for_batch::<E>(self.size())?.into_bound_py_any(py)
    }

    fn observe_one<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut shown = Shown::new(py, self, &[]);
        self.observe(shown.views())?;
        shown.for_one::<E>()?.into_bound_py_any(py)
    }

    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, size) = (actions.py(), &[self.size()]);
        let actions = E::Action::read(actions, size)?;
        let mut shown = Shown::new(py, self, size);
        let (mut rewards, mut terminated, mut truncated) =
            (Fresh::zeros(py, size), Fresh::zeros(py, size), Fresh::zeros(py, size));
        let results = Results {
            rewards: rewards.values(),
            terminated: terminated.values(),
            truncated: truncated.values(),
        };
        let views = shown.views();
        py.detach(|| Batch::step(self, &actions, views, results))?;
        let (observations, info) = shown.for_batch::<E>(self.size())?;
        (observations, rewards.0, terminated.0, truncated.0, info).into_bound_py_any(py)
    }

    /// An episode that has ended stays so, and earns nothing.
    fn step_one<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, actions) = (action.py(), E::Action::read(action, &[])?);
        let mut shown = Shown::new(py, self, &[]);
        let (rewards, terminated, truncated) = (&mut [0.0], &mut [true], &mut [false]);
        if self.is_over(0) {
            self.observe(shown.views())?;
        } else {
            self.step(&actions, shown.views(), Results { rewards, terminated, truncated })?;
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
    counts: Vec<i64>,
    masks: Option<Fresh<'py, i8>>,
}

impl<'py, T: Element + Pod> Shown<'py, T> {
    /// `size` is the batch's axis, if it has one.
    fn new<E: Env>(py: Python<'py>, batch: &Batch<E>, size: &[usize]) -> Self {
        let masks = || Fresh::zeros(py, &[size, &[E::MASK_LENGTH]].concat());
        Self {
            observations: Fresh::unset(py, &[size, &batch.shape].concat()),
            counts: vec![0; batch.size() * E::COUNTS.len()],
            masks: (E::MASK_LENGTH > 0).then(masks),
        }
    }

    fn views(&mut self) -> Views<'_, T> {
        let masks = self.masks.as_mut().map(Fresh::values).unwrap_or_default();
        Views { observations: self.observations.values(), counts: &mut self.counts, masks }
    }

    /// The observation and its `info`.
    fn for_one<E: Env>(self) -> PyResult<(Bound<'py, PyArrayDyn<T>>, Bound<'py, PyDict>)> {
        let py = self.observations.0.py();
        let info = PyDict::new(py);
        for (name, count) in E::COUNTS.iter().zip(self.counts) {
            info.set_item(name, count)?;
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
        if !E::COUNTS.is_empty() {
            let counts = PyArray1::from_vec(py, self.counts).reshape([size, E::COUNTS.len()])?;
            for (column, name) in E::COUNTS.iter().enumerate() {
                add(name, counts.get_item((PyEllipsis::get(py), column))?)?;
            }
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

    /// For [`Env::observe`], which would otherwise spend a tenth of a step of blocks on zeros.
    fn unset(py: Python<'py>, shape: &[usize]) -> Self
    where
        T: Pod,
    {
        // SAFETY: `T` needs no dropping, and `observe` sets every value and reads none.
        Self(unsafe { PyArrayDyn::new(py, shape, false) })
    }

    /// NumPy's own borrow checking would cost more than a single environment's step.
    fn values(&mut self) -> &mut [T] {
        // SAFETY: this is the only reference to the array, and it is borrowed for as long as the
        // slice lives.
        unsafe { self.0.as_slice_mut() }.expect("a new array is contiguous")
    }
}
