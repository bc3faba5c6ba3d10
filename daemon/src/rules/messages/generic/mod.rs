//! The generic tier: keywords, status words and signatures, which place any message without naming its mechanism.

mod classify;
mod phrases;
mod schema;

use std::sync::Arc;

use indexmap::IndexMap;

pub use self::classify::Signal;
use self::phrases::{Phrases, PhrasesBuilder};
pub(super) use self::phrases::{Spellings, negates};
pub use self::schema::Signature;
use self::schema::{SignatureFile, StatusWord, Vocabulary};
use super::class::SignatureId;
use super::codes::storage::StatusRow;
use super::components::{ComponentId, Components};
use super::packaged::{Mistake, packaged, parse};
use super::template::template;
use super::terms::Impact;
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::Severity;

/// What a phrase stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cue {
    Keyword(usize),
    Status(StatusWord),
    Match(SignatureId),
    Unless(SignatureId),
}

struct Keyword {
    text: String,
    component: ComponentId,
    hint: bool,
}

struct Namespace {
    prefix: String,
    component: ComponentId,
    firm: bool,
}

/// A signature with its names resolved and its defaults filled.
struct Resolved {
    signature: Signature,
    component: Option<ComponentId>,
    impact: Impact,
}

pub struct Generic {
    components: Arc<Components>,
    keywords: Vec<Keyword>,
    namespaces: Vec<Namespace>,
    signatures: Vec<Resolved>,
    statuses: Vec<(StatusRow, SignatureId)>,
    phrases: Phrases<Cue>,
}

impl Generic {
    pub fn signature(&self, id: SignatureId) -> &Signature {
        &self.signatures[id.0 as usize].signature
    }

    pub(super) fn spellings(&self) -> Spellings {
        self.phrases.spellings()
    }

    pub(super) fn id_prefixes(&self) -> impl Iterator<Item = &str> {
        self.namespaces.iter().map(|space| space.prefix.as_str())
    }

    /// The signatures, of the site or of the package, that are not the best match for their own example.
    pub(super) fn missed_examples(&self, from_site: bool) -> impl Iterator<Item = Mistake> {
        let missed = move |id, example: &String| {
            stop_if_cancelled();
            self.classify("", "", &template(example), Severity::Warning).signature != Some(SignatureId(id))
        };
        (self.signatures.iter().map(|resolved| &resolved.signature).zip(0..))
            .filter(move |(own, id)| own.from_site == from_site && own.example.iter().any(|text| missed(*id, text)))
            .map(|(own, _)| Mistake { name: own.name.clone(), problem: "does not match its own example".into() })
    }
}

pub(super) struct Loader {
    components: Arc<Components>,
    keywords: Vec<Keyword>,
    namespaces: Vec<Namespace>,
    signatures: Vec<Resolved>,
    phrases: PhrasesBuilder<Cue>,
}

impl Loader {
    pub fn packaged(components: Arc<Components>) -> Result<Self, String> {
        let (keywords, namespaces, signatures) = Default::default();
        let mut loader = Self { components, keywords, namespaces, signatures, phrases: PhrasesBuilder::new() };
        for (component, vocabulary) in parse::<IndexMap<String, Vocabulary>>(packaged!("vocabulary.json"))? {
            loader.add_vocabulary(loader.components.named(&component)?, vocabulary)?;
        }
        for (list, phrases) in parse::<IndexMap<StatusWord, Vec<String>>>(packaged!("status_words.json"))? {
            phrases.iter().try_for_each(|phrase| loader.phrases.add(phrase, Cue::Status(list)))?;
        }
        for file in parse::<Vec<SignatureFile>>(packaged!("signatures.json"))? {
            loader.add(file.signatures, false).map_err(|Mistake { name, problem }| format!("{name} {problem}"))?;
        }
        Ok(loader)
    }

    fn add_vocabulary(&mut self, component: ComponentId, vocabulary: Vocabulary) -> Result<(), String> {
        for (words, hint) in [(vocabulary.keywords, false), (vocabulary.hints, true)] {
            for text in words {
                self.phrases.add(&text, Cue::Keyword(self.keywords.len()))?;
                self.keywords.push(Keyword { text, component, hint });
            }
        }
        for (ids, firm) in [(vocabulary.ids, true), (vocabulary.other_ids, false)] {
            self.namespaces.extend(ids.iter().map(|id| Namespace { prefix: id.to_ascii_lowercase(), component, firm }));
        }
        Ok(())
    }

    pub fn add(&mut self, signatures: Vec<Signature>, from_site: bool) -> Result<(), Mistake> {
        signatures.into_iter().try_for_each(|signature| {
            let name = signature.name.clone();
            let added = self.add_one(Signature { from_site, ..signature });
            added.map_err(|problem| Mistake { name, problem })
        })
    }

    fn add_one(&mut self, signature: Signature) -> Result<(), String> {
        if signature.from_site && signature.phrases.is_empty() {
            return Err("needs `match`, a list of phrases".into());
        }
        let mut earlier = self.signatures.iter().map(|resolved| &resolved.signature);
        if earlier.any(|other| other.from_site == signature.from_site && other.name == signature.name) {
            return Err("is defined twice".into());
        }
        let component = self.components.resolve(signature.component.as_deref(), signature.category)?;
        if component.is_none() && signature.role.is_trouble() {
            return Err("needs a `category` or a `component`".into());
        }
        let id = SignatureId(self.signatures.len() as u32);
        for (phrases, cue) in [(&signature.phrases, Cue::Match(id)), (&signature.unless, Cue::Unless(id))] {
            let added = phrases.iter().try_for_each(|phrase| self.phrases.add(phrase, cue));
            added.map_err(|why| format!("is wrong: {why}"))?;
        }
        let impact = signature.impact.unwrap_or(Impact::usual_for(signature.role));
        self.signatures.push(Resolved { signature, component, impact });
        Ok(())
    }

    pub fn finish(self) -> Result<Generic, String> {
        let Self { components, keywords, namespaces, signatures, phrases } = self;
        let resolve = |row: StatusRow| match signatures.iter().position(|own| own.signature.name == row.signature) {
            Some(at) => Ok((row, SignatureId(at as u32))),
            None => Err(format!("a status code names the unknown signature {:?}", row.signature)),
        };
        let rows: Vec<StatusRow> = parse(packaged!("storage_status.json"))?;
        let statuses = rows.into_iter().map(resolve).collect::<Result<_, _>>()?;
        Ok(Generic { components, keywords, namespaces, signatures, statuses, phrases: phrases.build()? })
    }
}
