//! Bursts of events, and how unusual each is in this input.

use foldhash::HashMap;

use super::bins::Span;
use super::family::Family;
use super::index::EventIndex;
use super::stream::{DAY, HOUR, MINUTE, Occurrence, PAUSE, SLOT, Stream};
use super::weights::WEIGHTS;
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::InputName;

/// Activity of a family with no pause of this length is one occasion.
const OCCASION_GAP: i64 = HOUR;
/// An input shorter than this has no background to learn from.
pub const SHORT_INPUT: i64 = 2 * HOUR;
const SCHEDULE_SLACK: i64 = 10 * MINUTE;

/// Events of one stream with no long pause between them.
#[derive(Clone, Copy)]
pub struct Burst<'a> {
    pub stream: &'a Stream,
    pub events: &'a [Occurrence],
    /// From 1 for something seen at no other time, towards 0 for the everyday.
    pub novelty: f64,
}

impl Burst<'_> {
    pub fn start(&self) -> i64 {
        self.events[0].time
    }

    pub fn end(&self) -> i64 {
        self.events[self.events.len() - 1].time
    }
}

/// Stream by stream, so not in time order.
pub fn bursts<'a>(family: &Family<'a>) -> impl Iterator<Item = Burst<'a>> {
    family.streams.iter().flat_map(|stream| {
        stop_if_cancelled();
        stream.occurrences.chunk_by(|a, b| b.time - a.time < PAUSE).map(|events| Burst { stream, events, novelty: 0.0 })
    })
}

/// The time that each input covers. A log that begins late makes its chronic errors look new.
pub struct InputSpans {
    /// With the number of events in each one's folder.
    inputs: HashMap<u32, (Span, usize)>,
    whole: Span,
}

impl InputSpans {
    pub fn of(index: &EventIndex<'_>, whole: Span) -> Self {
        let mut inputs = HashMap::default();
        for stream in &index.streams {
            for events in stream.occurrences.chunk_by(|a, b| a.input == b.input) {
                let (start, end) = (events[0].time, events[events.len() - 1].time);
                let (span, count) = inputs.entry(events[0].input).or_insert((Span { start, end }, 0));
                *count += events.len();
                *span = Span { start: span.start.min(start), end: span.end.max(end) };
            }
        }
        let folder = |input: &u32| index.names.get(*input as usize).map_or("", InputName::folder);
        let mut in_folder: HashMap<&str, usize> = HashMap::default();
        inputs.iter().for_each(|(input, (_, count))| *in_folder.entry(folder(input)).or_default() += count);
        inputs.iter_mut().for_each(|(input, (_, count))| *count = in_folder[folder(input)]);
        Self { inputs, whole }
    }

    fn input(&self, input: u32) -> Span {
        let within = |span: Span| Span { start: span.start.max(self.whole.start), end: span.end.min(self.whole.end) };
        self.inputs.get(&input).map_or(self.whole, |(span, _)| within(*span))
    }

    pub fn has_background(&self, input: u32) -> bool {
        self.input(input).length() >= SHORT_INPUT && !self.is_excerpt(input)
    }

    /// Whether the input, with the others in its folder, is so short that someone must have cut it out for the trouble
    /// that it shows.
    pub fn is_excerpt(&self, input: u32) -> bool {
        self.inputs.get(&input).is_none_or(|(_, events)| *events <= WEIGHTS.excerpt_events)
    }
}

struct Occasion {
    span: Span,
    /// It was already going on when its input began, and went on for long.
    standing: bool,
    /// Another began at the same time on another day.
    scheduled: bool,
}

impl Occasion {
    fn new(span: Span, input: Span) -> Self {
        let from_the_start = span.start - input.start <= (input.length() / 10).min(OCCASION_GAP);
        let lasting = span.length() >= SHORT_INPUT.min(input.length() / 10 * 8).max(10 * MINUTE);
        Self { span, standing: from_the_start && lasting, scheduled: false }
    }

    /// How many sightings it is worth as a precedent.
    fn precedent(&self) -> f64 {
        (1.0 + self.span.length() as f64 / HOUR as f64).min(4.0)
    }
}

/// When a family is seen, and how often it turns to a new object.
struct History {
    occasions: Vec<Occasion>,
    precedents: f64,
    /// The hours in which one of its streams began.
    first_hours: Vec<i64>,
    daily: bool,
}

impl History {
    fn of(family: &Family<'_>, spans: &InputSpans) -> Self {
        let mut all: Vec<_> = bursts(family).map(|burst| (burst.start(), burst.events[0].input, burst.end())).collect();
        all.sort_unstable();
        let mut periods: Vec<(Span, u32)> = Vec::new();
        for (start, input, end) in all {
            match periods.last_mut() {
                Some((last, _)) if start - last.end < OCCASION_GAP => last.end = last.end.max(end),
                _ => periods.push((Span { start, end }, input)),
            }
        }
        let mut occasions: Vec<_> =
            periods.into_iter().map(|(span, input)| Occasion::new(span, spans.input(input))).collect();
        let mut first_hours: Vec<_> =
            family.streams.iter().map(|stream| stream.occurrences[0].time.div_euclid(HOUR)).collect();
        first_hours.dedup();
        let daily = mark_scheduled(&mut occasions);
        let counted = occasions.iter().filter(|occasion| !(daily && occasion.scheduled));
        Self { precedents: counted.map(Occasion::precedent).sum(), occasions, first_hours, daily }
    }

    fn occasion_at(&self, time: i64) -> Option<&Occasion> {
        self.occasions.get(self.occasions.partition_point(|occasion| occasion.span.end < time))
    }

    /// How often the like of `burst` was seen at other times.
    fn precedents_of(&self, burst: &Burst<'_>, short_input: bool) -> f64 {
        let Some(own) = self.occasion_at(burst.start()).filter(|own| !(self.daily && own.scheduled)) else {
            return 4.0 * self.occasions.len() as f64;
        };
        let hours_in = ((burst.start() - own.span.start) as f64 / HOUR as f64 - 0.5).max(0.0);
        let grave = burst.stream.kind.class.is_grave();
        let standing = if own.standing && !(grave && short_input) { 12.0 } else { 0.0 };
        let of_family = self.precedents - own.precedent() + hours_in + standing + if self.daily { 0.5 } else { 0.0 };

        // A family that keeps to the same few objects is news on any other.
        let hour = burst.start().div_euclid(HOUR);
        let near =
            self.first_hours.partition_point(|h| *h <= hour + 1) - self.first_hours.partition_point(|h| *h < hour - 1);
        let from_the_start = burst.start() - own.span.start < OCCASION_GAP;
        if burst.events[0] == burst.stream.occurrences[0] && !(own.standing && from_the_start) {
            let again =
                burst.stream.occurrences.len() - burst.stream.between(burst.start(), burst.end() + 6 * HOUR).len();
            return of_family.min((self.first_hours.len() - near + again) as f64);
        }
        of_family
    }
}

/// Marks the occasions that recur a day later or earlier, and says whether most do: then the family is a daily job,
/// and news only at another hour.
fn mark_scheduled(occasions: &mut [Occasion]) -> bool {
    let starts: Vec<_> = occasions.iter().map(|occasion| occasion.span.start).collect();
    let began_near = |time: i64| {
        starts
            .get(starts.partition_point(|start| *start < time - SCHEDULE_SLACK))
            .is_some_and(|start| *start <= time + SCHEDULE_SLACK)
    };
    for occasion in occasions.iter_mut() {
        occasion.scheduled = [-7, -2, -1, 1, 2, 7].iter().any(|days| began_near(occasion.span.start + days * DAY));
    }
    let days = (starts[starts.len() - 1] - starts[0]) / DAY + 1;
    let few_a_day = occasions.len() as i64 <= 4 * days;
    few_a_day && occasions.iter().filter(|occasion| occasion.scheduled).count() * 3 >= occasions.len() * 2
}

/// The bursts of `family` that are at least as new as `least`. Novelty is 1 / (1 + forgetting × precedents).
pub fn novel_bursts<'a>(family: &Family<'a>, spans: &InputSpans, least: f64, with_surges: bool) -> Vec<Burst<'a>> {
    let history = History::of(family, spans);
    let class = family.class();
    let forgetting = WEIGHTS.forgetting(class.impact);
    let short_input = spans.whole.length() < SHORT_INPUT;
    let rated =
        |burst| Burst { novelty: 1.0 / (1.0 + forgetting * history.precedents_of(&burst, short_input)), ..burst };
    let mut all: Vec<_> = bursts(family).map(rated).filter(|burst| burst.novelty >= least).collect();
    if with_surges {
        for surge in surges(family) {
            all.retain(|burst| {
                burst.novelty >= WEIGHTS.surge_novelty || burst.start() < surge.start || burst.start() > surge.end
            });
            let counted: Vec<_> = all
                .iter()
                .filter(|burst| {
                    burst.novelty >= WEIGHTS.surge_novelty && burst.end() >= surge.start && burst.start() <= surge.end
                })
                .collect();
            if counted.is_empty() {
                let within = family.streams.iter().map(|stream| Burst {
                    stream,
                    events: stream.between(surge.start, surge.end),
                    novelty: WEIGHTS.surge_novelty,
                });
                all.extend(within.filter(|burst| !burst.events.is_empty()));
            }
        }
    }
    all
}

/// The one or two periods in which a familiar message came far faster than it ever does otherwise.
fn surges(family: &Family<'_>) -> Vec<Span> {
    const FEWEST: u64 = 5;
    let mut slots: HashMap<i64, u64> = HashMap::default();
    for stream in &family.streams {
        for occurrence in &stream.occurrences {
            *slots.entry(occurrence.time.div_euclid(SLOT)).or_default() += u64::from(occurrence.weight);
        }
    }
    let mut counts: Vec<_> = slots.values().copied().collect();
    let middle = (counts.len() - 1) / 2;
    let usual = *counts.select_nth_unstable(middle).1;
    let mut high: Vec<_> = slots.iter().filter(|(_, n)| **n >= FEWEST * usual).map(|(slot, _)| *slot).collect();
    high.sort_unstable();
    let raised = |slot: i64| slots.get(&slot).is_some_and(|n| *n > usual);
    let periods: Vec<_> = (high.chunk_by(|a, b| b - a <= 3))
        .map(|burst| {
            (
                burst[0] - i64::from(raised(burst[0] - 1)),
                burst[burst.len() - 1] + i64::from(raised(burst[burst.len() - 1] + 1)),
            )
        })
        .filter(|(first, last)| (*first..=*last).filter_map(|slot| slots.get(&slot)).sum::<u64>() >= 2 * FEWEST * usual)
        .map(|(first, last)| Span { start: first * SLOT, end: (last + 1) * SLOT - 1 })
        .collect();
    if periods.len() > 2 { Vec::new() } else { periods }
}
