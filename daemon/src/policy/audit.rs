//! `$OPS_HOME/audit.db`: a row for every call, in the database that the family's Python tools also write.
//!
//! Any of those writers may rotate the file at any time, so no connection stays open between writes.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::base::sync::lock;
use crate::model::time::Time;

const ROTATE_AT: u64 = 100 << 20;
const ARCHIVES_KEPT: usize = 5;
/// Each new connection reads the whole write-ahead log, so it is folded into the database at this size.
const FOLD_LOG_AT: u64 = 512 << 10;

const CREATE: &str = "CREATE TABLE IF NOT EXISTS audit_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT, ts TEXT NOT NULL, skill TEXT NOT NULL, tool TEXT NOT NULL,
    params TEXT NOT NULL DEFAULT '{}', result TEXT NOT NULL DEFAULT '{}', status TEXT NOT NULL DEFAULT 'ok',
    duration_ms INTEGER NOT NULL DEFAULT 0, agent TEXT NOT NULL DEFAULT 'unknown', workflow_id TEXT NOT NULL DEFAULT '',
    user TEXT NOT NULL DEFAULT 'unknown', risk_level TEXT NOT NULL DEFAULT 'low')";
/// Added one by one, because a database made by an older writer has only some.
const LATER_COLUMNS: [&str; 6] = ["rationale", "approved_by", "risk_tier", "surface", "correlation_id", "role"];
const INSERT: &str = "INSERT INTO audit_log (ts, skill, tool, params, result, status, duration_ms, agent, workflow_id,
    user, risk_level, rationale, approved_by, risk_tier, surface, correlation_id, role)
    VALUES (?1, 'debug', ?2, ?3, ?4, ?5, ?6, ?7, '', ?8, 'low', ?9, ?10, '', ?11, '', '')";

/// Already scrubbed.
#[derive(Debug, Default)]
pub struct AuditRow {
    pub tool: String,
    pub params: String,
    pub result: String,
    pub status: String,
    pub duration: Duration,
    pub agent: String,
    pub user: String,
    pub rationale: String,
    pub approved_by: String,
    pub surface: &'static str,
}

type Error = Box<dyn std::error::Error>;
type Outcome = Result<(), String>;

/// The rows that will be written together, and how that went.
#[derive(Default)]
struct Batch {
    rows: Vec<(Time, AuditRow)>,
    outcome: Arc<OnceLock<Outcome>>,
}

pub struct AuditLog {
    path: PathBuf,
    waiting: Mutex<Batch>,
    /// Held while writing. True when the write-ahead log holds rows of ours.
    writer: Mutex<bool>,
}

impl AuditLog {
    pub fn new(path: PathBuf) -> Self {
        Self { path, waiting: Mutex::default(), writer: Mutex::new(false) }
    }

    /// Returns once the row is committed. Rows that arrive during a commit share the next one.
    pub fn record(&self, row: AuditRow) -> Outcome {
        let outcome = {
            let mut waiting = lock(&self.waiting);
            waiting.rows.push((Time::now(), row));
            Arc::clone(&waiting.outcome)
        };
        // One caller of each batch queues for the writer. The rest wait for the outcome, never for a later batch.
        let write = || {
            let mut unfolded = lock(&self.writer);
            let batch = std::mem::take(&mut *lock(&self.waiting));
            *unfolded = true;
            self.write(&batch.rows).map_err(|error| self.describe(&error))
        };
        outcome.get_or_init(write).clone()
    }

    /// Folds the write-ahead log into the database, so that a copy of that one file is whole.
    pub fn fold(&self) {
        let mut unfolded = lock(&self.writer);
        if std::mem::take(&mut *unfolded) && self.path.is_file() {
            let _ = self.connect();
        }
    }

    /// Tries all that writing a row takes, and gives the number of rows.
    pub fn check(&self) -> Result<i64, String> {
        let _writer = lock(&self.writer);
        let attempt = || -> Result<i64, Error> {
            let mut db = self.connect()?;
            let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            match transaction.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?.as_str() {
                "ok" => Ok(transaction.query_row("SELECT count(*) FROM audit_log", [], |row| row.get(0))?),
                damage => Err(damage.into()),
            }
        };
        attempt().map_err(|error| self.describe(&error))
    }

    fn describe(&self, error: &Error) -> String {
        format!("Cannot write to {}: {error}.", self.path.display())
    }

    fn write(&self, rows: &[(Time, AuditRow)]) -> Result<(), Error> {
        if size(&self.path) >= ROTATE_AT {
            self.rotate()?;
        }
        let mut db = self.connect()?;
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (at, row) in rows {
            let ts = at.format("%Y-%m-%dT%H:%M:%S%.6f+00:00");
            let millis = row.duration.as_millis() as i64;
            let AuditRow { tool, params, result, status, agent, user, rationale, approved_by, surface, .. } = row;
            let values = (ts, tool, params, result, status, millis, agent, user, rationale, approved_by, surface);
            transaction.prepare_cached(INSERT)?.execute(values)?;
        }
        transaction.commit()?;
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, size(&self.beside("-wal")) < FOLD_LOG_AT)?;
        Ok(())
    }

    fn connect(&self) -> Result<Connection, Error> {
        if !self.path.exists() {
            // SQLite gives its side files the mode of this one.
            File::options().append(true).create(true).mode(0o600).open(&self.path)?;
        }
        let db = Connection::open_with_flags(
            &self.path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        db.busy_timeout(Duration::from_secs(5))?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        if db.prepare_cached(INSERT).is_err() {
            db.execute_batch(CREATE)?;
            for column in LATER_COLUMNS {
                // It may be there already, or another writer may win the race; the insert finds out if it is not.
                let _ =
                    db.execute_batch(&format!("ALTER TABLE audit_log ADD COLUMN {column} TEXT NOT NULL DEFAULT ''"));
            }
        }
        Ok(db)
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        self.path.with_file_name(format!("audit.db{suffix}"))
    }

    fn rotate(&self) -> Result<(), Error> {
        let busy: bool = self.connect()?.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if busy || size(&self.path) < ROTATE_AT {
            // Rows are still in the log, or another writer has just rotated. The next write looks again.
            return Ok(());
        }
        let stamp = Time::now().format("%Y%m%d-%H%M%S");
        let names = (0..).map(|n| if n == 0 { format!("audit.{stamp}.db") } else { format!("audit.{stamp}-{n}.db") });
        let archive = names.map(|name| self.path.with_file_name(name)).find(|path| !path.exists()).unwrap_or_default();
        fs::rename(&self.path, archive)?;
        for suffix in ["-wal", "-shm"] {
            let _ = fs::remove_file(self.beside(suffix));
        }
        let is_archive = |name: &str| name != "audit.db" && name.starts_with("audit.") && name.ends_with(".db");
        let mut archives: Vec<_> = (fs::read_dir(self.path.with_file_name(""))?.flatten())
            .filter(|entry| entry.file_name().to_str().is_some_and(is_archive))
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        archives.sort();
        archives.iter().rev().skip(ARCHIVES_KEPT).for_each(|(_, path)| drop(fs::remove_file(path)));
        Ok(())
    }
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_database_is_archived_with_its_rows_and_five_archives_are_kept() {
        let dir = tempfile::tempdir().unwrap();
        let audit = AuditLog::new(dir.path().join("audit.db"));
        for n in 0..6 {
            let old = File::create(dir.path().join(format!("audit.2020010{n}-000000.db"))).unwrap();
            old.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(n)).unwrap();
        }
        audit.record(AuditRow::default()).unwrap();
        audit.fold();
        File::options().write(true).open(&audit.path).unwrap().set_len(ROTATE_AT).unwrap();
        audit.record(AuditRow::default()).unwrap();

        assert_eq!(audit.check(), Ok(1));
        let mut names: Vec<_> = fs::read_dir(dir.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
        names.sort();
        assert_eq!(names.len(), 6, "{names:?}");
        assert!(names[0].ends_with("audit.20200102-000000.db"));
        assert_eq!(AuditLog::new(names[4].clone()).check(), Ok(1));
    }

    #[test]
    fn concurrent_rows_are_each_written_once() {
        let dir = tempfile::tempdir().unwrap();
        let audit = AuditLog::new(dir.path().join("audit.db"));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..10).for_each(|_| audit.record(AuditRow::default()).unwrap()));
            }
        });
        assert_eq!(audit.check(), Ok(80));
    }
}
