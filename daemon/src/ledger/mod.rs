//! Case folders, in the format that the Python tool reads and writes. docs/cases.md describes it.

pub mod archive;
pub mod attachment;
pub mod content;
pub mod folder;
pub mod integrity;
pub mod journal;
pub mod lock;
pub mod markers;
pub mod observe;
pub mod records;
mod row_writer;
pub mod rows;
pub mod staged;
pub mod state;
pub mod sums;
pub mod transaction;
pub mod write;

use std::path::Path;

use crate::model::failure::Failure;
use crate::syntax::json::ParseError;

/// Written to case.json. Raise it only with a migration.
pub const FORMAT: u64 = 1;

pub const INDEX: &str = "case.json";
pub const SCOPE: &str = "scope.json";
pub const GAPS: &str = "gaps.json";
pub const HYPOTHESES: &str = "hypotheses.md";
pub const CONCLUSION: &str = "conclusion.md";
pub const TIMELINE: &str = "timeline.md";
pub const PLAN: &str = "plan.jsonl";
pub const AMENDMENTS: &str = "amendments.jsonl";
pub const JOURNAL: &str = "journal.jsonl";
pub const EVIDENCE: &str = "evidence";
/// All that the tools write, besides the evidence.
pub const FILES: [&str; 9] = [INDEX, SCOPE, GAPS, HYPOTHESES, CONCLUSION, TIMELINE, PLAN, AMENDMENTS, JOURNAL];

pub fn evidence_name(id: &str) -> String {
    [EVIDENCE, "/", id, ".json"].concat()
}

/// Not `.json`, so that the Python tool does not take it for an item.
pub fn rows_name(id: &str) -> String {
    format!("{EVIDENCE}/{id}.rows.jsonl")
}

/// The file `name` in the case folder `dir` cannot be believed.
pub fn broken(dir: &Path, name: &str, flaw: &ParseError) -> Failure {
    Failure::environment(
        format!("{name}, line {}: {}.", flaw.line, flaw.what),
        format!("Correct {}, or restore it from a backup. The case has no grade until then.", dir.join(name).display()),
    )
}

pub fn missing(dir: &Path, name: &str) -> Failure {
    Failure::environment(
        format!("{name} is missing."),
        format!("Restore {}. The case has no grade until then.", dir.join(name).display()),
    )
}
