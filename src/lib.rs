//! The model behind Shardlab: who owns a key, and what moves when the servers change.
//!
//! Nothing here knows of browsers, clocks or files, so a link gives the same figures everywhere.

pub mod labs;
pub mod picture;
pub mod placement;
pub mod run;
pub mod scene;
pub mod study;

pub mod workload;
