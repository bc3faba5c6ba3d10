//! The alias of each name, and replacing names by them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use aho_corasick::{AhoCorasick, Match};
use serde::{Deserialize, Serialize};

use crate::base::cancel::stop_if_cancelled;
use crate::model::failure::{Failure, Result};
use crate::rules::names::NameKind;
use crate::syntax::markdown::escape;

/// From this many digits, a hexadecimal id is replaced inside a longer one too.
const UNMISTAKABLE: usize = 12;

/// What stays at home. A name keeps its alias in every export of the case.
#[derive(Default, Serialize, Deserialize)]
pub struct Aliases {
    names: BTreeMap<String, String>,
    /// The first three numbers of an address, so that neighbours stay neighbours.
    subnets: BTreeMap<String, String>,
    #[serde(skip)]
    taken: BTreeSet<String>,
    #[serde(skip)]
    counters: BTreeMap<NameKind, usize>,
}

impl Aliases {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn extend(&mut self, found: &BTreeMap<String, NameKind>) {
        self.taken = self.names.values().chain(self.subnets.values()).chain(found.keys()).cloned().collect();
        // A machine's full name is made of the aliases of its parts, so those come first.
        let (full, simple): (Vec<_>, Vec<_>) =
            found.iter().partition(|(name, kind)| **kind == NameKind::Host && name.contains('.'));
        for (name, kind) in simple.into_iter().chain(full) {
            stop_if_cancelled();
            if !self.names.contains_key(name) {
                let alias = self.new_alias(name, *kind);
                self.names.insert(name.clone(), alias);
            }
        }
    }

    /// An alias has the shape of its name, as far as the analysis and a reader go by shapes.
    fn new_alias(&mut self, name: &str, kind: NameKind) -> String {
        let stem = match (kind, name.split_once('.')) {
            (NameKind::Host, Some((first, domain))) => {
                let first = self.names.get(first).cloned().unwrap_or_else(|| self.new_alias(first, kind));
                return format!("{first}.{}", self.names.get(domain).map_or("example", String::as_str));
            }
            (NameKind::Address, Some(_)) => return self.new_address(name),
            (NameKind::Address, None) => return self.next(kind, |n| format!("2001:db8::{n:x}")),
            (NameKind::Domain, _) => return self.next(kind, |n| format!("domain{n}.example")),
            (NameKind::Hardware, _) => {
                // The start of a long id names only its maker.
                let start = match name.len() {
                    ..=12 => "02",
                    13..=16 => &name[..2],
                    _ => &name[..8],
                };
                return self.next(kind, |n| format!("{start}a{n:0width$x}", width = name.len() - start.len() - 1));
            }
            (NameKind::Host, None) if name.starts_with("esx") => "esxhost",
            (NameKind::Host, None) => "host",
            (NameKind::Vm, _) => "guest",
            (NameKind::Datastore, _) => "store",
            (NameKind::User, _) => "user",
            (NameKind::Serial, _) => "serial",
            (NameKind::Name, _) => "name",
        };
        self.next(kind, |n| format!("{stem}{n:02}"))
    }

    fn new_address(&mut self, address: &str) -> String {
        let (subnet, last) = address.rsplit_once('.').unwrap_or_default();
        if !self.subnets.contains_key(subnet) {
            let alias = self.next(NameKind::Address, |n| format!("100.{}.{}", 64 + n / 256 % 192, n % 256));
            self.subnets.insert(subnet.into(), alias);
        }
        format!("{}.{last}", self.subnets[subnet])
    }

    fn next(&mut self, kind: NameKind, spell: impl Fn(usize) -> String) -> String {
        let counter = self.counters.entry(kind).or_default();
        loop {
            *counter += 1;
            let alias = spell(*counter);
            if !self.taken.contains(&alias) {
                return alias;
            }
        }
    }

    /// `fixed` are further texts with their replacements. One that stands for itself protects the names inside it.
    pub fn replacer(&self, fixed: Vec<(String, String)>) -> Result<Replacer> {
        let mut pairs = BTreeMap::new();
        for (name, alias) in &self.names {
            stop_if_cancelled();
            pairs.extend(spellings(name).into_iter().zip(spellings(alias)));
            // As Markdown, a URL and a case's id spell it.
            let others = [escape(name), name.replace(' ', "%20"), name.replace([' ', '_', '.'], "-")];
            others.into_iter().for_each(|other| _ = pairs.entry(other).or_insert_with(|| alias.clone()));
        }
        pairs.extend(fixed);
        // The search ignores the case of ASCII letters only.
        let beyond_ascii = pairs.iter().filter(|(name, _)| !name.is_ascii());
        let cased = beyond_ascii.flat_map(|(name, alias)| cases(name).map(|name| (name, alias.clone())));
        let cased: Vec<_> = cased.collect();
        let (texts, replacements): (Vec<_>, _) = pairs.into_iter().chain(cased).unzip();
        let search = AhoCorasick::builder().ascii_case_insensitive(true).build(texts).map_err(|error| {
            Failure::environment(format!("The case has too many names to replace: {error}."), "Export it as it is.")
        })?;
        Ok(Replacer { search, replacements })
    }
}

fn cases(name: &str) -> [String; 2] {
    let words = name.split_inclusive([' ', '-', '_']).map(crate::base::text::capitalised);
    [name.to_uppercase(), words.collect()]
}

fn is_hexadecimal_id(text: &str) -> bool {
    text.len() >= UNMISTAKABLE && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A MAC address or a WWN is written with or without separators.
fn spellings(name: &str) -> Vec<String> {
    if !is_hexadecimal_id(name) {
        return vec![name.into()];
    }
    let grouped = |size: usize, separator: &str| {
        name.as_bytes().chunks(size).map(String::from_utf8_lossy).collect::<Vec<_>>().join(separator)
    };
    vec![name.into(), grouped(2, ":"), grouped(2, "-"), grouped(4, ".")]
}

pub struct Replacer {
    search: AhoCorasick,
    replacements: Vec<String>,
}

impl Replacer {
    /// Of names that overlap, the first and then the longest is replaced.
    pub fn replace(&self, text: &str) -> String {
        let mut places: Vec<_> = self.search.find_overlapping_iter(text).filter(|at| stands_alone(text, at)).collect();
        places.sort_by_key(|place| (place.start(), Reverse(place.end())));
        let (mut replaced, mut done) = (String::with_capacity(text.len()), 0);
        for place in places {
            let (name, alias) = (&text[place.range()], &self.replacements[place.pattern()]);
            if place.start() >= done {
                replaced
                    .extend([&text[done..place.start()], if name.eq_ignore_ascii_case(alias) { name } else { alias }]);
                done = place.end();
            }
        }
        replaced + &text[done..]
    }
}

/// An escape such as `\n` or `%2F` ends in a letter or a digit, and is no part of the name after it.
fn stands_alone(text: &str, place: &Match) -> bool {
    let (before, name, after) = (&text[..place.start()], &text[place.range()], &text[place.end()..]);
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let follows_escape = matches!(before.as_bytes(), [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _]);
    let starts = follows_escape || !(before.ends_with(is_word) && name.starts_with(is_word));
    is_hexadecimal_id(name) || starts && !(after.starts_with(is_word) && name.ends_with(is_word))
}
