//! The ring's imbalance against its virtual nodes, measured beside theory.

use super::geometry::{Rect, at, line, rect};
use super::{Align, Picture};
use crate::placement::ring::Spread;

/// `spreads` are in order of virtual nodes, from 1 to 1,000. The one at `current` is ringed.
pub fn spread_chart(spreads: &[Spread], current: u64, width: f32, height: f32) -> Picture {
    let mut picture = Picture::new(width, height);
    let plot = rect(46.0, 10.0, width - 68.0, height - 34.0);
    let top = spreads.iter().map(|spread| spread.measured.max(spread.theory)).fold(0.1, f64::max);
    let top = (top * 5.0).ceil() / 5.0;
    let place = |vnodes: u64, spread: f64| {
        at(
            plot.x + plot.width * libm::log10f(vnodes as f32) / 3.0,
            plot.bottom() - plot.height * (spread / top) as f32,
        )
    };
    let mut rules = String::new();
    for share in [0.0, top / 2.0, top] {
        rules += &line(place(1, share), place(1000, share));
        picture.text(
            "legend",
            at(plot.x - 9.0, place(1, share).y),
            Align::End,
            format!("{:.0}%", share * 100.0),
        );
    }
    picture.path("rule", None, rules);
    for (vnodes, label) in [(1, "1"), (10, "10"), (100, "100"), (1000, "1,000")] {
        picture.text("legend", at(place(vnodes, 0.0).x, plot.bottom() + 15.0), Align::Middle, label);
    }

    let curve = spreads
        .windows(2)
        .map(|pair| line(place(pair[0].vnodes, pair[0].theory), place(pair[1].vnodes, pair[1].theory)));
    let key = at(plot.right() - 78.0, plot.y + 16.0);
    picture.path(
        "curve",
        None,
        curve.chain([line(at(key.x - 9.0, key.y + 19.0), at(key.x + 9.0, key.y + 19.0))]).collect(),
    );
    picture.tag("point", Some(0), Rect::around(key, 8.0, 8.0), "");
    picture.text("label", at(key.x + 16.0, key.y), Align::Start, "measured");
    picture.text("label", at(key.x + 16.0, key.y + 19.0), Align::Start, "theory");
    for spread in spreads {
        let point = place(spread.vnodes, spread.measured);
        picture.tag("point", Some(0), Rect::around(point, 8.0, 8.0), "");
        if spread.vnodes == current {
            picture.tag("halo", None, Rect::around(point, 17.0, 17.0), "");
        }
    }
    picture
}
