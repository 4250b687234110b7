//! The bucket-to-server table, and moving one bucket by hand.

use super::destination;
use crate::ui::scene::{Panel, Scene};
use crate::ui::widgets::{Pager, field_value, on_submit};
use shardlab::run::words::{count, counted, percent};
use yew::prelude::*;

pub fn buckets(scene: &Scene) -> Html {
    let after = &scene.outcome.after;
    let homes = after.map().homes();
    let bucket = scene.view.focus.bucket.filter(|&bucket| bucket < homes.len()).unwrap_or(0);
    let choose = scene.on(|scene, bucket| scene.look(Some(Panel::Buckets), |focus| focus.bucket = bucket));
    let hand_over = on_submit(&scene.session, move |session, field| {
        session.act(&format!("bucket {bucket} {}", field("server")))
    });
    let row = {
        let (scene, choose) = (scene.clone(), choose.clone());
        move |bucket: usize| {
            let after = &scene.outcome.after;
            html! {
                <tr>
                    <td><button class="link" aria-label={format!("Bucket {bucket}")} onclick={choose.reform(move |_| Some(bucket))}>{ bucket }</button></td>
                    <td>{ scene.badge_of(after.map().homes()[bucket]) }</td>
                    <td>{ count(after.slot_keys[bucket] as usize) }</td>
                    <td>{ percent(after.slot_traffic[bucket]) }</td>
                </tr>
            }
        }
    };
    html! { <>
        <form class="row pinned" onsubmit={hand_over}>
            <input class="number wide" type="number" aria-label="Bucket" min="0" max={(homes.len() - 1).to_string()} value={bucket.to_string()}
                onchange={choose.reform(|event: Event| field_value(&event).parse().ok())} />
            <span class="grows">{ counted(after.slot_keys[bucket] as usize, "key") }{ " on " }{ scene.badge_of(homes[bucket]) }</span>
            { destination(scene, homes[bucket], "Move to") }
        </form>
        <Pager columns={vec!["Bucket", "On", "Keys", "Traffic"]} total={homes.len()} {row} />
    </> }
}
