//! What every model shares: settings, actions, links, history, figures and resumable jobs.

pub mod job;
mod problem;
pub mod words;

pub use job::{Job, Pace, Task};
pub use problem::Problem;
