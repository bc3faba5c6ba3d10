//! The tools that run a triage: of what the caller brings, and of a case's evidence.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::inputs::Inputs;
use super::reply::{Advice, Audit, Cut, REPLY_LIMIT, Reply};
use super::request::{Args, Clock, Kind, ToolName};
use super::triage::{Decoded, Finding, Triage};
use crate::model::knowledge::Versions;

/// The bytes that each category past the default adds to a reply.
const PER_EXTRA_CATEGORY: usize = 700;

/// How events are counted and ranked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Ranking {
    /// Width of a time bin. Omit to follow the event density.
    pub bin_seconds: Option<f64>,
    /// Standard deviations that make a bin a spike.
    pub z_threshold: f64,
    /// How many ranked categories to return.
    pub top_n: usize,
}

impl Default for Ranking {
    fn default() -> Self {
        Self { bin_seconds: None, z_threshold: 2.0, top_n: 5 }
    }
}

impl Ranking {
    fn reply_limit(&self) -> usize {
        REPLY_LIMIT + self.top_n.saturating_sub(Self::default().top_n).saturating_mul(PER_EXTRA_CATEGORY)
    }
}

/// What the caller knows of the trouble.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Steer {
    /// A time, or a time of day. The nearest incident comes first.
    pub around: Option<String>,
    /// Tell only what concerns these names.
    pub about: Vec<String>,
    /// Names, rule ids or phrases not to blame.
    pub ignore: Vec<String>,
    /// Do not cut the reply to 10 kB.
    pub full: bool,
}

/// Name the root cause and when it began, from events or from log files, exports and support bundles. Start here.
/// Returns incidents with their causal chain, checks and a proposed remediation.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct TriageArgs {
    /// Rows from a sibling tool, or {ts, text, severity, entity, event_type}.
    #[schemars(extend("kind" = Kind::EventText, "items" = {"type": "object"}))]
    pub events: Option<Vec<Value>>,
    /// Paths of files, folders or archives. Prefer this to retyping their content.
    #[serde(default)]
    #[schemars(extend("kind" = Kind::Path))]
    pub files: Vec<String>,
    /// Ignore events before this time.
    pub since: Option<String>,
    /// Ignore events after this time.
    pub until: Option<String>,
    /// Versions that the files do not give, such as {"esxi": "8.0 U3"}.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>", extend("kind" = Kind::Versions))]
    pub product_versions: Versions,
    #[serde(flatten)]
    pub steer: Steer,
    #[serde(flatten)]
    pub clock: Clock,
    #[serde(flatten)]
    pub ranking: Ranking,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TriageReply {
    #[serde(flatten)]
    pub triage: Triage,
    #[serde(flatten)]
    pub read: Inputs,
}

impl Args for TriageArgs {
    const TOOL: ToolName = ToolName::read("build_incident_timeline", "incident_timeline");
    type Reply = TriageReply;

    fn reply_limit(&self) -> usize {
        if self.steer.full { usize::MAX } else { self.ranking.reply_limit() }
    }
}

impl Reply for TriageReply {
    const AUDIT: Audit = Audit::Nothing;

    fn cuts() -> Vec<Cut<Self>> {
        let of_inputs = Inputs::cuts().into_iter().map(|cut| cut.inside(|reply: &mut Self| &mut reply.read));
        let of_triage = Triage::cuts().into_iter().map(|cut| cut.inside(|reply: &mut Self| &mut reply.triage));
        let mut cuts: Vec<_> = of_inputs.chain(of_triage).collect();
        let sum =
            Cut::new("inputs", "inputs with no problem are summed", |reply: &mut Self| reply.read.sum_sound_inputs());
        // It goes before any incident loses anything.
        cuts.insert(cuts.iter().position(|cut| cut.part == "later").unwrap_or(cuts.len()), sum);
        cuts
    }
}

/// Correlate all of a case's evidence, name its incidents, and rewrite timeline.md.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct CaseTimelineArgs {
    #[schemars(extend("kind" = Kind::Case))]
    pub case_id: String,
    #[serde(flatten)]
    pub steer: Steer,
    /// Zone of around and of the times told.
    pub tz: Option<String>,
    #[serde(flatten)]
    pub ranking: Ranking,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseTimelineReply {
    pub case_id: String,
    #[serde(flatten)]
    pub triage: Triage,
    pub evidence_without_events: usize,
    /// For each such item, its id and what it holds instead.
    pub evidence_without_events_detail: Vec<String>,
    /// The rows that are not events, each with its place and the reason.
    pub rejected: Vec<String>,
    pub rejected_total: usize,
    pub note: String,
    #[serde(flatten)]
    pub advice: Advice,
}

impl Args for CaseTimelineArgs {
    const TOOL: ToolName = ToolName::write("record_case_timeline", "case_timeline");
    type Reply = CaseTimelineReply;

    fn reply_limit(&self) -> usize {
        if self.steer.full { usize::MAX } else { self.ranking.reply_limit() }
    }
}

impl Reply for CaseTimelineReply {
    const AUDIT: Audit = Audit::Nothing;

    fn cuts() -> Vec<Cut<Self>> {
        let rejected = Cut::new("rejected", "rejected is cut to 10", |reply: &mut Self| reply.rejected.truncate(10));
        let of_triage = Triage::cuts().into_iter().map(|cut| cut.inside(|reply: &mut Self| &mut reply.triage));
        [rejected].into_iter().chain(of_triage).collect()
    }
}

/// Explain a pasted error, purple screen or status code: its cause and fix, or that it is harmless.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ExplainArgs {
    /// The message, as it was printed.
    #[schemars(extend("kind" = Kind::EventText))]
    pub text: String,
    /// Such as {"esxi": "8.0 U3"}, to tell whether a known defect applies.
    #[serde(default)]
    #[schemars(with = "Map<String, Value>", extend("kind" = Kind::Versions))]
    pub product_versions: Versions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExplainReply {
    /// Most important first, harmless last.
    pub findings: Vec<Finding>,
    pub decoded: Vec<Decoded>,
}

impl Args for ExplainArgs {
    const TOOL: ToolName = ToolName::read("explain_message", "explain_message");
    type Reply = ExplainReply;
}

impl Reply for ExplainReply {
    const AUDIT: Audit = Audit::Nothing;

    fn cuts() -> Vec<Cut<Self>> {
        let outline = |reply: &mut Self| reply.findings.iter_mut().skip(1).for_each(Finding::outline);
        vec![Cut::new("findings", "later findings are outlines", outline)]
    }
}
