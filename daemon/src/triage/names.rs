//! A template without the names that hold no digit, such as most VMs have.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use wide::u8x16;

use super::message::HEADER_WORDS;
use super::stream::HASHER;
use crate::rules::messages::{MessageRules, SHORTEST_NAME, Word, among};

/// The cache of verdicts starts afresh at this size.
const MOST_WORDS: usize = 200_000;
/// It is in no UTF-8 text.
const MASK: u8 = 0xff;
/// This many bytes are examined at a time.
const WINDOW: usize = 64;

pub struct NameMasker<'a> {
    rules: &'a MessageRules,
    /// By the hash of a word and the bytes round it.
    verdicts: HashMap<u64, Word>,
    /// The last template, between spaces.
    framed: Vec<u8>,
    masked: Vec<u8>,
    names: Vec<Range<usize>>,
    literal_parts: u64,
}

impl<'a> NameMasker<'a> {
    pub fn new(rules: &'a MessageRules) -> Self {
        let (verdicts, framed, masked, names) = Default::default();
        Self { rules, verdicts, framed, masked, names, literal_parts: 0 }
    }

    /// Bytes that are the same for all templates that the rules classify alike because they differ only in names.
    pub fn mask(&mut self, template: &[u8]) -> &[u8] {
        let Self { rules, verdicts, framed, masked, names, literal_parts } = self;
        if verdicts.len() >= MOST_WORDS {
            verdicts.clear();
        }
        framed.clear();
        [b" ", template, b" "].iter().for_each(|part| framed.extend_from_slice(part));
        framed.resize(1 + (template.len() + 1).next_multiple_of(WINDOW), b' ');
        masked.clear();
        names.clear();
        *literal_parts = 0;
        let mut copied = 0;
        long_words(&framed[1..], |run| {
            let word = &framed[run.start..run.end + 2];
            let verdict = *verdicts.entry(HASHER.hash_one(word)).or_insert_with(|| judge(rules, word));
            if let Word::Name(parts) = verdict {
                masked.extend_from_slice(&template[copied..run.start]);
                masked.push(MASK);
                *literal_parts = HASHER.hash_one((*literal_parts, parts));
                copied = run.end;
                names.push(run);
            }
        });
        masked.extend_from_slice(&template[copied..]);
        masked
    }

    /// A hash of all in the last template's names that could make a pattern worth trying.
    pub fn literal_parts(&self) -> u64 {
        self.literal_parts
    }

    /// A bit for each name of the last `template` that lies in one of its `parts`.
    pub fn names_in<'t>(&self, template: &'t str, parts: impl Iterator<Item = &'t str>) -> u64 {
        let place = |part: &str| Some((template.as_bytes().element_offset(part.as_bytes().first()?)?, part.len()));
        parts.filter_map(place).fold(0, |bits, (start, length)| {
            let within = self.numbered().filter(|(name, _)| name.start < start + length && start < name.end);
            within.fold(bits, |bits, (_, bit)| bits | bit)
        })
    }

    /// A hash of the `chosen` names of the last template, and of its `literal_parts`.
    pub fn hash_of(&self, chosen: u64) -> u64 {
        let names = self.numbered().filter(|(_, bit)| chosen & bit != 0);
        names.fold(self.literal_parts, |hash, (name, _)| {
            HASHER.hash_one((hash, &self.framed[name.start + 1..=name.end]))
        })
    }

    /// Each name with its bit. Those past the last bit share it.
    fn numbered(&self) -> impl Iterator<Item = (&Range<usize>, u64)> {
        self.names.iter().zip(0u32..).map(|(name, nth)| (name, 1 << nth.min(u64::BITS - 1)))
    }
}

/// Calls `each` with the place of every word that is long enough for a name. `text` is whole windows, and ends in a space.
#[inline]
fn long_words(text: &[u8], mut each: impl FnMut(Range<usize>)) {
    let mut start = None;
    for (window, base) in text.as_chunks::<WINDOW>().0.iter().zip((0..).step_by(WINDOW)) {
        let lanes = window.as_chunks().0.iter().rev().map(|lane| alphanumeric(u8x16::from_array(*lane)));
        let in_words = lanes.fold(0u64, |bits, lane| bits << 16 | lane);
        let mut edges = in_words ^ (in_words << 1 | u64::from(start.is_some()));
        while edges != 0 {
            let at = base + edges.trailing_zeros() as usize;
            match start.take() {
                None => start = Some(at),
                Some(start) if at - start >= SHORTEST_NAME => each(start..at),
                Some(_) => {}
            }
            edges &= edges - 1;
        }
    }
}

/// A bit for each letter or digit.
fn alphanumeric(bytes: u8x16) -> u64 {
    (among(bytes, b'0', 10) | among(bytes | u8x16::splat(0x20), b'a', 26)).to_bitmask().into()
}

#[cold]
fn judge(rules: &MessageRules, framed: &[u8]) -> Word {
    let is_in_headers = HEADER_WORDS.iter().any(|word| memchr::memmem::find(framed, word.as_bytes()).is_some());
    if is_in_headers { Word::Known } else { rules.vocabulary().judge(framed) }
}
