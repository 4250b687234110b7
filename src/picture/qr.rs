//! A link as a QR code.

use crate::refuse;
use crate::run::Problem;
use crate::run::words::count;
use qrcodegen::{QrCode, QrCodeEcc};

/// What the largest code holds.
const MAX_BYTES: usize = 2953;
/// The blank modules that a scanner needs on each side.
const MARGIN: i32 = 4;

/// An SVG element, black on white in either theme.
pub fn qr_code(link: &str) -> Result<String, Problem> {
    // A screen has no smudges to correct, and larger modules are read from further away.
    let Ok(code) = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low) else {
        refuse!("This link has {} characters, and a QR code holds {}.", count(link.len()), count(MAX_BYTES));
    };
    let (size, side) = (code.size(), code.size() + 2 * MARGIN);
    let mut path = String::new();
    for (x, y) in (0..size * size).map(|module| (module % size, module / size)) {
        if code.get_module(x, y) {
            path += &format!("M{} {}h1v1h-1z", x + MARGIN, y + MARGIN);
        }
    }
    Ok(format!(
        r#"<svg viewBox="0 0 {side} {side}" shape-rendering="crispEdges"><path fill="white" d="M0 0H{side}V{side}H0z"/><path d="{path}"/></svg>"#
    ))
}
