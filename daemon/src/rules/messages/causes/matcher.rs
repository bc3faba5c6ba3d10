//! A compiled regular expression, and the caches that its searches need.
//!
//! The regex crate keeps a cache for each of up to nine threads that have ever searched. A daemon starts new threads
//! for every call, so here the caches belong to no thread, and there are only as many as were in use at one time.

use std::ops::Range;
use std::sync::Mutex;

use regex_automata::meta::{Cache, Regex};
use regex_automata::util::captures::Captures;
use regex_automata::util::iter::Searcher;
use regex_automata::util::syntax;
use regex_automata::{Input, PatternID};

use crate::base::cancel::stop_if_cancelled;
use crate::base::sync::lock;

/// The most memory that one compiled pattern may take. Matching time is linear in that and in the text.
const SIZE_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub struct CacheLimits {
    /// How many bytes of states one cache may hold.
    pub bytes: usize,
    /// How many caches are kept between searches.
    pub kept: usize,
}

#[derive(Debug)]
pub struct Matcher {
    regex: Regex,
    #[expect(clippy::vec_box, reason = "a cache is large, and is moved twice for each search")]
    idle: Mutex<Vec<Box<Cache>>>,
    kept: usize,
}

impl Matcher {
    pub fn new(source: &str, syntax: syntax::Config, limits: CacheLimits) -> Result<Self, String> {
        let config =
            Regex::config().utf8_empty(false).nfa_size_limit(Some(SIZE_LIMIT)).hybrid_cache_capacity(limits.bytes);
        match Regex::builder().configure(config).syntax(syntax).build(source) {
            Ok(regex) => Ok(Self { regex, idle: Mutex::default(), kept: limits.kept }),
            Err(error) => Err(match (error.syntax_error(), error.size_limit()) {
                (Some(mistake), _) => mistake.to_string(),
                (_, Some(limit)) => format!("it would take more than {limit} bytes"),
                _ => error.to_string(),
            }),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.with_cache(|cache| self.regex.is_match_with(cache, &Input::new(text)))
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        Some(self.with_cache(|cache| self.regex.search_with(cache, &Input::new(text)))?.range())
    }

    /// The captures of each match that overlaps no earlier one.
    pub fn captures(&self, text: &str) -> impl Iterator<Item = Captures> {
        let search = |input: &Input<'_>, found: &mut Captures| {
            self.with_cache(|cache| self.regex.search_captures_with(cache, input, found));
            Ok(())
        };
        Searcher::new(Input::new(text)).into_captures_iter(self.regex.create_captures(), search).infallible()
    }

    pub fn capture_names(&self) -> impl Iterator<Item = &str> {
        self.regex.group_info().pattern_names(PatternID::ZERO).flatten()
    }

    /// Every search begins here, so however many patterns a record needs, a cancelled call waits for only one.
    fn with_cache<T>(&self, search: impl FnOnce(&mut Cache) -> T) -> T {
        stop_if_cancelled();
        let idle = lock(&self.idle).pop();
        let mut cache = idle.unwrap_or_else(|| Box::new(self.regex.create_cache()));
        let found = search(&mut cache);
        let mut idle = lock(&self.idle);
        if idle.len() < self.kept {
            idle.push(cache);
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cancel::Cancellation;

    fn matcher() -> Matcher {
        Matcher::new(r"vmnic(?<n>\d)", syntax::Config::new(), CacheLimits { bytes: 1 << 16, kept: 2 }).unwrap()
    }

    #[test]
    fn caches_do_not_pile_up_with_threads() {
        let matcher = matcher();
        for _ in 0..10 {
            std::thread::scope(|scope| drop(scope.spawn(|| assert!(matcher.is_match("vmnic1")))));
        }
        assert_eq!(lock(&matcher.idle).len(), 1);
        let three_at_once = || matcher.with_cache(|_| matcher.with_cache(|_| matcher.find("a vmnic1")));
        assert_eq!((three_at_once(), lock(&matcher.idle).len()), (Some(2..8), 2));
    }

    #[test]
    fn a_cancelled_call_begins_no_further_search() {
        let (matcher, cancellation) = (matcher(), Cancellation::default());
        let mut found = matcher.captures("vmnic1 vmnic2");
        assert_eq!(cancellation.run(|| found.next().is_some()), Some(true));
        cancellation.cancel();
        assert_eq!(cancellation.run(|| found.next().is_some()), None);
        assert_eq!(cancellation.run(|| matcher.is_match("vmnic1")), None);
    }
}
