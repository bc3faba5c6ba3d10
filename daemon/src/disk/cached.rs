//! A file, parsed once and read again only when its stamp says so.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustix::fs::{AtFlags, CWD};
use rustix::io::Errno;

use super::stamp::Stamp;
use crate::base::file::open_regular;
use crate::base::sync::lock;
use crate::model::checksum::Checksum;
use crate::model::failure::{Failure, Result};
use crate::model::time::Time;
use crate::syntax::encoding::decode;
use crate::syntax::yaml::MAX_DOCUMENT_BYTES;

/// The bytes of a file, or None if there is none. A link that leads nowhere is broken, not absent.
pub fn read_optional(path: &Path) -> Result<Option<Vec<u8>>> {
    read_start(path, u64::MAX)
}

/// The same for a file of a site's rules, which is one YAML document.
pub fn read_site_file(path: &Path) -> Result<Option<Vec<u8>>> {
    /// UTF-16 takes twice the bytes, and two more for its mark.
    const MOST_BYTES: usize = 2 * MAX_DOCUMENT_BYTES + 2;
    match read_start(path, MOST_BYTES as u64 + 1)? {
        Some(bytes) if bytes.len() > MOST_BYTES => Err(Failure::environment(
            format!("{} cannot be used: it is over the limit of {} MiB.", path.display(), MAX_DOCUMENT_BYTES >> 20),
            "Shorten that file or move it away.",
        )),
        bytes => Ok(bytes),
    }
}

fn read_start(path: &Path, most: u64) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let read = |file: File| {
        bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
        file.take(most).read_to_end(&mut bytes)
    };
    match open_regular(path).and_then(read) {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => Ok(None),
        Err(error) => Err(Failure::io("read", path, &error)),
    }
}

#[derive(Debug)]
pub struct Cached<T> {
    stamp: Option<Stamp>,
    /// What the value was parsed from: None for an absent file.
    content: Result<Option<Checksum>>,
    value: Option<Result<Arc<T>>>,
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self { stamp: None, content: Ok(None), value: None }
    }
}

impl<T> Cached<T> {
    /// True when a file that now has this stamp need not be read again.
    fn is_current(&self, stamp: Option<Stamp>) -> bool {
        self.content.is_ok() && self.stamp.zip(stamp).is_some_and(|(old, new)| old.vouches_for(&new))
    }

    /// True when `name` in `dir` is as it was at the last [`refresh`](Self::refresh), at the cost of one system call.
    pub fn is_unchanged(&self, dir: impl AsFd, name: &Path, now: Time) -> bool {
        if self.value.is_some() && self.content == Ok(None) {
            // Still absent, and not even a link that leads nowhere.
            return rustix::fs::statat(dir, name, AtFlags::SYMLINK_NOFOLLOW).is_err_and(|error| error == Errno::NOENT);
        }
        self.is_current(Stamp::within(dir, name, now))
    }

    /// Brings the value up to date, and says whether it changed. Identical content is no change.
    /// `parse` is given None for an absent file.
    pub fn refresh(&mut self, path: &Path, now: Time, parse: impl FnOnce(Option<&str>) -> Result<T>) -> bool {
        self.refresh_by(read_optional, path, now, parse)
    }

    fn refresh_by(
        &mut self,
        read: fn(&Path) -> Result<Option<Vec<u8>>>,
        path: &Path,
        now: Time,
        parse: impl FnOnce(Option<&str>) -> Result<T>,
    ) -> bool {
        let stamp = Stamp::of(path, now);
        if self.is_current(stamp) {
            return false;
        }
        let bytes = read(path);
        let content = bytes.as_ref().map(|bytes| bytes.as_deref().map(Checksum::of)).map_err(Failure::clone);
        let changed = self.value.is_none() || content != self.content;
        if changed {
            self.value = Some(bytes.and_then(|bytes| parse(bytes.as_deref().map(decode).as_deref())).map(Arc::new));
        }
        // Last, because a cancellation can end `parse`.
        (self.stamp, self.content) = (stamp, content);
        changed
    }

    /// The value as of the last [`refresh`](Self::refresh).
    pub fn value(&self) -> Result<Arc<T>> {
        self.value.clone().expect("refreshed before use")
    }

    pub fn changed_at(&self) -> Option<Time> {
        self.stamp.map(|stamp| stamp.changed_at())
    }
}

/// A file of site rules, shared between threads and current at every call.
pub struct SiteFile<T> {
    path: PathBuf,
    load: Loader<T>,
    cached: Mutex<Cached<T>>,
}

type Loader<T> = fn(Option<(&Path, &str)>) -> Result<T>;

impl<T> SiteFile<T> {
    pub fn new(path: PathBuf, load: Loader<T>) -> Self {
        Self { path, load, cached: Default::default() }
    }

    pub fn current(&self) -> Result<Arc<T>> {
        let mut cached = lock(&self.cached);
        let now = Time::now();
        if !cached.is_unchanged(CWD, &self.path, now) {
            let load = |text: Option<&str>| (self.load)(text.map(|text| (self.path.as_path(), text)));
            cached.refresh_by(read_site_file, &self.path, now, load);
        }
        cached.value()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cancel::{Cancellation, stop_if_cancelled};

    #[test]
    fn a_cancelled_load_leaves_no_stale_value() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let site = SiteFile::new(file.path().into(), |file| {
            stop_if_cancelled();
            Ok(file.unwrap().1.to_owned())
        });
        assert_eq!(*site.current().unwrap(), "");
        std::fs::write(&file, "new").unwrap();
        let cancellation = Cancellation::default();
        cancellation.cancel();
        assert_eq!(cancellation.run(|| site.current()), None);
        assert_eq!(*site.current().unwrap(), "new");
    }
}
