//! The events of a case: all its standing evidence, read from disk and put on one clock.

use std::ops::ControlFlow;
use std::path::Path;

use super::Live;
use crate::base::text::listing;
use crate::disk::stamp::Stamp;
use crate::ingest::{self, Carrier, Markup};
use crate::ledger::{content, evidence_name, rows, rows_name, state};
use crate::model::case::Case;
use crate::model::event::{Event, EventSink, InputName, Origin};
use crate::model::evidence::Evidence;
use crate::model::failure::Result;
use crate::model::measurement::Measurement;
use crate::model::progress::Progress;
use crate::model::state::HostState;
use crate::model::time::Time;

/// The most rejected rows that are described one by one.
const REJECTED_LIMIT: usize = 1000;

impl Live {
    /// Gives `sink` every row of the case's standing evidence, once it is the call's turn.
    pub fn read_all_rows(
        &self,
        case: &Case,
        sink: &mut impl EventSink,
        progress: &Progress,
    ) -> Result<EvidenceReading> {
        let (dir, now) = (self.home.case(&case.id), Time::now());
        progress.wait_for_turn(case.standing().filter_map(|item| stamp(&dir, item, now)).map(|s| s.size()).sum())?;
        read(&dir, case, Wanted::AllRows, sink, progress)
    }
}

/// Gives `sink` the standing evidence of the case in `dir`, with each item's clock corrected.
pub(super) fn read(
    dir: &Path,
    case: &Case,
    wanted: Wanted,
    sink: &mut impl EventSink,
    progress: &Progress,
) -> Result<EvidenceReading> {
    let mut reader = Reader { dir, wanted, sink, skew: 0, progress, read: EvidenceReading::default() };
    progress.expect(case.standing().map(|item| item.content.events).sum());
    for item in case.standing() {
        progress.checkpoint()?;
        reader.read(item)?;
    }
    Ok(reader.read)
}

/// The stamp of the one file that `read` opens for an item.
pub(super) fn stamp(dir: &Path, item: &Evidence, now: Time) -> Option<Stamp> {
    let name = if item.file.is_some() { rows_name(&item.evidence_id) } else { evidence_name(&item.evidence_id) };
    Stamp::of(&dir.join(name), now)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Events,
    /// Also a file's lines that are no event, as records with no time.
    AllRows,
}

/// The fields after `states` are those of a `Timeline`.
#[derive(Default)]
pub struct EvidenceReading {
    pub names: Vec<InputName>,
    pub states: Vec<HostState>,
    pub without_events: Vec<String>,
    pub rejected: Vec<String>,
    pub rejected_total: usize,
}

struct Reader<'a, S> {
    dir: &'a Path,
    wanted: Wanted,
    sink: &'a mut S,
    /// That of the item being read.
    skew: i64,
    progress: &'a Progress,
    read: EvidenceReading,
}

impl<S: EventSink> EventSink for Reader<'_, S> {
    fn accept(&mut self, event: &Event<'_>) {
        self.sink.accept(&Event { time: Time(event.time.0.saturating_sub(self.skew)), ..*event });
        self.progress.advance(1);
    }

    fn measured(&mut self, event: &Event<'_>, measurement: &Measurement) {
        let event = Event { time: Time(event.time.0.saturating_sub(self.skew)), ..*event };
        self.sink.measured(&event, &measurement.earlier_by(self.skew));
    }
}

impl<S: EventSink> Reader<'_, S> {
    fn new_input(&mut self, id: &str) -> u32 {
        self.read.names.push(InputName::Rows(id.to_owned()));
        self.read.names.len() as u32 - 1
    }

    fn read(&mut self, item: &Evidence) -> Result<()> {
        let (id, dir) = (&item.evidence_id, self.dir);
        self.skew = item.skew();
        let instead = if let Some(file) = &item.file {
            if item.content.has_records() || self.wanted == Wanted::AllRows {
                self.read_rows(id)?;
            } else {
                self.read.states.extend(state::stored(dir, id)?);
            }
            (!item.content.has_records()).then(|| format!("the file {} holds no events", file.name))
        } else if let Some(payload) = rows::payload(dir, id)? {
            let input = self.new_input(id);
            let reading = ingest::read_payload(&payload, &content::read_options(item)?, input, self);
            let is_empty = reading.rows == 0 && !item.content.has_records() && reading.rejected.is_empty();
            reading.rejected.iter().for_each(|(row, why)| self.reject(id, *row as u64, why));
            is_empty.then(|| describe(&reading.carrier, 0))
        } else {
            Some("no payload".into())
        };
        self.read.without_events.extend(instead.map(|instead| format!("{id}: {instead}")));
        Ok(())
    }

    /// Each file of a folder or bundle is an input of its own, as in triage, so that a line in two of them counts once.
    fn read_rows(&mut self, id: &str) -> Result<()> {
        let (mut file, mut input, mut markup) = (None::<String>, 0, Markup::default());
        rows::visit(self.dir, id, 0, |position, row| {
            let its_file = row.origin.rsplit_once([':', '[']).map_or("", |(file, _)| file);
            if file.as_deref() != Some(its_file) {
                (file, input, markup) = (Some(its_file.to_owned()), self.new_input(id), Markup::default());
            }
            let origin = Origin { input, position };
            match (&row.measurement, row.event(origin)) {
                (Some(measurement), _) => self.measured(&row.record(origin), measurement),
                (None, Some(event)) => {
                    markup.note_event();
                    self.accept(&event);
                }
                (None, None) if state::restore(row, &mut self.read.states) => {}
                (None, None) if self.wanted == Wanted::AllRows => {
                    self.sink.skipped(origin, &row.text);
                    self.sink.untimed(&Event { text: &row.text, origin, ..Event::default() });
                }
                (None, None) if markup.includes(&row.text) => {}
                (None, None) => self.reject(id, position, &format!("{} could not be read as an event", row.origin)),
            }
            self.progress.checkpoint().map(ControlFlow::Continue)
        })
    }

    fn reject(&mut self, id: &str, row: u64, why: &str) {
        self.read.rejected_total += 1;
        if self.read.rejected.len() < REJECTED_LIMIT {
            self.read.rejected.push(format!("{id}[{row}]: {why}"));
        }
    }
}

/// Where a payload's rows were found, or what it holds instead.
pub fn describe(carrier: &Carrier, rows: usize) -> String {
    let found = crate::base::text::count(rows, "row");
    match carrier {
        Carrier::Array => format!("the payload is a list of {found}"),
        Carrier::Key(key) => format!("the payload has {found} under {key:?}"),
        Carrier::None { keys } => {
            format!("the payload has no list under items, events or rows; its keys are: {}", listing(keys))
        }
    }
}
