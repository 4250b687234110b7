//! The parts of a stage that Yew draws: still pictures, and grips.

use shardlab::picture::{Grip, Picture, Rect, Target};
use yew::prelude::*;

/// A picture with no marks and nothing to point at, such as a chart.
pub fn drawing(picture: &Picture, label: impl Into<AttrValue>) -> Html {
    let Rect { width, height, .. } = picture.frame;
    let markup = format!(r#"<svg class="picture" width="{width}" height="{height}">{}</svg>"#, picture.svg());
    html! { <div role="img" aria-label={label.into()}>{ Html::from_html_unchecked(markup.into()) }</div> }
}

pub(super) fn rounded_box(class: &'static str, Rect { x, y, width, height }: Rect) -> Html {
    let [x, y, rx, width, height] =
        [x, y, width.min(height) / 2.0, width, height].map(|length| length.to_string());
    html! { <rect {class} {x} {y} {width} {height} {rx} /> }
}

pub(super) fn grip(Grip { place, target, label, along, .. }: &Grip) -> Html {
    html! {
        <g class={classes!("grip", (*target == Target::Lens).then_some("lens"))} role="slider" tabindex="0"
            aria-label={label.clone()} aria-valuenow={format!("{:.1}", along * 100.0)}>
            { rounded_box("reach", Rect::around(place.centre(), 44.0, 44.0)) }
            { rounded_box("knob", *place) }
        </g>
    }
}
