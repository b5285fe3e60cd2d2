//! Ctrl-C, and the SIGTERM with which `kill`, `timeout` and CI runners ask a command to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;
use undercroft_disk::Abandoner;

use crate::Status;

/// Windows offers no way to wait for a signal.
const POLL: Duration = Duration::from_millis(20);

/// Once one has been made, those signals no longer end the process.
pub struct StopRequest(Arc<AtomicUsize>);

impl StopRequest {
    pub fn listen() -> Result<Self> {
        // A second Ctrl-C does not wait. A second SIGTERM does, since `timeout` sends two at once.
        let is_impatient = Arc::default();
        let status = Status::Undecided as i32;
        flag::register_conditional_shutdown(SIGINT, status, Arc::clone(&is_impatient))?;
        flag::register(SIGINT, is_impatient)?;
        let received = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
        }
        Ok(Self(received))
    }

    pub fn is_made(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Lets the signals end the process as usual, once an export has been cleared up.
    pub fn end_process_after(self, export: Abandoner) -> Result<PendingStop> {
        let pending = PendingStop(Self(Arc::clone(&self.0)));
        thread::Builder::new().spawn(move || {
            while !self.is_made() {
                thread::sleep(POLL);
            }
            export.abandon(|| self.obey());
        })?;
        Ok(pending)
    }

    fn obey(&self) {
        if self.is_made() {
            let _ = emulate_default_handler(self.0.load(Ordering::Relaxed) as i32);
        }
    }
}

/// Obeys a signal that came just before the command's end. A shell's loop would otherwise go on.
pub struct PendingStop(StopRequest);

impl Drop for PendingStop {
    fn drop(&mut self) {
        self.0.obey();
    }
}
