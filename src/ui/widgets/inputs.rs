//! The plain controls that a teacher's forms are made of. Each hands over its value as text.
//!
//! Yew matches a list's items from its end. A control that comes and goes must leave `Html::default()` in its
//! place, or those before it are drawn afresh and lose the focus.

use super::{Icon, field_value, icon, paragraph};
use yew::prelude::*;

pub type OnValue = Callback<String>;

fn any_button(
    class: &'static str,
    name: Option<String>,
    inside: Html,
    is_enabled: bool,
    on: OnValue,
) -> Html {
    // A disabled button would lose the focus, as when a step has been moved to the top.
    let onclick = move |_| _ = is_enabled.then(|| on.emit(String::new()));
    html! { <button {class} aria-label={name.clone()} title={name} aria-disabled={(!is_enabled).then_some("true")} {onclick}>{ inside }</button> }
}

pub fn button(class: &'static str, label: &str, is_enabled: bool, on: OnValue) -> Html {
    any_button(class, None, label.into(), is_enabled, on)
}

pub fn icon_button(class: &'static str, name: &str, shape: Icon, is_enabled: bool, on: OnValue) -> Html {
    any_button(class, Some(name.into()), icon(shape), is_enabled, on)
}

pub fn labelled(label: &'static str, control: Html) -> Html {
    html! { <label class="labelled"><span>{ label }</span>{ control }</label> }
}

pub fn line(value: &str, on: OnValue) -> Html {
    html! { <input value={value.to_owned()} oninput={move |event: InputEvent| on.emit(field_value(&event))} /> }
}

pub fn tick(label: &str, checked: bool, on: OnValue) -> Html {
    html! { <label class="tick"><input type="checkbox" {checked} onchange={move |_| on.emit(String::new())} />{ label }</label> }
}

/// `options` are values and their labels.
pub fn choice(options: Vec<(String, String)>, chosen: &str, on: OnValue) -> Html {
    html! { <Choice {options} chosen={chosen.to_owned()} {on} /> }
}

#[derive(Properties, PartialEq)]
struct ChoiceProps {
    options: Vec<(String, String)>,
    chosen: String,
    on: OnValue,
}

#[component]
fn Choice(ChoiceProps { options, chosen, on }: &ChoiceProps) -> Html {
    let (node, on) = (use_node_ref(), on.clone());
    let (list, value) = (node.clone(), chosen.clone());
    // A list that the reader has touched ignores its options' `selected`.
    use_effect(move || {
        _ = list.get().map(|list| js_sys::Reflect::set(&list, &"value".into(), &value.into()))
    });
    html! {
        <select ref={node} onchange={move |event: Event| on.emit(field_value(&event))}>
            { for options.iter().map(|(value, label)| html! { <option value={value.clone()}>{ label }</option> }) }
        </select>
    }
}

pub fn fold(summary: &'static str, inside: Vec<Html>) -> Html {
    html! { <details class="fold"><summary>{ summary }</summary><div class="fields">{ for inside }</div></details> }
}

pub fn group(class: &'static str, inside: Vec<Html>) -> Html {
    html! { <div {class}>{ for inside }</div> }
}

pub fn hint(words: &str) -> Html {
    paragraph("aside", words.into())
}
