//! Streams that say the same thing of different objects, grouped by template.

use std::hash::BuildHasher;

use foldhash::{HashMap, HashSet};

use super::index::EventIndex;
use super::message::fixed_words;
use super::stream::HASHER;
use super::stream::Stream;
use crate::base::cancel::stop_if_cancelled;
use crate::model::names::short_name;
use crate::rules::messages::{Class, template};

/// Templates of one length that differ at one place in this many ways have a name there.
const WAYS_OF_A_NAME: usize = 6;

/// Fewer than a stream's kind has, so that a name more or less does not shift the last word out.
const TEMPLATE_WORDS: usize = 12;

pub struct Family<'a> {
    /// In order of their first events.
    pub streams: Vec<&'a Stream>,
}

impl Family<'_> {
    pub fn class(&self) -> Class {
        self.streams[0].kind.class
    }

    pub fn event_count(&self) -> usize {
        self.streams.iter().map(|stream| stream.occurrences.len()).sum()
    }
}

/// The families of `index`, in order of their first events.
pub fn families<'a>(index: &'a EventIndex<'_>, entities: &HashSet<&str>) -> Vec<Family<'a>> {
    let mut kinds = HashMap::default();
    let mut samples = Vec::new();
    let kind_of_stream: Vec<usize> = (index.streams.iter())
        .map(|stream| {
            *kinds.entry((stream.kind, &*stream.context.event_type)).or_insert_with(|| {
                stop_if_cancelled();
                samples.push((stream, template(stream.text())));
                samples.len() - 1
            })
        })
        .collect();
    let mut templates: Vec<Vec<&str>> = (samples.iter())
        .map(|(_, text)| {
            fixed_words(text).filter(|word| !entities.contains(short_name(word))).take(TEMPLATE_WORDS).collect()
        })
        .collect();
    mask_varying_words(&mut templates);

    let mut known = HashMap::default();
    let family_of_kind: Vec<usize> = (samples.iter().zip(&templates))
        .map(|((stream, _), template)| {
            let class = stream.kind.class;
            let next = known.len();
            let key = (
                class.rule,
                class.signature,
                class.role,
                class.impact,
                class.category,
                &*stream.context.event_type,
                template,
            );
            *known.entry(key).or_insert(next)
        })
        .collect();
    let mut families: Vec<_> = (0..known.len()).map(|_| Family { streams: Vec::new() }).collect();
    for (stream, kind) in index.streams.iter().zip(kind_of_stream) {
        families[family_of_kind[kind]].streams.push(stream);
    }
    families
}

/// Blanks the names that have no digit to give them away: `Cannot reach alpha`, `Cannot reach bravo`...
fn mask_varying_words(templates: &mut [Vec<&str>]) {
    let longest = templates.iter().map(Vec::len).max().unwrap_or(0);
    for place in 0..longest {
        stop_if_cancelled();
        let around = |template: &Vec<&str>| {
            // The rest may hold more names, so only the neighbouring words are compared.
            let after = template.get(place + 1..)?;
            (template.len() > 2)
                .then(|| HASHER.hash_one((&template[..place], &after[..after.len().min(2)], after.len())))
        };
        let keys: Vec<_> = templates.iter().map(around).collect();
        let mut ways: Vec<_> =
            keys.iter().zip(&*templates).filter_map(|(key, words)| Some(((*key)?, words[place]))).collect();
        ways.sort_unstable();
        ways.dedup();
        let varying: HashSet<u64> =
            ways.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() >= WAYS_OF_A_NAME).map(|run| run[0].0).collect();
        for (template, key) in templates.iter_mut().zip(keys) {
            if key.is_some_and(|key| varying.contains(&key)) {
                template[place] = "";
            }
        }
    }
}
