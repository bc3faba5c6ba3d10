//! Turning a submitted file into scrubbed rows, so that the case folder stands without it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::row_writer::{RowWriter, Summary, write_rows};
use super::rows_name;
use super::staged::Draft;
use crate::base::file::open_regular;
use crate::base::sync::both;
use crate::disk::cached::read_optional;
use crate::ingest::{self, ReadOptions, Reading, Source};
use crate::model::checksum::Checksum;
use crate::model::diagnosis::{BMC_LOG, Diagnosis};
use crate::model::event::{EventSink, InputName, Origin};
use crate::model::evidence::Attachment;
use crate::model::failure::{Failure, Result};
use crate::model::observed::Observed;
use crate::model::progress::Progress;
use crate::policy::scrub::scrub_text;
use crate::rules::sources::SOURCES;
use crate::syntax::encoding::decode;

/// No hardware report is larger than this.
const DIAGNOSTIC_LIMIT: u64 = 16 << 20;

pub struct Prepared {
    pub attachment: Attachment,
    pub rows: Draft,
    pub checksum: Checksum,
    pub diagnosis: Option<Diagnosis>,
    pub observed: Observed,
    /// The skill and the tool that the content points to; no skill if it points to none.
    pub source: (Option<&'static str>, String),
    /// None for a hardware report, which is not read as events.
    pub reading: Option<Reading>,
    /// How many credentials were removed.
    pub redacted: usize,
}

/// Reads `source` into a draft in the case folder `dir`. It takes no lock.
pub fn prepare(dir: &Path, source: &Source, options: &ReadOptions, progress: &Progress) -> Result<Prepared> {
    let Source { path, label, .. } = source;
    if dir.starts_with(std::fs::canonicalize(path).unwrap_or_else(|_| path.clone())) {
        return Err(Failure::input(format!("{label} holds this case's own folder."), "Submit the files themselves."));
    }
    let name = Path::new(label).file_name().map_or(label.into(), |name| name.to_string_lossy());
    let name = scrub_text(&name).0.into_owned();
    let target = dir.join(rows_name("new"));
    let failed = |error: io::Error| Failure::io("write in", dir, &error);

    let draft = Draft::create(&target)?;
    let named = [Source { label: name.clone(), ..source.clone() }];
    let read = |writer: &mut RowWriter| {
        let reading = ingest::read_files(&named, options, std::slice::from_mut(writer), progress)?;
        reading.require_dates()?;
        let rows = writer.summary.rows;
        for (file, position, row) in reading.states.iter().flat_map(super::state::rows) {
            writer.begin(&InputName::Lines(file.into()));
            writer.write(position, row);
        }
        Result::Ok((reading, rows))
    };
    // Hashing a file takes about as long as reading its events, so the two are done together.
    let sum_meanwhile = || path.is_file().then(|| fingerprint(path, &BTreeMap::new(), progress).ok()).flatten();
    let (written, summed) = both(true, || write_rows(&draft.file, read), sum_meanwhile);
    let (read, mut summary, mut checksum) = written.map_err(failed)?;
    let (reading, rows_read) = read?;
    let summed = summed.filter(|(_, size)| reading.lengths.get(path) == Some(size));
    let (sha256, size) = summed.map_or_else(|| fingerprint(path, &reading.lengths, progress), Ok)?;
    require_whole(&reading, rows_read, size, label)?;

    let report = (path.is_file() && size <= DIAGNOSTIC_LIMIT).then(|| read_optional(path)).transpose()?.flatten();
    let report = report.as_deref().map(|bytes| decode(&bytes[..bytes.len().min(size as usize)]));
    let diagnosis = report.as_deref().and_then(ingest::hardware::of_text);
    let is_log = |diagnosis: &Diagnosis| diagnosis.format == BMC_LOG && summary.span.events > 0;
    if let Some(text) = report.filter(|_| diagnosis.as_ref().is_some_and(|diagnosis| !is_log(diagnosis))) {
        // A report is kept line for line, so that a reader can check the verdict against it.
        draft.file.set_len(0).and_then(|()| (&draft.file).rewind()).map_err(failed)?;
        let copy = |writer: &mut RowWriter| {
            writer.begin(&InputName::Lines(name.clone()));
            (1..).zip(text.lines()).for_each(|(position, line)| writer.skipped(Origin { input: 0, position }, line));
        };
        ((), summary, checksum) = write_rows(&draft.file, copy).map_err(failed)?;
    }
    let Summary { rows, span, observer, redacted } = summary;

    let source = match &diagnosis {
        Some(diagnosis) => (Some(diagnosis.source_skill()), diagnosis.format.clone()),
        None => SOURCES.of_formats(&reading.formats()),
    };
    let span_us = span.bounds.map(|(first, last)| (first.0, last.0));
    let not_read = if diagnosis.is_none() { first_losses(&reading) } else { Vec::new() };
    Ok(Prepared {
        attachment: Attachment {
            name,
            size,
            sha256,
            rows,
            events: span.events,
            samples: Some(span.samples).filter(|samples| *samples > 0),
            span_us,
            not_read,
        },
        rows: draft,
        checksum,
        reading: diagnosis.is_none().then_some(reading),
        diagnosis,
        observed: observer.finish_rows(),
        source,
        redacted,
    })
}

fn first_losses(reading: &Reading) -> Vec<String> {
    const KEPT: usize = 3;
    let first = reading.not_read.iter().take(KEPT).map(|loss| scrub_text(loss).0.into_owned());
    let more = reading.not_read.len().saturating_sub(KEPT);
    first.chain((more > 0).then(|| format!("It has {more} more such problems."))).collect()
}

/// A file of which nothing could be kept must not pass for evidence.
fn require_whole(reading: &Reading, rows: u64, size: u64, label: &str) -> Result<()> {
    if rows > 0 || size == 0 {
        return Ok(());
    }
    reading.require_events().map_err(|failure| {
        Failure::input(format!("Nothing in {label} can be stored as text. {}", failure.message), failure.hint)
    })
}

/// The checksum and size of a file, as far as it was read. For a folder, the checksum is that of a `sha256sum` listing
/// of its files and of those that were read through its links.
fn fingerprint(path: &Path, lengths: &BTreeMap<PathBuf, u64>, progress: &Progress) -> Result<(Checksum, u64)> {
    let sum = |path: &Path| {
        let read = lengths.get(path).copied();
        let summed = open_regular(path).and_then(|file| Checksum::of_stream(file.take(read.unwrap_or(u64::MAX))));
        match summed.map_err(|error| Failure::io("read", path, &error))? {
            (_, length) if Some(length) < read => Err(Failure::environment(
                format!("{} became shorter while it was being read.", path.display()),
                "Nothing was stored. Submit it again, or submit a copy.",
            )),
            summed => Ok(summed),
        }
    };
    if !path.is_dir() {
        return sum(path);
    }
    let own = walkdir::WalkDir::new(path).into_iter().flatten();
    let own =
        own.filter(|entry| entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let files: BTreeSet<PathBuf> = own.map(walkdir::DirEntry::into_path).chain(lengths.keys().cloned()).collect();
    let (mut listing, mut size) = (String::new(), 0);
    for file in files {
        progress.checkpoint()?;
        let (checksum, length) = match sum(&file) {
            Err(_) if !lengths.contains_key(&file) => continue,
            summed => summed?,
        };
        listing += &format!("{checksum}  {}\n", file.strip_prefix(path).unwrap_or(&file).display());
        size += length;
    }
    Ok((Checksum::of(listing.as_bytes()), size))
}
