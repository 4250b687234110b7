//! The licences of everything that is compiled into the app, with each licence's terms given once.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::crates::Crate;
use crate::{Result, at};

const MIT: &str = "MIT";
/// Where a crate offers a choice, we take the first of these. A crate that offers none of them stops the build.
const ACCEPTED: [(&str, &[&str]); 5] = [
    (MIT, &["LICENSE-MIT", "LICENSES/MIT.txt", "LICENSE", "LICENSE.md", "LICENSE.txt"]),
    ("BSD-3-Clause", &["LICENSE"]),
    ("BSL-1.0", &["LICENSE-BOOST", "LICENSE"]),
    ("Unicode-3.0", &["LICENSE-UNICODE"]),
    ("MPL-2.0", &["MPL-2.0.txt"]),
];

/// Cargo does not list the standard library. Its COPYRIGHT-library.html is the source of these.
const STANDARD_LIBRARY: [(&str, &str); 4] = [
    (MIT, "The Rust standard library: Copyright The Rust Project Developers"),
    (MIT, "dlmalloc, in the Rust standard library: Copyright (c) 2014 Alex Crichton"),
    (MIT, "hashbrown, in the Rust standard library: Copyright (c) 2016 Amanieu d'Antras"),
    ("Unicode-3.0", "Unicode tables in the Rust standard library: Copyright 1991-2024 Unicode, Inc"),
];

#[derive(Default)]
struct Licence {
    credits: Vec<String>,
    terms: BTreeSet<String>,
}

pub fn notices(source: &Path, crates: &[Crate]) -> Result<String> {
    let mut licences = BTreeMap::<_, Licence>::new();
    for (id, credit) in STANDARD_LIBRARY {
        licences.entry(id).or_default().credits.push(credit.into());
    }
    for package in crates {
        let label = format!("{} {}", package.name, package.version);
        let offer = package.license.as_deref().unwrap_or_default();
        let refusal =
            || format!("{label} is under “{offer}”, which scripts/bundle/notices.rs does not accept");
        for (id, files) in chosen(offer).ok_or_else(refusal)? {
            let licence = licences.entry(id).or_default();
            let mut paths = files.iter().map(|name| package.manifest_path.with_file_name(name));
            let (credit, terms) = match paths.find(|path| path.is_file()) {
                Some(path) => split(id, &at(&path, fs::read_to_string)?),
                None if id == MIT => Default::default(),
                None => return Err(format!("{label} lacks the text of {id}").into()),
            };
            let credit = if credit.is_empty() { package.origin() } else { credit };
            licence.credits.push(format!("{label}: {credit}"));
            licence.terms.extend((!terms.is_empty()).then_some(terms));
        }
    }
    let own = paragraphs(&at(&source.join("LICENSE"), fs::read_to_string)?);
    let mut sections = vec![format!("# Shardlab\n\n{own}")];
    sections.extend(licences.into_iter().map(|(id, Licence { credits, terms })| {
        format!("# Libraries under {id}\n\n{}\n\n{}", credits.join("\n"), Vec::from_iter(terms).join("\n\n"))
    }));
    Ok(sections.join("\n\n") + "\n")
}

/// One accepted licence for each part of an offer such as `(MIT OR Apache-2.0) AND Unicode-3.0`.
fn chosen(offer: &str) -> Option<Vec<(&'static str, &'static [&'static str])>> {
    let choose = |part: &str| {
        ACCEPTED.into_iter().find(|(id, _)| part.split([' ', '/', '(', ')']).any(|word| word == *id))
    };
    offer.split(" AND ").map(choose).collect()
}

/// Parts a licence file into what it says of its own crate, and the terms that other crates share.
fn split(id: &str, file: &str) -> (String, String) {
    let text = paragraphs(file);
    let Some(terms) =
        between(&text, "Permission is hereby granted", "IN THE SOFTWARE.").filter(|_| id == MIT)
    else {
        return (String::new(), text);
    };
    let not_chosen = between(&text, "Apache License Version", "limitations under the License.");
    let own = text.replace(not_chosen.unwrap_or(terms), "").replace(terms, "");
    let is_title = |line: &str| line.is_empty() || line.len() < 25 && line.contains("MIT License");
    (own.lines().filter(|line| !is_title(line)).collect::<Vec<_>>().join(" "), terms.into())
}

fn between<'a>(text: &'a str, first: &str, last: &str) -> Option<&'a str> {
    let rest = &text[text.find(first)?..];
    Some(&rest[..rest.find(last)? + last.len()])
}

/// Puts each paragraph on one line, without rules and boxes, so that copies match and any screen can wrap it.
fn paragraphs(text: &str) -> String {
    let is_word = |word: &&str| *word != "*" && (word.len() < 4 || word.contains(char::is_alphanumeric));
    let lines: Vec<Vec<_>> =
        text.lines().map(|line| line.split_whitespace().filter(is_word).collect()).collect();
    let paragraphs = lines.split(Vec::is_empty).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.concat().join(" ")).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_an_offer_must_be_met() {
        let ids = |offer| chosen(offer).map(|all| all.iter().map(|one| one.0).collect::<Vec<_>>().join(" "));
        assert_eq!(ids("Apache-2.0/MIT").unwrap(), "MIT");
        assert_eq!(ids("(MIT OR Apache-2.0) AND Unicode-3.0").unwrap(), "MIT Unicode-3.0");
        assert_eq!([ids("MIT AND GPL-3.0"), ids("MIT-0"), ids("")], [None, None, None]);
    }

    #[test]
    fn a_file_keeps_its_holders_and_shares_its_terms() {
        let file = "MIT License\r\n\r\nCopyright A,\r\n  B\r\n\r\nPermission is hereby\r\ngranted IN THE SOFTWARE.\n\nAlso C";
        let (credit, terms) = split(MIT, file);
        assert_eq!(
            [credit, terms],
            ["Copyright A, B Also C", "Permission is hereby granted IN THE SOFTWARE."]
        );
    }

    #[test]
    fn the_app_s_libraries_are_credited_and_its_tools_are_not() {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let text = notices(&source, &crate::crates::compiled_in(&source).unwrap()).unwrap();
        let has = |name| text.contains(&format!("\n{name} "));
        assert!(["yew", "fsrs", "xxhash-rust", "dlmalloc,"].into_iter().all(has));
        assert!(!["proptest", "syn", "zopfli", "libfuzzer-sys"].into_iter().any(has));
        assert!(text.contains("Copyright (c) 2023, Open Spaced Repetition"));
        assert!(text.len() < 50_000, "{} bytes", text.len());
    }
}
