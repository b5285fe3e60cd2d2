//! A thread that only cares for the newest job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui::Context;

type Job<T> = Box<dyn FnOnce(&Reporter<T>) + Send>;
/// A message and the job that it comes from.
type Post<T> = (u64, Message<T>);

enum Message<T> {
    Result(T),
    Ended { has_panicked: bool },
}

/// A job's way back to the window.
pub struct Reporter<T> {
    job: u64,
    newest: Arc<AtomicU64>,
    messages: Sender<Post<T>>,
    ctx: Context,
}

impl<T> Reporter<T> {
    /// Whether a newer job is waiting, or the editor has closed.
    pub fn is_outdated(&self) -> bool {
        self.newest.load(Ordering::Relaxed) != self.job
    }

    pub fn send(&self, result: T) {
        self.post(Message::Result(result));
    }

    fn post(&self, message: Message<T>) {
        if self.messages.send((self.job, message)).is_ok() {
            self.ctx.request_repaint();
        }
    }
}

pub struct Worker<T> {
    jobs: Sender<(Job<T>, Reporter<T>)>,
    newest: Arc<AtomicU64>,
    messages: (Sender<Post<T>>, Receiver<Post<T>>),
    is_busy: bool,
    has_failed: bool,
}

impl<T: Send + 'static> Worker<T> {
    pub fn new() -> Self {
        let (jobs, waiting) = channel::<(Job<T>, Reporter<T>)>();
        std::thread::spawn(move || {
            for (job, reporter) in waiting.into_iter().filter(|job| !job.1.is_outdated()) {
                // A fault of ours in one job must not end the session that holds unsaved work.
                let has_panicked = catch_unwind(AssertUnwindSafe(|| job(&reporter))).is_err();
                reporter.post(Message::Ended { has_panicked });
            }
        });
        Self {
            jobs,
            newest: Arc::default(),
            messages: channel(),
            is_busy: false,
            has_failed: false,
        }
    }

    /// Runs `job` next. Jobs that are still waiting are dropped.
    pub fn start(&mut self, ctx: &Context, job: impl FnOnce(&Reporter<T>) + Send + 'static) {
        self.cancel();
        let (newest, messages) = (self.newest.clone(), self.messages.0.clone());
        let job_number = newest.load(Ordering::Relaxed);
        let reporter = Reporter { job: job_number, newest, messages, ctx: ctx.clone() };
        self.is_busy = self.jobs.send((Box::new(job), reporter)).is_ok();
    }

    pub fn cancel(&mut self) {
        self.newest.fetch_add(1, Ordering::Relaxed);
        (self.is_busy, self.has_failed) = (false, false);
    }

    /// What has arrived, each with whether it comes from the newest job.
    pub fn results(&mut self) -> Vec<(T, bool)> {
        let (newest, mut results) = (self.newest.load(Ordering::Relaxed), Vec::new());
        for (job, message) in self.messages.1.try_iter() {
            match message {
                Message::Result(result) => results.push((result, job == newest)),
                Message::Ended { has_panicked } if job == newest => {
                    (self.is_busy, self.has_failed) = (false, has_panicked);
                }
                Message::Ended { .. } => {}
            }
        }
        results
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Whether the newest job panicked.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.newest.fetch_add(1, Ordering::Relaxed);
    }
}
