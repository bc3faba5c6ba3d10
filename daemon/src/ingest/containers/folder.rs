//! Files and folders on disk.

use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use walkdir::{DirEntry, WalkDir};

use super::bundle;
use super::fragments::{self, Fragments};
use super::{Nesting, Source, Walk};
use crate::base::file::open_regular;
use crate::ingest::file::{InputFile, Visit};
use crate::ingest::sniff::{self, Packing};
use crate::model::failure::{Failure, Result};
use crate::model::progress::Progress;
use crate::model::time::{MICROS_PER_SECOND, Time};
use crate::rules::readers::PATHS;

/// A file that has been found, and is yet to be read.
struct Found {
    path: PathBuf,
    member: InputFile,
    size: u64,
}

impl Found {
    fn new(path: PathBuf, label: String, metadata: &Metadata) -> Self {
        let modified = Some(Time(metadata.mtime().saturating_mul(MICROS_PER_SECOND)));
        Self { path, member: InputFile { label, modified, ..InputFile::default() }, size: metadata.len() }
    }
}

impl Walk<'_, '_> {
    pub fn sources(&mut self, sources: &[Source]) -> Result<()> {
        let mut found = Vec::new();
        for source in sources {
            self.find(source, &mut found)?;
        }
        let bytes = found.iter().map(|file| file.size).sum();
        self.files.budget.progress.expect(bytes);
        self.files.budget.progress.wait_for_turn(bytes)?;
        let several = found.len() > 1;
        let mut fragments = Fragments::default();
        let mut waiting = Vec::new();
        for mut file in found {
            if several && fragments::split(&file.member.label).is_some() && !is_secret(&file.path) {
                self.bundles.place(&file.path.to_string_lossy(), &mut file.member);
                self.lengths.insert(file.path.clone(), file.size);
                fragments.add_file(&file.member, file.path);
            } else if self.file(&mut file, several)? == Visit::Deferred {
                self.files.budget.progress.expect(file.size);
                waiting.push(file);
            }
        }
        self.fragments(fragments, Nesting::default())?;
        waiting.iter_mut().try_for_each(|file| self.file(file, false).map(drop))
    }

    fn find(&mut self, source: &Source, found: &mut Vec<Found>) -> Result<()> {
        let failed = |error| Failure::io("read", Path::new(&source.label), &error);
        let metadata = fs::metadata(&source.path).map_err(failed)?;
        if metadata.is_dir() {
            fs::read_dir(&source.path).map_err(failed)?;
            return self.folder(source, found);
        }
        if !metadata.is_file() {
            let message = format!("{} is a pipe, a socket or a device, not a file.", source.label);
            return Err(Failure::input(message, "Save its output to a file, or pipe it to `vmware-debug triage`."));
        }
        let mut file = Found::new(source.path.clone(), source.label.clone(), &metadata);
        (file.member.named, file.member.strict) = (true, source.strict);
        found.push(file);
        Ok(())
    }

    fn folder(&mut self, source: &Source, found: &mut Vec<Found>) -> Result<()> {
        let before = (found.len(), self.files.reports.len());
        let mut seen = HashSet::default();
        let mut entries = WalkDir::new(&source.path).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            self.files.budget.check()?;
            let entry = entry.map_err(|error| (error.path().unwrap_or(&source.path).into(), error.into_io_error()));
            let described = entry.and_then(|entry| match fs::metadata(entry.path()) {
                Ok(metadata) => Ok((metadata, entry)),
                Err(error) => Err((entry.into_path(), Some(error))),
            });
            match described {
                Ok((metadata, entry)) if self.is_ignored(&entry) || !seen.insert((metadata.dev(), metadata.ino())) => {
                    if metadata.is_dir() {
                        entries.skip_current_dir();
                    }
                }
                Ok((metadata, entry)) => found.extend(self.entry(source, entry.into_path(), &metadata)?),
                Err((path, Some(cause))) if !self.is_bundle_link(&path) => {
                    self.files.report_unread(&label(source, &path), format!("It cannot be read: {cause}."))?;
                }
                // A loop of links has no I/O error, and every file in it is read once anyway.
                Err(_) => {}
            }
            if found.len() > self.files.options.limits.files {
                return Err(self.files.too_many());
            }
        }
        if (found.len(), self.files.reports.len()) == before {
            self.files.report_unread(&source.label, "The folder holds no file to read.")?;
        }
        Ok(())
    }

    fn entry(&mut self, source: &Source, path: PathBuf, metadata: &Metadata) -> Result<Option<Found>> {
        let (label, place) = (label(source, &path), path.to_string_lossy());
        if metadata.is_dir() {
            if PATHS.bundle_marks.iter().any(|mark| path.join(mark).is_file()) {
                self.bundles.mark(place.trim_end_matches('/'), &label);
            }
        } else if !metadata.is_file() {
            self.files.report_unread(&label, "It is a pipe, a socket or a device, not a file.")?;
        } else if self.bundles.wants(&place, &label) {
            return Ok(Some(Found::new(path, label, metadata)));
        }
        Ok(None)
    }

    fn is_ignored(&self, entry: &DirEntry) -> bool {
        let name = entry.file_name().to_string_lossy();
        let is_hidden_folder = entry.file_type().is_dir() && name.starts_with('.');
        let is_bundle_link = || entry.path_is_symlink() && self.is_bundle_link(entry.path());
        entry.depth() > 0 && (is_hidden_folder || bundle::is_desktop_file(&name) || is_bundle_link())
    }

    /// A bundle's links point into the machine that it came from.
    fn is_bundle_link(&self, path: &Path) -> bool {
        path.is_symlink() && self.bundles.holds(&path.to_string_lossy())
    }

    fn file(&mut self, found: &mut Found, can_wait: bool) -> Result<Visit> {
        let Found { path, member, size } = found;
        let progress = self.files.budget.progress;
        if is_secret(path) {
            progress.advance(*size);
            return self.files.refuse_secret(member);
        }
        let mut file = match open_regular(path) {
            Ok(file) => Stored { file, progress, unread: *size },
            Err(error) if member.named => return Err(Failure::io("read", Path::new(&member.label), &error)),
            Err(error) => return self.files.report_unread(&member.label, format!("It cannot be read: {error}.")),
        };
        let visit = self.content(&path.to_string_lossy(), member, &mut file, can_wait)?;
        // A log may have grown since it was found.
        self.lengths.insert(path.clone(), file.stream_position().unwrap_or(0).max(*size));
        Ok(visit)
    }

    fn content(&mut self, place: &str, member: &mut InputFile, file: &mut Stored, can_wait: bool) -> Result<Visit> {
        if !member.named && self.take_inventory(place, file)? {
            return Ok(Visit::Done);
        }
        self.bundles.place(place, member);
        member.can_wait = can_wait;
        let mut magic = [0; 4];
        if file.file.read_exact_at(&mut magic, 0).is_ok() && sniff::packing(&magic) == Packing::Zip {
            let nesting = self.enter(member, Nesting::default(), Packing::Zip)?;
            return self.zip(member, BufReader::new(file), nesting);
        }
        self.stream(member, file, Nesting::default())
    }
}

/// A path under a folder, as the caller would write it.
fn label(source: &Source, path: &Path) -> String {
    let label = Path::new(&source.label).join(path.strip_prefix(&source.path).unwrap_or(path));
    label.to_string_lossy().trim_end_matches('/').into()
}

/// By its own name or by that of the file that it links to.
fn is_secret(path: &Path) -> bool {
    let target = fs::canonicalize(path).unwrap_or_default();
    [path, &target].iter().filter_map(|path| path.file_name()).any(|name| PATHS.is_secret(&name.to_string_lossy()))
}

/// A file that reports its bytes as progress: as they are read, and the rest when it is closed.
struct Stored<'a> {
    file: File,
    progress: &'a Progress,
    unread: u64,
}

impl Read for Stored<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.checkpoint().map_err(io::Error::other)?;
        let count = self.file.read(buffer)?;
        let news = self.unread.min(count as u64);
        self.unread -= news;
        self.progress.advance(news);
        Ok(count)
    }
}

impl Seek for Stored<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

impl Drop for Stored<'_> {
    fn drop(&mut self) {
        self.progress.advance(self.unread);
    }
}
