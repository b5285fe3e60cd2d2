//! Works on a range of numbers on every thread of the current pool, and hands on results in order.

use std::ops::Range;

use rayon::prelude::*;

/// Enough that threads seldom wait for each other, and few enough to hold in memory.
const BATCH_PER_THREAD: u64 = 256;

/// Stops before the first number for which `work` gives nothing, so what `take` has been given is
/// always an unbroken beginning of the range.
pub fn in_order<T: Send, E>(
    numbers: Range<u64>,
    work: impl Fn(u64) -> Option<T> + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let batch = BATCH_PER_THREAD * rayon::current_num_threads() as u64;
    for first in numbers.clone().step_by(batch as usize) {
        let batch = first..numbers.end.min(first.saturating_add(batch));
        // A bridge deals the numbers out one by one, where splitting the range would leave gaps.
        let mut results: Vec<_> = batch.par_bridge().map(|number| (number, work(number))).collect();
        results.sort_unstable_by_key(|result| result.0);
        for (_, result) in results {
            let Some(result) = result else { return Ok(()) };
            take(result)?;
        }
    }
    Ok(())
}
