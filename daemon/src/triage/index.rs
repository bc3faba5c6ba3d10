//! The events of a call as one ordered whole, the same however they were shared out among the reading threads.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use super::builder::{IndexBuilder, MOST_NAMED_STREAMS, SMALL_INPUT, classify_by_entity};
use super::stream::{HASHER, Kind, Occurrence, Sample, Stream};
use super::templates::MOST_KINDS;
use super::zones::{self, Shift};
use super::{WORTH_A_THREAD, duplicates};
use crate::base::cancel::stop_if_cancelled;
use crate::base::sync::both;
use crate::model::event::InputName;
use crate::rules::messages::{MessageRules, template};

pub struct EventIndex<'a> {
    pub rules: &'a MessageRules,
    /// In order of their first events. None is empty, and each is sorted.
    pub streams: Vec<Stream>,
    /// The records with no time, in the order of their inputs. They are not counted as events.
    pub untimed: Vec<Stream>,
    /// The inputs that were moved in time to agree with another.
    pub shifts: Vec<Shift>,
    pub event_count: usize,
    pub duplicates: usize,
    /// There were too many wordings to tell apart.
    pub blurred: bool,
    /// Texts beside the streams' own, sorted: above all, every one of a small input.
    verbatim: Vec<Sample>,
    pub names: &'a [InputName],
}

impl<'a> EventIndex<'a> {
    /// `zoneless` lists the inputs whose times name no zone.
    pub fn merge(
        rules: &'a MessageRules,
        builders: Vec<IndexBuilder<'a>>,
        names: &'a [InputName],
        zoneless: &[u32],
    ) -> Self {
        let mut streams = Vec::with_capacity(builders.iter().map(|builder| builder.filed.streams.len()).sum());
        let mut verbatim = Vec::new();
        let mut kinds = HashSet::default();
        for builder in builders {
            streams.extend(builder.filed.streams);
            verbatim.extend(builder.filed.verbatim);
            kinds.extend(builder.filed.kinds.into_keys());
        }
        // A builder that passed a limit implies that the whole did, so coarsening the whole hides who read what.
        let blurred = kinds.len() > MOST_KINDS;
        if blurred {
            streams.iter_mut().for_each(|stream| (stream.kind.wording, stream.names) = (0, 0));
        }
        stop_if_cancelled();
        forget_crowded_names(&mut streams);
        let read: usize = streams.iter().filter(|s| s.context.timed).map(|stream| stream.occurrences.len()).sum();
        let (odd, even) = streams.iter_mut().map(|stream| (identity(stream), stream)).partition(|(id, _)| id % 2 == 1);
        both(read >= WORTH_A_THREAD, || merge_equal(odd), || merge_equal(even));
        stop_if_cancelled();
        streams.retain(|stream| !stream.occurrences.is_empty());
        streams.sort_by_cached_key(|stream| stream.occurrences.first().copied());
        if read > SMALL_INPUT {
            verbatim.clear();
        }
        verbatim.iter_mut().for_each(Sample::scrub);
        stop_if_cancelled();
        classify_by_entity(rules, &mut streams);
        let untimed = streams.extract_if(.., |stream| !stream.context.timed).collect();
        let shifts = zones::missing(&streams, zoneless);
        for shift in &shifts {
            streams.iter_mut().for_each(|stream| stream.shift(shift.input, shift.offset));
            let moved = verbatim.iter_mut().filter(|sample: &&mut Sample| sample.of.input == shift.input);
            moved.for_each(|sample| sample.of.time += shift.offset);
        }
        verbatim.sort_by_key(|sample| sample.of);
        stop_if_cancelled();
        let duplicates = duplicates::remove(&mut streams);
        Self { rules, streams, untimed, shifts, event_count: read - duplicates, duplicates, blurred, verbatim, names }
    }

    /// Leaves only the events, and says whether there was anything else.
    pub fn remove_measured(&mut self) -> bool {
        let removed: usize =
            self.streams.extract_if(.., |stream| stream.is_measured()).map(|stream| stream.occurrences.len()).sum();
        self.event_count -= removed;
        removed > 0
    }

    /// Takes over the texts that an index of a part of the same events has kept.
    pub fn add_texts_of(&mut self, part: &EventIndex<'_>) {
        self.verbatim.extend(part.verbatim.iter().chain(part.streams.iter().flat_map(Stream::samples)).cloned());
        self.verbatim.sort_by_key(|sample| sample.of);
    }

    /// The text of an event, if it was kept.
    pub fn exact_text<'s>(&'s self, stream: &'s Stream, occurrence: &Occurrence) -> Option<&'s str> {
        let whole =
            self.verbatim.binary_search_by_key(occurrence, |sample| sample.of).ok().map(|at| &self.verbatim[at]);
        let samples = stream.samples();
        let own = || samples.binary_search_by_key(occurrence, |sample| sample.of).ok().map(|at| &samples[at]);
        let sample = (whole.or_else(own))
            .or_else(|| samples.iter().take(50).find(|sample| sample.of.fingerprint == occurrence.fingerprint));
        sample.map(|sample| &*sample.text)
    }

    /// The text of an event, or else its stream's with `#` for each number, so that no other event's figures pass for its own.
    pub fn text<'s>(&'s self, stream: &'s Stream, occurrence: &Occurrence) -> Cow<'s, str> {
        self.exact_text(stream, occurrence).map_or_else(|| template(stream.text()).into(), Cow::from)
    }

    pub fn cite(&self, occurrence: &Occurrence) -> String {
        let origin = occurrence.origin();
        match self.names.get(origin.input as usize) {
            Some(name) => name.cite(origin.position),
            None => format!("event[{}]", origin.position),
        }
    }
}

impl Drop for EventIndex<'_> {
    /// Freeing many streams takes long enough to keep the caller waiting.
    fn drop(&mut self) {
        if self.streams.len() >= WORTH_A_THREAD {
            let streams = std::mem::take(&mut self.streams);
            let _ = std::thread::Builder::new().spawn(move || drop(streams));
        }
    }
}

fn identity(stream: &Stream) -> u64 {
    HASHER.hash_one((stream.kind, stream.context.key, stream.names))
}

/// Leaves the events of each identity, sorted and scrubbed, in the first stream that has it, and empties the others.
fn merge_equal(mut streams: Vec<(u64, &mut Stream)>) {
    streams.sort_by_key(|(identity, _)| *identity);
    for twins in streams.chunk_by_mut(|a, b| a.0 == b.0) {
        stop_if_cancelled();
        if let [(_, first), others @ ..] = twins {
            others.iter_mut().for_each(|(_, other)| first.absorb(other));
            first.occurrences.sort();
            first.scrub();
        }
    }
}

/// Stops telling names apart in each kind that has too many streams for that.
fn forget_crowded_names(streams: &mut [Stream]) {
    let mut named: HashMap<Kind, HashSet<u64>> = HashMap::default();
    for stream in streams.iter().filter(|stream| stream.names != 0) {
        let identities = named.entry(stream.kind).or_default();
        if identities.len() <= MOST_NAMED_STREAMS {
            identities.insert(identity(stream));
        }
    }
    for stream in streams.iter_mut().filter(|stream| stream.names != 0) {
        if named[&stream.kind].len() > MOST_NAMED_STREAMS {
            stream.names = 0;
        }
    }
}
