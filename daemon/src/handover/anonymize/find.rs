//! Collecting the names of an estate from text and from JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{Ipv4Addr, Ipv6Addr};

use serde_json::Value;

use crate::base::cancel::stop_if_cancelled;
use crate::rules::names::{NAMES, NameKind, is_in_domain};

/// A shorter name cannot be told from an ordinary word or an id of ours.
const SHORTEST: usize = 3;
const LONGEST: usize = 256;

/// Names are kept in lower case.
#[derive(Default)]
pub struct Finder {
    names: BTreeMap<String, NameKind>,
    /// What may be a machine's full name. That is settled at the end, when the domains are known.
    dotted: BTreeSet<String>,
    /// The text last read under each key. Most fields of a row repeat those of the row before.
    latest: BTreeMap<String, String>,
}

impl Finder {
    pub fn text(&mut self, text: &str) {
        stop_if_cancelled();
        NAMES.find(text, |kind, name| self.note(kind, name));
        let tokens = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '.' | '-'));
        let dotted = tokens.map(|token| token.trim_matches(['.', '-'])).filter(|token| is_dotted_name(token));
        self.dotted.extend(dotted.map(str::to_lowercase));
    }

    /// `key` is that under which the value stands.
    pub fn json(&mut self, key: &str, value: &Value) {
        match value {
            Value::String(text) => self.field(key, text),
            Value::Array(items) => items.iter().for_each(|item| self.json(key, item)),
            Value::Object(fields) => {
                for (own, field) in fields.iter().filter(|(own, _)| *own != super::VERSIONS) {
                    let is_name = own.eq_ignore_ascii_case("name");
                    let in_list =
                        field.as_str().filter(|name| is_name && NAMES.lists.contains(key) && !name.contains(' '));
                    in_list.into_iter().for_each(|name| self.note(NameKind::Name, name));
                    own.contains('.').then(|| self.text(own));
                    self.json(if is_name { key } else { own }, field);
                }
            }
            _ => {}
        }
    }

    fn field(&mut self, key: &str, text: &str) {
        let text = if key == "origin" { text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ']') } else { text };
        if key == "ts" || self.latest.get(key).is_some_and(|latest| latest == text) {
            return;
        }
        self.latest.insert(key.into(), text.into());
        NAMES.kind_of_key(key).into_iter().for_each(|kind| self.note(kind, text));
        self.text(text);
        // The facts of a host's state are stored as JSON inside a row.
        if let Some(inner) = text.starts_with('{').then(|| serde_json::from_str(text).ok()).flatten() {
            self.json("", &inner);
        }
    }

    /// Its shape can say more of a name than its place does.
    pub fn note(&mut self, kind: NameKind, name: &str) {
        let name = name.trim().to_lowercase();
        match kind {
            _ if name.len() > LONGEST || NAMES.is_kept(&name) => {}
            NameKind::Hardware => {
                let digits = name.replace([':', '-'], "");
                if digits.contains(|c| !matches!(c, '0' | 'f')) {
                    self.insert(kind, &digits);
                }
            }
            NameKind::Address => address(&name).into_iter().for_each(|address| self.insert(kind, address)),
            NameKind::Domain => self.domain(&name),
            // "ana (through an agent)", "CORP\ana", "ana@corp.example".
            NameKind::User if name.contains(['\\', '@', '(']) => {
                let (realm, account) = name.rsplit_once('\\').unwrap_or(("", &name));
                self.note(NameKind::Name, realm);
                self.note(kind, account.split(['@', '(']).next().unwrap_or_default());
            }
            _ if crate::model::names::is_device(&name) || address(&name).is_some() => self.text(&name),
            NameKind::Host if is_dotted_name(&name) => self.machine(&name, true),
            NameKind::Name | NameKind::Vm if is_dotted_name(&name) && has_known_ending(&name) => {
                self.machine(&name, true)
            }
            // The path of an input, whose parts are found by themselves.
            NameKind::Name if name.contains('/') && !name.starts_with('/') => {}
            NameKind::Serial => self.insert(kind, &name),
            _ if name.contains(char::is_alphabetic) => self.insert(kind, &name),
            _ => {}
        }
    }

    fn insert(&mut self, kind: NameKind, name: &str) {
        if name.len() >= SHORTEST && !NAMES.is_kept(name) {
            let known = self.names.entry(name.to_owned()).or_insert(kind);
            *known = kind.max(*known);
        }
    }

    /// The first label of `mail.corp.example` is an everyday word, unless a log is known to be that machine's.
    fn machine(&mut self, name: &str, is_certain: bool) {
        let Some((first, domain)) = name.split_once('.') else { return };
        if !domain.contains('.') && !is_certain {
            return self.domain(name);
        }
        if is_certain || first.contains(|c: char| !c.is_alphabetic()) {
            self.insert(NameKind::Host, first);
        }
        self.insert(NameKind::Host, name);
        self.domain(domain);
    }

    /// Its parents too, and the label that names the organisation.
    fn domain(&mut self, domain: &str) {
        let is_ending =
            |labels: &str| labels.split('.').all(|label| label == "co" || NAMES.top_level_domains.contains(label));
        let (first, parent) = domain.split_once('.').unwrap_or((domain, ""));
        if is_ending(first) && parent.is_empty() || NAMES.is_kept(domain) {
            return;
        }
        self.insert(NameKind::Domain, domain);
        match parent.contains('.') && !is_ending(parent) {
            true => self.domain(parent),
            false => self.insert(NameKind::Name, first),
        }
    }

    pub fn finish(mut self) -> BTreeMap<String, NameKind> {
        let domains = self.names.iter().filter(|(_, kind)| **kind == NameKind::Domain).map(|(name, _)| name.clone());
        let domains: Vec<_> = domains.collect();
        for name in std::mem::take(&mut self.dotted) {
            let is_ours = has_known_ending(&name) || domains.iter().any(|domain| is_in_domain(&name, domain));
            if is_ours && !NAMES.is_kept(&name) && !self.names.contains_key(&name) {
                self.machine(&name, false);
            }
        }
        self.names
    }
}

fn is_dotted_name(token: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    token.rsplit_once('.').is_some_and(|(_, last)| last.bytes().all(|byte| byte.is_ascii_alphabetic()))
        && token.split('.').all(is_label)
}

fn has_known_ending(name: &str) -> bool {
    let mut labels = name.split('.');
    labels.next().is_some_and(|first| !NAMES.namespaces.contains(first))
        && labels.next_back().is_some_and(|last| NAMES.top_level_domains.contains(last))
}

/// The address that `text` is, if it belongs to an estate. tcpdump writes the port as a fifth number.
fn address(text: &str) -> Option<&str> {
    if let Ok(address) = text.parse::<Ipv6Addr>() {
        let is_a_wwn = text.split(':').all(|group| group.len() == 2);
        return (!is_a_wwn && !address.is_multicast() && !address.is_loopback()).then_some(text);
    }
    let four = text.match_indices('.').nth(3).map_or(text, |(at, _)| &text[..at]);
    let address: Ipv4Addr = four.parse().ok()?;
    let is_special = address.is_loopback() || address.is_link_local() || matches!(address.octets()[0], 0 | 224..);
    (!is_special && (four == text || address.is_private())).then_some(four)
}
