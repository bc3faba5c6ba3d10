//! What is worked out once for each state of the knowledge library: its counts, its problems and its index of ids.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::file::LibraryFile;
use crate::grading::applies::{Answer, Checker};
use crate::library::scan::Layout;
use crate::model::knowledge::{AppliesTo, Citation, Entry, SECTIONS};

/// A file, and an entry of it.
type EntryPosition = (usize, usize);

#[derive(Default)]
pub struct LibraryIndex {
    /// In path order.
    pub files: Vec<Arc<LibraryFile>>,
    pub entry_count: usize,
    pub with_applies_to: usize,
    pub by_source: IndexMap<String, usize>,
    pub unreadable: Vec<String>,
    pub unsupported: Vec<String>,
    pub guessed: Vec<String>,
    /// Sorted.
    pub duplicate_ids: Vec<String>,
    /// The entries that could confirm a case, grouped by equal `applies_to`.
    deciders: Vec<Vec<EntryPosition>>,
    by_id: HashMap<Box<str>, Vec<EntryPosition>>,
    by_file_name: HashMap<Box<OsStr>, Vec<usize>>,
}

impl LibraryIndex {
    pub fn new(root: &Path, files: Vec<Arc<LibraryFile>>, layout: &Layout) -> Self {
        let mut index =
            Self { by_source: SECTIONS.iter().map(|name| (name.to_string(), 0)).collect(), ..Self::default() };
        for (at, file) in files.iter().enumerate() {
            index.add(at, file);
            index.unreadable.extend(file.problems.iter().map(|problem| report(root, &file.path, problem)));
            index.unsupported.extend(file.unsupported().map(|why| report(root, &file.path, why)));
            index.guessed.extend(file.guessed.iter().map(|guess| report(root, &file.path, guess)));
        }
        index.unreadable.extend(layout.obstacles.iter().map(|(path, why)| report(root, path, why)));
        for (link, target) in &layout.aliases {
            index.unsupported.push(report(
                root,
                link,
                &format!("is a link to {}, and is read there", target.display()),
            ));
        }
        index.files = files;
        let shared = index.by_id.iter().filter(|(_, places)| places.len() > 1);
        index.duplicate_ids = shared.map(|(id, _)| id.to_string()).collect();
        index.duplicate_ids.sort_unstable();
        Self { deciders: index.group_deciders(), ..index }
    }

    fn group_deciders(&self) -> Vec<Vec<EntryPosition>> {
        let mut groups: HashMap<_, Vec<EntryPosition>> = HashMap::default();
        for (at, file) in self.files.iter().enumerate() {
            for (index, entry) in file.entries.iter().enumerate().filter(|(_, entry)| !self.is_ambiguous(entry)) {
                if let AppliesTo::All(constraints) = &entry.applies_to {
                    groups.entry(constraints).or_default().push((at, index));
                }
            }
        }
        groups.into_values().collect()
    }

    fn entry(&self, (at, index): EntryPosition) -> &Entry {
        &self.files[at].entries[index]
    }

    pub fn able_to_decide(&self) -> usize {
        self.deciders.iter().map(Vec::len).sum()
    }

    pub fn decisive(&self, checker: &Checker<'_>) -> impl ExactSizeIterator<Item = &Entry> {
        let groups = self.deciders.iter().filter(|group| checker.answer(self.entry(group[0])) == Answer::Yes);
        let mut places: Vec<EntryPosition> = groups.flatten().copied().collect();
        places.sort();
        places.into_iter().map(|place| self.entry(place))
    }

    fn add(&mut self, at: usize, file: &LibraryFile) {
        let (Some(first), Some(name)) = (file.entries.first(), file.path.file_name()) else { return };
        self.entry_count += file.entries.len();
        *self.by_source.entry(first.source.clone()).or_default() += file.entries.len();
        self.by_file_name.entry(name.into()).or_insert_with(|| Vec::with_capacity(1)).push(at);
        for (index, entry) in file.entries.iter().enumerate() {
            self.with_applies_to += usize::from(entry.has_applies_to());
            self.by_id.entry(entry.id.as_str().into()).or_insert_with(|| Vec::with_capacity(1)).push((at, index));
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.files.iter().flat_map(|file| &file.entries)
    }

    pub fn is_ambiguous(&self, entry: &Entry) -> bool {
        self.duplicate_ids.binary_search(&entry.id).is_ok()
    }

    pub fn position(&self, path: &Path) -> Option<usize> {
        self.files.binary_search_by(|file| file.path.as_path().cmp(path)).ok()
    }

    pub fn cite(&self, name: &str) -> Citation<'_> {
        let entries: Vec<&Entry> = match (self.by_id.get(name), self.by_file_name.get(OsStr::new(name))) {
            (Some(places), _) => places.iter().map(|place| self.entry(*place)).collect(),
            (None, Some(files)) => files.iter().flat_map(|at| &self.files[*at].entries).collect(),
            (None, None) => return Citation::Missing,
        };
        if let [entry] = entries[..] { Citation::One(entry) } else { Citation::Ambiguous(entries) }
    }
}

/// `bad.json (in kb/2024): why`
fn report(root: &Path, path: &Path, why: &str) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str()).display();
    let text = match path.strip_prefix(root).ok().and_then(Path::parent).filter(|folder| *folder != Path::new("")) {
        Some(folder) => format!("{name} (in {}): {why}", folder.display()),
        None => format!("{name}: {why}"),
    };
    text.replace(char::is_control, " ")
}
