//! Counts, bins, spikes and coverage.

use super::*;
use crate::triage::builder::MOST_NAMED_STREAMS;
use crate::triage::templates::MOST_KINDS;

fn binned(log: &Log, bin_seconds: f64) -> Triage {
    log.triage_with(
        &RULES,
        &Options { ranking: Ranking { bin_seconds: Some(bin_seconds), ..Ranking::default() }, ..Options::default() },
    )
}

/// A different word for each number, with no digit in it.
fn word(n: usize) -> String {
    n.to_string().bytes().map(|digit| char::from(digit - b'0' + b'k')).collect()
}

#[test]
fn no_events_still_gives_every_key_and_advice() {
    let json = serde_json::to_value(Log::default().triage()).unwrap();
    assert!(json["window"].is_null() && json.get("binning").is_some());
    assert_eq!((&json["classification"]["total"], &json["spikes_total"]), (&0.into(), &0.into()));
    assert!(json["next_checks"][0].as_str().unwrap().contains("get_events"));
}

#[test]
fn impossible_options_are_refused() {
    for seconds in [-1.0, f64::NAN, f64::INFINITY, 1e-300] {
        assert!(validate(&Ranking { bin_seconds: Some(seconds), ..Ranking::default() }).is_err(), "{seconds}");
    }
    assert!(validate(&Ranking { z_threshold: f64::NAN, ..Ranking::default() }).is_err());
    assert!(validate(&Ranking { bin_seconds: Some(0.0), ..Ranking::default() }).is_ok());
}

#[test]
fn the_width_follows_density() {
    for (gap, count, width) in [(1, 600, 10.0), (10, 120, 60.0), (3_600, 3, 3_600.0), (0, 3, 1.0)] {
        let mut log = Log::default();
        (0..count).for_each(|n| _ = log.add(n * gap, Info, "", ""));
        assert_eq!(log.triage().binning.unwrap().bin_seconds, width);
    }
}

#[test]
fn a_spike_is_measured_against_empty_bins_too() {
    let mut log = Log::default();
    for minute in [0, 9].into_iter().chain([5; 8]) {
        log.add(minute * 60, Info, "", "tick");
    }
    let spike = Spike { start: at(300), end: at(360), count: 8, zscore: 2.96 };
    assert_eq!(binned(&log, 60.0).spikes, [spike]);
}

#[test]
fn billions_of_bins_are_counted_not_allocated() {
    let triage = binned(Log::default().add(0, Info, "", "a").add(30 * DAY, Info, "", "b"), 0.001);
    assert_eq!((triage.binning.unwrap().bins, triage.spikes_total), (2_592_000_001, 2));
}

#[test]
fn stray_times_are_counted_and_reported_but_not_binned() {
    let mut log = Log::with_background(1);
    let clean = log.triage();
    let (year_9999, year_2001) = (253_370_764_800 - T0, 1_000_000_000 - T0);
    let triage = log.add(year_9999, Info, "", "late").add(year_2001, Info, "", "early").triage();
    let (binning, window) = (triage.binning.unwrap(), triage.window.unwrap());
    assert_eq!((triage.event_count, binning.strays), (clean.event_count + 2, 2));
    assert_eq!((window.start, window.end), (at(year_2001), at(year_9999)));
    assert_eq!((binning.bins, triage.rate), (clean.binning.unwrap().bins, clean.rate));
    assert!(binning.note.contains("event[97]"), "{}", binning.note);
}

#[test]
fn an_event_in_two_inputs_counts_once_and_repeats_in_one_all_count() {
    let mut log = Log::default();
    log.add(0, Info, "esx03", "scsi abort").add(0, Info, "esx03", "scsi abort");
    assert_eq!((log.triage().event_count, log.triage().duplicates), (2, 0));
    for _ in 0..3 {
        log.add(0, Warning, "esx03.lab.example.com", "vmkwarning: cpu3:2097)WARNING: scsi abort").last().input = 1;
    }
    assert_eq!((log.triage().event_count, log.triage().duplicates), (3, 2));
}

#[test]
fn a_copy_has_the_same_host_message_and_time_at_the_coarser_precision() {
    let duplicates = |micros, entity, text| {
        let mut log = Log::default();
        log.add(0, Info, "esx03", "scsi abort 1").last().time.0 += 250_400;
        let copy = log.add(0, Info, entity, text).last();
        (copy.input, copy.time.0) = (1, copy.time.0 + micros);
        log.triage().duplicates
    };
    assert_eq!([0, 250_000, 250_400, 251_000].map(|micros| duplicates(micros, "", "scsi abort 1")), [1, 1, 1, 0]);
    assert_eq!((duplicates(0, "esx04", "scsi abort 1"), duplicates(0, "esx03", "scsi abort 2")), (0, 0));
}

#[test]
fn unclassified_events_are_summarised_by_template() {
    let mut log = Log::default();
    log.add(0, Info, "", "zzz once").add(1, Info, "vsan datastore", "zzz");
    (0..3).for_each(|n| _ = log.add(2 + n, Info, "vm-4012", &format!("widget {n} wobbled")));
    let triage = log.triage();
    let coverage = &triage.classification;
    assert_eq!((coverage.categorized, coverage.uncategorized, coverage.distinct_unmatched_texts), (1, 4, 4));
    let templates: Vec<_> = coverage.unmatched_templates.iter().map(|row| (row.template.as_str(), row.count)).collect();
    assert_eq!(templates, [("widget # wobbled", 3), ("zzz once", 1)]);
    assert_eq!(triage.next_checks[0], coverage.note);
}

#[test]
fn the_listing_holds_all_of_a_small_input_and_the_incident_of_a_large_one() {
    let small = Log::with_background(2).analysis().listing;
    assert_eq!((small.events.len(), small.left_out), (192, 0));
    assert!(small.events.is_sorted_by_key(|event| event.time));

    let mut log = Log::with_background(30);
    uplink_failure(&mut log, 29 * DAY, "esx03");
    let large = log.analysis().listing;
    assert_eq!(large.events.len() + large.left_out, log.0.len());
    assert!(large.events.iter().any(|event| event.text.contains("link down")));
    for event in large.events {
        let index: usize = event.origin["event[".len()..event.origin.len() - 1].parse().unwrap();
        assert_eq!(event.text, log.0[index].text);
    }
}

#[test]
fn the_chart_and_the_rate_hold_every_event() {
    let Analysis { triage, chart, .. } = Log::with_background(3).analysis();
    let rate = triage.rate.unwrap().counts;
    assert_eq!((rate.len(), rate.iter().sum::<u32>()), (60, 288));
    let totals: Vec<_> = chart.series.iter().map(|row| (row.category.name(), row.counts.iter().sum::<u32>())).collect();
    assert_eq!(totals, [("auth", 144), ("uncategorized", 144)]);
}

fn assert_independent_of_the_sinks(log: &Log) -> Triage {
    let (whole, count) = (log.analysis(), log.0.len());
    let options = Options::default();
    assert!(whole == log.deal(&RULES, &options, (0..count).rev().map(|index| (index, index % 3))));
    assert!(whole == log.deal(&RULES, &options, (0..count).map(|n| (n * 104_729 % count, n / 50 % 2))));
    whole.triage
}

#[test]
fn the_result_does_not_depend_on_which_sink_read_what() {
    for days in [1, 40] {
        let mut log = Log::with_background(days);
        uplink_failure(&mut log, 12 * HOUR, "esx03");
        log.0.extend_from_within(..30);
        log.0.iter_mut().rev().take(30).for_each(|row| row.input = 1);
        let triage = assert_independent_of_the_sinks(&log);
        assert_eq!((triage.incidents_total, triage.duplicates), (1, 30));
    }
}

#[test]
fn too_many_names_or_wordings_are_blurred_alike_in_every_sink() {
    let mut log = Log::with_background(2);
    uplink_failure(&mut log, DAY, "esx03");
    (0..MOST_NAMED_STREAMS + 9).for_each(|n| _ = log.add(n as i64 * 150, Error, "", &format!("job-{n} failed")));
    assert_eq!(causes(&assert_independent_of_the_sinks(&log)), [("network", at(DAY))]);

    (0..MOST_KINDS + 9).for_each(|n| _ = log.add(n as i64 * 5, Info, "", &format!("said {}", word(n))));
    let triage = assert_independent_of_the_sinks(&log);
    assert!(triage.classification.note.contains("too many wordings"));
    assert_eq!((causes(&triage), triage.event_count), (vec![("network", at(DAY))], log.0.len()));
}
