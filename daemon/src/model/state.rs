//! What a host's commands showed of it at one moment.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a fact is about. rules/state/outputs.yaml gives the fields of those that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FactKind {
    Name,
    Capture,
    Version,
    Bios,
    Package,
    Adapter,
    Device,
    Path,
    FcCounters,
    Extent,
    Share,
    Datastore,
    Ramdisk,
    RamdiskUse,
    Partition,
    Nic,
    NicDriver,
    NicCounters,
    Switch,
    Portgroup,
    Vmk,
    BmcEvent,
    Sensor,
    /// One row of a drive's SMART table. The rows are summed up as a `Drive`.
    Smart,
    Drive,
    VsanCluster,
    VsanPeer,
    VsanDisk,
    TimeSource,
    TimeService,
    Dump,
    Service,
    /// The paths of one adapter. This kind and those below are worked out from the others.
    AdapterPaths,
    DevicePaths,
    Clock,
}

/// One record of a command's output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    pub kind: FactKind,
    /// The label of the file that it is from.
    pub file: String,
    /// Its first line, from 1. It is 0 if the fact is the file itself.
    pub line: u64,
    /// The row of a table. It is empty for a record of labelled lines.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub row: String,
    pub fields: BTreeMap<String, String>,
    /// The number and the text of each field's line, in a record of labelled lines.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lines: BTreeMap<String, (u64, String)>,
}

impl Fact {
    pub fn new(kind: FactKind, line: u64) -> Self {
        Self { kind, file: String::new(), line, row: String::new(), fields: BTreeMap::new(), lines: BTreeMap::new() }
    }

    pub fn get(&self, field: &str) -> Option<&str> {
        self.fields.get(field).map(String::as_str)
    }

    pub fn number(&self, field: &str) -> Option<f64> {
        self.get(field)?.parse().ok()
    }

    pub fn is(&self, field: &str, value: &str) -> bool {
        self.get(field) == Some(value)
    }

    /// An empty value sets nothing.
    pub fn set(&mut self, field: &str, value: impl ToString) {
        self.fields.extend(Some((field.into(), value.to_string())).filter(|(_, value)| !value.is_empty()));
    }

    /// The origin and the text of the line that shows `field`.
    pub fn cite(&self, field: &str) -> (String, &str) {
        let (line, text) = self.lines.get(field).map_or((self.line, &self.row), |(line, text)| (*line, text));
        (if line == 0 { self.file.clone() } else { format!("{}:{line}", self.file) }, text)
    }
}

/// Output that was not understood, so that nothing is known of what it would have shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnreadOutput {
    pub origin: String,
    /// A sentence.
    pub problem: String,
    /// The kinds of fact that may be missing. With none, any may be.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<FactKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostState {
    /// Empty if nothing names it.
    pub host: String,
    /// The bundle, or the first file.
    pub label: String,
    pub facts: Vec<Fact>,
    pub unread: Vec<UnreadOutput>,
}

impl HostState {
    pub fn of(&self, kind: FactKind) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.kind == kind)
    }

    pub fn has(&self, kind: FactKind) -> bool {
        self.of(kind).next().is_some()
    }

    /// It has facts of this kind, and none can be missing.
    pub fn has_all(&self, kind: FactKind) -> bool {
        self.has(kind) && !self.unread.iter().any(|unread| unread.kinds.is_empty() || unread.kinds.contains(&kind))
    }

    /// How many facts and complaints it holds.
    pub fn records(&self) -> usize {
        self.facts.len() + self.unread.len()
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty() && self.unread.is_empty()
    }

    /// The host, or else where its output is from.
    pub fn name(&self) -> &str {
        if self.host.is_empty() { &self.label } else { &self.host }
    }
}
