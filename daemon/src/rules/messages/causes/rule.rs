//! Matching one rule against one record.

use std::ops::Range;

use super::conditions::Conditions;
use super::pattern::Pattern;
use super::schema::Rule;
use crate::rules::messages::captures::{Captures, is_number};
use crate::rules::messages::codes;
use crate::rules::messages::generic::negates;

/// The most places in one record at which a pattern is tried.
const MOST_TRIES: usize = 16;

/// One list of patterns in a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Match,
    With(u8),
    Without(u8),
    Ends,
}

impl Rule {
    pub(super) fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let (with, without) = (0..self.with.len() as u8, 0..self.without.len() as u8);
        [Part::Match].into_iter().chain(with.map(Part::With)).chain(without.map(Part::Without)).chain([Part::Ends])
    }

    pub(super) fn patterns(&self, part: Part) -> &[Pattern] {
        match part {
            Part::Match => &self.patterns,
            Part::With(at) => &self.with[usize::from(at)].patterns,
            Part::Without(at) => &self.without[usize::from(at)].patterns,
            Part::Ends => &self.ends,
        }
    }

    /// The patterns as they were written.
    pub fn sources(&self, part: Part) -> Vec<String> {
        self.patterns(part).iter().map(|pattern| pattern.source.clone()).collect()
    }

    pub(super) fn programs(&self, part: Part) -> &[String] {
        match part {
            Part::Match => &self.program,
            Part::With(at) => &self.with[usize::from(at)].program,
            Part::Without(at) => &self.without[usize::from(at)].program,
            Part::Ends => &[],
        }
    }

    /// Whether it holds depends on other records.
    pub fn needs_context(&self) -> bool {
        self.count.is_some() || !self.without.is_empty() || self.with.iter().any(|nearby| !nearby.optional)
    }

    pub fn has_an_ending(&self) -> bool {
        !self.ends.is_empty()
    }

    /// It asks for more than a pattern, and so knows more than a rule that does not.
    pub(super) fn has_conditions(&self) -> bool {
        self.count.is_some() || !self.limits.is_empty() || self.with.iter().any(|nearby| !nearby.optional)
    }

    /// Whether a capture tells one object from another.
    pub fn identifies(&self, name: &str, value: &str) -> bool {
        !is_number(value) || self.identifies_by_number(name)
    }

    /// A number does only if it is a code, or ties two of the rule's records together.
    pub fn identifies_by_number(&self, name: &str) -> bool {
        let captures_it = |part: &Part| self.patterns(*part).iter().any(|p| p.source.contains(&format!("<{name}>")));
        let ties_records = !(self.with.is_empty() && self.without.is_empty() && self.ends.is_empty());
        self.decode.is_some() || ties_records && self.parts().filter(captures_it).count() > 1
    }

    /// What the patterns of `part` capture in `text`, if any matches. Of two values for a name, the first comes first.
    pub fn captures(&self, part: Part, text: &str) -> Option<Captures> {
        let tried = |nth| self.try_pattern(part, nth, text, &mut Conditions::default());
        let all = (0..self.patterns(part).len()).filter_map(tried).map(|(captures, _)| captures);
        all.reduce(|earlier, later| [earlier, later].concat())
    }

    /// The captures of one pattern, and their places in `text`.
    pub(super) fn try_pattern<'r>(
        &'r self,
        part: Part,
        nth: usize,
        text: &str,
        conditions: &mut Conditions<'r>,
    ) -> Option<(Captures, Vec<Range<usize>>)> {
        let pattern = &self.patterns(part)[nth];
        let matcher = pattern.matcher().ok().filter(|_| conditions.search(pattern, text))?;
        if part == Part::Match && self.unless.iter().any(|pattern| conditions.search(pattern, text)) {
            return None;
        }
        let mut tries = matcher.captures(text).take(MOST_TRIES);
        tries.find_map(|found| {
            let named = matcher.capture_names().filter_map(|name| Some((name, found.get_group_by_name(name)?.range())));
            let (mut captures, places): (Captures, Vec<_>) =
                named.filter_map(|(name, place)| capture(name, text, place)).unzip();
            if part != Part::Match {
                return Some((captures, places));
            }
            let before = &text.as_bytes()[..found.get_match()?.start()];
            (!(before.ends_with(b" ") && negates(before.rsplit(|byte| *byte == b' ').skip(1)))).then_some(())?;
            let place_of = |name: &str| Some(places[captures.iter().position(|(own, _)| own == name)?].clone());
            for (name, limit) in &self.limits {
                conditions.compare(limit, text, place_of(name)?).then_some(())?;
            }
            if let Some(decoder) = &self.decode {
                match place_of("code").filter(|_| !codes::is_built_in(decoder)) {
                    Some(place) => conditions.note_code(text, place),
                    None => conditions.note_whole_record(),
                }
                codes::decode(decoder, text, &mut captures)?;
            }
            Some((captures, places))
        })
    }
}

/// A name and its value without the space round it, and the place of that value. None if it is blank.
fn capture(name: &str, text: &str, place: Range<usize>) -> Option<((String, String), Range<usize>)> {
    let whole = String::from_utf8_lossy(&text.as_bytes()[place.clone()]);
    let (start, end) = (whole.len() - whole.trim_start().len(), whole.len() - whole.trim_end().len());
    let value = Some(whole.trim()).filter(|value| !value.is_empty())?;
    Some(((name.to_owned(), value.to_owned()), place.start + start..place.end - end))
}
