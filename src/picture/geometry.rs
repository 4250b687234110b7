//! Points, boxes and SVG paths, in CSS pixels.

use std::f32::consts::PI;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn towards(self, other: Point, share: f32) -> Point {
        at(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    pub fn distance(self, other: Point) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    /// The point `radius` away, at an angle measured clockwise from straight up.
    #[inline]
    pub fn polar(self, radius: f32, angle: f32) -> Point {
        let (sine, cosine) = angle.sin_cos();
        at(self.x + radius * sine, self.y - radius * cosine)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width: width.max(0.0), height: height.max(0.0) }
}

impl Rect {
    pub fn around(centre: Point, width: f32, height: f32) -> Self {
        rect(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        at(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn grown(self, margin: f32) -> Self {
        rect(self.x - margin, self.y - margin, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn inset(self, left: f32, top: f32, right: f32, bottom: f32) -> Self {
        rect(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)
    }

    /// The top `height`, and what lies under it past a gap.
    pub fn cut_top(self, height: f32, gap: f32) -> (Self, Self) {
        (rect(self.x, self.y, self.width, height), self.inset(0.0, height + gap, 0.0, 0.0))
    }

    pub fn cut_left(self, width: f32, gap: f32) -> (Self, Self) {
        (rect(self.x, self.y, width, self.height), self.inset(width + gap, 0.0, 0.0, 0.0))
    }

    /// Whether it is as narrow as a phone, where parts must be stacked.
    pub fn is_narrow(self) -> bool {
        self.width < 560.0
    }

    /// Two parts, the first taking `share` of the room: side by side, or stacked if narrow.
    pub fn split(self, share: f32, gap: f32) -> (Self, Self) {
        match self.is_narrow() {
            true => self.cut_top((self.height - gap / 2.0) * share, gap / 2.0),
            false => self.cut_left((self.width - gap) * share, gap),
        }
    }

    pub fn columns(self, count: usize, gap: f32) -> impl Iterator<Item = Self> {
        let pitch = (self.width + gap) / count as f32;
        (0..count).map(move |column| rect(self.x + pitch * column as f32, self.y, pitch - gap, self.height))
    }

    pub fn rows(self, count: usize, gap: f32) -> impl Iterator<Item = Self> {
        let pitch = (self.height + gap) / count as f32;
        (0..count).map(move |row| rect(self.x, self.y + pitch * row as f32, self.width, pitch - gap))
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.bottom()).contains(&point.y)
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// Shifted as little as possible to lie inside `frame`.
    pub fn kept_in(self, frame: Rect) -> Self {
        let (x, y) = (self.x.min(frame.right() - self.width), self.y.min(frame.bottom() - self.height));
        Self { x: x.max(frame.x), y: y.max(frame.y), ..self }
    }

    #[inline]
    pub fn towards(self, other: Rect, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        rect(
            mix(self.x, other.x),
            mix(self.y, other.y),
            mix(self.width, other.width),
            mix(self.height, other.height),
        )
    }

    pub fn path(self) -> String {
        format!("M{:.1} {:.1}h{:.1}v{:.1}h{:.1}z", self.x, self.y, self.width, self.height, -self.width)
    }
}

pub fn line(from: Point, to: Point) -> String {
    polyline([from, to])
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let commands = ['M'].into_iter().chain(std::iter::repeat('L'));
    commands.zip(points).map(|(command, point)| format!("{command}{:.1} {:.1}", point.x, point.y)).collect()
}

/// A clockwise arc. One SVG arc cannot close on itself, so a long one is drawn in pieces.
pub fn arc(centre: Point, radius: f32, from: f32, to: f32) -> String {
    let start = centre.polar(radius, from);
    let mut path = format!("M{:.1} {:.1}", start.x, start.y);
    let pieces = ((to - from) / (PI / 2.0)).ceil().max(1.0);
    for piece in 1..=pieces as u32 {
        let end = centre.polar(radius, from + (to - from) * piece as f32 / pieces);
        path += &format!("A{radius:.1} {radius:.1} 0 0 1 {:.1} {:.1}", end.x, end.y);
    }
    path
}

/// A generous guess at how wide text is at the stage's 14 px, since no font is at hand to measure.
pub fn text_width(text: &str) -> f32 {
    let width = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | '/' | 'i' | 'l' | 't' | 'r' => 5.0,
        'a'..='z' | '0'..='9' => 8.8,
        '\0'..='\u{2dff}' => 10.5,
        _ => 15.0,
    };
    text.chars().map(width).sum()
}

/// A number from 0 to 1 that looks random but depends only on `seed`.
#[inline]
pub fn scatter(seed: u64) -> f32 {
    (xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()) >> 40) as f32 / (1 << 24) as f32
}
