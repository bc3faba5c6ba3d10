//! Whether a case, or an export of one, is as the tools left it and still earns its grade.

use std::collections::BTreeSet;
use std::path::Path;

use super::export::{MANIFEST, Manifest};
use crate::base::text::count;
use crate::disk::cached::read_optional;
use crate::disk::workspace::workspace;
use crate::ledger::archive::{self, LIMITS};
use crate::ledger::integrity::Integrity;
use crate::ledger::sums::{self, SUMS, Sums};
use crate::ledger::{INDEX, JOURNAL, journal, records};
use crate::live::{Live, View};
use crate::model::case_id::CaseId;
use crate::model::failure::{Failure, Result};
use crate::model::grade::Grade;
use crate::model::progress::Progress;
use crate::protocol::{Advice, CaseGrades, FileChange, FileEdit, StrictGrade, VerifyReply};
use crate::syntax::encoding::decode;

pub fn verify_case(live: &Live, id: &CaseId, progress: &Progress) -> Result<VerifyReply> {
    Ok(of_folder(live, id, progress)?.reply())
}

/// `path` is an export, packed or unpacked, or a case's folder in any `OPS_HOME`.
pub fn verify_path(path: &Path, label: &str, progress: &Progress) -> Result<VerifyReply> {
    let verification = if !path.is_dir() {
        progress.wait_for_turn(path.metadata().map_or(0, |file| file.len()))?;
        let unpacked = workspace()?;
        let found = archive::unpack(path, label, unpacked.path(), LIMITS, progress)?;
        // Someone may have packed it again with a folder round it.
        let marks = found.keys().filter_map(|name| name.strip_suffix(SUMS).or(name.strip_suffix(MANIFEST)));
        let root = marks.filter(|root| root.is_empty() || root.ends_with('/')).min_by_key(|root| root.len());
        let root = root.filter(|root| found.keys().all(|name| name.starts_with(root))).unwrap_or_default();
        of_export(&unpacked.path().join(root), &within(&found, root), label)?
    } else if path.join(SUMS).exists() || path.join(MANIFEST).exists() {
        progress.wait_for_turn(sums::size(path)?)?;
        let mut found = sums::of_folder(path, &journal::checksum)?;
        // Using an unpacked export as an OPS_HOME starts an audit log in it.
        found.retain(|name, _| !name.starts_with("audit.db"));
        of_export(path, &found, label)?
    } else {
        let dir = path.canonicalize().map_err(|error| Failure::io("read", path, &error))?;
        let home = dir.parent().filter(|cases| cases.ends_with("cases")).and_then(Path::parent);
        let id = dir.file_name().and_then(|name| CaseId::parse(name.to_str()?).ok());
        let (home, id) = home.zip(id).ok_or_else(|| not_a_case(label))?;
        of_folder(&Live::new(home.into()), &id, progress)?
    };
    Ok(verification.reply())
}

fn not_a_case(label: &str) -> Failure {
    Failure::input(
        format!("{label} is neither an export nor a case's folder under cases/."),
        "Give a case's id, or a file that `vmware-debug case export` wrote.",
    )
}

/// The files under `folder`, which ends in a slash, by their names in it.
fn within(sums: &Sums, folder: &str) -> Sums {
    sums.iter().filter_map(|(name, sum)| Some((name.strip_prefix(folder)?.to_owned(), *sum))).collect()
}

/// Only case.json is read, so that an edit which broke another file does not hide that the journal was removed.
fn opened_by_us(dir: &Path) -> bool {
    let bytes = read_optional(&dir.join(INDEX)).ok().flatten().unwrap_or_default();
    records::index(&decode(&bytes)).is_ok_and(|index| index.format.is_some())
}

fn of_folder(live: &Live, id: &CaseId, progress: &Progress) -> Result<Verification> {
    let dir = live.view(id)?.dir.clone();
    progress.wait_for_turn(sums::size(&dir)?)?;
    let integrity = Integrity::of_folder(&dir, opened_by_us(&dir), &journal::checksum)?;
    Ok(Verification::new(id, live.view(id).as_deref(), integrity))
}

/// `found` sums the export's files, and `root` holds at least those that grading reads.
fn of_export(root: &Path, found: &Sums, label: &str) -> Result<Verification> {
    let text = |name| read_optional(&root.join(name)).ok().flatten().map(|b| String::from_utf8_lossy(&b).into_owned());
    let listed = text(SUMS).map(|text| sums::parse(&text));
    let manifest: Option<Manifest> = text(MANIFEST).and_then(|text| serde_json::from_str(&text).ok());
    let names = listed.iter().flat_map(|(listed, _)| listed.keys()).chain(found.keys());
    let folders = names.filter_map(|name| Some(name.strip_prefix("cases/")?.split_once('/')?.0));
    let id = folders.filter_map(|name| CaseId::parse(name).ok()).next().ok_or_else(|| not_a_case(label))?;

    let (live, folder) = (Live::new(root.into()), format!("cases/{id}/"));
    let dir = live.home.case(&id);
    let mut integrity = Integrity::of(journal::read(&dir)?.as_deref(), &within(found, &folder), opened_by_us(&dir));
    integrity.edits.iter_mut().for_each(|edit| edit.file.insert_str(0, &folder));
    let mut edits = since_export(listed, found);
    integrity.edits.retain(|edit| edits.iter().all(|later| later.file != edit.file));
    edits.append(&mut integrity.edits);
    edits.sort_by(|a, b| a.file.cmp(&b.file));
    (integrity.edits, integrity.files) = (edits, found.len());

    let gone = Failure::environment(format!("{folder} is missing."), "Get the export again.");
    let mut verification = Verification::new(&id, live.view(&id).as_deref().map_err(|_| &gone), integrity);
    // The folder that it was unpacked in means nothing to the reader, and is about to go.
    verification.problem = verification.problem.map(|problem| problem.replace(&*root.join("").to_string_lossy(), ""));
    verification.exported = Some(manifest.map(|manifest| manifest.live_grade));
    verification.advice = Advice::default();
    Ok(verification)
}

fn since_export(listed: Option<(Sums, Option<usize>)>, found: &Sums) -> Vec<FileEdit> {
    let edit = |file: &str, change, detail: &str| FileEdit { file: file.into(), change, detail: detail.into() };
    let Some((listed, damaged)) = listed else { return vec![edit(SUMS, FileChange::Removed, "after the export")] };
    let names: BTreeSet<&String> = listed.keys().chain(found.keys().filter(|name| *name != SUMS)).collect();
    let differing = names.into_iter().filter_map(|name| {
        Some(edit(name, FileChange::between(listed.get(name).copied(), found.get(name).copied())?, "after the export"))
    });
    differing
        .chain(damaged.map(|line| edit(SUMS, FileChange::Changed, &format!("line {line} is no checksum"))))
        .collect()
}

struct Verification {
    id: CaseId,
    integrity: Integrity,
    recorded: Option<Grade>,
    live: Option<Grade>,
    problem: Option<String>,
    /// For an export, the grade that it was sent with, if its manifest can be read.
    exported: Option<Option<Grade>>,
    strict: StrictGrade,
    advice: Advice,
}

impl Verification {
    fn new(id: &CaseId, view: Result<&View, &Failure>, integrity: Integrity) -> Self {
        let graded = view.and_then(|view| view.graded.as_ref());
        Self {
            id: id.clone(),
            integrity,
            recorded: view.ok().and_then(|view| view.recorded),
            live: graded.ok().map(|graded| graded.assessment.grade),
            problem: graded.err().map(|failure| failure.message.clone()),
            exported: None,
            strict: graded.map(|graded| (&*graded.assessment).into()).unwrap_or_default(),
            advice: graded.map(|graded| super::grades(graded).advice).unwrap_or_default(),
        }
    }

    /// The recorded and the live grade, where they differ.
    fn drift(&self) -> Option<(Grade, Grade)> {
        self.recorded.zip(self.live).filter(|(recorded, live)| recorded != live)
    }

    /// Every reason why it does not pass.
    fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let edited: BTreeSet<_> = self.integrity.edits.iter().map(|edit| &edit.file).collect();
        if !edited.is_empty() {
            faults.push(format!("Changed, added or removed outside the tools: {}.", count(edited.len(), "file")));
        }
        faults.extend(self.problem.iter().map(|problem| format!("The case has no grade: {problem}")));
        if !self.integrity.has_journal && !edited.iter().any(|file| file.ends_with(JOURNAL)) {
            faults.push(format!(
                "The case has no journal (the Python tool keeps none), so nothing can be said of edits{}.",
                if self.exported.is_some() { " before the export" } else { " to it" }
            ));
        }
        match (self.exported, self.live) {
            (Some(None), _) => faults.push(format!("{MANIFEST} cannot be read, so the exported grade is unknown.")),
            (Some(Some(sent)), Some(live)) if sent != live => {
                faults.push(format!("It was exported as {sent}, but its own files earn {live}."));
            }
            _ => {}
        }
        if let Some((recorded, live)) = self.drift().filter(|_| !self.integrity.written_since_grading) {
            faults.push(format!(
                "It is recorded as {recorded} but earns {live}, and no tool's write explains that: its files, the \
                 cited knowledge or the grading rules have changed."
            ));
        }
        faults
    }

    fn notes(&self) -> Vec<String> {
        let Integrity { since, interrupted, written_since_grading, .. } = &self.integrity;
        let begun =
            since.as_ref().map(|at| format!("The journal began at {at}. Nothing can be said of earlier edits."));
        let unfinished = (!interrupted.is_empty())
            .then(|| "A write was interrupted, which is no edit. The next write finishes or forgets it.".to_owned());
        let behind = self.drift().filter(|_| *written_since_grading).map(|(recorded, live)| {
            format!("The tools have added to the case since it was recorded as {recorded}. It now earns {live}.")
        });
        [begun, unfinished, behind].into_iter().flatten().collect()
    }

    fn reply(self) -> VerifyReply {
        let (faults, notes) = (self.faults(), self.notes());
        VerifyReply {
            case: CaseGrades {
                case_id: self.id.to_string(),
                grade: self.recorded,
                live_grade: self.live,
                strict: self.strict,
                advice: self.advice,
            },
            ok: faults.is_empty(),
            checked: if self.exported.is_some() { "export" } else { "folder" }.into(),
            files: self.integrity.files,
            edits: self.integrity.edits,
            exported_grade: self.exported.flatten(),
            problem: self.problem,
            faults,
            notes,
        }
    }
}
