//! The tools. Decoding, policy, panics, the audit row and the shape of errors are handled here, once for all.

mod call;
mod cases;
mod cut;
mod handover;
mod health;
mod inspect;
mod knowledge;
mod open;
mod planning;
#[cfg(test)]
mod reference;
pub mod registry;
mod rules;
mod schema;
mod search;
mod timeline;
mod writes;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value, json};

use self::call::Call;
use self::registry::{Response, TOOLS, Tool, UNLISTED};
#[cfg(fuzzing)]
pub use self::timeline::analyse_text;
use crate::base::queue::Queue;
use crate::base::sync::lock;
use crate::base::text::{clip, listing};
use crate::disk::cached::SiteFile;
use crate::live::{Live, REGRADE};
use crate::model::case_id::CaseId;
use crate::model::failure::{Failure, FailureKind, Result};
use crate::model::grade::Grading;
use crate::model::progress::{LARGE_CALLS_AT_ONCE, Progress};
use crate::policy::audit::{AuditLog, AuditRow};
use crate::policy::deny::DenyRules;
use crate::policy::redaction;
use crate::policy::scrub::{scrub_text, scrub_value};
use crate::policy::session::Session;
use crate::protocol::{Args, ErrorReply, Kind, Meta, Surface, ToolName, tool_named};

pub struct Toolbox {
    pub live: Arc<Live>,
    pub audit: AuditLog,
    pub large_calls: Arc<Queue>,
    deny: SiteFile<DenyRules>,
}

#[derive(Debug, Default)]
pub struct Request {
    pub arguments: Map<String, Value>,
    pub meta: Meta,
}

/// A call that was not let through.
struct Refusal {
    audit_status: &'static str,
    rule: String,
    failure: Failure,
}

impl Toolbox {
    pub fn new(live: Arc<Live>) -> Self {
        Self {
            audit: AuditLog::new(live.home.audit()),
            large_calls: Queue::new(LARGE_CALLS_AT_ONCE),
            deny: SiteFile::new(live.home.deny_rules(), DenyRules::load),
            live,
        }
    }

    /// As `call`, for a tool that the caller names. A write that this caller is not offered is audited as denied.
    pub fn call_named(&self, session: &Session, name: &str, request: Request, progress: &Progress) -> Result<String> {
        let tool = Self::find(session, name).inspect_err(|failure| {
            let withheld = tool_named(name).filter(|id| !session.offers(*id));
            if let Some(tool) = TOOLS.iter().find(|tool| Some(tool.id) == withheld) {
                let params = audited_arguments(tool, &request.arguments);
                let result = redaction::scrubbed(json!({"error": error_reply(failure).error, "rule": "expose_read"}));
                self.write_row(AuditRow { params, result, ..session.row(tool.id.name, "denied") });
            }
        })?;
        self.call(session, tool, request, progress)
    }

    /// The failure for a name that no tool has or had. A tool that is withheld or renamed is not unknown.
    pub fn unknown(session: &Session, name: &str) -> Option<Failure> {
        let is_known = tool_named(name).is_some() || UNLISTED.iter().any(|tool| tool.id.name == name);
        if is_known { None } else { Self::find(session, name).err() }
    }

    /// The tool that this caller may call by this name.
    fn find(session: &Session, name: &str) -> Result<&'static Tool> {
        let offered = || TOOLS.iter().filter(|tool| session.offers(tool.id));
        let found = offered().find(|tool| tool.id.name == name);
        let unlisted = || UNLISTED.iter().find(|tool| tool.id.name == name && session.surface() == Surface::Cli);
        found.or_else(unlisted).ok_or_else(|| {
            let hint = match tool_named(name) {
                Some(tool) if session.offers(tool) => format!("It is now called {}.", tool.name),
                Some(_) => "This server was started with `--expose read`.".into(),
                None => format!("The tools are: {}.", listing(offered().map(|tool| tool.id.name))),
            };
            Failure::input(format!("There is no tool {:?} here.", clip(name, 80)), hint)
        })
    }

    /// As `call`, for the daemon's own use of any tool on a caller's behalf.
    pub fn call_with<A: Args>(&self, session: &Session, args: &A, progress: &Progress) -> Result<String> {
        let tool = TOOLS.iter().chain(&*UNLISTED).find(|tool| tool.id == A::TOOL).expect("a registered tool");
        let arguments = serde_json::from_value(json!(args)).expect("arguments are an object");
        self.call(session, tool, Request { arguments, meta: Meta::default() }, progress)
    }

    /// Runs a tool and returns its JSON. The audit row is committed before this returns.
    pub fn call(&self, session: &Session, tool: &Tool, request: Request, progress: &Progress) -> Result<String> {
        let (began, name, schema) = (Instant::now(), tool.id.name, tool.schema());
        let Request { mut arguments, meta } = request;
        let checked = schema.check(name, &mut arguments);
        let params = audited_arguments(tool, &arguments);
        let outcome = match checked.map(|()| self.admit(session, tool.id, &arguments)) {
            Err(failure) => Ok(Err(failure)),
            Ok(admitted) => admitted.map(|()| {
                let allows = &|other| self.allows(session, other).is_ok();
                let call =
                    Call { live: &self.live, session, progress, tool: name, meta, allows, redacted: 0, page: None };
                let work = || progress.run(|| run(tool, call, arguments));
                catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(panicked(name)))
            }),
        };
        lock(&session.budget).spend(began.elapsed());

        let (status, result, reply) = match outcome {
            Ok(Ok(Response { text, .. })) if session.surface() == Surface::Cli => ("ok", "{}".into(), Ok(text)),
            Ok(Ok(Response { text, audited })) => ("ok", audited(), Ok(text)),
            Ok(Err(failure)) => {
                let status = if failure.kind == FailureKind::Cancelled { "interrupted" } else { "error" };
                let result = match tool.is_sensitive {
                    true => redaction::SENSITIVE_RESULT.into(),
                    false => json!({"error": error_reply(&failure).error}).to_string(),
                };
                (status, result, Err(failure))
            }
            Err(Refusal { audit_status, rule, failure }) => {
                let result = redaction::scrubbed(json!({"error": error_reply(&failure).error, "rule": rule}));
                (audit_status, result, Err(failure))
            }
        };
        self.write_row(AuditRow { params, result, duration: began.elapsed(), ..session.row(name, status) });
        reply
    }

    /// Whether the deny rules let this caller use a tool, for what shows the same data in another way.
    pub fn allows(&self, session: &Session, tool: ToolName) -> Result<()> {
        self.check_rules(session, tool).map_err(|refusal| refusal.failure)
    }

    fn admit(&self, session: &Session, tool: ToolName, arguments: &Map<String, Value>) -> Result<(), Refusal> {
        self.check_rules(session, tool)?;
        // Each command is a process of its own, so it has no budget to run down.
        if session.surface() == Surface::Cli {
            return Ok(());
        }
        let admitted = lock(&session.budget).admit(tool.name, arguments, Instant::now());
        admitted.map_err(|(rule, failure)| Refusal { audit_status: "budget_exceeded", rule: rule.into(), failure })
    }

    fn check_rules(&self, session: &Session, tool: ToolName) -> Result<(), Refusal> {
        if session.bypasses_rules() {
            return Ok(());
        }
        let denied = |rule: &str, failure| Refusal { audit_status: "denied", rule: rule.into(), failure };
        let rules = self.deny.current().map_err(|failure| {
            let message = format!("Every call is denied while the deny rules are unreadable. {failure}");
            denied("rules_unreadable", Failure::refused(message, failure.hint))
        })?;
        rules.matching(tool).map_or(Ok(()), |rule| Err(denied(&rule.name, rule.refusal(tool.name))))
    }

    /// The audit row for a grade that the watcher recorded.
    pub fn audit_regrade(&self, id: &CaseId, grading: &Grading) {
        let (params, result) = (json!({"case_id": id}).to_string(), redaction::scrubbed(json!(grading)));
        self.write_row(AuditRow { params, result, ..Session::anonymous(Surface::Daemon).row(REGRADE, "ok") });
    }

    fn write_row(&self, row: AuditRow) {
        if let Err(fault) = self.audit.record(row) {
            tracing::warn!("an audit row is lost. {fault}");
        }
    }
}

fn audited_arguments(tool: &Tool, arguments: &Map<String, Value>) -> String {
    // An unknown argument may be a misspelt one that holds events.
    let is_logged = |name: &str| tool.schema().properties.get(name).is_some_and(|p| p.kind != Some(Kind::EventText));
    redaction::arguments(arguments, is_logged)
}

/// Completes an abbreviated case id and scrubs what will be stored, then runs the handler.
fn run(tool: &Tool, mut call: Call, mut arguments: Map<String, Value>) -> Result<Response> {
    for (name, value) in &mut arguments {
        match (tool.schema().properties[name].kind, value) {
            (Some(Kind::Case), Value::String(id)) if call.session.surface() == Surface::Cli => {
                *id = call.live.home.complete_case_id(id)?;
            }
            (Some(Kind::Case | Kind::Path), _) => {}
            (_, value) if tool.id.writes => call.redacted += scrub_value(value),
            _ => {}
        }
    }
    (tool.run)(call, arguments)
}

/// Scrubbed, short and printable.
pub fn error_reply(failure: &Failure) -> ErrorReply {
    let printable = |c: &char| {
        matches!(c, '\t' | '\r' | '\n')
            || !(c.is_control()
                || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
                || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}'))
    };
    let clean = |text: &str| clip(&scrub_text(text).0.chars().filter(printable).collect::<String>(), 500).into_owned();
    ErrorReply { error: clean(&failure.message), hint: clean(&failure.hint), kind: failure.kind }
}

fn panicked(tool: &str) -> Failure {
    Failure::environment(
        format!("{tool} failed on an internal error."),
        "The daemon is still serving. Please report this, with the log that `vmware-debug doctor` names.",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_audited_error_that_quotes_no_data() {
        let home = tempfile::tempdir().unwrap();
        let toolbox = Toolbox::new(Arc::new(Live::new(home.path().into())));
        let call =
            |tool| toolbox.call(&Session::anonymous(Surface::McpStdio), tool, Request::default(), &Progress::default());
        let faulty = Tool::new(|_, _: crate::protocol::CategoriesArgs| panic!("canary"));
        assert_eq!(call(&faulty).unwrap_err().message, "list_symptom_categories failed on an internal error.");
        assert!(call(&TOOLS[3]).is_ok());
        assert_eq!(toolbox.audit.check(), Ok(2));
    }

    #[test]
    fn an_error_is_short_and_printable() {
        let hostile = format!("a\u{1b}[2J\u{202e}b password=hunter2 {}", "c".repeat(900));
        let message = error_reply(&Failure::input(hostile, "")).error;
        assert!(message.starts_with("a[2Jb password=*** c") && message.chars().count() == 500);
    }
}
