//! JSON that a person may have edited: comments, trailing commas and loose types are read, and anything ambiguous is refused.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast};
use regex::{Captures, Regex};
use serde::de;
use serde_json::{Map, Value};

use crate::base::text::{clip, near_miss};

pub const MAX_DEPTH: usize = 128;

/// The most values in a document from outside that is held whole. Each takes some hundred bytes of memory.
pub const MOST_VALUES: usize = 2_000_000;

/// At least the number of values inside `text`, found without parsing it. Commas and brackets in strings count too.
pub fn values_at_most(text: &[u8]) -> usize {
    memchr::memchr3_iter(b',', b'[', b'{', text).count()
}

/// What is wrong with a text, and on which line, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub line: usize,
    pub what: String,
}

impl ParseError {
    /// An error on the first line that holds `quoted` as a JSON string.
    pub fn near(text: &str, quoted: &str, what: String) -> Self {
        let offset = text.find(&format!("\"{quoted}\"")).unwrap_or(0);
        Self { line: line_at(text, offset), what }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1
}

/// A file that the product keeps and a person may edit. A missing comma is refused, as the sign of a damaged edit.
pub fn parse(text: &str) -> Result<Value, ParseError> {
    let root = syntax_tree(text, &ParseOptions { allow_missing_commas: false, ..ParseOptions::default() })?;
    root.map(Value::from).ok_or_else(|| ParseError { line: 1, what: "it holds no JSON value".into() })
}

/// JSON as other languages print it: with Python's `None`, `True` and `False`, or half a surrogate pair.
pub fn parse_printed(text: &str) -> Option<Value> {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?-u:\b(?:None|True|False)\b)"#));
    static ESCAPES: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|(\\u[dD][89a-fA-F][[:xdigit:]]{2})|\\."));
    let text =
        ESCAPES.replace_all(text, |found: &Captures<'_>| found.get(1).map_or(&found[0], |_| "\u{fffd}").to_owned());
    let text = WORDS.replace_all(&text, |found: &Captures<'_>| match &found[0] {
        "None" => "null".into(),
        word @ ("True" | "False") => word.to_lowercase(),
        string => string.into(),
    });
    syntax_tree(&text, &ParseOptions::default()).ok()?.map(Value::from)
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// The value that `text` holds, if any. A key that appears twice is refused, since either value could be meant.
pub fn syntax_tree<'a>(text: &'a str, options: &ParseOptions) -> Result<Option<ast::Value<'a>>, ParseError> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), options);
    let root = parsed.map_err(|error| ParseError { line: error.line_display(), what: error.kind().to_string() })?.value;
    let checked = root.iter().try_for_each(|root| check(root, 0));
    checked.map(|()| root).map_err(|(offset, what)| ParseError { line: line_at(text, offset), what })
}

fn check(value: &ast::Value<'_>, depth: usize) -> Result<(), (usize, String)> {
    match value {
        ast::Value::Array(_) | ast::Value::Object(_) if depth >= MAX_DEPTH => {
            Err((value.start(), format!("nested more than {MAX_DEPTH} levels deep")))
        }
        ast::Value::Array(array) => array.elements.iter().try_for_each(|item| check(item, depth + 1)),
        ast::Value::Object(object) => {
            let mut seen = HashSet::with_capacity(object.properties.len());
            object.properties.iter().try_for_each(|field| match field.name.as_str() {
                key if seen.insert(key) => check(&field.value, depth + 1),
                key => Err((field.start(), format!("the key {:?} appears twice", clip(key, 60)))),
            })
        }
        _ => Ok(()),
    }
}

/// The comments of a text that [`parse`] accepts, so that rewriting it need not lose them.
pub fn comments(text: &str) -> Vec<String> {
    let collect = CollectOptions { comments: CommentCollectionStrategy::Separate, tokens: false };
    let found =
        jsonc_parser::parse_to_ast(text, &collect, &ParseOptions::default()).ok().and_then(|parsed| parsed.comments);
    let by_place: BTreeMap<usize, String> = found
        .iter()
        .flat_map(|map| map.values().flat_map(|group| group.iter()))
        .map(|comment| (comment.start(), comment.text().trim().to_owned()))
        .collect();
    by_place.into_values().collect()
}

/// The digits of the number under `keys`, exactly as the text has them.
pub fn number_as_written(text: &str, keys: &[&str]) -> Option<String> {
    let root = syntax_tree(text, &ParseOptions::default()).ok()??;
    let found = keys.iter().try_fold(&root, |value, key| Some(&value.as_object()?.get(key)?.value))?;
    Some(found.as_number_lit()?.value.to_owned())
}

/// An object whose fields are read as they were meant. It keeps its source text to say where an error is.
pub struct Record<'a> {
    fields: &'a Map<String, Value>,
    text: &'a str,
}

impl<'a> Record<'a> {
    /// A key that looks like a misspelling of one of `known` is an error, unless that one has a value of its own.
    pub fn new(value: &'a Value, text: &'a str, known: &[&str]) -> Result<Self, ParseError> {
        let Value::Object(fields) = value else {
            return Err(ParseError {
                line: 1,
                what: format!("expected an object, found {}", clip(&value.to_string(), 40)),
            });
        };
        for key in fields.keys().filter(|key| !known.contains(&key.as_str())) {
            let meant = near_miss(key, known.iter().copied());
            if let Some(meant) = meant.filter(|meant| fields.get(*meant).is_none_or(says_nothing)) {
                return Err(ParseError::near(
                    text,
                    key,
                    format!("the key {key:?} looks like a misspelling of {meant:?}"),
                ));
            }
        }
        Ok(Self { fields, text })
    }

    /// The value of a key that is present and not null.
    pub fn get(&self, key: &str) -> Option<&'a Value> {
        self.fields.get(key).filter(|value| !value.is_null())
    }

    /// An error in the field `key`: the line is that of the field's occurrence with this value, if it can be told.
    pub fn flaw(&self, key: &str, complaint: &str) -> ParseError {
        let what = format!("{key:?} {complaint}");
        let line_holding = |key: &str, value: &Value| {
            let (key, value) = (format!("\"{key}\""), value.to_string());
            self.text.lines().position(|line| line.contains(&key) && line.contains(&value))
        };
        let own = self.fields.get(key).and_then(|value| line_holding(key, value));
        match own.or_else(|| self.fields.iter().find_map(|(key, value)| line_holding(key, value))) {
            Some(index) => ParseError { line: index + 1, what },
            None => ParseError::near(self.text, key, what),
        }
    }

    pub fn text(&self, key: &str) -> Result<Option<String>, ParseError> {
        self.get(key).map(|value| scalar(value).ok_or_else(|| self.flaw(key, "must be text"))).transpose()
    }

    pub fn required_text(&self, key: &str) -> Result<String, ParseError> {
        self.text(key)?.filter(|text| !text.trim().is_empty()).ok_or_else(|| self.flaw(key, "is missing or blank"))
    }

    /// A lone text counts as a list of one.
    pub fn texts(&self, key: &str) -> Result<Vec<String>, ParseError> {
        let items = match self.get(key) {
            None => &[],
            Some(Value::String(text)) if text.is_empty() => &[],
            Some(Value::Array(items)) => items.as_slice(),
            Some(one) => std::slice::from_ref(one),
        };
        items.iter().map(|item| scalar(item).ok_or_else(|| self.flaw(key, "must be a list of texts"))).collect()
    }

    pub fn flag(&self, key: &str) -> Result<bool, ParseError> {
        self.get(key).map_or(Ok(false), |value| truth(value).ok_or_else(|| self.flaw(key, "must be true or false")))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, ParseError> {
        self.get(key).map(|value| number(value).ok_or_else(|| self.flaw(key, "must be a number"))).transpose()
    }

    pub fn typed<T: de::DeserializeOwned>(&self, key: &str) -> Result<Option<T>, ParseError> {
        let read = |value| T::deserialize(value).map_err(|error| self.flaw(key, &format!("is not valid: {error}")));
        self.get(key).map(read).transpose()
    }
}

/// Null, false, blank or empty.
pub fn says_nothing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

/// A string, or a number as it would be written.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn truth(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| match scalar(value)?.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    })
}

pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn comments_and_trailing_commas_are_read_and_kept() {
        let text = "{\r\n // asked twice\r\n \"a\": [1, 2,], /* why */\r\n}";
        assert_eq!(parse(text), Ok(json!({"a": [1, 2]})));
        assert_eq!(comments(text), ["asked twice", "why"]);
    }

    #[test]
    fn doubtful_texts_are_flaws_with_their_line() {
        for (text, line) in [
            ("", 1),
            ("{\n\"a\": 1,\n\"a\": 2}", 3),
            ("{\n\"a\": 1\n\"b\": 2}", 2),
            ("{}\n{}", 2),
            (&"[".repeat(300), 1),
        ] {
            assert_eq!(parse(text).map_err(|flaw| flaw.line), Err(line), "{text}");
        }
        assert!(parse("// note\n{\"a\": 1, \"a\": 2}").unwrap_err().what.contains("twice"));
    }

    #[test]
    fn a_misspelt_key_is_a_flaw_but_a_neighbour_is_not() {
        let known = ["could_falsify", "fetched_at"];
        let text = "{\"could_falsify\": false,\n\"couldFalsify\": true}";
        assert_eq!(Record::new(&parse(text).unwrap(), text, &known).err().map(|flaw| flaw.line), Some(2));
        assert!(Record::new(&json!({"fetched_at": "noon", "fetched_by": "cron"}), "", &known).is_ok());
    }
}
