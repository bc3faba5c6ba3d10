//! Every case's files and grade, cached, and checked against the disk at each use.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::Live;
use super::tracker::GradeTracker;
use crate::base::cancel::uninterrupted;
use crate::base::sync::{both, lock};
use crate::base::text::listing;
use crate::disk::stamp::Stamp;
use crate::grading::assess;
use crate::ledger::folder::Folder;
use crate::library::Library;
use crate::model::assessment::Assessment;
use crate::model::case::{Case, Index, Scope};
use crate::model::case_id::CaseId;
use crate::model::failure::{Failure, Result};
use crate::model::grade::Grade;
use crate::model::knowledge::Citation;
use crate::model::time::Time;
use crate::rules::grading::Rules;

/// From this many cases, two threads share the checking of their files.
const PARALLEL_FROM: usize = 20;

#[derive(Default)]
pub struct Cases {
    slots: Mutex<HashMap<CaseId, Arc<CaseSlot>>>,
    names: Mutex<Option<(Stamp, Arc<Vec<String>>)>>,
}

pub struct CaseSlot {
    /// Held for the whole of a write, so that this process's writers queue here and not on the lock file.
    pub writing: Mutex<()>,
    pub state: Mutex<CaseCache>,
}

pub struct CaseCache {
    folder: Folder,
    view: Option<Arc<View>>,
    /// What `view` was graded under. The library is left out for a case that cites nothing.
    graded_under: (Option<Result<Arc<Rules>>>, Option<u64>),
    pub(super) tracker: GradeTracker,
}

/// A case at one moment: as much as could be read of it.
#[derive(Debug)]
pub struct View {
    pub id: CaseId,
    pub dir: PathBuf,
    pub header: Result<(Arc<Index>, Arc<Scope>)>,
    pub recorded: Option<Grade>,
    pub evidence_count: usize,
    pub case: Result<Arc<Case>>,
    pub graded: Result<Graded>,
}

/// A sound case and what it earns.
#[derive(Clone, Debug)]
pub struct Graded {
    pub case: Arc<Case>,
    pub assessment: Arc<Assessment>,
    pub rules: Arc<Rules>,
}

impl View {
    pub fn live_grade(&self) -> Option<Grade> {
        self.graded.as_ref().ok().map(|graded| graded.assessment.grade)
    }
}

impl Cases {
    pub fn known(&self) -> Vec<(CaseId, Arc<CaseSlot>)> {
        lock(&self.slots).iter().map(|(id, slot)| (id.clone(), Arc::clone(slot))).collect()
    }

    pub fn forget(&self, id: &CaseId) -> Option<Arc<CaseSlot>> {
        lock(&self.slots).remove(id)
    }
}

impl CaseCache {
    pub fn cites_knowledge(&self) -> bool {
        self.graded_under.1.is_some()
    }
}

/// Supplies the library to the grading of a case that cites these entries.
pub type LibraryFor<'a> = &'a dyn Fn(&[&str]) -> Arc<Library>;

impl Live {
    /// The names of the case folders, newest first.
    pub fn case_names(&self) -> Result<Arc<Vec<String>>> {
        let stamp = Stamp::of(&self.home.cases(), Time::now());
        let mut listed = lock(&self.cases.names);
        match (&*listed, stamp) {
            (Some((old, names)), Some(new)) if old.vouches_for(&new) => Ok(Arc::clone(names)),
            _ => {
                let names = Arc::new(self.home.case_names()?);
                *listed = stamp.map(|stamp| (stamp, Arc::clone(&names)));
                Ok(names)
            }
        }
    }

    /// The case as it is on disk now. It is an error only if there is no such folder.
    pub fn view(&self, id: &CaseId) -> Result<Arc<View>> {
        let slot = self.slot(id)?;
        Ok(self.refresh(id, &mut lock(&slot.state), &|cited| self.library_cache.current(cited)))
    }

    /// The views of the folders with these names, for which the library is checked only once.
    pub fn views<'a>(&'a self, names: &'a [String]) -> impl Iterator<Item = (&'a str, Result<Arc<View>>)> {
        let walked = OnceLock::new();
        let named_view = |name: &'a String| {
            let library_for = |cited: &[&str]| match walked.get_or_init(|| self.library_cache.current(cited)) {
                library if library.watch_blind_spots_unchanged(cited) => Arc::clone(library),
                _ => self.library_cache.current(cited),
            };
            let view = CaseId::parse(name)
                .and_then(|id| Ok(self.refresh(&id, &mut lock(&self.slot(&id)?.state), &library_for)));
            (name.as_str(), view)
        };
        let (earlier, later) = names.split_at(names.len() / 2);
        let of = |names: &'a [String]| names.iter().map(named_view).collect::<Vec<_>>();
        let (earlier, later) = both(names.len() >= PARALLEL_FROM, || of(earlier), || of(later));
        earlier.into_iter().chain(later)
    }

    /// A case that can be read and graded.
    pub fn graded(&self, id: &CaseId) -> Result<Graded> {
        self.view(id)?.graded.clone()
    }

    /// What `case` would earn. A write asks this before it touches the disk.
    pub fn grade(&self, case: Case, rules: Arc<Rules>) -> Graded {
        let cited = case.citations();
        let library = (!cited.is_empty()).then(|| self.library_cache.current(&cited));
        graded(Arc::new(case), rules, library.as_deref())
    }

    pub fn slot(&self, id: &CaseId) -> Result<Arc<CaseSlot>> {
        let dir = self.home.case(id);
        if !dir.is_dir() {
            self.home.require()?;
            return Err(Failure::input(
                format!("There is no case {id} in {}.", self.home.cases().display()),
                "Take the id from list_cases (`vmware-debug case list`).",
            ));
        }
        let new_slot = || {
            let folder = Folder::new(id.clone(), dir);
            let state = CaseCache { folder, view: None, graded_under: (None, None), tracker: GradeTracker::default() };
            Arc::new(CaseSlot { writing: Mutex::new(()), state: Mutex::new(state) })
        };
        Ok(Arc::clone(lock(&self.cases.slots).entry(id.clone()).or_insert_with(new_slot)))
    }

    /// Rereads what changed, and grades again only if the case, the rules or a library that it cites did.
    pub fn refresh(&self, id: &CaseId, state: &mut CaseCache, library_for: LibraryFor) -> Arc<View> {
        let changed = state.folder.refresh();
        // The folder names each change only once, so the view must not be left behind it.
        uninterrupted(|| self.update_view(id, state, changed, library_for))
    }

    fn update_view(
        &self,
        id: &CaseId,
        state: &mut CaseCache,
        changed: Vec<String>,
        library_for: LibraryFor,
    ) -> Arc<View> {
        let case = match &state.view {
            Some(view) if changed.is_empty() => view.case.clone(),
            _ => state.folder.case().map(Arc::new),
        };
        let cited = case.as_ref().map(|case| case.citations()).unwrap_or_default();
        let library = (!cited.is_empty()).then(|| library_for(&cited));
        let rules = self.rules.current();
        let graded_under = (Some(rules.clone()), library.as_ref().map(|library| library.generation()));
        if let Some(view) = state.view.as_ref().filter(|_| changed.is_empty() && graded_under == state.graded_under) {
            return Arc::clone(view);
        }

        let folder = &state.folder;
        let header = folder.index.value().and_then(|index| Ok((index, folder.scope.value()?)));
        let in_history = folder.history.value().ok().and_then(|history| history.last().map(|entry| entry.grade));
        let view = Arc::new(View {
            id: id.clone(),
            dir: self.home.case(id),
            recorded: in_history.or(header.as_ref().ok().and_then(|(index, _)| index.grade)),
            header,
            evidence_count: folder.evidence_count(),
            graded: case.clone().and_then(|case| Ok(graded(case, rules?, library.as_deref()))),
            case: case.clone(),
        });
        match &state.view {
            None => self.first_seen(state, &view, library.as_deref(), &cited),
            Some(old) => {
                state.tracker.files_changed(changed);
                if graded_under.0 != state.graded_under.0 {
                    state.tracker.files_changed([self.home.relative(&self.home.grading_rules())]);
                }
                if let Some(library) = library.filter(|_| graded_under.1 != state.graded_under.1) {
                    state.tracker.files_changed(self.cited_changes(old, &view, &library, &cited));
                }
            }
        }
        (state.view, state.graded_under) = (Some(Arc::clone(&view)), graded_under);
        view
    }

    /// A case's first grade needs no recording, unless a file that it depends on was edited after the daemon started.
    fn first_seen(&self, state: &mut CaseCache, view: &View, library: Option<&Library>, cited: &[&str]) {
        let is_old = state.folder.index.changed_at().is_some_and(|at| at < self.started);
        let now = Time::now();
        let is_new = |at: Option<Time>| is_old && at.is_some_and(|at| self.started < at && at <= now);
        let own = state.folder.inputs().filter(|(_, at)| is_new(*at)).map(|(name, _)| name);
        let entries = library.iter().flat_map(|library| cited.iter().flat_map(|name| library.cite(name).entries()));
        let shared = entries.map(|entry| entry.path.clone()).chain([self.home.grading_rules()]);
        let shared = shared.filter(|path| is_new(Stamp::of(path, now).map(|stamp| stamp.changed_at())));
        let edited: Vec<String> = own.chain(shared.map(|path| self.home.relative(&path))).collect();
        state.tracker.first_seen(view.live_grade(), is_old, edited);
    }

    /// The library files to blame, if a change of the library changed what the case earns or why.
    fn cited_changes(&self, old: &View, new: &View, library: &Library, cited: &[&str]) -> Option<String> {
        let assessment = |view: &View| view.graded.as_ref().ok().map(|graded| Arc::clone(&graded.assessment));
        if assessment(old) == assessment(new) || !old.case.as_ref().is_ok_and(|case| case.citations() == cited) {
            return None;
        }
        let names = cited.iter().flat_map(|name| match &library.cite(name).entries()[..] {
            [] => vec![format!("knowledge/ (no entry {name})")],
            entries => entries.iter().map(|entry| self.home.relative(&entry.path)).collect(),
        });
        Some(listing(names.collect::<BTreeSet<_>>()))
    }
}

fn graded(case: Arc<Case>, rules: Arc<Rules>, library: Option<&Library>) -> Graded {
    let assessment =
        assess(&case, &rules, &|name| library.map_or(Citation::Missing, |library| library.cite_with_subject(name)));
    Graded { assessment: Arc::new(assessment), case, rules }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::base::cancel::Cancellation;
    use crate::live::edit::Writer;
    use crate::model::progress::Progress;

    #[test]
    fn a_reading_that_is_cancelled_halfway_loses_no_edit() {
        let (home, progress) = (tempfile::tempdir().unwrap(), Progress::default());
        let live = Live::new(home.path().into());
        let scope = Scope { summary: "slow".into(), determined_by: "an alarm".into(), ..Scope::default() };
        let id = live.open_case(&scope, &Writer::new("ops".into(), "open_case", &progress)).unwrap().case.id.clone();
        let write = |name: &str, text: &str| fs::write(live.home.case(&id).join(name), text).unwrap();
        let item = r#"{"source_skill": "aria", "source_tool": "t", "fetched_at": "2026-03-04", "payload": [ROW]}"#;
        write("evidence/E001.json", &item.replace("ROW", ""));
        live.graded(&id).unwrap();

        write("scope.json", r#"{"summary": "stalled", "determined_by": "an alarm"}"#);
        write("evidence/E001.json", &item.replace("ROW", r#"{"ts": "2026-03-04T10:00:00Z", "text": "a"}"#));
        Stamp::let_settle();
        let cancellation = Cancellation::default();
        cancellation.cancel();
        assert!(cancellation.run(|| live.view(&id)).is_none());
        let case = live.graded(&id).unwrap().case;
        assert_eq!((case.scope.summary.as_str(), case.evidence[0].content.events), ("stalled", 1));
    }
}
