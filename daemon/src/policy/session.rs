//! One caller, as policy sees it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::audit::AuditRow;
use super::budget::Budget;
use super::scrub::scrub_text;
use crate::base::text::excerpt;
use crate::model::failure::{Failure, Result};
use crate::protocol::{Caller, Surface, ToolName};

/// The most of a client's name that an audit row keeps.
const CLIENT_BYTES: usize = 64;
/// A name made only of these, such as the Python SDK's default, tells nothing of the agent.
const PROTOCOL_WORDS: [&str; 4] = ["", "mcp", "stdio", "client"];

#[derive(Clone, Debug)]
pub struct Session {
    caller: Arc<Caller>,
    pub budget: Arc<Mutex<Budget>>,
    /// What the MCP client calls itself. Nothing verifies that, so only the audit row uses it.
    client: Option<String>,
}

impl Session {
    pub fn new(caller: Caller) -> Self {
        Self { budget: Arc::new(Mutex::new(Budget::of(&caller))), caller: Arc::new(caller), client: None }
    }

    /// The same caller and budget, for a request whose `clientInfo` gives this name.
    pub fn with_client(&self, name: Option<&str>) -> Self {
        let is_telling = |name: &String| {
            name.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|word| !PROTOCOL_WORDS.contains(&word))
        };
        let plain = |name: &str| {
            let visible = |c: char| c.is_alphanumeric() || c.is_ascii_graphic();
            let name = excerpt(name, 16 * CLIENT_BYTES).replace(|c| !visible(c), " ");
            excerpt(scrub_text(&name).0.trim(), CLIENT_BYTES)
        };
        Self { client: name.map(plain).filter(is_telling), ..self.clone() }
    }

    /// A caller who told us nothing. The daemon's own environment is not theirs, so none of it applies.
    pub fn anonymous(surface: Surface) -> Self {
        Self::new(Caller { surface, ..Caller::default() })
    }

    pub fn surface(&self) -> Surface {
        self.caller.surface
    }

    pub fn offers(&self, tool: ToolName) -> bool {
        !tool.writes || self.caller.writes.as_ref().is_none_or(|names| names.iter().any(|name| name == tool.name))
    }

    pub fn bypasses_rules(&self) -> bool {
        self.caller.variable("VMWARE_POLICY_DISABLED") == Some("1")
    }

    fn user(&self) -> String {
        let named = ["LOGNAME", "USER", "LNAME", "USERNAME"].iter().find_map(|name| self.caller.variable(name));
        named.map(str::to_owned).or_else(account_name).unwrap_or_else(|| "unknown".into())
    }

    /// Who a write is put down to in the case.
    pub fn author(&self) -> String {
        match (self.caller.surface, self.caller.agent()) {
            (Surface::Daemon, _) => "vmware-debugd".into(),
            (_, Some(agent)) => format!("{} (through {agent})", self.user()),
            (_, None) => self.user(),
        }
    }

    /// An audit row with the caller's columns filled in.
    pub fn row(&self, tool: &str, status: &str) -> AuditRow {
        let variable = |name| scrub_text(self.caller.variable(name).unwrap_or_default()).0.into_owned();
        AuditRow {
            tool: tool.to_owned(),
            status: format!("{status}{}", if self.bypasses_rules() { "_bypassed" } else { "" }),
            agent: self.caller.agent().or(self.client.as_deref()).unwrap_or("unknown").into(),
            user: self.user(),
            rationale: variable("VMWARE_AUDIT_RATIONALE"),
            approved_by: variable("VMWARE_AUDIT_APPROVED_BY"),
            surface: match self.caller.surface {
                Surface::Cli => "cli",
                Surface::McpStdio => "mcp-stdio",
                Surface::McpSocket => "mcp-socket",
                Surface::Daemon => "daemon",
            },
            ..AuditRow::default()
        }
    }

    /// A relative path is the caller's, not the daemon's.
    pub fn resolve(&self, given: &str) -> Result<PathBuf> {
        let path = Path::new(given);
        let resolved = match path.strip_prefix("~") {
            _ if given.trim().is_empty() => None,
            Ok(rest) => std::env::home_dir().map(|home| home.join(rest)),
            Err(_) if path.is_absolute() => Some(path.to_owned()),
            Err(_) => self.caller.cwd.as_ref().map(|cwd| cwd.join(path)),
        };
        resolved
            .ok_or_else(|| Failure::input(format!("Cannot tell which file {given:?} means."), "Give an absolute path."))
    }
}

/// Only the daemon's own user can connect, so its account is the caller's.
fn account_name() -> Option<String> {
    static NAME: std::sync::OnceLock<Option<String>> = std::sync::OnceLock::new();
    NAME.get_or_init(|| whoami::username().ok()).clone()
}
