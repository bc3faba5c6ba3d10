//! An immutable snapshot of the knowledge library, and how the next one is made from it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::file::LibraryFile;
use super::index::LibraryIndex;
use crate::base::text::{clip, listing};
use crate::disk::stamp::Stamp;
use crate::grading::applies::{Answer, Checker};
use crate::library::parse::FileKind;
use crate::library::scan::{self, Layout, Listed};
use crate::model::failure::{Failure, Result};
use crate::model::knowledge::{Citation, Entry};
use crate::model::time::Time;

pub struct Library {
    root: PathBuf,
    generation: u64,
    index: Arc<LibraryIndex>,
    /// For each file, the stamps under which it and its sidecar were read.
    stamps: Vec<(Stamp, Option<Stamp>)>,
    layout: Layout,
}

/// A file and its sidecar.
type Pair<'a> = (&'a Listed, Option<&'a Listed>);

impl Library {
    /// A library that has not been read yet.
    pub fn empty(root: &Path) -> Self {
        let layout = Layout::default();
        let index = Arc::new(LibraryIndex::new(root, Vec::new(), &layout));
        Self { root: root.into(), generation: 0, index, stamps: Vec::new(), layout }
    }

    /// The library as it is on disk now. Only files that may have changed are opened.
    pub fn rescan(self: &Arc<Self>) -> Arc<Self> {
        let (files, layout) = scan::walk(&self.root);
        let pairs = with_sidecars(&files);
        let known = &self.index.files;
        let (mut loaded_files, mut restamped, mut next) = (Vec::with_capacity(pairs.len()), false, 0);
        for pair @ (file, sidecar) in &pairs {
            // Both lists are in path order, so the file after the last one found is nearly always the right one.
            let in_step = known.get(next).is_some_and(|loaded| loaded.path.as_os_str() == file.path.as_os_str());
            let at = if in_step { Some(next) } else { self.index.position(&file.path) };
            next = at.map_or(next, |at| at + 1);
            let vouched = at.is_some_and(|at| self.vouches_for(at, pair));
            restamped |= !vouched;
            loaded_files.push(match at.map(|at| &known[at]) {
                Some(loaded) if vouched && !loaded.failed_to_open() => Arc::clone(loaded),
                before => LibraryFile::load(&self.root, &file.path, sidecar.map(|file| file.path.as_path()), before),
            });
        }
        let same = loaded_files.len() == known.len()
            && loaded_files.iter().zip(known).all(|(now, before)| Arc::ptr_eq(now, before))
            && self.layout.has_same_problems(&layout);
        if same && !restamped && self.layout.stands_for(&layout, Time::now()) {
            return Arc::clone(self);
        }
        Arc::new(Self {
            root: self.root.clone(),
            generation: self.generation + u64::from(!same),
            index: if same {
                Arc::clone(&self.index)
            } else {
                LibraryIndex::new(&self.root, loaded_files, &layout).into()
            },
            stamps: pairs.iter().map(|(file, sidecar)| (file.stamp, sidecar.map(|file| file.stamp))).collect(),
            layout,
        })
    }

    fn vouches_for(&self, at: usize, (file, sidecar): &Pair<'_>) -> bool {
        let (stamp, sidecar_stamp) = &self.stamps[at];
        stamp.vouches_for(&file.stamp)
            && self.index.files[at].sidecar.as_ref() == sidecar.map(|file| &file.path)
            && sidecar_stamp.zip(*sidecar).is_none_or(|(stamp, file)| stamp.vouches_for(&file.stamp))
    }

    /// Moves when, and only when, the content or the problems change.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// With a watch on the folders that has seen nothing, true proves this snapshot current. It looks at what such a
    /// watch misses (the root, links, files with several names) and, to be sure, at the files behind `cited`.
    pub fn watch_blind_spots_unchanged(&self, cited: &[&str]) -> bool {
        let now = Time::now();
        let holds = |path: &Path, stamp: &Stamp| Stamp::of(path, now).is_some_and(|new| stamp.vouches_for(&new));
        let entries = cited.iter().flat_map(|name| self.cite(name).entries());
        let mut places: Vec<usize> = entries.filter_map(|entry| self.index.position(&entry.path)).collect();
        places.dedup();
        // A library that was never read has no blind spot, not even its root.
        !self.layout.blind_spots.is_empty()
            && self.layout.blind_spots.iter().all(|spot| spot.is_unchanged(now))
            && places.into_iter().all(|at| {
                let (loaded, (stamp, sidecar_stamp)) = (&self.index.files[at], &self.stamps[at]);
                holds(&loaded.path, stamp) && loaded.sidecar.iter().zip(sidecar_stamp).all(|(path, s)| holds(path, s))
            })
    }

    pub fn is_on_one_device(&self) -> bool {
        !self.layout.spans_devices
    }

    /// The links through which folders outside the library are read.
    pub fn links(&self) -> impl Iterator<Item = &Path> {
        self.layout.linked_folders.iter().map(PathBuf::as_path)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// In path order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.index.entries()
    }

    pub fn len(&self) -> usize {
        self.index.entry_count
    }

    pub fn with_applies_to(&self) -> usize {
        self.index.with_applies_to
    }

    /// The usual sections first, even when empty.
    pub fn by_source(&self) -> &IndexMap<String, usize> {
        &self.index.by_source
    }

    /// How many entries could confirm some case: those with a sound `applies_to` and an id of their own.
    pub fn able_to_decide(&self) -> usize {
        self.index.able_to_decide()
    }

    /// Those of them that apply to the checker's versions, in path order.
    pub fn decisive(&self, checker: &Checker<'_>) -> impl ExactSizeIterator<Item = &Entry> {
        self.index.decisive(checker)
    }

    /// Each starts with the file's name.
    pub fn unreadable(&self) -> &[String] {
        &self.index.unreadable
    }

    /// Each starts with the file's name.
    pub fn unsupported(&self) -> &[String] {
        &self.index.unsupported
    }

    /// The files whose encoding was guessed. Each starts with the file's name.
    pub fn guessed(&self) -> &[String] {
        &self.index.guessed
    }

    /// The ids that several entries share, sorted.
    pub fn duplicate_ids(&self) -> &[String] {
        &self.index.duplicate_ids
    }

    pub fn is_ambiguous(&self, entry: &Entry) -> bool {
        self.index.is_ambiguous(entry)
    }

    /// Whether citing this entry would decide a case with the checker's versions.
    pub fn is_decisive(&self, entry: &Entry, checker: &Checker<'_>) -> bool {
        checker.answer(entry) == Answer::Yes && !self.is_ambiguous(entry)
    }

    /// The entries with this id, or else those in a file of this name.
    pub fn cite(&self, id_or_file_name: &str) -> Citation<'_> {
        self.index.cite(id_or_file_name.trim())
    }

    /// The sidecar of the file at `path`, and how many entries the file holds.
    pub fn file(&self, path: &Path) -> (Option<&Path>, usize) {
        let loaded = self.index.position(path).map(|at| &self.files()[at]);
        loaded.map_or((None, 0), |loaded| (loaded.sidecar.as_deref(), loaded.entries.len()))
    }

    /// The whole text of an entry, from disk.
    pub fn read(&self, entry: &Entry) -> Result<String> {
        let mut text = None;
        if let Some(at) = self.index.position(&entry.path) {
            let reading = self.files()[at].bodies(Some(&[entry.position]), |_, _, body| text = Some(body.to_owned()));
            reading.map_err(|error| Failure::io("read", &entry.path, &error))?;
        }
        text.ok_or_else(|| {
            Failure::environment(format!("{} changed while it was being read.", entry.path.display()), "Try again.")
        })
    }

    /// The one entry with this id or file name.
    pub fn entry(&self, name: &str) -> Result<&Entry> {
        match self.cite(name) {
            Citation::One(entry) => Ok(entry),
            Citation::Missing => {
                Err(Failure::input(format!("No entry has the id {:?}.", clip(name, 80)), "Search for it with a query."))
            }
            Citation::Ambiguous(entries) => {
                let files = listing(entries.iter().map(|entry| entry.path.display()));
                Err(Failure::input(
                    format!("Several entries answer to {name:?}: {files}."),
                    "Give each an id of its own.",
                ))
            }
        }
    }

    pub(super) fn file_at(&self, path: &Path) -> Option<&LibraryFile> {
        self.index.position(path).map(|at| &*self.files()[at])
    }

    pub(super) fn files(&self) -> &[Arc<LibraryFile>] {
        &self.index.files
    }
}

/// Pairs each text file with the YAML file of the same stem, which is then no entry of its own.
fn with_sidecars(files: &[Listed]) -> Vec<Pair<'_>> {
    let kinds: Vec<Option<FileKind>> = files.iter().map(|file| FileKind::of(&file.path)).collect();
    let of_kind =
        |kind| files.iter().enumerate().zip(&kinds).filter(move |(_, k)| **k == Some(kind)).map(|(file, _)| file);
    let mut sidecars: HashMap<PathBuf, Option<usize>> =
        of_kind(FileKind::Text).map(|(_, file)| (file.path.with_extension(""), None)).collect();
    let mut taken = HashSet::default();
    if !sidecars.is_empty() {
        for (at, file) in of_kind(FileKind::Yaml) {
            if let Some(slot @ None) = sidecars.get_mut(&file.path.with_extension("")) {
                *slot = Some(at);
                taken.insert(at);
            }
        }
    }
    let sidecar = |at: usize, file: &Listed| {
        (kinds[at] == Some(FileKind::Text))
            .then(|| files.get((*sidecars.get(&file.path.with_extension(""))?)?))
            .flatten()
    };
    files.iter().enumerate().filter(|(at, _)| !taken.contains(at)).map(|(at, file)| (file, sidecar(at, file))).collect()
}

#[cfg(test)]
pub(super) mod tests;
