//! Metrics as JSON: the results of vmware-aria and vmware-monitor, and `Get-Stat` through `ConvertTo-Json`.

use memchr::memmem;
use serde_json::Value;

use super::Output;
use super::capture::Capture;
use super::names::{self, EntityKind};
use super::number::Mark;
use super::table::{PROPERTIES, read_sample};
use crate::base::cancel::stop_if_cancelled;
use crate::ingest::emitter::Reject;
use crate::ingest::time::value;
use crate::model::event::Event;
use crate::model::format::Format;
use crate::model::measurement::Measurement;
use crate::rules::performance::Naming;
use crate::syntax::json::{number, scalar};

/// The keys that only the rows of `get_vm_performance` and `get_host_performance` have.
const SNAPSHOT_KEYS: [&str; 3] = ["mem_consumed_mb", "mem_ballooned_mb", "net_kbps"];

/// Whether a text is worth parsing whole to find out.
pub fn may_hold_metrics(head: &[u8]) -> bool {
    let has = |key: &str| memmem::find(head, format!("\"{key}\"").as_bytes()).is_some();
    let names_metrics =
        || SNAPSHOT_KEYS.into_iter().any(has) || has("MetricId") || (has("metrics") && has("resource_id"));
    matches!(head.trim_ascii_start(), [b'{' | b'[', ..]) && names_metrics()
}

pub fn format_of_row(row: &Value) -> Option<Format> {
    if row.get("metrics").is_some_and(Value::is_object) && row.get("resource_id").is_some() {
        Some(Format::VmwareAriaMetrics)
    } else if PROPERTIES[..3].iter().all(|name| property(row, name).is_some()) {
        Some(Format::GetStat)
    } else {
        SNAPSHOT_KEYS.iter().any(|key| row.get(key).is_some()).then_some(Format::VmwareMonitorMetrics)
    }
}

/// A document goes by its first row.
pub fn format(document: &Value) -> Option<Format> {
    format_of_row(rows(document).iter().find(|row| row.is_object())?)
}

pub fn rows(document: &Value) -> &[Value] {
    let carried = || document.get("items")?.as_array();
    document.as_array().or_else(carried).map_or(std::slice::from_ref(document), Vec::as_slice)
}

fn property<'a>(row: &'a Value, name: &str) -> Option<&'a Value> {
    row.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// PowerShell writes an entity as an object with a name, and a date as one with a value.
fn text(row: &Value, name: &str) -> String {
    let inner = |value| scalar(value).or_else(|| scalar(property(value, "name").or_else(|| property(value, "value"))?));
    property(row, name).and_then(inner).unwrap_or_default()
}

pub fn read<'a>(rows: impl Iterator<Item = (u64, &'a Value)>, capture: &mut Capture, output: &mut Output<'_, '_>) {
    capture.usual_mark = Some(Mark::Point);
    for (position, row) in rows {
        stop_if_cancelled();
        let read = match format_of_row(row) {
            None => Err(Reject::Other("holds no metric")),
            Some(Format::VmwareAriaMetrics) => read_series(row, position, capture),
            Some(Format::GetStat) => {
                read_sample(PROPERTIES.map(|name| text(row, name)).each_ref().map(String::as_str), position, capture)
            }
            Some(_) => read_snapshot(row, position, capture),
        };
        let text = &row.to_string();
        match read {
            Ok(()) => output
                .measured(&Event { text, origin: output.origin(position), ..Event::default() }, &Measurement::Line),
            Err(reason) => output.reject(position, text, reason),
        }
    }
}

/// The result of `get_resource_metrics`. A key such as `disk:naa.1|totalLatency_average` names an instance.
fn read_series(result: &Value, position: u64, capture: &mut Capture) -> Result<(), Reject> {
    let entity = Some(text(result, "resource_name"))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| text(result, "resource_id"));
    let mut outcome = Ok(());
    for (name, points) in result["metrics"].as_object().into_iter().flatten() {
        let (group, metric) = name.split_once('|').unwrap_or(("", name));
        let (group, instance) = group.split_once(':').unwrap_or((group, ""));
        let Some(key) =
            names::of_entity(Naming::Api, &format!("{group}|{metric}"), (&entity, EntityKind::Unknown), instance)
        else {
            capture.pass_over(name);
            continue;
        };
        // Aria rolls a total up as the average of its 20-second samples, whatever the step.
        let series =
            capture.series(names::SeriesKey { seconds: key.scale.factor(None).is_none().then_some(20), ..key });
        for point in points.as_array().map_or(std::slice::from_ref(points), Vec::as_slice) {
            stop_if_cancelled();
            let stamp = value::parse(&text(point, "timestamp_ms")).map_err(Reject::Time);
            outcome = outcome.and(stamp.and_then(|stamp| {
                capture.row(position, Some(stamp));
                read_number(&point["value"], series, capture)
            }));
        }
    }
    outcome
}

/// A row of `get_vm_performance` or `get_host_performance`, which gives no time.
fn read_snapshot(row: &Value, position: u64, capture: &mut Capture) -> Result<(), Reject> {
    let (vm, host) = (text(row, "name"), text(row, "host"));
    let entity = if vm.is_empty() { (host.as_str(), EntityKind::Host) } else { (vm.as_str(), EntityKind::Vm) };
    capture.row(position, None);
    let mut outcome = Ok(());
    for (name, value) in row.as_object().into_iter().flatten() {
        match names::of_entity(Naming::Api, name, entity, "").map(|key| capture.series(key)) {
            Some(series) => outcome = outcome.and(read_number(value, series, capture)),
            None if value.is_number() => capture.pass_over(name),
            None => {}
        }
    }
    outcome
}

fn read_number(value: &Value, series: usize, capture: &mut Capture) -> Result<(), Reject> {
    if !value.is_null() {
        capture.value(series, number(value).ok_or(Reject::Other("has a value that is no number"))? as f32);
    }
    Ok(())
}
