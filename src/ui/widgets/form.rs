//! Reading forms. Their fields are left to the browser, so a redraw never disturbs typing.

use crate::browser::files;
use crate::ui::session::Session;
use gloo::file::File;
use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

/// Handles a submitted form, with a way to look up its fields by name.
pub fn on_submit(
    session: &Session,
    handle: impl Fn(&Session, &dyn Fn(&str) -> String) + 'static,
) -> Callback<SubmitEvent> {
    session.on(move |session, event: SubmitEvent| handle(session, &submitted(&event)))
}

/// Keeps a form from leaving the page, and looks up its fields by name.
pub fn submitted(event: &SubmitEvent) -> impl Fn(&str) -> String + use<> {
    event.prevent_default();
    let data = FormData::new_with_form(&event.target_unchecked_into::<HtmlFormElement>()).expect("a form");
    move |name| data.get(name).as_string().unwrap_or_default()
}

/// The value of the input or select that an event came from.
pub fn field_value(event: &impl JsCast) -> String {
    let field = event.unchecked_ref::<Event>().target().expect("events have targets");
    js_sys::Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

pub fn file_button(label: &'static str, chosen: Callback<File>) -> Html {
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        files::first(input.files()).into_iter().for_each(|file| chosen.emit(file));
        // Otherwise choosing the same file again, perhaps mended, would do nothing.
        input.set_value("");
    };
    html! { <label class="button">{ label }<input type="file" class="hidden closes" {onchange} /></label> }
}
