//! CSV and its kin, with columns known by their names.

use super::row::{Cell, ExportRow, reject_row};
pub use crate::ingest::cells::record_length;
use crate::ingest::cells::{SEPARATORS, cells};
use crate::ingest::logs::line::is_frame;

use crate::ingest::emitter::{Emitter, Reject};
use crate::ingest::time::{stamp, value};

use crate::model::event::EventSink;
use crate::model::format::Format;
use crate::rules::readers::{Field, Meaning, NAMES};
use crate::syntax::encoding::plain;

#[derive(Clone, Copy, Debug)]
struct Column {
    meaning: &'static Meaning,
    /// The zone in a name such as `Time (UTC+01:00)`.
    offset: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub separator: u8,
    columns: Vec<Option<Column>>,
    line: String,
}

impl Header {
    /// The header that `line` is, if it names a time and something else that we know. A time under a name that we
    /// do not know is found by its value in the `next` line.
    pub fn parse(line: &str, next: &str) -> Option<Self> {
        let mut header = Self::of(line)?;
        if header.may_hide_a_time() {
            let is_time = |cell: &str| stamp::leading(cell.trim()).is_some() && value::parse(cell).is_ok();
            let mut under = header.columns.iter_mut().zip(cells(next.trim_end(), header.separator));
            *under.find(|(known, cell)| known.is_none() && is_time(cell))?.0 = column("ts");
        }
        header.is_sufficient().then_some(header)
    }

    /// Whether `line` is a header, given that rows of events follow it.
    pub fn names_columns(line: &str) -> bool {
        Self::of(line).is_some_and(|header| {
            header.is_sufficient() || header.may_hide_a_time() && header.known() < header.columns.len()
        })
    }

    /// With the separator under which most of its names are known.
    fn of(line: &str) -> Option<Self> {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let headers = SEPARATORS.map(|separator| {
            let columns = cells(line, separator).take(1024).map(|name| column(&name)).collect();
            Self { separator, columns, line: line.into() }
        });
        headers.into_iter().rev().max_by_key(Self::known)
    }

    fn may_hide_a_time(&self) -> bool {
        !self.has_time() && self.has(Field::Text) && !self.has_values()
    }

    /// "Date,2025-03-04" above a table is a label and its value.
    fn is_sufficient(&self) -> bool {
        self.has_time() && self.known() >= if self.has_values() { 3 } else { 2 }
    }

    fn has_values(&self) -> bool {
        cells(&self.line, self.separator).any(|cell| cell.trim().starts_with(|c: char| c.is_ascii_digit()))
    }

    fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    fn has(&self, field: Field) -> bool {
        self.columns.iter().flatten().any(|column| column.meaning.is(field))
    }

    fn has_time(&self) -> bool {
        self.has(Field::Time) || self.has(Field::Date)
    }

    pub fn read_row<S: EventSink>(&self, text: &str, position: u64, emitter: &mut Emitter<'_, S>) {
        let text = plain(text.trim_end().into());
        if text.bytes().all(|byte| byte == self.separator || b" \t\"".contains(&byte)) {
            return;
        }
        let Err(reason) = self.row(&text).and_then(|row| row.emit(position, emitter)) else { return };
        let bare = text.trim_start_matches('\u{feff}');
        if bare == self.line || is_frame(bare.trim()) || bare.starts_with("#TYPE ") {
            emitter.markup(position, &text);
        } else {
            reject_row(&text, position, reason, emitter);
        }
    }

    fn row<'a>(&self, text: &'a str) -> Result<ExportRow<'a>, Reject> {
        let mut row = ExportRow::new(Format::Csv);
        let mut cells = cells(text, self.separator);
        for (place, column) in (1..).zip(&self.columns) {
            let rest = cells.rest.unwrap_or_default();
            let Some(mut cell) = cells.next() else { break };
            let Some(Column { meaning, offset }) = *column else { continue };
            // A message in the last column keeps the separators that nobody quoted.
            if place == self.columns.len() && meaning.is(Field::Text) && !rest.trim_start().starts_with('"') {
                (cell, cells.rest) = (rest.trim_end_matches(char::from(self.separator)).into(), None);
            }
            let zoned =
                offset.is_some() && !cell.trim().is_empty() && (row.would_take_time(meaning) || !row.has_time());
            row.offer(meaning, Cell::Text(cell));
            if zoned {
                row.offset = offset;
            }
        }
        if cells.any(|surplus| !surplus.trim().is_empty()) {
            return Err(Reject::Other("has more cells than the header"));
        }
        Ok(row)
    }
}

/// A column's meaning, whatever remark follows its name: `Time (UTC)`, `Host.Name`.
fn column(name: &str) -> Option<Column> {
    let (bare, remark) = name.split_once(['(', '[']).unwrap_or((name.trim().trim_end_matches(".Name"), ""));
    let meaning = NAMES.fields.get(name).or_else(|| NAMES.fields.get(bare))?;
    Some(Column { meaning, offset: stamp::whole_offset(remark.trim().trim_end_matches([')', ']'])) })
}
