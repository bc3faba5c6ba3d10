//! Which rule speaks for a burst, once the conditions on other records can be judged.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::baseline::Burst;
use super::index::EventIndex;
use super::lookup::{ByName, ByTime};
use super::message::{program, searched_text};
use super::objects::{KnownNames, Objects, PARTS};
use super::stream::{Occurrence, Stream};
use crate::rules::messages::{Captures, Class, Match, Nearby, Order, Part, Rule, RuleId, template};

/// A stream that matches one part of one rule, with the names in its first record.
struct Record<'a> {
    stream: &'a Stream,
    names: OnceLock<(Captures, Objects)>,
}

/// All that match one part of one rule.
#[derive(Default)]
struct Records<'a> {
    all: Vec<Record<'a>>,
    by_name: OnceLock<ByName>,
    by_time: OnceLock<ByTime>,
}

pub struct Matcher<'a> {
    index: &'a EventIndex<'a>,
    names: &'a KnownNames<'a>,
    records: HashMap<(RuleId, Part), Records<'a>>,
}

/// What the rules make of one burst.
pub struct Judged {
    pub class: Class,
    pub captures: Captures,
    /// What the decoders found in it.
    pub codes: Vec<Match>,
}

impl<'a> Matcher<'a> {
    pub fn new(index: &'a EventIndex<'a>, names: &'a KnownNames<'a>) -> Self {
        let mut records: HashMap<_, Records<'a>> = HashMap::default();
        for stream in index.streams.iter().chain(&index.untimed) {
            for part in stream.matched.iter() {
                records.entry(*part).or_default().all.push(Record { stream, names: OnceLock::new() });
            }
        }
        Self { index, names, records }
    }

    /// `text` is that of the burst's first event.
    pub fn judge(&self, burst: &Burst<'_>, text: &str) -> Judged {
        let (stream, rules) = (burst.stream, self.index.rules);
        let context = &stream.context;
        let searched = searched_text(&context.event_type, text);
        let own = stream.matched.iter().filter(|(_, part)| *part == Part::Match);
        let captured = |&(rule, part): &(RuleId, Part)| {
            Some(Match { rule, part, captures: rules.causes.get(rule).captures(part, &searched)?, places: Vec::new() })
        };
        let matches: Vec<_> = own.filter_map(captured).collect();
        let objects = Objects::find(context, text, Captures::new(), self.names);
        let best = rules.causes.best(&matches, |found| self.holds(found, burst, &objects));

        let mut judged = Judged { class: stream.kind.class, captures: Captures::new(), codes: Vec::new() };
        if let Some(found) = best {
            if judged.class.rule != Some(found.rule) {
                let source = program(&context.source, text);
                let generic =
                    rules.generic.classify(source, &context.event_type, &template(text), stream.kind.severity);
                judged.class = rules.causes.refine(generic, found);
            }
            let with = rules.causes.get(found.rule).with.iter().zip(0..);
            let details = with.filter_map(|(nearby, at)| self.nearby(found, Part::With(at), nearby, burst, &objects));
            judged.captures = details.fold(found.captures.clone(), |all, more| [all, more].concat());
        }
        judged.codes = matches.into_iter().filter(|found| rules.causes.get(found.rule).decode.is_some()).collect();
        judged
    }

    fn holds(&self, found: &Match, burst: &Burst<'_>, objects: &Objects) -> bool {
        let rule = self.index.rules.causes.get(found.rule);
        let is_near = |part, nearby| self.nearby(found, part, nearby, burst, objects).is_some();
        rule.with.iter().zip(0..).all(|(nearby, at)| nearby.optional || is_near(Part::With(at), nearby))
            && !rule.without.iter().zip(0..).any(|(nearby, at)| is_near(Part::Without(at), nearby))
            && rule.count.is_none_or(|count| self.most_within(count.within.0, found, burst, objects) >= count.at_least)
    }

    /// The captures of the nearest record that matches `part` and lies where `nearby` asks. Text with no time is near
    /// everything.
    fn nearby(
        &self,
        found: &Match,
        part: Part,
        nearby: &Nearby,
        burst: &Burst<'_>,
        objects: &Objects,
    ) -> Option<Captures> {
        let within = nearby.within.0;
        let (from, to) = match (nearby.order, part) {
            (Some(Order::Before), _) => (burst.start() - within, burst.end()),
            // What ends or excuses a message must follow its last occurrence.
            (Some(Order::After), Part::Without(_)) => (burst.end(), burst.end() + within),
            (Some(Order::After), _) => (burst.start(), burst.end() + within),
            (None, _) => (burst.start() - within, burst.end() + within),
        };
        let nearest = |record: &Record<'a>| {
            let timed = record.stream.context.timed && burst.stream.context.timed;
            let events = if timed { record.stream.between(from, to) } else { &record.stream.occurrences };
            events.get(events.partition_point(|event| event.time < burst.start())).or(events.last()).copied()
        };
        let period = burst.stream.context.timed.then_some((from, to));
        let near = self.during((found.rule, part), period).filter_map(|record| Some((record, nearest(record)?)));
        let (record, event) =
            near.filter(|(record, _)| self.agrees(found, part, record, objects)).min_by_key(|(_, event)| {
                (event.time.abs_diff(burst.start()), event.position.abs_diff(burst.events[0].position))
            })?;
        let rule = self.index.rules.causes.get(found.rule);
        let exact = self.index.exact_text(record.stream, &event);
        let exact = exact.and_then(|text| rule.captures(part, &searched_text(&record.stream.context.event_type, text)));
        Some(exact.unwrap_or_else(|| self.names_of(rule, part, record).0.clone()))
    }

    /// The most matches for this object in any period of length `within` that touches the burst.
    fn most_within(&self, within: i64, found: &Match, burst: &Burst<'_>, objects: &Objects) -> u64 {
        let mut events: Vec<&Occurrence> = Vec::new();
        let (from, to) = (burst.start() - within, burst.end() + within);
        for record in self.during((found.rule, Part::Match), Some((from, to))) {
            let near = record.stream.between(from, to);
            if !near.is_empty() && self.agrees(found, Part::Match, record, objects) {
                events.extend(near);
            }
        }
        events.sort_unstable();
        let (mut oldest, mut sum, mut most) = (0, 0, 0);
        for event in &events {
            sum += u64::from(event.weight);
            while event.time - events[oldest].time > within {
                sum -= u64::from(events[oldest].weight);
                oldest += 1;
            }
            most = sum.max(most);
        }
        most
    }

    /// The streams that may end the trouble which `id` found in `objects`.
    pub fn endings(&self, id: RuleId, objects: &Objects) -> impl Iterator<Item = (&'a Stream, &Objects)> {
        let rule = self.index.rules.causes.get(id);
        let concerning = self.records.get(&(id, Part::Ends)).into_iter().flat_map(move |records| {
            let names = records.all.iter().map(|record| &self.names_of(rule, Part::Ends, record).1);
            records.by_name.get_or_init(|| ByName::of(names)).concerning(objects).map(|at| &records.all[at])
        });
        concerning.filter_map(move |record| {
            let (captures, theirs) = self.names_of(rule, Part::Ends, record);
            let mut kinds = PARTS.into_iter().chain(captures.iter().map(|(name, _)| name.as_str()));
            (record.stream.context.timed && !kinds.any(|kind| objects.differ(theirs, kind)))
                .then_some((record.stream, theirs))
        })
    }

    /// In order, the records of `part` that may lie in `period`, or all of them if there is none.
    fn during(&self, part: (RuleId, Part), period: Option<(i64, i64)>) -> impl Iterator<Item = &Record<'a>> {
        self.records.get(&part).into_iter().flat_map(move |records| {
            let by_time = || records.by_time.get_or_init(|| ByTime::of(records.all.iter().map(|record| record.stream)));
            let places =
                period.map_or_else(|| (0..records.all.len()).collect(), |(from, to)| by_time().during(from, to));
            places.into_iter().map(|at| &records.all[at])
        })
    }

    /// The record is on the same host, and its captures agree with those of the same name in `found`.
    fn agrees(&self, found: &Match, part: Part, record: &Record<'a>, objects: &Objects) -> bool {
        let (captures, theirs) = self.names_of(self.index.rules.causes.get(found.rule), part, record);
        let differs = |(name, value): &(String, String)| {
            let ours = found.captures.iter().find(|(own, _)| own == name);
            ours.is_some_and(|(_, ours)| !ours.eq_ignore_ascii_case(value))
        };
        let other_part = part == Part::Match && PARTS.iter().any(|kind| objects.differ(theirs, kind));
        !objects.on_other_hosts(theirs) && !other_part && !captures.iter().any(differs)
    }

    /// The names that all the events of a record's stream share.
    fn names_of<'r>(&self, rule: &Rule, part: Part, record: &'r Record<'a>) -> &'r (Captures, Objects) {
        record.names.get_or_init(|| {
            let (stream, context) = (record.stream, &record.stream.context);
            let text = if stream.names == 0 { "" } else { stream.text() };
            let mut captures = rule.captures(part, &searched_text(&context.event_type, text)).unwrap_or_default();
            captures.retain(|(name, value)| rule.identifies(name, value));
            (captures.clone(), Objects::find(context, text, captures, self.names))
        })
    }
}
