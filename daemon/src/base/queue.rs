//! A first-come, first-served queue for work of which only a few pieces may run at once.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::sync::lock;

#[derive(Debug)]
pub struct Queue {
    at_once: usize,
    line: Mutex<Line>,
    moved: Condvar,
}

#[derive(Debug, Default)]
struct Line {
    /// Oldest first, so those that are running are at the front.
    tickets: VecDeque<u64>,
    issued: u64,
}

/// A place in a queue, which is given up when this is dropped.
#[derive(Debug)]
pub struct Ticket {
    queue: Arc<Queue>,
    number: u64,
}

impl Queue {
    pub fn new(at_once: usize) -> Arc<Self> {
        Arc::new(Self { at_once, line: Mutex::default(), moved: Condvar::new() })
    }

    pub fn join(self: &Arc<Self>) -> Ticket {
        let mut line = lock(&self.line);
        let number = line.issued;
        line.issued += 1;
        line.tickets.push_back(number);
        Ticket { queue: Arc::clone(self), number }
    }

    /// How many are running, and how many are waiting.
    pub fn load(&self) -> (usize, usize) {
        let all = lock(&self.line).tickets.len();
        (all.min(self.at_once), all.saturating_sub(self.at_once))
    }
}

impl Ticket {
    /// None once it may run. If `patience` runs out before that, the number of tickets ahead of it.
    pub fn wait(&self, patience: Duration) -> Option<usize> {
        let Queue { at_once, line, moved } = &*self.queue;
        let ahead = |line: &Line| Some(line.tickets.partition_point(|n| *n < self.number)).filter(|n| n >= at_once);
        let waited = moved.wait_timeout_while(lock(line), patience, |line| ahead(line).is_some());
        ahead(&waited.unwrap_or_else(PoisonError::into_inner).0)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.queue.line).tickets.retain(|number| *number != self.number);
        self.queue.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_come_in_order_and_whoever_leaves_makes_room() {
        let queue = Queue::new(2);
        let mut tickets: Vec<_> = (0..5).map(|_| queue.join()).collect();
        let places = |tickets: &[Ticket]| tickets.iter().map(|own| own.wait(Duration::ZERO)).collect::<Vec<_>>();
        assert_eq!((places(&tickets), queue.load()), (vec![None, None, Some(2), Some(3), Some(4)], (2, 3)));
        tickets.remove(3);
        assert_eq!(places(&tickets), [None, None, Some(2), Some(3)]);
        tickets.remove(1);
        tickets.push(queue.join());
        assert_eq!(places(&tickets), [None, None, Some(2), Some(3)]);
        tickets.clear();
        assert_eq!(queue.load(), (0, 0));
    }
}
