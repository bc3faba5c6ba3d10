//! The words that any rule, signature or keyword could notice.
//!
//! Every other word is a name to them, and one name is classified like another. That lets the messages about thousands
//! of VMs share one classification.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::num::NonZeroU64;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::generic::Spellings;

/// A shorter word is too likely to be a part of a phrase to be worth looking up.
pub const SHORTEST_NAME: usize = 4;
/// No word of a literal is longer than this, or else only its start is looked for.
const LONGEST_PART: usize = 24;

/// The words that the classifier and the decoders of status codes look for themselves.
const BUILT_IN: [&str; 18] = [
    "event",
    "esx.",
    "vob.",
    "vprob.",
    "com.vmware.",
    "vsan.",
    "hbr.",
    "ad.",
    "h:0x",
    "d:0x",
    "p:0x",
    "valid",
    "sense",
    "data",
    "cmd",
    "nvme",
    "status",
    "vim.event.",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Known,
    /// With a hash of the parts of literals that it holds, as `anna/` holds the `a/` of `a/b`. Names that hold the
    /// same parts make the same patterns worth trying.
    Name(NonZeroU64),
}

pub struct Vocabulary {
    spellings: Spellings,
    /// Each word of each literal, with the signs that the literal puts round it.
    parts: HashSet<Box<[u8]>>,
    /// The same for what must be kept however short it is.
    essential: HashSet<Box<[u8]>>,
}

impl Vocabulary {
    /// `literals` only decide which patterns are tried. `essential` is text that is looked for to any other end.
    pub(super) fn new<'t>(
        spellings: Spellings,
        literals: impl Iterator<Item = &'t str>,
        essential: impl Iterator<Item = &'t str>,
    ) -> Self {
        Self {
            spellings,
            parts: literals.flat_map(parts).collect(),
            essential: essential.chain(BUILT_IN).flat_map(parts).collect(),
        }
    }

    /// `framed` is a run of letters and digits between the two bytes that stand round it.
    pub fn judge(&self, framed: &[u8]) -> Word {
        let word = str::from_utf8(&framed[1..framed.len() - 1]).unwrap_or_default();
        let plain: Vec<u8> = framed
            .iter()
            .map(|byte| if byte.is_ascii_whitespace() { b' ' } else { byte.to_ascii_lowercase() })
            .collect();
        if word.contains(|c: char| c.is_ascii_digit()) {
            return Word::Known;
        }
        let mut held = BTreeSet::new();
        for start in 0..plain.len() {
            for end in start + 1..=plain.len().min(start + LONGEST_PART) {
                let part = &plain[start..end];
                if self.essential.contains(part) {
                    return Word::Known;
                }
                if self.parts.contains(part) {
                    if part.iter().filter(|byte| byte.is_ascii_alphabetic()).count() >= SHORTEST_NAME {
                        return Word::Known;
                    }
                    held.insert(part);
                }
            }
        }
        if self.spellings.could_use(word) {
            Word::Known
        } else {
            Word::Name(NonZeroU64::MIN | FixedState::default().hash_one(held))
        }
    }
}

/// `link `, ` is ` and ` down` for `link is down`.
fn parts(literal: &str) -> Vec<Box<[u8]>> {
    let (bytes, mut at, mut parts) = (literal.to_ascii_lowercase().into_bytes(), 0, Vec::new());
    for run in bytes.chunk_by(|a, b| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric()) {
        if run[0].is_ascii_alphabetic() {
            let start = at - usize::from(at > 0);
            parts.push(bytes[start..bytes.len().min(at + run.len() + 1).min(start + LONGEST_PART)].into());
        }
        at += run.len();
    }
    parts
}
