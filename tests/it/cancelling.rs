//! A call stops however its caller goes, is audited, and leaves nothing half done.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{CLIENT, Mcp, Site, assert_says, contents, eventually, long_log};

const TRIAGE: &str = "build_incident_timeline";

fn connect(site: &Site) -> UnixStream {
    UnixStream::connect(site.status()["daemon"]["socket"].as_str().unwrap()).unwrap()
}

/// A request that needs no handshake.
fn triage_of(site: &Site, names: &[String]) -> Value {
    let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let files: Vec<_> = names.iter().map(|name| site.path(name)).collect();
    let params = json!({"name": TRIAGE, "arguments": {"files": files}, "_meta": meta});
    json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": params})
}

fn post(site: &Site, headers: &str, body: &Value) -> UnixStream {
    let (mut stream, body) = (connect(site), body.to_string());
    let usual = "Host: localhost\r\nConnection: close\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream";
    write!(stream, "POST /mcp HTTP/1.1\r\n{usual}\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    stream
}

/// Once a large call is running, `leave` must end it.
#[track_caller]
fn is_stopped_by(site: &Site, tool: &str, leave: impl FnOnce()) {
    let calls = site.audit(tool).len();
    eventually("it runs", || site.status()["daemon"]["large_calls_running"] == 1);
    leave();
    eventually("it ends", || site.audit(tool).len() > calls);
    assert_eq!(site.audit(tool)[calls]["status"], "interrupted");
}

#[test]
fn a_call_stops_with_its_command_its_socket_or_the_host_of_its_proxy() {
    let site = Site::with_audit_log();
    let files = long_log(&site);
    let mut command = site.program(CLIENT).arg("triage").args(&files).spawn().unwrap();
    is_stopped_by(&site, TRIAGE, || command.kill().unwrap());
    command.wait().unwrap();

    let mut socket = connect(&site);
    writeln!(socket, "{}", triage_of(&site, &files)).unwrap();
    is_stopped_by(&site, TRIAGE, || drop(socket));

    let mut proxy = site.program(CLIENT).arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut pipes = (proxy.stdin.take().unwrap(), proxy.stdout.take());
    writeln!(pipes.0, "{}", triage_of(&site, &files)).unwrap();
    is_stopped_by(&site, TRIAGE, || drop(pipes));
    proxy.wait().unwrap();
}

#[test]
fn a_script_that_has_only_finished_sending_gets_its_answer() {
    let site = Site::new();
    site.write("one.log", "2026-03-04T10:00:00Z a line\n".repeat(2000));
    let (mut socket, mut answer) = (connect(&site), String::new());
    writeln!(socket, "{}", triage_of(&site, &["one.log".into()])).unwrap();
    socket.shutdown(Shutdown::Write).and_then(|()| socket.read_to_string(&mut answer)).unwrap();
    assert_eq!(Mcp::outcome(&serde_json::from_str(&answer).unwrap()).unwrap()["inputs"][0]["events"], 2000);
}

#[test]
fn a_call_stops_with_its_http_request_in_a_session_or_outside_one() {
    let site = Site::with_audit_log();
    let mut call = triage_of(&site, &long_log(&site));
    let alone = post(
        &site,
        &format!("MCP-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: {TRIAGE}\r\n"),
        &call,
    );
    is_stopped_by(&site, TRIAGE, || drop(alone));

    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
    let greeting = post(&site, "", &json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}));
    let lines: Vec<_> = BufReader::new(greeting).lines().map(Result::unwrap).collect();
    let session = format!("{}\r\n", lines.iter().find(|line| line.starts_with("mcp-session-id:")).unwrap());
    post(&site, &session, &json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))
        .read_to_end(&mut Vec::new())
        .unwrap();
    call["params"]["_meta"] = json!({});
    let in_session = post(&site, &session, &call);
    is_stopped_by(&site, TRIAGE, || drop(in_session));
}

#[test]
fn a_cancelled_submission_or_export_leaves_nothing() {
    let site = Site::new();
    long_log(&site);
    site.write("small.log", "2026-03-04T10:00:00Z a line\n");
    let mut case = site.mcp().open("slow disk");
    case.submit("aria", json!({"file": "small.log"})).unwrap();
    let rows = "evidence/E001.rows.jsonl";
    fs::write(case.dir.join(rows), case.text(rows).repeat(300_000)).unwrap();
    let before = contents(&site.ops("cases"));
    let calls = [
        (
            "submit_case_evidence",
            json!({"case_id": case.id, "source_skill": "aria", "source_tool": "t", "summary": "", "file": "long.log"}),
        ),
        ("export_case", json!({"case_id": case.id})),
        ("export_case", json!({"case_id": case.id, "anonymize": true})),
    ];
    for (tool, arguments) in calls {
        let mut mcp = site.mcp();
        let id = mcp.begin(tool, arguments);
        is_stopped_by(&site, tool, || mcp.cancel(id));
        assert!(contents(&site.ops("cases")) == before && contents(&site.ops("exports")).is_empty(), "{tool}");
    }
    assert_eq!(case.submit("monitor", json!({})).unwrap()["evidence_id"], "E002");
}

#[test]
fn a_case_whose_opening_is_cancelled_goes_unless_someone_has_edited_it() {
    let site = Site::with_audit_log();
    long_log(&site);
    site.write("small.log", "2026-03-04T10:00:00Z a line\n");
    let folders = || -> Vec<PathBuf> {
        fs::read_dir(site.ops("cases")).into_iter().flatten().map(|e| e.unwrap().path()).collect()
    };
    for is_edited in [false, true] {
        let mut mcp = site.mcp();
        let id = mcp.begin(
            "open_case",
            json!({"summary": "s", "determined_by": "d", "files": ["small.log", "0.log", "1.log"]}),
        );
        eventually("the first file is stored", || folders().iter().any(|dir| dir.join("evidence/E001.json").exists()));
        if is_edited {
            fs::write(folders()[0].join("notes.txt"), "mine").unwrap();
        }
        is_stopped_by(&site, "open_case", || mcp.cancel(id));
        assert_eq!(folders().len(), usize::from(is_edited));
    }
    assert_says(&fs::read_to_string(folders()[0].join("gaps.json")).unwrap(), "The opening was cancelled");
}
