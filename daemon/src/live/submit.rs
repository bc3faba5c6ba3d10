//! Adding an item of evidence to a case.

use std::sync::Arc;

use serde_json::Value;

use super::edit::Writer;
use super::evidence::describe;
use super::{Graded, Live};
use crate::base::text::count;
use crate::ingest::{Reading, Source, hardware};
use crate::ledger::attachment::{self, Prepared};
use crate::ledger::content;
use crate::ledger::staged::sync_all;
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::diagnosis::Verdict;
use crate::model::evidence::{Attachment, Evidence};
use crate::model::failure::{Failure, Result};
use crate::model::skill::key;
use crate::protocol::{AUTO, Args, Inputs, KnowledgeArgs};

/// More rows than this take longer to flush than the rest of a write.
const MANY_ROWS: u64 = 10_000;

/// An item as its submitter describes it, with at most one of a payload and a file.
pub struct Submission {
    pub item: Evidence,
    pub payload: Option<Value>,
    pub file: Option<Source>,
}

pub struct Submitted {
    pub item: Arc<Evidence>,
    pub graded: Graded,
    pub events: u64,
    /// What the payload or the file turned out to hold.
    pub note: String,
    pub read: Inputs,
    /// How many credentials were removed from the file.
    pub redacted: usize,
}

impl Live {
    pub fn submit(&self, id: &CaseId, submission: Submission, writer: Writer) -> Result<Submitted> {
        let Submission { mut item, payload, file } = submission;
        if file.is_none() {
            self.fill_in_citation(&mut item)?;
        }
        check(&item, payload.is_some(), file.is_some())?;
        let mut file = file.map(|source| self.read_file(id, &mut item, &source, &writer)).transpose()?;
        let (events, note) = match (content::examine(&mut item, payload.as_ref())?, &item.file) {
            (_, Some(file)) => (file.events, describe_file(file)),
            (Some(_), None) if item.content.samples > 0 => (
                item.content.events,
                format!("the payload has {}", count(item.content.samples as usize, "performance sample")),
            ),
            (Some(reading), None) => (reading.rows as u64, describe(&reading.carrier, reading.rows)),
            (None, None) => (0, "no payload, so it adds no events to the timeline".into()),
        };
        let note = note + &file.as_ref().and_then(|file| failing_hardware(file.reading.as_ref()?)).unwrap_or_default();
        let read = file.as_mut().and_then(|file| file.reading.take()).as_ref().map(Reading::inputs).unwrap_or_default();
        let redacted = file.as_ref().map_or(0, |file| file.redacted);
        let draft = file.as_ref().map(|file| file.rows.path.clone());
        self.edit(id, &Writer { draft: draft.as_deref(), ..writer }, |edit| {
            check_against(&item, &edit.before.case)?;
            item.evidence_id = edit.files.free_evidence_id(&edit.before.case);
            edit.files.add_evidence(&item, payload.as_ref(), file)?;
            let item = Arc::new(item);
            let graded = edit.after(|case| case.evidence.push(Arc::clone(&item)));
            Ok(Submitted { item, graded, events, note, read, redacted })
        })
    }

    fn fill_in_citation(&self, item: &mut Evidence) -> Result<()> {
        let Some(name) = item.knowledge_entry_id.as_deref().filter(|_| is_auto(&item.source_skill)) else {
            return Ok(());
        };
        item.source_skill = self.library().entry(name)?.citing_skill().into();
        if is_auto(&item.source_tool) {
            item.source_tool = KnowledgeArgs::TOOL.name.into();
        }
        Ok(())
    }

    /// Reading can take long, so what would refuse the item is looked at first, and the lock is taken afterwards.
    fn read_file(&self, id: &CaseId, item: &mut Evidence, source: &Source, writer: &Writer) -> Result<Prepared> {
        check_against(item, &self.graded(id)?.case)?;
        let file = attachment::prepare(&self.home.case(id), source, &content::read_options(item)?, writer.progress)?;
        if file.attachment.rows > MANY_ROWS {
            // The commit would otherwise flush them while the other writers wait for the lock.
            sync_all(&[&file.rows.file]).map_err(|error| Failure::io("write", &file.rows.path, &error))?;
        }
        let (skill, tool) = &file.source;
        if is_auto(&item.source_skill) {
            let hint = "Name it with source_skill (`--source`), such as vmware-monitor.";
            let unknown =
                || Failure::input(format!("The content of {} does not show its source.", file.attachment.name), hint);
            item.source_skill = skill.ok_or_else(unknown)?.into();
        }
        if is_auto(&item.source_tool) {
            item.source_tool.clone_from(tool);
        }
        (item.file, item.diagnosis) = (Some(Box::new(file.attachment.clone())), file.diagnosis.clone().map(Box::new));
        item.observed.clone_from(&file.observed);
        content::count_report_as_observation(item);
        Ok(file)
    }
}

fn is_auto(name: &str) -> bool {
    name.eq_ignore_ascii_case(AUTO)
}

fn describe_file(Attachment { name, rows, events, samples, .. }: &Attachment) -> String {
    let held = match samples.map(|samples| count(samples as usize, "performance sample")) {
        Some(samples) if *events == 0 => samples,
        Some(samples) => format!("{} and {samples}", count(*events as usize, "event")),
        None => count(*events as usize, "event"),
    };
    format!("{name} is stored as {}, with {held}", count(*rows as usize, "row"))
}

/// A bundle is one item, of logs. A hardware report inside it decides nothing until it is an item of its own.
fn failing_hardware(reading: &Reading) -> Option<String> {
    let mut reports = reading.states.iter().flat_map(hardware::of_state);
    let (file, _) = reports.find(|(_, report)| report.verdict == Verdict::Failing)?;
    Some(format!("; {file} shows failing hardware, and can be decisive if that file is submitted by itself"))
}

fn check(item: &Evidence, has_payload: bool, has_file: bool) -> Result<()> {
    let refuse = |message: &str, hint: &str| Err(Failure::input(message, hint));
    if key(&item.source_skill).is_empty() {
        return refuse("`source_skill` has no letter or digit.", "Name the skill or system that made the observation.");
    }
    if is_auto(&item.source_skill) && !has_file {
        return refuse(
            "The source can be worked out only from a file or a cited entry.",
            "Name it, such as vmware-monitor.",
        );
    }
    if has_payload && has_file {
        return refuse("An item holds a `payload` or a `file`, not both.", "Submit them as two items.");
    }
    if let Some(id) = item.supports.iter().find(|id| item.falsifies.contains(id)) {
        return refuse(&format!("One item cannot both support and falsify {id}."), "Keep it in one of the two lists.");
    }
    if item.clock_skew_s.is_some_and(|seconds| seconds.abs() > 1e10) {
        return refuse("`clock_skew_s` is more than 300 years.", "Give it in seconds.");
    }
    content::read_options(item).map(drop)
}

fn check_against(item: &Evidence, case: &Case) -> Result<()> {
    case.require_open()?;
    case.require_hypotheses("falsifies", &item.falsifies)?;
    case.require_hypotheses("supports", &item.supports)?;
    case.require_gaps("closes_gaps", &item.closes_gaps)
}
