//! The form of the packaged rules. What they answer is tested through the whole analysis, in `triage/tests/library.rs`.

use foldhash::HashSet;

use super::schema::Wording;
use super::*;
use crate::model::version::Version;
use crate::rules::messages::MessageRules;

fn mistakes(causes: &Causes, rule: &Rule, ids: &HashSet<&str>) -> Vec<String> {
    let mut found = Vec::from_iter(validate::validate(rule, &causes.components, &causes.programs).err());
    found.extend(bounds::Spent::default().add(rule).err());
    let is_a_cause = rule.role.is_trouble() && rule.decode.is_none();
    let requirements = [
        (!rule.examples.is_empty() && !rule.near_misses.is_empty(), "needs an example and a near miss"),
        (rule.wording == Wording::Recalled || !rule.references.is_empty(), "is seen, but cites nothing"),
        (rule.role != Role::Routine || rule.matters.is_some(), "does not say when it matters"),
        (!is_a_cause || !(rule.checks.is_empty() || rule.fix.is_empty()), "needs checks and a fix"),
        (rule.overrides.iter().all(|id| ids.contains(id.as_str())), "overrides a rule that does not exist"),
    ];
    found.extend(requirements.into_iter().filter(|(holds, _)| !holds).map(|(_, problem)| problem.to_owned()));
    for issue in &rule.known_issues {
        let unreadable =
            issue.fixed_in.iter().chain(&issue.since).filter(|text| Version::parse(text, &issue.key()).is_err());
        found.extend(unreadable.map(|text| format!("has the unreadable version {text}")));
    }
    found.into_iter().map(|problem| format!("{} {problem}", rule.id)).collect()
}

#[test]
fn every_packaged_rule_is_complete_and_can_be_found_by_a_literal() {
    let causes = MessageRules::load(None).unwrap().causes;
    let rules: Vec<_> = causes.ids().map(|id| causes.get(id)).collect();
    let mut ids = HashSet::default();
    let mut wrong: Vec<_> = rules
        .iter()
        .filter(|rule| !ids.insert(rule.id.as_str()))
        .map(|rule| format!("{} is defined twice", rule.id))
        .collect();
    wrong.extend(rules.iter().flat_map(|rule| mistakes(&causes, rule, &ids)));
    wrong.extend(causes.prefilter.unanchored().map(|Candidate { rule, part, nth, .. }| {
        let rule = causes.get(rule);
        format!("{} has no literal in {}", rule.id, rule.patterns(part)[usize::from(nth)].source)
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
