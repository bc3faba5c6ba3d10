//! One write to a case: all of its files and their journal line, or none.
//!
//! The drafts and the journal line reach the disk first; then the drafts are published, in order. After a crash the
//! last journal line and the drafts that are left say how far it came, and [`recover`] finishes or forgets it.

use std::collections::BTreeSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt};
use std::path::{Path, PathBuf};

use super::integrity::is_ledger;
use super::journal::{self, JournalEntry};
use super::staged::{Claim, Draft, claim, draft_path, draft_target, remove_abandoned_drafts, sync_all};
use super::{EVIDENCE, JOURNAL, records};
use crate::disk::cached::read_optional;
use crate::ledger::sums;
use crate::model::case_id::CaseId;
use crate::model::checksum::Checksum;
use crate::model::failure::{Failure, Result};
use crate::syntax::encoding::decode;

/// The caller holds the case's lock from the first read until [`commit`](Self::commit) returns.
pub struct Transaction {
    pub(super) dir: PathBuf,
    entry: JournalEntry,
    changes: Vec<FileWrite>,
}

struct FileWrite {
    target: PathBuf,
    draft: Draft,
    /// What to put back if a later step fails; None for a new file.
    replaces: Option<Vec<u8>>,
}

impl Transaction {
    /// `entry` says who is writing and why.
    pub fn new(dir: PathBuf, entry: JournalEntry) -> Self {
        Self { dir, entry, changes: Vec::new() }
    }

    /// Adds a file that must not exist yet.
    pub fn create(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.stage(name, bytes, None)
    }

    /// Adds a new file that is already written.
    pub fn adopt(&mut self, name: &str, draft: Draft, checksum: Checksum) {
        self.entry.files.insert(name.to_owned(), checksum);
        self.changes.push(FileWrite { target: self.dir.join(name), draft, replaces: None });
    }

    /// Replaces a file with what `edit` makes of its text, which is empty if there is no such file.
    pub fn rewrite<B: AsRef<[u8]>>(&mut self, name: &str, edit: impl FnOnce(&str) -> Result<B>) -> Result<()> {
        let old = read_optional(&self.dir.join(name))?;
        let new = edit(&decode(old.as_deref().unwrap_or_default()))?;
        if old.as_deref() == Some(new.as_ref()) {
            return Ok(());
        }
        self.entry.replaced.extend(old.as_deref().map(|old| (name.to_owned(), Checksum::of(old))));
        self.stage(name, new.as_ref(), old)
    }

    fn stage(&mut self, name: &str, bytes: &[u8], replaces: Option<Vec<u8>>) -> Result<()> {
        let target = self.dir.join(name);
        let mut draft = Draft::create(&target)?;
        draft.file.write_all(bytes).map_err(|error| Failure::io("write", &target, &error))?;
        self.entry.files.insert(name.to_owned(), Checksum::of(bytes));
        self.changes.push(FileWrite { target, draft, replaces });
        Ok(())
    }

    /// The files that a commit will write.
    pub fn names(&self) -> BTreeSet<String> {
        self.entry.files.keys().cloned().collect()
    }

    /// Durable when it returns Ok. On an error the folder is as it was.
    pub fn commit(mut self) -> Result<()> {
        if self.changes.is_empty() {
            return Ok(());
        }
        let journal = Journal::open(&self.dir)?;
        let mut published = 0;
        let outcome = self.announce(&journal).and_then(|()| {
            for change in &self.changes {
                change.publish().map_err(|error| Failure::io("write", &change.target, &error))?;
                published += 1;
            }
            self.sync_folders(journal.length == 0).map_err(|error| Failure::io("write in", &self.dir, &error))
        });
        if outcome.is_err() {
            self.changes[..published].iter().rev().for_each(FileWrite::undo);
            journal.undo();
        }
        outcome
    }

    fn announce(&mut self, journal: &Journal) -> Result<()> {
        if journal.length == 0 {
            self.entry.found = sums::of_folder(&self.dir, &journal::checksum)?;
            self.entry.found.retain(|name, _| is_ledger(name));
        }
        let files: Vec<&File> = self.changes.iter().map(|change| &change.draft.file).chain([&journal.file]).collect();
        let written = journal.append(&records::line(&self.entry)).and_then(|()| sync_all(&files));
        written.map_err(|error| Failure::io("write in", &self.dir, &error))
    }

    fn sync_folders(&self, journal_is_new: bool) -> io::Result<()> {
        let mut folders: Vec<&Path> = self.changes.iter().filter_map(|change| change.target.parent()).collect();
        folders.extend(journal_is_new.then_some(self.dir.as_path()));
        folders.sort_unstable();
        folders.dedup();
        let opened = folders.into_iter().map(File::open).collect::<io::Result<Vec<_>>>()?;
        sync_all(&opened.iter().collect::<Vec<_>>())
    }
}

impl FileWrite {
    fn publish(&self) -> io::Result<()> {
        match &self.replaces {
            None => self.draft.publish_new(&self.target),
            // An editor takes no lock, and what it saved while the drafts were being flushed must not be lost.
            Some(old) if fs::read(&self.target)? != *old => Err(io::Error::other("it was edited during this write")),
            Some(_) => fs::rename(&self.draft.path, &self.target),
        }
    }

    /// As far as a failing disk allows.
    fn undo(&self) {
        let Some(old) = &self.replaces else { return drop(fs::remove_file(&self.target)) };
        if let Ok(mut draft) = Draft::create(&self.target) {
            let _ = draft.file.write_all(old).and_then(|()| fs::rename(&draft.path, &self.target));
        }
    }
}

struct Journal {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Journal {
    fn open(dir: &Path) -> Result<Self> {
        let path = dir.join(JOURNAL);
        let opened = File::options().read(true).append(true).create(true).open(&path);
        let (length, file) =
            opened.and_then(|file| Ok((file.metadata()?.len(), file))).map_err(|e| Failure::io("write", &path, &e))?;
        Ok(Self { path, file, length })
    }

    fn append(&self, line: &str) -> io::Result<()> {
        let mut last = [b'\n'];
        if self.length > 0 {
            self.file.read_exact_at(&mut last, self.length - 1)?;
        }
        (&self.file).write_all([if last == [b'\n'] { "" } else { "\n" }, line].concat().as_bytes())
    }

    fn undo(&self) {
        let _ = if self.length == 0 { fs::remove_file(&self.path) } else { self.file.set_len(self.length) };
    }
}

fn drafts(dir: &Path) -> Vec<PathBuf> {
    let entries = [dir.to_owned(), dir.join(EVIDENCE)].into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().and_then(draft_target).is_some() && entry.path().is_file())
        .map(|entry| entry.path())
        .collect()
}

/// Settles the write of a writer that died: one that had begun to show is finished, any other forgotten.
///
/// Its lock may have been deleted by hand, so the drafts that nobody holds are the sign of it. `holder_died` decides
/// where the file system cannot tell. `spare` is a draft of the caller's own.
pub fn recover(dir: &Path, holder_died: bool, spare: Option<&Path>) -> Result<()> {
    let mut drafts = drafts(dir);
    drafts.retain(|path| {
        Some(path.as_path()) != spare
            && match claim(path) {
                Claim::Ours(_) => true,
                Claim::Taken => false,
                Claim::Unknown => holder_died,
            }
    });
    if drafts.is_empty() && !holder_died {
        return Ok(());
    }
    let journal = dir.join(JOURNAL);
    let text = read_optional(&journal)?.unwrap_or_default();
    let start_of_last = memchr::memrchr(b'\n', text.trim_ascii_end()).map_or(0, |newline| newline + 1);
    let holds = |path: &Path, wanted: &Checksum| journal::checksum(path).is_ok_and(|found| found == *wanted);
    let forget = match serde_json::from_slice::<JournalEntry>(&text[start_of_last..]) {
        Ok(entry) => {
            let unpublished: Vec<_> = (entry.files.iter().filter(|(name, sum)| !holds(&dir.join(name), sum)))
                .filter_map(|(name, sum)| Some((name, drafts.iter().find(|path| holds(path, sum))?)))
                .collect();
            let began_to_show = unpublished.len() < entry.files.len();
            // What a person or the Python tool has written since must not be lost.
            let is_untouched = |name: &str| match entry.replaced.get(name) {
                Some(old) => holds(&dir.join(name), old),
                None => !dir.join(name).exists(),
            };
            for (name, path) in unpublished.into_iter().filter(|(name, _)| began_to_show && is_untouched(name)) {
                fs::rename(path, dir.join(name)).map_err(|error| Failure::io("write", &dir.join(name), &error))?;
            }
            !began_to_show
        }
        Err(_) => !text.is_empty() && !text.ends_with(b"\n"),
    };
    if forget {
        let truncated = File::options().write(true).open(&journal).and_then(|file| file.set_len(start_of_last as u64));
        truncated.map_err(|error| Failure::io("write", &journal, &error))?;
    }
    for path in drafts {
        // A draft that was only just made has been locked by now, or is made again once this claim ends.
        let held = claim(&path);
        if !matches!(held, Claim::Taken) {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

/// Makes a case folder that appears whole, under the first of `ids` that is free. `files` gives each id's files.
pub fn create_case(
    cases: &Path,
    ids: impl Iterator<Item = CaseId>,
    entry: &JournalEntry,
    files: impl Fn(&CaseId) -> Vec<(&'static str, Vec<u8>)>,
) -> Result<CaseId> {
    let failed = |error: io::Error| Failure::io("write in", cases, &error);
    match fs::create_dir(cases) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        made => made.and_then(|()| sync_all(&[&File::open(cases.join(".."))?])).map_err(failed)?,
    }
    remove_abandoned_drafts(cases);
    for id in ids.filter(|id| fs::symlink_metadata(cases.join(id.as_str())).is_err()) {
        let (target, mut files) = (cases.join(id.as_str()), files(&id));
        let sums = files.iter().map(|(name, bytes)| ((*name).to_owned(), Checksum::of(bytes))).collect();
        files.push((JOURNAL, records::line(&JournalEntry { files: sums, ..entry.clone() }).into_bytes()));
        let draft = draft_path(&target);
        match fill(&draft, &files).and_then(|()| fs::rename(&draft, &target)) {
            Ok(()) => return File::open(cases).and_then(|folder| sync_all(&[&folder])).map(|()| id).map_err(failed),
            Err(error) => {
                let _ = fs::remove_dir_all(&draft);
                if !matches!(error.kind(), io::ErrorKind::DirectoryNotEmpty | io::ErrorKind::AlreadyExists) {
                    return Err(failed(error));
                }
            }
        }
    }
    Err(failed(io::ErrorKind::AlreadyExists.into()))
}

/// Removes a case folder, which disappears whole.
pub fn remove_case(dir: &Path) -> Result<()> {
    let hidden = draft_path(dir);
    fs::rename(dir, &hidden)
        .and_then(|()| fs::remove_dir_all(hidden))
        .map_err(|error| Failure::io("remove", dir, &error))
}

fn fill(dir: &Path, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(dir)?;
    fs::create_dir(dir.join(EVIDENCE))?;
    let mut written = vec![File::open(dir)?];
    for (name, bytes) in files {
        let mut file = File::create_new(dir.join(name))?;
        file.write_all(bytes)?;
        written.push(file);
    }
    sync_all(&written.iter().collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder with one file, and a write that replaces it and adds another.
    fn write_in_progress(dir: &Path) -> Transaction {
        let mut first = Transaction::new(dir.into(), JournalEntry::default());
        first.create("a", b"old").unwrap();
        first.commit().unwrap();
        let mut second = Transaction::new(dir.into(), JournalEntry::default());
        second.rewrite("a", |old| Ok(format!("{old} and new"))).unwrap();
        let mut prepared = Draft::create(&dir.join("not yet named")).unwrap();
        prepared.file.write_all(b"new").unwrap();
        second.adopt("b", prepared, Checksum::of(b"new"));
        second
    }

    /// The two files, the lines of the journal, and the number of names in the folder.
    fn state(dir: &Path) -> (String, Option<String>, usize, usize) {
        let text = |name| fs::read_to_string(dir.join(name)).ok();
        (text("a").unwrap(), text("b"), text(JOURNAL).unwrap().lines().count(), fs::read_dir(dir).unwrap().count())
    }

    #[test]
    fn a_crash_after_any_step_recovers_to_all_or_nothing() {
        for steps in 0..=3 {
            let dir = tempfile::tempdir().unwrap();
            let mut write = write_in_progress(dir.path());
            if steps > 0 {
                write.announce(&Journal::open(dir.path()).unwrap()).unwrap();
                write.changes[..steps - 1].iter().for_each(|change| change.publish().unwrap());
            }
            write.changes.iter().for_each(|change| change.draft.file.unlock().unwrap());
            std::mem::forget(write);
            recover(dir.path(), false, None).unwrap();
            let expected =
                if steps < 2 { ("old".into(), None, 1, 2) } else { ("old and new".into(), Some("new".into()), 2, 3) };
            assert_eq!(state(dir.path()), expected, "after {steps} steps");
        }
    }

    #[test]
    fn a_hand_edit_made_during_a_write_is_kept() {
        let dir = tempfile::tempdir().unwrap();
        let write = write_in_progress(dir.path());
        fs::write(dir.path().join("a"), "edited").unwrap();
        assert!(write.commit().unwrap_err().message.contains("edited during"));
        assert_eq!(state(dir.path()), ("edited".into(), None, 1, 2));
    }

    #[test]
    fn a_failure_in_a_late_step_undoes_the_early_ones() {
        let dir = tempfile::tempdir().unwrap();
        let write = write_in_progress(dir.path());
        fs::write(dir.path().join("b"), "someone else's").unwrap();
        assert!(write.commit().is_err());
        assert_eq!(state(dir.path()), ("old".into(), Some("someone else's".into()), 1, 3));
    }
}
