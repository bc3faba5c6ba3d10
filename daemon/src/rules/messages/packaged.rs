//! The data files of `rules/`, which build.rs has turned into JSON because YAML is slow to parse at every start.

use serde::de::DeserializeOwned;

use crate::base::text::clip;

/// The name and the JSON of a file that build.rs wrote.
macro_rules! packaged {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("OUT_DIR"), "/", $name)))
    };
}
pub(super) use packaged;

pub(super) fn parse<T: DeserializeOwned>((name, json): (&str, &str)) -> Result<T, String> {
    serde_json::from_str(json).map_err(|problem| format!("{name}: {problem}"))
}

/// What is wrong with one signature or rule of a site.
pub struct Mistake {
    pub name: String,
    /// Completes a sentence that begins with the rule.
    pub problem: String,
}

impl Mistake {
    /// A sentence that names the last line of `text` on which `key` declares it.
    pub fn located(&self, noun: &str, key: &str, text: &str) -> String {
        let declares = |line: &str| {
            let value = line.split_once(key).and_then(|(_, rest)| rest.split([',', '}', '#']).next());
            value.is_some_and(|value| value.trim_matches([':', ' ', '"', '\'']) == self.name)
        };
        let line = text.lines().zip(1..).filter(|(line, _)| declares(line)).last().map_or(1, |(_, number)| number);
        format!(
            "the {noun} {:?} at line {line} {}",
            clip(&self.name, 100),
            clip(self.problem.trim_end_matches('.'), 1000)
        )
    }
}
