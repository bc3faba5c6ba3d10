//! The library of causes: rules that each know one mechanism. docs/rules.md describes their form.
//!
//! A packaged rule is parsed, and a pattern compiled, only when a message first needs it.

mod bounds;
mod conditions;
mod matcher;
mod pattern;
mod prefilter;
mod rule;
mod schema;
mod validate;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

pub use self::conditions::Conditions;
pub use self::prefilter::Candidate;
use self::prefilter::Prefilter;
pub use self::rule::Part;
pub use self::schema::{KnownIssue, Nearby, Order, Rule, Wording};
use super::captures::{Captures, captured};
use super::class::{Basis, Class, RuleId};
use super::components::Components;
use super::literals::literals;
use super::packaged::{Mistake, packaged, parse};
use super::terms::{Impact, Role, Tag};
use crate::protocol::Decoded;

/// The program whose lines are commands that someone typed.
pub(super) const SHELL: &str = "shell";

/// One part of one rule that matched a record.
#[derive(Clone, Debug)]
pub struct Match {
    pub rule: RuleId,
    pub part: Part,
    pub captures: Captures,
    /// Where in the text the first captures were found. The rest are a decoder's.
    pub places: Vec<Range<usize>>,
}

impl Match {
    /// The code that a decoder found, with its meaning.
    pub fn decoded(&self) -> Option<Decoded> {
        let [code, meaning] = ["code", "meaning"].map(|name| captured(&self.captures, name));
        Some(Decoded { code: code?.into(), meaning: meaning?.into() })
    }
}

struct Entry {
    /// Empty for a site's rule, which is parsed already.
    json: &'static str,
    rule: OnceLock<Rule>,
}

pub struct Causes {
    components: Arc<Components>,
    /// Each program, with the names under which it logs.
    programs: IndexMap<String, Vec<String>>,
    entries: Vec<Entry>,
    prefilter: Prefilter,
}

impl Causes {
    pub fn get(&self, id: RuleId) -> &Rule {
        let entry = &self.entries[id.0 as usize];
        entry.rule.get_or_init(|| serde_json::from_str(entry.json).expect("a test parses every packaged rule"))
    }

    pub fn ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.entries.len() as u32).map(RuleId)
    }

    pub fn is_from_site(&self, id: RuleId) -> bool {
        self.entries[id.0 as usize].json.is_empty()
    }

    /// The program that logs under the name `source`, if it is a known one.
    pub fn program(&self, source: &str) -> Option<&str> {
        let logs_as = |names: &Vec<String>| names.iter().any(|name| name.eq_ignore_ascii_case(source));
        self.programs.iter().find(|(_, names)| logs_as(names)).map(|(program, _)| program.as_str())
    }

    /// The patterns worth trying on every message with this template and this class.
    pub fn candidates(&self, source: &str, event_type: &str, template: &str, class: &Class) -> Vec<Candidate> {
        let mut candidates = self.prefilter.candidates(event_type, template);
        let program = self.program(source);
        let is_mention = program == Some(SHELL) || class.tag == Some(Tag::Mention);
        candidates.retain(|candidate| {
            let rule = self.get(candidate.rule);
            let programs = rule.programs(candidate.part);
            let is_for = |name: &str| programs.iter().any(|wanted| wanted == name);
            // A site's own signature wins over every packaged rule.
            let outranked = class.basis == Basis::Rule && !self.is_from_site(candidate.rule);
            let no_occurrence = (is_mention && !is_for(SHELL)) || (class.cleared && rule.role.is_trouble());
            (programs.is_empty() || program.is_none_or(is_for))
                && !(candidate.part == Part::Match && (outranked || no_occurrence))
        });
        candidates
    }

    pub(super) fn program_names(&self) -> impl Iterator<Item = &str> {
        self.programs.values().flatten().map(String::as_str)
    }

    pub(super) fn literals(&self) -> impl Iterator<Item = &str> {
        self.prefilter.literals()
    }

    /// What `text` matches among `candidates`. Rules come first, the one that should speak for it at their head.
    pub fn matches(&self, candidates: &[Candidate], text: &str) -> Vec<Match> {
        self.search(candidates, text).0
    }

    /// The same, with what that depends on.
    pub fn search(&self, candidates: &[Candidate], text: &str) -> (Vec<Match>, Conditions<'_>) {
        let (mut found, mut conditions) = (Vec::<(Match, u16)>::new(), Conditions::default());
        for Candidate { rule, part, nth, length } in candidates.iter().copied() {
            let tried = self.get(rule).try_pattern(part, nth.into(), text, &mut conditions);
            let Some((captures, places)) = tried else { continue };
            match found.last_mut().filter(|(last, _)| (last.rule, last.part) == (rule, part)) {
                Some((_, longest)) => *longest = length.max(*longest),
                None => found.push((Match { rule, part, captures, places }, length)),
            }
        }
        let ended: Vec<_> = found.iter().filter(|(m, _)| m.part == Part::Ends).map(|(m, _)| m.rule).collect();
        found.retain(|(m, _)| m.part != Part::Match || !ended.contains(&m.rule));
        found.sort_by_cached_key(|(m, length)| {
            let (rule, basis) = (self.get(m.rule), self.basis(m));
            (m.part, Reverse((self.is_from_site(m.rule), basis, rule.has_conditions(), *length)), m.rule)
        });
        (found.into_iter().map(|(found, _)| found).collect(), conditions)
    }

    /// The rule that speaks for a record, among those of its `matches` that hold.
    pub fn best<'m>(&self, matches: &'m [Match], holds: impl Fn(&Match) -> bool) -> Option<&'m Match> {
        let speaks = |m: &&Match| m.part == Part::Match && self.basis(m) > Basis::Words && holds(m);
        let held: Vec<_> = matches.iter().filter(speaks).collect();
        let overridden = |m: &Match| held.iter().any(|o| self.get(o.rule).overrides.contains(&self.get(m.rule).id));
        held.iter().find(|m| !overridden(m)).or(held.first()).copied()
    }

    fn basis(&self, found: &Match) -> Basis {
        let rule = self.get(found.rule);
        match (&rule.decode, rule.broad) {
            // A code that points to no part of the estate only explains itself.
            (Some(_), _) if rule.component.is_none() && captured(&found.captures, "component").is_none() => {
                Basis::Words
            }
            (Some(_), _) => Basis::Code,
            (None, true) => Basis::BroadRule,
            (None, false) => Basis::Rule,
        }
    }

    /// The class of a record of the generic class `class`, once `found` speaks for it.
    pub fn refine(&self, class: Class, found: &Match) -> Class {
        let (rule, basis) = (self.get(found.rule), self.basis(found));
        // A code inside a message that is known, or that reports no trouble, does not change what the message is.
        let known_better = class.basis == Basis::Code || !class.is_trouble();
        if (basis == Basis::Code && known_better && (rule.impact < Some(Impact::Notable) || class.basis == Basis::Code))
            || (basis == Basis::BroadRule && class.basis == Basis::Code)
        {
            return class;
        }
        let name =
            captured(&found.captures, "component").filter(|_| rule.decode.is_some()).or(rule.component.as_deref());
        let component = self.components.resolve(name, rule.category).ok().flatten();
        let category = rule.category.or(component.map(|id| self.components.get(id).category));
        let impact = rule.impact.filter(|_| rule.role.is_trouble()).unwrap_or(Impact::usual_for(rule.role));
        let impact = if basis == Basis::Code && class.is_grave() { impact.max(class.impact) } else { impact };
        let same_kind = rule.role.is_trouble() == class.is_trouble() && rule.role != Role::Routine;
        Class {
            basis,
            rule: Some(found.rule),
            component,
            category,
            categories: category.into_iter().fold(class.categories, |set, category| set.with(category)),
            certain: category.is_some(),
            role: Some(rule.role),
            impact: if class.early_warning { impact.lowered() } else { impact },
            tag: rule.tag.or(class.tag.filter(|_| same_kind)),
            ..class
        }
    }
}

pub(super) struct Loader {
    components: Arc<Components>,
    programs: IndexMap<String, Vec<String>>,
    entries: Vec<Entry>,
    patterns: Vec<(Candidate, Cow<'static, str>)>,
}

impl Loader {
    pub fn packaged(components: Arc<Components>) -> Result<Self, String> {
        let entries = packaged!("causes.jsonl").1.lines().map(|json| Entry { json, rule: OnceLock::new() });
        let patterns = packaged!("patterns.tsv").1.lines().map(pattern_line).collect::<Option<_>>();
        Ok(Self {
            components,
            programs: parse(packaged!("programs.json"))?,
            entries: entries.collect(),
            patterns: patterns.ok_or("a line of patterns.tsv cannot be read")?,
        })
    }

    pub fn add(&mut self, rules: Vec<Rule>) -> Result<(), Mistake> {
        let mut ids = foldhash::HashSet::default();
        let mut spent = bounds::Spent::default();
        for rule in rules {
            let added = match ids.insert(rule.id.clone()) {
                true => spent.add(&rule).and_then(|()| self.add_patterns(&rule)),
                false => Err("is defined twice".into()),
            };
            added.map_err(|problem| Mistake { name: rule.id.clone(), problem })?;
            self.entries.push(Entry { json: "", rule: rule.into() });
        }
        Ok(())
    }

    fn add_patterns(&mut self, rule: &Rule) -> Result<(), String> {
        validate::validate(rule, &self.components, &self.programs)?;
        for part in rule.parts() {
            for (pattern, nth) in rule.patterns(part).iter().zip(0..) {
                let found = literals(&pattern.source)?;
                let (rule, length) = (RuleId(self.entries.len() as u32), found.length as u16);
                self.patterns.push((Candidate { rule, part, nth, length }, found.requirement.into()));
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Causes, String> {
        let Self { components, programs, entries, patterns } = self;
        Ok(Causes { components, programs, entries, prefilter: Prefilter::new(patterns)? })
    }
}

/// Reads what build.rs wrote of one pattern: its rule, key, place under the key, place in the list, length and literals.
fn pattern_line(line: &'static str) -> Option<(Candidate, Cow<'static, str>)> {
    let mut fields = line.splitn(6, '\t');
    let rule = RuleId(fields.next()?.parse().ok()?);
    let part = match (fields.next()?, fields.next()?.parse().ok()?) {
        ("match", _) => Part::Match,
        ("with", at) => Part::With(at),
        ("without", at) => Part::Without(at),
        _ => Part::Ends,
    };
    let (nth, length) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    Some((Candidate { rule, part, nth, length }, fields.next()?.into()))
}

#[cfg(test)]
mod tests;
