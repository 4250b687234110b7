//! The model behind Shardlab: who owns a key, and what moves when the servers change.
//!
//! Nothing here knows of browsers, clocks or files, so a link gives the same figures everywhere.
//!
//! Start at [`scene::Playground`], which runs a link and reports on it, or [`labs::LABS`]. To place keys and nothing
//! more, use [`scene::Engine::place`]. Long work is a [`run::Job`], which can be stepped or simply finished.
//!
//! ```
#![doc = include_str!("../examples/count_moves.rs")]
//! ```

pub mod labs;
pub mod picture;
pub mod placement;
pub mod run;
pub mod scene;
pub mod study;
pub mod workload;
