//! One text file, from its bytes to the pool.

use std::io::{self, Read};
use std::sync::Arc;

use foldhash::HashMap;

use super::buffer::{Chunk, RowSpan, SpanKind, TextBuffer, count_lines};
use super::emitter::{Discard, Emitter, InputContext};
use super::exports::json_chunker::JsonChunker;
use super::exports::payload::{PARTIAL, bad_event};
use super::exports::{self, list, table};
use super::logs::chunker::LogChunker;
use super::markup::is_preamble;
use super::metrics;
use super::options::{Limits, ReadOptions};
use super::pool::{Layout, ParsePlan, Pool};
use super::reading::InputReport;
use super::sniff;
use super::state::{self, LooseStates};
use super::stats::ParseStats;
use super::stream::{self, UnpackBudget, size};
use super::time::SLACK;
use crate::base::text::count;
use crate::model::event::InputName;
use crate::model::failure::{Failure, Result};
use crate::model::format::Format;
use crate::model::state::HostState;
use crate::model::time::Time;
use crate::syntax::encoding::utf8;

/// A file, wherever it was found.
#[derive(Clone, Debug, Default)]
pub struct InputFile {
    pub label: String,
    pub modified: Option<Time>,
    /// The caller named it: what would be reported of a file in a folder fails the call.
    pub named: bool,
    /// If it is a JSON array, a row that is no event fails the call.
    pub strict: bool,
    /// It can be opened again later, when the other inputs may have given the year that it lacks.
    pub can_wait: bool,
    pub in_bundle: bool,
    pub host: String,
    pub vm: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Done,
    Deferred,
}

/// The inputs of one call, as far as they have been read.
pub struct Files<'a, 'p> {
    pub options: &'a ReadOptions,
    pub budget: &'a UnpackBudget<'a>,
    pub pool: Pool<'p>,
    pub names: Vec<InputName>,
    /// Their counts are still in the pool.
    pub reports: Vec<InputReport>,
    /// What the files outside bundles show of their hosts.
    pub outputs: LooseStates,
    /// How many inputs have had each label.
    labels: HashMap<String, usize>,
    log_lines: u64,
}

enum Chunker {
    Lines(LogChunker),
    Json(JsonChunker),
    /// With its separator.
    Table(u8),
    List,
}

impl Chunker {
    fn next(&mut self, buffer: &mut TextBuffer<'_>, size: usize, limits: &Limits) -> Option<Chunk> {
        match self {
            Self::Lines(chunker) => chunker.next(buffer, size, limits),
            Self::Json(chunker) => chunker.next(buffer, size, limits),
            Self::Table(separator) => exports::next_chunk(buffer, size, limits.line_bytes, |bytes, more| {
                table::record_length(bytes, *separator, more)
            }),
            Self::List => exports::next_chunk(buffer, size, limits.line_bytes, list::record_length),
        }
    }
}

/// A text that is being cut.
struct Text<'r> {
    buffer: TextBuffer<'r>,
    chunker: Chunker,
    plan: ParsePlan,
    /// Cut, and not yet in the pool.
    held: Vec<Chunk>,
}

impl<'a, 'p> Files<'a, 'p> {
    pub fn new(options: &'a ReadOptions, budget: &'a UnpackBudget<'a>, pool: Pool<'p>) -> Self {
        Self {
            options,
            budget,
            pool,
            names: Vec::new(),
            reports: Vec::new(),
            outputs: LooseStates::default(),
            labels: HashMap::default(),
            log_lines: 0,
        }
    }

    /// Adds an input, and returns its index.
    pub fn add(&mut self, mut report: InputReport) -> Result<usize> {
        self.budget.check()?;
        if self.reports.len() >= self.options.limits.files {
            return Err(self.too_many());
        }
        // An archive may hold one path twice. A folder or archive's own report has the label of no file.
        let uses = self.labels.entry(report.path.clone()).or_default();
        *uses += 1;
        if *uses > 1 && report.problem.is_none() && report.format != Format::Bundle {
            report.path = format!("{} ({uses})", report.path);
        }
        self.names.push(InputName::Lines(report.path.clone()));
        self.reports.push(report);
        self.pool.stats.push(ParseStats::default());
        Ok(self.reports.len() - 1)
    }

    pub fn too_many(&self) -> Failure {
        let message = format!("The inputs hold more than {} files, the limit of one call.", self.options.limits.files);
        Failure::input(message, "Name the folders or the logs that matter.")
    }

    /// Adds an input that could not be read. `problem` is a sentence.
    pub fn report_unread(&mut self, label: &str, problem: impl Into<String>) -> Result<Visit> {
        self.add(InputReport { problem: Some(problem.into()), ..InputReport::of(label) }).map(|_| Visit::Done)
    }

    pub fn refuse_secret(&mut self, member: &InputFile) -> Result<Visit> {
        if member.named {
            let message =
                format!("{} looks like a .env file or a private key, and those are never read.", member.label);
            return Err(Failure::input(message, "Name a log or an export instead."));
        }
        self.report_unread(&member.label, "It looks like a .env file or a private key, and those are never read.")
    }

    pub fn read(&mut self, member: &InputFile, raw: impl Read) -> Result<Visit> {
        let (state_only, is_bundle_log) = (self.options.state_only, member.in_bundle && !member.named);
        if state_only && is_bundle_log {
            return Ok(Visit::Done);
        }
        let (mut decoded, assumed_encoding) = stream::text(raw);
        if sniff::is_private_key(decoded.head()) {
            return self.refuse_secret(member);
        }
        if sniff::is_binary(decoded.head()) {
            return self.report_unread(&member.label, "It is not text. Export the events as CSV, JSON or a plain log.");
        }
        let mut report = InputReport { host: member.host.clone(), assumed_encoding, ..InputReport::of(&member.label) };
        if !state_only && let Some(layout) = metrics::layout(&mut decoded, self.options) {
            return self.read_performance(member, report, layout, decoded).map(|()| Visit::Done);
        }
        let mut states = Vec::new();
        if state_only || (!is_bundle_log && state::looks_like_output(&utf8(decoded.head()))) {
            decoded.peek_up_to(state::MOST_BYTES + 1);
            states = LooseStates::read(decoded.head(), &member.label, &member.host);
            self.budget.keep_records(states.iter().map(HostState::records).sum())?;
        }
        if state_only {
            return self.keep_states(report, states, decoded.error());
        }
        let (layout, preamble) = sniff::layout(decoded.head());
        let vm = sniff::vm_name(decoded.head());
        let mut text = self.open(member, &mut decoded, layout, preamble);
        if let Some(vm) = vm {
            text.plan.input.vm = vm;
        }
        let trial = self.trial(&mut text)?;
        if let (Some((position, stamp)), None) = (trial.ambiguous, trial.order) {
            let place = if text.plan.input.by_row { "row" } else { "line" };
            let date = format!("{:02}/{:02}/{} at {place} {position}", stamp.month, stamp.day, stamp.year);
            report.open_date = member.named.then_some(date);
        }
        let clock = &mut text.plan.input.clock;
        clock.order = clock.order.or(trial.order.map(|(_, order)| order));
        if let Some((_, first)) = trial.yearless {
            if trial.latest.is_none() && member.can_wait {
                return Ok(Visit::Deferred);
            }
            self.pool.wait();
            let others = self.pool.stats.iter().filter_map(|stats| stats.latest).max();
            let known = [(trial.latest, "its other lines"), (others, "the other inputs")];
            if let Some((near, basis)) = known.into_iter().find_map(|(time, basis)| Some((time?, basis))) {
                clock.latest_possible = Time(self.options.now.0.saturating_add(SLACK));
                (clock.latest_possible, report.year_basis) = (clock.latest_possible_near(&first, near), basis);
            }
        }
        report.is_output = !states.is_empty();
        states.into_iter().for_each(|state| self.outputs.add(state));
        self.dispatch(member, text, report).map(|()| Visit::Done)
    }

    fn keep_states(
        &mut self,
        report: InputReport,
        states: Vec<HostState>,
        damage: Option<&io::Error>,
    ) -> Result<Visit> {
        self.budget.check()?;
        if let Some(error) = damage {
            return self.report_unread(&report.path, format!("It is damaged or cut short ({error})."));
        }
        if states.is_empty() {
            return self.report_unread(&report.path, "It holds no record.");
        }
        states.into_iter().for_each(|state| self.outputs.add(state));
        self.add(InputReport { is_output: true, ..report }).map(|_| Visit::Done)
    }

    fn read_performance(
        &mut self,
        member: &InputFile,
        report: InputReport,
        layout: metrics::Layout,
        text: impl Read,
    ) -> Result<()> {
        let index = self.add(report)?;
        let (report, by_row) = (&mut self.reports[index], matches!(layout, metrics::Layout::Json(..)));
        if by_row {
            self.names[index] = InputName::Rows(report.path.clone());
        }
        let input = InputContext { by_row, host: member.host.clone(), ..InputContext::new(index as u32, self.options) };
        let sink = self.pool.own_sink();
        sink.begin(&self.names[index]);
        let mut output = Emitter::new(&input, self.options, sink);
        metrics::read_file(layout, text, self.budget, report, &mut output)?;
        report.open_date = report.open_date.take().filter(|_| member.named);
        self.pool.stats[index] = output.stats;
        Ok(())
    }

    fn open<'r>(&self, member: &InputFile, reader: &'r mut dyn Read, layout: Layout, preamble: usize) -> Text<'r> {
        let mut buffer = TextBuffer::new(reader);
        buffer.read_more(preamble);
        let held = vec![preamble_chunk(&mut buffer, matches!(layout, Layout::Table(_)))];
        let chunker = match &layout {
            Layout::Lines => Chunker::Lines(LogChunker::default()),
            Layout::Json => Chunker::Json(JsonChunker::default()),
            Layout::Table(header) => Chunker::Table(header.separator),
            Layout::List => Chunker::List,
        };
        let mut input = InputContext::new(self.reports.len() as u32, self.options);
        (input.host, input.vm, input.program) = (member.host.clone(), member.vm.clone(), program_of(&member.label));
        let modified = member.modified.unwrap_or(self.options.now).min(self.options.now);
        input.clock.latest_possible = Time(modified.0.saturating_add(SLACK));
        Text { buffer, chunker, plan: ParsePlan { name: InputName::Lines(member.label.clone()), input, layout }, held }
    }

    /// Parses the start of a text without emitting it, and goes on until a date shows whether day or month comes first.
    fn trial(&self, text: &mut Text<'_>) -> Result<ParseStats> {
        let limits = &self.options.limits;
        let mut trial = ParseStats::default();
        let (mut bytes, mut weight) = (0, 0);
        let is_open = |trial: &ParseStats| {
            trial.records() + trial.outside < 2 || (trial.ambiguous.is_some() && trial.order.is_none())
        };
        while bytes < limits.trial_bytes / 2 || (is_open(&trial) && weight < limits.held_bytes) {
            self.budget.check()?;
            let Some(chunk) = text.chunker.next(&mut text.buffer, limits.trial_bytes, limits) else { break };
            bytes += chunk.bytes.len();
            weight += chunk.bytes.capacity() + chunk.spans.capacity() * size_of::<RowSpan>();
            trial.merge(text.plan.read(&chunk, self.options, &mut Discard));
            text.held.push(chunk);
        }
        Ok(trial)
    }

    /// Hands the whole text to the pool.
    fn dispatch(&mut self, member: &InputFile, text: Text<'_>, report: InputReport) -> Result<()> {
        let Text { mut buffer, mut chunker, mut plan, held } = text;
        let limits = self.options.limits;
        let index = self.add(report)?;
        let json = if let Chunker::Json(json) = &chunker { Some(json) } else { None };
        let strict = member.strict && json.is_some_and(|json| json.is_array);
        plan.input.by_row = strict || json.is_some_and(|json| json.rows_share_a_line);
        if plan.input.by_row {
            self.names[index] = InputName::Rows(if strict { "event".into() } else { self.reports[index].path.clone() });
        }
        let plan = Arc::new(ParsePlan { name: self.names[index].clone(), ..plan });
        let mut held = held.into_iter().filter(|chunk| !chunk.bytes.is_empty());
        let mut counted = 1;
        while let Some(chunk) = held.next().or_else(|| chunker.next(&mut buffer, limits.chunk_bytes, &limits)) {
            self.pool.submit(&plan, chunk);
            if !matches!(chunker, Chunker::Json(_)) {
                self.log_lines += buffer.line() - std::mem::replace(&mut counted, buffer.line());
            }
            self.check()?;
            if strict && self.pool.stats[index].bad_row.is_some() {
                break;
            }
        }
        self.budget.check()?;
        self.conclude(index, &chunker, &buffer);
        if strict { self.require_every_row(index) } else { Ok(()) }
    }

    pub fn check(&self) -> Result<()> {
        /// Blank and continuation lines are no events, so they need a limit of their own.
        const LINES_PER_EVENT: u64 = 10;
        self.budget.check()?;
        let most = self.options.limits.events;
        if self.pool.records <= most && self.log_lines <= most.saturating_mul(LINES_PER_EVENT) {
            return Ok(());
        }
        let millions = most.is_multiple_of(1_000_000).then(|| format!("{} million", most / 1_000_000));
        Err(Failure::input(
            format!(
                "The inputs hold more than {} events, the limit of one call.",
                millions.unwrap_or(most.to_string())
            ),
            "Name fewer files, or narrow the time with --since and --until (`since`, `until`).",
        ))
    }

    /// Adds what went wrong while chunking to the report.
    fn conclude(&mut self, index: usize, chunker: &Chunker, buffer: &TextBuffer<'_>) {
        let report = &mut self.reports[index];
        if let Some(error) = &buffer.error {
            report
                .add_problem(format!("It is damaged or cut short ({error}), and was read to line {}.", buffer.line()));
        }
        match chunker {
            Chunker::Lines(lines) if lines.long_lines > 0 => {
                report.cut_lines = lines.long_lines;
                let (lines, longest) = (count(lines.long_lines as usize, "line"), self.options.limits.line_bytes);
                report.add_problem(format!("{lines} cut to {}, the limit of one line.", size(longest as u64)));
            }
            Chunker::Lines(_) | Chunker::List => {}
            Chunker::Table(_) => report.format = Format::Csv,
            Chunker::Json(json) => {
                (report.format, report.is_empty_list) = (Format::Json, json.is_empty_list());
                if let Some(fault) = &json.fault {
                    report.add_problem(format!("The JSON {fault}."));
                }
                if json.is_partial {
                    report.add_problem(PARTIAL.into());
                }
            }
        }
    }

    fn require_every_row(&mut self, index: usize) -> Result<()> {
        self.pool.wait();
        if let Some(sample) = &self.pool.stats[index].bad_row {
            return Err(bad_event(sample.position, &sample.reason, &sample.text));
        }
        let InputReport { path, problem: Some(problem), .. } = &self.reports[index] else { return Ok(()) };
        Err(Failure::input(format!("{path} is not a whole JSON array. {problem}"), "Export the events again."))
    }
}

/// The lines before the first record, which are all that the buffer holds.
fn preamble_chunk(buffer: &mut TextBuffer<'_>, ends_with_header: bool) -> Chunk {
    let lines = count_lines(&buffer.bytes);
    let mut spans = Vec::new();
    let mut start = 0;
    for (number, line) in (1..).zip(buffer.bytes.split_inclusive(|byte| *byte == b'\n')) {
        let text = utf8(line);
        let text = text.trim().trim_matches([',', ';', '"']);
        let is_header = ends_with_header && number >= lines && start + line.len() == buffer.bytes.len();
        let belongs = is_header || is_preamble(text);
        let kind = if belongs { SpanKind::Markup } else { SpanKind::Stray("stands before the first row") };
        spans.extend((!text.is_empty()).then_some(RowSpan { range: start..start + line.len(), row: 0, kind }));
        start += line.len();
    }
    buffer.take(start, spans)
}

/// `vmkernel` for `logs/vmkernel.0.gz`, `vpxd` for `vpxd-12.log`.
pub fn program_of(label: &str) -> String {
    let name = label.rsplit('/').next().unwrap_or_default();
    let stem = name.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    match stem {
        "stdin" | "text" => "",
        "vmware" => "vmx",
        _ => crate::rules::readers::NAMES.program(stem).unwrap_or(stem),
    }
    .into()
}
