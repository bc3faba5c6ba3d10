use proptest::prelude::*;
use serde_json::json;

use super::number::{self, Mark, Number};
use crate::ingest::containers::read_bytes;
use crate::ingest::invariants::{NOW, Recorder, check_performance};
use crate::ingest::options::Limits;
use crate::ingest::{InputReport, ReadOptions, read_inline, read_payload};
use crate::model::event::Severity;
use crate::model::failure::Result;
use crate::model::format::Format;

const DAVG: &str = r"Physical Disk Adapter(vmhba2)\Average Driver MilliSec/Command";

fn read_with(text: &str, options: &ReadOptions) -> Result<(InputReport, Recorder)> {
    let mut sinks = [Recorder::default()];
    let mut reading = read_bytes(text.as_bytes(), options, &mut sinks)?;
    let [mut sink] = sinks;
    sink.measured.retain(|record| !record.event_type.is_empty());
    Ok((reading.inputs.remove(0), sink))
}

fn read(text: &str) -> (InputReport, Recorder) {
    read_with(text, &ReadOptions::utc(NOW)).unwrap()
}

fn said(text: &str) -> Vec<String> {
    read(text).1.measured.into_iter().map(|record| record.text).collect()
}

/// A sample every 5 seconds from 10:00:00 on 4 March 2025. `value` is given the row and the column.
fn esxtop(columns: &[impl AsRef<str>], rows: usize, value: impl Fn(usize, usize) -> f64) -> String {
    let names: String = columns.iter().map(|name| format!("\"\\\\esx01\\{}\",", name.as_ref())).collect();
    let row = |row: usize| {
        let cells: String = (0..columns.len()).map(|column| format!("\"{:.2}\",", value(row, column))).collect();
        format!("\"03/04/2025 10:{:02}:{:02}\",{cells}\n", row / 12, row % 12 * 5)
    };
    format!("\"(PDH-CSV 4.0) (UTC)(0)\",{names}\n{}", (0..rows).map(row).collect::<String>())
}

/// Six samples 20 seconds apart for each instance, of which the last three are high.
fn get_stat(metric: &str, instances: &[(&str, &str, &str)]) -> String {
    let rows = instances.iter().flat_map(|(instance, usual, high)| {
        (0..6).rev().map(move |n| {
            let value = if n < 3 { usual } else { high };
            format!(
                "{value};14.03.2025 10:0{}:{:02};{metric};db01;VirtualMachine-vm-9;20;{instance}\n",
                n / 3,
                n % 3 * 20
            )
        })
    });
    format!("Value;Timestamp;MetricId;Entity;EntityId;IntervalSecs;Instance\n{}", rows.collect::<String>())
}

#[test]
fn a_crossing_has_its_object_onset_usual_value_peak_and_end() {
    let value = |row, column| match (row, column) {
        (20, 0) => 950.0,
        (12..36, 0) => 400.0,
        _ => 1.5,
    };
    let (report, sink) = read(&esxtop(&[DAVG, &DAVG.replace("vmhba2", "vmhba3")], 60, value));
    assert_eq!((report.format, report.events, report.samples, report.assumed_tz), (Format::Esxtop, 0, 120, None));
    let [began, ended] = &sink.measured[..] else { panic!("{:?}", sink.measured) };
    assert_eq!(
        began.text,
        "Device latency of adapter vmhba2 rose above 25 ms for 2 min: usually 1.5 ms, peak 950 ms. \
         The other active adapter in the file did not: usually 1.5 ms."
    );
    assert_eq!((began.time.to_string().as_str(), began.origin.position), ("2025-03-04T10:01:00Z", 14));
    assert_eq!((began.host.as_str(), began.severity), ("esx01", Severity::Error));
    assert_eq!(ended.time.to_string(), "2025-03-04T10:03:00Z");
}

#[test]
fn letter_case_and_separators_do_not_matter() {
    let capture = esxtop(&[DAVG, r"Physical Cpu(_Total)\% Util Time"], 12, |_, _| 95.5).replace("03/04", "03/14");
    let german = capture.replace(',', ";").replace("95.50", "95,50").replace("03/14/2025", "14.03.2025");
    assert_eq!(said(&capture).len(), 2);
    assert_eq!([said(&capture.to_lowercase()), said(&german)], [said(&capture), said(&capture)]);
}

#[test]
fn a_healthy_file_and_one_with_no_known_counter_each_say_so() {
    let (healthy, sink) = read(&esxtop(&[DAVG], 60, |row, _| if row == 9 { 80.0 } else { 1.0 }));
    assert_eq!((sink.measured, healthy.problem), (vec![], None));
    assert_eq!(
        healthy.note.unwrap(),
        "Nothing crossed a threshold in 60 samples over 5 min (device-latency). \
         Too brief to count: Device latency of adapter vmhba2 reached 80 ms at 2025-03-04T10:00:45Z."
    );
    let (unknown, _) = read(&esxtop(&[r"Power\Power Usage Now Watts"], 5, |_, _| 300.0));
    assert_eq!((unknown.format, unknown.note), (Format::Esxtop, None));
    assert!(unknown.problem.unwrap().ends_with("that has a threshold. Among its counters: Power Usage Now Watts."));
}

#[test]
fn a_counter_whose_total_is_reworded_is_named_as_left_out() {
    let report = |other: &str, total: &str| {
        let columns = [other, r"Physical Cpu(0)\% Util Time", &format!(r"Physical Cpu({total})\% Util Time")];
        read(&esxtop(&columns, 12, |_, _| 1.0)).0
    };
    let left_out = "The columns of % Util Time of Physical Cpu name no known object";
    assert!(report(DAVG, "Gesamt").note.unwrap().contains(left_out));
    assert!(report(r"Power\Watts", "Gesamt").problem.unwrap().contains(left_out));
    for total in ["_Total", "Total"] {
        assert!(report(r"Group Cpu(1:idle)\% Ready", total).note.unwrap().ends_with("(cpu-usage)."));
    }
}

#[test]
fn ready_time_is_judged_for_each_vcpu_where_the_file_allows() {
    let columns =
        [r"Group Cpu(1:idle)\% Ready", r"Group Cpu(7:hostd.2098431)\% Ready", r"Group Cpu(9:db (old))\% Ready"];
    let summed = read(&esxtop(&columns, 12, |_, _| 32.0)).1.measured;
    assert_eq!(
        summed.iter().map(|record| (&*record.entity, record.severity)).collect::<Vec<_>>(),
        [("db (old)", Severity::Warning)]
    );
    let columns = [columns[2], r"Vcpu(9:db (old):77:vmx-vcpu-0:db)\% Ready"];
    assert_eq!(said(&esxtop(&columns, 12, |_, column| [32.0, 2.0][column])), [""; 0]);

    let expected = "CPU ready time of VM db01 rose above 10% for at least 60 s: usually 0.3%, peak 45%";
    assert_eq!(
        said(&get_stat("cpu.ready.summation", &[("", "60", "9000")])),
        [format!("{expected}, summed over its vCPUs.")]
    );
    let each = [("", "90", "9030"), ("0", "60", "9000"), ("1", "30", "30")];
    assert_eq!(said(&get_stat("cpu.ready.summation", &each)), [format!("{expected}.")]);
}

#[test]
fn a_printed_table_a_chart_and_json_give_the_same_crossing() {
    let samples =
        || (0..6).map(|n| (format!("3/14/2025 10:0{}:{:02} AM", n / 3, n % 3 * 20), if n < 3 { 60 } else { 9000 }));
    let lines = |line: fn(String, i32) -> String| samples().map(|(time, value)| line(time, value)).collect::<String>();
    let printed = lines(|time, value| format!("cpu.ready.summation   {time} {value:>9} millisecond\n"));
    let rows = samples().map(|(time, value)| json!({"Value": value, "Timestamp": time, "MetricId": "cpu.ready.summation", "Entity": {"Name": "db01"}}));
    for (format, text) in [
        (
            Format::GetStat,
            format!(
                "\nMetricId   Timestamp   Value Unit   Instance\n--------   ---------   ----- ----   --------\n{printed}"
            ),
        ),
        (
            Format::VsphereChart,
            format!("Time,Usage for db01,Ready for db01\n{}", lines(|time, value| format!("{time},5,{value}\n"))),
        ),
        (Format::GetStat, json!(rows.collect::<Vec<_>>()).to_string()),
    ] {
        let (report, sink) = read(&text);
        assert_eq!((report.format, report.skipped, report.assumed_tz.as_deref()), (format, 0, Some("UTC")));
        assert!(sink.measured[0].text.contains("usually 0.3%, peak 45%"), "{:?}", sink.measured);
        assert_eq!(sink.measured[0].time.to_string(), "2025-03-14T10:01:00Z");
    }
    assert_eq!(read("Time,Reason for outage,Message\n2025-03-04 10:00:00,power,Host is down\n").0.events, 1);
}

#[test]
fn the_sibling_tools_results_are_read_as_payloads_rows_and_files() {
    let points: Vec<_> = (0..4)
        .zip([2, 2, 140, 2])
        .map(|(n, value)| json!({"timestamp_ms": 1_741_082_400_000_i64 + n * 300_000, "value": value}))
        .collect();
    let aria = json!({"resource_id": "5d1c", "metrics": {"disk:naa.600a|totalLatency_average": points}, "missing": []});
    let monitor = json!({"items": [{"name": "db01", "cpu_usage_pct": 4.0, "mem_ballooned_mb": 2048.0}], "total": 1});
    for (payload, row, expected) in [
        (
            &aria,
            &aria,
            "Total storage latency of device naa.600a rose above 25 ms for 5 min: usually 2 ms, peak 140 ms.",
        ),
        (&monitor, &monitor["items"][0], "Ballooned memory of VM db01 was above 0 MB when it was read: 2048 MB."),
    ] {
        let (options, mut sinks) = (ReadOptions::utc(NOW), [Recorder::default(), Recorder::default()]);
        assert_eq!(read_payload(payload, &options, 0, &mut sinks[0]).rejected, []);
        read_inline(std::slice::from_ref(row), &options, 0, &mut sinks[1]).unwrap();
        assert_eq!(
            [&sinks[0].measured[0].text, &sinks[1].measured[0].text, &said(&format!("{payload:#}"))[0]],
            [expected; 3]
        );
    }
    assert_eq!(read(r#"[{"ts": 1741082400, "text": "slow", "metrics": {"a": 1}}]"#).0.events, 1);
}

#[test]
fn a_number_that_reads_two_ways_follows_its_file_or_is_refused() {
    assert_eq!(number::parse("1.234,5"), Some(Number::Certain(1234.5, Some(Mark::Comma))));
    assert_eq!(number::parse("1,234,567"), Some(Number::Certain(1_234_567.0, Some(Mark::Point))));
    assert_eq!(["1,2,3", "inf", "1e99", "12 ms"].map(number::parse), [None; 4]);
    let latency = |usual, high| get_stat("disk.maxTotalLatency.latest", &[("", usual, high)]);
    assert!(said(&latency("1,5", "1.200"))[0].ends_with("usually 1.5 ms, peak 1200 ms."));
    assert_eq!(said(&latency("1,5", "1,200")), [""; 0]);
    let (report, sink) = read(&latency("1", "1,200"));
    assert!(report.problem.unwrap().contains("1,200 at line 2") && sink.measured.is_empty());
}

#[test]
fn only_esxtop_itself_settles_an_ambiguous_date() {
    let capture = esxtop(&[DAVG], 5, |_, _| 90.0);
    let day_first = ReadOptions::parse(None, Some("dmy"), None, None, NOW).unwrap();
    let day = |text: &str| read_with(text, &day_first).unwrap().1.measured[0].time.format("%m-%d");
    let saved_again = capture.replace('"', "");
    assert_eq!([day(&capture), day(&saved_again)], ["03-04", "04-03"]);
    assert_eq!(read(&saved_again).0.open_date.as_deref(), Some("03/04/2025 at line 2"));
}

#[test]
fn a_row_that_does_not_fit_its_header_is_reported_and_a_new_header_is_followed() {
    let first = esxtop(&[r"Memory\Free MBytes", DAVG], 5, |_, column| [9000.0, 1.0][column]);
    let (report, sink) = read(&format!(
        "{first}\"03/04/2025 10:00:25\",\"9000\"\n{}",
        esxtop(&[DAVG], 5, |_, _| 1.0).replace("10:", "11:")
    ));
    assert_eq!((report.samples, report.skipped, sink.measured), (10, 1, vec![]));
    assert_eq!(report.problem.unwrap(), "Line 7 has fewer cells than the header.");
}

#[test]
fn one_slow_device_is_found_among_twenty_thousand_columns() {
    let counters = ["Reads/sec", "Writes/sec", "Aborts/sec", "Average Driver MilliSec/Command"];
    let columns: Vec<_> =
        (0..20_000).map(|n| format!("Physical Disk SCSI Device(naa.6{:04})\\{}", n / 4, counters[n % 4])).collect();
    let said = said(&esxtop(&columns, 8, |row, column| if row > 3 && column == 19_999 { 300.0 } else { 0.0 }));
    assert_eq!(
        said,
        ["Device latency of device naa.64999 rose above 25 ms for at least 20 s: usually 0 ms, peak 300 ms."]
    );
}

#[test]
fn a_file_at_a_limit_is_read_and_one_past_it_is_refused() {
    let capture = esxtop(&[DAVG], 10, |_, _| 1.0);
    let outcome = |samples, record_bytes| {
        let mut options = ReadOptions::utc(NOW);
        (options.limits.samples, options.limits.record_bytes) = (samples, record_bytes);
        read_with(&capture, &options).map(|(report, _)| report.samples).map_err(|failure| failure.message)
    };
    let header = capture.find('\n').unwrap() + 1;
    assert_eq!(outcome(10, header), Ok(10));
    assert!(outcome(9, header).unwrap_err().contains("more than 9 samples"));
    assert!(outcome(10, header - 1).unwrap_err().contains("has a line of more than"));

    let (rows, mut options) = (r#"[{"name": "db01", "mem_ballooned_mb": 0}]"#, ReadOptions::utc(NOW));
    options.limits.held_bytes = rows.len();
    assert_eq!(read_with(rows, &options).unwrap().0.samples, 1);
    assert!(read_with(&format!("{rows} "), &options).unwrap_err().message.contains("of JSON, the limit"));
}

#[test]
fn rows_series_and_columns_are_limited_even_without_a_sample() {
    let capture = esxtop(&[DAVG, &DAVG.replace("vmhba2", "vmhba3")], 10, |_, _| -1.0);
    let refusal = |limit: fn(&mut Limits)| {
        let mut options = ReadOptions::utc(NOW);
        limit(&mut options.limits);
        read_with(&capture, &options).err().map(|failure| failure.message)
    };
    // esxtop ends each line with a separator.
    assert_eq!(refusal(|limits| (limits.sample_rows, limits.series, limits.columns) = (10, 2, 4)), None);
    assert!(refusal(|limits| limits.sample_rows = 9).unwrap().contains("more than 9 rows"));
    assert!(refusal(|limits| limits.series = 1).unwrap().contains("more than 1 series"));
    assert!(refusal(|limits| limits.columns = 3).unwrap().contains("3 columns"));
    let dense = format!(r#"[{{"net_kbps": [{}0]}}]"#, "0,".repeat(2_000_000));
    assert!(read_with(&dense, &ReadOptions::utc(NOW)).unwrap_err().message.contains("2000000 values"));
}

proptest! {
    #[test]
    fn any_rows_are_judged_or_reported(
        rows in r"((17000000[0-9]{2}|3/1?4/2025 10:00:[0-9]{2})([,;](-1|0|9e37|1,234|[0-9]{1,5}|cpu.ready.summation|)){2,5}\n){0,12}"
    ) {
        check_performance(rows.as_bytes());
    }
}
