//! Times contenders side by side, and holds the results against their targets.

use std::process::ExitCode;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
/// Long enough for the clock, and short enough that some round escapes interruption.
const SHORTEST_BATCH: Duration = Duration::from_millis(5);

/// Seconds per call of each contender.
///
/// They take turns, so that all meet the same machine, and each keeps its best round. A contender
/// is told how often it has been called, to use as a seed.
pub fn side_by_side<const N: usize>(mut contenders: [&mut dyn FnMut(u64); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    let mut calls = [0; N];
    for _ in 0..ROUNDS {
        for (index, contender) in contenders.iter_mut().enumerate() {
            let (start, first) = (Instant::now(), calls[index]);
            let mut batch = 1;
            while calls[index] == first || start.elapsed() < SHORTEST_BATCH {
                (calls[index]..calls[index] + batch).for_each(&mut **contender);
                calls[index] += batch;
                batch *= 2;
            }
            let each = start.elapsed().as_secs_f64() / (calls[index] - first) as f64;
            best[index] = best[index].min(each);
        }
    }
    best
}

/// `seconds` in a unit that suits it.
pub fn time(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds))
}

/// What a figure must reach.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

/// Prints results as they come, and counts the misses.
#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    pub fn heading(&self, title: &str) {
        println!("\n{title}");
    }

    /// A line with no target.
    pub fn note(&self, text: &str) {
        println!("  {text}");
    }

    /// Our time and the peer's, which must be at least `factor` times ours.
    pub fn faster(&mut self, case: &str, ours: f64, (peer, theirs): (&str, f64), factor: f64) {
        let label = format!("{case}: ours {}, {peer} {}, ratio", time(ours), time(theirs));
        self.figure(&label, theirs / ours, Target::AtLeast(factor));
    }

    pub fn figure(&mut self, label: &str, value: f64, target: Target) {
        let (met, wanted) = match target {
            Target::AtLeast(bound) => (value >= bound, format!("at least {bound}")),
            Target::AtMost(bound) => (value <= bound, format!("at most {bound}")),
        };
        self.missed += usize::from(!met);
        println!("  {label} {value:.2} ({wanted}) {}", if met { "ok" } else { "MISSED" });
    }

    pub fn finish(self) -> ExitCode {
        if self.missed == 0 {
            return ExitCode::SUCCESS;
        }
        println!("\ntargets missed: {}", self.missed);
        ExitCode::FAILURE
    }
}
