//! What the name of a column says about its contents.

/// How sure a name makes us, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Possible,
    Likely,
    Exact,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Key(Fit),
    Count(Fit),
    /// A size, a time or the like: neither key nor count, even as `key_size` or `byte_count`.
    Measure,
    Unknown,
}

const KEYS: &str = "key keys keyname rowkey";
const NAMES: &str =
    "id ids uuid guid pk name user username userid tenant customer account email sku url uri path";
const COUNTS: &str = "requests reqs count counts cnt hits freq frequency accesses calls ops queries views \
                      visits lookups occurrences";
const WEAK_COUNTS: &str = "n num total sum weight traffic reads writes gets";
/// Words that go with a count and leave it a count of requests.
const FILLERS: &str = "request req hit access call query view visit key total num number no of per";
const MEASURES: &str = "size bytes byte kb mb gb length len memory time timestamp ts date datetime epoch at \
                        created updated ms us ns millis sec secs seconds latency duration elapsed ttl \
                        expiry age status rank index percent pct share ratio avg mean type";

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// `requestCount` and `Request count` both give `request` and `count`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars() {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = c.is_lowercase();
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Whether `text` could name a column. Keys such as `user:1` and `a@b.example` could not.
pub fn is_name(text: &str) -> bool {
    text.len() <= 64
        && text.chars().any(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphabetic() || " _-.()*#%\u{a0}".contains(c))
}

pub fn meaning(name: &str) -> Meaning {
    if !is_name(name) {
        return Meaning::Unknown;
    }
    let words = words(name);
    let has = |list| words.iter().any(|word| among(list, word));
    let last = words.last().map_or("", String::as_str);
    match last {
        "key" if words.len() == 1 => Meaning::Key(Fit::Exact),
        "requests" if words.len() == 1 => Meaning::Count(Fit::Exact),
        _ if has(MEASURES) => Meaning::Measure,
        _ if has(COUNTS) && words.iter().all(|word| among(COUNTS, word) || among(FILLERS, word)) => {
            Meaning::Count(Fit::Likely)
        }
        _ if among(KEYS, last) || (has(KEYS) && among(NAMES, last)) => Meaning::Key(Fit::Likely),
        _ if among(NAMES, last) => Meaning::Key(Fit::Possible),
        _ if has(COUNTS) || has(WEAK_COUNTS) => Meaning::Count(Fit::Possible),
        _ => Meaning::Unknown,
    }
}

/// Whether a row with this key might be the sum of the rows above.
pub fn is_total(key: &str) -> bool {
    ["", "total", "totals", "grand total", "sum"]
        .iter()
        .any(|word| key.trim_end_matches(':').eq_ignore_ascii_case(word))
}
