//! Writing to a case: take its lock, read it afresh, validate, commit, and leave the cache current.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cases::CaseCache;
use super::timeline::Subject;
use super::tracker::OwnWrite;
use super::{Graded, Live};
use crate::base::cancel::uninterrupted;
use crate::base::sync::lock;
use crate::ledger::journal::JournalEntry;
use crate::ledger::lock::{LOCK_TIMEOUT, Lock};
use crate::ledger::markers::Conclusion;
use crate::ledger::transaction::{Transaction, recover};
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::closure::Closing;
use crate::model::failure::Result;
use crate::model::grade::Grading;
use crate::model::progress::Progress;
use crate::model::time::Time;
use crate::planning::plan::plan;

/// How often `edit_after` starts again because the evidence has changed.
const RESTARTS: usize = 2;

/// Who is writing, and how long they will wait for another writer.
pub struct Writer<'a> {
    pub author: String,
    pub tool: &'a str,
    pub reason: Option<String>,
    pub progress: &'a Progress,
    pub lock_timeout: Duration,
    /// A file that was prepared in the case folder before the lock was taken.
    pub draft: Option<&'a Path>,
}

impl<'a> Writer<'a> {
    pub fn new(author: String, tool: &'a str, progress: &'a Progress) -> Self {
        Self { author, tool, reason: None, progress, lock_timeout: LOCK_TIMEOUT, draft: None }
    }

    pub fn entry(&self, at: Time) -> JournalEntry {
        let (by, tool, reason) = (self.author.clone(), self.tool.to_owned(), self.reason.clone());
        JournalEntry { at: at.to_string(), by, tool, reason, ..JournalEntry::default() }
    }
}

/// A case under its lock. Nothing reaches the disk unless the closure that is given it succeeds.
pub struct Edit<'a> {
    live: &'a Live,
    pub before: Graded,
    pub files: Transaction,
    pub now: Time,
    write: OwnWrite,
}

impl Live {
    pub fn edit<T>(&self, id: &CaseId, writer: &Writer, change: impl FnOnce(&mut Edit) -> Result<T>) -> Result<T> {
        let (slot, dir) = (self.slot(id)?, self.home.case(id));
        let deadline = Instant::now() + writer.lock_timeout;
        let _writing = lock(&slot.writing);
        let held = Lock::acquire(&dir, deadline, writer.progress)?;
        uninterrupted(|| recover(&dir, held.taken_over, writer.draft))?;
        let refresh = |state: &mut CaseCache| self.refresh(id, state, &|cited| self.library_cache.current(cited));
        let mut state = lock(&slot.state);
        let view = refresh(&mut state);
        let write = state.tracker.begin_write(view.live_grade());
        drop(state);

        let now = Time::now();
        let files = Transaction::new(dir, writer.entry(now));
        let before = view.graded.clone()?;
        let mut edit = Edit { live: self, before, files, now, write };
        let outcome = change(&mut edit)?;
        writer.progress.checkpoint()?;
        uninterrupted(|| {
            let written = edit.files.names();
            edit.files.commit()?;
            let mut state = lock(&slot.state);
            state.tracker.committed(&edit.write);
            let grade = refresh(&mut state).live_grade();
            self.announce(state.tracker.end_write(id, edit.write, &written, grade));
            Ok(outcome)
        })
    }

    /// An `edit` that needs something worked out from the events of `case`, which `study` does before the lock is taken.
    /// Where evidence keeps arriving, `change` is given what `study` made of it a moment ago.
    pub fn edit_after<S, T>(
        &self,
        mut case: Arc<Case>,
        writer: &Writer,
        study: impl Fn(&Case) -> Result<S>,
        change: impl Fn(&mut Edit, S) -> Result<T>,
    ) -> Result<T> {
        let mut restarts = 0;
        loop {
            let studied = study(&case)?;
            let outcome = self.edit(&case.id, writer, |edit| {
                if restarts < RESTARTS && !have_same_events(&case, &edit.before.case) {
                    return Ok(ControlFlow::Continue(Arc::clone(&edit.before.case)));
                }
                change(edit, studied).map(ControlFlow::Break)
            });
            match outcome? {
                ControlFlow::Break(outcome) => return Ok(outcome),
                ControlFlow::Continue(newer) => (case, restarts) = (newer, restarts + 1),
            }
        }
    }
}

fn have_same_events(one: &Case, other: &Case) -> bool {
    let ids = |case| Case::standing(case).map(|item| &item.evidence_id);
    one.scope == other.scope && ids(one).eq(ids(other))
}

impl Edit<'_> {
    pub fn require_open(&self) -> Result<()> {
        self.before.case.require_open()
    }

    /// What the case will earn once `change`, which the caller is writing, is on disk.
    pub fn after(&mut self, change: impl FnOnce(&mut Case)) -> Graded {
        let mut case = Case::clone(&self.before.case);
        change(&mut case);
        let graded = self.live.grade(case, self.before.rules.clone());
        self.write.leads_to(graded.assessment.grade);
        graded
    }

    /// How the live grade stands to the last recorded one.
    pub fn grading(&self, cause: Option<String>) -> Grading {
        Grading::new(self.now.to_string(), self.before.assessment.grade, self.before.case.recorded_grade(), cause)
    }

    /// Records the grade, with the plan for `subject`.
    pub fn record(&mut self, grading: &Grading, subject: Option<&Subject>, closing: Option<&Closing>) -> Result<()> {
        let Graded { case, assessment, rules } = &self.before;
        let leading = case.hypotheses.iter().find(|h| Some(&h.id) == assessment.leading_hypothesis.as_ref());
        let conclusion = Conclusion { grading, assessment, leading, rules_source: &rules.source };
        self.files.add_conclusion(&conclusion, closing)?;
        self.write.records_grade();
        // The plan is advice, so a grade is recorded even when no plan can be made.
        let Some((subject, ready)) = subject.zip(self.live.readiness(&self.live.library(), None).ok()) else {
            return Ok(());
        };
        let plan = plan(case, subject.category(), subject.incident(), &ready);
        self.files.add_plan(grading, &plan, &assessment.open_gaps)
    }
}
