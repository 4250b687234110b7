//! One server's weight and capacity and, when the bars cannot list them all, a table of every server.

use crate::ui::scene::Scene;
use crate::ui::widgets::{Pager, figure, on_submit};
use shardlab::picture::{Lanes, MAX_LANES};
use shardlab::run::Figure;
use shardlab::run::words::{counted, percent};
use yew::prelude::*;

pub fn servers(scene: &Scene) -> Html {
    let after = &scene.outcome.after;
    let load = scene.view.focus.server.and_then(|id| after.load(id)).unwrap_or(after.busiest().0);
    let name = load.server.name.clone();
    let reweigh = on_submit(&scene.session, move |session, field| {
        session.act(&format!("weight {name} {}", field("weight").trim()))
    });
    let lanes = Lanes::of(&scene.outcome, &scene.view.focus);
    let row = {
        let scene = scene.clone();
        move |place: usize| {
            let load = &scene.outcome.after.loads[place];
            // The bars already give scripts the figures of the servers that they list.
            let is_listed = lanes.colour(load.server.id).is_some();
            let cell = |shown: Figure| html! { <td>{ if is_listed { shown.to_string().into() } else { figure(&shown) } }</td> };
            html! { <tr><td>{ scene.server_button(&load.server) }</td>{ cell(load.keys_figure()) }{ cell(load.traffic_figure()) }</tr> }
        }
    };
    html! { <>
        <p>
            { scene.badge_of(load.server.id) }{ " " }
            if load.server.failed {
                { after.say("is down. It stays in the map, but the next server in line answers for it.") }
            } else {
                { format!("is at {} of its capacity", percent(load.strain())) }
                if after.copies() > 1 {
                    { ", and holds " }{ figure(&load.copies_figure()) }{ " copies for others" }
                }
                { format!(". It answers for {}.", counted(load.keys, "key")) }
            }
        </p>
        if let Some(why) = after.strategy().weightless {
            <p class="aside">{ why }</p>
        } else {
            <form class="row" onsubmit={reweigh}>
                <button>{ "Set weight" }</button>
                <input key={format!("{} {}", load.server.id, load.server.weight)} class="number" name="weight" inputmode="decimal"
                    aria-label={format!("Weight of {}", load.server.name)} ~defaultValue={load.server.weight.to_string()} />
                <span class="aside">{ "2 takes twice the keys of 1." }</span>
            </form>
        }
        if after.loads.len() > MAX_LANES {
            <Pager columns={vec![after.strategy().term("Server"), "Keys", "Traffic"]} total={after.loads.len()} {row} />
        } else {
            <p class="aside">{ after.say("Pick a letter in the bars for another server.") }</p>
        }
    </> }
}
