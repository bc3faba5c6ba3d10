//! docs/tools.md is generated from the schemas. `UPDATE_DOCS=1 cargo test` rewrites it.

use std::collections::BTreeMap;

use super::registry::{TOOLS, Tool};
use super::schema::Parameter;

const OPENING: &str = "\
# Tools

This page is generated from the tools' schemas. [Agents](agents.md#replies) describes their replies and errors.
Parameters in bold are required, and a parameter is a string unless a type is given. Those that several tools share are
described once, [at the end](#shared-parameters).
";

/// By name, the description of each parameter that means the same in several tools.
type Shared = BTreeMap<&'static str, String>;

/// All that is said of a parameter after its name.
fn description(parameter: &Parameter) -> String {
    let types = parameter.types.as_array().map_or(std::slice::from_ref(&parameter.types), Vec::as_slice);
    let types = types.iter().filter_map(|name| name.as_str()).map(String::from).collect();
    let kind = Some(parameter.choices.clone().unwrap_or(types).join(" or ")).filter(|kind| kind != "string");
    let default = parameter.default.as_ref().filter(|default| **default != false);
    let notes: Vec<_> = kind.into_iter().chain(default.map(|default| format!("default {default}"))).collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    format!("{notes}: {}", parameter.description)
}

/// Where a name has several meanings, the commonest is the shared one.
fn shared() -> Shared {
    let mut uses = BTreeMap::<_, usize>::new();
    for (name, parameter) in TOOLS.iter().flat_map(|tool| &tool.schema().properties) {
        *uses.entry((name.as_str(), description(parameter))).or_default() += 1;
    }
    let mut repeated: Vec<_> = uses.into_iter().filter(|(_, tools)| *tools > 1).collect();
    repeated.sort_by_key(|(_, tools)| *tools);
    repeated.into_iter().map(|(parameter, _)| parameter).collect()
}

fn section(tool: &Tool, shared: &Shared) -> String {
    let schema = tool.schema();
    let (mut own, mut common) = (String::new(), Vec::new());
    for (name, parameter) in &schema.properties {
        let label = if schema.required.contains(name) { format!("**`{name}`**") } else { format!("`{name}`") };
        match description(parameter) {
            text if shared.get(name.as_str()) == Some(&text) => common.push(label),
            text => own += &format!("- {label}{text}\n"),
        }
    }
    if !common.is_empty() {
        own += &format!("- Shared: {}\n", common.join(", "));
    }
    format!("\n## `{}`\n\n{}\n\n{own}", tool.id.name, tool.description()).trim_end().to_owned() + "\n"
}

fn page() -> String {
    let shared = shared();
    let tools: String = TOOLS.iter().map(|tool| section(tool, &shared)).collect();
    let parameters: String = shared.iter().map(|(name, text)| format!("- `{name}`{text}\n")).collect();
    format!("{OPENING}{tools}\n## Shared parameters\n\n{parameters}")
}

#[test]
fn the_tool_reference_is_current() {
    let (path, current) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/tools.md"), page());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == current, "run `UPDATE_DOCS=1 cargo test tool_reference`");
}
