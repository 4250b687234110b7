//! Numbers and names as they appear in sentences.

use thousands::Separable;

/// `1,234,567`.
pub fn count(number: usize) -> String {
    number.separate_with_commas()
}

/// As [`count`], for totals that may not fit a 32-bit `usize`.
pub fn rounded(number: f64) -> String {
    (number.round() as i64).separate_with_commas()
}

/// `1 key`, `4,000 keys`.
pub fn counted(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("ry").or(noun.strip_suffix("py"))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(_)) => format!("{} {}ies", count(number), &noun[..noun.len() - 1]),
        (_, None) => format!("{} {noun}s", count(number)),
    }
}

/// A share from 0 to 1 as `20.1%`. Only none reads as 0% and only all as 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        value if value.abs() < 1e-9 => "0%".into(),
        value if (value - 100.0).abs() < 1e-9 => "100%".into(),
        value if value < 0.05 => "<0.1%".into(),
        value if (99.95..100.0).contains(&value) => ">99.9%".into(),
        value => format!("{value:.1}%"),
    }
}

/// A ratio as `1.25×`.
pub fn times(ratio: f64) -> String {
    if ratio < 10.0 { format!("{ratio:.2}×") } else { format!("{}×", rounded(ratio)) }
}

/// At most `most` characters of `text`, ending in an ellipsis if some were cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        None => text.into(),
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// Someone's own text, quoted for a message and cut if it would swamp it.
pub fn quoted(text: &str) -> String {
    format!("“{}”", shortened(text, 60))
}

/// `A`, `A and B`, `A, B and C`, or `A, B, C and 7 more`.
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| name.as_ref().into()).collect();
    if names.len() > 4 {
        let rest = names.split_off(3);
        names.push(format!("{} more", count(rest.len())));
    }
    match names.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_none_or_all() {
        let shown = [0.0, 0.0001, 0.20125, 0.9999, 1.0, 1.6].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "20.1%", ">99.9%", "100%", "160.0%"]);
    }

    #[test]
    fn nouns_and_lists_read_as_english() {
        assert_eq!([counted(1, "key"), counted(4000, "key")], ["1 key", "4,000 keys"]);
        assert_eq!([counted(2, "copy"), counted(0, "entry")], ["2 copies", "0 entries"]);
        assert_eq!(listed(["A", "B", "C"]), "A, B and C");
        assert_eq!(listed(["A", "B", "C", "D", "E"]), "A, B, C and 2 more");
        assert_eq!(shortened("éééé", 3), "éé…");
    }
}
