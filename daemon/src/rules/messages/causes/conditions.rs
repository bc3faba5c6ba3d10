//! What the result of searching one record depends on, besides the record's layout.
//!
//! Two records have the same layout if they differ only in which digits they hold. Most patterns cannot tell such
//! records apart, so one search serves all of them for as long as the few conditions here hold.

use std::ops::Range;

use super::pattern::Pattern;
use super::schema::Limit;

enum Condition<'r> {
    /// A decoder looked up this code.
    Code(Range<usize>, Box<[u8]>),
    /// A captured number was, or was not, within a limit.
    Within(Range<usize>, &'r Limit, bool),
    /// A pattern that spells out a number was first found here.
    Found(&'r Pattern, Option<Range<usize>>),
}

#[derive(Default)]
pub struct Conditions<'r> {
    all: Vec<Condition<'r>>,
    /// A decoder read the whole record.
    is_unique: bool,
}

impl<'r> Conditions<'r> {
    /// Whether a search of `text`, which has the layout of the one that was searched, would end the same way.
    pub fn hold_for(&self, text: &str) -> bool {
        self.all.iter().all(|condition| match condition {
            Condition::Code(place, code) => text.as_bytes().get(place.clone()) == Some(code),
            Condition::Within(place, limit, held) => {
                text.get(place.clone()).is_some_and(|v| limit.holds_for(v) == *held)
            }
            Condition::Found(pattern, place) => pattern.find(text) == *place,
        })
    }

    /// Forgets the patterns that no digits could make match in the layout of `text`. That is slow the first time.
    pub fn forget_hopeless(&mut self, text: &str) {
        self.all
            .retain(|condition| !matches!(condition, Condition::Found(pattern, None) if !pattern.fits_layout(text)));
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn can_hold_again(&self) -> bool {
        !self.is_unique
    }

    /// Whether `pattern` is in `text`.
    pub(super) fn search(&mut self, pattern: &'r Pattern, text: &str) -> bool {
        if !pattern.depends_on_digits() {
            return pattern.is_match(text);
        }
        let place = pattern.find(text);
        self.all.push(Condition::Found(pattern, place.clone()));
        place.is_some()
    }

    /// Whether the number at `place` is within `limit`.
    pub(super) fn compare(&mut self, limit: &'r Limit, text: &str, place: Range<usize>) -> bool {
        let held = text.get(place.clone()).is_some_and(|value| limit.holds_for(value));
        self.all.push(Condition::Within(place, limit, held));
        held
    }

    pub(super) fn note_code(&mut self, text: &str, place: Range<usize>) {
        self.all.push(Condition::Code(place.clone(), text.as_bytes()[place].into()));
    }

    pub(super) fn note_whole_record(&mut self) {
        self.is_unique = true;
    }
}
