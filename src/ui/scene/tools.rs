//! The row of buttons under a stage, for whatever its shape and workload make worth trying.

use super::menus::choose_workload;
use super::{Panel, Scene};
use crate::ui::widgets::{Icon, control, figure, icon, segments};
use shardlab::placement::Shape;
use shardlab::scene::settings::{self, REKEY};
use shardlab::workload::Workload;
use yew::prelude::*;

pub fn tools(scene: &Scene) -> Html {
    let (session, after, focus) = (&scene.session, &scene.outcome.after, &scene.view.focus);
    let workload = settings::workload(&after.run);
    let try_workload = |id: &'static str, label: &'static str| {
        let onclick = session.on(move |session, _| choose_workload(session, id));
        workload.map(|_| html! { <button {onclick}>{ label }</button> })
    };
    let own = match after.map().shape() {
        Shape::Grid => {
            let arrange = scene.on(|scene, in_order| scene.look(None, |focus| focus.in_order = in_order));
            let colour = scene.on(|scene, heat| scene.look(None, |focus| focus.show_heat = heat));
            html! { <>
                { segments("Arrange buckets", [(false, "By server"), (true, "In order")], &focus.in_order, &arrange) }
                { segments("Colour buckets by", [(false, "Owner"), (true, "Heat")], &focus.show_heat, &colour) }
            </> }
        }
        Shape::Ranges(..) if !matches!(workload, Some(Workload::Events(_))) => {
            let (first, keys) = after.scan_example();
            html! { <>
                <button onclick={session.action(format!("scan {first} {keys}"))}>{ "Scan some keys" }</button>
                { try_workload("events", "Try time-ordered events") }
            </> }
        }
        Shape::Directory(_) if workload == Some(Workload::Users) => {
            html! { <>{ try_workload("tenants", "Try tenants of very different sizes") }</> }
        }
        Shape::Directory(_) => html! {
            <button class="quiet" onclick={scene.on(|scene, _| scene.look(Some(Panel::Lookups), |_| ()))}>
                <span>{ "The price: " }{ figure(&scene.outcome.total("lookup-share")) }{ " of requests need a lookup" }</span>
                { icon(Icon::Right) }
            </button>
        },
        _ => Html::default(),
    };
    html! {
        <div class="tools">
            { own }
            if let Some(Workload::Events(_)) = workload {
                <button onclick={session.action(after.stream_action())}>{ icon(Icon::Play) }{ "Play the stream" }</button>
                <button onclick={session.action("recent")}>{ "Read the last minute" }</button>
                { control(session, REKEY) }
            }
        </div>
    }
}
