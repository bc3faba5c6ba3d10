//! The event that shows one piece of trouble to be over.

use foldhash::HashMap;

use super::context::AnalysisContext;
use super::lookup::ByName;
use super::objects::{Objects, PARTS};
use super::observation::Observation;
use super::stream::{DAY, HOUR, Occurrence, Stream};
use crate::rules::messages::{ComponentId, Role};

/// The streams that the generic tier takes for a recovery, by component.
pub struct Recoveries<'a>(HashMap<ComponentId, Listed<'a>>);

struct Listed<'a> {
    streams: Vec<(&'a Stream, Objects)>,
    by_name: ByName,
}

impl<'a> Recoveries<'a> {
    pub fn of(context: &AnalysisContext<'a>) -> Self {
        let mut by_component: HashMap<_, Vec<_>> = HashMap::default();
        for (_, family) in context.families_where(|class| class.role == Some(Role::Recovery)) {
            for stream in &family.streams {
                let Some(component) = stream.kind.class.component else { continue };
                let text = if stream.names == 0 { "" } else { stream.text() };
                let objects = Objects::find(&stream.context, text, Vec::new(), context.names);
                by_component.entry(component).or_default().push((*stream, objects));
            }
        }
        let listed =
            |streams: Vec<_>| Listed { by_name: ByName::of(streams.iter().map(|(_, objects)| objects)), streams };
        Self(by_component.into_iter().map(|(component, streams)| (component, listed(streams))).collect())
    }

    /// The first event after `seen` that its own rule takes for its end, or that shows the same part working.
    pub fn find(&self, context: &AnalysisContext<'a>, seen: &Observation<'a>) -> Option<(&'a Stream, Occurrence)> {
        let first_after = |(stream, objects): (&'a Stream, &Objects)| {
            // One that is logged at other times too is soon about something else.
            let wait = if stream.occurrences[0].time < seen.start() { HOUR } else { 7 * DAY };
            let last = seen.burst.events[seen.burst.events.len() - 1];
            let event = *stream.between(last.time, last.time + wait).iter().find(|event| **event > last)?;
            let unnamed = objects.subject().is_none() || seen.objects.subject().is_none();
            let same_owner = !objects.on_other_hosts(&seen.objects) && (unnamed || objects.overlap(&seen.objects));
            same_owner.then_some((stream, event))
        };
        let own = seen.class.rule.into_iter().flat_map(|rule| context.matcher.endings(rule, &seen.objects));
        let own = own.filter_map(first_after);
        let of_component = seen.class.component.and_then(|component| self.0.get(&component)).into_iter();
        let of_component =
            of_component.flat_map(|own| own.by_name.concerning(&seen.objects).map(|at| &own.streams[at]));
        let generic = of_component.filter_map(|(stream, objects)| {
            let found = first_after((stream, objects))?;
            (mends(context, stream, seen) && !PARTS.iter().any(|kind| objects.differ(&seen.objects, kind)))
                .then_some(found)
        });
        own.chain(generic).min_by_key(|(_, event)| *event)
    }
}

fn mends(context: &AnalysisContext<'_>, recovery: &Stream, seen: &Observation<'_>) -> bool {
    match recovery.kind.class.signature.map(|id| context.rules.generic.signature(id).role) {
        // An alarm that turns green keeps its signature, and clears nothing but itself.
        Some(role) if role != Role::Recovery => recovery.kind.class.signature == seen.class.signature,
        // A rule that knows how its trouble ends is not ended by any other good news.
        Some(_) => !seen.rule.is_some_and(|rule| rule.has_an_ending()) || seen.class.signature.is_some(),
        None => seen.rule.is_none(),
    }
}
