//! An export's tar.gz: writing one with its `SHA256SUMS`, and unpacking one that cannot be trusted.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use tar::EntryType;

use super::sums::{self, SUMS, Sums};
use super::{EVIDENCE, FILES};
use crate::base::file::open_regular;
use crate::base::text::clip;
use crate::model::checksum::Checksum;
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;
use crate::model::time::Time;
use crate::syntax::json::{MOST_VALUES, values_at_most};

/// What one export may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub members: usize,
    pub read: u64,
    /// Rows of evidence are only summed, so they do not count here.
    pub written: u64,
    /// The bytes of one file that is parsed.
    pub parsed: u64,
}

pub const LIMITS: Limits =
    Limits { members: 100_000, read: crate::protocol::UNPACKED_LIMIT, written: 2 << 30, parsed: 256 << 20 };
/// The most that may lie between two members' contents. The tar reader holds long names in memory.
const HEADER_LIMIT: u64 = 1 << 20;

pub struct Packer<'a> {
    tar: tar::Builder<GzEncoder<BufWriter<File>>>,
    path: &'a Path,
    progress: &'a Progress,
    sums: Vec<u8>,
    members: usize,
    now: u64,
}

impl<'a> Packer<'a> {
    /// Fills the file at `path`, which the caller has made.
    pub fn new(path: &'a Path, now: Time, progress: &'a Progress) -> Result<Self> {
        let file = File::options().write(true).truncate(true).open(path).map_err(|e| Failure::io("write", path, &e))?;
        let tar = tar::Builder::new(GzEncoder::new(BufWriter::new(file), Compression::new(3)));
        Ok(Self { tar, path, progress, sums: Vec::new(), members: 0, now: now.seconds() as u64 })
    }

    pub fn add_bytes(&mut self, name: &Path, bytes: &[u8]) -> Result<()> {
        self.sums.extend(sums::line(name, Checksum::of(bytes)));
        self.append(name, bytes.len() as u64, bytes)
    }

    /// Streams the file. Tools replace files by renaming, so both passes over the open one read the same.
    pub fn add_file(&mut self, name: &Path, source: &Path) -> Result<()> {
        let failed = |error| Failure::io("read", source, &error);
        let mut file = open_regular(source).map_err(failed)?;
        let (sum, size) = Checksum::of_stream(&file).map_err(failed)?;
        file.rewind().map_err(failed)?;
        self.sums.extend(sums::line(name, sum));
        self.progress.expect(size);
        let left = Cell::new(u64::MAX);
        self.append(name, size, Metered { inner: (&file).take(size), left: &left, progress: self.progress })?;
        self.progress.advance(size);
        if u64::MAX - left.get() == size { Ok(()) } else { Err(failed(io::Error::other("it shrank meanwhile"))) }
    }

    fn append(&mut self, name: &Path, size: u64, content: impl Read) -> Result<()> {
        let mut header = tar::Header::new_gnu();
        header.set_size(size);
        header.set_mode(0o600);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(self.now);
        self.members += 1;
        let appended = self.tar.append_data(&mut header, name, content);
        self.progress.checkpoint()?;
        appended.map_err(|error| Failure::io("write", self.path, &error))
    }

    /// Adds `SHA256SUMS`, and says how many files there are.
    pub fn finish(mut self) -> Result<usize> {
        let sums = std::mem::take(&mut self.sums);
        self.append(Path::new(SUMS), sums.len() as u64, &sums[..])?;
        let finished = self.tar.into_inner().and_then(GzEncoder::finish).and_then(|mut file| file.flush());
        finished.map(|()| self.members).map_err(|error| Failure::io("write", self.path, &error))
    }
}

/// Fails once `left` is spent or the caller has given up.
struct Metered<'a, R> {
    inner: R,
    left: &'a Cell<u64>,
    progress: &'a Progress,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.checkpoint().map_err(io::Error::other)?;
        let read = self.inner.read(buffer)?;
        self.left.set(self.left.get().checked_sub(read as u64).ok_or_else(|| flaw("it holds more than it declares"))?);
        Ok(read)
    }
}

fn flaw(what: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.into())
}

/// Unpacks into the empty folder `into`, and sums every file. Rows of evidence that do not bear on the grade are
/// left empty. Only plain files and folders are ever made, so nothing can lead out of `into`.
pub fn unpack(archive: &Path, label: &str, into: &Path, limits: Limits, progress: &Progress) -> Result<Sums> {
    let file = open_regular(archive).map_err(|error| Failure::io("read", Path::new(label), &error))?;
    let left = Cell::new(HEADER_LIMIT);
    let stream = Metered { inner: MultiGzDecoder::new(BufReader::new(file)), left: &left, progress };
    let unpacked = members(tar::Archive::new(stream), into, limits, &left);
    progress.checkpoint()?;
    unpacked.map_err(|error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Failure::io("write in", into, &error),
        _ => Failure::environment(
            format!("{label} is damaged, or is not an export: {}.", clip(&error.to_string(), 300)),
            "Get the tar.gz again, as `vmware-debug case export` wrote it.",
        ),
    })
}

fn members(mut tar: tar::Archive<impl Read>, into: &Path, limits: Limits, left: &Cell<u64>) -> io::Result<Sums> {
    let (mut sums, mut read, mut written) = (Sums::new(), 0u64, 0u64);
    for (count, member) in tar.entries()?.enumerate() {
        let mut member = member?;
        let (name, size) = (confined(&member.path()?)?, member.size());
        let is_needed = size <= limits.written.saturating_sub(written) && rows_bear_on_grade(&into.join(&name));
        let is_rows = name.starts_with("cases") && name.to_string_lossy().ends_with(".rows.jsonl") && !is_needed;
        read = read.saturating_add(size);
        written = written.saturating_add(if is_rows { 0 } else { size });
        if count >= limits.members || read > limits.read || written > limits.written {
            return Err(flaw(format!(
                "it is past the limit of {} files, {} GiB in all, or {} GiB apart from rows of evidence",
                limits.members,
                limits.read >> 30,
                limits.written >> 30
            )));
        }
        left.set(size + HEADER_LIMIT);
        match member.header().entry_type() {
            EntryType::Directory | EntryType::XGlobalHeader if size <= HEADER_LIMIT => continue,
            EntryType::Regular => {}
            _ => return Err(flaw(format!("{name:?} is a link or a device, which no export holds"))),
        }
        let target = into.join(&name);
        fs::create_dir_all(target.parent().unwrap_or(into))?;
        let mut file = File::create(&target)?;
        let (sum, length) = if is_rows {
            Checksum::of_stream(&mut member)?
        } else {
            io::copy(&mut member, &mut file)?;
            Checksum::of_stream(File::open(&target)?)?
        };
        if length != size {
            return Err(flaw(format!("it ends in the middle of {name:?}")));
        }
        if !is_rows && is_parsed(&name) {
            require_small(&target, &name, size, limits.parsed)?;
        }
        sums.insert(name.to_string_lossy().into_owned(), sum);
    }
    // gzip keeps its own checksum at the very end.
    io::copy(&mut tar.into_inner(), &mut io::sink())?;
    Ok(sums)
}

/// Whether verifying holds this file in memory. Whatever else someone put in a case's folder is only summed.
fn is_parsed(name: &Path) -> bool {
    let is_item = name.parent().is_some_and(|folder| folder.ends_with(EVIDENCE));
    let is_in_a_case = name.iter().rev().skip(2).any(|folder| folder == "cases");
    !is_in_a_case
        || FILES.iter().any(|own| name.ends_with(own))
        || (is_item && name.extension() == Some("json".as_ref()))
}

fn require_small(file: &Path, name: &Path, size: u64, most: u64) -> io::Result<()> {
    let is_json =
        name.extension().is_some_and(|extension| extension.to_string_lossy().to_lowercase().starts_with("json"));
    if size > most || (is_json && values_at_most(&fs::read(file)?) > MOST_VALUES) {
        return Err(flaw(format!("{name:?} is past the limit of {} MiB or {MOST_VALUES} JSON values", most >> 20)));
    }
    Ok(())
}

/// The strict grade reads an item's rows unless the item, which is packed before them, stores what they show.
fn rows_bear_on_grade(rows: &Path) -> bool {
    let item = rows.to_str().and_then(|rows| rows.strip_suffix(".rows.jsonl")).map(|stem| format!("{stem}.json"));
    let item = item.and_then(|item| serde_json::from_slice::<serde_json::Value>(&fs::read(item).ok()?).ok());
    item.is_some_and(|item| item.get("observed").is_none())
}

fn confined(name: &Path) -> io::Result<PathBuf> {
    let parts = name.components().filter(|part| *part != Component::CurDir);
    if parts.clone().all(|part| matches!(part, Component::Normal(_))) {
        Ok(parts.collect())
    } else {
        Err(flaw(format!("the path {name:?} leads out of it")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_stops_the_unpacking() {
        let (file, progress) = (tempfile::NamedTempFile::new().unwrap(), Progress::default());
        let mut packer = Packer::new(file.path(), Time(0), &progress).unwrap();
        packer.add_bytes(Path::new("cases/a/evidence/E001.rows.jsonl"), &[b'x'; 5000]).unwrap();
        assert_eq!(packer.finish(), Ok(2));
        let within = |members, read, written| {
            let into = tempfile::tempdir().unwrap();
            unpack(file.path(), "x", into.path(), Limits { members, read, written, ..LIMITS }, &progress).is_ok()
        };
        assert!(within(2, 6000, 200));
        assert!(!within(1, 6000, 200) && !within(2, 5000, 200) && !within(2, 6000, 20));
    }

    #[test]
    fn only_a_file_that_is_parsed_must_be_small() {
        let fits = |name: &str, content: &str, parsed| {
            let (file, into) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
            let progress = Progress::default();
            let mut packer = Packer::new(file.path(), Time(0), &progress).unwrap();
            packer.add_bytes(Path::new(name), content.as_bytes()).unwrap();
            packer.finish().unwrap();
            unpack(file.path(), "x", into.path(), Limits { parsed, ..LIMITS }, &progress).is_ok()
        };
        let text = "x".repeat(500);
        for name in ["cases/a/evidence/E001.json", "around/cases/a/hypotheses.md", "export.json", "knowledge/kb/a.md"] {
            assert_eq!([500, 499].map(|most| fits(name, &text, most)), [true, false], "{name}");
        }
        assert!(fits("cases/a/events.json", &text, 499));
        let with_commas = |count| fits("cases/a/scope.json", &",".repeat(count), LIMITS.parsed);
        assert_eq!([MOST_VALUES, MOST_VALUES + 1].map(with_commas), [true, false]);
    }

    #[test]
    fn rows_are_unpacked_only_for_an_item_that_does_not_store_what_they_show() {
        let (file, progress) = (tempfile::NamedTempFile::new().unwrap(), Progress::default());
        let mut packer = Packer::new(file.path(), Time(0), &progress).unwrap();
        for (id, item) in [("E001", "{}"), ("E002", r#"{"observed": {}}"#)] {
            packer.add_bytes(Path::new(&format!("cases/a/evidence/{id}.json")), item.as_bytes()).unwrap();
            packer.add_bytes(Path::new(&format!("cases/a/evidence/{id}.rows.jsonl")), b"row").unwrap();
        }
        packer.finish().unwrap();
        let into = tempfile::tempdir().unwrap();
        unpack(file.path(), "x", into.path(), LIMITS, &progress).unwrap();
        let rows = |id| fs::read_to_string(into.path().join(format!("cases/a/evidence/{id}.rows.jsonl"))).unwrap();
        assert_eq!(["E001", "E002"].map(rows), ["row", ""]);
    }
}
