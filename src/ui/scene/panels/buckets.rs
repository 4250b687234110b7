//! The bucket-to-server table, and moving one bucket by hand.

use super::destination;
use crate::ui::scene::{Panel, Scene};
use crate::ui::widgets::{Field, Pager, on_submit};
use shardlab::run::read_whole;
use shardlab::run::words::{count, counted, percent};
use yew::prelude::*;

pub fn buckets(scene: &Scene) -> Html {
    let after = &scene.outcome.after;
    let noun = after.strategy().term("Bucket");
    let homes = after.map().homes();
    let bucket = scene.view.focus.bucket.filter(|&bucket| bucket < homes.len()).unwrap_or(0);
    let choose = scene.on(|scene, bucket| scene.look(Some(Panel::Buckets), |focus| focus.bucket = bucket));
    let typed = scene.on({
        let (choose, last) = (choose.clone(), homes.len() as u64 - 1);
        move |scene, text: String| match read_whole(text.trim(), 0, last) {
            Ok(bucket) => choose.emit(Some(bucket as usize)),
            Err(problem) => scene.session.complain(problem.within(noun)),
        }
    });
    let hand_over = on_submit(&scene.session, move |session, field| {
        session.act(&format!("bucket {bucket} {}", field("server")))
    });
    let row = {
        let (scene, choose) = (scene.clone(), choose.clone());
        move |bucket: usize| {
            let after = &scene.outcome.after;
            html! {
                <tr>
                    <td><button class="link" aria-label={format!("{noun} {bucket}")} onclick={choose.reform(move |_| Some(bucket))}>{ bucket }</button></td>
                    <td>{ scene.badge_of(after.map().homes()[bucket]) }</td>
                    <td>{ count(after.slot_keys[bucket] as usize) }</td>
                    <td>{ percent(after.slot_traffic[bucket]) }</td>
                </tr>
            }
        }
    };
    html! { <>
        <div class="row pinned">
            <Field is_number=true label={noun} value={bucket.to_string()} on_change={typed} />
            <span class="grows">{ counted(after.slot_keys[bucket] as usize, "key") }{ " on " }{ scene.badge_of(homes[bucket]) }</span>
            if !after.strategy().verbs.is_empty() {
                <form class="row" onsubmit={hand_over}>{ destination(scene, homes[bucket], "Move to") }</form>
            }
        </div>
        <Pager columns={vec![noun, "On", "Keys", "Traffic"]} total={homes.len()} {row} />
    </> }
}
