//! The whiteboard's server points, as handles over its picture.

use super::lab::StageProps;
use crate::ui::stage::{Gesture, Stage};
use shardlab::picture::Target;
use shardlab::picture::labs::whiteboard::{handles, moved};
use yew::prelude::*;

#[component]
pub fn Handles(StageProps { findings, playhead, on_pick, .. }: &StageProps) -> Html {
    let lay_out =
        use_callback(findings.clone(), |(width, height), findings| handles(findings, width, height));
    let (findings, on_pick) = (findings.clone(), on_pick.clone());
    let on_gesture = Callback::from(move |(_, gesture)| {
        if let Gesture::Slide(Target::Point(index), along) = gesture {
            moved(&findings, index, along).into_iter().for_each(|action| on_pick.emit(action.into()));
        }
    });
    html! { <Stage {lay_out} playhead={playhead.clone()} label="Server points" {on_gesture} /> }
}
