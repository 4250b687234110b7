//! The libraries in the app, as Cargo knows them.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use crate::Result;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
pub struct Crate {
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    pub manifest_path: PathBuf,
}

impl Crate {
    /// For a licence that names nobody.
    pub fn origin(&self) -> String {
        let names = self.authors.iter().map(|author| author.split(" <").next().unwrap_or_default());
        let authors = names.collect::<Vec<_>>().join(", ");
        let by = if authors.is_empty() { "its contributors" } else { &authors };
        format!(
            "By {by}{}",
            self.repository.as_ref().map(|it| format!(", with source at {it}")).unwrap_or_default()
        )
    }
}

/// The crates that are handed to the linker, without macros, build scripts and those for tests.
pub fn compiled_in(source: &Path) -> Result<Vec<Crate>> {
    let cargo = |arguments: &str| -> Result<String> {
        let program = env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
        let output = Command::new(program).args(arguments.split(' ')).current_dir(source).output()?;
        if !output.status.success() {
            return Err(format!("cargo {arguments}: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    };
    let tree =
        cargo("tree -p shardlab --target wasm32-unknown-unknown -e normal,no-proc-macro --prefix none")?;
    let linked: BTreeSet<_> = tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)")).collect();
    let Metadata { mut packages } = serde_json::from_str(&cargo("metadata --format-version 1")?)?;
    packages.retain(|package| linked.contains(&*format!("{} v{}", package.name, package.version)));
    Ok(packages)
}

/// Panic messages name source files, and would tell where the builder keeps them. Dots take the folders' place.
/// The compiler's own remapping needs a flag for each machine, which plain `trunk build` would not pass.
pub fn without_folders(mut wasm: Vec<u8>, crates: &[Crate]) -> Vec<u8> {
    let folders = crates.iter().filter_map(|one| one.manifest_path.ancestors().nth(2)?.to_str());
    for folder in folders.collect::<BTreeSet<_>>() {
        for start in memchr::memmem::find_iter(&wasm, folder).collect::<Vec<_>>() {
            wasm[start..start + folder.len()].fill(b'.');
        }
    }
    wasm
}
