//! All that the analysis looks at, and the step from a burst of events to an observation.

use super::baseline::{Burst, InputSpans};
use super::bins::Span;
use super::family::Family;
use super::index::EventIndex;
use super::matching::{Judged, Matcher};
use super::objects::{KnownNames, Objects};
use super::observation::{Observation, weighed_if_measured};
use super::topology::Topology;
use super::weights::WEIGHTS;
use crate::model::steering::Steering;
use crate::protocol::HostFacts;
use crate::rules::messages::{Basis, Class, Impact, MessageRules};

pub struct AnalysisContext<'a> {
    pub rules: &'a MessageRules,
    pub index: &'a EventIndex<'a>,
    pub families: &'a [Family<'a>],
    pub names: &'a KnownNames<'a>,
    pub span: Span,
    pub spans: InputSpans,
    pub matcher: Matcher<'a>,
    pub topology: Topology,
    /// The versions that the inputs and the caller give.
    pub versions: &'a [HostFacts],
    pub steering: &'a Steering,
}

impl<'a> AnalysisContext<'a> {
    pub fn observe(&self, family: usize, burst: Burst<'a>) -> Observation<'a> {
        let stream = burst.stream;
        let exact = self.index.exact_text(stream, &burst.events[0]);
        let Judged { class, captures, codes } = match exact.filter(|_| !stream.matched.is_empty()) {
            Some(text) => self.matcher.judge(&burst, text),
            None => Judged { class: stream.kind.class, captures: Vec::new(), codes: Vec::new() },
        };
        // Without the event's own text, the stream's is good for names only if the stream was told apart by them.
        let text = exact.unwrap_or(if stream.names == 0 { "" } else { stream.text() });
        let modules = codes.iter().flat_map(|code| &code.captures).filter(|(name, _)| name == "module").cloned();
        let captures = captures.into_iter().chain(modules).collect();
        let in_excerpt = self.spans.is_excerpt(burst.events[0].input);
        let is_known_outage = class.basis == Basis::Rule && class.impact == Impact::Outage;
        let least_novelty = if is_known_outage { WEIGHTS.outage_novelty } else { 0.0 };
        weighed_if_measured(Observation {
            burst: Burst { novelty: burst.novelty.max(least_novelty), ..burst },
            period: (burst.start(), burst.end()),
            family,
            class,
            rule: class.rule.map(|id| self.rules.causes.get(id)),
            signature: class.signature.filter(|_| class.rule.is_none()).map(|id| self.rules.generic.signature(id)),
            component: class.component.map(|id| self.rules.components.get(id)),
            objects: Objects::find(&stream.context, text, captures, self.names),
            codes,
            in_excerpt,
            has_background: self.spans.has_background(burst.events[0].input),
            recovery: None,
            excused: false,
        })
    }

    /// The families whose class passes `test`, each with its index.
    pub fn families_where(&self, test: impl Fn(&Class) -> bool) -> impl Iterator<Item = (usize, &'a Family<'a>)> {
        self.families.iter().enumerate().filter(move |(_, family)| test(&family.class()))
    }
}
