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

impl Signature {
    /// Whether a site may have it beside its `phrases` so far. The error completes a sentence that begins with it.
    pub(super) fn check_size(&self, phrases: &mut usize) -> Result<(), String> {
        const FILE_PHRASES: usize = 1_000;
        const PHRASE_BYTES: usize = 200;
        const STARS: usize = 8;
        const CHECKS: usize = 50;
        const TEXT_BYTES: usize = 1_000;
        *phrases += self.phrases.len() + self.unless.len();
        let is_long = |phrase: &String| phrase.len() > PHRASE_BYTES || phrase.matches('*').count() > STARS;
        if *phrases > FILE_PHRASES {
            Err(format!("takes the file past its limit of {FILE_PHRASES} phrases; remove some"))
        } else if self.phrases.iter().chain(&self.unless).any(is_long) {
            Err(format!("has a phrase of more than {PHRASE_BYTES} bytes or {STARS} stars; shorten it"))
        } else if self.checks.len() > CHECKS || self.says.iter().chain(&self.checks).any(|t| t.len() > TEXT_BYTES) {
            Err(format!("has more than {CHECKS} checks, or a text of more than {TEXT_BYTES} bytes; shorten it"))
        } else {
            Ok(())
        }
    }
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
