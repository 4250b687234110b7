//! How even a ring's arcs are at each number of virtual nodes.

use crate::browser::driver::drive;
use crate::ui::scene::SceneProps;
use crate::ui::stage::{drawing, use_size};
use crate::ui::widgets::figure;
use shardlab::picture::spread_chart;
use shardlab::placement::ring::{Spread, VNODES, spreads};
use shardlab::run::words::percent;
use shardlab::run::{Figure, Job};
use shardlab::scene::settings::SEED;
use yew::prelude::*;

const CHARTED: [u64; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

#[component]
pub fn Balance(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    let size = use_size(&node);
    let measured = use_state(Vec::<Spread>::new);
    let current = scene.outcome.after.run.whole(&VNODES);
    use_effect_with(scene.outcome.clone(), {
        let measured = measured.setter();
        move |outcome| {
            let after = outcome.after.clone();
            let vnodes: std::collections::BTreeSet<u64> = CHARTED.into_iter().chain([current]).collect();
            let job = Job::new(async move |pace| {
                spreads(after.cluster(), &Vec::from_iter(vnodes), after.run.whole(&SEED), pace).await
            });
            let running = drive(job, |_| (), move |spreads| measured.set(spreads));
            move || drop(running)
        }
    });
    let chart = |(width, height)| {
        drawing(&spread_chart(&measured, current, width, height), "Spread against virtual nodes")
    };
    html! { <>
        <p>{ match measured.iter().find(|spread| spread.vnodes == current) {
            None => html! { "Measuring rings…" },
            Some(spread) => html! { <>
                { "Shares stray " }{ figure(&Figure::share("spread", spread.measured)) }
                { format!(" from even; theory says {}. By virtual nodes:", percent(spread.theory)) }
            </> },
        } }</p>
        <div class="fills" ref={node}>{ size.map(chart) }</div>
    </> }
}
