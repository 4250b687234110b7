//! Turns pointer and key events on a stage into gestures.

use super::items::rounded_box;
use crate::ui::Shared;
use gloo::events::{EventListener, EventListenerOptions};
use shardlab::picture::{Picture, Point, Rect, Target};
use web_sys::Element;
use yew::prelude::*;

/// A press that travels less than this is a click.
const DRAG_DISTANCE: f32 = 5.0;

#[derive(Clone)]
pub enum Gesture {
    /// A click, on nothing if `None`.
    Pick(Option<Target>),
    /// A grip was taken to a position from 0 to 1. The magnifier's does so throughout a drag.
    Slide(Target, f64),
    /// A bucket or tenant was let go.
    Drop(Target, Point),
}

#[derive(Clone, PartialEq)]
struct Press {
    target: Option<Target>,
    start: Point,
    /// Set once the press has become a drag.
    reached: Option<Point>,
    /// The picture that the target belongs to.
    picture: Shared<Picture>,
}

pub struct Pointer {
    pub down: Callback<PointerEvent>,
    pub moved: Callback<PointerEvent>,
    pub up: Callback<PointerEvent>,
    pub cancel: Callback<PointerEvent>,
    pub key: Callback<KeyboardEvent>,
    /// What is being dragged.
    pub preview: Html,
}

#[hook]
pub fn use_pointer(
    frame: &NodeRef,
    picture: &Shared<Picture>,
    on_gesture: Option<Callback<(Shared<Picture>, Gesture)>>,
) -> Pointer {
    let stored = use_mut_ref(|| None::<Press>);
    let redraw = use_force_update();
    // A new scene, such as after Reset, ends a drag. The magnifier makes new pictures as it goes.
    stored.borrow_mut().take_if(|press| press.picture != *picture && press.target != Some(Target::Lens));
    use_effect_with(frame.clone(), {
        let stored = stored.clone();
        move |frame| {
            // Browsers ignore `touch-action` inside an SVG, so a finger on a grip would scroll the page.
            let hold_still = move |event: &Event| {
                if let Some(Press { target: Some(Target::Bound(_) | Target::Lens), .. }) = *stored.borrow() {
                    event.prevent_default();
                }
            };
            let frame: Element = frame.cast().expect("it has been drawn");
            let options = EventListenerOptions::enable_prevent_default();
            let listener = EventListener::new_with_options(&frame, "touchmove", options, hold_still);
            move || drop(listener)
        }
    });
    let is_live = on_gesture.is_some();
    let report = on_gesture.unwrap_or_default().reform({
        let picture = picture.clone();
        move |gesture| (picture.clone(), gesture)
    });

    type Handler = fn(&mut Option<Press>, &Shared<Picture>, Point) -> Option<Gesture>;
    let handler = |handle: Handler| {
        let (frame, picture, stored, redraw, report) =
            (frame.clone(), picture.clone(), stored.clone(), redraw.clone(), report.clone());
        Callback::from(move |event: PointerEvent| {
            let is_press = event.type_() == "pointerdown" && event.button() == 0 && is_live;
            let Some(frame) = frame.cast::<Element>().filter(|_| is_press || stored.borrow().is_some())
            else {
                return;
            };
            if is_press {
                let _ = frame.set_pointer_capture(event.pointer_id());
            }
            let point = point_in(&frame, &event);
            let gesture = handle(&mut stored.borrow_mut(), &picture, point);
            redraw.force_update();
            gesture.into_iter().for_each(|gesture| report.emit(gesture));
        })
    };
    let key = {
        let (picture, report) = (picture.clone(), report.clone());
        Callback::from(move |event: KeyboardEvent| {
            if let Some(gesture) = nudge(&picture, &event) {
                event.prevent_default();
                report.emit(gesture);
            }
        })
    };
    let preview = stored.borrow().as_ref().and_then(preview).unwrap_or_default();
    Pointer {
        down: handler(press),
        moved: handler(drag),
        up: handler(release),
        cancel: handler(cancel),
        key,
        preview,
    }
}

fn press(press: &mut Option<Press>, picture: &Shared<Picture>, point: Point) -> Option<Gesture> {
    *press = Some(Press {
        target: picture.target_at(point),
        start: point,
        reached: None,
        picture: picture.clone(),
    });
    None
}

fn drag(press: &mut Option<Press>, picture: &Shared<Picture>, point: Point) -> Option<Gesture> {
    let press = press
        .as_mut()
        .filter(|press| press.reached.is_some() || press.start.distance(point) > DRAG_DISTANCE)?;
    press.reached = Some(point);
    (press.target == Some(Target::Lens)).then(|| Gesture::Slide(Target::Lens, picture.along(point)))
}

fn release(press: &mut Option<Press>, picture: &Shared<Picture>, point: Point) -> Option<Gesture> {
    match press.take()? {
        Press { reached: None, target, .. } => Some(Gesture::Pick(target)),
        Press { target: Some(bound @ (Target::Bound(_) | Target::Point(_))), .. } => {
            Some(Gesture::Slide(bound, picture.along(point)))
        }
        Press { target: Some(slot @ Target::Slot(_)), .. } => Some(Gesture::Drop(slot, point)),
        _ => None,
    }
}

fn cancel(press: &mut Option<Press>, _picture: &Shared<Picture>, _point: Point) -> Option<Gesture> {
    *press = None;
    None
}

fn nudge(picture: &Picture, event: &KeyboardEvent) -> Option<Gesture> {
    let way = match event.key().as_str() {
        "ArrowLeft" | "ArrowDown" => -1.0,
        "ArrowRight" | "ArrowUp" => 1.0,
        _ => return None,
    };
    let focused = event.target_dyn_into::<Element>()?;
    let number =
        std::iter::successors(focused.previous_element_sibling(), Element::previous_element_sibling).count();
    let grip = picture.grips().nth(number)?;
    Some(Gesture::Slide(grip.target.clone(), (grip.along + way * grip.step).clamp(0.0, 1.0)))
}

fn preview(press: &Press) -> Option<Html> {
    let (point, frame) = (press.reached?, press.picture.frame);
    let place = match press.target.as_ref()? {
        Target::Bound(_) => Rect::around(Point { x: point.x, y: frame.centre().y }, 3.0, frame.height - 50.0),
        Target::Slot(_) | Target::Point(_) => Rect::around(point, 28.0, 28.0),
        _ => return None,
    };
    Some(rounded_box("dragged", place))
}

pub(super) fn point_in(frame: &Element, event: &MouseEvent) -> Point {
    let corner = frame.get_bounding_client_rect();
    // While presenting, the page is drawn larger than it is laid out.
    let shrink = f64::from(frame.client_width()) / corner.width();
    Point {
        x: ((f64::from(event.client_x()) - corner.x()) * shrink) as f32,
        y: ((f64::from(event.client_y()) - corner.y()) * shrink) as f32,
    }
}
