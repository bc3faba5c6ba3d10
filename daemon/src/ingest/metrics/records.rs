//! What a capture shows, as records with a fixed wording. The rules in `rules/causes/performance/` match them.

use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::Output;
use super::capture::{Capture, Sample, Unreadable};
use super::crossings::{Series, rounded};
use crate::base::cancel::stop_if_cancelled;
use crate::base::text::{count, duration, listing};
use crate::model::event::{Event, Severity};
use crate::model::measurement::{Measurement, PERFORMANCE};
use crate::model::time::Time;
use crate::protocol::InputReport;
use crate::rules::performance::THRESHOLDS;

/// Of the crossings of one counter in one file, only this many become records: the serious ones, then the highest.
const MOST_CROSSINGS: usize = 40;

type Crossing<'a> = (&'a Series, &'a RangeInclusive<usize>);

/// Judges the capture, gives its records to the sink, and completes the report.
pub fn conclude(mut capture: Capture, report: &mut InputReport, output: &mut Output<'_, '_>) {
    let unjudged = listing(std::mem::take(&mut capture.unjudged));
    let unknown = listing(std::mem::take(&mut capture.unknown_objects));
    let unknown =
        (!unknown.is_empty()).then(|| format!("The columns of {unknown} name no known object, so they were left out."));
    let had_samples = capture.samples > 0;
    let (summary, span) = match capture.finish(output).map(judge) {
        Ok(all) if !all.is_empty() => {
            report.samples = all.iter().map(|series| series.samples.len() as u64).sum();
            (Ok(emit(&all, report.samples, unknown, output)), span(&all))
        }
        Ok(_) if had_samples && output.stats.skipped == 0 => {
            (Err("Its totals need IntervalSecs, or a second sample.".into()), None)
        }
        Ok(_) if had_samples || unjudged.is_empty() => (Err("It holds no sample that could be read.".into()), None),
        Ok(_) => {
            let none =
                || format!("It holds no sample of a counter that has a threshold. Among its counters: {unjudged}.");
            (Err(unknown.unwrap_or_else(none)), None)
        }
        Err(Unreadable::Dates(date)) => {
            let problem = format!("Dates such as {date} need --date-order dmy or mdy.");
            report.open_date = Some(date);
            (Err(problem), None)
        }
        Err(Unreadable::Numbers(number)) => (
            Err(format!(
                "The number {number} may have a decimal mark or a thousands separator. Save it without the latter."
            )),
            None,
        ),
    };
    match summary {
        Ok(note) => report.note = Some(note),
        Err(cause) => report.add_problem(format!("It is performance data, and was not judged. {cause}")),
    }
    if let Some(row) = &output.stats.bad_row {
        let unit = if output.input.by_row { "Row" } else { "Line" };
        report.add_problem(format!("{unit} {} {}.", row.position, row.reason));
    }
    let text = report.note.iter().chain(&report.problem).map(String::as_str).collect::<Vec<_>>().join(" ");
    let event = Event {
        source: PERFORMANCE,
        text: &text,
        origin: output.origin(u64::from(!output.input.by_row)),
        ..Event::default()
    };
    output.measured(&event, &Measurement::Summary { samples: report.samples, span });
}

/// A sum over vCPUs is left out where the file also has the counter for each.
fn judge(series: impl Iterator<Item = (super::names::SeriesKey, Vec<Sample>)>) -> Vec<Series> {
    let mut all: Vec<_> = series.filter_map(|(key, samples)| Series::judge(key, samples)).collect();
    let exact = all.iter().filter(|series| !series.key.summed && series.counter.vm_only);
    let exact: HashSet<_> = exact.map(|series| (series.key.counter, series.key.object.clone())).collect();
    all.retain(|series| !(series.key.summed && exact.contains(&(series.key.counter, series.key.object.clone()))));
    all
}

fn span(all: &[Series]) -> Option<(Time, Time)> {
    let first = all.iter().filter_map(|series| series.samples.first()?.time).min()?;
    Some((first, all.iter().filter_map(|series| series.samples.last()?.time).max()?))
}

/// Gives the crossings to the sink, and says what was judged. `caveat` is a sentence on what was not.
fn emit(all: &[Series], samples: u64, caveat: Option<String>, output: &mut Output<'_, '_>) -> String {
    let mut crossings: Vec<Crossing<'_>> =
        all.iter().flat_map(|series| series.crossings.iter().map(move |crossing| (series, crossing))).collect();
    let total = crossings.len();
    crossings.retain(|(series, crossing)| {
        let [first, last] = [crossing.start(), crossing.end()].map(|place| series.samples[*place].time);
        first.zip(last).is_none_or(|(first, last)| first <= output.options.until && last >= output.options.since)
    });
    let in_window = crossings.len();
    // The bits of a number that is not negative sort as the number does.
    crossings.sort_by_cached_key(|(series, crossing)| {
        (series.key.counter, !series.is_serious(crossing), !series.peak(crossing).to_bits())
    });
    let kept: Vec<_> = crossings
        .chunk_by(|a, b| a.0.key.counter == b.0.key.counter)
        .flat_map(|own| own.iter().take(MOST_CROSSINGS))
        .collect();
    let mut records: Vec<_> = kept.iter().flat_map(|crossing| records(**crossing, all)).collect();
    records.sort_by_key(|record| record.at.position);
    records.iter().for_each(|record| record.emit(output));

    let period = span(all).map(|(first, last)| format!(" over {}", duration(last.0 - first.0))).unwrap_or_default();
    let judged = THRESHOLDS.counters.iter().filter(|counter| all.iter().any(|series| series.counter.id == counter.id));
    let judged = listing(judged.map(|counter| &counter.id));
    let outcome = if total == 0 {
        "Nothing crossed a threshold".into()
    } else {
        format!("Found {} of a threshold", count(total, "crossing"))
    };
    let mut sentences = vec![format!("{outcome} in {}{period} ({judged}).", count(samples as usize, "sample"))];
    sentences.extend(caveat);
    if in_window < total {
        sentences.push(format!("`since` and `until` left out {}.", total - in_window));
    }
    if kept.len() < in_window {
        sentences.push(format!("The {} lowest are left out.", in_window - kept.len()));
    }
    let brief = all.iter().filter_map(|series| Some((series, series.brief_peak()?)));
    let height = |(series, peak): &(&Series, &Sample)| peak.value / series.counter.above.max(1.0);
    if let Some((series, peak)) = brief.max_by(|a, b| height(a).total_cmp(&height(b))) {
        let when = peak.time.unwrap_or_default();
        sentences.push(format!(
            "Too brief to count: {} reached {} at {when}.",
            subject(series),
            amount(series, peak.value)
        ));
    }
    sentences.join(" ")
}

struct Record<'a> {
    series: &'a Series,
    at: Sample,
    severity: Severity,
    text: String,
    measurement: Measurement,
}

impl Record<'_> {
    fn emit(&self, output: &mut Output<'_, '_>) {
        let object = &self.series.key.object;
        let event = Event {
            time: self.at.time.unwrap_or_default(),
            severity: self.severity,
            source: PERFORMANCE,
            entity: &object.entity,
            host: &object.host,
            event_type: &format!("{PERFORMANCE}.{}", self.series.counter.id),
            text: &self.text,
            weight: 1,
            origin: output.origin(self.at.position),
        };
        output.measured(&event, &self.measurement);
    }
}

/// The record of a crossing, and that of its end if the series shows one.
fn records<'a>((series, crossing): Crossing<'a>, all: &[Series]) -> impl Iterator<Item = Record<'a>> + use<'a> {
    stop_if_cancelled();
    let (subject, threshold) = (subject(series), amount(series, series.counter.above));
    let (first, peak) = (series.samples[*crossing.start()], amount(series, series.peak(crossing)));
    let recovery = series.recovery(crossing);
    let (text, measurement) = if first.time.is_none() {
        (format!("{subject} was above {threshold} when it was read: {peak}."), Measurement::Snapshot)
    } else {
        let began = if *crossing.start() == 0 {
            format!("was above {threshold} from the first sample")
        } else {
            format!("rose above {threshold}")
        };
        let open = if recovery.is_none() || *crossing.start() == 0 { "at least " } else { "" };
        let length = Some(series.length(crossing)).filter(|length| *length > 0);
        let length = length.map(|length| format!(" for {open}{}", duration(length))).unwrap_or_default();
        let usual = series.usual.map(|usual| format!("usually {}, ", amount(series, usual))).unwrap_or_default();
        let summed = if series.key.summed { ", summed over its vCPUs" } else { "" };
        let text = format!("{subject} {began}{length}: {usual}peak {peak}{summed}.{}", peers(series, all));
        (text, Measurement::Crossing(Box::new(series.trace(crossing))))
    };
    let severity = if series.is_serious(crossing) { Severity::Error } else { Severity::Warning };
    let ended = recovery.map(|sample| {
        let text = format!("{subject} came back to {}.", amount(series, sample.value));
        Record { series, at: *sample, severity: Severity::Info, text, measurement: Measurement::Ended }
    });
    [Record { series, at: first, severity, text, measurement }].into_iter().chain(ended)
}

/// Says so if the like objects that show any activity all stayed below the threshold.
fn peers(series: &Series, all: &[Series]) -> String {
    let (key, kind) = (&series.key, series.key.object.kind);
    let alike = all.iter().filter(|other| {
        other.key.counter == key.counter && other.key.object.kind == kind && other.key.object != key.object
    });
    let active: Vec<_> =
        alike.filter(|other| !other.crossings.is_empty() || other.usual.is_some_and(|usual| usual > 0.0)).collect();
    let stayed_below = active.iter().all(|other| other.crossings.is_empty());
    match &active[..] {
        _ if kind.is_empty() || !stayed_below => String::new(),
        [] => String::new(),
        [other] => format!(
            " The other active {kind} in the file did not: usually {}.",
            amount(other, other.usual.unwrap_or(0.0))
        ),
        many => format!(" The {} other active {kind}s in the file did not.", many.len()),
    }
}

/// `Device latency of adapter vmhba2`. A host's own counter has no object.
fn subject(series: &Series) -> String {
    let (counter, object) = (&series.counter.name, &series.key.object);
    match (object.kind, object.name.as_str()) {
        (_, "") => counter.clone(),
        ("", name) => format!("{counter} of {name}"),
        (kind, name) => format!("{counter} of {kind} {name}"),
    }
}

fn amount(series: &Series, value: f32) -> String {
    let unit = &series.counter.unit;
    format!("{}{}{unit}", rounded(value), if unit.starts_with(['%', '/']) { "" } else { " " })
}
