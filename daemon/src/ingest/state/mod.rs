//! The output of a host's commands to facts, from a bundle or as someone pasted it.
//!
//! `transcript` cuts a text at its prompts, `text` and `structured` find the records in one command's output, `output`
//! checks each against its kind, and `hosts` gathers the facts by host.

mod hosts;
mod labelled;
mod output;
mod structured;
#[cfg(test)]
mod tests;
mod text;
mod transcript;
mod versions;

pub use self::hosts::{BundleState, LooseStates};
pub use self::transcript::{looks_like_output, parse};
pub use self::versions::versions;

/// The most that is read of one file.
pub const MOST_BYTES: usize = 16 << 20;
/// The most lines that one text may have.
const MOST_LINES: usize = 1_000_000;
/// Reading a text stops once it has given this many records.
const MOST_RECORDS: usize = 100_000;
/// The most hosts that one text may name.
const MOST_HOSTS: usize = 256;
/// The most facts that are kept of one host.
const MOST_FACTS: usize = 50_000;
