//! One regular expression of a rule, compiled when a message first needs it.

use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::util::syntax;
use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, Hir, HirKind};

use super::matcher::{CacheLimits, Matcher};

/// The default size of the regex crate, for each thread of a triage.
const USUAL_CACHES: CacheLimits = CacheLimits { bytes: 2 << 20, kept: 8 };

#[derive(Debug)]
pub struct Pattern {
    pub source: String,
    compiled: OnceLock<Result<Matcher, String>>,
    caches: OnceLock<CacheLimits>,
    depends_on_digits: OnceLock<bool>,
    with_any_digits: OnceLock<Option<Matcher>>,
}

impl Pattern {
    pub fn new(source: String) -> Self {
        let (compiled, caches, depends_on_digits, with_any_digits) = Default::default();
        Self { source, compiled, caches, depends_on_digits, with_any_digits }
    }

    /// It has no effect once the pattern is compiled.
    pub fn limit_caches(&self, limits: CacheLimits) {
        let _ = self.caches.set(limits);
    }

    fn caches(&self) -> CacheLimits {
        *self.caches.get_or_init(|| USUAL_CACHES)
    }

    fn syntax(&self) -> syntax::Config {
        // Unicode classes are slow to compile, so only a pattern that holds other letters gets them.
        let letters = syntax::Config::new().utf8(false).unicode(!self.source.is_ascii());
        letters.case_insensitive(true).dot_matches_new_line(true).multi_line(true)
    }

    pub fn matcher(&self) -> Result<&Matcher, &String> {
        let compile = || Matcher::new(&with_any_spacing(&self.source), self.syntax(), self.caches());
        self.compiled.get_or_init(compile).as_ref()
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.matcher().is_ok_and(|matcher| matcher.is_match(text))
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.matcher().ok()?.find(text)
    }

    /// Whether it could tell two records of one layout apart. In doubt it could: any digit counts, but for those of
    /// `0-9`, of a count of repeats, and of a short hexadecimal code, which a template keeps.
    pub fn depends_on_digits(&self) -> bool {
        *self.depends_on_digits.get_or_init(|| {
            let mut rest = self.source.as_str();
            while let Some(at) = rest.find(|c: char| c.is_ascii_digit() || c == '{') {
                let Some(after) = after_indifferent_digits(&rest[at..]) else { return true };
                rest = after;
            }
            false
        })
    }

    /// False if it matches no text that differs from this one only in its hexadecimal digits.
    pub fn fits_layout(&self, text: &str) -> bool {
        let compile = || {
            let relaxed = with_any_digits(&syntax::parse_with(&with_any_spacing(&self.source), &self.syntax()).ok()?);
            Matcher::new(&relaxed.to_string(), syntax::Config::new().utf8(false), self.caches()).ok()
        };
        self.with_any_digits.get_or_init(compile).as_ref().is_none_or(|matcher| matcher.is_match(text))
    }

    pub fn capture_names(&self) -> impl Iterator<Item = &str> {
        self.matcher().into_iter().flat_map(Matcher::capture_names)
    }
}

/// The pattern that takes any hexadecimal digit wherever `hir` takes one.
fn with_any_digits(hir: &Hir) -> Hir {
    let ranges = [(b'0', b'9'), (b'A', b'F'), (b'a', b'f')].map(|(first, last)| ClassBytesRange::new(first, last));
    let digit = || Hir::class(Class::Bytes(ClassBytes::new(ranges)));
    let takes_a_digit = |class: &Class| {
        b"0123456789abcdefABCDEF".iter().any(|digit| match class {
            Class::Bytes(class) => class.iter().any(|range| (range.start()..=range.end()).contains(digit)),
            Class::Unicode(class) => {
                class.iter().any(|range| (range.start()..=range.end()).contains(&char::from(*digit)))
            }
        })
    };
    match hir.kind() {
        HirKind::Literal(literal) => {
            let relaxed = |byte: &u8| if byte.is_ascii_hexdigit() { digit() } else { Hir::literal([*byte]) };
            Hir::concat(literal.0.iter().map(relaxed).collect())
        }
        HirKind::Class(class) if takes_a_digit(class) => Hir::alternation(vec![hir.clone(), digit()]),
        HirKind::Repetition(repetition) => Hir::repetition(repetition.with(with_any_digits(&repetition.sub))),
        HirKind::Capture(capture) => with_any_digits(&capture.sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(with_any_digits).collect()),
        HirKind::Alternation(branches) => Hir::alternation(branches.iter().map(with_any_digits).collect()),
        HirKind::Class(_) | HirKind::Empty | HirKind::Look(_) => hir.clone(),
    }
}

/// What follows the `{1,4}`, `0-9` or short code that `source` starts with.
fn after_indifferent_digits(source: &str) -> Option<&str> {
    const LONGEST_CODE: usize = 3;
    if let Some(count) = source.strip_prefix('{') {
        let after = count.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        return Some(after.strip_prefix('}').unwrap_or(count));
    }
    let Some(code) = source.strip_prefix("0x") else { return source.strip_prefix("0-9") };
    let after = code.trim_start_matches(|c: char| c.is_ascii_hexdigit());
    let digits = code.len() - after.len();
    let is_short =
        |choice: &str| digits + choice.len() <= LONGEST_CODE && choice.chars().all(|c| c.is_ascii_hexdigit());
    let rest = if let Some((choices, rest)) = after.strip_prefix("(?:").and_then(|group| group.split_once(')')) {
        choices.split('|').all(is_short).then_some(rest)?
    } else if let Some((class, rest)) = after.strip_prefix('[').and_then(|class| class.split_once(']')) {
        (digits == 0 && class.starts_with("0-9") || is_short("0") && !rest.starts_with(['{', '['])).then_some(rest)?
    } else {
        is_short("").then_some(after)?
    };
    Some(rest)
}

/// Makes each run of spaces outside a character class match any white space.
fn with_any_spacing(source: &str) -> String {
    let (mut pattern, mut classes, mut previous) = (String::new(), 0usize, '\0');
    for c in source.chars() {
        let escaped = previous == '\\';
        match c {
            ' ' if !escaped && classes == 0 => pattern += if previous == ' ' { "" } else { r"(?:\s+)" },
            _ => pattern.push(c),
        }
        match c {
            '[' if !escaped => classes += 1,
            ']' if !escaped => classes = classes.saturating_sub(1),
            _ => {}
        }
        previous = if escaped { '\0' } else { c };
    }
    pattern
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_line_breaks_do_not_matter() {
        let pattern = Pattern::new(r"link  ?down[ :]on\[.*\] x".into());
        assert!(pattern.is_match("LINK\n down on[a\nb]\tx") && pattern.is_match("linkdown:on[] x"));
        assert!(!pattern.is_match("link down\non[] x"));
    }

    #[test]
    fn a_number_in_a_pattern_is_noticed() {
        let depends = |source: &str| Pattern::new(source.into()).depends_on_digits();
        for source in ["error 1603", "status 0xbad0014", "0x(?:1|bad0001)", r"[1-9]\d*", "0x8[0-7]{7}", "x{1603"] {
            assert!(depends(source), "{source}");
        }
        assert!(!depends(r"Cmd 0x(?:85|4d).{0,80}? H:0x[1-9] D:0x2\b from 0x[0-9a-f]{8} \d{4,}"));
    }

    #[test]
    fn a_layout_fits_if_some_digits_would_match_in_it() {
        let pattern = Pattern::new(r"failed.{0,20}\b(?<code>bad0[01]\d\d|1603)\b".into());
        assert!(pattern.fits_layout("Failed with 9c12345") && pattern.fits_layout("failed: 2718"));
        assert!(!pattern.fits_layout("failed with 27182") && !pattern.fits_layout("2718 failed"));
    }

    #[test]
    fn a_pattern_that_would_take_much_memory_is_refused() {
        assert!(Pattern::new("(?:.{1000}){1000}".into()).matcher().is_err());
    }
}
