//! What must hold of the readers whatever the input. The property tests and the fuzzers both check it.

use super::containers::read_bytes;
use super::logs::line::{self, Line};
use super::options::{Limits, ReadOptions, parse_time};
use super::reading::Reading;
use crate::model::event::{Event, EventSink, Origin, Severity};
use crate::model::failure::Result;
use crate::model::format::Format;
use crate::model::measurement::Measurement;
use crate::model::time::Time;

/// 2025-06-15T15:06:40Z
pub const NOW: Time = Time(1_750_000_000_000_000);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OwnedEvent {
    pub origin: Origin,
    pub time: Time,
    pub severity: Severity,
    pub source: String,
    pub entity: String,
    pub host: String,
    pub event_type: String,
    pub text: String,
    pub weight: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recorder {
    pub events: Vec<OwnedEvent>,
    pub untimed: Vec<OwnedEvent>,
    pub skipped: Vec<(Origin, String)>,
    /// Crossings, their ends and summaries.
    pub measured: Vec<OwnedEvent>,
}

impl OwnedEvent {
    fn new(event: &Event<'_>) -> Self {
        let Event { origin, time, severity, weight, .. } = *event;
        let [source, entity, host, event_type, text] =
            [event.source, event.entity, event.host, event.event_type, event.text].map(String::from);
        Self { origin, time, severity, source, entity, host, event_type, text, weight }
    }
}

impl EventSink for Recorder {
    fn accept(&mut self, event: &Event<'_>) {
        self.events.push(OwnedEvent::new(event));
    }

    fn untimed(&mut self, event: &Event<'_>) {
        self.untimed.push(OwnedEvent::new(event));
    }

    fn measured(&mut self, event: &Event<'_>, measurement: &Measurement) {
        check_record(event, measurement);
        self.measured.extend((*measurement != Measurement::Line).then(|| OwnedEvent::new(event)));
    }

    fn skipped(&mut self, origin: Origin, text: &str) {
        self.skipped.push((origin, text.into()));
    }
}

/// All that comes of `bytes`, sorted.
fn outcome(bytes: &[u8], chunk_bytes: usize, threads: usize) -> Result<(Reading, Recorder)> {
    let mut options = ReadOptions::parse(None, Some("dmy"), None, None, NOW)?;
    options.limits =
        Limits { chunk_bytes, trial_bytes: 64, unpacked_bytes: 4 << 20, line_bytes: 2048, ..Limits::default() };
    let mut sinks = vec![Recorder::default(); threads];
    let reading = read_bytes(bytes, &options, &mut sinks)?;
    let mut all = Recorder::default();
    for sink in sinks {
        assert!(sink.events.is_sorted_by_key(|event| event.origin), "a sink gets its events in order");
        all.events.extend(sink.events);
        all.skipped.extend(sink.skipped);
        all.measured.extend(sink.measured);
        // Lines between the rows of an export are joined only within a chunk.
        let is_log = |event: &OwnedEvent| {
            !(Format::VmwareMonitor..=Format::Csv).contains(&reading.inputs[event.origin.input as usize].format)
        };
        all.untimed.extend(sink.untimed.into_iter().filter(is_log));
    }
    all.events.sort();
    all.untimed.sort();
    all.skipped.sort();
    assert_eq!(reading.inputs.iter().map(|input| input.events).sum::<u64>(), all.events.len() as u64);
    let of_events = reading.inputs.iter().filter(|input| !input.format.is_performance());
    assert!(of_events.map(|input| input.skipped).sum::<u64>() <= all.skipped.len() as u64);
    assert!(all.events.iter().all(|event| event.weight > 0));
    Ok((reading, all))
}

/// No file makes a reader panic, and neither the cuts nor the number of threads changes what is read.
pub fn check_file(bytes: &[u8], chunk_bytes: usize, threads: usize) {
    assert_eq!(outcome(bytes, chunk_bytes, threads), outcome(bytes, Limits::default().chunk_bytes, 1));
}

/// What is taken from a line is part of that line.
pub fn check_line(text: &str) {
    if let Line::Entry(entry) = line::classify(text) {
        assert!([entry.text, entry.host, entry.entity, entry.event_type].iter().all(|part| text.contains(part)));
    }
}

/// A time that is read can be written, and read again to the second.
pub fn check_time(text: &str) {
    let options = ReadOptions::utc(NOW);
    let writable = Time(-62_000_000_000_000_000)..Time(253_000_000_000_000_000);
    if let Some(time) = parse_time(text, &options).filter(|time| writable.contains(time)) {
        assert_eq!(parse_time(&time.to_string(), &options), Some(Time(time.0 - time.0.rem_euclid(1_000_000))));
    }
    let _ = ReadOptions::parse(Some(text), None, Some(text), Some(text), NOW);
}

/// What stands before and after the rows in each format of performance file.
const FRAMES: [(&str, &str); 6] = [
    ("\"(PDH-CSV 4.0) (UTC)(0)\",\"\\\\h\\Physical Disk(d)\\Aborts/sec\",\"\\\\h\\Group Cpu(1:v)\\% Ready\"\n", ""),
    ("Timestamp;Value;MetricId;Entity;IntervalSecs;Instance\n", ""),
    ("MetricId Timestamp Value Unit Instance\n", ""),
    ("Time,Ready for v,Ready for 0\n1700000000,1,1\n", ""),
    ("{\"resource_id\": \"r\", \"metrics\": {\"cpu|readyPct\": [", "]}}"),
    ("[{\"name\": \"v\", \"mem_ballooned_mb\": ", "}]"),
];

/// A crossing is above its threshold, and lies within its chart.
fn check_record(event: &Event<'_>, measurement: &Measurement) {
    if let Measurement::Crossing(trace) = measurement {
        assert!(trace.peak >= trace.threshold && trace.peak.is_finite());
        assert!((trace.start..=trace.end).contains(&event.time));
        assert!(trace.values.iter().flatten().any(|value| *value >= trace.peak));
    }
}

/// A performance file has no events, and says either what was judged or why nothing was.
pub fn check_performance(rows: &[u8]) {
    for (before, after) in FRAMES {
        let file = [before.as_bytes(), rows, after.as_bytes()].concat();
        let mut sinks = [Recorder::default()];
        let Ok(reading) = read_bytes(&file, &ReadOptions::utc(NOW), &mut sinks) else { continue };
        for input in reading.inputs.iter().filter(|input| input.format.is_performance()) {
            assert!(input.events == 0 && sinks[0].events.is_empty());
            assert_eq!(input.note.is_some(), input.samples > 0);
            assert!(input.samples > 0 || (input.problem.is_some() && sinks[0].measured.len() == 1));
        }
    }
}
