//! The samples of one file as they were written, until the whole file shows how to read its dates and numbers.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::Output;
use super::names::SeriesKey;
use super::number::{self, Mark, Number};
use crate::base::cancel::stop_if_cancelled;
use crate::base::text::clip;
use crate::ingest::emitter::Reject;
use crate::ingest::options::Limits;
use crate::ingest::time::stamp::{DateForm, WrittenTime};
use crate::ingest::time::{DateOrder, TimeFault};
use crate::model::time::Time;

/// How many counters that are not judged are kept as examples.
pub const EXAMPLES: usize = 3;
/// How cells say that there is no value.
const NO_VALUE: [&str; 6] = ["", "-", "n/a", "na", "nan", "null"];

#[derive(Default)]
pub struct Capture {
    /// The position and time of each row that has a sample.
    rows: Vec<(u64, Option<WrittenTime>)>,
    /// Each sample is a place in `rows` and a value.
    series: IndexMap<SeriesKey, Vec<(u32, f32)>, RandomState>,
    /// The samples that could be read in two ways, each as its series, its place there, and its mark.
    ambiguous: Vec<(u32, u32, Mark)>,
    first_ambiguous: Option<(u64, String)>,
    /// Whether any number proves that mark to be the decimal one.
    proved: [bool; 2],
    /// The decimal mark of the format, for a file whose numbers prove none.
    pub usual_mark: Option<Mark>,
    /// The date order of the format, for a file whose dates prove none.
    pub usual_order: Option<DateOrder>,
    pub samples: u64,
    /// Some of the counters that are not judged.
    pub unjudged: IndexSet<String>,
    /// Some of the counters that have a threshold, but whose objects are named in no known way.
    pub unknown_objects: IndexSet<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub time: Option<Time>,
    pub position: u64,
    pub value: f32,
}

/// Why nothing in a file can be judged.
pub enum Unreadable {
    /// With the date and where it is.
    Dates(String),
    Numbers(String),
}

impl Capture {
    pub fn series(&mut self, key: SeriesKey) -> usize {
        let entry = self.series.entry(key);
        let place = entry.index();
        entry.or_default();
        place
    }

    /// The first of `limits` that it has passed, as a count with its noun.
    pub fn excess(&self, limits: &Limits) -> Option<String> {
        let sizes = [
            (self.samples as usize, limits.samples as usize, "samples that have a threshold"),
            (self.rows.len(), limits.sample_rows, "rows of samples"),
            (self.series.len(), limits.series, "series that have a threshold"),
        ];
        sizes.into_iter().find(|(size, most, _)| size > most).map(|(_, most, what)| format!("{most} {what}"))
    }

    pub fn pass_over(&mut self, counter: &str) {
        if self.unjudged.len() < EXAMPLES {
            self.unjudged.insert(clip(counter.trim(), 60).into());
        }
    }

    /// Begins the row that the next samples belong to.
    pub fn row(&mut self, position: u64, time: Option<WrittenTime>) {
        self.rows.push((position, time));
    }

    /// Adds a cell of the current row. A negative value is vCenter's sign for a missing sample.
    pub fn cell(&mut self, series: usize, cell: &str) -> Result<(), Reject> {
        if NO_VALUE.iter().any(|word| cell.trim().eq_ignore_ascii_case(word)) {
            return Ok(());
        }
        match number::parse(cell).ok_or(Reject::Other("has a value that is no number"))? {
            Number::Certain(value, mark) => {
                mark.into_iter().for_each(|mark| self.proved[mark as usize] = true);
                self.value(series, value);
            }
            Number::Ambiguous(value, mark) => {
                let position = self.rows.last().map_or(0, |(position, _)| *position);
                self.first_ambiguous.get_or_insert_with(|| (position, clip(cell.trim(), 20).into()));
                self.ambiguous.push((series as u32, self.series[series].len() as u32, mark));
                self.value(series, value);
            }
        }
        Ok(())
    }

    pub fn value(&mut self, series: usize, value: f32) {
        if value >= 0.0 && value.is_finite() {
            self.series[series].push((self.rows.len() as u32 - 1, value));
            self.samples += 1;
        }
    }

    /// Each series in time order, with the highest of its samples at each time.
    pub fn finish(
        mut self,
        output: &mut Output<'_, '_>,
    ) -> Result<impl Iterator<Item = (SeriesKey, Vec<Sample>)> + use<>, Unreadable> {
        self.settle_numbers()?;
        let times = self.times(output)?;
        let rows = self.rows;
        Ok(self.series.into_iter().map(move |(key, values)| {
            let sample = |(row, value): (u32, f32)| {
                Some(Sample { time: times[row as usize].ok()?, position: rows[row as usize].0, value })
            };
            let mut samples: Vec<_> = values.into_iter().filter_map(sample).collect();
            samples.sort_by(|a, b| a.time.cmp(&b.time).then(b.value.total_cmp(&a.value)));
            samples.dedup_by_key(|sample| sample.time);
            (key, samples)
        }))
    }

    fn settle_numbers(&mut self) -> Result<(), Unreadable> {
        let Some((position, written)) = &self.first_ambiguous else { return Ok(()) };
        let decimal = match self.proved {
            [true, false] => Some(Mark::Point),
            [false, true] => Some(Mark::Comma),
            [true, true] => None,
            [false, false] => self.usual_mark.filter(|usual| self.ambiguous.iter().all(|(.., mark)| mark == usual)),
        };
        let decimal = decimal.ok_or_else(|| Unreadable::Numbers(format!("{written} at line {position}")))?;
        for (series, place, _) in self.ambiguous.iter().filter(|(.., mark)| *mark != decimal) {
            self.series[*series as usize][*place as usize].1 *= 1000.0;
        }
        Ok(())
    }

    /// The time of each row. A row whose time does not exist is reported.
    fn times(&self, output: &mut Output<'_, '_>) -> Result<Vec<Result<Option<Time>, TimeFault>>, Unreadable> {
        let mut clock = output.input.clock.clone();
        let evident = self.rows.iter().find_map(|(_, stamp)| stamp.as_ref()?.evident_order());
        clock.order = evident.or(self.usual_order).or(clock.order);
        let time = |(position, stamp): &(u64, Option<WrittenTime>)| {
            stop_if_cancelled();
            let Some(stamp) = stamp else { return Ok(Ok(None)) };
            let resolved = clock.resolve(stamp);
            let date = || format!("{:02}/{:02}/{}", stamp.month, stamp.day, stamp.year);
            match resolved {
                Err(TimeFault::Ambiguous) => return Err(Unreadable::Dates(format!("{} at line {position}", date()))),
                Err(fault) => output.count_skipped(*position, &date(), Reject::Time(fault)),
                Ok(time) if stamp.form == DateForm::Yearless => {
                    output.stats.latest_yearless = output.stats.latest_yearless.max(Some(time));
                }
                Ok(_) => {}
            }
            output.stats.assumed_zone |= stamp.offset.is_none();
            Ok(resolved.map(Some))
        };
        self.rows.iter().map(time).collect()
    }
}
