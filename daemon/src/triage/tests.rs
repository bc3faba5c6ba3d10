//! The analysis as a whole, on small inputs.

mod correlation;
mod findings;
mod incidents;
mod reasoning;
mod shortcuts;

use std::sync::LazyLock;

use super::*;
use crate::model::event::Severity::{self, Error, Info, Warning};
use crate::model::event::{Event, EventSink, Origin};
use crate::model::time::Time;
use crate::protocol::{Confidence, Executor, LinkRole, Spike};
use crate::rules::messages::MessageRules;

/// Midnight UTC.
const T0: i64 = 1_780_012_800;
const HOUR: i64 = 3_600;
const DAY: i64 = 24 * HOUR;

static RULES: LazyLock<MessageRules> = LazyLock::new(|| MessageRules::load(None).unwrap());

#[derive(Clone)]
struct Row {
    time: Time,
    severity: Severity,
    entity: String,
    text: String,
    input: u32,
    weight: u32,
}

#[derive(Clone, Default)]
struct Log(Vec<Row>);

fn at(second: i64) -> Time {
    Time((T0 + second) * 1_000_000)
}

impl Log {
    /// Days of logins, with an error that never stops.
    fn with_background(days: i64) -> Self {
        let mut log = Self::default();
        for n in 0..days * 48 {
            log.add(n * 1_800 + 7, Info, "vc01", &format!("User ann@192.0.2.{} logged in as h5-client", n % 200));
            log.add(n * 1_800 + 900, Error, "web07", &format!("open() of favicon failed, request {n}"));
        }
        log
    }

    fn add(&mut self, second: i64, severity: Severity, entity: &str, text: &str) -> &mut Self {
        self.0.push(Row { time: at(second), severity, entity: entity.into(), text: text.into(), input: 0, weight: 1 });
        self
    }

    /// `times` events, 20 seconds apart.
    fn repeat(&mut self, times: i64, second: i64, severity: Severity, entity: &str, text: &str) -> &mut Self {
        (0..times).fold(self, |log, n| log.add(second + 20 * n, severity, entity, text))
    }

    fn last(&mut self) -> &mut Row {
        self.0.last_mut().unwrap()
    }

    fn triage(&self) -> Triage {
        self.analysis().triage
    }

    fn analysis(&self) -> Analysis {
        self.deal(&RULES, &Options::default(), (0..self.0.len()).map(|index| (index, 0)))
    }

    fn triage_with(&self, rules: &MessageRules, options: &Options) -> Triage {
        self.deal(rules, options, (0..self.0.len()).map(|index| (index, 0))).triage
    }

    /// Gives each row, by its index, to one of three sinks.
    fn deal(&self, rules: &MessageRules, options: &Options, order: impl Iterator<Item = (usize, usize)>) -> Analysis {
        let mut builders: Vec<_> = (0..3).map(|_| IndexBuilder::new(rules)).collect();
        for (index, sink) in order {
            let Row { time, severity, entity, text, input, weight } = &self.0[index];
            let origin = Origin { input: *input, position: index as u64 };
            let (time, severity, weight) = (*time, *severity, *weight);
            builders[sink].accept(&Event { time, severity, entity, text, weight, origin, ..Event::default() });
        }
        analyse(rules, builders, &[InputName::Rows("event".into()), InputName::Lines("b.log".into())], options).unwrap()
    }
}

/// An uplink of `host` fails at `start`, storage follows, and HA restarts three VMs.
fn uplink_failure(log: &mut Log, start: i64, host: &str) {
    log.add(start, Info, host, "vmnic2: link down notification");
    log.repeat(20, start + 12, Warning, host, "vmhba64:CH:0 T:1 CN:0: iSCSI connection is being marked \"OFFLINE\"");
    log.add(start + 60, Error, host, "Device naa.6001 has entered the All Paths Down state.");
    for vm in ["app01", "app02", "app03"] {
        log.add(start + 240, Warning, vm, &format!("vSphere HA restarted virtual machine {vm} on host esx09"));
    }
}

fn site(text: &str) -> MessageRules {
    MessageRules::load(Some((std::path::Path::new("symptoms.yaml"), text))).unwrap()
}

/// The analysis of a paste, read as `explain_message` reads it.
fn pasted_with(rules: &MessageRules, text: &str, options: &Options) -> Analysis {
    let mut builder = IndexBuilder::new(rules);
    let reading = crate::ingest::ReadOptions::parse(None, None, None, None, at(0)).unwrap();
    let read = crate::ingest::read_text(text, &reading, &mut builder).unwrap();
    analyse(rules, vec![builder], &read.names, options).unwrap()
}

fn pasted(text: &str) -> Triage {
    pasted_with(&RULES, text, &Options::default()).triage
}

fn causes(triage: &Triage) -> Vec<(&str, Time)> {
    triage.incidents.iter().map(|incident| (incident.answer.category.name(), incident.start)).collect()
}
