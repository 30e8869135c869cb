//! `pentacade perft`: counts the move generator's tree, and times it.

use std::time::Instant;

use super::{Error, note, say, threads::Threads};
use crate::sim::blocks::{Kind, movegen::perft};

/// Each piece multiplies the count by up to 40, so one more could overflow it.
const QUEUE_LIMIT: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// The pieces in order, such as IOLJSZT. Each takes about 25 times as long as the one before
    queue: String,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<(), Error> {
    let queue = Kind::parse_queue("QUEUE", &args.queue, QUEUE_LIMIT)
        .map_err(|fault| Error::Usage(fault.to_string()))?;
    if queue.is_empty() {
        return Err(Error::Usage("the queue is empty; give pieces such as IOLJSZT".into()));
    }
    let pool = args.threads.pool()?;

    let start = Instant::now();
    let leaves = pool.install(|| perft(&queue));
    let seconds = start.elapsed().as_secs_f64();
    say(leaves)?;
    note(format_args!("{seconds:.3} s, {:.0} million a second", leaves as f64 / seconds / 1e6));
    Ok(())
}
