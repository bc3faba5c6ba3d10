//! How far a long call has come, whether it must wait for its turn, and whether its caller still wants it.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::failure::{Failure, Result};
use crate::base::cancel::{self, Cancellation};
use crate::base::queue::{Queue, Ticket};
use crate::base::sync::lock;

/// Work on this many bytes makes a call a large one.
const LARGE: u64 = 8 << 20;
/// One keeps the cores busy. The second lets the queue move past a call that takes minutes.
pub const LARGE_CALLS_AT_ONCE: usize = 2;

/// Counts bytes as they are stored, so compressed for an archive. The default never waits for a turn.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancellation: Cancellation,
    queue: Option<Arc<Queue>>,
    turn: Mutex<Option<Ticket>>,
    /// Zero unless it is waiting.
    ahead: AtomicUsize,
}

impl Progress {
    /// For a call that shares `queue` with the other large calls, if it turns out to be one.
    pub fn queueing_in(queue: &Arc<Queue>) -> Self {
        Self { queue: Some(Arc::clone(queue)), ..Self::default() }
    }

    /// Returns when the call may work on `bytes` of input. A call waits once at most, and keeps its turn to the end.
    ///
    /// The calls that are running may need any lock, so none may be held here.
    pub fn wait_for_turn(&self, bytes: u64) -> Result<()> {
        let Some(queue) = self.queue.as_ref().filter(|_| bytes >= LARGE) else { return Ok(()) };
        let mut turn = lock(&self.turn);
        if turn.is_none() {
            self.checkpoint()?;
            let ticket = queue.join();
            while let Some(ahead) = ticket.wait(cancel::LOOK_EVERY) {
                self.ahead.store(ahead, Relaxed);
                self.checkpoint()?;
            }
            self.ahead.store(0, Relaxed);
            *turn = Some(ticket);
        }
        Ok(())
    }

    /// While the call waits for its turn, how many are before it.
    pub fn waiting_behind(&self) -> Option<usize> {
        Some(self.ahead.load(Relaxed)).filter(|ahead| *ahead > 0)
    }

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

    /// Runs the call's work, in which `stop_if_cancelled` then has the effect of a failed checkpoint. Its turn ends with it.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outcome = self.cancellation.run(work);
        lock(&self.turn).take();
        outcome.unwrap_or_else(|| Err(Failure::cancelled()))
    }
}
