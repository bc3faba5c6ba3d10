//! One event met in two inputs counts once. Repeats inside one input all count.

use super::stream::{Context, Occurrence, Stream};
use crate::base::cancel::stop_if_cancelled;
use crate::model::names::short_name;
use crate::model::time::MICROS_PER_SECOND;

/// How far a copy is sought among unmatched events with the same message in the same second.
const LOOKAHEAD: usize = 1_000;

/// An event, as a stream's index and a place in that stream.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// A hash of its second and its message.
    key: u64,
    stream: u32,
    index: u32,
}

/// Removes the copies, keeping the one from the earliest input, and returns their number.
pub fn remove(streams: &mut Vec<Stream>) -> usize {
    if from_one_input(streams) {
        return 0;
    }
    let mut copies = Vec::new();
    for group in suspects(streams).chunk_by_mut(|a, b| a.key == b.key) {
        stop_if_cancelled();
        find_copies(streams, group, &mut copies);
    }
    copies.sort_unstable_by_key(|copy| (copy.stream, copy.index));
    for own in copies.chunk_by(|a, b| a.stream == b.stream) {
        let (mut doomed, mut index) = (own.iter().map(|copy| copy.index).peekable(), 0..);
        streams[own[0].stream as usize].occurrences.retain(|_| {
            let here = index.next();
            doomed.next_if(|copy| Some(*copy) == here).is_none()
        });
    }
    streams.retain(|stream| !stream.occurrences.is_empty());
    streams.sort_by_key(|stream| stream.occurrences.first().copied());
    copies.len()
}

pub fn from_one_input(streams: &[Stream]) -> bool {
    let mut inputs = streams.iter().flat_map(|stream| &stream.occurrences).map(|occurrence| occurrence.input);
    let first = inputs.next();
    inputs.all(|input| Some(input) == first)
}

fn key(occurrence: &Occurrence) -> u64 {
    let second = occurrence.time.div_euclid(MICROS_PER_SECOND) as u64;
    occurrence.fingerprint ^ second.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The events whose key may be shared, sorted by it. Two bits per bucket spare the rest a sort.
fn suspects(streams: &[Stream]) -> Vec<Entry> {
    let entries = || {
        streams.iter().zip(0..).flat_map(|(events, stream)| {
            events.occurrences.iter().zip(0..).map(move |(o, index)| Entry { key: key(o), stream, index })
        })
    };
    let words = (streams.iter().map(|stream| stream.occurrences.len()).sum::<usize>() / 8).next_power_of_two();
    let bucket = |entry: &Entry| ((entry.key >> 6) as usize & (words - 1), 1u64 << (entry.key & 63));
    let mut met = vec![(0u64, 0u64); words];
    for (word, bit) in entries().map(|entry| bucket(&entry)) {
        let (once, twice) = &mut met[word];
        *twice |= *once & bit;
        *once |= bit;
    }
    let mut suspects: Vec<_> = entries().filter(|entry| met[bucket(entry).0].1 & bucket(entry).1 != 0).collect();
    stop_if_cancelled();
    suspects.sort_unstable();
    suspects
}

fn find_copies(streams: &[Stream], group: &mut [Entry], copies: &mut Vec<Entry>) {
    let event = |entry: &Entry| {
        let stream = &streams[entry.stream as usize];
        (&stream.occurrences[entry.index as usize], &*stream.context)
    };
    group.sort_unstable_by_key(|entry| (event(entry).0.input, *event(entry).0));
    if event(&group[0]).0.input == event(&group[group.len() - 1]).0.input {
        return;
    }
    let mut kept: Vec<Entry> = Vec::new();
    for input in group.chunk_by(|a, b| event(a).0.input == event(b).0.input) {
        let mut unmatched: std::collections::VecDeque<_> = kept.iter().copied().collect();
        for entry in input {
            let (occurrence, context) = event(entry);
            let same = |other: &Entry| {
                same_instant(occurrence.time, event(other).0.time) && same_place(context, event(other).1)
            };
            match unmatched.iter().take(LOOKAHEAD).position(same).and_then(|at| unmatched.remove(at)) {
                Some(_) => copies.push(*entry),
                None => kept.push(*entry),
            }
        }
    }
}

/// Equal at the coarser of their precisions: one export has seconds where another has microseconds.
fn same_instant(a: i64, b: i64) -> bool {
    [1, 1_000, MICROS_PER_SECOND]
        .into_iter()
        .any(|unit| (a % unit == 0 || b % unit == 0) && a.div_euclid(unit) == b.div_euclid(unit))
}

/// False only when the two are known to be about different hosts or objects.
pub fn same_place(a: &Context, b: &Context) -> bool {
    let equal = |a: &str, b: &str| short_name(a).eq_ignore_ascii_case(short_name(b));
    let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || equal(a, b);
    let about_its_host = |context: &Context| !context.host.is_empty() && equal(&context.entity, &context.host);
    agree(&a.host, &b.host)
        && (agree(&a.entity, &b.entity)
            || (about_its_host(a) && !b.host.is_empty())
            || (about_its_host(b) && !a.host.is_empty())
            || equal(&a.entity, &b.host)
            || equal(&a.host, &b.entity))
}
