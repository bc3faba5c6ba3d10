//! A burst of events with what it means and whom it names: the unit that incidents and findings are made of.

use foldhash::HashSet;

use super::baseline::Burst;
use super::objects::Objects;
use super::stream::{Occurrence, Stream};
use super::weights::WEIGHTS;
use crate::model::event::Severity;
use crate::rules::messages::{Basis, Class, Component, Impact, Match, Role, Rule, RuleId, Signature, SignatureId, Tag};

/// One piece of evidence, however many objects, repeats and wordings it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Evidence {
    Rule(RuleId),
    Signature(SignatureId),
    Family(usize),
}

#[derive(Clone)]
pub struct Observation<'a> {
    pub burst: Burst<'a>,
    /// The times of the burst's first and last event, which are compared too often to be looked up.
    pub period: (i64, i64),
    pub family: usize,
    pub class: Class,
    pub rule: Option<&'a Rule>,
    /// Only if no rule speaks for it.
    pub signature: Option<&'a Signature>,
    pub component: Option<&'a Component>,
    pub objects: Objects,
    /// What the decoders found in it.
    pub codes: Vec<Match>,
    /// Its input is a few lines that someone picked out.
    pub in_excerpt: bool,
    /// Its input is long enough to show what is usual.
    pub has_background: bool,
    /// The event that shows this very trouble to be over.
    pub recovery: Option<(&'a Stream, Occurrence)>,
    /// It came during an operation that succeeded in the end, so it can be a finding but no incident.
    pub excused: bool,
}

impl Observation<'_> {
    pub fn first(&self) -> Occurrence {
        self.burst.events[0]
    }

    pub fn start(&self) -> i64 {
        self.period.0
    }

    pub fn end(&self) -> i64 {
        self.period.1
    }

    pub fn recovered_at(&self) -> Option<i64> {
        self.recovery.map(|(_, event)| event.time)
    }

    pub fn evidence(&self) -> Evidence {
        let known = self.class.rule.map(Evidence::Rule).or(self.class.signature.map(Evidence::Signature));
        known.unwrap_or(Evidence::Family(self.family))
    }

    pub fn is(&self, role: Role) -> bool {
        self.class.role == Some(role)
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.class.tag == Some(tag)
    }

    pub fn is_grave(&self) -> bool {
        self.class.is_grave()
    }

    /// A rule for one mechanism says that this is a cause.
    pub fn is_known_fault(&self) -> bool {
        self.class.basis == Basis::Rule && self.is(Role::Fault)
    }

    /// Contention that a counter shows. It is common on a busy estate, so coming at the same time as other trouble
    /// does not make it part of that.
    pub fn is_measured_fault(&self) -> bool {
        self.is(Role::Fault) && self.burst.stream.is_measured()
    }

    /// What it adds to the case for an incident.
    pub fn strength(&self) -> f64 {
        if self.class.is_trouble() { WEIGHTS.points(self.class.impact) * self.burst.novelty } else { 0.0 }
    }

    /// It is an incident even if nothing else is wrong: an outage, a known serious fault that is no everyday event
    /// here, or any known serious trouble in an input too short to show that it is usual.
    pub fn is_decisive(&self) -> bool {
        let is_new = self.burst.novelty >= WEIGHTS.decisive_novelty;
        match self.class.impact {
            _ if self.excused || !self.class.is_trouble() => false,
            Impact::Outage => is_new,
            Impact::Serious if self.in_excerpt => self.class.basis >= Basis::Code,
            Impact::Serious if !self.has_background => self.class.basis >= Basis::BroadRule,
            Impact::Serious => is_new && (self.is_known_fault() || self.burst.stream.is_measured()),
            _ => false,
        }
    }
}

/// Observations of one piece of evidence, in time order.
pub type Group<'o, 'a> = Vec<&'o Observation<'a>>;

/// `observations` by their evidence, the groups in the order of their first events.
pub fn by_evidence<'o, 'a>(observations: impl IntoIterator<Item = &'o Observation<'a>>) -> Vec<Group<'o, 'a>> {
    let mut sorted: Vec<_> = observations.into_iter().collect();
    sorted.sort_by_key(|seen| (seen.evidence(), seen.first()));
    let mut groups: Vec<_> = sorted.chunk_by(|a, b| a.evidence() == b.evidence()).map(<[_]>::to_vec).collect();
    groups.sort_by_key(|group| group[0].first());
    groups
}

/// How many different objects `group` is about; at least 1.
pub fn breadth(group: &[&Observation<'_>]) -> usize {
    let subjects: HashSet<_> = group.iter().filter_map(|seen| seen.objects.subject()).collect();
    subjects.len().max(1)
}

/// How many occurrences `group` stands for.
pub fn repeats(group: &[&Observation<'_>]) -> u64 {
    group.iter().flat_map(|seen| seen.burst.events).map(|event| u64::from(event.weight)).sum()
}

/// A crossing has already been told from its background, and is no line that someone picked out. How far it went
/// decides whether it is serious.
pub fn weighed_if_measured(mut seen: Observation<'_>) -> Observation<'_> {
    let stream = seen.burst.stream;
    if stream.is_measured() {
        seen.in_excerpt = false;
        seen.burst.novelty = seen.burst.novelty.max(WEIGHTS.outage_novelty);
        if stream.kind.severity < Severity::Error {
            seen.class.impact = seen.class.impact.min(Impact::Notable);
        }
    }
    seen
}
