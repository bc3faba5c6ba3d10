//! Where one series stays above its threshold.

use std::ops::RangeInclusive;

use super::capture::Sample;
use super::names::SeriesKey;
use crate::base::cancel::stop_if_cancelled;
use crate::model::measurement::Trace;
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::rules::performance::{Counter, THRESHOLDS};

/// This many samples below the threshold do not interrupt a crossing.
const DIP: i64 = 2;
/// Crossings with less than this between them are one.
const PAUSE: i64 = 300 * MICROS_PER_SECOND;
const CHART_STEPS: i64 = 60;

pub struct Series {
    pub key: SeriesKey,
    pub counter: &'static Counter,
    /// In time order and in the counter's unit. Not empty. A sample with no time is the only one.
    pub samples: Vec<Sample>,
    /// The usual time from one sample to the next.
    step: i64,
    /// Places in `samples`, from the first above the threshold to the last.
    pub crossings: Vec<RangeInclusive<usize>>,
    pub usual: Option<f32>,
}

fn micros(sample: &Sample) -> i64 {
    sample.time.unwrap_or_default().0
}

fn median<T: PartialOrd + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)).1)
}

/// To three significant digits, or to a whole number if that is finer.
pub fn rounded(value: f32) -> f64 {
    let value = f64::from(value);
    let scale = 10f64.powf((2.0 - value.log10().floor()).clamp(0.0, 4.0));
    (value * scale).round() / scale
}

impl Series {
    /// None if there are no samples, or if they are totals over a time that is unknown.
    pub fn judge(key: SeriesKey, mut samples: Vec<Sample>) -> Option<Self> {
        stop_if_cancelled();
        samples.first()?;
        let stated = key.seconds.map(|seconds| i64::from(seconds) * MICROS_PER_SECOND);
        let spacing = median(samples.windows(2).map(|pair| micros(&pair[1]) - micros(&pair[0])));
        let factor = key.scale.factor(stated.or(spacing).map(|step| Time(step).seconds() as f32))?;
        samples.iter_mut().for_each(|sample| sample.value = (sample.value * factor).min(f32::MAX));
        let (counter, step) = (&THRESHOLDS.counters[key.counter], spacing.max(stated).unwrap_or(0));
        let mut series = Self { key, counter, samples, step, crossings: Vec::new(), usual: None };
        series.crossings = series.find_crossings();
        series.usual = median(series.outside_crossings().map(|sample| sample.value));
        Some(series)
    }

    fn find_crossings(&self) -> Vec<RangeInclusive<usize>> {
        let time = |place: usize| micros(&self.samples[place]);
        let high: Vec<_> =
            (0..self.samples.len()).filter(|place| self.samples[*place].value > self.counter.above).collect();
        let runs = high.chunk_by(|a, b| time(*b) - time(*a) <= self.step * (DIP + 1) + self.step / 2);
        let lasts = |run: &&[usize]| {
            run.len() >= THRESHOLDS.lasts.samples.min(self.samples.len())
                || run.len() as i64 * self.step >= THRESHOLDS.lasts.seconds * MICROS_PER_SECOND
        };
        let mut crossings: Vec<RangeInclusive<usize>> = Vec::new();
        for run in runs.filter(lasts) {
            let earlier = crossings.pop_if(|earlier| time(run[0]) - time(*earlier.end()) < PAUSE);
            crossings.push(earlier.map_or(run[0], |earlier| *earlier.start())..=run[run.len() - 1]);
        }
        crossings
    }

    fn outside_crossings(&self) -> impl Iterator<Item = &Sample> {
        let starts = [0].into_iter().chain(self.crossings.iter().map(|crossing| crossing.end() + 1));
        let ends = self.crossings.iter().map(|crossing| *crossing.start()).chain([self.samples.len()]);
        starts.zip(ends).flat_map(|(start, end)| &self.samples[start..end])
    }

    /// The highest value that was above the threshold too briefly to count.
    pub fn brief_peak(&self) -> Option<&Sample> {
        self.outside_crossings()
            .filter(|sample| sample.value > self.counter.above)
            .max_by(|a, b| a.value.total_cmp(&b.value))
    }

    pub fn peak(&self, crossing: &RangeInclusive<usize>) -> f32 {
        self.samples[crossing.clone()].iter().map(|sample| sample.value).fold(0.0, f32::max)
    }

    pub fn length(&self, crossing: &RangeInclusive<usize>) -> i64 {
        micros(&self.samples[*crossing.end()]) - micros(&self.samples[*crossing.start()]) + self.step
    }

    /// It is serious if enough of its samples are to make a crossing by themselves.
    pub fn is_serious(&self, crossing: &RangeInclusive<usize>) -> bool {
        let Some(mut least) = self.counter.serious else { return false };
        if self.key.summed {
            least = least.max(self.usual.map_or(f32::INFINITY, |usual| usual * THRESHOLDS.summed_rise));
        }
        let samples = &self.samples[crossing.clone()];
        samples.iter().filter(|sample| sample.value >= least).count() >= THRESHOLDS.lasts.samples.min(samples.len())
    }

    /// The first sample after a crossing, unless the series ends too soon to show that it is over.
    pub fn recovery(&self, crossing: &RangeInclusive<usize>) -> Option<&Sample> {
        let after = &self.samples[crossing.end() + 1..];
        let is_shown = after.len() as i64 > DIP || after.len() as i64 * self.step >= PAUSE;
        after.first().filter(|sample| is_shown && sample.value <= self.counter.above)
    }

    pub fn trace(&self, crossing: &RangeInclusive<usize>) -> Trace {
        stop_if_cancelled();
        let (start, end) = (micros(&self.samples[0]), micros(&self.samples[self.samples.len() - 1]));
        let steps = CHART_STEPS.min(self.samples.len() as i64);
        let mut values = vec![None; steps as usize];
        for sample in &self.samples {
            let place = i128::from(micros(sample) - start) * i128::from(steps) / i128::from(end - start + 1);
            let highest: &mut Option<f32> = &mut values[place as usize];
            *highest = Some(highest.map_or(sample.value, |highest| highest.max(sample.value)));
        }
        Trace {
            counter: self.counter.id.clone(),
            unit: self.counter.unit.clone(),
            threshold: rounded(self.counter.above),
            usual: self.usual.map(rounded),
            peak: rounded(self.peak(crossing)),
            start: Time(start),
            end: Time(end),
            values: values.into_iter().map(|value| value.map(rounded)).collect(),
        }
    }
}
