//! What the daemon keeps warm, and how it stays true to the disk.
//!
//! Every read checks its inputs first, so no answer depends on the watcher having been told. The watcher only does
//! that work early, and records and announces what moved.

mod cases;
pub mod edit;
mod evidence;
mod memory;
mod regrade;
pub mod submit;
pub mod timeline;
mod tracker;
mod writes;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use self::cases::Cases;
pub use self::cases::{Graded, View};
pub use self::regrade::REGRADE;
use crate::base::sync::lock;
use crate::disk::cached::SiteFile;
use crate::disk::home::Home;
use crate::ledger::sums::KnownChecksums;
use crate::library::Library;
use crate::library::cache::LibraryCache;
use crate::library::search::Search;
use crate::model::failure::Result;
use crate::model::time::Time;
use crate::planning::readiness::readiness;
use crate::protocol::{Change, Readiness};
use crate::rules::grading::Rules;
use crate::rules::messages::MessageRules;

/// How the watcher is doing.
#[derive(Clone, Debug, Default)]
pub struct Health {
    /// Why events cannot be relied on, if they cannot.
    pub sweeping_because: Option<NoEvents>,
    pub rescans: u64,
    pub last_rescan: Option<String>,
}

#[derive(Clone, Debug)]
pub struct NoEvents {
    pub reason: String,
    /// The kernel refused the watches, which a higher limit may mend.
    pub watches_failed: bool,
}

pub struct Live {
    pub home: Home,
    pub rules: SiteFile<Rules>,
    pub symptoms: SiteFile<MessageRules>,
    pub search: Search,
    pub started: Time,
    pub library_cache: LibraryCache,
    pub cases: Cases,
    pub health: Mutex<Health>,
    pub checksums: KnownChecksums,
    timelines: timeline::Timelines,
    memory: memory::Memory,
    listener: OnceLock<Box<dyn Fn(Change) + Send + Sync>>,
}

impl Live {
    /// Reads nothing yet.
    pub fn new(ops_home: PathBuf) -> Self {
        let home = Home::new(ops_home);
        Self {
            rules: SiteFile::new(home.grading_rules(), Rules::load),
            symptoms: SiteFile::new(home.symptoms(), MessageRules::load),
            search: Search::default(),
            started: Time::now(),
            library_cache: LibraryCache::new(&home.knowledge()),
            cases: Cases::default(),
            health: Mutex::default(),
            checksums: KnownChecksums::default(),
            timelines: timeline::Timelines::default(),
            memory: memory::Memory::default(),
            listener: OnceLock::new(),
            home,
        }
    }

    /// Sets the function that is called for each change to a case.
    pub fn on_change(&self, listener: impl Fn(Change) + Send + Sync + 'static) {
        let _ = self.listener.set(Box::new(listener));
    }

    fn announce(&self, change: Option<Change>) {
        if let Some((listener, change)) = self.listener.get().zip(change) {
            listener(change);
        }
    }

    /// The library as it is on disk now.
    pub fn library(&self) -> Arc<Library> {
        self.library_cache.current(&[])
    }

    pub fn health(&self) -> Health {
        lock(&self.health).clone()
    }

    /// `skills` of None means all.
    pub fn readiness(&self, library: &Library, skills: Option<&[String]>) -> Result<Readiness> {
        let root = (library.able_to_decide() > 0).then(|| library.root().display().to_string());
        Ok(readiness(skills, root.as_deref(), &*self.rules.current()?))
    }
}
