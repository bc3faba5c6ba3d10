//! From events to their incidents and findings, their causes and what to do next. docs/incidents.md tells how.

mod baseline;
mod bins;
mod builder;
mod causality;
mod context;
mod coverage;
mod duplicates;
mod explain;
mod family;
mod hypothesis;
mod index;
mod listing;
mod lookup;
mod matching;
mod message;
mod names;
mod objects;
mod observation;
mod operations;
mod performance;
mod recovery;
mod searches;
mod selection;
mod single;
pub mod state;
mod steering;
mod stream;
mod templates;
#[cfg(test)]
mod tests;
mod topology;
mod weights;
mod window;
mod zones;

use indexmap::IndexSet;

use self::baseline::InputSpans;
use self::bins::{Chart, Density, Span};
pub use self::builder::IndexBuilder;
use self::causality::Links;
use self::context::AnalysisContext;
use self::family::Family;
use self::hypothesis::Suspect;
use self::index::EventIndex;
pub use self::listing::Listing;
use self::matching::Matcher;
pub use self::message::message;
use self::objects::KnownNames;
use self::observation::Observation;
use self::performance::Measurements;
pub use self::single::{categories_of, trouble_in};
use self::topology::Topology;
pub use self::window::{WindowBuilder, analyse_window};
use crate::base::cancel::stop_if_cancelled;
use crate::base::sync::both;
use crate::base::text::duration;
use crate::model::event::InputName;
use crate::model::failure::{Failure, Result};
use crate::model::state::HostState;
use crate::model::steering::Steering;
use crate::protocol::{Coverage, Decoded, HostFacts, InputReport, RankedCategory, Ranking, Topic, Triage, Versions};
use crate::rules::messages::MessageRules;

const SAMPLE_CHARS: usize = 200;
const MOST_INCIDENTS: usize = 10;
const MOST_DECODED: usize = 12;
/// From this many events or streams, work on them repays a thread of its own.
const WORTH_A_THREAD: usize = 20_000;
const NO_EVENTS: &str = "There are no events. Fetch some for the time of the trouble with vmware-monitor get_events and \
    get_alarms, vmware-log-insight search_logs or vmware-aria list_alerts, or pass log files in `files`.";

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub ranking: Ranking,
    /// The versions that hosts run. Those under an empty name are the caller's, and go first.
    pub versions: Vec<HostFacts>,
    /// The inputs whose times name no zone.
    pub zoneless: Vec<u32>,
    /// What the output of commands shows of hosts.
    pub states: Vec<HostState>,
    pub steering: Steering,
}

impl Options {
    /// The options for what a call read, with the versions that its caller gave.
    pub fn for_inputs(inputs: &[InputReport], hosts: &[HostFacts], given: Versions) -> Self {
        let given = HostFacts { host: String::new(), product_versions: given };
        let zoneless = inputs.iter().zip(0..).filter(|(input, _)| input.assumed_tz.is_some());
        Self {
            versions: [given].into_iter().chain(hosts.iter().cloned()).collect(),
            zoneless: zoneless.map(|(_, at)| at).collect(),
            ..Self::default()
        }
    }
}

/// A triage, with what only reports and `explain_message` show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    pub triage: Triage,
    pub chart: Chart,
    pub listing: Listing,
    /// The codes in a short input, with their meanings.
    pub decoded: Vec<Decoded>,
}

pub fn validate(ranking: &Ranking) -> Result<()> {
    if let Some(seconds) = ranking.bin_seconds.filter(|s| !(*s == 0.0 || (1e-6..=1e12).contains(s))) {
        return Err(Failure::input(
            format!("bin_seconds must be positive, from 0.000001 to 1e12, not {seconds:?}."),
            "Give a width in seconds, or leave it out to follow the density of the events.",
        ));
    }
    if !ranking.z_threshold.is_finite() {
        return Err(Failure::input("z_threshold must be a finite number.", "Give one, or leave it out for 2."));
    }
    Ok(())
}

/// Analyses all that `builders` accepted. `names` cites each input that an event's origin points to.
pub fn analyse(
    rules: &MessageRules,
    builders: Vec<IndexBuilder<'_>>,
    names: &[InputName],
    options: &Options,
) -> Result<Analysis> {
    validate(&options.ranking)?;
    Ok(conclude(merge(rules, builders, names, options), options))
}

fn merge<'a>(
    rules: &'a MessageRules,
    mut builders: Vec<IndexBuilder<'a>>,
    names: &'a [InputName],
    options: &Options,
) -> (EventIndex<'a>, Measurements) {
    let measurements = builders.iter_mut().map(|builder| std::mem::take(&mut builder.measurements));
    let measurements = measurements.fold(Measurements::default(), Measurements::merged);
    (EventIndex::merge(rules, builders, names, &options.zoneless), measurements)
}

fn conclude((mut index, measurements): (EventIndex<'_>, Measurements), options: &Options) -> Analysis {
    stop_if_cancelled();
    let span = || Some(&index).filter(|index| index.event_count > 0).map(Span::of);
    let (known, span) = both(index.event_count >= WORTH_A_THREAD, || KnownNames::of(&index.streams), span);
    stop_if_cancelled();
    let families = family::families(&index, &known.entities);
    stop_if_cancelled();
    let count = || span.map(|span| count_events(&index, &families, span, options));
    let reason = || diagnose(&index, &families, &known, span.unwrap_or(Span { start: 0, end: 0 }), options);
    let (mut analysis, mut counts) = both(index.event_count >= WORTH_A_THREAD, reason, count);
    stop_if_cancelled();
    analysis.triage.performance = measurements.report(index.names, &analysis.triage);
    if index.remove_measured() {
        let families = family::families(&index, &KnownNames::of(&index.streams).entities);
        counts = (index.event_count > 0).then(|| count_events(&index, &families, Span::of(&index), options));
    }

    let triage = &mut analysis.triage;
    let Some((Density { window, binning, spikes_total, spikes, rate, chart }, coverage)) = counts else {
        triage.classification.note = "There are no events.".into();
        triage.next_checks = vec![NO_EVENTS.into()];
        return analysis;
    };
    (triage.event_count, triage.duplicates) = (index.event_count, index.duplicates);
    (triage.window, triage.binning, triage.rate) = (Some(window), Some(binning), Some(rate));
    (triage.spikes_total, triage.spikes) = (spikes_total, spikes);
    triage.next_checks = next_checks(&triage.hypotheses, &coverage);
    triage.classification = coverage;
    triage.warnings.extend(index.shifts.iter().map(|shift| zone_warning(index.names, shift)));
    Analysis { chart, ..analysis }
}

fn count_events(index: &EventIndex<'_>, families: &[Family<'_>], span: Span, options: &Options) -> (Density, Coverage) {
    (Density::of(index, span, &options.ranking), Coverage::of(index, families))
}

/// The incidents, the findings and the ranked categories.
fn diagnose<'a>(
    index: &'a EventIndex<'a>,
    families: &'a [Family<'a>],
    names: &'a KnownNames<'a>,
    span: Span,
    options: &'a Options,
) -> Analysis {
    let context = AnalysisContext {
        rules: index.rules,
        index,
        families,
        names,
        span,
        spans: InputSpans::of(index, span),
        matcher: Matcher::new(index, names),
        topology: Topology::of(index),
        versions: &options.versions,
        steering: &options.steering,
    };
    stop_if_cancelled();
    let mut selection = selection::select(&context);
    stop_if_cancelled();
    let ignored = context.steering.select(&context, &mut selection);
    let links = Links::new(&context, &selection.unusual);
    stop_if_cancelled();
    let mut verdicts = causality::verdicts(&links, &selection.unusual);
    stop_if_cancelled();
    let steered = context.steering.choose(&context, &mut verdicts).into_iter().chain(ignored).collect();
    let incidents: Vec<_> =
        verdicts.iter().take(MOST_INCIDENTS).map(|verdict| explain::incident(&links, verdict)).collect();
    stop_if_cancelled();
    let (findings, findings_total) = explain::findings(&context, &selection, &verdicts);

    let (mut suspects, mut blamed) = (Vec::<Suspect<'a>>::new(), Vec::new());
    let mut suspect = |topic, standing, seen: &Observation<'a>| {
        if seen.burst.stream.context.timed && suspects.iter().all(|other| other.topic != topic) {
            let (stream, text) = (seen.burst.stream, index.text(seen.burst.stream, &seen.first()).into_owned());
            suspects.push(Suspect { topic, standing, stream, text });
        }
    };
    for (at, (verdict, incident)) in verdicts.iter().zip(&incidents).enumerate() {
        let standing = if at == 0 { "Cause of the incident." } else { "Cause of a further incident." };
        suspect(incident.answer.category, standing, verdict.trigger());
        let second = verdict.cluster.rival.as_ref().map_or(verdict.cluster.fault, |rival| rival.seen);
        if at == 0 && second.class.category.is_some() {
            suspect(Topic(second.class.category), "Runner-up as its cause.", second);
        }
        let members = [verdict.opening(), verdict.trigger()].into_iter().chain(verdict.cluster.members.iter().copied());
        blamed.extend(verdict.recovered.and_then(|seen| seen.recovery));
        blamed.extend(members.take(100).map(|seen| (seen.burst.stream, seen.first())));
    }
    if let Some((seen, finding)) =
        findings.first().filter(|(seen, _)| seen.strength() >= weights::WEIGHTS.seed && seen.class.is_grave())
    {
        suspect(finding.answer.category, "Most unusual, but short of an incident.", seen);
    }
    stop_if_cancelled();
    let mut hypotheses = hypothesis::rank(index, families, &selection.novelty, &suspects, context.steering);
    hypotheses.truncate(options.ranking.top_n);

    let picked_out = selection.unusual.iter().chain(&selection.others).filter(|seen| seen.in_excerpt);
    let decoded: IndexSet<_> =
        picked_out.flat_map(|seen| explain::decoded(&context, seen)).take(10 * MOST_DECODED).collect();
    let findings = findings.into_iter().map(|(_, finding)| finding).collect();
    let mut triage = Triage {
        steered,
        tz: context.steering.zone.clone(),
        incidents_total: verdicts.len(),
        incidents,
        findings_total,
        findings,
        hypotheses,
        ..Triage::default()
    };
    state::add_to(&mut triage, &verdicts, index.rules, &options.states, context.steering);
    Analysis {
        triage,
        listing: Listing::of(index, families, &selection.novelty, blamed),
        decoded: decoded.into_iter().take(MOST_DECODED).collect(),
        chart: Chart::default(),
    }
}

fn zone_warning(names: &[InputName], shift: &zones::Shift) -> String {
    let [moved, other] = [shift.input, shift.other].map(|input| names.get(input as usize).map_or("", InputName::name));
    let (length, way) = (duration(shift.offset.abs()), if shift.offset < 0 { "later" } else { "earlier" });
    format!(
        "{moved} holds the same events as {other}, {length} {way}, so a time zone is missing. Its times were moved to \
         agree. Give its zone with `tz` to be sure."
    )
}

fn next_checks(ranked: &[RankedCategory], coverage: &Coverage) -> Vec<String> {
    let known = ranked.iter().filter(|ranked| ranked.category.0.is_some());
    let mut checks: Vec<_> = known.map(|ranked| ranked.suggested_check.clone()).collect();
    if checks.is_empty() || coverage.is_poor() {
        checks.insert(0, coverage.note.clone());
    }
    checks
}

fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round_ties_even() / scale
}
