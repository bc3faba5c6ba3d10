//! Two inputs that hold the same events a whole number of hours apart: one of them lacks its time zone.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::duplicates::{from_one_input, same_place};
use super::stream::{HOUR, MINUTE, Occurrence, Stream};
use crate::base::cancel::stop_if_cancelled;
use crate::model::time::MICROS_PER_SECOND;

/// Some zones are a half or a quarter of an hour from their neighbours.
const ZONE_STEP: i64 = 15 * MINUTE;
const WIDEST_OFFSET: i64 = 14 * HOUR;
/// A message that comes more often than this says nothing of which occurrence is which.
const MOST_REPEATS: usize = 50;
/// How many different messages must agree on one offset.
const FEWEST_MESSAGES: usize = 2;

/// An input whose times must move by `offset` to agree with those of `other`.
pub struct Shift {
    pub input: u32,
    pub other: u32,
    pub offset: i64,
}

/// Compares the first report of each piece of trouble in each input. The input to move is the one in `zoneless`, or
/// else the later in the list.
pub fn missing(streams: &[Stream], zoneless: &[u32]) -> Vec<Shift> {
    if from_one_input(streams) {
        return Vec::new();
    }
    let mut firsts: HashMap<u64, Vec<(&Stream, Occurrence)>> = HashMap::default();
    for stream in streams.iter().filter(|s| s.kind.class.is_trouble() && s.occurrences.len() <= MOST_REPEATS) {
        stop_if_cancelled();
        for occurrence in &stream.occurrences {
            let seen = firsts.entry(occurrence.fingerprint).or_default();
            if seen.len() < MOST_REPEATS && seen.iter().all(|(_, other)| other.input != occurrence.input) {
                seen.push((stream, *occurrence));
            }
        }
    }
    // For each pair of inputs, how many messages lie at each offset; None counts those at no zone's offset.
    let mut votes: BTreeMap<(u32, u32), BTreeMap<Option<i64>, usize>> = BTreeMap::new();
    for seen in firsts.values() {
        let pairs = seen.iter().flat_map(|a| seen.iter().map(move |b| (a, b)));
        for ((_, a), (_, b)) in pairs.filter(|(a, b)| a.1.input < b.1.input && same_place(&a.0.context, &b.0.context)) {
            *votes.entry((a.input, b.input)).or_default().entry(zone_offset(a.time - b.time)).or_default() += 1;
        }
    }
    let mut shifts: Vec<Shift> = Vec::new();
    for ((first, second), offsets) in votes {
        let all: usize = offsets.values().sum();
        let agreed = offsets.into_iter().find(|(_, messages)| *messages >= FEWEST_MESSAGES && messages * 3 >= all * 2);
        let Some((Some(offset), _)) = agreed.filter(|(offset, _)| *offset != Some(0)) else { continue };
        let shift = match zoneless.contains(&first) && !zoneless.contains(&second) {
            true => Shift { input: first, other: second, offset: -offset },
            false => Shift { input: second, other: first, offset },
        };
        let is_settled = |done: &Shift| [done.input, done.other].contains(&shift.input) || done.input == shift.other;
        if !shifts.iter().any(is_settled) {
            shifts.push(shift);
        }
    }
    shifts
}

/// The offset of a zone that `difference` is, to the second.
fn zone_offset(difference: i64) -> Option<i64> {
    let nearest = (difference + ZONE_STEP / 2).div_euclid(ZONE_STEP) * ZONE_STEP;
    let is_a_zone = nearest == 0 || (HOUR..=WIDEST_OFFSET).contains(&nearest.abs());
    (is_a_zone && (difference - nearest).abs() < MICROS_PER_SECOND).then_some(nearest)
}
