use std::sync::LazyLock;

use super::*;

static PACKAGED: LazyLock<MessageRules> = LazyLock::new(|| MessageRules::load(None).unwrap());

fn read(event_type: &str, text: &str) -> Class {
    PACKAGED.generic.classify("", event_type, &template(text), Severity::Info)
}

fn category(event_type: &str, text: &str) -> &'static str {
    read(event_type, text).category.map_or("", Category::name)
}

fn site_problem(text: &str) -> String {
    MessageRules::load(Some((Path::new("/ops/symptoms.yaml"), text))).err().unwrap().message
}

#[test]
fn every_signature_is_the_best_match_for_its_own_example() {
    let missed: Vec<_> = PACKAGED.generic.missed_examples(false).map(|mistake| mistake.name).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn every_component_has_a_playbook_and_every_code_a_real_component() {
    for name in PACKAGED.components.names().chain(["change", "unknown"]) {
        let playbook = PACKAGED.playbook(name).unwrap();
        assert!(playbook.executor != Executor::VmwareAiops || playbook.steps.len() == 1, "{name}");
    }
    codes::components().for_each(|name| _ = PACKAGED.components.named(name).unwrap());
}

#[test]
fn each_listed_keyword_leads_to_its_category() {
    let listed = PACKAGED.categories();
    assert_eq!(listed.iter().map(|info| info.category).collect::<Vec<_>>(), Category::ALL);
    for info in listed {
        for keyword in &info.example_keywords {
            assert_eq!(PACKAGED.signals(keyword)[0].category, info.category, "{keyword}");
        }
    }
}

#[test]
fn an_id_alone_gives_a_category_even_when_it_is_not_listed() {
    for (id, expected) in [
        ("VmPoweredOnEvent", "power_lifecycle"),
        ("vim.event.DasHostFailedEvent", "ha_drs"),
        ("com.vmware.vc.HA.DasHostIsolatedEvent", "ha_drs"),
        ("BadUsernameSessionEvent", "auth"),
        ("esx.problem.hardware.fpin.fc.somethingnew", "storage"),
        ("com.vmware.newthing.GpuOverdrawnEvent", "accelerator"),
        ("EventEx", ""),
    ] {
        assert_eq!(category(id, ""), expected, "{id}");
        assert_eq!(category("", &format!("[{id}] something")), expected, "{id} in a line");
    }
}

#[test]
fn text_that_names_no_subsystem_has_no_category() {
    for text in ["volunteer list updated", "alpha finished", "vm-4012 and vm-5031", "an error occurred"] {
        assert_eq!(category("", text), "", "{text}");
    }
    assert_eq!(category("", "Unlicensed"), "licensing");
}

#[test]
fn a_summary_in_english_or_chinese_gives_signals() {
    let strongest = |text| PACKAGED.signals(text).into_iter().map(|signal| signal.category.name()).collect::<Vec<_>>();
    assert_eq!(
        strongest("Lost connection to esx5 in maintenance mode, one datastore gone"),
        ["host_lifecycle", "storage"]
    );
    assert_eq!(strongest("vCenter证书过期，无法登录")[0], "auth");
    assert_eq!(PACKAGED.signals("vSAN 存储延迟")[0].matched_keywords, ["vsan", "存储", "延迟"]);
}

#[test]
fn an_alarm_changes_role_with_its_colour() {
    let [red, yellow, green] = ["Green to Red", "Green to Yellow", "Red to Green"]
        .map(|change| read("", &format!("Alarm 'Host CPU usage' on esx01 changed from {change}")));
    assert_eq!([red.role, yellow.role, green.role], [Role::Fault, Role::Fault, Role::Recovery].map(Some));
    assert!(yellow.impact < red.impact);
}

#[test]
fn mentioning_a_failure_is_not_having_one() {
    for text in [
        "Config: 703: \"BlueScreenTimeout\" = 0, Old Value: 0, (Status: 0x0)",
        "StorageApdHandler: 977: APD Handle Created with lock",
        "Created alarm 'Network connectivity lost' on Datacenters",
        "Host host-12 has CPU ready of 0",
        "Scan finished with no errors",
        "Device naa.6001 is not in APD state",
        "<sps> Constructed command: java -XX:+HeapDumpOnOutOfMemoryError",
    ] {
        assert!(!read("", text).is_trouble(), "{text}");
    }
}

#[test]
fn status_codes_are_decoded() {
    for (text, meaning) in [
        ("Cmd 0x28 (0x45d9a0, 0) Failed: H:0x1 D:0x0 P:0x0 Invalid sense data: 0x5 0x25 0x0", "no connection"),
        ("failed H:0x0 D:0x2 P:0x0 Valid sense data: 0x4 0x3e 0x1.", "permanent device loss"),
        ("failed H:0x0 D:0x2 P:0x0 Valid sense data: 0x4 0x44 0x0", "hardware error"),
        ("failed H:0x0 D:0x28 P:0x0", "queue is full"),
        ("NVMEIO:2223 command 0x43ab12 failed: ctlr 256, status 0x281, opc 0x2", "cannot be read"),
        ("NVMEIO:2223 command 0x43ab12 failed: ctlr 256, status 0x285, opc 0x5", "medium is sound"),
    ] {
        assert!(PACKAGED.generic.decode(text).is_some_and(|found| found.meaning.contains(meaning)), "{text}");
    }
    assert_eq!(PACKAGED.generic.decode("exit status 0x281"), None);
}

#[test]
fn a_broken_site_file_is_refused_with_its_name_and_line() {
    let good = "signatures:\n  - name: a\n    role: fault\n    match: [jam]\n    component: nfs\n";
    for (from, to, complaint) in [
        ("match:", "mach:", "unknown field `mach`"),
        ("fault", "falt", "unknown variant `falt`"),
        ("nfs", "vsaan", "did you mean \"vsan\""),
        ("[jam]", "[]", "needs `match`"),
        ("[jam]", "['*']", "no word"),
        ("component: nfs", "example: jam", "needs a `category`"),
        ("nfs", "nfs\n    example: all is well", "does not match its own example"),
        ("[jam]", "[jam", "line 5"),
    ] {
        let problem = site_problem(&good.replace(from, to));
        assert!(["/ops/symptoms.yaml", "line ", complaint].iter().all(|part| problem.contains(part)), "{problem}");
    }
    for fine in [good, "", "# nothing yet\n"] {
        assert!(MessageRules::load(Some((Path::new("symptoms.yaml"), fine))).is_ok());
    }
}

#[test]
fn a_broken_site_rule_is_refused_with_its_name_and_line() {
    let good =
        "rules:\n  - id: a\n    role: fault\n    component: nfs\n    match: 'jam (?<n>\\d+)'\n    says: Jam {n}.\n";
    for (from, to, complaint) in [
        ("says:", "say:", "unknown field `say`"),
        ("nfs", "vsaan", "did you mean \"vsan\""),
        ("{n}", "{m}", "uses {m}, which no pattern captures"),
        ("jam (", "jam ((", "cannot be used"),
        ("jam (", "(?:.{1000}){1000}(", "more than 20000 steps"),
        ("'jam (?<n>\\d+)'", "'(?<n>\\d*)'", "matches every message"),
        ("nfs", "nfs\n    program: vmkernle", "unknown program"),
        ("nfs", "nfs\n    count: {at_least: 2, within: soon}", "not a period"),
        ("nfs", "nfs\n    where: {n: big}", "not a limit"),
        ("nfs", "nfs\n    examples: [all is well]", "does not match its example"),
        ("nfs", "nfs\n    near_misses: [jam 7]", "matches its near miss"),
    ] {
        let problem = site_problem(&good.replace(from, to));
        assert!(["/ops/symptoms.yaml", "line ", complaint].iter().all(|part| problem.contains(part)), "{problem}");
    }
    assert!(MessageRules::load(Some((Path::new("symptoms.yaml"), good))).is_ok());
}

#[test]
fn scrubbing_changes_no_example_of_a_rule_and_no_advice() {
    let mut changed = Vec::new();
    for rule in PACKAGED.causes.ids().map(|id| PACKAGED.causes.get(id)) {
        let texts = [&rule.examples, &rule.checks, &rule.fix, &rule.cautions].into_iter().flatten().chain(&rule.means);
        let scrubbed = texts.map(|text| crate::rules::credentials::scrub_text(text)).filter(|(_, found)| *found > 0);
        changed.extend(scrubbed.map(|(text, _)| format!("{}: {text}", rule.id)));
    }
    assert!(changed.is_empty(), "{changed:#?}");
}

#[test]
fn each_device_can_cause_trouble_only_in_real_components() {
    for device in crate::rules::diagnostics::RULES.devices.values() {
        device.can_cause.iter().for_each(|name| _ = PACKAGED.components.named(name).unwrap());
    }
}

/// A site's file with one rule for each of these lists of further keys.
fn rules_with(keys: impl IntoIterator<Item = String>) -> String {
    let rule = |(n, keys)| format!("- {{id: r{n}, role: fault, component: nfs, says: Jam., {keys}}}\n");
    format!("rules:\n{}", keys.into_iter().enumerate().map(rule).collect::<String>())
}

/// `file` is accepted at `most`, and refused at one more.
fn assert_limit(most: usize, complaint: &str, file: impl Fn(usize) -> String) {
    assert_eq!(MessageRules::load(Some((Path::new("symptoms.yaml"), &file(most)))).err(), None);
    let problem = site_problem(&file(most + 1));
    assert!(problem.contains(complaint) && problem.contains("at line "), "{problem}");
}

#[test]
fn a_site_rule_at_a_limit_is_taken_and_one_past_it_is_refused() {
    let one = |keys: String| rules_with([keys]);
    assert_limit(1000, "1000 patterns", |n| rules_with(vec!["match: jam".to_owned(); n]));
    assert_limit(5_000, "5000 steps", |n| one(format!("match: 'j{{{n}}}'")));
    let long = "'j{1900}', ".repeat(10);
    assert_limit(20_000, "20000 steps", |n| one(format!("match: [{long}'j{{{}}}']", n - 19_000)));
    assert_limit(125, "250000 steps", |n| rules_with(vec!["match: 'j{2000}'".to_owned(); n]));
    assert_limit(32, "32 captures", |n| one(format!("match: '{}'", "(j)".repeat(n))));
    assert_limit(50, "50 names", |n| one(format!("match: jam, means: '{}'", "{vm}".repeat(n))));
    // The id, the pattern and `says` count too.
    assert_limit(297, "300 texts", |n| one(format!("match: jam, examples: [{}]", "jam,".repeat(n))));
    assert_limit((16 << 10) - 9, "16 KiB", |n| one(format!("match: jam, means: {}", "x".repeat(n))));
}

#[test]
fn a_pattern_is_measured_with_its_repeats_written_out_and_its_classes_in_every_script() {
    let nested = format!("{}j{}", "(?:".repeat(50), "){4294967295}".repeat(50));
    for pattern in [nested, r"é\w{200}".into(), r"j(?u)\w{200}".into(), format!("(?u:j{})", r"[^\s\S]".repeat(100))] {
        assert!(site_problem(&rules_with([format!("match: '{pattern}'")])).contains("20000 steps"), "{pattern}");
    }
    let ordinary = rules_with([r"match: '存储 (?<datastore>\S+) .{0,80}离线 [\w-]+'".to_owned()]);
    assert_eq!(MessageRules::load(Some((Path::new("symptoms.yaml"), &ordinary))).err(), None);
}

#[test]
fn signatures_are_limited_only_by_the_size_of_their_file() {
    let (phrases, says) = ("jam * tray,".repeat(5_000), "x".repeat(5_000));
    let file =
        format!("signatures:\n- {{name: a, role: routine, match: [{phrases}], says: {says}, example: jam in tray}}\n");
    assert_eq!(MessageRules::load(Some((Path::new("symptoms.yaml"), &file))).err(), None);
}
