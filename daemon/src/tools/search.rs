//! The lines themselves, from files or from a case's evidence.

use std::path::Path;
use std::sync::Arc;

use super::Call;
use super::call::stated;
use crate::ingest::{self, InputReport, ReadOptions, Source};
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::event::EventSink;
use crate::model::failure::{Failure, Result};
use crate::model::names::Names;
use crate::model::time::Time;
use crate::protocol::{MOST_EVENT_ROWS, SearchArgs, SearchReply};
use crate::search::{self, Citation, EventSource, Layout, Query, Read};

pub fn search(call: &mut Call, args: SearchArgs) -> Result<SearchReply> {
    let (clock, since, until) = (&args.clock, stated(&args.since), stated(&args.until));
    let options = ReadOptions::parse(stated(&clock.tz), stated(&clock.date_order), since, until, Time::now())?;
    let query = Query {
        period: options.period(),
        around: stated(&args.around).map(|text| options.around(text)).transpose()?,
        reach: Query::reach(args.minutes.unwrap_or(SearchArgs::MINUTES))?,
        about: Names::new(&args.about)?,
        pattern: args.pattern.as_deref().filter(|text| !text.is_empty()).map(Query::pattern).transpose()?,
        min_severity: args.min_severity.unwrap_or_default(),
    };
    let citation = stated(&args.origin).map(Citation::parse).transpose()?;
    if citation.is_some() && (query.narrows() || args.fold == Some(true)) {
        let message = "`origin` shows every line around it, so it takes no filter and no `fold`.";
        return Err(Failure::input(message, "Leave out `origin`, or the others."));
    }
    let input = match (&args.files[..], stated(&args.case_id), &citation) {
        ([], Some(id), _) => Input::Case(call.live.graded(&CaseId::parse(id)?)?.case),
        ([_, ..], None, _) => Input::Files(call.sources(&args.files)?),
        ([], None, Some(citation)) => Input::Files(vec![holder(call, citation)?]),
        _ => {
            let hint = "Pass paths in `files`, or a case in `case_id`.";
            return Err(Failure::input("One of `files` and `case_id` is required, and not both.", hint));
        }
    };
    let layout = Layout { limit: args.limit, offset: args.offset, whole: call.meta.whole, zone: options.zone() };
    let options = options.for_all_times().opening(citation.as_ref().map(|cited| cited.name.as_str()));
    let (source, rules) = (Searched { call, input, options }, call.live.symptoms.current()?);
    let context = args.context.unwrap_or(SearchArgs::CONTEXT).min(MOST_EVENT_ROWS / 2);
    match citation {
        Some(citation) => search::open(&source, &citation, context, &layout, &rules),
        None => search::search(&source, &query, args.fold, &layout, &rules),
    }
}

/// The file that an origin names, or the archive that holds it.
fn holder(call: &Call, citation: &Citation) -> Result<Source> {
    let paths = Path::new(&citation.name).ancestors().filter_map(Path::to_str);
    paths.filter_map(|path| call.source(path).ok()).find(|source| source.path.is_file()).ok_or_else(|| {
        Failure::input(
            "The origin is not the path of a file here, nor of one inside an archive.",
            "Also name the files or the case that it was cited from.",
        )
    })
}

enum Input {
    Files(Vec<Source>),
    Case(Arc<Case>),
}

struct Searched<'a> {
    call: &'a Call<'a>,
    input: Input,
    options: ReadOptions,
}

impl EventSource for Searched<'_> {
    fn threads(&self) -> usize {
        if matches!(self.input, Input::Files(_)) { ingest::reading_threads() } else { 1 }
    }

    fn read<S: EventSink>(&self, sinks: &mut [S]) -> Result<Read> {
        match &self.input {
            Input::Files(sources) => {
                let reading = ingest::read_files(sources, &self.options, sinks, self.call.progress)?;
                reading.require_dates()?;
                if reading.inputs.iter().all(|input| input.skipped == 0) {
                    reading.require_events()?;
                }
                Ok(Read { inputs: reading.inputs().inputs, names: reading.names })
            }
            Input::Case(case) => {
                let reading = self.call.live.read_all_rows(case, &mut sinks[0], self.call.progress)?;
                let skipped = reading.rejected_total as u64;
                let report = InputReport { path: case.id.to_string(), skipped, ..InputReport::default() };
                Ok(Read { names: reading.names, inputs: vec![report] })
            }
        }
    }
}
