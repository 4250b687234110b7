//! The text of the single file.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

use crate::Result;

/// Stands in the reload script that `trunk serve` adds, and is filled in for each request.
const RELOAD_PLACEHOLDER: &str = "{{__TRUNK_ADDRESS__}}";

pub struct Parts<'a> {
    /// HTML with a `<!-- bundle:NAME -->` comment for each of `policy`, `styles` and `app`.
    pub template: &'a str,
    pub styles: &'a str,
    pub script: &'a str,
    pub wasm: &'a [u8],
}

pub fn assemble(parts: &Parts) -> Result<String> {
    // Browsers hash a script after turning its line ends into line feeds.
    let script = parts.script.replace("\r\n", "\n");
    let policy = policy(&script, parts.template.contains(RELOAD_PLACEHOLDER));
    let wasm = element("script", r#" id="wasm" type="application/gzip""#, &pack(parts.wasm)?)?;
    let slots = [
        ("app", wasm + &element("script", "", &script)?),
        ("styles", element("style", r#" id="styles""#, parts.styles)?),
        ("policy", format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}">"#)),
    ];
    slots.iter().try_fold(parts.template.to_owned(), |page, (name, html)| {
        let marker = format!("<!-- bundle:{name} -->");
        let (before, after) = page.split_once(&marker).ok_or_else(|| format!("index.html lacks {marker}"))?;
        Ok([before, html, after].concat())
    })
}

fn policy(script: &str, reloading: bool) -> String {
    let (scripts, connections) = if reloading {
        // The reload script has no fixed hash, and listens to its server through a WebSocket.
        ("'unsafe-inline'".to_owned(), "'self'")
    } else {
        (format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script))), "'none'")
    };
    format!(
        "default-src 'none'; script-src {scripts} 'wasm-unsafe-eval'; connect-src {connections}; \
         style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"
    )
}

fn pack(wasm: &[u8]) -> Result<String> {
    let mut gzip = Vec::new();
    GzEncoder::new(wasm, Compression::best()).read_to_end(&mut gzip)?;
    Ok(BASE64_STANDARD.encode(gzip))
}

/// Scripts and styles have no escapes, so text that would move the element's end is refused.
fn element(tag: &str, attributes: &str, text: &str) -> Result<String> {
    let lower_case = text.to_ascii_lowercase();
    match [&format!("</{tag}"), "<!--"].into_iter().find(|markup| lower_case.contains(markup)) {
        Some(markup) => Err(format!("an inline {tag} cannot contain {markup}").into()),
        None => Ok(format!("<{tag}{attributes}>{text}</{tag}>")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PARTS: Parts = Parts {
        template: "<!-- bundle:policy --><!-- bundle:styles --><!-- bundle:app -->",
        styles: "p {}",
        script: "abc",
        wasm: b"\0asm",
    };

    #[test]
    fn the_script_is_allowed_by_its_hash_alone() {
        // The SHA-256 of "abc" is the standard's first example.
        let allowed = "script-src 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=' 'wasm-unsafe-eval';";
        assert!(assemble(&PARTS).unwrap().contains(allowed));
    }

    #[test]
    fn windows_line_ends_give_the_same_page() {
        let page = |script| assemble(&Parts { script, ..PARTS }).unwrap();
        assert_eq!(page("a\r\nb"), page("a\nb"));
    }

    #[test]
    fn only_a_reloading_page_may_reach_its_server() {
        let template = &[PARTS.template, RELOAD_PLACEHOLDER].concat();
        assert!(assemble(&Parts { template, ..PARTS }).unwrap().contains("connect-src 'self'"));
        assert!(assemble(&PARTS).unwrap().contains("connect-src 'none'"));
    }

    #[test]
    fn parts_that_would_break_the_page_are_refused() {
        let problem = |parts| assemble(&parts).unwrap_err().to_string();
        assert_eq!(problem(Parts { styles: "</STYLE>", ..PARTS }), "an inline style cannot contain </style");
        assert_eq!(problem(Parts { script: "'<!--'", ..PARTS }), "an inline script cannot contain <!--");
        assert_eq!(problem(Parts { template: "", ..PARTS }), "index.html lacks <!-- bundle:app -->");
    }
}
