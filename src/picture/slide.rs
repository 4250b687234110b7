//! Stages side by side in an SVG file that needs no stylesheet, script or other file.

use super::geometry::text_width;
use super::svg::Escaped;

const MARGIN: f32 = 16.0;
const LINE: f32 = 22.0;
const FONTS: &str = "system-ui, 'Segoe UI', Helvetica, Arial, 'DejaVu Sans', sans-serif";
/// For stages that had no room for their own, as in a comparison.
const SHARED_LEGEND: &str = "lane = owner · grey = where a moved key was";

pub struct Exhibit {
    pub width: f32,
    pub height: f32,
    /// The `data:` address of its marks, if it has any.
    pub marks: Option<String>,
    /// SVG elements that carry their own colours.
    pub shapes: String,
    /// Written above it, to tell it from its rivals.
    pub title: Option<String>,
    /// Labels and values, written below it.
    pub scores: Vec<[String; 2]>,
}

pub struct Slide {
    /// Says what it shows, to those who cannot see it.
    pub description: String,
    pub paper: String,
    pub ink: String,
    pub lacks_legend: bool,
    pub exhibits: Vec<Exhibit>,
}

impl Slide {
    fn room_for_titles(&self) -> f32 {
        if self.exhibits.len() > 1 { LINE + 8.0 } else { 0.0 }
    }

    fn column(exhibit: &Exhibit) -> f32 {
        exhibit.width.max(text_width(exhibit.title.as_deref().unwrap_or("")) * 1.15)
    }

    pub fn size(&self) -> (f32, f32) {
        let (mut width, mut tallest) = (0.0, 0.0f32);
        for exhibit in &self.exhibits {
            width += Self::column(exhibit) + 2.0 * MARGIN;
            tallest = tallest.max(exhibit.height + LINE * exhibit.scores.len() as f32);
        }
        let foot = if self.lacks_legend { LINE + 8.0 } else { 0.0 };
        (width.ceil(), (self.room_for_titles() + tallest + foot + 2.0 * MARGIN).ceil())
    }

    pub fn svg(&self) -> String {
        let (Self { paper, ink, .. }, (width, height)) = (self, self.size());
        let text = |x: f32, y: f32, anchor: &str, weight: u32, text: &str| {
            let text = Escaped(text);
            format!(
                r#"<text x="{x}" y="{y}" text-anchor="{anchor}" font-weight="{weight}" fill="{ink}">{text}</text>"#
            )
        };
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="14"><title>{}</title><rect width="{width}" height="{height}" fill="{paper}"/>"#,
            Escaped(&self.description)
        );
        let (mut left, top) = (MARGIN, MARGIN + self.room_for_titles());
        for exhibit @ Exhibit { width, height, marks, shapes, title, scores } in &self.exhibits {
            svg += &format!(r#"<g transform="translate({left} {top})">"#);
            svg.extend(title.as_ref().map(|title| text(0.0, -14.0, "start", 700, title)));
            svg.extend(
                marks.as_ref().map(|marks| {
                    format!(r#"<image width="{width}" height="{height}" xlink:href="{marks}"/>"#)
                }),
            );
            svg += shapes;
            let mut y = *height;
            for [label, value] in scores {
                y += LINE;
                svg += &text(0.0, y, "start", 400, label);
                svg += &text(*width, y, "end", 700, value);
            }
            svg += "</g>";
            left += Self::column(exhibit) + 2.0 * MARGIN;
        }
        if self.lacks_legend {
            svg += &text(width / 2.0, height - MARGIN, "middle", 400, SHARED_LEGEND);
        }
        svg + "</svg>\n"
    }
}
