//! What the rules' patterns make of each event, with one search for all the events of one layout.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;

use super::message::{program, write_searched_text};
use super::stream::{HASHER, Kind, Parts, RECORD_BYTES};
use super::templates::{Template, Templates};
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::Event;
use crate::rules::messages::{Candidate, Conditions, Match, MessageRules, Part, READ_BYTES, is_number};

/// The cache starts afresh at this many layouts.
const MOST_LAYOUTS: usize = 20_000;
/// How many different results are kept for one layout.
const MOST_RESULTS: usize = 8;
/// A search that has served this many events is worth the work of making its conditions fewer.
pub const FREQUENT: usize = 16;

/// What an event is, once rules have matched it.
pub struct Matched {
    pub kind: Kind,
    pub parts: Parts,
    /// Nothing is blamed on a harmless message, so its names and codes do not matter.
    is_inert: bool,
    /// The places of the captures that may tell one object from another, and whether they do even as numbers.
    names: Vec<(Range<usize>, bool)>,
    /// A hash of what the decoders added to the captures.
    decoded: u64,
}

struct Search<'a> {
    conditions: Conditions<'a>,
    matched: Option<Matched>,
    uses: usize,
}

pub struct Searches<'a> {
    rules: &'a MessageRules,
    by_layout: HashMap<u64, Vec<Search<'a>>>,
    /// The last search that could not be kept.
    unique: Option<Search<'a>>,
    searched: String,
}

impl<'a> Searches<'a> {
    pub fn new(rules: &'a MessageRules) -> Self {
        Self { rules, by_layout: HashMap::default(), unique: None, searched: String::new() }
    }

    /// For the event that `templates` has just read: what matches it, and the hash of its names with those captured.
    #[inline]
    pub fn of(&mut self, templates: &Templates<'_>, template: &Template, event: &Event<'_>) -> Option<(&Matched, u64)> {
        let Self { rules, by_layout, unique, searched } = self;
        let (search, text);
        if event.text.len() > READ_BYTES {
            // A template shows only the start of a long record, so that is searched whole.
            let record = &event.text[..event.text.floor_char_boundary(RECORD_BYTES)];
            let source = program(event.source, record);
            let candidates = rules.causes.candidates(source, event.event_type, record, &template.kind.class);
            text = write_searched_text(event.event_type, record, searched);
            search = &*unique.insert(Search::run(rules, template.kind, &candidates, text));
        } else if template.candidates.is_empty() {
            return None;
        } else {
            if by_layout.len() >= MOST_LAYOUTS {
                by_layout.clear();
            }
            let known = by_layout.entry(templates.layout()).or_default();
            let needs_text = known.is_empty() || known.iter().any(Search::needs_text);
            text = if needs_text { write_searched_text(event.event_type, event.text, searched) } else { "" };
            search = match known.iter().position(|search| search.conditions.hold_for(text)) {
                Some(at) => known[at].reuse(text),
                None => match Search::run(rules, template.kind, &template.candidates, text) {
                    new if new.conditions.can_hold_again() && known.len() < MOST_RESULTS => known.push_mut(new),
                    new => unique.insert(new),
                },
            };
        }
        let matched = search.matched.as_ref()?;
        Some((matched, if matched.is_inert { 0 } else { matched.names_in(text, templates.names(template)) }))
    }
}

impl<'a> Search<'a> {
    #[cold]
    fn run(rules: &'a MessageRules, kind: Kind, candidates: &[Candidate], text: &str) -> Self {
        stop_if_cancelled();
        let (matches, conditions) = rules.causes.search(candidates, text);
        Self { conditions, matched: (!matches.is_empty()).then(|| Matched::new(rules, kind, matches)), uses: 1 }
    }

    fn reuse(&mut self, text: &str) -> &Self {
        self.uses += 1;
        if self.uses == FREQUENT {
            self.conditions.forget_hopeless(text);
        }
        self
    }

    fn needs_text(&self) -> bool {
        !self.conditions.is_empty() || self.matched.as_ref().is_some_and(|matched| !matched.names.is_empty())
    }
}

impl Matched {
    fn new(rules: &MessageRules, kind: Kind, mut matches: Vec<Match>) -> Self {
        let causes = &rules.causes;
        let best = causes.best(&matches, |found| !causes.get(found.rule).needs_context());
        let class = best.map_or(kind.class, |found| causes.refine(kind.class, found));
        let concerns_others = |found: &Match| found.part != Part::Match || causes.get(found.rule).needs_context();
        let is_inert = class.is_harmless() && !matches.iter().any(concerns_others);
        matches.retain(|found| !is_inert || class.rule == Some(found.rule));
        let parts: Parts = matches.iter().map(|found| (found.rule, found.part)).collect();
        let (mut names, mut decoded) = (Vec::new(), HASHER.build_hasher());
        for Match { rule, captures, places, .. } in matches.iter().filter(|_| !is_inert) {
            let (captured, added) = captures.split_at(places.len());
            let even_as_a_number = captured.iter().map(|(name, _)| causes.get(*rule).identifies_by_number(name));
            names.extend(places.iter().cloned().zip(even_as_a_number));
            added.iter().for_each(|(_, value)| value.hash(&mut decoded));
        }
        let kind = Kind { class, matched: HASHER.hash_one(&parts) | 1, ..kind };
        Self { kind, parts, is_inert, names, decoded: decoded.finish() }
    }

    fn names_in(&self, text: &str, numbered_names: u64) -> u64 {
        let mut hasher = HASHER.build_hasher();
        (numbered_names, self.decoded).hash(&mut hasher);
        for (place, even_as_a_number) in &self.names {
            let value = text.as_bytes().get(place.clone()).unwrap_or_default();
            if *even_as_a_number || !str::from_utf8(value).is_ok_and(is_number) {
                value.hash(&mut hasher);
            }
        }
        hasher.finish() | 1
    }
}
