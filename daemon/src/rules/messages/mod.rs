//! What we know of VMware's messages: the library of causes, the decoders, and the generic tier beneath them.

mod captures;
mod causes;
mod class;
mod codes;
mod components;
mod generic;
mod literals;
mod packaged;
pub mod sentence;
mod template;
mod terms;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use self::captures::{Captures, captured, is_number};
use self::causes::Causes;
pub use self::causes::{Candidate, Conditions, KnownIssue, Match, Nearby, Order, Part, Rule, Wording};
pub use self::class::{Basis, Class, RuleId, SignatureId};
pub use self::codes::{is_built_in, is_kernel_module, look_up};
use self::components::Components;
pub use self::components::{Component, ComponentId, Reach, Transport};
use self::generic::Generic;
pub use self::generic::{Signal, Signature};
use self::packaged::{Mistake, packaged, parse};
pub use self::template::{READ_BYTES, Reducer, among, template};
pub use self::terms::{Impact, Role, Tag};
use self::vocabulary::Vocabulary;
pub use self::vocabulary::{SHORTEST_NAME, Word};
use crate::model::category::Category;
use crate::model::event::Severity;
use crate::model::failure::{Failure, Result};
use crate::protocol::Executor;
use crate::rules::credentials;
use crate::syntax::yaml;

/// What to do about a component when no rule says more.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playbook {
    pub checks: Vec<String>,
    pub executor: Executor,
    pub steps: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CategoryInfo {
    pub category: Category,
    pub example_keywords: Vec<String>,
    pub suggested_check: String,
}

/// A site's `symptoms.yaml`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct SiteFile {
    #[serde(default)]
    signatures: Vec<Signature>,
    #[serde(default)]
    rules: Vec<Rule>,
}

pub struct MessageRules {
    pub components: Arc<Components>,
    pub generic: Generic,
    pub causes: Causes,
    categories: Vec<CategoryInfo>,
    playbooks: IndexMap<String, Playbook>,
    vocabulary: OnceLock<Vocabulary>,
}

impl MessageRules {
    /// The packaged knowledge, with the rules and signatures in the site's `symptoms.yaml` if there is one.
    pub fn load(site: Option<(&Path, &str)>) -> Result<Self> {
        let (path, text) = site.unwrap_or((Path::new(""), ""));
        let damaged = |problem: String| {
            Failure::environment(format!("The packaged rules are damaged: {problem}."), "Reinstall vmware-debug.")
        };
        let broken = |problem: String| {
            Failure::environment(
                format!("{} cannot be used: {problem}.", path.display()),
                "Mend that file or move it away. docs/rules.md describes a site's rules and signatures.",
            )
        };
        let broken_signature = |mistake: Mistake| broken(mistake.located("signature", "name", text));
        let broken_rule = |mistake: Mistake| broken(mistake.located("rule", "id", text));

        let site: SiteFile = yaml::parse(text).map_err(broken)?;
        let components = Arc::new(parse(packaged!("components.json")).and_then(Components::new).map_err(damaged)?);
        let mut generic = generic::Loader::packaged(components.clone()).map_err(damaged)?;
        generic.add(site.signatures, true).map_err(broken_signature)?;
        let mut causes = causes::Loader::packaged(components.clone()).map_err(damaged)?;
        causes.add(site.rules).map_err(broken_rule)?;
        let rules = Self {
            components,
            generic: generic.finish().map_err(damaged)?,
            causes: causes.finish().map_err(damaged)?,
            categories: parse(packaged!("categories.json")).map_err(damaged)?,
            playbooks: parse(packaged!("playbooks.json")).map_err(damaged)?,
            vocabulary: OnceLock::new(),
        };
        rules.generic.missed_examples(true).next().map_or(Ok(()), |mistake| Err(broken_signature(mistake)))?;
        let mut own = rules.causes.ids().filter(|id| rules.causes.is_from_site(*id));
        own.try_for_each(|id| rules.check_examples(id)).map_err(broken_rule)?;
        Ok(rules)
    }

    /// Each example must match the rule's own patterns. A near miss must not, unless other records tell it apart.
    pub(crate) fn check_examples(&self, id: RuleId) -> Result<(), Mistake> {
        let rule = self.causes.get(id);
        let matches = |text: &&String| {
            let class = self.generic.classify("", "", &template(text), Severity::Warning);
            let mut candidates = self.causes.candidates("", "", &template(text), &class);
            candidates.retain(|candidate| candidate.rule == id);
            self.causes.matches(&candidates, text).iter().any(|found| found.part == Part::Match)
        };
        let missed = rule.examples.iter().find(|text| !matches(text)).map(|text| ("does not match its example", text));
        let near = rule.near_misses.iter().filter(|_| !rule.needs_context()).find(matches);
        match missed.or(near.map(|text| ("matches its near miss", text))) {
            Some((problem, text)) => Err(Mistake { name: rule.id.clone(), problem: format!("{problem} {text:?}") }),
            None => Ok(()),
        }
    }

    /// The generic class of a message's template. What someone typed in a shell is a change or nothing, whatever its words.
    pub fn classify(&self, source: &str, program: &str, event_type: &str, template: &str, severity: Severity) -> Class {
        let class = self.generic.classify(source, event_type, template, severity);
        let is_typed = self.causes.program(program) == Some(causes::SHELL) && class.basis < Basis::Rule;
        match is_typed && !(class.role == Some(Role::Change) && class.basis > Basis::Words) {
            true => Class { basis: Basis::Words, role: Some(Role::Routine), impact: Impact::Harmless, ..class },
            false => class,
        }
    }

    /// Built when a large input first needs it.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| {
            let essential = self.generic.id_prefixes().chain(self.causes.program_names());
            let essential = essential.chain(credentials::cues().map(|cue| -> &str { cue }));
            Vocabulary::new(self.generic.spellings(), self.causes.literals(), essential)
        })
    }

    pub fn categories(&self) -> Vec<CategoryInfo> {
        self.categories.clone()
    }

    pub fn signals(&self, text: &str) -> Vec<Signal> {
        self.generic.signals(text)
    }

    pub fn suggested_check(&self, category: Category) -> &str {
        self.categories.iter().find(|info| info.category == category).map_or("", |info| &info.suggested_check)
    }

    /// The playbook of a component, or the one called `change` or `unknown`.
    pub fn playbook(&self, name: &str) -> Option<&Playbook> {
        self.playbooks.get(name)
    }
}
