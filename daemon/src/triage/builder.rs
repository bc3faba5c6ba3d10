//! The sink that a reading thread fills: each event is classified, and filed in its stream.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;

use super::message::message;
use super::performance::Measurements;
use super::searches::{Matched, Searches};
use super::stream::{Context, HASHER, Kind, Occurrence, Parts, Sample, Stream};
use super::templates::{Kinds, Templates};
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::{Event, EventSink, Severity};
use crate::model::measurement::Measurement;
use crate::rules::credentials::scrub_text;
use crate::rules::messages::{MessageRules, template};

/// Past this many streams of one kind, the names in its text are no longer told apart.
pub const MOST_NAMED_STREAMS: usize = 300;
/// An input of up to this many events keeps every text.
pub const SMALL_INPUT: usize = 2_000;

/// Past this many, a reading thread ignores the records with no time that no rule knows.
const MOST_UNTIMED: usize = 5_000;

/// With an event's entity and host, this says which stream it belongs to.
#[derive(Clone, Copy)]
struct StreamKey<'k> {
    kind: &'k Kind,
    parts: &'k Parts,
    template: u64,
    names: u64,
}

pub struct IndexBuilder<'a> {
    templates: Templates<'a>,
    searches: Searches<'a>,
    pub(super) filed: Filed,
    pub(super) measurements: Measurements,
    no_parts: Parts,
    untimed: usize,
}

/// The events that one thread has read.
#[derive(Default)]
pub(super) struct Filed {
    pub streams: Vec<Stream>,
    pub kinds: Kinds,
    /// The first events, whole.
    pub verbatim: Vec<Sample>,
    stream_index: HashMap<u64, usize>,
    contexts: HashMap<u64, Arc<Context>>,
}

impl<'a> IndexBuilder<'a> {
    pub fn new(rules: &'a MessageRules) -> Self {
        let (filed, measurements, no_parts) = Default::default();
        Self {
            templates: Templates::new(rules),
            searches: Searches::new(rules),
            filed,
            measurements,
            no_parts,
            untimed: 0,
        }
    }

    fn add(&mut self, event: &Event<'_>, timed: bool) {
        let at = self.templates.read(event, &mut self.filed.kinds);
        let template = self.templates.get(at);
        // A credential would pass for a name, and split what a case, which stores none, keeps together.
        if template.holds_credential
            && let (text, 1..) = scrub_text(event.text)
        {
            return self.add(&Event { text: &text, ..*event }, timed);
        }
        let key = match self.searches.of(&self.templates, template, event) {
            Some((Matched { kind, parts, .. }, names)) => {
                StreamKey { kind, parts, template: template.key ^ kind.matched, names }
            }
            None => {
                self.untimed += usize::from(!timed);
                if !timed && self.untimed > MOST_UNTIMED {
                    return;
                }
                let names = self.templates.names(template);
                StreamKey { kind: &template.kind, parts: &self.no_parts, template: template.key, names }
            }
        };
        self.filed.push(key, event, timed);
    }
}

impl Filed {
    #[inline]
    fn push(&mut self, key: StreamKey<'_>, event: &Event<'_>, timed: bool) {
        let message = message(event.text);
        let occurrence = Occurrence {
            time: event.time.0,
            input: event.origin.input,
            position: event.origin.position,
            fingerprint: HASHER.hash_one(if message.is_empty() { event.event_type } else { message }),
            weight: event.weight,
        };
        if timed && self.verbatim.len() < SMALL_INPUT {
            self.verbatim.push(Sample::new(key.kind, occurrence, event.text));
        }
        self.file(key, (event, timed), occurrence);
    }

    fn file(&mut self, key: StreamKey<'_>, (event, timed): (&Event<'_>, bool), occurrence: Occurrence) {
        let hash = HASHER.hash_one((key.template, key.names, event.entity, event.host, timed));
        if let Some(index) = self.stream_index.get(&hash) {
            return self.streams[*index].push(occurrence, event.text);
        }
        if key.names != 0 {
            let named_streams = self.kinds.entry(*key.kind).or_default();
            if *named_streams > MOST_NAMED_STREAMS {
                return self.file(StreamKey { names: 0, ..key }, (event, timed), occurrence);
            }
            *named_streams += 1;
        }
        let context = self.context(event, timed);
        self.stream_index.insert(hash, self.streams.len());
        self.streams.push(Stream::new(*key.kind, context, key.names, key.parts.clone(), occurrence, event.text));
    }

    fn context(&mut self, event: &Event<'_>, timed: bool) -> Arc<Context> {
        let fields = [event.source, event.event_type, event.entity, event.host];
        let key = HASHER.hash_one((fields, timed));
        let new = || {
            let [source, event_type, entity, host] = fields.map(|field| field[..field.floor_char_boundary(256)].into());
            Arc::new(Context { key, source, event_type, entity, host, timed })
        };
        self.contexts.entry(key).or_insert_with(new).clone()
    }
}

impl EventSink for IndexBuilder<'_> {
    fn accept(&mut self, event: &Event<'_>) {
        self.add(event, true);
    }

    fn untimed(&mut self, event: &Event<'_>) {
        self.add(event, false);
    }

    fn measured(&mut self, event: &Event<'_>, measurement: &Measurement) {
        self.measurements.add(event, measurement);
        if measurement.is_finding() {
            self.add(event, measurement.has_time());
        }
    }
}

/// Gives an event that names no subsystem the category of its entity's name, if that has one.
pub fn classify_by_entity(rules: &MessageRules, streams: &mut [Stream]) {
    let mut by_entity = HashMap::default();
    for stream in streams.iter_mut().filter(|stream| stream.kind.class.category.is_none()) {
        let entity = &*stream.context.entity;
        if entity.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        stop_if_cancelled();
        let read = || rules.generic.classify("", "", &template(entity), Severity::Unknown);
        let named = *by_entity.entry(HASHER.hash_one(entity)).or_insert_with(read);
        if named.category.is_some() {
            let class = &mut stream.kind.class;
            (class.category, class.categories) = (named.category, named.categories);
        }
    }
}
