//! The text of the single file.

use std::io::Read;
use std::num::NonZero;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::GzEncoder};
use sha2::{Digest, Sha256};

use crate::Result;

/// Stands in the reload script that `trunk serve` adds, and is filled in for each request.
const RELOAD_PLACEHOLDER: &str = "{{__TRUNK_ADDRESS__}}";

pub struct Parts<'a> {
    /// HTML with a `<!-- bundle:NAME -->` comment for each of `policy` and `app`.
    pub template: &'a str,
    pub styles: &'a str,
    pub loader: &'a str,
    /// wasm-bindgen's script, which the loader unpacks and runs.
    pub glue: &'a str,
    pub wasm: &'a [u8],
    /// Whether to spend some seconds on packing more tightly.
    pub is_release: bool,
}

pub fn assemble(parts: &Parts) -> Result<String> {
    // Browsers hash a script after turning its line ends into line feeds.
    let loader = parts.loader.replace("\r\n", "\n");
    let policy = policy([&loader, parts.glue], parts.template.contains(RELOAD_PLACEHOLDER));
    let block = |id: &str, bytes: &[u8]| {
        script(&format!(r#" id="{id}" type="application/gzip""#), &pack(bytes, parts.is_release)?)
    };
    let app = [
        block("wasm", parts.wasm)?,
        block("glue", parts.glue.as_bytes())?,
        block("css", parts.styles.as_bytes())?,
        script("", &loader)?,
    ];
    let slots = [
        ("app", app.concat()),
        ("policy", format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}">"#)),
    ];
    slots.iter().try_fold(parts.template.to_owned(), |page, (name, html)| {
        let marker = format!("<!-- bundle:{name} -->");
        let (before, after) = page.split_once(&marker).ok_or_else(|| format!("index.html lacks {marker}"))?;
        Ok([before, html, after].concat())
    })
}

fn policy(scripts: [&str; 2], reloading: bool) -> String {
    let (scripts, connections) = if reloading {
        // The reload script has no fixed hash, and listens to its server through a WebSocket.
        ("'unsafe-inline'".to_owned(), "'self'")
    } else {
        let hash = |script| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)));
        (scripts.map(hash).join(" "), "'none'")
    };
    format!(
        "default-src 'none'; script-src {scripts} 'wasm-unsafe-eval'; connect-src {connections}; \
         style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"
    )
}

fn pack(bytes: &[u8], tightly: bool) -> Result<String> {
    let mut gzip = Vec::new();
    if tightly {
        let options =
            zopfli::Options { iteration_count: const { NonZero::new(3).unwrap() }, ..Default::default() };
        zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut gzip)?;
    } else {
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut gzip)?;
    }
    Ok(BASE64_STANDARD.encode(gzip))
}

/// A script has no escapes, so text that would move its end is refused.
fn script(attributes: &str, text: &str) -> Result<String> {
    let lower_case = text.to_ascii_lowercase();
    match ["</script", "<!--"].into_iter().find(|markup| lower_case.contains(markup)) {
        Some(markup) => Err(format!("an inline script cannot contain {markup}").into()),
        None => Ok(format!("<script{attributes}>{text}</script>")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PARTS: Parts = Parts {
        template: "<!-- bundle:policy --><!-- bundle:app -->",
        styles: "p {}",
        loader: "abc",
        glue: "",
        wasm: b"\0asm",
        is_release: true,
    };

    #[test]
    fn the_scripts_are_allowed_by_their_hashes_alone() {
        // The SHA-256 of "abc" and of no text are the standard's first examples.
        let allowed = "script-src 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=' \
            'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=' 'wasm-unsafe-eval';";
        assert!(assemble(&PARTS).unwrap().contains(allowed));
    }

    #[test]
    fn windows_line_ends_give_the_same_page() {
        let page = |loader| assemble(&Parts { loader, ..PARTS }).unwrap();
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
        assert_eq!(
            problem(Parts { loader: "</SCRIPT>", ..PARTS }),
            "an inline script cannot contain </script"
        );
        assert_eq!(problem(Parts { loader: "'<!--'", ..PARTS }), "an inline script cannot contain <!--");
        assert_eq!(problem(Parts { template: "", ..PARTS }), "index.html lacks <!-- bundle:app -->");
    }
}
