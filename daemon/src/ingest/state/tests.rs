use super::*;
use crate::model::state::{FactKind, HostState};

const SESSION: &str = include_str!("../../../../examples/state/esx01.txt");

fn one(text: &str) -> HostState {
    let mut states = parse(text, "t", None);
    assert_eq!(states.len(), 1, "{states:?}");
    states.remove(0)
}

/// The values of `fields` in each fact of a kind, from a text that is read whole.
fn shown(text: &str, kind: FactKind, fields: &[&str]) -> Vec<String> {
    let state = one(text);
    assert_eq!(state.unread, []);
    let values = |fact: &crate::model::state::Fact| {
        fields.iter().map(|field| fact.get(field).unwrap_or("-")).collect::<Vec<_>>().join("|")
    };
    state.of(kind).map(values).collect()
}

#[test]
fn a_session_gives_its_host_and_each_commands_facts() {
    assert_eq!(one(SESSION).host, "esx01");
    assert_eq!(shown(SESSION, FactKind::FcCounters, &["hba", "crc"]), ["vmhba2|5310", "vmhba3|0"]);
    assert_eq!(shown(SESSION, FactKind::Path, &["path", "state"]), ["vmhba2:C0:T0:L1|dead", "vmhba3:C0:T0:L1|active"]);
    assert_eq!(shown(SESSION, FactKind::Extent, &["datastore"]), ["gold 01"]);
    assert_eq!(shown(SESSION, FactKind::Vmk, &["portgroup", "mtu"]), ["Management Network|1500", "vMotion|9000"]);
    let state = one(SESSION);
    assert_eq!(state.of(FactKind::FcCounters).next().unwrap().cite("crc"), ("t:29".into(), "Invalid CRC Count: 5310"));
    assert_eq!(versions(&state).product_versions["driver.lpfc"], "14.0.326.12");
}

#[test]
fn pasting_changes_no_fact() {
    let fields = |text: &str| one(text).facts.into_iter().map(|fact| (fact.kind, fact.fields)).collect::<Vec<_>>();
    let by_line = |change: fn(&str) -> String| SESSION.lines().map(change).collect::<Vec<_>>().join("\n");
    for pasted in [
        SESSION.replace('\n', "\r\n\r\n"),
        by_line(|line| format!("> {line}")),
        by_line(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")),
        by_line(|line| if line.starts_with('[') { String::new() } else { line.replace("  ", "\u{a0}\t") }),
    ] {
        assert_eq!(fields(&pasted), fields(SESSION), "{pasted}");
    }
}

#[test]
fn blocks_json_and_csv_give_the_same_paths() {
    for text in [
        "fc.1:2-fc.3:4-naa.1\n   Runtime Name: vmhba1:C0:T0:L0\n   Device Display Name:\n   Device: naa.1\n   State: dead\n",
        "fc.1:2-fc.3:4-naa.1:\n   Runtime Name: vmhba1:C0:T0:L0\n   Device: naa.1\n   Group State: dead\n",
        r#"[{"Device": "naa.1", "Runtime Name": "vmhba1:C0:T0:L0", "State": "dead", "LUN": 0}]"#,
        "Device,RuntimeName,State,\nnaa.1,vmhba1:C0:T0:L0,dead,\n",
        "```\nDevice;RuntimeName;State\nnaa.1;vmhba1:C0:T0:L0;dead\n```",
        "Device      : naa.1\nRuntimeName : vmhba1:C0:T0:L0\nState       : Dead\n",
    ] {
        assert_eq!(shown(text, FactKind::Path, &["path", "device", "state"]), ["vmhba1:C0:T0:L0|naa.1|dead"], "{text}");
    }
}

#[test]
fn space_time_services_and_hardware_are_read() {
    let df = "Filesystem Size Used Avail Use% Mounted on\n/dev/mapper/log_vg-log\n 9.8G 9.8G 0 100% /storage/log\nproc 0 0 0 - /proc";
    assert_eq!(shown(df, FactKind::Partition, &["mount", "used"]), ["/storage/log|100"]);
    let ramdisks = "Ramdisk Name  System  Include in Coredumps  Reserved  Maximum  Used  Peak Used  Free\n\
        tmp  false  false  2048 KiB  1000 KiB  999 KiB  1000 KiB  0 %";
    assert_eq!(shown(ramdisks, FactKind::Ramdisk, &["ramdisk", "used"]), ["tmp|99.9"]);
    let ntp =
        " remote refid st t when poll reach delay offset jitter\n====\n*192.0.2.1 .GPS. 1 u 5 64 377 0.4 -7012.5 0.1";
    assert_eq!(shown(ntp, FactKind::TimeSource, &["tally", "server", "offset"]), ["*|192.0.2.1|-7012.5"]);
    let services = "Running:\n lwsmd vmafdd\nStopped:\n vmware-vpxd";
    assert_eq!(
        shown(services, FactKind::Service, &["service", "state"])[1..],
        ["vmafdd|Running", "vmware-vpxd|Stopped"]
    );
    let smart = "SMART Data for Disk : naa.5\nParameter Value Threshold Worst\nHealth Status IMPENDING FAILURE N/A N/A";
    assert_eq!(shown(smart, FactKind::Drive, &["device", "verdict"]), ["naa.5|failing"]);
    let counters =
        "NIC statistics for vmnic2\n   Packets received: 1000\n   Receive CRC errors: 7\n   Receive missed errors: 20";
    assert_eq!(shown(counters, FactKind::NicCounters, &["nic", "crc", "missed_share"]), ["vmnic2|7|2"]);
    let bios = "  BIOS Info (Type 0): #0\n    Version: \"2.19.1\"\n  System Info (Type 1): #256\n    Version: \"x\"";
    assert_eq!(one(bios).of(FactKind::Bios).map(|fact| fact.get("version")).collect::<Vec<_>>(), [Some("2.19.1")]);
}

#[test]
fn what_is_not_understood_is_reported_with_its_line() {
    for (from, to, line, kind) in [
        ("Count: 5310", "Count: 5.310,0", 23, FactKind::FcCounters),
        ("   Invalid CRC Count: 0\n", "", 31, FactKind::FcCounters),
        ("state:dead", "state:gone", 16, FactKind::Path),
        ("Up            Down             0", "Up", 43, FactKind::Nic),
    ] {
        let state = one(&SESSION.replace(from, to));
        assert_eq!(state.unread.iter().map(|unread| unread.origin.clone()).collect::<Vec<_>>(), [format!("t:{line}")]);
        assert!(!state.has_all(kind) && state.has_all(FactKind::Vmk));
    }
    assert!(!one(&SESSION.replace("mpath -b", "mpath -b | head -3")).has_all(FactKind::Path));
    for failed in ["Error: Unable to connect to the host", "Connection failed", "", "[{\"Runtime Name\": "] {
        let state = one(&format!("[root@esx01:~] esxcli storage core path list\n{failed}\n"));
        assert_eq!((state.facts.len(), &state.unread[0].kinds[..]), (0, &[FactKind::Path][..]), "{failed}");
    }
}

#[test]
fn a_bundle_believes_its_best_command_and_reports_an_output_past_the_limit() {
    let mpath = "naa.1 : Disk\n vmhba1:C0:T0:L0 LUN:0 state:standby fc Adapter: x";
    let list = "Runtime Name: vmhba1:C0:T0:L0\nDevice: naa.1\nState: active";
    let mut outputs = [("commands/esxcfg-mpath_-b.txt", mpath), ("commands/localcli_storage-core-path-list.txt", list)];
    for _ in 0..2 {
        let mut bundle = BundleState::default();
        outputs.iter().for_each(|(path, text)| bundle.read(path, path, &mut text.as_bytes()));
        bundle.read("commands/df.txt", "df.txt", &mut std::io::repeat(b'x'));
        let state = bundle.finish("esx01", "b");
        assert_eq!(state.facts.iter().map(|fact| fact.get("state")).collect::<Vec<_>>(), [Some("active")]);
        assert_eq!(state.unread[0].problem, "It is larger than 16 MiB, the limit of one output.");
        outputs.reverse();
    }
}

#[test]
fn unnamed_files_are_one_host_until_two_show_the_same_thing() {
    let (path, version) = ("Runtime Name: vmhba1:C0:T0:L0\nDevice: naa.1\nState: active", "VMware ESXi 8.0.3 build-1");
    let mut loose = LooseStates::default();
    for (label, text) in [("a", path), ("b", version), ("c", path), ("d/e", version)] {
        LooseStates::read(text.as_bytes(), label, "").into_iter().for_each(|state| loose.add(state));
    }
    let hosts: Vec<_> = loose.finish().map(|state| (state.label, state.facts.len())).collect();
    assert_eq!(hosts, [("a".into(), 2), ("c".into(), 1), ("d/e".into(), 1)]);
}

#[test]
fn a_log_is_not_taken_for_output() {
    assert!(looks_like_output(SESSION));
    assert!(
        !looks_like_output("Mar  4 10:00:00 esx01 vmkernel: State: dead\n") && !looks_like_output("Error: no route")
    );
}

#[test]
fn a_session_past_a_limit_says_so_and_vouches_for_nothing() {
    let services = |host: usize, count: usize| {
        let lines = format!("{}\n", "aa ".repeat(1000)).repeat(count / 1000) + &"aa ".repeat(count % 1000);
        format!("[root@h{host}:~] service-control --status\nRunning:\n{lines}\n")
    };
    let is_whole =
        |text: String| parse(&text, "t", None).iter().map(|h| h.has_all(FactKind::Service)).collect::<Vec<_>>();
    assert_eq!(is_whole(services(0, 25_000) + &services(0, 25_000) + &services(1, 50_000)), [true, true]);
    assert_eq!(is_whole(services(0, 25_000) + &services(0, 25_001) + &services(1, 1)), [false, true]);
    assert_eq!(is_whole(services(0, 50_000) + &services(1, 50_000) + &services(0, 1)), [false, false]);
    assert_eq!(is_whole((0..256).map(|host| services(host, 1)).collect()), [true; 256]);
    assert_eq!(is_whole((0..257).map(|host| services(host, 1)).collect()), [false; 256]);
    assert!(one(&"\n".repeat(MOST_LINES + 1)).unread[0].problem.contains("1000000 lines"));
    assert!(one(&format!("[{{}}{}]", ",0".repeat(2_000_000))).unread[0].problem.contains("2000000 values"));
}
