//! The `--threads` flag of the tools that use every core.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Error;

#[derive(clap::Args)]
pub struct Threads {
    /// The threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        pool.build().map_err(|error| Error::Failed(format!("cannot start threads: {error}")))
    }
}
