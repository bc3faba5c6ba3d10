//! Input just inside and just past each limit, with the daemon's memory capped. The limits on files that would take
//! minutes to reach are tested beside the readers, with lowered values.

use serde_json::{Value, json};

use crate::support::{CLIENT, Case, Site, assert_says, finish};

const T0: i64 = 1_772_618_400;

/// A case whose daemon may map at most 2 GiB of data.
fn capped(site: &Site) -> Case {
    assert_eq!(
        finish(site.program("sh").args(["-c", "ulimit -d 2097152; exec \"$0\" daemon start", CLIENT]), b"").code,
        0
    );
    site.mcp().open("slow disk")
}

#[test]
fn free_text_may_have_64_kib_and_the_reply_stays_small() {
    let site = Site::new();
    let mut case = capped(&site);
    let text = |bytes: usize| "延".repeat(bytes / 3) + &"x".repeat(bytes % 3);
    assert!(case.ok("record_case_hypothesis", json!({"statement": text(65_536)})).to_string().len() < 10_240);
    assert_says(&case.call("record_case_hypothesis", json!({"statement": text(65_537)})).unwrap_err(), "64 KiB");
    assert_eq!(case.ok("get_case", json!({"detail": true}))["hypotheses"][1]["statement"], text(65_536));
}

#[test]
fn a_message_may_have_16_mib() {
    let site = Site::new();
    let mut case = capped(&site);
    let mut send = |size: usize| {
        let frame = r#"{"jsonrpc":"2.0","method":"tools/call","params":{"name":"open_case","arguments":{"summary":"@"}},"id":"big"}"#;
        case.mcp.send_line(&frame.replace('@', &"x".repeat(size - frame.len())));
        let response = case.mcp.response();
        assert_eq!(response["id"], "big");
        response
    };
    assert_says(&send(16 << 20)["result"], "64 KiB");
    assert_says(&send((16 << 20) + 1)["error"], "16 MiB");
    assert_says(&send(20_000_000)["error"], "`files`");
}

#[test]
fn the_deepest_payload_that_is_taken_can_be_read_back() {
    let site = Site::new();
    let mut case = capped(&site);
    let nested = |depth: usize| (1..depth).fold(json!({}), |inner, _| json!({"a": inner}));
    case.submit("monitor", json!({"payload": nested(124)})).unwrap();
    assert_eq!(case.live_grade(), "candidate");
    for depth in [125, 300] {
        let response = case
            .mcp
            .request("tools/call", json!({"name": "submit_case_evidence", "arguments": {"payload": nested(depth)}}));
        assert_says(&response["error"], "128");
    }
}

#[test]
fn extreme_times_and_widths_are_answered() {
    let site = Site::new();
    let mut mcp = capped(&site).mcp;
    let month = json!({"events": [{"ts": T0}, {"ts": T0 + 30 * 86_400}], "bin_seconds": 0.001});
    assert_eq!(mcp.ok("build_incident_timeline", month)["binning"]["bins"], 2_592_000_001_u64);
    let events: Vec<Value> =
        (0..50).map(|n| json!({"ts": T0 + n})).chain([json!({"ts": "9999-01-01T00:00:00Z"})]).collect();
    match mcp.call("build_incident_timeline", json!({"events": events})) {
        Ok(triage) => assert!(triage["binning"]["bins"].as_u64() < Some(100), "{triage}"),
        Err(failure) => assert_says(&failure, "event[50]"),
    }
}

#[test]
fn yaml_that_expands_or_is_too_large_is_refused() {
    let site = Site::new();
    let mut mcp = capped(&site).mcp;
    let levels = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1));
    let bomb = format!("a0: &a0 [x, x]\n{}", levels.collect::<String>());
    let padded = |size: usize| format!("id: e{size}\n#{}", "x".repeat(size))[..size].to_owned();
    for (name, text) in [("bomb", bomb.clone()), ("within", padded(1 << 20)), ("past", padded((1 << 20) + 1))] {
        site.write(&format!("ops/knowledge/kb/{name}.yaml"), text);
    }
    std::fs::File::create(site.ops("knowledge/kb/huge.md")).unwrap().set_len((256 << 20) + 1).unwrap();
    let library = mcp.ok("get_case_knowledge", json!({}));
    assert_eq!(library["entries"], 1);
    ["bomb.yaml", "1 MiB", "256 MiB"].into_iter().for_each(|named| assert_says(&library["unreadable"], named));
    for file in ["investigation/grading_rules.yaml", "rules.yaml"] {
        site.write(&format!("ops/{file}"), &bomb);
        assert_says(&mcp.call("get_case_readiness", json!({})).unwrap_err()["error"], file);
    }
}

#[test]
fn default_replies_stay_under_10_kib_however_large_the_case() {
    let site = Site::new();
    let mut case = capped(&site);
    let long = |n: usize| format!("{n} {}", "存储 latency ".repeat(60));
    let objects: Vec<_> = (0..800).map(|n| format!("virtual-machine-{n}")).collect();
    case.ok("amend_case", json!({"objects": objects, "reason": "all are slow"}));
    let mut replies = Vec::new();
    for n in 0..60 {
        let rows: Vec<_> = (0..20)
            .map(|row| json!({"ts": if row > 2 { json!(T0 + row) } else { json!("soon") }, "text": long(n)}))
            .collect();
        replies.push(case.ok("record_case_hypothesis", json!({"statement": long(n)})));
        replies.push(case.ok(
            "record_case_gap",
            json!({"what": long(n), "why": long(n), "how_to_close": long(n), "blocks": ["H1"]}),
        ));
        replies.push(
            case.submit(&long(n), json!({"payload": if n % 2 == 0 { json!(rows) } else { json!({"error": "x"}) }}))
                .unwrap(),
        );
    }
    for tool in ["get_case", "plan_case", "record_case_timeline", "grade_case", "get_case_knowledge", "close_case"] {
        replies.push(case.ok(tool, json!({})));
    }
    replies.extend(["get_case_readiness", "list_symptom_categories"].map(|tool| case.mcp.ok(tool, json!({}))));
    for reply in replies.iter().map(Value::to_string) {
        assert!(reply.len() < 10_240, "{} bytes: {reply:.300}", reply.len());
    }
}

#[test]
fn a_site_file_that_is_huge_or_no_file_is_refused_until_it_is_mended() {
    let site = Site::new();
    let mut mcp = capped(&site).mcp;
    let path = site.ops("investigation/symptoms.yaml");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut refused_with = |complaint: &str| {
        let failure = mcp.call("list_symptom_categories", json!({})).unwrap_err();
        [complaint, "symptoms.yaml"].into_iter().for_each(|part| assert_says(&failure["error"], part));
        std::fs::remove_file(&path).unwrap();
    };
    std::fs::File::create(&path).unwrap().set_len(8 << 30).unwrap();
    assert_says(&site.run(&["rules", "test", path.to_str().unwrap()]).stderr, "limit of 1 MiB");
    refused_with("limit of 1 MiB");
    std::os::unix::fs::symlink(&path, &path).unwrap();
    refused_with("symbolic links");
    assert_eq!(finish(site.program("mkfifo").arg(&path), b"").code, 0);
    refused_with("not a regular file");
    let aliases = "*a, ".repeat(100_000);
    let rule = format!("{{id: a, role: harmless, match: &a {}, says: s, examples: [{aliases}]}}", "j".repeat(1000));
    std::fs::write(&path, format!("rules: [{rule}]")).unwrap();
    refused_with("aliases expand");
    mcp.ok("list_symptom_categories", json!({}));
}

#[test]
fn one_damaged_byte_does_not_change_the_encoding_in_silence() {
    const GUESS: &str = "because line 2 is not valid UTF-8";
    let site = Site::new();
    let damaged = |name: &str, first: &str| site.write(name, [first.as_bytes(), b"\n# caf\xff x\n"].concat());
    let log = damaged("hostd.log", "2026-03-04T10:00:00Z error hostd[1] Prüfung failed");
    let output = damaged("version.txt", "VMware ESXi 8.0.3 build-1");
    damaged("esx-a-2026-03-04--10.00/commands/vmware_-vl.txt", "VMware ESXi 8.0.3 build-1");
    let bundle = log.with_file_name("esx-a-2026-03-04--10.00");
    damaged("ops/knowledge/kb/a.md", "# Prüfung");
    let mut mcp = site.mcp();
    assert_says(&mcp.ok("build_incident_timeline", json!({"files": [log]}))["inputs"][0]["assumed_encoding"], GUESS);
    assert_says(&mcp.ok("get_case_knowledge", json!({}))["note"], GUESS);
    for file in [output, bundle] {
        assert_says(&mcp.ok("inspect_host", json!({"files": [file]}))["unread"], GUESS);
    }
    for command in ["triage", "logs"] {
        let shown = site.run(&[command, log.to_str().unwrap(), "--text"]);
        assert_says(&(shown.stdout + &shown.stderr), "Text in ");
    }
}
