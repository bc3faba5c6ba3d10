//! Rows that arrive already parsed: the `events` argument, and the payload of an evidence item.

use std::convert::Infallible;

use serde_json::Value;

use super::json;
use crate::base::cancel::stop_if_cancelled;
use crate::base::text::{clip, count};
use crate::ingest::emitter::{Discard, Emitter, InputContext, Reject};
use crate::ingest::metrics;
use crate::ingest::options::ReadOptions;
use crate::ingest::time::{DateOrder, TimeFault};
use crate::model::event::EventSink;
use crate::model::failure::{Failure, Result};
use crate::rules::readers::NAMES;

pub const CARRIERS: [&str; 4] = ["items", "events", "rows", "timeline"];

pub const PARTIAL: &str = "The tool that wrote it says that it left rows out. Ask it for a shorter time.";

/// Where a payload keeps its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Carrier {
    Array,
    Key(&'static str),
    None { keys: Vec<String> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PayloadReading {
    pub carrier: Carrier,
    /// How many rows are objects, events or not.
    pub rows: usize,
    /// The place of each row that is no event, and why.
    pub rejected: Vec<(usize, String)>,
    /// The tool says that it returned only some of the rows.
    pub is_partial: bool,
}

impl PayloadReading {
    /// A sentence for each part of it that is missing from its events. None quotes a row, because warnings are audited.
    pub fn not_read(&self) -> Vec<String> {
        // Rows that are no events at all, as those of an inventory, are not missing from anything.
        let first = self.rejected.first().filter(|_| self.rejected.len() < self.rows);
        let unread = first.map(|(row, _)| {
            format!("{} could not be read as events. Row {row} is the first.", count(self.rejected.len(), "row"))
        });
        self.is_partial.then(|| PARTIAL.into()).into_iter().chain(unread).collect()
    }
}

/// Fails at the first row that is no event.
pub fn read_inline(rows: &[Value], options: &ReadOptions, input: u32, sink: &mut impl EventSink) -> Result<()> {
    metrics::read_rows(rows, options, input, sink);
    read(rows, options, input, sink, |index, reason| {
        Err(bad_event(index as u64, &reason.to_string(), &rows[index].to_string()))
    })
}

pub fn read_payload(payload: &Value, options: &ReadOptions, input: u32, sink: &mut impl EventSink) -> PayloadReading {
    let mut members = payload.as_object().into_iter().flatten();
    let is_partial = members.any(|(key, value)| value.as_bool().is_some_and(|flag| NAMES.means_partial(key, flag)));
    let unjudged = metrics::read_payload(payload, options, input, sink);
    let keyed = || CARRIERS.into_iter().find_map(|key| Some((Carrier::Key(key), payload.get(key)?.as_array()?)));
    let Some((carrier, rows)) = payload.as_array().map(|rows| (Carrier::Array, rows)).or_else(keyed) else {
        let keys = payload.as_object().into_iter().flat_map(|object| object.keys().cloned()).collect();
        return PayloadReading { carrier: Carrier::None { keys }, rows: 0, rejected: unjudged, is_partial };
    };
    let mut rejected = unjudged;
    let Ok(()) = read::<Infallible>(rows, options, input, sink, |index, reason| {
        rejected.push((index, format!("{} {reason}", clip(&rows[index].to_string(), 60))));
        Ok(())
    });
    PayloadReading { carrier, rows: rows.iter().filter(|row| row.is_object()).count(), rejected, is_partial }
}

pub fn bad_event(index: u64, reason: &str, text: &str) -> Failure {
    Failure::input(
        format!("event[{index}] could not be normalised: it {reason}. It starts: {}", clip(text, 60)),
        "Each event is an object with a time, such as {\"ts\": \"2025-03-04T10:00:00Z\", \"text\": \"...\"}. \
         Mend or remove that one.",
    )
}

fn read<E>(
    rows: &[Value],
    options: &ReadOptions,
    index: u32,
    sink: &mut impl EventSink,
    mut rejected: impl FnMut(usize, Reject) -> Result<(), E>,
) -> Result<(), E> {
    let open = InputContext::new(index, options);
    let mut settled = None;
    for (place, row) in rows.iter().enumerate().filter(|(_, row)| !metrics::is_metric_row(row)) {
        stop_if_cancelled();
        let mut read =
            |input: &InputContext| json::read_value(row, place as u64, &mut Emitter::new(input, options, sink));
        let outcome = match read(&open) {
            Err(Reject::Time(TimeFault::Ambiguous)) => read(settled.get_or_insert_with(|| {
                let mut input = open.clone();
                input.clock.order = evident_order(rows, &open, options);
                input
            })),
            outcome => outcome,
        };
        outcome.or_else(|reason| rejected(place, reason))?;
    }
    Ok(())
}

/// The order of day and month that any of the rows proves.
fn evident_order(rows: &[Value], input: &InputContext, options: &ReadOptions) -> Option<DateOrder> {
    let sink = &mut Discard;
    let mut trial = Emitter::new(input, options, sink);
    rows.iter().find_map(|row| json::read_value(row, 0, &mut trial).ok().and(trial.stats.order)).map(|(_, order)| order)
}
