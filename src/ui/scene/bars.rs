//! Keys stored and traffic taken by each server, against a fair share and its capacity.

use super::{Scene, SceneProps};
use crate::ui::stage::{colour_class, use_motion};
use crate::ui::widgets::{Icon, figure, icon};
use shardlab::picture::{Lane, Lanes};
use shardlab::run::Sort;
use shardlab::run::words::{count, percent, rounded};
use shardlab::scene::{Load, Placed};
use yew::prelude::*;

/// A bar's length before and after, its extra part, and its two marks, all as shares of the whole.
#[derive(Clone, Copy, Default)]
struct Bar {
    was: f64,
    is: f64,
    extra: f64,
    fair: f64,
    limit: f64,
}

impl Bar {
    fn draw(self, class: &'static str, full: f64) -> Html {
        let lengths = [
            ("was", self.was),
            ("is", self.is),
            ("extra", self.extra),
            ("fair", self.fair),
            ("limit", self.limit),
        ];
        let style: String =
            lengths.iter().map(|(name, length)| format!("--{name}: {:.4};", length / full)).collect();
        let changing = ((self.is - self.was).abs() > full / 200.0).then_some("changing");
        html! { <td class={classes!("bar", class, changing)} {style}><i class="was" /><i class="extra" /><i class="is" /><i class="fair" /></td> }
    }
}

/// The mean over a lane's servers, of which only the shared lane has more than one.
fn mean(placed: &Placed, lanes: &Lanes, lane: usize, measure: impl Fn(&Load) -> f64) -> f64 {
    let loads = || placed.loads.iter().filter(|load| lanes.place(load.server.id) == lane);
    loads().map(measure).sum::<f64>() / loads().count().max(1) as f64
}

#[component]
pub fn Bars(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    use_motion(&node, ".changing", &scene.session.playhead(), scene.outcome.clone());
    let (before, after) = (&scene.outcome.before, &scene.outcome.after);
    let lanes = Lanes::of(&scene.outcome, &scene.view.focus);
    let total = after.total_keys().max(1) as f64;
    let bars = |lane: usize| {
        let now = |measure: fn(&Load) -> f64| mean(after, &lanes, lane, measure);
        let earlier = |measure: fn(&Load) -> f64| mean(before, &lanes, lane, measure);
        let (keys, fair): (fn(&Load) -> f64, _) = (|load| load.keys as f64, now(|load| load.fair));
        let copies = now(|load| load.copies as f64) / total;
        let stored =
            Bar { was: earlier(keys) / total, is: now(keys) / total, extra: copies, fair, limit: 0.0 };
        let (was, is) = (earlier(|load| load.traffic), now(|load| load.traffic));
        (stored, Bar { was, is, extra: now(|load| load.hot), fair, limit: now(|load| load.capacity) })
    };
    // The shared lane is listed last.
    let mut rows: Vec<_> = lanes
        .all
        .iter()
        .enumerate()
        .filter(|(_, lane)| !lane.gone)
        .map(|(place, lane)| (lane, bars(place)))
        .collect();
    rows.order_by_key(|(lane, _)| lane.server.is_none());
    let full_keys = rows
        .iter()
        .map(|(_, (bar, _))| bar.was.max(bar.is + bar.extra).max(bar.fair * 1.25))
        .fold(1e-9, f64::max);
    let full_traffic = rows.iter().map(|(_, (_, bar))| bar.is.max(bar.limit)).fold(1e-9, f64::max);
    let has_buckets = scene.outcome.buckets_moved().is_some();

    let row = |&(lane, (stored, traffic)): &(&Lane, (Bar, Bar))| {
        let load = lane.id().and_then(|id| after.load(id));
        let class = classes!(
            colour_class(lane.colour()),
            load.is_some_and(Load::is_overloaded).then_some("overloaded")
        );
        html! {
            <tr key={lane.id().map_or(-1, i32::from)} {class}>
                <th scope="row">{ match load {
                    Some(load) => scene.server_button(&load.server),
                    None => html! { <span class="badge c-others" title="The other servers, on average">{ &lane.label }</span> },
                } }</th>
                if has_buckets {
                    <td class="value">{ load.map(|load| figure(&load.buckets_figure())) }</td>
                }
                { stored.draw("stored", full_keys) }
                <td class="value">{ load.map_or_else(|| rounded(stored.is * total).into(), |load| figure(&load.keys_figure())) }</td>
                { traffic.draw("traffic", full_traffic) }
                <td class="value load">{ load.map_or_else(|| percent(traffic.is).into(), |load| figure(&load.traffic_figure())) }</td>
                <td class="buttons">{ load.map_or_else(|| html! { <small>{ "mean" }</small> }, |load| buttons(scene, load)) }</td>
            </tr>
        }
    };
    let copies: usize = after.loads.iter().map(|load| load.copies).sum();
    html! {
        <div class={classes!("bars", (rows.len() > 6).then_some("tight"))} ref={node}>
            <table>
                <thead><tr>
                    <th scope="col" colspan={if has_buckets { "2" } else { "1" }}>
                        if has_buckets { { after.say("Buckets") } } else { <span class="hidden">{ "Server" }</span> }
                    </th>
                    <th scope="col" colspan="2">{ "Keys stored" }</th>
                    <th scope="col" colspan="3">{ "Traffic" }</th>
                </tr></thead>
                <tbody>{ for rows.iter().map(row) }</tbody>
            </table>
            <p class="key-to-bars">
                <span><i class="fair" />{ "fair share" }</span>
                <span><i class="limit" />{ "capacity" }</span>
                if after.loads.iter().any(|load| load.hot > 0.0) { <span><i class="hot" />{ "hot keys" }</span> }
                if copies > 0 { <span><i class="copy" />{ format!("{} copies", count(copies)) }</span> }
            </p>
        </div>
    }
}

fn buttons(scene: &Scene, load: &Load) -> Html {
    let name = &load.server.name;
    let button = |label: String, hint: &str, picture, verb: &str| {
        let (title, onclick) = (format!("{label}: {hint}"), scene.session.action(format!("{verb} {name}")));
        html! { <button class="quiet square" aria-label={label} {title} {onclick}>{ icon(picture) }</button> }
    };
    html! { <>
        if load.server.failed {
            { button(format!("Recover {name}"), "it comes back with its data", Icon::Redo, "recover") }
        } else {
            { button(format!("Fail {name}"), "it dies without warning", Icon::Bolt, "fail") }
        }
        { button(format!("Remove {name}"), "its keys are copied away first", Icon::Cross, "remove") }
    </> }
}
