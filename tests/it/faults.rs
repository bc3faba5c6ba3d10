//! When the machine or a client lets the daemon down.

use std::fs;
use std::io::Write;
use std::os::unix::net::UnixStream;

use serde_json::json;

use crate::support::{CLIENT, Mcp, Site, assert_says, contents, eventually, finish, long_log};

#[test]
fn a_write_that_does_not_fit_the_disk_leaves_nothing() {
    let site = Site::new();
    assert_eq!(finish(site.program("sh").args(["-c", "ulimit -f 40; exec \"$0\" daemon start", CLIENT]), b"").code, 0);
    let mut case = site.mcp().open("slow disk");
    let (before, large) = (contents(&site.ops("cases")), "x".repeat(60_000));
    site.write("large.log", format!("2026-03-04T10:00:02Z {large}\n"));
    let failures = [
        case.submit("monitor", json!({"summary": large})),
        case.submit("monitor", json!({"file": "large.log"})),
        case.call("record_case_hypothesis", json!({"statement": large})),
        case.mcp.call("open_case", json!({"summary": "s", "determined_by": large})),
    ];
    failures.into_iter().for_each(|failure| assert_says(&failure.unwrap_err()["hint"], "Free some space"));
    assert_eq!(contents(&site.ops("cases")), before);
    assert_eq!(fs::read_dir(site.ops("cases")).unwrap().count(), 1);
    assert_eq!(case.evidence(&["monitor", "aria"]), "probable");
}

#[test]
fn a_vanished_home_is_an_error_and_not_an_empty_one() {
    let site = Site::new();
    let mut case = site.mcp().open("slow disk");
    fs::rename(site.path("ops"), site.path("unmounted")).unwrap();
    let open = json!({"summary": "s", "determined_by": "d"});
    for (tool, arguments) in [("list_cases", json!({})), ("get_case_knowledge", json!({})), ("open_case", open)] {
        assert_says(&case.mcp.call(tool, arguments).unwrap_err()["error"], "OPS_HOME");
    }
    assert!(!site.path("ops").exists());
    fs::rename(site.path("unmounted"), site.path("ops")).unwrap();
    assert_eq!(case.evidence(&["monitor"]), "candidate");
}

#[test]
fn a_pipe_in_place_of_a_file_is_a_problem_and_not_a_wait() {
    let site = Site::new();
    let mut case = site.mcp().open("slow disk");
    fs::create_dir(site.ops("knowledge")).unwrap();
    let pipes = [case.dir.join("evidence/E001.json"), site.ops("knowledge/pipe.md")];
    assert_eq!(finish(site.program("mkfifo").args(pipes), b"").code, 0);
    std::os::unix::fs::symlink(site.ops("knowledge"), site.ops("knowledge/loop")).unwrap();
    assert_says(&case.ok("get_case", json!({}))["problem"], "not a regular file");
    assert_says(&case.mcp.ok("get_case_knowledge", json!({}))["unreadable"], "pipe.md");
}

#[test]
fn two_daemons_writing_one_case_lose_nothing_and_reuse_no_id() {
    let site = Site::new();
    let other_host = Site::new().with("OPS_HOME", site.ops("").to_str().unwrap());
    let mut case = site.mcp().open("slow disk");
    std::thread::scope(|scope| {
        for mut mcp in [site.mcp(), other_host.mcp(), other_host.mcp()] {
            let id = &case.id;
            scope.spawn(move || {
                for _ in 0..10 {
                    mcp.ok("record_case_gap", json!({"case_id": id, "what": "w", "why": "w", "how_to_close": "h"}));
                    mcp.ok(
                        "submit_case_evidence",
                        json!({"case_id": id, "source_skill": "aria", "source_tool": "t", "summary": ""}),
                    );
                }
            });
        }
    });
    let shown = case.ok("get_case", json!({}));
    assert_eq!([&shown["gap_count"], &shown["evidence_count"]], [30, 30]);
}

#[test]
fn a_long_read_reports_progress_delays_nobody_and_stops_when_its_caller_does() {
    let site = Site::new();
    let call = json!({"name": "build_incident_timeline", "arguments": {"files": long_log(&site)}, "_meta": {"progressToken": 1}});
    for (round, cancels) in [(1, true), (2, false)] {
        let mut mcp = site.mcp();
        let id = mcp.send("tools/call", call.clone());
        assert!(mcp.notification("notifications/progress")["total"].as_f64() > Some(1e9));
        mcp.ok("list_cases", json!({}));
        if cancels {
            mcp.cancel(id);
        } else {
            mcp.child.kill().unwrap();
        }
        eventually("the call ends", || site.audit("build_incident_timeline").len() == round);
        assert_eq!(site.audit("build_incident_timeline")[round - 1]["status"], "interrupted");
    }
}

#[test]
fn a_client_that_stops_reading_or_never_speaks_holds_up_nothing() {
    let site = Site::new();
    let socket = site.status()["daemon"]["socket"].take();
    let connect = || UnixStream::connect(socket.as_str().unwrap()).unwrap();
    let (_silent, mut deaf) = (connect(), connect());
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    for id in 0..100 {
        writeln!(deaf, "{}", json!({"jsonrpc": "2.0", "id": id, "method": "tools/list", "params": {"_meta": meta}}))
            .unwrap();
    }
    assert_eq!(Mcp::start(site.program(CLIENT).arg("mcp")).ok("list_cases", json!({}))["total"], 0);
    assert_says(&site.run(&["daemon", "stop"]).stdout, "Stopped");
}
