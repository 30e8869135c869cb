//! The threads that share a batch's work with the one that called.

use std::process;

use pyo3::{PyResult, exceptions::PyOSError};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Crew {
    /// With the caller's.
    threads: usize,
    /// Started when first needed, with the id of the process that they run in.
    #[serde(skip)]
    helpers: Option<(u32, ThreadPool)>,
}

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { threads, helpers: None }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Does the first job on this thread, while helpers do the rest.
    pub fn work<J: Send>(
        &mut self,
        mut jobs: impl ExactSizeIterator<Item = J>,
        work: impl Fn(J) + Sync,
    ) -> PyResult<()> {
        if jobs.len() < 2 {
            jobs.for_each(work);
            return Ok(());
        }
        self.helpers()?.in_place_scope(|scope| {
            let own = jobs.next();
            jobs.for_each(|job| scope.spawn(|_| work(job)));
            own.into_iter().for_each(&work);
        });
        Ok(())
    }

    fn helpers(&mut self) -> PyResult<&ThreadPool> {
        self.forget_parents_helpers();
        let helpers = match self.helpers.take() {
            Some(helpers) => helpers,
            None => {
                let pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build();
                (process::id(), pool.map_err(|error| PyOSError::new_err(error.to_string()))?)
            }
        };
        Ok(&self.helpers.insert(helpers).1)
    }

    /// A fork leaves threads behind, so a child can neither use its parent's pool nor stop it.
    fn forget_parents_helpers(&mut self) {
        std::mem::forget(self.helpers.take_if(|(owner, _)| *owner != process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.forget_parents_helpers();
    }
}
