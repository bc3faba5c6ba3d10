//! Finding credentials in text, by the shapes in `rules/credentials.yaml`.

mod labelled;
mod words;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use memchr::memmem::Finder;
use regex::bytes::{Match, Regex, RegexBuilder};
use serde::Deserialize;

pub use self::labelled::is_label;
use crate::syntax::yaml;

pub const MASK: &str = "***";
const MASK_IN_MARKDOWN: &str = r"\*\*\*";
pub const REDACTED_KEY: &str = "[redacted: credential-shaped key]";
const PRIVATE_KEY: &str = "PRIVATE KEY";
const LABEL: u64 = 1;
const ARGUMENT: &str = r#"(?:"([^"\r\n]*)"|'([^'\r\n]*)'|\\"(.*?)\\"|([^\s"'|<>-]\S*))"#;

static RULES: LazyLock<Rules> = LazyLock::new(|| {
    yaml::parse(include_str!("../../../../rules/credentials.yaml")).expect("the embedded rules are tested")
});

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    labels: Labels,
    label_cues: Vec<String>,
    schemes: Vec<String>,
    states: Vec<String>,
    trouble: Vec<String>,
    message_words: Vec<String>,
    shapes: Vec<Shape>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Labels {
    password: String,
    token: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    cues: Option<Vec<String>>,
    after: Option<Pattern>,
    unless: Option<Pattern>,
    pattern: Pattern,
    #[serde(default)]
    opaque: bool,
}

/// Compiled when a text first needs it.
#[derive(Deserialize)]
#[serde(from = "String")]
struct Pattern(String, OnceLock<Regex>);

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Self(source, OnceLock::new())
    }
}

impl Pattern {
    fn regex(&self) -> &Regex {
        self.1.get_or_init(|| compile(&self.0))
    }
}

fn compile(pattern: &str) -> Regex {
    let group = |label: &str| format!("(?:{})", label.replace(' ', ""));
    let pattern = (pattern.replace("LABEL", "(?:PASSWORD|TOKEN)").replace("ARGUMENT", ARGUMENT))
        .replace("PASSWORD", &group(&RULES.labels.password))
        .replace("TOKEN", &group(&RULES.labels.token));
    RegexBuilder::new(&pattern).unicode(false).case_insensitive(true).build().expect("the patterns are tested")
}

/// The text that must be there before any credential is looked for.
pub fn cues() -> impl Iterator<Item = &'static str> {
    let own = RULES.shapes.iter().flat_map(|shape| shape.cues.iter().flatten());
    RULES.label_cues.iter().chain(own).map(String::as_str).chain([PRIVATE_KEY])
}

/// Which cues a text holds: a bit for each shape that has its own, and `LABEL`. Most lines hold none.
fn cued(text: &str) -> u64 {
    static CUES: LazyLock<(AhoCorasick, Vec<u64>)> = LazyLock::new(|| {
        let shapes = RULES.shapes.iter().enumerate();
        let own = shapes.flat_map(|(at, shape)| shape.cues.iter().flatten().map(move |cue| (cue, shape_bit(at))));
        let (cues, bits): (Vec<_>, _) = RULES.label_cues.iter().map(|cue| (cue, LABEL)).chain(own).unzip();
        let automaton = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .prefilter(false)
            .kind(Some(AhoCorasickKind::DFA))
            .build(cues);
        (automaton.expect("the cues are few and short"), bits)
    });
    CUES.0.find_overlapping_iter(text).fold(0, |found, cue| found | CUES.1[cue.pattern()])
}

/// Shapes past the 63rd share bits with earlier ones, and are then tried more often than they need be.
fn shape_bit(at: usize) -> u64 {
    1 << (1 + at % 63)
}

/// False for text that certainly holds no credential.
pub fn may_hold_any(text: &str) -> bool {
    cued(text) != 0 || mentions_private_key(text)
}

/// The text with each secret masked, and how many there were. Scrubbed text has none.
pub fn scrub_text(text: &str) -> (Cow<'_, str>, usize) {
    let (mut text, mut count) = (Cow::Borrowed(text), 0);
    // Masking a quote or a bracket can bring another secret to light, so go on until a pass finds nothing.
    loop {
        let secrets = secrets(&text);
        if secrets.is_empty() {
            return (text, count);
        }
        count += secrets.len();
        text = masked(&text, &secrets).into();
    }
}

pub fn masked(text: &str, secrets: &[Range<usize>]) -> String {
    let (mut out, mut kept) = (String::with_capacity(text.len()), 0);
    for secret in secrets {
        out.extend([&text[kept..secret.start], MASK]);
        kept = secret.end;
    }
    out + &text[kept..]
}

/// In order, and not overlapping.
fn secrets(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if text.is_empty() {
        return found;
    }
    if let cues @ 1.. = cued(text) {
        let has_label = cues & LABEL != 0 && labelled::mentions_label(text);
        if has_label {
            found.extend(labelled::values(text));
        }
        let is_cued =
            |(at, shape): &(usize, &Shape)| shape.cues.as_ref().map_or(has_label, |_| cues & shape_bit(*at) != 0);
        RULES.shapes.iter().enumerate().filter(is_cued).for_each(|(_, shape)| shape.find(text, &mut found));
    }
    if mentions_private_key(text) {
        found.extend(private_keys(text));
    }
    found.retain(|secret| !is_masked(&text[secret.clone()]));
    found.sort_unstable_by_key(|secret| secret.start);
    found.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    found
}

impl Shape {
    fn find(&self, text: &str, found: &mut Vec<Range<usize>>) {
        /// How far from its command an option is looked for.
        const LONGEST_COMMAND: usize = 1024;
        let bytes = text.as_bytes();
        let Some(after) = &self.after else { return self.find_within(text, 0..text.len(), found) };
        for command in after.regex().find_iter(bytes) {
            let rest = &bytes[command.end()..bytes.len().min(command.end() + LONGEST_COMMAND)];
            let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            self.find_within(text, command.end()..command.end() + length, found);
        }
    }

    fn find_within(&self, text: &str, part: Range<usize>, found: &mut Vec<Range<usize>>) {
        let (bytes, regex) = (&text.as_bytes()[part.clone()], self.pattern.regex());
        if !regex.is_match(bytes) || self.unless.as_ref().is_some_and(|not| not.regex().is_match(text.as_bytes())) {
            return;
        }
        for group in regex.captures_iter(bytes).filter_map(|groups| groups.iter().skip(1).flatten().next()) {
            let secret =
                text.floor_char_boundary(part.start + group.start())..text.ceil_char_boundary(part.start + group.end());
            let value = &text[secret.clone()];
            if !words::is_stand_in(value) && (!self.opaque || words::is_opaque(value)) {
                found.push(secret);
            }
        }
    }
}

pub fn is_masked(value: &str) -> bool {
    [MASK, MASK_IN_MARKDOWN].iter().any(|mask| value.starts_with(mask)) && !value.contains(char::is_alphanumeric)
        || value == REDACTED_KEY
        || value.chars().all(|c| c == '*' || c.is_whitespace())
}

pub fn mentions_private_key(text: &str) -> bool {
    static FINDER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(PRIVATE_KEY));
    FINDER.find(text.as_bytes()).is_some()
}

/// What stands between the BEGIN and END of each PEM key, or, for one cut short, the base64 after its BEGIN.
fn private_keys(text: &str) -> impl Iterator<Item = Range<usize>> {
    static MARKER: LazyLock<Regex> =
        LazyLock::new(|| compile("-----(?:BEGIN|END) [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----"));
    static BASE64: LazyLock<Regex> = LazyLock::new(|| compile(r"^(?:(?:\s|\\[rn]|-->)*[a-z0-9+/=]{16,})*"));
    let markers: Vec<_> = MARKER.find_iter(text.as_bytes()).collect();
    let begins = |marker: &Match<'_>| marker.as_bytes().starts_with(b"-----BEGIN");
    (0..markers.len()).filter_map(move |at| {
        let start = markers.get(at).filter(|marker| begins(marker))?.end();
        let end = match markers.get(at + 1).filter(|next| !begins(next)) {
            Some(end) => end.start(),
            None => start + BASE64.find(&text.as_bytes()[start..])?.end(),
        };
        let body = &text[start..end];
        let start = end - body.trim_start().len();
        Some(start..start + body.trim().len())
    })
}
