//! What is known of every message with one template, worked out once for each.

use std::hash::{BuildHasher, Hasher};
use std::sync::Arc;

use foldhash::HashMap;

use super::message::{fixed_words, numbered_names, program, relayed};
use super::names::NameMasker;
use super::stream::{HASHER, Kind};
use crate::model::event::Event;
use crate::rules::credentials::{may_hold_any, scrub_text};
use crate::rules::messages::{Candidate, Class, MessageRules, Reducer, Role};

/// The cache starts afresh at this size.
const MOST_TEMPLATES: usize = 50_000;
/// The same for the lookup by a template's whole text, which is only quick while it fits the processor's cache.
const MOST_TEXTS: usize = 7_000;
/// From this many templates on, those that differ only in names share a classification.
const MANY_TEMPLATES: usize = 2_000;
/// Past this many kinds of message, wordings are no longer told apart.
pub const MOST_KINDS: usize = 30_000;

/// Each kind met, with the number of its streams that have names.
pub type Kinds = HashMap<Kind, usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub kind: Kind,
    /// Stands for the kind, source and event type in a stream's key.
    pub key: u64,
    /// A bit for each masked number that is part of a name, as in `esx#`. None unless the names in the text matter.
    name_masks: u64,
    /// A hash of the names' fixed parts.
    name_stems: u64,
    /// The patterns that may match.
    pub candidates: Arc<[Candidate]>,
    pub holds_credential: bool,
}

/// What the templates that differ only in names have in common.
#[derive(Clone, Copy)]
struct Shared {
    /// The place of the first of them, and the parts of literals in its names.
    first: usize,
    literal_parts: u64,
    /// A bit for each name that is part of the wording, or of a name with a number.
    telling_names: u64,
    may_hold_a_credential: bool,
}

pub struct Templates<'a> {
    rules: &'a MessageRules,
    all: Vec<Template>,
    by_text: HashMap<u64, usize>,
    without_names: HashMap<u64, Shared>,
    /// By a key of `without_names`, and all about the names that makes a difference.
    by_telling_names: HashMap<u64, usize>,
    reducer: Reducer,
    masker: NameMasker<'a>,
    /// The hash of the last event's template, source, type and level.
    last: u64,
    sharing_from: usize,
}

impl<'a> Templates<'a> {
    pub fn new(rules: &'a MessageRules) -> Self {
        let (all, by_text, without_names, by_telling_names, reducer) = Default::default();
        let masker = NameMasker::new(rules);
        Self {
            rules,
            all,
            by_text,
            without_names,
            by_telling_names,
            reducer,
            masker,
            last: 0,
            sharing_from: MANY_TEMPLATES,
        }
    }

    /// Reads `event`, and gives the place of its template until the next is read.
    #[inline]
    pub fn read(&mut self, event: &Event<'_>, kinds: &mut Kinds) -> usize {
        self.reducer.reduce(event.text);
        self.last = HASHER.hash_one((self.reducer.template(), event.source, event.event_type, event.severity));
        match self.by_text.get(&self.last) {
            Some(at) => *at,
            None => self.add(event, kinds),
        }
    }

    pub fn get(&self, at: usize) -> &Template {
        &self.all[at]
    }

    /// A hash of the names in the event just read; zero when they do not matter.
    #[inline]
    pub fn names(&self, template: &Template) -> u64 {
        if template.name_masks == 0 {
            return 0;
        }
        let mut hasher = HASHER.build_hasher();
        hasher.write_u64(template.name_stems);
        let masked = self.reducer.masked().zip(0..u64::BITS);
        masked.filter(|(_, nth)| template.name_masks >> nth & 1 == 1).for_each(|((_, part), _)| hasher.write(part));
        hasher.finish() | 1
    }

    /// A hash that the event just read shares with those that differ from it only in which digits they hold.
    pub fn layout(&self) -> u64 {
        self.reducer.layout(self.last)
    }

    #[inline(never)]
    fn add(&mut self, event: &Event<'_>, kinds: &mut Kinds) -> usize {
        if self.by_text.len() >= MOST_TEXTS {
            self.by_text.clear();
        }
        if self.all.len() >= MOST_TEMPLATES {
            self.all.clear();
            self.by_text.clear();
            self.without_names.clear();
            self.by_telling_names.clear();
        }
        self.sharing_from = self.sharing_from.saturating_sub(1);
        let at = if self.sharing_from == 0 { self.share(event, kinds) } else { self.classify(event, kinds) };
        self.by_text.insert(self.last, at);
        at
    }

    fn text(&self) -> &str {
        str::from_utf8(self.reducer.template()).unwrap_or_default()
    }

    fn push(&mut self, template: Template) -> usize {
        self.all.push(template);
        self.all.len() - 1
    }

    fn classify(&mut self, event: &Event<'_>, kinds: &mut Kinds) -> usize {
        let text = self.text();
        // A VM called `dns-east` is not about DNS.
        let said = relayed(text).map_or(text, |(_, rest)| rest);
        let class =
            self.rules.classify(event.source, program(event.source, text), event.event_type, said, event.severity);
        let template = self.describe(event, class, self.candidates(event, &class), kinds);
        self.push(Template { holds_credential: scrub_text(text).1 > 0, ..template })
    }

    /// Takes all that it can from an earlier template that differs only in names.
    fn share(&mut self, event: &Event<'_>, kinds: &mut Kinds) -> usize {
        let masked = self.masker.mask(self.reducer.template());
        let key = HASHER.hash_one((masked, event.source, event.event_type, event.severity));
        let Some(shared) = self.without_names.get(&key).copied() else {
            let first = self.classify(event, kinds);
            let text = self.text();
            let shared = Shared {
                first,
                literal_parts: self.masker.literal_parts(),
                telling_names: self.masker.names_in(text, fixed_words(text).chain(numbered_names(text))),
                may_hold_a_credential: may_hold_any(text),
            };
            self.without_names.insert(key, shared);
            return first;
        };
        let Template { kind: Kind { class, .. }, ref candidates, .. } = self.all[shared.first];
        let holds_credential = || shared.may_hold_a_credential && scrub_text(self.text()).1 > 0;
        // Texts are scrubbed later in any case. Here a credential in another name matters only if a rule could capture it.
        let is_secret = !candidates.is_empty() && holds_credential();
        let key = HASHER.hash_one((key, self.masker.hash_of(shared.telling_names), is_secret));
        if let Some(at) = self.by_telling_names.get(&key) {
            return *at;
        }
        let is_alike = self.masker.literal_parts() == shared.literal_parts;
        let candidates = if is_alike { candidates.clone() } else { self.candidates(event, &class) };
        let template = self.describe(event, class, candidates, kinds);
        let at = self.push(Template { holds_credential: holds_credential(), ..template });
        self.by_telling_names.insert(key, at);
        at
    }

    fn candidates(&self, event: &Event<'_>, class: &Class) -> Arc<[Candidate]> {
        let text = self.text();
        self.rules.causes.candidates(program(event.source, text), event.event_type, text, class).into()
    }

    /// Adds the wording and the names of the template just read to what the rules make of it.
    fn describe(&self, event: &Event<'_>, class: Class, candidates: Arc<[Candidate]>, kinds: &mut Kinds) -> Template {
        let text = self.text();
        let words: Vec<_> = fixed_words(text).collect();
        let opening = HASHER.hash_one(&words[..words.len().min(2)]) as u8;
        let wording = if kinds.len() > MOST_KINDS { 0 } else { HASHER.hash_one(&words) | 1 };
        let relayed = relayed(text).is_some();
        let kind = Kind { class, severity: event.severity, wording, opening, relayed, matched: 0 };
        kinds.entry(kind).or_default();
        let may_matter = class.role.is_some_and(|role| role != Role::Routine) || !candidates.is_empty();
        let (name_masks, name_stems) = if may_matter && wording != 0 { self.name_parts(text) } else { (0, 0) };
        let key = HASHER.hash_one((kind, event.source, event.event_type));
        Template { kind, key, name_masks, name_stems, candidates, holds_credential: false }
    }

    fn name_parts(&self, text: &str) -> (u64, u64) {
        let (mut masks, mut stems) = (0, HASHER.build_hasher());
        for name in numbered_names(text) {
            stems.write(name.as_bytes());
            let start = text.as_bytes().element_offset(&name.as_bytes()[0]).unwrap_or_default();
            let masked = self.reducer.masked().zip(0..u64::BITS);
            let within = masked.filter(|((at, _), _)| (start..start + name.len()).contains(at));
            masks = within.fold(masks, |masks, (_, nth)| masks | 1 << nth);
        }
        (masks, stems.finish())
    }
}

#[cfg(test)]
impl<'a> Templates<'a> {
    pub fn sharing(rules: &'a MessageRules, from_the_start: bool) -> Self {
        Self { sharing_from: if from_the_start { 0 } else { usize::MAX }, ..Self::new(rules) }
    }

    pub fn classifications(&self) -> usize {
        self.without_names.len()
    }
}
