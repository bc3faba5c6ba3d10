//! Writing a submitted file's rows as it is read: scrubbed, summarised and checksummed in one pass.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};

use crossbeam_channel::{Sender, bounded};

use super::content::Span;
use super::observe::Observer;
use super::rows::StoredRow;
use crate::base::sync::both;
use crate::model::checksum::{Checksum, Hasher};
use crate::model::event::{Event, EventSink, InputName, Origin};
use crate::model::measurement::Measurement;
use crate::policy::scrub::{LineScrubber, scrub_text};

const BATCH_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Summary {
    pub rows: u64,
    pub span: Span,
    pub observer: Observer,
    /// How many credentials were removed.
    pub redacted: usize,
}

pub struct RowWriter {
    pub summary: Summary,
    scrubber: LineScrubber,
    /// The input that the rows come from.
    name: InputName,
    origin: String,
    batch: Vec<u8>,
    batches: Sender<Vec<u8>>,
}

/// Appends to `file` the rows that `fill` gives, while a second thread hashes and writes them.
pub fn write_rows<T>(mut file: &File, fill: impl FnOnce(&mut RowWriter) -> T) -> io::Result<(T, Summary, Checksum)> {
    let (batches, received) = bounded::<Vec<u8>>(8);
    let read = move || {
        let (summary, scrubber, origin, batch) = Default::default();
        let mut writer = RowWriter { summary, scrubber, name: InputName::Lines(String::new()), origin, batch, batches };
        let filled = fill(&mut writer);
        writer.send();
        (filled, writer.summary)
    };
    let write = move || {
        let mut hasher = Hasher::default();
        received.into_iter().try_for_each(|batch| hasher.write_all(&batch).and_then(|()| file.write_all(&batch)))?;
        io::Result::Ok(hasher.finish())
    };
    let ((filled, summary), checksum) = both(true, read, write);
    Ok((filled, summary, checksum?))
}

impl RowWriter {
    pub fn write(&mut self, position: u64, row: StoredRow) {
        let Summary { rows, observer, redacted, .. } = &mut self.summary;
        let (text, found) = self.scrubber.scrub(&row.text);
        *redacted += found;
        let mut clean = |field| {
            let (clean, found): (Cow<str>, _) = scrub_text(field);
            *redacted += found;
            clean
        };
        let (source, entity, host, event_type) =
            (clean(&row.source), clean(&row.entity), clean(&row.host), clean(&row.event_type));
        self.name.write_citation(position, &mut self.origin);
        let row = StoredRow { source, entity, host, event_type, text, origin: self.origin.as_str().into(), ..row };
        observer.take_row(&row);
        serde_json::to_writer(&mut self.batch, &row).expect("a row has only text and numbers, and goes to memory");
        self.batch.push(b'\n');
        *rows += 1;
        if self.batch.len() >= BATCH_BYTES {
            self.send();
            self.batch.reserve(BATCH_BYTES + BATCH_BYTES / 8);
        }
    }

    fn send(&mut self) {
        // The other thread stops only at an error, which it reports itself.
        let _ = self.batches.send(std::mem::take(&mut self.batch));
    }
}

impl EventSink for RowWriter {
    fn begin(&mut self, input: &InputName) {
        self.name.clone_from(input);
    }

    fn accept(&mut self, event: &Event<'_>) {
        self.summary.span.accept(event);
        self.write(event.origin.position, StoredRow::of(event));
    }

    fn measured(&mut self, event: &Event<'_>, measurement: &Measurement) {
        self.summary.span.measured(event, measurement);
        self.write(event.origin.position, StoredRow::of_measurement(event, measurement));
    }

    fn skipped(&mut self, origin: Origin, text: &str) {
        self.write(origin.position, StoredRow { text: text.into(), ..StoredRow::default() });
    }
}
