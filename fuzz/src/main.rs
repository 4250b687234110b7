//! Hands libFuzzer's inputs to the target that `FUZZ_TARGET` names. Run it through `scripts/fuzz`.

#![cfg_attr(feature = "libfuzzer", no_main)]

use shardlab_fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names a target")
});

libfuzzer_sys::fuzz_target!(
    init: {
        // The script starts each target in its own corpus folder.
        for (number, seed) in (TARGET.seeds)().iter().enumerate() {
            std::fs::write(format!("seed-{number}"), seed).expect("the corpus can be written to");
        }
    },
    |bytes: &[u8]| (TARGET.check)(&String::from_utf8_lossy(bytes))
);

#[cfg(not(feature = "libfuzzer"))]
fn main() {
    eprintln!("Run this through scripts/fuzz.");
}
