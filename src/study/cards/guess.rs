//! Estimates as people type them, and how near they must be.

use crate::refuse;
use crate::run::words::quoted;
use crate::run::{Figure, Problem, Unit, read_number};

const MULTIPLES: [(&str, f64); 7] =
    [("thousand", 1e3), ("million", 1e6), ("billion", 1e9), ("bn", 1e9), ("k", 1e3), ("m", 1e6), ("b", 1e9)];

/// Reads `2,500`, `2.5k`, `80 %`, `4/5` or `1.2×` as a value in `unit`.
///
/// A bare share is a fraction below 1 and a percentage from there up.
pub fn read_guess(typed: &str, unit: Unit) -> Result<f64, Problem> {
    let mut text = typed.to_lowercase();
    text.retain(|c| !c.is_whitespace() && !matches!(c, '~' | '≈'));
    let (value, example) = match unit {
        Unit::Count | Unit::Mean => (amount(&text), "a count, such as 12, 2,500 or 2.5k"),
        Unit::Millis => (amount(text.trim_end_matches("ms")), "a number of milliseconds, such as 250"),
        Unit::Bytes => (amount(text.trim_end_matches('b')), "a size, such as 45 KB or 20 MB"),
        Unit::Times => (amount(text.strip_suffix(['x', '×']).unwrap_or(&text)), "a multiple, such as 1.5×"),
        Unit::Share => (share(&text), "a share, such as 35% or 1/3"),
    };
    match value {
        Some(value) if value.is_finite() => Ok(value),
        _ if text.is_empty() => refuse!("Type {example}."),
        _ => refuse!("{} is not {example}.", quoted(typed.trim())),
    }
}

fn share(text: &str) -> Option<f64> {
    match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => Some(decimal(percent)? / 100.0),
        (_, Some((part, whole))) => Some(decimal(part)? / decimal(whole)?),
        _ => decimal(text).map(|value| if value < 1.0 { value } else { value / 100.0 }),
    }
}

fn amount(text: &str) -> Option<f64> {
    let multiple = MULTIPLES.iter().find_map(|&(suffix, size)| Some((text.strip_suffix(suffix)?, size)));
    let (digits, size) = multiple.unwrap_or((text, 1.0));
    Some(decimal(digits)? * size)
}

/// Commas divide thousands if three digits follow the last. Otherwise a comma is a decimal mark.
fn decimal(text: &str) -> Option<f64> {
    let whole = text.split('.').next()?;
    let is_grouped = !text.starts_with('0') && whole.rsplit(',').next()?.len() == 3;
    let text = text.replace(',', if is_grouped { "" } else { "." });
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| text.parse().ok())?
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// In the figure's own unit, or in percentage points for a share.
    Absolute(f64),
    /// A percentage of the true value.
    Relative(f64),
}

impl Tolerance {
    /// `5` or `10%`.
    pub fn read(text: &str) -> Result<Self, Problem> {
        match text.strip_suffix('%') {
            Some(percent) => read_number(percent.trim(), 0.0, 100.0).map(Self::Relative),
            None => read_number(text, 0.0, 1e12).map(Self::Absolute),
        }
    }

    /// How far either side of `actual` a guess may fall, on the scale of its value.
    pub fn margin(self, actual: &Figure) -> f64 {
        match self {
            Self::Relative(percent) => actual.value.abs() * percent / 100.0,
            Self::Absolute(points) if actual.unit == Unit::Share => points / 100.0,
            Self::Absolute(margin) => margin,
        }
    }

    pub fn accepts(self, guess: f64, actual: &Figure) -> bool {
        // A guess exactly on the edge passes, whatever rounding says.
        (guess - actual.value).abs() <= self.margin(actual) + 1e-9
    }

    /// A sentence for the reader, which gives nothing of the answer away.
    pub fn describe(self, unit: Unit) -> String {
        match (self, unit) {
            (Self::Absolute(0.0) | Self::Relative(0.0), _) => "Only the exact number counts.".into(),
            (Self::Relative(percent), _) => format!("Within {percent}% of the result counts."),
            (Self::Absolute(1.0), Unit::Share) => "Within 1 percentage point counts.".into(),
            (Self::Absolute(points), Unit::Share) => format!("Within {points} percentage points counts."),
            (Self::Absolute(margin), _) => format!("Within {margin} either way counts."),
        }
    }
}
