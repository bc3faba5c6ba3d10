//! Results that were slow to work out, kept within a budget and worked out by one thread at a time.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::cancel::{self, stop_if_cancelled};
use super::sync::lock;

/// A key must hold all that its value depends on, since nothing is ever invalidated.
pub struct Memo<K, V> {
    /// The total weight above which the values that have gone unused for longest are dropped. The newest always stays.
    budget: usize,
    state: Mutex<State<K, V>>,
    released: Condvar,
}

struct State<K, V> {
    kept: HashMap<K, Kept<V>>,
    /// The keys whose values are being worked out.
    claimed: HashSet<K>,
    weight: usize,
    clock: u64,
}

struct Kept<V> {
    value: V,
    weight: usize,
    used: u64,
}

/// Lets the waiting threads go on, however the work ends.
struct Claim<'a, K: Eq + Hash, V> {
    memo: &'a Memo<K, V>,
    key: &'a K,
}

impl<K: Eq + Hash, V> Drop for Claim<'_, K, V> {
    fn drop(&mut self) {
        lock(&self.memo.state).claimed.remove(self.key);
        self.memo.released.notify_all();
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(budget: usize) -> Self {
        let state = State { kept: HashMap::new(), claimed: HashSet::new(), weight: 0, clock: 0 };
        Self { budget, state: Mutex::new(state), released: Condvar::new() }
    }

    /// Never waits.
    pub fn peek(&self, key: &K) -> Option<V> {
        lock(&self.state).get(key)
    }

    /// Waits for a thread that is working the value out.
    pub fn get(&self, key: &K) -> Option<V> {
        self.once_unclaimed(key).get(key)
    }

    /// `make` returns the value and its weight. If it fails or is cancelled, one of the waiting threads tries next.
    pub fn get_or_make<E>(&self, key: &K, make: impl FnOnce() -> Result<(V, usize), E>) -> Result<V, E> {
        let mut state = self.once_unclaimed(key);
        if let Some(value) = state.get(key) {
            return Ok(value);
        }
        state.claimed.insert(key.clone());
        drop(state);
        let _claim = Claim { memo: self, key };
        let (value, weight) = make()?;
        lock(&self.state).keep(key.clone(), value.clone(), weight, self.budget);
        Ok(value)
    }

    fn once_unclaimed(&self, key: &K) -> MutexGuard<'_, State<K, V>> {
        let mut state = lock(&self.state);
        while state.claimed.contains(key) {
            stop_if_cancelled();
            state = self.released.wait_timeout(state, cancel::LOOK_EVERY).unwrap_or_else(PoisonError::into_inner).0;
        }
        state
    }
}

impl<K: Clone + Eq + Hash, V: Clone> State<K, V> {
    fn get(&mut self, key: &K) -> Option<V> {
        let kept = self.kept.get_mut(key)?;
        self.clock += 1;
        kept.used = self.clock;
        Some(kept.value.clone())
    }

    fn keep(&mut self, key: K, value: V, weight: usize, budget: usize) {
        self.weight += weight;
        while self.weight > budget
            && let Some(oldest) = self.kept.iter().min_by_key(|(_, kept)| kept.used).map(|(key, _)| key.clone())
        {
            self.weight -= self.kept.remove(&oldest).map_or(0, |kept| kept.weight);
        }
        self.clock += 1;
        self.kept.insert(key, Kept { value, weight, used: self.clock });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::base::cancel::Cancellation;

    #[test]
    fn the_values_unused_for_longest_make_room() {
        let memo = Memo::new(10);
        let keep = |key: char, weight| memo.get_or_make(&key, || Ok::<_, ()>((key, weight))).unwrap();
        let kept = || "abcde".chars().filter_map(|key| memo.peek(&key)).collect::<String>();
        "abac".chars().for_each(|key| _ = keep(key, 4));
        assert_eq!(kept(), "ac");
        keep('d', 11);
        assert_eq!(kept(), "d");
        keep('e', 1);
        assert_eq!(kept(), "e");
    }

    #[test]
    fn a_second_thread_shares_the_result_of_the_first_or_takes_over_from_its_failure() {
        for (first, second_gets) in [(Ok((1, 1)), 1), (Err(()), 2)] {
            let (memo, (begin, begun), (finish, finished)) = (&Memo::new(10), channel(), channel());
            std::thread::scope(|scope| {
                let make = move || begin.send(()).map(|()| finished.recv().unwrap()).unwrap();
                scope.spawn(move || memo.get_or_make(&'a', make));
                begun.recv().unwrap();
                let second = scope.spawn(|| memo.get_or_make(&'a', || Ok::<_, ()>((2, 1))));
                let impatient = Cancellation::default();
                impatient.cancel();
                assert_eq!((memo.peek(&'a'), impatient.run(|| memo.get(&'a'))), (None, None));
                finish.send(first).unwrap();
                assert_eq!(second.join().unwrap(), Ok(second_gets));
            });
        }
    }
}
