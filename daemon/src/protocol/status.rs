//! The daemon's account of itself and of its cases.

use serde::{Deserialize, Serialize};

use super::reply::StrictGrade;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Status {
    pub daemon: DaemonStatus,
    pub knowledge: KnowledgeStatus,
    pub cases: Vec<CaseStatus>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DaemonStatus {
    pub pid: u32,
    pub version: String,
    pub socket: String,
    pub ops_home: String,
    pub uptime_s: u64,
    /// `events` or `sweep`.
    pub watch: String,
    /// Why it sweeps.
    pub watch_note: Option<String>,
    /// How often the watches had to be set up again, and why they last were.
    pub rescans: u64,
    pub last_rescan: Option<String>,
    /// The calls with a large input, of which only a few run at once.
    #[serde(default)]
    pub large_calls_running: usize,
    #[serde(default)]
    pub large_calls_waiting: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnowledgeStatus {
    pub entries: usize,
    pub unreadable: usize,
}

/// What cannot be read is null, never zero.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CaseStatus {
    pub case_id: String,
    pub summary: String,
    pub state: String,
    pub opened_at: String,
    /// The last one recorded.
    pub grade: Option<String>,
    pub live_grade: Option<String>,
    #[serde(flatten)]
    pub strict: StrictGrade,
    pub held_by: Option<String>,
    pub evidence_count: usize,
    pub open_gaps: Option<Vec<String>>,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub case_id: String,
    pub live_grade: Option<String>,
    pub previous: Option<String>,
    /// The files that changed.
    pub cause: String,
    /// False when the case changed and its live grade did not.
    pub moved: bool,
}

/// One finding of `doctor`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub ok: bool,
    pub detail: String,
    pub fix: Option<String>,
}

impl Check {
    /// From what was found, or from a fault and its fix.
    pub fn new(name: &str, outcome: Result<String, (String, String)>) -> Self {
        let (ok, detail, fix) = match outcome {
            Ok(detail) => (true, detail, None),
            Err((fault, fix)) => (false, fault, Some(fix)),
        };
        Self { name: name.to_owned(), ok, detail, fix }
    }
}
