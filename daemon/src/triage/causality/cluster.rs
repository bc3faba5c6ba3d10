//! Grouping observations into clusters, each with one cause.
//!
//! The strongest observation that is still free draws in all that is related to it. The best candidate among those is
//! the cause. The cluster is what that cause accounts for, and the rest is free for the next round.

use foldhash::HashMap;

use super::cause::{self, Rival};
use super::links::{Links, Outline};
use crate::base::cancel::stop_if_cancelled;
use crate::model::event::Severity;
use crate::rules::messages::{Basis, Role, Tag};
use crate::triage::objects::PARTS;
use crate::triage::observation::Observation;
use crate::triage::stream::MINUTE;
use crate::triage::topology::Place;
use crate::triage::weights::WEIGHTS;

const MOST_CLUSTERS: usize = 400;
/// How many members of one cluster are searched for relatives, and how many of one kind of evidence at one time.
const MOST_SEARCHED: usize = 300;
const MOST_SEARCHED_ALIKE: usize = 6;
/// How many observations on either side of a member in time are compared with it.
const MOST_COMPARED: usize = 5_000;

pub struct Cluster<'o, 'a> {
    /// The first thing that broke.
    pub fault: &'o Observation<'a>,
    pub rival: Option<Rival<'o, 'a>>,
    /// In time order, the fault among them.
    pub members: Vec<&'o Observation<'a>>,
}

impl<'o, 'a> Cluster<'o, 'a> {
    pub fn troubles(&self) -> impl Iterator<Item = &'o Observation<'a>> + Clone {
        self.members.iter().copied().filter(|seen| seen.class.is_trouble())
    }

    pub fn start(&self) -> i64 {
        self.members[0].start()
    }

    pub fn end(&self) -> i64 {
        self.troubles().map(Observation::end).max().unwrap_or(self.fault.end())
    }
}

/// `unusual` is in time order.
pub fn clusters<'o, 'a>(links: &Links<'_, 'a>, unusual: &'o [Observation<'a>]) -> Vec<Cluster<'o, 'a>> {
    let mut seeds: Vec<_> = (0..unusual.len()).filter(|at| is_seed(&unusual[*at])).collect();
    let rank = |at: &usize| (unusual[*at].is_decisive(), unusual[*at].strength());
    seeds.sort_by(|a, b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
    let (mut taken, mut clusters) = (vec![false; unusual.len()], Vec::new());
    let outlines: Vec<_> = unusual.iter().map(Outline::of).collect();
    let all = (unusual, &*outlines);
    let observations = |places: &[usize]| places.iter().map(|at| &unusual[*at]).collect::<Vec<_>>();
    for seed in seeds {
        while !taken[seed] && clusters.len() < MOST_CLUSTERS {
            let near = spread(all, &mut taken, seed, |from, to| links.related(from, to));
            let candidates = observations(&near);
            let fault = first_report(links, cause::rank(links, &candidates)[0].seen, &candidates);
            near.iter().for_each(|at| taken[*at] = false);
            let start = unusual.element_offset(fault).unwrap_or(seed);
            let members = observations(&spread(all, &mut taken, start, |from, to| joins(links, fault, from, to)));
            clusters.push(Cluster { fault, rival: cause::rival(links, fault, &cause::rank(links, &members)), members });
        }
    }
    clusters
}

/// The earliest of the reports of one fault. Two logs often tell of it a moment apart.
fn first_report<'o, 'a>(
    links: &Links<'_, 'a>,
    fault: &'o Observation<'a>,
    all: &[&'o Observation<'a>],
) -> &'o Observation<'a> {
    let is_the_same = |seen: &&Observation<'a>| {
        seen.evidence() == fault.evidence()
            && fault.start() - seen.start() <= WEIGHTS.simultaneous
            && links.place(seen, fault) == Place::Shared
            && !PARTS.iter().any(|kind| seen.objects.differ(&fault.objects, kind))
    };
    all.iter().copied().find(is_the_same).unwrap_or(fault)
}

fn is_seed(seen: &Observation<'_>) -> bool {
    seen.strength() >= WEIGHTS.seed || seen.is_decisive()
}

/// Takes `start` and all that `accepts` leads to from it, and returns their places in order. Faint observations join,
/// but lead to nothing. `accepts` takes only what is related.
fn spread<'a>(
    (all, outlines): (&[Observation<'a>], &[Outline]),
    taken: &mut [bool],
    start: usize,
    accepts: impl Fn(&Observation<'a>, &Observation<'a>) -> bool,
) -> Vec<usize> {
    let (mut members, mut next, mut searched) = (vec![start], 0, HashMap::<_, usize>::default());
    let mut budget = MOST_SEARCHED;
    taken[start] = true;
    while let Some(at) = members.get(next).copied().filter(|_| budget > 0) {
        let from = &all[at];
        next += 1;
        let alike = searched.entry((from.evidence(), from.start() / WEIGHTS.coincident)).or_default();
        *alike += 1;
        if *alike > MOST_SEARCHED_ALIKE || (at != start && !is_seed(from)) {
            continue;
        }
        stop_if_cancelled();
        budget -= 1;
        let first = all.partition_point(|seen| seen.start() < from.start() - 3 * WEIGHTS.wait_on_same_object);
        let last = all.partition_point(|seen| {
            seen.start() <= from.recovered_at().unwrap_or(from.end()) + WEIGHTS.wait_on_same_object
        });
        for other in first.max(at.saturating_sub(MOST_COMPARED))..last.min(at + MOST_COMPARED) {
            if !taken[other] && outlines[at].may_be_related(&outlines[other]) && accepts(from, &all[other]) {
                taken[other] = true;
                members.push(other);
            }
        }
    }
    members.sort_unstable();
    members
}

/// Whether `other` belongs to the failure that `fault` began, by way of its member `member`.
fn joins(links: &Links<'_, '_>, fault: &Observation<'_>, member: &Observation<'_>, other: &Observation<'_>) -> bool {
    if !links.related(member, other) {
        return false;
    }
    if other.is_measured_fault() && other.class.category != fault.class.category {
        return links.explains(member, other) > 0.0;
    }
    let place = links.place(member, other);
    let together = (other.start() - member.start()).abs() <= WEIGHTS.coincident;
    // Without a background, an unknown line beside a known failure is ordinary chatter unless it is a real error.
    if fault.class.basis >= Basis::Code && other.class.basis < Basis::Code && !other.has_background {
        let is_an_error = other.in_excerpt || other.burst.stream.kind.severity >= Severity::Warning;
        let is_earlier = other.start() < fault.start() - MINUTE;
        if !other.is_grave() && (!is_an_error || is_earlier || !other.class.is_trouble()) {
            return false;
        }
    }
    if other.start() < fault.start() - WEIGHTS.simultaneous {
        // What came before the cause moves the onset, so it needs a shared object or to have come at the same time.
        let same_part = other.class.category == fault.class.category || links.explains(other, member) > 0.0;
        let is_sibling = other.evidence() == member.evidence() && other.recovery.is_none();
        return match place {
            Place::Shared => other.class.is_trouble() || together || same_part,
            Place::Open => {
                other.class.is_trouble() && (together || is_sibling || same_part && !other.objects.has_host())
            }
            Place::Apart => together && (is_sibling || same_part),
        };
    }
    // A known fault, or known trouble on another host, stays out unless this failure accounts for it or it struck the
    // same object at once.
    let elsewhere = links.place(fault, other) == Place::Apart;
    let stands_alone = other.is_grave() && !other.has(Tag::Hindsight) && (other.is(Role::Fault) || elsewhere);
    let accounted_for = links.explains(member, other) > 0.0
        || other.evidence() == member.evidence()
        || (place == Place::Shared && (together || other.class.category == member.class.category));
    other.class.is_trouble() && (!stands_alone || accounted_for)
}
