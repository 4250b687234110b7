//! The chart kit: scales, axes and lines.

use super::geometry::{Point, Rect, at, line, polyline, rect};
use super::{Align, Colour, Picture};

#[derive(Clone, Copy, Debug)]
pub enum Scale {
    Linear(f64, f64),
    Log(f64, f64),
}

impl Scale {
    /// How far along the scale a value lies, kept between 0 and 1.
    pub fn share(self, value: f64) -> f32 {
        let share = match self {
            Scale::Linear(from, to) => (value - from) / (to - from),
            Scale::Log(from, to) => libm::log(value / from) / libm::log(to / from),
        };
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plot {
    /// Tick labels are drawn outside this, to the left and below.
    pub area: Rect,
    pub x: Scale,
    pub y: Scale,
}

impl Plot {
    pub fn at(&self, x: f64, y: f64) -> Point {
        at(
            self.area.x + self.area.width * self.x.share(x),
            self.area.bottom() - self.area.height * self.y.share(y),
        )
    }

    /// A bar that stands on the floor, between two values of x.
    pub fn bar(&self, from: f64, to: f64, y: f64) -> Rect {
        let corner = self.at(from, y);
        rect(corner.x, corner.y, self.at(to, y).x - corner.x, self.area.bottom() - corner.y)
    }

    pub fn x_ticks(&self, picture: &mut Picture, ticks: &[f64], label: &dyn Fn(f64) -> String) {
        let floor = self.area.bottom();
        picture.path("rule", None, line(at(self.area.x, floor), at(self.area.right(), floor)));
        for &tick in ticks {
            picture.text("legend", at(self.at(tick, 0.0).x, floor + 13.0), Align::Middle, label(tick));
        }
    }

    pub fn y_ticks(&self, picture: &mut Picture, ticks: &[f64], label: &dyn Fn(f64) -> String) {
        for &tick in ticks {
            let y = self.at(0.0, tick).y;
            picture.path("rule", None, line(at(self.area.x, y), at(self.area.right(), y)));
            picture.text("legend", at(self.area.x - 8.0, y), Align::End, label(tick));
        }
    }

    pub fn line(&self, picture: &mut Picture, class: &'static str, colour: Colour, points: &[(f64, f64)]) {
        picture.path(class, colour, polyline(points.iter().map(|&(x, y)| self.at(x, y))));
    }
}

/// A tick label for a share from 0 to 1.
pub fn whole_percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}
