//! What an agent is told about how to use the tools. All of it is the text of docs/SKILL.md.

use rmcp::model::{GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Role};

const SKILL: &str = include_str!("../../../docs/SKILL.md");

pub const PROMPT: &str = "investigate";

/// The skill without its front matter.
fn method() -> &'static str {
    SKILL.split_once("\n---").map_or(SKILL, |(_, body)| body).trim()
}

/// The essentials, which stand before the skill's first heading. Some hosts cut a server's instructions at 2 kB.
pub fn instructions() -> &'static str {
    method().split_once("\n## ").map_or(method(), |(essentials, _)| essentials).trim_end()
}

pub fn prompt() -> Prompt {
    let symptom = PromptArgument::new("symptom").with_description("What is wrong, and since when").with_required(false);
    Prompt::new(PROMPT, Some("Take a VMware incident from its symptom to a graded conclusion"), Some(vec![symptom]))
}

pub fn investigate(arguments: Option<&JsonObject>) -> GetPromptResult {
    let opening = match arguments.and_then(|arguments| arguments.get("symptom")?.as_str()) {
        Some(symptom) => format!("Investigate this with vmware-debug: {symptom}"),
        None => "Ask me what is wrong and since when, then investigate it with vmware-debug.".into(),
    };
    GetPromptResult::new(vec![PromptMessage::new_text(Role::User, format!("{opening}\n\n{}", method()))])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_instructions_hold_the_essentials_within_two_kilobytes() {
        let text = instructions();
        assert!(text.starts_with("vmware-debug names") && text.len() <= 2000, "{} bytes: {text}", text.len());
        for word in ["build_incident_timeline", "explain_message", "search_events", "inspect_host", "strict_grade"] {
            assert!(text.contains(word), "{word}");
        }
        assert!(method().starts_with(text) && method().contains("record_case_gap"));
    }
}
