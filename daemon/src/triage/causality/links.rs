//! Whether one observation can account for another: through a shared object, while it lasts, along a dependency.

use foldhash::HashSet;

use crate::model::category::Category;
use crate::rules::messages::{Impact, Reach, Role, Tag};
use crate::triage::baseline::SHORT_INPUT;
use crate::triage::context::AnalysisContext;
use crate::triage::observation::Observation;
use crate::triage::stream::{HOUR, MINUTE, SLOT};
use crate::triage::topology::Place;
use crate::triage::weights::WEIGHTS;

/// An unknown message that drags on is taken for part of a failure only for this long after it began.
const LONGEST_UNKNOWN: i64 = 30 * MINUTE;

/// Enough of an observation to see, without looking at it, that it is not related to most others.
#[derive(Clone, Copy)]
pub struct Outline {
    start: i64,
    /// After this it has no effect on an object that it does not name.
    felt_elsewhere_until: Option<i64>,
    key_bits: u64,
}

impl Outline {
    pub fn of(seen: &Observation<'_>) -> Self {
        // What a log that names no host says may be about any object in that log.
        let felt_elsewhere_until = match seen.objects.from_unnamed_log {
            true => None,
            false => Some(seen.end().min(seen.start() + LONGEST_UNKNOWN) + WEIGHTS.wait_elsewhere),
        };
        Self { start: seen.start(), felt_elsewhere_until, key_bits: seen.objects.key_bits }
    }

    /// False only if `Links::related` is.
    pub fn may_be_related(&self, other: &Self) -> bool {
        let ends = self.felt_elsewhere_until.zip(other.felt_elsewhere_until);
        self.key_bits & other.key_bits != 0
            || ends.is_none_or(|(ours, theirs)| other.start <= ours && self.start <= theirs)
    }
}

pub struct Links<'c, 'a> {
    pub context: &'c AnalysisContext<'a>,
    /// How near an unknown error, and a plain statement, must be to other trouble for that not to be chance.
    trouble_window: i64,
    statement_window: i64,
}

impl<'c, 'a> Links<'c, 'a> {
    /// The more often this input shows something new, the narrower the windows.
    pub fn new(context: &'c AnalysisContext<'a>, unusual: &[Observation<'_>]) -> Self {
        let window = |trouble: bool| {
            let of_sort = unusual.iter().filter(|seen| !seen.is_grave() && seen.class.is_trouble() == trouble);
            let busy_slots = of_sort.map(|seen| seen.start().div_euclid(SLOT)).collect::<HashSet<_>>().len() as i64;
            if context.span.length() < SHORT_INPUT && busy_slots <= 6 && trouble {
                return 10 * MINUTE;
            }
            // One chance in seven that something unrelated falls in the window. About four slots are the incident's own.
            (context.span.length() / 7 / (busy_slots - 4).max(1)).clamp(2 * MINUTE, HOUR)
        };
        Self { context, trouble_window: window(true), statement_window: window(false) }
    }

    pub fn place(&self, a: &Observation<'_>, b: &Observation<'_>) -> Place {
        self.context.topology.place(a, b)
    }

    /// How long after other trouble `seen` may come, or other trouble after it.
    pub fn patience(&self, seen: &Observation<'_>, place: Place) -> i64 {
        let window = match (seen.is_grave(), seen.class.is_trouble()) {
            (true, _) => WEIGHTS.wait_on_same_object,
            (_, true) => self.trouble_window,
            _ => self.statement_window,
        };
        if place == Place::Shared { window } else { window.min(WEIGHTS.wait_elsewhere) }
    }

    /// Whether `later` began while `earlier` could still have an effect.
    fn in_time(&self, earlier: &Observation<'_>, later: &Observation<'_>, place: Place) -> bool {
        let (shortest, longest) = WEIGHTS.aftermath;
        let lasts = earlier.is_grave() && place == Place::Shared;
        let end = if lasts { earlier.end() } else { earlier.end().min(earlier.start() + LONGEST_UNKNOWN) };
        // Lesser trouble on one host is everywhere, so it is tied to another object only if they came together.
        let is_lesser = earlier.class.impact < Impact::Serious && earlier.objects.has_host();
        let wait = match is_lesser && place != Place::Shared && later.objects.subject().is_some() {
            true => WEIGHTS.coincident,
            false => self.patience(earlier, place).min(self.patience(later, place)),
        };
        let over = earlier.recovered_at().filter(|_| !later.has(Tag::Hindsight));
        let until = match over.map(|over| over + (over - earlier.start()).clamp(shortest, longest)) {
            Some(over) if lasts => over,
            Some(over) => over.min(end + wait),
            None => end + wait,
        };
        later.start() <= until
    }

    /// Whether trouble in the first one's component can show in the second's, on this estate.
    pub fn reach(&self, upstream: &Observation<'_>, downstream: &Observation<'_>) -> Reach {
        let Some((up, down)) = upstream.class.component.zip(downstream.class.component) else { return Reach::Never };
        let components = &self.context.rules.components;
        let network_to_storage =
            components.get(up).category == Category::Network && components.get(down).category == Category::Storage;
        if network_to_storage && self.context.topology.is_off_the_network(downstream) {
            return Reach::Never;
        }
        components.reach(up, down)
    }

    /// How well `cause` accounts for `effect`, from 0 for not at all to 1.
    pub fn explains(&self, cause: &Observation<'_>, effect: &Observation<'_>) -> f64 {
        let (reach, place) = (self.reach(cause, effect), self.place(cause, effect));
        // A program often reports that it failed before another logs why.
        let may_trail = cause.is_grave() && cause.is(Role::Fault) && effect.is(Role::Symptom) && place == Place::Shared;
        let in_order =
            cause.start() <= effect.start() + if may_trail { WEIGHTS.coincident } else { WEIGHTS.simultaneous };
        let in_time = match cause.has(Tag::Hindsight) {
            true if !in_order => self.in_time(effect, cause, place),
            _ => in_order && self.in_time(cause, effect, place),
        };
        let leaves_its_host = || {
            let shows_everywhere = effect.component.is_some_and(|component| component.clustered);
            !cause.component.is_some_and(|component| component.local)
                || (shows_everywhere && cause.class.impact >= Impact::Serious)
        };
        let by_place = match place {
            Place::Shared => 1.0,
            Place::Open => 0.7,
            Place::Apart
                if reach == Reach::Surely && leaves_its_host() && cause.class.component != effect.class.component =>
            {
                0.4
            }
            Place::Apart => 0.0,
        };
        match reach {
            Reach::Surely if in_time => by_place,
            Reach::Maybe if in_time && !effect.is_measured_fault() => 0.8 * by_place,
            _ => 0.0,
        }
    }

    /// Whether two observations are parts of one failure, whichever is the cause.
    pub fn related(&self, a: &Observation<'_>, b: &Observation<'_>) -> bool {
        let order = a.start().cmp(&b.start()).then_with(|| a.first().cmp(&b.first()));
        let (earlier, later) = if order.is_le() { (a, b) } else { (b, a) };
        let place = self.place(a, b);
        let together = later.start() - earlier.start() <= WEIGHTS.coincident;
        if !self.in_time(earlier, later, place) {
            return false;
        }
        let unplaced = !a.class.certain || !b.class.certain;
        let alike = a.class.category == b.class.category;
        let is_report = later.has(Tag::Hindsight) || later.is(Role::Reaction);
        let by_circumstance = match place {
            _ if !alike && (a.is_measured_fault() || b.is_measured_fault()) => false,
            Place::Shared => together || unplaced || alike || is_report || self.reach(later, earlier) > Reach::Never,
            Place::Open => together || alike || (unplaced && a.class.is_trouble() && b.class.is_trouble()),
            Place::Apart => a.evidence() == b.evidence() || (together && alike),
        };
        by_circumstance || self.explains(earlier, later) > 0.0 || self.explains(later, earlier) > 0.0
    }
}
