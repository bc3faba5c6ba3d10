//! Describing, searching and reading the knowledge library.

use super::Call;
use super::call::stated;
use crate::base::text::{count, excerpt, prefix};
use crate::grading::applies::{Answer as Fit, Checker};
use crate::library::Library;
use crate::library::offer::{Finder, Offer, trouble_of};
use crate::library::parse::{FORMATS, NEEDS_CONVERSION};
use crate::model::case_id::CaseId;
use crate::model::failure::Result;
use crate::model::knowledge::{Entry, SECTIONS};
use crate::protocol::*;

/// How many bytes of an entry's text make a page.
const BODY_PAGE: usize = 7000;

/// The library, as seen from a case's versions if there is a case.
struct Entries<'a> {
    library: &'a Library,
    checker: Option<Checker<'a>>,
}

impl Entries<'_> {
    fn decisive(&self, entry: &Entry) -> Option<bool> {
        self.checker.as_ref().map(|checker| self.library.is_decisive(entry, checker))
    }

    fn row(&self, entry: &Entry) -> EntryRow {
        EntryRow {
            entry_id: entry.id.clone(),
            source: entry.source.clone(),
            path: entry.path.display().to_string(),
            decisive_here: self.decisive(entry),
            why: self.checker.as_ref().map(|checker| match self.library.is_ambiguous(entry) {
                true => "Other entries have the same id, so a citation of it is ambiguous.".into(),
                false => checker.explain(entry).why,
            }),
        }
    }

    /// At most `bytes` of an entry's text, from the character at `offset`.
    fn read(&self, name: &str, offset: usize, bytes: usize) -> Result<EntryText> {
        let entry = self.library.entry(name)?;
        let text = self.library.read(entry)?;
        let rest = &text[prefix(&text, offset).len()..];
        let body = &rest[..rest.floor_char_boundary(bytes)];
        let next_offset = (body.len() < rest.len()).then(|| offset + body.chars().count());
        Ok(EntryText { row: self.row(entry), title: entry.title.clone(), body: body.into(), next_offset })
    }
}

pub fn get(call: &mut Call, args: KnowledgeArgs) -> Result<KnowledgeReply> {
    let Paging { limit, offset } = args.paging;
    let case = args.case_id.as_ref().map(|id| call.live.view(&CaseId::parse(id)?)?.case.clone()).transpose()?;
    call.live.home.require()?;
    let library = call.live.library();
    let checker = case.as_ref().map(|case| Checker::new(&case.scope.product_versions));
    let entries = Entries { library: &library, checker };
    let decisive = entries.checker.as_ref().map(|checker| library.decisive(checker));
    let mut reply = KnowledgeReply {
        library: overview(&library),
        case_id: args.case_id,
        decisive_here: decisive.as_ref().map(ExactSizeIterator::len),
        ..KnowledgeReply::default()
    };
    if let Some(name) = stated(&args.entry_id) {
        reply.entry = Some(entries.read(name, offset, if call.meta.whole { usize::MAX } else { BODY_PAGE })?);
    } else if let Some(query) = stated(&args.query) {
        let found = call.live.search.find(&library, query, offset..offset + limit)?;
        reply.page = Some(PageInfo::new(offset, found.hits.len(), found.total));
        let rows = found.hits.into_iter().map(|hit| EntryMatch {
            decisive_here: entries.decisive(&hit.entry),
            entry_id: hit.entry.id,
            title: hit.entry.title,
            snippet: hit.snippet,
        });
        reply.matches = Some(rows.collect());
    } else if let Some(decisive) = decisive {
        let others = library.entries().filter(|entry| entries.decisive(entry) == Some(false));
        let rows: Vec<_> = decisive.chain(others).skip(offset).take(limit).map(|entry| entries.row(entry)).collect();
        (reply.page, reply.applicable) = (Some(PageInfo::new(offset, rows.len(), library.len())), Some(rows));
    }
    Ok(reply)
}

/// Adds to a triage the entries that know its messages, unless the caller may not read the library.
pub fn offer(call: &Call, triage: &mut Triage, versions: &Versions) {
    let shown = trouble_of(triage);
    if shown.is_empty() {
        return;
    }
    let library = call.live.library();
    if library.len() == 0 || !(call.allows)(KnowledgeArgs::TOOL) {
        return;
    }
    let checker = Checker::new(versions);
    let may_fit = |entry: &Entry| checker.answer(entry) != Fit::No;
    let row = |Offer { entry, found_by, message }| OfferedEntry {
        entry_id: entry.id.clone(),
        title: entry.title.clone(),
        found_by,
        text: excerpt(message, 160),
        versions_fit: checker.answer(entry) == Fit::Yes,
    };
    let finder = Finder { library: &library, search: &call.live.search, wanted: &may_fit };
    match finder.knowing(&shown) {
        Ok(offers) => triage.knowledge = offers.into_iter().map(row).collect(),
        Err(failure) => triage.warnings.push(format!("The knowledge library was not searched. {}", failure.message)),
    }
}

fn overview(library: &Library) -> LibraryOverview {
    let owned = |texts: &[&str]| texts.iter().copied().map(String::from).collect();
    let formats = FORMATS.map(|(_, format)| FileFormat {
        extensions: owned(format.extensions),
        how_metadata_travels: format.how_metadata_travels.into(),
        note: format.note.into(),
    });
    let mut note =
        "Search only suggests. An entry decides a case when it is cited and its applies_to matches the versions."
            .to_owned();
    if let guessed @ [first, ..] = library.guessed() {
        let files = count(guessed.len(), "file");
        note += &format!(" The encoding of {files} was guessed, so letters may be wrong. The first is {first}.");
    }
    LibraryOverview {
        root: library.root().display().to_string(),
        sections: owned(&SECTIONS),
        entries: library.len(),
        with_applies_to: library.with_applies_to(),
        by_source: library.by_source().clone(),
        unreadable: library.unreadable().into(),
        unsupported: library.unsupported().into(),
        duplicate_ids: library.duplicate_ids().into(),
        problems_total: library.unreadable().len() + library.unsupported().len() + library.duplicate_ids().len(),
        formats: formats.into(),
        needs_conversion: owned(NEEDS_CONVERSION),
        note,
    }
}
