//! The observations that are worth reasoning about, each with its own recovery, and without the noise of planned work.

use super::WORTH_A_THREAD;
use super::baseline::{Burst, bursts, novel_bursts};
use super::context::AnalysisContext;
use super::family::Family;
use super::observation::Observation;
use super::operations::Operations;
use super::recovery::Recoveries;
use super::stream::Stream;
use super::weights::WEIGHTS;
use crate::base::sync::map_on_two;
use crate::rules::messages::{Basis, Impact, Part};

/// A statement that is made more often than this is never news.
const MOST_STATEMENTS: usize = 1_000;
/// How many bursts of one family of everyday but known trouble are looked at.
const MOST_EVERYDAY: usize = 50;

#[derive(Default)]
pub struct Selection<'a> {
    /// Unusual trouble, and statements never made before, in time order. Incidents are made of these.
    pub unusual: Vec<Observation<'a>>,
    /// What can only be a finding: known trouble that is everyday or excused, harmless messages, text with no time.
    pub others: Vec<Observation<'a>>,
    /// For each family, how new its newest burst is.
    pub novelty: Vec<f64>,
}

pub fn select<'a>(context: &AnalysisContext<'a>) -> Selection<'a> {
    let (operations, recoveries) = (Operations::of(context), Recoveries::of(context));
    let mut selection = Selection { novelty: vec![0.0; context.families.len()], ..Selection::default() };
    let observe = |(at, family)| {
        let bursts = candidates(context, family).into_iter().filter(|burst| !burst.stream.ends_a_crossing());
        let observed = bursts.filter_map(|burst| operations.excuse(context, context.observe(at, burst)));
        let with_recovery = |seen: Observation<'a>| {
            let recovery = seen.class.is_trouble().then(|| recoveries.find(context, &seen)).flatten();
            Observation { recovery, ..seen }
        };
        observed.map(with_recovery).filter(|seen| is_unusual(seen) || may_be_a_finding(seen)).collect::<Vec<_>>()
    };
    let at_once = context.index.streams.len() >= WORTH_A_THREAD;
    for seen in map_on_two(at_once, context.families.iter().enumerate(), observe).into_iter().flatten() {
        if is_unusual(&seen) {
            selection.novelty[seen.family] = seen.burst.novelty.max(selection.novelty[seen.family]);
            selection.unusual.push(seen);
        } else {
            selection.others.push(seen);
        }
    }
    selection.unusual.sort_by_cached_key(Observation::first);
    let untimed = context.index.untimed.iter().zip(context.families.len()..);
    selection.others.extend(untimed.map(|(stream, family)| context.observe(family, whole(stream, 1.0))));
    selection
}

fn is_unusual(seen: &Observation<'_>) -> bool {
    let least = if seen.class.is_trouble() { WEIGHTS.least_novelty } else { 1.0 };
    seen.burst.novelty >= least && (seen.class.is_trouble() || seen.class.role.is_none()) && !seen.excused
}

fn may_be_a_finding(seen: &Observation<'_>) -> bool {
    seen.class.basis >= Basis::Code || seen.in_excerpt
}

fn whole(stream: &Stream, novelty: f64) -> Burst<'_> {
    Burst { stream, events: &stream.occurrences, novelty }
}

/// The bursts of a family that may matter.
fn candidates<'a>(context: &AnalysisContext<'a>, family: &Family<'a>) -> Vec<Burst<'a>> {
    let class = family.class();
    let causes = &context.rules.causes;
    let awaits_context = |stream: &&Stream| {
        stream.matched.iter().any(|(rule, part)| *part == Part::Match && causes.get(*rule).needs_context())
    };
    let undecided = family.streams.iter().any(awaits_context);
    if undecided || (class.is_trouble() && class.basis >= Basis::Code) {
        let always = undecided || class.impact == Impact::Outage;
        let mut everyday = 0;
        let mut all = novel_bursts(family, &context.spans, 0.0, true);
        all.retain(|burst| {
            everyday += usize::from(burst.novelty < WEIGHTS.least_novelty);
            always || burst.novelty >= WEIGHTS.least_novelty || everyday <= MOST_EVERYDAY
        });
        all
    } else if class.is_harmless() {
        family.streams.iter().take(MOST_EVERYDAY).map(|stream| whole(stream, 0.0)).collect()
    } else if class.is_trouble() {
        novel_bursts(family, &context.spans, WEIGHTS.least_novelty, true)
    } else if context.index.event_count <= WEIGHTS.excerpt_events {
        bursts(family).map(|burst| Burst { novelty: 1.0, ..burst }).collect()
    } else if class.role.is_none() && family.event_count() <= MOST_STATEMENTS {
        novel_bursts(family, &context.spans, 1.0, false)
    } else {
        Vec::new()
    }
}
