//! The threads that read chunks. The thread that cuts them reads one itself whenever the others are busy.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::buffer::Chunk;
use super::emitter::{Emitter, InputContext};
use super::exports::table::Header;
use super::exports::{self, json, list};
use super::logs;
use super::options::ReadOptions;
use super::stats::ParseStats;
use crate::base::cancel::{inherited, stop_if_cancelled};
use crate::model::event::{EventSink, InputName};
use crate::syntax::encoding::{plain, utf8};

#[derive(Clone, Debug)]
pub enum Layout {
    /// A log, or JSON Lines.
    Lines,
    Json,
    Table(Header),
    List,
}

/// All that a thread needs to read any chunk of one input.
#[derive(Clone, Debug)]
pub struct ParsePlan {
    pub name: InputName,
    pub input: InputContext,
    pub layout: Layout,
}

impl ParsePlan {
    pub fn read(&self, chunk: &Chunk, options: &ReadOptions, sink: &mut impl EventSink) -> ParseStats {
        stop_if_cancelled();
        sink.begin(&self.name);
        let mut emitter = Emitter::new(&self.input, options, sink);
        match &self.layout {
            Layout::Lines => {
                logs::emit::read(&plain(utf8(&chunk.bytes)), chunk.first_line, &mut emitter, json::read_line)
            }
            Layout::Json => exports::read_spans(chunk, &mut emitter, json::read_row),
            Layout::List => exports::read_spans(chunk, &mut emitter, list::read_row),
            Layout::Table(header) => {
                exports::read_spans(chunk, &mut emitter, |text, position, emitter| {
                    header.read_row(text, position, emitter)
                });
            }
        }
        emitter.stats
    }
}

type Job = (Arc<ParsePlan>, Chunk);
type Outcome = thread::Result<(u32, ParseStats)>;

/// The sink of the thread that cuts the chunks.
trait OwnSink: EventSink {
    fn read(&mut self, plan: &ParsePlan, chunk: &Chunk, options: &ReadOptions) -> ParseStats;
}

impl<S: EventSink> OwnSink for S {
    fn read(&mut self, plan: &ParsePlan, chunk: &Chunk, options: &ReadOptions) -> ParseStats {
        plan.read(chunk, options, self)
    }
}

pub struct Pool<'a> {
    own: &'a mut dyn OwnSink,
    options: &'a ReadOptions,
    jobs: Sender<Job>,
    waiting: Receiver<Job>,
    outcomes: Receiver<Outcome>,
    outstanding: usize,
    /// By input. Complete only after `wait`.
    pub stats: Vec<ParseStats>,
    pub records: u64,
}

/// How many sinks a reading of files can keep busy. More than eight would wait on the thread that cuts the chunks.
pub fn reading_threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(8)
}

/// Runs `feed` with one thread for each sink, this one included.
pub fn run<S: EventSink, T>(
    own: &mut S,
    others: &mut [S],
    options: &ReadOptions,
    feed: impl FnOnce(Pool<'_>) -> T,
) -> T {
    let (jobs, waiting) = bounded::<Job>(others.len() * 3);
    let (report, outcomes) = unbounded();
    thread::scope(|scope| {
        for sink in others {
            let (waiting, report) = (waiting.clone(), report.clone());
            scope.spawn(inherited(move || {
                for (plan, chunk) in waiting {
                    let read = || (plan.input.index, plan.read(&chunk, options, sink));
                    // Nobody listens once the call has failed.
                    let _ = report.send(catch_unwind(AssertUnwindSafe(read)));
                }
            }));
        }
        feed(Pool { own, options, jobs, waiting, outcomes, outstanding: 0, stats: Vec::new(), records: 0 })
    })
}

impl Pool<'_> {
    pub fn submit(&mut self, plan: &Arc<ParsePlan>, chunk: Chunk) {
        self.outstanding += 1;
        let mut job = (Arc::clone(plan), chunk);
        while let Err(refused) = self.jobs.try_send(job) {
            job = refused.into_inner();
            // The oldest first, so that every sink gets its events in order.
            if let Ok(oldest) = self.waiting.try_recv() {
                self.read(&oldest);
            } else if self.jobs.capacity() == Some(0) {
                return self.read(&job);
            }
        }
        while let Ok(outcome) = self.outcomes.try_recv() {
            self.record(outcome);
        }
    }

    /// Waits until every chunk has been read.
    pub fn wait(&mut self) {
        while let Ok(job) = self.waiting.try_recv() {
            self.read(&job);
        }
        while self.outstanding > 0
            && let Ok(outcome) = self.outcomes.recv()
        {
            self.record(outcome);
        }
    }

    /// This thread's sink, once it has had all that came before.
    pub fn own_sink(&mut self) -> &mut dyn EventSink {
        self.wait();
        self.own
    }

    fn read(&mut self, (plan, chunk): &Job) {
        let stats = self.own.read(plan, chunk, self.options);
        self.record(Ok((plan.input.index, stats)));
    }

    fn record(&mut self, outcome: Outcome) {
        let (input, stats) = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        self.outstanding -= 1;
        self.records += stats.records();
        self.stats[input as usize].merge(stats);
    }
}
