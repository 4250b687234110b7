//! A picture's shapes as SVG markup. All text passes through one escape, so keys and names stay text.

use super::{Align, Colour, Item, Picture, Rect};
use pulldown_cmark_escape::{FmtWriter, escape_html};
use std::fmt::{self, Display, Formatter};

/// The stylesheet's class for a colour.
pub fn colour_class(colour: Colour) -> String {
    colour.map_or("c-others".into(), |index| format!("c{index}"))
}

impl Picture {
    /// Every item but the grips, which need the keyboard focus and so are left to the page.
    pub fn svg(&self) -> String {
        self.items.iter().map(Item::to_string).collect()
    }
}

/// Text for an element or a quoted attribute, in HTML or XML.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        // XML has no way to write these, and one would make a saved picture unreadable.
        let is_forbidden = |letter| matches!(letter, ..' ' | '\u{fffe}' | '\u{ffff}');
        escape_html(FmtWriter(out), &self.0.replace(is_forbidden, "\u{fffd}"))
    }
}

/// The attributes of a pill. The stylesheet squares off what should not be one.
struct Pill(Rect);

impl Display for Pill {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Rect { x, y, width, height } = self.0;
        let radius = width.min(height) / 2.0;
        write!(out, r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}""#)
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Item::Path { class, colour, path, stroke } => {
                let width =
                    stroke.map(|width| format!(r#" style="stroke-width:{width:.1}""#)).unwrap_or_default();
                write!(out, r#"<path class="{class} {}" d="{path}"{width}/>"#, colour_class(*colour))
            }
            Item::Panel { class, colour, place } => {
                write!(out, r#"<rect class="{class} {}" {}/>"#, colour_class(*colour), Pill(*place))
            }
            Item::Text { class, at, align, text } => {
                let anchor = match align {
                    Align::Start => "start",
                    Align::Middle => "middle",
                    Align::End => "end",
                };
                let (x, y, text) = (at.x, at.y, Escaped(text));
                write!(
                    out,
                    r#"<text class="{class}" x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#
                )
            }
            Item::Letters { class, at, pitch, letters } => {
                write!(out, r#"<text class="{class}" text-anchor="middle" y="{:.1}" x=""#, at.y)?;
                (0..letters.chars().count())
                    .try_for_each(|place| write!(out, "{:.1} ", at.x + place as f32 * pitch))?;
                write!(out, r#"">{}</text>"#, Escaped(letters))
            }
            Item::Tag { class, colour, place, from, text, .. } => {
                let centre = place.centre();
                write!(out, r#"<g class="tag {class} {}"#, colour_class(*colour))?;
                if *from != centre {
                    write!(
                        out,
                        r#" flies" style="--dx:{:.1}px;--dy:{:.1}px"#,
                        from.x - centre.x,
                        from.y - centre.y
                    )?;
                }
                write!(out, r#""><rect {}/>"#, Pill(*place))?;
                if !text.is_empty() {
                    write!(out, r#"<text x="{:.1}" y="{:.1}">{}</text>"#, centre.x, centre.y, Escaped(text))?;
                }
                out.write_str("</g>")
            }
            Item::Grip(_) => Ok(()),
        }
    }
}
