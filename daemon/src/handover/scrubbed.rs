//! Scrubbed copies of a case's files, for an export. A file may be the Python tool's, an older release's or hand-edited.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::base::cancel::stop_if_cancelled;
use crate::base::file::open_regular;
use crate::disk::workspace::workspace;
use crate::ledger::integrity::is_ledger;
use crate::ledger::journal::{self, JournalEntry};
use crate::ledger::records::{line, pretty};
use crate::ledger::{JOURNAL, sums};
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;
use crate::model::time::Time;
use crate::policy::scrub::{LineScrubber, scrub_reply, scrub_value};
use crate::syntax::encoding::decode;
use crate::syntax::json;

pub struct ScrubbedCopies {
    stage: TempDir,
    /// The files that held a credential.
    pub names: Vec<String>,
}

impl ScrubbedCopies {
    /// The copy of the journal gains a line for the others, so that the export verifies as the case itself does.
    pub fn of(dir: &Path, author: &str, progress: &Progress) -> Result<Self> {
        let mut copies = Self { stage: workspace()?, names: Vec::new() };
        let (at, reason) = (Time::now().to_string(), Some("credentials were removed".into()));
        let mut entry =
            JournalEntry { at, by: author.into(), tool: "export_case".into(), reason, ..Default::default() };
        for name in sums::files(dir)?.iter().filter_map(|name| name.to_str()).filter(|name| is_ledger(name)) {
            progress.checkpoint()?;
            let (source, copy) = (dir.join(name), copies.stage.path().join(name));
            if !source.is_symlink() && copy_scrubbed(&source, &copy).map_err(|e| Failure::io("copy", &source, &e))? {
                entry.files.insert(name.into(), journal::checksum(&copy)?);
                entry.replaced.insert(name.into(), journal::checksum(&source)?);
                copies.names.push(name.into());
            }
        }
        if !copies.names.is_empty() && dir.join(JOURNAL).is_file() {
            let (source, copy) = (dir.join(JOURNAL), copies.stage.path().join(JOURNAL));
            let extended =
                fs::read(&source).and_then(|old| fs::write(&copy, [old, line(&entry).into_bytes()].concat()));
            extended.map_err(|error| Failure::io("copy", &source, &error))?;
        }
        Ok(copies)
    }

    pub fn copy_of(&self, name: &Path) -> Option<PathBuf> {
        Some(self.stage.path().join(name)).filter(|copy| copy.is_file())
    }
}

/// Writes `copy` only if `source` holds a credential, and says whether it does.
fn copy_scrubbed(source: &Path, copy: &Path) -> io::Result<bool> {
    let create = || copy.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(copy));
    if source.extension().is_some_and(|extension| extension == "json")
        && let Ok(mut value) = json::parse(&decode(&fs::read(source)?))
    {
        return if scrub_value(&mut value) > 0 {
            create()?.write_all(&pretty(&value)).map(|()| true)
        } else {
            Ok(false)
        };
    }
    if !scrub_lines(source, &mut io::sink())? {
        return Ok(false);
    }
    scrub_lines(source, &mut BufWriter::new(create()?))
}

/// True if any line changed. One that is not text stays as it is.
fn scrub_lines(source: &Path, out: &mut impl Write) -> io::Result<bool> {
    let is_json = source.extension().is_some_and(|extension| extension == "jsonl");
    let (mut scrubber, mut changed) = (LineScrubber::default(), false);
    for line in BufReader::new(open_regular(source)?).split(b'\n') {
        stop_if_cancelled();
        let line = line?;
        let scrub = |text: &str| if is_json { scrub_reply(text.into()) } else { scrubber.scrub(text).0.into_owned() };
        let scrubbed = str::from_utf8(&line).ok().map(scrub).map(String::into_bytes).filter(|new| *new != line);
        changed |= scrubbed.is_some();
        out.write_all(&scrubbed.unwrap_or(line)).and_then(|()| out.write_all(b"\n"))?;
    }
    out.flush().map(|()| changed)
}
