//! The address bar and the clipboard.

use super::now;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use std::cell::RefCell;
use std::collections::VecDeque;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

/// Browsers refuse more than about 100 history writes in 30 seconds. Past a burst, writes are spaced out.
const BURST: usize = 50;
const WINDOW_MILLIS: f64 = 30_000.0;
const SPACING_MILLIS: u32 = 700;

thread_local! {
    static RECENT_WRITES: RefCell<VecDeque<f64>> = RefCell::default();
    static WAITING: RefCell<Option<Timeout>> = RefCell::default();
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Rewrites the address without adding to the browser's history.
pub fn replace(fragment: String) {
    let in_burst = RECENT_WRITES.with_borrow_mut(|writes| {
        writes.retain(|&time| now() - time < WINDOW_MILLIS);
        writes.len() < BURST
    });
    let write = move || {
        RECENT_WRITES.with_borrow_mut(|writes| writes.push_back(now()));
        // A sandboxed frame may forbid this, and the scene works without it.
        let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&fragment));
    };
    WAITING.set(if in_burst {
        write();
        None
    } else {
        Some(Timeout::new(SPACING_MILLIS, write))
    });
}

/// Follows a link, as a click on it would.
pub fn go(fragment: &str) {
    WAITING.set(None);
    let _ = window().location().set_hash(fragment);
}

pub fn on_change(changed: impl Fn() + 'static) -> EventListener {
    EventListener::new(&window(), "hashchange", move |_| {
        WAITING.set(None);
        changed();
    })
}

/// The page's own address, if it is one that other people could open.
pub fn public_page() -> Option<String> {
    let address = window().location().href().ok().filter(|address| address.starts_with("http"))?;
    address.split('#').next().map(String::from)
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}
