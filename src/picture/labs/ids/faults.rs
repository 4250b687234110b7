//! Every id as a cell at its time and sequence, so that a repeat lands on a cell that is taken.

use super::bits::decoded;
use crate::labs::ids::faults::{Fate, Tick, Trial};
use crate::labs::ids::{Id, Layout, SEQUENCE};
use crate::picture::geometry::{Rect, at, text_width};
use crate::picture::kit::phase;
use crate::picture::plot::{Plot, Scale};
use crate::picture::{Align, Colour, Picture};
use crate::run::words::{count, rounded};

/// In the order of [`Fate`].
const INKS: [(&str, Colour, &str); 3] =
    [("solid", Some(0), "an id"), ("solid", Some(1), "waited"), ("solid hot", None, "repeated")];
/// Taller columns are drawn as bars.
const MOST_CELLS: usize = 24;

/// The ids of a tick that have been made by `now`, in real milliseconds.
fn made_by(ticks: &[Tick], now: f64) -> impl Iterator<Item = (&Tick, &[(u64, Fate)])> {
    ticks.iter().take(now.ceil() as usize).enumerate().map(move |(number, tick)| {
        let share = phase(now, number as f64, number as f64 + 1.0);
        (tick, &tick.made[..(share * tick.made.len() as f64).ceil() as usize])
    })
}

pub fn draw(picture: &mut Picture, Trial { layout, runs }: &Trial, time: f64) {
    let now = time * runs[1].len() as f64;
    let made = made_by(&runs[0], now).flat_map(|(_, made)| made);
    // The last frame stands alone, so it shows a repeat if there was one.
    let latest = made.max_by_key(|made| time == 1.0 && made.1 == Fate::Repeated);
    let &(value, fate) = latest.unwrap_or(&runs[0][0].made[0]);
    let title = if fate == Fate::Repeated { "Made again" } else { "Just made" };
    let (_, place) = decoded(picture, Id { layout: *layout, value }, title);
    let (place, key) = place.cut_top(place.height - 20.0, 2.0);
    picture.swatches(at(key.x, key.centre().y), &INKS);
    if !key.is_narrow() {
        picture.text(
            "legend",
            at(key.right(), key.centre().y),
            Align::End,
            "Across: the id's time. Up: its sequence.",
        );
    }
    let (left, right) = place.split(0.5, 32.0);
    panel(picture, *layout, &runs[0], left, "Guards off", now);
    panel(picture, *layout, &runs[1], right, "Guards on", now);
}

fn panel(picture: &mut Picture, layout: Layout, ticks: &[Tick], place: Rect, title: &str, now: f64) {
    let sequence = |id: u64| layout.decode(id)[SEQUENCE] as f64;
    let tallest =
        ticks.iter().flat_map(|tick| &tick.made).map(|made| sequence(made.0) + 1.0).fold(1.0, f64::max);
    let columns = ticks[ticks.len() - 1].clock + 1;
    let top = rounded(tallest - 1.0);
    let plot = Plot {
        area: place.inset(text_width(&top) + 10.0, 32.0, 0.0, 46.0),
        x: Scale::Linear(0.0, columns as f64),
        y: Scale::Linear(0.0, tallest),
    };
    plot.y_ticks(picture, &[tallest], &|_| top.clone());
    let stride = columns.div_ceil((plot.area.width / 48.0) as usize + 1);
    let labelled: Vec<_> =
        (0..columns - stride / 2).step_by(stride).map(|column| column as f64 + 0.5).collect();
    plot.x_ticks(picture, &labelled, &|middle| rounded(middle - 0.5));

    let (mut paths, mut repeats) = ([const { String::new() }; 3], 0);
    let pitch = plot.area.width / columns as f32;
    let has_cells = tallest <= MOST_CELLS as f64;
    for (tick, made) in made_by(ticks, now) {
        for stretch in made.chunk_by(|a, b| !has_cells && a.1 == b.1 && a.0 + 1 == b.0) {
            let (first, fate) = stretch[0];
            let (x, from) = (tick.clock as f64, sequence(first));
            let bar = plot.bar(x, x + 1.0, from + stretch.len() as f64);
            let height = (plot.at(x, from).y - bar.y - if has_cells { 2.0 } else { 0.0 }).max(1.5);
            // A repeat is narrower, so the id that it lands on shows on both sides.
            let side = pitch * if fate == Fate::Repeated { 0.22 } else { 0.06 };
            paths[fate as usize] += &Rect { height, ..bar }.inset(side, 0.0, side, 0.0).path();
            repeats += if fate == Fate::Repeated { stretch.len() } else { 0 };
        }
    }
    for (path, (class, colour, _)) in paths.into_iter().zip(INKS) {
        picture.path(class, colour, path);
    }

    let tick = &ticks[(now as usize).min(ticks.len() - 1)];
    let state = if tick.waiting > 0 {
        format!("{} waiting", count(tick.waiting))
    } else {
        format!("{} repeated", count(repeats))
    };
    picture.heading(place, format!("{title}: {state}"));
    let under = |clock: usize| at(plot.at(clock as f64 + 0.5, 0.0).x, plot.area.bottom() + 33.0);
    let passed = &ticks[..(now as usize + 1).min(ticks.len())];
    if let Some(jump) = passed.windows(2).find(|pair| pair[1].clock < pair[0].clock) {
        picture.arrow("stroke hot", None, under(jump[0].clock), under(jump[1].clock));
    }
    picture.tag("note", None, Rect::around(under(tick.clock), 52.0, 20.0).kept_in(place), "clock");
}
