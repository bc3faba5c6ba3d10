//! What the MCP specification asks of subscriptions, progress, error codes and a client's name.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};

use rustix::process::Signal;
use serde_json::{Value, json};
use vmware_debug::protocol::{STOPPING, VERSION};

use crate::support::{CLIENT, Lines, Mcp, Site, assert_says, eventually, signal};

const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";

/// `params` as the revision without a handshake sends them.
fn from_client(name: &str, mut params: Value) -> Value {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": {"name": name, "version": "1"},
    });
    params
}

fn without_handshake(site: &Site) -> Mcp {
    Mcp::spawn(site.program(CLIENT).arg("mcp"))
}

fn socket(site: &Site) -> String {
    site.status()["daemon"]["socket"].as_str().unwrap().into()
}

#[test]
fn a_listener_is_acknowledged_once_and_catches_up_after_each_restart() {
    let site = Site::new();
    let mut case = site.mcp().open("slow disk");
    let (uri, mut listener) = (format!("case://{}", case.id), without_handshake(&site));
    let filter = json!({"notifications": {"resourceSubscriptions": [uri]}});
    let id = listener.send("subscriptions/listen", from_client("test", filter));
    assert_eq!(listener.lines.json()["method"], "notifications/subscriptions/acknowledged");
    let expect_update = || {
        let told = listener.lines.json();
        assert_eq!(told["method"], "notifications/resources/updated", "{told}");
        assert_eq!((&told["params"]["uri"], &told["params"]["_meta"][SUBSCRIPTION_ID]), (&json!(uri), &json!(id)));
    };
    for ending in [Signal::KILL, Signal::TERM] {
        signal(site.daemon_pid(), ending);
        expect_update();
    }
    case.evidence(&["monitor"]);
    expect_update();
}

#[test]
fn a_stopping_daemon_ends_a_subscription_on_its_socket_with_a_result() {
    let site = Site::new();
    let mut stream = UnixStream::connect(socket(&site)).unwrap();
    let params = from_client("test", json!({"notifications": {"resourceSubscriptions": ["case://a"]}}));
    writeln!(stream, "{}", json!({"jsonrpc": "2.0", "id": 4, "method": "subscriptions/listen", "params": params}))
        .unwrap();
    let lines = Lines::of(stream.try_clone().unwrap());
    assert_eq!(lines.json()["method"], "notifications/subscriptions/acknowledged");
    site.run(&["daemon", "stop"]);
    assert_eq!(lines.json()["result"]["_meta"][SUBSCRIPTION_ID], 4);
}

#[test]
fn progress_only_rises_while_a_call_goes_from_daemon_to_daemon() {
    let site = Site::new();
    let socket = socket(&site);
    site.run(&["daemon", "stop"]);
    let listener = UnixListener::bind(&socket).unwrap();
    let refusal = |code: i32| json!({"jsonrpc": "2.0", "id": 1, "error": {"code": code, "message": "stopping"}});
    let daemons = [
        (vec![1, 5], None),
        (vec![], Some(refusal(STOPPING))),
        // The code of earlier releases.
        (vec![], Some(refusal(-32090))),
        (vec![2, 5, 7], Some(json!({"jsonrpc": "2.0", "id": 1, "result": {}}))),
    ];
    let serving = std::thread::spawn(move || {
        for (steps, answer) in daemons {
            let mut stream = listener.accept().unwrap().0;
            let mut received = BufReader::new(stream.try_clone().unwrap()).lines();
            received.next();
            writeln!(stream, "{}", json!({"version": VERSION, "pid": 1})).unwrap();
            received.next();
            let note = |step| json!({"jsonrpc": "2.0", "method": "notifications/progress", "params": {"progressToken": "t", "progress": step}});
            steps.into_iter().map(note).chain(answer).for_each(|message| writeln!(stream, "{message}").unwrap());
        }
    });
    let mut mcp = without_handshake(&site);
    mcp.send("tools/call", json!({"name": "list_cases", "_meta": {"progressToken": "t"}}));
    assert_eq!([(); 3].map(|()| mcp.lines.json()["params"]["progress"].take()), [1, 5, 7]);
    assert_eq!(mcp.lines.json()["result"], json!({}));
    serving.join().unwrap();
}

#[test]
fn a_call_to_a_stopping_daemon_gets_a_code_outside_the_reserved_range() {
    let site = Site::new();
    let mut case = site.mcp().open("slow disk");
    let (pid, socket) = (site.daemon_pid(), socket(&site));
    let mut stream = UnixStream::connect(&socket).unwrap();
    let lines = Lines::of(stream.try_clone().unwrap());
    let params = from_client("test", json!({"name": "list_cases"}));
    let mut call = |id: u32| {
        writeln!(stream, "{}", json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params})).unwrap();
        lines.json()
    };
    assert!(call(1)["result"].is_object());
    // A write that waits for this lock keeps the daemon draining.
    let lock = case.dir.join(".ledger.lock");
    std::fs::write(&lock, "pid 1 on elsewhere since noon (token 0)\n").unwrap();
    case.mcp.send("tools/call", json!({"name": "grade_case", "arguments": {"case_id": case.id}}));
    case.ok("get_case", json!({}));
    signal(pid, Signal::TERM);
    eventually("the daemon is draining", || !std::path::Path::new(&socket).exists());
    assert!(!(-32768..=-32000).contains(&call(2)["error"]["code"].as_i64().unwrap()));
    std::fs::remove_file(lock).unwrap();
}

#[test]
fn an_unknown_tool_is_a_protocol_error_and_a_renamed_one_is_a_result() {
    let site = Site::new();
    let call = json!({"name": "list_caves"});
    for (mut mcp, params) in [(site.mcp(), call.clone()), (without_handshake(&site), from_client("test", call))] {
        let error = mcp.request("tools/call", params)["error"].take();
        assert_eq!((&error["code"], &error["data"]["kind"]), (&json!(-32602), &json!("input")));
        assert_says(&error["message"], "list_caves");
        assert_says(&error["message"], "The tools are");
    }
    assert_says(&site.mcp().call("case_list", json!({})).unwrap_err()["hint"], "now called list_cases");
}

#[test]
fn the_audit_row_names_the_client_of_each_request_and_policy_does_not_heed_it() {
    let site = Site::new().with("VMWARE_MAX_TOOL_CALLS", "4");
    let mut mcp = without_handshake(&site);
    let long = "x".repeat(100_000);
    for name in ["claude-code", "a\u{1b}\n\u{202e}b password=hunter2", &long, "mcp", "another"] {
        mcp.request("tools/call", from_client(name, json!({"name": "list_cases"})));
    }
    let mut shaken = site.mcp();
    site.run(&["daemon", "stop"]);
    shaken.ok("list_cases", json!({}));
    let rows = site.audit("list_cases");
    let agents: Vec<_> = rows.iter().map(|row| row["agent"].as_str().unwrap()).collect();
    assert_eq!(
        agents,
        ["claude-code", "a   b password=***", &format!("{}…", &long[..61]), "unknown", "another", "test"]
    );
    assert_eq!(rows[4]["status"], "budget_exceeded");
}
