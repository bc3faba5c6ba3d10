//! Classifying a message by its phrases, its event id and its level.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::phrases::{Found, Words};
use super::schema::StatusWord;
use super::{Cue, Generic};
use crate::model::category::Category;
use crate::model::event::Severity;
use crate::protocol::Decoded;
use crate::rules::messages::class::{Basis, Class, SignatureId};
use crate::rules::messages::codes::storage::{Status, StatusRow};
use crate::rules::messages::components::ComponentId;
use crate::rules::messages::template::template;
use crate::rules::messages::terms::{Impact, Role, Tag};

/// A category that some text points to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Signal {
    pub category: Category,
    pub matched_keywords: Vec<String>,
}

/// The cues found in one message.
struct Cues<'a> {
    found: Vec<Found<'a, Cue>>,
    /// Where the name of the reporting program ends.
    body: usize,
}

impl Cues<'_> {
    /// A status word inside a calm phrase ("no errors") does not count.
    fn hold(&self, list: StatusWord) -> bool {
        let with = |list| self.found.iter().filter(move |found| *found.meaning == Cue::Status(list));
        let calmed = |at| with(StatusWord::Calm).any(|calm| (calm.start..calm.start + calm.length).contains(&at));
        // "No longer synchronized" is no good news, and `int_deasserted3` is a name.
        let is_good_news = matches!(list, StatusWord::Cleared | StatusWord::Better);
        let void = |found: &Found<'_, Cue>| is_good_news && (found.negated || found.numbered);
        with(list).any(|found| found.start >= self.body && !calmed(found.start) && !void(found))
    }

    /// Each keyword and hint once, with its strength.
    fn keywords(&self, generic: &Generic) -> Vec<(usize, usize)> {
        let mut keywords = Vec::new();
        for found in &self.found {
            let Cue::Keyword(index) = *found.meaning else { continue };
            let weak = generic.keywords[index].hint || found.numbered;
            if (found.start >= self.body || weak) && keywords.iter().all(|(seen, _)| *seen != index) {
                keywords.push((index, if weak { 1 } else { found.length + 2 }));
            }
        }
        keywords
    }
}

impl Generic {
    /// Classifies one message, given as its [`template`].
    pub fn classify(&self, source: &str, event_type: &str, message: &str, severity: Severity) -> Class {
        let cues = self.cues(source, &template(event_type), message);
        let keywords = cues.keywords(self);
        let (signature, basis) = self.best_signature(&cues, message, severity).unzip();
        let resolved = signature.map(|id| &self.signatures[id.0 as usize]);
        let id = event_id(event_type, message).to_ascii_lowercase();
        let by_words = self.strongest_component(&keywords);
        let component = (resolved.and_then(|resolved| resolved.component))
            .or_else(|| self.component_of_id(&id, true))
            .or(by_words.filter(|(_, strength)| *strength > 2).map(|(component, _)| component));
        let certain = component.is_some();
        let component =
            component.or_else(|| self.component_of_id(&id, false)).or(by_words.map(|(component, _)| component));
        let category_of = |component| self.components.get(component).category;
        let category = resolved.and_then(|resolved| resolved.signature.category).or(component.map(category_of));
        let touched =
            keywords.iter().filter(|(_, strength)| *strength > 1).map(|(index, _)| self.keywords[*index].component);
        let (role, impact) = match resolved {
            Some(resolved) => by_alarm_colour(resolved.signature.role, resolved.impact, &cues, severity),
            None => by_status_words(&cues, severity),
        };
        Class {
            basis: basis.unwrap_or(Basis::Words),
            rule: None,
            signature,
            component,
            category,
            categories: touched.chain(component).map(category_of).chain(category).collect(),
            certain,
            role,
            impact,
            tag: resolved.and_then(|resolved| resolved.signature.tag),
            early_warning: cues.hold(StatusWord::Yellow),
            cleared: cues.hold(StatusWord::Cleared),
        }
    }

    /// How much a line tells of why something failed: 2 if it gives a reason, 1 if it reports a failure, and 1 less
    /// if it only passes on another error.
    pub fn informativeness(&self, line: &str) -> i32 {
        let cues = self.cues("", "", &template(line));
        let failed = cues.hold(StatusWord::Failure) || cues.hold(StatusWord::Trouble);
        let told = if cues.hold(StatusWord::Reason) { 2 } else { i32::from(failed) };
        told - i32::from(cues.hold(StatusWord::Wrapper))
    }

    /// The categories that free text points to, strongest first.
    pub fn signals(&self, text: &str) -> Vec<Signal> {
        let text: String = text.split_inclusive(char::is_whitespace).map(template).collect();
        let keywords = self.cues("", "", &text).keywords(self);
        let mut signals: Vec<_> = (Category::ALL.into_iter())
            .map(|category| {
                let own = keywords
                    .iter()
                    .filter(|(k, _)| self.components.get(self.keywords[*k].component).category == category);
                let matched_keywords: Vec<_> = own.clone().map(|(k, _)| self.keywords[*k].text.clone()).collect();
                (own.map(|(_, strength)| strength).sum::<usize>(), Signal { category, matched_keywords })
            })
            .filter(|(strength, _)| *strength > 0)
            .collect();
        signals.sort_by_key(|(strength, _)| Reverse(*strength));
        signals.into_iter().map(|(_, signal)| signal).collect()
    }

    /// What the SCSI or NVMe status in `text` means.
    pub fn decode(&self, text: &str) -> Option<Decoded> {
        let status = Status::find(&template(text))?;
        let (row, _) = self.statuses.iter().find(|(row, _)| status.fits(row))?;
        Some(Decoded { code: status.to_string(), meaning: row.means.clone() })
    }

    fn status(&self, message: &str) -> Option<&(StatusRow, SignatureId)> {
        let status = Status::find(message)?;
        self.statuses.iter().find(|(row, _)| status.fits(row))
    }

    fn cues(&self, source: &str, event_type: &str, message: &str) -> Cues<'_> {
        let mut words = Words::default();
        words.push(source);
        let body = words.len();
        words.push(event_type);
        words.push(message);
        Cues { found: self.phrases.find(&words), body }
    }

    /// A site's signature wins, then a mention, a status code, known noise, the role nearest to a cause, and at last
    /// the longest phrase.
    fn best_signature(&self, cues: &Cues<'_>, message: &str, severity: Severity) -> Option<(SignatureId, Basis)> {
        let failed = cues.hold(StatusWord::Failure);
        let troubled = [StatusWord::Trouble, StatusWord::Red, StatusWord::Yellow, StatusWord::Cleared];
        let worried = failed || severity >= Severity::Warning || troubled.into_iter().any(|list| cues.hold(list));
        let exception = |found: &Found<'_, Cue>| if let Cue::Unless(id) = *found.meaning { Some(id) } else { None };
        let excepted: BTreeSet<_> = cues.found.iter().filter_map(exception).collect();
        let rank = |found: &Found<'_, Cue>| {
            let Cue::Match(id) = *found.meaning else { return None };
            let signature = self.signature(id);
            let (role, from_site) = (signature.role, signature.from_site);
            let (noise, mention) = (signature.impact == Some(Impact::Harmless), signature.tag == Some(Tag::Mention));
            let went_wrong = failed && !noise && !mention && !from_site && !role.is_trouble();
            let not_reported = (signature.vague && !worried) || (found.negated && role != Role::Routine);
            let rank = (from_site, mention, noise, role, found.length, Reverse(id));
            (!went_wrong && !not_reported && !excepted.contains(&id)).then_some(rank)
        };
        match cues.found.iter().filter_map(rank).max() {
            Some((true, .., Reverse(id))) => Some((id, Basis::Rule)),
            Some((_, true, .., Reverse(id))) => Some((id, Basis::Phrase)),
            best => (self.status(message).map(|(_, id)| (*id, Basis::Code)))
                .or(best.map(|(.., Reverse(id))| (id, Basis::Phrase))),
        }
    }

    /// The strongest component of the strongest category, and that category's strength.
    fn strongest_component(&self, keywords: &[(usize, usize)]) -> Option<(ComponentId, usize)> {
        let owner = |index: usize| self.keywords[index].component;
        let total = |same: &dyn Fn(ComponentId) -> bool| -> usize {
            keywords.iter().filter(|(index, _)| same(owner(*index))).map(|(_, strength)| strength).sum()
        };
        let ranked = keywords.iter().map(|(index, _)| {
            let (component, category) = (owner(*index), self.components.get(owner(*index)).category);
            let of_category = total(&|other| self.components.get(other).category == category);
            (of_category, Reverse(category), total(&|other| other == component), Reverse(component))
        });
        ranked.max().map(|(strength, .., Reverse(component))| (component, strength))
    }

    fn component_of_id(&self, id: &str, firm: bool) -> Option<ComponentId> {
        let fitting = self.namespaces.iter().filter(|space| space.firm == firm && id.starts_with(&space.prefix));
        fitting.max_by_key(|space| space.prefix.len()).map(|space| space.component)
    }
}

/// An alarm keeps its signature as it changes colour, and a critical alert is more than minor.
fn by_alarm_colour(role: Role, impact: Impact, cues: &Cues<'_>, severity: Severity) -> (Option<Role>, Impact) {
    if role.is_trouble() && cues.hold(StatusWord::Cleared) {
        (Some(Role::Recovery), Impact::Harmless)
    } else if cues.hold(StatusWord::Yellow) {
        (Some(role), impact.lowered())
    } else if severity == Severity::Critical && impact == Impact::Minor {
        (Some(role), Impact::Notable)
    } else {
        (Some(role), impact)
    }
}

/// The role of a message that no signature knows.
fn by_status_words(cues: &Cues<'_>, severity: Severity) -> (Option<Role>, Impact) {
    let failed = cues.hold(StatusWord::Failure);
    let trouble = |impact| (Some(Role::Symptom), impact);
    if cues.hold(StatusWord::Cleared) || (cues.hold(StatusWord::Better) && !failed && severity < Severity::Error) {
        (Some(Role::Recovery), Impact::Harmless)
    } else if severity == Severity::Critical || cues.hold(StatusWord::Red) {
        trouble(Impact::Notable)
    } else if severity == Severity::Error || (severity == Severity::Warning && failed) {
        trouble(Impact::Minor)
    } else if failed || cues.hold(StatusWord::Yellow) {
        trouble(Impact::Slight)
    } else if cues.hold(StatusWord::Edit) && severity < Severity::Warning {
        (Some(Role::Change), Impact::Harmless)
    } else if severity == Severity::Warning || cues.hold(StatusWord::Trouble) {
        trouble(Impact::Slight)
    } else {
        (None, Impact::Harmless)
    }
}

/// The event's id: its type, or else one that the message carries in brackets or consists of.
fn event_id<'a>(event_type: &'a str, message: &'a str) -> &'a str {
    let bare = |id: &'a str| id.strip_prefix("vim.event.").unwrap_or(id);
    let telling = |id: &&str| !matches!(*id, "" | "EventEx" | "ExtendedEvent");
    let looks_like_one = |id: &&str| {
        let dotted =
            ["esx.", "vob.", "vprob.", "com.vmware.", "vsan.", "hbr.", "ad."].iter().any(|p| id.starts_with(p));
        (dotted || id.ends_with("Event")) && !id.contains(' ')
    };
    let bracketed = message.split('[').filter_map(|rest| rest.split(']').next());
    (Some(bare(event_type.trim())).filter(telling))
        .or_else(|| bracketed.map(bare).filter(telling).find(looks_like_one))
        .unwrap_or_default()
}
