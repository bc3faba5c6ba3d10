//! Performance files: series of samples, of which only what crosses a threshold reaches the timeline.
//!
//! `table` and `json` collect the series that have a threshold in a `Capture`. `crossings` finds where one stays above
//! it, and `records` words that for the sink.

mod capture;
mod crossings;
mod json;
mod names;
mod number;
mod records;
mod table;
#[cfg(test)]
mod tests;

use std::io::{BufRead, BufReader, Read};

use serde_json::Value;

use self::capture::Capture;
use self::table::Table;
use super::cells::SEPARATORS;
use super::emitter::{Emitter, InputContext};
use super::options::ReadOptions;
use super::stream::{Peeked, UnpackBudget, Watched, size};
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::EventSink;
use crate::model::failure::{Failure, Result};
use crate::model::format::Format;
use crate::protocol::InputReport;
use crate::syntax::encoding::{plain, utf8};
use crate::syntax::json::{MOST_VALUES, parse_printed, values_at_most};

type Output<'a, 's> = Emitter<'a, dyn EventSink + 's>;

pub enum Layout {
    Table(Format),
    Json(Format, Value),
    /// JSON that names metrics and is too long to hold.
    TooLong,
}

/// The layout of a performance file. None for any other text, of which nothing is consumed.
pub fn layout(text: &mut Peeked<impl Read>, options: &ReadOptions) -> Option<Layout> {
    if !json::may_hold_metrics(text.head()) {
        return table::format(text.head()).map(Layout::Table);
    }
    text.peek_up_to(options.limits.held_bytes + 1);
    if text.head().len() > options.limits.held_bytes || values_at_most(text.head()) > MOST_VALUES {
        return Some(Layout::TooLong);
    }
    let cancellable = Watched(text.head(), |_| {
        stop_if_cancelled();
        Ok(())
    });
    let document =
        serde_json::from_reader(BufReader::new(cancellable)).ok().or_else(|| parse_printed(&utf8(text.head())))?;
    Some(Layout::Json(json::format(&document)?, document))
}

/// Reads a file of this `layout`, and completes its report.
pub fn read_file(
    layout: Layout,
    text: impl Read,
    budget: &UnpackBudget<'_>,
    report: &mut InputReport,
    output: &mut Output<'_, '_>,
) -> Result<()> {
    let mut capture = Capture::default();
    match layout {
        Layout::Table(format) => {
            report.format = format;
            read_lines(text, budget, &mut capture, report, output)?;
        }
        Layout::Json(format, document) => {
            report.format = format;
            json::read((0..).zip(json::rows(&document)), &mut capture, output);
        }
        Layout::TooLong => {
            let what = format!(
                "holds more than {MOST_VALUES} values or {} of JSON",
                size(output.options.limits.held_bytes as u64)
            );
            return Err(too_large(&report.path, &what, "Export it as CSV, or ask for a shorter time."));
        }
    }
    records::conclude(capture, report, output);
    Ok(())
}

/// Reads the rows of a payload that hold metrics. Returns the first that could not be read, with the reason.
pub fn read_payload(
    payload: &Value,
    options: &ReadOptions,
    input: u32,
    sink: &mut dyn EventSink,
) -> Vec<(usize, String)> {
    read_rows(json::rows(payload), options, input, sink)
}

/// As `read_payload`. The summary that the sink gets tells of the rows that could not be read.
pub fn read_rows(rows: &[Value], options: &ReadOptions, input: u32, sink: &mut dyn EventSink) -> Vec<(usize, String)> {
    if !rows.iter().any(is_metric_row) {
        return Vec::new();
    }
    let input = InputContext { by_row: true, ..InputContext::new(input, options) };
    let (mut output, mut capture) = (Emitter::new(&input, options, sink), Capture::default());
    json::read((0..).zip(rows).filter(|(_, row)| is_metric_row(row)), &mut capture, &mut output);
    records::conclude(capture, &mut InputReport::default(), &mut output);
    output.stats.samples.iter().map(|row| (row.position as usize, format!("{} {}", row.text, row.reason))).collect()
}

pub fn is_metric_row(row: &Value) -> bool {
    json::format_of_row(row).is_some()
}

fn too_large(path: &str, what: &str, hint: &str) -> Failure {
    Failure::input(format!("{path} {what}, the limit of a performance file."), hint)
}

fn read_lines(
    text: impl Read,
    budget: &UnpackBudget<'_>,
    capture: &mut Capture,
    report: &mut InputReport,
    output: &mut Output<'_, '_>,
) -> Result<()> {
    let limits = output.options.limits;
    let (mut reader, mut line) = (BufReader::with_capacity(limits.chunk_bytes, text), Vec::new());
    let mut table = Table::new(report.format);
    let is_too_wide =
        |line: &[u8]| SEPARATORS.iter().any(|mark| memchr::memchr_iter(*mark, line).count() >= limits.columns);
    for position in 1.. {
        line.clear();
        let read = reader.by_ref().take(limits.record_bytes as u64 + 1).read_until(b'\n', &mut line);
        budget.check()?;
        match read {
            Ok(0) => break,
            Ok(length) if length > limits.record_bytes || (length >= limits.columns && is_too_wide(&line)) => {
                let what = format!(
                    "has a line of more than {} or {} columns",
                    size(limits.record_bytes as u64),
                    limits.columns
                );
                return Err(too_large(
                    &report.path,
                    &what,
                    "Capture fewer counters: leave out -a, or give esxtop a configuration file with -c.",
                ));
            }
            Ok(_) => table.read_line(plain(utf8(&line)).trim_end_matches(['\r', '\n']), position, capture, output),
            Err(error) => {
                report.add_problem(format!("It is damaged or cut short ({error}), and was read to line {position}."));
                break;
            }
        }
        if let Some(most) = capture.excess(&limits) {
            let hint = "Keep the header, and only the rows round the trouble or the objects concerned.";
            return Err(too_large(&report.path, &format!("holds more than {most}"), hint));
        }
    }
    Ok(())
}
