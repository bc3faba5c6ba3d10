//! Applying the caller's steering. That comes after the background has been learnt from the whole input.

use super::causality::Verdict;
use super::context::AnalysisContext;
use super::observation::{Group, Observation};
use super::selection::Selection;
use super::stream::{HOUR, Occurrence};
use crate::base::text::{count, duration, listing};
use crate::model::names::Names;
use crate::model::period::{Around, Period};
use crate::model::steering::Steering;
use crate::model::time::Time;
use crate::protocol::Finding;

/// How many events of a burst are read for a name.
const MOST_READ: usize = 50;

/// How far something lies from what was asked for. The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Remoteness {
    from_the_time: i64,
    of_the_onset: i64,
    outside_the_case: bool,
    names_no_object: bool,
}

impl Steering {
    /// Those of `events`, which are in time order, that lie in the window.
    pub(super) fn clip<'e>(&self, events: &'e [Occurrence]) -> &'e [Occurrence] {
        let later = &events[events.partition_point(|event| event.at() < self.window.start)..];
        &later[..later.partition_point(|event| event.at() <= self.window.end)]
    }

    /// The part of an observation that may be told, if any.
    pub(super) fn admit<'a>(&self, context: &AnalysisContext<'a>, seen: Observation<'a>) -> Option<Observation<'a>> {
        self.in_window(seen).filter(|seen| !self.ignores(context, seen))
    }

    fn in_window<'a>(&self, mut seen: Observation<'a>) -> Option<Observation<'a>> {
        if seen.burst.stream.context.timed {
            seen.burst.events = self.clip(seen.burst.events);
            seen.recovery = seen.recovery.filter(|(_, event)| self.window.contains(event.at()));
        }
        Some(Observation { period: (seen.burst.events.first()?.time, seen.burst.end()), ..seen })
    }

    fn ignores(&self, context: &AnalysisContext<'_>, seen: &Observation<'_>) -> bool {
        let ids =
            [seen.rule.map(|rule| &rule.id), seen.signature.map(|own| &own.name), seen.component.map(|own| &own.name)];
        let is_given = |id: &String| self.ignore.given().iter().any(|given| given.eq_ignore_ascii_case(id));
        ids.into_iter().flatten().any(is_given) || mentions(&self.ignore, context, seen)
    }

    /// Takes out what lies outside the window or is to be ignored, and says what was ignored.
    pub(super) fn select<'a>(&self, context: &AnalysisContext<'a>, selection: &mut Selection<'a>) -> Option<String> {
        if !self.window.is_bounded() && self.ignore.is_empty() {
            return None;
        }
        let mut ignored = 0;
        for list in [&mut selection.unusual, &mut selection.others] {
            *list = list.drain(..).filter_map(|seen| self.in_window(seen)).collect();
            let taken = list.extract_if(.., |seen| self.ignores(context, seen));
            ignored += taken.map(|seen| seen.burst.events.len()).sum::<usize>();
        }
        selection.unusual.sort_by_cached_key(Observation::first);
        selection.novelty.fill(0.0);
        for seen in &selection.unusual {
            selection.novelty[seen.family] = seen.burst.novelty.max(selection.novelty[seen.family]);
        }
        let given = listing(self.ignore.given());
        (!self.ignore.is_empty()).then(|| match ignored {
            0 => format!("No trouble matches what was to be ignored ({given})."),
            _ => format!("Ignored as asked ({given}): {}.", count(ignored, "event")),
        })
    }

    /// Whether an observation names what was asked about, if anything was.
    pub(super) fn concerns(&self, context: &AnalysisContext<'_>, seen: &Observation<'_>) -> bool {
        self.about.is_empty() || mentions(&self.about, context, seen)
    }

    /// Whether a finding that does not come from events may be told.
    pub(super) fn tells(&self, Finding { answer, text, ts, .. }: &Finding) -> bool {
        let is_named_in = |names: &Names| {
            answer.objects.values().chain([&answer.entity]).chain(&answer.rule).any(|name| names.include(name))
                || names.occur_in(text)
        };
        ts.is_none_or(|time| self.window.contains(time))
            && (self.about.is_empty() || is_named_in(&self.about))
            && !is_named_in(&self.ignore)
    }

    /// Keeps the incidents that were asked about, with those that fit best first, and says what that changed.
    pub(super) fn choose<'a>(&self, context: &AnalysisContext<'a>, verdicts: &mut Vec<Verdict<'_, 'a>>) -> Vec<String> {
        let mut notes = Vec::new();
        let all = verdicts.len();
        verdicts.retain(|verdict| members(verdict).any(|seen| self.concerns(context, seen)));
        if !self.about.is_empty() {
            let others = Some(all - verdicts.len()).filter(|others| *others > 0);
            let others = others.map(|others| format!(" Left out: {}.", count(others, "other incident")));
            notes.push(format!(
                "Only what names {} is told.{}",
                listing(self.about.given()),
                others.unwrap_or_default()
            ));
        }
        let (centre, gravest) = (self.centre(context), verdicts.first().map(|verdict| verdict.trigger().first()));
        let remoteness =
            |verdict: &Verdict<'_, 'a>| self.remoteness(context, centre, extent(verdict), members(verdict));
        verdicts.sort_by_cached_key(remoteness);
        let Some(first) = verdicts.first() else { return notes };
        if let Some(centre) = centre {
            let (moment, gap) = (self.zone.moment(centre), extent(first).distance(Period::around(centre, 0)));
            notes.push(match gap {
                ..HOUR => format!("The incident nearest to {moment} comes first."),
                _ => format!("No incident is near {moment}. The nearest, {} away, comes first.", duration(gap)),
            });
        } else if remoteness(first).outside_the_case {
            notes.push("No incident lies in the case's window.".into());
        } else if gravest != Some(first.trigger().first()) {
            notes.push("The incident that fits the case's window and objects comes first, before a graver one.".into());
        }
        notes
    }

    /// Puts the findings that fit best first, and in each the observation that does.
    pub(super) fn order<'a>(&self, context: &AnalysisContext<'a>, groups: &mut [Group<'_, 'a>]) {
        let centre = self.centre(context);
        let remoteness = |seen: &Observation<'a>| {
            let extent = Period { start: Time(seen.start()), end: Time(seen.end()) };
            // Text with no time may be from any.
            self.remoteness(
                context,
                centre,
                if seen.burst.stream.context.timed { extent } else { Period::default() },
                [seen],
            )
        };
        groups.iter_mut().for_each(|group| group.sort_by_cached_key(|seen| remoteness(seen)));
        groups.sort_by_cached_key(|group| remoteness(group[0]));
    }

    fn centre(&self, context: &AnalysisContext<'_>) -> Option<Time> {
        Some(self.around.as_ref()?.resolve(Time(context.span.end).min(self.window.end)))
    }

    fn remoteness<'o, 'a: 'o>(
        &self,
        context: &AnalysisContext<'a>,
        centre: Option<Time>,
        extent: Period,
        members: impl IntoIterator<Item = &'o Observation<'a>>,
    ) -> Remoteness {
        let gap = |to: Period| centre.map_or(0, |centre| Period::around(centre, Around::GRACE).distance(to));
        Remoteness {
            from_the_time: gap(extent),
            of_the_onset: gap(Period::around(extent.start, 0)),
            outside_the_case: self.scope.window.distance(extent) > Around::GRACE,
            names_no_object: !self.scope.objects.is_empty()
                && !members.into_iter().any(|seen| mentions(&self.scope.objects, context, seen)),
        }
    }
}

fn members<'v, 'a>(verdict: &'v Verdict<'_, 'a>) -> impl Iterator<Item = &'v Observation<'a>> {
    verdict.cluster.members.iter().copied().chain([verdict.trigger()])
}

fn extent(verdict: &Verdict<'_, '_>) -> Period {
    let recovered = verdict.recovered.and_then(Observation::recovered_at);
    Period {
        start: Time(verdict.opening().start()),
        end: Time(verdict.cluster.end().max(recovered.unwrap_or(i64::MIN))),
    }
}

/// Whether one of `names` wrote the events, is what they are about, or stands in their text.
fn mentions(names: &Names, context: &AnalysisContext<'_>, seen: &Observation<'_>) -> bool {
    let (stream, events) = (seen.burst.stream, seen.burst.events);
    let mut texts = events.iter().take(MOST_READ).filter_map(|event| context.index.exact_text(stream, event));
    !names.is_empty()
        && ([&stream.context.entity, &stream.context.host, &stream.context.event_type]
            .iter()
            .any(|own| names.include(own))
            || seen.objects.reported().values().any(|object| names.include(object))
            || names.occur_in(&context.index.text(stream, &events[0]))
            || texts.any(|text| names.occur_in(text)))
}
