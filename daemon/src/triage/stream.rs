//! The events that share a kind of message and the objects that it names, and the little text kept of them.

use std::mem::take;
use std::sync::Arc;

use foldhash::quality::FixedState;

use crate::model::event::{Origin, Severity};
use crate::model::measurement::PERFORMANCE;
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::rules::credentials::scrub_text;
use crate::rules::messages::{Class, Part, RuleId};

pub const HASHER: FixedState = FixedState::with_seed(0);

pub const MINUTE: i64 = 60 * MICROS_PER_SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
/// A stream keeps the text of its first event in each period of this length, so that of the first after any such pause.
pub const PAUSE: i64 = 15 * MINUTE;
/// A stream that is active in more periods than this is background, and keeps only its first text.
const MOST_SAMPLES: usize = 12;
/// A stream that a rule may blame keeps a text in each period of this length, however many there are.
pub const SLOT: i64 = 5 * MINUTE;
/// Room for 200 Chinese characters.
const SAMPLE_BYTES: usize = 600;
/// How much of a record rules see, and how much is kept of one that reports trouble.
pub const RECORD_BYTES: usize = 32 * 1024;

/// The parts of rules that match an event.
pub type Parts = Arc<[(RuleId, Part)]>;

/// One event, without its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub time: i64,
    pub input: u32,
    pub position: u64,
    /// A hash of the message without its carrier's header.
    pub fingerprint: u64,
    pub weight: u32,
}

impl Occurrence {
    pub fn at(&self) -> Time {
        Time(self.time)
    }

    pub fn origin(&self) -> Origin {
        Origin { input: self.input, position: self.position }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    pub class: Class,
    pub severity: Severity,
    /// A hash of the message's fixed words; zero when there were too many wordings to tell apart.
    pub wording: u64,
    /// One of a few buckets, chosen by the first words.
    pub opening: u8,
    /// The text opens with the name of the machine that it came from.
    pub relayed: bool,
    /// A hash of the parts of rules that match it; zero for none.
    pub matched: u64,
}

impl Kind {
    /// Its exact text may be needed to fill a rule's sentence, or to quote an error whole.
    fn keeps_whole_records(&self) -> bool {
        self.matched != 0 || self.class.is_trouble()
    }
}

/// The fields of an event besides its text.
#[derive(Debug)]
pub struct Context {
    /// A hash of the rest.
    pub key: u64,
    pub source: Box<str>,
    pub event_type: Box<str>,
    pub entity: Box<str>,
    pub host: Box<str>,
    /// False for text with no time.
    pub timed: bool,
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub of: Occurrence,
    pub text: Box<str>,
}

impl Sample {
    pub fn new(kind: &Kind, of: Occurrence, text: &str) -> Self {
        let most = if kind.keeps_whole_records() { RECORD_BYTES } else { SAMPLE_BYTES };
        Self { of, text: text[..text.floor_char_boundary(most)].into() }
    }

    /// Every sentence and name in an answer comes from a sample, where a credential still has its label.
    pub fn scrub(&mut self) {
        if let (text, 1..) = scrub_text(&self.text) {
            self.text = text.into();
        }
    }
}

#[derive(Debug)]
pub struct Stream {
    pub kind: Kind,
    pub context: Arc<Context>,
    /// A hash of the names in the text; zero when they are not told apart.
    pub names: u64,
    /// The parts of rules that match each of its events.
    pub matched: Parts,
    pub occurrences: Vec<Occurrence>,
    /// In time order, and never empty.
    samples: Vec<Sample>,
    background: bool,
}

impl Stream {
    pub fn new(kind: Kind, context: Arc<Context>, names: u64, matched: Parts, first: Occurrence, text: &str) -> Self {
        let samples = vec![Sample::new(&kind, first, text)];
        Self { kind, context, names, matched, occurrences: vec![first], samples, background: false }
    }

    pub fn push(&mut self, occurrence: Occurrence, text: &str) {
        self.occurrences.push(occurrence);
        // Most events come in order, and in the same period as the last sample.
        let follows = |last: &Sample| last.of <= occurrence && self.period(&last.of) == self.period(&occurrence);
        let may_be_kept =
            if self.background { occurrence < self.samples[0].of } else { !self.samples.last().is_some_and(follows) };
        if may_be_kept {
            let kind = self.kind;
            self.offer(occurrence, || Sample::new(&kind, occurrence, text));
        }
    }

    fn may_be_blamed(&self) -> bool {
        self.kind.matched != 0 && !self.kind.class.is_harmless()
    }

    fn period(&self, of: &Occurrence) -> i64 {
        if self.may_be_blamed() { of.time.div_euclid(SLOT) } else { of.time.div_euclid(PAUSE) }
    }

    /// What is kept depends on the events offered, never on their order.
    fn offer(&mut self, occurrence: Occurrence, sample: impl FnOnce() -> Sample) {
        match self.samples.binary_search_by_key(&self.period(&occurrence), |sample| self.period(&sample.of)) {
            Ok(at) if occurrence < self.samples[at].of => self.samples[at] = sample(),
            Ok(_) => {}
            Err(at) => self.samples.insert(at, sample()),
        }
        self.background |= self.samples.len() > MOST_SAMPLES && !self.may_be_blamed();
        if self.background {
            self.samples.truncate(1);
            self.samples.shrink_to_fit();
        }
    }

    /// Leaves `other` empty, and fit only to be dropped.
    pub fn absorb(&mut self, other: &mut Self) {
        self.background |= other.background;
        self.occurrences.reserve_exact(other.occurrences.len());
        self.occurrences.extend(take(&mut other.occurrences));
        for sample in take(&mut other.samples) {
            self.offer(sample.of, || sample);
        }
    }

    /// Moves the events of one input in time.
    pub fn shift(&mut self, input: u32, offset: i64) {
        let all = self.occurrences.iter_mut().chain(self.samples.iter_mut().map(|sample| &mut sample.of));
        all.filter(|occurrence| occurrence.input == input).for_each(|occurrence| occurrence.time += offset);
        self.occurrences.sort();
        self.samples.sort_by_key(|sample| sample.of);
    }

    pub fn scrub(&mut self) {
        self.samples.iter_mut().for_each(Sample::scrub);
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The text of its earliest event.
    pub fn text(&self) -> &str {
        &self.samples[0].text
    }

    /// Its events from `start` to `end` inclusive, once they are sorted.
    pub fn between(&self, start: i64, end: i64) -> &[Occurrence] {
        let later = &self.occurrences[self.occurrences.partition_point(|o| o.time < start)..];
        &later[..later.partition_point(|o| o.time <= end)]
    }
}

impl Stream {
    pub fn is_measured(&self) -> bool {
        &*self.context.source == PERFORMANCE && self.context.event_type.starts_with(PERFORMANCE)
    }

    /// The end of a crossing, which matters only as its recovery.
    pub fn ends_a_crossing(&self) -> bool {
        self.is_measured() && !self.kind.severity.is_trouble()
    }
}
