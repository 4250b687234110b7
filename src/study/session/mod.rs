//! Sittings: which card is showing, and what an answer or an undo does to that.

mod cram;
mod interview;
mod study;

pub use cram::Cram;
pub use interview::{Interview, Part};
pub use study::Study;
