//! Yew components.

use yew::prelude::*;

#[component]
fn App() -> Html {
    html! { <main aria-busy="false"><h1>{ "Shardlab" }</h1></main> }
}

pub fn start() {
    let root = gloo::utils::document().get_element_by_id("app").expect("the page has an #app element");
    yew::Renderer::<App>::with_root(root).render();
}
