//! Events over time: strays, bin width, spikes and the series for charts.

use serde::Serialize;

use super::index::EventIndex;
use super::rounded;
use super::stream::DAY;
use crate::base::text::{count, excerpt};
use crate::model::category::Category;
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::protocol::Ranking;
use crate::protocol::{Binning, Rate, Spike, Topic, Window};

const WIDTHS: [i64; 8] = [1, 10, 60, 300, 900, 3_600, 21_600, 86_400];
const EVENTS_PER_BIN: f64 = 4.0;
const FEWEST_BINS: u64 = 3;
const MOST_SPIKES: usize = 20;
const RATE_BINS: i64 = 60;
const CHART_BINS: i64 = 96;

/// Events per bin for each category that has any. An event counts under its main category alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Chart {
    pub start: Time,
    pub bin_seconds: f64,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Series {
    pub category: Topic,
    pub counts: Vec<u32>,
}

/// The first and last instants of the input, strays aside. A stray lies more than ten times this span from it, and more
/// than a day (30 days among fewer than 20 events).
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

impl Span {
    /// Grows from the middle of the input outwards, and stops at a gap that dwarfs all within.
    pub fn of(index: &EventIndex<'_>) -> Self {
        let edge = (index.event_count / 20).clamp(1, 10_000).min((index.event_count - 1) / 2);
        let least_gap = if index.event_count < 20 { 30 * DAY } else { DAY };
        let outermost = |sign: i64| {
            let mut times = Vec::new();
            for stream in &index.streams {
                let (all, take) = (&stream.occurrences, stream.occurrences.len().min(edge + 1));
                let end = if sign > 0 { &all[..take] } else { &all[all.len() - take..] };
                times.extend(end.iter().map(|occurrence| sign * occurrence.time));
            }
            times.select_nth_unstable(edge);
            times.truncate(edge + 1);
            times.sort_unstable();
            times.into_iter().rev().map(|time| sign * time).collect::<Vec<_>>()
        };
        let (earlier, later) = (outermost(1), outermost(-1));
        let mut span = Self { start: earlier[0], end: later[0] };
        for side in [&later, &earlier, &later] {
            for time in side {
                if (span.start - time).max(time - span.end) <= least_gap.max(span.length().saturating_mul(10)) {
                    span = Self { start: span.start.min(*time), end: span.end.max(*time) };
                }
            }
        }
        span
    }

    pub fn length(self) -> i64 {
        self.end - self.start
    }

    /// The whole number of seconds, in microseconds, that gives at most `bins` bins.
    fn width_for(self, bins: i64) -> i64 {
        (self.length() / bins / MICROS_PER_SECOND + 1) * MICROS_PER_SECOND
    }

    fn bins(self, width: i64) -> u64 {
        (self.length() / width) as u64 + 1
    }
}

pub struct Density {
    pub window: Window,
    pub binning: Binning,
    pub spikes_total: u64,
    pub spikes: Vec<Spike>,
    pub rate: Rate,
    pub chart: Chart,
}

impl Density {
    pub fn of(index: &EventIndex<'_>, span: Span, options: &Ranking) -> Self {
        let binned: usize = index.streams.iter().map(|stream| stream.between(span.start, span.end).len()).sum();
        let given = options.bin_seconds.filter(|seconds| *seconds > 0.0);
        let width =
            given.map_or_else(|| automatic_width(span, binned), |seconds| ((seconds * 1e6).round() as i64).max(1));
        let (bins, bin_seconds) = (span.bins(width), given.unwrap_or(Time(width).seconds()));
        let (spikes_total, spikes) = spikes(&occupied_bins(index, span, width), span, width, options.z_threshold);
        let ends = || index.streams.iter().flat_map(|s| s.occurrences.first().into_iter().chain(s.occurrences.last()));
        let (first, last) = (ends().min(), ends().max());
        let strays = index.event_count - binned;
        let mut note = match given {
            Some(_) => "The caller chose the width.".to_owned(),
            None => "The width follows the density of events; pass bin_seconds to choose it.".to_owned(),
        };
        let stray = first.into_iter().chain(last).find(|o| o.time < span.start || o.time > span.end);
        let stray = stray.map(|stray| format!("{} at {}", stray.at(), excerpt(&index.cite(stray), 120)));
        if let Some(stray) = &stray {
            note +=
                &format!(" Left out of the bins: {} far from the rest, such as {stray}.", count(strays, "stray time"));
        }
        let [start, end] = [first, last].map(|occurrence| occurrence.map(|o| o.at()).unwrap_or_default());
        let chosen_by = if given.is_some() { "caller" } else { "event-density" }.to_owned();
        let mean_events_per_bin = rounded(binned as f64 / bins as f64, 2);
        Self {
            window: Window { start, end, bin_seconds },
            binning: Binning { bin_seconds, chosen_by, bins, mean_events_per_bin, strays, stray, note },
            spikes_total,
            spikes,
            rate: rate(index, span),
            chart: chart(index, span),
        }
    }
}

fn automatic_width(span: Span, events: usize) -> i64 {
    let widths = WIDTHS.map(|seconds| seconds * MICROS_PER_SECOND);
    let dense = widths.into_iter().find(|width| events as f64 / span.bins(*width) as f64 >= EVENTS_PER_BIN);
    dense.or(widths.into_iter().rfind(|width| span.bins(*width) >= FEWEST_BINS)).unwrap_or(MICROS_PER_SECOND)
}

/// Adds the events of one stream to `counts`. They are sorted, so most fall in the bin of the one before.
fn add_counts(stream: &super::stream::Stream, span: Span, width: i64, counts: &mut [u32]) {
    let (mut bin, mut bin_end) = (0, i64::MIN);
    for occurrence in stream.between(span.start, span.end) {
        if occurrence.time >= bin_end {
            bin = (occurrence.time - span.start) / width;
            bin_end = span.start.saturating_add((bin + 1).saturating_mul(width));
        }
        counts[bin as usize] += 1;
    }
}

fn counts(index: &EventIndex<'_>, span: Span, width: i64) -> Vec<u32> {
    let mut counts = vec![0; span.bins(width) as usize];
    index.streams.iter().for_each(|stream| add_counts(stream, span, width, &mut counts));
    counts
}

/// The index and count of each bin that holds an event, in order.
fn occupied_bins(index: &EventIndex<'_>, span: Span, width: i64) -> Vec<(i64, usize)> {
    if span.bins(width) <= 2 * index.event_count as u64 {
        return (0..)
            .zip(counts(index, span, width))
            .filter(|(_, n)| *n > 0)
            .map(|(bin, n)| (bin, n as usize))
            .collect();
    }
    let events = index.streams.iter().flat_map(|stream| stream.between(span.start, span.end));
    let mut bins: Vec<_> = events.map(|occurrence| (occurrence.time - span.start) / width).collect();
    bins.sort_unstable();
    bins.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

/// How many bins stand out, and the highest of them in time order.
fn spikes(occupied: &[(i64, usize)], span: Span, width: i64, threshold: f64) -> (u64, Vec<Spike>) {
    let bins = span.bins(width);
    let empty = bins - occupied.len() as u64;
    let mean = occupied.iter().map(|(_, n)| *n as f64).sum::<f64>() / bins as f64;
    let squares = occupied.iter().map(|(_, n)| (*n as f64 - mean).powi(2)).sum::<f64>() + empty as f64 * mean * mean;
    let deviation = (squares / bins as f64).sqrt();
    if bins < FEWEST_BINS || deviation == 0.0 {
        return (0, Vec::new());
    }
    let zscore = |n: usize| (n as f64 - mean) / deviation;
    let mut high: Vec<_> = occupied.iter().filter(|(_, n)| zscore(*n) >= threshold).collect();
    let total = high.len() as u64 + if zscore(0) >= threshold { empty } else { 0 };
    if high.len() > MOST_SPIKES {
        high.select_nth_unstable_by_key(MOST_SPIKES, |(bin, n)| (std::cmp::Reverse(*n), *bin));
        high.truncate(MOST_SPIKES);
        high.sort_unstable();
    }
    let spike = |&(bin, count): &(i64, usize)| {
        let start = span.start + bin * width;
        Spike { start: Time(start), end: Time(start + width), count, zscore: rounded(zscore(count), 2) }
    };
    (total, high.into_iter().map(spike).collect())
}

fn rate(index: &EventIndex<'_>, span: Span) -> Rate {
    let width = span.width_for(RATE_BINS);
    Rate { start: Time(span.start), bin_seconds: Time(width).seconds(), counts: counts(index, span, width) }
}

fn chart(index: &EventIndex<'_>, span: Span) -> Chart {
    let width = span.width_for(CHART_BINS);
    let mut series: Vec<_> =
        Topic::all().map(|category| Series { category, counts: vec![0; span.bins(width) as usize] }).collect();
    for stream in &index.streams {
        let row = stream.kind.class.category.map_or(Category::ALL.len(), |category| category as usize);
        add_counts(stream, span, width, &mut series[row].counts);
    }
    series.retain(|row| row.counts.iter().any(|n| *n > 0));
    Chart { start: Time(span.start), bin_seconds: Time(width).seconds(), series }
}
