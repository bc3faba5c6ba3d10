//! The shape of a rule. docs/rules.md describes each key.

use indexmap::IndexMap;
use jiff::{Span, SpanRelativeTo, Unit};
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::pattern::Pattern;
use crate::model::category::Category;
use crate::model::time::MICROS_PER_SECOND;
use crate::protocol::Executor;
use crate::rules::messages::captures::number;
use crate::rules::messages::terms::{Impact, Role, Tag};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: String,
    pub role: Role,
    pub component: Option<String>,
    pub(super) category: Option<Category>,
    pub(super) impact: Option<Impact>,
    pub(super) tag: Option<Tag>,
    #[serde(rename = "match", deserialize_with = "patterns")]
    pub(super) patterns: Vec<Pattern>,
    #[serde(default, deserialize_with = "patterns")]
    pub(super) unless: Vec<Pattern>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub(super) program: Vec<String>,
    #[serde(default, rename = "where")]
    pub(super) limits: IndexMap<String, Limit>,
    pub count: Option<Count>,
    #[serde(default)]
    pub with: Vec<Nearby>,
    #[serde(default)]
    pub without: Vec<Nearby>,
    #[serde(default, deserialize_with = "patterns")]
    pub(super) ends: Vec<Pattern>,
    #[serde(default)]
    pub(super) broad: bool,
    #[serde(default)]
    pub overrides: Vec<String>,
    /// The table or decoder that gives the capture `code` its `meaning`.
    pub decode: Option<String>,
    /// For the role `success`.
    pub excuses: Option<Excuses>,
    pub says: String,
    pub means: Option<String>,
    pub matters: Option<String>,
    #[serde(default)]
    pub checks: Vec<String>,
    #[serde(default)]
    pub fix: Vec<String>,
    #[serde(default)]
    pub cautions: Vec<String>,
    #[serde(default)]
    pub executor: Executor,
    #[serde(default)]
    pub known_issues: Vec<KnownIssue>,
    #[serde(default)]
    pub references: Vec<String>,
    #[serde(default)]
    pub wording: Wording,
    #[serde(default)]
    pub examples: Vec<String>,
    #[serde(default)]
    pub near_misses: Vec<String>,
}

impl Rule {
    /// The texts into which names are filled.
    pub(super) fn templates(&self) -> impl Iterator<Item = &String> {
        let prose = [&self.says].into_iter().chain(&self.means).chain(&self.matters);
        prose.chain(&self.checks).chain(&self.fix).chain(&self.cautions)
    }
}

/// Whether the rule's author read the message in one of its references.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wording {
    #[default]
    Seen,
    Recalled,
}

/// Another record that a rule looks for near the matched one.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nearby {
    #[serde(rename = "match", deserialize_with = "patterns")]
    pub(super) patterns: Vec<Pattern>,
    #[serde(default, deserialize_with = "one_or_more")]
    pub(super) program: Vec<String>,
    #[serde(default)]
    pub within: Period,
    pub order: Option<Order>,
    #[serde(default)]
    pub optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Before,
    After,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    pub at_least: u64,
    #[serde(default)]
    pub within: Period,
}

/// How far round a success the errors of the same file are excused.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Excuses {
    pub before: Period,
    pub after: Period,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownIssue {
    pub product: Option<String>,
    pub driver: Option<String>,
    pub since: Option<String>,
    #[serde(deserialize_with = "one_or_more")]
    pub fixed_in: Vec<String>,
    pub reference: Option<String>,
}

impl KnownIssue {
    /// The key of its version in `product_versions`.
    pub fn key(&self) -> String {
        match &self.driver {
            Some(driver) => format!("driver.{driver}"),
            None => self.product.clone().unwrap_or_else(|| "esxi".into()),
        }
    }
}

/// A length of time in microseconds, written as `60s`, `10m`, `2h` or `1d`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Period(pub i64);

impl Default for Period {
    fn default() -> Self {
        Self(300 * MICROS_PER_SECOND)
    }
}

impl TryFrom<String> for Period {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let total = |span: Span| span.total((Unit::Microsecond, SpanRelativeTo::days_are_24_hours()));
        let micros = text.parse().and_then(total).ok().filter(|micros| *micros >= 0.0);
        micros
            .map(|micros| Self(micros as i64))
            .ok_or_else(|| format!("{text:?} is not a period such as 60s, 10m or 2h"))
    }
}

/// A bound on a captured number, written as `>= 100000`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Limit {
    accepts: fn(&f64, &f64) -> bool,
    bound: f64,
}

impl Limit {
    pub fn holds_for(&self, value: &str) -> bool {
        number(value).is_some_and(|value| (self.accepts)(&value, &self.bound))
    }
}

impl TryFrom<String> for Limit {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bound = text.trim_start_matches([' ', '<', '>', '=', '!']);
        let wrong = || format!("{text:?} is not a limit such as \">= 100\"");
        let accepts = match text[..text.len() - bound.len()].trim() {
            ">=" => f64::ge,
            ">" => f64::gt,
            "<=" => f64::le,
            "<" => f64::lt,
            "=" | "==" => f64::eq,
            "!=" => f64::ne,
            _ => return Err(wrong()),
        };
        Ok(Self { accepts, bound: number(bound.trim()).ok_or_else(wrong)? })
    }
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Texts {
        One(String),
        More(Vec<String>),
    }
    match Texts::deserialize(deserializer) {
        Ok(Texts::One(text)) => Ok(vec![text]),
        Ok(Texts::More(texts)) => Ok(texts),
        Err(_) => Err(D::Error::custom("expected a quoted text or a list of them")),
    }
}

fn patterns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Pattern>, D::Error> {
    Ok(one_or_more(deserializer)?.into_iter().map(Pattern::new).collect())
}
