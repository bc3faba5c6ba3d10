//! What the caller says of the trouble: when it was, whom it struck, and what not to blame.

use super::names::Names;
use super::period::{Around, Period};
use super::zone::Zone;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steering {
    /// `since` and `until`: nothing outside is told.
    pub window: Period,
    /// What is nearest to it comes first.
    pub around: Option<Around>,
    /// Only what names one of them is told.
    pub about: Names,
    /// Names, rule ids and phrases that are not to be blamed.
    pub ignore: Names,
    pub scope: CaseScope,
    /// That of the times in sentences.
    pub zone: Zone,
}

/// What a case says that it is about. What fits comes first, and the rest is still told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseScope {
    pub window: Period,
    pub objects: Names,
}
