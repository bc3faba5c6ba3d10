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

/// The results of `work` in the order of `items`, from two threads if `at_once`.
pub fn map_on_two<T, R: Send>(
    at_once: bool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Mutex::new(items.enumerate());
    let share = || std::iter::from_fn(|| lock(&items).next()).map(|(at, item)| (at, work(item))).collect::<Vec<_>>();
    let (mut results, others) = both(at_once, share, share);
    results.extend(others);
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_whichever_thread_made_them() {
        let both_working = std::sync::Barrier::new(2);
        let doubled = map_on_two(true, 0..100, |n| (both_working.wait(), 2 * n).1);
        assert_eq!(doubled, (0..200).step_by(2).collect::<Vec<_>>());
    }
}
