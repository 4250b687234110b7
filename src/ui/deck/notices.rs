//! What the desk has to say about saving.

use super::desk::{Desk, on};
use yew::prelude::*;

pub fn saving_notice(desk: &Desk) -> Html {
    let trouble = desk.saving.trouble.borrow();
    let trouble = trouble.as_ref().map(|why| format!("Your progress is not being saved. {why}"));
    let (revision, warning) = (desk.progress.borrow().revision(), desk.progress.borrow().warning());
    let Some(said) = trouble.or(warning) else { return Html::default() };
    // With nothing yet to lose, it is no emergency.
    let is_urgent = revision > 0;
    html! {
        <div class={classes!("message", "saving", is_urgent.then_some("problem"))}>
            <p role={if is_urgent { "alert" } else { "status" }}>{ said }</p>
            if is_urgent {
                <button onclick={on(|desk, _| desk.export_progress())}>{ "Export a copy" }</button>
            }
        </div>
    }
}
