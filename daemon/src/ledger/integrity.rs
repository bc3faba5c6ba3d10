//! A case's files against its journal: what was changed, added or removed outside the tools.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::JOURNAL;
use super::journal::{self, JournalEntry};
use super::lock::LOCK;
use super::staged::draft_target;
use crate::ledger::sums::{self, Summer, Sums};
use crate::model::checksum::Checksum;
use crate::model::failure::Result;
use crate::protocol::{FileChange, FileEdit};

/// The tool that writes the first line of a whole journal.
const FOUNDER: &str = "open_case";
/// How often a folder that is being written to is looked at.
const LOOKS: usize = 5;

impl FileChange {
    /// None when a file is as expected, or is rightly absent.
    pub(crate) fn between(expected: Option<Checksum>, found: Option<Checksum>) -> Option<Self> {
        match (expected, found) {
            _ if expected == found => None,
            (None, _) => Some(Self::Added),
            (_, None) => Some(Self::Removed),
            _ => Some(Self::Changed),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Integrity {
    pub edits: Vec<FileEdit>,
    /// False when there is nothing to compare the files with.
    pub has_journal: bool,
    /// For a folder of the Python tool, when our journal began. It knows nothing of earlier edits.
    pub since: Option<String>,
    /// The drafts of writes that were announced and not finished.
    pub interrupted: BTreeSet<String>,
    /// A tool has added to the ledger since the grade was last recorded.
    pub written_since_grading: bool,
    pub files: usize,
}

impl Integrity {
    /// A write in progress can pass for an edit, so an edit is believed only when it is seen twice running.
    pub fn of_folder(dir: &Path, opened_by_us: bool, checksum: Summer) -> Result<Self> {
        let look = || -> Result<Self> {
            Ok(Self::of(journal::read(dir)?.as_deref(), &sums::of_folder(dir, checksum)?, opened_by_us))
        };
        let mut last = Self::default();
        for _ in 0..LOOKS {
            let now = look()?;
            if now.edits.is_empty() || now == last {
                return Ok(now);
            }
            last = now;
        }
        Ok(last)
    }

    /// Whether the folder holds only what the call that opened the case wrote. Rows of evidence are not read.
    pub fn is_as_opened(dir: &Path) -> Result<bool> {
        let entries: Vec<_> = journal::read(dir)?.into_iter().flatten().flatten().collect();
        let written = entries.iter().flat_map(|entry| &entry.files);
        let rows: BTreeMap<_, _> = written
            .filter(|(name, _)| name.ends_with(".rows.jsonl"))
            .map(|(name, sum)| (dir.join(name), *sum))
            .collect();
        let checksum = |path: &Path| rows.get(path).map_or_else(|| journal::checksum(path), |sum| Ok(*sum));
        Ok(entries.iter().all(|entry| entry.tool == FOUNDER) && Self::of_folder(dir, true, &checksum)?.edits.is_empty())
    }

    /// `files` holds all that is in the folder, drafts included.
    pub fn of(journal: Option<&[Option<JournalEntry>]>, files: &Sums, opened_by_us: bool) -> Self {
        let lines = journal.unwrap_or_default();
        let mut replay = Replay { files, expected: BTreeMap::new(), found: Self::default() };
        replay.found.files = files.keys().filter(|name| is_ledger(name)).count();
        replay.note_damage(lines);
        let Some(first) = lines.iter().flatten().next() else {
            if opened_by_us && replay.found.edits.is_empty() {
                let change = if journal.is_some() { FileChange::Changed } else { FileChange::Removed };
                replay.note(JOURNAL, change, "this case was opened with a journal, and its lines are gone".into());
            }
            return replay.found;
        };
        replay.begin(first, opened_by_us);
        lines.iter().flatten().for_each(|entry| replay.apply(entry));
        let names: BTreeSet<&str> = replay
            .expected
            .keys()
            .copied()
            .chain(files.keys().filter(|name| is_ledger(name)).map(String::as_str))
            .collect();
        for name in names {
            replay.compare(name, files.get(name).copied(), None);
        }
        replay.found.edits.sort_by(|a, b| a.file.cmp(&b.file));
        replay.found
    }
}

/// False for the files that the journal does not vouch for: itself, the lock and drafts.
pub fn is_ledger(name: &str) -> bool {
    name != JOURNAL && name != LOCK && target_of(name).is_none()
}

/// The file that a draft was to become, if `name` is a draft.
pub fn target_of(name: &str) -> Option<String> {
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    draft_target(file).map(|target| format!("{folder}{target}"))
}

/// The journal, played from its first line.
struct Replay<'a> {
    files: &'a Sums,
    expected: BTreeMap<&'a str, Expected<'a>>,
    found: Integrity,
}

#[derive(Clone, Copy)]
struct Expected<'a> {
    sum: Checksum,
    at: &'a str,
    /// After an interrupted write, the file may as well be what it was before: this, or absent.
    or_still: Option<Option<Checksum>>,
}

impl<'a> Replay<'a> {
    fn note(&mut self, file: &str, change: FileChange, detail: String) {
        self.found.edits.push(FileEdit { file: file.to_owned(), change, detail });
    }

    /// A crash can tear the last line, and then leaves that write's drafts behind.
    fn note_damage(&mut self, lines: &[Option<JournalEntry>]) {
        let drafts: Vec<_> = self.files.keys().filter(|name| target_of(name).is_some()).cloned().collect();
        let torn = lines.last().is_some_and(Option::is_none) && !drafts.is_empty();
        if let Some(index) = lines[..lines.len() - usize::from(torn)].iter().position(Option::is_none) {
            self.note(JOURNAL, FileChange::Changed, format!("line {} is not a journal entry", index + 1));
        }
        self.found.interrupted.extend(drafts.into_iter().filter(|_| torn));
    }

    fn begin(&mut self, first: &'a JournalEntry, opened_by_us: bool) {
        self.found.has_journal = true;
        let baseline = first.found.iter();
        self.expected.extend(baseline.map(|(name, &sum)| (&**name, Expected { sum, at: &first.at, or_still: None })));
        match (first.found.is_empty(), opened_by_us) {
            (true, _) if first.tool == FOUNDER => {}
            (true, _) => self.note(JOURNAL, FileChange::Changed, "its first lines are missing".into()),
            (false, true) => self.note(JOURNAL, FileChange::Removed, format!("a new one was begun at {}", first.at)),
            (false, false) => self.found.since = Some(first.at.clone()),
        }
    }

    fn apply(&mut self, entry: &'a JournalEntry) {
        for (name, &sum) in &entry.files {
            let before = entry.replaced.get(name).copied();
            self.compare(name, before, Some(&entry.at));
            let is_its_draft = |(draft, held): &(&String, &Checksum)| **held == sum && target_of(draft).is_some();
            let draft = self.files.iter().find(is_its_draft).map(|(draft, _)| draft.clone());
            self.expected.insert(name, Expected { sum, at: &entry.at, or_still: draft.is_some().then_some(before) });
            self.found.interrupted.extend(draft);
        }
        if entry.files.contains_key(super::CONCLUSION) {
            self.found.written_since_grading = false;
        } else if entry.files.keys().any(|name| name != super::TIMELINE) {
            self.found.written_since_grading = true;
        }
    }

    /// `held` is what the file held when the write at `until` met it, or else what it holds now.
    fn compare(&mut self, name: &str, held: Option<Checksum>, until: Option<&str>) {
        let expected = self.expected.get(name).copied();
        if expected.is_some_and(|expected| expected.or_still == Some(held)) {
            return;
        }
        let Some(change) = FileChange::between(expected.map(|expected| expected.sum), held) else { return };
        let detail = match (expected.map(|expected| expected.at), until) {
            (Some(from), Some(until)) => format!("between the writes at {from} and {until}"),
            (Some(from), None) => format!("after the write at {from}"),
            (None, Some(until)) => format!("before the write at {until}"),
            (None, None) => "no tool wrote it".into(),
        };
        self.note(name, change, detail);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums<T: FromIterator<(String, Checksum)>>(files: &[(&str, &str)]) -> T {
        files.iter().map(|(name, text)| ((*name).to_owned(), Checksum::of(text.as_bytes()))).collect()
    }

    fn write(tool: &str, files: &[(&str, &str)], replaced: &[(&str, &str)]) -> Option<JournalEntry> {
        Some(JournalEntry {
            tool: tool.into(),
            files: sums(files),
            replaced: sums(replaced),
            ..JournalEntry::default()
        })
    }

    fn edits(journal: &[Option<JournalEntry>], files: &[(&str, &str)]) -> Vec<(String, FileChange)> {
        Integrity::of(Some(journal), &sums(files), true).edits.into_iter().map(|e| (e.file, e.change)).collect()
    }

    #[test]
    fn an_unfinished_write_is_no_edit_while_its_drafts_are_there() {
        let journal = [write(FOUNDER, &[("a", "1")], &[]), write("t", &[("a", "2"), ("d/b", "3")], &[("a", "1")])];
        let [a, b] = [".a", "d/.b"].map(|name| format!("{name}.{}.tmp", "0".repeat(32)));
        assert_eq!(edits(&journal, &[("a", "1"), (&a, "2"), (&b, "3")]), []);
        assert_eq!(edits(&journal, &[("a", "2"), (&b, "3")]), []);
        assert_eq!(edits(&journal, &[("a", "9"), (&a, "2"), (&b, "3")]), [("a".into(), FileChange::Changed)]);
        assert_eq!(edits(&journal, &[("a", "2"), (&b, "9")]), [("d/b".into(), FileChange::Removed)]);

        let torn = [journal[0].clone(), None];
        assert_eq!(edits(&torn, &[("a", "1"), (&a, "2")]), []);
        assert_eq!(edits(&torn, &[("a", "1")]), [(JOURNAL.into(), FileChange::Changed)]);
    }

    #[test]
    fn a_journal_without_its_beginning_is_an_edit() {
        assert_eq!(edits(&[write("t", &[("a", "1")], &[])], &[("a", "1")]), [(JOURNAL.into(), FileChange::Changed)]);
        assert_eq!(edits(&[], &[("a", "1")]), [(JOURNAL.into(), FileChange::Changed)]);
    }
}
