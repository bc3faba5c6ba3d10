//! What threads need: locks that outlive a panic, and a second core.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cancel::inherited;

/// Every mutex here guards a cache or a counter, so one failed call need not fail all that follow.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does two jobs, on two threads if `at_once`.
pub fn both<A, B: Send>(at_once: bool, a: impl FnOnce() -> A, b: impl FnOnce() -> B + Send) -> (A, B) {
    if !at_once {
        return (a(), b());
    }
    std::thread::scope(|scope| {
        let other = scope.spawn(inherited(b));
        (a(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
