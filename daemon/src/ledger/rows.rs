//! The rows of an evidence item: the lines of a submitted file, kept beside it, or the rows of its payload.

use std::borrow::Cow;
use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{broken, evidence_name, missing, rows_name};
use crate::base::cancel::stop_if_cancelled;
use crate::base::file::open_regular;
use crate::disk::cached::read_optional;
use crate::model::event::{Event, Origin, Severity};
use crate::model::evidence::Evidence;
use crate::model::failure::{Failure, Result};
use crate::model::measurement::Measurement;
use crate::model::time::Time;
use crate::policy::scrub::scrub_value;
use crate::syntax::encoding::decode;
use crate::syntax::json::{self, ParseError};

/// One line of `evidence/E001.rows.jsonl`. A line that was not an event has only its origin and text.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredRow<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ts: Option<jiff::Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    #[serde(borrow, skip_serializing_if = "str::is_empty")]
    pub source: Cow<'a, str>,
    #[serde(borrow, skip_serializing_if = "str::is_empty")]
    pub entity: Cow<'a, str>,
    #[serde(borrow, skip_serializing_if = "str::is_empty")]
    pub host: Cow<'a, str>,
    #[serde(borrow, skip_serializing_if = "str::is_empty")]
    pub event_type: Cow<'a, str>,
    #[serde(borrow)]
    pub text: Cow<'a, str>,
    /// How many occurrences it stands for, if more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// What it is, in a performance file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measurement: Option<Measurement>,
    /// Its place in the original file.
    #[serde(borrow)]
    pub origin: Cow<'a, str>,
}

impl<'a> StoredRow<'a> {
    pub fn of(event: &Event<'a>) -> Self {
        Self {
            ts: jiff::Timestamp::from_microsecond(event.time.0).ok(),
            severity: Some(event.severity),
            source: event.source.into(),
            entity: event.entity.into(),
            host: event.host.into(),
            event_type: event.event_type.into(),
            text: event.text.into(),
            count: (event.weight > 1).then_some(event.weight),
            measurement: None,
            origin: Cow::default(),
        }
    }

    pub fn of_measurement(event: &Event<'a>, measurement: &Measurement) -> Self {
        let row = Self::of(event);
        let (ts, severity) =
            (row.ts.filter(|_| measurement.has_time()), row.severity.filter(|_| measurement.is_finding()));
        Self { ts, severity, measurement: Some(measurement.clone()), ..row }
    }

    pub fn event(&self, origin: Origin) -> Option<Event<'_>> {
        self.ts.map(|_| self.record(origin))
    }

    /// With the default time if it has none.
    pub fn record(&self, origin: Origin) -> Event<'_> {
        Event {
            time: Time(self.ts.unwrap_or_default().as_microsecond()),
            severity: self.severity.unwrap_or_default(),
            source: &self.source,
            entity: &self.entity,
            host: &self.host,
            event_type: &self.event_type,
            text: &self.text,
            weight: self.count.unwrap_or(1).max(1),
            origin,
        }
    }
}

/// Visits the stored rows of item `id` from row `start`, each with its number, until told to stop.
pub fn visit(
    dir: &Path,
    id: &str,
    start: u64,
    mut each: impl FnMut(u64, &StoredRow) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let name = rows_name(id);
    let failed = |error| Failure::io("read", &dir.join(&name), &error);
    let mut reader = BufReader::with_capacity(1 << 18, open_regular(&dir.join(&name)).map_err(failed)?);
    let mut line = Vec::new();
    for number in 0.. {
        stop_if_cancelled();
        line.clear();
        if reader.read_until(b'\n', &mut line).map_err(failed)? == 0 {
            break;
        }
        if number < start || line.trim_ascii().is_empty() {
            continue;
        }
        let flaw = |_| broken(dir, &name, &ParseError { line: number as usize + 1, what: "this is not a row".into() });
        if each(number, &serde_json::from_slice(&line).map_err(flaw)?)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The payload of item `id`, from disk.
pub fn payload(dir: &Path, id: &str) -> Result<Option<Value>> {
    let name = evidence_name(id);
    let bytes = read_optional(&dir.join(&name))?.ok_or_else(|| missing(dir, &name))?;
    let mut file = json::parse(&decode(&bytes)).map_err(|flaw| broken(dir, &name, &flaw))?;
    Ok(file.get_mut("payload").map(Value::take).filter(|payload| !payload.is_null()))
}

/// Some rows of an item, and what else its payload holds.
pub struct RowPage {
    pub rows: Vec<Value>,
    pub total: usize,
    pub rest_of_payload: Option<Value>,
}

pub fn page(dir: &Path, item: &Evidence, offset: usize, limit: usize) -> Result<RowPage> {
    let Some(file) = &item.file else {
        let mut rest_of_payload = payload(dir, &item.evidence_id)?;
        // The Python tool stores a payload as it came.
        rest_of_payload.iter_mut().for_each(|payload| _ = scrub_value(payload));
        let all = take_rows(&mut rest_of_payload);
        return Ok(RowPage {
            total: all.len(),
            rows: all.into_iter().skip(offset).take(limit).collect(),
            rest_of_payload,
        });
    };
    let mut rows = Vec::new();
    visit(dir, &item.evidence_id, offset as u64, |_, row| {
        rows.push(serde_json::json!(row));
        Ok(if rows.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    Ok(RowPage { rows, total: file.rows as usize, rest_of_payload: None })
}

/// Takes the rows out of a payload, and leaves whatever else it holds.
fn take_rows(payload: &mut Option<Value>) -> Vec<Value> {
    let rows = match payload {
        Some(Value::Object(fields)) => {
            let carrier = crate::ingest::CARRIERS.into_iter().find(|key| fields.get(*key).is_some_and(Value::is_array));
            carrier.and_then(|key| fields.shift_remove(key))
        }
        _ => payload.take_if(|payload| payload.is_array()),
    };
    if let Some(Value::Array(rows)) = rows { rows } else { Vec::new() }
}
