//! Performance tables. esxtop and the vSphere Client write a column for each series; `Get-Stat` a row for each sample.

use std::borrow::Cow;

use super::Output;
use super::capture::{Capture, EXAMPLES};
use super::names::{self, EntityKind};
use super::number::{self, Mark};
use crate::ingest::cells::{SEPARATORS, cells};
use crate::ingest::emitter::Reject;
use crate::ingest::logs::line::is_frame;
use crate::ingest::time::stamp::{self, WrittenTime};
use crate::ingest::time::{DateOrder, value};
use crate::model::event::Event;
use crate::model::format::Format;
use crate::model::measurement::Measurement;
use crate::rules::performance::Naming;
use crate::rules::readers::folded;
use crate::syntax::encoding::{plain, utf8};

/// The properties of a `Get-Stat` sample, in the order in which `read_sample` takes them. The first three are required.
pub const PROPERTIES: [&str; 7] = ["metricid", "timestamp", "value", "instance", "entity", "entityid", "intervalsecs"];

/// How many lines may stand above the header.
const TITLE_LINES: usize = 40;

/// What sets the cells of a line apart.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Byte(u8),
    /// `Get-Stat` as PowerShell prints it.
    Spaces,
}

enum Columns {
    /// The series of each column, if it is judged, and the zone that the header gives.
    Wide { time: usize, series: Vec<Option<usize>>, offset: Option<i32> },
    /// The place of each of the `PROPERTIES`.
    Long { places: [Option<usize>; 7], width: usize },
}

pub struct Table {
    format: Format,
    header: Option<(Separator, Columns)>,
}

/// The format of the performance table that `head` starts with, if it does.
pub fn format(head: &[u8]) -> Option<Format> {
    let lines: Vec<_> = head.split(|byte| *byte == b'\n').take(TITLE_LINES).map(|line| plain(utf8(line))).collect();
    lines.iter().enumerate().find_map(|(place, line)| {
        let (format, separator) = header(line)?;
        let has_numbers = |row: &Cow<'_, str>| split(row, separator).iter().any(|cell| number::parse(cell).is_some());
        // "Time,Reason for outage" is no chart.
        (format != Format::VsphereChart || lines[place + 1..].iter().any(has_numbers)).then_some(format)
    })
}

fn is_named(cell: &str, name: &str) -> bool {
    folded(cell).eq(name.bytes())
}

/// `(PDH-CSV 4.0) (UTC)(0)`.
fn is_esxtop_time(cell: &str) -> bool {
    let start: Vec<_> = folded(cell).filter(u8::is_ascii).take(6).collect();
    start == b"pdhcsv" || start == b"pdhtsv"
}

fn is_time_column(cell: &str) -> bool {
    let bare = cell.split('(').next().unwrap_or_default();
    is_esxtop_time(cell) || ["time", "timestamp"].iter().any(|name| is_named(bare, name))
}

fn header(line: &str) -> Option<(Format, Separator)> {
    let start = line[..line.floor_char_boundary(4096)].to_ascii_lowercase();
    if !["time", "pdh"].iter().any(|word| start.contains(word)) {
        return None;
    }
    let is_printed = start.split_whitespace().take(4).eq(["metricid", "timestamp", "value", "unit"]);
    let is_of_esxtop =
        |name: &Cow<'_, str>| is_esxtop_time(name) || (name.starts_with(r"\\") && name.matches('\\').count() >= 4);
    let is_of_a_chart = |name: &Cow<'_, str>| is_time_column(name) || names::chart_column(name).is_some();
    let of_cells = SEPARATORS.into_iter().find_map(|separator| {
        let names: Vec<_> = cells(&start, separator).filter(|name| !name.trim().is_empty()).collect();
        let has_time = names.iter().any(|name| is_time_column(name));
        let format = if PROPERTIES[..3].iter().all(|wanted| names.iter().any(|name| is_named(name, wanted))) {
            Format::GetStat
        } else if has_time && names.len() > 1 && names.iter().any(is_of_esxtop) {
            Format::Esxtop
        } else if has_time
            && names.iter().take(2).all(is_of_a_chart)
            && !names.iter().take(2).all(|name| is_time_column(name))
        {
            Format::VsphereChart
        } else {
            return None;
        };
        Some((format, Separator::Byte(separator)))
    });
    of_cells.or(is_printed.then_some((Format::GetStat, Separator::Spaces)))
}

fn split(line: &str, separator: Separator) -> Vec<Cow<'_, str>> {
    match separator {
        Separator::Byte(byte) => cells(line, byte).collect(),
        Separator::Spaces => printed_cells(line).unwrap_or_default(),
    }
}

/// The metric, time, value and instance of a line of PowerShell's table. The time has spaces of its own.
fn printed_cells(line: &str) -> Option<Vec<Cow<'_, str>>> {
    let (metric, rest) = line.trim().split_once(' ')?;
    let rest = rest.trim_start();
    let (_, after) = stamp::leading(rest)?;
    let mut words = after.split_whitespace();
    let (value, instance) = (words.next()?, words.nth(1).unwrap_or_default());
    Some([metric, &rest[..rest.len() - after.len()], value, instance].map(Cow::from).into())
}

fn time(cell: &str) -> Result<WrittenTime, Reject> {
    value::from_day_number(cell.trim()).map_or_else(|| value::parse(cell), Ok).map_err(Reject::Time)
}

/// The zone in `(PDH-CSV 4.0) (UTC)(0)`, which counts minutes west, or in `Time (UTC+01:00)`.
fn offset(column: &str) -> Option<i32> {
    let remark = column.trim().strip_suffix(')')?.rsplit_once('(')?.1;
    let minutes_west = remark.parse::<i16>().ok().filter(|minutes| minutes.unsigned_abs() <= 14 * 60);
    minutes_west.map(|minutes| i32::from(minutes) * -60).or_else(|| stamp::whole_offset(remark))
}

impl Table {
    pub fn new(format: Format) -> Self {
        Self { format, header: None }
    }

    /// A header may come again, with other columns, where captures were appended to one file.
    pub fn read_line(&mut self, line: &str, position: u64, capture: &mut Capture, output: &mut Output<'_, '_>) {
        let line = line.trim_start_matches('\u{feff}');
        let bare = line.trim_matches(|c: char| c.is_whitespace() || "\",;|".contains(c));
        if bare.is_empty() {
            return;
        }
        let is_markup =
            is_frame(bare) || bare.starts_with("#TYPE ") || bare.starts_with("sep=") || bare.starts_with("--");
        let read = match (header(line), &self.header) {
            (Some((format, separator)), _) if format == self.format => {
                self.header = Some((separator, self.columns(line, separator, capture, &output.input.host)));
                Ok(())
            }
            _ if is_markup => Ok(()),
            (_, None) => Err(Reject::Stray("stands before the first row")),
            (_, Some((separator, columns))) => columns.read_row(&split(line, *separator), position, capture),
        };
        match read {
            Ok(()) => output.measured(
                &Event { text: line, origin: output.origin(position), ..Event::default() },
                &Measurement::Line,
            ),
            Err(reason) => output.reject(position, line, reason),
        }
    }

    fn columns(&self, line: &str, separator: Separator, capture: &mut Capture, host: &str) -> Columns {
        let Separator::Byte(byte) = separator else {
            return Columns::Long { places: [Some(0), Some(1), Some(2), Some(3), None, None, None], width: 4 };
        };
        capture.usual_mark = (byte == b',').then_some(Mark::Point);
        let cells = split(line, separator);
        let width = cells.iter().rposition(|name| !name.trim().is_empty()).map_or(0, |last| last + 1);
        let names: Vec<&str> = cells[..width].iter().map(|name| name.as_ref()).collect();
        let keys: Vec<_> = match self.format {
            Format::GetStat => {
                return Columns::Long {
                    places: PROPERTIES.map(|wanted| names.iter().position(|name| is_named(name, wanted))),
                    width,
                };
            }
            Format::Esxtop => names.iter().map(|name| names::of_esxtop(name, host)).collect(),
            _ => names::of_chart(&names),
        };
        if self.format == Format::Esxtop {
            let room = EXAMPLES.saturating_sub(capture.unknown_objects.len());
            capture.unknown_objects.extend(names::unjudged_groups(&names, &keys).into_iter().take(room));
        }
        // esxtop writes the month first. A spreadsheet that saves the file again may not, and drops the quotes.
        if line.starts_with("\"(PDH-") && byte == b',' {
            capture.usual_order = Some(DateOrder::MonthFirst);
        }
        let time = names.iter().position(|name| is_time_column(name)).unwrap_or(0);
        for (place, name) in names.iter().enumerate().filter(|(place, _)| keys[*place].is_none()) {
            if place != time && !name.trim().is_empty() {
                capture.pass_over(name.rsplit('\\').next().unwrap_or(name));
            }
        }
        let series = keys.into_iter().map(|key| Some(capture.series(key?))).collect();
        Columns::Wide { time, series, offset: names.get(time).and_then(|name| offset(name)) }
    }
}

impl Columns {
    /// A row of another width than its header would put values under the wrong names, so it is not read.
    fn read_row(&self, cells: &[Cow<'_, str>], position: u64, capture: &mut Capture) -> Result<(), Reject> {
        let width = match self {
            Self::Wide { series, .. } => series.len(),
            Self::Long { width, .. } => *width,
        };
        if cells.iter().skip(width).any(|surplus| !surplus.trim().is_empty()) {
            return Err(Reject::Other("has more cells than the header"));
        }
        match self {
            Self::Wide { .. } if cells.len() < width => Err(Reject::Other("has fewer cells than the header")),
            Self::Wide { time: place, series, offset } => {
                let stamp = time(cells.get(*place).map_or("", |cell| cell))?;
                capture.row(position, Some(WrittenTime { offset: stamp.offset.or(*offset), ..stamp }));
                let judged = series.iter().zip(cells).filter_map(|(series, cell)| Some(((*series)?, cell)));
                // One bad cell does not cost the rest of its row.
                judged.map(|(series, cell)| capture.cell(series, cell)).reduce(Result::and).unwrap_or(Ok(()))
            }
            Self::Long { places, .. } => {
                let properties =
                    places.map(|place| place.and_then(|place| cells.get(place)).map_or("", |cell| cell.trim()));
                read_sample(properties, position, capture)
            }
        }
    }
}

/// One sample of `Get-Stat`, given as its `PROPERTIES`.
pub fn read_sample(properties: [&str; 7], position: u64, capture: &mut Capture) -> Result<(), Reject> {
    let [metric, timestamp, value, instance, entity, id, seconds] = properties;
    let stamp = time(timestamp)?;
    if metric.is_empty() || metric.ends_with(['…', '.']) {
        return Err(Reject::Other("has no whole MetricId"));
    }
    let Some(mut key) = names::of_entity(Naming::Api, metric, (entity, EntityKind::of(id, entity)), instance) else {
        capture.pass_over(metric);
        return Ok(());
    };
    key.seconds = seconds.parse().ok().filter(|seconds| *seconds > 0);
    let series = capture.series(key);
    capture.row(position, Some(stamp));
    capture.cell(series, value)
}
