//! How far a long call has come, and whether its caller still wants it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::failure::{Failure, Result};
use crate::base::cancel::Cancellation;

/// Counts bytes as they are stored, so compressed for an archive.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancellation: Cancellation,
}

impl Progress {
    pub fn expect(&self, bytes: u64) {
        self.total.fetch_add(bytes, Relaxed);
    }

    pub fn advance(&self, bytes: u64) {
        self.done.fetch_add(bytes, Relaxed);
    }

    /// Bytes done, and bytes expected.
    pub fn position(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancellation.cancel();
    }

    /// Fails once the caller has given up.
    pub fn checkpoint(&self) -> Result<()> {
        if self.cancellation.is_cancelled() { Err(Failure::cancelled()) } else { Ok(()) }
    }

    /// Runs the call's work, in which `stop_if_cancelled` then has the effect of a failed checkpoint.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.cancellation.run(work).unwrap_or_else(|| Err(Failure::cancelled()))
    }
}
