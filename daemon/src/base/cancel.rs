//! Stopping a computation from deep inside it, without a `Result` at every level.
//!
//! [`stop_if_cancelled`] unwinds the stack as far as [`Cancellation::run`]. That is no panic: nothing is logged, and
//! destructors clean up as they do after an error. Code that already returns a `Result` uses `Progress::checkpoint`.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How often a thread that is waiting looks whether its call has been cancelled.
pub const LOOK_EVERY: Duration = Duration::from_millis(25);

thread_local! {
    /// That of the call which this thread is working for.
    static CURRENT: RefCell<Option<Cancellation>> = const { RefCell::new(None) };
}

/// Whether a caller has given up. Clones share the answer.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

/// What the stack is unwound with.
struct Stopped;

impl Cancellation {
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// None if `work` was stopped. A panic passes through.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let outcome = catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        match outcome {
            Ok(value) => Some(value),
            Err(reason) if reason.is::<Stopped>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }
}

/// Does not return if this thread's call has been cancelled. It is cheap enough for each turn of a loop.
///
/// It must not be called while something shared is half changed, such as in a commit or a `LazyLock`'s initialiser.
#[inline]
pub fn stop_if_cancelled() {
    if CURRENT.with_borrow(|current| current.as_ref().is_some_and(Cancellation::is_cancelled)) {
        resume_unwind(Box::new(Stopped));
    }
}

/// Runs `work` to its end, even if it meets a `stop_if_cancelled`.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    Cancellation::default().run(work).expect("nobody can cancel it")
}

/// Wraps work for another thread, so that it stops with this thread's call. Whoever joins that thread resumes its unwinding.
pub fn inherited<T>(work: impl FnOnce() -> T + Send) -> impl FnOnce() -> T + Send {
    let cancellation = CURRENT.with_borrow(Clone::clone).unwrap_or_default();
    move || cancellation.run(work).unwrap_or_else(|| resume_unwind(Box::new(Stopped)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::sync::both;

    #[test]
    fn only_the_cancelled_work_stops_and_on_both_its_threads() {
        let cancellation = Cancellation::default();
        assert_eq!(cancellation.run(stop_if_cancelled), Some(()));
        cancellation.cancel();
        assert_eq!(cancellation.run(stop_if_cancelled), None);
        assert_eq!(cancellation.run(|| both(true, || (), stop_if_cancelled)), None);
        assert_eq!(cancellation.run(|| uninterrupted(stop_if_cancelled)), Some(()));
        stop_if_cancelled();
    }

    #[test]
    fn a_panic_is_not_taken_for_a_cancellation() {
        assert!(catch_unwind(|| Cancellation::default().run(|| panic!("canary"))).is_err());
    }
}
