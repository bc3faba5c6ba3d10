//! One file of the knowledge library, with its sidecar: what was read from it, and how to read it again.

use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use crate::base::text::{clip, count};
use crate::library::parse::{self, FileKind, MAX_FILE_BYTES, Record, Sink};
use crate::library::scan;
use crate::model::knowledge::{AppliesTo, Constraint, Entry};
use crate::syntax::encoding::guessed;

/// How many of one file's bad records are named.
const PROBLEMS_NAMED: usize = 10;

pub struct LibraryFile {
    pub path: PathBuf,
    pub sidecar: Option<PathBuf>,
    /// Of the bytes read. `None` when there were none: the file is of no known kind, or could not be opened.
    pub digest: Option<u64>,
    pub entries: Vec<Entry>,
    pub problems: Vec<String>,
    /// The legacy encoding that it or its sidecar was taken to have.
    pub guessed: Option<String>,
}

struct FileBytes {
    kind: FileKind,
    bytes: Vec<u8>,
    sidecar: Option<Vec<u8>>,
}

impl FileBytes {
    fn read(kind: FileKind, path: &Path, sidecar: Option<&Path>) -> io::Result<Self> {
        let in_sidecar = |error: io::Error| io::Error::new(error.kind(), format!("its YAML sidecar: {error}"));
        let sidecar = sidecar.map(|path| scan::read(path, MAX_FILE_BYTES).map_err(in_sidecar)).transpose()?;
        Ok(Self { kind, bytes: scan::read(path, MAX_FILE_BYTES)?, sidecar })
    }

    fn digest(&self) -> u64 {
        foldhash::quality::FixedState::default().hash_one((&self.bytes, &self.sidecar))
    }

    fn records(&self, only: Option<&[usize]>, each: &mut dyn FnMut(usize, Record<'_>)) -> Vec<String> {
        parse::read(self.kind, &self.bytes, self.sidecar.as_deref(), Sink::new(only, each))
    }
}

impl LibraryFile {
    /// Gives `before` back when the file still holds the same.
    pub fn load(root: &Path, path: &Path, sidecar: Option<&Path>, before: Option<&Arc<Self>>) -> Arc<Self> {
        let mut file = Self {
            path: path.into(),
            sidecar: sidecar.map(Into::into),
            digest: None,
            entries: Vec::new(),
            problems: Vec::new(),
            guessed: None,
        };
        let content = FileKind::of(path).map(|kind| FileBytes::read(kind, path, sidecar)).transpose();
        match &content {
            Ok(content) => file.digest = content.as_ref().map(FileBytes::digest),
            Err(error) => file.problems.push(format!("cannot be read: {error}")),
        }
        let same = |before: &&Arc<Self>| {
            (before.digest, &before.sidecar) == (file.digest, &file.sidecar)
                && (file.digest.is_some() || before.problems == file.problems)
        };
        if let Some(before) = before.filter(same) {
            return Arc::clone(before);
        }
        if let Ok(Some(content)) = content {
            file.fill(root, &content);
        }
        Arc::new(file)
    }

    fn fill(&mut self, root: &Path, content: &FileBytes) {
        self.guessed = guessed(&content.bytes).or_else(|| guessed(content.sidecar.as_ref()?));
        let first = self.path.strip_prefix(root).ok().and_then(|path| path.parent()?.iter().next());
        let source = first.map_or("other".into(), |name| name.to_string_lossy());
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut known: HashSet<Arc<[Constraint]>> = HashSet::default();
        let mut unused = Vec::new();
        let mut problems = content.records(None, &mut |position, record| {
            let id = record.id().unwrap_or(&stem).to_owned();
            let signatures = record.signatures().into_iter();
            let signatures = signatures
                .filter_map(|read| read.map_err(|fault| unused.push(format!("{id}: {fault}"))).ok())
                .collect();
            let mut applies_to = record.applies_to();
            if let AppliesTo::All(constraints) = &mut applies_to {
                match known.get(constraints) {
                    Some(shared) => *constraints = Arc::clone(shared),
                    None => drop(known.insert(Arc::clone(constraints))),
                }
            }
            self.entries.push(Entry {
                id,
                source: source.to_string(),
                path: self.path.clone(),
                title: record.title(),
                position,
                applies_to,
                signatures,
                subject: Default::default(),
            });
        });
        problems.append(&mut unused);
        self.entries.shrink_to_fit();
        self.problems = problems.iter().take(PROBLEMS_NAMED).map(|problem| clip(problem, 300).into_owned()).collect();
        if problems.len() > PROBLEMS_NAMED {
            self.problems.push(format!("and {}", count(problems.len() - PROBLEMS_NAMED, "more unreadable record")));
        }
    }

    /// True when it could not be opened. That may pass with no change to the file, so it is tried at every walk.
    pub fn failed_to_open(&self) -> bool {
        self.digest.is_none() && !self.problems.is_empty()
    }

    /// Why a file of its kind is not read, if it is not.
    pub fn unsupported(&self) -> Option<&'static str> {
        match FileKind::of(&self.path) {
            Some(_) => None,
            None if parse::needs_conversion(&self.path) => Some("convert it to Markdown, text or CSV"),
            None => Some("its extension is not one that is read"),
        }
    }

    /// Reads from disk the bodies of the entries at the sorted positions `only`, or of all. An entry that is no longer
    /// where it was is left out.
    pub fn bodies(&self, only: Option<&[usize]>, mut each: impl FnMut(usize, &Entry, &str)) -> io::Result<()> {
        let Some(kind) = FileKind::of(&self.path) else { return Ok(()) };
        FileBytes::read(kind, &self.path, self.sidecar.as_deref())?.records(only, &mut |position, record| {
            if let Ok(index) = self.entries.binary_search_by_key(&position, |entry| entry.position)
                && record.id().is_none_or(|id| id == self.entries[index].id)
            {
                each(index, &self.entries[index], &record.body());
            }
        });
        Ok(())
    }
}
