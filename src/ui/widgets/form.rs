//! Reading forms. Their fields are left to the browser, so a redraw never disturbs typing.

use crate::ui::session::Session;
use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

/// Handles a submitted form, with a way to look up its fields by name.
pub fn on_submit(
    session: &Session,
    handle: impl Fn(&Session, &dyn Fn(&str) -> String) + 'static,
) -> Callback<SubmitEvent> {
    session.on(move |session, event: SubmitEvent| {
        event.prevent_default();
        let data =
            FormData::new_with_form(&event.target_unchecked_into::<HtmlFormElement>()).expect("a form");
        handle(session, &|name| data.get(name).as_string().unwrap_or_default());
    })
}

/// The value of the input or select that an event came from.
pub fn field_value(event: &impl JsCast) -> String {
    let field = event.unchecked_ref::<Event>().target().expect("events have targets");
    js_sys::Reflect::get(&field, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}
