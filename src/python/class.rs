//! The one class that Python sees. `python/pentacade/_native.pyi` has its types.

use std::path::PathBuf;

use pyo3::{
    exceptions::{PyIndexError, PyOSError, PyValueError},
    import_exception,
    prelude::*,
    types::{PyBytes, PyDict, PyTuple, PyType},
};

use super::{
    arrays::AnyBatch,
    batch::{self, Plan},
    env::Env,
    envs::{Blocks, BlocksPlacement, Car, Flappy, Maze},
    options::Options,
};
use crate::data::unknown;

import_exception!(gymnasium.error, ResetNeeded);

/// A pickle holds the rules' own state, which may change from one version to the next.
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most environments in a batch, and the most bytes in its observations.
const SIZE_LIMIT: i64 = 1 << 20;
const BYTE_LIMIT: usize = 1 << 32;
const THREAD_LIMIT: i64 = 1024;

const KINDS: [Kind; 5] = [
    Kind::of::<Car>("Car"),
    Kind::of::<Flappy>("Flappy"),
    Kind::of::<Blocks>("Blocks"),
    Kind::of::<BlocksPlacement>("BlocksPlacement"),
    Kind::of::<Maze>("Maze"),
];

/// An environment's name, and the ways to come by a batch of it.
#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    make: fn(Options, Plan) -> PyResult<Box<dyn AnyBatch>>,
    unpickle: fn(&[u8]) -> postcard::Result<Box<dyn AnyBatch>>,
}

impl Kind {
    const fn of<E: Env>(name: &'static str) -> Self {
        let unpickle =
            |bytes: &[u8]| Ok(Box::new(postcard::from_bytes::<batch::Batch<E>>(bytes)?) as _);
        Self { name, make: make::<E>, unpickle }
    }

    fn named(name: &str) -> PyResult<Self> {
        let unknown = || PyValueError::new_err(unknown("game", name, KINDS.map(|it| it.name)));
        KINDS.into_iter().find(|kind| kind.name == name).ok_or_else(unknown)
    }
}

fn make<E: Env>(mut options: Options, plan: Plan) -> PyResult<Box<dyn AnyBatch>> {
    let env = E::new(&mut options)?;
    options.finish()?;
    let bytes = env.space().shape.iter().product::<usize>() * size_of::<E::Value>();
    if bytes * plan.size > BYTE_LIMIT {
        let cause = format!("observations of more than {} GiB a step", BYTE_LIMIT >> 30);
        return Err(PyValueError::new_err(format!("{cause}; lower `num_envs` or `size`")));
    }
    Ok(Box::new(batch::Batch::new(env, plan)))
}

/// Episodes of one game, which one call steps.
#[pyclass(module = "pentacade._native")]
pub struct Batch {
    name: &'static str,
    batch: Box<dyn AnyBatch>,
    /// Whether it has been reset.
    #[pyo3(get)]
    has_begun: bool,
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (game, options, *, num_envs, threads, max_episode_steps, record))]
    fn new(
        game: &str,
        options: Bound<PyDict>,
        num_envs: i64,
        threads: i64,
        max_episode_steps: Option<i64>,
        record: bool,
    ) -> PyResult<Self> {
        let time_limit = max_episode_steps.map(|it| count("max_episode_steps", it, i64::MAX));
        let plan = Plan {
            size: count("num_envs", num_envs, SIZE_LIMIT)? as usize,
            threads: count("threads", threads, THREAD_LIMIT)? as usize,
            time_limit: time_limit.transpose()?,
            records: record,
        };
        let Kind { name, make, .. } = Kind::named(game)?;
        Ok(Self { name, batch: make(Options::new(options), plan)?, has_begun: false })
    }

    /// How many actions there are to choose from, or `None` if an action is two axes.
    #[getter]
    fn choices(&self) -> Option<u16> {
        self.batch.choices()
    }

    /// The least and the most of each value of an observation.
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.batch.bounds(py)
    }

    /// Restarts the episode at each index: from its seed, or from one that follows from the last.
    fn restart(&mut self, seeds: Vec<(i64, Option<Bound<PyAny>>)>) -> PyResult<()> {
        let read = |(index, seed): (i64, Option<Bound<PyAny>>)| {
            let wrong = |seed: &Bound<PyAny>| {
                PyValueError::new_err(format!("the seed {seed:?} is not from 0 to 2**64 - 1"))
            };
            let seed = seed.map(|seed| seed.extract().map_err(|_| wrong(&seed)));
            Ok((self.place(index)?, seed.transpose()?))
        };
        let seeds: Vec<_> = seeds.into_iter().map(read).collect::<PyResult<_>>()?;
        seeds.into_iter().for_each(|(index, seed)| self.batch.restart(index, seed));
        self.has_begun = true;
        Ok(())
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.batch.observe(py)
    }

    fn observe_one<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.batch.observe_one(py)
    }

    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.check_begun()?;
        self.batch.step(actions)
    }

    fn step_one<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.check_begun()?;
        self.batch.step_one(action)
    }

    fn render<'py>(&self, py: Python<'py>, index: i64) -> PyResult<Bound<'py, PyAny>> {
        self.check_begun()?;
        self.batch.render(py, self.place(index)?)
    }

    fn save_replay(&self, path: PathBuf, index: i64) -> PyResult<()> {
        self.check_begun()?;
        let unrecorded =
            || PyValueError::new_err("to save replays, pass `record=True` to make_vec");
        let recording = self.batch.replay(self.place(index)?).ok_or_else(unrecorded)?;
        recording.write(&path).map_err(|fault| PyOSError::new_err(fault.to_string()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let bytes =
            self.batch.pickle().map_err(|error| PyValueError::new_err(error.to_string()))?;
        let state = (VERSION, self.name, self.has_begun, PyBytes::new(py, &bytes));
        (py.get_type::<Self>().getattr("_unpickle")?, state).into_pyobject(py)
    }

    #[classmethod]
    fn _unpickle(
        _: &Bound<PyType>,
        version: &str,
        game: &str,
        has_begun: bool,
        bytes: &[u8],
    ) -> PyResult<Self> {
        if version != VERSION {
            let cause = format!("this is pentacade {VERSION}, and the pickle needs {version}");
            return Err(PyValueError::new_err(cause));
        }
        let Kind { name, unpickle, .. } = Kind::named(game)?;
        let damaged = |error| PyValueError::new_err(format!("the pickle is damaged: {error}"));
        Ok(Self { name, batch: unpickle(bytes).map_err(damaged)?, has_begun })
    }
}

impl Batch {
    fn check_begun(&self) -> PyResult<()> {
        self.has_begun.then_some(()).ok_or_else(|| ResetNeeded::new_err("call reset() first"))
    }

    fn place(&self, index: i64) -> PyResult<usize> {
        let size = self.batch.size();
        let missing = || PyIndexError::new_err(format!("no environment {index} among {size}"));
        usize::try_from(index).ok().filter(|&index| index < size).ok_or_else(missing)
    }
}

fn count(name: &str, value: i64, limit: i64) -> PyResult<i64> {
    let wrong =
        || PyValueError::new_err(format!("`{name}` must be from 1 to {limit}, not {value}"));
    (1..=limit).contains(&value).then_some(value).ok_or_else(wrong)
}
