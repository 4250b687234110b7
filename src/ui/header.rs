//! The bar at the top of every page.

use super::Shared;
use super::deck::DueCount;
use super::pages::{NAVIGATION, Visit};
use super::widgets::{Icon, Menu, icon};
use crate::browser::address;
use shardlab::scene::settings::{LOADED, WORKLOAD};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub visit: Shared<Visit>,
    pub dark: bool,
    pub switch_theme: Callback<MouseEvent>,
    pub present: Callback<MouseEvent>,
}

#[component]
pub fn Header(Props { visit, dark, switch_theme, present }: &Props) -> Html {
    let tab = |(route, label): (&'static str, &'static str)| {
        let is_here = visit.section() == route;
        // The page on show has moved on since its link was drawn, so following it would go back in time.
        let stays = is_here && (visit.link.route == route || visit.link.route.is_empty());
        let onclick = stays.then(|| Callback::from(|event: MouseEvent| event.prevent_default()));
        // A phone has room for every tab only if the longest is cut short.
        let (name, label) = match label.strip_suffix("ground") {
            Some(start) => (Some(label), html! { <>{ start }<span class="roomy">{ "ground" }</span></> }),
            None => (None, label.into()),
        };
        html! { <a aria-label={name} href={visit.workshop.link_to(route)} aria-current={is_here.then_some("page")} {onclick}>{ label }if route == "deck" { <DueCount /> }</a> }
    };
    let theme = if *dark { "Switch to the light theme" } else { "Switch to the dark theme" };
    html! {
        <header class="top">
            <span class="brand">{ icon(Icon::Logo) }<span>{ "Shardlab" }</span></span>
            <nav aria-label="Pages">{ for NAVIGATION.into_iter().map(tab) }</nav>
            <button class="quiet speaker" onclick={present}>{ "Present" }</button>
            <Share visit={visit.clone()} />
            <button class="quiet square" aria-label={theme} title={theme} onclick={switch_theme}>
                { icon(if *dark { Icon::Sun } else { Icon::Moon }) }
            </button>
        </header>
    }
}

#[derive(Properties, PartialEq)]
struct ShareProps {
    visit: Shared<Visit>,
}

#[component]
fn Share(ShareProps { visit }: &ShareProps) -> Html {
    let copied = use_state(|| None);
    let page = address::public_page();
    // A file's address would give away a path on this device.
    let link = page.clone().unwrap_or_default() + &visit.workshop.fragment();
    let on_open = {
        let copied = copied.setter();
        move |()| copied.set(None)
    };
    let copy = {
        let (link, copied) = (link.clone(), copied.setter());
        move |_| {
            let (link, copied) = (link.clone(), copied.clone());
            wasm_bindgen_futures::spawn_local(async move { copied.set(Some(address::copy(&link).await)) });
        }
    };
    html! {
        <Menu label={html! { <>{ icon(Icon::Share) }<span class="roomy">{ "Share" }</span></> }} class="share" {on_open}>
            <p>{ match page {
                Some(_) => "This link opens exactly what you see.",
                None => "Put this after the file name in any copy of Shardlab, and it opens exactly what you see.",
            } }</p>
            <textarea readonly=true rows="4" aria-label="Link to this page" value={link} />
            if visit.workshop.here().get(WORKLOAD.name) == Some(LOADED) {
                <p>{ "A link cannot carry your loaded keys. Whoever opens it will be asked for the file." }</p>
            }
            <div class="row">
                <button class="primary" onclick={copy}>{ "Copy link" }</button>
                <span role="status">{ match *copied {
                    Some(true) => "Copied.",
                    Some(false) => "The browser would not copy it. Select the text above.",
                    None => "",
                } }</span>
            </div>
        </Menu>
    }
}
