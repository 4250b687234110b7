//! Who gave keys to whom, as ribbons from givers on the left to takers on the right.

use super::geometry::{at, polyline};
use super::lanes::BADGE;
use super::{Align, Lanes, Picture};
use crate::run::words::count;
use crate::scene::Moves;

/// The width of one character of a figure.
const FIGURE: f32 = 9.0;

pub fn flow_diagram(moves: &Moves, lanes: &Lanes, width: f32, least_height: f32) -> Picture {
    let total = lanes.all.len();
    let mut between = vec![vec![0; total]; total];
    moves.flows.iter().for_each(|flow| between[lanes.place(flow.from)][lanes.place(flow.to)] += flow.keys);
    let given: Vec<usize> = between.iter().map(|row| row.iter().sum()).collect();
    let taken: Vec<usize> = (0..total).map(|to| between.iter().map(|row| row[to]).sum()).collect();
    let involved = |side: &[usize]| side.iter().filter(|&&keys| keys > 0).count() as f32;
    let height = least_height.max(involved(&given).max(involved(&taken)) * (BADGE + 1.0));
    let mut picture = Picture::new(width, height);

    // A ribbon's end never outgrows its row, so the busiest row on either side sets the scale.
    let scale_of =
        |side: &[usize]| (height / involved(side) - 6.0).min(44.0) / *side.iter().max().unwrap_or(&1) as f32;
    let scale = scale_of(&given).min(scale_of(&taken));
    let margin = |side: &[usize]| {
        lanes.widest_badge() + 24.0 + FIGURE * count(side.iter().copied().max().unwrap_or(0)).len() as f32
    };
    let (left, right) = (margin(&given), width - margin(&taken));
    let mut label_side = |side: &[usize], is_left: bool| {
        let mut row = 0.0;
        let tops = side.iter().zip(&lanes.all).map(|(&keys, lane)| {
            let y = (row + 0.5) * height / involved(side);
            if keys > 0 {
                row += 1.0;
                let inset = lanes.widest_badge() / 2.0;
                lane.draw_badge(&mut picture, at(if is_left { inset } else { width - inset }, y));
                match is_left {
                    true => picture.text("label", at(left - 5.0, y), Align::End, format!("−{}", count(keys))),
                    false => {
                        picture.text("label", at(right + 5.0, y), Align::Start, format!("+{}", count(keys)))
                    }
                }
            }
            y - keys as f32 * scale / 2.0
        });
        tops.collect::<Vec<f32>>()
    };
    let (mut starts, mut ends) = (label_side(&given, true), label_side(&taken, false));

    // Each taker's ribbons end in an arrowhead.
    let (tip, right) = (right, right - 12.0);
    for ((lane, &keys), &top) in lanes.all.iter().zip(&taken).zip(&ends).filter(|((_, keys), _)| **keys > 0) {
        let (top, bottom) = (top - 3.0, top + keys as f32 * scale + 3.0);
        picture.path(
            "solid",
            lane.colour(),
            polyline([at(right, top), at(tip, (top + bottom) / 2.0), at(right, bottom)]),
        );
    }
    let middle = (left + right) / 2.0;
    for (from, row) in between.iter().enumerate() {
        let mut ribbons = String::new();
        for (to, &keys) in row.iter().enumerate().filter(|&(_, &keys)| keys > 0) {
            let (start, end, thick) = (starts[from], ends[to], (keys as f32 * scale).max(1.0));
            let (low_start, low_end) = (start + thick, end + thick);
            ribbons += &format!(
                "M{left} {start}C{middle} {start} {middle} {end} {right} {end}V{low_end}\
                 C{middle} {low_end} {middle} {low_start} {left} {low_start}z"
            );
            starts[from] += keys as f32 * scale;
            ends[to] += keys as f32 * scale;
        }
        picture.path("ribbon", lanes.all[from].colour(), ribbons);
    }
    picture
}
