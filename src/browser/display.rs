//! The screen: its theme, pixel ratio and motion preference, and the sizes of elements.

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, MediaQueryList, ResizeObserver};

const DARK: &str = "(prefers-color-scheme: dark)";

fn media(query: &str) -> MediaQueryList {
    window().match_media(query).ok().flatten().expect("a valid media query")
}

pub fn reduces_motion() -> bool {
    media("(prefers-reduced-motion: reduce)").matches()
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

pub fn print() {
    // A sandboxed frame may forbid this.
    let _ = window().print();
}

/// Tells of the page being laid out for paper, or for a preview of that.
pub fn on_print(printing: impl Fn() + Clone + 'static) -> [EventListener; 2] {
    let previewing = printing.clone();
    [
        EventListener::new(&window(), "beforeprint", move |_| printing()),
        EventListener::new(&media("print"), "change", move |_| previewing()),
    ]
}

/// What a canvas must know to match the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    pub dark: bool,
    pub pixel_ratio: f64,
}

impl Screen {
    /// Applies a link's `theme`. Without one, the system decides.
    pub fn with_theme(theme: Option<&str>) -> Self {
        let dark = theme.map_or_else(|| media(DARK).matches(), |theme| theme == "dark");
        let _ = document_element().set_attribute("data-theme", theme.unwrap_or("system"));
        Self { dark, pixel_ratio: window().device_pixel_ratio() }
    }

    pub fn on_change(self, changed: impl Fn() + Clone + 'static) -> [EventListener; 2] {
        [DARK, &format!("(resolution: {}dppx)", self.pixel_ratio)].map(|query| {
            let changed = changed.clone();
            EventListener::new(&media(query), "change", move |_| changed())
        })
    }
}

/// Reports an element's size now and whenever it changes, until dropped.
pub struct SizeWatch {
    observer: ResizeObserver,
    _report: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(element: Element, resized: impl Fn(f32, f32) + 'static) -> Self {
        let measured = element.clone();
        let report = move || resized(measured.client_width() as f32, measured.client_height() as f32);
        report();
        let report = Closure::<dyn Fn()>::new(report);
        let observer =
            ResizeObserver::new(report.as_ref().unchecked_ref()).expect("every browser observes sizes");
        observer.observe(&element);
        Self { observer, _report: report }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
