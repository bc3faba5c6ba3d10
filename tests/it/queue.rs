//! Large calls take turns, and small ones pass them.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::{Mcp, Site, assert_says, eventually, long_log};

const TRIAGE: &str = "build_incident_timeline";
const LINE: &str =
    "2026-03-04T10:00:00Z cpu1:2097)netschedHClk: NetSchedHClkNotify:4871: vmnic2: link down notification\n";

fn load_becomes(site: &Site, running: usize, waiting: usize) {
    eventually(&format!("{running} run and {waiting} wait"), || {
        let daemon = site.status()["daemon"].take();
        daemon["large_calls_running"] == running && daemon["large_calls_waiting"] == waiting
    });
}

/// Two calls that go on for as long as a test needs them.
fn fill_the_queue(site: &Site) -> [Mcp; 2] {
    let files = long_log(site);
    let mut callers = [site.mcp(), site.mcp()];
    callers.iter_mut().for_each(|mcp| _ = mcp.begin(TRIAGE, json!({"files": files})));
    load_becomes(site, 2, 0);
    callers
}

/// Reads progress until the call is told that it is behind so many.
fn is_told(mcp: &mut Mcp, ahead: usize) -> Value {
    loop {
        let note = mcp.notification("notifications/progress");
        if note["message"] == format!("Waiting for its turn, behind {ahead} large calls") {
            return note;
        }
    }
}

#[test]
fn large_calls_wait_in_order_and_are_told_so() {
    let site = Site::with_audit_log();
    let [first, _second] = fill_the_queue(&site);
    // This one is small until it is unpacked.
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(LINE.repeat(90_000).as_bytes()).unwrap();
    site.write("packed.gz", packed.finish().unwrap());
    let (mut third, mut fourth) = (site.mcp(), site.mcp());
    let given_up = third.begin(TRIAGE, json!({"files": ["long.log"]}));
    is_told(&mut third, 2);
    fourth.begin(TRIAGE, json!({"files": ["packed.gz"]}));
    let earlier = is_told(&mut fourth, 3);
    assert_says(&site.run(&["status", "--text"]).stdout, "2 large calls running, 2 waiting");

    third.cancel(given_up);
    assert!(is_told(&mut fourth, 2)["progress"].as_f64() > earlier["progress"].as_f64());
    eventually("it is audited", || site.audit(TRIAGE).len() == 1);
    assert_eq!(site.audit(TRIAGE)[0]["status"], "interrupted");
    drop(first);
    assert_eq!(Mcp::outcome(&fourth.response()).unwrap()["inputs"][0]["events"], 90_000);
    load_becomes(&site, 1, 0);
}

#[test]
fn every_kind_of_large_call_waits_while_small_ones_go_ahead() {
    let site = Site::new();
    site.write("small.log", LINE);
    let [mut small, mut large] = ["a small case", "a large case"].map(|summary| site.mcp().open(summary));
    large.submit("log-insight", json!({"file": "small.log"})).unwrap();
    let rows = "evidence/E001.rows.jsonl";
    std::fs::write(large.dir.join(rows), large.text(rows).repeat(60_000)).unwrap();
    let running = fill_the_queue(&site);

    let (files, case) = (json!({"files": ["long.log"]}), json!({"case_id": large.id}));
    let submission =
        json!({"case_id": large.id, "source_skill": "aria", "source_tool": "t", "summary": "", "file": "long.log"});
    let cancelled = [
        ("search_events", &files),
        ("inspect_host", &files),
        ("submit_case_evidence", &submission),
        ("export_case", &case),
    ];
    let kept = [("search_events", &case), ("plan_case", &case), ("record_case_timeline", &case), ("plan_case", &case)];
    let [cancelled, mut kept] = [cancelled, kept].map(|calls| {
        let mut mcp = site.mcp();
        calls.into_iter().for_each(|(tool, arguments)| _ = mcp.begin(tool, arguments.clone()));
        mcp
    });
    load_becomes(&site, 2, 8);

    assert_eq!(small.mcp.ok(TRIAGE, json!({"files": ["small.log"]}))["event_count"], 1);
    small.submit("log-insight", json!({"file": "small.log"})).unwrap();
    for tool in ["record_case_timeline", "plan_case", "search_events", "export_case", "close_case"] {
        small.ok(tool, json!({}));
    }
    large.ok("grade_case", json!({}));
    load_becomes(&site, 2, 8);

    drop(cancelled);
    load_becomes(&site, 2, 4);
    drop(running);
    (0..4).for_each(|_| _ = Mcp::outcome(&kept.response()).unwrap());
    load_becomes(&site, 0, 0);
}
