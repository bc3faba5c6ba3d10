//! Which rows a reply holds, and how each is spelt: without credentials, and with its codes in plain words.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;

use foldhash::HashMap;

use super::hits::Group;
use super::origin::ShortNames;
use super::query::Query;
use super::reader::Read;
use super::record::Record;
use crate::base::text::{clip, count};
use crate::model::event::InputName;
use crate::model::zone::Zone;
use crate::policy::scrub::scrub_text;
use crate::protocol::{
    EventRow, InputReport, Inputs, List, MOST_EVENT_ROWS, PageInfo, REPLY_LIMIT, SearchReply, json_size,
};
use crate::rules::messages::{MessageRules, template};

/// More rows than this never fit an agent's reply.
const ROWS_OF_A_REPLY: usize = 80;
/// The characters that an agent gets of a text, of the text of a cited record, and of any other field.
const TEXT_CHARS: usize = 400;
const CITED_CHARS: usize = 2_000;
const FIELD_CHARS: usize = 120;

/// How the caller wants the rows.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub limit: Option<usize>,
    pub offset: Option<usize>,
    /// They are for a person, so nothing is cut.
    pub whole: bool,
    pub zone: Zone,
}

pub struct Page {
    pub items: VecDeque<EventRow>,
    pub offset: usize,
    pub total: usize,
    /// The row that was asked for, among all: the cited one, or the first from the time in question.
    pub focus: Option<usize>,
}

impl Layout {
    pub(super) fn fits_a_reply(&self) -> bool {
        self.limit.is_none() && !self.whole
    }

    /// The rows of a page. With no offset given, a third of them come before `focus`.
    pub(super) fn range(&self, total: usize, focus: Option<usize>) -> Range<usize> {
        let rows = self.limit.unwrap_or(if self.whole { usize::MAX } else { ROWS_OF_A_REPLY }).min(MOST_EVENT_ROWS);
        let near_focus = || focus.unwrap_or(0).saturating_sub(rows / 3).min(total.saturating_sub(rows));
        let start = self.offset.unwrap_or_else(near_focus);
        start..total.clamp(start, start + rows)
    }

    /// A reply with no rows yet.
    pub(super) fn reply(&self, read: &Read) -> SearchReply {
        let is_notable = |input: &&InputReport| {
            input.skipped > 0
                || [&input.problem, &input.assumed_tz, &input.assumed_year, &input.assumed_encoding]
                    .into_iter()
                    .any(Option::is_some)
        };
        let mut notable =
            Inputs { inputs: read.inputs.iter().filter(is_notable).cloned().collect(), hosts: Vec::new() };
        // A sample is a line out of its context, in which a part of a key could not be told from other text.
        notable.inputs.iter_mut().for_each(|input| input.skipped_samples.clear());
        if !self.whole {
            notable.roll_up_inputs();
        }
        let list = List { items: Vec::new(), limit: self.limit, page: PageInfo::default() };
        let (tz, inputs) = (self.zone.clone(), notable.inputs);
        SearchReply { list, offset: 0, matched: 0, folded: false, around: None, note: None, tz, inputs }
    }

    /// Puts as much of `page` into `reply` as fits.
    pub(super) fn fill(&self, mut reply: SearchReply, page: Page) -> SearchReply {
        let Page { mut items, mut offset, total, focus } = page;
        let mut size = if self.fits_a_reply() { json_size(&reply) + json_size(&items) } else { 0 };
        while size > REPLY_LIMIT && items.len() > 1 {
            let before = focus.filter(|_| self.offset.is_none()).map_or(0, |focus| focus.saturating_sub(offset));
            let from_the_front = before * 3 > items.len();
            offset += usize::from(from_the_front);
            size -= json_size(&if from_the_front { items.pop_front() } else { items.pop_back() });
        }
        let mut info = PageInfo::new(offset, items.len(), total);
        let earlier = (offset > 0 && self.offset.is_none())
            .then(|| format!("{} come earlier, from offset=0.", count(offset, "row")));
        let folded = reply.folded.then(|| {
            let records = count(reply.matched, "record");
            format!("{records} are folded by template. Keep fold=true to page, or pass fold=false for each record.")
        });
        info.hint = [info.hint, earlier, folded].into_iter().flatten().reduce(|all, more| format!("{all} {more}"));
        (reply.list.items, reply.list.page, reply.offset) = (items.into(), info, offset);
        reply
    }
}

/// Makes rows of records.
pub struct Speller<'a> {
    names: &'a [InputName],
    short_names: ShortNames<'a>,
    /// Those that have been worked out, by input.
    shortened: RefCell<HashMap<u32, InputName>>,
    query: &'a Query,
    whole: bool,
    rules: &'a MessageRules,
}

impl<'a> Speller<'a> {
    pub fn new(read: &'a Read, query: &'a Query, layout: &Layout, rules: &'a MessageRules) -> Self {
        let (names, whole) = (&read.names[..], layout.whole);
        Self { names, short_names: ShortNames::of(names), shortened: RefCell::default(), query, whole, rules }
    }

    pub fn group(&self, first: &Record, group: &Group) -> EventRow {
        let entities = Some(group.entities).filter(|entities| *entities > 1);
        EventRow { count: group.count, last_ts: group.last, entities, ..self.record(first, false) }
    }

    pub fn record(&self, record: &Record, cited: bool) -> EventRow {
        let clean =
            |text: &str, most| clip(&scrub_text(text).0, if self.whole { usize::MAX } else { most }).into_owned();
        let (name, position) = (&self.names[record.origin.input as usize], record.origin.position);
        let mut row = EventRow {
            ts: record.time,
            origin: name.cite(position),
            severity: record.severity,
            source: clean(&record.source, FIELD_CHARS),
            entity: clean(&record.entity, FIELD_CHARS),
            event_type: clean(&record.event_type, FIELD_CHARS),
            text: clean(&record.text, if cited { CITED_CHARS } else { TEXT_CHARS }),
            count: record.weight.into(),
            meaning: self.meaning(record),
            cited,
            ..EventRow::default()
        };
        if self.whole {
            let mut shortened = self.shortened.borrow_mut();
            let short = shortened.entry(record.origin.input).or_insert_with(|| self.short_names.of_input(name));
            (row.short_origin, row.marks) = (short.cite(position), self.query.marks(&row.text));
        }
        row
    }

    fn meaning(&self, record: &Record) -> Option<String> {
        let (generic, causes) = (&self.rules.generic, &self.rules.causes);
        let (text, template) = (scrub_text(&record.text).0, template(&record.text));
        let class = generic.classify(&record.source, &record.event_type, &template, record.severity);
        let mut decoders = causes.candidates(&record.source, &record.event_type, &template, &class);
        decoders.retain(|candidate| causes.get(candidate.rule).decode.is_some());
        let of_tables = causes.matches(&decoders, &text).into_iter().filter_map(|found| found.decoded());
        let decoded: indexmap::IndexSet<_> = generic.decode(&text).into_iter().chain(of_tables).collect();
        decoded
            .iter()
            .map(|code| format!("{}: {}", code.code, code.meaning))
            .reduce(|all, more| format!("{all}; {more}"))
    }
}
