//! A case's events are analysed once, the result is never stale, and nobody else waits for it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Case, Site, assert_says, eventually};

const LINK_DOWN: &str = "\
2026-03-04T10:30:00Z cpu1:2097)netschedHClk: NetSchedHClkNotify:4871: vmnic2: link down notification
2026-03-04T10:30:09Z cpu1:2097)WARNING: NFS: 338: Lost connection to the server nas01 mount point /vol/a
";
const ROWS: &str = "evidence/E001.rows.jsonl";

/// A case with a log that is too long for `grade_case` to analyse.
fn case_with_a_log(site: &Site) -> Case {
    let quiet = |n| format!("2026-03-04T10:{:02}:{:02}Z cpu7:2097868)Vol3: 4437: routine step {n}\n", n / 200, n % 60);
    site.write("vmkernel.log", (0..5000).map(quiet).collect::<String>() + LINK_DOWN);
    let mut case = site.mcp().open("something is wrong");
    case.submit("log-insight", json!({"file": "vmkernel.log"})).unwrap();
    case
}

fn replace(case: &Case, name: &str, old: &str, new: &str) {
    assert_says(&case.text(name), old);
    fs::write(case.dir.join(name), case.text(name).replace(old, new)).unwrap();
}

fn timeline(case: &mut Case) -> Value {
    case.ok("record_case_timeline", json!({}))
}

fn report(site: &Site, case: &Case) -> String {
    site.run(&["case", "report", &case.id]).stdout
}

#[cfg(target_os = "linux")]
#[test]
fn unchanged_evidence_is_read_once_even_by_two_calls_at_once() {
    let site = Site::new();
    let (mut case, io) = (case_with_a_log(&site), format!("/proc/{}/io", site.daemon_pid()));
    let rows = case.text(ROWS).repeat(10);
    fs::write(case.dir.join(ROWS), &rows).unwrap();
    let bytes_read = || fs::read_to_string(&io).unwrap().split_whitespace().nth(1).unwrap().parse::<usize>().unwrap();
    let start = bytes_read();
    let readings = || (bytes_read() - start) / rows.len();

    let mut both = [site.mcp(), site.mcp()];
    both.iter_mut().for_each(|mcp| _ = mcp.begin("record_case_timeline", json!({"case_id": case.id})));
    let [one, other] = both.map(|mut mcp| mcp.response()["result"].take());
    assert_says(&one, "vmnic2");
    assert_eq!((one, readings()), (other, 1));

    case.ok("record_case_gap", json!({"what": "w", "why": "w", "how_to_close": "h"}));
    assert_says(&timeline(&mut case), "vmnic2");
    assert_eq!(case.ok("plan_case", json!({}))["category"], "network");
    case.ok("grade_case", json!({}));
    assert_says(&case.text("plan.jsonl"), r#""category":"network""#);
    assert_eq!(readings(), 1);
    // A report also sums the files.
    (0..3).for_each(|_| assert_says(&report(&site, &case), "vmnic2"));
    assert_eq!(readings(), 2);
}

#[test]
fn every_edit_that_bears_on_an_analysis_is_in_the_next_one() {
    let site = Site::new();
    let mut case = case_with_a_log(&site);
    assert_says(&report(&site, &case), "vmnic2");
    for (old, new) in [("vmnic2", "vmnic3"), ("vmnic3", "vmnic4"), ("vmnic4", "vmnic5")] {
        replace(&case, ROWS, old, new);
        assert_says(&timeline(&mut case)["incidents"], new);
        assert_says(&case.ok("plan_case", json!({}))["incident"], new);
        assert_says(&report(&site, &case), new);
    }
    assert_says(&report(&site, &case), "after the write at");

    replace(&case, "evidence/E001.json", r#""clock_skew_s": null"#, r#""clock_skew_s": 60"#);
    assert_says(&report(&site, &case), "10:29:00");

    let event = json!({"ts": "2026-03-04T12:00:00Z", "severity": "error", "text": "flux capacitor alpha has melted"});
    case.submit("monitor", json!({"payload": [event]})).unwrap();
    assert_eq!(timeline(&mut case)["event_count"], 5003);
    replace(&case, "evidence/E002.json", "alpha", "gamma");
    timeline(&mut case);
    assert_says(&case.text("timeline.md"), "capacitor gamma");

    for says in ["The flux is gone.", "The flux is lost."] {
        let rule = format!(
            "rules:\n- {{id: site.flux, match: 'flux capacitor', component: nic, role: fault, impact: outage, says: {says}}}\n"
        );
        site.write("ops/investigation/symptoms.yaml", rule);
        assert_says(&case.ok("record_case_timeline", json!({"full": true})), says);
    }

    case.ok("amend_case", json!({"reason": "another host", "retract_evidence": ["E001"]}));
    assert_eq!(timeline(&mut case)["event_count"], 1);
    fs::remove_file(case.dir.join("evidence/E002.json")).unwrap();
    assert_eq!(timeline(&mut case)["event_count"], 0);
}

#[test]
fn other_options_get_an_answer_of_their_own() {
    let site = Site::new();
    let mut case = case_with_a_log(&site);
    let plain = timeline(&mut case);
    for options in
        [json!({"bin_seconds": 7}), json!({"ignore": ["vmnic2"]}), json!({"tz": "+05:30"}), json!({"about": ["esx09"]})]
    {
        assert_ne!(case.ok("record_case_timeline", options.clone()), plain, "{options}");
        assert_eq!(timeline(&mut case), plain, "{options}");
    }
}

#[test]
fn a_grade_is_recorded_while_an_analysis_runs() {
    let site = Site::new();
    let mut case = case_with_a_log(&site);
    fs::write(case.dir.join(ROWS), case.text(ROWS).repeat(20)).unwrap();
    for id in (2..100).map(|n| format!("E{n:03}")) {
        fs::hard_link(case.dir.join(ROWS), case.dir.join(ROWS.replace("E001", &id))).unwrap();
        fs::write(case.dir.join(format!("evidence/{id}.json")), case.text("evidence/E001.json").replace("E001", &id))
            .unwrap();
    }
    for tool in ["plan_case", "record_case_timeline", "close_case"] {
        let mut other = site.mcp();
        let id = other.begin(tool, json!({"case_id": case.id}));
        other.notification("notifications/progress");
        assert_eq!(case.ok("grade_case", json!({}))["recorded"], true);
        other.cancel(id);
        eventually("the call ends", || !site.audit(tool).is_empty());
        assert_eq!(site.audit(tool)[0]["status"], "interrupted");
    }
    assert_says(&case.text("timeline.md"), "Not built yet");
}

#[test]
fn a_header_is_no_unreadable_row() {
    let site = Site::new();
    let mut case = site.mcp().open("slow disk");
    site.write("whole.csv", "Time,Message\n2026-03-04T10:00:00Z,a\n");
    site.write("whole.json", r#"{"total": 1, "items": [{"ts": "2026-03-04T10:00:01Z", "text": "b"}]}"#);
    site.write("flawed.csv", "Time,Message\n2026-03-04T10:00:02Z,c\nyesterday,d\n");
    for (file, rejected) in [("whole.csv", 0), ("whole.json", 0), ("flawed.csv", 1)] {
        case.submit("monitor", json!({"file": file})).unwrap();
        assert_eq!(timeline(&mut case)["rejected_total"], rejected, "{file}");
    }
    assert_says(&timeline(&mut case)["rejected"], "flawed.csv:3");
}
