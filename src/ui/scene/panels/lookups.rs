//! What a directory costs each request, with and without a cache, and when it is down.

use crate::ui::scene::Scene;
use crate::ui::widgets::{control, figure};
use shardlab::placement::directory::OUTAGE;
use shardlab::run::words::percent;
use yew::prelude::*;

pub fn lookups(scene: &Scene) -> Html {
    let Some(lookups) = scene.outcome.lookups else { return Html::default() };
    let journey = |name: &'static str, share: f64, stops: &[&'static str]| {
        let broken_at = stops.iter().position(|&stop| stop == "directory").filter(|_| lookups.outage);
        let stop = |(place, &stop): (usize, &&'static str)| {
            let state = broken_at
                .filter(|&broken| place >= broken)
                .map(|broken| if place == broken { "broken" } else { "unreached" });
            html! { <li class={state}>{ stop }</li> }
        };
        html! {
            <tr class={(share == 0.0).then_some("unused")}>
                <th scope="row">{ name }</th>
                <td>{ percent(share) }</td>
                <td><ol class="journey">{ for stops.iter().enumerate().map(stop) }</ol></td>
            </tr>
        }
    };
    html! { <>
        <table class="list journeys"><tbody>
            { journey("Not cached", lookups.uncached, &["directory", "server"]) }
            { journey("Cached", lookups.direct, &["server"]) }
            { journey("Stale", lookups.stale, &["old server", "directory", "server"]) }
        </tbody></table>
        <p>
            if lookups.outage {
                { figure(&scene.outcome.total("failed-share")) }{ " of requests fail, though every server is up." }
            } else {
                { "Requests take " }{ figure(&scene.outcome.total("hops")) }{ " the round trips. " }
                { if lookups.direct > 0.0 { "Moving a cached tenant makes its entry stale." } else { "Try caching some entries." } }
            }
        </p>
        { control(&scene.session, OUTAGE) }
    </> }
}
