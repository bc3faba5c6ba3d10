//! A copy of a case, with its knowledge and rules, in which the estate's names are aliases.

mod aliases;
mod files;
mod find;
#[cfg(test)]
mod tests;

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use self::aliases::{Aliases, Replacer};
use self::files::Piece;
use self::find::Finder;
use super::grounds::{earn_the_same, stage_grounds, write};
use crate::base::sync::lock;
use crate::disk::cached::read_optional;
use crate::disk::workspace::workspace;
use crate::ledger::integrity::is_ledger;
use crate::ledger::records::{evidence_file, pretty};
use crate::ledger::{self, EVIDENCE, JOURNAL, journal, sums};
use crate::live::{Graded, Live};
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::evidence::Evidence;
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;
use crate::protocol::{Ranking, Triage};
use crate::rules::names::{NAMES, NameKind};
use crate::rules::sources::SOURCES;

/// The key of a case's versions. They look like addresses, and knowledge is checked against them.
const VERSIONS: &str = "product_versions";

/// Held while a map of aliases is read, extended and saved.
static MAPS: Mutex<()> = Mutex::new(());

/// An `OPS_HOME` that holds only the copy, and lasts as long as this does.
pub struct Anonymized {
    pub live: Live,
    pub graded: Graded,
    pub author: String,
    /// The map from names to aliases, which stays at home.
    pub map: PathBuf,
    pub warnings: Vec<String>,
    _home: TempDir,
}

pub fn anonymize(live: &Live, graded: &Graded, author: &str, progress: &Progress) -> Result<Anonymized> {
    let (case, dir, map) = (&*graded.case, live.home.case(&graded.case.id), live.home.aliases(&graded.case.id));
    let timeline_of = |live: &Live, case| live.timeline(case, Ranking::default(), &Default::default(), progress);
    let triage = &timeline_of(live, case)?.analysis.triage;
    let mut warnings = Vec::new();
    let names = own_files(case, &dir, &mut warnings)?;
    let mut finder = find_names(&dir, &names, triage, progress)?;
    finder.note(NameKind::User, author);
    let aliases = extend_map(&map, finder)?;

    let mut fixed = fixed_texts(live, case);
    let id = case.id.renamed(&aliases.replacer(fixed.clone())?.replace(&case.scope.summary));
    fixed.push((case.id.to_string(), id.to_string()));
    let (replacer, home) = (aliases.replacer(fixed)?, workspace()?);
    let copy = Live::new(home.path().into());
    copy_case(&dir, &copy.home.case(&id), &names, &replacer, progress)?;
    store_observations(&copy, &id)?;
    update_journal(&dir, &copy.home.case(&id), &names)?;
    copy_grounds(live, case, home.path(), &replacer, &mut warnings)?;

    let there = require_same_grade(graded, &copy, &id, &map)?;
    warnings.extend(cause_warning(triage, &timeline_of(&copy, &there.case)?.analysis.triage));
    Ok(Anonymized { live: copy, graded: there, author: replacer.replace(author), map, warnings, _home: home })
}

/// The files that the tools write. Any other could hold anything, such as a picture of a console.
fn own_files(case: &Case, dir: &Path, warnings: &mut Vec<String>) -> Result<Vec<String>> {
    let ids = case.evidence.iter().map(|item| item.evidence_id.as_str());
    let of_items: Vec<_> = ids.flat_map(|id| [ledger::evidence_name(id), ledger::rows_name(id)]).collect();
    let names = sums::files(dir)?.into_iter().map(|name| name.to_string_lossy().into_owned());
    let (own, others): (Vec<_>, Vec<_>) =
        names.partition(|name| ledger::FILES.contains(&name.as_str()) || of_items.contains(name));
    let others = others.iter().filter(|name| is_ledger(name));
    warnings.extend(others.map(|name| format!("{name} cannot be anonymised, and was left out.")));
    Ok(own)
}

fn find_names(dir: &Path, files: &[String], triage: &Triage, progress: &Progress) -> Result<Finder> {
    let mut finder = Finder::default();
    for name in files {
        files::read(&dir.join(name), progress, |piece| {
            match &piece {
                Piece::Document(value) | Piece::Row(value) | Piece::Marker(_, value) => finder.json("", value),
                Piece::Prose(line) => finder.text(&line.replace('\\', "")),
            }
            Ok(())
        })?;
    }
    let answers = triage.incidents.iter().map(|one| &one.answer).chain(triage.findings.iter().map(|one| &one.answer));
    for (key, name) in answers.flat_map(|answer| &answer.objects) {
        NAMES.kind_of_key(key).into_iter().for_each(|kind| finder.note(kind, name));
    }
    Ok(finder)
}

fn extend_map(path: &Path, finder: Finder) -> Result<Aliases> {
    let _turn = lock(&MAPS);
    let saved = read_optional(path)?.map(|bytes| serde_json::from_slice(&bytes)).transpose();
    let damaged = |error| {
        let message = format!("{} cannot be read: {error}.", path.display());
        Failure::environment(message, "Restore it, or remove it to give out new aliases.")
    };
    let mut aliases: Aliases = saved.map_err(damaged)?.unwrap_or_default();
    let known = aliases.len();
    aliases.extend(&finder.finish());
    if aliases.len() > known || !path.exists() {
        save_private(path, |draft| write(draft, &pretty(&aliases)))?;
    }
    Ok(aliases)
}

/// Makes a file that appears whole and that only its owner can read. `fill` is given its draft.
pub(super) fn save_private<T>(path: &Path, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let (folder, failed) = (path.with_file_name(""), |error| Failure::io("write", path, &error));
    DirBuilder::new().recursive(true).mode(0o700).create(&folder).map_err(failed)?;
    let draft = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
    let outcome = fill(draft.path())?;
    draft.as_file().sync_all().and_then(|()| Ok(draft.persist(path)?)).map_err(failed)?;
    Ok(outcome)
}

/// What grading reads stays as it is, even if a VM is named after a part of it. The path of our home goes.
fn fixed_texts(live: &Live, case: &Case) -> Vec<(String, String)> {
    let sources = case.evidence.iter().map(|item| &item.source_skill).filter(|name| SOURCES.knows(name));
    let kept = sources.chain(case.scope.product_versions.values()).filter(|text| !text.is_empty());
    let home = (live.home.root().display().to_string(), "OPS_HOME".to_owned());
    kept.map(|text| (text.to_lowercase(), text.to_lowercase())).chain([home]).collect()
}

fn copy_case(from: &Path, to: &Path, names: &[String], replacer: &Replacer, progress: &Progress) -> Result<()> {
    fs::create_dir_all(to.join(EVIDENCE)).map_err(|error| Failure::io("write in", to, &error))?;
    names.iter().try_for_each(|name| files::rewrite(&from.join(name), &to.join(name), replacer, progress))
}

/// A packed export is verified without its rows, so each item must again say what its rows show.
fn store_observations(copy: &Live, id: &CaseId) -> Result<()> {
    // A copy that cannot be read is refused when it is graded.
    let Ok(case) = copy.view(id)?.case.clone() else { return Ok(()) };
    let store = |item: &Evidence| {
        write(&copy.home.case(id).join(ledger::evidence_name(&item.evidence_id)), &evidence_file(item, None))
    };
    case.evidence.iter().filter(|item| item.file.is_some()).try_for_each(|item| store(item))
}

/// The journal vouches for a copy exactly if it did for the original, so an edit by hand still shows.
fn update_journal(from: &Path, to: &Path, names: &[String]) -> Result<()> {
    let Some(bytes) = read_optional(&to.join(JOURNAL))? else { return Ok(()) };
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    for name in names.iter().filter(|name| *name != JOURNAL) {
        let [old, new] = [from, to].map(|dir| journal::checksum(&dir.join(name)));
        text = text.replace(&format!("\"{name}\":\"{}\"", old?), &format!("\"{name}\":\"{}\"", new?));
    }
    write(&to.join(JOURNAL), text.as_bytes())
}

/// The cited knowledge and the site's rules are not searched for names, but those of the case are replaced in them.
fn copy_grounds(live: &Live, case: &Case, home: &Path, replacer: &Replacer, warnings: &mut Vec<String>) -> Result<()> {
    let stage = workspace()?;
    stage_grounds(live, case, &live.library(), stage.path(), warnings)?;
    for name in sums::files(stage.path())? {
        let bytes = read_optional(&stage.path().join(&name))?.unwrap_or_default();
        let folder: PathBuf = name.iter().take(1).collect();
        let rest = name.strip_prefix(&folder).unwrap_or(&name).to_string_lossy();
        let is_text = ![&b"%PDF"[..], b"PK\x03\x04"].iter().any(|start| bytes.starts_with(start));
        if !is_text {
            warnings.push(format!("{} is not plain text, so it goes as it is. Read it for names.", name.display()));
        }
        let text = is_text.then(|| replacer.replace(&crate::syntax::encoding::decode(&bytes)));
        write(&home.join(folder).join(replacer.replace(&rest)), text.as_ref().map_or(&bytes, String::as_bytes))?;
    }
    Ok(())
}

fn require_same_grade(here: &Graded, copy: &Live, id: &CaseId, map: &Path) -> Result<Graded> {
    copy.graded(id).ok().filter(|there| earn_the_same(here, there)).ok_or_else(|| {
        Failure::environment(
            format!("With aliases, {} would not be graded as it is here, so nothing was exported.", here.case.id),
            format!(
                "A name in {} may also be a word that the evidence needs. Make it its own alias there.",
                map.display()
            ),
        )
    })
}

fn cause_warning(here: &Triage, there: &Triage) -> Option<String> {
    let cause = |triage: &Triage| {
        let kind = triage.cause().map(|answer| (answer.rule.clone(), answer.category, answer.component.clone()));
        (kind, triage.incidents.first().map(|incident| incident.start))
    };
    (cause(here) != cause(there)).then(|| {
        "With aliases the events lead to another cause than here. A name may also be a word in the logs.".into()
    })
}
