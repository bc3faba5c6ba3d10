//! From logs to a customer's root cause analysis: opening from files, links, memory, and anonymised exports.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Site, assert_says, contents, finish};

struct Estate {
    folder: &'static str,
    host: &'static str,
    domain: &'static str,
    vm: &'static str,
    datastore: &'static str,
    device: &'static str,
    user: &'static str,
    net: &'static str,
}

const FIRST: Estate = Estate {
    folder: "first",
    host: "esx17",
    domain: "fra.initech.example",
    vm: "payroll",
    datastore: "Gold-A7",
    device: "naa.600a098038304437415d4b6a59684a52",
    user: "jdoe",
    net: "172.22.9",
};
const SECOND: Estate = Estate {
    folder: "second",
    host: "hv42",
    domain: "globex.example",
    vm: "web-77",
    datastore: "SILVER2",
    device: "naa.624a93701111222233334444aaaabbbb",
    user: "operator7",
    net: "10.61.3",
};

/// The fault's line, with DEVICE for its device.
const LUN_CHANGED: &str = "ALERT: NMP: vmk_NmpVerifyPathUID:1167: The physical media represented by device DEVICE \
    (path vmhba3:C0:T1:L12) has changed. If this is a data LUN, this is a critical error.";
const PATH_LIMIT: &str = "ALERT: [esx.problem.scsi.scsipath.limitreached] The maximum number of supported paths of \
    4096 has been reached. Path vmhba3:C0:T1:L12 could not be added.";

impl Estate {
    /// A bundle and an export in Berlin time. The fault is on 20 June at 09:00 UTC; an NFS share failed two days before.
    fn write(&self, site: &Site, fault: &str) {
        let Self { folder, host, domain, vm, datastore, device, user, net } = self;
        let (bundle, name) = (format!("{folder}/esx-{host}.{domain}-2026-06-20--12.00"), format!("{host}.{domain}"));
        let line = |day: u32, clock: String, text: &str| {
            format!("2026-06-{day}T{clock}.000Z In(182) vmkernel: cpu1:2097301){text}\n")
        };
        let lost = format!(
            "Lost access to volume 65a1b2c3-0d4e5f60-7a8b-b49691a1c2d0 ({datastore}) due to connectivity issues."
        );
        let share = format!("WARNING: NFS: 338: Lost connection to the server {net}.9 mount point /export/iso");
        let quiet = |(day, hour)| {
            line(day, format!("{hour:02}:30:00"), "DVFilter: 6070: Checking disconnected filters for timeouts")
        };
        let mut log: Vec<_> = (17..=20).flat_map(|day| (0..24).map(move |hour| (day, hour))).map(quiet).collect();
        log.push(line(18, "03:00:00".into(), &share));
        log.extend((0..20).map(|n| line(20, format!("09:00:{n:02}"), &fault.replace("DEVICE", device))));
        log.sort();
        site.write(&format!("{bundle}/var/run/log/vmkernel.log"), log.concat());
        site.write(&format!("{bundle}/etc/vmware/esx.conf"), format!("/adv/Misc/HostName = \"{name}\"\n"));
        site.write(&format!("{bundle}/commands/vmware_-vl.txt"), "VMware ESXi 8.0.3 build-24022510\n");
        let rows = [
            "Description,Type,Date Time,Target".to_owned(),
            format!("User CORP\\{user}@{net}.20 logged in,Information,2026-06-19 08:00:00,"),
            format!("{lost},Error,2026-06-20 11:00:40,{name}"),
            format!(
                "Alarm 'Virtual machine heartbeat' on {vm} changed from Green to Red,Error,2026-06-20 11:01:00,{vm}"
            ),
        ];
        site.write(&format!("{folder}/events.csv"), rows.join("\n"));
    }

    fn open(&self, site: &Site, fault: &str) -> Value {
        self.write(site, fault);
        site.run(&["case", "open", "--from", self.folder, "--tz", "Europe/Berlin"]).json()
    }
}

fn id(reply: &Value) -> &str {
    reply["case_id"].as_str().unwrap()
}

fn case(site: &Site, verb: &str, opened: &Value, more: &[&str]) -> Value {
    site.run(&[&["case", verb, id(opened), "--json"], more].concat()).json()
}

fn rca(site: &Site, opened: &Value, more: &[&str]) -> String {
    case(site, "report", opened, &[&["--customer"], more].concat())["body"].as_str().unwrap().into()
}

#[test]
fn a_case_is_made_from_files_in_one_step() {
    let site = Site::new();
    site.write("first/notes.txt", "Call the storage team.\n");
    site.write("first/other-host.tgz", [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 7]);
    let opened = FIRST.open(&site, LUN_CHANGED);
    let shown = case(&site, "show", &opened, &[]);
    let items =
        shown["evidence"].as_array().unwrap().iter().map(|item| json!([item["source_skill"], item["supports"]]));
    assert_eq!(items.collect::<Value>(), json!([["host-logs", ["H1"]], ["vcenter-events", ["H1"]]]));
    assert_eq!(opened["evidence_ids"], json!(["E001", "E002"]));
    assert_says(&opened["hypotheses"][0]["statement"], "A different LUN now answers");
    let scope = &shown["scope"];
    assert_eq!(
        (&scope["summary"], &scope["window_start"]),
        (&json!("Storage incident on esx17"), &json!("2026-06-20T08:50:00Z"))
    );
    assert_says(&scope["product_versions"]["esxi"], "8.0.3");
    assert_says(&scope["objects"], FIRST.device);
    assert_says(&opened["warnings"], "notes.txt was not stored");
    assert_eq!(
        shown["gaps"].as_array().unwrap().iter().map(|gap| &gap["what"]).collect::<Vec<_>>(),
        ["The content of other-host.tgz"]
    );
    assert_eq!(case(&site, "verify", &opened, &[])["ok"], true);

    site.write("empty/notes.txt", "Nothing.\n");
    assert_eq!(site.run(&["case", "open", "--from", "empty"]).code, 2);
    assert_eq!(site.run(&["case", "list"]).json()["total"], 1);
}

#[test]
fn several_files_are_added_at_once_and_linked_later() {
    let site = Site::new();
    FIRST.write(&site, LUN_CHANGED);
    let opened = site.run(&["case", "open", "Slow"]).json();
    let bundle = "first/esx-esx17.fra.initech.example-2026-06-20--12.00";
    let added = case(&site, "evidence", &opened, &["--file", bundle, "first/events.csv"]);
    assert_eq!(added["evidence_ids"], json!(["E001", "E002"]));
    assert_eq!(case(&site, "hypothesis", &opened, &["A LUN was remapped"])["hypotheses"][0]["grade"], "candidate");
    case(&site, "amend", &opened, &["--link", "e001,E002", "--supports", "h1", "--reason", "same device"]);
    site.run(&["daemon", "stop"]);
    let row = &case(&site, "show", &opened, &[])["hypotheses"][0];
    assert_eq!((&row["grade"], &row["supported_by"]), (&json!("probable"), &json!(["E001", "E002"])));
    for (flags, why) in [
        (&["--link", "E001", "--falsifies", "H1"][..], "cannot both"),
        (&["--link", "E009", "--supports", "H1"], "not in this case"),
        (&["--link", "E001", "--supports", "H9"], "not in this case"),
        (&["--link", "E001"], "needs evidence and a hypothesis"),
    ] {
        assert_says(&site.run(&[&["case", "amend", id(&opened), "--reason", "r"], flags].concat()).stderr, why);
    }
}

#[test]
fn the_customers_report_tells_one_incident_in_plain_words() {
    let site = Site::new();
    let opened = FIRST.open(&site, LUN_CHANGED);
    let draft = rca(&site, &opened, &["--tz", "Asia/Tokyo"]);
    for part in ["Draft", "at 18:00 JST", "Restore the original mapping"] {
        assert_says(&draft, part);
    }
    case(
        &site,
        "close",
        &opened,
        &["--impact", "Payroll <b>stalled</b>.", "--resolution", "Remapped.", "--prevention", "Reviews."],
    );
    let report = rca(&site, &opened, &[]);
    for part in ["Saturday 20 June 2026 at 11:00 CEST", "**Probable cause:** A different LUN", "Remapped.", "Reviews."]
    {
        assert_says(&report, part);
    }
    for part in
        ["Draft", "H1", "E001", "ypothes", "andidate", "rade", "host-logs", "UTC", "NFS", "Restore the original"]
    {
        assert!(!report.contains(part), "{part} is in {report}");
    }
    case(&site, "report", &opened, &["--customer", "--html", "rca.html"]);
    assert_says(&fs::read_to_string(site.path("rca.html")).unwrap(), "Payroll &lt;b&gt;stalled");
    let body = case(&site, "report", &opened, &[])["body"].to_string();
    let places = ["**Impact:**", "**Resolution:** Remapped.", "**Prevention:**"].map(|part| body.find(part).unwrap());
    assert!(places.is_sorted(), "{body}");
}

#[test]
fn the_customer_is_told_no_more_than_the_strict_grade_allows() {
    let site = Site::new();
    let opened = site.run(&["case", "open", "Slow"]).json();
    case(&site, "hypothesis", &opened, &["DNS did it"]);
    for source in ["vmware-monitor", "vmware-smart"] {
        case(&site, "evidence", &opened, &["--source", source, "--summary", "I think so", "--supports", "H1"]);
    }
    assert_eq!(case(&site, "show", &opened, &[])["live_grade"], "confirmed");
    assert_says(&rca(&site, &opened, &[]), "**Possible cause:** DNS did it");
}

#[test]
fn a_cause_that_was_ruled_out_gives_no_advice_and_is_not_remembered() {
    let site = Site::new();
    let opened = FIRST.open(&site, LUN_CHANGED);
    case(&site, "hypothesis", &opened, &["The array's firmware misreports"]);
    let mut mcp = site.mcp();
    for (source, payload) in
        [("array", json!({"lun": 12, "remapped": false})), ("switch", json!({"zone_changes": 0, "port": 7}))]
    {
        let item = json!({"case_id": id(&opened), "source_skill": source, "source_tool": "t", "summary": "s", "payload": payload, "falsifies": ["H1"]});
        mcp.ok("submit_case_evidence", item);
    }
    let report = rca(&site, &opened, &[]);
    assert!(report.contains("cause:** The array's firmware") && !report.contains("Restore the original"), "{report}");
    case(&site, "close", &opened, &[]);
    assert_eq!(SECOND.open(&site, LUN_CHANGED)["seen_before"], json!([]));
}

#[test]
fn the_same_cause_under_other_names_was_seen_before() {
    let site = Site::new();
    let first = FIRST.open(&site, LUN_CHANGED);
    let early = SECOND.open(&site, LUN_CHANGED);
    assert_eq!(early["seen_before"], json!([]));
    case(&site, "close", &first, &["--resolution", "Restored the mapping."]);
    let stored = fs::read(site.ops(&format!("cases/{}/case.json", id(&first)))).unwrap();
    let cause = serde_json::from_slice::<Value>(&stored).unwrap()["cause"].to_string();
    assert!(cause.contains("physical media") && !cause.contains("naa") && !cause.contains("esx17"), "{cause}");

    let second = SECOND.open(&site, LUN_CHANGED);
    let triage = || site.run(&["triage", "second", "--tz", "Europe/Berlin"]).json();
    for reply in [&second, &triage(), &case(&site, "timeline", &second, &[]), &case(&site, "plan", &second, &[])] {
        let seen = &reply["seen_before"][0];
        assert_eq!((&seen["case_id"], &seen["resolution"]), (&first["case_id"], &json!("Restored the mapping.")));
    }
    assert_eq!(second["grade"], early["grade"]);
    assert_eq!(case(&site, "timeline", &first, &[])["seen_before"], json!([]));
    let rules = site.write("ops/rules.yaml", "deny:\n  - {name: private, operations: [get_case]}\n");
    assert_eq!(triage()["seen_before"], json!([]));
    fs::remove_file(rules).unwrap();
    assert_eq!(SECOND.open(&site, PATH_LIMIT)["seen_before"], json!([]));
}

#[test]
fn an_anonymised_export_holds_no_name_and_earns_the_same() {
    let site = Site::new();
    let opened = FIRST.open(&site, LUN_CHANGED);
    let payload = json!({"items": [{"name": "archive_7", "serial_number": "ZX81CAFE", "mac": "00:50:56:ab:cd:ef"}]});
    let item = json!({"case_id": id(&opened), "source_skill": "vmware-storage", "source_tool": "t", "summary": "archive_7", "payload": payload});
    let mut mcp = site.mcp();
    mcp.ok("submit_case_evidence", item);
    let closed = case(&site, "close", &opened, &["--impact", "PAYROLL at Initech stalled, says jdoe."]);
    let export = mcp.ok("export_case", json!({"case_id": id(&opened), "anonymize": true}));
    let path = export["path"].as_str().unwrap();
    assert!(path.starts_with(site.ops("exports").to_str().unwrap()) && export["warnings"] == json!([]), "{export}");
    let verified = site.run(&["case", "verify", path]).json();
    assert_eq!((&verified["live_grade"], &verified["strict_grade"]), (&closed["grade"], &closed["strict_grade"]));

    let there = Site::new();
    assert_eq!(finish(there.program("tar").args(["xzf", path, "-C", "ops"]), b"").code, 0);
    let files = contents(&there.ops("")).into_iter();
    let all: String =
        files.map(|(name, bytes)| format!("{}\n{}", name.display(), String::from_utf8_lossy(&bytes))).collect();
    let all = (all + path.rsplit('/').next().unwrap()).to_lowercase();
    let Estate { host, vm, datastore, device, user, net, .. } = FIRST;
    for name in
        [host, "initech", vm, datastore, &device[12..], user, net, "tester", "archive_7", "zx81", "ab:cd", "b49691"]
    {
        assert!(!all.contains(&name.to_lowercase()), "{name}");
    }
    let cause = |site, opened| case(site, "timeline", opened, &[])["incidents"][0]["rule"].clone();
    assert_eq!([cause(&there, &export), cause(&site, &opened)], ["storage-lun-identity-changed"; 2]);
    assert_says(&fs::read_to_string(export["aliases"].as_str().unwrap()).unwrap(), "\"payroll\": ");

    // An edit by hand still shows, and a file that is not ours stays here.
    site.write(&format!("ops/cases/{}/timeline.md", id(&opened)), "Edited.\n");
    site.write(&format!("ops/cases/{}/console.png", id(&opened)), "payroll");
    let again = case(&site, "export", &opened, &["--anonymize", "-o", "again.tar.gz"]);
    assert_eq!(again["case_id"], export["case_id"]);
    assert_says(&again["warnings"], "console.png cannot be anonymised");
    let verified = site.run(&["case", "verify", "again.tar.gz"]);
    assert!(verified.code == 1 && verified.stdout.contains("timeline.md") && !verified.stdout.contains("console.png"));
}
