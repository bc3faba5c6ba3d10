//! A case and all that its grade rests on, as one tar.gz laid out as an `OPS_HOME`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::anonymize::{anonymize, save_private};
use super::grounds::{earn_the_same, stage_grounds};
use super::scrubbed::ScrubbedCopies;
use crate::base::text::listing;
use crate::disk::workspace::workspace;
use crate::ledger::archive::Packer;
use crate::ledger::integrity::{Integrity, target_of};
use crate::ledger::lock::LOCK;
use crate::ledger::records::pretty;
use crate::ledger::sums;
use crate::ledger::{JOURNAL, journal};
use crate::live::{Graded, Live};
use crate::model::case_id::CaseId;
use crate::model::failure::{Failure, Result};
use crate::model::grade::Grade;
use crate::model::progress::Progress;
use crate::model::time::Time;
use crate::protocol::{ExportReply, Ranking, VERSION};

pub const MANIFEST: &str = "export.json";
/// How often a case that is being written to is packed again.
const ATTEMPTS: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub case_id: String,
    /// What the case earned when it was exported, and so what the reports beside it say.
    pub live_grade: Grade,
    pub exported_at: String,
    pub exported_by: String,
    pub version: String,
}

pub struct Export<'a> {
    pub anonymize: bool,
    /// An existing file to fill. Without one, the export goes to exports/ in `OPS_HOME`.
    pub output: Option<&'a Path>,
    pub author: &'a str,
}

/// An export takes no lock, since it must not write to the case. It starts again if the case moved under it.
pub fn export(live: &Live, id: &CaseId, request: &Export, progress: &Progress) -> Result<ExportReply> {
    let state = || live.view(id).map(|view| (journal::checksum(&view.dir.join(JOURNAL)).ok(), view));
    progress.wait_for_turn(sums::size(&live.view(id)?.dir)?)?;
    for _ in 0..ATTEMPTS {
        let (journal, view) = state()?;
        let packed = attempt(live, &view.graded.clone()?, request, progress);
        let (journal_after, view_after) = state()?;
        if journal == journal_after && Arc::ptr_eq(&view, &view_after) {
            return packed;
        }
    }
    Err(Failure::environment(
        format!("The case {id} kept changing while it was being exported."),
        "Export it again once the writing has stopped.",
    ))
}

fn attempt(live: &Live, graded: &Graded, request: &Export, progress: &Progress) -> Result<ExportReply> {
    let copy = request.anonymize.then(|| anonymize(live, graded, request.author, progress)).transpose()?;
    let (from, graded, author) =
        copy.as_ref().map_or((live, graded, request.author), |copy| (&copy.live, &copy.graded, &copy.author));
    let path = request.output.map_or_else(|| live.home.export(&graded.case.id, request.anonymize), Path::to_owned);
    let fill = |file: &Path| pack(from, graded, file, author, progress);
    let mut reply = if request.output.is_some() { fill(&path) } else { save_private(&path, fill) }?;
    if let Some(copy) = &copy {
        reply.warnings = indexmap::IndexSet::<&String>::from_iter(copy.warnings.iter().chain(&reply.warnings))
            .into_iter()
            .cloned()
            .collect();
        reply.aliases = Some(copy.map.display().to_string());
    }
    let bytes = fs::metadata(&path).map_err(|error| Failure::io("read", &path, &error))?.len();
    Ok(ExportReply { path: path.display().to_string(), bytes, ..reply })
}

fn pack(live: &Live, graded: &Graded, output: &Path, author: &str, progress: &Progress) -> Result<ExportReply> {
    let (id, now, library) = (&graded.case.id, Time::now(), live.library());
    let timeline = live.timeline(&graded.case, Ranking::default(), &Default::default(), progress);
    progress.checkpoint()?;
    let integrity = super::integrity(live, graded, &journal::checksum)?;
    let document = super::document(graded, &timeline, &library, &integrity);
    let mut warnings = cautions(graded, &integrity);

    let stage = workspace()?;
    stage_grounds(live, &graded.case, &library, stage.path(), &mut warnings)?;
    let staged = sums::files(stage.path())?;
    require_same_grade(graded, &live.home.case(id), stage.path())?;

    let mut packer = Packer::new(output, now, progress)?;
    packer.add_bytes(Path::new("report.html"), document.html()?.as_bytes())?;
    packer.add_bytes(Path::new("report.md"), document.markdown()?.as_bytes())?;
    let manifest = Manifest {
        case_id: id.to_string(),
        live_grade: graded.assessment.grade,
        exported_at: now.to_string(),
        exported_by: author.into(),
        version: VERSION.into(),
    };
    packer.add_bytes(Path::new(MANIFEST), &pretty(&manifest))?;
    let copies = ScrubbedCopies::of(&live.home.case(id), author, progress)?;
    if !copies.names.is_empty() {
        warnings.push(format!("Credentials were left out of the export, and are still in {}.", listing(&copies.names)));
    }
    pack_case(&mut packer, id, &live.home.case(id), &copies, &integrity, &mut warnings)?;
    staged.iter().try_for_each(|name| packer.add_file(name, &stage.path().join(name)))?;
    let under = |folder| staged.iter().filter(move |name| name.starts_with(folder)).map(|name| name.to_string_lossy());
    Ok(ExportReply {
        case: super::grades(graded),
        path: String::new(),
        bytes: 0,
        aliases: None,
        files: packer.finish()?,
        knowledge: under("knowledge").map(String::from).collect(),
        site_rules: under("investigation").map(String::from).collect(),
        warnings,
    })
}

/// What the sender should know before the recipient finds it.
fn cautions(graded: &Graded, integrity: &Integrity) -> Vec<String> {
    let (mut warnings, live) = (Vec::new(), graded.assessment.grade);
    if let Some(recorded) = graded.case.recorded_grade().filter(|recorded| *recorded != live) {
        warnings.push(format!("The last recorded grade is {recorded}, but the ledger now earns {live}."));
    }
    if !integrity.edits.is_empty() {
        let files = listing(integrity.edits.iter().map(|edit| &edit.file).collect::<BTreeSet<_>>());
        warnings.push(format!("Edited outside the tools, as the report says and `case verify` will: {files}."));
    } else if !integrity.has_journal {
        warnings.push("The case has no journal, so `case verify` can vouch for nothing before this export.".into());
    }
    warnings
}

fn pack_case(
    packer: &mut Packer,
    id: &CaseId,
    dir: &Path,
    copies: &ScrubbedCopies,
    integrity: &Integrity,
    warnings: &mut Vec<String>,
) -> Result<()> {
    for name in sums::files(dir)? {
        let (text, source) = (name.to_string_lossy(), dir.join(&name));
        let could_be_ledger = [".json", ".jsonl", ".md"].iter().any(|extension| text.ends_with(extension));
        if text == LOCK || target_of(&text).is_some() && !integrity.interrupted.contains(&*text) {
            continue;
        }
        if source.is_symlink() && !could_be_ledger {
            warnings.push(format!("{text} is a link, and was left out."));
            continue;
        }
        packer.add_file(&Path::new("cases").join(id.as_str()).join(&name), &copies.copy_of(&name).unwrap_or(source))?;
    }
    Ok(())
}

/// Grades the case under the staged knowledge and rules alone, as the recipient will.
fn require_same_grade(graded: &Graded, dir: &Path, stage: &Path) -> Result<()> {
    let (there, id) = (Live::new(stage.into()), &graded.case.id);
    let linked = fs::create_dir(there.home.cases()).and_then(|()| std::os::unix::fs::symlink(dir, there.home.case(id)));
    linked.map_err(|error| Failure::io("write in", stage, &error))?;
    if earn_the_same(graded, &there.graded(id)?) {
        return Ok(());
    }
    Err(Failure::environment(
        format!("The export of {id} would not be graded as the case is here, so none was written."),
        "The knowledge library may have been changing. Try again.",
    ))
}
