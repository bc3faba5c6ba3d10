//! What the caller says about how to read, and the limits of one call.

use jiff::Span;
use jiff::tz::{Offset, TimeZone};

use super::time::{DateOrder, TimeResolver, stamp, value};
use crate::base::text::clip;
use crate::model::failure::{Failure, Result};
use crate::model::period::{Around, Period};
use crate::model::time::Time;
use crate::model::zone::Zone;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Events and unreadable lines, over all inputs.
    pub events: u64,
    /// The samples of one performance file that have a threshold.
    pub samples: u64,
    /// Its rows that have a time and a counter with a threshold.
    pub sample_rows: usize,
    /// Its pairs of such a counter and an object.
    pub series: usize,
    pub columns: usize,
    /// The records of commands' output, over all inputs.
    pub records: usize,
    pub unpacked_bytes: u64,
    pub files: usize,
    pub archive_depth: u32,
    pub json_depth: u32,
    /// A longer log line is cut.
    pub line_bytes: usize,
    /// The most that is buffered in search of the end of a row or of a multi-line event.
    pub record_bytes: usize,
    /// The most that is kept in memory of what cannot be streamed.
    pub held_bytes: usize,
    /// How much of a file is read on trial, to learn what its times leave out.
    pub trial_bytes: usize,
    /// The work that a thread takes at a time. It fits a core's cache.
    pub chunk_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            events: 20_000_000,
            samples: 20_000_000,
            sample_rows: 5_000_000,
            series: 200_000,
            columns: 500_000,
            records: 500_000,
            unpacked_bytes: crate::protocol::UNPACKED_LIMIT,
            files: 100_000,
            archive_depth: 3,
            json_depth: 128,
            line_bytes: 1 << 20,
            record_bytes: 16 << 20,
            held_bytes: 64 << 20,
            trial_bytes: 16 << 10,
            chunk_bytes: 256 << 10,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub(super) clock: TimeResolver,
    pub(super) zone_name: String,
    pub(super) since: Time,
    pub(super) until: Time,
    pub(super) now: Time,
    pub(super) limits: Limits,
    /// The name of a command's output in a bundle that is to be read as lines, rather than for its facts.
    pub(super) as_lines: Option<String>,
    /// Only the output of commands is read, and no event.
    pub(super) state_only: bool,
}

impl ReadOptions {
    pub fn utc(now: Time) -> Self {
        Self {
            clock: TimeResolver::utc(now),
            zone_name: "UTC".into(),
            since: Time(i64::MIN),
            until: Time(i64::MAX),
            now,
            limits: Limits::default(),
            as_lines: None,
            state_only: false,
        }
    }

    pub fn state_only(now: Time) -> Self {
        Self { state_only: true, ..Self::utc(now) }
    }

    /// A blank argument counts as absent.
    pub fn parse(
        tz: Option<&str>,
        date_order: Option<&str>,
        since: Option<&str>,
        until: Option<&str>,
        now: Time,
    ) -> Result<Self> {
        let [tz, date_order, since, until] =
            [tz, date_order, since, until].map(|text| text.map(str::trim).filter(|text| !text.is_empty()));
        let mut options = Self::utc(now);
        if let Some(name) = tz {
            options.clock.zone = zone(name)?;
            options.zone_name = options.clock.zone.iana_name().unwrap_or(name).into();
        }
        options.clock.order = date_order.map(order).transpose()?;
        if let Some(text) = since {
            options.since = options.bound("since", text)?;
        }
        if let Some(text) = until {
            let end_of_day = parse_time(&format!("{text} 23:59:59.999999"), &options);
            options.until = end_of_day.map_or_else(|| options.bound("until", text), Ok)?;
        }
        if options.since > options.until {
            let message = format!("`since` ({}) is after `until` ({}).", options.since, options.until);
            return Err(Failure::input(message, "Swap them, or leave one out."));
        }
        Ok(options)
    }

    /// From `since` to `until`.
    pub fn period(&self) -> Period {
        Period { start: self.since, end: self.until }
    }

    /// The same, with no `since` and no `until`.
    pub fn for_all_times(self) -> Self {
        let Period { start: since, end: until } = Period::default();
        Self { since, until, ..self }
    }

    /// The same, with the file that `cited` ends in read as lines even if it is a command's output.
    pub fn opening(self, cited: Option<&str>) -> Self {
        Self { as_lines: cited.and_then(|path| path.rsplit('/').next()).map(String::from), ..self }
    }

    pub fn zone(&self) -> Zone {
        Zone(self.clock.zone.clone())
    }

    /// A time of day, or a time as `since` takes it.
    pub fn around(&self, text: &str) -> Result<Around> {
        let text = text.trim();
        let in_utc = text.strip_suffix("UTC").or(text.strip_suffix('Z')).map(str::trim_end);
        let layouts = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];
        match layouts.iter().find_map(|layout| jiff::civil::Time::strptime(layout, in_utc.unwrap_or(text)).ok()) {
            Some(clock) => Ok(Around::TimeOfDay(clock, if in_utc.is_some() { Zone::default() } else { self.zone() })),
            None => self.bound("around", text).map(Around::Time).map_err(|failure| {
                Failure::input(
                    failure.message,
                    "Give a time such as '2025-03-04 14:20', or a time of day such as 14:20.",
                )
            }),
        }
    }

    fn bound(&self, name: &str, text: &str) -> Result<Time> {
        let absolute = value::parse(text).and_then(|stamp| self.clock.resolve(&stamp));
        absolute.or_else(|fault| self.ago(text).ok_or(fault)).map_err(|fault| {
            Failure::input(
                format!("`{name}` is '{}', which {fault}.", clip(text, 60)),
                "Give a time such as 2025-03-04T10:00:00Z or '2025-03-04 10:00', or an age such as 2h or 3d.",
            )
        })
    }

    /// `2h`, `-2h`, `3 days ago`, `now`.
    fn ago(&self, text: &str) -> Option<Time> {
        let span: Span = if text.eq_ignore_ascii_case("now") { Span::new() } else { text.parse().ok()? };
        let now = jiff::Timestamp::from_microsecond(self.now.0).ok()?.to_zoned_datetime(self.clock.zone.clone());
        Some(Time(now.checked_sub(span.abs()).ok()?.timestamp().as_microsecond()))
    }
}

/// A time in any spelling that an event's time may have.
pub fn parse_time(text: &str, options: &ReadOptions) -> Option<Time> {
    options.clock.resolve(&value::parse(text).ok()?).ok()
}

fn zone(name: &str) -> Result<TimeZone> {
    if ["UTC", "GMT", "Z"].iter().any(|utc| name.eq_ignore_ascii_case(utc)) {
        return Ok(TimeZone::UTC);
    }
    let fixed = || Offset::from_seconds(stamp::whole_offset(name)?).ok().map(TimeZone::fixed);
    // An offset goes first: to the zone database, GMT+2 is two hours west.
    let named = || TimeZone::get(name).ok().filter(|zone| !zone.is_unknown());
    let zone = if name.contains(['+', '-']) { fixed().or_else(named) } else { named().or_else(fixed) };
    zone.ok_or_else(|| {
        Failure::input(
            format!("'{}' is not a time zone that this machine knows.", clip(name, 60)),
            "Give --tz (`tz`) a name such as Europe/Berlin, an offset such as +05:30, or UTC.",
        )
    })
}

fn order(name: &str) -> Result<DateOrder> {
    match name.to_ascii_lowercase().as_str() {
        "dmy" => Ok(DateOrder::DayFirst),
        "mdy" => Ok(DateOrder::MonthFirst),
        _ => Err(Failure::input(
            format!("'{}' is not a date order.", clip(name, 60)),
            "Give --date-order (`date_order`) as dmy for day first, or mdy for month first.",
        )),
    }
}
