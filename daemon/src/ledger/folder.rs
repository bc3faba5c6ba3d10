//! Reading a case folder, file by file, so that one edit costs one parse.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::fs::{Mode, OFlags};

use super::{AMENDMENTS, CONCLUSION, EVIDENCE, GAPS, HYPOTHESES, INDEX, SCOPE};
use super::{broken, content, evidence_name, markers, missing, records, rows_name};
use crate::base::text::clip;
use crate::disk::cached::{Cached, read_optional};
use crate::disk::stamp::Stamp;
use crate::ingest::{ReadOptions, parse_time};
use crate::model::case::{Amendment, Case, Gap, Hypothesis, Index, Scope, Window, id_number};
use crate::model::case_id::CaseId;
use crate::model::evidence::Evidence;
use crate::model::failure::{Failure, Result};
use crate::model::grade::Grading;
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::syntax::encoding::decode;
use crate::syntax::json::ParseError;

/// Each file as it was last read. One that is broken does not hide the others.
#[derive(Debug)]
pub struct Folder {
    id: CaseId,
    dir: PathBuf,
    pub index: Cached<Index>,
    pub scope: Cached<Scope>,
    pub history: Cached<Vec<Grading>>,
    pub gaps: Cached<Vec<Gap>>,
    hypotheses: Cached<Vec<Hypothesis>>,
    amendments: Cached<Vec<Amendment>>,
    evidence: BTreeMap<String, Cached<Evidence>>,
    listing: Result<Listing>,
    /// The stamp of evidence/ when it was listed.
    listed: Option<Stamp>,
    /// The files that were found changed. A refresh that is cancelled leaves them for the next to name.
    changed: Vec<String>,
}

/// The ids that have an item, and those that have rows, in evidence/.
#[derive(Clone, Debug, Default, PartialEq)]
struct Listing {
    items: Vec<String>,
    rows: Vec<String>,
}

type Parser<'a, T> = &'a dyn Fn(&str) -> Result<T, ParseError>;

/// One pass over a folder.
struct Pass<'a> {
    dir: &'a Path,
    opened: Option<File>,
    now: Time,
    changed: &'a mut Vec<String>,
}

impl Pass<'_> {
    fn stamp(&self, name: &str) -> Option<Stamp> {
        Stamp::within(self.opened.as_ref()?, name.as_ref(), self.now)
    }

    fn folder(&self, name: &str) -> Option<File> {
        let flags = OFlags::DIRECTORY | OFlags::CLOEXEC;
        rustix::fs::openat(self.opened.as_ref()?, name, flags, Mode::empty()).ok().map(File::from)
    }

    /// `absent` is the value of a file that may be missing.
    fn file<T>(&mut self, cached: &mut Cached<T>, name: &str, parse: Parser<T>, absent: Option<T>) {
        if !self.opened.as_ref().is_some_and(|dir| cached.is_unchanged(dir, name.as_ref(), self.now)) {
            self.reread(cached, name, parse, absent);
        }
    }

    fn reread<T>(&mut self, cached: &mut Cached<T>, name: &str, parse: Parser<T>, absent: Option<T>) {
        let changed = cached.refresh(&self.dir.join(name), self.now, |text| match text {
            Some(text) => parse(text).map_err(|flaw| broken(self.dir, name, &flaw)),
            None => absent.ok_or_else(|| missing(self.dir, name)),
        });
        if changed {
            self.changed.push(name.to_owned());
        }
    }
}

impl Folder {
    /// Nothing is read until [`refresh`](Self::refresh).
    pub fn new(id: CaseId, dir: PathBuf) -> Self {
        Self {
            id,
            dir,
            index: Cached::default(),
            scope: Cached::default(),
            history: Cached::default(),
            gaps: Cached::default(),
            hypotheses: Cached::default(),
            amendments: Cached::default(),
            evidence: BTreeMap::new(),
            listing: Ok(Listing::default()),
            listed: None,
            changed: Vec::new(),
        }
    }

    /// Rereads what may have changed, and names the files that did.
    pub fn refresh(&mut self) -> Vec<String> {
        // Whatever refers to an id is read before the file that defines it, so a concurrent writer leaves none dangling.
        let mut pass =
            Pass { dir: &self.dir, opened: File::open(&self.dir).ok(), now: Time::now(), changed: &mut self.changed };
        pass.file(&mut self.index, INDEX, &records::index, None);
        pass.file(&mut self.scope, SCOPE, &records::scope, None);
        pass.file(&mut self.history, CONCLUSION, &markers::history, None);
        pass.file(&mut self.amendments, AMENDMENTS, &records::amendments, Some(Vec::new()));
        let stamp = pass.stamp(EVIDENCE);
        let mut relisted = false;
        if !self.listed.zip(stamp).is_some_and(|(old, new)| old.vouches_for(&new)) {
            let listing = list(&self.dir.join(EVIDENCE));
            (self.listed, relisted) = (stamp.filter(|_| listing.is_ok()), listing != self.listing);
            self.listing = listing;
        }
        if relisted {
            let ids = self.listing.as_ref().map_or(&[][..], |listing| &listing.items);
            let gone = self.evidence.extract_if(.., |id, _| ids.binary_search(id).is_err());
            pass.changed.extend(gone.map(|(id, _)| evidence_name(&id)));
            ids.iter().for_each(|id| _ = self.evidence.entry(id.clone()).or_default());
        }
        // Looked up in evidence/ itself, which spares the kernel one step of each path.
        let (items, mut name) = (pass.folder(EVIDENCE), String::new());
        for (id, cached) in &mut self.evidence {
            name.clear();
            name.extend([id, ".json"]);
            if !items.as_ref().is_some_and(|items| cached.is_unchanged(items, name.as_ref(), pass.now)) {
                let parse = |text: &str| records::evidence(text, id).map(|item| content::complete(&self.dir, item));
                pass.reread(cached, &evidence_name(id), &parse, None);
            }
        }
        pass.file(&mut self.gaps, GAPS, &records::gaps, None);
        pass.file(&mut self.hypotheses, HYPOTHESES, &markers::hypotheses, Some(Vec::new()));
        if pass.changed.is_empty() && relisted {
            pass.changed.push(format!("{EVIDENCE}/"));
        }
        std::mem::take(pass.changed)
    }

    pub fn evidence_count(&self) -> usize {
        self.evidence.len()
    }

    /// The files that bear on the grade, and when each last changed.
    pub fn inputs(&self) -> impl Iterator<Item = (String, Option<Time>)> {
        let named = [
            (SCOPE, self.scope.changed_at()),
            (GAPS, self.gaps.changed_at()),
            (HYPOTHESES, self.hypotheses.changed_at()),
            (AMENDMENTS, self.amendments.changed_at()),
        ];
        let items = self.evidence.iter().map(|(id, cached)| (evidence_name(id), cached.changed_at()));
        named.into_iter().map(|(name, at)| (name.to_owned(), at)).chain(items)
    }

    /// The whole case, or the first reason why it cannot be believed.
    pub fn case(&self) -> Result<Case> {
        let (index, mut scope) = (self.index.value()?, Scope::clone(&*self.scope.value()?));
        let amendments = self.amendments.value()?.to_vec();
        amendments.iter().for_each(|amendment| scope.amend(amendment));
        let listing = self.listing.as_ref().map_err(Failure::clone)?;
        let mut evidence = self.evidence.values().map(Cached::value).collect::<Result<Vec<Arc<Evidence>>>>()?;
        evidence.sort_by_key(|item| id_number(&item.evidence_id));
        amendments.iter().for_each(|amendment| amendment.link(&mut evidence));
        if let Some(item) =
            evidence.iter().find(|item| item.file.is_some() && !listing.rows.contains(&item.evidence_id))
        {
            return Err(missing(&self.dir, &rows_name(&item.evidence_id)));
        }
        let case = Case {
            id: self.id.clone(),
            index: Index::clone(&index),
            window: window(&scope, &index),
            scope,
            hypotheses: self.hypotheses.value()?.to_vec(),
            evidence,
            gaps: self.gaps.value()?.to_vec(),
            amendments,
            history: self.history.value()?,
        };
        match dangling(&case) {
            Some((name, id, home)) => Err(self.dangling_in(&name, id, home)),
            None => Ok(case),
        }
    }

    fn dangling_in(&self, name: &str, id: &str, home: &str) -> Failure {
        let bytes = read_optional(&self.dir.join(name)).ok().flatten().unwrap_or_default();
        broken(&self.dir, name, &ParseError::near(&decode(&bytes), id, format!("{:?} is not in {home}", clip(id, 40))))
    }
}

fn list(dir: &Path) -> Result<Listing> {
    let mut listing = Listing::default();
    let entries = match std::fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound && !dir.is_symlink() => return Ok(listing),
        entries => entries.map_err(|error| Failure::io("list", dir, &error))?,
    };
    for entry in entries {
        let name = entry.map_err(|error| Failure::io("list", dir, &error))?.file_name();
        let name = name.to_string_lossy();
        if name.starts_with('E') {
            listing.items.extend(name.strip_suffix(".json").map(str::to_owned));
            listing.rows.extend(name.strip_suffix(".rows.jsonl").map(str::to_owned));
        }
    }
    listing.items.sort_unstable();
    listing.rows.sort_unstable();
    Ok(listing)
}

/// The first id that refers to nothing: the file that it is in, the id, and where it should have been defined.
fn dangling(case: &Case) -> Option<(String, &str, &'static str)> {
    let no_hypothesis = |id: &&String| case.hypotheses.iter().all(|hypothesis| hypothesis.id != **id);
    let no_gap = |id: &&String| case.gaps.iter().all(|gap| gap.gap_id != **id);
    let no_item = |id: &&String| case.evidence.iter().all(|item| item.evidence_id != **id);
    let mut linked = case.amendments.iter().flat_map(|amendment| amendment.supports.iter().chain(&amendment.falsifies));
    if let Some(id) = linked.find(no_hypothesis) {
        return Some((AMENDMENTS.into(), id, HYPOTHESES));
    }
    for item in &case.evidence {
        let hypothesis = item.falsifies.iter().chain(&item.supports).find(no_hypothesis).map(|id| (id, HYPOTHESES));
        if let Some((id, home)) = hypothesis.or_else(|| item.closes_gaps.iter().find(no_gap).map(|id| (id, GAPS))) {
            return Some((evidence_name(&item.evidence_id), id, home));
        }
    }
    if let Some(id) = case.gaps.iter().flat_map(|gap| &gap.blocks).find(no_hypothesis) {
        return Some((GAPS.into(), id, HYPOTHESES));
    }
    let mut named = case.amendments.iter().flat_map(|own| own.retract_evidence.iter().chain(&own.link_evidence));
    named.find(no_item).map(|id| (AMENDMENTS.into(), id.as_str(), "evidence/"))
}

pub fn window(scope: &Scope, index: &Index) -> Window {
    let read = |bound: &str| parse_time(bound, &ReadOptions::utc(Time::now()));
    // A window that ends on a bare date includes that day.
    let rest_of_day =
        |bound: &str| if bound.contains('-') && !bound.contains(':') { 86_400 * MICROS_PER_SECOND } else { 0 };
    Window {
        opened: read(&index.opened_at),
        start: scope.window_start.as_deref().and_then(read),
        end: scope.window_end.as_deref().and_then(|bound| Some(Time(read(bound)?.0 + rest_of_day(bound)))),
    }
}

/// Refuses bounds that would be stored and then ignored, or that leave no time between them.
pub fn require_window(scope: &Scope, given: [&Option<String>; 2]) -> Result<()> {
    let hint = "Give a date or a time, such as 2026-03-04 or 2026-03-04T10:00:00Z.";
    let mut bounds = given.into_iter().flatten().filter(|bound| !bound.trim().is_empty()).peekable();
    let Window { start, end, .. } = window(scope, &Index::default());
    if bounds.peek().is_some() && start.zip(end).is_some_and(|(start, end)| end < start) {
        return Err(Failure::input("The window ends before it starts.", hint));
    }
    let unread = bounds.find(|bound| parse_time(bound, &ReadOptions::utc(Time::now())).is_none());
    unread
        .map_or(Ok(()), |bound| Err(Failure::input(format!("The window's {:?} is not a time.", clip(bound, 60)), hint)))
}
