#![cfg(not(target_arch = "wasm32"))]

mod anki;
mod class;
mod merging;
mod progress;
mod schedule;
mod session;
mod support;
