//! The names or phrases that a caller asks about, and where an event mentions them.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use super::failure::{Failure, Result};

/// `esx03` for `esx03.lab.example.com`. Addresses and device ids stay whole.
pub fn short_name(name: &str) -> &str {
    match name.split_once('.') {
        Some((first, _)) if !is_device(name) && !first.bytes().all(|byte| byte.is_ascii_digit()) => first,
        _ => name,
    }
}

pub fn is_device(token: &str) -> bool {
    let prefixes = ["naa.", "eui.", "t10.", "mpx.", "uuid."];
    prefixes.iter().any(|prefix| token.len() > prefix.len() + 2 && token.starts_with(prefix))
}

/// Names match whole and in any letter case. A host matches with or without its domain.
#[derive(Clone, Debug, Default)]
pub struct Names {
    given: Vec<String>,
    spellings: Vec<Spelling>,
}

impl PartialEq for Names {
    fn eq(&self, other: &Self) -> bool {
        self.given == other.given
    }
}

#[derive(Clone, Debug)]
struct Spelling {
    literal: Regex,
    /// It stands for a name with a domain, so with another domain it is another name.
    is_short: bool,
}

impl Names {
    /// Blank names are left out.
    pub fn new(names: &[String]) -> Result<Self> {
        let given: Vec<String> = names.iter().map(|name| name.trim().to_owned()).filter(|n| !n.is_empty()).collect();
        let mut spellings = Vec::new();
        for name in &given {
            // With no digit, the first label of `storage.path.dead` or `app.example.com` is an everyday word.
            let short = Some(short_name(name))
                .filter(|short| short != name && short.contains(|c: char| c.is_ascii_digit()) && !name.contains(' '));
            for (text, is_short) in [(name.as_str(), false)].into_iter().chain(short.map(|short| (short, true))) {
                let literal = RegexBuilder::new(&regex::escape(text)).case_insensitive(true).build();
                let too_long = |_| Failure::input("A name is too long to search for.", "Give a part of it.");
                spellings.push(Spelling { literal: literal.map_err(too_long)?, is_short });
            }
        }
        Ok(Self { given, spellings })
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub fn given(&self) -> &[String] {
        &self.given
    }

    /// Whether `object`, such as an event's entity or host, is one of them.
    pub fn include(&self, object: &str) -> bool {
        self.given.iter().any(|name| {
            let pairs = [(name.as_str(), object), (short_name(name), object), (name, short_name(object))];
            pairs.into_iter().any(|(a, b)| !a.is_empty() && a.eq_ignore_ascii_case(b))
        }) || self.places(object).any(|place| place.len() == object.len())
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.places(text).next().is_some()
    }

    /// Where `text` holds one of them, other than as a part of a longer name.
    pub fn places<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let continues = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        self.spellings.iter().flat_map(move |spelling| {
            spelling.literal.find_iter(text).map(|found| found.range()).filter(move |place| {
                let (before, name, after) = (&text[..place.start], &text[place.clone()], &text[place.end..]);
                let has_domain = after.strip_prefix('.').is_some_and(|domain| domain.starts_with(continues));
                !(before.ends_with(continues) && name.starts_with(continues)
                    || after.starts_with(continues) && name.ends_with(continues)
                    || spelling.is_short && has_domain)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(name: &str) -> Names {
        Names::new(&[name.into(), " ".into()]).unwrap()
    }

    #[test]
    fn a_name_matches_whole_and_in_any_case() {
        for text in ["on WEB01.", "/vmfs/volumes/a/web01/web01.vmx", "vmm0:web01", "虚拟机web01已关闭"] {
            assert!(names("web01").occur_in(text), "{text}");
        }
        for text in ["web011", "web01-clone", "old_web01", ""] {
            assert!(!names("web01").occur_in(text), "{text}");
        }
        assert!(!names("10.0.0.1").occur_in("from 10.0.0.12 and 10 more"));
        assert!(names("Büro (alt)").include("BÜRO (ALT)"));
    }

    #[test]
    fn a_host_matches_with_or_without_its_domain_and_not_with_another() {
        let host = names("esx03.lab.example.com");
        assert!(host.include("ESX03") && host.occur_in("on esx03.") && names("esx03").include("esx03.lab.example.com"));
        assert!(!host.include("esx03.dmz.example.com") && !host.occur_in("on esx03.dmz.example.com"));
        assert!(!host.include("") && !names("app.example.com").occur_in("the app failed"));
    }
}
