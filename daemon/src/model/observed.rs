//! What can be seen in an item of evidence, in a form small enough to keep in memory.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::category::Category;
use super::time::Time;

/// Stands for the host of a log that names none.
pub const UNKNOWN_HOST: &str = "";
/// Stands for the host of a vCenter log that names none.
pub const VCENTER: &str = "(vcenter)";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observed {
    pub holds: Holds,
    /// Of each record's time and text, or of its values.
    pub records: Fingerprints,
    /// Of each message without its time and its numbers.
    pub wordings: Fingerprints,
    /// The times of its first and last record, in epoch microseconds.
    pub span_us: Option<(i64, i64)>,
    /// The hosts whose logs it holds.
    pub logs_of: BTreeSet<String>,
    /// One message of each of its gravest kinds.
    pub trouble: Vec<Trouble>,
}

/// Of several things in one item, the greatest says what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    #[default]
    NoPayload,
    EmptyResult,
    Words,
    Error,
    Observation,
    OwnOutput,
    UnreadableRows,
}

/// A kind of message that reports trouble.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    /// The start of the first such message.
    pub text: String,
    pub component: Option<String>,
    pub category: Option<Category>,
    /// The rule that knows its mechanism.
    pub rule: Option<String>,
    pub span_us: Option<(i64, i64)>,
}

/// The lowest fingerprints of a set, so that two samples of the same records agree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprints {
    #[serde(with = "hexadecimal")]
    lowest: Box<[u64]>,
    /// There were more.
    pub is_sample: bool,
}

impl Fingerprints {
    /// `lowest` holds one more than `most` if there were more.
    pub fn new(lowest: BTreeSet<u64>, most: usize) -> Self {
        Self { is_sample: lowest.len() > most, lowest: lowest.into_iter().take(most).collect() }
    }

    fn reach(&self) -> u64 {
        self.lowest.last().copied().filter(|_| self.is_sample).unwrap_or(u64::MAX)
    }

    /// How many the two have in common, and how many the smaller has, as far as both samples reach.
    pub fn compare(&self, other: &Self) -> (usize, usize) {
        let reach = self.reach().min(other.reach());
        let within = |set: &Self| set.lowest.partition_point(|print| *print <= reach);
        let shared = self.lowest.iter().filter(|print| other.lowest.binary_search(print).is_ok());
        (shared.count(), within(self).min(within(other)))
    }

    pub fn all_among(&self, others: &BTreeSet<u64>) -> bool {
        !self.lowest.is_empty() && self.lowest.iter().all(|print| others.contains(print))
    }
}

mod hexadecimal {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(prints: &[u64], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&prints.iter().map(|print| format!("{print:x}")).collect::<Vec<_>>().join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<[u64]>, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.split_whitespace().map(|print| u64::from_str_radix(print, 16).map_err(D::Error::custom)).collect()
    }
}

/// The runs of letters and digits in a text.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    /// A bit for each. Testing it takes no branch, which serial numbers would make hard to predict.
    const ASCII: u128 = 0x3ff << b'0' | 0x3ff_ffff << b'A' | 0x3ff_ffff << b'a';
    text.split(|c: char| if c.is_ascii() { ASCII >> c as u32 & 1 == 0 } else { !c.is_alphanumeric() })
        .filter(|word| !word.is_empty())
}

/// Those that hold no digit, and so are the same in every such message.
pub fn fixed_words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    words(text).filter(|word| !word.bytes().any(|byte| byte.is_ascii_digit()))
}

/// Fingerprints are stored, so this must never change: FNV-1a, then mixed.
pub fn fingerprint<'a>(seed: i64, words: impl Iterator<Item = &'a str>) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let mut hash = seed.to_le_bytes().into_iter().fold(0xcbf2_9ce4_8422_2325, step);
    for word in words {
        hash = step(word.bytes().fold(hash, |hash, byte| step(hash, byte.to_ascii_lowercase())), b' ');
    }
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A message is known by its end, since formats differ in what they put before it.
const LAST_WORDS: usize = 4;

pub fn record_fingerprint(time: Time, text: &str) -> u64 {
    fingerprint(time.0.div_euclid(super::time::MICROS_PER_SECOND), words(first_line(text)).rev().take(LAST_WORDS))
}

pub fn wording_fingerprint(text: &str) -> u64 {
    fingerprint(0, fixed_words(first_line(text)).rev().take(LAST_WORDS))
}

fn first_line(text: &str) -> &str {
    text.trim_start().split('\n').next().unwrap_or_default()
}
