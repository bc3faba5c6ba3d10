//! A scratch installation, and shorthand for using it.

mod mcp;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

pub use self::mcp::{Case, Lines, Mcp};

pub const CLIENT: &str = env!("CARGO_BIN_EXE_vmware-debug");
pub const DAEMON: &str = env!("CARGO_BIN_EXE_vmware-debugd");
/// Long enough that only a hang reaches it, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Its own `HOME`, `OPS_HOME` and runtime folder. The daemon is stopped on drop.
pub struct Site {
    root: TempDir,
    pub env: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// The output of a command that must have succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.code, 0, "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Site {
    pub fn new() -> Self {
        // Under /tmp, because a socket's path must be short.
        let root = tempfile::Builder::new().prefix("vd").tempdir_in(fs::canonicalize("/tmp").unwrap()).unwrap();
        fs::create_dir(root.path().join("ops")).unwrap();
        let path = |name: &str| root.path().join(name).display().to_string();
        let env = [("HOME", path("")), ("OPS_HOME", path("ops")), ("VMWARE_DEBUG_RUNTIME_DIR", path("run"))];
        let site = Self { env: env.map(|(name, value)| (name.into(), value)).into(), root };
        site.with("USER", "tester").with("VMWARE_RUNAWAY_MAX", "0")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// A path in the folder that commands run in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// A path under `OPS_HOME`.
    pub fn ops(&self, name: &str) -> PathBuf {
        self.path("ops").join(name)
    }

    /// Writes a file in the folder that commands run in; `ops/...` is under `OPS_HOME`.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Mounts a knowledge entry for these vSphere versions.
    pub fn entry(&self, id: &str, range: &str) -> PathBuf {
        self.write(&format!("ops/knowledge/kb/{id}.md"), entry(id, range))
    }

    /// Any program, with this site's environment.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).envs(self.env.iter().cloned());
        command.current_dir(self.root.path());
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        self.run_with_stdin(args, b"")
    }

    pub fn run_with_stdin(&self, args: &[&str], stdin: &[u8]) -> Finished {
        finish(self.program(CLIENT).args(args), stdin)
    }

    /// An agent's connection through the proxy, after its handshake.
    pub fn mcp(&self) -> Mcp {
        Mcp::start(self.program(CLIENT).arg("mcp"))
    }

    pub fn status(&self) -> Value {
        self.run(&["status", "--json"]).json()
    }

    pub fn daemon_pid(&self) -> i32 {
        self.status()["daemon"]["pid"].as_i64().unwrap() as i32
    }

    /// For a test that reads the audit log before a call of its own has ended.
    pub fn with_audit_log() -> Self {
        let site = Self::new();
        site.run(&["case", "list"]).json();
        site
    }

    /// The audit rows of a tool, oldest first.
    pub fn audit(&self, tool: &str) -> Vec<Value> {
        let db = rusqlite::Connection::open(self.ops("audit.db")).unwrap();
        let columns = ["status", "params", "result", "surface", "agent", "user", "rationale"];
        let mut query = db.prepare("SELECT * FROM audit_log WHERE tool = ? ORDER BY id").unwrap();
        let row =
            |row: &rusqlite::Row| Ok(columns.iter().map(|&c| (c, json!(row.get_unwrap::<_, String>(c)))).collect());
        query.query_map([tool], row).unwrap().map(Result::unwrap).collect()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.run(&["daemon", "stop"]);
    }
}

pub fn finish(command: &mut Command, stdin: &[u8]) -> Finished {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that fails early reads none of it.
    let _ = child.stdin.take().unwrap().write_all(stdin);
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Finished { code: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

pub fn entry(id: &str, range: &str) -> String {
    format!(
        "---\nid: {id}\napplies_to: {{product: vsphere, build: \"{range}\"}}\n---\n# vSAN latency from a stalled cache disk\n"
    )
}

/// Logs that take a while to read.
pub fn long_log(site: &Site) -> Vec<String> {
    let line = "2026-03-04T10:00:02.310Z In(182) vmkernel: cpu7:2097868)Vol3: 4437: a line of no importance at all\n";
    site.write("long.log", line.repeat(100_000));
    (0..150)
        .map(|n| format!("{n}.log"))
        .inspect(|name| fs::hard_link(site.path("long.log"), site.path(name)).unwrap())
        .collect()
}

/// Waits until `condition` holds.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !condition() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(pid: i32, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_raw(pid).unwrap(), signal).unwrap();
}

/// Every file under `dir`, hidden ones too, with its content.
pub fn contents(dir: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files =
        walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().flatten().filter(|e| e.file_type().is_file());
    files.map(|file| (file.path().strip_prefix(dir).unwrap().into(), fs::read(file.path()).unwrap())).collect()
}

pub fn copy_tree(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-R").args([from, to]).status().unwrap().success());
}

/// A path in the repository.
pub fn repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Asserts that `value`, as text, holds `part`.
#[track_caller]
pub fn assert_says(value: &impl ToString, part: &str) {
    let text = value.to_string();
    assert!(text.contains(part), "{part:?} is not in {text:.3000}");
}
