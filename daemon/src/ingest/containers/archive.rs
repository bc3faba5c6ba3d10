//! tar and zip, read as streams. A member's path is only ever a label, so it cannot name a file on disk.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Cursor, Read, Seek};

use zip::ZipArchive;
use zip::read::{ZipFile, read_zipfile_from_stream};

use super::bundle;
use super::fragments::{self, Fragments};
use super::{Nesting, Walk};
use crate::base::text::prefix;
use crate::ingest::file::{InputFile, Visit};
use crate::ingest::stream::Watched;
use crate::ingest::time::stamp::WrittenTime;
use crate::model::failure::Result;
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::rules::readers::PATHS;

/// The most that may lie between two members of a tar. The library keeps a long name in memory, however long.
const TAR_HEADERS: u64 = 1 << 20;

/// An archive that is being read.
struct Archive<'m> {
    outer: &'m InputFile,
    nesting: Nesting,
    fragments: Fragments,
    members: usize,
}

impl<'m> Archive<'m> {
    fn new(outer: &'m InputFile, nesting: Nesting) -> Self {
        Self { outer, nesting, fragments: Fragments::default(), members: 0 }
    }

    fn member(&self, path: &[u8], modified: Option<Time>) -> InputFile {
        let path = String::from_utf8_lossy(path).replace(char::is_control, "?");
        let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        let label = format!("{}/{}", self.outer.label, prefix(&parts.join("/"), 1024));
        InputFile { label, modified: modified.or(self.outer.modified), ..InputFile::default() }
    }
}

impl Walk<'_, '_> {
    pub fn tar(&mut self, outer: &InputFile, reader: &mut dyn Read, nesting: Nesting) -> Result<Visit> {
        let mut archive = Archive::new(outer, nesting);
        let allowance = Cell::new(TAR_HEADERS);
        let spend = |count| {
            let left = allowance.get().checked_sub(count).ok_or_else(|| io::Error::other("a header has no end"))?;
            allowance.set(left);
            Ok(())
        };
        let mut tar = tar::Archive::new(Watched(reader, spend));
        // Archives that were joined with `cat` have a run of zeros between them.
        tar.set_ignore_zeros(true);
        let mut damage = None;
        for entry in tar.entries().into_iter().flatten() {
            let Ok(mut entry) = entry.map_err(|error| damage = Some(error)) else { break };
            allowance.set(u64::MAX);
            let kind = entry.header().entry_type();
            let modified = entry.header().mtime().ok().and_then(|seconds| i64::try_from(seconds).ok());
            let modified = modified.filter(|seconds| *seconds > 0).map(|s| Time(s.saturating_mul(MICROS_PER_SECOND)));
            let member = archive.member(&entry.path_bytes(), modified);
            // The holes of a sparse file come from no stream, so nothing has counted them.
            let budget = self.files.budget;
            let mut content: Box<dyn Read> =
                if kind.is_gnu_sparse() { Box::new(budget.meter(&mut entry)) } else { Box::new(&mut entry) };
            if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
                self.member(&mut archive, member, &mut content)?;
            }
            if let Err(error) = io::copy(&mut content, &mut io::sink()) {
                damage = Some(error);
                break;
            }
            allowance.set(TAR_HEADERS);
        }
        self.close(archive, damage)
    }

    pub fn zip(&mut self, outer: &InputFile, mut reader: impl Read + Seek, nesting: Nesting) -> Result<Visit> {
        let mut archive = Archive::new(outer, nesting);
        let Ok(mut zip) = ZipArchive::new(&mut reader) else {
            let rewound = reader.rewind();
            return if rewound.is_ok() {
                self.unindexed_zip(archive, reader)
            } else {
                self.close(archive, rewound.err())
            };
        };
        let names: Vec<Vec<u8>> = zip.file_names_raw().map(Vec::from).collect();
        if names.iter().any(|name| name == b"[Content_Types].xml") {
            return self.files.report_unread(&outer.label, "It is an Office document. Save the sheet as CSV.");
        }
        for (index, name) in names.iter().enumerate() {
            match zip.by_index(index) {
                Ok(entry) => self.zip_member(&mut archive, entry)?,
                Err(error) => {
                    archive.members += 1;
                    self.files
                        .report_unread(&archive.member(name, None).label, format!("It cannot be unpacked: {error}."))?;
                }
            }
        }
        self.close(archive, None::<io::Error>)
    }

    /// A zip inside another archive. Its index is at its end, so a small one is held in memory.
    pub fn streamed_zip(&mut self, outer: &InputFile, reader: &mut dyn Read, nesting: Nesting) -> Result<Visit> {
        let most = self.files.options.limits.held_bytes / 4;
        let mut held = Vec::new();
        if (&mut *reader).take(most as u64).read_to_end(&mut held).is_ok() && held.len() < most {
            return self.zip(outer, Cursor::new(held), nesting);
        }
        self.unindexed_zip(Archive::new(outer, nesting), Cursor::new(held).chain(reader))
    }

    /// From the front, member by member: the index is out of reach, or was lost with the end of the file.
    fn unindexed_zip(&mut self, mut archive: Archive<'_>, mut reader: impl Read) -> Result<Visit> {
        let damage = loop {
            match read_zipfile_from_stream(&mut reader) {
                Ok(Some(entry)) => self.zip_member(&mut archive, entry)?,
                end => break end.err(),
            }
        };
        self.close(archive, damage)
    }

    fn zip_member<R: Read>(&mut self, archive: &mut Archive<'_>, entry: ZipFile<'_, R>) -> Result<()> {
        if !entry.is_file() {
            return Ok(());
        }
        // 1980 is what a zip says when it does not know.
        let day = entry.last_modified().filter(|time| time.year() > 1980);
        let day = day.map(|time| WrittenTime::on(time.year().into(), time.month().into(), time.day().into()));
        let modified = day.and_then(|day| self.files.options.clock.resolve(&day).ok());
        let member = archive.member(entry.name_raw(), modified);
        self.member(archive, member, &mut self.files.budget.meter(entry))
    }

    fn member(&mut self, archive: &mut Archive<'_>, mut member: InputFile, content: &mut dyn Read) -> Result<()> {
        self.files.budget.check()?;
        if self.bundles.count() > self.files.options.limits.files {
            return Err(self.files.too_many());
        }
        archive.members += 1;
        let place = member.label.clone();
        let name = place.rsplit('/').next().unwrap_or_default();
        if bundle::is_desktop_file(name) || !self.bundles.wants(&place, &place) {
            return Ok(());
        }
        if PATHS.is_secret(name) {
            return self.files.refuse_secret(&member).map(drop);
        }
        if self.take_inventory(&place, content)? {
            return Ok(());
        }
        self.bundles.place(&place, &mut member);
        if fragments::split(name).is_some() {
            return self.hold(&mut archive.fragments, &member, content);
        }
        self.stream(&member, content, archive.nesting).map(drop)
    }

    fn close(&mut self, archive: Archive<'_>, damage: Option<impl Display>) -> Result<Visit> {
        self.files.budget.check()?;
        self.fragments(archive.fragments, archive.nesting)?;
        let label = &archive.outer.label;
        match damage {
            Some(error) => {
                let error = error.to_string().replace(char::is_control, "?");
                let problem = format!("It is damaged or cut short ({}), so files may be missing.", prefix(&error, 80));
                self.files.report_unread(label, problem)
            }
            None if archive.members == 0 => self.files.report_unread(label, "The archive holds no file."),
            None => Ok(Visit::Done),
        }
    }
}
