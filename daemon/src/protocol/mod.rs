//! What the client and the daemon must agree on: each tool's arguments and reply, the greeting, and the socket's path.
//! It is all that the client imports.

mod cases;
mod handover;
mod hello;
mod inputs;
mod inspect;
mod knowledge;
mod offers;
mod paths;
mod performance;
mod planning;
mod reply;
mod request;
mod rules;
mod search;
mod status;
mod timeline;
mod tools;
mod triage;
mod writes;

pub use self::cases::*;
pub use self::handover::*;
pub use self::hello::*;
pub use self::inputs::*;
pub use self::inspect::*;
pub use self::knowledge::*;
pub use self::offers::*;
pub use self::paths::RuntimePaths;
pub use self::performance::*;
pub use self::planning::*;
pub use self::reply::*;
pub use self::request::*;
pub use self::rules::*;
pub use self::search::*;
pub use self::status::*;
pub use self::timeline::*;
pub use self::tools::*;
pub use self::triage::*;
pub use self::writes::*;
pub use crate::model::assessment::Action;
pub use crate::model::case::{Amendment, CaseState, Gap, Scope};
pub use crate::model::closure::Closure;
pub use crate::model::diagnosis::{Diagnosis, Verdict};
pub use crate::model::event::Severity;
pub use crate::model::evidence::Evidence;
pub use crate::model::failure::FailureKind;
pub use crate::model::grade::{Direction, Grade};
pub use crate::model::knowledge::Versions;
pub use crate::model::time::Time;
pub use crate::model::zone::Zone;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The longest MCP message, in bytes.
pub const MESSAGE_LIMIT: usize = 16 << 20;
/// The most that one call reads, in bytes after unpacking.
pub const UNPACKED_LIMIT: u64 = 16 << 30;
/// JSON nested this deep is refused.
pub const NESTING_LIMIT: usize = 128;

/// The JSON-RPC error for a call that a stopping daemon did not begin, which is therefore safe to send again.
/// JSON-RPC and MCP reserve the codes from -32768 to -32000.
pub const STOPPING: i32 = -31090;
