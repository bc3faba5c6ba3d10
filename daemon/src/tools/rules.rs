//! Listing the library of causes, and testing a site's own rules against it.

use std::path::Path;

use super::Call;
use super::call::stated;
use super::timeline::analyse_text;
use crate::disk::cached::read_site_file;
use crate::model::failure::{Failure, Result};
use crate::protocol::{PageInfo, Remediation, RuleRow, RulesArgs, RulesReply, TestRulesArgs, TestRulesReply, Versions};
use crate::rules::messages::{MessageRules, Part, Role, Rule, RuleId, Wording};
use crate::syntax::encoding::{decode, guessed};

/// The most that is pasted of one example, which is repeated for a rule with a `count`.
const MOST_PASTED: u64 = 16 << 20;

pub fn list(call: &mut Call, RulesArgs { query, paging }: RulesArgs) -> Result<RulesReply> {
    let rules = call.live.symptoms.current()?;
    let query = stated(&query).unwrap_or_default().trim().to_lowercase();
    let rule = |id: &RuleId| rules.causes.get(*id);
    let mut found: Vec<_> = rules.causes.ids().filter(|id| rule(id).id == query).collect();
    if found.is_empty() {
        found.extend(rules.causes.ids().filter(|id| query.is_empty() || mentions(rule(id), &query)));
    }
    let is_in_id = |id: &RuleId| query.split_whitespace().all(|word| rule(id).id.contains(word));
    found.sort_by_key(|id| (!rules.causes.is_from_site(*id), !is_in_id(id)));
    let rows: Vec<_> = found.iter().skip(paging.offset).take(paging.limit).map(|id| row(&rules, *id)).collect();
    Ok(RulesReply { page: PageInfo::new(paging.offset, rows.len(), found.len()), rules: rows })
}

fn mentions(rule: &Rule, query: &str) -> bool {
    let texts = [&rule.id, &rule.says].into_iter().chain(&rule.component).chain(&rule.means).chain(&rule.examples);
    let text = texts.map(|text| text.to_lowercase()).collect::<Vec<_>>().join("\n");
    query.split_whitespace().all(|word| text.contains(word))
}

fn row(rules: &MessageRules, id: RuleId) -> RuleRow {
    let rule = rules.causes.get(id);
    RuleRow {
        id: rule.id.clone(),
        component: rule.component.clone(),
        harmless: rule.role == Role::Routine,
        from_site: rules.causes.is_from_site(id),
        recalled: rule.wording == Wording::Recalled,
        says: rule.says.clone(),
        means: rule.means.clone(),
        matters: rule.matters.clone(),
        patterns: rule.sources(Part::Match),
        examples: rule.examples.clone(),
        checks: rule.checks.clone(),
        remediation: Remediation { executor: rule.executor, steps: rule.fix.clone(), cautions: rule.cautions.clone() },
        references: rule.references.clone(),
    }
}

pub fn test(call: &mut Call, TestRulesArgs { file }: TestRulesArgs) -> Result<TestRulesReply> {
    let source = call.source(&file)?;
    let refuse = |problem: &str| {
        Failure::input(format!("{} {problem}.", source.label), "Give a file with a `rules:` list, as in docs/rules.md.")
    };
    let bytes = read_site_file(&source.path)?.ok_or_else(|| refuse("does not exist"))?;
    let rules = MessageRules::load(Some((Path::new(&source.label), &decode(&bytes))))?;
    let mut reply = TestRulesReply { rules: 0, examples: 0, near_misses: 0, problems: Vec::new() };
    reply.problems.extend(guessed(&bytes).map(|guess| format!("The file was read as {guess}. Save it as UTF-8.")));
    for id in rules.causes.ids().filter(|id| rules.causes.is_from_site(*id)) {
        call.progress.checkpoint()?;
        let rule = rules.causes.get(id);
        reply.rules += 1;
        reply.examples += rule.examples.len();
        reply.near_misses += rule.near_misses.len();
        reply.problems.extend(rule.examples.is_empty().then(|| format!("{} has no example to test it with.", rule.id)));
        reply.problems.extend(mistakes(&rules, id)?);
    }
    if reply.rules == 0 { Err(refuse("holds no rules")) } else { Ok(reply) }
}

/// Pastes a rule's examples and near misses into the whole analysis, where another rule may take them.
fn mistakes(rules: &MessageRules, id: RuleId) -> Result<Vec<String>> {
    let rule = rules.causes.get(id);
    // A change, a success or a code that points nowhere is no answer by itself.
    if !(rule.role.is_trouble() || rule.role == Role::Routine) || rule.decode.is_some() {
        let mistake = rules.check_examples(id).err();
        return Ok(mistake.map(|mistake| format!("{} {}.", rule.id, mistake.problem)).into_iter().collect());
    }
    let speaker = |text: &str| {
        analyse_text(rules, text, Versions::new())
            .map(|found| found.triage.answer().and_then(|answer| answer.rule.clone()))
    };
    let times = rule.count.map_or(1, |count| count.at_least.max(1));
    let mut wrong = Vec::new();
    for example in &rule.examples {
        let line = format!("{}\n", example.trim_end());
        if times.saturating_mul(line.len() as u64) > MOST_PASTED {
            wrong.push(format!("{} counts too high for its example {example:?} to be tested.", rule.id));
            continue;
        }
        match speaker(&line.repeat(times as usize))? {
            Some(other) if other == rule.id => {}
            Some(other) => wrong.push(format!("{} loses its example {example:?} to {other}.", rule.id)),
            None => wrong.push(format!("{} is not the answer for its example {example:?}.", rule.id)),
        }
    }
    for text in &rule.near_misses {
        if speaker(text)?.as_ref() == Some(&rule.id) {
            wrong.push(format!("{} takes its near miss {text:?}.", rule.id));
        }
    }
    Ok(wrong)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_packaged_rule_is_the_answer_for_its_examples_and_not_for_its_near_misses() {
        let rules = MessageRules::load(None).unwrap();
        let wrong: Vec<_> = rules.causes.ids().flat_map(|id| mistakes(&rules, id).unwrap()).collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
