//! What is on the page, in forms that other programs can read.

use super::canvas;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::{document, window};
use js_sys::Promise;
use shardlab::picture::{Escaped, Raster, without_hint};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlCanvasElement, HtmlImageElement};

const GEOMETRY: [&str; 5] = ["x", "y", "width", "height", "d"];
/// What the stylesheet may set, and the value that goes without saying.
const PAINT: [(&str, &str); 8] = [
    ("fill", ""),
    ("fill-opacity", "1"),
    ("stroke-width", "1"),
    ("stroke-opacity", "1"),
    ("stroke-dasharray", "none"),
    ("stroke-linecap", "butt"),
    ("stroke-linejoin", "miter"),
    ("rx", "auto"),
];
const TYPE: [(&str, &str); 3] = [("font-size", "14"), ("text-anchor", "start"), ("letter-spacing", "normal")];
/// How far below a line's middle its baseline lies, in ems. Slide programs ignore `dominant-baseline`.
const BASELINE: f32 = 0.35;

/// A property as the browser has worked it out. Lengths are bare numbers of pixels.
pub fn style(element: &Element, name: &str) -> String {
    let style = window().get_computed_style(element).ok().flatten();
    style.and_then(|style| style.get_property_value(name).ok()).unwrap_or_default().replace("px", "")
}

/// The shapes inside an SVG element, with what the stylesheet gives each as plain attributes.
pub fn shapes(parent: &Element) -> String {
    let mut svg = String::new();
    for element in std::iter::successors(parent.first_element_child(), Element::next_element_sibling) {
        let (tag, read) = (element.local_name(), |name: &str| style(&element, name));
        let mut attributes = String::new();
        let mut set = |name: &str, value: &str| attributes += &format!(r#" {name}="{value}""#);
        let mut copy = |properties: &[(&str, &str)]| {
            for (name, usual) in properties {
                Some(read(name)).filter(|value| value != usual).inspect(|value| set(name, value));
            }
        };
        copy(&[("opacity", "1")]);
        if tag == "g" {
            Some(read("translate"))
                .filter(|by| by != "none")
                .inspect(|by| set("transform", &format!("translate({by})")));
            svg += &format!("<g{attributes}>{}</g>", shapes(&element));
            continue;
        }
        if element.matches(".reach, .invitation") == Ok(true) {
            continue;
        }
        copy(&PAINT);
        copy(if tag == "text" { &TYPE } else { &[] });
        for name in GEOMETRY {
            element.get_attribute(name).inspect(|value| set(name, value));
        }
        let (stroke, text) = (read("stroke"), element.text_content().unwrap_or_default());
        if tag != "text" {
            svg += &format!(r#"<{tag}{attributes} stroke="{stroke}"/>"#);
            continue;
        }
        let number = |name| read(name).parse().unwrap_or(0.0f32);
        set("xml:space", "preserve");
        set("dy", &format!("{:.1}", number("font-size") * BASELINE));
        set("font-weight", if number("font-weight") < 600.0 { "400" } else { "700" });
        set("text-decoration", &read("text-decoration-line"));
        let text = Escaped(if element.matches(".hinted") == Ok(true) { without_hint(&text) } else { &text });
        // They ignore `paint-order` too, so an outline is a text of its own, underneath.
        if stroke != "none" {
            svg += &format!(r#"<text{attributes} stroke="{stroke}">{text}</text>"#);
        }
        svg += &format!("<text{attributes}>{text}</text>");
    }
    svg
}

fn spare_canvas() -> HtmlCanvasElement {
    document().create_element("canvas").expect("a valid tag").unchecked_into()
}

/// A frame as the `data:` address of a PNG.
pub fn marks(raster: &mut Raster, time: f64) -> Option<String> {
    let canvas = spare_canvas();
    canvas::paint(&canvas, raster, time);
    canvas.to_data_url().ok()
}

pub async fn png(svg: &str, width: f32, height: f32) -> Option<web_sys::Blob> {
    let address = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    let (image, canvas) = (HtmlImageElement::new().ok()?, spare_canvas());
    image.set_src(&address);
    JsFuture::from(image.decode()).await.ok()?;
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    canvas::context(&canvas)?
        .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width.into(), height.into())
        .ok()?;
    JsFuture::from(Promise::new(&mut |done, _| drop(canvas.to_blob(&done)))).await.ok()?.dyn_into().ok()
}
