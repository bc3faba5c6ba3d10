//! The shapes of the files under `rules/generic/`, and of the `signatures` in a site's `symptoms.yaml`.

use serde::Deserialize;

use crate::model::category::Category;
use crate::rules::messages::terms::{Impact, Role, Tag};

/// Phrases that place a message, without knowing its mechanism.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    pub name: String,
    pub role: Role,
    pub(super) component: Option<String>,
    /// By default the component's.
    pub(super) category: Option<Category>,
    #[serde(alias = "gravity")]
    pub(super) impact: Option<Impact>,
    #[serde(alias = "mark")]
    pub tag: Option<Tag>,
    /// Its phrases name a subject, not a failure, so it applies only to a message that also sounds like trouble.
    #[serde(default)]
    pub(super) vague: bool,
    /// What happened, as a clause in the past tense that is true of every phrase. Without one the line is quoted.
    pub says: Option<String>,
    #[serde(rename = "match", default)]
    pub(super) phrases: Vec<String>,
    #[serde(default)]
    pub(super) unless: Vec<String>,
    pub(super) example: Option<String>,
    /// Checks that come before the component's.
    #[serde(default)]
    pub checks: Vec<String>,
    #[serde(skip)]
    pub from_site: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SignatureFile {
    pub signatures: Vec<Signature>,
}

/// The words and event ids that point to one component.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vocabulary {
    #[serde(default)]
    pub keywords: Vec<String>,
    /// Programs, modules and vague words: any keyword outweighs them.
    #[serde(default)]
    pub hints: Vec<String>,
    /// Beginnings of event ids, which outweigh keywords.
    #[serde(default)]
    pub ids: Vec<String>,
    /// Beginnings of event ids, for when no keyword is found.
    #[serde(default)]
    pub other_ids: Vec<String>,
}

/// The lists of `status_words.yaml`: words that say how things stand, whatever the message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StatusWord {
    Failure,
    Trouble,
    Red,
    Yellow,
    Cleared,
    Better,
    Edit,
    Calm,
    Reason,
    Wrapper,
}
