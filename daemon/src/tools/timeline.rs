//! Triage: of events, files and text that the caller brings, and of a case's evidence.

use super::call::stated;
use super::{Call, knowledge};
use crate::base::text::count;
use crate::handover;
use crate::ingest::{self, ReadOptions};
use crate::ledger::TIMELINE;
use crate::live::timeline::Timeline;
use crate::model::case::Case;
use crate::model::case_id::CaseId;
use crate::model::event::InputName;
use crate::model::failure::{Failure, Result};
use crate::model::names::Names;
use crate::model::steering::Steering;
use crate::model::time::Time;
use crate::protocol::Triage;
use crate::protocol::{
    Advice, CaseTimelineArgs, CaseTimelineReply, Confidence, ExplainArgs, ExplainReply, Finding, Steer, TriageArgs,
    TriageReply, Versions,
};
use crate::report::timeline_file;
use crate::rules::messages::{MessageRules, look_up};
use crate::triage::{self, Analysis, IndexBuilder, Options, WindowBuilder};

pub fn build(call: &mut Call, args: TriageArgs) -> Result<TriageReply> {
    let TriageArgs { events, files, since, until, product_versions, steer, clock, ranking } = args;
    triage::validate(&ranking)?;
    let reading =
        ReadOptions::parse(stated(&clock.tz), stated(&clock.date_order), stated(&since), stated(&until), Time::now())?;
    let steering = steering(&steer, &reading)?;
    if events.is_none() && files.is_empty() {
        return Err(Failure::input("`events` or `files` is required.", "Pass rows in `events`, or paths in `files`."));
    }
    let rules = call.live.symptoms.current()?;
    let readers = if files.is_empty() { 1 } else { ingest::reading_threads() };
    let mut builders: Vec<_> = (0..readers).map(|_| WindowBuilder::new(&rules, steering.window.is_bounded())).collect();
    let mut read = ingest::read_files(&call.sources(&files)?, &reading, &mut builders, call.progress)?;
    let mut names = read.names.clone();
    let rows = events.as_deref().unwrap_or_default();
    ingest::read_inline(rows, &reading, names.len() as u32, &mut builders[0])?;
    names.push(InputName::Rows("event".into()));

    let mut inputs = read.inputs();
    let states = std::mem::take(&mut read.states);
    let options =
        Options { ranking, states, steering, ..Options::for_inputs(&read.inputs, &read.hosts, product_versions) };
    let mut analysis = triage::analyse_window(&rules, builders, &names, &options);
    // Text with no usable time is answered only if something in it is recognised.
    let recognised = analysis.triage.answer().is_some_and(|answer| answer.confidence != Confidence::Unclear);
    if !(recognised && analysis.triage.event_count == 0) {
        read.require_dates()?;
        if rows.is_empty() && !files.is_empty() {
            read.require_events()?;
        }
    }
    if let Some(host) = analysis.triage.answer().and_then(|answer| answer.objects.get("host")) {
        inputs.lead_with(host);
    }
    if call.meta.page {
        call.page = Some(handover::triage_page(&analysis, &read)?);
    }
    let versions = versions_behind(&analysis.triage, &options);
    knowledge::offer(call, &mut analysis.triage, &versions);
    let seen_before = call.seen_before(analysis.triage.cause(), None);
    Ok(TriageReply { triage: Triage { seen_before, ..analysis.triage }, read: inputs })
}

/// The versions of the answer's host, or of the only host, with the caller's own in place of them.
fn versions_behind(triage: &Triage, options: &Options) -> Versions {
    let Some((given, hosts)) = options.versions.split_first() else { return Versions::new() };
    let name = triage.answer().and_then(|answer| answer.objects.get("host"));
    let host = hosts.iter().find(|facts| name.map_or(hosts.len() == 1, |name| facts.host == *name));
    host.into_iter().chain([given]).flat_map(|facts| facts.product_versions.clone()).collect()
}

fn steering(steer: &Steer, reading: &ReadOptions) -> Result<Steering> {
    Ok(Steering {
        window: reading.period(),
        around: stated(&steer.around).map(|text| reading.around(text)).transpose()?,
        about: Names::new(&steer.about)?,
        ignore: Names::new(&steer.ignore)?,
        zone: reading.zone(),
        ..Steering::default()
    })
}

pub fn explain(call: &mut Call, ExplainArgs { text, product_versions }: ExplainArgs) -> Result<ExplainReply> {
    if text.trim().is_empty() {
        return Err(Failure::input("`text` is empty.", "Pass the message, the purple screen or the code to explain."));
    }
    let rules = call.live.symptoms.current()?;
    let Analysis { triage, mut decoded, .. } = analyse_text(&rules, &text, product_versions)?;
    if decoded.is_empty() {
        decoded.extend(look_up(text.trim()));
    }
    let findings = triage.incidents.into_iter().map(Finding::from).chain(triage.findings).collect();
    Ok(ExplainReply { findings, decoded })
}

/// The analysis of pasted text.
pub fn analyse_text(rules: &MessageRules, text: &str, versions: Versions) -> Result<Analysis> {
    let mut builder = IndexBuilder::new(rules);
    let read = ingest::read_text(text, &ReadOptions::parse(None, None, None, None, Time::now())?, &mut builder)?;
    let options = Options { states: read.states, ..Options::for_inputs(&read.inputs, &read.hosts, versions) };
    triage::analyse(rules, vec![builder], &read.names, &options)
}

pub fn record(call: &mut Call, args: CaseTimelineArgs) -> Result<CaseTimelineReply> {
    let id = CaseId::parse(&args.case_id)?;
    triage::validate(&args.ranking)?;
    let steering = steering(&args.steer, &ReadOptions::parse(stated(&args.tz), None, None, None, Time::now())?)?;
    let study = |case: &Case| {
        let timeline = call.live.timeline(case, args.ranking, &steering, call.progress)?;
        Ok((note(case, &timeline), timeline))
    };
    let case = call.live.graded(&id)?.case;
    let (note, timeline) = if case.is_closed() {
        study(&case).map(|(note, timeline)| (note + " The case is closed, so timeline.md stays as it is.", timeline))?
    } else {
        call.live.edit_after(case.clone(), &call.writer(), study, |edit, (note, timeline)| {
            edit.require_open()?;
            let text = timeline_file::render(&timeline.analysis, &note, &timeline.rejected, timeline.rejected_total);
            edit.files.rewrite(TIMELINE, |_| Ok(text))?;
            Ok((note, timeline))
        })?
    };
    let mut triage = timeline.analysis.triage.clone();
    triage.seen_before = call.seen_before(triage.cause(), Some(&id));
    knowledge::offer(call, &mut triage, &case.scope.product_versions);
    Ok(CaseTimelineReply {
        case_id: args.case_id,
        triage,
        evidence_without_events: timeline.without_events.len(),
        evidence_without_events_detail: timeline.without_events.clone(),
        rejected: timeline.rejected.clone(),
        rejected_total: timeline.rejected_total,
        note,
        advice: call.live.graded(&id).map(|graded| Advice::from(&*graded.assessment)).unwrap_or_default(),
    })
}

fn note(case: &Case, timeline: &Timeline) -> String {
    let items = case.standing().count();
    let found = match (items, timeline.analysis.triage.event_count) {
        (0, _) => "The case has no evidence yet.".into(),
        (_, 0) => format!("The case has {}, but no events among them.", count(items, "evidence item")),
        (_, n) => {
            format!("{} from {}.", count(n, "event"), count(items - timeline.without_events.len(), "evidence item"))
        }
    };
    match timeline.rejected_total {
        0 => found,
        n => format!("{found} {} could not be read.", count(n, "row")),
    }
}
