//! Everything that talks to the browser other than drawing components.

pub mod address;
pub mod canvas;
pub mod clock;
pub mod display;
pub mod driver;
pub mod elements;
pub mod files;
pub mod playhead;
pub mod shipped;
pub mod snapshot;
pub mod storage;
pub mod windows;

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    gloo::utils::window().performance().expect("every window has a clock").now()
}

/// The notices that `scripts/bundle` puts in the page.
pub fn licences() -> String {
    gloo::utils::window().get("licences").and_then(|text| text.as_string()).unwrap_or_default()
}
