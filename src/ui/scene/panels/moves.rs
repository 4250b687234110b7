//! Who gave keys to whom or, when none moved, how to read the stage.

use crate::ui::scene::SceneProps;
use crate::ui::stage::{drawing, use_size};
use shardlab::picture::{Lanes, flow_diagram};
use shardlab::placement::Shape;
use shardlab::run::words::listed;
use shardlab::scene::Placed;
use yew::prelude::*;

#[component]
pub fn Moves(SceneProps { scene }: &SceneProps) -> Html {
    let node = use_node_ref();
    let size = use_size(&node);
    let (moves, after) = (&scene.outcome.moves, &scene.outcome.after);
    let diagram = |(width, height)| {
        let names = |ids: &mut dyn Iterator<Item = _>| listed(ids.map(|id| after.cluster().name(id)));
        let label =
            format!("Keys went from {} to {}.", names(&mut moves.givers()), names(&mut moves.takers()));
        drawing(&flow_diagram(moves, &Lanes::of(&scene.outcome, &scene.view.focus), width, height), label)
    };
    html! {
        <div class="fills" ref={node}>
            if moves.keys == 0 {
                <ul class="guide">{ for guide(after).map(|line| html! { <li>{ line }</li> }) }</ul>
            } else {
                { size.map(diagram) }
            }
        </div>
    }
}

fn guide(placed: &Placed) -> impl Iterator<Item = String> {
    let lane = "It sits in the lane of the server that owns it.";
    match placed.map().shape() {
        Shape::Lanes => [
            "Each dot is a key. Its hash sets how far along it is.",
            lane,
            "Pick a dot to see why it is there.",
        ],
        Shape::HashRanges(_) => {
            ["Each dot is a key, placed by its hash.", lane, "The bar shows each server's range."]
        }
        Shape::Ring(_) => [
            "Each dot is a key, in the lane of its server.",
            "Servers sit on the rim. From a key, go out to the rim and clockwise to meet its owner.",
            "Pick a dot to follow that walk.",
        ],
        Shape::Ranges(..) => [
            "Each dot is a key, in order from left to right.",
            lane,
            "The bar shows the ranges. Drag a handle to move a bound.",
        ],
        Shape::Grid => [
            "Each cell is a bucket, which holds many keys.",
            "Keys never change bucket. Whole buckets change server.",
            if placed.strategy().verbs.is_empty() {
                "Pick a cell to inspect it."
            } else {
                "Pick a cell to inspect or move it."
            },
        ],
        Shape::Directory(_) => [
            "Each tile is a tenant, and each column a server.",
            "A taller stack means more traffic.",
            "Drag a tile to another column to edit the table.",
        ],
    }
    .into_iter()
    .map(|line| placed.say(line))
}
