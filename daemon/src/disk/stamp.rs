//! Telling, without opening it, whether a file still holds what was read from it.

use std::fs::Metadata;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use crate::model::time::{MICROS_PER_SECOND, Time};

/// A clock that ticks in whole seconds (FAT: two) can give two writes one time stamp for this long.
const COARSE_TICK: i64 = 2 * MICROS_PER_SECOND;
/// The same for a file system that records fractions, where the kernel's tick is at most 10 ms.
const FINE_TICK: i64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Identity {
    device: u64,
    inode: u64,
    size: u64,
    modified: (i64, i64),
    changed: (i64, i64),
}

impl Identity {
    fn at(self, now: Time) -> Stamp {
        let tick = if self.changed.1 == 0 { COARSE_TICK } else { FINE_TICK };
        Stamp { identity: self, settled: now.0.saturating_sub(micros(self.changed).0) > tick }
    }
}

/// Take the stamp before reading the file: a write in between then shows as a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    identity: Identity,
    /// False when the file was so fresh that another write could leave the same stamp.
    settled: bool,
}

impl Stamp {
    /// `now` is a time no later than the `stat` call.
    pub fn new(metadata: &Metadata, now: Time) -> Self {
        let (modified, changed) =
            ((metadata.mtime(), metadata.mtime_nsec()), (metadata.ctime(), metadata.ctime_nsec()));
        Identity { device: metadata.dev(), inode: metadata.ino(), size: metadata.size(), modified, changed }.at(now)
    }

    /// The same as [`of`](Self::of), without the kernel walking the path to `dir` again.
    pub fn within(dir: impl AsFd, name: &Path, now: Time) -> Option<Self> {
        let found = rustix::fs::statat(dir, name, rustix::fs::AtFlags::empty()).ok()?;
        let modified = (found.st_mtime as _, found.st_mtime_nsec as _);
        let changed = (found.st_ctime as _, found.st_ctime_nsec as _);
        Some(
            Identity {
                device: found.st_dev as _,
                inode: found.st_ino as _,
                size: found.st_size as _,
                modified,
                changed,
            }
            .at(now),
        )
    }

    /// None if the file cannot be looked at.
    pub fn of(path: &Path, now: Time) -> Option<Self> {
        std::fs::metadata(path).ok().map(|metadata| Self::new(&metadata, now))
    }

    pub fn changed_at(&self) -> Time {
        micros(self.identity.changed)
    }

    pub fn size(&self) -> u64 {
        self.identity.size
    }

    /// Only then does an equal stamp prove that the file is unchanged.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// Waits until a file that was just written gets a settled stamp, where the file system records fractions of a second.
    pub fn let_settle() {
        std::thread::sleep(Duration::from_micros(FINE_TICK as u64 + 1));
    }

    /// True when what was read under this stamp is certainly what the file holds under `current`.
    pub fn vouches_for(&self, current: &Self) -> bool {
        self.settled && self.identity == current.identity
    }
}

fn micros((seconds, nanos): (i64, i64)) -> Time {
    Time(seconds.saturating_mul(MICROS_PER_SECOND).saturating_add(nanos / 1000))
}
