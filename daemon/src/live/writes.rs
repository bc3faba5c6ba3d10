//! Opening a case, adding to it, grading it and closing it. Each returns the case as it then stands.

use std::time::Instant;

use super::edit::Writer;
use super::memory::cause_to_remember;
use super::timeline::Subject;
use super::{Graded, Live};
use crate::base::sync::lock;
use crate::ledger::folder;
use crate::ledger::integrity::Integrity;
use crate::ledger::lock::Lock;
use crate::ledger::transaction::{create_case, remove_case};
use crate::ledger::write::new_case_files;
use crate::model::case::{Amendment, Case, Gap, Hypothesis, Scope};
use crate::model::case_id::CaseId;
use crate::model::closure::{Closing, Closure};
use crate::model::failure::{Failure, Result};
use crate::model::grade::Grading;
use crate::model::progress::Progress;
use crate::model::time::Time;

impl Live {
    pub fn open_case(&self, scope: &Scope, writer: &Writer) -> Result<Graded> {
        let now = Time::now();
        self.home.require()?;
        self.rules.current()?;
        folder::require_window(scope, [&scope.window_start, &scope.window_end])?;
        let (ids, files) = (CaseId::candidates(now, &scope.summary), |id: &CaseId| new_case_files(id, scope, now));
        self.graded(&create_case(&self.home.cases(), ids, &writer.entry(now), files)?)
    }

    /// Returns the new hypothesis's id too.
    pub fn add_hypothesis(&self, id: &CaseId, statement: &str, writer: &Writer) -> Result<(String, Graded)> {
        self.edit(id, writer, |edit| {
            edit.require_open()?;
            let (id, at) = (edit.before.case.next_hypothesis_id(), edit.now.to_string());
            let hypothesis = Hypothesis { id: id.clone(), statement: statement.trim().to_owned(), at };
            edit.files.add_hypothesis(&hypothesis)?;
            Ok((id, edit.after(|case| case.hypotheses.push(hypothesis))))
        })
    }

    /// Gives the gap its id, and returns that too.
    pub fn add_gap(&self, id: &CaseId, mut gap: Gap, writer: &Writer) -> Result<(String, Graded)> {
        self.edit(id, writer, |edit| {
            edit.require_open()?;
            edit.before.case.require_hypotheses("blocks", &gap.blocks)?;
            gap.gap_id = edit.before.case.next_gap_id();
            edit.files.add_gap(&gap)?;
            Ok((gap.gap_id.clone(), edit.after(|case| case.gaps.push(gap))))
        })
    }

    /// Fills in the amendment's time and author.
    pub fn amend(&self, id: &CaseId, mut amendment: Amendment, writer: Writer) -> Result<Graded> {
        let writer = Writer { reason: Some(amendment.reason.clone()), ..writer };
        self.edit(id, &writer, |edit| {
            edit.require_open()?;
            let (case, retracted) = (&edit.before.case, &amendment.retract_evidence);
            case.require_evidence("retract_evidence", retracted)?;
            if let Some(id) = retracted.iter().find(|id| case.retraction(id).is_some()) {
                return Err(Failure::input(format!("{id} is already retracted."), "To restore it, submit it again."));
            }
            let mut scope = case.scope.clone();
            scope.amend(&amendment);
            folder::require_window(&scope, [&amendment.window_start, &amendment.window_end])?;
            check_links(&amendment, case)?;
            (amendment.at, amendment.by) = (edit.now.to_string(), writer.author.clone());
            edit.files.add_amendment(&amendment)?;
            Ok(edit.after(|case| {
                case.scope.amend(&amendment);
                case.window = folder::window(&case.scope, &case.index);
                amendment.link(&mut case.evidence);
                case.amendments.push(amendment);
            }))
        })
    }

    /// A closed case is only read, so it can be graded on a read-only copy too.
    pub fn record_grade(&self, id: &CaseId, writer: &Writer) -> Result<(Grading, Graded)> {
        let graded = self.graded(id)?;
        if graded.case.is_closed() {
            return Ok((
                Grading::new(String::new(), graded.assessment.grade, graded.case.recorded_grade(), None),
                graded,
            ));
        }
        let study = |case: &Case| Ok(self.quick_subject(case).ok());
        self.edit_after(graded.case, writer, study, |edit, subject| {
            let grading = edit.grading(None);
            if !edit.before.case.is_closed() {
                edit.record(&grading, subject.as_ref(), None)?;
            }
            Ok((grading, edit.before.clone()))
        })
    }

    /// Returns the case as it stood when its final grade was recorded.
    pub fn close_case(&self, id: &CaseId, closure: Closure, writer: &Writer) -> Result<Graded> {
        let case = self.graded(id)?.case;
        case.require_open()?;
        // A case closes even if its events cannot be read.
        let study = |case: &Case| Ok(self.subject(case, writer.progress).ok());
        self.edit_after(case, writer, study, |edit, subject| {
            edit.require_open()?;
            let shown = subject.as_ref().and_then(Subject::cause);
            let cause = shown.and_then(|answer| cause_to_remember(&edit.before, answer));
            edit.record(&edit.grading(None), subject.as_ref(), Some(&Closing { closure: closure.clone(), cause }))?;
            Ok(edit.before.clone())
        })
    }

    /// Removes a case whose opening was cancelled halfway. False if it stays because someone else has changed it.
    pub fn withdraw_case(&self, id: &CaseId) -> Result<bool> {
        let (slot, dir) = (self.slot(id)?, self.home.case(id));
        let _writing = lock(&slot.writing);
        let _held = Lock::acquire(&dir, Instant::now(), &Progress::default())?;
        let is_untouched = Integrity::is_as_opened(&dir)?;
        is_untouched.then(|| remove_case(&dir)).transpose()?;
        Ok(is_untouched)
    }
}

/// A link adds to what an item says. It cannot turn it round, since that would take a contradiction out of the record.
fn check_links(Amendment { link_evidence, supports, falsifies, .. }: &Amendment, case: &Case) -> Result<()> {
    if link_evidence.is_empty() != (supports.is_empty() && falsifies.is_empty()) {
        return Err(Failure::input(
            "A link needs evidence and a hypothesis.",
            "Give link_evidence (`--link`) together with supports or falsifies.",
        ));
    }
    case.require_evidence("link_evidence", link_evidence)?;
    case.require_hypotheses("supports", supports)?;
    case.require_hypotheses("falsifies", falsifies)?;
    for item in case.evidence.iter().filter(|item| link_evidence.contains(&item.evidence_id)) {
        let id = &item.evidence_id;
        if case.retraction(id).is_some() {
            return Err(Failure::input(format!("{id} is retracted."), "To restore it, submit it again."));
        }
        let is_falsified = |hypothesis: &&String| falsifies.contains(hypothesis) || item.falsifies.contains(hypothesis);
        if let Some(both) = supports.iter().chain(&item.supports).find(is_falsified) {
            let message = format!("{id} cannot both support and falsify {both}.");
            return Err(Failure::input(message, "If it was linked wrongly, retract it and submit it again."));
        }
    }
    Ok(())
}
