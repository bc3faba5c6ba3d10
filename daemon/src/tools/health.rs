//! The daemon's part of `status` and `doctor`.

use std::path::Path;

use super::Toolbox;
use super::cases::status_row;
use crate::base::text::{count, listing};
use crate::live::NoEvents;
use crate::model::failure::{Failure, Result};
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::protocol::{CaseStatus, Check, DaemonStatus, KnowledgeStatus, Status, VERSION};

impl Toolbox {
    pub fn status(&self, socket: &Path) -> Result<Status> {
        let (live, health, library) = (&self.live, self.live.health(), self.live.library());
        let (large_calls_running, large_calls_waiting) = self.large_calls.load();
        Ok(Status {
            daemon: DaemonStatus {
                pid: std::process::id(),
                version: VERSION.into(),
                socket: socket.display().to_string(),
                ops_home: live.home.root().display().to_string(),
                uptime_s: ((Time::now().0 - live.started.0) / MICROS_PER_SECOND).max(0) as u64,
                watch: if health.sweeping_because.is_some() { "sweep" } else { "events" }.into(),
                watch_note: health.sweeping_because.map(|why| why.reason),
                rescans: health.rescans,
                last_rescan: health.last_rescan,
                large_calls_running,
                large_calls_waiting,
            },
            knowledge: KnowledgeStatus { entries: library.len(), unreadable: library.unreadable().len() },
            cases: self.case_rows()?,
        })
    }

    fn case_rows(&self) -> Result<Vec<CaseStatus>> {
        Ok(self.live.views(&self.live.case_names()?).map(|(name, view)| status_row(name, &view)).collect())
    }

    pub fn checks(&self) -> Vec<Check> {
        let live = &self.live;
        let check = |name, outcome: Result<String>| Check::new(name, outcome.map_err(|f| (f.message, f.hint)));
        let audit = self.audit.check().map(|rows| count(rows as usize, "row")).map_err(|fault| {
            Failure::environment(
                fault,
                "Make it writable, or move it aside so that a new one is made. Until then calls go unaudited.",
            )
        });
        vec![
            check("watches", self.check_watches()),
            check(
                "deny rules",
                self.deny.current().map(|rules| format!("{} can match here", count(rules.len(), "rule"))),
            ),
            check("grading rules", self.check_grading_rules()),
            check("symptoms", live.symptoms.current().map(|_| "loaded".into())),
            check("library", self.check_library()),
            check("cases", self.check_cases()),
            check("audit", audit),
        ]
    }

    fn check_watches(&self) -> Result<String> {
        match self.live.health().sweeping_because {
            None => Ok("file events".into()),
            Some(NoEvents { reason, watches_failed: true }) => Err(Failure::environment(
                format!("Sweeping, because {reason}."),
                "Raise fs.inotify.max_user_watches (two a case) and max_user_instances with sysctl, then restart the daemon.",
            )),
            Some(NoEvents { reason, .. }) => Ok(format!("sweeping, because {reason}")),
        }
    }

    fn check_grading_rules(&self) -> Result<String> {
        let rules = self.live.rules.current()?;
        if rules.ignored_keys.is_empty() {
            return Ok(rules.source.clone());
        }
        let fault = format!("These keys in {} have no effect: {}.", rules.source, listing(&rules.ignored_keys));
        Err(Failure::environment(fault, "Correct or remove them."))
    }

    fn check_library(&self) -> Result<String> {
        let library = self.live.library();
        let found = [
            (library.unreadable(), "Unreadable", "Correct or remove those files."),
            (
                library.duplicate_ids(),
                "Ids used twice",
                "Give each entry an id of its own; until then neither can decide.",
            ),
        ];
        if let Some((faults, label, fix)) = found.into_iter().find(|(faults, ..)| !faults.is_empty()) {
            return Err(Failure::environment(format!("{label}: {}", listing(faults)), fix));
        }
        let (entries, decisive) = (count(library.len(), "entry"), library.able_to_decide());
        Ok(format!(
            "{entries}, {decisive} able to decide a case, {} in formats that need converting",
            library.unsupported().len()
        ))
    }

    fn check_cases(&self) -> Result<String> {
        let rows = self.case_rows()?;
        let broken: Vec<_> =
            rows.iter().filter_map(|row| Some(format!("{}: {}", row.case_id, row.problem.as_ref()?))).collect();
        match broken.is_empty() {
            true => Ok(format!("{}, all readable", count(rows.len(), "case"))),
            false => Err(Failure::environment(listing(broken), "Correct the file that each names, or restore it.")),
        }
    }
}
