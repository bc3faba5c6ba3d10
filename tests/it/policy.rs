//! The audit log, deny rules and budgets.

use serde_json::json;

use crate::support::{CLIENT, Mcp, Site, assert_says, contents};

#[test]
fn policy_variables_belong_to_each_caller() {
    let site = Site::new();
    site.write("ops/rules.yaml", "deny: [{name: freeze, operations: ['case_l*'], reason: change freeze}]");
    let variables = [
        ("VMWARE_POLICY_DISABLED", "1"),
        ("VMWARE_RUNAWAY_MAX", "1"),
        ("CODEX_SESSION", "x"),
        ("VMWARE_AUDIT_RATIONALE", "INC-7"),
    ];
    let mut starter = Mcp::start(site.program(CLIENT).arg("mcp").envs(variables));
    starter.ok("list_cases", json!({}));
    assert_says(&starter.call("list_cases", json!({})).unwrap_err(), "loop");
    assert_says(&site.mcp().call("list_cases", json!({})).unwrap_err(), "change freeze");
    assert!(site.mcp().request("resources/list", json!({}))["error"].is_object());
    assert_eq!(site.run(&["case", "list"]).code, 1);

    let rows = site.audit("list_cases");
    let column = |name: &str| rows.iter().map(|row| row[name].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(column("status"), ["ok_bypassed", "budget_exceeded_bypassed", "denied", "denied"]);
    assert_eq!(column("agent"), ["codex", "codex", "test", "unknown"]);
    assert_eq!(column("rationale"), ["INC-7", "INC-7", "", ""]);
    assert_eq!(column("surface")[2..], ["mcp-stdio", "cli"]);
}

#[test]
fn a_budget_outlives_the_daemon() {
    let site = Site::new().with("VMWARE_MAX_TOOL_CALLS", "1");
    let mut mcp = site.mcp();
    mcp.ok("list_cases", json!({}));
    site.run(&["daemon", "stop"]);
    assert_says(&mcp.call("list_cases", json!({})).unwrap_err(), "budget");
}

#[test]
fn broken_rules_deny_everything_until_they_are_mended() {
    let site = Site::new();
    let mut mcp = site.mcp();
    site.write("ops/rules.yaml", "deny: [unclosed");
    assert_says(&mcp.call("list_cases", json!({})).unwrap_err()["error"], "rules.yaml");
    assert_says(&site.audit("list_cases")[0]["result"], "rules_unreadable");
    assert_says(&site.run(&["doctor"]).stdout, "Correct or remove that file");
    site.write("ops/rules.yaml", "deny: []");
    mcp.ok("list_cases", json!({}));
}

#[test]
fn credentials_reach_no_file_and_event_text_only_the_case() {
    let site = Site::new();
    let mut case = site.mcp().open("slow disk");
    let rows = json!([{"ts": 1_772_618_400, "text": "scsi abort event-canary, token=secret-canary"}]);
    let reply = case.submit("monitor", json!({"payload": rows, "query": {"vc_password": "secret-canary"}})).unwrap();
    assert_eq!(reply["redacted"], 2);
    case.ok("record_case_hypothesis", json!({"statement": "https://root:secret-canary@vc.example/sdk is wrong"}));
    case.submit("monitor", json!({"payload": rows, "colour": "red"})).unwrap_err();
    case.ok("record_case_timeline", json!({}));
    case.ok("get_case", json!({"evidence_id": "E001"}));
    case.mcp.ok("build_incident_timeline", json!({"events": rows}));
    case.mcp.call("build_incident_timeline", json!({"events": [{"text": "event-canary"}]})).unwrap_err();
    site.run(&["daemon", "stop"]);

    for (name, bytes) in contents(&site.path("")) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("secret-canary"), "{}", name.display());
        assert!(!text.contains("event-canary") || name.starts_with("ops/cases"), "{}", name.display());
    }
    assert_eq!(site.audit("submit_case_evidence")[1]["status"], "error");
}

#[test]
fn an_old_database_gains_its_columns_and_an_unusable_one_fails_no_call() {
    let site = Site::new();
    let columns = "id INTEGER PRIMARY KEY, ts, skill, tool, params, result, status, duration_ms, agent, workflow_id, user, risk_level";
    rusqlite::Connection::open(site.ops("audit.db"))
        .unwrap()
        .execute(&format!("CREATE TABLE audit_log ({columns})"), [])
        .unwrap();
    site.run(&["case", "list"]).json();
    assert_eq!(site.audit("list_cases")[0]["surface"], "cli");

    let site = Site::new();
    site.write("ops/audit.db", "not a database, and long enough for SQLite to notice");
    site.run(&["case", "list"]).json();
    assert_says(&site.run(&["doctor"]).stdout, "unaudited");
}
