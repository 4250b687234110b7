//! Puts a raster on a canvas, in the stylesheet's colours.

use super::display::Screen;
use gloo::utils::{body, document};
use shardlab::picture::{Palette, Raster};
use std::cell::OnceCell;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

thread_local! {
    /// Light, then dark. Reading colours makes the browser restyle the page, so it is done once.
    static PALETTES: [OnceCell<Palette>; 2] = Default::default();
}

pub fn palette(screen: Screen) -> Palette {
    PALETTES.with(|palettes| palettes[usize::from(screen.dark)].get_or_init(read_palette).clone())
}

fn read_palette() -> Palette {
    // A custom property reads back as written, so a probe is needed to learn which theme's value applies.
    let probe = document().create_element("i").expect("a valid tag");
    let _ = body().append_child(&probe);
    let read = |name: &str| {
        let _ = probe.set_attribute("style", &format!("forced-color-adjust: none; color: var(--{name})"));
        let colour = super::snapshot::style(&probe, "color");
        let mut channels = colour.split(['(', ',', ')']).filter_map(|number| number.trim().parse().ok());
        [channels.next(), channels.next(), channels.next(), None].map(|channel| channel.unwrap_or(u8::MAX))
    };
    let palette = Palette {
        servers: std::array::from_fn(|index| read(&format!("server-{index}"))),
        others: read("others"),
        surface: read("surface"),
        ghost: read("ghost"),
        heat: read("heat"),
    };
    probe.remove();
    palette
}

pub(super) fn context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    canvas.get_context("2d").ok().flatten().map(JsCast::unchecked_into)
}

pub fn paint(canvas: &HtmlCanvasElement, raster: &mut Raster, time: f64) {
    let (width, height) = raster.size();
    if (canvas.width(), canvas.height()) != (width as u32, height as u32) {
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
    }
    let image = ImageData::new_with_u8_clamped_array(Clamped(raster.frame(time as f32)), width as u32);
    if let (Some(context), Ok(image)) = (context(canvas), image) {
        let _ = context.put_image_data(&image, 0.0, 0.0);
    }
}
