//! `#/about`: the version, and the licences that must travel with every copy.

use crate::browser::licences;
use crate::ui::widgets::heading;
use yew::prelude::*;

pub fn page() -> Html {
    let licence = |section: &str| {
        let (title, text) = section.split_once("\n\n")?;
        Some(
            html! { <details><summary>{ title.trim_start_matches("# ") }</summary><p>{ text }</p></details> },
        )
    };
    html! {
        <main class="gallery about" aria-busy="false">
            { heading(concat!("Shardlab ", env!("CARGO_PKG_VERSION")), "It runs on this device alone and sends nothing anywhere. You may copy it, hand it out and change it.") }
            <h2>{ "Licences" }</h2>
            <>{ for licences().split("\n# ").filter_map(licence) }</>
        </main>
    }
}
