//! A button that opens a panel, which closes on Escape or a click elsewhere.

use crate::browser::elements::around;
use gloo::events::EventListener;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDetailsElement, HtmlElement, Node};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: Html,
    #[prop_or_default]
    pub class: Classes,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    /// Told whether it is now open.
    #[prop_or_default]
    pub on_toggle: Callback<bool>,
    pub children: Html,
}

/// Using a button, form or input of the class `closes` also closes it.
#[component]
pub fn Menu(Props { label, class, title, on_toggle, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let menu: HtmlDetailsElement = node.cast().expect("it has been drawn");
        let listeners = ["pointerdown", "keydown", "click", "submit", "change"].map(|kind| {
            let menu = menu.clone();
            EventListener::new(&document(), kind, move |event| {
                if menu.open() && should_close(&menu, event) {
                    close(&menu, kind != "pointerdown");
                }
            })
        });
        move || drop(listeners)
    });
    let ontoggle =
        on_toggle.reform(|event: Event| event.target_unchecked_into::<HtmlDetailsElement>().open());
    html! {
        <details ref={node} class={classes!("menu", class.clone())} name="menu" {ontoggle}>
            <summary class="button" {title}>{ label.clone() }</summary>
            <div class="menu-panel">{ children.clone() }</div>
        </details>
    }
}

impl Menu {
    /// Closes the menu that an event came from.
    pub fn close_around(event: &Event) {
        around(event, "details").inspect(|menu| close(menu.unchecked_ref(), true));
    }
}

fn close(menu: &HtmlDetailsElement, takes_focus: bool) {
    menu.set_open(false);
    let summary = menu.first_element_child().filter(|_| takes_focus);
    summary.map(|summary| summary.unchecked_into::<HtmlElement>().focus());
}

fn should_close(menu: &HtmlDetailsElement, event: &Event) -> bool {
    let is_in = |selector| around(event, selector).is_some();
    match event.type_().as_str() {
        "pointerdown" => !menu.contains(event.target_dyn_into::<Node>().as_ref()),
        "keydown" => event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape"),
        "click" => is_in("button.closes, div.closes :is(a, button)"),
        "submit" => is_in("form.closes"),
        _ => is_in("input.closes"),
    }
}
