//! The mistakes in a rule that its shape alone does not show.

use indexmap::IndexMap;

use super::matcher::CacheLimits;
use super::schema::Rule;
use crate::rules::messages::components::Components;
use crate::rules::messages::terms::Role;
use crate::rules::messages::{codes, sentence};

const MOST_NEARBY: usize = 8;
const MOST_PATTERNS: usize = 100;
/// A site may have a thousand patterns that are all tried on every message.
const SITE_CACHES: CacheLimits = CacheLimits { bytes: 64 << 10, kept: 2 };

/// The error completes a sentence that begins with the rule.
pub fn validate(rule: &Rule, components: &Components, programs: &IndexMap<String, Vec<String>>) -> Result<(), String> {
    let component = components.resolve(rule.component.as_deref(), rule.category)?;
    if component.is_none() && rule.role.is_trouble() && rule.decode.is_none() {
        return Err("needs a `component`".into());
    }
    if (rule.role == Role::Success) != rule.excuses.is_some() {
        return Err("needs both the role `success` and `excuses`, or neither".into());
    }
    if rule.with.len() + rule.without.len() > MOST_NEARBY {
        return Err(format!("has more than {MOST_NEARBY} `with` and `without` records"));
    }
    if let Some(name) = rule.decode.as_ref().filter(|name| !codes::exists(name)) {
        return Err(format!("names the unknown table of codes {name:?}"));
    }
    let mut named = rule.parts().flat_map(|part| rule.programs(part));
    if let Some(name) = named.find(|name| !programs.contains_key(*name)) {
        let known: Vec<_> = programs.keys().map(String::as_str).collect();
        return Err(format!("names the unknown program {name:?}; use one of {}, or none", known.join(", ")));
    }
    let patterns: Vec<_> = rule.parts().flat_map(|part| rule.patterns(part)).chain(&rule.unless).collect();
    if rule.patterns.is_empty() || patterns.len() > MOST_PATTERNS {
        return Err(format!("needs from 1 to {MOST_PATTERNS} patterns, one of them under `match`"));
    }
    for pattern in &patterns {
        pattern.limit_caches(SITE_CACHES);
        let matcher = pattern.matcher().map_err(|error| format!("has a pattern that cannot be used: {error}"))?;
        if matcher.is_match("") {
            return Err(format!("has the pattern {:?}, which matches every message", pattern.source));
        }
    }
    let captured: Vec<_> = patterns.iter().flat_map(|pattern| pattern.capture_names()).collect();
    let is_known = |name: &str| {
        captured.contains(&name)
            || sentence::is_standard(name)
            || (rule.decode.is_some() && codes::DECODED_NAMES.contains(&name))
    };
    let mut used =
        rule.templates().flat_map(|text| sentence::names(text)).chain(rule.limits.keys().map(String::as_str));
    used.find(|name| !is_known(name)).map_or(Ok(()), |name| Err(format!("uses {{{name}}}, which no pattern captures")))
}
