//! Small helpers that know nothing of the domain.

pub mod cancel;
pub mod file;
pub mod memo;
pub mod queue;
pub mod sync;
pub mod text;
