//! The address bar and the clipboard.

use super::now;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{history, window};
use shardlab::refuse;
use shardlab::run::Problem;
use shardlab::run::words::count;
use std::cell::RefCell;
use std::collections::VecDeque;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Url;

/// Browsers refuse more than about 100 history writes in 30 seconds. Past a burst, writes are spaced out.
const BURST: usize = 50;
const WINDOW_MILLIS: f64 = 30_000.0;
const SPACING_MILLIS: u32 = 700;

const MAX_ADDRESS_BYTES: usize = 2000;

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
    web_page(window().location().href().ok()?.split('#').next()?).ok()
}

/// An address in its standard form, if it is on the web. It loses its fragment, and any name and password.
pub fn web_page(address: &str) -> Result<String, Problem> {
    if address.len() > MAX_ADDRESS_BYTES {
        refuse!("The address is over the limit of {} characters.", count(MAX_ADDRESS_BYTES));
    }
    let is_on_web = |url: &Url| matches!(url.protocol().as_str(), "http:" | "https:");
    let Some(url) = Url::new(address).ok().filter(is_on_web) else {
        refuse!("That is not a web address. It must start with https:// or http://.");
    };
    Ok(url.origin() + &url.pathname() + &url.search())
}

/// Whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}
