//! Recording a grade that something outside the daemon has moved.

use std::path::PathBuf;
use std::sync::TryLockError;
use std::time::Duration;

use super::Live;
use super::cases::LibraryFor;
use super::edit::{Edit, Writer};
use super::timeline::Subject;
use crate::base::sync::lock;
use crate::model::case_id::CaseId;
use crate::model::failure::{Failure, Result};
use crate::model::grade::Grading;
use crate::model::progress::Progress;

pub const REGRADE: &str = "regrade_case";

impl Live {
    /// Brings one case up to date, and returns the grading that this recorded, if any.
    /// After an error the move is still to be recorded, and a later call tries again.
    pub fn regrade(&self, id: &CaseId, library_for: LibraryFor) -> Result<Option<Grading>> {
        let Ok(slot) = self.slot(id) else {
            if let Some(slot) = self.cases.forget(id) {
                self.announce(lock(&slot.state).tracker.removed(id));
            }
            return Ok(None);
        };
        let (cause, case) = {
            // A write of our own that is under way must not be taken for an outside change.
            let _writing = match slot.writing.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    return Err(Failure::environment("The case is being written.", "Try again."));
                }
                writing => writing,
            };
            let mut state = lock(&slot.state);
            let view = self.refresh(id, &mut state, library_for);
            let has_content = |path: PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
            let is_blank = |name: &str| !has_content(view.dir.join(name)) && !has_content(self.home.root().join(name));
            if state.tracker.awaits_save(view.live_grade(), is_blank) {
                return Err(Failure::environment("A file of the case may be half saved.", "Try again."));
            }
            let graded = view.graded.as_ref().ok();
            let moved = graded.and_then(|graded| state.tracker.unrecorded_move(&graded.case, graded.assessment.grade));
            let Some((cause, graded)) = moved.zip(graded) else {
                self.announce(state.tracker.accept(id, view.live_grade()));
                return Ok(None);
            };
            (cause, graded.case.clone())
        };
        let progress = Progress::default();
        let writer = Writer { lock_timeout: Duration::ZERO, ..Writer::new("vmware-debugd".into(), REGRADE, &progress) };
        let record = |edit: &mut Edit, subject: Option<Subject>| {
            let grading = edit.grading(Some(cause.clone()));
            let still_unrecorded = !edit.before.case.is_closed() && grading.previous != Some(grading.grade);
            still_unrecorded.then(|| edit.record(&grading, subject.as_ref(), None).map(|()| grading)).transpose()
        };
        let recorded = self.edit_after(case, &writer, |case| Ok(self.quick_subject(case).ok()), record);
        if recorded.is_err() {
            let mut state = lock(&slot.state);
            let live_grade = self.refresh(id, &mut state, library_for).live_grade();
            self.announce(state.tracker.recording_failed(id, live_grade));
        }
        recorded
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::model::case::Scope;
    use crate::model::grade::Grade;

    #[test]
    fn a_file_that_is_empty_or_missing_during_a_save_records_no_higher_grade() {
        const RULES: &str = "grades: {probable: {min_independent_sources: 3}}";
        let home = tempfile::tempdir().unwrap();
        let (live, progress) = (Live::new(home.path().into()), Progress::default());
        let rules = live.home.grading_rules();
        fs::create_dir_all(rules.parent().unwrap()).and_then(|()| fs::write(&rules, RULES)).unwrap();
        let scope = Scope { summary: "slow".into(), determined_by: "an alarm".into(), ..Scope::default() };
        let id = live.open_case(&scope, &Writer::new("ops".into(), "open_case", &progress)).unwrap().case.id.clone();
        let evidence = live.home.case(&id).join("evidence");
        fs::create_dir_all(&evidence).unwrap();
        for (item, skill) in [("E001.json", "vmware-monitor"), ("E002.json", "vmware-aria")] {
            let text = serde_json::json!({"source_skill": skill, "source_tool": "t", "fetched_at": "2026-03-04"});
            fs::write(evidence.join(item), text.to_string()).unwrap();
        }
        let regrade = || live.regrade(&id, &|cited| live.library_cache.current(cited));
        assert_eq!(regrade().unwrap(), None);
        for half_saved in [|path| fs::write(path, ""), |path| fs::remove_file(path)] {
            half_saved(rules.clone()).unwrap();
            assert!(regrade().is_err());
            fs::write(&rules, RULES).unwrap();
            assert_eq!(regrade().unwrap(), None);
        }
    }

    #[test]
    fn a_change_made_during_our_own_write_is_the_only_cause_given_for_its_move() {
        let home = tempfile::tempdir().unwrap();
        let id = CaseId::parse("20260304-100000-slow").unwrap();
        let dir = home.path().join("cases").join(id.as_str());
        let write = |name: &str, text: &str| fs::write(dir.join(name), text).unwrap();
        fs::create_dir_all(dir.join("evidence")).unwrap();
        write("case.json", &format!(r#"{{"case_id": "{id}", "state": "open", "opened_at": "2026-03-04T10:00:00Z"}}"#));
        write("scope.json", r#"{"summary": "slow", "determined_by": "an alarm"}"#);
        write("gaps.json", r#"{"gaps": []}"#);
        write("conclusion.md", "# Conclusion\n");
        let live = Live::new(home.path().into());
        let regrade = || live.regrade(&id, &|cited| live.library_cache.current(cited)).unwrap();
        assert_eq!(regrade(), None);

        for (item, skill) in [("E001", "vmware-monitor"), ("E002", "vmware-aria")] {
            let text = serde_json::json!({
                "evidence_id": item, "source_skill": skill, "source_tool": "t", "summary": "s", "fetched_at": "2026-03-04",
            });
            write(&format!("evidence/{item}.json"), &text.to_string());
        }
        let progress = Progress::default();
        let recording = live.edit(&id, &Writer::new("ops".into(), "grade_case", &progress), |edit| {
            write("gaps.json", r#"{"gaps": [{"what": "w", "why": "y", "how_to_close": "h", "could_falsify": true}]}"#);
            edit.record(&edit.grading(None), None, None)
        });
        recording.unwrap();

        let moved = regrade().unwrap();
        assert_eq!((moved.previous, moved.grade), (Some(Grade::Probable), Grade::Candidate));
        assert_eq!(moved.cause.as_deref(), Some("gaps.json"));
    }
}
