//! Request counts as people and spreadsheets write them.

use crate::refuse;
use crate::run::Problem;
use crate::run::words::quoted;

/// Whole numbers up to here are exact in an `f64`.
pub const MAX_REQUESTS: u64 = 1 << 53;

const GROUP_MARKS: [char; 9] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is some kind of number, though perhaps no valid count.
pub fn is_numeric(text: &str) -> bool {
    let text = text.strip_prefix(['-', '+']).unwrap_or(text);
    let text = text
        .split_once(['e', 'E'])
        .filter(|(_, power)| power.parse::<i8>().is_ok())
        .map_or(text, |split| split.0);
    text.split(GROUP_MARKS).all(is_digits) && (text.matches('.').count() < 2 || grouped(text).is_some())
}

/// The mark between the thousands of `1,234,567` or `12,34,567`.
fn grouped(text: &str) -> Option<char> {
    let mark = text.chars().find(|c| GROUP_MARKS.contains(c))?;
    let (first, rest) = text.split_once(mark)?;
    let sizes = if mark == ',' { 2..=3 } else { 3..=3 };
    let fits = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    let groups_fit = rest.split(mark).all(|group| is_digits(group) && sizes.contains(&group.len()));
    (fits && groups_fit && rest.rsplit(mark).next()?.len() == 3).then_some(mark)
}

/// The digits of `text` as a number, or infinity where rounding would hide that it is too great.
fn value(text: &str) -> f64 {
    let digits = text.bytes().filter(u8::is_ascii_digit);
    let whole = digits.fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
    if whole > MAX_REQUESTS { f64::INFINITY } else { whole as f64 }
}

/// How one file writes its counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// Digits with perhaps a decimal point, as in an export.
    Decimal,
    /// Whole numbers, in which a lone comma or point divides thousands only if it is `thousands`.
    Whole { thousands: Option<char> },
}

impl Notation {
    /// Goes by a count such as `1.000.000`, which can be read only one way.
    /// Semicolons between columns hint that the comma may be a decimal mark.
    pub fn of<'a>(mut counts: impl Iterator<Item = &'a str>, semicolons: bool) -> Self {
        let proven = counts.find_map(|count| grouped(count).filter(|&mark| count.matches(mark).count() > 1));
        Self::Whole { thousands: proven.or((!semicolons).then_some(',')) }
    }

    pub fn parse(self, text: &str) -> Result<f64, Problem> {
        let text = text.trim_ascii();
        if is_digits(text) {
            return Ok(value(text));
        }
        if text.is_empty() {
            refuse!("The count of requests is missing. Fill it in or delete the row.");
        }
        match self {
            Self::Decimal => match text.parse() {
                Ok(requests) if text.split('.').all(is_digits) => Ok(requests),
                _ => refuse!("{} is not a number of requests. Write one such as 120 or 0.5.", quoted(text)),
            },
            Self::Whole { thousands } => whole(text.strip_prefix('+').unwrap_or(text), thousands),
        }
    }
}

fn whole(text: &str, thousands: Option<char>) -> Result<f64, Problem> {
    if let Some(mark) = grouped(text) {
        if matches!(mark, '.' | ',') && thousands != Some(mark) && text.matches(mark).count() == 1 {
            let digits = text.replace(mark, "");
            refuse!("{} could be a fraction or {digits}. Write counts in digits alone.", quoted(text));
        }
        return Ok(value(text));
    }
    let without_zeros =
        text.rsplit_once(['.', ',']).filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    let integer = without_zeros.map_or(text, |(integer, _)| integer);
    if is_digits(integer) || grouped(integer).is_some_and(|mark| !text[integer.len()..].starts_with(mark)) {
        return Ok(value(integer));
    }
    match text.replace(',', ".").parse::<f64>() {
        Ok(number) if text.contains(['e', 'E']) && number >= 0.0 && number.fract() == 0.0 => Ok(number),
        _ => refuse!("{} is not a count of requests. Write a whole number, such as 120.", quoted(text)),
    }
}
