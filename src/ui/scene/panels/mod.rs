//! The tabbed panel under the bars, for a closer look at one thing.

mod balance;
mod buckets;
mod key;
mod lookups;
mod moves;
mod ranges;
mod servers;
mod system;
mod tenants;

use super::Scene;
use crate::ui::widgets::{segments, sentence};
use shardlab::picture::MAX_LANES;
use shardlab::placement::{ServerId, Shape};
use shardlab::scene::{Event, settings};
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Moves,
    Key,
    Server,
    Balance,
    Ranges,
    Buckets,
    Tenants,
    Lookups,
    System,
    Report,
}

fn available(scene: &Scene) -> Vec<(Panel, &'static str)> {
    let after = &scene.outcome.after;
    let mut tabs = vec![
        (Panel::Moves, if scene.outcome.moves.keys > 0 { "Moves" } else { "Guide" }),
        (Panel::Key, "Key"),
    ];
    tabs.push((Panel::Server, if after.loads.len() > MAX_LANES { "Servers" } else { "Server" }));
    tabs.extend(match after.map().shape() {
        Shape::Lanes => &[][..],
        Shape::Ring(_) if after.strategy().is_core() => &[(Panel::Balance, "Balance")],
        Shape::Ring(_) => &[],
        Shape::Ranges(..) | Shape::HashRanges(_) => &[(Panel::Ranges, "Ranges")],
        Shape::Grid => &[(Panel::Buckets, "Table")],
        Shape::Directory(_) => &[(Panel::Tenants, "Table"), (Panel::Lookups, "Lookups")],
    });
    tabs.extend(after.strategy().system().map(|_| (Panel::System, "System")));
    tabs.extend(is_loaded(scene).then_some((Panel::Report, "Report")));
    tabs
}

fn is_loaded(scene: &Scene) -> bool {
    settings::workload(&scene.outcome.after.run).is_none()
}

/// The reader's choice holds until a later action has something else to show.
fn open_panel(scene: &Scene) -> Panel {
    let outcome = &scene.outcome;
    let called_for = match outcome.event {
        Event::Heated(_) | Event::Salted(_) => Some(Panel::Key),
        _ if outcome.lookups.is_some() => None,
        Event::Changed(_) | Event::Failed(_) | Event::Recovered(_) => Some(Panel::Moves),
        _ => None,
    };
    let usual = match outcome.lookups {
        _ if is_loaded(scene) && outcome.moves.keys == 0 => Panel::Report,
        Some(lookups) if lookups.outage || lookups.stale > 0.0 => Panel::Lookups,
        Some(_) => Panel::Tenants,
        None if outcome.moves.keys == 0 && outcome.after.strategy().system().is_some() => Panel::System,
        None => Panel::Moves,
    };
    let holds = |&(panel, step): &(Panel, usize)| {
        (step == outcome.step() || called_for.is_none()) && available(scene).iter().any(|tab| tab.0 == panel)
    };
    scene.view.panel.filter(holds).map(|(panel, _)| panel).or(called_for).unwrap_or(usual)
}

pub fn panels(scene: &Scene) -> Html {
    let open = open_panel(scene);
    let body = match open {
        Panel::Moves => html! { <moves::Moves scene={scene.clone()} /> },
        Panel::Key => key::key(scene),
        Panel::Server => servers::servers(scene),
        Panel::Balance => html! { <balance::Balance scene={scene.clone()} /> },
        Panel::Ranges => ranges::ranges(scene),
        Panel::Buckets => buckets::buckets(scene),
        Panel::Tenants => tenants::tenants(scene),
        Panel::Report => {
            let lines = scene.outcome.summary().map(|(label, line)| key::step(label, sentence(&line)));
            html! { <dl class="trace">{ for lines }</dl> }
        }
        Panel::System => system::system(scene),
        Panel::Lookups => lookups::lookups(scene),
    };
    html! {
        <div class="closer-look">
            { segments("A closer look", available(scene), &open, &scene.on(|scene, panel| scene.look(Some(panel), |_| ()))) }
            <div class="panel" tabindex="0" role="region" aria-label="A closer look">{ body }</div>
        </div>
    }
}

/// A `server` field that offers every server but `home`, and the button that submits it.
fn destination(scene: &Scene, home: ServerId, verb: &'static str) -> Html {
    let others: Vec<_> = scene.outcome.after.cluster().working().filter(|server| server.id != home).collect();
    html! { <>
        <button disabled={others.is_empty()}>{ verb }</button>
        <select name="server" aria-label={format!("{verb} which server")}>
            { for others.iter().enumerate().map(|(place, server)| html! {
                <option key={server.id} selected={place == 0}>{ server.name.clone() }</option>
            }) }
        </select>
    </> }
}
