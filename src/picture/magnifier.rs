//! A slice of a crowded ring, unrolled into a strip where single arcs can be seen.

use super::geometry::{Rect, at, rect, scatter, text_width};
use super::lanes::badge_text;
use super::ring::Round;
use super::{Align, Grip, Ink, Item, Mark, Picture, Subject, Target};
use crate::placement::Change;
use crate::placement::positions::turn;
use crate::run::words::rounded;
use crate::scene::Event;

pub(super) const HEIGHT: f32 = 74.0;
/// The strip gives the average arc this many pixels.
const ARC_WIDTH: f32 = 44.0;

pub(super) fn draw(picture: &mut Picture, subject: &Subject, round: &Round, points: &[u64]) {
    let after = &subject.outcome.after;
    let strip = rect(2.0, picture.frame.height - 50.0, picture.frame.width - 4.0, 49.0);
    let span = f64::from(strip.width / ARC_WIDTH) / points.len() as f64;
    let middle = subject.focus.lens.unwrap_or_else(|| worth_seeing(subject, points));
    let start = (middle - span / 2.0).min(1.0 - span).max(0.0);
    let x = |along: f64| strip.x + strip.width * ((along - start) / span).clamp(0.0, 1.0) as f32;

    let mut left = strip.x;
    for slot in points.partition_point(|&point| turn(point) < start)..=points.len() {
        let right = points.get(slot).map_or(strip.right(), |&point| x(turn(point)));
        let owner = after.routes[slot % points.len()].owner;
        let (colour, name) = (subject.lanes.colour(owner), badge_text(after.cluster().name(owner)));
        let place = rect(left, strip.y, (right - left - 1.5).max(0.5), 20.0);
        picture.panel("lane", colour, rect(left, place.bottom(), place.width, strip.height - place.height));
        picture.tag(
            "span",
            colour,
            place,
            if text_width(&name) < place.width { name } else { String::new() },
        );
        left = right;
        if right >= strip.right() {
            break;
        }
    }
    for &dot in subject.dots().iter().filter(|dot| (start..start + span).contains(&dot.along)) {
        let y = strip.y + 25.0 + 19.0 * scatter(dot.index as u64);
        let mark = Mark::still(Rect::around(at(x(dot.along), y), 4.0, 4.0), subject.ink(dot), dot.index);
        let was =
            dot.was.filter(|&was| was != dot.is).map_or(mark.is, |was| Ink::Full(subject.lanes.colour(was)));
        picture.marks.push(Mark { was, ..mark });
    }
    if let Some(along) = subject.trace.as_ref().map(|trace| turn(trace.spot.position))
        && (start..start + span).contains(&along)
    {
        picture.tag("halo", None, Rect::around(at(x(along), strip.y + 34.0), 16.0, 16.0), "");
    }

    let (caption, centre) = (strip.y - 12.0, start + span / 2.0);
    picture.text("legend", at(strip.x, caption), Align::Start, format!("Magnified {}×", rounded(1.0 / span)));
    picture.text("legend invitation", at(strip.right(), caption), Align::End, "Drag the lens");
    picture.items.push(Item::Grip(Grip {
        place: Rect::around(round.at(centre, round.rim), 30.0, 30.0),
        target: Target::Lens,
        label: "Magnifier".into(),
        along: centre,
        step: span / 2.0,
    }));
}

/// The traced key, or a point of the server just added, or else the bottom of the ring.
fn worth_seeing(subject: &Subject, points: &[u64]) -> f64 {
    match (&subject.trace, &subject.outcome.event) {
        (Some(trace), _) => turn(trace.spot.position),
        (None, &Event::Changed(Change::Added(new))) => {
            let own =
                points.iter().zip(subject.outcome.after.map().homes()).filter(|&(_, &home)| home == new);
            own.map(|(&point, _)| turn(point))
                .min_by(|a, b| (a - 0.5).abs().total_cmp(&(b - 0.5).abs()))
                .unwrap_or(0.5)
        }
        _ => 0.5,
    }
}
