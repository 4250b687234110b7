//! `include_dir!` notices edits to the files that it embeds, but not new files.

fn main() {
    println!("cargo::rerun-if-changed=content");
}
