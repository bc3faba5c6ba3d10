//! Finding many phrases in a message at once, whatever its case, spacing and punctuation.

use aho_corasick::AhoCorasick;
use indexmap::IndexSet;

use crate::rules::messages::template::template;

/// What may follow a phrase of four letters or more inside its last word.
const ENDINGS: [&[u8]; 7] = [b"s", b"es", b"d", b"ed", b"ing", b"ure", b"ures"];

const NEGATIONS: [&str; 4] = ["no", "not", "never", "without"];
/// What may stand between a negation and the phrase that it denies.
const BETWEEN: [&str; 7] = ["in", "a", "an", "the", "been", "any", "longer"];

/// An abbreviation of up to this many letters is not found across a separator: `vc.HA` is not `vcha`.
const ABBREVIATION: usize = 5;

/// A phrase is tried at only this many places in one message, so that no site's signatures can make that slow.
const MOST_PLACES: usize = 16;

/// How a letter is joined to the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Inside,
    /// A new word with no separator, as in `LinkDown`.
    Hump,
    Gap,
}

/// Text without case or separators, which remembers where its words began. `link down`, `LinkDown` and
/// `link_down` have the same letters.
#[derive(Default)]
pub struct Words {
    letters: Vec<u8>,
    joints: Vec<Joint>,
}

impl Words {
    pub fn len(&self) -> usize {
        self.letters.len()
    }

    pub fn push(&mut self, template: &str) {
        let mut previous = ' ';
        let mut chars = template.chars().peekable();
        while let Some(c) = chars.next() {
            if c.is_ascii_alphanumeric() || c == '#' {
                let before_lower = chars.peek().is_some_and(char::is_ascii_lowercase);
                let hump = c.is_ascii_uppercase() && (previous.is_ascii_lowercase() || before_lower);
                self.joints.push(match previous {
                    '-' | '_' | 'a'..='z' | 'A'..='Z' if c == '#' => Joint::Hump,
                    _ if !previous.is_ascii_alphanumeric() => Joint::Gap,
                    _ if hump => Joint::Hump,
                    _ => Joint::Inside,
                });
                self.letters.push(c.to_ascii_lowercase() as u8);
            } else if c.is_alphanumeric() {
                // Chinese has no spaces: any character may begin a word.
                for lower in c.to_lowercase() {
                    self.letters.extend_from_slice(lower.encode_utf8(&mut [0; 4]).as_bytes());
                    self.joints.push(Joint::Hump);
                    self.joints.resize(self.letters.len(), Joint::Inside);
                }
            }
            previous = c;
        }
    }

    fn is_boundary(&self, at: usize) -> bool {
        self.joints.get(at) != Some(&Joint::Inside)
    }

    fn is_numbered(&self, end: usize) -> bool {
        // The phrase may stop short of its word's ending.
        let end = (end..self.len()).find(|at| self.is_boundary(*at)).unwrap_or(end);
        self.letters.get(end) == Some(&b'#') && self.joints[end] == Joint::Hump
    }

    fn is_unbroken(&self, start: usize, end: usize) -> bool {
        !self.joints[start + 1..end].contains(&Joint::Gap)
    }

    /// Whether the words before `start` deny what follows.
    fn is_negated(&self, start: usize) -> bool {
        let starts = (0..start).rev().filter(|at| self.joints[*at] == Joint::Gap);
        let words = starts.scan(start, |end, at| Some(&self.letters[at..std::mem::replace(end, at)]));
        self.joints[start] == Joint::Gap && negates(words)
    }

    fn holds_whole(&self, start: usize, end: usize) -> bool {
        let endings = match end - start {
            0..=2 => &ENDINGS[..0],
            3 => &ENDINGS[..1],
            _ => &ENDINGS[..],
        };
        let inflected =
            |ending: &&[u8]| self.letters[end..].starts_with(ending) && self.is_boundary(end + ending.len());
        self.is_boundary(start) && (self.is_boundary(end) || endings.iter().any(inflected))
    }
}

/// Whether the words before a phrase, nearest first, deny it: "not in PDL state", "no link down events".
pub fn negates<'a>(words: impl Iterator<Item = &'a [u8]>) -> bool {
    let among = |word: &[u8], list: &[&str]| list.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    let mut words = words.take(3).skip_while(|word| among(word, &BETWEEN));
    words.next().is_some_and(|word| among(word, &NEGATIONS))
}

/// One phrase found in a message.
pub struct Found<'a, T> {
    pub meaning: &'a T,
    /// Where it begins, in the letters of the [`Words`].
    pub start: usize,
    /// How many letters it spells out.
    pub length: usize,
    /// A number follows at once, as in the name `dns01`.
    pub numbered: bool,
    /// The words before it deny it.
    pub negated: bool,
}

struct Phrase<T> {
    meaning: T,
    /// The pieces after the first `*`.
    later: Vec<usize>,
    length: usize,
}

pub struct PhrasesBuilder<T> {
    /// The letters of each piece, and whether it is an abbreviation.
    pieces: IndexSet<(Vec<u8>, bool)>,
    by_first_piece: Vec<Vec<Phrase<T>>>,
}

impl<T> PhrasesBuilder<T> {
    pub fn new() -> Self {
        Self { pieces: IndexSet::new(), by_first_piece: Vec::new() }
    }

    /// `*` in a phrase stands for any text, and any number for any other.
    pub fn add(&mut self, phrase: &str, meaning: T) -> Result<(), String> {
        let (mut pieces, mut length) = (Vec::new(), 0);
        for piece in phrase.split('*') {
            let mut words = Words::default();
            words.push(&template(piece));
            if !words.letters.is_empty() {
                length += words.len();
                let abbreviation = words.len() <= ABBREVIATION && words.is_unbroken(0, words.len());
                pieces.push(self.pieces.insert_full((words.letters, abbreviation)).0);
            }
        }
        self.by_first_piece.resize_with(self.pieces.len(), Vec::new);
        let says_something = pieces.iter().any(|piece| self.pieces[*piece].0.iter().any(|letter| *letter != b'#'));
        match pieces.split_first() {
            Some((first, later)) if says_something => {
                self.by_first_piece[*first].push(Phrase { meaning, later: later.to_vec(), length });
                Ok(())
            }
            _ => Err(format!("the phrase {phrase:?} has no word in it")),
        }
    }

    pub fn build(self) -> Result<Phrases<T>, String> {
        let automaton =
            AhoCorasick::new(self.pieces.iter().map(|(letters, _)| letters)).map_err(|error| error.to_string())?;
        let abbreviations = self.pieces.iter().map(|(_, abbreviation)| *abbreviation).collect();
        let letters = self.pieces.into_iter().map(|(letters, _)| letters).collect();
        Ok(Phrases { automaton, letters, abbreviations, by_first_piece: self.by_first_piece })
    }
}

pub struct Phrases<T> {
    automaton: AhoCorasick,
    /// Those of each piece.
    letters: Vec<Vec<u8>>,
    abbreviations: Vec<bool>,
    by_first_piece: Vec<Vec<Phrase<T>>>,
}

/// The letters of all phrases, with a space between two.
pub struct Spellings(Vec<u8>);

impl Spellings {
    /// False if no phrase could take in any part of `word`, whatever stands round it.
    pub fn could_use(&self, word: &str) -> bool {
        let mut words = Words::default();
        words.push(word);
        let starts: Vec<_> = (0..=words.len()).filter(|at| words.is_boundary(*at)).collect();
        starts.windows(2).map(|ends| &words.letters[ends[0]..ends[1]]).any(|part| {
            let begun = ENDINGS.iter().flat_map(|ending| (0..=ending.len()).map(|length| &ending[..length]));
            let stem = begun.filter_map(|ending| part.strip_suffix(ending)).min_by_key(|stem| stem.len());
            memchr::memmem::find(&self.0, stem.unwrap_or(part)).is_some()
        })
    }
}

impl<T> Phrases<T> {
    pub fn spellings(&self) -> Spellings {
        let denials = NEGATIONS.iter().chain(&BETWEEN).map(|word| word.as_bytes());
        Spellings(self.letters.iter().map(Vec::as_slice).chain(denials).collect::<Vec<_>>().join(&b' '))
    }

    /// The occurrences of every phrase, in the order in which their first pieces end.
    pub fn find(&self, words: &Words) -> Vec<Found<'_, T>> {
        let hits: Vec<_> = (self.automaton.find_overlapping_iter(&words.letters))
            .filter(|hit| words.holds_whole(hit.start(), hit.end()))
            .filter(|hit| !self.abbreviations[hit.pattern().as_usize()] || words.is_unbroken(hit.start(), hit.end()))
            .collect();
        let mut by_piece: Vec<_> = hits.iter().map(|hit| (hit.pattern().as_usize(), hit.start(), hit.end())).collect();
        by_piece.sort_unstable();
        let next_piece = |from: usize, piece: &usize| {
            let (found, _, end) = by_piece.get(by_piece.partition_point(|hit| *hit < (*piece, from, 0)))?;
            (found == piece).then_some(*end)
        };
        let mut found = Vec::new();
        let is_among_the_first = |hit: &&aho_corasick::Match| {
            let first = by_piece.partition_point(|(piece, ..)| *piece < hit.pattern().as_usize());
            by_piece
                .get(first + MOST_PLACES)
                .is_none_or(|beyond| (hit.pattern().as_usize(), hit.start(), hit.end()) < *beyond)
        };
        for hit in hits.iter().filter(is_among_the_first) {
            for phrase in &self.by_first_piece[hit.pattern().as_usize()] {
                // `dns * timed out` is not about the VM `dns01`.
                if !phrase.later.is_empty() && words.is_numbered(hit.end()) {
                    continue;
                }
                if let Some(end) = phrase.later.iter().try_fold(hit.end(), next_piece) {
                    found.push(Found {
                        meaning: &phrase.meaning,
                        start: hit.start(),
                        length: phrase.length,
                        numbered: words.is_numbered(end),
                        negated: words.is_negated(hit.start()),
                    });
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(phrase: &str, text: &str) -> bool {
        let mut builder = PhrasesBuilder::new();
        builder.add(phrase, ()).unwrap();
        let mut words = Words::default();
        words.push(&template(text));
        !builder.build().unwrap().find(&words).is_empty()
    }

    #[test]
    fn spelling_does_not_matter() {
        for text in ["Link down", "DvsPortLinkDownEvent", "link_down", "LINK: DOWN", "linkdown"] {
            assert!(matches("link down", text), "{text}");
        }
        assert!(matches("datastore", "VMFSDatastoreCreatedEvent"));
        assert!(matches("vmnic0 is down", "vmnic12 is down"));
        assert!(matches("存储", "集群的存储很慢"));
    }

    #[test]
    fn phrases_are_whole_words_with_endings() {
        assert!(matches("lun", "two LUNs") && matches("fail", "it failed"));
        assert!(!matches("vcha", "com.vmware.vc.HA.DasHostFailedEvent") && matches("vsan", "vSAN"));
        assert!(!matches("lun", "volunteer") && !matches("lun", "lunch"));
        assert!(!matches("ha", "alpha has") && !matches("boot", "reboot"));
    }

    #[test]
    fn a_star_skips_text_in_order() {
        assert!(matches("path * is down", "Path vmhba1:C0 is down"));
        assert!(!matches("path * is down", "it is down, that path"));
        assert!(
            matches("dns * timed out", "DNS 192.0.2.1 timed out") && !matches("dns * timed out", "dns01 timed out")
        );
    }

    #[test]
    fn a_phrase_is_found_a_limited_number_of_times_and_hides_no_other() {
        let (mut builder, mut words) = (PhrasesBuilder::new(), Words::default());
        ["jam", "tray"].into_iter().for_each(|phrase| builder.add(phrase, phrase).unwrap());
        words.push(&format!("{}tray", "jam ".repeat(300)));
        let found: Vec<_> = builder.build().unwrap().find(&words).iter().map(|found| *found.meaning).collect();
        assert_eq!(found, [vec!["jam"; MOST_PLACES], vec!["tray"]].concat());
    }

    #[test]
    fn a_phrase_needs_a_word() {
        assert!(PhrasesBuilder::new().add("* 12 -", ()).is_err());
    }
}
