//! A box that shows a value, and hands over what was typed once the reader has finished.

use super::field_value;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    pub on_change: Callback<String>,
    #[prop_or_default]
    pub is_number: bool,
}

#[component]
pub fn Field(Props { label, value, on_change, is_number }: &Props) -> Html {
    // Without this, any redraw, such as at the end of a motion, would wipe half-typed text.
    let draft = use_state(|| None::<AttrValue>);
    let shown = (*draft).clone().unwrap_or(value.clone());
    let (draft, on_change) = (draft.setter(), on_change.clone());
    let set_draft = Callback::from(move |text| draft.set(text));
    let oninput = set_draft.reform(|event: InputEvent| Some(field_value(&event).into()));
    let onchange = set_draft.reform(move |event: Event| {
        on_change.emit(field_value(&event));
        None
    });
    html! {
        <input class={is_number.then_some("number")} inputmode={is_number.then_some("decimal")} spellcheck="false"
            style={is_number.then(|| format!("width: {}ch", shown.len().clamp(2, 12) + 3))}
            aria-label={label} value={shown.clone()} {oninput} {onchange} onblur={set_draft.reform(|_| None)} />
    }
}
