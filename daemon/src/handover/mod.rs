//! What is handed to someone else: a report, an export, and the checking of one.

mod anonymize;
mod export;
mod grounds;
mod scrubbed;
mod verify;

use std::sync::Arc;

pub use self::export::{Export, export};
pub use self::verify::{verify_case, verify_path};
use crate::ingest::{ReadOptions, Reading};
use crate::ledger::integrity::Integrity;
use crate::ledger::sums::Summer;
use crate::library::Library;
use crate::live::timeline::Timeline;
use crate::live::{Graded, Live};
use crate::model::failure::Result;
use crate::model::progress::Progress;
use crate::model::time::Time;
use crate::policy::scrub::scrub_value;
use crate::protocol::Ranking;
use crate::protocol::{Advice, CaseGrades};
use crate::report::{CaseReport, CustomerReport, Document, Events};
use crate::triage::Analysis;

/// Past this many, a page rolls its inputs up as a reply does.
const MOST_INPUTS: usize = 60;

pub fn report(live: &Live, graded: &Graded, progress: &Progress) -> Result<Document> {
    let timeline = live.timeline(&graded.case, Ranking::default(), &Default::default(), progress);
    progress.checkpoint()?;
    let integrity = integrity(live, graded, &|path| live.checksums.of(path))?;
    Ok(document(graded, &timeline, &live.library(), &integrity))
}

/// Without `tz`, the customer's zone is the one in which the evidence was read.
pub fn customer_report(live: &Live, graded: &Graded, tz: Option<&str>, progress: &Progress) -> Result<Document> {
    let (Graded { case, assessment, .. }, now) = (graded, Time::now());
    let tz = tz.or_else(|| case.standing().find_map(|item| item.tz.as_deref()));
    let zone = &ReadOptions::parse(tz, None, None, None, now)?.zone();
    let triage = &live.timeline(case, Ranking::default(), &Default::default(), progress)?.analysis.triage;
    Ok(scrubbed(Document::for_customer(&CustomerReport { case, assessment, triage, zone }, now)))
}

pub fn triage_page(analysis: &Analysis, read: &Reading) -> Result<String> {
    let mut shown = read.inputs();
    if shown.inputs.len() > MOST_INPUTS {
        shown.roll_up_inputs();
    }
    scrubbed(Document::of_triage(analysis, &shown.inputs, Time::now())).html()
}

/// A closed case gets no advice.
pub fn grades(Graded { case, assessment, .. }: &Graded) -> CaseGrades {
    CaseGrades {
        case_id: case.id.to_string(),
        grade: case.recorded_grade(),
        live_grade: Some(assessment.grade),
        strict: (&**assessment).into(),
        advice: if case.is_closed() { Advice::default() } else { Advice::from(&**assessment) },
    }
}

fn integrity(live: &Live, graded: &Graded, checksum: Summer) -> Result<Integrity> {
    Integrity::of_folder(&live.home.case(&graded.case.id), graded.case.index.format.is_some(), checksum)
}

/// Events that cannot be read do not bear on the grade, so they cost the report only its timeline.
fn document(graded: &Graded, timeline: &Result<Arc<Timeline>>, library: &Library, integrity: &Integrity) -> Document {
    let events = timeline.as_ref().map(|timeline| Events {
        analysis: &timeline.analysis,
        rejected: &timeline.rejected,
        rejected_total: timeline.rejected_total,
    });
    let Graded { case, assessment, rules } = graded;
    let report = CaseReport { case, assessment, rules, events, library: library.root(), integrity };
    scrubbed(Document::of_case(&report, &|name| library.cite(name), Time::now()))
}

/// A report is passed around, and neither raw logs nor the Python tool's folders were ever scrubbed.
fn scrubbed(mut document: Document) -> Document {
    scrub_value(&mut document.facts);
    document
}
