//! The rules that the fuzzers hold our parsers to, beyond not panicking.

use std::path::Path;
use std::sync::LazyLock;

use crate::grading::applies::applies;
use crate::ingest::hardware;
pub use crate::ingest::invariants::{check_file, check_line, check_performance, check_time};
use crate::ledger::{markers, records};
use crate::library::parse;
use crate::model::case::Hypothesis;
use crate::model::knowledge::{AppliesTo, Constraint, Entry};
use crate::model::version::Range;
use crate::policy::scrub::scrub_text;
use crate::rules::messages::MessageRules;
use crate::syntax::{encoding, json};
use crate::tools::analyse_text;

static RULES: LazyLock<MessageRules> = LazyLock::new(|| MessageRules::load(None).unwrap());

/// The first line is a range, the rest a version. No version is both below a bound and at or above it.
pub fn check_version(text: &str) {
    let (range, version) = text.split_once('\n').unwrap_or((text, text));
    for key in ["vsphere", "vcenter", "driver.x", "firmware.x"] {
        let holds = |range: &str| {
            let Ok(range) = Range::parse(range, key) else { return false };
            let applies_to = AppliesTo::All([Constraint { key: key.into(), range: Some(range) }].into());
            let entry = Entry {
                id: "e".into(),
                source: "kb".into(),
                path: "e".into(),
                title: "".into(),
                position: 0,
                applies_to,
                signatures: Default::default(),
                subject: Default::default(),
            };
            applies(&entry, &[(key.into(), version.into())].into()).answer == crate::grading::applies::Answer::Yes
        };
        holds(range);
        assert!(!(holds(&format!("<{range}")) && holds(&format!(">={range}"))));
    }
}

/// Whatever a file holds and whatever is stated, adding a hypothesis adds exactly that one.
pub fn check_markers(text: &str) {
    let _ = markers::history(text);
    let added = Hypothesis { id: "fuzzed".into(), statement: text.into(), at: String::new() };
    if let Ok(mut before) = markers::hypotheses(text)
        && before.iter().all(|hypothesis| hypothesis.id != added.id)
    {
        let after = markers::hypotheses(&markers::with_hypothesis(text, &added));
        before.push(added);
        assert_eq!(after, Ok(before));
    }
}

pub fn check_knowledge(bytes: &[u8]) {
    for (kind, _) in parse::FORMATS {
        parse::read(kind, bytes, Some(bytes), parse::Sink::new(None, &mut |_, _| {}));
    }
    let text = encoding::decode(bytes);
    hardware::of_text(&text);
    scrub_text(&text);
}

/// Every fact cites a line of the text, and every host that is named has something to show.
pub fn check_command_output(text: &str) {
    let lines = crate::syntax::paste::tidy(text).lines().count() as u64;
    let states = crate::ingest::state::parse(text, "input", None);
    for state in &states {
        assert!(!state.is_empty() && state.facts.iter().all(|fact| (1..=lines).contains(&fact.line)));
    }
    let versions: Vec<_> = states.iter().map(crate::ingest::state::versions).collect();
    crate::triage::state::inspect(&RULES, &states, &versions, None);
}

/// Gaps that can be read are the same gaps once rewritten, and then plain JSON.
pub fn check_ledger_json(text: &str) {
    let _ = (records::index(text), records::scope(text), records::amendments(text), records::evidence(text, "E001"));
    json::comments(text);
    if let Ok(gaps) = records::gaps(text) {
        let rewritten = String::from_utf8(records::gaps_file(text, None).unwrap()).unwrap();
        serde_json::from_str::<serde_json::Value>(&rewritten).unwrap();
        assert_eq!(records::gaps(&rewritten), Ok(gaps));
    }
}

/// Any text can be pasted. Most of it has no time, or runs over several lines.
pub fn check_pasted_text(text: &str) {
    let _ = analyse_text(&RULES, text, Default::default());
}

/// A site's file is refused with a message, or its rules can be applied: to their examples, and to what follows `---`.
pub fn check_site_rules(text: &str) {
    let (file, lines) = text.split_once("\n---\n").unwrap_or((text, ""));
    let _ = crate::policy::deny::DenyRules::load(Some((Path::new("rules.yaml"), file)));
    let Ok(rules) = MessageRules::load(Some((Path::new("symptoms.yaml"), file))) else { return };
    let own = rules.causes.ids().filter(|id| rules.causes.is_from_site(*id));
    for text in own.flat_map(|id| &rules.causes.get(id).examples).map(String::as_str).chain([lines]) {
        let _ = analyse_text(&rules, text, [("esxi".into(), "8.0.1".into())].into());
    }
}
