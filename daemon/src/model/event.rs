//! One thing that happened, borrowed from the buffer that it was read from.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::measurement::Measurement;
use super::time::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    #[default]
    Unknown,
    Info,
    Warning,
    Error,
    Critical,
}

impl Severity {
    pub fn is_trouble(self) -> bool {
        self >= Self::Warning
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
            Self::Critical => "critical",
        }
    }
}

/// Where an event was read: an index into the call's list of [`InputName`]s, and a place in that input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    pub input: u32,
    pub position: u64,
}

/// How the places in one input are cited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputName {
    /// `vmkernel.log:12`; positions are lines, from 1.
    Lines(String),
    /// `event[3]`, `E002[3]`; positions are rows, from 0.
    Rows(String),
}

impl InputName {
    pub fn name(&self) -> &str {
        let (Self::Lines(name) | Self::Rows(name)) = self;
        name
    }

    /// The folder or archive that it came from, as the caller would write it. Empty for a bare name.
    pub fn folder(&self) -> &str {
        self.name().rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn cite(&self, position: u64) -> String {
        let mut citation = String::new();
        self.write_citation(position, &mut citation);
        citation
    }

    /// The same, in place of what `citation` held.
    pub fn write_citation(&self, position: u64, citation: &mut String) {
        citation.clear();
        let _ = match self {
            Self::Lines(name) => write!(citation, "{name}:{position}"),
            Self::Rows(name) => write!(citation, "{name}[{position}]"),
        };
    }
}

/// Text fields are empty when the input does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Event<'a> {
    pub time: Time,
    pub severity: Severity,
    /// The tool or program that reported it: `monitor`, `vmkernel`, `hostd`.
    pub source: &'a str,
    /// The object that it is about. For a log line, the host or VM that wrote the log.
    pub entity: &'a str,
    /// The machine that it happened on.
    pub host: &'a str,
    /// A vSphere event id or class, as the input spells it.
    pub event_type: &'a str,
    /// The message, without the header of the log or syslog line that carried it.
    pub text: &'a str,
    /// How many occurrences it stands for; at least 1.
    pub weight: u32,
    pub origin: Origin,
}

/// Receives events as they are read. Each reading thread fills a sink of its own.
pub trait EventSink: Send {
    /// What follows, until this is called again, is from the file of this name.
    fn begin(&mut self, _input: &InputName) {}

    fn accept(&mut self, event: &Event<'_>);

    /// A whole record with no usable time, which is left at its default. Its lines also go to `skipped`.
    fn untimed(&mut self, _event: &Event<'_>) {}

    /// A record of a performance file. A sink that does not tell them from events gets the crossings as events.
    fn measured(&mut self, event: &Event<'_>, measurement: &Measurement) {
        match measurement {
            Measurement::Crossing(_) | Measurement::Ended => self.accept(event),
            Measurement::Snapshot => self.untimed(event),
            Measurement::Line | Measurement::Summary { .. } => {}
        }
    }

    /// An event that `since` or `until` leaves out.
    fn outside(&mut self, _event: &Event<'_>) {}

    /// Text of a file that is part of no event: an unreadable line or row, a title, a table's header.
    fn skipped(&mut self, _origin: Origin, _text: &str) {}
}
