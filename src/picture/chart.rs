//! The ring's imbalance against its virtual nodes, measured beside theory.

use super::geometry::{at, line};
use super::plot::{Plot, Scale, whole_percent};
use super::{Align, Picture};
use crate::placement::ring::Spread;
use crate::run::words::rounded;

/// `spreads` are in order of virtual nodes, from 1 to 1,000. The one at `current` is ringed.
pub fn spread_chart(spreads: &[Spread], current: u64, width: f32, height: f32) -> Picture {
    let mut picture = Picture::new(width, height);
    let top = spreads.iter().map(|spread| spread.measured.max(spread.theory)).fold(0.1, f64::max);
    let top = (top * 5.0).ceil() / 5.0;
    let area = picture.frame.inset(48.0, 10.0, 22.0, 22.0);
    let plot = Plot { area, x: Scale::Log(1.0, 1000.0), y: Scale::Linear(0.0, top) };
    plot.y_ticks(&mut picture, &[0.0, top / 2.0, top], &whole_percent);
    plot.x_ticks(&mut picture, &[1.0, 10.0, 100.0, 1000.0], &rounded);
    let theory: Vec<_> = spreads.iter().map(|spread| (spread.vnodes as f64, spread.theory)).collect();
    plot.line(&mut picture, "curve", None, &theory);
    for spread in spreads {
        let point = plot.at(spread.vnodes as f64, spread.measured);
        picture.dot("point", Some(0), point, 8.0);
        if spread.vnodes == current {
            picture.dot("halo", None, point, 17.0);
        }
    }

    let (x, y) = (area.right() - 70.0, area.y + 14.0);
    picture.dot("point", Some(0), at(x, y), 8.0);
    picture.text("label", at(x + 16.0, y), Align::Start, "measured");
    picture.path("curve", None, line(at(x - 9.0, y + 18.0), at(x + 9.0, y + 18.0)));
    picture.text("label", at(x + 16.0, y + 18.0), Align::Start, "theory");
    picture
}
