//! `$OPS_HOME/rules.yaml`: the deny rules that the whole family of tools shares.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Map, Value};

use crate::model::failure::{Failure, Result};
use crate::protocol::{ToolName, tool_named};
use crate::syntax::json::{says_nothing, scalar};
use crate::syntax::yaml;

/// Each operation is compiled to a regular expression.
const MOST_OPERATIONS: usize = 1_000;
const OPERATION_BYTES: usize = 128;

/// The rules that can match a call to this tool. Those about environments, clients and roles belong to others.
#[derive(Debug, Default)]
pub struct DenyRules(Vec<DenyRule>);

#[derive(Debug)]
pub struct DenyRule {
    pub name: String,
    reason: Option<String>,
    /// None matches every tool.
    operations: Option<Vec<GlobMatcher>>,
}

impl DenyRules {
    pub fn load(file: Option<(&Path, &str)>) -> Result<Self> {
        let Some((path, text)) = file else { return Ok(Self::default()) };
        yaml::parse(text).and_then(|document| rules(&document)).map(Self).map_err(|fault| {
            Failure::environment(format!("{} cannot be used: {fault}.", path.display()), "Correct or remove that file.")
        })
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn matching(&self, tool: ToolName) -> Option<&DenyRule> {
        let names = [tool.name, tool.alias, tool_named(tool.alias).map_or(tool.alias, |listed| listed.alias)];
        let covers = |globs: &Vec<GlobMatcher>| globs.iter().any(|glob| names.iter().any(|name| glob.is_match(name)));
        self.0.iter().find(|rule| rule.operations.as_ref().is_none_or(covers))
    }
}

impl DenyRule {
    pub fn refusal(&self, tool: &str) -> Failure {
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        Failure::refused(
            format!("{tool} is denied by the rule {:?}{reason}", self.name),
            "Do not retry. Ask whoever keeps rules.yaml in OPS_HOME.",
        )
    }
}

fn rules(document: &Value) -> Result<Vec<DenyRule>, String> {
    let listed = match document {
        Value::Null => return Ok(Vec::new()),
        Value::Object(top) => top.get("deny").unwrap_or(&Value::Null),
        _ => return Err("it must be a mapping with a `deny` list".into()),
    };
    let listed = match listed {
        Value::Null => return Ok(Vec::new()),
        Value::Array(listed) => listed,
        _ => return Err("`deny` must be a list".into()),
    };
    let (mut rules, mut room) = (Vec::new(), MOST_OPERATIONS);
    for (index, rule) in listed.iter().enumerate() {
        let fields = rule.as_object().ok_or_else(|| format!("deny rule {} must be a mapping", index + 1))?;
        if can_match_here(fields) {
            rules.push(DenyRule {
                name: fields.get("name").and_then(scalar).unwrap_or_else(|| "deny".into()),
                reason: fields.get("reason").and_then(scalar),
                operations: fields.get("operations").map(|listed| globs(listed, &mut room)).transpose()?,
            });
        }
    }
    Ok(rules)
}

/// Every tool here is of low risk and has no environment, and no caller has a token or a role.
fn can_match_here(rule: &Map<String, Value>) -> bool {
    let stated = |key: &str| rule.get(key).filter(|value| !says_nothing(value));
    let risk = stated("min_risk_level").and_then(scalar).unwrap_or_default().trim().to_lowercase();
    let names_callers = |key| stated(key).is_some_and(|value| value.is_string() || value.is_array());
    stated("environments").is_none()
        && !matches!(risk.as_str(), "medium" | "high" | "critical")
        && !names_callers("clients")
        && !names_callers("roles")
}

fn globs(operations: &Value, room: &mut usize) -> Result<Vec<GlobMatcher>, String> {
    let patterns = match operations {
        Value::Null => &[],
        Value::Array(patterns) => patterns.as_slice(),
        one => std::slice::from_ref(one),
    };
    *room = room.checked_sub(patterns.len()).ok_or(format!("it lists more than {MOST_OPERATIONS} operations"))?;
    let compile = |pattern: &Value| {
        let pattern = scalar(pattern).ok_or("`operations` must be a list of tool names or globs")?;
        if pattern.len() > OPERATION_BYTES {
            return Err(format!("an operation is longer than {OPERATION_BYTES} bytes"));
        }
        let glob = GlobBuilder::new(&pattern).allow_unclosed_class(true).build();
        glob.map(|glob| glob.compile_matcher()).map_err(|error| error.to_string())
    };
    patterns.iter().map(compile).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Args, ReportArgs};

    fn load(text: &str) -> Result<DenyRules> {
        DenyRules::load(Some((Path::new("rules.yaml"), text)))
    }

    #[test]
    fn which_rules_deny_reading_a_case() {
        for (rule, denies) in [
            ("{}", true),
            ("{operations: 'get_c[!x]s?'}", true),
            ("{operations: [case_get]}", true),
            ("{clients: 7, min_risk_level: odd}", true),
            ("{operations: [GET_CASE, get]}", false),
            ("{operations: null}", false),
            ("{environments: [prod]}", false),
            ("{min_risk_level: ' High '}", false),
            ("{roles: '*'}", false),
        ] {
            let rules = load(&format!("deny: [{rule}]")).unwrap();
            for tool in [tool_named("get_case").unwrap(), ReportArgs::TOOL] {
                assert_eq!(rules.matching(tool).is_some(), denies, "{rule}");
            }
        }
    }

    #[test]
    fn operations_are_limited_in_number_and_length() {
        let fits = |operations: String| load(&format!("deny: [{{operations: [{operations}]}}]")).is_ok();
        assert_eq!([1000, 1001].map(|n| fits("a,".repeat(n))), [true, false]);
        assert_eq!([128, 129].map(|n| fits("a".repeat(n))), [true, false]);
        assert!(fits(format!("'{}{}'", "{a".repeat(42), "}".repeat(42))));
    }

    #[test]
    fn the_wrong_shape_is_an_error_and_no_rules_is_not() {
        assert!(["- a", "deny: [a]", "deny: {a: b}", "deny: [{operations: [[a]]}]"].iter().all(|t| load(t).is_err()));
        assert!(["", "deny:", "maintenance_window: {start: 3}"].iter().all(|text| load(text).unwrap().len() == 0));
    }
}
