//! Bytes to events and hardware verdicts.
//!
//! `containers` finds the files. `file` decodes one and cuts it into chunks of whole records. `pool` hands each
//! chunk to a thread, where `logs` or `exports` parses it and an `Emitter` gives the events to the caller's sink.

mod buffer;
mod cells;
mod containers;
mod diagnostics;
mod emitter;
mod exports;
mod facts;
mod file;
pub mod hardware;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod logs;
mod markup;
mod metrics;
mod options;
mod pool;
mod reading;
mod sniff;
pub mod state;
mod stats;
mod stream;
#[cfg(test)]
mod tests;
mod time;

pub use containers::read_text;
pub use containers::{Source, read_files};
pub use emitter::Discard;
pub use exports::payload::{CARRIERS, Carrier, PayloadReading, read_inline, read_payload};
pub use markup::Markup;
pub use options::{ReadOptions, parse_time};
pub use pool::reading_threads;
pub use reading::{InputReport, Reading};
