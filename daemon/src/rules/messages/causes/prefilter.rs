//! Which patterns are worth trying on a message: those whose literals it holds.

use std::borrow::Cow;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::rule::Part;
use crate::rules::messages::class::RuleId;
use crate::rules::messages::literals::{AND, OR};

/// The automaton holds this much of each literal. A shorter one is quicker to build, and the rest is checked anyway.
const ANCHOR_BYTES: usize = 10;

/// One pattern of one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub rule: RuleId,
    pub part: Part,
    /// Its place in that part's list.
    pub nth: u16,
    /// How many literal characters it has.
    pub length: u16,
}

pub struct Prefilter {
    /// In order, each with its requirement.
    patterns: Vec<(Candidate, Cow<'static, str>)>,
    automaton: AhoCorasick,
    /// For each literal in the automaton, the patterns whose first clause holds it.
    anchored: Vec<Vec<u32>>,
    /// The patterns with no literal, which are tried on every message.
    unanchored: Vec<u32>,
}

impl Prefilter {
    pub fn new(patterns: Vec<(Candidate, Cow<'static, str>)>) -> Result<Self, String> {
        let mut anchors = indexmap::IndexMap::<&[u8], Vec<u32>, foldhash::fast::RandomState>::default();
        let mut unanchored = Vec::new();
        for ((_, requirement), at) in patterns.iter().zip(0..) {
            match requirement.split(AND).next().filter(|clause| !clause.is_empty()) {
                Some(clause) => clause.split(OR).for_each(|literal| {
                    anchors
                        .entry(&literal.as_bytes()[literal.len().saturating_sub(ANCHOR_BYTES)..])
                        .or_default()
                        .push(at);
                }),
                None => unanchored.push(at),
            }
        }
        let automaton = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(anchors.keys());
        let automaton = automaton.map_err(|error| error.to_string())?;
        Ok(Self { anchored: anchors.into_values().collect(), patterns, automaton, unanchored })
    }

    /// In the order of the rules. `text` is a message or its template.
    pub fn candidates(&self, event_type: &str, text: &str) -> Vec<Candidate> {
        let mut plain = String::with_capacity(event_type.len() + text.len() + 4);
        if !event_type.is_empty() {
            plain.extend(["[", event_type, "] "]);
        }
        plain.extend(text.split_ascii_whitespace().flat_map(|word| [word, " "]));
        plain.make_ascii_lowercase();
        let mut found = self.unanchored.clone();
        found.extend(self.automaton.find_overlapping_iter(&plain).flat_map(|hit| &self.anchored[hit.pattern()]));
        found.sort_unstable();
        found.dedup();
        let holds = |clause: &str| clause.split(OR).any(|literal| plain.contains(literal));
        let patterns = found.into_iter().map(|at| &self.patterns[at as usize]);
        patterns.filter(|(_, requirement)| requirement.split(AND).all(holds)).map(|(candidate, _)| *candidate).collect()
    }

    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().flat_map(|(_, requirement)| requirement.split([AND, OR]))
    }

    #[cfg(test)]
    pub fn unanchored(&self) -> impl Iterator<Item = Candidate> {
        self.unanchored.iter().map(|at| self.patterns[*at as usize].0)
    }
}
