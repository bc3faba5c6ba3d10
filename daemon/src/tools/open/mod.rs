//! Opening a case, empty or from a triage of files.

mod parts;
mod scope;

use self::parts::Part;
use super::call::stated;
use super::cases::hypothesis_rows;
use super::writes::ceiling;
use super::{Call, timeline};
use crate::base::cancel::uninterrupted;
use crate::live::edit::Writer;
use crate::live::submit::Submission;
use crate::model::case_id::CaseId;
use crate::model::failure::Result;
use crate::model::progress::Progress;
use crate::protocol::*;

pub fn open(call: &mut Call, args: OpenArgs) -> Result<OpenReply> {
    let OpenArgs { summary, determined_by, scope, files, clock } = args;
    let given = scope::given(summary, determined_by, scope, &clock)?;
    if files.is_empty() {
        let id = call.live.open_case(&given, &call.writer())?.case.id.clone();
        let next = "Record each possible cause as a hypothesis, then add evidence from two independent sources.";
        let advice = Advice { next: Some(next.into()), next_action: Some(Action::RecordHypothesis) };
        return Ok(OpenReply { advice, ..reply(call, &id)? });
    }
    let sources = call.sources(&files)?;
    let TriageReply { triage, read } = timeline::build(call, scope::triage_args(&given, files, &clock))?;
    let scope = scope::completed(given, &triage, &read.hosts);
    let id = call.live.open_case(&scope, &call.writer())?.case.id.clone();
    let (progress, parts) = (call.progress, parts::split(sources, &read.inputs));
    let left_out = match progress.run(|| fill(call, &id, &triage, &parts, &clock)) {
        Err(failure) if failure.kind == FailureKind::Cancelled => {
            return uninterrupted(|| abandon(call, &id)).and(Err(failure));
        }
        filled => filled?,
    };
    let mut reply = reply(call, &id)?;
    reply.made.warnings.extend(triage.warnings.into_iter().chain(left_out));
    reply.made.seen_before = triage.seen_before;
    Ok(reply)
}

/// Adds the hypotheses and the evidence. Returns a warning for each part that could not be stored.
fn fill(call: &mut Call, id: &CaseId, triage: &Triage, parts: &[Part], clock: &Clock) -> Result<Vec<String>> {
    let (supported, mut left_out) = (add_hypotheses(call, id, triage)?, Vec::new());
    for part in parts {
        let supports = if part.shows(triage) { supported.clone() } else { Vec::new() };
        left_out.extend(add_part(call, id, part, supports, clock)?);
    }
    Ok(left_out)
}

/// A case with only some of its files must not pass for whole. It goes, or if it is already in use, it gets a gap.
fn abandon(call: &Call, id: &CaseId) -> Result<()> {
    if call.live.withdraw_case(id).unwrap_or(false) {
        return Ok(());
    }
    let gap = Gap {
        what: "Some of the files that the case was opened from".into(),
        why: "The opening was cancelled before all were stored.".into(),
        how_to_close: "Submit those that are not among the evidence.".into(),
        ..Gap::default()
    };
    call.live.add_gap(id, gap, &Writer { progress: &Progress::default(), ..call.writer() }).map(drop)
}

/// Returns those that the incident's lines speak for. A cause that is unclear has no support yet, and a rival that the
/// lines cannot tell from the cause has the same, so that neither leads.
fn add_hypotheses(call: &Call, id: &CaseId, triage: &Triage) -> Result<Vec<String>> {
    let Some(cause) = triage.cause() else { return Ok(Vec::new()) };
    let add = |statement: &str| call.live.add_hypothesis(id, &scope::scrubbed(statement), &call.writer());
    let mut supported = vec![add(&cause.gist.statement)?.0];
    if let Some(rival) = &cause.gist.rival {
        let (added, _) = add(&rival.statement)?;
        supported.extend(rival.inseparable.then_some(added));
    }
    Ok(if cause.confidence == Confidence::Unclear { Vec::new() } else { supported })
}

/// Returns a warning if the part could not be stored. If it may hold events, the case keeps that as a gap.
fn add_part(call: &mut Call, id: &CaseId, part: &Part, supports: Vec<String>, clock: &Clock) -> Result<Option<String>> {
    let name = scope::scrubbed(part.name());
    let item = Evidence {
        source_skill: AUTO.into(),
        source_tool: AUTO.into(),
        summary: name.clone(),
        supports,
        fetched_at: Time::now().to_string(),
        submitted_by: Some(call.session.author()),
        tz: stated(&clock.tz).map(String::from),
        date_order: clock.date_order.clone(),
        ..Evidence::default()
    };
    let submission = Submission { item, payload: None, file: Some(part.source.clone()) };
    let failure = match call.live.submit(id, submission, call.writer()) {
        Ok(done) => {
            call.redacted += done.redacted;
            return Ok(None);
        }
        Err(failure) if failure.kind == FailureKind::Cancelled => return Err(failure),
        Err(failure) => failure,
    };
    let why = scope::scrubbed(&failure.message);
    if part.has_events || !part.is_text() {
        let how_to_close = "Submit a copy that can be read, and name its source if it is not worked out.".into();
        let gap = Gap { what: format!("The content of {name}"), why: why.clone(), how_to_close, ..Gap::default() };
        call.live.add_gap(id, gap, &call.writer())?;
    }
    Ok(Some(format!("{name} was not stored. {why}")))
}

fn reply(call: &Call, id: &CaseId) -> Result<OpenReply> {
    let graded = call.live.graded(id)?;
    let items = || graded.case.evidence.iter();
    let stored = |item: &Evidence| StoredFile { name: item.summary.clone(), source_skill: item.source_skill.clone() };
    Ok(OpenReply {
        case_id: id.to_string(),
        path: call.live.home.case(id).display().to_string(),
        state: CaseState::Open,
        grade: graded.assessment.grade,
        ceiling: ceiling(call, &graded),
        advice: Advice::from(&*graded.assessment),
        strict: (&*graded.assessment).into(),
        made: Made {
            leading_hypothesis: graded.assessment.leading_hypothesis.clone(),
            warnings: graded.assessment.warnings.clone(),
            scope: graded.case.scope.clone(),
            hypotheses: hypothesis_rows(&graded),
            evidence_ids: items().map(|item| item.evidence_id.clone()).collect(),
            files: items().map(|item| stored(item)).collect(),
            seen_before: Vec::new(),
        },
    })
}
