//! The table of ranges, with buttons to split and merge them, and a scan of the reader's choosing.

use crate::ui::scene::Scene;
use crate::ui::widgets::{Pager, on_submit};
use shardlab::placement::Shape;
use shardlab::run::words::{count, shortened};
use yew::prelude::*;

pub fn ranges(scene: &Scene) -> Html {
    let (first, keys) = scene.outcome.after.scan_example();
    let scan = on_submit(&scene.session, |session, field| {
        session.act(&format!("scan {} {}", field("first"), field("keys").trim()))
    });
    let row = {
        let scene = scene.clone();
        move |slot| row(&scene, slot)
    };
    html! { <>
        <form class="row" key={first} onsubmit={scan}>
            <button>{ "Scan" }</button>
            <input class="number" name="keys" inputmode="numeric" aria-label="Keys to scan" ~defaultValue={keys.to_string()} />
            { "keys from" }
            <input class="grows" name="first" spellcheck="false" aria-label="First key to scan" ~defaultValue={first.to_string()} />
        </form>
        <Pager key="table" columns={vec!["From", "On", "Keys", "Edit"]} total={scene.outcome.after.map().homes().len()} {row} />
    </> }
}

fn row(scene: &Scene, slot: usize) -> Html {
    let after = &scene.outcome.after;
    let Shape::Ranges(bounds, _) = after.map().shape() else { return Html::default() };
    let from = if slot == 0 { "the start".into() } else { shortened(&bounds[slot].key, 16) };
    let button = |text: &'static str, label: String, action: Option<String>| {
        let onclick = action.map(|action| scene.session.action(action));
        html! { <button class="small" aria-label={label} disabled={onclick.is_none()} {onclick}>{ text }</button> }
    };
    html! {
        <tr>
            <td>{ &from }</td>
            <td>{ scene.badge_of(after.map().homes()[slot]) }</td>
            <td>{ count(after.slot_keys[slot] as usize) }</td>
            <td>
                { button("Split", format!("Split the range from {from}"), after.split_action(slot)) }
                { button("Merge up", format!("Merge up the range from {from}"), (slot > 0).then(|| format!("merge {}", bounds[slot].key))) }
            </td>
        </tr>
    }
}
