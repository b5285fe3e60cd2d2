//! Ctrl-C, and the SIGTERM with which `kill`, `timeout` and CI runners ask a command to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Status;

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
}
