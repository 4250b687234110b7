//! The sequence diagram: a line for each node, an arrow for each message, and a mark for each step.

use super::Scene;
use crate::labs::protocol::{CRASH, Fate, Node};
use crate::picture::geometry::{Point, Rect, at, line, rect, text_width};
use crate::picture::{Align, Picture};
use crate::run::words::duration;

/// The least room for a step. A longer tale scrolls.
const PITCH: f32 = 27.0;
/// On a phone the lanes are close, so words need more room beside their marks.
const NARROW_PITCH: f32 = 42.0;
const MARK: f32 = 22.0;

struct Sheet<'a> {
    scene: &'a Scene<'a>,
    /// The lanes, under the band of phase names.
    area: Rect,
    /// The stretch of the tale's axis that is in view.
    from: f64,
    to: f64,
    /// Where words and marks already stand.
    taken: Vec<Rect>,
}

impl Sheet<'_> {
    fn x(&self, place: f64) -> f32 {
        self.area.x + self.area.width * ((place - self.from) / (self.to - self.from)).clamp(0.0, 1.0) as f32
    }

    fn point(&self, place: f64, node: Node) -> Point {
        let pitch = self.area.height / self.scene.lanes.len() as f32;
        at(self.x(place), self.area.y + pitch * (self.scene.lane(node) as f32 + 0.5))
    }

    /// Writes `text` around the first of `centres` at which it covers nothing.
    fn write(&mut self, picture: &mut Picture, class: &'static str, centres: &[Point], text: String) {
        let frame = rect(self.area.x, 0.0, self.area.width - 3.0, picture.frame.height);
        let mut places =
            centres.iter().map(|&it| Rect::around(it, text_width(&text) + 4.0, 14.0).kept_in(frame));
        if let Some(place) = places.find(|place| self.taken.iter().all(|other| !other.overlaps(*place))) {
            self.taken.push(place);
            picture.text(class, place.centre(), Align::Middle, text);
        }
    }
}

pub(super) fn draw(picture: &mut Picture, scene: &Scene, place: Rect, is_at_rest: bool) {
    let margin = scene.lanes.iter().map(|&node| text_width(scene.name(node))).fold(0.0, f32::max) + 6.0;
    let area = place.inset(margin, 22.0, 0.0, 6.0);
    let tale = &scene.showing.tale;
    let length = if scene.trace.is_watched { tale.length } else { (tale.length + 1.2).max(7.0) };
    let view = length.min(f64::from(
        area.width / if place.is_narrow() && scene.trace.is_watched { NARROW_PITCH } else { PITCH },
    ));
    // A watched run that has to scroll comes to rest on its first failure.
    let fatal = scene.failures().next().filter(|_| is_at_rest && scene.trace.is_watched);
    let focus = fatal.map_or(scene.place, |failure| tale.place(scene.trace, failure.step));
    let to = (focus + 2.0).clamp(view, length);
    let mut sheet = Sheet { scene, area, from: to - view, to, taken: Vec::new() };

    phases(picture, &mut sheet);
    for &node in &scene.lanes {
        let y = sheet.point(0.0, node).y;
        let class = if scene.colour(node).is_some() { "stroke" } else { "thread" };
        picture.path(class, scene.colour(node), line(at(area.x, y), at(area.right(), y)));
        picture.text("", at(area.x - 6.0, y), Align::End, scene.name(node));
    }
    if scene.place < length.min(to) && scene.place > 0.0 && scene.trace.is_watched {
        let x = sheet.x(scene.place);
        picture.path("ink", None, line(at(x, area.y), at(x, area.bottom())));
    }
    failures(picture, &sheet);
    arrows(picture, &sheet);
    steps(picture, &mut sheet);
}

fn phases(picture: &mut Picture, sheet: &mut Sheet) {
    let (scene, area) = (sheet.scene, sheet.area);
    let mut starts = vec![(0.0, scene.trace.protocol.phase(&scene.trace.world_after(0)))];
    for &(step, place) in &scene.showing.tale.beats[..scene.showing.tale.passed(scene.place)] {
        if scene.trace.steps[step].phase != starts[starts.len() - 1].1 {
            starts.push((place, scene.trace.steps[step].phase));
        }
    }
    let y = area.y - 11.0;
    if scene.trace.is_watched {
        let clock = duration((scene.now / 1000) as f64);
        sheet.write(picture, "legend", &[at(area.right(), y)], clock);
    }
    for (number, &(start, name)) in starts.iter().enumerate() {
        let (left, right) = (sheet.x(start), sheet.x(starts.get(number + 1).map_or(f64::MAX, |next| next.0)));
        let band = rect(left, area.y - 22.0, right - left - 1.5, area.height + 28.0);
        picture.panel(if number % 2 == 0 { "zone" } else { "zone deep" }, None, band);
        if text_width(name) * 0.9 < band.width && !name.is_empty() {
            sheet.write(picture, "heading", &[at(left + text_width(name) / 2.0 + 4.0, y)], name.into());
        }
    }
}

/// A tick for every failure, told or not.
fn failures(picture: &mut Picture, sheet: &Sheet) {
    let (scene, mut ticks, mut last) = (sheet.scene, String::new(), 0.0);
    for failure in scene.failures() {
        let place = scene.showing.tale.place(scene.trace, failure.step);
        let point = sheet.point(place, scene.trace.steps[failure.step].event.to);
        if (sheet.from..=sheet.to).contains(&place) && point.x - last >= 3.0 {
            let tick = Rect::around(point, 1.5, 14.0);
            ticks += &tick.path();
            picture.pickable(tick.grown(3.0), &failure.item.to_string());
            last = point.x;
        }
    }
    picture.path("patch hot", None, ticks);
}

fn arrows(picture: &mut Picture, sheet: &Sheet) {
    let scene = sheet.scene;
    for arrow in scene.showing.tale.arrows.iter().filter(|arrow| arrow.event.from != arrow.event.to) {
        let (end, reach) = match arrow.fate {
            Fate::Arrives(end) => (end, 1.0),
            Fate::Cancelled(end) => (end.max(arrow.start + 0.3), 0.6),
            Fate::Undecided => (scene.showing.tale.length + 1.0, 0.85),
        };
        // Slower messages set off a little later, so that those of one step fan out and do not overlap.
        let start = arrow.start + ((end - arrow.start - 1.0) * 0.3).clamp(0.0, 0.6);
        let (first, last) = (start.max(sheet.from), end.min(sheet.to));
        let last = if arrow.fate == Fate::Undecided { last } else { last.min(scene.place) };
        // The view has stopped short of the playhead, and of the mark that this arrow leads to.
        let is_beyond = scene.place > sheet.to + 1e-6 && end > sheet.to - 0.4;
        if first >= last || arrow.start > scene.place + 1e-6 || is_beyond {
            continue;
        }
        let point = |place: f64| {
            let share = reach * (place - start) / (end - start);
            sheet.point(place, arrow.event.from).towards(sheet.point(place, arrow.event.to), share as f32)
        };
        let (from, to, colour) = (point(first), point(last), scene.colour(arrow.event.from));
        // A small case has so few items that only the fatal arrow is picked out.
        let is_doomed = scene.failures().any(|failure| match scene.trace.is_watched {
            true => failure.item == arrow.event.item,
            false => scene.showing.tale.place(scene.trace, failure.step) == end,
        });
        let has_ended = last + 1e-6 >= end;
        match arrow.fate {
            Fate::Arrives(_) => {
                let short = if has_ended { (MARK / 2.0 + 1.0) / from.distance(to).max(MARK) } else { 0.0 };
                picture.arrow(
                    if is_doomed { "stroke hot" } else { "stroke" },
                    colour,
                    from,
                    to.towards(from, short),
                );
            }
            Fate::Cancelled(_) => {
                picture.path("stroke dashed", colour, line(from, to));
                let bar = |way: f32| line(at(to.x - 5.0, to.y - way), at(to.x + 5.0, to.y + way));
                picture.path("ink", None, if has_ended { bar(5.0) + &bar(-5.0) } else { String::new() });
            }
            Fate::Undecided => picture.arrow("stroke dashed faint", colour, from, to),
        }
    }
}

fn steps(picture: &mut Picture, sheet: &mut Sheet) {
    let (scene, tale) = (sheet.scene, &sheet.scene.showing.tale);
    let mut words = Vec::new();
    for (number, &(step, place)) in tale.beats[..tale.passed(scene.place)].iter().enumerate() {
        if place < sheet.from + 0.4 || place > sheet.to - 0.4 {
            continue;
        }
        let (event, word) = (scene.trace.steps[step].event, scene.trace.steps[step].outcome.0);
        let failure = scene.failures().find(|failure| failure.step == step);
        // A watched run's marks name their item. A small case's count the steps, as its list does.
        let label = match event.item {
            _ if !scene.trace.is_watched => (number + 1).to_string(),
            _ if event.kind == CRASH => "✕".into(),
            0 => String::new(),
            item => item.to_string(),
        };
        let size = if label.is_empty() { 14.0 } else { MARK };
        let centre = sheet.point(place, event.to);
        let mark = Rect::around(centre, size.max(text_width(&label) + 6.0), size);
        if let Some(failure) = failure {
            picture.tag("halo fatal", None, mark.grown(4.0), "");
            picture.pickable(mark.grown(4.0), &failure.item.to_string());
        }
        picture.tag(if failure.is_some() { "hot" } else { "mark" }, scene.colour(event.to), mark, label);
        sheet.taken.push(mark);
        // Later steps have first claim on the room for words, after the fatal ones.
        let class = if failure.is_some() { "said hot" } else { "said" };
        let rank =
            if failure.is_some() { words.len() } else { words.partition_point(|(it, _, _)| *it == "said") };
        words.insert(rank, (class, (centre, scene.lane(event.from) > scene.lane(event.to)), word));
    }
    for (class, (centre, comes_from_below), word) in words.into_iter().rev() {
        let away = if comes_from_below { -19.0 } else { 19.0 };
        let aside = text_width(word) / 2.0 - 6.0;
        let spots = [(0.0, away), (aside, away), (-aside, away), (aside, -away), (0.0, -away)];
        sheet.write(picture, class, &spots.map(|(x, y)| at(centre.x + x, centre.y + y)), word.into());
    }
}
