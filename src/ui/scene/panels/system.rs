//! Which real system a strategy follows, and what it assumes.

use crate::ui::scene::Scene;
use crate::ui::widgets::control;
use shardlab::placement::KEY_TYPE;
use yew::prelude::*;

pub fn system(scene: &Scene) -> Html {
    let Some(system) = scene.outcome.after.strategy().system() else { return Html::default() };
    let exact = format!("{}.", system.follows);
    let rows = [("Exact", &exact[..]), ("Assumed", system.assumes), ("Ours", "Failures, pins and salts.")];
    html! { <>
        <dl class="trace">{ for rows.map(|(label, text)| super::key::step(label, text.into())) }</dl>
        { control(&scene.session, KEY_TYPE) }
    </> }
}
