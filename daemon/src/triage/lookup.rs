//! Finding the few streams that can bear on one observation, so that the work grows no faster than the input.

use foldhash::HashMap;

use super::objects::Objects;
use super::stream::{SLOT, Stream};

/// The places in a list, by the objects that its members name.
pub struct ByName {
    count: usize,
    unnamed: Vec<usize>,
    named: HashMap<u64, Vec<usize>>,
}

impl ByName {
    pub fn of<'o>(list: impl ExactSizeIterator<Item = &'o Objects>) -> Self {
        let mut index = Self { count: list.len(), unnamed: Vec::new(), named: HashMap::default() };
        for (at, objects) in list.enumerate() {
            match objects.subject() {
                Some(_) => objects.keys().for_each(|key| index.named.entry(key).or_default().push(at)),
                None => index.unnamed.push(at),
            }
        }
        index
    }

    /// The members that share a name with `objects`, or all for which either side has no subject. Some come twice.
    pub fn concerning(&self, objects: &Objects) -> impl Iterator<Item = usize> {
        let has_subject = objects.subject().is_some();
        let sharing = objects.keys().filter_map(|key| self.named.get(&key)).chain([&self.unnamed]);
        sharing.filter(move |_| has_subject).flatten().copied().chain(0..if has_subject { 0 } else { self.count })
    }
}

/// The places in a list of streams, by the periods in which they have events.
pub struct ByTime {
    untimed: Vec<usize>,
    /// Sorted.
    slots: Vec<(i64, usize)>,
}

impl ByTime {
    pub fn of<'s>(streams: impl Iterator<Item = &'s Stream>) -> Self {
        let (mut untimed, mut slots) = (Vec::new(), Vec::new());
        for (at, stream) in streams.enumerate() {
            if !stream.context.timed {
                untimed.push(at);
                continue;
            }
            for slot in stream.occurrences.iter().map(|event| (event.time.div_euclid(SLOT), at)) {
                if slots.last() != Some(&slot) {
                    slots.push(slot);
                }
            }
        }
        slots.sort_unstable();
        Self { untimed, slots }
    }

    /// In order, the streams that have no times or may have an event from `start` to `end`.
    pub fn during(&self, start: i64, end: i64) -> Vec<usize> {
        let later = &self.slots[self.slots.partition_point(|(slot, _)| *slot < start.div_euclid(SLOT))..];
        let within = later.iter().take_while(|(slot, _)| *slot <= end.div_euclid(SLOT));
        let mut places: Vec<_> = within.map(|(_, at)| *at).chain(self.untimed.iter().copied()).collect();
        places.sort_unstable();
        places.dedup();
        places
    }
}
