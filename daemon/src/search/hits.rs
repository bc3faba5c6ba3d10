//! The records that match a query: a few bytes for each, in time order, and the text of those that a page shows.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::query::Query;
use super::reader::{self, EventSource, Read};
use super::record::Record;
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::{Event, EventSink};
use crate::model::failure::{Failure, Result};
use crate::model::period::{Around, Period};
use crate::model::time::Time;
use crate::rules::messages::Reducer;
use crate::triage::message;

/// The text that each thread keeps of its first reading.
const TEXT_BUDGET: usize = if cfg!(test) { 4 << 10 } else { 8 << 20 };
const HASHER: FixedState = FixedState::with_seed(0);
/// Records with no time come after all others.
const NO_TIME: Time = Time(i64::MAX);

/// Orders the records, and finds one again in a second reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    time: Time,
    input: u32,
    position: u64,
    /// A hash of the text, since rows can share a line.
    text: u32,
}

impl Key {
    fn of(event: &Event<'_>, time: Option<Time>) -> Self {
        let (input, position) = (event.origin.input, event.origin.position);
        Self { time: time.unwrap_or(NO_TIME), input, position, text: HASHER.hash_one(event.text) as u32 }
    }
}

#[derive(Clone, Copy)]
struct Hit {
    key: Key,
    /// A hash; zero unless the search may be folded.
    template: u64,
    /// A hash.
    entity: u32,
    weight: u32,
}

/// The records of one row.
#[derive(Clone, Copy)]
pub struct Group {
    first: Key,
    pub count: u64,
    /// None if the row has one record with a time, or none.
    pub last: Option<Time>,
    pub entities: usize,
}

impl Group {
    fn of(hit: &Hit) -> Self {
        Self { first: hit.key, count: hit.weight.into(), last: None, entities: 1 }
    }
}

/// The events that were read, whether or not they match.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub events: usize,
    pub span: Option<Period>,
}

impl Seen {
    fn add(&mut self, events: usize, span: Period) {
        *self = Self { events: self.events + events, span: Some(self.span.map_or(span, |own| own.with(span))) };
    }
}

pub struct Matches {
    pub read: Read,
    pub seen: Seen,
    /// The time that `around` means in this input.
    pub centre: Option<Time>,
    hits: Vec<Hit>,
    records: HashMap<Key, Record>,
}

impl Matches {
    pub fn find(source: &impl EventSource, query: &Query, may_fold: bool) -> Result<Self> {
        let (collectors, read) = reader::read(source, || Collector::new(query.clone(), may_fold))?;
        let latest = collectors.iter().filter_map(|collector| collector.latest).max();
        let centre = match &query.around {
            Some(Around::Time(time)) => Some(*time),
            around => around.as_ref().zip(latest).map(|(around, latest)| around.resolve(latest)),
        };
        if let Some(centre) = centre.filter(|centre| collectors.iter().any(|own| own.centre > Some(*centre))) {
            // The input ended as the time of day came near again, so the day before is meant.
            return Self::find(source, &Query { around: Some(Around::Time(centre)), ..query.clone() }, may_fold);
        }
        let mut all = Self { read, seen: Seen::default(), centre, hits: Vec::new(), records: HashMap::default() };
        for Collector { seen, centre: own_centre, hits, records, .. } in collectors {
            seen.span.inspect(|span| all.seen.add(seen.events, *span));
            if own_centre == centre {
                all.hits.reserve_exact(hits.len());
                all.hits.extend(hits);
                all.records.extend(records);
            }
        }
        sort(&mut all.hits);
        Ok(all)
    }

    pub fn count(&self) -> usize {
        self.hits.len()
    }

    /// One row for each record, or if `folded` for each template, in the order of their first records.
    pub fn rows(&self, folded: bool) -> Rows<'_> {
        if !folded {
            return Rows { hits: &self.hits, templates: None };
        }
        let mut met = HashSet::default();
        let firsts = (0..)
            .zip(&self.hits)
            .inspect(|_| stop_if_cancelled())
            .filter(|(_, hit)| met.insert(hit.template))
            .map(|(at, _)| at)
            .collect();
        Rows { hits: &self.hits, templates: Some(firsts) }
    }

    /// Reads the inputs again if the text of any of `groups` was not kept.
    pub fn fetch(&mut self, source: &impl EventSource, groups: &[Group]) -> Result<()> {
        let missing = groups.iter().map(|group| group.first).filter(|key| !self.records.contains_key(key));
        let wanted: HashSet<_> = missing.map(|key| (key.input, key.position)).collect();
        if !wanted.is_empty() {
            let (fetchers, _) = reader::read(source, || Fetcher { wanted: &wanted, records: Vec::new() })?;
            self.records.extend(fetchers.into_iter().flat_map(|fetcher| fetcher.records));
        }
        Ok(())
    }

    /// The first record of a group that has been fetched.
    pub fn record(&self, group: &Group) -> Result<&Record> {
        let changed = || Failure::input("An input changed while it was being read.", "Search again, or search a copy.");
        self.records.get(&group.first).ok_or_else(changed)
    }
}

/// Millions of hits take seconds, so a cancellation is looked for now and then.
fn sort(hits: &mut [Hit]) {
    let mut comparisons = 0u16;
    hits.sort_unstable_by(|a, b| {
        comparisons = comparisons.wrapping_add(1);
        if comparisons == 0 {
            stop_if_cancelled();
        }
        a.key.cmp(&b.key)
    });
}

pub struct Rows<'a> {
    hits: &'a [Hit],
    /// If they are folded, the place among the hits of each template's first.
    templates: Option<Vec<u32>>,
}

impl Rows<'_> {
    pub fn len(&self) -> usize {
        self.templates.as_ref().map_or(self.hits.len(), Vec::len)
    }

    /// How many rows begin before `time`.
    pub fn first_from(&self, time: Time) -> usize {
        let earlier = self.hits.partition_point(|hit| hit.key.time < time);
        self.templates.as_ref().map_or(earlier, |firsts| firsts.partition_point(|at| (*at as usize) < earlier))
    }

    pub fn groups(&self, range: Range<usize>) -> Vec<Group> {
        let Some(firsts) = &self.templates else {
            return self.hits.get(range).unwrap_or_default().iter().map(Group::of).collect();
        };
        let firsts = firsts.get(range).unwrap_or_default().iter().map(|at| &self.hits[*at as usize]);
        let places: HashMap<u64, usize> = firsts.clone().map(|hit| hit.template).zip(0..).collect();
        let mut groups: Vec<_> = firsts.map(|hit| Group { count: 0, entities: 0, ..Group::of(hit) }).collect();
        let mut entities = HashSet::default();
        for (hit, at) in self.hits.iter().filter_map(|hit| Some((hit, *places.get(&hit.template)?))) {
            stop_if_cancelled();
            let group = &mut groups[at];
            group.count += u64::from(hit.weight);
            group.entities += usize::from(entities.insert((at, hit.entity)));
            if hit.key != group.first && hit.key.time != NO_TIME {
                group.last = Some(hit.key.time);
            }
        }
        groups
    }
}

/// The sink of the first reading.
struct Collector {
    query: Query,
    reducer: Option<Box<Reducer>>,
    seen: Seen,
    /// The latest event within `since` and `until`.
    latest: Option<Time>,
    /// For a time of day, the latest occurrence that an event has come within reach of.
    centre: Option<Time>,
    /// From this time on, an event may be within reach of a later occurrence.
    next_check: Time,
    hits: Vec<Hit>,
    records: Vec<(Key, Record)>,
    bytes: usize,
}

impl Collector {
    fn new(query: Query, may_fold: bool) -> Self {
        Self {
            centre: if let Some(Around::Time(time)) = query.around { Some(time) } else { None },
            next_check: Time(if matches!(query.around, Some(Around::TimeOfDay(..))) { i64::MIN } else { i64::MAX }),
            query,
            reducer: may_fold.then(Box::default),
            seen: Seen::default(),
            latest: None,
            hits: Vec::new(),
            records: Vec::new(),
            bytes: 0,
        }
    }

    /// Moves on to a later occurrence of the time of day, if an event at `time` brings one within reach.
    #[cold]
    fn follow_the_days(&mut self, time: Time) {
        const MINUTE: i64 = 60_000_000;
        let Some(around) = &self.query.around else { return };
        let lead = (self.query.reach - Around::GRACE).max(0);
        let [now, soon] =
            [0, MINUTE].map(|ahead| around.resolve(Time(time.0.saturating_add(lead).saturating_add(ahead))));
        self.next_check = Time(if soon == now { time.0.saturating_add(MINUTE) } else { soon.0 - lead - Around::GRACE });
        if self.centre.replace(now) != Some(now) {
            self.hits.clear();
            self.records.clear();
            self.bytes = 0;
        }
    }

    fn offer(&mut self, event: &Event<'_>, time: Option<Time>) {
        if !self.query.admits(event) {
            return;
        }
        let key = Key::of(event, time);
        let template = self.reducer.as_mut().map_or(0, |reducer| template(reducer, event));
        let entity = HASHER.hash_one(event.entity) as u32;
        self.hits.push(Hit { key, template, entity, weight: event.weight.max(1) });
        if self.bytes < TEXT_BUDGET {
            let record = Record::new(event, time);
            self.bytes += record.bytes();
            self.records.push((key, record));
        }
    }
}

impl EventSink for Collector {
    fn accept(&mut self, event: &Event<'_>) {
        let time = event.time;
        self.seen.add(1, Period::around(time, 0));
        if !self.query.period.contains(time) {
            return;
        }
        self.latest = self.latest.max(Some(time));
        if time >= self.next_check {
            self.follow_the_days(time);
        }
        if self.centre.is_none_or(|centre| Period::around(centre, self.query.reach).contains(time)) {
            self.offer(event, Some(time));
        }
    }

    fn untimed(&mut self, event: &Event<'_>) {
        if !self.query.asks_for_a_time() {
            self.offer(event, None);
        }
    }
}

/// A hash of what a message says but for its header, numbers, paths and accounts. Status codes count.
fn template(reducer: &mut Reducer, event: &Event<'_>) -> u64 {
    reducer.reduce(message(event.text));
    let mut hasher = HASHER.build_hasher();
    (event.severity, event.event_type).hash(&mut hasher);
    let words = reducer.template().split(u8::is_ascii_whitespace);
    words.filter(|word| !word.is_empty() && !varies(word)).for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}

/// A path, an account, an operation's id, or a number as drivers write it: `x1f`.
fn varies(word: &[u8]) -> bool {
    let is_hex = |digits: &[u8]| digits.iter().all(|byte| byte.is_ascii_hexdigit() || b"#,".contains(byte));
    word.iter().filter(|byte| **byte == b'/').count() > 1
        || word.contains(&b'@')
        || word.starts_with(b"opID=")
        || word.strip_prefix(b"x").is_some_and(is_hex)
}

/// The sink of the second reading.
struct Fetcher<'a> {
    wanted: &'a HashSet<(u32, u64)>,
    records: Vec<(Key, Record)>,
}

impl Fetcher<'_> {
    fn offer(&mut self, event: &Event<'_>, time: Option<Time>) {
        if self.wanted.contains(&(event.origin.input, event.origin.position)) {
            self.records.push((Key::of(event, time), Record::new(event, time)));
        }
    }
}

impl EventSink for Fetcher<'_> {
    fn accept(&mut self, event: &Event<'_>) {
        self.offer(event, Some(event.time));
    }

    fn untimed(&mut self, event: &Event<'_>) {
        self.offer(event, None);
    }
}
